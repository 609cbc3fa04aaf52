"""What a stored figure depends on: the game's and the solver's source, settings and players."""

import hashlib
import json
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

from dicepress.odds.compute import why_unsolvable
from dicepress.project.plugins import as_plugin, source_as_run
from dicepress.protocol import Game

_PACKAGE = Path(__file__).parents[1]
# Each is hashed along with what it imports from the package.
_SIMULATOR, _SOLVER = "play/simulation.py", "odds/compute.py"
_IMPORT = re.compile(rb"^\s*(?:from|import) +([\w.]+)", re.MULTILINE)
_OWN_CODE = re.compile(r"dicepress\.(games|play)\.[\w.]+")


def fingerprint(game: Game[Any]) -> str | None:
    """None if the game has no source file, as when it was typed at a prompt."""
    # A change to the solver need not cost the long simulations of games that it never sees.
    ours = (_SIMULATOR,) if why_unsolvable(game) else (_SIMULATOR, _SOLVER)
    if (source := _source_digest(type(game), ours)) is None:
        return None
    inputs = json.dumps([source, game.id, game.settings, game.players], sort_keys=True)
    return hashlib.sha256(inputs.encode()).hexdigest()[:32]


@cache
def search_fingerprint() -> str:
    """Only the samples that the search player plays depend on its source."""
    sources = _with_imports([_PACKAGE / "play/search_player.py"])
    return hashlib.sha256(b"\0".join(sources)).hexdigest()[:12]


@cache
def _source_digest(engine: type, ours: tuple[str, ...]) -> str | None:
    bases = [base for base in engine.__mro__ if issubclass(base, Game)]
    files = [_file_of(base.__module__) for base in bases]
    if None in files or "<locals>" in engine.__qualname__:
        return None
    try:
        sources = _with_imports([*(_PACKAGE / file for file in ours), *filter(None, files)])
    except OSError:
        return None
    return hashlib.sha256(b"\0".join([engine.__qualname__.encode(), *sources])).hexdigest()


def _with_imports(files: list[Path]) -> list[bytes]:
    """These files, and those that they import from beside them or from `games` and `play`."""
    sources: dict[Path, bytes] = {}
    while files:
        file = files.pop()
        if file in sources:
            continue
        sources[file] = _source(file).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        for name in map(bytes.decode, _IMPORT.findall(sources[file])):
            folder = _PACKAGE.parent if _OWN_CODE.fullmatch(name) else file.parent
            imported = folder / f"{name.replace('.', '/')}.py"
            if imported.is_file():
                files.append(imported)
    return list(sources.values())


def _source(file: Path) -> bytes:
    """Under `watch`, a plugin's file may have been saved again since it was run."""
    return as_plugin(source_as_run(file) or file.read_bytes())


def _file_of(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__file__", None)
    return Path(file) if file else None
