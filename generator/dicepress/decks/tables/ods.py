"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from xml.etree.ElementTree import Element

from dicepress.decks.tables import numbers
from dicepress.decks.tables.grid import MOST_CHARACTERS, MOST_COLUMNS, Grid, Row, tidy, too_many
from dicepress.decks.tables.merges import Merge, fill_down

WHOLE, OPENING = ("table-row", "style"), "table"  # the elements that `read_ods` needs


def read_ods(elements: Iterable[Element], file: str) -> Iterator[Grid]:
    hidden_styles: set[str | None] = set()
    tables: list[Element] = []

    def sheet_of(item: Element) -> int:
        if item.tag == OPENING:
            tables.append(item)
        elif item.find("table-properties[@display='false']") is not None:
            hidden_styles.add(item.get("name"))
        return len(tables)

    for number, items in groupby(elements, sheet_of):
        if number:
            table = tables[number - 1]
            merges: list[Merge] = []
            rows = _rows((item for item in items if item.tag == "table-row"), merges, file)
            hidden = table.get("style-name", "") in hidden_styles
            yield Grid(file, fill_down(rows, merges, file), table.get("name", ""), hidden)


def _rows(items: Iterable[Element], merges: list[Merge], file: str) -> Iterator[Row]:
    number = 1
    for item in items:
        cells, doubts, column = {}, {}, 0
        for cell in item:
            repeats = max(1, int(cell.get("number-columns-repeated", 1)))
            if text := _cell_text(cell):
                if column + repeats > MOST_COLUMNS:
                    raise too_many(MOST_COLUMNS, "columns", file)
                cells.update(dict.fromkeys(range(column, column + repeats), text))
                if cell.get("value-type") in ("date", "time"):
                    doubts[column] = numbers.dated(text)[1]
                if (span := int(cell.get("number-rows-spanned", 1))) > 1:
                    merges.append((column, number, number + span - 1))
            column += repeats
        repeats = max(1, int(item.get("number-rows-repeated", 1)))
        if cells:
            yield from (Row(number + k, cells, doubts=doubts) for k in range(repeats))
        number += repeats


def _cell_text(cell: Element) -> str:
    if paragraphs := cell.findall("p"):
        return tidy("\n".join(map(_text, paragraphs)))
    if "value" in cell.attrib:
        return numbers.plain(float(cell.attrib["value"]))
    stored = (cell.get(f"{kind}-value") for kind in ("string", "date", "time", "boolean"))
    return tidy(next(filter(None, stored), ""))


def _text(element: Element) -> str:
    if element.tag == "s":
        return " " * min(int(element.get("c", 1)), MOST_CHARACTERS // 100)
    if element.tag in ("line-break", "tab"):
        return "\n" if element.tag == "line-break" else " "
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
