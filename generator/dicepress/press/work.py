"""How much work a piece is, and about how long it takes. The rates are estimates, never timed."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from dicepress.press.piece import Piece
from dicepress.shapes.plane import edges

# Minutes for each. docs/card-models.md states them.
METRE, PIECE, FOLD, HOLE = 2.5, 0.2, 0.3, 3.0
JOINT, HELD_JOINT = 1.0, 3.0


class Work(NamedTuple):
    pieces: int = 0
    metres: float = 0  # of cutting
    folds: int = 0
    tabs: int = 0
    minutes: float = 0


def metres_round(piece: Piece) -> float:
    cuts = (cut for outline in (piece.outline, *piece.holes) for cut in edges(outline))
    return sum(math.dist(*cut) for cut in cuts) / 1000


def work_of(piece: Piece) -> Work:
    """Zero for a template, which is traced and not cut."""
    if piece.traced:
        return Work()
    metres, folds, tabs = metres_round(piece), len(piece.folds), len(piece.tabs)
    gluing = JOINT * piece.patches + (HELD_JOINT if piece.held else JOINT) * tabs
    minutes = PIECE + METRE * metres + FOLD * folds + HOLE * len(piece.holes) + gluing
    return Work(1, metres, folds, tabs, minutes)


def minutes_for(pieces: Iterable[Piece]) -> float:
    return sum(work_of(piece).minutes for piece in pieces)
