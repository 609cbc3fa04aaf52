"""Arithmetic on "#rrggbb" colours, and the swatch that each gives in each ink."""

from dataclasses import dataclass
from functools import lru_cache

from dicepress.press.drawing import BLACK, WHITE

READABLE = 4.5  # WCAG's least contrast for small text
BOLD_READABLE = 3.0  # and for large text and marks


@dataclass(frozen=True, slots=True)
class Swatch:
    """One colour, as each use should print it in the chosen ink."""

    fill: str  # large areas
    on: str  # marks and text on `fill`
    line: str  # text and strokes on white
    tint: str  # a pale background
    strong: str  # the full colour, for small marks only


@lru_cache(maxsize=4096)
def swatch_of(colour: str, ink: str) -> Swatch:
    if ink == "grey":
        colour = greyed(colour)
    line = readable_on(WHITE, colour)
    if ink == "low":
        return Swatch(mixed(WHITE, colour, 0.25), line, line, mixed(WHITE, colour, 0.05), colour)
    on = WHITE if contrast(colour, WHITE) >= BOLD_READABLE else BLACK
    return Swatch(colour, on, line, mixed(WHITE, colour, 0.13), colour)


def readable_on(ground: str, colour: str) -> str:
    """`colour`, darkened until small text in it can be read on a pale `ground`."""
    while contrast(colour, ground) < READABLE:
        colour = mixed(colour, BLACK, 0.08)
    return colour


@lru_cache(maxsize=4096)
def channels(colour: str) -> tuple[float, float, float]:
    return int(colour[1:3], 16) / 255, int(colour[3:5], 16) / 255, int(colour[5:7], 16) / 255


def from_channels(*values: float) -> str:
    return "#" + "".join(f"{round(255 * min(1, max(0, value))):02x}" for value in values)


@lru_cache(maxsize=4096)
def mixed(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way towards `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return from_channels(*(a + (b - a) * share for a, b in pairs))


@lru_cache(maxsize=4096)
def luminance(colour: str) -> float:
    r, g, b = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(colour)
    )
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(one: str, other: str) -> float:
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=4096)
def greyed(colour: str) -> str:
    """The grey of the same luminance, so that contrasts stay as they were."""
    light = luminance(colour)
    level = light * 12.92 if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055
    return from_channels(level, level, level)
