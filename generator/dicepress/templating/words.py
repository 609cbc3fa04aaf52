"""Printed labels and sentences, from the files of words in content/book/."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from dicepress.errors import Faults, InputError, unknown
from dicepress.storage.files import Files
from dicepress.storage.toml_file import Table, read_toml, read_words
from dicepress.templating.templates import Templates

log = logging.getLogger(__name__)

FOLDER = "content/book"
_RELEASED = (
    f"{FOLDER}/words.toml"  # a stored project's copy may hold anything in a key that is unused
)
_FOR_DIFF = ("changes", "names", "sheets", "words")
# {{ name }}, {{ "a" if name }} and {{ "a" if name else "b" }}
_SIMPLE = re.compile(r'\{\{ (?:(\w+)|"([^"\\]*)" if (\w+)(?: else "([^"\\]*)")?) \}\}')
_WORD = re.compile(r"[\S\xa0\u202f]+")  # a no-break space stays

Recorded: TypeAlias = Mapping[
    str, Mapping[str, tuple[str, int]]
]  # template and line, by file and key


class _File(NamedTuple):
    bundled: Table
    reworded: Mapping[str, str]  # the project's templates that differ from the bundled ones
    places: Mapping[str, str]  # and where they are


_read: WeakKeyDictionary[Files, dict[str, _File]] = WeakKeyDictionary()


class Words:
    """The keys of content/book/NAME.toml: the project's own, or else the bundled ones."""

    def __init__(self, templates: Templates, name: str = "words") -> None:
        self._templates, self._path = templates, f"{FOLDER}/{name}.toml"
        known = _read.setdefault(templates.files, {})
        if name not in known:
            known[name] = _file(templates, self._path)
        self._bundled, self._reworded, self._places = known[name]

    def __contains__(self, key: str) -> bool:
        return key in self._bundled

    def __iter__(self) -> Iterator[str]:
        return iter(self._bundled)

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

    @property
    def reworded(self) -> Mapping[str, str]:
        """The project's templates that differ from the bundled ones."""
        self._templates.files.exists(self._path)  # so that a cached result depends on the file
        return self._reworded

    def place(self, *keys: str) -> str:
        """`file:line`. Of several keys that share a space, it names the one that has grown most."""
        if own := [key for key in keys if key in self._reworded]:
            growth = {key: len(self._reworded[key]) - len(self._bundled.text(key)) for key in own}
            return self._places[max(own, key=growth.__getitem__)]
        above = f"\n{self._bundled.source}".partition(f"\n{keys[0]} = ")[0]  # quicker than parsing
        line = above.count("\n") + 1
        return f"{self._path}:{line}"

    def _rendered(self, key: str, context: Mapping[str, Any]) -> str:
        source = self.reworded.get(key, self._bundled.text(key))
        with suppress(KeyError):
            return _filled(source, context)
        return self._templates.render_string(source, context, self.place(key))


def recorded_words(templates: Templates) -> Recorded:
    """What `diff` needs of a project's own words, since it opens no project."""
    files = {name: Words(templates, name) for name in _FOR_DIFF}
    return {
        name: {
            key: (text, int(words.place(key).rpartition(":")[2]))
            for key, text in words.reworded.items()
        }
        for name, words in files.items()
        if words.reworded
    }


def use_recorded(files: Files, recorded: Recorded, source: str) -> None:
    """Makes `files` give the words that `source` has recorded."""
    for name in _FOR_DIFF:
        bundled = read_toml(Files(), f"{FOLDER}/{name}.toml")
        own = {key: each for key, each in recorded.get(name, {}).items() if key in bundled}
        texts = {key: text for key, (text, _) in own.items()}
        places = {
            key: f"{bundled.file}:{line}, as {source} has it" for key, (_, line) in own.items()
        }
        _read.setdefault(files, {})[name] = _File(bundled, texts, places)


def _file(templates: Templates, path: str) -> _File:
    own = read_words(templates.files, path)
    if not templates.files.is_own(path):
        return _File(own, {}, {})
    bundled, reworded = read_toml(Files(), path), {}
    with Faults() as faults:
        for key in own:
            with faults.noted():
                if key not in bundled:
                    _refuse(key, own, bundled)
                elif own.raw(key) != bundled.raw(key):
                    reworded[key] = own.text(key)
                    if path != _RELEASED and _needs_jinja(reworded[key]):
                        _check_syntax(templates, reworded[key], own.place(key))
    return _File(bundled, reworded, {key: own.place(key) for key in reworded})


def _check_syntax(templates: Templates, source: str, place: str) -> None:
    """So that a slip shows at once, and not only in a build that prints this key."""
    from jinja2 import TemplateSyntaxError

    try:
        templates.render_string(source, {}, place)
    except InputError as error:
        if isinstance(error.__cause__, TemplateSyntaxError):
            raise


def _refuse(key: str, own: Table, bundled: Table) -> None:
    files, nearest = Files(), get_close_matches(key.lower(), list(bundled), cutoff=0.5)
    fault = unknown("key", key, nearest, own.place(key))  # all the keys would fill a screen
    for path in files.list(FOLDER):
        if path.endswith(".toml") and key in read_toml(files, path):
            fault = InputError(f'the key "{key}" belongs in {path}. Move it there.', own.place(key))
    if bundled.file != _RELEASED:
        raise fault
    log.warning("%s: %s", fault.place, fault.problem)


def _filled(source: str, context: Mapping[str, Any]) -> str:
    """Spares a plain deck the time to import Jinja. Raises KeyError for what needs Jinja."""

    def value(tag: re.Match[str]) -> str:
        name, chosen, test, otherwise = tag.groups("")
        found = context[name or test]
        if type(found) not in (str, int, bool):
            raise KeyError(name or test)
        return str(found) if name else chosen if found else otherwise

    if _needs_jinja(source):
        raise KeyError(source)
    return _SIMPLE.sub(value, source)


def _needs_jinja(source: str) -> bool:
    return "{" in _SIMPLE.sub("", source)


def _one_line(text: str) -> str:
    return " ".join(_WORD.findall(text))
