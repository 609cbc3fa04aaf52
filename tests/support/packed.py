"""The pieces that a built PDF's pages show, read from the pages themselves."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

import shapely
from pypdf import PdfReader

from dicepress.press.drawing import PT
from dicepress.press.preflight.contents import Scanner
from dicepress.shapes.plane import Matrix, scale
from support.builds import manifest


class Shown(NamedTuple):
    """One side of a piece. A form is named by its content, so its art has one name in any file."""

    art: str
    outline: shapely.Polygon


def shown_in(path, pages=None) -> list[list[Shown]]:
    """For each page, or for those with these numbers."""
    scanner, found = Scanner(), []
    for number, page in enumerate(PdfReader(path).pages, 1):
        if pages is None or number in pages:
            found.append(list(_shown_on(page, scanner)))
    return found


def _shown_on(page, scanner):
    matrices, in_figure = [scale(PT)], False
    for operands, operator in page.get_contents().operations:
        if operator == b"q":
            matrices.append(matrices[-1])
        elif operator == b"Q":
            matrices.pop()
        elif operator == b"cm":
            matrices[-1] = Matrix(*map(float, operands)).then(matrices[-1])
        elif operator in (b"BDC", b"EMC"):
            in_figure = operands[:1] == ["/Figure"]
        elif operator == b"Do" and in_figure:
            clips = scanner._object(page["/Resources"]["/XObject"][operands[0]]).clips
            yield Shown(operands[0], shapely.Polygon(matrices[-1].points(clips[0])))


def labels_after_checking(out) -> list[int]:
    """The page of each label in components.pdf, which must also hold each part's pieces once."""

    def counted(pages):
        return Counter((each.art, round(each.outline.length)) for page in pages for each in page)

    pages = {}
    for piece in manifest(out)["pieces"]:
        pages.setdefault(piece["file"], set()).add(piece["page"])
    apart = counted(page for file, own in pages.items() for page in shown_in(out / file, own))
    assert apart.total() == len(manifest(out)["pieces"])
    packed = shown_in(out / "components.pdf")
    for number, page in enumerate(packed, 1):
        shapes = [each.outline.buffer(-0.05) for each in page]
        assert not any(a.intersects(b) for a, b in combinations(shapes, 2)), f"page {number}"
    arts = {art for art, _ in apart}
    assert counted([each for each in page if each.art in arts] for page in packed) == apart
    return [n for n, page in enumerate(packed, 1) for each in page if each.art not in arts]
