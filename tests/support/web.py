"""The exported web page, parsed, and what a browser or a screen reader would find wrong in it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser

from support.builds import pinned, run

VOID = {"meta", "link", "br", "hr"}
FORBIDDEN = {"script", "iframe", "object", "embed", "img", "form", "base", "foreignobject"}


@dataclass
class Node:
    tag: str
    attributes: dict
    parts: list = field(default_factory=list)  # text and nodes

    def __getitem__(self, name):
        return self.attributes.get(name) or ""

    @property
    def children(self):
        return [part for part in self.parts if isinstance(part, Node)]

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def all(self, selector):
        """By "tag", ".class" or "#id"."""
        return [node for node in self.walk() if selector in node._names()]

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    @property
    def text(self):
        return " ".join(self._text().split())

    def _text(self):
        inner = "".join(part if isinstance(part, str) else part._text() for part in self.parts)
        return " " if self.tag == "br" else inner

    def _names(self):
        return self.tag, f"#{self['id']}", *(f".{name}" for name in self["class"].split())


class _Parser(HTMLParser):
    """Stricter than a browser, which would mend a stray tag in silence."""

    def __init__(self):
        super().__init__()
        self.open = [Node("document", {})]

    def handle_starttag(self, tag, attrs):
        assert len(dict(attrs)) == len(attrs), attrs
        self.open[-1].parts.append(node := Node(tag, dict(attrs)))
        if tag not in VOID:
            self.open.append(node)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].parts.append(data)


def parsed(path) -> Node:
    parser = _Parser()
    parser.feed(path.read_text("utf-8"))
    (root,) = parser.open
    return root


def exported(out, *arguments, sets=()) -> Node:
    """The page at the default settings and then `sets`, once it is known to have no fault."""
    result = run("export", "html", "--out", out, *pinned(*sets), *arguments)
    assert (result.exit_code, "Warning" in result.stderr) == (0, False), result.stderr
    page = parsed(out / "html/index.html")
    assert list(faults(page)) == []
    return page


def faults(page):
    nodes = list(page.walk())
    ids = Counter(node["id"] for node in nodes if node["id"])
    yield from (f"id {name}" for name, times in ids.items() if times > 1 or " " in name)
    levels = [int(node.tag[1]) for node in nodes if re.fullmatch(r"h\d", node.tag)]
    if levels.count(1) != 1 or any(b > a + 1 for a, b in zip([0, *levels], levels, strict=False)):
        yield f"headings {levels}"
    for node in nodes:
        if node.tag in FORBIDDEN or any(re.match("on|src", name) for name in node.attributes):
            yield f"<{node.tag}> may run or fetch something"
        values = node.parts if node.tag == "style" else node.attributes.values()
        urls = re.findall(r"url\(([^)]*)", " ".join(values)) if node.tag != "a" else []
        for target in filter(None, [node["href"], node["xlink:href"], *urls]):
            allowed = ("https://", "http://", "mailto:") if node.tag == "a" else ("data:",)
            if not (target.startswith(allowed) or (target[0] == "#" and target[1:] in ids)):
                yield f"<{node.tag}> leads to {target}"
        if node.tag == "a" and not (node["href"] and node.text):
            yield "an empty link"
        if node["role"] == "img" and not node["aria-label"]:
            yield "a picture has no description"
        if node.tag == "svg" and node["role"] != "img" and node["aria-hidden"] != "true":
            yield "a drawing is neither described nor hidden"
