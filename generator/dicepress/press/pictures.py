"""PNG, JPEG, WebP and GIF files: checked, turned upright, scaled, and changed to suit the ink."""

import logging
import math
import re
import warnings
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from dicepress.errors import InputError
from dicepress.press.colours import from_channels
from dicepress.press.drawing import Drawing, Group, Item, Picture
from dicepress.press.profiles import to_srgb
from dicepress.shapes.plane import Box, Point, shift

log = logging.getLogger(__name__)

# Pillow reuses its memory. Otherwise 500 photos leave the heap several times larger, full of holes.
Image.core.set_blocks_max(8)  # type: ignore[attr-defined]

MOST_PIXELS = 50_000_000
DPI = 300  # gives a picture its size until it is fitted to a box
SPARE = 1.5**2  # a picture is left alone until it has this many times the pixels that it needs
EXIF_ORIENTATION = 0x0112
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_PHOTO_BYTES = 1.0  # a pixel: only photographs and paintings take more than this as PNG
_CELLS = 8  # each way, in a picture that is partly clear
# By EXIF orientation. Pillow's exif_transpose also rewrites the notes, and fails on damaged ones.
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_UNREAD = {  # by how their files start
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"(?s)BM....\0\0\0\0",
    "AVIF": rb"(?s)....ftypavi[fs]",
    "HEIC": rb"(?s)....ftyp(hei[cx]|mif1)",
    "Photoshop": rb"8BPS",
    "PDF or Illustrator": rb"%PDF-",
}


class Window(NamedTuple):
    """The box that shows a picture, in millimetres on paper."""

    width: float
    height: float
    cover: bool = False  # the picture fills it, instead of fitting inside
    # The share of a covering picture's overhang that is at its left, and at its top.
    # None if the overhang may show too.
    anchor: Point | None = (0.5, 0.5)

    @property
    def least_dpi(self) -> int:
        """To which an SVG's effects may be lowered, to stay within MOST_PIXELS."""
        return DPI

    def zoom(self, width: float, height: float) -> float:
        return (max if self.cover else min)(self.width / width, self.height / height)


A4_PAGE = Window(210, 297)


def read_picture(data: bytes, name: str, place: str | None, window: Window = A4_PAGE) -> Drawing:
    """In sRGB, with only the pixels that `window` needs. Its size is the whole file's, at DPI."""
    try:
        drawing, doubts = _picture(data, window)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise InputError(
            f'the picture "{name}" has more than {MOST_PIXELS // 10**6} million pixels. '
            "Scale it down: 300 pixels an inch is enough for print.",
            place,
        ) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        kind = next((kind for kind, start in _UNREAD.items() if re.match(start, data)), None)
        fault = f"is in the {kind} format" if kind else "is damaged, or is not a picture"
        raise InputError(
            f'"{name}" {fault}. Save it as PNG, JPEG, WebP, GIF or SVG.', place
        ) from error
    for doubt in doubts:
        log.warning('%s"%s" %s', f"{place}: " if place else "", name, doubt)
    return drawing


def _picture(data: bytes, window: Window) -> tuple[Drawing, list[str]]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of a camera's notes, which we do not print
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        source = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
        if source.width * source.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        turn = source.getexif().get(EXIF_ORIENTATION, 1)
    lossy = source.format in ("JPEG", "MPO") or (source.format == "WEBP" and b"VP8 " in data)
    moves = source.format != "MPO" and getattr(source, "is_animated", False)
    doubts = ["is an animation, so its first frame prints."] * moves
    width, height = (n * 25.4 / DPI for n in source.size[:: -1 if turn in (5, 6, 7, 8) else 1])
    zoom, shown = min(1, window.zoom(width, height)), _shown(width, height, window)
    if too_fine := SPARE * zoom**2 * shown.width * shown.height <= width * height:
        # A JPEG can be decoded at a half, a quarter or an eighth.
        source.draft(None, (math.ceil(source.width * zoom), math.ceil(source.height * zoom)))
    else:
        shown = Box(0, 0, width, height)
    source.load()
    image = _plain(source.transpose(_UPRIGHT[turn]) if turn in _UPRIGHT else source)
    if too_fine:
        size = (max(1, round(side * zoom / 25.4 * DPI)) for side in (shown.width, shown.height))
        across, down = image.width / width, image.height / height
        part = [edge * pixels for edge, pixels in zip(shown, (across, down) * 2, strict=True)]
        box = (*part[:2], min(part[2], image.width), min(part[3], image.height))
        image = image.resize(tuple(size), Image.Resampling.HAMMING, box)  # type: ignore[arg-type]
    if not (profile := source.info.get("icc_profile")) and image.mode == "CMYK":
        doubts.append(
            "is CMYK with no colour profile, so its colours will be too bright. Save it with its "
            "profile, or as RGB."
        )
    try:
        image = to_srgb(image, profile)
    except ValueError:
        doubts.append(
            "has a damaged colour profile, or one for another kind of picture, so its colours may "
            "be off. Save it again."
        )
        image = to_srgb(image, None)
    if image is not source or source.format not in ("PNG", "JPEG"):
        data = _jpeg(image) if lossy and image.mode != "RGBA" else encoded(image, too_fine)
    item: Item = Picture(data, shown.width, shown.height)
    if corner := (shown.left or shown.top != height) and (shown.left, height - shown.top):
        item = Group((item,), shift(*corner))
    return Drawing(width, height, (item,)), doubts


def _shown(width: float, height: float, window: Window) -> Box:
    """The part of a picture that the window shows, with y running down."""
    if not (window.cover and window.anchor):
        return Box(0, 0, width, height)
    zoom = window.zoom(width, height)
    across, down = min(width, window.width / zoom), min(height, window.height / zoom)
    left, top = window.anchor[0] * (width - across), window.anchor[1] * (height - down)
    return Box(left, top, left + across, top + down)


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        return image.point(lambda level: level * (1 / 257)).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")


def encoded(image: Image.Image, may_lose: bool = False) -> bytes:
    """As PNG; or, if it `may_lose` a little, as JPEG where it proves to be a photograph."""
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    image.save(file := BytesIO(), "PNG", compress_level=1, icc_profile=None)
    bulky = file.tell() > _PHOTO_BYTES * image.width * image.height + 50_000
    return _jpeg(image) if may_lose and bulky and image.mode != "RGBA" else file.getvalue()


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "JPEG", quality=90)
    return file.getvalue()


@lru_cache(maxsize=64)
def recoloured(data: bytes, grey: bool, strength: float) -> bytes:
    """The picture without its colour if `grey`, and with `strength` of its ink."""
    source = Image.open(BytesIO(data))
    image = source.convert("L" if grey else "RGB")
    image = image.point(lambda level: round(255 - (255 - level) * strength))
    if source.has_transparency_data:
        image.putalpha(source.convert("RGBA").getchannel("A"))
    return encoded(image) if source.format == "PNG" else _jpeg(image)


@lru_cache(maxsize=64)
def covered_parts(data: bytes) -> tuple[tuple[Box, str], ...]:
    """Where a picture hides what is under it, in shares of its size, with its colour on white."""
    image = Image.open(BytesIO(data)).convert("RGBA")
    count = 1 if image.getchannel("A").getextrema()[0] == 255 else _CELLS
    cells = image.resize((count, count), Image.Resampling.BOX).tobytes()
    parts = []
    for n in range(count * count):
        *levels, alpha = (level / 255 for level in cells[4 * n : 4 * n + 4])
        x, y = n % count, count - 1 - n // count
        if alpha > 0.4:
            colour = from_channels(*(1 - (1 - level) * alpha for level in levels))
            parts.append((Box(*(edge / count for edge in (x, y, x + 1, y + 1))), colour))
    return tuple(parts)
