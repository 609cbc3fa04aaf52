"""What a chapter says of its odds, and the notes that keep them from misleading."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from dicepress.book.blocks import Block, Paragraph, Quote
from dicepress.book.seating import must_name_table
from dicepress.odds.figures import Odds, shipped_odds
from dicepress.odds.start import start_of
from dicepress.plan import Plan
from dicepress.press.text import Span
from dicepress.project.project import GameEntry
from dicepress.project.registry import built_in
from dicepress.project.settings import apply_changes, parse_change
from dicepress.protocol import Game

_FIGURES = {"win", "draw", "turns", "rolls", "median", "p90", "lengths", "skill", "score", "loss"}


class _Watched(dict[str, Any]):
    """Data that knows which of its keys a template has read."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.keys_read: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.keys_read.add(key)
        return super().__getitem__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


@dataclass(frozen=True)
class OddsText:
    """Serves one reading of a chapter. The notes go by what the template read, so they are true
    of a project's own chapters too."""

    plan: Plan
    entry: GameEntry
    odds: Odds  # for the table that the book is for
    usual: Odds  # for two players, or the nearest that the game takes
    as_usual: bool = False  # whether the template's own `odds` are `usual`

    @cached_property
    def data(self) -> _Watched:
        """The template's `odds`."""
        shown = self.usual if self.as_usual else replace(self.odds, advice=self._solved.advice)
        return _Watched(shown.as_data() | {"advice_for": self._solved.players})

    def first_move(self) -> str:
        """Who wins and what they score, with the game's aim first."""
        odds = self.odds
        if not odds.win:
            return ""
        if not odds.score:
            return self._wins()
        foregone = odds.aim != "win" and min(odds.win) == 1
        wins = self._wins() if any(odds.win) and not foregone else ""
        scores = self.plan.words(
            "mean_scores",
            odds=odds.as_data(),
            means=[points(mean, 1) for mean in odds.score.means],
            margin=points(odds.score.margin, 1 if odds.score.margin >= 0.1 else 2),
            alone=not wins,
            choices=self._has_choices,
        )
        return " ".join(filter(None, (wins, scores) if odds.aim == "win" else (scores, wins)))

    def _wins(self) -> str:
        odds, words = self.odds, self.plan.words
        choices = self._has_choices and odds.aim == "win"  # play for a score is not best for a win
        if odds.players == 1:
            return words("solo", odds=odds.as_data(), choices=choices)
        if odds.cooperative:
            return words("together", odds=odds.as_data(), choices=choices)
        start = asdict(start_of(odds))
        if odds.players > 2:
            key = "every_seat" if odds.games else "every_seat_exact"
            return words(key, odds=odds.as_data(), start=start)
        most, named = max(self.entry.engine.seats), must_name_table(self.plan, odds)
        about = {"start": start, "most": most, "named": named, "choices": choices}
        return words("first_move", odds=odds.as_data(), **about)

    def variant(self, changed: GameEntry, alone: bool) -> str:
        """Only odds that are at hand are used, so a variant never costs a solve."""
        odds, words = self.odds, self.plan.words
        if not odds.win:
            return ""
        if alone and 1 not in changed.engine.seats:
            return words("alone_unmeasured")
        game = changed.game(1 if alone else odds.players)
        if game.conflict():
            return words("variant_conflicts")
        same = changed.settings == self.entry.settings
        if same and not alone:
            return words("variant_in_force")
        at_hand = same and game.players == odds.players
        other = odds if at_hand else shipped_odds(changed, game.players)
        if not other or other.unfinished or (odds.unfinished and not alone):
            return words("alone_unmeasured" if alone else "variant_unmeasured")
        if alone and other.score and other.aim != "win":
            return words("alone_score", odds=other.as_data(), mean=points(other.score.mean, 1))
        key = "alone" if alone else "variant_for" if must_name_table(self.plan, odds) else "variant"
        return words(key, usual=odds.as_data(), odds=other.as_data())

    def with_notes(self, blocks: Sequence[Block]) -> tuple[Block, ...]:
        """The notes close the chapter's last odds box, or else stand in a box of their own."""
        boxes = [(n, b) for n, b in enumerate(blocks) if isinstance(b, Quote) and b.kind == "odds"]
        notes = dict(self._notes(bool(boxes)))
        if not any(notes.values()):
            return tuple(blocks)
        place = self.plan.words.place(next(iter(notes)))
        text = Paragraph((Span(" ".join(filter(None, notes.values()))),), place)
        if not boxes:
            return *blocks, Quote("note", None, (text,))
        index, box = boxes[-1]
        return *blocks[:index], replace(box, blocks=(*box.blocks, text)), *blocks[index + 1 :]

    def _notes(self, boxed: bool) -> Iterator[tuple[str, str]]:
        odds, read, asked = self.odds, self.data.keys_read, self.plan.players
        if not odds.win:
            return
        other_table = odds.players != self.usual.players
        tips = "advice" in read
        due = {
            "odds_nearest": asked not in (None, odds.players) and (boxed or bool(read)),
            "odds_for": other_table and bool(read & _FIGURES) and "players" not in read,
            "tips_for": tips and self._solved is not odds and "advice_for" not in read,
            "tips_missing": tips and self._tips_are_missing,
        }
        shown = self.usual if self.as_usual else odds
        context = {"title": self.entry.title, "asked": asked, "solved": self._solved.players}
        for key in (key for key, is_due in due.items() if is_due):
            yield key, self.plan.words(key, players=shown.players, **context)

    @property
    def _has_choices(self) -> bool:
        offers = self.entry.engine.moves is not Game.moves
        return bool(self.odds.advice.get("choices_matter", offers))

    @property
    def _tips_are_missing(self) -> bool:
        """The game was too large to solve, or its engine replaces one that gave tips."""
        if self.entry.engine.advice is Game.advice:
            return self.entry.id in built_in()
        return self._solved.method == "simulated"

    @property
    def _solved(self) -> Odds:
        """The odds that the tips come from."""
        rivals = self.odds.players > 2 and not self.odds.cooperative  # tips are written for two
        borrowed = self.usual.advice and (self.as_usual or rivals or not self.odds.advice)
        return self.usual if borrowed else self.odds


def points(score: float, places: int = 2) -> str:
    """A score as it is printed, with a true minus sign and no needless zeros."""
    return f"{score:z,.{places}f}".rstrip("0").rstrip(".").replace("-", "\N{MINUS SIGN}")


def with_changes(entry: GameEntry, changes: str) -> GameEntry:
    """Refuses a wrong key or value, but not a conflict: other settings may be the cause of that."""
    parsed = [parse_change(text, "", entry.id) for text in changes.split()]
    if any(change.game != entry.id for change in parsed):
        return entry.changed(changes.split(), "")  # raises; the template names its own line
    return replace(entry, settings=apply_changes(entry.engine, entry.settings, parsed))
