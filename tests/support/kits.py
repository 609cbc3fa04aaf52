"""What a reader finds in kit.pdf: its pages' numbers, and the rows of "Play tonight"."""

import re
from functools import lru_cache

import pypdfium2

from dicepress.press.drawing import PT
from support.tags import document

COMMAND = re.compile(r"--[a-z]|\bdicepress +(?!project)\w|\w\.(toml|pdf)\b|reverse_backs")


@lru_cache(maxsize=4)
def page_numbers(pdf: bytes) -> list[list[str]]:
    """Each page's whole numbers that stand alone in a corner at its foot."""
    found = []
    for page in pypdfium2.PdfDocument(pdf):
        text, own = page.get_textpage(), []
        for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], max_depth=1, textpage=text):
            left, bottom, _, _ = (edge * PT for edge in each.get_bounds())
            words = each.extract().strip()
            if bottom < 18 and not 20 < left < 170 and re.fullmatch(r"\d+( of \d+)?", words):
                own.append(words)
        found.append(own)
    return found


def guide_rows(pdf: bytes) -> dict[str, dict[str, str]]:
    """Each game's cells, by their headings."""
    head, *rows = document(pdf).find("Table")[0].children
    names = [cell.spoken.rstrip("*†") for cell in head.children]
    cells = ([cell.spoken for cell in row.children] for row in rows)
    return {own[0]: dict(zip(names, own, strict=True)) for own in cells}


def minutes_in(text: str) -> float:
    number, quarter, unit = re.search(r"(\d+)([¼½¾]?) (minute|hour)", text).groups()
    return (int(number) + ["", "¼", "½", "¾"].index(quarter) / 4) * (60 if unit == "hour" else 1)
