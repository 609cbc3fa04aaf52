"""The theme's colours as CSS variables, darkened where small text on a screen needs it."""

from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import BOLD_READABLE, READABLE, Swatch, contrast, mixed, readable_on
from dicepress.press.drawing import BLACK


def palette(swatch: Swatch) -> str:
    """`--on` can be read on `--fill`, and `--line` on `--tint` or on white."""
    values = {
        "fill": _fill(swatch),
        "on": swatch.on,
        "line": readable_on(swatch.tint, swatch.line),
        "tint": swatch.tint,
        "strong": swatch.strong,
    }
    return ";".join(f"--{name}:{colour}" for name, colour in values.items())


def page_colours(loader: ArtLoader) -> str:
    """The rule for all that is not in a game's colour."""
    cover, sun, gold = map(loader.swatch, ("cover", "sun", "gold"))
    pale = mixed(cover.tint, BLACK, 0.06)  # as dark as any box
    values = {
        "link": readable_on(pale, loader.swatch("blue").line),
        "muted": readable_on(pale, loader.swatch("muted").line),
        "rule": loader.swatch("rule").strong,
        "paper": loader.swatch("paper").fill,
        "on-paper": loader.swatch("paper").on,
        "subtitle": sun.strong if contrast(sun.strong, _fill(cover)) >= BOLD_READABLE else cover.on,
        "mark": readable_on(gold.tint, gold.line),
        "mark-tint": gold.tint,
        "mark-edge": gold.strong,
    }
    own = ";".join(f"--{name}:{colour}" for name, colour in values.items())
    return f":root{{{palette(cover)};{own}}}"


def _fill(swatch: Swatch) -> str:
    return swatch.fill if contrast(swatch.on, swatch.fill) >= READABLE else swatch.line
