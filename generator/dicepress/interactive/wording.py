"""A position and its moves in the game's own words, for a person who must choose."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dicepress.errors import InputError, unknown
from dicepress.examples.narrator import Narrator, prose
from dicepress.examples.script import Snippet, bundled_script, short_name
from dicepress.play.playthrough import Play

log = logging.getLogger(__name__)


class Wording:
    """A project's copy of a built-in game borrows any of these words that it lacks."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._own = narrator, narrator.script
        self._bundled = bundled_script(narrator.entry) or self._own
        known = [short_name(rule) for rule in self._own.sentences]
        for rule, offer in self._own.choices.items():
            if short_name(rule) not in (*known, "move"):
                log.warning("%s", unknown("event", short_name(rule), known, offer.place))

    def position(self, state: Any) -> list[str]:
        """As lines: with many players, one for each sentence."""
        text = self._narrator.position(state)
        lines = re.split(r"(?<=\.) ", text) if self._narrator.game.players > 2 else [text]
        return [line for line in lines if line]

    def choosing(self, option: Play) -> str:
        """What else the player who has this option needs to know."""
        seats, seat = self._narrator.entry.seats, option.seat
        about = {
            "view": self._narrator.view(option.before),
            "seat": seat,
            "who": seats[seat],
            "other": seats[(seat + 1) % self._narrator.game.players],
            "turn": option.turn,
        }
        own = self._own.choosing if "choosing" in self._own.table else None
        return self._render(own, self._bundled.choosing, about)

    def named(self, option: Play) -> str:
        """A move, with the name that can be typed for it."""
        return f"{self._described(option)}  [{option.move}]".lstrip()

    def _described(self, option: Play) -> str:
        """With no words for offering it, a move is told as if it had been made."""
        narrator = self._narrator
        event = narrator.events(option)[0]
        own, bundled = (script.choices.get(event.rule) for script in (self._own, self._bundled))
        if offer := self._render(own, bundled, narrator.event_context(option, event)):
            return offer
        return prose([replace(each, quiet=False) for each in narrator.narrate(option)])

    def _render(
        self, own: Snippet | None, bundled: Snippet | None, about: Mapping[str, Any]
    ) -> str:
        if own:
            return self._narrator.render(own, about)
        if bundled:
            with suppress(InputError):  # the project may have changed the engine or its names
                return self._narrator.render(bundled, about)
        return ""
