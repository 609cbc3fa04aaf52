import json
import math
import re
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from dicepress.errors import InputError
from dicepress.kit.packing.lots import lots_of
from dicepress.kit.packing.sheet_plan import Packer
from dicepress.kit.sheets import drawn_part, printed_part
from dicepress.pieces.flat import flat_piece
from dicepress.press.drawing import Drawing, Group, Picture
from dicepress.press.sheets.layout import frames_for
from dicepress.press.sheets.tiling import TILE_MARGIN, Tiling, tiling_for
from dicepress.press.svg import raster
from dicepress.press.work import total, work_of
from dicepress.print_options import PrintOptions
from dicepress.shapes.packing import Cells, fits
from dicepress.shapes.plane import bounds
from support import tags
from support.art import lines_of
from support.boards import board_svg, game_files, rejoined, whole_pixels
from support.builds import manifest, run
from support.decks import png
from support.pdfs import page_texts
from support.plans import planned
from support.projects import project_with, write_files

# Each kind of item crosses a seam. The white words start on a dark ground in another tile.
RIVER = board_svg(
    *(300, 330),
    """<rect x="-10" y="-10" width="320" height="350" fill="#e0c080"/>
    <rect x="20" y="20" width="120" height="60" fill="#103060"/>
    <text x="100" y="60" font-size="22" fill="#fff">Sargasso</text>
    <clipPath id="c"><circle cx="150" cy="165" r="70"/></clipPath>
    <g clip-path="url(#c)" transform="rotate(20 150 165)" opacity="0.6">
    <image href="dot.png" x="145" y="160" width="10" height="10"/>
    <path d="M0 0{% for n in range(40) %}L{{ 8 * n }} {{ 100 + n % 2 * 150 }}{% endfor %}"
          fill="none" stroke="#c02020" stroke-width="3"/></g>
    <text x="200" y="300" font-size="10">Finish {{ settings.finish }}</text>""",
)
FILES = {**game_files(RIVER), "templates/art/eel/dot.png": png("#00a000", (120, 120))}
IDS = [f"eel-board-1-{tile}" for tile in ("a1", "b1", "a2", "b2")]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("eel"), FILES)


@pytest.fixture(scope="module")
def out(home):
    result = run("build", "--project", home, "--out", home / "out")
    assert result.exit_code == 0, result.output
    return home / "out"


def plan_with(folder, files, **asked):
    return planned(project_with(folder, files), **asked)


def board_of(plan, loader):
    return flat_piece(loader, plan.pieces["eel"].recipes[0])


def pictures_in(item):
    if isinstance(item, Group | Drawing):
        return [picture for inner in item.items for picture in pictures_in(inner)]
    return [item] if isinstance(item, Picture) else []


@pytest.mark.parametrize(
    "printing", [{}, {"paper": "letter", "bleed": 3, "sides": "duplex"}, {"ink": "low"}]
)
def test_the_printed_tiles_make_up_the_board(tmp_path, printing):
    plan, loader = plan_with(tmp_path, FILES, printing=printing)
    document = printed_part(plan, loader, "eel-pieces").document
    assert [entry["id"] for entry in document.pieces] == IDS
    joined, whole = (
        rejoined(document.data, document.pieces),
        whole_pixels(board_of(plan, loader).front, loader),
    )
    assert joined.shape == whole.shape
    assert (np.abs(joined - whole).max(axis=2) > 40).mean() < 0.001


@given(
    st.floats(5, 2000), st.floats(5, 2000), st.sampled_from(["a4", "letter"]), st.integers(0, 10)
)
def test_no_grid_of_fewer_tiles_fits_the_paper(width, height, paper, bleed):
    options = PrintOptions(paper, bleed=bleed)

    def fit(columns, rows):
        pad = bleed + TILE_MARGIN * (columns * rows > 1)
        cells = Cells(1, width / columns, height / rows, pad=pad)
        return any(fits(cells, frame.area) for frame in frames_for(options))

    tiling = tiling_for(width, height, options)
    count = len(tiling.tiles)
    assert fit(tiling.columns, tiling.rows)
    assert not any(fit(columns, (count - 1) // columns) for columns in range(1, count))
    assert sum(t.box.width * t.box.height for t in tiling.tiles) == pytest.approx(width * height)


def test_a_board_may_be_tiled_sideways():
    assert tiling_for(500, 360, PrintOptions()) == Tiling(500, 360, 2, 2)
    assert tiling_for(360, 500, PrintOptions()) == Tiling(360, 500, 2, 2)


def test_a_board_that_fits_a_sheet_is_one_piece_with_no_map(tmp_path):
    part = drawn_part(*plan_with(tmp_path, game_files(board_svg(270, 190))), "eel-pieces")
    assert [(piece.id, piece.guides) for piece in part.pieces] == [("eel-board-1", None)]
    assert not part.models


def test_a_tile_and_its_neighbours_are_named_outside_its_cut(tmp_path):
    plan, loader = plan_with(tmp_path, game_files(board_svg(500, 750)), printing={"bleed": 2})
    tile = next(p for p in drawn_part(plan, loader, "eel-pieces").pieces if p.id.endswith("b2"))
    box, lines = bounds(tile.outline), lines_of(loader, tile.guides.labels)
    for line in lines:
        near = line.box
        beyond = max(-near.right, -near.top, near.left - box.right, near.bottom - box.top)
        assert 2 < beyond < tile.margin - 1.5
    where = {line.text: line.box.centre for line in lines}
    assert {text for text in where if len(text) == 2} == {"B2", "A2", "C2", "B1", "B3"}
    assert where["A2"][0] < box.centre[0] < where["C2"][0]
    assert where["B3"][1] < box.centre[1] < where["B1"][1]


def test_the_kit_passes_check_and_counts_one_board(out):
    assert run("check", "--out", out).exit_code == 0
    kit = (out / "kit.pdf").read_bytes()
    assert tags.faults(kit) == []
    text = " ".join(" ".join(page_texts(kit)).split())
    assert "4 tiles make a board of 300 × 330 mm" in text
    assert set(re.findall(r"\b(\d+) River board", text)) == {"1"}


def test_a_tile_holds_only_its_own_words_and_shares_its_picture(out):
    pdf = (out / "components/eel-pieces.pdf").read_bytes()
    steps, *tiles = page_texts(pdf)
    assert all(name in steps for name in ("A1", "B1", "A2", "B2"))
    assert ["Sargasso" in text for text in tiles] == [True, True, False, False]
    assert ["Finish 30" in text for text in tiles] == [False, False, False, True]
    assert all(page.images for page in PdfReader(BytesIO(pdf)).pages)
    assert len(re.findall(rb"/Subtype ?/Image", pdf)) == 1


def test_diff_reprints_only_the_tile_that_changed(home, out):
    changed = ("--only", "eel-pieces", "--set", "eel.finish=24")
    assert run("build", "--project", home, "--out", home / "new", *changed).exit_code == 0
    result = run("diff", out, home / "new", "--out", home / "changes", "--json")
    assert json.loads(result.stdout)["reprint"] == ["eel-board-1-b2"]


def test_a_cutter_gets_the_tiles_and_a_screen_the_whole_board(home, out, monkeypatch):
    monkeypatch.setattr("dicepress.press.exports.raster.MOST_PIXELS", 99_000)
    for kind in ("svg", "png", "tts"):
        assert run("export", kind, "--project", home, "--out", home / "e").exit_code == 0

    def index(kind):
        return json.loads((home / "e" / kind / "eel-pieces/contents.json").read_bytes())["files"]

    assert [sheet["pieces"] for sheet in index("svg")] == [[each] for each in IDS]
    assert [each["id"] for each in manifest(out)["pieces"]] == IDS
    (face,), (board, saved) = index("png"), index("tts")
    assert (face["id"], face["pixels"], board["pixels"]) == ("eel-board-1", [300, 330], [300, 330])
    picture = Image.open(home / "e/png/eel-pieces" / face["file"])
    assert picture.getpixel((30, 30)) == (0x10, 0x30, 0x60)
    assert picture.info["dpi"][0] == pytest.approx(25.4, abs=0.02)
    (tile,) = json.loads((home / "e/tts/eel-pieces" / saved["file"]).read_bytes())["ObjectStates"]
    assert tile["CustomImage"]["ImageURL"].endswith(f"/{board['file']}")


def test_each_set_has_its_tiles_and_one_mark(tmp_path):
    files = game_files(board_svg(300, 330), "set_mark = [280, 20]")
    plan, loader = plan_with(tmp_path, files, sets=2)
    pieces = drawn_part(plan, loader, "eel-pieces").pieces
    assert [piece.id for piece in pieces] == [f"set-{n}-{each}" for n in (1, 2) for each in IDS]
    marks = {p.id: line.text for p in pieces for line in lines_of(loader, p.front)}
    assert marks == {"set-1-eel-board-1-b1": "set 1", "set-2-eel-board-1-b1": "set 2"}


@pytest.mark.parametrize(
    "size", ['"508mm" height="254mm"', '"20in" height="25.4cm"', '"1920" height="960px"']
)
def test_a_board_has_the_size_of_its_svg(tmp_path, size):
    art = f'<svg xmlns="http://www.w3.org/2000/svg" width={size} viewBox="0 0 2 1"/>'
    assert bounds(board_of(*plan_with(tmp_path, game_files(art))).outline) == (0, 0, 508, 254)


def test_pixels_keep_their_resolution_on_a_large_board(tmp_path):
    body = """<filter id="f"><feGaussianBlur stdDeviation="1"/></filter>
    <rect x="9" y="9" width="9" height="9" filter="url(#f)"/>
    <image href="dot.png" x="50" y="50" width="50.8" height="50.8"/>"""
    files = game_files(board_svg(1600, 900, body))
    files["templates/art/eel/dot.png"] = png("red", (600, 600))
    effect, photo = pictures_in(board_of(*plan_with(tmp_path, files)).front)
    assert math.isclose(Image.open(BytesIO(effect.data)).width / effect.width, 300 / 25.4)
    assert Image.open(BytesIO(photo.data)).size == (600, 600)


def test_a_board_that_is_too_large_is_refused_before_it_is_drawn(tmp_path):
    art = board_svg(2001, 100, '<image href="missing.png" width="9" height="9"/>')
    with pytest.raises(InputError, match=r"river\.svg is 2,001 × 100 mm.* 2,000 mm") as refused:
        board_of(*plan_with(tmp_path, game_files(art)))
    assert refused.value.place.endswith("content/eel/pieces.toml:2")


def test_too_many_tiles_are_refused(tmp_path):
    plan, loader = plan_with(tmp_path, game_files(board_svg(300, 330), "count = 63"), sets=2)
    with pytest.raises(InputError, match=r"504 tiles\. The most is 500"):
        drawn_part(plan, loader, "eel-pieces")


def test_a_games_deck_is_packed_with_its_board_and_keeps_every_card(tmp_path):
    kit = '[[decks]]\nname = "Eels"\nfile = "deck.csv"\ngame = "eel"\n'
    files = {**game_files(board_svg(100, 100), kit=kit), "deck.csv": "name,qty\nEel,10\n"}
    plan, loader = plan_with(tmp_path, files)
    parts = [printed_part(plan, loader, part).packable for part in ("eel-pieces", "eels")]
    lots = [lot for part in parts for lot in lots_of(plan, part)]
    full, shared = Packer(plan, len).leaves(lots, "card")
    assert (full.own, full.games, shared.games) == (("eels", 0), ("eel",), ("eel",))
    assert {piece.id for piece in shared.layout.pieces} == {"eels-10", "eel-board-1"}


def test_each_seam_is_a_joint_that_needs_no_drying(tmp_path):
    tiles = drawn_part(*plan_with(tmp_path, FILES), "eel-pieces").pieces
    work = total(map(work_of, tiles))
    assert (work.pieces, work.joints) == (4, 4)
    assert work.minutes == 30  # 5 to set out, 2.6 m of cuts at 4, and 4 joints at 3


def test_a_boards_effects_get_fewer_dpi_rather_than_a_refusal(tmp_path, monkeypatch, caplog):
    dots = """<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse">
    <circle cx="10" cy="10" r="7"/></pattern><rect width="50.8" height="50.8" fill="url(#p)"/>"""
    monkeypatch.setattr(raster, "MOST_PIXELS", 160_500)  # two inches square, at 200 dpi
    board = board_of(*plan_with(tmp_path / "a1", game_files(board_svg(841, 594, dots))))
    (picture,) = pictures_in(board.front)
    assert Image.open(BytesIO(picture.data)).width / picture.width == pytest.approx(200 / 25.4)
    assert "at 200 dpi: its patterns" in caplog.text
    monkeypatch.setattr(raster, "MOST_PIXELS", 4 * 84**2)
    with pytest.raises(InputError, match="effects in this art need more"):
        board_of(*plan_with(tmp_path / "coarse", game_files(board_svg(840, 594, dots))))


def test_a_photograph_as_a_board_is_refused_with_the_way_to_use_it(tmp_path):
    files = {**FILES, "content/eel/pieces.toml": '[[pieces]]\nkind = "board"\nart = "dot.png"\n'}
    with pytest.raises(InputError, match=r'pieces\.toml:2: .*must be an SVG.*href="dot\.png"'):
        board_of(*plan_with(tmp_path, files))
