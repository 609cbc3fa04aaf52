"""One game of a project: its engine, its settings and its names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from dicepress.errors import Faults, InputError, one_of
from dicepress.project.name_lists import PLAYERS, check_lengths, lengths_of, warn_of_colour_list
from dicepress.project.no_engine import NoEngine, minutes_of, needs_engine, says_no_engine
from dicepress.project.seat_colours import seat_colours
from dicepress.project.settings import checked_settings, defaults_of, parse_change, usual_players
from dicepress.protocol import Game
from dicepress.storage.toml_faults import read_whole
from dicepress.storage.toml_file import Table, read_toml
from dicepress.templating.colour_names import WRITTEN_AT, colour_names
from dicepress.templating.templates import Templates
from dicepress.templating.words import Words

_KEYS = ("title", "tagline", "pitch", "engine", "seats", "names", "lengths")
_ENGINE_KEYS = ("seconds_a_turn", "simulated_games", "variants")
_NO_ENGINE_KEYS = ("players", "minutes", "settings")
_MOST_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class GameEntry:
    id: str
    engine: type[Game[Any]]
    settings: Mapping[str, Any]
    saved: Mapping[str, Any]  # the settings as rules.toml alone gives them
    plugin: Path | None  # the engine's file, as it was named
    title: str
    tagline: str
    seconds_a_turn: float
    minutes: tuple[int, int] | None  # the least and most, as a game with no engine gives them
    simulated_games: int | None  # how many a build plays, if game.toml says
    seats: tuple[str, ...]
    variants: tuple[str, ...]
    names: Mapping[str, tuple[str, ...]]
    table: Table = field(repr=False, compare=False)  # game.toml, to give errors a file and line
    templates: Templates = field(repr=False, compare=False)
    _contexts: dict[int | None, dict[str, Any]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def pitch(self) -> str:
        """One line about the game, worded for its settings."""
        return str(self.context()["pitch"])

    @property
    def has_engine(self) -> bool:
        return not issubclass(self.engine, NoEngine)

    def require_engine(self, what: str) -> None:
        if not self.has_engine:
            raise needs_engine(self.id, what, self.table.place("engine"))

    def game(self, players: int | None = None) -> Game[Any]:
        """The engine at these settings. Without `players`: two, or the nearest that it takes."""
        self.require_engine("playing the game")
        return self._seated(players)

    def _seated(self, players: int | None) -> Game[Any]:
        if players is None:
            players = usual_players(self.engine)
        elif players not in self.engine.seats:
            takes = one_of(sorted(self.engine.seats))
            noun = "player" if takes == "1" else "players"
            raise InputError(f"{self.title} is for {takes} {noun}, not {players}.", "--players")
        return self.engine(self.settings, players)

    def changed(self, changes: Sequence[str], place: str) -> "GameEntry":
        """This game after some changes, each KEY=VALUE or GAME.KEY=VALUE."""
        parsed = [parse_change(text, place, self.id) for text in changes]
        for change in parsed:
            if change.game != self.id:
                problem = f'"{change.game}" is not this game. Change a setting of "{self.id}".'
                raise InputError(problem, place)
        return replace(self, settings=checked_settings(self.engine, self.settings, parsed))

    def context(self, players: int | None = None) -> dict[str, Any]:
        """The plain data that every template of this game gets.

        The names are checked here, so that a command which prints none is not held up by them.
        """
        if None not in self._contexts:
            usual = self._engine_context(None)
            check_lengths(self.table, self.id, usual["facts"], usual["most"])
            usual |= self._names_context()
            source, place = self.table.text("pitch", ""), self.table.place("pitch")
            usual["pitch"] = self.templates.render_string(source, usual, place)
            self._contexts[None] = usual
        if players not in self._contexts:
            self._contexts[players] = self._contexts[None] | self._engine_context(players)
        return self._contexts[players]

    def _names_context(self) -> dict[str, Any]:
        names, table, most = dict(self.names), self.table.table("names"), max(self.engine.seats)
        length = lengths_of(self.table, self.id).get("colours", "")
        by_seat = length.startswith(PLAYERS)
        # A game may count its colours by something else, such as its suits.
        listed = names.get("colours", ()) if by_seat or not length else ()
        if by_seat or not length:
            warn_of_colour_list(table, most, len(self.seats))
        known = colour_names(self.templates.files, self.id)
        colours = seat_colours(self.seats, listed, known, table.place("colours"))
        # The prose must name the colours that are drawn.
        if listed and (by_seat or most <= len(listed) <= len(self.seats)):
            pairs = zip(listed, colours, strict=False)
            names["colours"] = tuple(old if old.lower() == new else new for old, new in pairs)
        places = {word.strip().lower(): table.place(key) for key in table for word in names[key]}
        return {"names": names, "seat_colours": colours, WRITTEN_AT: places}

    def _engine_context(self, players: int | None) -> dict[str, Any]:
        game = self._seated(players)
        return {
            "id": self.id,
            "title": self.title,
            "tagline": self.tagline,
            "settings": dict(self.settings),
            "defaults": defaults_of(self.engine),
            "seats": self.seats,
            "players": game.players,
            "fewest": min(self.engine.seats),
            "most": max(self.engine.seats),
            **({"minutes": self.table.raw("minutes")} if self.minutes else {}),
            "facts": dict(game.facts()),
            "rules": [rule.id for rule in game.rules()],
        }


def read_entry(
    templates: Templates,
    engine: type[Game[Any]],
    settings: Mapping[str, Any],
    saved: Mapping[str, Any],
    plugin: Path | None,
) -> GameEntry:
    def read(table: Table) -> GameEntry:
        _check_keys(table, engine)
        seconds = table.number("seconds_a_turn", 5)
        if seconds <= 0:
            raise InputError("seconds_a_turn must be above 0.", table.place("seconds_a_turn"))
        games = table.integer("simulated_games", None)
        if games is not None and not 1 <= games <= _MOST_GAMES:
            problem = f"simulated_games must be from 1 to {_MOST_GAMES:,}."
            raise InputError(problem, table.place("simulated_games"))
        names = table.table("names")
        entry = GameEntry(
            id=engine.id,
            engine=engine,
            settings=settings,
            saved=saved,
            plugin=plugin,
            title=table.text("title"),
            tagline=table.text("tagline", ""),
            seconds_a_turn=seconds,
            minutes=minutes_of(table),
            simulated_games=games,
            seats=_seats(templates, table, max(engine.seats)),
            variants=table.texts("variants", ()),
            names={key: names.texts(key) for key in names},
            table=table,
            templates=templates,
        )
        original = replace(entry, settings=defaults_of(engine))
        with Faults() as faults:
            for variant in entry.variants:
                with faults.noted():
                    original.changed(variant.split(), table.place("variants"))
        return entry

    return read_whole(read_toml(templates.files, f"content/{engine.id}/game.toml"), read)


def _check_keys(table: Table, engine: type[Game[Any]]) -> None:
    plain = issubclass(engine, NoEngine)
    if says_no_engine(table) and not plain:
        problem = (
            f'"{engine.id}" has an engine, either built in or from --plugin. Take this line out '
            "to use it, or give this game's folder another name."
        )
        raise InputError(problem, table.place("engine"))
    with Faults() as faults:
        for key in _ENGINE_KEYS if plain else _NO_ENGINE_KEYS:
            if key in table and plain:
                faults.add(needs_engine(engine.id, key, table.place(key)))
            elif key in table:
                problem = (
                    f"{key} is for a game with engine = false. Take it out: an engine has its own "
                    "`seats` and `options`, and its length is worked out."
                )
                faults.add(InputError(problem, table.place(key)))
        with faults.noted():
            table.only(*_KEYS, *_ENGINE_KEYS, *_NO_ENGINE_KEYS)


def _seats(templates: Templates, table: Table, most: int) -> tuple[str, ...]:
    if "seats" in table:
        seats = table.texts("seats")
    else:
        words, keys = Words(templates, "names"), {n: f"seat_{n}" for n in range(1, most + 1)}
        seats = tuple(words(key if key in words else "seat", number=n) for n, key in keys.items())
    if len(set(seats)) < max(most, len(seats)):
        raise InputError(
            f"seats needs {most} different names, one for each player.", table.place("seats")
        )
    return seats
