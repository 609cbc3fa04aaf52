"""All that differs between two output folders."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from dicepress.diff.notes import folder_notes, option_notes, stock_note
from dicepress.diff.odds_changes import OddsChange
from dicepress.diff.output_folder import Contents, OutputFolder
from dicepress.diff.piece_changes import PieceChanges, changed_pieces
from dicepress.diff.sentences import SentenceChange, changed_sentences
from dicepress.diff.stored_pieces import StoredPiece
from dicepress.errors import all_of
from dicepress.kit.records import GameRecord, LabelRecord
from dicepress.press.art_loader import ArtLoader


class SettingChange(NamedTuple):
    game: str
    key: str
    old: Any  # None if the game had no such setting
    new: Any


class PageChange(NamedTuple):
    file: str
    new: list[int]  # to print
    old: list[int]  # to throw away
    renumbered: bool  # whether any of the others has moved


@dataclass(frozen=True)
class Comparison:
    notes: Sequence[str]
    settings: Sequence[SettingChange]
    old_games: Mapping[str, GameRecord] = field(default_factory=dict)
    new_games: Mapping[str, GameRecord] = field(default_factory=dict)
    added: Sequence[str] = ()  # games
    removed: Sequence[str] = ()
    sentences: Sequence[SentenceChange] = ()
    odds: Sequence[OddsChange] = ()
    pieces: PieceChanges | None = None  # None if they could not be compared
    pages: Sequence[PageChange] = ()
    labels: Sequence[LabelRecord] = ()  # the new envelope labels that differ

    @property
    def reprint(self) -> Sequence[StoredPiece]:
        return self.pieces.reprint if self.pieces else ()

    @property
    def discard(self) -> Sequence[StoredPiece]:
        return self.pieces.discard if self.pieces else ()

    @property
    def games(self) -> list[str]:
        """Those in which anything differs, in the book's order."""
        lists = self.settings, self.sentences, self.odds, self.reprint, self.discard
        changed = [*(each.game for found in lists for each in found), *self.added, *self.removed]
        known = dict.fromkeys([*self.new_games, *self.old_games, *changed])
        return [game for game in known if game and game in changed]

    @property
    def is_empty(self) -> bool:
        found = self.games, self.sentences, self.reprint, self.discard, self.pages, self.labels
        return not any(found)

    def title(self, game: str) -> str:
        record = self.new_games.get(game) or self.old_games.get(game)
        return record.title if record else game

    def marks(self, game: str) -> tuple[str | None, str | None]:
        old, new = self.old_games.get(game), self.new_games.get(game)
        return old.mark if old else None, new.mark if new else None


def compare(old: OutputFolder, new: OutputFolder, loader: ArtLoader) -> Comparison:
    was, now, notes = old.contents, new.contents, list(folder_notes(old, new))
    old_games, new_games = ({g.id: g for g in (each.games if each else ())} for each in (was, now))
    found = Comparison(notes, list(_settings(old, new)), old_games, new_games)

    def lacked_by(folder: OutputFolder, other: OutputFolder) -> list[str]:
        """A game that a build was not asked for has been neither added nor removed."""
        games = [game for game in other.settings if game not in folder.settings]
        if not games or (folder.contents and not folder.contents.build.game):
            return games
        titles = all_of([found.title(game) for game in games])
        notes.append(f"Not in {folder.path}, and so not compared: {titles}.")
        return []

    found = replace(found, added=lacked_by(old, new), removed=lacked_by(new, old))
    if not (was and now):
        return found
    stock = stock_note(was, now)
    notes += filter(None, (stock, *option_notes(was, now)))
    sentences = changed_sentences(was.text, now.text)
    found = replace(found, sentences=sentences, odds=list(_odds(found)))
    if stock:
        return found
    pieces = changed_pieces(old, was, new, now, loader)
    if parts := list(dict.fromkeys(piece.part.part for piece in pieces.unknown)):
        notes.append(
            f"Some pieces of {all_of(parts)} are not compared, because the last build in "
            f"{old.path} did not make them. Make a full build there to compare them."
        )
    known = {label.title: label.words for label in was.labels}
    labels = [each for each in now.labels if known.get(each.title, each.words) != each.words]
    pages = list(_pages(was, now)) if was.build.game == now.build.game else []
    unique = list({label.title: label for label in reversed(labels)}.values())[::-1]
    return replace(found, pieces=pieces, pages=pages, labels=unique)


def unmatched(pieces: Sequence[StoredPiece], others: Sequence[StoredPiece]) -> list[StoredPiece]:
    """Those that are left when each of `others` has taken one of its own name."""
    namesakes = Counter((other.part.part, other.name) for other in others)
    left = []
    for piece in pieces:
        namesakes[piece.part.part, piece.name] -= 1
        left += [piece] * (namesakes[piece.part.part, piece.name] < 0)
    return left


def counted_names(pieces: Sequence[StoredPiece]) -> list[str]:
    counts = Counter(piece.name or piece.id for piece in pieces)
    return [name if count == 1 else f"{count} × {name}" for name, count in counts.items()]


def _settings(old: OutputFolder, new: OutputFolder) -> Iterator[SettingChange]:
    for game, now in new.settings.items():
        was = old.settings.get(game, now)
        for key in {**now, **was}:
            if json.dumps(was.get(key)) != json.dumps(now.get(key)):
                yield SettingChange(game, key, was.get(key), now.get(key))


def _odds(found: Comparison) -> Iterator[OddsChange]:
    changed = {setting.game for setting in found.settings}
    for game, new in found.new_games.items():
        old = found.old_games.get(game)
        if old and old.odds and new.odds and (old.odds != new.odds or game in changed):
            yield OddsChange(game, old.odds, new.odds)


def _pages(was: Contents, now: Contents) -> Iterator[PageChange]:
    before = {each.file: each.digests for each in was.pages}
    for each in now.pages:
        if (old := before.get(each.file)) is not None:
            new = each.digests
            moved = any(d and d in old and d not in old[n : n + 1] for n, d in enumerate(new))
            change = PageChange(each.file, _lacking(old, new), _lacking(new, old), moved)
            if change.new or change.old:
                yield change


def _lacking(have: Sequence[str], wanted: Sequence[str]) -> list[int]:
    return [page for page, digest in enumerate(wanted, 1) if digest and digest not in have]
