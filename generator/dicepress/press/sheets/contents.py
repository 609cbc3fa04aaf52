"""What a sheet holds, in a sentence or two for a screen reader."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import SMALL, box_of, is_disc
from dicepress.shapes.plane import Polygon

MOST_NAMES, LONGEST_NAME = 12, 80
NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


class AltText:
    def __init__(self, loader: ArtLoader, title: str) -> None:
        """`title` is the sheet's."""
        self._loader, self._words, self._title = loader, loader.words("sheets"), title

    def of_fronts(self, pieces: Sequence[Piece], folded: bool) -> str:
        """`folded` is whether each back lies beside its front."""
        words = self._words
        groups: dict[tuple[str, bool], list[Piece]] = {}
        for piece in pieces:
            groups.setdefault((noun_of(piece), piece.back is not None), []).append(piece)
        games = list(dict.fromkeys(piece.game for piece in pieces if piece.game))
        sentences = [words("alt_games", games=words.listing(games))] if games else []
        for (noun, two_sided), alike in groups.items():
            sentences.append(self._group(alike, noun, two_sided))
            if two_sided and folded:
                sentences.append(words("alt_folded", several=len(alike) > 1))
            sentences += dict.fromkeys(piece.about for piece in alike if piece.about)
        return self._with_sets(sentences, pieces)

    def of_backs(self, pieces: Sequence[Piece]) -> str:
        words, counts = self._words, Counter(map(noun_of, pieces)).items()
        what = words.listing(words("counted", count=n, noun=self._noun(k, n)) for k, n in counts)
        return self._with_sets([words("alt_backs", pieces=what, several=len(pieces) > 1)], pieces)

    def _noun(self, noun: str, count: int) -> str:
        key = f"noun_{noun.replace(' ', '_')}"
        return self._words(key, count=count, several=count != 1) if key in self._words else noun

    def _group(self, alike: Sequence[Piece], noun: str, two_sided: bool) -> str:
        """How many there are of one kind of piece, and their names."""
        words, count, counted = self._words, len(alike), "counted" + "_two_sided" * two_sided
        one, several = self._noun(noun, 1), self._noun(noun, count)
        what = words(counted, count=count, noun=several)
        name, *others = set(map(self._name, alike))
        if others:
            return words("alt_named", pieces=what, names=self._names(alike))
        if not name or name.lower() in one.lower().split():
            return what
        if name.endswith(f" {one}"):  # "4 Djibouti cards"
            return words(counted, count=count, noun=name.removesuffix(one) + several)
        if count > 1:
            return words("alt_all_named", pieces=what, name=name)
        return words("alt_named", pieces=what, names=name)

    def _names(self, pieces: Sequence[Piece]) -> str:
        """Each name once, with its count. Very many are summed up by their headings, or ends."""
        counts = Counter(filter(None, map(self._name, pieces)))
        words, names = self._words, list(counts)
        if len(listed := list(self._listed(counts))) <= MOST_NAMES:
            return "; ".join(listed)
        headings = Counter(piece.heading for piece in pieces)
        if all(headings):
            return "; ".join(
                words("under_heading", count=count, heading=heading)
                for heading, count in headings.items()
            )
        return words("many_kinds", count=len(names), first=names[0], last=names[-1])

    def _listed(self, counts: Mapping[str, int]) -> Iterator[str]:
        """Three or more names that count up are given as one, such as "Counters 1 to 12"."""

        def series(entry: tuple[int, str]) -> object:
            index, name = entry
            found = NUMBERED.fullmatch(name)
            return (found[1], int(found[2]) - index, counts[name]) if found else index

        for _, entries in groupby(enumerate(counts), series):
            names = [name for _, name in entries]
            count, key = counts[names[0]], "copies"
            if len(names) > 2:
                names, key = [self._series(names[0], names[-1])], "copies_of_series"
            for name in names:
                yield name if count == 1 else self._words(key, name=name, count=count)

    def _series(self, first: str, last: str) -> str:
        words, (word, _, number) = self._words, first.rpartition(" ")
        if word.rpartition(" ")[2].lower() in words("regular").lower().split():
            return words("regular_series", word=word, first=number, last=last.rpartition(" ")[2])
        return words("series", first=first, last=last)

    def _name(self, piece: Piece) -> str:
        name = piece.name
        if piece.set:  # the sets are given once, at the end
            in_set = self._loader.words("names")("in_set", name="\0", number=piece.set)
            before, _, after = in_set.partition("\0")
            name = name.removeprefix(before).removesuffix(after)
        model, _, own = name.partition(": ")
        if piece.faces and own and model in self._title:  # the sheet's heading has named the model
            name = own
        return name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"

    def _with_sets(self, sentences: Sequence[str], pieces: Sequence[Piece]) -> str:
        words, sets = self._words, sorted({piece.set for piece in pieces} - {0})
        if len(sets) > 2 and sets[-1] - sets[0] == len(sets) - 1:
            sentences = [*sentences, words("alt_set_range", first=sets[0], last=sets[-1])]
        elif sets:
            numbers = words.listing(sets)
            sentences = [*sentences, words("alt_sets", numbers=numbers, several=len(sets) > 1)]
        said = filter(None, sentences)
        return " ".join(each if each[-1] in ".!?…。" else f"{each}." for each in said)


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
