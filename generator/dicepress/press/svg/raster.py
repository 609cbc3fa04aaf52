"""Renders with Cairo, on request, art that vectors cannot show. Its text stays text, on top."""

import base64
import copy
from dataclasses import replace

from lxml import etree

from dicepress.errors import InputError
from dicepress.press.drawing import Drawing, Group, Picture
from dicepress.press.pictures import DPI, MOST_PIXELS
from dicepress.press.svg.document import GRADIENTS, XLINK, Element, gradient_stops, link_of, tag_of
from dicepress.press.svg.reading import MISTAKES, Reading, drawing_of
from dicepress.shapes.plane import shift

SPILL = 4  # millimetres rendered beyond each edge, for bleed
SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image")


def rendered_by_cairo(root: Element, reading: Reading) -> Drawing:
    try:
        import cairosvg
    except OSError as error:
        raise InputError(
            "rendering with cairosvg needs the Cairo library, which is not installed. "
            "Install Cairo, or save the art as PNG.",
            reading.place,
        ) from error
    text = drawing_of(_only_text(copy.deepcopy(root)), reading)
    width, height = text.width + 2 * SPILL, text.height + 2 * SPILL
    pixels = round(width / 25.4 * DPI), round(height / 25.4 * DPI)
    if pixels[0] * pixels[1] > MOST_PIXELS:
        raise InputError(
            f"this SVG is {text.width:.0f} × {text.height:.0f} mm, too large to render. "
            "Give it the size at which it prints.",
            reading.place,
        )
    for element in list(root.iter("{*}text")):
        element.getparent().remove(element)
    for element in root.iter():
        _embed(element, reading)
    _unlink_gradients(root)
    _widen(root, text)
    try:  # without `unsafe`, cairosvg follows no link but data:
        png = cairosvg.svg2png(
            etree.tostring(root), output_width=pixels[0], output_height=pixels[1]
        )
    except (*MISTAKES, OSError, RecursionError) as error:
        raise InputError(f"Cairo cannot draw this SVG ({error}).", reading.place) from error
    picture = Group((Picture(png, width, height),), shift(-SPILL, -SPILL))
    return replace(text, items=(picture, *text.items))


def _only_text(root: Element) -> Element:
    """Shapes are hidden rather than removed, since text may follow them or be clipped by them."""
    for element in root.iter(*(f"{{*}}{tag}" for tag in SHAPES)):
        if tag_of(element.getparent()) != "clipPath":
            element.set("style", "display:none")
    return root


def _embed(element: Element, reading: Reading) -> None:
    """Reads a linked picture from the project, and gives it to cairosvg as a data: link."""
    link = link_of(element)
    if not link or link.startswith("#") or tag_of(element) == "a":
        return
    place = reading.locate(element.sourceline or 1)
    items = reading.follow(link, place).items
    if not (len(items) == 1 and isinstance(items[0], Picture)):
        raise InputError(
            "with cairosvg, a linked picture must be PNG or JPEG. Paste the SVG's shapes in.", place
        )
    element.attrib.pop("href", None)
    element.set(XLINK, "data:image/png;base64," + base64.b64encode(items[0].data).decode())


def _unlink_gradients(root: Element) -> None:
    """cairosvg paints a gradient that takes its stops from another only once."""
    stops = gradient_stops(root)
    for gradient in root.iter(*GRADIENTS):
        if link_of(gradient) and not len(gradient):
            gradient.extend(map(copy.deepcopy, stops[gradient.get("id")]))
            for key in ("href", XLINK):
                gradient.attrib.pop(key, None)


def _widen(root: Element, size: Drawing) -> None:
    """Nests the art, at its own size, in a viewport that is larger by the spill."""
    inner = root.makeelement(root.tag, {"overflow": "visible"})
    inner.extend(list(root))
    root.append(inner)
    px = 96 / 25.4
    width, height = size.width * px, size.height * px
    inner.set("viewBox", root.get("viewBox") or f"0 0 {width} {height}")
    inner.set("preserveAspectRatio", root.get("preserveAspectRatio", "xMidYMid"))
    inner.attrib.update({"width": str(width), "height": str(height)})
    spill = SPILL * px
    root.attrib.update({"width": str(width + 2 * spill), "height": str(height + 2 * spill)})
    root.set("viewBox", f"{-spill} {-spill} {width + 2 * spill} {height + 2 * spill}")
