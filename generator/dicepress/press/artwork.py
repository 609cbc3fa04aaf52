"""Drawing the kit's SVG templates, with the helpers that they call."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import cycle
from typing import Any

from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Group, Item, Text
from dicepress.press.fonts import Fonts
from dicepress.shapes.circles import spots

SMALLEST = 2.15  # millimetres: just over 6 pt
_SEAT_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange")


def artwork(loader: ArtLoader, path: str, context: Mapping[str, Any]) -> Drawing:
    def draw() -> Drawing:
        helpers = {
            "spots": spots,
            "fit": partial(_fit, loader.fonts),
            "paint": partial(_paint, loader),
            "sides": _sides(loader, context),
        }
        return loader.art(path, {**context, **helpers})

    return loader.once((path, repr(context)), draw)


def die_icon(loader: ArtLoader, face: int | str, colour: str = "white") -> Drawing:
    """A die's face. Its pips take its colour's shape; a face without pips is written out."""
    drawing = artwork(loader, "templates/art/die.svg", {"face": face, "colour": colour})
    return lettered(loader.fonts, drawing)


@lru_cache(maxsize=1024)
def lettered(fonts: Fonts, drawing: Drawing, least: float = 0) -> Drawing:
    """The drawing with its text as outlines, so that it can shrink to an icon or a thumbnail.

    Type under `least` millimetres is left out.
    """

    def shapes(items: tuple[Item, ...]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Group | Drawing):
                yield replace(item, items=tuple(shapes(item.items)))
            elif not isinstance(item, Text):
                yield item
            elif item.size * PT >= least:
                yield fonts.outlines(item)

    return replace(drawing, items=tuple(shapes(drawing.items)))


def _fit(
    fonts: Fonts, text: object, font: str, size: float, width: float, least: float = SMALLEST
) -> tuple[str, float]:
    """A line and its size in millimetres: shrunk to the width, then truncated at `least`."""
    line = str(text)[:200]
    wide = fonts.width(line, font, size / PT)
    if wide <= width:
        return line, size
    if size * width / wide >= least:
        return line, round(size * width / wide, 3)
    while len(line) > 1 and fonts.width(f"{line}…", font, least / PT) > width:
        line = line[:-1].rstrip()
    return f"{line}…", least


def _sides(loader: ArtLoader, context: Mapping[str, Any]) -> list[dict[str, str]]:
    """Each seat's `name`, its `colour`, and its `short` name: "Player A" becomes "A"."""
    names = context.get("seats", ())
    chosen = context.get("names", {}).get("colours", ())
    spare = cycle([colour for colour in _SEAT_COLOURS if colour not in chosen] or _SEAT_COLOURS)
    first_words = {name.partition(" ")[0] for name in names}
    return [
        {
            "name": name,
            "colour": (seat < len(chosen) and _paint(loader, chosen[seat], "")) or next(spare),
            "short": (len(first_words) == 1 and name.partition(" ")[2]) or name,
        }
        for seat, name in enumerate(names)
    ]


def _paint(loader: ArtLoader, name: object, otherwise: str = "white") -> str:
    """`name` in lower case if it is a colour, as a player's or a die's may be."""
    try:
        loader.swatch(str(name).lower())
    except InputError:
        return otherwise
    return str(name).lower()
