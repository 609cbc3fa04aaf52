"""Loads art, each piece only once, in a theme's colours and fonts and for one ink."""

import logging
import posixpath
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from dicepress.errors import InputError, unknown
from dicepress.press.colours import Swatch, swatch_of
from dicepress.press.drawing import BLACK, Drawing
from dicepress.press.fonts import Fonts
from dicepress.press.pdf_streams import Encoder
from dicepress.press.pictures import A4_PAGE, Window, read_picture
from dicepress.press.svg.support import AS_PIXELS
from dicepress.press.theme import Theme
from dicepress.storage.cache import Cache, note_warnings
from dicepress.templating.colour_names import parse_colour
from dicepress.templating.templates import Templates
from dicepress.templating.words import Words

if TYPE_CHECKING:
    from dicepress.press.svg.reading import Converted

T = TypeVar("T")
log = logging.getLogger(__name__)

MOST_NESTED = 4


class Source(Hashable, Protocol):
    """Where linked pictures are read from; a project's `Files` is one."""

    def read_once(self, path: str, place: str | None = None) -> bytes: ...


class ArtLoader:
    def __init__(
        self, theme: Theme, templates: Templates, ink: str = "colour", games: Collection[str] = ()
    ) -> None:
        """`games` are the ids that may be used as colours."""
        self.theme, self.templates, self.files, self.ink = theme, templates, templates.files, ink
        self.fonts = Fonts(theme, self.files)
        self.encoder = Encoder(self.fonts, ink)
        self._games, self._cache = games, Cache()
        self._warned: dict[tuple[str, str], str] = {}
        self._nesting = 0
        self._linked: dict[str, Callable[[Window], Drawing]] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, made only the first time that this loader is asked for `key`."""
        return self._cache.get(key, self.files, make)

    def words(self, name: str) -> Words:
        """Those of content/book/NAME.toml."""
        return Words(self.templates, name)

    def swatch(self, colour: str, place: str | None = None) -> Swatch:
        """For a theme colour's name, a game's id, a CSS name or "#rrggbb"."""
        name = colour.strip().lower()
        if name not in self.theme.colours and (name in self.theme.games or name in self._games):
            return self.game_swatch(name)
        value = self.theme.colours.get(name) or parse_colour(name)
        if value is None:
            choices = [*self.theme.colours, "any CSS colour name", '"#rrggbb"']
            raise unknown("colour", colour, choices, place)
        return swatch_of(value, self.ink)

    def game_swatch(self, game_id: str) -> Swatch:
        return swatch_of(self.game_colour(game_id), self.ink)

    def game_colour(self, game_id: str) -> str:
        return self.theme.game_colour(game_id)

    def art(
        self,
        path: str,
        context: Mapping[str, Any] | None = None,
        colour: str = BLACK,
        window: Window | None = None,
    ) -> Drawing:
        """A Jinja SVG template, drawn. `colour` is its currentColor."""
        names = {"swatch": self.swatch, "ink": self.ink, **(context or {})}
        rendered = self.templates.render(path, names, "svg")
        return self.svg(_encoded(rendered.text), path, colour, locate=rendered.place, window=window)

    def link_to(self, key: str, draw: Callable[[Window], Drawing]) -> str:
        """A link by which an <image> shows what `draw` gives. `key` must say what that is."""
        link = f"art:{sha256(key.encode(errors='replace')).hexdigest()[:16]}"
        self._linked[link] = draw
        return link

    def svg(
        self,
        data: bytes,
        path: str,
        colour: str = BLACK,
        *,
        files: Source | None = None,
        locate: Callable[[int], str] | None = None,
        cairo: bool = False,
        window: Window | None = None,
    ) -> Drawing:
        """SVG bytes, drawn. Links lead from `path` through `files`; `locate` names a line.

        `window` is where it prints, and sets the resolution of any pixels in it.
        """
        locate = locate or (lambda line: f"{path}:{line}")
        links = (posixpath.dirname(path), files) if b"href" in data.replace(b"\0", b"") else None
        key = sha256(data).digest(), colour, cairo, links
        convert = partial(self._convert, data, path, colour, files, locate, cairo, window)
        found, made_for = self.once(key, lambda: (convert(), window))
        if found.has_pixels and made_for != window:
            found = self.once((key, window), convert)
        self._warn(path, locate, found.warnings)
        return found.drawing

    def picture(
        self,
        path: str,
        place: str | None,
        colour: str = BLACK,
        *,
        files: Source | None = None,
        window: Window = A4_PAGE,
        cairo: bool = False,
    ) -> Drawing:
        """An SVG or a bitmap file. `place` is where it was asked for."""
        data = (files or self.files).read_once(path, place)
        return self._picture(data, path, place, colour, files, window, cairo)

    def _picture(
        self,
        data: bytes,
        path: str,
        place: str | None,
        colour: str,
        files: Source | None,
        window: Window,
        cairo: bool,
    ) -> Drawing:
        if not data[:999].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
            key = sha256(data).digest(), window
            return self.once(key, lambda: read_picture(data, path, place, window))
        draw = partial(self.svg, data, path, colour, files=files, cairo=cairo, window=window)
        return self._nested(draw, path, place)

    def _warn(self, path: str, locate: Callable[[int], str], warnings: Mapping[str, int]) -> None:
        for message, line in warnings.items():
            key = path, AS_PIXELS if message.startswith(AS_PIXELS) else message
            if key not in self._warned:
                self._warned[key] = f"{locate(line)}: {message}"
                log.warning("%s", self._warned[key])
            note_warnings([self._warned[key]])

    def _nested(self, draw: Callable[[], Drawing], path: str, place: str | None) -> Drawing:
        if self._nesting >= MOST_NESTED:
            raise InputError(
                f'"{path}" shows itself, or lies more than {MOST_NESTED} pictures deep. '
                "Remove the link.",
                place,
            )
        self._nesting += 1
        try:
            return draw()
        finally:
            self._nesting -= 1

    def _convert(
        self,
        data: bytes,
        path: str,
        colour: str,
        files: Source | None,
        locate: Callable[[int], str],
        cairo: bool,
        window: Window | None,
    ) -> "Converted":
        from dicepress.press.svg import document, reading, rendering  # most decks have no SVG

        def follow(link: str, place: str, shown_in: Window) -> Drawing:
            if link in self._linked:
                return self._nested(partial(self._linked[link], shown_in), path, place)
            if link.startswith("data:"):
                name, content = path, document.embedded(link, place)
            else:
                name = document.linked_path(link, path, place)
                content = (files or self.files).read_once(name, place)
            return self._picture(content, name, place, colour, files, shown_in, cairo)

        root = document.parse_svg(data, locate)
        root.set("color", colour)
        renderer, warn = (
            self.once("renderer", rendering.Renderer),
            partial(self._warn, path, locate),
        )
        job = reading.Reading(self.fonts, locate, follow, renderer, warn, window, cairo)
        return reading.converted(root, job)


def _encoded(text: str) -> bytes:
    """UTF-8, whatever encoding the file declared before it was read as text."""
    return re.sub(r"^(\s*)<\?xml[^>]*\?>", r"\1", text).encode()
