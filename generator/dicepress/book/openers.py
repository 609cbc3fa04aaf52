"""The title blocks of chapters, cards and the book's own pages."""

from dataclasses import replace

from dicepress.book.blocks import Paragraph
from dicepress.book.design import Column, Design
from dicepress.book.edition_mark import edition_words
from dicepress.book.glance import Glance
from dicepress.book.lines import balanced, lines
from dicepress.book.marks import at
from dicepress.book.pictures import glyph, kit_picture
from dicepress.book.quotes import curled
from dicepress.book.rows import KEEP, Row, Stack, inside, side_by_side, stack
from dicepress.pieces.diagrams import emblem
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Item, Tag, fitted
from dicepress.press.house_style import opener_panels, panel
from dicepress.press.pdf_writer import Anchor
from dicepress.press.text import Span
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Box


def badge(loader: ArtLoader, entry: GameEntry, x: float, y: float, size: float) -> Item:
    """The game's emblem, centred on (x, y)."""
    return fitted(emblem(loader, entry), size, size, (x - size / 2, y - size / 2))


def opener(entry: GameEntry, facts: Glance, column: Column) -> Row:
    """A panel in the game's colour, over a band that gives its players, time and luck.

    After the game's own cover, its name gives way to a title for the rules.
    """
    design, swatch, whole = column.design, column.swatch, column.whole()
    indent = column.side or (30 if design.booklet else 40)
    text = whole.within(whole.left + indent, whole.width - indent - 5)
    size, place = design.sizes["chapter"], entry.table.place
    tagline = curled(entry.tagline).upper() if not design.large else curled(entry.tagline)
    above, name = (tagline, place("tagline")), (curled(entry.title), place("title"))
    if (title := chapter_title(design, entry)) != entry.title:
        above, name = name, (title, design.loader.words("pages").place("rules"))
    words = _title_first(
        lines(text.font("label-bold", "caption", swatch.on, 1.2), *above),
        lines(text.font("display", size, swatch.on, 1.05), *name, kind="H1"),
        balanced(
            text.font("body-italic", "pitch", swatch.on, 1.22),
            curled(entry.pitch),
            place("pitch"),
            0.6,
        ),
    )
    depth = max(words.height + 8, indent - 6)
    spans = fact_spans(design, facts, swatch.line)
    room = text if column.side else whole.padded(4).aligned("centre")
    band = stack(_with_edition(entry, spans, room.font("label-bold", "small", swatch.line), column))
    height = depth + band.height + 3.6
    items = (
        *opener_panels(Box(whole.left, -height, whole.right, 0), depth, swatch),
        badge(design.loader, entry, whole.left + indent / 2, -depth / 2, indent - 12),
        at(0, (words.height - depth) / 2, *words.items),
        at(0, -depth - 1.8, *band.items),
    )
    return Row(height, items, cost=KEEP, anchor=Anchor(entry.id, title))


def chapter_title(design: Design, entry: GameEntry) -> str:
    on_the_cover = design.only_game and entry.title == design.plan.project.kit.title
    return (design.loader.words("pages")("rules") if on_the_cover else "") or entry.title


def fact_spans(design: Design, facts: Glance, colour: str) -> list[Span]:
    """The players, time and luck, each after its sign."""
    spans: list[Span] = []
    for name, fact in (("players", facts.players), ("time", facts.time), ("luck", facts.luck)):
        if fact:
            art, alt = glyph(design.loader, name, colour), design.words(f"{name}_alt")
            words = Span(f" {fact}".replace(" ", "\N{NO-BREAK SPACE}"))
            spans += [Span(drawing=art, height=1.25, alt=alt), words, Span(" " * 7)]
    return spans


def _with_edition(entry: GameEntry, facts: list[Span], band: Column, column: Column) -> list[Row]:
    """The mark stands under the emblem, or else after the facts, or else on a line of its own."""
    words, place = edition_words(column.design.words, entry), column.design.words.place("edition")
    plain, quiet = lines(band, facts), band.font("label", "caption", band.swatch.line)
    if column.side:
        under = quiet.within(column.whole().left, column.side).aligned("centre")
        under = replace(under, style=replace(under.style, leading=band.style.leading * 1.06))
        return [side_by_side([plain, lines(under, words, place)])]
    joined = lines(band, [*facts, Span(words, font="label")], place)
    return joined if len(joined) == len(plain) else plain + lines(quiet, words, place)


def title(key: str, column: Column, below: float = 2) -> Row:
    """The title of one of the book's own pages; `key` names its words and its anchor."""
    words = column.design.words
    text = Paragraph((Span(words(key)),), words.place(key))
    return page_title(text, Anchor(key, words(key)), column, below)


def page_title(text: Paragraph, anchor: Anchor, column: Column, below: float = 2) -> Row:
    size = 0.85 * column.design.sizes["chapter"]
    styled = column.whole().font("display", size, column.swatch.line, 1.1)
    words = stack(lines(styled, text.spans, text.place, kind="H1"))
    return Row(words.height + below, words.items, cost=KEEP, links=words.links, anchor=anchor)


def masthead(column: Column, above: str, heading: str, pitch: str, place: str | None = None) -> Row:
    """A title block in the style of the cover. `place` is where the line `above` it is from."""
    design, swatch, whole = column.design, column.swatch, column.whole()
    art = kit_picture(design, swatch.on)
    text = whole.within(whole.left + 7, whole.width - 70)
    name = curled(above).upper()
    words = _title_first(
        lines(text.font("label-bold", "caption", swatch.on, 1.2), name, place),
        lines(text.font("display", "chapter", swatch.on, 1.1), heading, kind="H1"),
        balanced(text.font("body-italic", "pitch", swatch.on, 1.22), pitch),
    )
    height = words.height + 9
    items = (
        panel(Box(whole.left, -height, whole.right, 0), swatch.fill, radius=3.5),
        badge(design.loader, game, whole.right - 21, -height / 2, min(height - 7, 30))
        if (game := design.only_game)
        else fitted(art, 58, height - 3, (whole.right - 62, 1.5 - height)),
        at(0, -4.5, *words.items),
    )
    return Row(height, items)


def _title_first(above: list[Row], name: list[Row], below: list[Row]) -> Stack:
    """The line above a title is drawn after it, so that a screen reader has the title first."""
    words, start, end = stack(above + name + below), len(above), len(above + name)
    return replace(words, items=words.items[start:end] + words.items[:start] + words.items[end:])


def banner(
    entry: GameEntry,
    note: str,
    column: Column,
    size: float,
    link: Tag | None = None,
    edition: str = "",
) -> Row:
    """A small opener with no background: the emblem, the title, and a note or `link`."""
    side = 2.5 * size * PT
    text = column.within(column.left + side + 2, column.width - side - 2)
    ink = column.swatch.on
    small = lines(text.font("label", 0.58 * size, ink, 1.2), note, kind=None)
    words = stack(
        lines(
            text.font("display", size, ink, 1.05),
            curled(entry.title),
            entry.table.place("title"),
            kind="H2",
        )
        + inside(Tag("P"), inside(link, small) if link else small)
        + (lines(text.font("label", 0.48 * size, ink, 1.25), edition) if edition else [])
    )
    height = max(side, words.height)
    mark = badge(column.design.loader, entry, column.left + side / 2, -height / 2, side)
    return Row(height, (mark, at(0, (words.height - height) / 2, *words.items)))
