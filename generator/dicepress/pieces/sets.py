"""Numbered sets for a class: each piece is marked with its set's number."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Text, subpaths
from dicepress.press.fonts import Fonts
from dicepress.press.lines import fitted_line, phrase
from dicepress.press.piece import Piece
from dicepress.print_options import MOST_SETS
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import IDENTITY, Box, Matrix, Point, Polygon, bounds, rectangle, shift

_CLEARANCE = 0.6
_WIDEST_MARK = 10  # millimetres of words: it must go on a small counter
_SYMBOL = 14  # millimetres: a larger shape is background, and the mark may cover it


def check_sets(sets: int) -> None:
    if not 1 <= sets <= MOST_SETS:
        problem = f"{sets:,} sets cannot be printed: the limit is {MOST_SETS} at a time."
        raise InputError(f"{problem} Choose 1 to {MOST_SETS}.", "--sets")


def in_sets(
    loader: ArtLoader, one_set: Sequence[tuple[Piece, Point | None]], sets: int
) -> tuple[Piece, ...]:
    """Each piece comes with the place for its mark. A lone set needs no marks."""
    if sets == 1:
        return tuple(piece for piece, _ in one_set)
    return tuple(_in_set(loader, p, n, at) for n in range(1, sets + 1) for p, at in one_set)


def _in_set(loader: ArtLoader, piece: Piece, number: int, at: Point | None) -> Piece:
    """`at` is the mark's centre, measured from the art's top left corner; None finds a place."""
    mark = loader.once(("set mark", number), partial(_mark, loader, number))
    panels = tuple(face.points for face in piece.faces) or (piece.outline,)

    def marked(art: Drawing) -> Drawing:
        if at is not None:
            return _marked(art, mark, (at[0], art.height - at[1]))
        size = mark.width, mark.height
        return _marked(art, mark, _mark_position(loader.fonts, art, panels, piece.holes, size))

    return replace(
        piece,
        id=f"set-{number}-{piece.id}",
        name=loader.words("names")("in_set", name=piece.name, number=number),
        set=number,
        front=marked(piece.front),
        back=piece.back and marked(piece.back),
    )


def _mark(loader: ArtLoader, number: int) -> Drawing:
    label, place = phrase(loader.words("names"), "set_mark", number=number)
    fitted_line(loader.fonts, Text(label, (0, 0), "label", 6), _WIDEST_MARK, place)
    context = {"number": number, "label": label, "ems": loader.fonts.width(label, "label", 1) / PT}
    return artwork(loader, "templates/art/set-mark.svg", context)


@lru_cache(maxsize=4096)
def _marked(art: Drawing, mark: Drawing, centre: Point) -> Drawing:
    corner = shift(centre[0] - mark.width / 2, centre[1] - mark.height / 2)
    return Drawing(art.width, art.height, (art, Group((mark,), corner)))


@lru_cache(maxsize=256)
def _mark_position(
    fonts: Fonts,
    art: Drawing,
    panels: tuple[Polygon, ...],
    holes: tuple[Polygon, ...],
    size: tuple[float, float],
) -> Point:
    """The point nearest the bottom centre, in one panel, that avoids text and then symbols."""
    import shapely  # slow to load, and only sets need it

    x, y = size[0] / 2 + _CLEARANCE, size[1] / 2 + _CLEARANCE
    cut_away = shapely.union_all([shapely.Polygon(hole) for hole in holes])
    faces = [shapely.Polygon(panel).buffer(0).difference(cut_away) for panel in panels]
    room = shapely.union_all([face.buffer(-x) for face in faces])
    if room.is_empty:
        room = faces[0].representative_point()
    taken = list(_obstacles(fonts, art.items, IDENTITY))
    for avoiding_type in (True, False):
        shapes = [shape for shape, is_type in taken if is_type == avoiding_type]
        boxes = map(bounds, shapes)
        near = [shapely.box(b.left - x, b.bottom - y, b.right + x, b.top + y) for b in boxes]
        left = room.difference(shapely.union_all(near))
        if left.is_empty and avoiding_type and len(faces) > 1:  # a fold does less harm to a label
            whole = shapely.union_all([face.buffer(0.01) for face in faces])
            mark = corners(grown(Box(-x, -y, x, y), -_CLEARANCE))
            rims = shapely.get_rings(shapely.get_parts(whole))
            shapes += (cut for rim in rims for cut in pairwise(rim.coords))
            swept = ([(a + c, b + d) for a, b in shape for c, d in mark] for shape in shapes)
            near = [shapely.MultiPoint(points).convex_hull for points in swept]
            left = whole.difference(shapely.union_all(near))
        if not left.is_empty:
            room = left
    across, up = shapely.shortest_line(room, shapely.Point(art.width / 2, 0)).coords[0]
    return round(across, 3), round(up, 3)


def _obstacles(
    fonts: Fonts, items: Iterable[Item], matrix: Matrix
) -> Iterator[tuple[Polygon, bool]]:
    """The boxes of the art's text (True) and of its small shapes (False)."""
    for item in items:
        if isinstance(item, Group | Drawing):
            inner = item.matrix.then(matrix) if isinstance(item, Group) else matrix
            yield from _obstacles(fonts, item.items, inner)
        elif isinstance(item, Text):
            wide, high = fonts.width(item.text, item.font, item.size), item.size * PT
            line = rectangle(wide, high, (fonts.left_end(item), item.at[1] - high / 5))
            yield matrix.points(line), True
        elif isinstance(item, Path):
            boxes = (bounds(matrix.points(shape)) for shape in subpaths(item))
            yield from ((corners(b), False) for b in boxes if max(b.width, b.height) < _SYMBOL)
