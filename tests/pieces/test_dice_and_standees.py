"""Dice and standees as a pieces.toml asks for them."""

from io import BytesIO

import ezdxf
import numpy as np
import pytest
from PIL import Image

from dicepress.book.one_sheet.text import _needs
from dicepress.errors import InputError
from dicepress.pieces.components import components_of
from dicepress.pieces.sets import in_sets
from dicepress.pieces.solids import model_of
from dicepress.shapes.dice import SIZES
from dicepress.shapes.plane import bounds
from support.art import lines_of, texts
from support.builds import manifest, run
from support.pdfs import colour_at, page_texts, pdf_of_drawing, pixels
from support.plans import planned
from support.projects import project_with, write_files

SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">
{2}</svg>"""
WORD = '<text x="2" y="14" font-size="9">{{ %s }}</text>'


def png(colour):
    data = BytesIO()
    Image.new("RGB", (300, 600), colour).save(data, "PNG")
    return data.getvalue()


FILES = {
    "content/kit.toml": 'games = ["eel"]\n',
    "content/eel/game.toml": 'title = "Eel Run"\nengine = false\nplayers = [2]\nminutes = 5\n',
    "content/eel/rules.md": "## Play\n\nRoll.\n",
    "templates/art/eel/eel.svg": SVG.format(20, 30, WORD % 'word|default("eel")'),
    "templates/art/eel/giant.svg": SVG.format(200, 300, ""),
    "templates/art/eel/label.svg": SVG.format(20, 20, WORD % "label"),
    "templates/art/eel/dot.svg": SVG.format(20, 20, '<circle cx="10" cy="10" r="9"/>'),
    "templates/art/eel/dots.svg": SVG.format(20, 20, '<circle cx="10" cy="10" r="{{ face }}"/>'),
    "templates/art/eel/red.png": png("#ff0000"),
    "templates/art/eel/blue.png": png("#0000ff"),
}


def entry(kind, keys):
    return f'[[pieces]]\nkind = "{kind}"\nname = "Thing"\n{keys}\n'


def piece_of(folder, kind, keys):
    plan, loader = planned(
        project_with(folder, {**FILES, "content/eel/pieces.toml": entry(kind, keys)})
    )
    (piece,) = model_of(loader, plan.pieces["eel"].recipes[0]).pieces
    return piece, loader


@pytest.mark.parametrize(
    ("keys", "labels", "printed"),
    [
        ("", "123456", "123456"),
        ('labels = ["a", "a", 7, "", "b", "c", "d", "e"]', "7aabcde", "7aabcde"),
        ('art = "dot.svg"', "123456", "123456"),
        ('art = "dots.svg"', "123456", ""),
        ('art = "dots.svg"\nshow_labels = true', "123456", "123456"),
        ('art = "dots.svg"\nlabels = "{{ \'abcdef\'|list }}"', "abcdef", "abcdef"),
        ('art = "label.svg"\nlabels = "{{ \'abcdef\'|list }}"', "abcdef", "abcdef"),
    ],
)
def test_a_dies_labels_are_printed_once_unless_its_art_says_enough(tmp_path, keys, labels, printed):
    piece, _ = piece_of(tmp_path, "die", keys)
    assert "".join(sorted(face.label for face in piece.faces)) == labels
    words = (text.text for text, _ in texts(piece.front) if text.font != "label-bold")
    assert "".join(sorted(words)) == printed


def test_each_face_takes_its_own_picture_from_a_list(tmp_path):
    piece, loader = piece_of(tmp_path, "die", f"art = {['red.png', 'blue.png', 'dot.svg'] * 2}")
    pdf = pdf_of_drawing(piece.front, loader)
    seen = {face.label: colour_at(pdf, *bounds(face.points).centre) for face in piece.faces}
    assert [seen[label] for label in "123456"] == ["#ff0000", "#0000ff", "#000000"] * 2


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ('art = "eel.svg"', (20, 30)),
        ('art = "eel.svg"\nsize = 45', (30, 45)),
        ('art = "eel.svg"\nsize = [25, 50]', (25, 50)),
        ('art = "eel.svg"\nsize = "25x50"', (25, 50)),
        ('art = "eel.svg"\nsize = "1x2in"', (25.4, 50.8)),
        ('art = "red.png"', (20, 40)),
    ],
)
def test_a_standees_size(tmp_path, keys, size):
    piece, _ = piece_of(tmp_path, "standee", keys)
    for face in piece.faces[1:]:
        assert (bounds(face.points).width, bounds(face.points).height) == pytest.approx(size)


def test_a_standees_back_takes_other_values_or_other_art(tmp_path):
    piece, loader = piece_of(tmp_path, "standee", 'art = "eel.svg"\nback = { word = "tail" }')
    assert [line.text for line in lines_of(loader, piece.front)] == ["eel", "tail", "1"]
    piece, loader = piece_of(tmp_path, "standee", 'art = "red.png"\nback = "blue.png"')
    pdf = pdf_of_drawing(piece.front, loader)
    seen = [colour_at(pdf, *bounds(face.points).centre) for face in piece.faces]
    assert seen == ["#ffffff", "#ff0000", "#0000ff"]


@pytest.mark.parametrize(
    ("kind", "keys", "problem", "line"),
    [
        ("die", "sides = 7", "4, 6, 8, 10, 12 or 20 sides, but this has 7", 4),
        ("die", "labels = [1, 2, 3]", "but this has 3", 4),
        ("die", "sides = 6\nlabels = [1, 2, 3, 4]", "labels must list 6.*has 4", 5),
        ("die", 'labels = "abcdef"', "is not a list", 4),
        ("die", "labels = [1, 2, 3, true]", "words or numbers", 4),
        ("die", f"labels = [1, 2, 3, '{'W' * 30}']", "even at 6 pt", 4),
        ("die", 'sides = 4\nart = ["dot.svg"]', "art must list 4", 5),
        ("die", 'art = ["dot.svg", "", "", "dit.svg"]', "dit.svg", 4),
        ("die", "sides = 20\nsize = 16", "from 28 to 60", 5),
        ("standee", 'art = "eel.svg"\nsize = 101', "height from 15 to 100", 5),
        ("standee", 'art = "eel.svg"\nsize = [200, 40]', "width from 5 to 180", 5),
        ("standee", 'art = "eel.svg"\nsize = "tall"', "it is tall", 5),
        ("standee", 'art = "giant.svg"', "200 × 300 mm.*Give it a size", 2),
    ],
)
def test_bad_keys_are_refused_with_their_line(tmp_path, kind, keys, problem, line):
    with pytest.raises(InputError, match=problem) as caught:
        piece_of(tmp_path, kind, keys)
    assert caught.value.place.endswith(f"content/eel/pieces.toml:{line}")


def test_a_part_has_steps_for_each_shape_passes_check_and_exports_its_folds(tmp_path, monkeypatch):
    pieces = entry("die", "sides = 4") + entry("die", "sides = 10")
    pieces += entry("standee", 'art = "eel.svg"\neach = { word = ["a", "b"] }')
    words = 'net_tab = "flap {{ number }}"\n'
    files = {"content/eel/pieces.toml": pieces, "content/book/models.toml": words}
    monkeypatch.chdir(write_files(tmp_path, {**FILES, **files}))
    for command in (["build"], ["export", "dxf"]):
        assert run(*command, "--only", "eel-pieces").exit_code == 0
    assert run("check").exit_code == 0
    out = tmp_path / "output"
    *steps, _ = page_texts((out / "components/eel-pieces.pdf").read_bytes())
    titles = ["a die with 4 sides", "a die with 10 sides", "the standees"]
    assert all(t in page and "flap 1" in page for t, page in zip(titles, steps, strict=True))
    listed = manifest(out)["pieces"]
    counts = sorted((len(piece["faces"]), len(piece["tabs"])) for piece in listed)
    assert counts == [(3, 1), (3, 1), (4, 3), (10, 11)]
    (path,) = out.glob("dxf/**/*.dxf")
    layers = [line.dxf.layer.lower() for line in ezdxf.readfile(path).modelspace()]
    assert layers.count("cut") == 4
    assert layers.count("score") == sum(faces - 1 + tabs for faces, tabs in counts)


def test_a_one_sheet_game_lists_a_die_for_which_no_ordinary_one_can_stand_in(tmp_path):
    files = {"content/tween/pieces.toml": entry("die", "sides = 20")}
    plan, loader = planned(project_with(tmp_path, files), "tween")
    (need,) = _needs(plan, loader, plan.games[0])
    assert (need["count"], need["name"], need["rolls"]) == (1, "Thing", "")


def test_pieces_need_no_names_and_several_of_a_die_are_dice(tmp_path):
    pieces = """pieces = [
        {kind = "die", sides = 8, count = 2}, {kind = "die", name = "Fate die", count = 3},
        {kind = "standee", art = "eel.svg"}, {kind = "board", art = "giant.svg"},
        {kind = "counter", art = "dot.svg", outline = "hexagon", count = 4}, {kind = "box"},
    ]"""
    plan, loader = planned(project_with(tmp_path, {**FILES, "content/eel/pieces.toml": pieces}))
    recipes = plan.pieces["eel"].recipes
    names = ["Eight-sided die", "Fate die", "Standee", "Board", "Counter", "Box"]
    assert [recipe.name for recipe in recipes] == names
    listed = [f"{line.count} {line.name}" for line in components_of(loader, recipes)]
    assert listed == ["2 eight-sided dice", "3 Fate dice", "1 standee", "1 board", "4 counters"]


@pytest.mark.parametrize("sides", SIZES)
def test_a_dies_colour_is_named_on_every_face(tmp_path, sides):
    piece, _ = piece_of(tmp_path, "die", f'sides = {sides}\ncolour = "yellow"')
    assert [text.text for text, _ in texts(piece.front)].count("YELLOW") == sides


def test_a_colours_name_that_has_no_room_is_left_off_with_a_warning(tmp_path, caplog):
    piece, _ = piece_of(tmp_path, "die", 'sides = 20\ncolour = "lightgoldenrodyellow"')
    assert all(text.text.isdigit() for text, _ in texts(piece.front))
    assert 'pieces.toml:2: Thing has no room for the word "lightgoldenrodyellow"' in caplog.text


def test_the_widest_set_mark_covers_no_label_on_the_smallest_d4(tmp_path):
    keys = f'sides = 4\nsize = {SIZES[4].least}\ncolour = "#ffe000"'
    piece, loader = piece_of(tmp_path, "die", keys)
    marked = in_sets(loader, [(piece, None)], 50)[-1]
    plain, stamped = (pixels(pdf_of_drawing(each.front, loader)) for each in (piece, marked))
    changed = np.ptp([plain, stamped], axis=0).max(axis=2) > 0
    assert changed.any()
    assert plain[changed][:, 0].min() > 64  # the labels are black
