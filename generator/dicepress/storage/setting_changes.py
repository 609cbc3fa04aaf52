"""Compares the settings that a manifest recorded with others."""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

Settings: TypeAlias = Mapping[str, Mapping[str, Any]]  # by game


def changed_settings(old: Settings, new: Settings) -> Settings:
    """The new values that differ. A game or a key that only one side has does not count."""
    changed: dict[str, dict[str, Any]] = {}
    for game, values in new.items():
        for key, value in values.items():
            if json.dumps(old.get(game, {}).get(key, value)) != json.dumps(value):
                changed.setdefault(game, {})[key] = value
    return changed


def changes_in_words(old: Settings, changed: Settings) -> str:
    return "; ".join(
        f"{game}.{key} was {json.dumps(old[game][key])} and is now {json.dumps(value)}"
        for game, values in changed.items()
        for key, value in values.items()
    )
