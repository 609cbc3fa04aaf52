"""A file's footnotes, numbered in the order that they are cited."""

from collections.abc import Iterator

from dicepress.book.markdown.tree import Node


class Footnotes:
    def __init__(self, root: Node, prefix: str) -> None:
        """Each one's anchor is `prefix` and its number."""
        self._prefix = prefix
        self._written = [node for node in root.walk() if node.tag == "footnote"]
        self._labelled = {node.attrs["label"].lower(): node for node in reversed(self._written)}
        self._numbers: dict[Node, int] = {}
        self._due: list[Node] = []

    def cite(self, reference: Node) -> tuple[int, str] | None:
        """Its number and anchor; None if it was never written. One with no label holds its text."""
        label = reference.attrs.get("label")
        note = self._labelled.get(label.lower()) if label else reference
        if note is None:
            return None
        if note not in self._numbers:
            self._numbers[note] = len(self._numbers) + 1
            self._due.append(note)
        return self._numbers[note], f"{self._prefix}{self._numbers[note]}"

    def due(self) -> Iterator[tuple[int, str, Node]]:
        """Those that were cited since the last call, and any that they cite as they are read."""
        while self._due:
            number = self._numbers[note := self._due.pop(0)]
            yield number, f"{self._prefix}{number}", note

    def uncited(self) -> list[Node]:
        return [note for note in self._written if note not in self._numbers]
