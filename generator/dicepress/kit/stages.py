"""The stages that follow the plan: compute examples and odds, render pages, and bind them."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from dicepress.book.game_text import Computed
from dicepress.book.glance import glance_at_table
from dicepress.book.rulebook import Book, bind_book, booklet_order, editions, set_chapter, set_front
from dicepress.book.sections import Section
from dicepress.book.spreads import Front, Outline, facing, outlines_of
from dicepress.errors import Faults, InputError
from dicepress.examples.markdown import examples_markdown
from dicepress.kit.binding import Kit
from dicepress.kit.computing import Coming, computing
from dicepress.kit.faults import read_for_faults
from dicepress.kit.jobs import Jobs
from dicepress.kit.manifest import Document
from dicepress.kit.one_sheets import one_sheets
from dicepress.kit.packing.pages import Packed, packing
from dicepress.kit.recording import book_text, game_records, page_digest
from dicepress.kit.records import GameRecord
from dicepress.kit.sheets import PrintedPart, document_of, path_of, printed_part
from dicepress.pieces.part_plan import REFERENCE_CARDS
from dicepress.plan import RULEBOOK, Plan

log = logging.getLogger(__name__)

BOOK_FILES = {"full": "rulebook.pdf", "booklet": "rulebook-booklet.pdf"}

_Parts: TypeAlias = Sequence[Callable[[], PrintedPart]]  # for each, a call that waits


class Made(NamedTuple):
    documents: dict[str, Document]  # the PDFs, by their paths
    others: dict[str, bytes]
    games: list[GameRecord]


@dataclass(frozen=True, slots=True)
class Stages:
    plan: Plan
    jobs: Jobs
    on_rulebook: Callable[[bytes], object] | None = None  # gets the book as soon as it is set

    def run(self) -> Made:
        plan = self.plan
        if any(plan.options.offset) and plan.options.sides == "fold":
            log.warning("an offset moves the backs only with --sides duplex or manual.")
        coming = [self._part(part) for part in plan.chosen if part != RULEBOOK]
        packed = packing(plan, self.jobs)
        has_book = RULEBOOK in plan.chosen

        def early(so_far: Coming) -> None:
            with self._listing_faults(coming, so_far):
                self._bound(self._books(so_far, "full")["full"]())

        meanwhile = early if self.on_rulebook and has_book else None
        computed = computing(plan, self.jobs, meanwhile) if has_book or plan.one_sheets else {}
        with self._listing_faults(coming, computed):
            return self._made(coming, packed, computed)

    @contextmanager
    def _listing_faults(self, parts: _Parts, computed: Coming) -> Iterator[None]:
        """If anything is refused, the error lists the faults of the other games and parts too."""
        try:
            yield
        except InputError as first:
            with Faults() as faults:
                faults.add(first)
                read_for_faults(self.plan, self.jobs.loader, computed, faults)
                for draw in parts:
                    with faults.noted():
                        draw()

    def _made(
        self,
        coming: _Parts,
        packed: Callable[[Sequence[PrintedPart]], Packed],
        computed: Coming,
    ) -> Made:
        plan, loader = self.plan, self.jobs.loader
        books, documents, others, glances = {}, {}, {}, {}
        if RULEBOOK in plan.chosen:
            for edition, set_book in self._books(computed).items():
                books[edition] = set_book()
                documents[BOOK_FILES[edition]] = self._bound(books[edition])
            for entry in plan.games if plan.whole else ():
                found = computed[entry.id]()
                glances[entry.id] = glance_at_table(plan, entry, found.odds, named=True)
                if entry.has_engine:
                    text = examples_markdown(entry, found.examples)
                    others[f"examples/{entry.id}.md"] = text.encode()
        # A summary may come to nothing at some settings, and leave its part with no sheet.
        parts = [part for draw in coming if (part := draw()).sheets]
        singles = {path_of(part.id): part.document for part in parts}
        # Started last, so that other cores have work while this one packs and binds.
        sheets = one_sheets(plan, self.jobs, computed)
        games = game_records(plan, loader, {game: each().odds for game, each in computed.items()})
        if not plan.whole:
            return Made(documents | sheets() | singles, others, games)
        log.info("Binding the kit…")
        pieces, saving, labels = packed(parts)
        whole = Kit(plan, books.get("full"), parts, pieces).binding(self.jobs, glances)
        if parts:
            together = document_of(
                plan,
                loader,
                pieces,
                loader.words("names")("pieces_file", kit=plan.project.kit.title),
            )
            documents["components.pdf"] = replace(together, news=saving, labels=labels)
        return Made({"kit.pdf": whole()} | documents | sheets() | singles, others, games)

    def _part(self, part_id: str) -> Callable[[], PrintedPart]:
        part, deck = self.plan.parts.get(part_id), self.plan.decks.get(part_id)
        games = self.plan.users_of(part_id)
        # Cards too large for a box are an error only if it is all that was asked for.
        lone_box = part and part.has_box and len(self.plan.chosen) == 1
        also = (part.heading, part.ids, lone_box) if part else deck and deck.paths
        tags = ["summaries" if part_id == REFERENCE_CARDS or (part and part.has_box) else part_id]
        name = "part", part_id
        return self.jobs.submit(name, printed_part, part_id, games=games, also=also, tags=tags)

    def _books(
        self, computed: Mapping[str, Callable[[], Computed]], *only: str
    ) -> dict[str, Callable[[], Book]]:
        """Sets the chapters. Their lengths are all that each edition's other pages wait for."""
        plan, submit = self.plan, self.jobs.submit

        def chapter(game: str, parity: int | None = None) -> Callable[[], dict[str, Section]]:
            return submit(
                ("chapter", game, parity),
                *(set_chapter, game, computed[game](), parity),
                games=list(computed) if plan.handout else [game],
                tags=plan.art_of(game),
                first=True,
            )

        setting = {game: chapter(game) for game in computed}
        chapters = {game: made() for game, made in setting.items()}
        odds = {game: found for game, each in computed.items() if (found := each().odds)}
        usual = {game: found for game, each in computed.items() if (found := each().usual)}

        def front(
            edition: str, outlines: Mapping[str, Outline], again: bool = False
        ) -> Callable[[], Front]:
            args = set_front, edition, outlines, odds, usual
            return submit(
                ("front", edition, again), *args, games=list(computed), tags=["summaries"]
            )

        def book(edition: str) -> Callable[[], Book]:
            own: Mapping[str, Section] = {game: made[edition] for game, made in chapters.items()}
            coming = front(edition, outlines_of(own))

            def bound() -> Book:
                pages, fitted = coming(), own
                if edition == "full" and not plan.handout:
                    pages, fitted = facing(
                        pages,
                        own,
                        lambda game, parity: chapter(game, parity)()[edition],
                        lambda outlines: front(edition, outlines, again=True)(),
                    )
                return bind_book(plan, self.jobs.loader, edition, pages, fitted)

            return bound

        return {edition: book(edition) for edition in only or editions(plan)}

    def _bound(self, book: Book) -> Document:
        if book.edition != "full":
            sides = (map(book.pages.__getitem__, side) for side in booklet_order(len(book.pages)))
            return Document(book.pdf, book.sides, digests=[page_digest(*side) for side in sides])
        if self.on_rulebook:
            self.on_rulebook(book.pdf)
        digests = [page_digest(page) for page in book.pages]
        return Document(book.pdf, book.sides, text=book_text(book), digests=digests)
