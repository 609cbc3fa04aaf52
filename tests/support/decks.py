"""Running the deck commands on files written for one test."""

from io import BytesIO
from pathlib import Path

import pypdfium2
from click.testing import Result
from PIL import Image

from dicepress.press.drawing import PT, Drawing, Group, Text
from dicepress.shapes.plane import Box
from support.builds import ROOT, run
from support.projects import write_files

SAMPLE = ROOT / "samples" / "deck"


def cards(folder: Path, table: str, *options: object, files=None) -> Result:
    """`files` lie beside the table; one called card.svg is the template."""
    write_files(folder, {"deck.csv": table, **(files or {})})
    template = ("--template", folder / "card.svg") if "card.svg" in (files or {}) else ()
    return run("cards", folder / "deck.csv", *template, *options)


def printed(folder: Path, table: str, *options: object, files=None) -> bytes:
    result = cards(folder, table, *options, files=files)
    assert result.exit_code == 0, result.output
    return (folder / "deck.pdf").read_bytes()


def refusal(result: Result) -> str:
    assert result.exit_code == 2, result.output
    return " ".join(result.stderr.split())


def png(colour, size=(60, 60)) -> bytes:
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def texts_in(item):
    if isinstance(item, Group | Drawing):
        return [text for inner in item.items for text in texts_in(inner)]
    return [item] if isinstance(item, Text) else []


def word_box(pdf: bytes, word: str) -> Box:
    """Where the word's ink lies on the first page, in millimetres."""
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    start, count = text.search(word, match_case=True).get_next()
    left, bottom, right, top = zip(*map(text.get_charbox, range(start, start + count)), strict=True)
    return Box(min(left) * PT, min(bottom) * PT, max(right) * PT, max(top) * PT)
