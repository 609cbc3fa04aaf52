"""The markers of a list's items: bullets, numbers and tick boxes."""

from dataclasses import replace

from dicepress.book.blocks import TICK_BOXES, Block, Paragraph
from dicepress.book.design import Column
from dicepress.press.drawing import Group, Item, tagged
from dicepress.press.house_style import number_tab, panel, stroke
from dicepress.shapes.plane import Box


def without_tick_box(item: tuple[Block, ...]) -> tuple[str, tuple[Block, ...]]:
    """The box that an item opens with, if any, which stands in for its bullet; and the rest."""
    match item:
        case [Paragraph(spans=[first, *others]) as text, *rest] if first.text[:1] in [*TICK_BOXES]:
            spans = replace(first, text=first.text[1:].lstrip()), *others
            return first.text[0], (replace(text, spans=spans), *rest)
    return "", item


def marker(number: int | None, tick: str, column: Column, y: float, width: float) -> Item:
    em, swatch = column.em, column.swatch
    if tick:
        return _tick_box(column, y, tick == TICK_BOXES[1])
    if number is None:
        r, x = 0.19 * em, column.left + 0.35 * em
        return Group((panel(Box(x - r, y - r, x + r, y + r), swatch.line, radius=r),))
    size = max(column.design.smallest, 0.8 * column.style.size)
    tab = Box(column.left, y - 0.6 * em, column.left + width, y + 0.6 * em)
    return tagged(
        "Lbl", *number_tab(column.design.loader, swatch, tab, str(number), size, 0.35 * em)
    )


def _tick_box(column: Column, y: float, ticked: bool) -> Item:
    """Drawn, since a font's is too faint and small for a pencil."""
    side, left, ink = 0.86 * column.em, column.left + 0.15, column.swatch.line
    box = panel(Box(left, y - side / 2, left + side, y + side / 2), None, ink, 0.16 * side)
    corners = ((left + a * side, y + b * side) for a, b in ((0.22, 0), (0.43, -0.23), (0.79, 0.25)))
    tick = [stroke(ink, 0.14 * side, *corners)] * ticked
    alt = column.design.words("ticked" if ticked else "not_ticked")
    return tagged("Lbl", tagged("Figure", box, *tick, alt=alt))
