"""What the sheets of pieces and the printer test say to a screen reader."""

from dataclasses import replace
from itertools import groupby

import pytest

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.kit.sheets import drawn_part
from dicepress.models.tube import tube
from dicepress.pieces.sets import in_sets
from dicepress.press.calibration import calibration_sheets
from dicepress.press.imposition import impose
from dicepress.print_options import PrintOptions
from support.plans import plan_of
from support.projects import project_with
from support.sheets import cards, counters, loader_in, tagged_pdf
from support.tags import document, faults


def spoken(pdf):
    """For each page, the kind and the words of each element."""
    assert faults(pdf) == []
    pages = groupby(document(pdf).children, lambda each: each.page)
    return [[(each.kind, each.alt or each.spoken) for each in page] for _, page in pages]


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
        ("Figure", "4 two-sided cards. Each front lies beside its back."),
        ("P", "Fold, glue, then cut, once it has dried flat. Keep them dry."),
    ]
    assert figures([second]) == ["1 two-sided card. Its front lies beside its back."]


def test_a_back_says_whose_it_is():
    front, back = said(cards(3, backs=True) + counters(2, name="x"), sides="duplex")
    assert "2 round counters." in figures([front])[0]
    assert "3 two-sided cards." in figures([front])[0]
    assert back == [
        ("H1", "Part"),
        ("P", "Back of sheet 1 of 1"),
        ("Figure", "The backs of 3 cards."),
    ]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Imp", "Imp", "Run!"], "3 cards: Imp (2 copies); Run!"),
        (["Orc 1", "Orc 2", "Orc 3", "Orc 5", "Elf 6"], "5 cards: Orc 1 to Orc 3; Orc 5; Elf 6."),
        (["gore 1", "gore 2", "gore 3"], "3 cards: gores 1 to 3."),
        (["Snap card"] * 2, "2 Snap cards."),
        (["Imp"] * 2, "2 cards, each named Imp."),
        (["", ""], "2 cards."),
        (["(a\\) <b> ★", "x" * 500], f"2 cards: (a\\) <b> ★; {'x' * 80}…"),
        (list("ABCDEFGHIJKLMN"), "14 cards: 14 kinds, from A to N."),
    ],
    ids=["copies", "numbered", "plural", "kind", "alike", "nameless", "odd", "many"],
)
def test_a_decks_sheet_names_its_own_cards(names, words):
    assert figures(said(named(cards(len(names), size=(41, 63)), names))) == [words]


def test_many_markers_are_counted_by_their_games():
    markers = named(counters(14), "ABCDEFGHIJKLMN")
    headed = [replace(m, heading="Snap" if n < 9 else "Ludo") for n, m in enumerate(markers)]
    assert figures(said(headed)) == ["14 round counters: 9 for Snap; 5 for Ludo."]


def test_each_sheet_says_which_sets_it_serves():
    pieces = in_sets(loader_in(), [(card, (10, 10)) for card in cards(3)], 4)
    assert figures(said(pieces)) == ["9 cards. For sets 1 to 3.", "3 cards. For set 4."]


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
    pdf = tagged_pdf(sheets, loader_in())
    (_, scales, *backs), tree = spoken(pdf), document(pdf)
    assert [kind for kind, _ in scales] == [
        *("H1", "P", "H2", "P", "Figure", "H2"),
        *["P"] * 5,
        *("Figure", "Figure"),
    ]
    assert "100 millimetres" in scales[4][1] and "17 lines, from minus 4 to 4" in scales[-2][1]
    assert [label.spoken for label in tree.find("Lbl")] == list("abcd")
    assert tree.find("TH")[0].spoken == "What you see"
    assert len(tree.find("TD")) == 8
    assert [e for e in tree.find("P") if e.page == 1][-1].spoken == "With --reverse-backs"
    assert {back[1][1] for back in backs} == {"Back of sheet 1", "Back of sheet 2"}


def test_a_shared_sheet_names_its_games_at_once_and_describes_each_mat_once(project, loader):
    part = drawn_part(plan_of(project), loader, "mats")
    assert all(piece.about for piece in part.pieces)
    pages = said(part.pieces, part.note, part.title)
    assert {tuple(kind for kind, _ in page) for page in pages} == {("H1", "Figure", "P", "P")}
    first, second, icarus, *_ = figures(pages)
    assert first.startswith("For Tween and Six out of Six. 2 playing mats: ")
    assert "a star for black, a triangle for red, a heart for pink" in second
    assert icarus.count("from 5 by the sea to 20") == 1 and "a cross for Purple" in icarus


def test_the_dice_are_told_apart_by_their_pips(project, loader):
    dice = drawn_part(plan_of(project), loader, "dice").pieces
    words = " ".join(figures(said(dice)))
    assert "the green die is a ring." in words and "the white die is a circle." in words


def test_a_slip_in_an_about_names_its_line(tmp_path):
    entry = '[[pieces]]\nkind = "cube"\nname = "Die"\nabout = "{{ pipp }}"\n'
    project = project_with(tmp_path, {"content/tween/pieces.toml": entry})
    with pytest.raises(InputError, match=r"pieces\.toml:4: .*pipp"):
        drawn_part(plan_of(project), loader_for(project), "tween-pieces")
