"""Blocks as HTML: headings, paragraphs, lists and boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from dicepress.book.blocks import (
    TICK_BOXES,
    Block,
    Code,
    Figure,
    Heading,
    Listing,
    Notes,
    PageBreak,
    Paragraph,
    Quote,
    Rule,
    Table,
)
from dicepress.book.compose import BOX_COLOURS, fits_aside
from dicepress.book.lists import without_tick_box
from dicepress.web.colours import palette
from dicepress.web.elements import element, joined
from dicepress.web.figures import figure
from dicepress.web.inline import inline
from dicepress.web.setting import Setting
from dicepress.web.tables import table


class Prose:
    """Writes the blocks that stand under one title. It skips no level of heading."""

    def __init__(self, setting: Setting, title_level: int = 2) -> None:
        self._setting, self._title_level = setting, title_level
        self._open: list[int] = []  # the Markdown levels of the headings that we are under

    def parts(self, blocks: Sequence[Block]) -> Markup:
        """A part for each main heading, which stands beside its text on a wide screen."""
        starts = [n for n, b in enumerate(blocks) if n and isinstance(b, Heading) and b.level <= 2]
        runs = (blocks[a:b] for a, b in zip([0, *starts], [*starts, len(blocks)], strict=True))
        return joined(self._part(run) for run in runs if run)

    def blocks(self, blocks: Sequence[Block]) -> Markup:
        return joined(self._each(blocks))

    def _part(self, blocks: Sequence[Block]) -> Markup:
        ruled = isinstance(blocks[0], Heading) and blocks[0].level <= 2 and not _titles_box(blocks)
        return element("div", self.blocks(blocks), class_="part ruled" if ruled else "part")

    def _each(self, blocks: Sequence[Block]) -> Iterator[Markup]:
        title = None
        for index, block in enumerate(blocks):
            match block:
                case Heading() if _titles_box(blocks[index : index + 2]):
                    title = self._heading(block, self._setting.glyph("odds"), "label")
                case Heading():
                    yield self._heading(block)
                case Paragraph(spans, _, align):
                    side = None if align == "left" else align
                    yield element("p", inline(spans, self._setting), class_=side)
                case Code(lines):
                    # It may scroll sideways, which a keyboard can do only if it takes the focus.
                    yield element("pre", element("code", "\n".join(lines)), tabindex="0")
                case Rule():
                    yield Markup("<hr>")
                case PageBreak():
                    yield element("div", class_="page-break")
                case Notes():
                    yield self._notes(block)
                case Listing():
                    yield self._listing(block)
                case Quote(kind=None):
                    inner = [block.title, *block.blocks] if block.title else block.blocks
                    yield element("blockquote", self.blocks(inner))
                case Quote(kind=str(kind)):
                    yield self._box(block, kind, title)
                    title = None
                case Table():
                    yield table(block, self._setting)
                case Figure():
                    yield figure(block, self._setting)

    def _heading(self, heading: Heading, sign: str = "", kind: str = "") -> Markup:
        self._open = [*(level for level in self._open if level < heading.level), heading.level]
        return element(
            f"h{min(6, self._title_level + len(self._open))}",
            sign,
            inline(heading.text.spans, self._setting),
            class_=kind or self._class_of(heading),
            id=self._setting.anchors.id_for(heading.anchor),
        )

    def _class_of(self, heading: Heading) -> str | None:
        if heading.level != 2:
            return "part-title" if heading.level == 1 else None
        column = self._setting.design.column(self._setting.swatch)
        return "main" if not column.side or fits_aside(heading, column) else "main long"

    def _listing(self, listing: Listing) -> Markup:
        if listing.start is None:
            return element("ul", *map(self._bulleted, listing.items))
        items = [element("li", self.blocks(item)) for item in listing.items]
        # Safari takes a list whose numbers are styled for no list, unless it has the role.
        start, before = str(listing.start), f"counter-reset:step {listing.start - 1}"
        return element("ol", *items, role="list", start=start, style=before)

    def _bulleted(self, item: tuple[Block, ...]) -> Markup:
        tick, rest = without_tick_box(item)
        state = "ticked" if tick == TICK_BOXES[1] else "not_ticked"
        name = self._setting.design.words(state)
        box = tick and element("span", class_=f"tick {state}", role="img", aria_label=name)
        return element("li", box, self.blocks(rest), class_=tick and "task")

    def _notes(self, notes: Notes) -> Markup:
        items = (
            element(
                "li",
                element("span", str(number), class_="number"),
                element("div", self.blocks(blocks)),
                id=self._setting.anchors.id_for(anchor),
            )
            for number, anchor, blocks in notes.listed
        )
        return element("ul", *items, class_="notes", role="list")

    def _box(self, box: Quote, kind: str, heading: Markup | None) -> Markup:
        setting = self._setting
        if kind in BOX_COLOURS:
            setting = replace(setting, swatch=setting.design.loader.swatch(BOX_COLOURS[kind]))
        label = heading or element(
            "p", setting.glyph(kind), box.label or setting.design.words(kind), class_="label"
        )
        title = element("p", inline(box.title.spans, setting), class_="title") if box.title else ""
        return element(
            "div",
            element("div", label, title, class_="side"),
            element("div", self.blocks(box.blocks), class_="body"),
            class_="box wide",
            role=None if heading else "note",
            style=palette(setting.swatch),
        )


def _titles_box(blocks: Sequence[Block]) -> bool:
    """A heading just before the odds is that box's title."""
    return len(blocks) > 1 and isinstance(blocks[1], Quote) and blocks[1].kind == "odds"
