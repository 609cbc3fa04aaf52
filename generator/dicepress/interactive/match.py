"""A game in progress, which waits at each choice and can be taken back."""

from typing import Any

from dicepress.play.checks import check_position, check_result, checked_step, guarded
from dicepress.play.dice import TURN_CAP, seeded
from dicepress.play.playthrough import ACTION_CAP, Play
from dicepress.protocol import Game, Result, Roll


class Match:
    """It has the dice, the checks and the caps of `playthrough.play`, which replays it."""

    def __init__(self, game: Game[Any], seed: int) -> None:
        self.game, self.seed = game, seed
        self.plays: list[Play] = []
        self._roll = seeded(game, seed)
        with guarded(game):
            self._start = game.start()
            check_position(game, self._start)

    @property
    def state(self) -> Any:
        return self.plays[-1].after if self.plays else self._start

    @property
    def turn(self) -> int:
        return self.plays[-1].turn + self.plays[-1].ends_turn if self.plays else 1

    @property
    def seat(self) -> int:
        with guarded(self.game):
            return self.game.seat(self.state)

    @property
    def result(self) -> Result | None:
        with guarded(self.game):
            result = self.game.result(self.state)
        return None if result is None else check_result(self.game, result)

    @property
    def over(self) -> bool:
        """Finished, or stopped by a cap."""
        return self.result is not None or self.turn > TURN_CAP or len(self.plays) == ACTION_CAP

    def roll_on(self) -> None:
        """Roll until there is a choice to make, or the game is over."""
        with guarded(self.game):
            while not self.over and (dice := self.game.dice(self.state)):
                self.plays.append(self._play(self._roll(dice), None))

    def options(self) -> list[Play]:
        """What each legal move would do. Append one to `plays` to make it."""
        with guarded(self.game):
            return [self._play((), move) for move in self.game.moves(self.state)]

    def take_back(self, kept: int) -> None:
        """Keep only so many plays, and put the dice back to where they then were."""
        del self.plays[kept:]
        self._roll = seeded(self.game, self.seed)
        with guarded(self.game):
            for each in self.plays:
                self._roll(self.game.dice(each.before))

    def _play(self, rolls: Roll, move: str | None) -> Play:
        step = checked_step(self.game, self.state, rolls or move)
        check_position(self.game, step.state)
        return Play(
            self.turn, self.seat, rolls, move, self.state, step.state, step.events, step.ends_turn
        )
