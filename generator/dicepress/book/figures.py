"""Each kind of figure, set in a column."""

from dataclasses import replace

from dicepress.book.blocks import (
    Chart,
    Components,
    Contents,
    Figure,
    ModelPicture,
    Picture,
    Rulings,
    Strip,
)
from dicepress.book.charts import chart
from dicepress.book.contents import contents_list
from dicepress.book.design import Column
from dicepress.book.pictures import components, model_picture, picture
from dicepress.book.rows import Row
from dicepress.book.rulings import rulings_list
from dicepress.book.strips import strip


def figure(block: Figure, column: Column) -> list[Row]:
    rows = _rows(block, column)
    if not block.spare:
        return rows
    # One that is too tall for a page would spoil more than it fills.
    return [replace(rows[0], spare=block.spare)] if len(rows) == 1 else []


def _rows(block: Figure, column: Column) -> list[Row]:
    match block.subject:
        case Picture():
            return picture(block.subject, column)
        case ModelPicture():
            return model_picture(block.subject, column)
        case Components(listed, place):
            return components(listed, place, column)
        case Strip():
            return strip(block.subject, column)
        case Chart():
            return chart(block.subject, column)
        case Contents():
            return contents_list(block.subject, column)
        case Rulings():
            return rulings_list(block.subject, column)
