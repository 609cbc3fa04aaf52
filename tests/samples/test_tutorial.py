"""The tutorial, followed from an empty folder."""

from support.builds import run
from support.pdfs import text_of
from support.tutorial import commands


def test_it_ends_with_a_boxed_game_with_and_without_an_engine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    books, printed = [], ""
    for arguments in commands(tmp_path):
        result = run(*arguments)
        assert result.exit_code == 0, f"{arguments}\n{result.stderr}"
        assert "warning" not in result.stderr.lower()
        printed += result.stdout
        if arguments[0] == "build" and "--out" not in arguments:
            books.append(" ".join(text_of((tmp_path / "output/rulebook.pdf").read_bytes()).split()))
    _, plain, played = books
    for book in (plain, played):
        assert "6 Trick cards 1 pond board 3 frogs 1 die" in book
    assert ("Splash!" in plain, "Splash!" in played) == (False, True)
    assert "with best play" in played
    assert "pond.pads: 14 → 10" in printed
    assert (tmp_path / "output/components/box.pdf").exists()
    kit, sheet = (
        " ".join(text_of((tmp_path / f"output/{name}.pdf").read_bytes()).split())
        for name in ("kit", "one-sheet")
    )
    assert "Hop twice as far" in kit
    assert "Six Trick cards." in sheet
    assert "has the game on a sheet or two." in kit  # its cards and board must still be cut
