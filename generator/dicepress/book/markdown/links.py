"""Where a file's links lead: to its headings and anchors, to the rest of the book, or nowhere."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from urllib.parse import quote, unquote

from dicepress.book.markdown.tree import HEADINGS, Node
from dicepress.press.pdf_writer import ADDRESS


class Targets:
    def __init__(self, root: Node, path: str, name: str, elsewhere: Collection[str]) -> None:
        """`name` is the chapter's anchor, and `elsewhere` are those of the rest of the book."""
        self._file, self._elsewhere = posixpath.basename(path).lower(), elsewhere
        self.anchors: dict[Node, str] = {}  # of the headings
        self._named = {"": name, "top": name}
        seen, current = Counter[str](), name
        waiting: list[str] = []  # an id leads to the heading after it if no words come between
        for node in root.walk():
            if node.tag in HEADINGS:
                slug = re.sub(r"[^\w\- ]", "", node.words.lower()).strip().replace(" ", "-")
                current = f"{name}/{slug}" + f"-{seen[slug]}" * bool(seen[slug])
                seen[slug] += 1
                self.anchors[node] = current
            waiting += filter(None, (node.attrs.get("id"), node.attrs.get("name")))
            if node.text.strip() or node in self.anchors:
                self._named |= dict.fromkeys(map(str.lower, waiting), current)
                waiting = []
        self._named |= dict.fromkeys(map(str.lower, waiting), current)
        slugs = {anchor.partition("/")[2]: anchor for anchor in self.anchors.values()}
        self._named = slugs | self._named | {s: a for s, a in slugs.items() if s == "top"}
        # Each tool makes a heading's name in its own way, and Pandoc leaves its number out.
        pairs = list(reversed(self._named.items()))
        self._loosely = {_letters(key).lstrip("0123456789"): anchor for key, anchor in pairs}
        self._loosely |= {_letters(key): anchor for key, anchor in pairs}

    def of(self, link: Node) -> str | None:
        """An address or an anchor. None if it leads nowhere in print."""
        address = link.attrs.get("href", "").strip()
        scheme, colon, rest = address.partition(":")
        if ADDRESS.match(whole := scheme.lower() + colon + rest):
            return quote(whole, safe="%/:?#[]@!$&'()*+,;=~")
        name = self._name(link)
        if name is None:
            return None
        if name in self._named or name not in self._elsewhere:
            letters = _letters(name.removeprefix("user-content-"))
            return self._named.get(name) or (self._loosely.get(letters) if letters else None)
        return name

    def problem(self, link: Node) -> str:
        address = unquote(link.attrs.get("wiki") or link.attrs["href"])[:80]
        nearest = get_close_matches(
            self._name(link) or "", [*self._named, *self._elsewhere], 1, 0.78
        )
        hint = f' Did you mean "#{nearest[0]}"?' if any(nearest) else ""
        return (
            f'the link to "{address}" leads nowhere in print, so only its words are printed.{hint}'
        )

    def _name(self, link: Node) -> str | None:
        """None if it is in another file."""
        if "wiki" in link.attrs:
            return link.attrs["wiki"].rpartition("#")[2].strip().lower()
        file, mark, name = unquote(link.attrs["href"]).strip().lower().partition("#")
        return name if mark and file.removeprefix("./") in ("", self._file) else None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)
