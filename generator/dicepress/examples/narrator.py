"""Puts rolls, moves and positions into words, with a game's own sentences."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from dicepress.errors import InputError
from dicepress.examples.script import Script, Snippet
from dicepress.play.checks import guarded
from dicepress.play.dice import seeded
from dicepress.play.goal import is_cooperative
from dicepress.play.playthrough import Play, play
from dicepress.play.search_player import lacks_sensible, search_player
from dicepress.project.project import GameEntry
from dicepress.protocol import Event, Game, Result, Roll
from dicepress.templating.colour_names import colour_names, written_at
from dicepress.templating.words import Words


@dataclass(frozen=True, slots=True)
class Narration:
    """An event in words. Only the first event of a play has its `rolls` or `move`."""

    turn: int  # from 1; 0 while setting up
    seat: int  # from 0
    rule: str
    rolls: Roll
    move: str | None
    text: str
    quiet: bool  # left out of the prose
    pauses: bool  # ends a line


class Narrator:
    """Narrates one game, at its settings and number of players."""

    def __init__(self, entry: GameEntry, script: Script, players: int | None = None) -> None:
        self.entry, self.script, self.game = entry, script, entry.game(players)
        with guarded(self.game):
            self._context = entry.context(players)
        self._colours = colour_names(entry.templates.files, entry.id)
        self._views: dict[int, tuple[Any, dict[str, Any]]] = {}  # holding a state keeps its id

    @cached_property
    def words(self) -> Words:
        return Words(self.entry.templates, "narration")

    @cached_property
    def self_playing(self) -> Game[Any]:
        """The game, with the search player as its `sensible` if the first move never ends it."""
        game = self.game
        with suppress(InputError):  # a fault is reported by the game that meets it
            if lacks_sensible(game) and play(game, seeded(game, 0), checked=False).capped:
                game = copy(game)
                vars(game)["sensible"] = search_player(self.game)
        return game

    def narrate(self, play: Play) -> list[Narration]:
        """Every event of a roll or a move. A play with no events gets a default sentence."""
        narrated = []
        for index, event in enumerate(self.events(play)):
            about = self.event_context(play, event)
            if play.events or event.rule in self.script.sentences:
                text = self.render(self.script.sentence(event.rule), about)
            else:
                text = self.words("roll" if play.rolls else "move", **{**self._context, **about})
            narrated.append(
                Narration(
                    turn=0 if event.rule in self.script.setup else play.turn,
                    seat=event.seat,
                    rule=event.rule,
                    rolls=() if index else play.rolls,
                    move=None if index else play.move,
                    text=text,
                    quiet=event.rule in self.script.quiet,
                    pauses=event.rule in self.script.pauses,
                )
            )
        return narrated

    def events(self, play: Play) -> Sequence[Event]:
        """If the engine gave none, one that is called "roll" or "move"."""
        kind = "roll" if play.rolls else "move"
        return play.events or [Event(f"{self.game.id}.{kind}", play.seat)]

    def event_context(self, play: Play, event: Event) -> dict[str, Any]:
        """The variables that a sentence or a condition gets for an event."""
        seats = self.entry.seats
        return {
            "seat": event.seat,
            "who": seats[event.seat],
            "other": seats[(event.seat + 1) % self.game.players],
            "mover": play.seat,
            "turn": play.turn,
            "rolls": list(play.rolls),
            "roll": play.rolls[0] if play.rolls else None,
            "move": play.move,
            "before": self.view(play.before),
            "after": self.view(play.after),
            **event.facts,
        }

    def render(self, snippet: Snippet, about: Mapping[str, Any] | None = None) -> str:
        """One line of plain text, however its source was wrapped."""
        context = {**self._context, **(about or {})}
        text = self.entry.templates.render_string(snippet.source, context, snippet.place)
        return " ".join(text.split())

    def holds(self, condition: Snippet, about: Mapping[str, Any]) -> bool:
        """Whether a Jinja expression is true; an empty one is."""
        test = Snippet(f"{{% if {condition.source} %}}yes{{% endif %}}", condition.place)
        return not condition.source or bool(self.render(test, about))

    def view(self, state: Any) -> dict[str, Any]:
        """Made once for each state, since a search asks for the same ones again and again."""
        if id(state) not in self._views:
            with guarded(self.game):
                self._views[id(state)] = state, dict(self.game.view(state))
        return self._views[id(state)][1]

    def tidied(self, state: Any) -> Any:
        with guarded(self.game):
            return self.game.tidied(state)

    def position(self, state: Any) -> str:
        """The script's words for a position; without any, the view as it stands."""
        view = self.view(state)
        if self.script.position.source:
            return self.render(self.script.position, {"view": view})
        return "; ".join(f"{key}: {_listed(value)}" for key, value in view.items())

    def final_scores(self, result: Result | None) -> str:
        """A sentence, or nothing if the game gave no scores."""
        scores = list(zip(self.entry.seats, scores_of(result), strict=False))
        if not scores:
            return ""
        shown = [(who, f"{round(score, 2):,}") for who, score in scores]
        return self.words("final_scores", scores=shown, together=is_cooperative(self.game))

    def dice(self, play: Play) -> list[tuple[int | str, str | None]]:
        """Each face rolled, with the colour of its die if the script gives one."""
        if not play.rolls:
            return []
        about = self.event_context(play, Event("", play.seat)) if self.script.dice.source else {}
        colours = [colour.strip() for colour in self.render(self.script.dice, about).split(",")]
        colours += [""] * len(play.rolls)
        return [(face, self._known(each)) for face, each in zip(play.rolls, colours, strict=False)]

    def _known(self, colour: str) -> str | None:
        if colour and colour not in self._colours:
            self._colours.warn(colour, written_at(self._context, colour) or self.script.dice.place)
            return None
        return colour or None

    def is_quiet(self, play: Play) -> bool:
        return bool(play.events) and all(event.rule in self.script.quiet for event in play.events)


def scores_of(result: Result | None) -> tuple[float, ...]:
    """As plain numbers, which are whole where they can be."""
    given = map(float, (result and result.scores) or ())
    return tuple(int(score) if score.is_integer() else score for score in given)


def prose(events: Sequence[Narration]) -> str:
    return " ".join(event.text for event in events if event.text and not event.quiet)


def by_turn(narrated: Sequence[Narration]) -> list[tuple[int, list[str]]]:
    """Each turn's number and its lines: one, unless it has pauses. The setting up is turn 0."""
    turns = []
    for turn, events in groupby(narrated, lambda event: event.turn):
        parts: list[list[Narration]] = [[]]
        for event in events:
            parts[-1].append(event)
            if event.pauses:
                parts.append([])
        if lines := [line for line in map(prose, parts) if line]:
            turns.append((turn, lines))
    return turns


def numbered(turn: int, lines: Sequence[str], between: str) -> str:
    """A turn as an item of a list, with its later lines set under its first."""
    label = f"{turn}. " if turn else ""
    return label + (between + " " * len(label)).join(lines)


def _listed(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
