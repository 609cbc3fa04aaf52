"""A game with a board, and the board put together again from its printed tiles."""

import numpy as np
import pypdfium2

from dicepress.press.drawing import PT
from dicepress.press.pdf_writer import pdf_of
from dicepress.press.piece import Sheet
from dicepress.print_options import PrintOptions

PER_MM = 2
GAME = """title = "Eel Run"
engine = false
players = [2]
minutes = 20

[settings]
finish = 30
"""


def board_svg(width, height, body=""):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" font-family="body">{body}</svg>'
    )


def game_files(art, keys="", kind="board", kit=""):
    return {
        "content/kit.toml": f'format = 1\ntitle = "Eel Run"\ngames = ["eel"]\n{kit}',
        "content/eel/game.toml": GAME,
        "content/eel/rules.md": "## You need\n\n{{ components() }}\n",
        "content/eel/pieces.toml": (
            f'[[pieces]]\nkind = "{kind}"\nname = "River board"\nart = "river.svg"\n{keys}'
        ),
        "templates/art/eel/river.svg": art,
    }


def pixels_in(pdf, page, left, bottom, right, top):
    """Of a box in millimetres, whose corners fall exactly on those of pixels."""
    opened = pypdfium2.PdfDocument(pdf)[page - 1]
    inside = 1e-3  # pdfium rounds its size up
    opened.set_cropbox(left / PT, bottom / PT, (right - inside) / PT, (top - inside) / PT)
    return np.asarray(opened.render(scale=PER_MM * PT).to_pil().convert("RGB")).astype(int)


def whole_pixels(art, loader):
    pdf = pdf_of([Sheet(art, "card")], loader, "", PrintOptions())
    return pixels_in(pdf, 1, 0, 0, art.width, art.height)


def rejoined(pdf, entries):
    """The tiles of these manifest entries, cut out, turned upright and laid by their ids."""
    rows = {}
    for entry in sorted(entries, key=lambda each: each["id"]):
        corners = np.array(entry["outline"])
        tile = pixels_in(pdf, entry["page"], *corners.min(axis=0), *corners.max(axis=0))
        is_turned = corners[0][1] != corners[1][1]
        rows.setdefault(entry["id"][-1], []).append(np.rot90(tile, -int(is_turned)))
    return np.vstack([np.hstack(row) for row in rows.values()])
