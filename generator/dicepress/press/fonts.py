"""Text in the theme's fonts: cut into runs that one font can print, measured and outlined."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, groupby

from dicepress.errors import InputError
from dicepress.press.drawing import PT, Path, Segment, Text, moved
from dicepress.press.fallbacks import fallbacks_for
from dicepress.press.font_roles import FontRoles
from dicepress.press.theme import Theme
from dicepress.press.typeface import Typeface
from dicepress.shapes.plane import Matrix
from dicepress.storage.files import Files

ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
WIDTHS_KEPT = 200_000

_SKIN_TONES = "\U0001f3fb-\U0001f3ff"
_PICTOGRAPH = rf"[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?[{_SKIN_TONES}]?"
# Emoji of several characters (Unicode Technical Standard 51).
SEQUENCES = re.compile(
    r"([#*0-9]\ufe0f?\u20e3"  # a keycap
    r"|[\U0001f1e6-\U0001f1ff]{2}"  # a country's flag
    r"|\U0001f3f4[\U000e0020-\U000e007f]+"  # a region's
    rf"|{_PICTOGRAPH}(?:\u200d{_PICTOGRAPH}){{1,9}}"
    rf"|{_PICTOGRAPH}[{_SKIN_TONES}])"
)
_MARKS = re.compile(rf"[\ufe0f\u20e3\U0001f1e6-\U0001f1ff{_SKIN_TONES}]")


class Fonts:
    def __init__(self, theme: Theme, files: Files) -> None:
        self.table = FontRoles(theme, files)
        self.roles, self.styled = self.table.names, cache(self.table.styled)
        self._faces: dict[str, Typeface] = {}
        self._widths: dict[tuple[str, str], float] = {}
        self._borrowed: dict[tuple[str, str], str | None] = {}

    def face(self, role: str) -> Typeface:
        if role not in self._faces:
            self._faces[role] = self.table.typeface(role)
        return self._faces[role]

    def runs(self, text: str, role: str, place: str | None = None) -> list[tuple[str, str]]:
        """The text as (role, characters) pairs, each in a font that has them all.

        An emoji of several characters is a run of its own.
        """
        plain = text.isprintable() and (text.isascii() or not _MARKS.search(text))
        if plain and self.face(role).characters.issuperset(text):
            return [(role, text)]
        runs: list[tuple[str, str]] = []
        for n, part in enumerate(SEQUENCES.split(text)):
            if n % 2 and (found := self.role_with(part, role)):
                runs.append((found, part))
            else:
                runs += self._single_characters(part, role, place)
        return runs

    def role_with(self, letter: str, role: str) -> str | None:
        """The role itself or the fallback that has this character, or this emoji of several."""
        if letter in self.face(role).characters:
            return role
        if (role, letter) not in self._borrowed:
            candidates = chain([role], fallbacks_for(letter, role, self.table))
            having = (each for each in candidates if self.face(each).has(letter))
            self._borrowed[role, letter] = next(having, None)
        return self._borrowed[role, letter]

    def letters(self, text: str, role: str) -> list[str]:
        """What prints, one glyph at a time. Letter spacing comes after each of these."""
        runs = self.runs(text, role)
        return [letter for found, run in runs for letter in self.face(found).letters(run)]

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
        width = self.width(text.text, text.font, text.size)
        if text.spacing:
            width += text.spacing * (len(self.letters(text.text, text.font)) - 1)
        return text.at[0] - ANCHORS[text.anchor] * width

    def outlines(self, text: Text) -> Path:
        """The line as a filled path, for readers that lack the font."""
        x, em = self.left_end(text), text.size * PT
        segments: list[Segment] = []
        for role, run in self.runs(text.text, text.font):
            face = self.face(role)
            for letter, kern in zip(face.letters(run), (*face.kerns(run), 0), strict=False):
                segments += moved(face.outline(letter), Matrix(em, 0, 0, em, x, text.at[1]))
                x += (face.advances[letter] + kern / 1000) * em + text.spacing
        return Path(tuple(segments), fill=text.fill, opacity=text.opacity)

    def _single_characters(
        self, text: str, role: str, place: str | None
    ) -> Iterator[tuple[str, str]]:
        characters = "".join(map(_printed, unicodedata.normalize("NFC", text)))
        for found, stretch in groupby(characters, lambda each: self.role_with(each, role)):
            run = "".join(stretch)
            if found is None:
                raise _missing(run[0], place)
            yield found, run


def _missing(character: str, place: str | None) -> InputError:
    name = unicodedata.name(character, "unnamed").lower()
    return InputError(
        f'no font in the theme has the character "{character}" (U+{ord(character):04X}, '
        f"{name}). Remove it, or add a font that has it to fallbacks in templates/theme.toml.",
        place,
    )


@lru_cache(maxsize=1024)
def _printed(character: str) -> str:
    """Odd spaces print as plain ones; joiners, soft hyphens and emoji selectors as nothing."""
    if character.isspace():
        return " "
    invisible = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
    return "" if invisible else character
