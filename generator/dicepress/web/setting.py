"""What every part of the page is written with."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from dicepress.book.design import Design
from dicepress.book.pictures import glyph
from dicepress.press.colours import Swatch
from dicepress.storage.toml_file import read_words
from dicepress.web.anchors import Anchors
from dicepress.web.art import Art

WORDS = "content/book/web.toml"


@dataclass(frozen=True, slots=True)
class Setting:
    design: Design  # of the full-sized book, for its plan, its words and its charts
    art: Art
    anchors: Anchors
    swatch: Swatch

    def own_words(self, key: str, **context: Any) -> str:
        """Those that the PDF has no use for."""
        loader = self.design.loader
        table = loader.once(WORDS, lambda: read_words(loader.files, WORDS))
        return loader.templates.render_string(table.text(key), context, table.place(key)).strip()

    def glyph(self, name: str, alt: str = "") -> Markup:
        return self.art.svg(glyph(self.design.loader, name, self.swatch.line), alt, kind="glyph")
