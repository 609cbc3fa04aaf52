"""Faults that any page can have: its size, its margins, its type and its pictures."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from dicepress.press.drawing import PT
from dicepress.press.preflight.claims import Claim
from dicepress.press.preflight.contents import Contents
from dicepress.print_options import MARGIN
from dicepress.shapes.plane import Matrix

SMALLEST_TYPE = 6  # points
LOWEST_DPI = 200
SLACK = 0.5  # millimetres of margin tolerance: nine poker cards only just fit on Letter

_PIXELS = 16 / (MARGIN - SLACK)  # in a millimetre, so that the margin ends where a pixel does
_PAPER = 250  # any darker grey is ink


def size_faults(page: Any, claim: Claim) -> Iterator[str]:
    wanted = claim.options.page[::-1] if claim.path.endswith("-booklet.pdf") else claim.options.page
    width, height = (points * PT for points in page.get_size())
    if math.dist((width, height), wanted) > 0.2:
        yield (
            f"wrong page size: {width:.1f} × {height:.1f} mm, "
            f"not {wanted[0]:g} × {wanted[1]:g} mm ({claim.options.paper})"
        )


def ink_faults(page: Any, number: int, claim: Claim) -> Iterator[str]:
    """Renders a pdfium page, to find blank pages and ink in the margins."""
    scale = min(_PIXELS * PT, 4000 / max(page.get_size()))
    inked = page.render(scale=scale, grayscale=True).to_numpy().squeeze() < _PAPER
    if not inked.any():
        if number not in claim.blank:
            yield "blank page, which the manifest does not list"
        return
    right, up = claim.options.offset if _may_be_a_back(number, claim) else (0, 0)
    columns, rows = inked.any(axis=0), inked.any(axis=1)
    for edge, inwards, moved in (
        ("left", columns, -right),
        ("right", columns[::-1], right),
        ("top", rows, up),
        ("bottom", rows[::-1], -up),
    ):
        clear = int(np.argmax(inwards))
        if clear < math.floor((MARGIN - SLACK - max(moved, 0)) * _PIXELS + 1e-6):
            yield (
                f"ink in the printer's margin: {clear / _PIXELS:.1f} mm from the {edge} edge, "
                f"where printers lose up to {MARGIN} mm"
            )


def detail_faults(contents: Contents) -> Iterator[str]:
    for font in sorted(contents.missing_fonts):
        yield f"font not embedded: {font}"
    if small := [text for text in contents.texts if _points(text) < SMALLEST_TYPE - 0.02]:
        worst = min(small, key=_points)
        yield f"text under {SMALLEST_TYPE} pt: {_points(worst):.2g} pt{_where(worst, len(small))}"
    if coarse := [picture for picture in contents.pictures if _dpi(picture) < LOWEST_DPI - 0.5]:
        worst = min(coarse, key=_dpi)
        yield f"picture under {LOWEST_DPI} dpi: {_dpi(worst):.0f} dpi{_where(worst, len(coarse))}"


def _may_be_a_back(number: int, claim: Claim) -> bool:
    if claim.path.startswith("rulebook"):
        return False
    if claim.sides:
        return not any(side.page == number and not side.is_back for side in claim.sides)
    return claim.options.sides != "duplex" or number % 2 == 0


def _points(em: Matrix) -> float:
    """The type's height, at right angles to its baseline."""
    return abs(em.determinant) / (math.hypot(em.a, em.b) or 1) / PT


def _dpi(pixel: Matrix) -> float:
    return 25.4 / max(math.hypot(pixel.a, pixel.b), math.hypot(pixel.c, pixel.d), 1e-9)


def _where(matrix: Matrix, count: int) -> str:
    others = f" (and {count - 1} more on this page)" if count > 1 else ""
    return f", {matrix.e:.0f} mm from the left and {matrix.f:.0f} mm up{others}"
