import json
import re
from io import BytesIO
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dicepress.decks.printing import loader_for
from dicepress.press.exports import raster
from dicepress.press.exports.names import safe_name
from dicepress.press.exports.tts import grid_for
from dicepress.press.imposition import impose
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import bounds
from support.builds import run
from support.decks import SAMPLE, png, refusal
from support.pdfs import page_image, pdf_of_drawing
from support.plans import drawn_parts, plan_of
from support.projects import default_project, default_sets, write_files

SVG = "{http://www.w3.org/2000/svg}"
PINNED = [word for setting in default_sets() for word in ("--set", setting)]
RED, BLUE = (204, 0, 0), (0, 0, 204)
needs_cairo = pytest.mark.skipif(not raster.cairo_renderer(), reason="Cairo is not installed")


@pytest.fixture(scope="module")
def loader():
    return loader_for(default_project())


@pytest.fixture(params=[pytest.param("cairo", marks=needs_cairo), "pdfium"])
def renderer(request, monkeypatch):
    if request.param == "pdfium":
        monkeypatch.setattr(raster, "cairo_renderer", lambda: None)


def export(folder, kind, *options, table=None, files=None):
    if table:
        write_files(folder, {"deck.csv": table, **(files or {})})
        options = ("--cards", folder / "deck.csv", *options)
    result = run("export", kind, "--out", folder / "out", *PINNED, *options)
    assert result.exit_code == 0, result.output
    suffix = "png" if kind == "tts" else kind
    return sorted((folder / "out").rglob(f"*.{suffix}")), result.stdout


def rim_of(file):
    image = np.asarray(Image.open(file))
    return {
        tuple(map(int, p))
        for side in (image[0], image[-1], image[:, 0], image[:, -1])
        for p in side
    }


@pytest.mark.parametrize(("service", "size"), [("gamecrafter", (825, 1125)), ("mpc", (822, 1122))])
def test_a_service_gets_its_exact_size_with_real_bleed(tmp_path, renderer, service, size):
    table, art = "name,text,colour,back\nEmber,a,#cc0000,back.png", {"back.png": png(BLUE)}
    (back, front), _ = export(tmp_path, "png", "--service", service, table=table, files=art)
    for file, colour in ((front, RED), (back, BLUE)):
        image = Image.open(file)
        assert (image.size, image.mode, round(image.info["dpi"][0])) == (size, "RGB", 300)
        assert np.abs(np.array(list(rim_of(file))) - colour).max() <= 4
    row = np.asarray(Image.open(front))[1000]
    panel = np.flatnonzero((row == 255).all(1))
    assert panel[-1] - panel[0] == pytest.approx((63.5 - 7.1) / 25.4 * 300, abs=3)  # not stretched


def test_a_counter_is_as_round_behind_as_in_front(tmp_path):
    files, _ = export(tmp_path, "png", "--size", "round", table="name,back\nGold,coin")
    back, front = (np.asarray(Image.open(file))[..., 3].mean() / 255 for file in files)
    assert back == pytest.approx(front, abs=0.005)
    assert front == pytest.approx(np.pi / 4, abs=0.01)


def test_a_template_that_stops_at_the_cut_still_bleeds(tmp_path):
    page = '<svg xmlns="http://www.w3.org/2000/svg" width="88.9mm" height="63.5mm" '
    page += 'viewBox="0 0 7 5"><rect width="7" height="5" fill="#0000cc"/></svg>'
    options = "--service", "mpc", "--template", tmp_path / "t.svg"
    (front,), _ = export(tmp_path, "png", *options, table="name\nA", files={"t.svg": page})
    assert Image.open(front).size == (822, 1122)  # turned upright
    assert np.abs(np.asarray(Image.open(front)).astype(int) - BLUE).max() <= 4


def test_the_kits_cards_go_to_a_service_with_bleed(tmp_path):
    files, _ = export(tmp_path, "png", "--service", "gamecrafter", "--only", "djibouti-cards")
    assert len(files) == 2 * (6 + 2)  # with the spares
    assert {Image.open(file).size for file in files} == {(825, 1125)}
    image = np.asarray(Image.open(files[0]))
    assert tuple(image[562, 0]) == tuple(image[562, 40])


def test_a_png_shows_what_the_pdf_shows(tmp_path, renderer, loader):
    (part,) = drawn_parts(plan_of(default_project(), only=["djibouti-cards"]), loader).values()
    files, _ = export(tmp_path, "png", "--only", "djibouti-cards")
    exported = Image.open(next(file for file in files if "front" in file.name))
    assert exported.size == (750, 1050)
    printed = page_image(pdf_of_drawing(part.pieces[0].front, loader), dpi=300).crop(
        (0, 0, 750, 1050)
    )
    assert np.abs(np.asarray(exported).astype(int) - np.asarray(printed)).mean() < 2


def test_a_counter_is_round_and_grey_ink_is_grey(tmp_path, renderer):
    options = "--size", "round", "--ink", "grey"
    (file,), _ = export(tmp_path, "png", *options, table="name,colour\nA,red")
    image = np.asarray(Image.open(file)).astype(int)
    assert (image[2, 2, 3], image[147, 147, 3]) == (0, 255)
    assert np.ptp(image[..., :3], axis=2).max() <= 1


def test_every_copy_has_a_safe_file_and_stale_ones_go(tmp_path):
    files, _ = export(tmp_path, "png", "--size", "30x30", table="name,qty\n../a:b?,2\nCON,1\nЁж,1")
    assert [file.stem for file in files] == [
        *("001-a-b-front", "002-a-b-front", "003-con-piece-front", "004-piece-front")
    ]
    (files[0].parent / "mine.png").write_bytes(b"")
    files, _ = export(tmp_path, "png", "--size", "30x30", table="name\nCafé")
    assert [file.name for file in files] == ["001-cafe-front.png", "mine.png"]


@given(st.text())
def test_any_words_give_a_safe_name(words):
    assert re.fullmatch(r"[a-z0-9]([a-z0-9-]{0,60}[a-z0-9])?", safe_name(words, "piece"))


def test_tabletop_sheets_hold_69_cards_and_a_hidden_face(tmp_path):
    table = "name,colour,back,qty\nA,#cc0000,#0000cc,68\nB,#0000cc,#0000cc,2\nC,#cc0000,#cc0000,1"
    files, said = export(tmp_path, "tts", "--size", "mini", table=table)
    assert [f.stem for f in files] == [
        "sheet-1-back",
        "sheet-1-faces",
        "sheet-2-backs",
        "sheet-2-faces",
    ]
    assert "Width 10, Height 7, Number 69, Unique Backs off" in said
    assert "Width 2, Height 2, Number 2, Unique Backs on" in said
    sheet = Image.open(files[1])
    assert sheet.mode == "RGB"
    assert max(sheet.size) <= 4096
    assert (sheet.width % 10, sheet.height % 7) == (0, 0)
    corners = [
        sheet.getpixel((n % 10 * sheet.width // 10 + 5, n // 10 * sheet.height // 7 + 5))
        for n in range(70)
    ]
    assert corners[:69] == [RED] * 68 + [BLUE]
    assert corners[69] not in (RED, BLUE)
    index = json.loads((files[0].parent / "contents.json").read_bytes())
    assert index["files"][2]["cards"] == ["B", "C"]


@given(st.integers(1, 69), st.floats(12, 200), st.floats(12, 200))
def test_a_grid_always_has_room_and_keeps_the_limits(count, width, height):
    across, down = grid_for(count, width, height)
    assert across <= 10 and down <= 7 and across * down > count


def svg_layers(file):
    """Each cutting layer's colours and point lists, in millimetres from the lower left corner."""
    root = ElementTree.parse(file).getroot()
    _, _, width, height = root.get("viewBox").split()
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    found = {}
    for name in ("cut", "score"):
        paths = root.find(f"{SVG}g[@id='{name}']")
        numbers = [np.array(re.findall(r"-?[\d.]+", p.get("d")), float) for p in paths]
        shapes = [n.reshape(-1, 2) * (1, -1) + (0, float(height)) for n in numbers]
        found[name] = {path.get("stroke") for path in paths}, shapes
    return found


def dxf_layers(file):
    document = ezdxf.readfile(file)
    assert document.units == ezdxf.units.MM
    assert not document.audit().errors
    found = {}
    for name in ("cut", "score"):
        entities = document.modelspace().query(f'*[layer=="{name.upper()}"]')
        shapes = [
            np.array(
                [e.dxf.start.vec2, e.dxf.end.vec2] if e.dxftype() == "LINE" else e.get_points("xy")
            )
            for e in entities
        ]
        found[name] = (
            {"#{:02x}{:02x}{:02x}".format(*ezdxf.colors.aci2rgb(e.dxf.color)) for e in entities},
            shapes,
        )
    return found


@pytest.mark.parametrize(("kind", "layers"), [("svg", svg_layers), ("dxf", dxf_layers)])
def test_the_branch_is_cut_and_scored_where_the_pdf_has_it(tmp_path, loader, kind, layers):
    (part,) = drawn_parts(plan_of(default_project(), only=["branch-of-fate"]), loader).values()
    sheets = impose(part.pieces, part.title, loader, PrintOptions())
    files, _ = export(tmp_path, kind, "--only", "branch-of-fate")
    colours = set()
    for file, sheet in zip(files, sheets, strict=True):
        (reds, cuts), (blues, scores) = layers(file).values()
        colours |= {("cut", c) for c in reds} | {("score", c) for c in blues}
        pieces = [placement.piece for placement in sheet.placements]
        assert len(cuts) == sum(1 + len(piece.holes) for piece in pieces)
        for cut, placement in zip(cuts[-len(pieces) :], sheet.placements, strict=True):
            assert np.allclose(cut, placement.outline, atol=0.002)
        folds = [p.matrix.points((f.start, f.end)) for p in sheet.placements for f in p.piece.folds]
        assert np.allclose(scores, folds, atol=0.002)
    assert colours == {("cut", "#ff0000"), ("score", "#0000ff")}


@pytest.mark.parametrize(("kind", "layers"), [("svg", svg_layers), ("dxf", dxf_layers)])
def test_a_deck_is_cut_true_to_size_in_the_colour_asked_for(tmp_path, kind, layers):
    options = "--paper", "letter", "--cut-colour", "lime"
    (file,), _ = export(tmp_path, kind, *options, table="name,qty\nA,4")
    colours, cuts = layers(file)["cut"]
    assert colours == {"#00ff00"}
    sizes = [(bounds(cut).width, bounds(cut).height) for cut in cuts]
    assert np.allclose(sizes, [(63.5, 88.9)] * 4, atol=0.002)
    first = file.read_bytes()
    assert export(tmp_path, kind, *options, table="name,qty\nA,4")[0][0].read_bytes() == first


@needs_cairo
def test_an_svg_needs_no_fonts_and_its_art_can_be_left_out(tmp_path):
    deck = "--cards", SAMPLE / "cards.csv", "--template", SAMPLE / "card.svg", "--sides", "duplex"
    files, _ = export(tmp_path, "svg", *deck)
    assert [file.stem for file in files] == ["sheet-1-back", "sheet-1", "sheet-2-back", "sheet-2"]
    assert b"<text" not in files[1].read_bytes()
    image = Image.open(BytesIO(raster.cairo_renderer()(files[1].read_bytes(), output_width=420)))
    assert np.asarray(image)[..., 3].mean() / 255 == pytest.approx(
        9 * 63.5 * 88.9 / 210 / 297, abs=0.02
    )
    files, _ = export(tmp_path, "svg", *deck, "--no-art")
    assert [
        [layer.get("id") for layer in ElementTree.parse(f).findall(f"{SVG}g")] for f in files
    ] == [["score", "cut"]] * 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("svg", "--service", "mpc"), "--service: this option applies only to png"),
        (("png", "--size", "mini"), "--size: this option applies only with --cards"),
        (("png", "--only", "dise"), 'Did you mean "dice"'),
        (("tts", "--only", "icarus-die"), "no cards or counters in icarus-die"),
        (("dxf", "--only", "icarus-die", "--cut-colour", "rouge"), '"rouge" is not a colour'),
        (("png", "--cards", SAMPLE / "cards.csv", "--size", "900x900"), "limit of 50 million"),
    ],
)
def test_a_wrong_request_writes_nothing(tmp_path, arguments, words):
    assert words in refusal(run("export", *arguments, "--out", tmp_path / "out"))
    assert not (tmp_path / "out").exists()
