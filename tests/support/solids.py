"""Measuring nets and their solids with numpy and shapely, apart from the code under test."""

import math
from itertools import combinations

import numpy as np
import shapely

from dicepress.shapes.nets import Net


def solid_faces(net: Net) -> list[np.ndarray]:
    frames = zip(net.panels, net.frames(), strict=True)
    return [np.array(frame.points(panel.points)) for panel, frame in frames]


def normal(face: np.ndarray) -> np.ndarray:
    total = np.cross(face, np.roll(face, -1, axis=0)).sum(axis=0)
    return total / np.linalg.norm(total)


def rounded(point) -> tuple[float, ...]:
    """A key on which points a micrometre apart agree. The odd offset avoids ties in rounding."""
    return tuple(np.round(np.asarray(point) + 0.000_123_4, 3).tolist())


def edges_of(face) -> list[tuple[tuple[float, ...], tuple[float, ...]]]:
    corners = [rounded(corner) for corner in face]
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def open_edges(faces) -> list[tuple[tuple[float, ...], tuple[float, ...]]]:
    """Those that no other face runs along in the opposite direction."""
    every = [edge for face in faces for edge in edges_of(face)]
    assert len(set(every)) == len(every), "two faces disagree on which side is out"
    return [(start, end) for start, end in every if (end, start) not in set(every)]


def assert_lies_flat(net: Net) -> None:
    """No face or tab overlaps another, and the cut runs round exactly those."""
    parts = [shapely.Polygon(part.points) for part in (*net.panels, *net.tabs)]
    for one, other in combinations([part.buffer(-1e-3) for part in parts], 2):
        assert not one.intersects(other)
    outline = shapely.Polygon(net.outline())
    assert outline.is_valid
    assert abs(outline.area - sum(part.area for part in parts)) < 1e-3
    assert all(outline.buffer(1e-3).contains(part) for part in parts)


def distances(points: np.ndarray, face: np.ndarray) -> np.ndarray:
    """From each point to a convex face."""
    up = normal(face)
    nearest, inside = np.full(len(points), np.inf), np.ones(len(points), bool)
    for start, end in zip(face, np.roll(face, -1, axis=0), strict=True):
        along = end - start
        share = np.clip((points - start) @ along / (along @ along), 0, 1)
        gaps = np.linalg.norm(points - start - share[:, None] * along, axis=1)
        nearest = np.minimum(nearest, gaps)
        inside &= np.cross(along, points - start) @ up >= 0
    return np.where(inside, np.abs((points - face[0]) @ up), nearest)


def folded(piece, bend):
    """Each face, then each tab, as a 4 × 4 matrix from the page, by creasing along the folds.

    `bend` is in degrees, or gives them for the indices of two parts.
    """
    parts = [*(face.points for face in piece.faces), *piece.tabs]
    folds = {frozenset(map(rounded, (f.start, f.end))): f for f in piece.folds}
    places, reached = {0: np.eye(4)}, [0]
    for index in reached:
        for start, end in zip(parts[index], np.roll(parts[index], -1, axis=0), strict=True):
            edge = frozenset(map(rounded, (start, end)))
            if fold := folds.pop(edge, None):
                (other,) = (
                    k
                    for k, part in enumerate(parts)
                    if k != index and edge in map(frozenset, edges_of(part))
                )
                degrees = bend(index, other) if callable(bend) else bend
                angle = math.radians(degrees if fold.kind == "mountain" else -degrees)
                x, y = (end - start) / math.dist(start, end)
                cross = np.array([[0, 0, y], [0, 0, -x], [-y, x, 0]])
                turn = np.eye(4)
                turn[:3, :3] += math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
                turn[:3, 3] = (*start, 0) - turn[:3, :3] @ (*start, 0)
                places[other] = places[index] @ turn
                reached.append(other)
    assert not folds and len(places) == len(parts)
    return parts, [places[k] for k in range(len(parts))]


def in_space(points, place):
    return np.array([(place @ (x, y, 0, 1))[:3] for x, y in points])
