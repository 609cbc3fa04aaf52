"""A print-and-play press for dice games.

The names in `__all__` are the whole public API. Every submodule is private and may change.
"""

TYPE_CHECKING = False  # not typing's: the command must be ready for Ctrl-C before any import
if TYPE_CHECKING:
    from dicepress.api import build, cards, solve, transcript
    from dicepress.errors import InputError
    from dicepress.protocol import D6, Die, Event, Game, Result, Roll, Rule, Setting, Step
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'dicepress' has no attribute {name!r}")
        from dicepress import api, errors, protocol

        return next(getattr(each, name) for each in (protocol, errors, api) if hasattr(each, name))

    def __dir__():
        return sorted({*globals(), *__all__} - {"TYPE_CHECKING"})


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
