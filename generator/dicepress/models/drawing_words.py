"""The labels in a step's drawing, read beforehand, since drawing a step must read no file."""

from dataclasses import dataclass

from dicepress.models.stand_ins import COMMON
from dicepress.storage.toml_file import Table, read_words
from dicepress.templating.templates import Templates


@dataclass(frozen=True, slots=True)
class DrawingWords:
    templates: Templates
    table: Table

    def __call__(self, key: str, number: str = "") -> str:
        source, place = self.table.text(key), self.table.place(key)
        return " ".join(self.templates.render_string(source, {"number": number}, place).split())


def drawing_words(templates: Templates) -> DrawingWords:
    return DrawingWords(templates, read_words(templates.files, COMMON).table("labels"))
