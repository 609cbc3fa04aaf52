"""The cover: the title and a picture, a tile for each of several games, and the credit."""

import math

from dicepress.book.design import Design
from dicepress.book.glance import Glance
from dicepress.book.openers import badge
from dicepress.book.own_cover import back_panel, own_cover
from dicepress.book.pictures import kit_picture
from dicepress.book.quotes import curled
from dicepress.book.rows import Stack
from dicepress.press.drawing import BLACK, PT, Group, Item, Tag, fitted, tagged
from dicepress.press.house_style import panel
from dicepress.press.pdf_writer import Anchor, Link
from dicepress.press.text import TextStyle, break_lines, set_text
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Box

EDGE = 9  # clear of the printer's margin
GAP = 2
MOST_TILES = 12
NAME = 0.3  # of a tile's height


def cover(design: Design, facts: Glance | None = None) -> Stack:
    """In the page's own coordinates. `facts` are those of the kit's only game."""
    loader, kit, (width, height) = design.loader, design.plan.project.kit, design.page
    left, right = EDGE, width - EDGE
    small = TextStyle("label", design.sizes["caption"], design.smallest, BLACK, "centre", "bottom")
    options = design.plan.options
    key = "booklet_by_hand" if options.sides == "manual" else "booklet"
    how = design.words(key, reverse=options.backs_reversed) if design.booklet else ""
    notes = [curled(kit.credit), how]
    foot = Box(left, EDGE, right, height / 4)
    credit = set_text(
        loader.fonts, "\n".join(filter(None, notes)), foot, small, kit.table.place("credit")
    )
    box = Box(left, EDGE + credit.height + 3.5, right, height - EDGE)
    tiles, links, floor = list[Item](), list[Link](), box.bottom if credit.items else EDGE
    if not design.only_game:
        tiles, links, floor = _tiles(design, box)
    box = box._replace(bottom=floor)
    top = own_cover(design, box, facts) if design.only_game or kit.cover else _title(design, box)
    items = *top, *tiles, *([tagged("P", *credit.items)] if credit.items else [])
    anchor = Anchor("cover", kit.title if design.only_game else "")
    return Stack(height, items, tuple(links), ((anchor, height),))


def back_cover(design: Design, game: GameEntry, facts: Glance) -> Stack:
    """For a booklet of one game that has nothing else to put there."""
    width, height = design.page
    items = back_panel(design, game, Box(EDGE, EDGE, width - EDGE, height - EDGE), facts)
    return Stack(height, tuple(items), (), ())


def _title(design: Design, box: Box) -> list[Item]:
    loader, kit = design.loader, design.plan.project.kit
    low = loader.ink == "low"
    ground, inset = loader.swatch("cover"), 0.06 * box.width
    left, right, top = box.left + inset, box.right - inset, box.top - 0.09 * box.height
    size, least = design.sizes["cover"], design.smallest
    style = TextStyle("display", size, least, ground.on, "centre", leading=0.95)
    room = Box(left, top - 0.3 * box.height, right, top)
    name = set_text(loader.fonts, curled(kit.title), room, style, kit.table.place("title"))
    top -= name.height + 0.08 * name.size * PT
    sun = ground.line if low else loader.swatch("sun").strong
    style = TextStyle("display-italic", max(least, 0.42 * size), least, sun, "centre")
    room = Box(left, top - 0.14 * box.height, right, top)
    more = set_text(loader.fonts, curled(kit.subtitle), room, style, kit.table.place("subtitle"))
    top -= more.height + 3
    art = kit_picture(design, ground.on)
    return [
        panel(box, None if low else ground.fill, ground.line if low else None, 4),
        fitted(art, box.width - 8, top - box.bottom - 5, (box.left + 4, box.bottom + 5)),
        tagged("H1", *name.items),
        *([tagged("P", *more.items)] if more.items else []),
    ]


def _tiles(design: Design, box: Box) -> tuple[list[Item], list[Link], float]:
    """The games' tiles at the bottom of the box, their links, and the y of their top."""
    shown = design.plan.games[:MOST_TILES]
    count = math.ceil(len(shown) / 4)
    height = min(0.145, 0.33 / max(count, 1)) * design.page[1]
    tiles = []
    for row in range(count):
        across = (row + 1) * len(shown) // count - row * len(shown) // count
        pitch, bottom = (box.width + GAP) / across, box.bottom + (count - 1 - row) * (height + GAP)
        lefts = (box.left + index * pitch for index in range(across))
        tiles += [Box(left, bottom, left + pitch - GAP, bottom + height) for left in lefts]
    pairs = list(zip(shown, tiles, strict=True))
    named = all(_name_fits(design, entry, tile) for entry, tile in pairs)
    links = [Link(tile, entry.id, entry.title, Tag("Link")) for entry, tile in pairs]
    items: list[Item] = []
    for (entry, tile), link in zip(pairs, links, strict=True):
        drawn = _tile(design, entry, tile, named)
        drawn = drawn if named else [tagged("Figure", *drawn, alt=entry.title)]
        items.append(tagged("P", Group(tuple(drawn), tag=link.tag)))
    return items, links, box.bottom + count * (height + GAP)


def _name_box(tile: Box) -> Box:
    return Box(tile.left + 1, tile.bottom + 0.5, tile.right - 1, tile.bottom + NAME * tile.height)


def _name_fits(design: Design, entry: GameEntry, tile: Box) -> bool:
    """If any name does not, as in a large-print booklet, the tiles show only emblems."""
    room, style = _name_box(tile), TextStyle("display", design.smallest)
    place = entry.table.place("title")
    lines = break_lines(design.loader.fonts, curled(entry.title), room.width, style, place)
    return len(lines) * style.size * PT <= room.height


def _tile(design: Design, entry: GameEntry, tile: Box, named: bool) -> list[Item]:
    loader, swatch = design.loader, design.loader.game_swatch(entry.id)
    below = (NAME if named else 0.08) * tile.height
    size = min(0.92 * tile.height - below, 0.85 * tile.width)
    middle = (tile.bottom + below + tile.top - 0.08 * tile.height) / 2
    items = [panel(tile, swatch.fill, radius=3), badge(loader, entry, tile.centre[0], middle, size)]
    if named:
        points = max(
            design.smallest, design.sizes["subheading" if design.booklet else "heading"] - 1
        )
        style = TextStyle("display", points, design.smallest, swatch.on, "centre", "middle", 0.95)
        items += set_text(loader.fonts, curled(entry.title), _name_box(tile), style).items
    return items
