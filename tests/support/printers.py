"""Home printers, and someone who follows the printed steps at one. A pile is listed top first."""

import re
from dataclasses import dataclass, replace
from itertools import product


@dataclass(frozen=True)
class Leaf:
    """A sheet of paper. Each side holds (text, whether its top points the leading way) pairs."""

    up: tuple = ()
    down: tuple = ()

    def turned_over(self):
        """Sideways, so the same edge leads."""
        return Leaf(self.down, self.up)

    def spun(self):
        return Leaf(*(tuple((text, not leads) for text, leads in s) for s in (self.up, self.down)))


@dataclass(frozen=True)
class Printer:
    prints_underside: bool  # of the paper in its tray
    stacks_face_up: bool
    foot_first: bool  # it prints a page from the bottom up
    last_page_first: bool  # as many drivers do

    def print(self, pages, tray=None):
        """The pile that comes out. It takes paper from the top of the tray."""
        pile = []
        ordered = pages[::-1] if self.last_page_first else pages
        for page, leaf in zip(ordered, tray or [Leaf()] * len(pages), strict=True):
            leaf = leaf.turned_over() if self.prints_underside else leaf
            leaf = replace(leaf, up=(*leaf.up, (page, not self.foot_first)))
            pile.insert(0, leaf if self.stacks_face_up else leaf.turned_over())
        return pile


PRINTERS = [Printer(*traits) for traits in product((False, True), repeat=4)]


@dataclass(frozen=True)
class Loading:
    face_down: bool
    top_first: bool

    @classmethod
    def told_by(cls, text):
        steps = re.search(r"whole pile.*?face (down|up),.*?(top|bottom) edge.*?first", text)
        return cls(steps[1] == "down", steps[2] == "top")

    def tray(self, pile):
        """The pile as one block: turning it over also brings its last sheet to the top."""
        if bool(pile[0].down) != self.face_down:
            pile = [leaf.turned_over() for leaf in reversed(pile)]
        ((_, leads),) = pile[0].up + pile[0].down
        return pile if leads == self.top_first else [leaf.spun() for leaf in pile]


def two_passes(printer, loading, fronts, backs):
    """Each sheet's front, what is behind it (None if that overprinted), and if both are upright."""
    sheets = []
    for leaf in printer.print(backs, loading.tray(printer.print(fronts))):
        marks = sorted(leaf.down + leaf.up, key=lambda mark: mark[0] not in fronts)
        (front, way), (back, other_way) = marks
        sheets.append((front, back if leaf.down and leaf.up else None, way == other_way))
    return sheets


def do_the_trial(printer, pages):
    """Obeys the trial's own words. Gives the loading that worked, and whether to reverse backs."""
    loading = Loading.told_by(pages[0])
    for _ in range(3):
        sheets = two_passes(printer, loading, pages[:2], pages[2:])
        back, upright = next((back, up) for front, back, up in sheets if front == pages[0])
        seen = "Nothing" if back is None else "upside down"
        if back and upright:
            seen = "“" + re.search(r"Back of sheet \d", back)[0]
        advice = r"other side up|other end first|(Add|Drop|Keep|Do not add) --reverse-backs"
        advice += "|(Change nothing|backs in the opposite order)"  # in the kit's copy
        told = re.search(advice, pages[0].partition(seen)[2])
        if order := told[1] or told[2]:
            return loading, order in ("Add", "Keep", "backs in the opposite order")
        if told[0] == "other side up":
            loading = replace(loading, face_down=not loading.face_down)
        else:
            loading = replace(loading, top_first=not loading.top_first)
    raise AssertionError("the trial never came to an answer")


def typed(ranges):
    """The pages that a print dialogue gives for "9, 3-5": it sorts them."""
    spans = (re.findall(r"\d+", span) for span in ranges.split(","))
    return sorted(n for span in spans for n in range(int(span[0]), int(span[-1]) + 1))
