"""Kits whose guide, contents and "Choosing a game" run to several pages."""

import re
from itertools import takewhile

import pytest

from dicepress.kit import selection
from support.builds import manifest, run
from support.kits import page_numbers
from support.many_games import cards, many_games
from support.pdfs import page_texts
from support.printers import typed

KITS = {
    "fold": (21, "--large-print", "--paper", "letter"),
    "duplex": (40,),
    "manual": (21, "--reverse-backs"),
}
RANGE = r"(\d+(?:-\d+)?)"


@pytest.fixture(scope="module", params=KITS)
def kit(request, tmp_path_factory):
    (count, *flags), folder = KITS[request.param], tmp_path_factory.mktemp("many")
    result = run("build", *many_games(folder, count), "--no-odds", "--sides", request.param, *flags)
    assert result.exit_code == 0, result.stderr
    return range(1, count + 1), folder / "output"


def test_the_guide_gives_every_game_its_own_pages(kit):
    games, out = kit
    pages = page_texts((out / "kit.pdf").read_bytes())
    guide = list(takewhile(lambda page: page and not page.startswith("Many Races"), pages))
    marks = page_numbers((out / "kit.pdf").read_bytes())
    assert marks[: len(guide)] == [[str(n + 1)] for n in range(len(guide))]
    assert len(guide) > 1
    assert "How to print" in guide[0]
    assert all("On paper" in page for page in guide)
    for n in games:
        row = rf"Race {n} 2 players {RANGE} (?:fronts )?{RANGE}(?: backs {RANGE})? About"
        rules, *card = re.search(row, " ".join(guide)).groups()
        assert f"These are the rules of Race {n}." in pages[typed(rules)[0] - 1]
        printed = " ".join(pages[page - 1] for page in typed(",".join(filter(None, card))))
        # Folded cards take too much room for two games to share a sheet.
        neighbour = n + (1 if n % 2 else -1) * (manifest(out)["print"]["sides"] != "fold")
        on_it = {n, neighbour}.intersection(games)
        assert sorted(re.findall(r"(Face|Rear) of Race (\d+)", printed)) == sorted(
            (side, str(game)) for side in ("Face", "Face", "Rear", "Rear") for game in on_it
        )
    if manifest(out)["print"]["sides"] == "duplex":
        assert len(guide) % 2 == 1
        assert pages[len(guide)] == ""  # so the cover starts a sheet


@pytest.mark.parametrize("name", ["kit.pdf", "rulebook.pdf", "rulebook-booklet.pdf"])
def test_the_contents_and_the_quick_reference_give_the_right_pages(kit, name):
    games, out = kit
    sides = page_texts((out / name).read_bytes())
    text = " ".join(sides)
    for n in games:
        page = int(re.search(rf"Race {n} 2 players · page (\d+)", text)[1])
        assert re.search(rf"Race {n} {page}\d? ", text)  # a page's own number may follow at once
        side = min(page, 2 * len(sides) + 1 - page) if "booklet" in name else page
        assert f"These are the rules of Race {n}." in sides[side - 1]


def test_it_passes_check(tmp_path):
    assert run("build", *many_games(tmp_path, 21, lambda n: ""), "--no-odds").exit_code == 0
    assert run("check", "--out", tmp_path / "output").exit_code == 0


def test_more_cards_than_a_tuck_box_holds_get_a_tray_and_lid_and_then_several(tmp_path):
    for count, nets in ((38, 1), (39, 2), (500, 6)):  # two layers each, and a reference card
        options = many_games(tmp_path, 1, lambda n, count=count: cards(count=count))
        assert run("build", *options, "--only", "box").exit_code == 0
        assert len({piece["id"] for piece in manifest(tmp_path / "output")["pieces"]}) == nets
    assert (
        "need 3 such boxes" in page_texts((tmp_path / "output/components/box.pdf").read_bytes())[0]
    )


def test_past_the_limit_a_whole_kit_is_refused_before_anything_is_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(selection, "MOST_GAMES", 2)
    options = many_games(tmp_path, 3)
    result = run("build", *options)
    assert re.fullmatch(r"Error: .*kit.toml:2: this kit has 3 games, .* is 2\..*\n", result.stderr)
    assert run("build", *options, "--game", "race-3", "--no-odds").exit_code == 0
