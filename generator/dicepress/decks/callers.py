"""Whoever asked for a deck is offered a cure in their own terms: a command, TOML or Python."""

import json
from dataclasses import dataclass
from typing import TypeAlias

from dicepress.decks.columns import EVERY_ROLE, STAT, Chosen
from dicepress.errors import command_line


@dataclass(frozen=True, slots=True)
class CommandLine:
    words: tuple[str, ...] = ()  # the command as it was given, without its --column options
    keep_nameless = "add --keep-nameless"

    def offer(self, columns: Chosen, sheet: str | None = None, nameless: bool = False) -> str:
        """The end of a sentence. A whole command has a line to itself, so that it pastes."""
        options = ["--sheet", sheet] if sheet else []
        options += ["--keep-nameless"] * (nameless and "--keep-nameless" not in self.words)
        options += [word for role, name in columns for word in ("--column", f"{role}={name}")]
        return f"{'run:' + _LINE if self.words else 'use '}{command_line([*self.words, *options])}"


@dataclass(frozen=True, slots=True)
class KitEntry:
    place: str
    keep_nameless = "add keep_nameless = true to its [[decks]] entry"

    def offer(self, columns: Chosen, sheet: str | None = None, nameless: bool = False) -> str:
        pairs = (
            f"{role if role in EVERY_ROLE else _quoted(role)} = {_quoted(names)}"
            for role, names in _by_role(columns).items()
        )
        lines = [f"sheet = {_quoted(sheet)}"] if sheet else []
        lines += ["keep_nameless = true"] * nameless
        lines.append(f"columns = {{ {', '.join(pairs)} }}")
        opening = f"write this in the deck's entry at {self.place}, in place of any columns there:"
        return _LINE.join([opening, *lines])


@dataclass(frozen=True, slots=True)
class PythonCall:
    keep_nameless = "pass keep_nameless=True"

    def offer(self, columns: Chosen, sheet: str | None = None, nameless: bool = False) -> str:
        before = f"sheet={_quoted(sheet)}, " if sheet else ""
        before += "keep_nameless=True, " * nameless
        return f"pass:{_LINE}{before}columns={_quoted(_by_role(columns))}"


Caller: TypeAlias = CommandLine | KitEntry | PythonCall
_LINE = "\n  "


def _by_role(columns: Chosen) -> dict[str, str | list[str]]:
    roles: dict[str, str | list[str]] = {role: name for role, name in columns if role != STAT}
    stats = [name for role, name in columns if role == STAT]
    return roles | {STAT: stats} if stats else roles


def _quoted(value: object) -> str:
    """JSON's strings and lists are also those of TOML and Python."""
    return json.dumps(value, ensure_ascii=False)
