"""What the sheets of pieces and the printer test say to a screen reader."""

from dataclasses import replace

import pytest

from dicepress.models.tube import tube
from dicepress.pieces.sets import in_sets
from dicepress.press.calibration import calibration_sheets
from dicepress.press.imposition import impose
from dicepress.print_options import PrintOptions
from support.sheets import cards, counters, loader_in
from support.spoken import spoken, tagged_pdf


def said(pieces, note="", title="Part", **printing):
    sheets = impose(pieces, title, loader_in(), PrintOptions(**printing), note)
    return spoken(tagged_pdf(sheets, loader_in()))


def figures(pages):
    return [words for page in pages for kind, words in page if kind == "Figure"]


def named(pieces, names):
    return [replace(piece, name=name) for piece, name in zip(pieces, names, strict=True)]


def test_a_sheet_gives_its_name_then_its_pieces_then_its_advice():
    first, second = said(cards(5, backs=True), "Keep them dry.")
    assert first == [
        ("H1", "Part"),
        ("P", "Sheet 1 of 2 · Card, 160–200 gsm · Print at 100%"),
        ("Figure", "4 two-sided cards, fronts beside their backs: Card."),
        ("P", "Fold, glue, then cut, once it has dried flat. Keep them dry."),
    ]
    assert figures([second]) == ["1 two-sided card, its front beside its back: Card."]


def test_a_back_says_whose_it_is():
    front, back = said(cards(3, backs=True) + counters(2, name="x"), sides="duplex")
    assert "2 round counters: Counter." in figures([front])[0]
    assert "3 two-sided cards: Card." in figures([front])[0]
    assert back == [
        ("H1", "Part"),
        ("P", "Back of sheet 1 of 1"),
        ("Figure", "The backs of 3 cards."),
    ]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Imp", "Imp", "Run!"], "3 cards: Imp (2 copies); Run!"),
        (["Orc 1", "Orc 2", "Orc 3", "Orc 5", "Elf 6"], "5 cards: Orc 1 to 3; Orc 5; Elf 6."),
        (["", ""], "2 cards."),
        (["(a\\) <b> ★", "x" * 500], f"2 cards: (a\\) <b> ★; {'x' * 80}…"),
        (list("ABCDEFGHIJKLMN"), "14 cards: 14 kinds, from A to N."),
    ],
    ids=["copies", "numbered", "nameless", "odd", "many"],
)
def test_a_decks_sheet_names_its_own_cards(names, words):
    assert figures(said(named(cards(len(names), size=(41, 63)), names))) == [words]


def test_many_markers_are_counted_by_their_games():
    markers = named(counters(14), "ABCDEFGHIJKLMN")
    headed = [replace(m, heading="Snap" if n < 9 else "Ludo") for n, m in enumerate(markers)]
    assert figures(said(headed)) == ["14 round counters: 9 for Snap; 5 for Ludo."]


def test_each_sheet_says_which_sets_it_serves():
    pieces = in_sets(loader_in(), [(card, (10, 10)) for card in cards(3)], 4)
    assert figures(said(pieces)) == ["9 cards: Card. For sets 1 to 3.", "3 cards: Card. For set 4."]


@pytest.mark.parametrize("note", ["Read on.", "Read on. Glue behind unhatched tabs."])
def test_only_a_sheet_with_unhatched_tabs_mentions_them(note):
    wanted = ("trunk", "flange 1", "cap")
    pieces = [p for p in tube(loader_in(), "t", "Oak", 2).pieces if p.name[5:] in wanted]
    pages = [page for piece in pieces for page in said([piece], note, "Oak tree")]
    told = {figures([page])[0]: page[-1][1].count("Glue behind unhatched") for page in pages}
    assert told == {
        "1 model piece: trunk.": 1,
        "1 model piece: flange 1.": 0,
        "1 template: cap.": 0,
    }


def test_the_printer_test_reads_in_the_order_of_the_work():
    sheets = calibration_sheets(loader_in(), PrintOptions(sides="manual"))
    trial, scales, *backs = spoken(tagged_pdf(sheets, loader_in()))
    assert [kind for kind, _ in scales] == [
        *("H1", "P", "H2", "P", "Figure", "H2"),
        *["P"] * 5,
        *("Figure", "Figure"),
    ]
    assert "100 millimetres" in scales[4][1] and "17 lines, from minus 4 to 4" in scales[-2][1]
    assert [words for kind, words in trial if kind == "L/LI/Lbl"] == list("abcd")
    assert ("Table/TR/TH", "What you see") in trial
    assert sum(kind == "Table/TR/TD" for kind, _ in trial) == 8
    assert trial[-1] == ("L/LI/LBody/P", "With --reverse-backs")
    assert {back[1][1] for back in backs} == {"Back of sheet 1", "Back of sheet 2"}
