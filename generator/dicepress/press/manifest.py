"""The entries in manifest.json that give each piece's position."""

from collections.abc import Sequence
from typing import Any

from dicepress.press.piece import Placement, Sheet
from dicepress.shapes.plane import Polygon


def piece_entries(sheets: Sequence[Sheet], part: str, file: str) -> list[dict[str, Any]]:
    """One entry for each printed side. `sheets` are all the pages of `file`."""
    return [
        {
            "id": placement.piece.id,
            "part": part,
            "name": placement.piece.name,
            "side": placement.side,
            "file": file,
            "page": page,
            "outline": _points(placement.outline),
            **_details(placement),
        }
        for page, sheet in enumerate(sheets, 1)
        for placement in sheet.placements
    ]


def _details(placement: Placement) -> dict[str, Any]:
    piece, on_page = placement.piece, placement.matrix.points
    details: dict[str, Any] = {}
    if placement.side == "front" and (piece.faces or piece.tabs):
        details["faces"] = [
            {"label": face.label, "points": _points(on_page(face.points))} for face in piece.faces
        ]
        details["tabs"] = [{"points": _points(on_page(tab))} for tab in piece.tabs]
    if placement.side == "front" and piece.holes:
        details["holes"] = [{"points": _points(on_page(hole))} for hole in piece.holes]
    return details


def _points(polygon: Polygon) -> list[list[float]]:
    return [[round(x, 3), round(y, 3)] for x, y in polygon]
