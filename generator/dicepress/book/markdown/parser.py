"""Rendered Markdown to a tree, with its limits checked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from textwrap import dedent
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from dicepress.book.markdown.attributes import TAG
from dicepress.book.markdown.block_rules import block_rules
from dicepress.book.markdown.inline_rules import inline_rules
from dicepress.book.markdown.pasted import tidied
from dicepress.book.markdown.slips import slips
from dicepress.book.markdown.text_tables import text_table
from dicepress.book.markdown.tree import Node, TreeBuilder
from dicepress.errors import Faults, InputError
from dicepress.templating.templates import Rendered

LONGEST_MARKDOWN = 200_000  # characters, once rendered: some sixty pages
MOST_CELLS = 100_000  # Markdown pads short rows, so a wide heading multiplies every line

_EMBEDDED = re.compile(r"(?<=[(<\"' ])data:image/[\w.+-]+;base64,([A-Za-z0-9+/=%]+)")
_UNDER_A_HEAD = re.compile(r"\n *(?=[-: ]*+\|)(?=[|: ]*+-)[-:| ]++$", re.MULTILINE)
_TWO_ROWS = re.compile(r"^\|[^|\n]*+\|.*+\n *+\|[^|\n]*+\|", re.MULTILINE)
_CLOSING_TAG = re.compile(r"</([a-zA-Z][a-zA-Z0-9-]*)")


class Document(NamedTuple):
    root: Node
    embedded: Mapping[str, str]  # pictures in base64, by the addresses that stand for them
    warnings: Mapping[str, str]  # each with its place


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any link has words to print. Only the addresses that the book allows are kept."""
        return True


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"tasklists": True}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(deflist_plugin).use(admon_plugin).use(block_rules).use(inline_rules).use(slips)
    parser.block.ruler.before("code", "text_table", text_table)
    return parser


def parse_markdown(rendered: Rendered, faults: Faults) -> Document:
    embedded: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        embedded[address := f"data:{len(embedded)}"] = found[1]
        return address

    text = _EMBEDDED.sub(set_aside, rendered.text)
    if len(text) > LONGEST_MARKDOWN:
        raise InputError(
            f"this comes to more than {LONGEST_MARKDOWN:,} characters. Shorten it.", rendered.file
        )
    places, lines = rendered.places(), list(tidied(text.split("\n")))
    _limit_cells(lines, places)
    found: dict[str, Any] = {}
    tokens = _parser().parse("\n".join(lines), found)
    for line, columns in _rows_too_long(tokens, lines):
        problem = (
            f"this row has more cells than the table's {columns} headings. "
            "Add a heading, or write \\| for a plain |."
        )
        faults.add(InputError(problem, places[line]))
    closed = {name.lower() for name in _CLOSING_TAG.findall(text)} | {"div"}
    builder = TreeBuilder(places, closed)
    _build(builder, tokens, found, 0)
    warnings = {problem: places[line] for problem, line in _warnings(tokens, text, found)}
    return Document(builder.root, embedded, builder.warnings | warnings)


def _build(
    builder: TreeBuilder, tokens: Sequence[Token], found: Any, line: int, depth: int = 0
) -> None:
    for token in tokens:
        indented = token.type == "code_block" and not token.info
        if indented and token.map and depth < 4 and _lines_up_with_tags(token, builder.innermost):
            again = _parser().parse(dedent(token.content), found)
            _build(builder, again, found, line + token.map[0], depth + 1)
        else:
            builder.add(token, line)


def _lines_up_with_tags(code: Token, parent: Node) -> bool:
    """Indented text in HTML is seldom code, unless it stands free in a plain container."""
    holds_markdown = parent.tag in ("details", "div", "center", "section")
    return parent.html and (not holds_markdown or bool(TAG.search(code.content)))


def _warnings(tokens: Sequence[Token], text: str, found: Any) -> Iterator[tuple[str, int]]:
    """Of slips that Markdown passes over, each with its line."""
    for label, each in found.get("references", {}).items():
        if re.fullmatch(r"[^/.#:]+", each["href"]) and text.upper().count(f"[{label}]") < 2:
            problem = "Markdown takes this line for a link's address, and leaves it out. Write \\[."
            yield f"[{label.lower()}]: {problem}", each["map"][0]
    for token in tokens:
        if token.type == "inline" and token.map and _UNDER_A_HEAD.search(token.content):
            problem = "this table prints as plain text. Give its first two lines as many cells"
            yield f'{problem} each: "{token.content[:30].splitlines()[0]}…".', token.map[0]
        elif token.type == "inline" and token.map and _TWO_ROWS.search(token.content):
            problem = "this table prints as plain text. Put a line like |---|---| under its first"
            yield f'{problem}: "{token.content[:30].splitlines()[0]}…".', token.map[0]


def _limit_cells(lines: Sequence[str], places: Sequence[str]) -> None:
    cells = 0
    for _, run in groupby(zip(lines, places, strict=True), lambda pair: bool(pair[0].strip())):
        rows = list(run)
        widest, place = max(rows, key=lambda pair: pair[0].count("|"))
        cells += widest.count("|") * len(rows)
        if cells > MOST_CELLS:
            raise InputError("this table has too many columns to print. Split it.", place)


def _rows_too_long(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Markdown drops, without a word, the cells that a row has beyond its heading's."""
    columns = 0
    for token in tokens:
        if token.type == "table_open":
            columns = 0
        columns += token.type == "th_open"
        if token.type == "tr_open" and token.map and columns:
            row = lines[token.map[0]].lstrip("> \t").removeprefix("|")
            if any(cell.strip() for cell in re.split(r"(?<!\\)\|", row)[columns:]):
                yield token.map[0], columns
