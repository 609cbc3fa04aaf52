"""Nets: flat panels hinged into a tree, with tabs. Folding a net gives its solid.

Every polygon is convex and runs anticlockwise on the printed side. Edge k starts at point k.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from dicepress.shapes.plane import Point, Polygon
from dicepress.shapes.space import (
    TOLERANCE,
    Frame,
    Vector,
    angle_about,
    cross,
    minus,
    normal_of,
    unit,
)

# inside: the printed face is glued to its mate's back. behind: the back is glued to the mate's
# printed face, so the tab shows. against: the printed faces meet. loose: tucked in, never glued.
Glue: TypeAlias = Literal["inside", "behind", "against", "loose"]


class Hinge(NamedTuple):
    panel: int
    edge: int
    bend: float  # degrees from flat; positive is a mountain


@dataclass(frozen=True, slots=True)
class Panel:
    label: str
    points: Polygon
    hinge: Hinge | None = None  # on an earlier panel; only the first has none
    glued: bool = False  # flat on to another net


@dataclass(frozen=True, slots=True)
class Tab:
    joint: str  # names the tabs that are glued in one step
    points: Polygon  # from its edge's start, round the outside, to the edge's end
    hinge: Hinge
    glue: Glue


@dataclass(frozen=True, slots=True)
class Net:
    name: str
    panels: tuple[Panel, ...]
    frame: Frame = field(default_factory=Frame)  # the first panel's, in the finished model
    tabs: tuple[Tab, ...] = ()
    holes: tuple[Polygon, ...] = ()
    number: int = 0  # distinguishes nets of the same name
    curved: bool = False  # the hinges approximate a smooth bend, and are not creased

    def edge(self, hinge: Hinge) -> tuple[Point, Point]:
        points = self.panels[hinge.panel].points
        return points[hinge.edge], points[(hinge.edge + 1) % len(points)]

    def frames(self, shares: Mapping[int, float] | None = None) -> tuple[Frame, ...]:
        """Each panel's frame in space. `shares` folds a panel by only that fraction of its bend."""
        frames = [self.frame]
        for index, panel in enumerate(self.panels):
            if hinge := panel.hinge:
                bend = hinge.bend * (shares or {}).get(index, 1)
                frames.append(frames[hinge.panel].folded(*self.edge(hinge), bend))
        return tuple(frames)

    def tab_frame(self, tab: Tab, frames: Sequence[Frame], share: float = 1) -> Frame:
        return frames[tab.hinge.panel].folded(*self.edge(tab.hinge), tab.hinge.bend * share)

    def creases(self) -> list[Hinge]:
        flaps: tuple[Panel | Tab, ...] = (*self.panels, *self.tabs)
        hinges = [flap.hinge for flap in flaps if flap.hinge and not self.curved]
        return [hinge for hinge in hinges if abs(hinge.bend) > TOLERANCE]

    def outline(self) -> Polygon:
        """The cut round the whole net, anticlockwise."""
        return self._round(0, self.tabs, lambda hinge: True)

    def flats(self) -> dict[int, Polygon]:
        """Each area between creases, without tabs, by its first panel. It may not be convex."""
        firsts = (k for k, p in enumerate(self.panels) if not p.hinge or p.hinge.bend)
        return {first: self._round(first, (), lambda hinge: not hinge.bend) for first in firsts}

    def _round(self, first: int, tabs: Iterable[Tab], crossed: Callable[[Hinge], bool]) -> Polygon:
        at_edge = {tab.hinge[:2]: tab for tab in tabs}
        hinges = ((k, panel.hinge) for k, panel in enumerate(self.panels))
        children = {hinge[:2]: k for k, hinge in hinges if hinge and crossed(hinge)}

        def walk(index: int) -> Iterable[Point]:
            panel = self.panels[index]
            count = len(panel.points)
            order = range(count)
            if panel.hinge and index != first:
                entry = _edge_between(panel.points, *reversed(self.edge(panel.hinge)))
                assert entry is not None
                order = range(entry + 1, entry + count)
            for edge in (k % count for k in order):
                if (index, edge) in children:
                    yield from walk(children[index, edge])
                elif (index, edge) in at_edge:
                    yield from at_edge[index, edge].points[:-1]
                else:
                    yield panel.points[edge]

        points = tuple(walk(first))
        return points if points == self.panels[first].points else _corners(points)

    def moved(self, by: Vector, times: float = 1) -> "Net":
        return replace(self, frame=self.frame.moved(by, times))

    def with_tab(
        self,
        panel: int,
        edge: int,
        joint: str,
        glue: Glue,
        *,
        depth: float = 8,
        inset: float = 8,
        bend: float = 0,
    ) -> "Net":
        """Add a trapezoid to a free edge. `seams.assemble` works out a glued tab's bend."""
        hinge = Hinge(panel, edge, bend)
        start, end = self.edge(hinge)
        far = math.dist(start, end) - inset
        points = (start, beside(start, end, inset, -depth), beside(start, end, far, -depth), end)
        return replace(self, tabs=(*self.tabs, Tab(joint, points, hinge, glue)))

    def length(self, panel: int, edge: int) -> float:
        return math.dist(*self.edge(Hinge(panel, edge, 0)))


def beside(start: Point, end: Point, along: float, left: float) -> Point:
    """The point at distance `along` from `start` towards `end`, offset by `left` to the left."""
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return start[0] + along * dx - left * dy, start[1] + along * dy + left * dx


def hinged(name: str, faces: Sequence[tuple[str, Polygon]], bend: float) -> Net:
    """A net from labelled faces on the page, each touching an earlier one. All share `bend`."""
    panels = [Panel(*faces[0])]
    for label, points in faces[1:]:
        parent, edge, _ = _shared_edge([panel.points for panel in panels], points)
        panels.append(Panel(label, points, Hinge(parent, edge, bend)))
    return Net(name, tuple(panels))


def unfolded(
    name: str, faces: Sequence[Sequence[Vector]], up: Vector, parents: Sequence[int] = ()
) -> Net:
    """A net from faces in space, each touching an earlier one. `up`, in the first, is page y.

    After the first, each is hinged on the next of `parents`, or else on the latest that it touches.
    """
    normals = [normal_of(face) for face in faces]
    frames = [Frame(faces[0][0], cross(up, normals[0]), up)]
    panels = [Panel(f"{name} 1", tuple(map(frames[0].flat, faces[0])))]
    for index, face in enumerate(faces[1:], start=1):
        parent, edge, own = _shared_edge(
            faces[: parents[index - 1] + 1 if parents else index], face
        )
        start, end = face[(own + 1) % len(face)], face[own]
        axis = unit(minus(end, start))
        bend = angle_about(axis, normals[parent], normals[index])
        frames.append(frames[parent].turned(bend, axis, start))
        points = tuple(map(frames[-1].flat, face))
        panels.append(Panel(f"{name} {index + 1}", points, Hinge(parent, edge, bend)))
    return Net(name, tuple(panels), frames[0])


_Corners: TypeAlias = Sequence[Sequence[float]]


def _edge_between(corners: _Corners, start: Sequence[float], end: Sequence[float]) -> int | None:
    for k, corner in enumerate(corners):
        following = corners[(k + 1) % len(corners)]
        if math.dist(corner, start) < TOLERANCE and math.dist(following, end) < TOLERANCE:
            return k
    return None


def _shared_edge(earlier: Sequence[_Corners], face: _Corners) -> tuple[int, int, int]:
    """The latest earlier face that this one touches, and the edge's index in each."""
    for parent in reversed(range(len(earlier))):
        for own, corner in enumerate(face):
            edge = _edge_between(earlier[parent], face[(own + 1) % len(face)], corner)
            if edge is not None:
                return parent, edge, own
    raise ValueError("each face of a net must share an edge with an earlier one")


def _corners(points: Polygon) -> Polygon:
    """The polygon without its collinear points."""
    triples = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
    return tuple(
        b for a, b, c in triples if math.dist(a, b) + math.dist(b, c) - math.dist(a, c) > TOLERANCE
    )
