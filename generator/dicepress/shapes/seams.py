"""Nets put together: where each tab lands, how far it bends, and its number."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicepress.shapes.nets import Net, Tab
from dicepress.shapes.plane import Polygon, edges
from dicepress.shapes.space import ORIGIN, TOLERANCE, Frame, Vector, angle_about, dot, minus, unit


@dataclass(frozen=True, slots=True)
class Seam:
    number: int
    net: int
    tab: Tab
    mate: int  # the net that the tab is glued to
    panel: int  # of that net
    footprint: Polygon  # the tab's points, where they land on the mate's flat net

    @property
    def label(self) -> str:
        """What the sheet and the steps call it."""
        return str(self.number)


@dataclass(frozen=True, slots=True)
class Assembly:
    nets: tuple[Net, ...]
    seams: tuple[Seam, ...]


def assemble(nets: Sequence[Net], joints: Sequence[str]) -> Assembly:
    """Fold the nets, and bend each glued tab on to the panel that its edge touches.

    Seams are numbered from 1 in the order of `joints`, which is the order of gluing.
    """
    frames = [net.frames() for net in nets]
    bent: list[Net] = []
    seams: list[Seam] = []
    for index, net in enumerate(nets):
        tabs = []
        for tab in net.tabs:
            if tab.glue != "loose":
                seams.append(_seam(nets, frames, index, tab))
            tabs.append(tab if tab.glue == "loose" else seams[-1].tab)
        bent.append(replace(net, tabs=tuple(tabs)))
    seams.sort(key=lambda seam: joints.index(seam.tab.joint))
    numbered = (replace(seam, number=n) for n, seam in enumerate(seams, 1))
    return Assembly(tuple(bent), tuple(numbered))


def _seam(nets: Sequence[Net], frames: Sequence[Sequence[Frame]], index: int, tab: Tab) -> Seam:
    own = frames[index][tab.hinge.panel]
    start, end = own.points(nets[index].edge(tab.hinge))
    for mate, net in enumerate(nets):
        for k, (panel, frame) in enumerate(zip(net.panels, frames[mate], strict=True)):
            if frame is own or not all(_lies_on(panel.points, frame, p) for p in (start, end)):
                continue
            facing = minus(ORIGIN, frame.normal) if tab.glue == "against" else frame.normal
            bend = angle_about(unit(minus(end, start)), own.normal, facing)
            tab = replace(tab, hinge=tab.hinge._replace(bend=bend))
            landed = nets[index].tab_frame(tab, frames[index]).points(tab.points)
            return Seam(0, index, tab, mate, k, tuple(map(frame.flat, landed)))
    raise ValueError(f"a {tab.joint} tab of the {nets[index].name} meets nothing")


def _lies_on(polygon: Polygon, frame: Frame, point: Vector) -> bool:
    if abs(dot(minus(point, frame.origin), frame.normal)) > TOLERANCE:
        return False
    x, y = frame.flat(point)
    return all(
        (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) > -TOLERANCE
        for (x1, y1), (x2, y2) in edges(polygon)
    )
