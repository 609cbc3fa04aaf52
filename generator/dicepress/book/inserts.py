"""The icons, marks and figures that a template asks for."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from markupsafe import Markup

from dicepress.book.blocks import (
    Figure,
    Ruling,
)
from dicepress.book.ruling_marks import OURS, Mark
from dicepress.errors import RunawayTemplateError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import die_icon, paint
from dicepress.press.drawing import Drawing
from dicepress.press.text import Span

ICON = 1.22  # ems
MOST_FIGURES, MOST_INSERTS = 200, 5000  # in one file


class Inserts:
    """Each stands in the Markdown as an image.

    Nothing is drawn until the template has finished, so no drawing counts against its time.
    """

    def __init__(self) -> None:
        self.spans: dict[str, Callable[[], Span]] = {}
        self.figures: dict[str, Callable[[], Figure]] = {}
        self.context: Mapping[str, Any] = {}  # the template's, once it is running
        # For every template: the mark of a ruling, a line break even in a table, a no-break space.
        self.marks = {
            "ours": self._add(self.spans, lambda: OURS),
            "new_line": self._add(self.spans, partial(Span, "\n")),
            "together": self._add(self.spans, partial(Span, "\N{NO-BREAK SPACE}")),
        }

    def __contains__(self, address: str) -> bool:
        return address in self.spans or address in self.figures

    def figure(self, make: Callable[[], Figure]) -> Markup:
        return self._add(self.figures, make)

    def icon(self, draw: Callable[[], Drawing], height: float = ICON, alt: str = "") -> Markup:
        return self._add(self.spans, lambda: Span(drawing=draw(), height=height, alt=alt))

    def mark(self, ruling: Ruling | None) -> Markup:
        if ruling is None:
            return Markup()
        return self._add(self.spans, partial(Span, link=Mark(ruling.letter, ruling.anchor)))

    def die(self, loader: ArtLoader, face: int | str, colour: str = "") -> Markup:
        face = face if isinstance(face, int | float) else str(face)  # a missing name fails here
        draw = partial(die_icon, loader, face, paint(loader, self.context, colour))
        return self.icon(draw, alt=loader.words("pages")("die_alt", colour=colour, face=face))

    def _add(self, kind: dict[str, Any], make: Callable[[], Span | Figure]) -> Markup:
        address = f"insert:{len(self.spans) + len(self.figures)}"
        kind[address] = make
        if len(self.figures) > MOST_FIGURES or len(self.spans) > MOST_INSERTS:
            raise RunawayTemplateError(
                f"this makes more than {MOST_FIGURES} figures or {MOST_INSERTS:,} icons, which is "
                "past the limit. Look for a runaway loop."
            )
        return Markup(f"![]({address})")
