"""Cards, counters, tracks and whole boards: each takes its size from its art."""

import math
from dataclasses import replace

from dicepress.errors import InputError
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import Drawing
from dicepress.press.hexagons import centred_in, hexagon_for
from dicepress.press.pictures import SUFFIXES, Window
from dicepress.press.piece import Piece
from dicepress.shapes.plane import ACROSS_CORNERS, Polygon, disc, rectangle

FLAT_KINDS = ("card", "counter", "track", "board")
LARGEST_BOARD = 2000  # millimetres, each way
_WORTH_A_GRID = 12  # millimetres: smaller discs are cut round, so they may nest


class _BoardTooLargeError(Exception):
    """With the width and the height."""


class _TrueSize(Window):
    """Shows art at its own size. It is asked before anything is drawn, and so can refuse."""

    @property
    def least_dpi(self) -> int:
        return 85  # at which effects can cover the largest board

    def zoom(self, width: float, height: float) -> float:
        if round(width, 3) > self.width or round(height, 3) > self.height:
            raise _BoardTooLargeError(width, height)
        return 1


def flat_piece(loader: ArtLoader, recipe: Recipe) -> Piece:
    spec = recipe.spec
    if spec["art"].lower().endswith(SUFFIXES):
        raise InputError(
            f"a {recipe.kind} takes its size from its art, so that must be an SVG. Make one with a "
            f'width and height in mm, which holds <image href="{spec["art"].rpartition("/")[2]}" '
            'width="100%" height="100%"/>.',
            recipe.place,
        )
    if recipe.kind == "board":
        front = _board_art(loader, recipe)
    else:
        front = artwork(loader, spec["art"], recipe.context)
    width, height = round(front.width, 3), round(front.height, 3)
    back = None
    if spec["back"] is not None:
        back = artwork(loader, spec["art"], {**recipe.context, **spec["back"]})
        if (back.width, back.height) != (front.width, front.height):
            problem = (
                f"the front of {recipe.name} is {width:g} × {height:g} mm, but its back is "
                f"{back.width:g} × {back.height:g} mm. Give both sides one size."
            )
            raise InputError(problem, recipe.place)
    grid, noun = recipe.kind in ("card", "counter"), "board" * (recipe.kind == "board")
    sticks_out = spec["space"] is not None and math.hypot(width, height) > spec["space"]
    if spec["outline"] == "hexagon":
        outline, noun = _hexagon(recipe, front), "hexagon"
        front, back = centred_in(front, outline), back and centred_in(back, outline)
    elif spec["outline"] == "round" or (sticks_out and width == height):
        outline, grid = _disc(recipe, width, height), grid and width >= _WORTH_A_GRID
    else:
        outline = rectangle(width, height)
    piece = Piece(recipe.id, recipe.name, outline, front, back, spec["stock"], grid, noun=noun)
    shrink = f"lower the width and height of {loader.files.place(spec['art'])}"
    return replace(piece, place=recipe.place, shrink=shrink)


def _board_art(loader: ArtLoader, recipe: Recipe) -> Drawing:
    path = recipe.spec["art"]
    try:
        return artwork(loader, path, recipe.context, _TrueSize(LARGEST_BOARD, LARGEST_BOARD))
    except _BoardTooLargeError as error:
        width, height = (f"{round(side, 1):,.10g}" for side in error.args)
        raise InputError(
            f"{loader.files.place(path)} is {width} × {height} mm, but a board may be at most "
            f"{LARGEST_BOARD:,} mm each way. Lower the SVG's width and height: it prints at its "
            "own size.",
            recipe.place,
        ) from None


def _disc(recipe: Recipe, width: float, height: float) -> Polygon:
    if width != height:
        problem = (
            f"{recipe.name} is round, but its art is {width:g} × {height:g} mm. "
            'Make the art square, or add outline = "square".'
        )
        raise InputError(problem, recipe.place)
    return disc(width, (width / 2, width / 2))


def _hexagon(recipe: Recipe, art: Drawing) -> Polygon:
    if outline := hexagon_for(art):
        return outline
    flats = round(min(art.width, art.height), 1)
    long = flats * ACROSS_CORNERS
    raise InputError(
        f"{recipe.name} is a hexagon, but its art is {art.width:.4g} × {art.height:.4g} mm. Make "
        f"it {long:.1f} × {flats:g} mm for a flat top, {flats:g} × {long:.1f} mm "
        "for a pointed top, or square.",
        recipe.place,
    )
