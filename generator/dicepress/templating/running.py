"""Compiling a template once, running it on a budget, and saying where it went wrong."""

import re
from collections.abc import Mapping, MutableMapping
from contextvars import ContextVar
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any

from jinja2 import (
    BaseLoader,
    Environment,
    Template,
    TemplateNotFound,
    TemplateSyntaxError,
    UndefinedError,
)
from jinja2.exceptions import SecurityError

from dicepress.errors import Faults, InputError, RunawayTemplateError, plugin_fault
from dicepress.storage.files import Files
from dicepress.templating import budget
from dicepress.templating.budget import Allowance, Origin, RunawayError
from dicepress.templating.environment import Sandbox
from dicepress.templating.markdown_source import for_jinja, names_in
from dicepress.templating.templates import FOR_WANT_OF_ODDS

MOST_TRIES = 20  # at compiling one file

_names: ContextVar[set[str]] = ContextVar("names")  # all that a Markdown file and its parts can use


class _Loader(BaseLoader):
    """Serves `include` and `import` from the files of whichever project is being rendered."""

    def __init__(self, escape: str) -> None:
        self._escape = escape

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        budget.spend()
        files = budget.current.get().files
        path = str(name)
        try:
            source = files.read_text(path)
        except InputError as error:
            raise error if files.exists(path) else TemplateNotFound(path, error.problem) from None
        if self._escape == "markdown":
            return _compiled_markdown(source, files.place(path))
        return _compiled(source, files.place(path), self._escape)


@cache
def _sandbox(escape: str) -> Sandbox:
    return Sandbox(escape, _Loader(escape))


@lru_cache(maxsize=4096)
def _compiled(source: str, file: str | None, escape: str) -> Template:
    with budget.Budget(Files(), Allowance()):
        return _sandbox(escape).template_from(source, file)


def run(
    source: str,
    file: str | None,
    context: Mapping[str, Any],
    escape: str,
    files: Files,
    allowance: Allowance,
    place: str | None = None,
) -> list[tuple[str, Origin]]:
    """The output in pieces, each with its origin. A snippet has no `file`, but a `place`."""
    try:
        return _output(_compiled(source, file, escape), context, files, allowance)
    except Exception as error:
        raise _explained(error, context, escape, place or file) from error


def run_markdown(
    source: str,
    file: str,
    context: Mapping[str, Any],
    files: Files,
    allowance: Allowance,
    faults: Faults,
) -> list[tuple[str, Origin]]:
    """Like `run`, but a value that cannot be printed is added to `faults`, and left out."""

    def note(error: Exception) -> None:
        if isinstance(error, RunawayError | RecursionError | MemoryError):
            raise error
        faults.add(_explained(error, context, "markdown", file))

    names = {*context, *_sandbox("markdown").globals, "loop"}
    noting, naming = Sandbox.on_fault.set(note), _names.set(names)
    try:
        return _output(_compiled_markdown(source, file), context, files, allowance)
    except Exception as error:
        raise _explained(error, context, "markdown", file) from error
    finally:
        Sandbox.on_fault.reset(noting)
        _names.reset(naming)


def _compiled_markdown(source: str, file: str) -> Template:
    """After a fault of syntax in a value, it tries again without the values on that line."""
    _names.get().update(names_in(source))
    source, tries = for_jinja(source, _names.get(), file), MOST_TRIES
    while True:
        try:
            return _compiled(source, file, "markdown")
        except TemplateSyntaxError as error:
            lines, tries = source.split("\n"), tries - 1
            faulty = "".join(lines[error.lineno - 1 : error.lineno])
            if "{{" not in faulty or "{%" in faulty or not tries:
                raise
            Sandbox.on_fault.get()(error)
            lines[error.lineno - 1] = re.sub(r"\{\{.*?(?:\}\}|$)", "", faulty)
            source = "\n".join(lines)


def _output(
    template: Template, context: Mapping[str, Any], files: Files, allowance: Allowance
) -> list[tuple[str, Origin]]:
    with budget.Budget(files, allowance) as spending:
        names_in_reach = template.new_context({**template.globals, **context}, shared=True)
        output = template.root_render_func(names_in_reach)
        return [(piece, spending.origin) for piece in output if piece]


def _explained(
    error: Exception, context: Mapping[str, Any], escape: str, place: str | None
) -> InputError:
    if isinstance(error, InputError):
        return error if error.place else type(error)(error.problem, _place(error) or place)
    if fault := plugin_fault(error):
        return fault
    problem = _problem(error, [*context, *_sandbox(escape).globals], _sandbox(escape))
    kind = RunawayTemplateError if isinstance(error, RunawayError) else InputError
    return kind(problem, _place(error) or place)


def _place(error: Exception) -> str | None:
    """The line of the innermost template file that was running."""
    if isinstance(error, TemplateSyntaxError) and error.name:
        return f"{error.name}:{error.lineno}"
    place = None
    trace = error.__traceback__
    while trace:
        template = trace.tb_frame.f_globals.get("__jinja_template__")
        if template is not None and template.name:
            place = f"{template.name}:{template.get_corresponding_lineno(trace.tb_lineno)}"
        trace = trace.tb_next
    return place


def _problem(error: Exception, names: list[str], sandbox: Sandbox) -> str:
    said = str(getattr(error, "message", None) or error)[:400].rstrip(".")
    if isinstance(error, RunawayError):
        return f"this template {said}, which is past the limit. Look for a runaway loop or size."
    if isinstance(error, RecursionError | SyntaxError | MemoryError):
        return "this template nests too deeply, or calls or includes itself without end."
    if isinstance(error, SecurityError):
        return f"templates may only read plain data: {said}."
    if missing := re.fullmatch(r"No filter named '(\w+)'.*", said):
        return (
            f'there is no filter called "{missing[1]}".{_hint(missing[1], list(sandbox.filters))}'
        )
    if missing := re.fullmatch(r"'(\w+)' is undefined", said):
        return f'nothing here is called "{missing[1]}".{_hint(missing[1], names)}'
    if missing := re.fullmatch(r"'None' has no attribute '(\w+)'", said):
        return (
            f'this asks for "{missing[1]}" of something that is none, {FOR_WANT_OF_ODDS}. '
            "Test for it first, like {% if odds %}."
        )
    if re.match("unexpected char '[“”‘’]'", said):
        return 'there are curly quotes inside a tag. Type straight ones (") there.'
    if isinstance(error, TemplateSyntaxError):
        return f"cannot read this template: {said}."
    if isinstance(error, UndefinedError | TemplateNotFound):
        return said if said.endswith("?") else f"{said}."
    return f"this cannot be worked out: {said}."


def _hint(name: str, known: list[str]) -> str:
    if nearest := get_close_matches(name, known, n=1):
        return f' Did you mean "{nearest[0]}"?'
    return f" Choose from: {', '.join(sorted(known))}."
