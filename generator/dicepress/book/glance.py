"""A game at a glance: who plays, for how long, and how much is luck."""

from dataclasses import dataclass

from dicepress.odds.figures import Odds
from dicepress.project.project import GameEntry
from dicepress.templating.words import Words

# Good play's score against random moves, at which each level above pure luck begins.
SKILL_LEVELS = (0.52, 0.65, 0.85)


@dataclass(frozen=True, slots=True)
class Glance:
    """Without odds, only `players` is filled in."""

    players: str
    time: str = ""
    luck: str = ""
    level: int = 0  # of skill; 0 is pure luck
    length: float = 0  # seconds


def glance(words: Words, entry: GameEntry, odds: Odds | None) -> Glance:
    seats, randomiser = entry.engine.seats, entry.engine.randomiser
    players = words("players", fewest=min(seats), most=max(seats), randomiser=randomiser)
    if odds is None or randomiser:
        return Glance(players)
    level = 0
    if odds.skill is not None and odds.advice.get("choices_matter") is not False:
        score = odds.skill + odds.draw / 2 - (odds.margin or 0)  # luck alone then scores a half
        level = sum(score >= least for least in SKILL_LEVELS)
    # The mean length is unknown if some games were stopped at the turn cap.
    length = 0 if odds.unfinished else odds.turns * entry.seconds_a_turn
    time = words("time", seconds=length) if length else ""
    return Glance(players, time, words("luck", level=level), level, length)
