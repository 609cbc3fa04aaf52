"""Where each key stands in a TOML text, which tomllib does not say."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, TypeAlias

KeyPath: TypeAlias = tuple[str | int, ...]  # an int picks one of an array of tables

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:\\.|[^"\\])*"'
    r"|'[^']*'"
    r"""|#[^\n]*|[\[\]{}=\n]|[^\[\]{}=\n#"']+""",
    re.DOTALL,
)


def key_lines(text: str) -> dict[KeyPath, int]:
    """The first line of each table and key of valid TOML. An inline value's keys are left out."""
    lines: dict[KeyPath, int] = {}
    lengths: dict[KeyPath, int] = {}
    table: KeyPath = ()
    for line, head in _statements(text):
        if head.startswith("["):
            *parents, last = _names(head.strip("[]"))
            table = ()
            for name in parents:
                table += (name,)
                table += (lengths[table] - 1,) if table in lengths else ()
            table += (last,)
            if head.startswith("[["):
                lengths[table] = lengths.get(table, 0) + 1
                table += (lengths[table] - 1,)
            path = table
        else:
            path = (*table, *_names(head))
        for depth in range(len(path)):
            lines.setdefault(path[: depth + 1], line)
    return lines


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each header, and each key without its value."""
    line, depth, head, in_value = 1, 0, "", False
    for token in _TOKEN.findall(text + "\n"):
        if token == "\n" and depth == 0:
            if head.strip():
                yield line, head.strip()
            head, in_value = "", False
        elif in_value:
            depth += (token in ("[", "{")) - (token in ("]", "}"))
        elif token == "=":
            yield line, head.strip()
            head, in_value = "", True
        elif not token.startswith("#"):
            head += token
        line += token.count("\n")


def _names(dotted: str) -> Iterator[str]:
    if '"' not in dotted and "'" not in dotted:
        yield from (name.strip() for name in dotted.split("."))
        return
    level: Any = tomllib.loads(f"{dotted} = 0")
    while level:
        ((name, level),) = level.items()
        yield name
