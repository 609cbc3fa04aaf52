"""A back: a lattice, with a label or an icon in the middle."""

from dicepress.decks.assets import Assets
from dicepress.decks.figures import around, inset
from dicepress.decks.icons import built_in_icon, icon_name
from dicepress.decks.sizes import Size
from dicepress.decks.standard import parts
from dicepress.press.colours import Swatch, contrast, mixed
from dicepress.press.drawing import WHITE, Drawing, Group, Item, Path, rounded, trace
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.plane import Box, regular
from dicepress.templating.colour_names import parse_colour


def patterned_back(assets: Assets, size: Size, back: str, place: str) -> Drawing:
    """`back` is words, an icon's name, or "#rrggbb" for the pattern alone."""
    swatch, shorter = assets.back_swatch(back), min(size.width, size.height)
    inner = inset(Box(0, 0, size.width, size.height), max(2.0, shorter / 16))
    frame = rounded(inner) if size.round else rounded(inner, shorter / 24)
    if size.hexagon:
        frame = trace(parts.inset_hexagon(size, inner.left))
    stroke = WHITE if contrast(swatch.fill, WHITE) > 2 else swatch.line
    items: list[Item] = [
        parts.ground(size, swatch),
        Group((_lattice(inner, max(4.0, shorter / 9), swatch),), clip=Path(frame)),
        Path(frame, stroke=stroke, width=max(0.3, shorter / 110)),
    ]
    if not back.isdigit() and (icon := icon_name(back)):
        emblem = built_in_icon(icon, parts.mark_colour(swatch))
        items.append(parts.medallion_in(inner, emblem, swatch, 0.8 if size.round else 0.62))
    elif back and not (back.startswith("#") and len(back) == 7 and parse_colour(back)):
        tall = min(inner.height * 0.5, max(8.0, shorter * 0.36))
        label = around(
            inner.centre,
            (min(inner.width, inner.height) if size.hexagon else inner.width) * 0.82,
            tall,
        )
        points = round(tall if any(map(str.isalpha, back)) else 2 * tall)
        style = TextStyle(parts.title_font(back), points, 6, swatch.line, "centre", "middle", 1)
        words = set_text(assets.loader.fonts, back, inset(label, tall / 8, tall / 12), style, place)
        corner = tall / 2 if size.round else tall / 5  # square ones would cross a disc's rim
        items += [parts.plate(label, swatch, corner), *words.items]
    return Drawing(size.width, size.height, tuple(items))


def _lattice(box: Box, step: float, swatch: Swatch) -> Path:
    """Centred, so that the back looks the same either way up."""
    x, y = box.centre
    across, up = int(box.width / step / 2) + 1, int(box.height / step / 2) + 1
    diamonds = (
        regular(4, step * 0.46, (x + i * step, y + j * step))
        for i in range(-across, across + 1)
        for j in range(-up, up + 1)
    )
    strength = 0.16 if swatch.on == WHITE else 0.07
    return Path(trace(*diamonds), mixed(swatch.fill, swatch.on, strength))
