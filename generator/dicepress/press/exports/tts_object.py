"""The saved object that loads a part's card sheets in Tabletop Simulator."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from dicepress.press.exports.card_sizes import CARDS
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import is_disc, is_hexagon
from dicepress.storage.ownership import BLANK_SEAL, sealed

_State: TypeAlias = dict[str, Any]

_ROUNDED, _HEX, _CIRCLE = 0, 3, 4  # the Custom Deck dialog's types
_CARD_LENGTH = 3.1  # table units, at a scale of 1
_TILE_SIDE = 2.0  # the shorter side of a Custom Tile, likewise
_BB_CODE = re.compile(r"(?i)\[(-|/?([bcisu]|su[bp]|url(=[^]]{0,200})?)|[0-9a-f]{6}|[0-9a-f]{8})]")


@dataclass(frozen=True, slots=True)
class CardSheet:
    faces: str  # file names
    back: str
    across: int
    down: int
    unique_backs: bool
    cards: Sequence[Piece]
    size: tuple[float, float]  # of a slot, in millimetres
    sideways: bool  # each card lies in its slot with its top to the right


def saved_object(
    sheets: Sequence[CardSheet], title: str, folder: Path, boards: Sequence[tuple[Piece, str]] = ()
) -> bytes:
    """One pile for each size and shape, face down, in a row; and then the boards.

    Each board comes with the name of its picture. `folder` is absolute.
    """
    piles: dict[tuple[tuple[float, float], bool, int], list[_State]] = {}
    numbers: dict[tuple[str, int], int] = {}  # a sheet has an entry for each shape on it
    for sheet in sheets:
        for slot, piece in enumerate(sheet.cards):
            shape = (
                _CIRCLE
                if is_disc(piece.outline)
                else _HEX
                if is_hexagon(piece.outline)
                else _ROUNDED
            )
            number = numbers.setdefault((sheet.faces, shape), len(numbers) + 1)
            card = {
                "Name": "Card",
                "Nickname": _as_text(piece.name),
                "CardID": 100 * number + slot,
                "SidewaysCard": sheet.sideways,
                "Hands": True,
                "HideWhenFaceDown": True,
                "CustomDeck": {str(number): _entry(sheet, shape, folder)},
            }
            piles.setdefault((sheet.size, sheet.sideways, shape), []).append(card)
    states, left = [], 0.0
    for ((_, height), sideways, _), cards in piles.items():
        scale = round(height / CARDS["poker"][1], 3)
        room = scale * _CARD_LENGTH + 0.5
        transform = {
            **{"posX": round(left + room / 2, 3), "posY": 1.0, "posZ": 0.0},
            **{"rotX": 0.0, "rotY": 90.0 if sideways else 180.0, "rotZ": 180.0},
            **{"scaleX": scale, "scaleY": 1.0, "scaleZ": scale},
        }
        states.append(_pile([{**card, "Transform": transform} for card in cards], title))
        left += room
    for board, file in boards:
        room = board.front.width * _CARD_LENGTH / CARDS["poker"][1] + 0.5
        states.append(_board(board, _link(folder / file), left + room / 2))
        left += room
    state = {"SaveName": _as_text(title), "ObjectStates": states, "Note": BLANK_SEAL}
    return sealed(json.dumps(state, indent=2).encode() + b"\n")


def _board(board: Piece, link: str, x: float) -> _State:
    shorter = min(board.front.width, board.front.height)
    scale = round(shorter / CARDS["poker"][1] * _CARD_LENGTH / _TILE_SIDE, 3)
    tile = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    return {
        "Name": "Custom_Tile",
        "Nickname": _as_text(board.name),
        "Transform": {
            **{"posX": round(x, 3), "posY": 1.0, "posZ": 0.0},
            **{"rotX": 0.0, "rotY": 180.0, "rotZ": 0.0},
            **{"scaleX": scale, "scaleY": 1.0, "scaleZ": scale},
        },
        "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0},
        "CustomImage": {"ImageURL": link, "ImageSecondaryURL": link, "CustomTile": tile},
    }


def _pile(cards: Sequence[_State], title: str) -> _State:
    if len(cards) == 1:  # a deck needs two
        return cards[0]
    return {
        "Name": "DeckCustom",
        "Nickname": _as_text(title),
        "Transform": cards[0]["Transform"],
        "SidewaysCard": cards[0]["SidewaysCard"],
        "Hands": False,
        "HideWhenFaceDown": True,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: entry for card in cards for key, entry in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _entry(sheet: CardSheet, shape: int, folder: Path) -> _State:
    return {
        "FaceURL": _link(folder / sheet.faces),
        "BackURL": _link(folder / sheet.back),
        "NumWidth": sheet.across,
        "NumHeight": sheet.down,
        "BackIsHidden": False,
        "UniqueBack": sheet.unique_backs,
        "Type": shape,
    }


def _link(path: Path) -> str:
    """Saved games leave spaces and accents in a link as they are, so only the rest is escaped."""
    escaped = re.sub("[%#?]", lambda mark: f"%{ord(mark[0]):02X}", path.as_posix())
    return "file:///" + escaped.removeprefix("/")


def _as_text(name: str) -> str:
    """A tooltip would take [b] or [ff0000] for markup."""
    return _BB_CODE.sub(r"(\1)", " ".join(name.split()))
