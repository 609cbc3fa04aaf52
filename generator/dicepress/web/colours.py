"""The theme's colours as CSS variables, darkened where small text on a screen needs it."""

from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import BOLD_READABLE, READABLE, Swatch, contrast, mixed
from dicepress.press.drawing import BLACK


def palette(swatch: Swatch) -> str:
    """`--on` can be read on `--fill`, and `--line` on `--tint` or on white."""
    values = {
        "fill": _fill(swatch),
        "on": swatch.on,
        "line": _darkened(swatch.line, swatch.tint),
        "tint": swatch.tint,
        "strong": swatch.strong,
    }
    return ";".join(f"--{name}:{colour}" for name, colour in values.items())


def page_colours(loader: ArtLoader) -> str:
    """The rule for all that is not in a game's colour."""
    cover, sun, gold = map(loader.swatch, ("cover", "sun", "gold"))
    pale = mixed(cover.tint, BLACK, 0.06)  # as dark as any box
    values = {
        "link": _darkened(loader.swatch("blue").line, pale),
        "muted": _darkened(loader.swatch("muted").line, pale),
        "rule": loader.swatch("rule").strong,
        "paper": loader.swatch("paper").fill,
        "on-paper": loader.swatch("paper").on,
        "subtitle": sun.strong if contrast(sun.strong, _fill(cover)) >= BOLD_READABLE else cover.on,
        "mark": _darkened(gold.line, gold.tint),
        "mark-tint": gold.tint,
        "mark-edge": gold.strong,
    }
    own = ";".join(f"--{name}:{colour}" for name, colour in values.items())
    return f":root{{{palette(cover)};{own}}}"


def _fill(swatch: Swatch) -> str:
    return swatch.fill if contrast(swatch.on, swatch.fill) >= READABLE else swatch.line


def _darkened(colour: str, ground: str) -> str:
    while contrast(colour, ground) < READABLE:
        colour = mixed(colour, BLACK, 0.08)
    return colour
