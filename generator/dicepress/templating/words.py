"""Printed labels and sentences, from the files of words in content/book/."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from dicepress.storage.files import Files
from dicepress.storage.toml_file import Table, read_toml, read_words
from dicepress.templating.templates import Templates

# {{ name }}, {{ "a" if name }} and {{ "a" if name else "b" }}
_SIMPLE = re.compile(r'\{\{ (?:(\w+)|"([^"\\]*)" if (\w+)(?: else "([^"\\]*)")?) \}\}')
_WORD = re.compile(r"[\S\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")

_read: WeakKeyDictionary[Files, dict[str, Table]] = WeakKeyDictionary()


class Words:
    """The keys of content/book/NAME.toml: the project's own, or else the bundled ones."""

    def __init__(self, templates: Templates, name: str = "words") -> None:
        self._templates, self._path = templates, f"content/book/{name}.toml"
        tables = _read.setdefault(templates.files, {})
        if name not in tables:
            tables[name] = read_words(templates.files, self._path)
        self._table = tables[name]

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def __call__(self, key: str, /, **context: Any) -> str:
        """On one line."""
        return _one_line(self._rendered(key, context))

    def paragraphs(self, key: str, /, **context: Any) -> list[str]:
        """Empty lines separate them."""
        parts = map(_one_line, re.split(r"\n\s*\n", self._rendered(key, context)))
        return list(filter(None, parts))

    def listing(self, items: Iterable[object]) -> str:
        """a, b and c, in the project's words."""
        *others, last = list(map(str, items)) or [""]
        if not others:
            return last
        return Words(self._templates, "sheets")("list", others=", ".join(others), last=last)

    def place(self, key: str) -> str:
        if self._templates.files.is_own(self._path):
            own = read_toml(self._templates.files, self._path)
            if key in own:
                return own.place(key)
            source = Files().read_text(self._path)
        else:
            source = self._table.source
        above = f"\n{source}".partition(f"\n{key} = ")[0]  # much quicker than parsing the file
        line = above.count("\n") + 1
        return f"{self._path}:{line}"

    def _rendered(self, key: str, context: Mapping[str, Any]) -> str:
        self._templates.files.exists(self._path)  # so that a cached result depends on the file
        source = self._table.text(key)
        with suppress(KeyError):
            return _filled(source, context)
        return self._templates.render_string(source, context, self.place(key))


def _filled(source: str, context: Mapping[str, Any]) -> str:
    """Spares a plain deck the time to import Jinja. Raises KeyError for what needs Jinja."""

    def value(tag: re.Match[str]) -> str:
        name, chosen, test, otherwise = tag.groups("")
        found = context[name or test]
        if type(found) not in (str, int, bool):
            raise KeyError(name or test)
        return str(found) if name else chosen if found else otherwise

    if "{" in _SIMPLE.sub("", source):
        raise KeyError(source)
    return _SIMPLE.sub(value, source)


def _one_line(text: str) -> str:
    return " ".join(_WORD.findall(text))
