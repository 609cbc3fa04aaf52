"""The keys of a box."""

from typing import Any

from dicepress.pieces.fields import Fields

KEYS: dict[str, tuple[str, ...]] = {"box": ()}


def spec(fields: Fields, kind: str, game: str) -> dict[str, Any]:
    return {}
