"""The `dicepress transcript` command that plays a game again."""

import os
from collections.abc import Sequence
from pathlib import Path

from dicepress.errors import command_line
from dicepress.examples.narrator import Narrator
from dicepress.play.checks import guarded
from dicepress.play.playthrough import Play
from dicepress.project.project import GameEntry, Project
from dicepress.project.settings import as_typed
from dicepress.storage.files import BUNDLED


def replay_command(narrator: Narrator, *source: str) -> str:
    """The command, run in the project's folder. `source` is its seed, or its rolls and moves."""
    entry, words = narrator.entry, _game_words(narrator, source)
    if entry.plugin:
        words += ["--plugin", _relative_path(entry.plugin, entry.templates.files.root or Path())]
    return command_line(words)


def replay_from_anywhere(project: Project, narrator: Narrator, *source: str) -> str:
    """With full paths, and with the other games' options, without which a project may not open."""
    words = _game_words(narrator, source)
    for other in project.games.values():
        if other.id != narrator.entry.id:
            changed = [key for key, value in other.settings.items() if value != other.saved[key]]
            words += _set_options(other, changed)
    if (root := (project.files.root or BUNDLED).resolve()) != BUNDLED:
        words += ["--project", root.as_posix()]
    for plugin in dict.fromkeys(e.plugin.resolve() for e in project.games.values() if e.plugin):
        words += ["--plugin", plugin.as_posix()]
    return command_line(words)


def moves_option(narrator: Narrator, plays: Sequence[Play], every: bool = False) -> list[str]:
    """`every` move made, or else those up to the last that the sensible player would not make."""
    choices, game = [each for each in plays if each.move], narrator.self_playing
    with guarded(game):
        while not every and choices and choices[-1].move == game.sensible(choices[-1].before):
            choices.pop()
    return ["--moves", ",".join(str(each.move) for each in choices)] if choices else []


def _game_words(narrator: Narrator, source: Sequence[str]) -> list[str]:
    entry, game = narrator.entry, narrator.game
    words = ["dicepress", "transcript", entry.id, *source]
    if game.players != entry.game().players:
        words += ["--players", str(game.players)]
    # A setting is left out only if it equals both the default and the value in rules.toml.
    changed = [
        option.key
        for option in entry.engine.options
        if {as_typed(option.default), as_typed(entry.saved[option.key])}
        != {as_typed(entry.settings[option.key])}
    ]
    return words + _set_options(entry, changed)


def _set_options(entry: GameEntry, keys: Sequence[str]) -> list[str]:
    changes = (f"{entry.id}.{key}={as_typed(entry.settings[key])}" for key in keys)
    return [word for change in changes for word in ("--set", change)]


def _relative_path(file: Path, root: Path) -> str:
    """From the project's root, so that it is the same wherever the project is."""
    root, file = root.resolve(), file.resolve()
    return (Path(os.path.relpath(file, root)) if file.drive == root.drive else file).as_posix()
