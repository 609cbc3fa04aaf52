"""Checks a plugin's class against the protocol on loading. `play/checks.py` checks its play."""

import inspect
import re
from collections.abc import Mapping
from typing import Any

from dicepress.errors import InputError
from dicepress.play.checks import guarded, place_of, place_of_attribute, quoted, refuse, uses_name
from dicepress.project.settings import usual_players
from dicepress.protocol import Game, Rule, Setting

MOST_CHOICES = 1_000_000  # of one setting: each is looked at, and `games --json` lists them

_METHODS = {
    name: list(inspect.signature(member).parameters)
    for name, member in vars(Game).items()
    if inspect.isfunction(member) and name != "count"  # only a game itself calls that
}


def declaration_error(engine: type[Game[Any]]) -> str | None:
    """What is wrong with how the class is declared, in words that follow its name."""
    game_id = getattr(engine, "id", None)
    if not (isinstance(game_id, str) and re.fullmatch(r"[a-z][a-z0-9_-]*", game_id)):
        return 'needs an id of small letters, digits and hyphens, like id = "my-game".'
    if missing := sorted(engine.__abstractmethods__):
        return f"lacks {', '.join(missing)}. Every game needs these methods."
    for name, parameters in _METHODS.items():
        if not _takes(engine, name, len(parameters)):
            return f"needs `{name}` to be a method like {name}({', '.join(parameters)})."
    seats = engine.seats
    if hasattr(engine, "players") or not _all_are(seats, int) or min(seats, default=0) < 1:
        return "needs `seats` to list the numbers of players that it takes, like seats = (2, 3, 4)."
    if not _all_are(engine.options, Setting):
        return "needs `options` to be a list of Setting. A tuple of one ends with a comma."
    keys = [option.key for option in engine.options]
    if twice := [key for key in keys if keys.count(key) > 1]:
        return f'has two settings called "{twice[0]}". Rename one.'
    return next(filter(None, map(_setting_error, engine.options)), None)


def check_stateless_methods(engine: type[Game[Any]]) -> None:
    """Tries the methods that take no state, at the default settings."""
    game = engine({}, usual_players(engine))
    with guarded(game):
        if not hasattr(game, "settings"):
            problem = "__init__() must call super().__init__(settings, players)."
            raise InputError(problem, place_of(game, "__init__"))
        _check_cooperative(game)
        conflict, rules, facts = game.conflict(), game.rules(), game.facts()
        if conflict is not None and not (_all_are(conflict, str) and len(conflict) == 2):
            refuse(game, "conflict", "None, or a setting's key and the problem", conflict)
        if conflict:
            refuse(game, "conflict", "None at the default settings", conflict)
        if not _all_are(rules, Rule) or not all(r.id.startswith(f"{game.id}.") for r in rules):
            refuse(game, "rules", f'a list like [Rule("{game.id}.some-rule")]', rules)
        if not isinstance(facts, Mapping):
            refuse(game, "facts", "a dict", facts)


def _check_cooperative(game: Game[Any]) -> None:
    """A method, or a value that the engine reads, is the engine's own business."""
    given: object = game.cooperative
    if given and given is not True and not (callable(given) or uses_name(game, "cooperative")):
        problem = f"cooperative must be True or False, but it is {quoted(given)}."
        raise InputError(problem, place_of_attribute(game, "cooperative"))


def _takes(engine: type, method: str, arguments: int) -> bool:
    """Whether the method accepts so many positional arguments, counting `self`."""
    if isinstance(inspect.getattr_static(engine, method), staticmethod | classmethod):
        arguments -= 1
    try:
        inspect.signature(getattr(engine, method)).bind(*[None] * arguments)
    except TypeError:
        return False
    return True


def _setting_error(option: Setting) -> str | None:
    if not re.fullmatch(r"[A-Za-z][\w-]*", str(option.key), re.ASCII):
        return f'needs the setting "{option.key}" to be named with letters, digits and _.'
    if not isinstance(option.meaning, str):
        return f'needs the meaning of "{option.key}" to be words in quotes.'
    if isinstance(option.choices, range) and option.choices[MOST_CHOICES:]:
        return f'needs "{option.key}" to have at most {MOST_CHOICES:,} choices. Narrow the range.'
    if not _all_are(option.choices, int | str):
        return f'needs the choices of "{option.key}" to be a list of whole numbers or words.'
    if isinstance(option.default, list):
        return f'needs the default of "{option.key}" to be a tuple, not a list.'
    items = option.default if isinstance(option.default, tuple) else (option.default,)
    if not all(item in option.choices for item in items):
        return f'needs the choices of "{option.key}" to be a list that holds its default.'
    return None


def _all_are(items: object, kind: Any) -> bool:
    return isinstance(items, list | tuple | range) and all(isinstance(x, kind) for x in items)
