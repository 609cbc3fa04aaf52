"""Where rolls come from: a seed, or a list that somebody typed."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeAlias

from dicepress.errors import InputError
from dicepress.protocol import Die, Game, Roll

Roller: TypeAlias = Callable[[tuple[Die, ...]], Roll | None]  # None when the rolls have run out

TURN_CAP = 5_000  # a game that passes this many turns is reported as unfinished


def seeded(game: Game[Any], seed: int) -> Callable[[tuple[Die, ...]], Roll]:
    """Each game has a stream of its own, so changing one game leaves the others' rolls alone."""
    # Of Random's methods, only random() is promised to repeat across versions of Python.
    random = Random(f"{game.id}:{seed}").random
    return lambda dice: tuple([die[int(random() * len(die))] for die in dice])


class FedDice:
    """Gives out the typed faces in order, as long as there are enough for a whole roll."""

    def __init__(self, faces: Iterable[int | str], place: str) -> None:
        self._typed = [str(face).strip() for face in faces]
        self._place = place
        self._used = 0

    def __call__(self, dice: tuple[Die, ...]) -> Roll | None:
        roll = tuple(
            self._face(self._used + n, die) for n, die in enumerate(dice[: len(self.left)])
        )
        if len(roll) < len(dice):
            return None
        self._used += len(roll)
        return roll

    @property
    def left(self) -> list[str]:
        return self._typed[self._used :]

    def _face(self, index: int, die: Die) -> int | str:
        typed, faces = self._typed[index], {str(face).lower(): face for face in die}
        if typed.lower() not in faces:
            problem = f'roll {index + 1} is "{typed}", but that die shows {", ".join(faces)}.'
            raise InputError(problem, self._place)
        return faces[typed.lower()]
