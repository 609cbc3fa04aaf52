"""Markdown to a tree, refusing whatever the book could not print as its author meant."""

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from dicepress.errors import InputError
from dicepress.templating.templates import Rendered

LONGEST_MARKDOWN = 200_000  # characters, once rendered: some sixty pages
MOST_CELLS = 100_000  # Markdown pads short rows, so a wide heading multiplies every line
DEEPEST = 16  # a list inside a list counts for two

_HTML = "HTML cannot be printed. Write \\< for a plain <, and {# … #} for a comment."
_UNSUPPORTED = {
    "html_block": _HTML,
    "html_inline": _HTML,
    "fence": "a code block cannot be printed. Use a quote (>) or a list.",
    "code_block": "text indented by four spaces is a code block, which cannot be printed. "
    "Take the spaces away.",
    "hr": "a horizontal rule cannot be printed. Use a heading.",
    "s_open": "struck-out text (~~) cannot be printed. Delete it, or use *emphasis*.",
    "failed_link": "this picture or link cannot be read. Write it like ![caption](picture.png) "
    "or [words](#set-up), with a path that has spaces between < and >. Write \\[ for a plain [.",
}
_LIKE_A_LINK = re.compile(r"!\[\[|!?\[[^\[\]]{0,500}\](\(|\[[^\W\d])")
_FOOTNOTE = re.compile(r"(?<!\\)\[\^[^\]\s]{1,40}\]")
_TASK = re.compile(r"\s*[-*+] \[[ xX]\] ")


@cache
def _parser() -> MarkdownIt:
    # HTML and striking out are recognised only so that they can be refused.
    parser = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"])
    parser.inline.ruler.after("image", "failed_link", _failed_link)
    return parser


def _failed_link(state: StateInline, silent: bool) -> bool:
    """Markdown would print a picture or link that it cannot read as it was typed."""
    found = _LIKE_A_LINK.match(state.src, state.pos, state.posMax)
    if silent or not found:
        return False
    state.push("failed_link", "", 0)
    state.pos = found.end()
    return True


def parse_markdown(rendered: Rendered) -> SyntaxTreeNode:
    """Every node but the root has its `file:line` in `meta["place"]`."""
    if len(rendered.text) > LONGEST_MARKDOWN:
        raise InputError(
            f"this comes to more than {LONGEST_MARKDOWN:,} characters. Shorten it.", rendered.file
        )
    places, lines = rendered.places(), rendered.text.split("\n")
    for line, place in zip(lines, places, strict=True):
        if line.count("|") * len(lines) > MOST_CELLS:
            raise InputError("this table has too many columns to print. Split it.", place)
        if _FOOTNOTE.search(line):
            raise InputError("a footnote cannot be printed. Put it in brackets, or a box.", place)
        if _TASK.match(line):
            raise InputError("a tick box cannot be printed. Use a plain list.", place)
    tokens = _parser().parse(rendered.text)
    _locate(tokens, 0, places)
    _refuse_lost_cells(tokens, lines)
    return SyntaxTreeNode(tokens)


def _locate(tokens: Sequence[Token], line: int, places: Sequence[str]) -> None:
    for token in tokens:
        line = token.map[0] if token.map else line
        place = token.meta["place"] = places[min(line, len(places) - 1)]
        if token.type in _UNSUPPORTED:
            raise InputError(_UNSUPPORTED[token.type], place)
        if token.level > DEEPEST:
            raise InputError("lists, quotes or emphasis are nested too deeply here.", place)
        _locate(token.children or (), line, places)
        line += token.type in ("softbreak", "hardbreak")


def _refuse_lost_cells(tokens: Sequence[Token], lines: Sequence[str]) -> None:
    """Markdown drops, without a word, the cells that a row has beyond its heading's."""
    columns = 0
    for token in tokens:
        if token.type == "table_open":
            columns = 0
        columns += token.type == "th_open"
        if token.type == "tr_open" and token.map and columns:
            row = lines[token.map[0]].lstrip("> \t").removeprefix("|")
            if any(cell.strip() for cell in re.split(r"(?<!\\)\|", row)[columns:]):
                raise InputError(
                    f"this row has more cells than the table's {columns} headings. "
                    "Add a heading, or write \\| for a plain |.",
                    token.meta["place"],
                )
