"""A game's worked examples as one Markdown file."""

import re
from collections.abc import Sequence
from textwrap import fill

from dicepress.examples.narrator import by_turn, numbered
from dicepress.examples.worked import Example
from dicepress.project.project import GameEntry
from dicepress.project.registry import built_in
from dicepress.storage.ownership import EXAMPLES_NOTICE
from dicepress.templating.words import Words

_WIDTH = 90
_SIGNS = re.compile(r"[\\`*_\[\]<>&|~]|^[#=+-]|#$|(?<=^\d)[.)]")


def examples_markdown(entry: GameEntry, examples: Sequence[Example]) -> str:
    words = Words(entry.templates, "narration")
    about = fill(words("file_about"), _WIDTH, break_long_words=False, break_on_hyphens=False)
    blocks = [f"# {_escaped(words('file_title', title=entry.title))}", f"{about} {EXAMPLES_NOTICE}"]
    for example in examples:
        body = _body(words, example, inventors=entry.id in built_in())
        replay = words("replay", turn=example.turn, later=example.turn > 1)
        blocks += [f"## {_escaped(example.title)}", *body, f"{replay} `{example.command}`"]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _body(words: Words, example: Example, inventors: bool) -> list[str]:
    if example.kind == "whole":
        turns = [
            (turn, numbered(turn, [_escaped(line) for line in lines], "\\\n"))
            for turn, lines in by_turn(example.events)
        ]
        return [
            *(text for turn, text in turns if not turn),
            "\n".join(text for turn, text in turns if turn),
            _labelled(words("at_the_end"), example.after_text),
        ]
    marks = [
        words("is_classic", inventors=inventors)
        if example.kind == "classic"
        else words(
            "is_ruling" if example.ruling else "is_rule", id=example.id, inventors=inventors
        ),
        words("is_scripted") if example.kind == "scripted" else "",
    ]
    return [
        f"*{' '.join(filter(None, marks))}*",
        _labelled(words("before"), example.before_text),
        "\n".join(f"- {_escaped(line)}" for line in example.lines),
        _labelled(words("after"), example.after_text),
        _escaped(example.note),
    ]


def _labelled(label: str, text: str) -> str:
    return f"**{label}:** {_escaped(text)}" if text else ""


def _escaped(text: str) -> str:
    """Escapes Markdown's special characters."""
    return _SIGNS.sub(r"\\\g<0>", text)
