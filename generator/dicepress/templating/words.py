"""The book's own labels and sentences, from content/book/words.toml."""

from typing import Any

from dicepress.storage.toml_file import read_words
from dicepress.templating.templates import Templates


class Words:
    def __init__(self, templates: Templates) -> None:
        self._table = read_words(templates.files, "content/book/words.toml")
        self._templates = templates

    def __call__(self, key: str, **context: Any) -> str:
        text = self._templates.render_string(self._table.text(key), context, self.place(key))
        return " ".join(text.split())

    def place(self, key: str) -> str:
        return self._table.place(key)
