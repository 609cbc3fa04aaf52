"""A game's worked examples as one Markdown file."""

import re
from collections.abc import Sequence

from dicepress.examples.narrator import by_turn, numbered
from dicepress.examples.worked import Example
from dicepress.project.project import GameEntry
from dicepress.storage.ownership import EXAMPLES_NOTICE

_SIGNS = re.compile(r"[\\`*_\[\]<>&|~]|^[#=+-]|#$|(?<=^\d)[.)]")
_SOURCES = {
    "scripted": "Scripted: sensible play would seldom or never show it.",
    "classic": "A classic example, from the game’s inventor.",
}


def examples_markdown(entry: GameEntry, examples: Sequence[Example]) -> str:
    blocks = [
        f"# {_escaped(entry.title)}: worked examples",
        "Each example was played by the game’s engine. The command under it, run in the project’s\n"
        f"folder, plays it again. {EXAMPLES_NOTICE}",
    ]
    for example in examples:
        blocks += [f"## {_escaped(example.title)}", *_body(example), _replay(example)]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _body(example: Example) -> list[str]:
    if example.kind == "whole":
        turns = [
            (turn, numbered(turn, [_escaped(line) for line in lines], "\\\n"))
            for turn, lines in by_turn(example.events)
        ]
        return [
            *(text for turn, text in turns if not turn),
            "\n".join(text for turn, text in turns if turn),
            _labelled("At the end", example.after_text),
        ]
    rule = f"{'Our ruling' if example.ruling else 'Rule'} `{example.id}`."
    marks = ["" if example.kind == "classic" else rule, _SOURCES.get(example.kind, "")]
    return [
        f"*{' '.join(filter(None, marks))}*",
        _labelled("Before", example.before_text),
        "\n".join(f"- {_escaped(line)}" for line in example.lines),
        _labelled("After", example.after_text),
        _escaped(example.note),
    ]


def _replay(example: Example) -> str:
    where = f" (from turn {example.turn})" if example.turn > 1 else ""
    return f"Replay{where}: `{example.command}`"


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {_escaped(text)}" if text else ""


def _escaped(text: str) -> str:
    """Escapes Markdown's special characters."""
    return _SIGNS.sub(r"\\\g<0>", text)
