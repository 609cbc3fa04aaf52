"""One tree for Markdown and the HTML in it, whose nodes have HTML's names."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from markdown_it.token import Token

from dicepress.book.markdown.attributes import HtmlTag
from dicepress.errors import InputError

DEEPEST = 16  # a list inside a list counts for two
MOST_OPEN = 48  # elements; any HTML that is deeper is read as if it were not nested
TOO_DEEP = "lists, quotes or emphasis are nested too deeply here."


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
BLOCKS = HEADINGS | _names(
    "address article aside blockquote body caption center col colgroup dd details div dl dt "
    "figcaption figure footer header hr html li main nav ol p pagebreak pre section summary table "
    "tbody td tfoot th thead tr ul"
)
INLINE = _names(
    "a abbr b bdi big br cite code del dfn em font i img input ins kbd label mark nobr picture q s "
    "samp small source span strike strong sub sup time tt u var wbr"
)
# HTML that we cannot print. A name that is not even here may be a word, such as <player>.
_UNPRINTED = _names(
    "applet audio base blink button canvas embed form frame head iframe link marquee math meta "
    "noscript object script select style svg textarea title video"
)
_OUR_OWN = _names("edge emoji footnote softbreak text")
_VOID = _names("base br col embed hr img input link meta pagebreak source wbr")
_NESTING = _names("blockquote details li ol table ul")
# An opening tag ends these, as far back as the nearest of those.
_ENDS = {
    "li": (("li",), ("ul", "ol")),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl",))),
    **dict.fromkeys(("td", "th"), (("td", "th"), ("tr", "table"))),
    **dict.fromkeys(("tr", "tbody", "tfoot"), (("tr", "td", "th"), ("table",))),
    "a": (("a",), BLOCKS),
}
_RENAMED = {
    "code_inline": "code",
    "code_block": "pre",
    "fence": "pre",
    "softbreak": "softbreak",
    "footnote_reference_open": "footnote",
    "admonition_title_open": "summary",
}


@dataclass(slots=True, eq=False)
class Node:
    """Besides HTML's, there are "text", "softbreak", "footnote", "footnote_ref" and a few more."""

    tag: str
    place: str  # file:line
    attrs: dict[str, str] = field(default_factory=dict)
    text: str = ""
    children: list["Node"] = field(default_factory=list)
    html: bool = False  # whether it was typed as a tag
    block: bool = False  # whether it is a block, or holds one

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def words(self) -> str:
        own = " " if self.tag in ("softbreak", "br") else self.text
        return own + "".join(each.words for each in self.children if each.tag != "footnote_ref")

    @property
    def is_page_number(self) -> bool:
        """Homebrewery's, of its own pages."""
        return "pagenumber" in self.classes

    @property
    def classes(self) -> list[str]:
        return self.attrs.get("class", "").lower().split()


class TreeBuilder:
    """Forgives tags that are not closed, as a browser does. None can break Markdown's nesting."""

    def __init__(self, places: Sequence[str], closed: Collection[str]) -> None:
        """`closed` are the names that have a closing tag somewhere."""
        self._places, self._closed, self._line = places, closed, 0
        self.root = Node("body", places[0], block=True)
        self._open = [self.root]
        self._due: list[str] = []  # closing tags that wait for the end of a paragraph
        self.warnings: dict[str, str] = {}  # each with its first place

    @property
    def innermost(self) -> Node:
        return self._open[-1]

    @property
    def _place(self) -> str:
        return self._places[min(self._line, len(self._places) - 1)]

    def add(self, token: Token, first_line: int = 0) -> None:
        self._line = first_line + token.map[0] if token.map else self._line
        if token.level > DEEPEST:
            raise InputError(TOO_DEEP, self._place)
        if token.type == "inline":
            self._inline(token)
        elif token.type == "tag":
            self._tag(token.meta["tag"], token.content)
        elif token.type == "attributes":
            self._attach(token.meta, token.block)
        elif token.type == "warning":
            self.warnings.setdefault(token.content, self._place)
        elif token.nesting < 0:
            while self._open.pop().html:
                pass
            due, self._due = self._due, []
            for name in due:
                self._close(name)
        else:
            self._markdown(token)
        if not token.block:
            self._line += token.content.count("\n") + token.type.endswith("break")

    def _inline(self, token: Token) -> None:
        for child in token.children or ():
            self.add(child)
        while self.innermost.html and self.innermost.tag not in self._closed:
            self._open.pop()

    def _markdown(self, token: Token) -> None:
        name = _RENAMED.get(token.type) or token.tag or token.type
        attrs = {key: str(value) for key, value in {**token.attrs, **token.meta}.items()}
        if style := attrs.get("style"):
            attrs["text-align"] = style.partition(":")[2]
        text = "" if token.nesting or name == "img" else token.content
        if name == "text" and not text:
            return
        attrs |= {"info": token.info, "fenced": ""} if token.type == "fence" else {}
        node = Node(name, self._place, attrs, text)
        if token.block and name == "p" and self.innermost.html and self.innermost.tag in HEADINGS:
            node.tag = "span"
        self._append(node, token.nesting > 0 or token.type == "image")
        if token.type == "image":
            for child in token.children or ():
                self.add(child)
            while self._open.pop() is not node:
                pass

    def _tag(self, tag: HtmlTag, typed: str) -> None:
        name = tag.name
        if name not in BLOCKS and name not in INLINE:
            if not (name in _UNPRINTED or name in self._closed or tag.attrs or tag.empty):
                problem = f"{typed} is no tag that we know, so it prints as typed. Write \\{typed}."
                self.warnings.setdefault(problem, self._place)
                self._append(Node("text", self._place, text=typed), False)
                return
            if not (tag.closes or any(each.tag in ("svg", "math") for each in self._open)):
                kept = "it is left out" if name in ("script", "style") else "only its words print"
                problem = f"the tag <{name}> cannot be printed, so {kept}."
                self.warnings.setdefault(problem, self._place)
            name = "span" if name in _OUR_OWN else name
        if tag.closes and name != "br":
            self._close(name)
            return
        if name in _ENDS:
            self._end(*_ENDS[name])
        if name in BLOCKS and self.innermost.html and self.innermost.tag == "p":
            self._open.pop()
        if "always" in (tag.attrs.get("page-break-before"), tag.attrs.get("page-break-after")):
            name = "pagebreak" if name in ("br", "span") else name
        holds = not (tag.empty or name in _VOID) and len(self._open) < MOST_OPEN
        self._append(Node(name, self._place, dict(tag.attrs), html=True), holds)

    def _end(self, names: Collection[str], limits: Collection[str]) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            node = self._open[depth]
            if not node.html or node.tag in limits:
                return
            if node.tag in names:
                del self._open[depth:]

    def _close(self, name: str) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            node = self._open[depth]
            if node.html and node.tag == name:
                if all(each.html for each in self._open[depth:]):
                    del self._open[depth:]
                else:
                    self._due.append(name)
                return

    def _attach(self, attrs: dict[str, str], own_line: bool) -> None:
        """To the element just before them, or else to the one that they stand in."""
        parent = self._open[-1]
        before = parent.children[-1] if parent.children else None
        owner = before if before and (own_line or before.tag not in ("text", "strong")) else parent
        if parent.tag in HEADINGS and "id" in attrs:
            owner = parent
        owner.attrs.update(attrs if owner is not self.root else {})

    def _append(self, node: Node, opens: bool) -> None:
        self._open[-1].children.append(node)
        if node.tag in BLOCKS or node.tag == "footnote":
            for each in (*self._open, node):
                each.block = True
        if opens:
            self._open.append(node)
            if node.html and sum(each.tag in _NESTING for each in self._open) > DEEPEST:
                raise InputError(TOO_DEEP, node.place)
