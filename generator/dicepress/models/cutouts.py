"""A net as a piece to cut out: its art, its folds, and the numbers that pair tabs with edges."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicepress.models.paint import centred, lines, placed, rounded_box, tag
from dicepress.models.ticks import MARGIN, fold_ticks, is_clear
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, Item, Path, trace
from dicepress.press.piece import Face, Fold, Guides, Piece
from dicepress.shapes.nets import Hinge, Net, beside
from dicepress.shapes.plane import Matrix, Point, Polygon, area, bounds, shift, slope
from dicepress.shapes.seams import Seam

_SMALL_PRINT = 7  # points
_HATCH = 1.4  # spacing of the hatch lines
_HATCH_COLOUR = "#777777"
_HATCH_GAP = 0.6  # hatching stops this far from a fold, to stay hidden if the fold is off
_INSET = 3.9  # from a cut to the middle of a number, which then keeps 3 mm clear
_LEAST_INSET = 2.0  # from a fold to the middle of a number, whose white then stays hidden too
_PATCH = 2.2  # the height of the white behind a label that is outside the cut, on the bleed


@dataclass(frozen=True, slots=True)
class Skin:
    """What is printed on a net, in the net's own coordinates."""

    art: Item
    ink: str  # the colour of small print on the art
    ground: str | None = None  # the colour behind small print, where the art is busy
    lettering: tuple[Item, ...] = ()  # art that holds text
    notes: tuple[Item, ...] = ()  # for the builder: left out of pictures
    numbered: bool = True  # whether a tab's number is printed again where the tab lands
    # If its faces must show only art: the room round the net for the marks that go outside it.
    margin: float | None = None


def cut_out(
    loader: ArtLoader,
    id: str,
    name: str,
    net: Net,
    skin: Skin,
    seams: Sequence[Seam] = (),
    index: int = 0,
) -> Piece:
    """`index` is the net's place in the assembly to which the seams belong."""
    items = [skin.art, *skin.lettering]
    own = [seam for seam in seams if seam.net == index]
    met = [seam for seam in seams if seam.mate == index]
    # All the hatching first, since one seam's patch may reach under another's number.
    items += [hatching(seam.tab.points) for seam in own if seam.tab.glue != "behind"]
    items += [hatching(seam.footprint) for seam in met if seam.tab.glue == "against"]
    items += [_on_tab(loader, seam, skin) for seam in own]
    twins = met if skin.numbered else []
    if skin.margin is None:
        items += [_on_mate(loader, seam, skin) for seam in twins]
    outline = net.outline()
    box = bounds(outline)
    to_origin = shift(-box.left, -box.bottom)
    piece = Piece(
        id,
        name,
        to_origin.points(outline),
        Drawing(box.width, box.height, (Group((*items, *skin.notes), to_origin),)),
        holes=tuple(map(to_origin.points, net.holes)),
        folds=tuple(_fold(net, hinge, to_origin) for hinge in net.creases()),
        faces=_faces(net, to_origin),
        tabs=tuple(to_origin.points(tab.points) for tab in net.tabs),
        patches=sum(panel.glued for panel in net.panels),
        unhatched=any(seam.tab.glue == "behind" for seam in own),
    )
    if skin.margin is None:
        return piece
    # A tab that fills a notch leaves no room for its twin, but then meets the edge beside it.
    beside_mates = (_beside_mate(loader, seam) for seam in twins)
    labels = tuple(each for each in beside_mates if is_clear(outline, each.matrix[4:], _PATCH / 2))
    guides = Guides(
        fold_ticks(piece.outline, piece.folds, skin.margin),
        Drawing(box.width, box.height, (Group(labels, to_origin),)),
    )
    return replace(piece, margin=skin.margin, guides=guides)


def piece_id(model: str, name: str) -> str:
    return "-".join([model, *name.lower().replace(",", "").split()])


def _fold(net: Net, hinge: Hinge, to_origin: Matrix) -> Fold:
    start, end = to_origin.points(net.edge(hinge))
    return Fold(start, end, "mountain" if hinge.bend > 0 else "valley")


def _faces(net: Net, to_origin: Matrix) -> tuple[Face, ...]:
    if net.curved:  # its panels are one smooth strip
        first, last = net.panels[0].points, net.panels[-1].points
        return (Face(net.name, to_origin.points((first[0], last[1], last[2], first[3]))),)
    return tuple(Face(panel.label, to_origin.points(panel.points)) for panel in net.panels)


def _on_tab(loader: ArtLoader, seam: Seam, skin: Skin) -> Item:
    """A tab that is glued behind shows on the finished model, so it keeps the art."""
    colours = (skin.ground, skin.ink) if seam.tab.glue == "behind" else (WHITE, BLACK)
    points = seam.tab.points
    return _along(
        _number(loader, seam, *colours), points, max(_LEAST_INSET, _depth(points) - _INSET)
    )


def _on_mate(loader: ArtLoader, seam: Seam, skin: Skin) -> Item:
    """The number where a tab lands: black on white if the tab will cover it."""
    colours = (skin.ground, skin.ink) if seam.tab.glue == "inside" else (WHITE, BLACK)
    return _along(_number(loader, seam, *colours), seam.footprint, _INSET)


def _beside_mate(loader: ArtLoader, seam: Seam) -> Group:
    """The label just outside the edge that a tab meets. Low ink's bleed is pale enough for it."""
    width = loader.fonts.width(seam.label, "label-bold", _SMALL_PRINT) + 1
    patch = Path(rounded_box((0, 0), width, _PATCH, _PATCH / 3), WHITE)
    label = centred(seam.label, (0, 0), "label-bold", _SMALL_PRINT, BLACK)
    items = (label,) if loader.ink == "low" else (patch, label)
    return _along(Group(items), seam.footprint, _PATCH / 2 - MARGIN)


def _number(loader: ArtLoader, seam: Seam, ground: str | None, ink: str) -> Group:
    """Underlined if it would read as another number upside down."""
    figures = seam.label
    label = tag(loader, figures, _SMALL_PRINT, ground, ink)
    if set(figures) <= set("689") and set(figures) != {"8"}:
        half = loader.fonts.width(figures, "label-bold", _SMALL_PRINT) / 2
        return Group((label, lines([((-half, -1.1), (half, -1.1))], ink, 0.2)))
    return label


def _edge(trapezoid: Polygon) -> tuple[Point, Point]:
    """The edge on which a tab stands, running so that the tab is on its left."""
    ends = trapezoid[-1], trapezoid[0]
    return ends if area(trapezoid) > 0 else (ends[1], ends[0])


def _depth(trapezoid: Polygon) -> float:
    start, far_start, far_end, end = trapezoid
    return 2 * abs(area(trapezoid)) / (math.dist(start, end) + math.dist(far_start, far_end))


def _along(label: Item, trapezoid: Polygon, depth: float) -> Group:
    """The label `depth` in from a tab's edge, parallel to it and never upside down."""
    start, end = _edge(trapezoid)
    at = beside(start, end, math.dist(start, end) / 2, depth)
    return placed(label, at, 90 - (90 - round(slope(start, end), 3)) % 180)


def hatching(trapezoid: Polygon) -> Group:
    start, end = _edge(trapezoid)
    length, depth = math.dist(start, end), _depth(trapezoid)
    corners = ((0, _HATCH_GAP), (length, _HATCH_GAP), (length, depth), (0, depth))
    ground = Path(trace(beside(start, end, *corner) for corner in corners), WHITE)
    offsets = (k * _HATCH for k in range(math.ceil((length + depth) / _HATCH)))
    strokes = [
        (beside(start, end, x - depth, _HATCH_GAP), beside(start, end, x, depth)) for x in offsets
    ]
    return Group((ground, lines(strokes, _HATCH_COLOUR, 0.15)), clip=Path(trace(trapezoid)))
