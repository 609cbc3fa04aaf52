"""A refused build lists the faults of all its files."""

import pytest

import dicepress
from dicepress import workers
from dicepress.kit import jobs
from dicepress.storage.files import Files
from support.builds import run
from support.projects import write_files

KIT = {
    "content/rules.toml": "format = 1\n",
    "content/kit.toml": 'games = ["djibouti", "tween"]\n[[decks]]\nfile = "tide.csv"\n',
}
FAULTY = {
    "content/djibouti/rules.md": "![a](gone.png)\n\n{{ titel }}\n",
    "content/djibouti/summary.md": "\n龍\n",
    "content/tween/examples.toml": "[",
    "content/tween/rules.md": "\n\n\n{{ icon('x') }}\n",
    "content/book/contents.md": "{{ contnets() }}\n",
    "tide.csv": "name,count\nEmber,many\n",
}
PLACES = [
    *("content/djibouti/rules.md:1", "content/djibouti/rules.md:3"),
    *("content/djibouti/summary.md:2", "content/tween/examples.toml:1"),
    *("content/tween/rules.md:4", "content/book/contents.md:1", "tide.csv, line 2"),
]


def places_in(text, folder):
    lines = (line.removeprefix("Error: ") for line in text.splitlines() if str(folder) in line)
    return [line.removeprefix(f"{folder}/").partition(": ")[0] for line in lines]


def test_they_are_the_same_on_one_core_and_on_many(tmp_path, monkeypatch):
    folder = write_files(tmp_path, KIT | FAULTY)
    only = ["rulebook", "tide"]
    with pytest.raises(dicepress.InputError) as caught:
        dicepress.build(folder / "output", project=folder, only=only, odds=False)
    assert sorted(places_in(str(caught.value), folder)) == sorted(PLACES)
    assert str(caught.value).startswith(f"{caught.value.place}: {caught.value.problem}\n")
    monkeypatch.setattr(workers, "usable_cores", lambda: 2)
    monkeypatch.setattr(jobs, "WORTH_WORKERS", 0)
    asked = ["--project", folder, "--out", folder / "output", "--no-odds"]
    result = run("build", *asked, "--only", "rulebook", "--only", "tide")
    errors = [line for line in result.stderr.splitlines() if line.startswith("Error: ")]
    assert errors == [f"Error: {line}" for line in str(caught.value).splitlines()]
    assert (result.exit_code, (folder / "output").exists()) == (2, False)
    page = run("export", "html", *asked)
    assert sorted(places_in(page.stderr, folder)) == sorted(PLACES[:-1])


@pytest.mark.parametrize("name", ["game.toml", "pieces.toml"])
def test_so_are_those_of_several_games_own_settings(tmp_path, name):
    paths = [f"content/{game}/{name}" for game in ("djibouti", "tween")]
    files = {path: "nonesuch = 1\n" + Files().read_text(path) for path in paths}
    result = run(
        "build", "--project", write_files(tmp_path, KIT | files), "--out", tmp_path / "out"
    )
    lost_deck = "content/kit.toml:3"
    assert places_in(result.stderr, tmp_path) == [*(f"{path}:1" for path in paths), lost_deck]
