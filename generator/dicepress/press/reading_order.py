"""A page's items, divided into the runs that a screen reader reads and those that it skips."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from dicepress.press.drawing import PT, Group, Item, Path, Tag, Text, points_of
from dicepress.press.fonts import Fonts
from dicepress.shapes.packing import corners
from dicepress.shapes.plane import IDENTITY, Box, Matrix, Point, bounds

# These hold text. Anything else that has no tag of its own, such as a panel, is decoration.
TEXT_BLOCKS = {"P", "Lbl", "TH", "TD", "Caption", "Reference", *(f"H{n}" for n in range(1, 7))}
INLINE = {"Link", "Span", "Code"}


@dataclass(slots=True)
class Run:
    """Items that are drawn one after another, for one element or as decoration."""

    tags: tuple[Tag, ...]  # outermost first; none for decoration
    items: list[Item]
    matrix: Matrix  # from the items to the page

    @property
    def box(self) -> Box | None:
        points = list(_points(self.items, self.matrix))
        return bounds(points) if points else None


@dataclass(frozen=True, slots=True)
class Nest:
    """A group that holds several runs."""

    group: Group
    parts: Sequence["Run | Nest"]


def runs_of(items: Iterable[Item], fonts: Fonts) -> list[Run | Nest]:
    parts = _divided(items, (), IDENTITY)
    read = [run for run in _flat(parts) if run.tags and run.items]
    for run, following in pairwise([*read, None]):
        if run and run.tags[-1].kind != "Figure":
            _end_line(run, following, fonts)
    return parts


def _divided(items: Iterable[Item], tags: tuple[Tag, ...], matrix: Matrix) -> list[Run | Nest]:
    parts: list[Run | Nest] = []
    reads = bool(tags) and (tags[-1].kind in TEXT_BLOCKS or tags[-1].kind in INLINE)
    for item in items:
        last = parts[-1] if parts else None
        if isinstance(item, Text) and reads:
            parts.append(Run(tags, [item], matrix))
        elif isinstance(item, Group) and item.tag and item.tag.kind == "Figure" and item.tag.alt:
            parts.append(Run((*tags, item.tag), [item], matrix))
        elif isinstance(item, Group) and _is_read(item, reads):
            inner = (*tags, item.tag) if item.tag else tags
            own = _divided(item.items, inner, item.matrix.then(matrix))
            # An element keeps its place even if it is empty, as a table's cell must.
            parts.append(Nest(item, [Run(inner, [], matrix), *own] if item.tag else own))
        elif isinstance(last, Run) and not last.tags:
            last.items.append(item)
        else:
            parts.append(Run((), [item], matrix))
    return parts


def _is_read(group: Group, text_too: bool) -> bool:
    if group.is_layer or (group.clip and not group.clip.segments):
        return False
    if group.tag:
        return group.tag.kind != "Artifact" and (group.tag.kind != "Figure" or bool(group.tag.alt))
    return any(
        _is_read(item, text_too) if isinstance(item, Group) else text_too and isinstance(item, Text)
        for item in group.items
    )


def _flat(parts: Iterable[Run | Nest]) -> Iterator[Run]:
    for part in parts:
        yield from _flat(part.parts) if isinstance(part, Nest) else (part,)


def _end_line(run: Run, following: Run | None, fonts: Fonts) -> None:
    """Adds the space that a line break took away, or the words on each side would be one."""
    (text,) = run.items
    if not isinstance(text, Text) or text.text[-1:] in " \N{NO-BREAK SPACE}-–—":
        return
    if following:
        if _block(following) is not _block(run):
            return
        after = following.items[0]
        if isinstance(after, Text):
            x, y = run.matrix.point((fonts.left_end(text), text.at[1]))
            next_x, next_y = following.matrix.point((fonts.left_end(after), after.at[1]))
            # Only on one line is the gap worth measuring. A superscript is on the same one.
            if abs(next_y - y) < 0.6 * max(text.size, after.size) * PT:
                gap = next_x - x - fonts.width(text.text, text.font, text.size)
                if gap < 0.5 * text.size * PT:
                    return
    start = fonts.left_end(text), text.at[1]
    run.items[0] = replace(text, text=f"{text.text} ", at=start, anchor="start")


def _block(run: Run) -> Tag | None:
    return next((tag for tag in reversed(run.tags) if tag.kind in TEXT_BLOCKS), None)


def _points(items: Iterable[Item], matrix: Matrix) -> Iterator[Point]:
    """Enough of them to bound a figure."""
    for item in items:
        if isinstance(item, Group):
            yield from _points([item.clip] if item.clip else item.items, item.matrix.then(matrix))
        elif isinstance(item, Path):
            if points := [point for segment in item.segments for point in points_of(segment)]:
                yield from matrix.points(corners(bounds(points)))
        elif isinstance(item, Text):
            yield matrix.point(item.at)
        else:
            yield from matrix.points(corners(Box(0, 0, item.width, item.height)))
