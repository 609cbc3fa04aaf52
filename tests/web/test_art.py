"""The page's compact SVG draws what the PDF draws."""

import re
from io import BytesIO

import cairosvg
import numpy as np
import pytest
from PIL import Image

from dicepress.book.pictures import book_art
from dicepress.pieces.diagrams import position
from dicepress.press.drawing import Drawing, Group, Text
from dicepress.shapes.plane import shift
from dicepress.web.art import Art
from support.pdfs import page_image, pdf_of_drawing


def start_of(project, loader, game):
    entry = project.games[game]
    return position(loader, entry, entry.game().view(entry.game().start()))()


def labels(project, loader):
    lines = (
        Text("Tween AVA 17 ★", (30, 14), "label-bold", 18, "#204080", "middle"),
        Text("You", (58, 3), "display", 22, anchor="end", spacing=1.5),
    )
    return Drawing(60, 22, (lines[0], Group((lines[1],), shift(0, 1))))


@pytest.mark.parametrize(
    "draw",
    [
        labels,
        lambda project, loader: book_art(loader, "cover", {}, "#ffffff"),
        lambda project, loader: start_of(project, loader, "towerdice"),
        lambda project, loader: start_of(project, loader, "icarus"),
    ],
)
def test_a_drawing_looks_as_it_does_in_the_pdf(project, loader, draw):
    drawing, art = draw(project, loader), Art(loader.fonts)
    printed = page_image(pdf_of_drawing(drawing, loader), dpi=300).convert("L")
    shown = str(art.svg(drawing)).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
    shared = "".join(re.findall(r"<defs>.*?</defs>", art.definitions(), re.DOTALL))
    png = cairosvg.svg2png(
        shown.replace("</svg>", f"{shared}</svg>").encode(),
        output_width=printed.width,
        output_height=printed.height,
        background_color="white",
    )
    ours, theirs = (
        np.asarray(image.reduce(4), int)
        for image in (Image.open(BytesIO(png)).convert("L"), printed)
    )
    assert theirs.min() < 128
    assert (abs(ours - theirs) > 100).sum() == 0
