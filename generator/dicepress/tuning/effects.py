"""Which settings matter: how far each moves the odds from today's, beyond what chance explains."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from dicepress.odds.sample import margin
from dicepress.tuning.candidates import Measured, Search
from dicepress.tuning.ranking import is_playable

# Smaller changes than these would not be felt at a table.
LEAST_WINS, LEAST_LENGTH, LEAST_SKILL, LEAST_SCORE = 0.005, 0.1, 0.02, 0.02


@dataclass(frozen=True, slots=True)
class Effect:
    key: str
    candidates: Sequence[Measured]  # today's first
    changes: Sequence[str]  # of "fairness", "difficulty", "score", "length" and "skill"


def effects_of(search: Search, today: Measured, candidates: Sequence[Measured]) -> list[Effect]:
    """For a search that varies each setting alone. Those that change most come first."""
    tests = {"fairness": _moves_wins} if today.rivalry else {"difficulty": _moves_chance}
    tests |= {"score": _moves_score, "length": _moves_length, "skill": _moves_skill}
    effects = []
    for key in search.keys:
        varied = [each for each in candidates if key in search.changes(each.odds.settings)]
        changes = [name for name, moves in tests.items() if any(moves(today, v) for v in varied)]
        effects += [Effect(key, [today, *varied], changes)] if varied else []
    return sorted(effects, key=lambda e: ("fairness" not in e.changes, -len(e.changes)))


def skill_margin(candidate: Measured) -> float:
    matches = candidate.matches
    return margin(round((candidate.odds.skill or 0) * matches), matches) if matches else 0.0


def _moves_wins(today: Measured, other: Measured) -> bool:
    if today.score_gap is not None and other.score_gap is not None:
        return _beyond_scores(other.score_gap - today.score_gap, today, other)
    change = max(abs(a - b) for a, b in zip(_leads(today), _leads(other), strict=True))
    both_end = is_playable(today) and is_playable(other)
    return both_end and change > max(LEAST_WINS, today.margin + other.margin)


def _moves_chance(today: Measured, other: Measured) -> bool:
    change = abs(other.odds.win[0] - today.odds.win[0])
    return change > max(LEAST_WINS, today.margin + other.margin)


def _moves_score(today: Measured, other: Measured) -> bool:
    old, new = today.odds.score, other.odds.score
    return bool(old and new and _beyond_scores(new.mean - old.mean, today, other))


def _beyond_scores(change: float, *candidates: Measured) -> bool:
    """Whether so many points are more than the margins, and would be felt."""
    scores = [each.odds.score for each in candidates if each.odds.score]
    felt = LEAST_SCORE * abs(scores[0].mean)
    return abs(change) > max(felt, sum(score.margin for score in scores))


def _leads(candidate: Measured) -> list[float]:
    win = candidate.odds.win
    return [chance - sum(win) / len(win) for chance in win]


def _moves_length(today: Measured, other: Measured) -> bool:
    change, doubt = abs(other.odds.turns - today.odds.turns), _turns_margin(today, other)
    return change > max(LEAST_LENGTH * today.odds.turns, doubt)


def _turns_margin(*candidates: Measured) -> float:
    """Two standard errors of each mean."""
    return sum(
        2 * sqrt(sum(p * (n - odds.turns) ** 2 for n, p in enumerate(odds.lengths, 1)) / odds.games)
        for odds in (each.odds for each in candidates)
        if odds.games
    )


def _moves_skill(today: Measured, other: Measured) -> bool:
    change = abs((other.odds.skill or 0) - (today.odds.skill or 0))
    return change > max(LEAST_SKILL, skill_margin(today) + skill_margin(other))
