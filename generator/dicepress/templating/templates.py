"""Rendering a project's Jinja templates. Jinja itself is imported only when one needs it."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from dicepress.errors import Faults
from dicepress.storage.files import Files
from dicepress.templating.budget import Allowance, Origin

Escape: TypeAlias = Literal["svg", "markdown", "none"]

FOR_WANT_OF_ODDS = "as odds is under --no-odds"  # in the fault of asking for a part of none


@dataclass(frozen=True, slots=True)
class Rendered:
    text: str
    file: str = ""
    origins: tuple[tuple[str, Origin], ...] = ()  # the text in pieces, each with its source

    def place(self, output_line: int) -> str:
        """`file:line` of the source that wrote a line of the text. Lines count from 1."""
        return self.places()[: max(output_line, 1)][-1]

    def places(self) -> list[str]:
        """The place of every line: that of its first visible character."""
        places, found = [f"{self.file}:1"], False
        for piece, (file, line, as_written) in self.origins or [(self.text, (self.file, 1, True))]:
            for index, part in enumerate(piece.split("\n")):
                if index:
                    places.append("")
                if index or not found:
                    places[-1], found = f"{file}:{line + index * as_written}", bool(part.strip())
        return places


class Templates:
    """Sandboxed and bounded. Values are escaped unless they are `markupsafe.Markup`."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._allowance = Allowance()

    def render(self, path: str, context: Mapping[str, Any], escape: Escape) -> Rendered:
        return self.render_source(
            self.files.read_text(path), context, self.files.place(path), escape
        )

    def render_source(
        self, source: str, context: Mapping[str, Any], file: str, escape: Escape
    ) -> Rendered:
        """Like `render`, for a whole file's text that has been read already."""
        if escape == "markdown":
            with Faults() as faults:
                return self.render_markdown(source, context, file, faults)
        if _is_plain(source):
            return Rendered(source, file)
        from dicepress.templating.running import run

        pieces = run(source, file, context, escape, self.files, self._allowance)
        return Rendered("".join([piece for piece, _ in pieces]), file, tuple(pieces))

    def render_markdown(
        self, source: str, context: Mapping[str, Any], file: str, faults: Faults
    ) -> Rendered:
        """Leaves out front matter, comments, and any value that it adds to `faults`."""
        from dicepress.templating.markdown_source import SHIELD
        from dicepress.templating.running import run_markdown

        written = run_markdown(source, file, context, self.files, self._allowance, faults)
        pieces = tuple((piece.replace(SHIELD, ""), origin) for piece, origin in written)
        return Rendered("".join([piece for piece, _ in pieces]), file, pieces)

    def render_string(
        self, source: str, context: Mapping[str, Any], place: str, escape: Escape = "none"
    ) -> str:
        """Render a snippet, such as a TOML value. Any error in it is reported at `place`."""
        if _is_plain(source):
            return source
        if escape == "markdown":
            return self.render_source(source, context, place, escape).text
        from dicepress.templating.running import run

        pieces = run(source, None, context, escape, self.files, self._allowance, place)
        return "".join([piece for piece, _ in pieces])


def calling_place(word: object = None) -> str:
    """`file:line` of the template that is running now.

    For a macro it is the line that called it, unless the macro itself has the `word` typed in it.
    """
    frame = inspect.currentframe()
    while frame:
        template = frame.f_globals.get("__jinja_template__")
        typed = isinstance(word, str) and word in frame.f_code.co_consts
        if template is not None and template.name and (typed or frame.f_code.co_name != "macro"):
            return f"{template.name}:{template.get_corresponding_lineno(frame.f_lineno)}"
        frame = frame.f_back
    return "a template"


def _is_plain(source: str) -> bool:
    return "{{" not in source and "{%" not in source and "{#" not in source
