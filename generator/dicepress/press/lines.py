"""Single lines of text, whose wording a project may make longer."""

from dataclasses import replace
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.press.drawing import Text
from dicepress.press.fonts import Fonts
from dicepress.templating.words import Words

SMALLEST = 6.0  # points


class Phrase(NamedTuple):
    text: str
    place: str  # where to shorten it


def phrase(words: Words, key: str, /, **context: object) -> Phrase:
    return Phrase(words(key, **context), words.place(key))


def fitted_line(fonts: Fonts, line: Text, room: float, place: str, floor: float = SMALLEST) -> Text:
    """The line, shrunk as far as `floor` to be no wider than `room`. It is never cut off."""
    width = fonts.width(line.text, line.font, line.size, place)
    if width <= room:
        return line
    size, floor = line.size * room / width, min(floor, line.size)
    if size < floor:
        raise too_wide(line.text, width * floor / line.size, room, place)
    return replace(line, size=size)


def too_wide(text: str, width: float, room: float, place: str) -> InputError:
    shown = text if len(text) <= 60 else f"{text[:60]}…"
    return InputError(
        f'the text "{shown}" is too long: even in the smallest type it is {width:.1f} mm wide, '
        f"and there is room for {max(room, 0):.1f} mm. Shorten it.",
        place,
    )
