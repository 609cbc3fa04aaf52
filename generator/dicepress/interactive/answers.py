"""Reads what a person types at a choice."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO

COMMANDS = ("hint", "undo", "help", "quit")

_OTHER_WORDS = {"?": "help", "q": "quit", "exit": "quit"}
_LONGEST_LINE = 4096  # bytes


def typed_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as it is asked for. A stream that cannot be read has ended."""
    with suppress(OSError, ValueError):
        while line := stream.readline(_LONGEST_LINE):
            whole = True
            while len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
                whole, line = False, stream.readline(_LONGEST_LINE)
            yield line.decode("utf-8-sig", "replace").strip() if whole else ""


def meaning(typed: str, moves: Sequence[str]) -> int | str | None:
    """The index of a move, one of `COMMANDS`, or None. A number is always a place in the list."""
    if number := re.fullmatch(r"0*([0-9]{1,9})[.)]?", typed):
        return int(number[1]) - 1 if 1 <= int(number[1]) <= len(moves) else None
    if (word := typed.casefold()) in COMMANDS:
        return word
    if typed in moves:
        return moves.index(typed)
    alike = [index for index, move in enumerate(moves) if word in _spellings(move.casefold())]
    return alike[0] if len(alike) == 1 else _OTHER_WORDS.get(word)


def _spellings(move: str) -> tuple[str, ...]:
    return move, f"[{move}]", move.replace("-", " ")
