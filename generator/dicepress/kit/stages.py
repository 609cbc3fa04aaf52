"""The stages of a build. Each is made again only when something that it depends on has changed."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Literal, TypeVar

from dicepress.book.rulebook import Rulebook, rulebook
from dicepress.decks.render import deck_sets
from dicepress.errors import InputError
from dicepress.examples.markdown import examples_markdown
from dicepress.kit.binding import Contents, bound_kit
from dicepress.kit.manifest import Document
from dicepress.kit.memo import Memo, fingerprints
from dicepress.kit.request import Request, printing_for
from dicepress.kit.selection import (
    CALIBRATION,
    RULEBOOK,
    chosen_games,
    chosen_ids,
    game_parts,
    listed_decks,
    part_games,
)
from dicepress.kit.sheets import Printed, all_sheets, all_steps, printed, printer_test
from dicepress.odds.figures import Odds, odds_for_build
from dicepress.pieces.parts import Part
from dicepress.press.art_loader import ArtLoader
from dicepress.project.project import GameEntry, Project

log = logging.getLogger(__name__)
T = TypeVar("T")


class Making:
    def __init__(self, request: Request, project: Project, memo: Memo) -> None:
        self.request, self.project, self.memo = request, project, memo
        self.options = printing_for(project, request.printing)
        self.games = chosen_games(project, request.games)
        with project.files.recording() as read:
            self.loader = ArtLoader(project, self.options.ink)
        self._common = fingerprints(project.files, {"content/kit.toml", *read})
        self._users = part_games(project, self.games, request.players)
        self._decks = {} if request.games else {deck.id: deck for deck in self._listed_decks()}
        everything = [*[RULEBOOK] * bool(self.games), *self._users, *self._decks]
        if not everything:
            problem = "this kit is empty. List a game under `games`, or a deck under [[decks]]."
            raise InputError(problem, project.kit.table.place("games"))
        if not request.games or CALIBRATION in request.only:
            everything.append(CALIBRATION)
        self.ids = chosen_ids(everything, request.only, request.games)

    def documents(self, on_rulebook: Callable[[bytes], object] | None) -> dict[str, Document]:
        """Every PDF that was asked for, by its path."""
        if any(self.options.offset) and self.options.sides == "fold":
            log.warning("an offset moves the backs only with --sides duplex or manual.")
        documents, book = {}, None
        if RULEBOOK in self.ids:
            book = self._book("full")
            if on_rulebook:
                on_rulebook(book.pdf)
            documents["rulebook.pdf"] = Document(book.pdf, book.pages)
            if not self.request.games:
                booklet = self._book("booklet")
                documents["rulebook-booklet.pdf"] = Document(booklet.pdf, booklet.pages)
        parts = [self._printed(part) for part in self.ids if part != RULEBOOK]
        singles = {each.path: each.document for each in parts}
        if self.request.only:
            return documents | singles
        loader, options = self.loader, self.options
        steps = self._stage("steps", [], partial(all_steps, loader, parts, options), parts)
        pieces = self._stage("pieces", [], partial(all_sheets, loader, parts, options), parts)
        contents = Contents(self.games, book, parts, steps, pieces)
        bind = partial(bound_kit, loader, contents, options, bool(self.request.games))
        kit = self._stage("kit", self.games, bind, (book, parts), "Binding the kit")
        if parts:
            documents["components.pdf"] = pieces.document
        return {"kit.pdf": kit} | documents | singles

    def examples(self) -> dict[str, bytes]:
        if self.request.only:
            return {}
        return {f"examples/{entry.id}.md": self._examples(entry).encode() for entry in self.games}

    @cached_property
    def _odds(self) -> Mapping[str, Odds]:
        return {entry.id: odds_for_build(entry) for entry in self.games if self.request.odds}

    def _examples(self, entry: GameEntry) -> str:
        make = partial(examples_markdown, self.project, entry, self.request.seed)
        return self._stage(f"examples of {entry.id}", [entry], make, entry.saved)

    def _book(self, edition: Literal["full", "booklet"]) -> Rulebook:
        def make() -> Rulebook:
            return rulebook(
                self.loader,
                self.games,
                self.options,
                seed=self.request.seed,
                odds=self._odds,
                edition=edition,
                handout=bool(self.request.games),
                large_print=self.request.large_print,
                players=self.request.players,
            )

        doing = "Setting the rulebook" if edition == "full" else "Setting the booklet"
        return self._stage(f"{edition} book", self.games, make, doing=doing)

    def _listed_decks(self) -> list[Part]:
        make = partial(listed_decks, self.loader, self._users)
        return self._stage("listed decks", [], make, self._users)

    def _printed(self, part_id: str) -> Printed:
        loader, request, deck = self.loader, self.request, self._decks.get(part_id)
        users = [self.project.games[game] for game in self._users.get(part_id, ())]

        def make() -> Printed:
            if part_id == CALIBRATION:
                return printer_test(loader, self.options)
            if deck:
                part = replace(deck, pieces=deck_sets(loader, deck.pieces, request.sets))
            else:
                (part,) = game_parts(loader, self.games, [part_id], request.players, request.sets)
            return printed(loader, part, self.options)

        return self._stage(f"part {part_id}", users, make, deck, f"Drawing {part_id}")

    def _stage(
        self,
        name: str,
        games: Sequence[GameEntry],
        make: Callable[[], T],
        also: object = None,
        doing: str = "",
    ) -> T:
        """`make()`, or its last result. It depends on `games`, `also` and what it reads."""
        files = self.project.files
        rules = [
            (entry.engine, dict(entry.settings), files.fingerprint(f"content/{entry.id}/game.toml"))
            for entry in games
        ]

        def announced() -> T:
            if doing:
                log.info("%s…", doing)
            return make()

        return self.memo.get(name, (self._common, rules, also), files, announced)
