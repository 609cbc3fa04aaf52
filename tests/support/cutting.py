"""Pieces cut from rendered pages and turned one way, so that their pixels can be compared."""

import math
from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from pypdf import PdfReader

from dicepress.press.preflight.contents import Scanner
from support.builds import manifest
from support.pdfs import page_image

PER_MM = 8
TOLERANCE = 48  # of 255: a piece that has only moved is smoothed a little differently


@lru_cache(maxsize=8)
def _page(pdf, page):
    return page_image(pdf, page, PER_MM * 25.4)


def cut_out(pdf, page, outline):
    """With its first corner at the left, and the corner furthest from that level with it."""
    image, points = _page(pdf, page), np.array(outline) * PER_MM
    points[:, 1] = image.height - points[:, 1]
    lengths = np.hypot(*(points - points[0]).T)
    x, y = points[np.argmax(lengths > lengths.max() - 0.1)] - points[0]
    cos, sin = x / math.hypot(x, y), y / math.hypot(x, y)
    turn = np.array([[cos, -sin], [sin, cos]])
    own = (points - points[0]) @ turn
    left, top = points[0] + turn @ own.min(axis=0)
    own -= own.min(axis=0)
    size = tuple(int(length) for length in own.max(axis=0) + 0.25)
    data = (cos, -sin, left, sin, cos, top)
    piece = image.transform(size, Image.Transform.AFFINE, data, Image.Resampling.BILINEAR)
    mask, corners = Image.new("L", size), [tuple(point) for point in own]
    ImageDraw.Draw(mask).polygon(corners, 1)
    ImageDraw.Draw(mask).line([*corners, *corners[:2]], 0, 2 * PER_MM, "curve")  # the cut itself
    blurred = np.asarray(piece.filter(ImageFilter.GaussianBlur(1.6))).astype(np.int16)
    return blurred * np.asarray(mask)[..., None]


def alike(one, other):
    return one.shape == other.shape and np.abs(one - other).max() < TOLERANCE


def sides_in(out, part=None):
    """Each piece's printed sides, by its id."""
    found = {}
    for side in manifest(out)["pieces"]:
        if part in (None, side["part"]):
            pdf = (out / side["file"]).read_bytes()
            found.setdefault(side["id"], []).append(cut_out(pdf, side["page"], side["outline"]))
    return found


def outlines_on(pdf, page):
    """Those through which the page shows art, among others."""
    return Scanner().page(PdfReader(BytesIO(pdf)).pages[page - 1]).clips
