"""A run of words and pictures, as paragraphs and the figures that stand between them."""

from collections.abc import Iterator, Sequence

from dicepress.book.blocks import Figure, Paragraph, Picture
from dicepress.book.design import Align
from dicepress.book.markdown.images import EM, alt_of, has_caption, size_of
from dicepress.book.markdown.spans import Leaf, SpanReader, drawn
from dicepress.book.markdown.tree import Node
from dicepress.errors import InputError
from dicepress.press.text import Span

TALLEST_IN_A_SENTENCE = 4 * EM


def paragraphs(
    reader: SpanReader, leaves: Sequence[Leaf], align: Align
) -> Iterator[Paragraph | Figure]:
    """A picture on a line of its own is a figure, and so is a large one among words."""
    figures = _figures_among(reader, leaves)
    start = 0
    for end in (*figures, len(leaves)):
        words = leaves[start:end]
        if spans := reader.spans(words):
            yield Paragraph(spans, next(w for w in words if not w.blank).node.place, align)
        if end < len(leaves):
            with reader.faults.noted():
                yield _figure(reader, leaves[end].node)
        start = end + 1


def _figures_among(reader: SpanReader, leaves: Sequence[Leaf]) -> list[int]:
    lines: list[list[int]] = [[]]
    for index, leaf in enumerate(leaves):
        if leaf.node.tag in ("softbreak", "br"):
            lines.append([])
        elif not leaf.blank:
            lines[-1].append(index)
    shown = [leaf.node for leaf in leaves if not leaf.blank]
    has_words = any(node.tag != "img" for node in shown)
    found = []
    for line in lines:
        for index in line:
            node = leaves[index].node
            if node.tag != "img" or node.attrs["src"] in reader.inserts.spans:
                continue
            # HTML is wrapped anywhere, so there a line of its own means nothing.
            alone = len(shown if node.html else line) == 1
            height = 0 if alone else _height(reader, node)
            large = height > TALLEST_IN_A_SENTENCE or (node.html and not height and len(line) == 1)
            if alone or (large and (has_words or not height)):
                found.append(index)
    return found


def _height(reader: SpanReader, image: Node) -> float:
    """What it asks for, in millimetres; 0 if it gives no size."""
    if not (image.attrs.get("width") or image.attrs.get("height")):
        return 0
    try:
        drawing = reader.images.drawing(image)
    except InputError:  # it is met again when the picture is read
        return 0
    width, share = size_of(image, drawing)
    return (width or 150 * share) * drawing.height / drawing.width


def _figure(reader: SpanReader, image: Node) -> Figure:
    if make := reader.inserts.figures.get(image.attrs["src"]):
        return drawn(make, image)
    words = list(reader.leaves(image.children, Span())) if has_caption(image) else []
    caption, drawing = Paragraph(reader.spans(words), image.place), reader.images.drawing(image)
    return Figure(Picture(drawing, caption, alt_of(image), *size_of(image, drawing)))
