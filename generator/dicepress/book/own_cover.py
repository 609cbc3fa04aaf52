"""A cover of a designer's own: their picture, or else their game's emblem."""

from dataclasses import replace
from typing import NamedTuple

from dicepress.book.cover_art import cover_art
from dicepress.book.design import Column, Design
from dicepress.book.glance import Glance
from dicepress.book.lines import lines
from dicepress.book.marks import at
from dicepress.book.openers import badge, fact_spans
from dicepress.book.pictures import book_art, has_own_picture
from dicepress.book.quotes import curled
from dicepress.book.rows import Row, stack
from dicepress.press.drawing import PT, WHITE, Drawing, Group, Item, Path, fitted, rounded, tagged
from dicepress.press.house_style import panel
from dicepress.press.pictures import Window
from dicepress.press.text import TextStyle, set_text
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Box

CORNER = 4
PORTRAIT = 1.1  # height over width
LEAST_KEPT = 0.6  # of a portrait picture that is cropped to fill the cover


class _Block(NamedTuple):
    """Items that hang from y = 0."""

    height: float = 0
    items: tuple[Item, ...] = ()


def own_cover(design: Design, box: Box, facts: Glance | None) -> list[Item]:
    """With `facts`, those of the kit's only game."""
    window = Window(box.width, box.height, cover=True, anchor=None)
    art, game = cover_art(design.plan, design.loader, window), design.only_game
    lettered = design.plan.project.kit.cover_has_title
    if art and art.height >= PORTRAIT * art.width:
        if lettered:  # so none of it may be cut off or covered
            return [_framed(design, art, box)]
        shapes = art.height / art.width, box.height / box.width
        if min(shapes) / max(shapes) >= LEAST_KEPT:
            return _filled(design, box, art, facts)
    margin = 0.06 * box.height
    title = _Block() if lettered else _title(design, box, 0.3 * box.height)
    is_plain = not (art or design.plan.project.kit.subtitle or (game and game.tagline))
    foot = _foot(design, box, facts, game.pitch if game and is_plain else "")
    top, bottom = box.top - margin, box.bottom + 0.8 * margin + foot.height
    room = box._replace(bottom=bottom + 0.7 * margin, top=top - title.height - 0.7 * margin)
    behind: list[Item] = []
    if art:
        k = min(room.width / art.width, room.height / art.height)
        spare = room.height - k * art.height  # shared out, so that the words stay near the picture
        top, bottom = top - spare / 4, bottom + spare / 4
        inset = 0 if spare > 1 else room.width / 20  # it runs to the edges, or keeps clear of them
        room = room._replace(left=room.left + inset, right=room.right - inset)
        shown = _framed(design, art, room, CORNER if inset else 0)
    elif has_own_picture(design.loader) or not game:
        art = book_art(design.loader, "cover", {}, design.swatch.on)
        shown = fitted(art, room.width - 8, room.height, (room.left + 4, room.bottom))
    else:
        *behind, shown = _emblem(design, game, box, room)
    words = at(0, top, *title.items), shown, at(0, bottom, *foot.items)
    return [_ground(design, box), *behind, *words]


def back_panel(design: Design, game: GameEntry, box: Box, facts: Glance) -> list[Item]:
    foot, side = _foot(design, box, facts, game.pitch), 0.3 * box.width
    top = box.centre[1] + (side + 12 + foot.height) / 2
    *behind, shown = _emblem(design, game, box, box._replace(bottom=top - side, top=top))
    return [_ground(design, box), *behind, shown, at(0, top - side - 12, *foot.items)]


def cover_alt(design: Design) -> str:
    kit = design.plan.project.kit
    return kit.cover_alt or design.loader.words("pages")("cover_alt", title=kit.title)


def _ground(design: Design, box: Box) -> Path:
    swatch, low = design.swatch, design.loader.ink == "low"
    return panel(box, None if low else swatch.fill, swatch.line if low else None, CORNER)


def _filled(design: Design, box: Box, art: Drawing, facts: Glance | None) -> list[Item]:
    """The picture, with the title on a plate at its top and the facts on one at its foot."""
    k, (x, y) = max(box.width / art.width, box.height / art.height), box.centre
    picture = at(x - k * art.width / 2, y - k * art.height / 2, art, scale=k)
    inset, fill = 0.055 * box.width, design.swatch.fill
    room = Box(box.left + inset, box.bottom + inset, box.right - inset, box.top - inset)
    title, foot = _title(design, room, 0.2 * box.height), _foot(design, room, facts)
    items = [
        _described(design, Group((picture,), clip=Path(rounded(box, CORNER)))),
        panel(room._replace(bottom=room.top - title.height - 1.2 * inset), fill, radius=CORNER),
        at(0, room.top - 0.55 * inset, *title.items),
    ]
    if foot.items:
        plate = room._replace(top=room.bottom + foot.height + 6)
        items += panel(plate, fill, radius=CORNER), at(0, plate.top - 3, *foot.items)
    return items


def _framed(design: Design, art: Drawing, room: Box, corner: float = CORNER) -> Item:
    """On white, which is what a picture with clear parts was drawn on."""
    k, (x, y) = min(room.width / art.width, room.height / art.height), room.centre
    across, down = k * art.width / 2, k * art.height / 2
    frame = Box(x - across, y - down, x + across, y + down)
    picture = panel(frame, WHITE, radius=0), at(frame.left, frame.bottom, art, scale=k)
    return _described(design, Group(picture, clip=Path(rounded(frame, corner))))


def _described(design: Design, picture: Item) -> Item:
    kit = design.plan.project.kit
    if not kit.cover_has_title:
        return tagged("Figure", picture, alt=cover_alt(design))
    return tagged("H1", tagged("Figure", picture, alt=kit.cover_alt or kit.title))


def _emblem(design: Design, game: GameEntry, box: Box, room: Box) -> list[Item]:
    """The rays, and then the emblem."""
    side, (x, y) = min(0.62 * room.width, room.height / 1.16), room.centre
    shape = {"width": box.width, "height": box.height, "x": x - box.left, "y": box.top - y}
    rays = book_art(design.loader, "rays", {**shape, "r": side / 2}, design.swatch.on)
    behind = Group((at(box.left, box.bottom, rays),), clip=Path(rounded(box, CORNER)))
    return [behind, badge(design.loader, game, x, y, side)]


def _title(design: Design, box: Box, deepest: float) -> _Block:
    """The kit's title, over its subtitle or else its only game's tagline."""
    kit, game, fonts = design.plan.project.kit, design.only_game, design.loader.fonts
    ink, least, inset = design.swatch.on, design.smallest, 0.06 * box.width
    room = Box(box.left + inset, -deepest, box.right - inset, 0)
    size = design.sizes["cover"] * (1.4 if len(kit.title) <= 14 else 1)
    is_games = game and game.title == kit.title
    place = (game.table if game and is_games else kit.table).place("title")
    name = set_text(
        fonts,
        curled(kit.title),
        room,
        TextStyle("display", size, least, ink, "centre", leading=0.95),
        place,
    )
    text, place = kit.subtitle, kit.table.place("subtitle")
    if game and not text:
        text, place = game.tagline[:1].upper() + game.tagline[1:], game.table.place("tagline")
    top = -name.height - 0.08 * name.size * PT
    style = TextStyle(
        "display-italic", max(least, 0.4 * design.sizes["cover"]), least, ink, "centre"
    )
    more = set_text(
        fonts, curled(text), room._replace(bottom=top - deepest / 2, top=top), style, place
    )
    items = tagged("H1", *name.items), *([tagged("P", *more.items)] if more.items else [])
    return _Block(more.height - top if more.items else name.height, items)


def _foot(design: Design, box: Box, facts: Glance | None, pitch: str = "") -> _Block:
    """The pitch, over the players and the time."""
    if not (facts and (game := design.only_game)):
        return _Block()
    ink, inset = design.swatch.on, 0.05 * box.width
    column = design.column(design.swatch).within(box.left + inset, box.width - 2 * inset)
    k = 1 if design.booklet or design.large else 1.25
    said = column.font("body-italic", k * design.sizes["pitch"], ink, 1.25).aligned("centre")
    rows = lines(said, curled(pitch), game.table.place("pitch"))
    if len(rows) > 1:
        rows = _evened(said, curled(pitch), len(rows)) or rows
    band = column.font("label-bold", k * design.sizes["body"], ink, 1.4).aligned("centre")
    rows = rows if stack(rows).height < box.height / 5 else []  # the rules open with it too
    rows += lines(
        band, fact_spans(design, replace(facts, luck=""), ink)[:-1], gap=said.em * bool(rows)
    )
    return _Block(stack(rows).height, stack(rows).items)


def _evened(column: Column, text: str, count: int) -> list[Row]:
    """Centred lines of even length, or none if they cannot be had."""
    for share in (0.55, 0.66, 0.78, 0.9):
        narrower = column.within(column.left + (1 - share) * column.width / 2, share * column.width)
        if len(rows := lines(narrower, text)) == count:
            return rows
    return []
