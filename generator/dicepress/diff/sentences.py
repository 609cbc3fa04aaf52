"""The sentences that differ between two builds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import get_args

from dicepress.book.passages import BETWEEN_CELLS, Kind
from dicepress.kit.records import Source, TextRecord

ALIKE = 0.4  # the share of words that makes one sentence a rewording of another
LOOK_AHEAD = 12  # sentences
_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?…]+[”’\")]* (?=(.))|[。！？](?=(.))")


@dataclass(frozen=True, slots=True)
class SentenceChange:
    game: str  # empty for the book's own pages
    source: Source
    kind: Kind
    heading: str
    old: str | None  # None if it was added
    new: str | None

    @property
    def is_table_row(self) -> bool:
        return BETWEEN_CELLS in f"{self.old}{self.new}"


def changed_sentences(old: Sequence[TextRecord], new: Sequence[TextRecord]) -> list[SentenceChange]:
    """Of the texts that both have. What a sheet or a card repeats of its chapter is said once."""
    before = {(text.game, text.source): text for text in old}
    found: list[SentenceChange] = []
    first: dict[object, Source] = {}
    for text in sorted(new, key=lambda text: get_args(Source).index(text.source)):
        if earlier := before.get((text.game, text.source)):
            for change in _changes(earlier, text):
                said = change.game, change.old, change.new
                if first.setdefault(said, change.source) == change.source:
                    found.append(change)
    return found


def sentences_in(text: str) -> list[str]:
    """A table's row stays whole, and a lead-in such as "House rules." stays with what follows."""
    if BETWEEN_CELLS in text:
        return [text]
    ends = [end.end() for end in _END.finditer(text) if not (end[1] or "").islower()]
    if ends and 0 < text.count(" ", 0, ends[0]) <= 2:
        del ends[0]
    return [text[a:b].strip() for a, b in zip([0, *ends], [*ends, len(text)], strict=True)]


def _changes(old: TextRecord, new: TextRecord) -> Iterator[SentenceChange]:
    for kind in get_args(Kind):
        (was, old_headings), (now, headings) = _of_kind(old, kind), _of_kind(new, kind)
        for verb, a, a_end, b, b_end in SequenceMatcher(None, was, now, False).get_opcodes():
            if verb == "equal":
                continue
            for i, j in _paired(was, now, range(a, a_end), range(b, b_end)):
                heading = headings[j] if j is not None else old_headings[i or 0]
                pair = None if i is None else was[i], None if j is None else now[j]
                yield SentenceChange(new.game, new.source, kind, heading, *pair)


def _of_kind(text: TextRecord, kind: Kind) -> tuple[list[str], list[str]]:
    """Its sentences, and the heading of each. An example stays whole."""
    found = [
        (sentence, heading)
        for own, heading, words in text.passages
        if own == kind
        for sentence in ([words] if kind == "example" else sentences_in(words))
    ]
    return [sentence for sentence, _ in found], [heading for _, heading in found]


def _paired(
    was: Sequence[str], now: Sequence[str], old: range, new: range
) -> Iterator[tuple[int | None, int | None]]:
    """Each old sentence with the new one that is most like it, keeping their order."""
    if len(old) == len(new) == 1:
        yield old[0], new[0]
        return
    start = new.start
    for i in old:
        near = range(start, min(new.stop, start + LOOK_AHEAD))
        likeness, back = max(((_likeness(was[i], now[j]), -j) for j in near), default=(0, 0))
        if likeness < ALIKE:
            yield i, None
            continue
        yield from ((None, j) for j in range(start, -back))
        yield i, -back
        start = 1 - back
    yield from ((None, j) for j in range(start, new.stop))


def _likeness(one: str, other: str) -> float:
    a, b = (re.findall(r"\w+", each.lower()) for each in (one, other))
    return SequenceMatcher(None, a, b).ratio()
