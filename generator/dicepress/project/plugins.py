"""Games from the Python files that `--plugin` names.

A plugin's module is named after its path, under this one. So a worker process that unpickles one
of its classes imports this module first, and is then able to find the file by itself.
"""

import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any

from dicepress.errors import PLUGIN_MODULES, InputError, plugin_fault
from dicepress.project.plugin_checks import check_stateless_methods, declaration_error
from dicepress.protocol import Game
from dicepress.storage.decoding import decode

__path__: list[str] = []  # lets the import system look for modules under this one
_sources: dict[str, bytes] = {}  # by module, as last run


class _Loader(SourceFileLoader):
    """Always compiles from source, so it neither writes nor reads a __pycache__."""

    def get_code(self, fullname: str) -> CodeType:
        _sources[fullname] = self.get_data(self.path)
        return compile(decode(_sources[fullname], self.path), self.path, "exec", dont_inherit=True)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(PLUGIN_MODULES):
            return None
        file = os.fsdecode(bytes.fromhex(name.removeprefix(PLUGIN_MODULES)))
        return spec_from_file_location(name, file, loader=_Loader(name, file))


sys.meta_path.append(_Finder)


def load_plugins(paths: Sequence[Path]) -> dict[type[Game[Any]], Path]:
    """The games in these files, each with its file. A file runs again only if it has changed."""
    engines: dict[type[Game[Any]], Path] = {}
    for path in map(Path, paths):
        for engine in _games_in(path):
            if any(other.id == engine.id and other is not engine for other in engines):
                raise InputError(f'two games have the id "{engine.id}". Change one.', str(path))
            engines[engine] = path
    return engines


def source_as_run(path: Path) -> bytes | None:
    """A plugin's source when it was loaded, whatever has been saved over it since."""
    return _sources.get(_module_name(path))


def as_plugin(source: bytes) -> bytes:
    """A built-in engine's source with the public import, which is how `init` copies it."""
    return source.replace(b"from dicepress.protocol import ", b"from dicepress import ")


def _module_name(path: Path) -> str:
    return PLUGIN_MODULES + os.fsencode(path.resolve()).hex()


def _games_in(path: Path) -> list[type[Game[Any]]]:
    name = _module_name(path)
    try:
        if _sources.get(name) != path.read_bytes():
            sys.modules.pop(name, None)
    except OSError as error:
        raise InputError(
            f"cannot read {path} ({error.strerror}). Give the path of a Python file.", "--plugin"
        ) from None
    try:
        module = import_module(name)
    except SyntaxError as error:
        raise InputError(f"this is not Python: {error.msg}.", f"{path}:{error.lineno}") from None
    except (Exception, SystemExit) as error:
        raise plugin_fault(error) or error from None
    classes = [
        value
        for value in dict.fromkeys(each for each in vars(module).values() if isinstance(each, type))
        if issubclass(value, Game) and value.__module__ == name
    ]
    # A class that another here extends is only a base, unless it has an id of its own.
    games = [
        each
        for each in classes
        if "id" in vars(each) or not any(each in other.__mro__[1:] for other in classes)
    ]
    if not games:
        raise InputError("there is no game here. Add a subclass of dicepress.Game.", str(path))
    for game in games:
        if problem := declaration_error(game):
            raise InputError(f"{game.__name__} {problem}", _class_place(path, name, game))
        check_stateless_methods(game)
    return games


def _class_place(path: Path, module: str, game: type) -> str:
    source = decode(_sources[module], str(path))
    before = re.split(rf"(?m)^\s*?class {game.__name__}\b", source)[0]
    return f"{path}:{source.count(chr(10), 0, source.find('class', len(before))) + 1}"
