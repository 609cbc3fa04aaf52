"""The sentences of the book's own Markdown pages, which a project can change one at a time."""

from typing import Any

from markupsafe import Markup

from dicepress.book.inserts import Inserts
from dicepress.errors import InputError, faults_in, unknown
from dicepress.press.art_loader import ArtLoader
from dicepress.storage.toml_file import read_words

PATH = "content/book/pages.toml"


def say(loader: ArtLoader, inserts: Inserts, key: str, /, **values: Any) -> Markup:
    """One line of Markdown. It gets `values`, and all that the page itself was given."""
    table = loader.once(PATH, lambda: read_words(loader.files, PATH))
    if str(key) not in table:
        raise unknown("sentence", str(key), table)
    source, context = table.text(key), {**inserts.context, **values}
    try:
        text = loader.templates.render_string(source, context, PATH, "markdown")
        if loader.files.is_own(PATH):  # while the key's line can still be named
            loader.fonts.runs(" ".join(source.split()), "body")
    except InputError as error:
        raise InputError(faults_in(error)[0].problem, table.place(key)) from None
    return Markup(" ".join(line.strip(" \t") for line in text.split("\n")).strip(" "))
