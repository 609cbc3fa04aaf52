"""A search's outcome for the terminal: the ranking, which settings matter, and what to set."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import fill
from typing import TypeAlias

from dicepress.odds.start import start_of
from dicepress.odds.table import WIDTH, Row, aligned
from dicepress.play.dice import TURN_CAP
from dicepress.project.settings import as_typed
from dicepress.tuning.candidates import Measured
from dicepress.tuning.effects import skill_margin
from dicepress.tuning.outcome import Outcome
from dicepress.tuning.ranking import LENGTH_WITHIN, is_playable

_Figure: TypeAlias = Callable[[Measured], float | None]

_MUCH_LONGER = 1.5
# The columns whose range is shown for each setting: the figure, its format and its unit.
_SPANS: dict[str, tuple[_Figure, str, str]] = {
    "You win": (lambda each: 100 * each.odds.win[0], ".1f", "%"),
    "Table wins": (lambda each: 100 * each.odds.win[0], ".1f", "%"),
    "Gap": (lambda each: 100 * each.gap, ".1f", "%"),
    "Score gap": (lambda each: each.score_gap, ",.1f", ""),
    "Mean score": (lambda each: each.odds.score.mean if each.odds.score else None, "z,.1f", ""),
    "Minutes": (lambda each: each.minutes, ",.1f", ""),
    "Skill": (lambda each: 100 * (each.odds.skill or 0), ".0f", "%"),
}


def tune_table(outcome: Outcome, top: int) -> str:
    """It ends with the best one's --set options, on a line of their own."""
    if not outcome.ranked:
        return "Stopped before any candidate was measured."
    parts = [
        fill(_title(outcome), WIDTH),
        "\n".join(_ranking(outcome, top)),
        "\n".join(_effects(outcome)),
        "\n".join(fill(note, WIDTH) for note in _key(outcome)),
        "\n".join(fill(note, WIDTH) for note in _left_out(outcome, top)),
        fill(" ".join(_verdict(outcome)), WIDTH),
        outcome.best_options,
    ]
    return "\n\n".join(filter(None, parts))


def _title(outcome: Outcome) -> str:
    search, minutes = outcome.search, outcome.aim.minutes
    table = "alone" if search.players == 1 else f"{search.players} players"
    length = f"about {_count(minutes, 'minute')}" if minutes else ""
    order = " of ".join(filter(None, ["fairest" * outcome.ranked[0].rivalry, length]))
    count = _count(len(outcome.ranked), "candidate")
    return f"{search.entry.title}, {table}: {count}{f', {order} first' if order else ''}"


def _ranking(outcome: Outcome, top: int) -> Iterator[str]:
    search, today = outcome.search, outcome.findings.today
    numbered = list(enumerate(outcome.ranked, 1))
    shown = [(str(n), each) for n, each in numbered if n <= top or each.today]
    if today and not any(each.today for each in outcome.ranked):
        shown.append(("", today))
    columns = _columns([each for _, each in shown])
    heads = ["Change"] if search.alone else search.keys
    rows: list[Row] = [["", *heads, *columns, ""]]
    for n, (rank, each) in enumerate(shown):
        settings = each.odds.settings
        tried = [search.label(settings)] if search.alone else [as_typed(settings[k]) for k in heads]
        rows += [[]] if n and rank != str(n + 1) else []
        cells = [cell(each) for cell in columns.values()]
        rows.append([rank, *tried, *cells, _mark(outcome, each)])
    return aligned(rows, left=(*range(1, len(heads) + 1), len(rows[0]) - 1), gap=2)


def _columns(shown: Sequence[Measured]) -> dict[str, Callable[[Measured], str]]:
    sampled = any(each.odds.games for each in shown)
    scored = any(each.odds.score for each in shown)
    won = not scored or any(any(each.odds.win) for each in shown)
    rivals = shown[0].rivalry and won
    drawn = any(each.odds.draw >= 0.0005 for each in shown)
    in_points = any(each.score_gap is not None for each in shown)
    who = "You win" if shown[0].odds.players == 1 else "Table wins"
    columns: list[tuple[bool, str, Callable[[Measured], str]]] = [
        (won and not rivals, who, lambda each: _percent(each, each.odds.win[0])),
        (rivals, "Gap", lambda each: _percent(each, each.gap)),
        (sampled and won, "Margin", lambda each: f"±{each.margin:.1%}" if each.margin else ""),
        (rivals, "Favours", _favoured),
        (rivals and drawn, "Draws", lambda each: _percent(each, each.odds.draw)),
        (in_points, "Score gap", lambda e: "" if e.score_gap is None else f"{e.score_gap:,.2f}"),
        (scored, "Mean score", _mean_score),
        (True, "Minutes", lambda each: f"{each.minutes:,.1f}"),
        (rivals, "Skill", lambda each: f"{each.odds.skill or 0:.0%}"),
        (sampled, "Games", lambda each: f"{each.odds.games:,}" if each.odds.games else "exact"),
    ]
    return {head: cell for wanted, head, cell in columns if wanted}


def _mean_score(candidate: Measured) -> str:
    if not (score := candidate.odds.score):
        return ""
    return f"{score.mean:z,.1f} ±{score.margin:,.1f}" if score.margin else f"{score.mean:z,.2f}"


def _favoured(candidate: Measured) -> str:
    start = start_of(candidate.odds)
    if start.helped:
        return f"seat {start.best + 1}"
    return "unclear" if candidate.margin else "none"


def _mark(outcome: Outcome, candidate: Measured) -> str:
    wanted, playable = outcome.aim.minutes or 0, is_playable(candidate)
    marks = {
        "today": candidate.today,
        "close": any(candidate is each for each in outcome.rivals),
        "may not end": bool(candidate.odds.unfinished),
        "nobody wins": not playable and not candidate.odds.unfinished,
        "long" if candidate.minutes > wanted else "short": not outcome.aim.fits(candidate),
    }
    return ", ".join(mark for mark, applies in marks.items() if applies)


def _effects(outcome: Outcome) -> Iterator[str]:
    if not outcome.effects:
        return
    shown = _columns(outcome.ranked)
    heads = [head for head in _SPANS if head in shown]
    rows: list[Row] = [["Which settings matter", *heads, "It changes"]]
    for effect in outcome.effects:
        spans = (_span(effect.candidates, *_SPANS[head]) for head in heads)
        rows.append([effect.key, *spans, ", ".join(effect.changes) or "nothing clearly"])
    yield from aligned(rows, left=(0, len(heads) + 1))


def _key(outcome: Outcome) -> Iterator[str]:
    ranked, players = outcome.ranked, outcome.search.players
    sampled, shown = [each for each in ranked if each.odds.games], _columns(ranked)
    if "Gap" in shown:
        yield (
            "Gap is the furthest that any seat lies from an even share of the wins. Skill is how "
            f"often good play beats random play: {1 / players:.0%} is pure luck."
        )
    if "Score gap" in shown:
        yield "Score gap is the furthest that any seat's mean score lies from the mean of all."
    if "Mean score" in shown and players > 1:
        yield "Mean score is seat 1's."
    if len(sampled) < len(ranked):
        yield f"{'Some' if sampled else 'The'} figures are exact, for best play."
    if sampled:
        reasons = "; or ".join(dict.fromkeys(each.odds.reason for each in sampled))
        rough = f" Skill is within {max(map(skill_margin, sampled)):.0%}." * ("Skill" in shown)
        searched = sampled[0].odds.play == "search"
        player = "the search player" if searched else "the game's sensible player"
        yield f"Simulated with {player}, because {reasons}.{rough}"
        if searched:
            yield "The search player stands in because the game has no sensible()."
    if any(each.odds.unfinished for each in ranked):
        yield f"Settings with games that were stopped at {TURN_CAP:,} turns are ranked last."


def _left_out(outcome: Outcome, top: int) -> Iterator[str]:
    search, findings = outcome.search, outcome.findings
    if hidden := sum(not each.today for each in outcome.ranked[top:]):
        yield f"{hidden:,} more are not shown: --top {len(outcome.ranked)} shows them all."
    if conflicts := search.conflicts:
        skipped = _count(len(conflicts), "combination")
        yield f"Skipped {skipped} whose settings conflict. For one, {conflicts[0]}"
    if findings.failed:
        yield f"Skipped {_count(len(findings.failed), 'candidate')} at which the engine failed."
    if findings.stopped:
        yield f"Stopped early, with {len(outcome.ranked)} of {len(search.games)} measured."


def _verdict(outcome: Outcome) -> Iterator[str]:
    search, aim = outcome.search, outcome.aim
    best, today = outcome.ranked[0], outcome.findings.today
    if not is_playable(best):
        yield "None of these gives a game that is sure to end and can be won."
    if aim.minutes and not any(map(aim.fits, outcome.ranked)):
        nearest = min(outcome.ranked, key=lambda each: abs(each.minutes - (aim.minutes or 0)))
        yield (
            f"None is within {LENGTH_WITHIN:.0%} of {_count(aim.minutes, 'minute')}. The nearest "
            f"is {search.label(nearest.odds.settings)}, at {nearest.minutes:,.1f}."
        )
    if not best.rivalry and not aim.minutes:
        kind = "game for one" if search.players == 1 else "cooperative game"
        yield f"A {kind} has no fairness to compare: --minutes ranks it by length."
    if rivals := outcome.rivals:
        others = _count(len(rivals), "other")
        yield (
            f'The first cannot be told apart from {others} marked "close": their gaps differ by '
            "less than their margins. A larger --games narrows them."
        )
    if today and not aim.minutes and best.minutes > _MUCH_LONGER * today.minutes:
        yield (
            f"The first takes {best.minutes / today.minutes:.1f} times as long as today's game: "
            f"add --minutes {max(round(today.minutes, 1), 0.1):g} to keep the length."
        )
    if not best.rivalry and not aim.minutes:
        yield "Today's settings:" if best.today else "The first row's settings:"
        return
    so_far = " so far" if outcome.findings.stopped or rivals else ""
    yield f"Today's settings are the best{so_far}:" if best.today else f"The best{so_far}:"


def _percent(candidate: Measured, share: float) -> str:
    return f"{share:.{1 if candidate.odds.games else 2}%}"


def _span(candidates: Sequence[Measured], figure: _Figure, form: str, unit: str) -> str:
    values = [value for value in map(figure, candidates) if value is not None]
    ends = (min(values), max(values)) if values else ()
    return " to ".join(dict.fromkeys(format(each, form) for each in ends)) + unit


def _count(number: float, noun: str) -> str:
    return f"{number:,g} {noun}{'s' * (number != 1)}"
