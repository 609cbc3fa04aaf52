"""One game in words, from a seed or from typed rolls, and the command that plays it again."""

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dicepress.examples.narrator import Narration, Narrator, by_turn, numbered
from dicepress.examples.script import read_script
from dicepress.play.dice import TURN_CAP, FedDice, seeded
from dicepress.play.playthrough import FedMoves, play
from dicepress.project.project import GameEntry, Project
from dicepress.project.settings import as_typed

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Transcript:
    game: str
    seed: int | None  # None when the rolls were given
    players: int
    winner: int | None  # a seat, from 0
    finished: bool
    capped: bool  # unfinished because it passed the turn cap
    events: Sequence[Narration]
    position: str  # the last one, in words

    def as_json(self) -> dict[str, Any]:
        """Seats count from 1 here."""
        return {
            "game": self.game,
            "seed": self.seed,
            "players": self.players,
            "winner": None if self.winner is None else self.winner + 1,
            "finished": self.finished,
            "events": [
                {
                    "turn": event.turn,
                    "seat": event.seat + 1,
                    "rule": event.rule,
                    "rolls": list(event.rolls),
                    "move": event.move,
                    "text": event.text,
                }
                for event in self.events
            ],
        }

    def as_text(self) -> str:
        turns = [numbered(turn, lines, "\n") for turn, lines in by_turn(self.events)]
        reason = f"it passed the cap of {TURN_CAP:,} turns" if self.capped else "the rolls ran out"
        ending = "" if self.finished else f"The game is unfinished: {reason}."
        return "\n\n".join(part for part in ("\n".join(turns), self.position, ending) if part)


def transcript(
    project: Project,
    entry: GameEntry,
    *,
    seed: int = 1,
    rolls: Sequence[int | str] | None = None,
    moves: Sequence[str] = (),
    players: int | None = None,
) -> Transcript:
    """Play with `rolls` if given, or else from `seed`. `moves` come before sensible ones."""
    narrator = Narrator(entry, read_script(project, entry), players)
    game = narrator.game
    fed_dice, fed_moves = FedDice(rolls or (), "--rolls"), FedMoves(game, moves, "--moves")
    played = play(game, seeded(game, seed) if rolls is None else fed_dice, fed_moves)
    for option, left in (("--rolls", fed_dice.left), ("--moves", fed_moves.left)):
        if left:
            log.warning("%s: play stopped before using %s.", option, ",".join(left))
    return Transcript(
        game=entry.id,
        seed=seed if rolls is None else None,
        players=game.players,
        winner=played.result.winner if played.result else None,
        finished=played.result is not None,
        capped=played.capped,
        events=[event for each in played.plays for event in narrator.narrate(each)],
        position=narrator.position(played.plays[-1].after if played.plays else game.start()),
    )


def replay_command(narrator: Narrator, *source: str) -> str:
    """The command, run in the project's folder. `source` is its seed, or its rolls and moves."""
    entry, game = narrator.entry, narrator.game
    words = ["dicepress", "transcript", entry.id, *source]
    if game.players != entry.game().players:
        words += ["--players", str(game.players)]
    for option in entry.engine.options:
        value = as_typed(entry.settings[option.key])
        # A setting is left out only if it equals both the default and the value in rules.toml.
        if {as_typed(option.default), as_typed(entry.saved[option.key])} != {value}:
            words += ["--set", f"{entry.id}.{option.key}={value}"]
    if entry.plugin:
        words += ["--plugin", _relative_path(entry.plugin, entry.templates.files.root or Path())]
    return command_line(words)


def command_line(words: Sequence[str]) -> str:
    """Quotes words as needed, with double quotes, which every system's shell accepts."""
    return " ".join(word if re.fullmatch(r"[\w.,+=/:-]+", word) else f'"{word}"' for word in words)


def _relative_path(file: Path, root: Path) -> str:
    """From the project's root, so that it is the same wherever the project is."""
    root, file = root.resolve(), file.resolve()
    return (Path(os.path.relpath(file, root)) if file.drive == root.drive else file).as_posix()
