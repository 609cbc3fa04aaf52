"""A game at a glance: who plays, for how long, and how much is luck."""

from dataclasses import dataclass, replace

from dicepress.book.seating import must_name_table
from dicepress.odds.figures import Odds, needs_search
from dicepress.plan import Plan
from dicepress.project.project import GameEntry
from dicepress.templating.words import Words

# Good play's score against random moves, at which each level above pure luck begins.
SKILL_LEVELS = (0.52, 0.65, 0.85)


@dataclass(frozen=True, slots=True)
class Glance:
    """Without odds, only `players` is filled in, and any time that game.toml gives."""

    players: str
    time: str = ""
    luck: str = ""
    level: int = 0  # of skill; 0 is pure luck
    length: float = 0  # seconds


def glance(words: Words, entry: GameEntry, odds: Odds | None) -> Glance:
    seats, randomiser = sorted(entry.engine.seats), entry.engine.randomiser
    players = words("players", fewest=seats[0], most=seats[-1], seats=seats, randomiser=randomiser)
    if entry.minutes:
        least, most = entry.minutes
        return Glance(
            players, words("time_given", least=least, most=most), length=30 * (least + most)
        )
    if odds is None or randomiser:
        return Glance(players)
    # Players who always take the first move show nothing of what skill can do.
    level = None if odds.games and needs_search(entry.game(odds.players)) else _level(odds)
    # The mean length is unknown if some games were stopped at the turn cap.
    length = 0 if odds.unfinished else odds.turns * entry.seconds_a_turn
    time = words("time", seconds=length) if length else ""
    luck = "" if level is None else words("luck", level=level)
    return Glance(players, time, luck, level or 0, length)


def glance_at_table(plan: Plan, entry: GameEntry, odds: Odds | None, named: bool = False) -> Glance:
    """Its time names the number of players, where that could be in doubt.

    With `named`, it does so for any game that takes another number.
    """
    facts = glance(plan.words, entry, odds)
    if not (odds and facts.time and (named or must_name_table(plan, odds))):
        return facts
    context = {"players": odds.players, "asked": plan.players, "seats": [*entry.engine.seats]}
    return replace(facts, time=plan.words("time_for", time=facts.time, **context))


def _level(odds: Odds) -> int | None:
    """None if it is not known: skill is measured by wins, against players who move at random."""
    if odds.advice.get("choices_matter") is False:
        return 0
    if odds.random_win is not None and odds.aim == "win":
        score = _against_random(max(0, odds.win[0] - (odds.margin or 0)), odds.random_win)
    elif odds.skill is None or (odds.score and not any(odds.win)):
        return None
    else:
        share = max(0, odds.skill + odds.draw / odds.players - (odds.margin or 0))
        score = head_to_head(share, odds.players)
    return sum(score >= least for least in SKILL_LEVELS)


def _against_random(win: float, random_win: float) -> float:
    """When just one of a good table and a random one wins, how often it is the good one."""
    good, lucky = win * (1 - random_win), random_win * (1 - win)
    return good / (good + lucky) if good else 0.5


def head_to_head(share: float, players: int) -> float:
    """A share of a table's wins as a score against one player, so that luck alone scores a half."""
    return share / (share + (1 - share) / (players - 1))
