"""The files themselves: their bytes, what they store once, and merging."""

import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from dicepress.press.drawing import Drawing, Text, fitted
from dicepress.press.merging import Section, merged
from dicepress.press.pdf import Painter, finished, new_canvas, pdf_of
from dicepress.press.pictures import read_picture
from dicepress.print_options import PAPERS, PrintOptions
from support.pdfs import colour_at, page_sizes, page_texts, pdf_of_drawing
from support.sheets import POKER, cards, loader_in, printed


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def book():
    """Two pages; the first links to the second, which has a bookmark."""
    loader = loader_in()
    canvas = new_canvas(loader, "Book", PAPERS["a4"])
    for word in ("Contents", "Chapter"):
        Painter(canvas, loader.fonts).draw(Text(word, (20, 20), "body", 12))
        canvas.bookmarkPage(word)
        if word == "Contents":
            canvas.linkRect("", "Chapter", (0, 0, 99, 99))
        else:
            canvas.addOutlineEntry(word, word)
        canvas.showPage()
    return finished(canvas)


def kit():
    sections = [Section(printed(cards(1))[1], "Cards", blanks=1), Section(book(), "Rules")]
    return merged(sections, "Kit é", "en-GB")


@pytest.mark.parametrize("epoch", ["1700000000", "not a number"])
def test_the_bytes_do_not_depend_on_the_date(epoch, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    first = book(), kit()
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch)
    assert (book(), kit()) == first


@pytest.mark.parametrize(("make", "title"), [(book, "Book"), (kit, "Kit é")])
def test_a_file_has_its_title_and_language_and_asks_not_to_be_scaled(make, title):
    pdf = make()
    reader = PdfReader(BytesIO(pdf))
    assert reader.metadata.title == title
    assert reader.root_object["/Lang"].startswith("en")
    assert reader.viewer_preferences.print_scaling == "/None"
    assert b"Helvetica" not in pdf


def test_merging_keeps_bookmarks_and_links_and_pads_with_blank_pages():
    pdf = kit()
    reader = PdfReader(BytesIO(pdf))
    assert page_texts(pdf)[1:] == ["", "Contents", "Chapter"]
    assert set(page_sizes(pdf)) == {PAPERS["a4"]}
    first, rules, (chapter,) = reader.outline
    marks = [
        (mark.title, reader.get_destination_page_number(mark)) for mark in (first, rules, chapter)
    ]
    assert marks == [("Cards", 0), ("Rules", 2), ("Chapter", 3)]
    (link,) = reader.pages[2]["/Annots"]
    assert link.get_object()["/Dest"][0] == reader.pages[3].indirect_reference


def test_sheets_take_bookmarks():
    sheets, _ = printed(cards(10))
    reader = PdfReader(BytesIO(pdf_of(sheets, loader_in(), "A", PrintOptions(), {"Last": 2})))
    assert [reader.get_destination_page_number(mark) for mark in reader.outline] == [1]


@pytest.mark.parametrize("ink", ["colour", "low", "grey"])
def test_one_picture_on_200_cards_is_stored_once(ink):
    data = saved(Image.frombytes("RGB", (99, 99), random.Random(1).randbytes(99 * 99 * 3)), "PNG")
    deck = [
        replace(
            card, front=Drawing(*POKER, (fitted(read_picture(bytes(data), "a", None), 50, 50),))
        )
        for card in cards(200)
    ]
    assert printed(deck, ink=ink)[1].count(b"/Subtype /Image") == 1


def test_only_a_drawing_that_repeats_becomes_a_form():
    forms = [printed(deck)[1].count(b"/Subtype /Form") for deck in (cards(9), cards(1) * 9)]
    assert forms == [0, 1]


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("P", "PNG"), ("1", "PNG"), ("LA", "PNG"), ("I;16", "PNG"), ("CMYK", "JPEG"), ("L", "JPEG")],
)
def test_pictures_of_every_kind_print_the_right_way_up(mode, kind):
    image = Image.new("L", (240, 240), 255)
    image.paste(0, (0, 0, 240, 120))
    image = image.convert("I").point(lambda v: v * 257) if mode == "I;16" else image
    pdf = pdf_of_drawing(read_picture(saved(image.convert(mode), kind), "a", None), loader_in())
    assert (colour_at(pdf, 10, 16), colour_at(pdf, 10, 4)) == ("#000000", "#ffffff")


def test_a_photograph_is_turned_as_its_camera_said():
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = read_picture(saved(Image.new("RGB", (60, 30)), "JPEG", exif=exif), "a", None)
    assert picture.height == 2 * picture.width
