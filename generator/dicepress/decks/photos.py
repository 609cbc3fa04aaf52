"""A camera's pictures, scaled down to what a card can show. Otherwise each costs megabytes."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from dicepress.press.pictures import DPI, MOST_PIXELS

SPARE = 1.5  # a picture is left alone until it is this many times finer than print needs


def reduced(data: bytes, span: float) -> bytes:
    """Keeps enough pixels to cover `span` millimetres either way, however it is cropped or turned.

    Unreadable data is returned unchanged, so that `read_picture` reports it with its place.
    """
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            source = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
        share = span / 25.4 * DPI / min(source.size)
        if share * SPARE > 1 or source.width * source.height > MOST_PIXELS or "I" in source.mode:
            return data
        size = round(source.width * share), round(source.height * share)
        source.draft(None, size)  # a JPEG can be decoded at a half, a quarter or an eighth
        image = source.convert("RGBA" if source.has_transparency_data else "RGB")
        image = ImageOps.exif_transpose(image.resize(size, Image.Resampling.HAMMING))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return data
    file = BytesIO()
    if source.format == "PNG":
        image.save(file, "PNG", compress_level=1, icc_profile=None)
    else:
        image.save(file, "JPEG", quality=90)
    return file.getvalue()
