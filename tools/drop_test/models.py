"""Reads a manifest's `models`, and moves their pieces out of place. Lengths are in millimetres."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from shapely import Polygon

Array = NDArray[np.float64]

_FLAT = 0.1  # how far rounding may take a point from its polygon
_GLUED = 0.75  # a point this near a wall is on it
_FARTHEST = 10_000


class ManifestError(Exception):
    """Says what is wrong, and where."""


@dataclass(frozen=True, eq=False)
class Model:
    part: str
    faces: list[Array]
    face_pieces: list[str]  # empty if the manifest does not say
    entrance: Array
    exits: dict[int, Array]

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.entrance.mean(axis=0))

    @cached_property
    def rim(self) -> list[tuple[Array, Array]]:
        """A point on each edge of the entrance, and the way inwards from it."""
        inwards = np.cross(normal(self.entrance), np.roll(self.entrance, -1, 0) - self.entrance)
        inwards /= np.linalg.norm(inwards, axis=1, keepdims=True)
        return list(zip(self.entrance, inwards, strict=True))

    def inner_pieces(self) -> list[str]:
        """All but the walls, which stand plumb under the edges of the entrance."""
        named = zip(self.face_pieces, self.faces, strict=False)
        return sorted({name for name, face in named if not self._walls_at(face.mean(axis=0))})

    def moved(self, shifts: Mapping[str, Array]) -> "Model":
        """An edge that is glued to a wall slides along it, so that no slit opens."""
        faces = [
            np.array([self._slid(point, shifts[name]) for point in face])
            if name in shifts
            else face
            for name, face in zip(self.face_pieces, self.faces, strict=True)
        ]
        return replace(self, faces=faces)

    def _walls_at(self, point: Array) -> list[Array]:
        return [inwards for on, inwards in self.rim if abs((point - on) @ inwards) < _GLUED]

    def _slid(self, point: Array, shift: Array) -> Array:
        for inwards in self._walls_at(point):
            shift = shift - (shift @ inwards) * inwards
        return point + shift


def normal(polygon: Array) -> Array:
    area = np.cross(polygon, np.roll(polygon, -1, 0)).sum(axis=0)
    return np.asarray(area / (np.linalg.norm(area) or 1))


def read_models(path: Path) -> dict[str, Model]:
    """The models of a manifest, by part."""
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        raise ManifestError(f"{path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise ManifestError(f"{path}: this is not JSON: {error}.") from None
    entries = manifest.get("models") if isinstance(manifest, dict) else None
    if not entries:
        raise ManifestError(f'{path}: it has no "models". Build a Branch with this dicepress.')
    entries = _list(entries, f"{path}: models", 1, "models")
    models = [model_from(entry, f"{path}: models[{i}]") for i, entry in enumerate(entries)]
    _need(len({m.part for m in models}) == len(models), f"{path}: models", "each part only once")
    return {model.part: model for model in models}


def model_from(entry: Any, place: str = "model") -> Model:
    _need(isinstance(entry, dict), place, "an object")
    _need(isinstance(entry.get("part"), str), f"{place}.part", "a name")
    listed = _list(entry.get("faces"), f"{place}.faces", 1, "polygons")
    faces = [_polygon(face, f"{place}.faces[{i}]") for i, face in enumerate(listed)]
    names = entry.get("face_pieces", [])
    named = isinstance(names, list) and all(isinstance(name, str) for name in names)
    _need(named and len(names) in (0, len(faces)), f"{place}.face_pieces", "a name for each face")
    entrance = _polygon(entry.get("entrance"), f"{place}.entrance", level=True)
    exits: dict[int, Array] = {}
    for index, way in enumerate(_list(entry.get("exits"), f"{place}.exits", 2, "exits")):
        at = f"{place}.exits[{index}]"
        _need(isinstance(way, dict), at, "an object")
        number = way.get("number")
        fresh = type(number) is int and number > 0 and number not in exits
        _need(fresh, f"{at}.number", "a whole number from 1 up, that no other exit has")
        exits[number] = _polygon(way.get("points"), f"{at}.points", level=True, convex=False)
        _need(exits[number][0, 2] < entrance[0, 2], f"{at}.points", "an exit below the entrance")
        level = np.ptp([points[0, 2] for points in exits.values()]) < _FLAT
        _need(level, f"{at}.points", "the same height as the other exits")
    return Model(entry["part"], faces, names, entrance, dict(sorted(exits.items())))


def _polygon(value: Any, place: str, level: bool = False, convex: bool = True) -> Array:
    for index, point in enumerate(_list(value, place, 3, "points")):
        three = isinstance(point, list) and len(point) == 3
        sound = three and all(type(n) in (int, float) and abs(n) < _FARTHEST for n in point)
        _need(sound, f"{place}[{index}]", f"[x, y, z], three numbers within ±{_FARTHEST}")
    points = np.array(value, dtype=float)
    _need(normal(points).any(), place, "a polygon with some area")
    _need(np.linalg.norm(points - np.roll(points, 1, 0), axis=1).all(), place, "no point twice")
    _need(np.ptp(points @ normal(points)) < _FLAT, place, "a flat polygon")
    _need(not level or np.ptp(points[:, 2]) < _FLAT, place, "a level polygon")
    plan = Polygon(np.delete(points, np.abs(normal(points)).argmax(), axis=1))
    _need(not convex or plan.area > 0.99 * plan.convex_hull.area, place, "a convex polygon")
    return points


def _list(value: Any, place: str, least: int, what: str) -> list[Any]:
    _need(
        isinstance(value, list) and len(value) >= least, place, f"a list of {least} or more {what}"
    )
    return list(value)


def _need(holds: object, place: str, what: str) -> None:
    if not holds:
        raise ManifestError(f"{place}: expected {what}.")
