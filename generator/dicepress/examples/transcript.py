"""One game in words, from a seed or from typed rolls."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dicepress.examples.narrator import Narration, Narrator, by_turn, numbered, scores_of
from dicepress.examples.script import read_script
from dicepress.play.dice import TURN_CAP, FedDice, seeded
from dicepress.play.goal import is_cooperative
from dicepress.play.playthrough import FedMoves, Playthrough, play
from dicepress.project.project import GameEntry, Project

log = logging.getLogger(__name__)

CAPPED = f"it passed the cap of {TURN_CAP:,} turns"


@dataclass(frozen=True, slots=True)
class Transcript:
    game: str
    seed: int | None  # None when the rolls were given
    players: int
    winner: int | None  # a seat, from 0
    finished: bool
    reason: str  # why, if it is unfinished
    events: Sequence[Narration]
    position: str  # the last one, in words
    scores: Sequence[float] = ()  # by seat, if the game ended with some
    scores_text: str = ""
    cooperative: bool = False  # then any `winner` stands for the whole table

    def as_json(self) -> dict[str, Any]:
        """Seats count from 1 here."""
        return {
            "game": self.game,
            "seed": self.seed,
            "players": self.players,
            "winner": None if self.winner is None else self.winner + 1,
            "finished": self.finished,
            **({"scores": list(self.scores)} if self.scores else {}),
            **({"cooperative": True} if self.cooperative else {}),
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
        ending = self.scores_text if self.finished else f"The game is unfinished: {self.reason}."
        return "\n\n".join(part for part in ("\n".join(turns), self.position, ending) if part)


def transcript(
    project: Project,
    entry: GameEntry,
    *,
    seed: int = 1,
    rolls: Sequence[int | str] | None = None,
    moves: Sequence[str] = (),
    players: int | None = None,
    stop: bool = False,
) -> Transcript:
    """Play with `rolls` if given, or else from `seed`.

    After `moves`, the sensible player takes over, unless the game is to `stop` at that choice.
    """
    narrator = Narrator(entry, read_script(project, entry), players)
    game = narrator.self_playing
    fed_dice, fed_moves = FedDice(rolls or (), "--rolls"), FedMoves(game, moves, "--moves")
    played = play(game, seeded(game, seed) if rolls is None else fed_dice, fed_moves)
    reason, spare_rolls = CAPPED if played.capped else "the rolls ran out", fed_dice.left
    if stop and (cut := _up_to_choice(played, len(moves))) is not played:
        played, reason = cut, "the moves ran out"
        spare_rolls = [str(face) for face in rolls or ()][sum(len(p.rolls) for p in cut.plays) :]
    for option, left in (("--rolls", spare_rolls), ("--moves", fed_moves.left)):
        if left:
            log.warning("%s: play stopped before using %s.", option, ",".join(left))
    return Transcript(
        game=entry.id,
        seed=seed if rolls is None else None,
        players=game.players,
        winner=played.result.winner if played.result else None,
        finished=played.result is not None,
        reason=reason,
        events=[event for each in played.plays for event in narrator.narrate(each)],
        position=narrator.position(played.plays[-1].after if played.plays else game.start()),
        scores=scores_of(played.result),
        scores_text=narrator.final_scores(played.result),
        cooperative=is_cooperative(game),
    )


def _up_to_choice(played: Playthrough, made: int) -> Playthrough:
    """The game as it stood when a choice was next due, after `made` of them."""
    later = [at for at, each in enumerate(played.plays) if each.move][made:]
    return Playthrough(played.plays[: later[0]], None) if later else played
