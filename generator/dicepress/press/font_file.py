"""A font file as it was given: where it is, what it is called, and how it can vary."""

import re
import struct
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import uharfbuzz

from dicepress.errors import InputError

Location: TypeAlias = tuple[tuple[str, float], ...]  # a value for some of a variable font's axes

USABLE = "Use a TrueType or OpenType file (.ttf or .otf)."
_REFUSED = {
    b"wOFF": "is a web font",
    b"wOF2": "is a web font",
    b"ttcf": "is a collection of several fonts",
}
_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = 1, 4, 6, 16  # in the name table


class Axis(NamedTuple):
    least: float
    default: float
    most: float

    def nearest(self, value: float) -> float:
        return min(max(value, self.least), self.most)


class FontFile:
    """Quick to open: no glyph is read."""

    def __init__(self, data: bytes) -> None:
        self.data, self.face = data, uharfbuzz.Face(data)
        self.tables = frozenset(self.face.table_tags)
        self.axes = {
            axis.tag: Axis(axis.min_value, axis.default_value, axis.max_value)
            for axis in self.face.axis_infos
        }
        style, tags = uharfbuzz.Font(self.face).get_style_value, uharfbuzz.StyleTag
        self.weight: float = style(tags.WEIGHT)
        self.width: float = style(tags.WIDTH)  # per cent
        self.italic = bool(style(tags.ITALIC) or style(tags.SLANT_ANGLE))

    def location(self, wanted: Mapping[str, float]) -> Location:
        """As near to those values as the font goes. The default style's is empty."""
        tags = sorted(wanted.keys() & self.axes.keys())
        values = ((tag, self.axes[tag].nearest(wanted[tag])) for tag in tags)
        return tuple((tag, value) for tag, value in values if value != self.axes[tag].default)

    @cached_property
    def slanted(self) -> dict[str, float]:
        """The axis that makes an upright font italic, if it has one."""
        if not self.italic and "ital" in self.axes:
            return {"ital": 1}
        return {"slnt": -12} if not self.italic and "slnt" in self.axes else {}

    @cached_property
    def postscript_name(self) -> str:
        return self.face.get_name(_POSTSCRIPT_NAME) or ""

    @cached_property
    def family(self) -> str:
        return self.face.get_name(_TYPOGRAPHIC_FAMILY) or self.face.get_name(_FAMILY) or ""

    def named_styles(self) -> Iterator[tuple[str, dict[str, float]]]:
        """Each name that means one style, with that style's place on the axes."""
        default = {tag: axis.default for tag, axis in self.axes.items()}
        for name in self._names(_POSTSCRIPT_NAME, _FULL_NAME, _FAMILY, _TYPOGRAPHIC_FAMILY):
            yield name, default
        for instance in self.face.named_instances:
            axes = dict(zip(self.axes, instance.design_coords, strict=False))
            for name in self._names(instance.postscript_name_id):
                yield name, axes
            for style in self._names(instance.subfamily_name_id):
                yield f"{self.family} {style}", axes

    @property
    def restriction(self) -> str | None:
        """What its fsType forbids, of the things that making a PDF does."""
        flags = int.from_bytes(self.table("OS/2")[8:10])
        if flags & 0b1110 == 0b0010:  # where several of these are set, the most lenient counts
            return "forbids embedding"
        if flags & 0x200:
            return "forbids embedding its outlines"
        return "forbids embedding only a part of it" if flags & 0x100 else None

    def table(self, tag: str) -> bytes:
        return bytes(self.face.reference_table(tag).data)

    def _names(self, *numbers: int) -> list[str]:
        """In every language that the font has."""
        entries = (each for each in self._name_entries if each.name_id in numbers)
        names = (self.face.get_name(each.name_id, each.language) for each in entries)
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def _name_entries(self) -> list[Any]:
        return list(self.face.list_names())


_opened = lru_cache(maxsize=64)(FontFile)


def read_font_file(data: bytes, name: str, place: str) -> FontFile:
    if data[:4] in _REFUSED:
        raise InputError(f'the font "{name}" {_REFUSED[data[:4]]}. {USABLE}', place)
    try:
        file = _opened(data)
    except ValueError:  # a table's or an axis's tag is not text
        raise unusable(name, "it is damaged", place) from None
    if not file.tables or _is_cut_short(data):
        raise unusable(name, "it is not a font, or is cut short", place)
    if file.tables.isdisjoint(("glyf", "CFF ", "CFF2")):
        raise unusable(name, "it has no outlines", place)
    return file


def unusable(name: str, reason: object, place: str) -> InputError:
    return InputError(f'"{name}" cannot be used as a font ({reason}). {USABLE}', place)


def _is_cut_short(data: bytes) -> bool:
    """HarfBuzz would read the missing tables as empty ones."""
    directory = data[12 : 12 + 16 * int.from_bytes(data[4:6])]
    entries = struct.iter_unpack(">4s4xII", directory[: len(directory) // 16 * 16])
    return any(start + length > len(data) + 3 and tag != b"DSIG" for tag, start, length in entries)


def in_package(name: str) -> bool:
    return bool(re.match(r"[^\W\d]\w+:", name))  # "C:" is a drive


def packaged(name: str, place: str) -> bytes:
    """A font file inside an installed package, found without running the package."""
    package, _, inside = name.partition(":")
    try:
        spec = find_spec(package)
    except ValueError:
        spec = None
    for folder in (spec and spec.submodule_search_locations) or ():
        path = Path(folder, inside)
        is_font = path.suffix.lower() in (".ttf", ".otf")
        within = path.is_relative_to(folder) and ".." not in path.relative_to(folder).parts
        if is_font and within and path.is_file():
            return path.read_bytes()
    raise InputError(
        f'no installed package "{package}" holds the font "{inside}". Install the package, '
        "or copy the font into your project and give its path.",
        place,
    )
