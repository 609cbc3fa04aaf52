"""Drawings as pixels: by cairosvg where Cairo is installed, and otherwise by pdfium."""

import math
from collections.abc import Callable
from functools import cache
from io import BytesIO

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Text
from dicepress.press.exports.svg_writer import svg_of
from dicepress.press.inks import Inker
from dicepress.press.pdf_writer import pdf_of
from dicepress.press.pictures import DPI, MOST_PIXELS
from dicepress.press.piece import Sheet
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import scale

Pixels = tuple[int, int]


def pixels_for(width: float, height: float, name: str) -> Pixels:
    across, down = round(width / 25.4 * DPI), round(height / 25.4 * DPI)
    if across * down > MOST_PIXELS:
        raise InputError(
            f'"{name}" would be {across:,} × {down:,} pixels, over the limit of '
            f"{MOST_PIXELS // 10**6} million. Make it smaller, or export it as SVG.",
            "--size",
        )
    return across, down


def pixels_within(width: float, height: float, longest: float = math.inf) -> Pixels:
    """At DPI, or as near to it as MOST_PIXELS and the `longest` side allow."""
    most = min(math.sqrt(MOST_PIXELS / (width * height)), longest / max(width, height))
    if most >= DPI / 25.4:
        return max(1, round(width / 25.4 * DPI)), max(1, round(height / 25.4 * DPI))
    return max(1, int(width * most + 1e-6)), max(1, int(height * most + 1e-6))


def rendered(drawing: Drawing, pixels: Pixels, loader: ArtLoader) -> Image.Image:
    """The drawing stretched over exactly these pixels, transparent where it has no art."""
    svg2png = cairo_renderer()
    if svg2png is None or not _suits_cairo(drawing):
        return _by_pdfium(drawing, pixels, loader)
    width, height = pixels
    stretch = scale(width / drawing.width, height / drawing.height)
    page = Drawing(width, height, (Group((Inker(loader.ink)(drawing),), stretch),))
    png = svg2png(svg_of(page, loader.fonts), output_width=width, output_height=height)
    return Image.open(BytesIO(png)).convert("RGBA")


def _suits_cairo(item: Item) -> bool:
    """Whether cairosvg is known to draw it as the PDF shows it.

    It fades a picture's edges, fills the holes in a clip, and has no blend modes.
    """
    if isinstance(item, Group) and (item.is_layer or (item.clip and item.clip.even_odd)):
        return False
    if isinstance(item, Group | Drawing):
        return all(map(_suits_cairo, item.items))
    return isinstance(item, Text) or (isinstance(item, Path) and not item.gradient)


@cache
def cairo_renderer() -> Callable[..., bytes] | None:
    try:
        import cairosvg
    except (ImportError, OSError):  # OSError: the package is there, but not the Cairo library
        return None
    render: Callable[..., bytes] = cairosvg.svg2png
    return render


def _by_pdfium(drawing: Drawing, pixels: Pixels, loader: ArtLoader) -> Image.Image:
    import pypdfium2

    # The page keeps the drawing's size, by which low ink judges what is a large area.
    zoom = pixels[0] / drawing.width * PT
    width, height = ((side - 0.01) / zoom * PT for side in pixels)  # pdfium rounds up
    stretch = scale(width / drawing.width, height / drawing.height)
    sheet = Sheet(Drawing(width, height, (Group((drawing,), stretch),)), "card")
    with pypdfium2.PdfDocument(pdf_of([sheet], loader, "", PrintOptions())) as document:
        bitmap = document[0].render(scale=zoom, fill_color=(255, 255, 255, 0))
        image: Image.Image = bitmap.to_pil().convert("RGBA")
    return image


def on_white(image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def png_of(image: Image.Image, dpi: float = DPI) -> bytes:
    file, notes = BytesIO(), PngInfo()
    notes.add_text("Software", "dicepress")
    image.save(file, "PNG", dpi=(dpi, dpi), compress_level=3, pnginfo=notes)
    return file.getvalue()
