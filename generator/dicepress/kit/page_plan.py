"""What goes on each page of kit.pdf. A game's pages on paper stay together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dicepress.book.design import only_game
from dicepress.book.kit_pages import KitPages, Listed, Thing
from dicepress.book.needs import Needs, needs_of
from dicepress.book.rulebook import Book
from dicepress.kit.sheets import PrintedPart
from dicepress.plan import CALIBRATION, Plan
from dicepress.press.page_order import combined, padded, page_behind
from dicepress.press.pdf_writer import Anchor
from dicepress.press.printed import PrintedSheet
from dicepress.press.work import work_on
from dicepress.templating.words import Words

GUIDE, BOOK, STEPS, PIECES = "guide", "book", "steps", "pieces"
REFERENCE = "reference"


class Slot(NamedTuple):
    """A page of the guide or of a section of the book, or else a sheet. With neither, a blank."""

    division: str
    section: str = ""
    sheet: PrintedSheet | None = None


class PagePlan:
    """The guide; the book, with each game's steps after its chapter; other steps; the pieces."""

    def __init__(
        self,
        plan: Plan,
        book: Book | None,
        parts: Sequence[PrintedPart],
        pieces: Sequence[PrintedSheet],
    ) -> None:
        self._plan, self._parts = plan, parts
        self._sections = book.sections if book else {}
        # A book of one game stays whole.
        self._chapters = () if only_game(plan) else self._sections
        words = Words(plan.project.templates, "pages")
        printed = [piece for sheet in pieces for piece in sheet.pieces]
        self._needs = {entry.id: needs_of(plan, entry.id, printed) for entry in plan.games}
        self._after: dict[str, list[PrintedSheet]] = defaultdict(list)  # by game; "" is the book
        extras = {h.id for each in plan.pieces.values() for h in each.headings if h.extra}
        # An extra's steps go last, so that its templates on paper follow them.
        for part in sorted(parts, key=lambda part: part.id in extras):
            users = (game for game, (own, _) in self._needs.items() if part.id in own.parts)
            game = next((game for game in users if game in self._chapters), "")
            if part.steps:
                title = words("bookmark_part_steps", part=part.title)
                mark = Anchor(f"{STEPS}/{part.id}", title, bool(game))
                self._after[game] += [part.steps[0].marked(mark), *part.steps[1:]]
        self._pile = self._without_own_paper(pieces)

    def slots(self, lengths: Mapping[str, int]) -> list[Slot]:
        """`lengths` are the guide's, and those of any of the book's sections that have grown."""
        names = [*self._sections]
        orders = [names]
        # It serves as well before several games, and moves them all along.
        if REFERENCE in self._chapters:
            first = next(n for n, name in enumerate(names) if name in self._needs)
            orders.append([*names[:first], REFERENCE, *names[first:-1]])
        slots = min((self._opening(order, lengths) for order in orders), key=self._not_facing)
        slots += [Slot(STEPS, sheet=sheet) for sheet in self._after[""]]
        return [*self._padded(slots), *(Slot(PIECES, sheet=sheet) for sheet in self._pile)]

    def numbers(self, slots: Sequence[Slot]) -> KitPages:
        """All that the guide says about these pages."""
        options, before = self._plan.options, len(slots) - len(self._pile)
        sheets = [(n, slot.sheet) for n, slot in enumerate(slots, 1) if slot.sheet]
        sections: dict[str, list[int]] = defaultdict(list)
        for number, slot in enumerate(slots, 1):
            sections[slot.section].append(number)

        def listed(needs: Needs, rules: Sequence[int] = ()) -> Listed:
            own = [(n, sheet) for n, sheet in sheets if _serves(sheet, needs)]
            work = work_on((sheet.cutouts for _, sheet in own), needs.pieces)
            return _listed(own, rules)._replace(work=work)

        claimed = {part for both in self._needs.values() for each in both for part in each.parts}
        extras = [(p.title, listed(_all_of(p))) for p in self._parts if p.id not in claimed]
        extras += [(title, listed(needs)) for title, needs in self._added()]
        book = [number for name in self._sections for number in sections[name]]
        things = []
        if only_game(self._plan) or not self._plan.games:
            things += [Thing("", "", Listed(book, ()), True)] * bool(book)
            for part in self._parts:
                needed = part.id in claimed or part.id in self._plan.decks
                needed |= part.id == CALIBRATION and options.sides == "manual"
                things.append(Thing(part.id, part.title, listed(_all_of(part)), needed))
            things += [Thing("", title, listed(needs), False) for title, needs in self._added()]
        return KitPages(
            things=sorted(things, key=lambda thing: not thing.needed),
            guide=len(sections[GUIDE]),
            games={game: listed(own, sections[game]) for game, (own, _) in self._needs.items()},
            dice={game: listed(dice) for game, (_, dice) in self._needs.items()},
            extras=extras,
            everything=_listed(sheets, book),
            behind={
                before + number: before + page_behind(number, len(self._pile), options)
                for number, sheet in enumerate(self._pile, 1)
                if sheet.side == "front" and options.two_sided
            },
            blank=[number for number, sheet in sheets if sheet.blank],
        )

    def _added(self) -> list[tuple[str, Needs]]:
        """The sheets that belong to no part, such as those of labels, by their bookmarks."""
        known = {part.id for part in self._parts}
        marks = ((s.part, a.title) for s in self._pile for a, _ in s.page.anchors if not s.pieces)
        return [(title, Needs(frozenset([part]))) for part, title in marks if part not in known]

    def _without_own_paper(self, pieces: Sequence[PrintedSheet]) -> list[PrintedSheet]:
        """Moves each sheet of paper that is one game's alone to its chapter, if it has no back."""
        options, leaves = self._plan.options, []
        for number, front in enumerate(pieces, 1):
            if front.side != "front":
                continue
            leaf = [front]
            if options.two_sided:
                leaf.append(pieces[page_behind(number, len(pieces), options) - 1])
            if all(back.blank for back in leaf[1:]) and (game := self._chapter_for(front)):
                marks = (Anchor(f"{PIECES}/{a.name}", a.title, 1) for a, _ in front.page.anchors)
                self._after[game].append(front.marked(*marks))
            else:
                leaves.append(leaf)
        return combined(leaves, options)

    def _chapter_for(self, sheet: PrintedSheet) -> str:
        # In duplex, a page of rules may be on its other side, and must not be cut up.
        is_cut = self._plan.options.sides == "duplex" and any(c.work.pieces for c in sheet.cutouts)
        if sheet.stock != "paper" or is_cut:
            return ""
        games = [g for g, (own, _) in self._needs.items() if own.pieces.intersection(sheet.pieces)]
        return games[0] if len(games) == 1 and games[0] in self._chapters else ""

    def _opening(self, order: Sequence[str], lengths: Mapping[str, int]) -> list[Slot]:
        """The guide and the book."""
        slots = self._padded([Slot(GUIDE, GUIDE)] * lengths[GUIDE])
        for name in order:
            section = self._sections[name]
            if section.spread and not self._plan.handout and len(slots) % 2 == 0:
                slots += [Slot(BOOK)] * (self._plan.options.sides == "duplex")
            slots += [Slot(BOOK, name)] * lengths.get(name, len(section.pages))
            slots += [Slot(BOOK, sheet=sheet) for sheet in self._after.get(name, ())]
        return self._padded(slots)

    def _not_facing(self, slots: Sequence[Slot]) -> tuple[int, int]:
        """The rules that take two pages and start on the right, and then the blanks."""
        starts = first_pages(slots)
        wrong = sum(each.spread and starts[name] % 2 for name, each in self._sections.items())
        return wrong, slots.count(Slot(BOOK))

    def _padded(self, slots: list[Slot]) -> list[Slot]:
        missing = padded(len(slots), self._plan.options) - len(slots)
        return slots + [Slot(slot.division) for slot in slots[len(slots) - missing :]]


def first_pages(slots: Sequence[Slot]) -> dict[str, int]:
    """Where each section starts, in their order."""
    starts: dict[str, int] = {}
    for number, slot in enumerate(slots, 1):
        if slot.section:
            starts.setdefault(slot.section, number)
    return starts


def _all_of(part: PrintedPart) -> Needs:
    return Needs(frozenset([part.id]), frozenset(p for sheet in part.sheets for p in sheet.pieces))


def _serves(sheet: PrintedSheet, needs: Needs) -> bool:
    """A page with no pieces is a part's steps, or the printer test."""
    return not needs.pieces.isdisjoint(sheet.pieces) if sheet.pieces else sheet.part in needs.parts


def _listed(sheets: Sequence[tuple[int, PrintedSheet]], rules: Sequence[int]) -> Listed:
    fronts = [(number, sheet.stock) for number, sheet in sheets if sheet.side == "front"]
    paper = [number for number, stock in fronts if stock == "paper"]
    return Listed([*rules, *paper], [number for number, stock in fronts if stock == "card"])
