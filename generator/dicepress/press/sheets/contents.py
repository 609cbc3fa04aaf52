"""What a sheet holds, in a sentence or two for a screen reader."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import SMALL, box_of, is_disc
from dicepress.shapes.plane import Polygon

MOST_NAMES, LONGEST_NAME = 12, 80
NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")
# These take an "s". A user's word may not, so it is said twice: "Elf 1 to Elf 3".
REGULAR = ("card", "counter", "flange", "gore", "marker", "roof", "token", "trough", "value")


def fronts_in_words(pieces: Sequence[Piece], title: str, folded: bool) -> str:
    """`folded` is whether each back lies beside its front. `title` is the sheet's."""
    groups: dict[tuple[str, bool], list[Piece]] = {}
    for piece in pieces:
        groups.setdefault((noun_of(piece), piece.back is not None), []).append(piece)
    games = list(dict.fromkeys(piece.game for piece in pieces if piece.game))
    sentences = [f"For {listing(games)}"] if games else []
    for (noun, two_sided), alike in groups.items():
        sentences.append(_group(alike, noun, "two-sided " * two_sided, title))
        if two_sided and folded:
            sentences.append(f"{'Each' if alike[1:] else 'Its'} front lies beside its back")
        sentences += dict.fromkeys(piece.about for piece in alike if piece.about)
    return _with_sets(sentences, pieces)


def _group(alike: Sequence[Piece], noun: str, sided: str, title: str) -> str:
    """How many there are of one kind of piece, and their names."""
    what, (name, *others) = _counted(len(alike), sided + noun), {_name(p, title) for p in alike}
    if others:
        return f"{what}: {_names(alike, title)}"
    if not name or name.lower() in noun.split():
        return what
    if name.endswith(f" {noun}"):  # "4 Djibouti cards"
        return _counted(len(alike), sided + name)
    return f"{what}, each named {name}" if alike[1:] else f"{what}: {name}"


def backs_in_words(pieces: Sequence[Piece]) -> str:
    counts = Counter(map(noun_of, pieces))
    what = " and ".join(_counted(count, noun) for noun, count in counts.items())
    return _with_sets([f"The back{'s' * (len(pieces) > 1)} of {what}"], pieces)


def listing(items: Sequence[object]) -> str:
    """a, b and c."""
    words = list(map(str, items))
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def noun_of(piece: Piece) -> str:
    if piece.noun:
        return piece.noun
    if piece.traced:
        return "template"
    if piece.faces:
        return "model piece"
    return _flat_noun(piece.outline, piece.grid)


@lru_cache(maxsize=1024)
def _flat_noun(outline: Polygon, grid: bool) -> str:
    box = box_of(outline)
    small = max(box.width, box.height) <= SMALL
    if is_disc(outline) and (grid or small):
        return "round counter"
    return "counter" if small else "card" if grid else "playing mat"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _names(pieces: Sequence[Piece], title: str) -> str:
    """Each name once, with its count. Very many are summed up by their headings, or their ends."""
    counts = Counter(name for piece in pieces if (name := _name(piece, title)))
    names = list(counts)
    if len(listed := list(_listed(counts))) <= MOST_NAMES:
        return "; ".join(listed)
    headings = Counter(piece.heading for piece in pieces)
    if all(headings):
        return "; ".join(f"{count} for {heading}" for heading, count in headings.items())
    return f"{len(names)} kinds, from {names[0]} to {names[-1]}"


def _listed(counts: Mapping[str, int]) -> Iterator[str]:
    """Three or more names that count up are given as one, such as "Counters 1 to 12"."""

    def series(entry: tuple[int, str]) -> object:
        index, name = entry
        found = NUMBERED.fullmatch(name)
        return (found[1], int(found[2]) - index, counts[name]) if found else index

    for _, entries in groupby(enumerate(counts), series):
        names = [name for _, name in entries]
        copies, each = counts[names[0]], ""
        if len(names) > 2:
            names, each = [_run(names[0], names[-1])], " of each"
        yield from (name if copies == 1 else f"{name} ({copies} copies{each})" for name in names)


def _run(first: str, last: str) -> str:
    stem, _, number = first.rpartition(" ")
    if stem.rpartition(" ")[2].lower() in REGULAR:
        return f"{stem}s {number} to {last.rpartition(' ')[2]}"
    return f"{first} to {last}"


def _name(piece: Piece, title: str) -> str:
    name = piece.name.removesuffix(f", set {piece.set}") if piece.set else piece.name
    model, _, own = name.partition(": ")
    if piece.faces and own and model in title:  # the sheet's heading has named the model
        name = own
    return name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"


def _with_sets(sentences: Sequence[str], pieces: Sequence[Piece]) -> str:
    sets = sorted({piece.set for piece in pieces} - {0})
    if len(sets) > 2 and sets[-1] - sets[0] == len(sets) - 1:
        sentences = [*sentences, f"For sets {sets[0]} to {sets[-1]}"]
    elif sets:
        sentences = [*sentences, f"For set{'s' * (len(sets) > 1)} {listing(sets)}"]
    return " ".join(each if each[-1] in ".!?…" else f"{each}." for each in sentences)
