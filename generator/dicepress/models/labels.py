"""Short words on a model and in its drawings, from content/book/models.toml."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicepress.models.paint import centred
from dicepress.models.scenes import LABEL
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, Text
from dicepress.press.lines import fitted_line, phrase
from dicepress.shapes.plane import Point

WIDEST = 30.0  # a label on each side must leave room for the drawing between them
WIDEST_BADGE = 18.0  # these stand in a row, under the drawing
_BADGES = ("tube_label_funnel", "tube_label_trunk", "tube_label_saddle", "tube_label_foot")


class NetLabels(NamedTuple):
    """Read beforehand, since drawing a step must read no file."""

    tick: str
    corner: str
    tabs: Mapping[str, str]  # by the seam's number, as are the edges
    edges: Mapping[str, str]


def net_labels(loader: ArtLoader, seams: Sequence[str]) -> NetLabels:
    tabs, edges = (
        {n: label(loader, key, number=n) for n in seams} for key in ("net_tab", "net_edge")
    )
    return NetLabels(label(loader, "net_tick"), label(loader, "net_corner"), tabs, edges)


def labels_for(loader: ArtLoader, kind: str) -> dict[str, str]:
    """Those in a model's drawings, by the ends of their keys."""
    start = f"{kind}_label_"
    keys = (key for key in loader.words("models") if key.startswith(start))
    return {key.removeprefix(start): label(loader, key) for key in keys}


def label(loader: ArtLoader, key: str, **context: object) -> str:
    text, place = phrase(loader.words("models"), key, **context)
    if key in loader.words("models").reworded:
        room = WIDEST_BADGE if key in _BADGES else WIDEST
        fitted_line(loader.fonts, Text(text, (0, 0), "label", LABEL), room, place, floor=LABEL)
    return text


def line(
    loader: ArtLoader, key: str, at: Point, font: str, size: float, room: float, **context: object
) -> Text:
    """Centred on a point, and shrunk to be no wider than `room`."""
    text, place = phrase(loader.words("models"), key, **context)
    size = fitted_line(loader.fonts, Text(text, at, font, size), room, place).size
    return centred(text, at, font, size, BLACK)


def name_on(
    loader: ArtLoader, key: str, size: float, room: float, **context: object
) -> tuple[str, float]:
    """A piece's name, with a capital, and the size at which it fits on the piece."""
    text, place = phrase(loader.words("models"), key, **context)
    name = Text(text[:1].upper() + text[1:], (0, 0), "label-bold", size)
    return name.text, fitted_line(loader.fonts, name, room, place).size
