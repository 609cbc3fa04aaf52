"""Cards, counters and tracks: each takes its size from its art."""

import math
from dataclasses import replace

from dicepress.errors import InputError
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.piece import Piece
from dicepress.shapes.plane import disc, rectangle

FLAT_KINDS = ("card", "counter", "track")
_WORTH_A_GRID = 12  # millimetres: smaller discs are cut round, so they may nest


def flat_piece(loader: ArtLoader, recipe: Recipe) -> Piece:
    spec = recipe.spec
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
    sticks_out = spec["space"] is not None and math.hypot(width, height) > spec["space"]
    is_round = spec["outline"] == "round" or (sticks_out and width == height)
    if is_round and width != height:
        problem = (
            f"{recipe.name} is round, but its art is {width:g} × {height:g} mm. "
            'Make the art square, or add outline = "square".'
        )
        raise InputError(problem, recipe.place)
    outline = disc(width, (width / 2, width / 2)) if is_round else rectangle(width, height)
    grid = recipe.kind != "track" and (not is_round or width >= _WORTH_A_GRID)
    piece = Piece(recipe.id, recipe.name, outline, front, back, spec["stock"], grid)
    shrink = f"lower the width and height of {loader.files.place(spec['art'])}"
    return replace(piece, place=recipe.place, shrink=shrink)
