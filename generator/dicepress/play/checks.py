"""Guards that turn a broken engine into one message, with its file and line."""

import linecache
import re
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from inspect import isfunction, unwrap
from numbers import Real
from typing import Any

from dicepress.errors import InputError
from dicepress.protocol import Event, Game, Result, Roll, Step

# What our own code raises when an engine returns the wrong type.
_MISUSE = (TypeError, AttributeError, ValueError, LookupError)
_NUMBERS = (Fraction, float, int)
_LONGEST_QUOTE = 120
_LARGEST_SCORE = 1e100  # so that sums of squares stay finite

SCORE_AIMS = ("high", "low")


def place_of(game: Game[Any], method: str) -> str:
    """`file:line` of one of the engine's methods; the file alone if it only inherits it."""
    function = unwrap(getattr(type(game), method))
    if function is getattr(Game, method) or not isfunction(function):
        return _files(type(game))[0]
    return f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"


def place_of_attribute(game: Game[Any], name: str) -> str:
    """`file:line` where the engine sets it; failing that, the file."""
    engine: type = type(game)
    return _line_with(engine, rf"^\s*(def |self\.)?{name} *[:=(]") or _files(engine)[0]


def uses_name(game: Game[Any], name: str) -> bool:
    """Whether the engine's own code reads or sets this attribute, rather than only declaring it."""
    engine: type = type(game)
    return _line_with(engine, rf"\b(self|cls|{engine.__name__})\.{name}\b") is not None


@contextmanager
def guarded(game: Game[Any]) -> Iterator[None]:
    """Turn an exception in the engine, or one caused by what it returned, into an InputError."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        files, cause = _files(type(game)), f"{type(error).__name__}: {error}"
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        if frames:
            problem = f'the game "{game.id}" failed in {frames[-1].name}() with {cause}.'
            raise InputError(problem, f"{frames[-1].filename}:{frames[-1].lineno}") from error
        if isinstance(error, TypeError) and "unhashable" in str(error):
            raise _unhashable(game, error) from error
        if isinstance(error, _MISUSE):
            problem = (
                f'the game "{game.id}" returned something that does not fit the protocol '
                f"({cause}). `dicepress transcript {game.id}` checks each step."
            )
            raise InputError(problem, files[0]) from error
        raise


def checked_moves(game: Game[Any], state: Any) -> Sequence[str]:
    """The legal moves. There must be some, each with a name that can be typed after --moves."""
    if not (moves := game.moves(state)):
        problem = (
            f'the game "{game.id}" has no legal move, no dice to roll and no result '
            f"at {quoted(state)}. One of moves(), dice() and result() must give something."
        )
        raise InputError(problem, place_of(game, "moves"))
    if not isinstance(moves, list | tuple) or not all(map(_is_a_name, moves)):
        refuse(game, "moves", "a list of names without commas or spaces", moves)
    return moves


def check_chances(game: Game[Any], chances: Sequence[tuple[Roll, Fraction]], state: Any) -> None:
    """Each item must pair a roll with a probability, and the probabilities must sum to 1."""
    for roll, chance in chances:
        if not (isinstance(roll, tuple) and isinstance(chance, _NUMBERS)) or chance < 0:
            problem = (
                "chances() must pair each roll, a tuple of faces, with a chance from 0 to 1, like "
                f"((6,), Fraction(1, 6)); it gave {quoted((roll, chance))}."
            )
            raise InputError(problem, place_of(game, "chances"))
    total = sum(chance for _, chance in chances)
    if abs(float(total) - 1) > 1e-12:
        problem = f'the chances of the game "{game.id}" sum to {total}, not to 1'
        raise InputError(f"{problem} at {quoted(state)}.", place_of(game, "chances"))


def check_position(game: Game[Any], state: Any) -> None:
    """Check one state against the whole protocol. Too slow for inner loops."""
    try:
        hash((state, game.key(state)))
    except TypeError as error:
        if "unhashable" not in str(error):
            raise
        raise _unhashable(game, error) from error
    if not isinstance(game.view(state), Mapping):
        refuse(game, "view", "a dict", game.view(state))
    if game.result(state) is not None:
        return
    if game.seat(state) not in range(game.players):
        refuse(game, "seat", f"a seat from 0 to {game.players - 1}", game.seat(state))
    dice = game.dice(state)
    if not isinstance(dice, tuple) or not all(isinstance(die, tuple) and die for die in dice):
        refuse(game, "dice", "a tuple of dice, like (D6,), or () for a choice", dice)
    if dice:
        if type(game).chances is not Game.chances:  # the default is right, and slow for many dice
            check_chances(game, game.chances(state), state)
        return
    moves = checked_moves(game, state)
    if game.sensible(state) not in moves:
        refuse(game, "sensible", f"a legal move ({', '.join(moves)})", game.sensible(state))


def check_result(game: Game[Any], result: Result) -> Result:
    if not isinstance(result, Result) or result.winner not in (None, *range(game.players)):
        refuse(game, "result", "None, or a Result with a seat from 0 or None", result)
    if result.winner and game.cooperative is True and not uses_name(game, "cooperative"):
        wanted = "Result(0) when a cooperative game is won, and Result(None) when it is lost"
        refuse(game, "result", wanted, result)
    if result.scores not in ((), None):
        _check_scores(game, result)
    elif game.aim in SCORE_AIMS and not uses_name(game, "aim"):
        wanted = f'scores, like Result(winner, scores=(…)), because aim is "{game.aim}"'
        refuse(game, "result", wanted, result)
    return result


def _check_scores(game: Game[Any], result: Result) -> None:
    scores = result.scores
    if not isinstance(scores, list | tuple) or len(scores) != game.players:
        example = f"scores={(12,) * game.players}"
        refuse(game, "result", f"a tuple with one score for each seat, like {example}", result)
    for score in scores:
        if not (isinstance(score, int | Real) and -_LARGEST_SCORE < score < _LARGEST_SCORE):
            refuse(game, "result", "scores that are finite numbers", result)
    if game.aim not in ("win", *SCORE_AIMS):
        problem = f'aim must be "win", "high" or "low", but it is {quoted(game.aim)}.'
        raise InputError(problem, place_of_attribute(game, "aim"))


def missing_scores(game: Game[Any]) -> InputError:
    problem = "result() gives scores for some endings and not for others. Give them for all."
    return InputError(problem, place_of(game, "result"))


def checked_step(game: Game[Any], state: Any, action: Any) -> Step:
    """`game.step`, checked for the types that it returns and for giving the same state twice."""
    step = game.step(state, action)
    if not isinstance(step, Step):
        refuse(game, "step", "a Step(state, events, ends_turn)", step)
    if not isinstance(step.events, list | tuple) or not all(
        isinstance(event, Event) and event.seat in range(game.players) for event in step.events
    ):
        refuse(game, "step", "its events as a list of Event(rule, seat)", step.events)
    for event in step.events:
        if not str(event.rule).startswith(f"{game.id}."):
            refuse(game, "step", f'events named like "{game.id}.some-rule"', event.rule)
        if not isinstance(event.facts, Mapping):
            refuse(game, "step", "each event's facts as a dict", event.facts)
    if (again := game.step(state, action)).state != step.state:
        problem = (
            f"step() gave {quoted(step.state)} and then {quoted(again.state)} for the same state "
            "and action. It must draw no random number and change nothing, and states that are "
            "alike must be equal."
        )
        raise InputError(problem, place_of(game, "step"))
    return step


def refuse(game: Game[Any], method: str, wanted: str, given: Any) -> None:
    problem = f"{method}() must return {wanted}, but it returned {quoted(given)}."
    raise InputError(problem, place_of(game, method))


def _unhashable(game: Game[Any], error: TypeError) -> InputError:
    problem = (
        f'a state of the game "{game.id}" is not hashable ({error}). Build states and keys from '
        "tuples, NamedTuples or frozen dataclasses, with no list, set or dict inside."
    )
    return InputError(problem, place_of(game, "step"))


@cache
def _line_with(engine: type, pattern: str) -> str | None:
    for file in dict.fromkeys(_files(engine)):
        linecache.checkcache(file)
        for number, line in enumerate(linecache.getlines(file), 1):
            if re.search(pattern, line):
                return f"{file}:{number}"
    return None


def _files(engine: type) -> list[str]:
    """The engine's source files: its own first, then those of the engines that it extends."""
    return [
        member.__code__.co_filename
        for base in engine.__mro__
        if issubclass(base, Game) and base is not Game
        for member in vars(base).values()
        if isfunction(member)
    ]


def _is_a_name(move: Any) -> bool:
    return isinstance(move, str) and move.replace(",", " ").split() == [move]


def quoted(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
