"""Draws pages as PNG, when they are asked for."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

import pypdfium2
from PIL import Image

WIDTHS = (600, 900, 1200, 1800, 2400)  # in pixels
_TALLEST = 4000


class Renderer:
    """pdfium is not thread-safe, so one thread draws every page, in the order of asking.

    It keeps no picture: the browser does, under the page's name.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "preview-renderer")

    def png(self, pdf: bytes, index: int, width: int) -> bytes:
        image, file = self._thread.submit(_drawn, pdf, index, width).result(), BytesIO()
        image.save(file, "PNG", compress_level=1)
        return file.getvalue()

    def close(self) -> None:
        """Waits for the page in hand, since pdfium is unloaded when Python exits."""
        self._thread.shutdown(cancel_futures=True)


def _drawn(pdf: bytes, index: int, width: int) -> Image.Image:
    # All is closed here, or the garbage collector might call pdfium from another thread.
    with closing(pypdfium2.PdfDocument(pdf)) as document, closing(document[index]) as page:
        # pdfium rounds up.
        scale = min((width - 0.01) / page.get_width(), _TALLEST / page.get_height())
        with closing(page.render(scale=scale)) as bitmap:
            image: Image.Image = bitmap.to_pil().copy()
    return image
