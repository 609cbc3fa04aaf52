"""A game's box: its size from the decks, and the game's own art."""

import json
import shutil
from itertools import permutations

import numpy as np
import pytest

from dicepress.decks.faces import Faces
from dicepress.kit.sheets import drawn_part
from dicepress.shapes.plane import bounds
from support.art import texts, words_of
from support.decks import png, refusal, run
from support.pdfs import colour_at, page_texts, pdf_of_drawing
from support.plans import planned
from support.projects import project_with, write_files
from support.solids import folded, in_space, normal

GAME = 'title = "{}"\nengine = false\nplayers = [2, 3, 4]\nminutes = 20\npitch = "Swim for it."\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="{}mm" height="{}mm">{}</svg>'
OWN_BOX = '[[pieces]]\nkind = "box"\nname = "Box"\n'


def eel(*decks, kit="", title="Eel Run"):
    """Each deck is a size, a count, and what its back says."""
    files = {"content/eel/game.toml": GAME.format(title), "content/eel/rules.md": "Swim.\n"}
    listed = f'games = ["eel"]\n{kit}\n'
    for n, (size, count, back) in enumerate(decks, start=1):
        listed += f'[[decks]]\nname = "Deck {n}"\nfile = "{n}.csv"\ngame = "eel"\nsize = "{size}"\n'
        files[f"{n}.csv"] = f"name,qty,back\nElver,{count - 1},{back}\nHeron,1,{back}\n"
    return files | {"content/kit.toml": listed}


def boxed(folder, files, **asked):
    plan, loader = planned(project_with(folder, files), **asked)
    return drawn_part(plan, loader, "box"), loader


def sizes(part):
    """Of each kind of box that has steps, and the others like it."""
    facts = [each for model in part.models for each in (model.facts, *model.facts["others"])]
    return [tuple(round(f[key], 2) for key in ("width", "height", "depth")) for f in facts]


def colour_on(piece, loader, label, x, y):
    """At shares of a face's width and height, as it lies on the net."""
    face = bounds(next(face.points for face in piece.faces if face.label == label))
    pdf = pdf_of_drawing(piece.front, loader)
    return colour_at(pdf, face.left + x * face.width, face.bottom + y * face.height)


@pytest.mark.parametrize(
    ("decks", "sides", "expected"),
    [
        ([("poker", 30, "Eel")], "fold", [(65.5, 90.9, 27)]),
        ([("poker", 30, "Eel")], "duplex", [(65.5, 90.9, 15)]),
        ([("88.9x57.15", 30, "")], "fold", [(59.15, 90.9, 15)]),
        ([("hex-60", 30, "")], "fold", [(62, 71.28, 15)]),
        ([("poker", 30, ""), ("mini", 30, "")], "fold", [(65.5, 90.9, 27)]),
        ([("poker", 30, ""), ("round-25", 30, "")], "fold", [(65.5, 90.9, 19)]),
        ([("tarot", 30, ""), ("mini", 25, "")], "fold", [(71.85, 122.65, 15), (46.45, 65.5, 13)]),
        ([("poker", 100, "Eel")], "fold", [(90.9, 83, 65.5)]),
    ],
)
def test_the_decks_size_the_box(tmp_path, decks, sides, expected):
    part, _ = boxed(tmp_path, eel(*decks), printing={"sides": sides})
    assert sizes(part) == expected


def test_a_templates_page_sizes_the_box_and_few_cards_are_drawn(tmp_path, monkeypatch):
    files = eel(("poker", 2, ""))
    kit = files["content/kit.toml"].replace('size = "poker"', 'template = "card.svg"')
    files |= {"content/kit.toml": kit, "1.csv": "name\n" + "Elver\n" * 50}
    files["card.svg"] = SVG.format(50, 100, '<text x="20" y="40">{{ name }}</text>')
    drawn, draw = [], Faces._drawn
    monkeypatch.setattr(Faces, "_drawn", lambda *args: drawn.append(args) or draw(*args))
    assert sizes(boxed(tmp_path, files)[0]) == [(52, 102, 23)]
    assert len(drawn) == 4


def test_the_box_has_the_games_words_and_its_cover(tmp_path):
    files = eel(("poker", 30, ""), kit='cover = "cover.png"') | {"cover.png": png("#00ff00")}
    part, loader = boxed(tmp_path, files | {"content/book/box.toml": 'owner = "Eigentum von"\n'})
    (piece,) = part.pieces
    words = words_of(loader, piece.front)
    assert words.count("Eel Run") == 6
    for line in (
        "Swim for",
        "2 to 4 players · About 20 minutes",
        "30 Deck 1 cards",
        "Eigentum",
    ):
        assert line in " ".join(" ".join(words).split())
    assert colour_on(piece, loader, "front", 0.5, 0.4) == "#00ff00"
    assert colour_on(piece, loader, "front", 0.02, 0.98) == loader.game_colour("eel")


def test_a_wide_cover_is_shown_whole_on_white(tmp_path):
    files = eel(("poker", 30, ""), kit='cover = "logo.png"')
    part, loader = boxed(tmp_path, files | {"logo.png": png("#00ff00", (240, 60))})
    down = [colour_on(part.pieces[0], loader, "front", 0.5, y) for y in (0.7, 0.45, 0.2)]
    assert down == ["#ffffff", "#00ff00", "#ffffff"]


def test_a_shared_box_is_the_kits_and_with_one_game_that_games(tmp_path):
    files = eel(("poker", 30, ""), ("poker", 20, ""), kit='title = "River Games"')
    kit = files["content/kit.toml"].replace('["eel"]', '["eel", "pike"]')
    files["content/kit.toml"] = kit.replace('game = "eel"', 'game = "pike"', 1)
    files |= {"content/pike/game.toml": GAME.format("Pike"), "content/pike/rules.md": "Bite.\n"}
    plan, loader = planned(project_with(tmp_path, files))
    alone, _ = planned(plan.project, "pike")
    for each, title, depth in ((plan, "River Games", 23), (alone, "Pike", 15)):
        part = drawn_part(each, loader, "box")
        assert sizes(part) == [(65.5, 90.9, depth)]
        assert " ".join(words_of(loader, part.pieces[0].front)).startswith(title)


@pytest.mark.parametrize("count", [30, 100, 300])
def test_folded_from_its_printed_lines_every_wall_has_the_title_upright(tmp_path, count):
    part, _ = boxed(tmp_path, eel(("poker", count, "")))
    piece = part.pieces[-1]
    parts, places = folded(piece, 90)
    walls = {}
    for text, matrix in (each for each in texts(piece.front) if each[0].text == "Eel Run"):
        x, y = at = matrix.point(text.at)
        boxes = map(bounds, parts)
        k = next(k for k, b in enumerate(boxes) if b.left < x < b.right and b.bottom < y < b.top)
        foot, head = in_space([at, matrix.point((text.at[0], text.at[1] + 1))], places[k])
        facing = normal(in_space(parts[k], places[k]))
        walls.setdefault(tuple(np.round(facing)), set()).add(tuple(np.round(head - foot)))
    if len(part.pieces) == 2:  # a lid, with its top towards z
        sides = dict.fromkeys(
            [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)], frozenset([(0, 0, 1)])
        )
        assert walls == {(0, 0, 1): {(0, 1, 0)}, **sides}
    else:  # its back is towards z, and its sides read downwards
        assert walls[0, 0, 1] == walls[0, 0, -1] == {(0, 1, 0)}
        assert walls[0, 1, 0] == walls[0, -1, 0] == {(0, 0, 1)}
        assert (walls[1, 0, 0], walls[-1, 0, 0]) == ({(0, 0, -1)}, {(0, 0, 1)})


def test_a_games_own_box_replaces_the_shared_one_and_its_pictures_bleed(tmp_path):
    side = SVG.format("{{ width }}", "{{ height }}", '<rect width="999" height="999" fill="blue"/>')
    files = eel(("poker", 100, "")) | {
        "content/eel/pieces.toml": OWN_BOX + 'back = "red.png"\nsides = "side.svg"\n',
        "templates/art/eel/red.png": png("#ff0000"),
        "templates/art/eel/side.svg": side,
    }
    part, loader = boxed(tmp_path, files)
    tray, lid = part.pieces
    assert (tray.id, lid.id) == ("eel-box-1-tray", "eel-box-1-lid")
    assert "Eel Run" not in words_of(loader, tray.front)
    across = [colour_on(tray, loader, "back", x, 0.5) for x in (0.5, 1.008, 1.03)]
    assert across == ["#ff0000", "#ff0000", loader.game_colour("eel")]
    assert colour_on(lid, loader, "side", -0.03, 0.3) == "#0000ff"  # past the cut


def test_art_and_front_together_are_refused(tmp_path):
    pieces = OWN_BOX + 'art = "emblem.svg"\nfront = "emblem.svg"\n'
    write_files(tmp_path, eel() | {"content/eel/pieces.toml": pieces})
    assert "pieces.toml:4: art goes below the title" in refusal(run("build", "--project", tmp_path))


def test_cards_too_large_for_a_box_are_left_out_with_a_warning(tmp_path, caplog):
    part, _ = boxed(tmp_path, eel(("170x240", 5, ""), ("mini", 5, "")))
    assert sizes(part) == [(46.45, 65.5, 12)]
    assert "kit.toml:5: cards of 170 × 240 mm are too large for a box" in caplog.text
    part, _ = boxed(tmp_path, eel(("170x240", 5, "")))
    assert part.pieces == part.models == ()


def test_a_long_title_and_pitch_stay_on_the_smallest_box_or_are_warned_of(tmp_path, caplog):
    files = eel(
        ("mini", 5, ""), title="The Long and Winding Journey of the Eels to the Sargasso Sea"
    )
    game = files["content/eel/game.toml"].replace("Swim for it.", "Swim for it. " * 90)
    part, loader = boxed(tmp_path, files | {"content/eel/game.toml": game})
    assert {"Sargasso", "Components:"} <= set(
        " ".join(words_of(loader, part.pieces[0].front)).split()
    )
    assert "game.toml:5: the back of the box has no room for the pitch." in caplog.text


def test_the_box_follows_the_spreadsheet_passes_check_and_is_reprinted(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, eel(("poker", 30, ""))))
    assert run("build", "--only", "box").exit_code == 0
    shutil.copytree("output", "old")
    write_files(tmp_path, eel(("poker", 120, "")))
    assert run("build", "--only", "box").exit_code == 0
    assert run("check").exit_code == 0
    steps, *_ = page_texts((tmp_path / "output/components/box.pdf").read_bytes())
    assert "66 × 91 × 51 mm" in steps
    pieces = json.loads((tmp_path / "output/manifest.json").read_text())["pieces"]
    assert [(len(piece["faces"]), len(piece["tabs"])) for piece in pieces] == [(5, 4), (5, 4)]
    changes = json.loads(run("diff", "old", "output", "--json").stdout)
    assert changes["reprint"] == ["box-1-tray", "box-1-lid"]


def test_the_back_tells_what_the_box_holds_from_what_it_does_not(tmp_path):
    files = eel(("tarot", 30, ""), ("mini", 25, ""))
    files["content/eel/pieces.toml"] = '[[pieces]]\nkind = "die"\ncount = 2\n'
    part, loader = boxed(tmp_path, files)
    for piece, (held, other) in zip(
        part.pieces, permutations(["30 Deck 1", "25 Deck 2"]), strict=True
    ):
        back = f"Components: {held} cards Kept outside this box: {other} cards and 2 six-sided dice"
        assert "".join(back.split()) in "".join("".join(words_of(loader, piece.front)).split())


def test_a_game_whose_only_piece_is_a_box_has_no_list_of_components(tmp_path):
    rules = "Swim.\n\n{{ components() }}\n"
    write_files(
        tmp_path, eel() | {"content/eel/pieces.toml": OWN_BOX, "content/eel/rules.md": rules}
    )
    run("build", "--project", tmp_path, "--out", tmp_path / "out", "--only", "rulebook")
    book = " ".join(page_texts((tmp_path / "out/rulebook.pdf").read_bytes()))
    assert "Swim." in book
    assert "1 Box" not in book
