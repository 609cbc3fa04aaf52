"""Reading drawings back: their type, and the positions and pieces that feed them."""

import math
import random
from typing import NamedTuple

from dicepress.pieces.flat import FLAT_KINDS, flat_piece
from dicepress.press.drawing import PT, Drawing, Group, Path, Text, subpaths
from dicepress.shapes.plane import IDENTITY, Box, bounds, rectangle

LARGEST = (
    *("djibouti.cards=12", "in-and-out.spaces=37", "in-and-out.values=9,6"),
    *("in-and-out.splats=4", "in-and-out.doubles=4", "six-out-of-six.other_failures=restart"),
    *("tween.finish=100", "towerdice.rebuilds=4", "numero.points_per_die=12"),
    *("icarus.lowest=0", "icarus.highest=40", "branch-of-fate.exits=6"),
    "branch-of-fate.counters=60",
)
SMALLEST = (
    *("in-and-out.spaces=7", "in-and-out.splats=0", "in-and-out.doubles=0"),
    *("six-out-of-six.third_stage_fallback=3", "six-out-of-six.last_stage_fallback=6"),
    *("tween.finish=10", "towerdice.rebuilds=0", "numero.points_per_die=2"),
    *("icarus.lowest=9", "icarus.highest=11", "branch-of-fate.counters=1"),
)
EXTREMES = {"default": (), "largest": LARGEST, "smallest": SMALLEST}


class Line(NamedTuple):
    text: str
    size: float  # points, as printed
    box: Box  # from the baseline to the top of the capitals


def lines_of(loader, item, matrix=IDENTITY) -> list[Line]:
    if isinstance(item, Group | Drawing):
        inner = item.matrix.then(matrix) if isinstance(item, Group) else matrix
        return [line for one in item.items for line in lines_of(loader, one, inner)]
    if not isinstance(item, Text):
        return []
    fonts = loader.fonts
    wide = fonts.width(item.text, item.font, item.size)
    corners = rectangle(wide, item.size * PT * 0.69, (fonts.left_end(item), item.at[1]))
    size = item.size * math.hypot(matrix.a, matrix.b)
    return [Line(item.text, size, bounds(matrix.points(corners)))]


def words_of(loader, drawing) -> list[str]:
    return [line.text for line in lines_of(loader, drawing)]


def clashes(lines: list[Line]) -> list[tuple[str, str]]:
    """The pairs of lines that print over each other."""
    return [
        (one.text, other.text)
        for index, one in enumerate(lines)
        for other in lines[:index]
        if min(one.box.right, other.box.right) > max(one.box.left, other.box.left)
        and min(one.box.top, other.box.top) > max(one.box.bottom, other.box.bottom)
    ]


def flat_pieces(plan, loader):
    """One of each card, counter and mat."""
    recipes = (recipe for pieces in plan.pieces.values() for recipe in pieces.recipes)
    return [flat_piece(loader, recipe) for recipe in recipes if recipe.kind in FLAT_KINDS]


def views_of(entry, players=None, seed=1, most=1500):
    """Every position of one seeded game."""
    game, dice = entry.game(players), random.Random(seed)
    states = [game.start()]
    while game.result(state := states[-1]) is None and len(states) < most:
        roll = tuple(die[int(dice.random() * len(die))] for die in game.dice(state))
        states.append(game.step(state, roll or game.sensible(state)).state)
    return [game.view(state) for state in states]


def texts(item, matrix=IDENTITY):
    """Each line of text in a drawing, with the map from its coordinates to the drawing's."""
    if isinstance(item, Text):
        yield item, matrix
    elif isinstance(item, Group | Drawing):
        inner = item.matrix.then(matrix) if isinstance(item, Group) else matrix
        for child in item.items:
            yield from texts(child, inner)


def paths_of(item, matrix=IDENTITY, apart=False):
    """Each path with its box on the page, or with that of each outline if they are `apart`."""
    if isinstance(item, Group | Drawing):
        inner = item.matrix.then(matrix) if isinstance(item, Group) else matrix
        for one in item.items:
            yield from paths_of(one, inner, apart)
    elif isinstance(item, Path):
        outlines = subpaths(item)
        whole = [[point for outline in outlines for point in outline]]
        for points in [each for each in outlines if len(each) > 1] if apart else whole:
            yield item, bounds(matrix.points(points))
