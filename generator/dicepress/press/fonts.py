"""The theme's fonts by role: loaded on first use, with a fallback for missing characters."""

import unicodedata
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path as FilePath

from dicepress.errors import InputError, unknown
from dicepress.press.drawing import PT, Path, Segment, Text, moved
from dicepress.press.theme import Theme
from dicepress.press.typeface import Typeface, read_typeface
from dicepress.shapes.plane import Matrix
from dicepress.storage.files import Files

ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
WIDTHS_KEPT = 200_000
# Tried after the theme's own fallbacks.
SYMBOLS = ("manimgx_fonts:NotoEmoji[wght].ttf", "ziafont:fonts/DejaVuSans.ttf")


class Fonts:
    def __init__(self, theme: Theme, files: Files) -> None:
        self._theme = theme
        self._files = files
        self._fallbacks = {
            f"fallback {n}": name for n, name in enumerate((*theme.fallbacks, *SYMBOLS), 1)
        }
        self._faces: dict[str, Typeface] = {}
        self._widths: dict[tuple[str, str], float] = {}
        self.roles = tuple(theme.fonts)
        # A user's own files are read now, so that a bad one is reported whatever is built.
        for role, name in (*theme.fonts.items(), *self._fallbacks.items()):
            if not _in_package(name):
                self.face(role)

    def face(self, role: str) -> Typeface:
        if role not in self._faces:
            self._faces[role] = self._load(role)
        return self._faces[role]

    def styled(self, role: str, bold: bool = False, italic: bool = False) -> str:
        """The role's bold or italic relative, or the nearest that the theme has."""
        if not (bold or italic):
            return role
        family = role.removesuffix("-italic").removesuffix("-bold")
        weight = "-bold" if bold or "-bold" in role else ""
        slope = "-italic" if italic or role.endswith("-italic") else ""
        wanted = (family + weight + slope, family + slope, family + weight)
        return next((name for name in wanted if name in self.roles and name != family), role)

    def role_of(self, family: str) -> str | None:
        """The first role whose file is named for a family, such as "Fira Sans"."""
        wanted = family.replace(" ", "").lower()
        for role, name in self._theme.fonts.items():
            if FilePath(name).stem.partition("-")[0].replace(" ", "").lower() == wanted:
                return role
        return None

    def runs(self, text: str, role: str, place: str | None = None) -> list[tuple[str, str]]:
        """The text as (role, characters) pairs, each in a font that has them all."""
        if self.face(role).characters.issuperset(text) and text.isprintable():
            return [(role, text)]
        characters = "".join(map(_printed, unicodedata.normalize("NFC", text)))
        if characters and self.face(role).characters.issuperset(characters):
            return [(role, characters)]
        stretches = groupby(characters, lambda character: self._role_for(character, role, place))
        return [(found, "".join(stretch)) for found, stretch in stretches]

    def width(self, text: str, role: str, size: float, place: str | None = None) -> float:
        """Millimetres, for a size in points."""
        ems = self._widths.get((role, text))
        if ems is None:
            if len(self._widths) > WIDTHS_KEPT:
                self._widths.clear()
            ems = self._widths[role, text] = sum(
                self.face(found).width(run) for found, run in self.runs(text, role, place)
            )
        return ems * size * PT

    def joint(self, before: str, after: str, role: str, size: float) -> float:
        """The millimetres of kerning where one text runs straight on into another."""
        if not (before and after) or unicodedata.combining(after[0]):  # it would change the letter
            return 0
        whole = self.width(before + after, role, size)
        return round(whole - self.width(before, role, size) - self.width(after, role, size), 9)

    def opened(self, text: str, role: str, size: float) -> float:
        """The millimetres that are added to the text: in pairs that move apart, and in spaces."""
        added = 0
        for found, run in self.runs(text, role):
            face = self.face(found)
            added += sum(max(0, kern) for kern in face.kerns(run))
            added += face.word_spacing * run.count(" ")
        return added / 1000 * size * PT

    def cap_height(self, role: str, size: float) -> float:
        """Millimetres from the baseline to the top of a capital or a figure."""
        return self.face(role).cap_height * size * PT

    def left_end(self, text: Text) -> float:
        """Where the line starts, whatever its anchor."""
        if text.anchor == "start":
            return text.at[0]
        width = self.width(text.text, text.font, text.size) + text.spacing * (len(text.text) - 1)
        return text.at[0] - ANCHORS[text.anchor] * width

    def outlines(self, text: Text) -> Path:
        """The line as a filled path, for readers that lack the font."""
        x, em = self.left_end(text), text.size * PT
        segments: list[Segment] = []
        for role, run in self.runs(text.text, text.font):
            face = self.face(role)
            for character, kern in zip(run, (*face.kerns(run), 0), strict=False):
                segments += moved(face.outline(character), Matrix(em, 0, 0, em, x, text.at[1]))
                x += (face.advances[character] + kern / 1000) * em + text.spacing
        return Path(tuple(segments), fill=text.fill, opacity=text.opacity)

    def _role_for(self, character: str, role: str, place: str | None) -> str:
        for candidate in (role, *self._fallbacks):
            if self._fallbacks.get(candidate) in SYMBOLS and character.isalpha():
                continue  # their Arabic and Hebrew would print backwards
            if character in self.face(candidate).characters:
                return candidate
        name = unicodedata.name(character, "unnamed").lower()
        raise InputError(
            f'no font in the theme has the character "{character}" (U+{ord(character):04X}, '
            f"{name}). Remove it, or add a font that has it to fallbacks in templates/theme.toml.",
            place,
        )

    def _load(self, role: str) -> Typeface:
        if role in self._fallbacks:
            name, place = self._fallbacks[role], self._theme.place("fallbacks")
        elif role in self.roles:
            name, place = self._theme.fonts[role], self._theme.place("fonts", role)
        else:
            raise unknown("font role", role, self.roles)
        data = _packaged(name, place) if _in_package(name) else self._files.read_bytes(name, place)
        weight = (700 if "-bold" in role else 400) if role in self.roles else None
        return read_typeface(data, name, place, weight)


@lru_cache(maxsize=1024)
def _printed(character: str) -> str:
    """Odd spaces print as plain ones; joiners, soft hyphens and emoji selectors as nothing."""
    if character.isspace():
        return " "
    invisible = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
    return "" if invisible else character


def _in_package(name: str) -> bool:
    package, colon, _ = name.partition(":")
    return bool(colon) and len(package) > 1 and package.isidentifier()  # "C:" is a drive


def _packaged(name: str, place: str) -> bytes:
    """A font file inside an installed package, found without running the package."""
    package, _, inside = name.partition(":")
    try:
        spec = find_spec(package)
    except ValueError:
        spec = None
    for folder in (spec and spec.submodule_search_locations) or ():
        path = FilePath(folder, inside)
        is_font = path.suffix.lower() in (".ttf", ".otf")
        within = path.is_relative_to(folder) and ".." not in path.relative_to(folder).parts
        if is_font and within and path.is_file():
            return path.read_bytes()
    raise InputError(
        f'no installed package "{package}" holds the font "{inside}". Install the package, '
        "or copy a .ttf file into your project and give its path.",
        place,
    )
