"""Each check fails on a file made wrong on purpose, and none fails on a sound one."""

import json
import random
from dataclasses import replace
from hashlib import sha256
from io import BytesIO

import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader, PdfWriter, Transformation
from reportlab.pdfgen.canvas import Canvas

from dicepress.cli.main import dicepress
from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.press.drawing import PT, Drawing, Group, Path, Picture, Text, trace
from dicepress.press.imposition import impose
from dicepress.press.manifest import piece_entries
from dicepress.press.pdf_writer import pdf_of
from dicepress.press.piece import Piece, Sheet
from dicepress.press.preflight.report import preflight
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import disc, rectangle, scale, shift, turn
from support.projects import default_project
from support.sheets import blank_pages

A4 = PrintOptions()
ART = Drawing(70, 90, (Path(trace(rectangle(80, 100, (-5, -5))), fill="#2465b0"),))
PIECES = [
    *(Piece(f"card-{n}", "Card", rectangle(63.5, 88.9), ART, ART, grid=True) for n in range(4)),
    *(Piece(f"disc-{n}", "Disc", disc(20, (10, 10)), ART, ART) for n in range(3)),
    Piece("wedge", "Wedge", ((0, 0), (40, 0), (0, 30)), ART, ART),
    Piece("mat", "Mat", rectangle(60, 80), ART, stock="paper"),
]


@pytest.fixture(scope="module")
def loader():
    return loader_for(default_project())


@pytest.fixture
def build(loader, tmp_path):
    """Writes a.pdf and a manifest that is true to it, after any `pdf` or `manifest` tampering."""

    def write(sheets=None, options=A4, pdf=bytes, manifest=lambda data: None, name="a.pdf"):
        sheets = sheets or impose(PIECES, "Test", loader, options)
        data = pdf(pdf_of(sheets, loader, "Test", options))
        file = {"pages": len(sheets), "blank": blank_pages(sheets)}
        claims = {
            "format": 1,
            "paper": options.paper,
            "print": {"sides": options.sides, "offset": options.offset, "bleed": options.bleed},
            "files": [{"path": name, "sha256": sha256(data).hexdigest(), **file}],
            "pieces": piece_entries(sheets, "test", name),
        }
        manifest(claims)
        (tmp_path / name).write_bytes(data)
        (tmp_path / "manifest.json").write_text(json.dumps(claims), encoding="utf-8")
        return tmp_path

    return write


def faults(out):
    return [f"{fault.page}: {fault.problem}" for fault in preflight(out).faults]


def page(*items, size=A4.page):
    return Sheet(Drawing(*size, (Text("Fine", (50, 50), "label", 6), *items)), "paper")


def spot(x, y):
    return Path(trace(rectangle(1, 1, (x, y))), fill="#f9cf3a")


def moved(side, dx, piece="card-0"):
    def change(manifest):
        (entry,) = (p for p in manifest["pieces"] if (p["id"], p["side"]) == (piece, side))
        entry["outline"] = [[x + dx, y] for x, y in entry["outline"]]

    return change


@pytest.mark.parametrize("sides", ["fold", "duplex", "manual"])
@pytest.mark.parametrize(
    "options", [A4, PrintOptions("letter", offset=(1.5, -2)), PrintOptions(offset=(-4, 4), bleed=3)]
)
def test_sound_sheets_pass(build, options, sides):
    assert faults(build(options=replace(options, sides=sides))) == []


def test_a_wrong_page_size(build):
    sheets = [page(), page(size=(215.9, 279.4)), page(size=(297, 210))]
    assert [fault[:18] for fault in faults(build(sheets))] == [
        f"{n}: wrong page size" for n in (2, 3)
    ]
    assert faults(build(sheets[2:], name="rulebook-booklet.pdf")) == []


@pytest.mark.parametrize(
    ("edge", "inside", "outside"),
    [
        ("left", (6, 99), (5.5, 99)),
        ("right", (203, 99), (203.5, 99)),
        ("bottom", (99, 6), (99, 5.5)),
        ("top", (99, 290), (99, 290.5)),
    ],
)
def test_ink_in_the_margin(build, edge, inside, outside):
    (fault,) = faults(build([page(spot(*inside)), page(spot(*outside))]))
    assert fault.startswith("2: ink in the printer's margin")
    assert edge in fault


def test_only_backs_are_forgiven_the_offset_and_only_on_its_side(build):
    sheets = [page(spot(4.5, 99)), page(spot(4.5, 99)), page(), page(spot(204.5, 99))]
    found = faults(build(sheets, PrintOptions(sides="duplex", offset=(-2, 0))))
    assert [fault[:6] for fault in found] == ["1: ink", "4: ink"]


def test_a_font_that_is_not_embedded(build):
    canvas = Canvas(BytesIO())
    canvas.drawString(200, 200, "Plain (Helvetica)")
    assert faults(build([page()], pdf=lambda _: canvas.getpdfdata())) == [
        "1: font not embedded: Helvetica"
    ]


def test_a_blank_page_unless_listed(build):
    empty = Sheet(Drawing(*A4.page, (Path(trace(rectangle(99, 99)), fill="#ffffff"),)), "paper")
    assert faults(build([page(), empty, replace(empty, blank=True)])) == [
        "2: blank page, which the manifest does not list"
    ]


def test_text_is_measured_as_it_prints(build):
    label = Drawing(9, 9, (Text("Ten", (0, 0), "label", 10),))
    turned, shrunk = (Group((label,), m.then(shift(90, 120))) for m in (turn(60), scale(0.55)))
    assert faults(build([page(turned), page(shrunk)])) == [
        "2: text under 6 pt: 5.5 pt, 90 mm from the left and 120 mm up"
    ]


def test_a_coarse_picture(build):
    png = BytesIO()
    Image.new("RGB", (200, 200), "red").save(png, "PNG")
    sheets = [
        page(Group((Picture(png.getvalue(), 25.4, mm),), shift(90, 90))) for mm in (25.4, 50.8)
    ]
    (fault,) = faults(build(sheets))
    assert fault.startswith("2: picture under 200 dpi: 100 dpi")


def test_pieces_that_overlap(build, loader):
    (sheet,) = impose(PIECES[-1:], "Test", loader, A4)
    twin = replace(sheet.placements[0], piece=PIECES[0])
    assert faults(build([replace(sheet, placements=(*sheet.placements, twin))])) == [
        "1: pieces overlap: mat and card-0"
    ]


@pytest.mark.parametrize("bleed", [0, 3])
def test_a_piece_that_is_not_where_the_manifest_puts_it(build, bleed):
    out = build(options=PrintOptions(bleed=bleed), manifest=moved("front", 0.3, "mat"))
    assert faults(out) == ["1: mat is not where the manifest puts it"]


def test_a_piece_of_another_shape_or_on_no_page(build):
    def change(manifest):
        manifest["pieces"][0]["outline"].pop()
        manifest["pieces"].append(manifest["pieces"][0] | {"page": 99})

    assert [fault.partition(" is not where")[0] for fault in faults(build(manifest=change))] == [
        "99: mat",
        "1: mat",
    ]


@pytest.mark.parametrize("sides", ["fold", "duplex", "manual"])
def test_a_back_that_misses_its_front(build, sides):
    found = faults(build(options=PrintOptions(sides=sides), manifest=moved("back", 0.2)))
    assert any("card-0 is out of register: it misses its front by 0.20 mm" in f for f in found)


def test_backs_built_with_another_offset_or_in_another_order(build):
    duplex = PrintOptions(sides="duplex")
    for claimed, cause in (({"offset": [0, 1]}, "by 1.00 mm"), ({"sides": "manual"}, "behind")):
        found = faults(build(options=duplex, manifest=lambda m, c=claimed: m["print"].update(c)))
        assert len(found) == 8
        assert all("out of register" in fault and cause in fault for fault in found)


def test_a_page_of_backs_that_slipped_in_the_pdf(build):
    def slip(data):
        writer, file = PdfWriter(PdfReader(BytesIO(data))), BytesIO()
        writer.pages[3].add_transformation(Transformation().translate(0.5 / PT, 0))
        writer.write(file)
        return file.getvalue()

    found = faults(build(options=PrintOptions(sides="duplex"), pdf=slip))
    assert (
        "4: the back of card-0 is not where the manifest puts it, and so is out of register"
        in found
    )


def test_a_file_changed_cut_short_or_gone(build):
    out = build([page()], manifest=lambda m: m["files"][0].update(pages=2))
    assert faults(out) == ["None: has 1 pages, but the manifest says 2"]
    data = (build([page()]) / "a.pdf").read_bytes()
    (out / "a.pdf").write_bytes(data + b"\n")
    assert faults(out) == ["None: changed since the build"]
    (out / "a.pdf").write_bytes(data[:200])
    assert faults(out)[1].startswith("None: damaged")
    (out / "a.pdf").unlink()
    assert faults(out) == ["None: missing, though the manifest lists it"]


@pytest.mark.parametrize("name", ["a.pdf", "manifest.json"])
def test_any_damage_gives_a_report_or_a_clear_error(build, loader, name):
    out, chance = build(impose(PIECES[-2:-1], "Test", loader, A4)), random.Random(name)
    sound = (out / name).read_bytes()
    for _ in range(30):
        at = chance.randrange(len(sound))
        (out / name).write_bytes(
            sound[:at] + chance.choice([b"", b"9", b"-", b"x"]) + sound[at + 1 :]
        )
        try:
            assert preflight(out).faults or name != "a.pdf" or (out / name).read_bytes() == sound
        except InputError as error:
            assert error.place.endswith("manifest.json")


def test_the_command_names_file_and_page_and_sets_the_exit_code(build, tmp_path):
    def check():
        result = CliRunner().invoke(dicepress, ["check", "--out", str(tmp_path)])
        return result.exit_code, result.output

    assert check()[0] == 2
    build([page()])
    assert check() == (0, "Checked 1 page in 1 PDF: no faults.\n")
    build([page(), page(spot(1, 99))])
    code, output = check()
    assert (code, f"{tmp_path / 'a.pdf'}, page 2: ink in the" in output) == (1, True)
