"""Djibouti: turn over exactly as many cards as you roll, until they all show your colour.

A move says how many cards of each colour to turn: `theirs2+mine1`.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from dicepress.protocol import D6, Die, Event, Game, Result, Rule, Setting, Step

FORESIGHT = 4  # the turns that the sensible player looks ahead


class State(NamedTuple):
    cards: tuple[int, ...]  # from left to right, the seat whose colour shows
    seat: int = 0
    roll: int = 0  # 0 until the seat has rolled
    turned: tuple[int, ...] = ()  # the places of the cards just turned, for pictures


class Djibouti(Game[State]):
    id = "djibouti"
    options = (Setting("cards", 6, (6, 8, 10, 12), "How many cards lie in the row"),)

    def rules(self) -> Sequence[Rule]:
        return (
            Rule("djibouti.turn"),
            Rule("djibouti.either-colour", ruling=True),
            Rule("djibouti.judged-last", ruling=True, shows="never"),
            Rule("djibouti.win"),
            Rule("djibouti.wrong-colour", ruling=True, shows="by mistake"),
        )

    def start(self) -> State:
        return self._row(self.settings["cards"] // 2)

    def seat(self, state: State) -> int:
        return state.seat

    def dice(self, state: State) -> tuple[Die, ...]:
        return () if state.roll else (D6,)

    def moves(self, state: State) -> Sequence[str]:
        return list(_splits(state))

    def step(self, state: State, action: Any) -> Step:
        cards, seat, roll, _ = state
        if not roll:
            return Step(State(cards, seat, action[0]), (Event("djibouti.roll", seat),))

        theirs, mine = _splits(state)[action]
        turned = sorted(_places(cards, 1 - seat)[:theirs] + _places(cards, seat)[:mine])
        cards = tuple(1 - card if place in turned else card for place, card in enumerate(cards))
        rule = "djibouti.either-colour" if mine and theirs else "djibouti.turn"
        events = [Event(rule, seat, {"theirs": theirs, "mine": mine})]
        if len(set(cards)) == 1:
            ending = "djibouti.win" if cards[0] == seat else "djibouti.wrong-colour"
            events.append(Event(ending, seat))
        return Step(State(cards, 1 - seat, 0, tuple(turned)), events, ends_turn=True)

    def result(self, state: State) -> Result | None:
        return Result(state.cards[0]) if len(set(state.cards)) == 1 else None

    def sensible(self, state: State) -> str:
        """Look a few turns ahead; between equal moves, gain the most cards."""
        cards, now, splits = len(state.cards), state.cards.count(state.seat), _splits(state)
        leaves = {move: now + theirs - mine for move, (theirs, mine) in splits.items()}
        return max(leaves, key=lambda move: round(_outlook(cards, leaves[move], FORESIGHT), 9))

    def key(self, state: State) -> Hashable:
        return state.cards.count(state.seat), state.roll

    def facts(self) -> Mapping[str, Any]:
        """`each`: cards of each colour at the start. `first_roll_wins`: ways and total."""
        rolled = [self.step(self.start(), (face,)).state for face in D6]
        endings = [self.result(self.step(state, self.sensible(state)).state) for state in rolled]
        return {
            "each": self.settings["cards"] // 2,
            "sides": len(D6),
            "first_roll_wins": {"ways": endings.count(Result(0)), "total": len(D6)},
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`cards`: from left to right, the seat whose colour shows. `counts`: cards by seat.

        `turned`: places (from 0) of the cards just turned. `roll`: the roll waiting to be played,
        or None. `seat`: who is next. `winner`: a seat, or None.
        """
        result = self.result(state)
        return {
            "cards": list(state.cards),
            "counts": [state.cards.count(seat) for seat in (0, 1)],
            "turned": list(state.turned),
            "roll": state.roll or None,
            "seat": state.seat,
            "winner": result.winner if result else None,
        }

    def tidied(self, state: State) -> State:
        return state._replace(turned=())

    def advice(self, chance: Callable[[State, int], float]) -> Mapping[str, Any]:
        """`choices_matter`: whether any move that keeps the game going beats another.

        `leave`: your chance after leaving `mine` cards in your colour, best first. `best_leave`
        and `worst_leave`: its two ends. `replies`: for each opening `roll`, how many of `theirs`
        and of `mine` to turn, and whether that `wins`.
        """
        left = {
            mine: round(chance(self._row(mine, seat=1), 0), 9)
            for mine in range(1, self.settings["cards"])
        }
        ranked = sorted(left, key=lambda mine: (-round(left[mine], 6), -mine))
        worth = {0: 0.0, **left, self.settings["cards"]: 1.0}
        each = self.settings["cards"] // 2
        replies = []
        for roll in D6:
            theirs, mine = max(
                _splits(self.step(self.start(), (roll,)).state).values(),
                key=lambda split: round(worth[each + split[0] - split[1]], 6),
            )
            wins = theirs - mine == each
            replies.append({"roll": roll, "theirs": theirs, "mine": mine, "wins": wins})
        return {
            "choices_matter": left[ranked[0]] - left[ranked[-1]] > 1e-6,
            "leave": [{"mine": mine, "chance": left[mine]} for mine in ranked],
            "best_leave": ranked[0],
            "worst_leave": ranked[-1],
            "replies": replies,
        }

    def _row(self, first_colour: int, seat: int = 0) -> State:
        return State((0,) * first_colour + (1,) * (self.settings["cards"] - first_colour), seat)


def _places(cards: tuple[int, ...], seat: int) -> list[int]:
    return [place for place, card in enumerate(cards) if card == seat]


def _splits(state: State) -> dict[str, tuple[int, int]]:
    """Each way to share the roll between their cards and mine, the greediest first."""
    most_mine = state.cards.count(state.seat)
    most_theirs = len(state.cards) - most_mine
    return {
        f"theirs{state.roll - mine}+mine{mine}": (state.roll - mine, mine)
        for mine in range(max(0, state.roll - most_theirs), min(state.roll, most_mine) + 1)
    }


@cache
def _outlook(cards: int, left: int, turns: int) -> float:
    """A rough chance of winning, after leaving so many cards in your colour."""
    if left in (0, cards) or not turns:
        return left / cards if left in (0, cards) else 0.5
    row, others = (1,) * left + (0,) * (cards - left), cards - left
    replies = [_splits(State(row, 0, roll)).values() for roll in range(1, len(D6) + 1)]
    best = [
        max(_outlook(cards, others + theirs - mine, turns - 1) for theirs, mine in splits)
        for splits in replies
    ]
    return 1 - sum(best) / len(best)
