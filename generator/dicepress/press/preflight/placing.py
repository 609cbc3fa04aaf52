"""Placement faults: pieces that overlap, are misplaced, or have backs out of register."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import shapely

from dicepress.press.page_order import page_behind
from dicepress.press.preflight.claims import Claim, Side
from dicepress.press.preflight.contents import Contents
from dicepress.shapes.packing import grown
from dicepress.shapes.plane import Box, Matrix, Polygon, bounds, shift

TOLERANCE = 0.05  # millimetres
_LEAST_BLEED = 1.0  # a back gets this much even with no --bleed, where there is room


def placing_faults(contents: Contents, number: int, claim: Claim) -> Iterator[str]:
    sides = [side for side in claim.sides if side.page == number]
    if not sides:
        return
    yield from _overlaps(sides)
    clips = [(bounds(clip), clip) for clip in contents.clips]
    fronts = {side.id: side for side in claim.sides if not side.is_back}
    for side in sides:
        if not _is_shown(side, clips, max(claim.options.bleed, _LEAST_BLEED)):
            also = ", and so is out of register" if side.is_back else ""
            yield f"{side} is not where the manifest puts it{also}"
        if side.is_back and (miss := _back_fault(side, fronts.get(side.id), contents, claim)):
            yield f"{side} is out of register: {miss}"


def _shape(outline: Polygon, holes: Sequence[Polygon] = ()) -> Any:
    return shapely.make_valid(shapely.Polygon(outline, holes))


def _overlaps(sides: Sequence[Side]) -> Iterator[str]:
    """Pieces may share a cut, so each is shrunk a little first."""
    shapes = [_shape(side.outline, side.holes).buffer(-TOLERANCE) for side in sides]
    for one, other in sorted(shapely.STRtree(shapes).query(shapes, "intersects").T.tolist()):
        if one < other:
            yield f"pieces overlap: {sides[one]} and {sides[other]}"


def _is_shown(side: Side, clips: Sequence[tuple[Box, Polygon]], most_bleed: float) -> bool:
    """Whether the page shows art through this outline, with an even bleed all round or none."""
    box = bounds(side.outline)
    for found, clip in clips:
        bleed = min(max((found.width - box.width) / 2, 0), most_bleed)
        if math.dist(found, grown(box, bleed)) <= 2 * TOLERANCE and _fits(clip, side, bleed):
            return True
    return False


def _fits(clip: Polygon, side: Side, bleed: float) -> bool:
    found, outline = _shape(clip), _shape(side.outline)
    widest = outline.buffer(bleed * math.sqrt(2) + 2 * TOLERANCE)  # a card's bleed has corners
    return bool(found.buffer(TOLERANCE).covers(outline) and widest.covers(found))


def _back_fault(back: Side, front: Side | None, contents: Contents, claim: Claim) -> str | None:
    """How the back misses its front, if it does."""
    options = claim.options
    if front is None:
        return "it has no front"
    if options.sides == "fold":
        page, mirrors = front.page, list(_mirrors(contents.folds))
    else:
        page = page_behind(front.page, claim.pages, options)
        mirrors = [Matrix(a=-1, e=options.page[0]).then(shift(*options.offset))]
    if back.page != page or (options.sides == "duplex" and page % 2):
        return f"it does not print behind its front, which is on page {front.page}"
    if not mirrors:
        return "there is no fold line between it and its front"
    centre, wanted = bounds(front.outline).centre, bounds(back.outline).centre
    mirror = min(mirrors, key=lambda each: math.dist(each.point(centre), wanted))
    miss = shapely.hausdorff_distance(
        shapely.LinearRing(mirror.points(front.outline)), shapely.LinearRing(back.outline)
    )
    return f"it misses its front by {miss:.2f} mm" if miss > TOLERANCE else None


def _mirrors(folds: Sequence[Polygon]) -> Iterator[Matrix]:
    for (x1, y1), (x2, y2) in folds:
        if abs(x1 - x2) < TOLERANCE:
            yield Matrix(a=-1, e=x1 + x2)
        elif abs(y1 - y2) < TOLERANCE:
            yield Matrix(d=-1, f=y1 + y2)
