"""Each game on a sheet of its own. test_every_setting.py reads the sheets at other settings."""

import re
import shutil

import pytest
from pypdf import PdfReader

from support.builds import ROOT, build, manifest, run
from support.one_sheet import letters, sheet_faults, smallest_type
from support.pdfs import page_texts, pixels, text_of
from support.projects import default_project, write_files
from support.tags import document, faults

GAMES = [entry for entry in default_project().games.values() if not entry.engine.randomiser]
MAT = """<svg xmlns="http://www.w3.org/2000/svg" width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">
<rect width="{0}" height="{1}" fill="#203060"/>
<text x="9" y="20" font-size="8" fill="#ffffff">Mud &amp; straw</text></svg>"""


def sheet(out, *options):
    build(out, "--only", "one-sheet", *options)
    return (out / "one-sheet.pdf").read_bytes()


@pytest.fixture(scope="module", params=["a4", "letter"])
def built(request, tmp_path_factory):
    out = tmp_path_factory.mktemp(request.param)
    return out, sheet(out, "--paper", request.param)


@pytest.fixture
def pig(tmp_path):
    """Builds the sample game's sheet, after writing some files over its own."""

    def made(files=None, *options):
        project = write_files(shutil.copytree(ROOT / "samples/game", tmp_path / "pig"), files or {})
        chosen = "--plugin", project / "pig.py", "--project", project, "--game", "pig", "--no-odds"
        pdf = sheet(tmp_path / "out", *chosen, *options)
        assert run("check", "--out", tmp_path / "out").exit_code == 0
        assert faults(pdf) == []
        return pdf

    return made


def test_each_game_has_one_page_and_icarus_two(built):
    out, pdf = built
    titles = [e.title for e in GAMES for _ in range(2 if e.id == "icarus" else 1)]
    texts = page_texts(pdf)
    assert [text[: len(title)] for text, title in zip(texts, titles, strict=True)] == titles
    assert all(text.endswith(f"Page {n}") for n, text in enumerate(texts, 1))
    assert [file["path"] for file in manifest(out)["files"]] == ["one-sheet.pdf"]
    assert [mark.title for mark in PdfReader(out / "one-sheet.pdf").outline] == titles[:-1]


def test_the_sheets_pass_check_in_type_of_nine_points(built):
    out, pdf = built
    assert run("check", "--out", out).exit_code == 0
    assert smallest_type(pdf) >= 8.99


def test_no_page_is_a_tenth_covered_in_ink(built):
    pages = range(1, len(page_texts(built[1])) + 1)
    assert max(1 - pixels(built[1], page, 50).mean() / 255 for page in pages) < 0.1


def test_the_sheets_leave_out_what_only_the_book_has(built):
    text = text_of(built[1])
    assert [w for w in ("The odds:", "Variants", "Count it", "on page") if w in text] == []
    assert "our ruling " not in document(built[1]).spoken


def test_icarus_shows_how_an_ordinary_die_stands_in(built):
    rows = [row.script()[0] for row in document(built[1]).find("TR")]
    assert rows[1:] == [
        *(f"TR: [{n}] | {word}" for n, word in enumerate(("Win", "Lose", "Dump", "Steal"), 1)),
        "TR: [5][6] | Roll again",
    ]


def test_a_missing_rule_is_noticed(tmp_path):
    chapter = (ROOT / "content/djibouti/rules.md").read_text("utf-8")
    edited = re.sub(r"Judge the row .*\n", "Shake hands & smile.\n", chapter)
    project = write_files(tmp_path / "mine", {"content/djibouti/rules.md": edited})
    pdf = sheet(tmp_path, "--project", project, "--game", "djibouti", "--no-odds")
    assert "Shake hands & smile." in text_of(pdf)
    assert len(sheet_faults(pdf, GAMES[0])) == 2  # the chapter's line, and the engine's rule


@pytest.mark.parametrize(("finish", "pages"), [(10, 1), (50, 1), (100, 2)])
def test_only_an_extreme_setting_takes_another_sheet(tmp_path, finish, pages):
    options = "--game", "tween", "--no-odds", "--paper", "letter"
    texts = page_texts(sheet(tmp_path, *options, "--set", f"tween.finish={finish}"))
    assert len(texts) == pages
    assert " ".join(map(str, range(1, finish))) in texts[-1]
    assert run("check", "--out", tmp_path).exit_code == 0


def test_large_print_takes_more_sheets_and_loses_nothing(tmp_path):
    pdf = sheet(tmp_path, "--game", "tween", "--no-odds", "--large-print")
    assert len(page_texts(pdf)) > 1
    assert "at 30 points, wins." in document(pdf).spoken
    assert run("check", "--out", tmp_path).exit_code == 0


def test_a_randomiser_has_no_sheet(tmp_path):
    result = run("build", "--out", tmp_path, "--game", "branch-of-fate", "--only", "one-sheet")
    assert result.exit_code != 0 and '"one-sheet"' in result.stderr


def test_a_designers_game_gets_its_chapter_and_its_mat(pig):
    pdf = pig()
    (text,) = page_texts(pdf)
    wanted = "you are bust", "count your turns", "coins or buttons", "Example: ", "points wins"
    assert [words for words in wanted if words not in text] == []
    assert smallest_type(pdf) >= 8.99


def test_a_chapter_in_its_own_shape_loses_no_rule(pig):
    chapter = "Oink first.\n\n## Play\n\nSee [the tips](#tips). {{ ours }}\n\n## Tips\n\nBe bold.\n"
    text = text_of(pig({"content/pig/rules.md": f"{chapter}\n## Variants\n\nUse two dice.\n"}))
    assert letters("Oink first. You need One die") in letters(text)
    assert letters("Play See the tips. Tips Be bold. Example:") in letters(text)
    assert "Use two dice" not in text


def test_long_rules_run_on_to_more_sheets(pig):
    rules = "\n\n".join(f"Rule {n} says that pigs must always take turns." for n in range(150))
    pdf = pig({"content/pig/rules.md": f"## Goal\n\n{rules}\n\n## The end\n\nStop.\n"})
    assert re.findall(r"Rule (\d+) says", text_of(pdf)) == list(map(str, range(150)))


@pytest.mark.parametrize(("size", "pages"), [((90, 60), 1), ((190, 255), 2), ((255, 190), 2)])
def test_a_dark_mat_of_any_size_is_paled_and_fits(pig, size, pages):
    pdf = pig({"templates/art/pig/track.svg": MAT.format(*size)}, "--paper", "letter")
    assert "Mud & straw" in page_texts(pdf)[pages - 1]
    assert 1 - pixels(pdf, pages, 50).mean() / 255 < 0.25


def test_a_fault_in_a_games_own_board_names_its_line(tmp_path):
    files = {"templates/art/tween/one-sheet.svg": "<svg>\n{{ finnish }}</svg>"}
    project = write_files(tmp_path / "mine", files)
    result = run("build", "--project", project, "--out", tmp_path, "--only", "one-sheet")
    assert result.exit_code != 0 and "one-sheet.svg:2" in result.stderr


def test_a_project_may_keep_its_own_part_of_that_name(pig, tmp_path):
    pieces = (ROOT / "samples/game/content/pig/pieces.toml").read_text("utf-8")
    pig({"content/pig/pieces.toml": pieces.replace("parts.pig-track", "parts.one-sheet")})
    paths = [file["path"] for file in manifest(tmp_path / "out")["files"]]
    assert paths == ["one-sheet.pdf", "components/one-sheet.pdf"]
