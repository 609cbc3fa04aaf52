"""One game, played from start to end and recorded action by action."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from dicepress.errors import InputError
from dicepress.play.checks import check_position, check_result, checked_step, guarded
from dicepress.play.dice import TURN_CAP, Roller
from dicepress.protocol import Event, Game, Result, Roll

Player: TypeAlias = Callable[[Any], str]  # picks the move in a state

ACTION_CAP = 10 * TURN_CAP  # for a game whose turns never end


class Play(NamedTuple):
    """One roll or one move, and its result."""

    turn: int  # from 1
    seat: int
    rolls: Roll
    move: str | None
    before: Any
    after: Any
    events: Sequence[Event]
    ends_turn: bool


@dataclass(frozen=True, slots=True)
class Playthrough:
    plays: Sequence[Play]
    result: Result | None  # None: unfinished
    capped: bool = False  # unfinished because it went on too long, not because the rolls ran out


class FedMoves:
    """Makes the typed moves in order, and then hands over to the game's sensible player."""

    def __init__(self, game: Game[Any], moves: Sequence[str], place: str) -> None:
        self._game, self._place = game, place
        self._typed = len(moves)
        self.left = [move.strip() for move in moves]

    def __call__(self, state: Any) -> str:
        if not self.left:
            return self._game.sensible(state)
        typed = self.left.pop(0)
        legal = self._game.moves(state)
        for spelling in (typed, typed.lower()):
            if spelling in legal:
                return spelling
        problem = (
            f'move {self._typed - len(self.left)} is "{typed}", which is not legal there. '
            f"Choose from: {', '.join(legal)}."
        )
        raise InputError(problem, self._place)


def play(
    game: Game[Any], roll: Roller, choose: Player | None = None, checked: bool = True
) -> Playthrough:
    """Play until the game ends, the rolls run out or the turn cap is passed.

    Unless `checked` is off, every state and step is checked against the protocol.
    """
    choose = choose or game.sensible
    step = partial(checked_step, game) if checked else game.step
    plays: list[Play] = []
    turn = 1
    with guarded(game):
        state = game.start()
        while True:
            if checked:
                check_position(game, state)
            if (result := game.result(state)) is not None:
                return Playthrough(plays, check_result(game, result))
            if turn > TURN_CAP or len(plays) == ACTION_CAP:
                return Playthrough(plays, None, capped=True)
            dice = game.dice(state)
            rolls, move = (roll(dice), None) if dice else ((), choose(state))
            if rolls is None:
                return Playthrough(plays, None)
            after, events, ends_turn = step(state, rolls or move)
            plays.append(Play(turn, game.seat(state), rolls, move, state, after, events, ends_turn))
            state, turn = after, turn + ends_turn
