"""Opening a project: its kit, and each game with its engine and checked settings."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dicepress.errors import InputError, gathered_faults, unknown
from dicepress.project.entry import GameEntry, read_entry
from dicepress.project.kit_info import KitInfo, read_kit_info
from dicepress.project.near_misses import warn_of_near_misses
from dicepress.project.no_engine import declared_game, says_no_engine
from dicepress.project.plugins import load_plugins
from dicepress.project.registry import built_in
from dicepress.project.settings import (
    Change,
    apply_changes,
    checked_settings,
    defaults_of,
    parse_change,
)
from dicepress.protocol import Game
from dicepress.storage.files import Files
from dicepress.storage.toml_faults import read_whole
from dicepress.storage.toml_file import Table, read_toml
from dicepress.templating.templates import Templates

__all__ = ["GameEntry", "Project", "open_project"]

log = logging.getLogger(__name__)

_Engines = Mapping[str, type[Game[Any]]]


@dataclass(frozen=True, slots=True)
class Project:
    files: Files
    templates: Templates
    kit: KitInfo
    games: Mapping[str, GameEntry]  # in the kit's order

    def entry(self, game_id: str, place: str | None = None) -> GameEntry:
        if game_id in self.games:
            return self.games[game_id]
        if game_id in built_in() or self.files.is_own(f"content/{game_id}/game.toml"):
            raise InputError(
                f'"{game_id}" is not in this kit. Add it to `games` in {self.kit.table.file}.',
                place,
            )
        raise unknown("game", game_id, self.games, place)


@gathered_faults()
def open_project(
    folder: Path | Files | None = None,
    sets: Sequence[str] = (),
    plugins: Sequence[Path] = (),
    about: str | None = None,
) -> Project:
    """The project in `folder`, or else the bundled kit, after `sets` (each GAME.KEY=VALUE).

    `plugins` are Python files, and are run. Nothing else in a project ever is. If `about` names
    a game, any other game whose plugin is missing is skipped instead of being an error.
    """
    files = folder if isinstance(folder, Files) else Files(folder)
    if files.root is not None and not files.root.is_dir():
        problem = "there is no such folder. `dicepress init` makes a project."
        raise InputError(problem, str(files.root))
    if files is not folder:  # a build looks for them itself, outside its cache
        warn_of_near_misses(files.root)
    files.inputs.update(plugins)
    templates = Templates(files)
    sources = load_plugins(plugins)
    added = {engine.id: engine for engine in sources}
    engines = {**built_in(), **added}

    kit = read_kit_info(files)
    with_content = _games_with_content(files)
    declared = _declared_games(files, with_content.keys() - engines.keys(), about)
    engines |= declared
    joining = [*added, *_unlisted(declared, kit, quietly=about is not None)]
    unneeded = {game for game in with_content if about not in (None, game) and game not in engines}
    listed = [game for game in kit.games if game not in unneeded]
    for game in listed:
        _require_engine(game, engines, files, kit.table.place("games"))
    written = _changes_in_rules_toml(files, engines, unneeded)
    given = [parse_change(text, f"--set {text}") for text in sets]
    for change in given:
        _require_engine(change.game, engines, files, change.place)
    for game, path in with_content.items():
        if game not in unneeded:
            _require_engine(game, engines, files, files.place(path))
    for game in listed:
        if about in (None, game) and game not in (*added, *declared):
            _warn_of_unused_engine(game, files)
    for game in added:
        if not files.exists(f"content/{game}/game.toml"):
            raise InputError(
                f'the game "{game}" needs content/{game}/game.toml, rules.md and examples.toml. '
                "Add them, or name the project that has them with --project.",
                "--plugin",
            )

    entries = {}
    with gathered_faults() as faults:
        for game, engine in engines.items():
            saved = settings = defaults_of(engine)  # if refused, the search goes on with these
            with faults.noted():
                own = [change for change in written if change.game == game]
                more = [change for change in given if change.game == game]
                settings = checked_settings(engine, defaults_of(engine), own + more)
                saved = apply_changes(engine, defaults_of(engine), own)
            if game in listed or game in joining:
                with faults.noted():
                    source = sources.get(engine)
                    entries[game] = read_entry(templates, engine, settings, saved, source)
        if entries.keys() != {*listed, *joining}:
            raise faults.first
    games = {game: entries[game] for game in (*listed, *joining)}
    return Project(files, templates, kit, games)


def _declared_games(files: Files, games: Collection[str], about: str | None) -> _Engines:
    """Those of the games whose game.toml says `engine = false`."""
    declared = {}
    for game in sorted(games):
        try:
            table = read_toml(files, f"content/{game}/game.toml")
        except InputError:
            if about in (None, game):
                raise
            continue
        if says_no_engine(table):
            declared[game] = declared_game(game, table)
    return declared


def _unlisted(declared: _Engines, kit: KitInfo, quietly: bool) -> list[str]:
    """They join the bundled list of games, as a plugin's do, but not a list of the user's own."""
    unlisted = [game for game in declared if game not in kit.games]
    if not unlisted or kit.games == read_kit_info(Files()).games:
        return unlisted
    for game in () if quietly else unlisted:
        log.warning('%s: "%s" is not listed, so it is left out.', kit.table.place("games"), game)
    return []


def _changes_in_rules_toml(files: Files, engines: _Engines, unneeded: set[str]) -> list[Change]:
    rules = read_toml(files, "content/rules.toml")
    rules.check_format()
    return read_whole(rules, lambda table: _changes_in(table, files, engines, unneeded))


def _changes_in(rules: Table, files: Files, engines: _Engines, unneeded: set[str]) -> list[Change]:
    changes: list[Change] = []
    for name in rules:
        if name == "format" or name in unneeded:
            continue
        if name not in engines and not isinstance(rules.raw(name), dict):
            _refuse_misplaced(rules, name, engines)
            raise unknown("key", name, ["format", *engines], rules.place(name))
        _require_engine(name, engines, files, rules.place(name))
        table = rules.table(name)
        for key in table:
            if key not in defaults_of(engines[name]):
                _refuse_misplaced(table, key, engines)
            changes.append(Change(name, key, table.raw(key), table.place(key)))
    return changes


def _refuse_misplaced(table: Table, key: str, engines: _Engines) -> None:
    for game, engine in engines.items():
        if key in defaults_of(engine):
            raise InputError(f"{key} belongs under the heading [{game}].", table.place(key))


def _games_with_content(files: Files) -> dict[str, str]:
    """The path of each game.toml, by game."""
    games = {}
    for path in files.list("content"):
        match path.casefold().split("/"):
            case [_, game, "game.toml"]:
                games[game] = path
    return games


def _engine_file(game: str) -> str:
    """The name that `init --engine` gives to a game's Python file."""
    return f"{game.replace('-', '_')}.py"


def _warn_of_unused_engine(game: str, files: Files) -> None:
    """A copied engine runs only with --plugin: without it, edits would seem to do nothing."""
    if files.exists(_engine_file(game)):
        log.warning(
            '%s: this runs only if you name it with --plugin, so the built-in "%s" is used.',
            files.place(_engine_file(game)),
            game,
        )


def _require_engine(game: str, engines: _Engines, files: Files, place: str) -> None:
    if game in engines:
        return
    file = files.place(_engine_file(game)) if files.is_own(_engine_file(game)) else "FILE"
    remedy = f"pass its Python file with --plugin {file}"
    if files.is_own(f"content/{game}/game.toml"):
        problem = (
            f'the game "{game}" has no engine: add engine = false to its game.toml if it needs '
            f"none, or else {remedy}"
        )
        raise InputError(problem, place)
    error = unknown("game", game, engines, place)
    if get_close_matches(game.lower(), engines, cutoff=0.7):
        raise error
    raise InputError(f"{error.problem} If it is a game of your own, {remedy}", place)
