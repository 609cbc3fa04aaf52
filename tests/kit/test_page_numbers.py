"""kit.pdf as a family meets it: pages that show their place, and no word of the command line."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from support.books import links_on
from support.builds import build, manifest, run
from support.kits import COMMAND, guide_rows, page_numbers
from support.pdfs import page_texts
from support.printers import typed
from support.projects import write_files
from support.tags import document, faults

KIT = 'format = 1\ngames = ["djibouti", "in-and-out"]\n'
WAYS = {
    "fold": [],
    "duplex": ["--sides", "duplex", "--large-print", "--offset", "1,-2"],
    "manual": ["--sides", "manual", "--reverse-backs", "--paper", "letter"],
}


@pytest.fixture(scope="module", params=WAYS)
def out(request, tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("kit"), {"content/kit.toml": KIT})
    build(folder / "output", "--project", folder, "--no-odds", *WAYS[request.param])
    return folder / "output"


@pytest.fixture(scope="module")
def kit(out):
    return (out / "kit.pdf").read_bytes()


def unnumbered(out):
    """The pages that do not show just their own number, and are not listed as blank."""
    (blank,) = (file["blank"] for file in manifest(out)["files"] if file["path"] == "kit.pdf")
    marks = page_numbers((out / "kit.pdf").read_bytes())
    return [n for n, own in enumerate(marks, 1) if own != ([] if n in blank else [str(n)])]


def test_every_page_but_the_cover_shows_its_place(out, kit):
    (cover,) = unnumbered(out)
    assert page_texts(kit)[cover - 1] == "Dice games Djibouti In and Out"
    assert page_numbers(kit)[cover - 1] == []
    assert PdfReader(BytesIO(kit)).page_labels == [str(n + 1) for n in range(len(page_texts(kit)))]
    assert faults(kit) == []


def test_so_does_every_page_of_a_handout(tmp_path):
    build(tmp_path, "--game", "in-and-out", "--no-odds")
    assert unnumbered(tmp_path) == []
    steps = page_numbers((tmp_path / "components/in-and-out-circle.pdf").read_bytes())[0]
    assert steps == ["1 of 1"]


@pytest.mark.parametrize("name", ["kit.pdf", "rulebook.pdf"])
def test_every_reference_gives_a_page_of_its_own_file(out, name):
    pdf = (out / name).read_bytes()
    texts, reader = page_texts(pdf), PdfReader(BytesIO(pdf))
    starts = {each.spoken: each.page for each in reversed(document(pdf).find("H1"))}
    listed = [re.match(r"(\D+) (\d+)", each.spoken) for each in document(pdf).find("TOCI")]
    assert len(listed) == 5
    assert [int(each[2]) for each in listed] == sorted(starts[each[1]] for each in listed)
    text = " ".join(texts)
    assert {*re.findall(r"reasons start on page (\d+)", text)} <= {
        str(starts["Our rulings, and why"])
    }
    assert (
        "reasons start" in text or "duplex" in manifest(out)["print"]["sides"]
    )  # no room at 16 pt
    for game in ("Djibouti", "In and Out"):
        assert f"{game} 2 players · page {starts[game]} " in text
    called = [
        (int(found[1]), target)
        for page in range(1, len(texts) + 1)
        for link, target in zip(
            reader.pages[page - 1].get("/Annots", []), links_on(pdf, page), strict=True
        )
        if (found := re.search(r", page (\d+)$", link.get_object()["/Contents"]))
    ]
    assert len(called) == 7 and all(said == target for said, target in called)


def test_a_games_rules_and_steps_are_one_range(kit):
    pages = guide_rows(kit)["In and Out"]["On paper"]
    assert re.fullmatch(r"\d+-\d+", pages)
    first, *_, last = typed(pages)
    titles = [(each.page, each.spoken) for each in document(kit).find("H1") if each.page >= first]
    assert titles[:2] == [(first, "In and Out"), (last, "Building the ring")]
    assert titles[2][0] > last


def test_no_command_or_option_is_printed_or_spoken(out, kit):
    spoken = [each.alt for each in document(kit).find()]
    assert "Printer test" in " ".join(page_texts(kit))
    assert [text for text in (*page_texts(kit), *spoken) if COMMAND.search(text)] == []
    assert COMMAND.search(" ".join(page_texts((out / "components/calibration.pdf").read_bytes())))


@pytest.mark.parametrize("sides", ["fold", "manual"])
def test_a_template_that_a_game_needs_joins_its_range(tmp_path, sides):
    write_files(tmp_path, {"content/kit.toml": 'games = ["branch-of-fate", "djibouti"]\n'})
    asked = "--project", tmp_path, "--no-odds", "--sides", sides, "--set", "branch-of-fate.exits=3"
    build(tmp_path / "output", *asked)
    kit = (tmp_path / "output/kit.pdf").read_bytes()
    row = guide_rows(kit)["Branch of Fate"]
    assert re.fullmatch(r"\d+-\d+", row["On paper"])
    assert "Gore 1 of" in page_texts(kit)[typed(row["On paper"])[-1] - 1]
    assert re.match(r"About 9 hours .* held joints", row["To make"])
    assert run("check", "--out", tmp_path / "output").exit_code == 0
