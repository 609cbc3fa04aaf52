"""Which file, in which style, each font role means. Bundled files are opened on first use."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from dicepress.errors import InputError, unknown
from dicepress.press.font_file import FontFile, in_package, packaged, read_font_file
from dicepress.press.theme import AXES, Theme
from dicepress.press.typeface import Typeface, read_typeface
from dicepress.storage.files import Files

log = logging.getLogger(__name__)

REGULAR, SEMIBOLD, BOLD, BLACK = 400, 600, 700, 900
# Besides the theme's names, a role may be FALLBACK and a file's name. Any role may end with
# values for a variable font's axes. So a page says in full which fonts it needs.
FALLBACK = "fallback:"
_AXIS = re.compile(r"@(.{4})=(-?\d+(?:\.\d+)?)(?=@|$)")


class _Source(NamedTuple):
    name: str
    place: str
    axes: Mapping[str, float]


def varied(role: str, axes: Mapping[str, float]) -> str:
    """The role with these values on its font's axes."""
    return role + "".join(f"@{tag}={round(value, 3):g}" for tag, value in sorted(axes.items()))


def _parts(role: str) -> tuple[str, dict[str, float]]:
    return _AXIS.sub("", role), {tag: float(value) for tag, value in _AXIS.findall(role)}


def family_and_style(role: str) -> tuple[str, bool, bool]:
    """By the role's name: its family, whether it is bold, and whether it is italic."""
    base, axes = _parts(role)
    upright = base.removesuffix("-italic")
    bold = axes["wght"] >= SEMIBOLD if "wght" in axes else upright.endswith("-bold")
    return upright.removesuffix("-bold"), bold, upright != base


def _role(family: str, bold: bool, italic: bool) -> str:
    return family + "-bold" * bold + "-italic" * italic


class FontRoles:
    def __init__(self, theme: Theme, files: Files) -> None:
        self._theme, self._files = theme, files
        self._opened: dict[str, FontFile] = {}
        self._sources = {
            role: _Source(name, theme.place("fonts", role), theme.axes[role])
            for role, name in theme.fonts.items()
        }
        self.fallbacks = theme.fallbacks
        self._read_own_files()
        self.names = tuple(self._sources)

    def styled(self, role: str, bold: bool = False, italic: bool = False) -> str:
        """The role's bold or italic relative, or the nearest that the theme has."""
        if not (bold or italic):
            return role
        base, axes = _parts(role)
        family, is_bold, is_italic = family_and_style(base)
        if bold and axes.get("wght", SEMIBOLD) < SEMIBOLD:
            del axes["wght"]
        bold, italic = bold or is_bold, italic or is_italic
        styles = ((bold, italic), (False, italic), (bold, False))
        wanted = (_role(family, *style) for style in styles if any(style))
        return varied(next((name for name in wanted if name in self._sources), base), axes)

    def file_name(self, role: str) -> str:
        return self._source(role).name

    def file(self, role: str) -> FontFile:
        name, place, _ = self._source(role)
        if name not in self._opened:
            read = packaged if in_package(name) else self._files.read_bytes
            self._opened[name] = read_font_file(read(name, place), name, place)
        return self._opened[name]

    def axes(self, role: str) -> dict[str, float]:
        """The value of each axis of the role's font; none for a static font."""
        file, (base, given) = self.file(role), _parts(role)
        _, bold, italic = family_and_style(base)
        implied = {"wght": BOLD if bold else REGULAR, **(file.slanted if italic else {})}
        wanted = {**implied, **self._source(role).axes, **given}
        return {tag: axis.nearest(wanted.get(tag, axis.default)) for tag, axis in file.axes.items()}

    def weight(self, role: str) -> float:
        return self.axes(role).get("wght", self.file(role).weight)

    def typeface(self, role: str) -> Typeface:
        file, (name, place, _) = self.file(role), self._source(role)
        return read_typeface(file, file.location(self.axes(role)), name, place)

    def _source(self, role: str) -> _Source:
        base, _ = _parts(role)
        if base.startswith(FALLBACK):
            return _Source(base.removeprefix(FALLBACK), self._theme.place("fallbacks"), {})
        if base not in self._sources:
            raise unknown("font role", base, self._sources)
        return self._sources[base]

    def _read_own_files(self) -> None:
        """Now, so that a bad one is reported whatever is built."""
        own = [FALLBACK + name for name in self.fallbacks if not in_package(name)]
        for role in self._theme.own_roles:
            if in_package(self.file_name(role)):
                with suppress(InputError):  # a missing package matters only once it is needed
                    self.file(role)
            if not in_package(self.file_name(role)) or self.file_name(role) in self._opened:
                own.append(role)
        for role in own:
            self._check_axes(role)
            self.typeface(role)
        for role in {self.file_name(role): role for role in reversed(own)}.values():
            self._warn_of_restriction(role)
        # A style comes from the nearest role, so those with more to their names go last.
        for role in sorted(self._sources.keys() & own, key=lambda role: (len(role), role)):
            self._add_styles_of(role)

    def _check_axes(self, role: str) -> None:
        (name, place, given), axes = self._source(role), self.file(role).axes
        words = {tag: word for word, tag in AXES.items()}
        for tag, value in given.items():
            word = words.get(tag, tag)
            if not axes:
                problem = f'"{name}" is not a variable font, so its {word} cannot be set.'
                raise InputError(f"{problem} Name the file of the style that you want.", place)
            if tag not in axes:
                has = ", ".join(words.get(each, each) for each in axes)
                raise InputError(f'"{name}" has no axis "{word}". It has: {has}.', place)
            if axes[tag].nearest(value) != value:
                span = f"{axes[tag].least:g} to {axes[tag].most:g}"
                raise InputError(f'the {word} of "{name}" goes from {span}, not {value:g}.', place)

    def _warn_of_restriction(self, role: str) -> None:
        if restriction := self.file(role).restriction:
            name, place, _ = self._source(role)
            log.warning(
                '%s: the font "%s" %s (by its fsType). It is embedded all the same, so check its '
                "licence before you share what you make, or choose another font.",
                *(place, name, restriction),
            )

    def _add_styles_of(self, role: str) -> None:
        """A variable font also fills the styles that it can reach, unless the project does."""
        file, source = self.file(role), self._sources[role]
        family, is_bold, is_italic = family_and_style(role)
        can_be_bold = "wght" in file.axes and file.axes["wght"].most > self.weight(role)
        for bold in {is_bold, is_bold or can_be_bold}:
            axes = dict(source.axes)
            if bold != is_bold:
                axes["wght"] = BOLD if self.weight(role) < SEMIBOLD else BLACK
            for italic in {is_italic, is_italic or bool(file.slanted)}:
                if (other := _role(family, bold, italic)) not in self._theme.own_roles:
                    self._sources[other] = source._replace(axes=axes)
