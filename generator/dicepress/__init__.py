"""A print-and-play press for dice games.

The names in `__all__` are the whole public API. Every submodule is private and may change.
"""

from dicepress.api import build, cards, solve, transcript
from dicepress.errors import InputError
from dicepress.protocol import (
    D6,
    Die,
    Event,
    Game,
    Result,
    Roll,
    Rule,
    Setting,
    Step,
)

__all__ = [
    "D6",
    "Die",
    "Event",
    "Game",
    "InputError",
    "Result",
    "Roll",
    "Rule",
    "Setting",
    "Step",
    "build",
    "cards",
    "solve",
    "transcript",
]
