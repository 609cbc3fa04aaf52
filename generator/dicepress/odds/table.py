"""Odds as a table for the terminal: one column for each variant, and notes on how to read it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from textwrap import fill
from typing import Any, TypeAlias

from dicepress.odds.compute import quantile
from dicepress.odds.figures import Odds, Score
from dicepress.odds.start import start_of
from dicepress.play.dice import TURN_CAP
from dicepress.project.entry import GameEntry
from dicepress.project.settings import as_typed

Row: TypeAlias = list[str]  # a label, then a cell for each column; empty for a blank line

WIDTH = 80
_BAR = 30  # characters, for the likeliest count
_TOO_RARE = 0.00005  # would print as 0.00%
_SCORE_QUANTILES = {"10th percentile": 0.1, "median": 0.5, "90th percentile": 0.9}
_PLAYERS = {"sensible": "the game's sensible player", "search": "the search player"}
_AIMS = {"win": "", "high": ", for the highest mean score", "low": ", for the lowest mean score"}


def odds_table(entry: GameEntry, columns: Sequence[Odds]) -> str:
    """The first column is the game as it is set; the others are headed by what they change."""
    base = columns[0]
    if base.distribution:
        title, rows = entry.title, list(_distribution_rows(columns))
        notes = [
            "Exact chances of each count in one place, such as the counters in one exit.",
            "Play is random.",
        ]
    else:
        title = f"{entry.title}, {'alone' if base.players == 1 else f'{base.players} players'}"
        rows, notes = list(_game_rows(columns, entry.seconds_a_turn)), list(_notes(columns))
    if len(columns) > 1:
        rows = [*_heads(columns), [], *rows]
    heading = [title, *filter(None, [fill(" ".join(_as_changes(base.settings)), WIDTH)])]
    return "\n".join([*heading, "", *aligned(rows), "", *(fill(note, WIDTH) for note in notes)])


def _heads(columns: Sequence[Odds]) -> Iterator[Row]:
    """Each change on a line of its own, to keep the columns narrow."""
    base = columns[0].settings
    changes = [
        _as_changes({key: value for key, value in odds.settings.items() if value != base[key]})
        for odds in columns
    ]
    heads = [lines or ["as set"] for lines in changes]
    return (["", *cells] for cells in zip_longest(*heads, fillvalue=""))


def _game_rows(columns: Sequence[Odds], seconds_a_turn: float) -> Iterator[Row]:
    row = partial(_row, columns)
    for rows in (_win_rows(columns), _score_rows(columns)):
        if found := list(rows):
            yield from [*found, []]
    yield row("Turns, mean", lambda odds: f"{odds.turns:,.1f}")
    yield row("Turns, median", lambda odds: f"{odds.median:,}")
    yield row("Turns, 90th percentile", lambda odds: f"{odds.p90:,}")
    yield row("Rolls, mean", lambda odds: f"{odds.rolls:,.1f}")
    minutes = f"Minutes, at {seconds_a_turn:g} s a turn"
    yield row(minutes, lambda odds: f"{odds.turns * seconds_a_turn / 60:,.1f}")
    yield []
    yield row("Method", lambda odds: odds.method)
    if any(odds.games for odds in columns):
        yield row("Games played", lambda odds: f"{odds.games:,}" if odds.games else "")
        if not _only_scores(columns):
            yield row("Margin on wins (95%)", lambda o: f"±{o.margin:.1%}" if o.margin else "")
        if any(odds.score for odds in columns):
            yield row("Margin on the mean score (95%)", _score_margin)


def _row(columns: Sequence[Odds], label: str, cell: Callable[[Odds], str]) -> Row:
    return [label, *map(cell, columns)]


def _win_rows(columns: Sequence[Odds]) -> Iterator[Row]:
    if _only_scores(columns):
        return
    row, players = partial(_row, columns), columns[0].players
    together = all(odds.cooperative for odds in columns)
    if players == 1 or together:
        yield row("You win" if players == 1 else "The table wins", lambda o: _percent(o, o.win[0]))
    else:
        for seat in range(players):
            yield [f"Seat {seat + 1} wins", *(_percent(odds, odds.win[seat]) for odds in columns)]
    if any(odds.draw for odds in columns):
        yield row("Draws" if players > 1 else "You do not", lambda odds: _percent(odds, odds.draw))
    if any(odds.cooperative for odds in columns):
        yield row("You lose" if players == 1 else "The table loses", lambda o: _percent(o, o.loss))
    if any(odds.unfinished for odds in columns):
        yield row("Unfinished", lambda odds: _percent(odds, odds.unfinished))
    if players > 1 and not together:
        yield row("First-seat advantage", lambda odds: _advantage(odds, 0))
        if players > 2:  # of two seats, the second mirrors the first
            yield row("Best seat's advantage", lambda odds: _advantage(odds, start_of(odds).best))
            yield row("Worst seat's advantage", lambda odds: _advantage(odds, start_of(odds).worst))
        if players > 2 or any(odds.games for odds in columns):
            yield row("The start favours", _favoured)
        if players > 2:
            yield row("The start is against", _harmed)
        yield row("Skill: wins against random play", lambda odds: _percent(odds, odds.skill))
    if any(odds.cooperative for odds in columns):
        yield row("Wins with random play", lambda odds: _percent(odds, odds.random_win))


def _score_rows(columns: Sequence[Odds]) -> Iterator[Row]:
    scores, players = [odds.score for odds in columns], columns[0].players
    if not any(scores):
        return
    shared = all(len(set(o.score.means)) == 1 and o.cooperative for o in columns if o.score)
    whose = (
        ["Score"] if shared or players == 1 else [f"Seat {n + 1}'s score" for n in range(players)]
    )
    for seat, label in enumerate(whose):
        yield [f"{label}, mean", *(f"{each.means[seat]:z,.3f}" if each else "" for each in scores)]
    for label, share in _SCORE_QUANTILES.items():
        yield [f"{whose[0]}, {label}", *(_score_at(each, share) if each else "" for each in scores)]


def _score_at(score: Score, share: float) -> str:
    scores, chances = zip(*score.distribution, strict=True)
    return f"{scores[(quantile(chances, share * sum(chances)) or len(scores)) - 1]:,.10g}"


def _score_margin(odds: Odds) -> str:
    return f"±{odds.score.margin:,.3f}" if odds.score and odds.games else ""


def _only_scores(columns: Sequence[Odds]) -> bool:
    """Whether the games are played for scores, with nobody ever winning or nobody ever losing."""
    return all(o.score and not o.unfinished and set(o.win) in ({0}, {1}) for o in columns)


def _notes(columns: Sequence[Odds]) -> Iterator[str]:
    if aims := {odds.aim for odds in columns if odds.method == "exact"}:
        yield f"Exact figures are for best play{'' if len(aims) > 1 else _AIMS[aims.pop()]}."
    if simulated := [odds for odds in columns if odds.reason]:
        reasons = dict.fromkeys(odds.reason for odds in simulated)
        yield (
            f"Simulated with {_PLAYERS[simulated[0].play]}, because {'; or '.join(reasons)}. "
            f"{'Means' if _only_scores(columns) else 'Wins'} that differ by less than the margin "
            "may be chance: --games N narrows it."
        )
    if any(odds.unfinished for odds in columns):
        yield f"Unfinished games were stopped at {TURN_CAP:,} turns, so the lengths are too low."
    if (players := columns[0].players) == 1:
        return
    if _only_scores(columns) or all(odds.cooperative for odds in columns):
        yield "Turns count every player's."
    else:
        whose = "seat 1's" if players == 2 else "a seat's"
        yield f"Advantage is {whose} wins above an even share. Turns count every player's."
        even = f"{1 / players:.0%}"
        luck = f"Skill of {even} is pure luck."
        if any(odds.draw or odds.unfinished for odds in columns):
            luck = f"Some games have no winner, so for skill, pure luck scores under {even}."
        yield f"{luck} A random player may pass up even a win."


def _distribution_rows(columns: Sequence[Odds]) -> Iterator[Row]:
    by_count = list(zip_longest(*(odds.distribution for odds in columns), fillvalue=0.0))
    likeliest = max(columns[0].distribution)
    for count, chances in enumerate(by_count):
        cells = [f"{each:.2%}" if each > _TOO_RARE or not each else "<0.01%" for each in chances]
        bar = ("#" * round(_BAR * chances[0] / likeliest)).ljust(_BAR)
        yield [f"Count of {count}", *cells, *([bar] if len(columns) == 1 else [])]
    yield []
    means = (sum(n * chance for n, chance in enumerate(odds.distribution)) for odds in columns)
    yield ["Mean", *(f"{mean:.2f}" for mean in means)]


def _advantage(odds: Odds, seat: int) -> str:
    return _percent(odds, odds.win[seat] - start_of(odds).even, "+")


def _favoured(odds: Odds) -> str:
    start = start_of(odds)
    return f"seat {start.best + 1}" if start.helped else "none clearly"


def _harmed(odds: Odds) -> str:
    start = start_of(odds)
    return f"seat {start.worst + 1}" if start.harmed else "none clearly"


def _percent(odds: Odds, share: float | None, sign: str = "") -> str:
    """Two decimal places if exact, and one if simulated."""
    return "" if share is None else f"{share:{sign}z.{1 if odds.games else 2}%}"


def _as_changes(settings: Mapping[str, Any]) -> list[str]:
    """Each as KEY=VALUE, which --set and --vs take."""
    return [f"{key}={as_typed(value)}" for key, value in settings.items()]


def aligned(rows: Sequence[Row], left: Collection[int] = (0,), gap: int = 3) -> Iterator[str]:
    """Columns are flush right, except those in `left`."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        cells = (f"{cell:{'<' if n in left else '>'}{widths[n]}}" for n, cell in enumerate(row))
        yield (" " * gap).join(cells).rstrip()
