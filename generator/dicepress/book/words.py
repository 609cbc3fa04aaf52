"""The book's own labels and sentences, from content/book/words.toml; and proper quotation marks."""

import re
from typing import Any

from dicepress.project.project import Project
from dicepress.storage.toml_file import read_words


def curled(text: str, opens: bool = True) -> str:
    """With a typesetter's quotation marks. `opens`: whether a mark at the very start opens."""
    before = r"(?:^|(?<=[\s(\[—“‘]))" if opens else r"(?<=[\s(\[—“‘])"
    text = re.sub(before + '"', "“", text).replace('"', "”")
    return re.sub(before + "'", "‘", text).replace("'", "’")


class Words:
    def __init__(self, project: Project) -> None:
        self._table = read_words(project.files, "content/book/words.toml")
        self._templates = project.templates

    def __call__(self, key: str, **context: Any) -> str:
        text = self._templates.render_string(self._table.text(key), context, self.place(key))
        return " ".join(text.split())

    def place(self, key: str) -> str:
        return self._table.place(key)
