"""Reads a game's `examples.toml`: its sentences, and what each example should show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.errors import InputError, unknown
from dicepress.project.project import GameEntry, Project
from dicepress.storage.files import Files
from dicepress.storage.toml_faults import read_whole
from dicepress.storage.toml_file import Table, read_toml

_PATH = "content/{}/examples.toml"
_LONGEST_LEAD = 50


class Snippet(NamedTuple):
    """Some Jinja, and where it was written."""

    source: str
    place: str


@dataclass(frozen=True, slots=True)
class Lesson:
    """One example, as `[rules.NAME]` or `[[classic]]` asks for it."""

    id: str
    title: Snippet
    note: Snippet
    players: int | None
    events: Sequence[str]  # a rule needs any one of them; a classic needs all, in order
    when: Snippet  # what must be true of the event
    prefer: Snippet  # what makes it a clear case
    lead: int | None  # how many rolls and moves to show before it; None: those of its turn
    follow: int  # and after it
    rolls: Snippet  # with these, the example is scripted
    moves: Snippet


@dataclass(frozen=True, slots=True)
class Script:
    game: str
    seats: Sequence[int]  # the numbers of players that it takes
    table: Table
    sentences: Mapping[str, Snippet]  # by event
    quiet: frozenset[str]  # events that appear only in the JSON
    setup: frozenset[str]  # events that come before the first turn
    pauses: frozenset[str]  # events after which a long turn starts a new line
    position: Snippet
    dice: Snippet  # the colours of the dice in a roll, with commas between them
    choosing: Snippet  # what a person who must choose needs to know, besides the position
    choices: Mapping[str, Snippet]  # a move that is on offer, by its first event

    def lesson(self, rule: str) -> Lesson:
        """How to illustrate a rule. By default, with the event that has the rule's id."""
        rules, name = self.table.table("rules"), short_name(rule)
        return self._lesson(rule, rules.table(rule if rule in rules else name), name)

    def classics(self) -> list[Lesson]:
        return [
            self._lesson(f"classic-{number}", table, "")
            for number, table in enumerate(self.table.tables("classic"), 1)
        ]

    def sentence(self, rule: str) -> Snippet:
        if rule not in self.sentences:
            raise InputError(
                f'the event "{rule}" has no sentence. '
                f'Add a line under [sentences], like {short_name(rule)} = "{{{{ who }}}} …".',
                self.table.place("sentences"),
            )
        return self.sentences[rule]

    def _lesson(self, id: str, table: Table, name: str) -> Lesson:
        table.only(
            *("title", "note", "players", "events", "when", "prefer"),
            *("lead", "follow", "rolls", "moves"),
        )
        players = table.integer("players", None)
        if players is not None and players not in self.seats:
            allowed = ", ".join(map(str, self.seats))
            raise InputError(f"players must be one of: {allowed}.", table.place("players"))
        for key in ("lead", "follow"):
            if not 0 <= table.integer(key, 0) <= _LONGEST_LEAD:
                raise InputError(f"{key} must be from 0 to {_LONGEST_LEAD}.", table.place(key))
        events = [_full_name(self.game, event) for event in table.texts("events", ())]
        for event in events:
            if event not in self.sentences:
                raise unknown("event", event, self.sentences, table.place("events"))
        return Lesson(
            id=id,
            title=_snippet(table, "title", name.replace("-", " ").capitalize()),
            note=_snippet(table, "note"),
            players=players,
            events=events or ([id] if name else []),
            when=_snippet(table, "when"),
            prefer=_snippet(table, "prefer"),
            lead=table.integer("lead", None),
            follow=table.integer("follow", 0),
            rolls=_snippet(table, "rolls"),
            moves=_snippet(table, "moves"),
        )


def read_script(project: Project, entry: GameEntry) -> Script:
    return _script(project.files, entry)


def bundled_script(entry: GameEntry) -> Script | None:
    """The script that came with dicepress, if this game has one."""
    files = Files()
    return _script(files, entry) if files.exists(_PATH.format(entry.id)) else None


def _script(files: Files, entry: GameEntry) -> Script:
    return read_whole(read_toml(files, _PATH.format(entry.id)), lambda own: _read(own, entry))


def _read(table: Table, entry: GameEntry) -> Script:
    game = entry.id
    table.only(
        *("position", "dice", "quiet", "setup", "pauses", "sentences", "rules", "classic"),
        *("choosing", "choices"),
    )
    sentences, choices = table.table("sentences"), table.table("choices")
    return Script(
        game=game,
        seats=entry.engine.seats,
        table=table,
        sentences={_full_name(game, name): _snippet(sentences, name) for name in sentences},
        quiet=frozenset(_full_name(game, name) for name in table.texts("quiet", ())),
        setup=frozenset(_full_name(game, name) for name in table.texts("setup", ())),
        pauses=frozenset(_full_name(game, name) for name in table.texts("pauses", ())),
        position=_snippet(table, "position"),
        dice=_snippet(table, "dice"),
        choosing=_snippet(table, "choosing"),
        choices={_full_name(game, name): _snippet(choices, name) for name in choices},
    )


def short_name(rule: str) -> str:
    return rule.rpartition(".")[2]


def _full_name(game: str, name: str) -> str:
    return name if "." in name else f"{game}.{name}"


def _snippet(table: Table, key: str, default: str = "") -> Snippet:
    return Snippet(table.text(key, default), table.place(key))
