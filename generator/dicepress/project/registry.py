"""Finds the built-in games: every module in `games` that defines one."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import dicepress.games as games
from dicepress.protocol import Game


def built_in() -> dict[str, type[Game[Any]]]:
    """Each built-in engine by its id."""
    modules = [
        import_module(f"{games.__name__}.{found.name}") for found in iter_modules(games.__path__)
    ]
    return {
        value.id: value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Game) and value is not Game
    }
