"""The functions of the public API. Each imports what it needs late, to keep start-up quick."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from dicepress.errors import InputError, faults_explained
from dicepress.print_options import Ink, Paper, Sides

if TYPE_CHECKING:
    from dicepress.project.project import Project

_Path: TypeAlias = str | PathLike[str]
_KINDS: dict[type, tuple[Any, str]] = {
    str: (str, "a string"),
    int: (Integral, "a whole number"),
    float: (int | float, "a number"),
    Path: (str | PathLike, "a path"),
}


def build(
    out: _Path = "output",
    *,
    project: _Path | None = None,
    settings: Sequence[str] = (),
    plugins: Sequence[_Path] = (),
    games: Sequence[str] = (),
    only: Sequence[str] = (),
    seed: int = 1,
    paper: Paper | None = None,
    sides: Sides | None = None,
    reverse_backs: bool | None = None,
    offset: tuple[float, float] | None = None,
    bleed: float | None = None,
    ink: Ink | None = None,
    large_print: bool = False,
    players: int | None = None,
    sets: int = 1,
    odds: bool = True,
) -> list[Path]:
    """Build as `dicepress build` does, and return the files' paths.

    With no `project`, the bundled kit is used. Each of `settings` is "GAME.KEY=VALUE".
    """
    from dicepress.kit.build import build as build_kit
    from dicepress.kit.request import Request

    request = Request(
        out=Path(_one(out, "out", Path)),
        folder=_folder(project),
        changes=_several(settings, "settings", str),
        plugins=_files(plugins),
        printing=_printing(paper, sides, reverse_backs, offset, bleed, ink),
        games=_several(games, "games", str),
        only=_several(only, "only", str),
        seed=_count(seed, "seed"),
        large_print=large_print,
        players=_players(players),
        sets=_count(sets, "sets"),
        odds=odds,
    )
    with faults_explained():
        return [file.path for file in build_kit(request)]


def cards(
    file: _Path,
    out: _Path | None = None,
    *,
    template: _Path | None = None,
    size: str | None = None,
    columns: Sequence[str] | Mapping[str, str | Sequence[str]] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    skip_rows: Sequence[int] = (),
    keep_nameless: bool = False,
    cairo: bool = False,
    sets: int = 1,
    paper: Paper | None = None,
    sides: Sides | None = None,
    reverse_backs: bool | None = None,
    offset: tuple[float, float] | None = None,
    bleed: float | None = None,
    ink: Ink | None = None,
    project: _Path | None = None,
    settings: Sequence[str] = (),
    plugins: Sequence[_Path] = (),
) -> Path:
    """Print a spreadsheet's deck as `dicepress cards` does, and return the PDF's path.

    `columns` is a dict of role to heading, or a list of "ROLE=NAME". In a dict, "stat" may have
    a list of headings.
    """
    from dicepress.decks.callers import PythonCall
    from dicepress.decks.printing import print_deck

    if isinstance(columns, Mapping):
        names = {role: _several(each, "columns", str, int) for role, each in columns.items()}
        columns = [f"{role}={name}" for role, each in names.items() for name in each]
    texts = {"size": size, "sheet": sheet, "encoding": encoding}
    flags = {name: None if text is None else _one(text, name, str) for name, text in texts.items()}
    flags |= {
        "template": None if template is None else Path(_one(template, "template", Path)),
        "column": _several(columns, "columns", str),
        "skip_row": tuple(
            _count(row, "skip_rows", 1) for row in _several(skip_rows, "skip_rows", int)
        ),
        "keep_nameless": keep_nameless,
        "cairo": cairo,
        "sides": sides,
        "caller": PythonCall(),
    }
    table, target = Path(_one(file, "file", Path)), out and fspath(_one(out, "out", Path))
    with faults_explained():
        opened = _opened(None, project, settings, plugins)
        printing = _printing(paper, sides, reverse_backs, offset, bleed, ink)
        options = opened.kit.print_options(printing)
        return print_deck(opened, table, flags, target or None, _count(sets, "sets"), options).path


def transcript(
    game: str,
    *,
    project: _Path | None = None,
    settings: Sequence[str] = (),
    plugins: Sequence[_Path] = (),
    seed: int = 1,
    rolls: Sequence[int | str] | None = None,
    moves: Sequence[str] = (),
    players: int | None = None,
) -> dict[str, Any]:
    """Play one game, and return what `dicepress transcript --json` prints."""
    from dicepress.examples.transcript import transcript as played

    with faults_explained():
        opened = _opened(_one(game, "game", str), project, settings, plugins)
        return played(
            opened,
            opened.entry(game, "game"),
            seed=_count(seed, "seed"),
            rolls=None if rolls is None else _several(rolls, "rolls", int, str),
            moves=_several(moves, "moves", str),
            players=_players(players),
        ).as_json()


def solve(
    game: str,
    *,
    project: _Path | None = None,
    settings: Sequence[str] = (),
    plugins: Sequence[_Path] = (),
    players: int | None = None,
    games: int | None = None,
    player: Literal["sensible", "search"] = "sensible",
) -> dict[str, Any]:
    """Return what `dicepress odds --json` prints. `games` and `player` are as its options."""
    from dicepress.odds.figures import odds_of

    with faults_explained():
        entry = _opened(_one(game, "game", str), project, settings, plugins).entry(game, "game")
        sample = None if games is None else _count(games, "games")
        if player not in ("sensible", "search"):
            raise InputError(f'player must be "sensible" or "search", not {player!r}.', "player")
        return odds_of(entry.game(_players(players)), sample, player=player).as_json()


def _opened(game: str | None, project: object, settings: object, plugins: object) -> "Project":
    from dicepress.project.project import open_project

    changes = _several(settings, "settings", str)
    opened = open_project(_folder(project), changes, _files(plugins), game)
    if entry := opened.games.get(game or ""):
        entry.require_engine("this function")
    return opened


def _printing(
    paper: object, sides: object, reverse_backs: object, offset: object, bleed: object, ink: object
) -> dict[str, Any]:
    words = {"paper": paper, "sides": sides, "ink": ink}
    printing = {name: _one(word, name, str) for name, word in words.items() if word is not None}
    if reverse_backs is not None:
        if not isinstance(reverse_backs, bool):
            raise InputError(f"expected True or False, not {reverse_backs!r}.", "reverse_backs")
        printing["reverse_backs"] = reverse_backs
    if bleed is not None:
        printing["bleed"] = _one(bleed, "bleed", float)
    if offset is not None:
        printing["offset"] = _several(offset, "offset", float)
        if len(printing["offset"]) != 2:
            raise InputError(f"give two numbers, like (1.5, -2), not {offset!r}.", "offset")
    return printing


def _folder(project: object) -> Path | None:
    from dicepress.project.finding import project_named

    return None if project is None else project_named(Path(_one(project, "project", Path)))


def _files(plugins: object) -> tuple[Path, ...]:
    return tuple(map(Path, _several(plugins, "plugins", Path)))


def _players(players: object) -> int | None:
    return None if players is None else _count(players, "players")


def _count(value: object, name: str, least: int = 0) -> int:
    if (count := int(_one(value, name, int))) < least:
        raise InputError(f"give {least} or more, not {count}.", name)
    return count


def _several(items: object, name: str, *kinds: type) -> tuple[Any, ...]:
    """The argument `name` as a tuple of checked items. A string or other lone value is one item."""
    if isinstance(items, str | Mapping) or not isinstance(items, Iterable):
        items = [items]
    return tuple(_one(item, name, *kinds) for item in items)


def _one(value: object, name: str, *kinds: type) -> Any:
    """The value of the argument `name`, if it is of one of these kinds."""
    if isinstance(value, bool) or not any(isinstance(value, _KINDS[kind][0]) for kind in kinds):
        wanted = " or ".join(_KINDS[kind][1] for kind in kinds)
        raise InputError(f"expected {wanted}, not {value!r}.", name)
    return value
