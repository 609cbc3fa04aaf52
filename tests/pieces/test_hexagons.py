import json
import math
from itertools import combinations

import pytest
import shapely
from PIL import Image

from dicepress.decks.assets import locate
from dicepress.decks.render import DeckRequest, deck_pieces
from dicepress.decks.sizes import parse_size
from dicepress.errors import InputError
from dicepress.pieces.flat import flat_piece
from dicepress.press.imposition import impose
from dicepress.print_options import PrintOptions
from dicepress.shapes.packing import corners
from dicepress.shapes.plane import bounds, edges
from support.art import lines_of
from support.boards import board_svg, game_files
from support.builds import manifest, run
from support.plans import planned
from support.projects import project_with, write_files
from support.sheets import loader_in
from support.templates import pieces_of, svg

POINTED = '<polygon points="20,0 37.3,10 37.3,30 20,40 2.7,30 2.7,10"/>'
DECK = """name,qty,text,icon,cost,back
Mountain pass,1,"No cart may cross, unless it pays two gold.",star,2,The Wide Ocean
Sea,2,,heart,,star
"""


def counter(folder, width, height, body="", kind="counter"):
    files = game_files(board_svg(width, height, body), 'outline = "hexagon"', kind)
    plan, loader = planned(project_with(folder, files))
    return flat_piece(loader, plan.pieces["eel"].recipes[0])


def assert_regular(outline, flats):
    assert [math.dist(*edge) for edge in edges(outline)] == pytest.approx(
        [flats / math.sqrt(3)] * 6, abs=0.01
    )
    assert shapely.Polygon(outline).area == pytest.approx(flats**2 * math.sqrt(3) / 2, rel=1e-3)


def strays(piece, art):
    inside = shapely.Polygon(piece.outline).buffer(-0.8)
    lines = lines_of(loader_in(), art)
    assert lines
    return [line.text for line in lines if not inside.covers(shapely.Polygon(corners(line.box)))]


@pytest.mark.parametrize(
    ("art", "flats", "flat_top"),
    [
        ((46, 40), 40, True),
        ((30, 35, "", "card"), 30, False),
        ((40, 40), 34.64, True),
        ((40, 40, POINTED), 34.64, False),
    ],
)
def test_the_art_chooses_the_hexagon(tmp_path, art, flats, flat_top):
    piece = counter(tmp_path, *art)
    assert_regular(piece.outline, flats)
    box = bounds(piece.outline)
    assert (box.width > box.height) == flat_top
    assert box == (0, 0, piece.front.width, piece.front.height)


def test_art_of_another_shape_is_refused_with_the_sizes_that_would_do(tmp_path):
    with pytest.raises(InputError, match=r"is 60 × 40 mm\. Make it 46\.2 × 40 mm for a flat top"):
        counter(tmp_path, 60, 40)


@pytest.mark.parametrize(
    ("text", "flats"), [("hex-40", 40), ("Hex", 40), ("hexagon 1 1/2in", 38.1), ("3cm hex", 30)]
)
def test_a_hexagon_is_sized_across_its_flats(text, flats):
    assert_regular(parse_size(text).outline, flats)


@pytest.mark.parametrize("size", ["hex-36", "hex-90"])
def test_the_built_in_design_keeps_its_words_inside(tmp_path, size):
    write_files(tmp_path, {"deck.csv": DECK})
    loader = loader_in()
    request = DeckRequest(locate(tmp_path / "deck.csv", loader.files), size=parse_size(size))
    first = deck_pieces(loader, request, request.read())[0]
    assert strays(first, first.front) == strays(first, first.back) == []


@pytest.mark.parametrize(
    ("width", "height", "flat_top"),
    [(46, 40, True), (40, 46.2, False), (40, 40, True), (46, 52.2, False), (60, 80, False)],
)
def test_a_template_turns_the_hexagon_and_keeps_its_words_inside(tmp_path, width, height, flat_top):
    x, y = width / 2, height / 2
    body = f"""<text x="{x}" y="{y - 11}" font-size="6" text-anchor="middle">{{{{ name }}}}</text>
    <text x="{x}" y="{y}" data-width="{width}" font-size="6"
          text-anchor="middle">{{{{ text }}}}</text>
    <rect id="r" width="{width}" height="{height}" fill="none"/>
    <text style="shape-inside:url(#r)" font-size="7">{{{{ text }}}}</text>"""
    design = svg(body, f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"')
    piece = pieces_of(tmp_path, design, DECK, size="hex-40")[0]
    assert_regular(piece.outline, 40)
    assert (piece.front.width > piece.front.height) == flat_top
    assert strays(piece, piece.front) == []


def test_hexagons_share_their_cuts_and_no_cut_between_rows_crosses_one(tmp_path):
    (sheet,) = impose([counter(tmp_path, 46, 40)] * 24, "Reeds", loader_in(), PrintOptions())
    shapes = [shapely.Polygon(each.outline) for each in sheet.placements]
    assert not any(a.buffer(-0.01).intersects(b) for a, b in combinations(shapes, 2))
    levels = {round(y, 3) for shape in shapes for y in shape.bounds[1::2]}
    assert len(levels) == 6 + 1


@pytest.mark.parametrize("printing", [("--sides", "fold"), ("--sides", "duplex", "--bleed", "3")])
def test_hexagons_pass_check_with_their_backs(tmp_path, printing):
    kit = '[[decks]]\nname = "Land"\nfile = "deck.csv"\nsize = "hex-30"\n'
    files = game_files(board_svg(26, 30), 'outline = "hexagon"\nback = {}\ncount = 5', "card", kit)
    home = write_files(tmp_path, {**files, "deck.csv": "name,qty,back\nSea,5,star\n"})
    asked = ("--project", home, "--out", home / "out", "--only", "land", "--only", "eel-pieces")
    assert run("build", *asked, *printing).exit_code == 0
    assert run("check", "--out", home / "out").exit_code == 0
    assert [len(side["outline"]) for side in manifest(home / "out")["pieces"]] == [6] * 20


def test_hexagons_are_exported_as_hexagons(tmp_path):
    write_files(tmp_path, {"deck.csv": "name,qty\nSea,2\n"})
    for kind in ("png", "tts"):
        asked = ("--cards", tmp_path / "deck.csv", "--size", "hex-25.4", "--out", tmp_path)
        assert run("export", kind, *asked).exit_code == 0
    face = Image.open(tmp_path / "png/deck/001-sea-front.png")
    assert face.size == (346, 300)
    assert [face.getpixel(at)[3] for at in ((20, 20), (5, 150), (173, 3))] == [0, 255, 255]
    (deck,) = json.loads((tmp_path / "tts/deck/deck.json").read_bytes())["ObjectStates"]
    assert deck["CustomDeck"]["1"]["Type"] == 3
