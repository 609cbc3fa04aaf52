"""Odds as a table for the terminal: one column for each variant, and notes on how to read it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import zip_longest
from textwrap import fill
from typing import Any, TypeAlias

from dicepress.odds.figures import Odds
from dicepress.odds.start import start_of
from dicepress.play.dice import TURN_CAP
from dicepress.project.entry import GameEntry
from dicepress.project.settings import as_typed

Row: TypeAlias = list[str]  # a label, then a cell for each column; empty for a blank line

WIDTH = 80
_BAR = 30  # characters, for the likeliest count
_TOO_RARE = 0.00005  # would print as 0.00%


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
    def row(label: str, cell: Callable[[Odds], str]) -> Row:
        return [label, *map(cell, columns)]

    players = columns[0].players
    for seat in range(players):
        label = f"Seat {seat + 1} wins" if players > 1 else "You win"
        yield [label, *(_percent(odds, odds.win[seat]) for odds in columns)]
    if any(odds.draw for odds in columns):
        yield row("Draws" if players > 1 else "You do not", lambda odds: _percent(odds, odds.draw))
    if any(odds.unfinished for odds in columns):
        yield row("Unfinished", lambda odds: _percent(odds, odds.unfinished))
    if players > 1:
        yield row("First-seat advantage", lambda odds: _advantage(odds, 0))
        if players > 2:  # of two seats, the second mirrors the first
            yield row("Best seat's advantage", lambda odds: _advantage(odds, start_of(odds).best))
            yield row("Worst seat's advantage", lambda odds: _advantage(odds, start_of(odds).worst))
        if players > 2 or any(odds.games for odds in columns):
            yield row("The start favours", _favoured)
        if players > 2:
            yield row("The start is against", _harmed)
        yield row("Skill: wins against random play", lambda odds: _percent(odds, odds.skill or 0))
    yield []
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
        yield row("Margin on wins (95%)", lambda odds: f"±{odds.margin:.1%}" if odds.margin else "")


def _notes(columns: Sequence[Odds]) -> Iterator[str]:
    if any(odds.method == "exact" for odds in columns):
        yield "Exact figures are for best play."
    if reasons := dict.fromkeys(odds.reason for odds in columns if odds.reason):
        yield (
            f"Simulated with the game's sensible player, because {'; or '.join(reasons)}. "
            "Wins that differ by less than the margin may be chance: --games N narrows it."
        )
    if any(odds.unfinished for odds in columns):
        yield f"Unfinished games were stopped at {TURN_CAP:,} turns, so the lengths are too low."
    if (players := columns[0].players) > 1:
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


def _percent(odds: Odds, share: float, sign: str = "") -> str:
    """Two decimal places if exact, and one if simulated."""
    return f"{share:{sign}z.{1 if odds.games else 2}%}"


def _as_changes(settings: Mapping[str, Any]) -> list[str]:
    """Each as KEY=VALUE, which --set and --vs take."""
    return [f"{key}={as_typed(value)}" for key, value in settings.items()]


def aligned(rows: Sequence[Row], left: Collection[int] = (0,), gap: int = 3) -> Iterator[str]:
    """Columns are flush right, except those in `left`."""
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        cells = (f"{cell:{'<' if n in left else '>'}{widths[n]}}" for n, cell in enumerate(row))
        yield (" " * gap).join(cells).rstrip()
