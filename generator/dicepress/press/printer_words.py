"""The printer test's words, from content/book/printer-test.toml, ready to set."""

from dataclasses import dataclass, replace

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Item, Text, tagged
from dicepress.press.lines import fitted_line
from dicepress.press.text import Span
from dicepress.templating.words import Words

LEFT = 18.0


@dataclass(frozen=True, slots=True)
class PrinterWords:
    loader: ArtLoader
    in_kit: bool = False  # the copy that names no option

    def __call__(self, key: str, /, **context: object) -> str:
        return self._words(self._key(key), **context)

    def paragraphs(self, key: str, /, **context: object) -> str:
        return "\n\n".join(self._words.paragraphs(self._key(key), **context))

    def place(self, *keys: str) -> str:
        return self._words.place(*map(self._key, keys))

    def line(self, key: str, style: Text, room: float, **context: object) -> Text:
        """`style` is an empty text that says where and how to set it."""
        line = replace(style, text=self(key, **context))
        return fitted_line(self.loader.fonts, line, room, self.place(key), max(6, 0.6 * style.size))

    def heading(self, key: str, y: float, room: float) -> Item:
        style = Text("", (LEFT, y), "display", 15, self.loader.swatch("cover").line)
        return tagged("H2", self.line(key, style, room))

    @property
    def _words(self) -> Words:
        return self.loader.words("printer-test")

    def _key(self, key: str) -> str:
        return f"{key}_in_kit" if self.in_kit and f"{key}_in_kit" in self._words else key


def with_bold(text: str) -> list[Span]:
    """Words between asterisks are bold."""
    parts = enumerate(text.split("*"))
    return [Span(part, font="label-bold" if n % 2 else None) for n, part in parts if part]
