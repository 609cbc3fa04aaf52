"""The files themselves: their bytes, what they store once, their links, text and pictures."""

import random
import re
import subprocess
import unicodedata
from dataclasses import replace
from io import BytesIO
from shutil import which

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from dicepress.book.rulebook import booklet_order
from dicepress.press.drawing import PT, Drawing, Gradient, Path, Tag, Text, fitted, trace
from dicepress.press.pdf_writer import Anchor, Link, Page, Section, page_of, write_pdf
from dicepress.press.pictures import read_picture
from dicepress.press.piece import Sheet
from dicepress.press.printed import PrintedSheet
from dicepress.print_options import PAPERS
from dicepress.shapes.plane import Box, rectangle, shift
from support.books import chapter_from, links_on
from support.pdfs import colour_at, page_image, page_sizes, page_texts, pdf_of_drawing, text_of
from support.sheets import POKER, cards, loader_in, printed, where

A4, SMALL = PAPERS["a4"], (60, 40)
BOX = Box(10, 5, 30, 15)
WHOLE = trace(rectangle(*SMALL))
AWKWARD = [
    "a (b) c",
    "one ) too many (",
    "back\\slash\\n\\",
    "[<Zoë’s>] (é\\)",
    "Ж ★ 🎲",
    "/Name %",
]

needs_poppler = pytest.mark.skipif(not which("pdftoppm"), reason="needs poppler")


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def drawn(*items, size=SMALL):
    return page_of(Sheet(Drawing(*size, items), "paper"), loader_in())


def page(word, *anchors, to=(), size=SMALL):
    """A word, with anchors at a height of 20 mm, and a link in BOX `to` each target."""
    links, marks = (
        tuple(Link(BOX, name, name, Tag("Link")) for name in to),
        tuple((each, 20) for each in anchors),
    )
    return replace(drawn(Text(word, (5, 20), "body", 12), size=size), links=links, anchors=marks)


def written(*sections, title="Test", **how):
    return write_pdf(sections, loader_in().fonts, title, "en-GB", **how)


def strictly(pdf):
    return PdfReader(BytesIO(pdf), strict=True)


def objects_in(pdf):
    reader = strictly(pdf)
    return [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]


def streams_in(pdf, subtype=None):
    streams = (each for each in objects_in(pdf) if hasattr(each, "get_data"))
    return [each for each in streams if each.get("/Subtype") == subtype]


def poppler(tool, pdf, *options):
    """What the tool prints. It must have no complaint about the file."""
    command = [tool, *map(str, options), "-", *["-"] * (tool == "pdftotext")]
    result = subprocess.run(command, input=pdf, capture_output=True, check=True)
    assert result.stderr == b""
    return result.stdout


def poppler_image(pdf, dpi):
    return Image.open(BytesIO(poppler("pdftoppm", pdf, "-r", dpi, "-singlefile")))


@pytest.fixture(params=["pdfium", pytest.param("poppler", marks=needs_poppler)])
def seen(request):
    """The first page as a reader shows it: rows from the bottom, ten pixels a millimetre."""
    render = {"pdfium": page_image, "poppler": poppler_image}[request.param]
    return lambda pdf: np.asarray(render(pdf, dpi=254)).astype(int)[::-1]


def bookmarks(pdf):
    """Each one's depth, title and page from 1, on which pypdf and pdfium must agree."""
    reader, document = strictly(pdf), pypdfium2.PdfDocument(pdf)

    def flattened(marks, depth):
        for mark in marks:
            if isinstance(mark, list):
                yield from flattened(mark, depth + 1)
            else:
                yield depth, mark.title, reader.get_destination_page_number(mark) + 1

    found = list(flattened(reader.outline, 0))
    toc = document.get_toc()
    assert found == [(m.level, m.get_title(), m.get_dest().get_index() + 1) for m in toc]
    return found


def book_pages():
    """The first links to the second, which has a bookmark."""
    chapter = Anchor("chapter", "Chapter")
    return [page("Contents", to=["chapter"], size=A4), page("Chapter", chapter, size=A4)]


def book():
    return written(Section(book_pages()), title="Book")


def kit():
    sheets = [page_of(sheet, loader_in()) for sheet in printed(cards(1))[0]]
    sections = Section([*sheets, Page(A4)], "Cards"), Section(book_pages(), "Rules")
    return written(*sections, title="Kit é")


@pytest.mark.parametrize("epoch", ["1700000000", "not a number"])
def test_the_bytes_do_not_depend_on_the_date(epoch, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    first = book(), kit()
    assert not any(b"Date" in pdf for pdf in first)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", epoch)
    assert (book(), kit()) == first


@pytest.mark.parametrize(("make", "title"), [(book, "Book"), (kit, "Kit é")])
def test_a_file_has_its_title_and_language_and_asks_not_to_be_scaled(make, title):
    pdf = make()
    reader = strictly(pdf)
    assert reader.metadata.title == title
    assert reader.root_object["/Lang"].startswith("en")
    assert reader.viewer_preferences.print_scaling == "/None"
    assert b"Helvetica" not in pdf


def test_sections_keep_their_bookmarks_links_and_blank_pages():
    pdf = kit()
    assert page_texts(pdf)[1:] == ["", "Contents", "Chapter"]
    assert set(page_sizes(pdf)) == {A4}
    assert bookmarks(pdf) == [(0, "Cards", 1), (0, "Rules", 3), (1, "Chapter", 4)]
    assert links_on(pdf, 3) == [4]


def test_bookmarks_nest_under_their_section_and_only_its_own_is_open():
    first = [
        page("a", Anchor("a", "Game"), Anchor("a1", "Goal", 1), Anchor("untitled")),
        page("b", Anchor("a2", "Ties", 2), Anchor("a3", "End", 1), Anchor("b", "Other game")),
    ]
    second = [page("c"), page("d", Anchor("c", "Dice"), Anchor("c1", "Two levels down", 2))]
    pdf = written(Section(first, "Rules"), Section(second, "Pieces"))
    assert bookmarks(pdf) == [
        *((0, "Rules", 1), (1, "Game", 1), (2, "Goal", 1), (3, "Ties", 2), (2, "End", 2)),
        *((1, "Other game", 2), (0, "Pieces", 3), (1, "Dice", 4), (2, "Two levels down", 4)),
    ]
    counts = {mark.get_title(): mark.get_count() for mark in pypdfium2.PdfDocument(pdf).get_toc()}
    assert [counts[title] for title in ("Rules", "Game", "Goal", "End")] == [2, -2, -1, 0]
    assert strictly(pdf).root_object["/Outlines"]["/Count"] == 5


def test_a_link_leads_to_the_first_anchor_of_its_name_in_its_own_section():
    def section(own):
        start = page("start", to=["end", "left", "right"])
        return Section([start, page("end", Anchor("end")), page("x", Anchor("end"), Anchor(own))])

    pdf = written(section("left"), section("right"))
    assert (links_on(pdf, 1), links_on(pdf, 4)) == ([2, 3], [5, 6])
    assert bookmarks(pdf) == []


def test_links_and_bookmarks_follow_their_pages_onto_a_booklets_sides():
    pages = [page(f"p{n}", Anchor(f"p{n}", f"Page {n}"), to=[f"p{n % 4 + 1}"]) for n in range(1, 5)]
    pdf = written(Section(pages), sides=booklet_order(4))
    assert page_sizes(pdf) == [(120, 40)] * 2
    lefts = [where(pdf, side, f"p{n}").left for side, n in ((1, 4), (1, 1), (2, 2), (2, 3))]
    assert lefts == pytest.approx([5, 65, 5, 65], abs=0.5)
    assert bookmarks(pdf) == [(0, f"Page {n}", side) for n, side in enumerate((1, 2, 2, 1), 1)]
    reader = strictly(pdf)
    assert [round(mark.left * PT) for mark in reader.outline] == [60, 0, 60, 0]
    assert all(20 <= mark.top * PT <= 40 for mark in reader.outline)
    assert (links_on(pdf, 1), links_on(pdf, 2)) == ([2, 1], [2, 1])
    links = [link.get_object() for side in reader.pages for link in side["/Annots"]]
    assert [round(link["/Dest"][2] * PT) for link in links] == [0, 60, 60, 0]
    boxes = [[round(edge * PT) for edge in link["/Rect"]] for link in links]
    assert boxes == [[x + 10, 5, x + 30, 15] for x in (60, 0, 0, 60)]


@pytest.mark.parametrize("title", AWKWARD)
def test_titles_come_back_as_typed(title):
    pdf = written(Section([page("a", Anchor("a", title))], title), title=title)
    assert strictly(pdf).metadata.title == title
    assert pypdfium2.PdfDocument(pdf).get_metadata_value("Title") == title
    assert bookmarks(pdf) == [(0, title, 1), (1, title, 1)]


@pytest.mark.parametrize(
    "address",
    [
        "https://example.org/a_(b)",
        "https://example.org/)[\\n](",
        "mailto:a@example.org?subject=%20",
    ],
)
def test_an_address_comes_back_as_typed(address):
    assert links_on(written(Section([page("a", to=[address])])), 1) == [address]


def test_an_address_with_accents_is_stored_in_ascii_as_readers_require(tmp_path):
    pdf = chapter_from(tmp_path, r"[here](<https://example.org/Zoë_(é)\\[1]>)")
    (link,) = strictly(pdf).pages[0]["/Annots"]
    address = link.get_object()["/A"]["/URI"].original_bytes
    assert address == b"https://example.org/Zo%C3%AB_(%C3%A9)%5C%5B1%5D"


def test_sheets_take_bookmarks():
    sheets, _ = printed(cards(10))
    first, last = (PrintedSheet.of(each, loader_in(), "cards") for each in sheets)
    pdf = written(Section([first.page, last.bookmarked("Last").page]))
    assert bookmarks(pdf) == [(0, "Last", 2)]


def test_a_page_that_is_used_twice_is_stored_once():
    art = Drawing(*SMALL, (Text("Zoë", (5, 5), "body", 12),))
    shared = drawn(art, Text("Ann", (5, 20), "label", 12))
    once, twice = written(Section([shared])), written(Section([shared]), Section([shared]))
    assert page_texts(twice) == page_texts(once) * 2 == ["Zoë Ann"] * 2
    stored = [[s.get_data() for s in streams_in(f) + streams_in(f, "/Form")] for f in (once, twice)]
    assert stored[0] == stored[1]
    first, second = strictly(twice).pages
    assert list(first["/Contents"]) == list(second["/Contents"])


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


def test_a_drawing_that_repeats_is_stored_once():
    pdf = printed(cards(1) * 9)[1]
    assert text_of(pdf).count("F0x") == 9
    streams = streams_in(pdf) + streams_in(pdf, "/Form")
    unkerned = (re.sub(rb">-?\d+<", b"", each.get_data()) for each in streams)
    assert sum(code.count(b"F0x".hex().encode()) for code in unkerned) == 1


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


def many_letters():
    """More than one PDF font can hold, all from the body font."""
    own = sorted(loader_in().fonts.face("body").characters)
    letters = [c for c in own if c.isalpha() and unicodedata.is_normalized("NFKC", c)]
    assert len(letters) > 400
    return ["".join(letters[start : start + 20]) for start in range(0, 400, 20)]


@pytest.fixture(
    params=[
        ["Crème brûlée à Łódź, señor", "“Zoë’s” ‘own’ – 3 × 4° …", "(a) [b] c\\d £5 ½ ÿ"],
        ["Ζάρια και κάρτες", "Игра в кости, ёж"],
        ["one ★ two ⇒ three ♠ four ✓"],
        None,
    ],
    ids=["accents and quotes", "greek and cyrillic", "fallbacks", "400 letters"],
)
def lines(request):
    texts = request.param or many_letters()
    return [Text(text, (5, 8 * (len(texts) - n)), "body", 16) for n, text in enumerate(texts)]


def pdf_of_lines(items):
    return written(Section([drawn(*items, size=(130, 8 * len(items) + 8))]))


def test_text_outside_ascii_prints_each_characters_own_glyph(lines, seen):
    outlines = [loader_in().fonts.outlines(line) for line in lines]
    text, paths = (seen(pdf_of_lines(items)).min(axis=2) < 128 for items in (lines, outlines))

    def near(ink):
        steps = [(x, y) for x in range(-2, 3) for y in range(-2, 3)]
        return np.any([np.roll(ink, step, (0, 1)) for step in steps], axis=0)

    assert text.any()
    assert (text & ~near(paths)).sum() == (paths & ~near(text)).sum() == 0


def test_text_outside_ascii_copies_back_exactly(lines):
    pdf, texts = pdf_of_lines(lines), [line.text for line in lines]
    assert text_of(pdf) == " ".join(texts)
    assert strictly(pdf).pages[0].extract_text().splitlines() == texts


@needs_poppler
def test_poppler_copies_the_text_too_and_finds_every_font_embedded(lines):
    pdf = pdf_of_lines(lines)
    copied = poppler("pdftotext", pdf, "-enc", "UTF-8").decode()
    assert copied.split() == " ".join(line.text for line in lines).split()
    fonts = poppler("pdffonts", pdf).decode().splitlines()[2:]
    assert {tuple(font.split()[-5:-2]) for font in fonts} == {("yes", "yes", "yes")}


def test_pages_encoded_apart_share_a_font_that_has_the_letters_of_both():
    pdf = written(Section([page("é")]), Section([page("ñ")]))
    assert page_texts(pdf) == ["é", "ñ"]
    assert page_image(pdf, 2) == page_image(written(Section([page("ñ")])))
    assert page_image(pdf, 1) == page_image(written(Section([page("é")])))


@pytest.fixture(params=["on the page", "in a form"])
def shown(request, seen):
    """Gives the colours that some items have at spots, which are in millimetres."""

    def colours(items, *spots):
        inner = items if request.param == "on the page" else [Drawing(*SMALL, tuple(items))]
        pdf = written(Section([drawn(*inner)]))
        assert all(stream.get_data() for stream in streams_in(pdf) + streams_in(pdf, "/Image"))
        image = seen(pdf)
        return np.array([image[int(10 * y), int(10 * x)] for x, y in spots])

    return colours


def about(*colours):
    return pytest.approx(np.array(colours), abs=5)


def test_translucent_things_show_what_is_under_them_and_leave_the_next_opaque(shown):
    items = [
        Path(trace(rectangle(20, 40)), "#0000ff"),
        Path(trace(rectangle(60, 10)), "#ff0000", opacity=0.5),
        Path(trace([(0, 15), (60, 15)], closed=False), stroke="#000000", width=4, opacity=0.25),
        Text("I", (25, 20), "label-bold", 70, opacity=0.5),
        Path(trace(rectangle(10, 40, (50, 0))), "#00ff00"),
    ]
    assert shown(items, (10, 5), (30, 5), (30, 15), (28.5, 28), (55, 5)) == about(
        (128, 0, 128), (255, 128, 128), (191, 191, 191), (128, 128, 128), (0, 255, 0)
    )


def test_a_gradient_passes_through_its_stops_and_keeps_inside_its_path(shown):
    stops = (0, "#ff0000"), (0.25, "#00ff00"), (1, "#0000ff")
    gradient = Gradient((0, 0, 40, 0), stops, shift(10, 0))
    band = Path(trace(rectangle(60, 20)), "#808080", gradient=gradient)
    assert shown([band], (5, 9), (15, 9), (20, 9), (35, 9), (55, 9), (30, 30)) == about(
        (255, 0, 0), (128, 128, 0), (0, 255, 0), (0, 128, 128), (0, 0, 255), (255, 255, 255)
    )


def test_a_round_gradient_can_be_grey_and_translucent(shown):
    gradient = Gradient((30, 20, 16), ((0, "#000000"), (1, "#ffffff")))
    glow = Path(WHOLE, "#808080", gradient=gradient, opacity=0.5)
    assert shown([glow], (30, 20), (38, 20), (30, 12), (55, 20)) == about(
        *([level] * 3 for level in (128, 191, 191, 255))
    )


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_a_pictures_mask_lets_the_ground_through(shown, mode):
    image = Image.new("RGBA", (60, 40))  # clear at the lower right
    image.paste((0, 0, 0, 255), (0, 0, 60, 20))
    image.paste((0, 0, 0, 128), (0, 20, 30, 40))
    picture = read_picture(saved(image.convert(mode), "PNG"), "a", None)
    items = [Path(WHOLE, "#ffff00"), fitted(picture, *SMALL)]
    assert shown(items, (45, 30), (15, 10), (45, 10)) == about(
        (0, 0, 0), (128, 128, 0), (255, 255, 0)
    )
