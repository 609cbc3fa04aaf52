import pytest

from dicepress.errors import InputError
from dicepress.pieces.components import components_of
from dicepress.shapes.plane import bounds
from support.art import words_of
from support.plans import drawn_parts, planned
from support.projects import project_with

FILE = "content/tween/pieces.toml"
MARKER = '[[pieces]]\nkind = "counter"\nname = "Marker"\nart = "marker.svg"\nwith = { seat = 0 }\n'
OBLONG = """<svg xmlns="http://www.w3.org/2000/svg" width="{{ wide }}mm" height="20mm"
viewBox="0 0 {{ wide }} 20"><text x="4" y="12" font-size="4">{{ word }}</text></svg>"""


def built(folder, text):
    """The parts that hold what pieces.toml asks for: the reference card is left out."""
    files = {FILE: text, "templates/art/tween/oblong.svg": OBLONG}
    plan, loader = planned(project_with(folder, files, "tween.finish=40"), "tween")
    parts = drawn_parts(plan, loader)
    del parts["reference-cards"]
    return plan, loader, list(parts.values())


def test_counts_names_and_art_values_take_jinja(tmp_path):
    plan, loader, (part, box) = built(
        tmp_path,
        """
        [[pieces]]
        kind = "card"
        each = { move = ["Throw", "Pin"], seat = "{{ range(players) }}" }
        name = "{{ seats[seat] }} {{ move }}"
        count = "{{ settings.finish / 20 }}"
        art = "oblong.svg"
        with = { wide = "{{ settings.finish }}", word = "{{ move }} & <go>" }
        back = { word = "Back" }
        listed = "move card"
        """,
    )
    assert (part.id, part.title, box.id) == ("tween-pieces", "Tween pieces", "box")
    assert [piece.id for piece in part.pieces] == [f"tween-card-{n}" for n in range(1, 9)]
    first = part.pieces[0]
    assert first.name == f"{plan.games[0].seats[0]} Throw"
    assert bounds(first.outline) == pytest.approx((0, 0, 40, 20))
    assert words_of(loader, first.front) + words_of(loader, first.back) == ["Throw & <go>", "Back"]
    listed = components_of(loader, plan.pieces["tween"].recipes)
    assert [(line.count, line.name) for line in listed] == [(8, "move cards")]


def test_a_game_may_print_nothing(tmp_path):
    plan, loader, parts = built(tmp_path, MARKER + "count = 0")
    assert parts == []
    assert components_of(loader, plan.pieces["tween"].recipes) == []


def test_a_name_cannot_lead_an_id_out_of_its_folder(tmp_path):
    _, _, (part,) = built(tmp_path, MARKER + 'id = "../Ünder/x"')
    assert part.pieces[0].id == "tween-nder-x-1"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('[[pieces]]\nkind = "countr"', 2, 'Did you mean "counter"'),
        ('[[pieces]]\nkind = "cube"', 1, '"name" is missing'),
        ("[[peices]]", 1, 'Did you mean "pieces"'),
        (MARKER + "cuont = 2", 6, 'Did you mean "count"'),
        (MARKER + "exits = 2", 6, 'no key called "exits"'),
        (MARKER + "count = -1", 6, "whole number from 0 to 500, but it is -1"),
        (MARKER + "count = 2.5", 6, "whole number"),
        (MARKER + "count = nan", 6, "whole number"),
        (MARKER + "count = true", 6, "whole number"),
        (MARKER + 'count = "{{ 10 ** 9 }}"', 6, "from 0 to 500"),
        (MARKER + 'count = "lots"', 6, "but it is lots"),
        (MARKER + 'count = "{{ settings.finsh }}"', 6, "finsh"),
        (MARKER + 'count = "{{ 1 + }}"', 6, ""),
        (MARKER + 'each = { a = "{{ range(99) }}", b = "{{ range(99) }}" }', 6, "9,801 times"),
        (MARKER + 'count = 500\neach = { a = "{{ range(5) }}" }', 2, "more than 2,000 pieces"),
        (MARKER + "each = { a = 3 }", 6, "lists only"),
        (MARKER + "back = { seats = 3 }", 6, "comes from game.toml"),
        (MARKER + "back = 3", 6, "must be a table"),
        (MARKER + 'part = "mat"', 6, 'Did you mean "mats"'),
        (MARKER + 'stock = "wood"', 6, "card, paper"),
        (MARKER + "set_mark = [1]", 6, "two numbers"),
        (MARKER.replace("marker.svg", "trak.svg"), 4, 'Did you mean "track.svg"'),
        (MARKER.replace("marker.svg", "../../../../secret.svg"), 4, "outside"),
        ('[parts."../x"]\ntitle = "X"', 1, "cannot be called"),
        ('[parts.rulebook]\ntitle = "X"', 1, "cannot be called"),
        ('[[pieces]]\nkind = "tube"\nname = "T"\nexits = 7', 4, "from 2 to 6"),
        ('[[pieces]]\nkind = "ring"\nname = "R"\ndiameter = 5', 4, "from 30 to 250"),
        (f'[[pieces]]\nkind = "ring"\nname = "{"Ring " * 40}"\ndiameter = 30', 2, "too long"),
        ('[[pieces]]\nkind = "cube"\nname = "D"\ncolour = "light goldenrod yellow"', 2, "too long"),
        ('[[pieces]]\nkind = "ring"\nname = "R"', 1, "diameter must be a number"),
        ('[[pieces]]\nkind = "octahedron"\nname = "D"\nlabels = ["a"]', 4, "a list of 8 words"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, text, line, message):
    with pytest.raises(InputError) as caught:
        built(tmp_path, text)
    assert caught.value.place.endswith(f"{FILE}:{line}")
    assert message in caught.value.problem


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('kind = "counter"', "is round, but its art is 30 × 20 mm"),
        ('kind = "card"\nback = { wide = 31 }', "its back is 31 × 20 mm"),
    ],
)
def test_art_of_the_wrong_shape_is_refused(tmp_path, more, message):
    text = '[[pieces]]\nname = "N"\nart = "oblong.svg"\nwith = { wide = 30, word = "" }\n' + more
    with pytest.raises(InputError, match=message) as caught:
        built(tmp_path, text)
    assert caught.value.place.endswith(f"{FILE}:5")
