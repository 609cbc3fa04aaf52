"""Filters and functions that let prose and art follow the settings."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from markupsafe import Markup

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_VOWEL_SOUND = re.compile(
    r"(?!one\b|once|uni|use|usu|eu)[aeiou]|hour|honest|heir|8|1[18](,?\d{3})*(?!\d)", re.IGNORECASE
)


def words(number: Any) -> str:
    """3 → three. Past a hundred, and for anything but a whole number, it stays as it is."""
    if number not in range(101):
        return str(number)
    tens, units = divmod(int(number), 10)
    if tens < 2:
        return _SMALL[int(number)]
    if tens == 10:
        return "one hundred"
    return _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def ordinal(number: int) -> str:
    """3 → third; 101 → 101st."""
    if number not in range(101):
        endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        return f"{number}{endings.get(number % 10, 'th')}"
    tens, hyphen, last = words(number).rpartition("-")
    return tens + hyphen + _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


def plural(count: Any, one: str, many: str | None = None, words: bool = False) -> str:
    """3, "card" → 3 cards."""
    noun = one if count == 1 else many or one + "s"
    return f"{FILTERS['words'](count) if words else count} " + noun


def percent(share: Any, places: int | None = None) -> str:
    """0.545 → 55%; and 0.004 → 0.4%, since a margin of "0%" would be untrue."""
    if places is None:
        places = int(0.0005 < abs(float(share)) <= 0.005)
    if places not in range(10):
        raise ValueError("percent takes 0 to 9 decimal places")
    return f"{float(share) * 100:.{places}f}%"


def duration(minutes: Any) -> str:
    """45 → 45 minutes; 75 → 1¼ hours. Only whole quarters of an hour are given in hours."""
    hours, rest = divmod(minutes, 60)
    if not hours or rest % 15:
        return plural(minutes, "minute")
    quarters = ("", "¼", "½", "¾")[int(rest // 15)]
    return f"{int(hours)}{quarters} hour{'s' * (minutes > 60)}"


def an(thing: Any) -> str:
    """8 → an 8."""
    text = thing if isinstance(thing, str) else str(thing)
    return ("an " if _VOWEL_SOUND.match(text) else "a ") + text


def sentence(text: Any) -> str:
    """With a capital first letter, and the rest untouched."""
    capitalised = str(text)[:1].upper() + str(text)[1:]
    return Markup(capitalised) if isinstance(text, Markup) else capitalised


def fraction(top: Any, bottom: Any = 1) -> str:
    """10, 54 → 5/27."""
    return str(Fraction(top, bottom))


FILTERS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (words, ordinal, plural, percent, duration, an, sentence)
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    # Rounded, so that the last digit of one system's maths library never reaches the output.
    "sin": lambda degrees: round(math.sin(math.radians(degrees)), 12) + 0.0,
    "cos": lambda degrees: round(math.cos(math.radians(degrees)), 12) + 0.0,
    "sqrt": math.sqrt,
    "ceil": math.ceil,
    "floor": math.floor,
    "fraction": fraction,
}
