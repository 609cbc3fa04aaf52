"""Sizes in inches, the larger papers, and fronts only."""

import json

import pytest

from dicepress.decks.sizes import Size, parse_size
from dicepress.errors import InputError
from support.builds import run
from support.decks import cards, printed, refusal
from support.pdfs import page_sizes, text_of
from support.plans import drawn_parts, plan_of
from support.projects import write_files

KIT = 'format = 1\n[[decks]]\nfile = "beasts.csv"\n'


@pytest.mark.parametrize(
    "typed",
    [
        *("2.5x3.5in", '2.5"x3.5"', "2.5in x 3.5in", "2,5 × 3,5 Inches", "2½ by 3½ in."),
        *("2 1/2 x 3-1/2″", "2.5”*3.5”", "6.35x8.89cm", "63.5mm x 3.5 inch", "2.5inx3.5"),
    ],
)
def test_poker_in_other_units(typed):
    assert parse_size(typed) == parse_size("poker")


def test_a_counter_in_inches():
    for typed in ("round-.75in", "3/4in round", 'circle 0.75"'):
        assert parse_size(typed) == Size(19.05, 19.05, round=True)
    for typed in ("2.5x3.5", "2x3ft", "1/0x3in", "63x88in"):
        with pytest.raises(InputError, match=r"2\.5x3\.5in"):
            parse_size(typed)


@pytest.mark.parametrize(("paper", "size"), [("a3", (297, 420)), ("Tabloid", (279.4, 431.8))])
def test_sixteen_poker_cards_fit_the_larger_papers(tmp_path, paper, size):
    assert page_sizes(printed(tmp_path, "name,qty\nOtter,16", "--paper", paper)) == [size]


def test_a_card_too_large_for_a4_is_offered_the_larger_papers(tmp_path):
    assert "--paper a3 or tabloid" in refusal(cards(tmp_path, "name\nA", "--size", "9x12in"))


def test_a_listed_deck_on_a3_passes_the_check_and_the_rest_is_refused(tmp_path):
    files = {"beasts.csv": "name,back,qty\nOtter,River,2"}
    write_files(tmp_path, files | {"content/kit.toml": KIT + '[print]\npaper = "a3"\n'})
    options = "--project", tmp_path, "--out", tmp_path / "out"
    message = refusal(run("build", *options))
    assert "kit.toml:5: A3 paper is only for decks. Print them alone, with --only beasts" in message
    assert "--paper: Tabloid" in refusal(run("export", "dxf", "--paper", "tabloid", *options))
    chosen = "--only", "beasts", "--only", "calibration", "--sides", "duplex", "--offset", "1,-1"
    assert run("build", *chosen, *options).exit_code == 0
    assert page_sizes((tmp_path / "out/components/beasts.pdf").read_bytes()) == [(297, 420)] * 2
    assert "no faults" in run("check", *options[2:]).stdout


def test_fronts_only_needs_no_back_and_prints_none(tmp_path):
    table = "name,back,qty\nOtter,River,8\nHeron,not-drawn-yet.png,1"
    pdf = printed(tmp_path, table, "--sides", "fronts")
    assert len(page_sizes(pdf)) == 1
    assert "River" not in text_of(pdf)
    assert "Fold" not in text_of(pdf)
    options = "--sides", "fronts", "--out", tmp_path
    assert run("export", "svg", "--cards", tmp_path / "deck.csv", *options).exit_code == 0
    assert len(list((tmp_path / "svg" / "deck").glob("*.svg"))) == 1


def test_a_kit_of_fronts_has_no_backs_and_no_blank_pages(tmp_path, project, caplog):
    plan = plan_of(project, only=["djibouti-cards"], printing={"sides": "fronts"})
    assert {piece.back for piece in drawn_parts(plan)["djibouti-cards"].pieces} == {None}
    assert "djibouti-cards loses its backs" in caplog.text
    kit = KIT.replace("[[", "games = []\n[[")
    write_files(tmp_path, {"content/kit.toml": kit, "beasts.csv": "name,back\nOtter,River"})
    out = tmp_path / "out"
    assert run("build", "--project", tmp_path, "--out", out, "--sides", "fronts").exit_code == 0
    manifest = json.loads((out / "manifest.json").read_bytes())
    assert {piece["side"] for piece in manifest["pieces"]} == {"front"}
    assert not any(file["blank"] for file in manifest["files"])
    assert "The pieces have no backs" in text_of((out / "kit.pdf").read_bytes())
