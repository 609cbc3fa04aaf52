"""All that drawing needs: the project, its theme and fonts, the ink, and art read once."""

import logging
import posixpath
import re
import zlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from dicepress.errors import InputError, unknown
from dicepress.press.colours import Swatch, parse_colour, swatch_of
from dicepress.press.drawing import BLACK, Drawing
from dicepress.press.fonts import Fonts
from dicepress.press.pictures import read_picture
from dicepress.press.theme import read_theme
from dicepress.project.project import Project

__all__ = ["ArtLoader", "Swatch"]

log = logging.getLogger(__name__)

PALETTE = ("#a8442a", "#2f6f8f", "#6b7a1f", "#8a3f86", "#1f7a5c", "#9a5b13", "#4a4fa3")
DRAWINGS_KEPT = 2000
MOST_NESTED = 4


class _Converted(NamedTuple):
    drawing: Drawing
    warnings: dict[str, int]  # each with its line
    linked: dict[str, Drawing]  # the files that it shows, as they were then


_CONVERTED: dict[tuple[object, ...], _Converted] = {}  # by content, for the life of the process


class Source(Protocol):
    """Where linked pictures are read from; `project.files` is one."""

    def read_bytes(self, path: str, place: str | None = None) -> bytes: ...


class ArtLoader:
    def __init__(self, project: Project, ink: str = "colour") -> None:
        self.project = project
        self.theme = read_theme(project.files)
        self.ink = ink
        self.fonts = Fonts(self.theme, project.files)
        self._warned: set[tuple[str, str]] = set()
        self._nesting = 0

    def swatch(self, colour: str, place: str | None = None) -> Swatch:
        """For a theme colour's name, a game's id, a CSS name or "#rrggbb"."""
        name = colour.strip().lower()
        if name not in self.theme.colours and (
            name in self.theme.games or name in self.project.games
        ):
            return self.game_swatch(name)
        value = self.theme.colours.get(name) or parse_colour(name)
        if value is None:
            choices = [*self.theme.colours, "any CSS colour name", '"#rrggbb"']
            raise unknown("colour", colour, choices, place)
        return swatch_of(value, self.ink)

    def game_swatch(self, game_id: str) -> Swatch:
        spare = PALETTE[zlib.crc32(game_id.encode()) % len(PALETTE)]
        return swatch_of(self.theme.games.get(game_id, spare), self.ink)

    def art(
        self, path: str, context: Mapping[str, Any] | None = None, colour: str = BLACK
    ) -> Drawing:
        """A Jinja SVG template, drawn. `colour` is its currentColor."""
        names = {"swatch": self.swatch, "ink": self.ink, **(context or {})}
        rendered = self.project.templates.render(path, names, "svg")
        return self.svg(_encoded(rendered.text), path, colour, locate=rendered.place)

    def svg(
        self,
        data: bytes,
        path: str,
        colour: str = BLACK,
        *,
        files: Source | None = None,
        locate: Callable[[int], str] | None = None,
        cairo: bool = False,
    ) -> Drawing:
        """SVG bytes, drawn. Links lead from `path` through `files`; `locate` names a line."""
        locate = locate or (lambda line: f"{path}:{line}")
        key = data, posixpath.dirname(path), colour, cairo, self.fonts.key
        known = _CONVERTED.pop(key, None)
        if known is None or not self._unchanged(known.linked, colour, files):
            known = self._convert(data, path, colour, files, locate, cairo)
        _CONVERTED[key] = known
        if len(_CONVERTED) > DRAWINGS_KEPT:
            del _CONVERTED[next(iter(_CONVERTED))]
        for message, line in known.warnings.items():
            if (path, message) not in self._warned:
                self._warned.add((path, message))
                log.warning("%s: %s", locate(line), message)
        return known.drawing

    def picture(
        self, path: str, place: str | None, colour: str = BLACK, *, files: Source | None = None
    ) -> Drawing:
        """A PNG, JPEG or SVG file. `place` is where it was asked for."""
        data = (files or self.project.files).read_bytes(path, place)
        return self._picture(data, path, place, colour, files)

    def _unchanged(self, linked: Mapping[str, Drawing], colour: str, files: Source | None) -> bool:
        try:
            return all(self.picture(p, None, colour, files=files) is linked[p] for p in linked)
        except InputError:  # converting again will report it with its line
            return False

    def _picture(
        self, data: bytes, path: str, place: str | None, colour: str, files: Source | None
    ) -> Drawing:
        if not data[:999].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
            return read_picture(data, path, place)
        if self._nesting >= MOST_NESTED:
            raise InputError(
                f'"{path}" shows itself, or lies more than {MOST_NESTED} pictures deep. '
                "Remove the link.",
                place,
            )
        self._nesting += 1
        try:
            return self.svg(data, path, colour, files=files)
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
    ) -> _Converted:
        # svglib takes 0.1 s to import, which a deck with no SVG need not pay.
        from dicepress.press.svg import document, raster, reading, unsupported

        linked: dict[str, Drawing] = {}

        def follow(link: str, place: str) -> Drawing:
            if link.startswith("data:"):
                return self._picture(document.embedded(link, place), path, place, colour, files)
            target = document.linked_path(link, path, place)
            linked[target] = self.picture(target, place, colour, files=files)
            return linked[target]

        root = document.parse_svg(data, locate)
        root.set("color", colour)
        job = reading.Reading(self.fonts, locate, follow, unsupported.warnings_for(root, cairo))
        draw = raster.rendered_by_cairo if cairo else reading.drawing_of
        return _Converted(draw(root, job), job.warnings, linked)


def _encoded(text: str) -> bytes:
    """UTF-8, whatever encoding the file declared before it was read as text."""
    return re.sub(r"^(\s*)<\?xml[^>]*\?>", r"\1", text).encode()
