"""Small kits, packed by game and labelled, as components.pdf has them."""

import re

import pytest
from pypdf import PdfReader

from support.builds import manifest, run
from support.many_games import BACK, CARD, cards, many_games
from support.packed import labels_after_checking
from support.pdfs import page_texts
from support.tags import document, faults

ART = {"small": (40, 40), "full": (190, 260)}
FILES = {f"templates/art/{name}.svg": CARD.format(*size) for name, size in ART.items()}
BARE = {"content/pieces.toml": ""}  # no box and no reference cards
NO_BOX = {"content/pieces.toml": '[parts]\ndice.title = "Dice"\nreference-cards.title = "Aids"'}
DIE = '[[pieces]]\nkind = "cube"\nname = "Die"\npart = "dice"\nlisted_plural = "dice"\ncount = 2\n'


def built(folder, pieces, *flags, files=None):
    """What the build said, and the pages of components.pdf without the printer test."""
    options = many_games(folder, len(pieces), lambda n: pieces[n - 1], FILES | (files or {}))
    result = run("build", *options, "--no-odds", *flags)
    assert result.exit_code == 0, result.stderr
    texts = page_texts((folder / "output/components.pdf").read_bytes())
    return result.stdout, [text for text in texts if not text.startswith("Printer test")]


def titles(pages):
    return [page.partition(" Sheet ")[0] for page in pages if "Print at 100%" in page]


def part(name, more=""):
    return f'[parts.{name}]\ntitle = "{name.title()}"\n{more}\n'


@pytest.mark.parametrize(
    "flags",
    [
        "--sides fold --bleed 2 --ink low",
        "--sides duplex --paper letter --sets 2",
        "--sides manual --reverse-backs --ink grey",
    ],
)
def test_every_piece_is_there_once_with_its_back_and_no_command(tmp_path, flags):
    two_parts = part("a") + part("b") + cards("small") + cards("small", 1, 'part = "b"\n')
    mat = cards("full", 1, "").replace('"card"', '"track"')
    pieces = [two_parts + DIE, cards("small", 1), cards("poker", 10), mat]
    deck = {
        "content/kit.toml": 'games = []\n[[decks]]\nfile = "tide.csv"\n',
        "tide.csv": "name,back,qty\nEmber,Spell,10\n",
    }
    built(tmp_path, pieces, *flags.split(), files=deck)
    out = tmp_path / "output"
    assert len(labels_after_checking(out)) >= len(pieces)
    assert run("check", "--out", out).exit_code == 0
    assert faults((out / "kit.pdf").read_bytes()) == []
    pages = page_texts((out / "components.pdf").read_bytes())
    behind = {"fold": lambda n: n, "duplex": lambda n: n + 1, "manual": lambda n: -1 - n}
    for number, page in enumerate(pages):
        if faces := re.findall(r"Face of (Race [123] (?:poker \d|small 1))", page):
            back = pages[behind[manifest(out)["print"]["sides"]](number)]
            assert all(f"Rear of {face}" in back for face in faces)
        assert "Printer test" in page or not re.search("dicepress|--", page)


def test_two_small_games_share_a_sheet_but_a_third_or_a_larger_one_does_not(tmp_path):
    pieces = [cards("small"), cards("small"), cards("small"), cards("poker", 5), cards("small")]
    said, pages = built(tmp_path, pieces, files=BARE)
    assert titles(pages) == [
        *("Race 1 and Race 2", "Race 3 pieces"),
        *("Race 4 pieces", "Race 4 pieces", "Race 5 pieces"),
    ]
    assert "Race 1: Cards" in pages[0] and "Race 2: Cards" in pages[0]
    assert "Packed by game, the pieces take 5 sheets instead of 6.\n" in said
    *_, marks = PdfReader(tmp_path / "output/kit.pdf").outline
    assert [mark.title for mark in marks] == ["Printer test", *(f"Race {n}" for n in range(1, 6))]


def test_an_extra_part_follows_its_game_on_sheets_of_its_own(tmp_path):
    extra = part("bonus", "extra = true") + part("main")
    pieces = extra + cards("small", 1, 'part = "bonus"\n') + cards("small", 1, 'part = "main"\n')
    said, pages = built(tmp_path, [pieces], files=BARE)
    assert titles(pages) == ["Main", "Bonus"]
    assert "Packed" not in said
    assert "In this envelope 1 Card Use" in pages[0]


def test_a_shared_sheet_has_the_advice_and_the_notes_for_all_that_is_on_it(tmp_path):
    parts = part("folded", 'note = "Keep dry."') + part("solid", 'note = "Roll it."')
    die = '[[pieces]]\nkind = "cube"\nname = "Big die"\npart = "solid"\n'
    _, (page,) = built(tmp_path, [parts + cards("small") + die], files=BARE)
    assert page.startswith("Race 1 Sheet 1 of 1")
    for words in ("Cut out each frame whole", "Score the folds", "Folded: Keep dry.", "Big die"):
        assert words in page
    assert "Solid: Roll it." in page


def test_notes_that_overfill_a_shared_legend_do_not_stop_the_build(tmp_path):
    notes = part("a", f'note = "{"Alpha words. " * 20}"') + part("b", f'note = "{"Beta. " * 45}"')
    pieces = notes + cards("small") + cards("small", 1, BACK + 'part = "b"\n')
    _, (page,) = built(tmp_path, [pieces], files=BARE)
    assert "Alpha words." in page


def test_a_label_with_no_room_at_home_goes_on_a_shared_sheet_or_else_its_own(tmp_path):
    _, pages = built(tmp_path / "shared", [cards("full", 1, "") + DIE], files=NO_BOX)
    assert titles(pages) == ["Race 1 pieces", "Dice and Aids"]
    assert "Use a C4 envelope. You also need 2 dice." in pages[-1]
    _, pages = built(tmp_path / "bare", [cards("full", 1, "")] * 2, files=BARE)
    assert titles(pages) == ["Race 1 pieces", "Race 2 pieces", "Envelope labels"]
    assert re.findall(r"Race \d", pages[-1]) == ["Race 1", "Race 2"]


def test_each_set_gets_a_label_that_counts_one_set_and_its_spares(tmp_path):
    pieces = cards("small", 2, "spares = 1\n") + cards("large", 1, 'listed = "board"\n')
    _, pages = built(tmp_path, [pieces], "--sets", "3", "--paper", "letter", files=BARE)
    text = " ".join(pages)
    assert sorted(re.findall(r"Set (\d)", text)) == ["1", "2", "3"]
    assert text.count("In this envelope 2 Cards + 2 spare 1 board Use a 9 × 12 in envelope.") == 3
    assert len(pages) == 3


def test_a_labels_words_can_be_changed_and_a_designers_stay_text(tmp_path):
    odd = "listed = \"{{ '{{ 1 + 1 }} <b> & co' }}\"\n"
    words = {"content/book/words.toml": 'envelope_holds = "Inhalt"'}
    _, (page,) = built(tmp_path, [cards("small", 1, odd)], files=BARE | words)
    assert "Inhalt 1 {{ 1 + 1 }} <b> & co" in page
    figures = document((tmp_path / "output/kit.pdf").read_bytes()).find("Figure")
    assert any("1 envelope label: Race 1. Inhalt: 1 {{" in figure.alt for figure in figures)


def test_a_list_too_long_for_any_label_still_adds_up(tmp_path):
    kinds = cards("small", 60, 'listed = "kind {{ n }} of a card with a rather long name, truly"\n')
    _, pages = built(tmp_path, [kinds], files=BARE)
    (label,) = (page.partition("In this envelope")[2] for page in pages if "Use a" in page)
    assert label.count("1 kind ") + int(re.search(r"(\d+) other pieces", label)[1]) == 60
