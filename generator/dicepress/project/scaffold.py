"""Scaffolds a new project: an editable copy of the bundled kit."""

import inspect
from pathlib import Path

from dicepress.errors import InputError, unknown
from dicepress.project.plugins import as_plugin
from dicepress.project.registry import built_in
from dicepress.storage.files import Files
from dicepress.storage.saving import save_all


def start_project(
    folder: Path, example: str | None = None, engine: str | None = None, art: bool = False
) -> list[str]:
    """Write the project and return its new files. If one is in the way, write nothing.

    An existing project can gain an engine, the art or the game sample. The other samples have
    their own content/kit.toml, so they are refused where that file exists. The box sample is a
    whole product, so it comes without the bundled games' files.
    """
    bundled = Files()
    extras = _copies(bundled, "templates") if art else {}
    extras.pop("templates/theme.toml", None)
    if example:
        sample = _copies(bundled, f"samples/{example}")
        extras |= {path.split("/", 2)[2]: data for path, data in sample.items()}
    if engine:
        extras |= _engine_file(engine)
    own = Files(folder)
    if example == "box" or (extras and own.is_own("content/rules.toml")):
        files = extras
    else:
        theme = {"templates/theme.toml": bundled.read_bytes("templates/theme.toml")}
        files = _copies(bundled, "content") | theme | extras
    if taken := [name for name in files if own.is_own(name)]:
        more = f" (with {len(taken) - 1} more)" if len(taken) > 1 else ""
        raise InputError(
            f"this is already there{more}, and init never overwrites. Choose another folder.",
            str(folder / own.spelt(taken[0])),
        )
    return save_all(folder, {own.spelt(name): data for name, data in files.items()})


def _copies(bundled: Files, folder: str) -> dict[str, bytes]:
    return {path: bundled.read_bytes(path) for path in bundled.list(folder)}


def _engine_file(game: str) -> dict[str, bytes]:
    engines = built_in()
    if game not in engines:
        raise unknown("game", game, engines, "--engine")
    source = Path(inspect.getfile(engines[game]))
    return {source.name: as_plugin(source.read_bytes())}
