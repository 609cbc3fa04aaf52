"""Rules for markdown-it: marks that miss Markdown's syntax narrowly, but whose meaning is plain."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from dicepress.book.blocks import TICK_BOXES

_TIMES = re.compile(r"(?<=\d)\*(?=[^\W_])|(?<=[^\W_])\*(?=\d)")
_STARS = re.compile(r"(?<!\*)\*\*(?!\*)")
_ITEM = re.compile(r"\(?(?:\d{0,2}[a-zA-Z]|[ivx]{2,4})[.)]\s|\d+(?:\.\d+)+\.?\s+[A-Z]")
_BOX = re.compile(r"(?:^[-*] )?(?<!\S)\[([ xX])\](?!\S)")


def slips(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.core.ruler.before("text_join", "slips", _mend)  # an escaped sign is still a token apart


def _times(state: StateInline, silent: bool) -> bool:
    """As emphasis, 2*3*4 would print as 234."""
    if silent or not _TIMES.match(state.src, state.pos):
        return False
    if sum(each.length == 1 and each.marker == ord("*") for each in state.delimiters[-99:]) % 2:
        return False  # it ends one, as in *4*th
    state.pending += "*"
    state.pos += 1
    return True


def _mend(state: StateCore) -> None:
    has_boxes = "[ ]" in state.src  # or else [x] is a game's own sign
    for token in state.tokens:
        if children := token.children:
            _break_before_items(children)
            if has_boxes:
                _draw_boxes(children)
            if "**" in token.content:
                token.children = list(_with_loose_bold(children))


def _break_before_items(tokens: Sequence[Token]) -> None:
    """Markdown has no lists of a., b. or 1.1, 1.2, and would run their lines together."""
    starts = [
        n
        for n, token in enumerate(tokens)
        if (n == 0 or tokens[n - 1].type == "softbreak")
        and _ITEM.match("".join(each.content for each in tokens[n : n + 5]))
    ]
    for n in filter(None, starts) if len(starts) > 1 else ():
        tokens[n - 1].type = "hardbreak"


def _draw_boxes(tokens: Sequence[Token]) -> None:
    """Outside a list: in a cell, or in a row of them."""
    for token in tokens:
        if token.type == "text":
            token.content = _BOX.sub(lambda box: TICK_BOXES[box[1] != " "], token.content)


def _with_loose_bold(tokens: Sequence[Token]) -> Iterator[Token]:
    """Markdown leaves the stars of **Cost: **3 and **Cost:**3, which editors often export."""
    cuts: dict[int, list[tuple[int, int]]] = {}  # by token: where, and 1 to open or -1 to close
    opened: tuple[int, int] | None = None
    for n, token in enumerate(tokens):
        if opened and token.level < tokens[opened[0]].level:
            opened = None
        for stars in _STARS.finditer(token.content) if token.type == "text" else ():
            before, after = token.content[stars.start() - 1 : stars.start()], stars.end()
            if opened and token.level == tokens[opened[0]].level:
                cuts.setdefault(opened[0], []).append((opened[1], 1))
                cuts.setdefault(n, []).append((stars.start(), -1))
                opened = None
            elif not before or (not before.isdigit() and token.content[after : after + 1] != " "):
                opened = n, stars.start()
    for n, token in enumerate(tokens):
        start = 0
        for at, nesting in cuts.get(n, ()):
            yield token.copy(content=token.content[start:at])
            yield (
                Token("strong_open", "strong", 1) if nesting > 0 else Token("strong_close", "", -1)
            )
            start = at + 2
        yield token.copy(content=token.content[start:]) if start else token
