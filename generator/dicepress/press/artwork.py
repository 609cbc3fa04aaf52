"""Drawing the kit's SVG templates, with the helpers that they call."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Group, Item, Text
from dicepress.press.fonts import Fonts
from dicepress.press.pictures import Window
from dicepress.shapes.circles import spots
from dicepress.templating.colour_names import colour_names, written_at
from dicepress.templating.templates import calling_place

SMALLEST = 2.15  # millimetres: just over 6 pt
_OF_A_POSITION = ("view", "before", "other", "moves")
_UNSAID = "?"  # not None, which a template may pass to find out whether a word is a colour


def artwork(
    loader: ArtLoader, path: str, context: Mapping[str, Any], window: Window | None = None
) -> Drawing:
    """`window` is where it prints, and sets the resolution of any pixels in it."""

    def draw() -> Drawing:
        helpers = {
            "spots": spots,
            "fit": partial(_fit, loader.fonts),
            "paint": partial(paint, loader, context),
            "sides": _sides(context),
            "emblem_link": partial(_emblem_link, loader, context),
        }
        return loader.art(path, {**context, **helpers}, window=window)

    return loader.once((path, repr(context), window), draw)


def emblem_path(loader: ArtLoader, game: str) -> str:
    own = f"templates/art/{game}/emblem.svg"
    return own if loader.files.exists(own) else "templates/art/emblem.svg"


def _emblem_link(loader: ArtLoader, context: Mapping[str, Any]) -> str:
    """The emblem is drawn from its own file, so that its links and its warnings stay its own."""
    own = {name: value for name, value in context.items() if name not in _OF_A_POSITION}
    path = emblem_path(loader, context.get("id", ""))
    return loader.link_to(
        repr((path, own)), lambda window: lettered(loader.fonts, artwork(loader, path, own))
    )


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


def _sides(context: Mapping[str, Any]) -> list[dict[str, str]]:
    """Each seat's `name`, its `colour`, and its `short` name: "Player A" becomes "A"."""
    names = context.get("seats", ())
    first_words = {name.partition(" ")[0] for name in names}
    return [
        {
            "name": name,
            "colour": colour,
            "short": (len(first_words) == 1 and name.partition(" ")[2]) or name,
        }
        for name, colour in zip(names, context.get("seat_colours", ()), strict=False)
    ]


def paint(
    loader: ArtLoader, context: Mapping[str, Any], name: object, otherwise: str = _UNSAID
) -> str:
    """For a template to call: `name` in lower case if it is a colour, as a die's may be.

    If it is not, a template that gave no `otherwise` gets white and a warning.
    """
    colour = str(name).lower()
    try:
        loader.swatch(colour)
    except InputError:
        if otherwise != _UNSAID:
            return otherwise
        if name:
            colour_names(loader.files).warn(
                colour, written_at(context, colour) or calling_place(name)
            )
        return "white"
    return colour
