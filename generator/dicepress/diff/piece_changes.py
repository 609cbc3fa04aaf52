"""Which pieces to print, and which old ones to throw away."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dicepress.diff.output_folder import Contents, OutputFolder
from dicepress.diff.pixels import look_alike
from dicepress.diff.stored_pieces import StoredPiece, listed_pieces, with_art
from dicepress.kit.records import BuildRecord
from dicepress.press.art_loader import ArtLoader


class PieceChanges(NamedTuple):
    reprint: Sequence[StoredPiece] = ()  # NEW's
    discard: Sequence[StoredPiece] = ()  # OLD's
    unknown: Sequence[StoredPiece] = ()  # NEW's, which one of OLD's earlier files may hold


def changed_pieces(
    old: OutputFolder, was: Contents, new: OutputFolder, now: Contents, loader: ArtLoader
) -> PieceChanges:
    """An old piece serves for any new one like it, since a new row shifts a deck's ids."""
    gone, fresh = listed_pieces(was), listed_pieces(now)
    for key in (lambda p: (p.look, p.id), lambda p: (p.look, p.name), lambda p: p.look):
        gone, fresh = _without(gone, fresh, _pairs(gone, fresh, key))
    spoilt = {(folder.path, file) for folder in (old, new) for file in folder.changed_files()}
    pairs = [
        (a, b)
        for a, b in _pairs(gone, fresh, lambda p: (p.blank, p.name))
        if spoilt.isdisjoint([(old.path, a.part.file), (new.path, b.part.file)])
    ]
    if distinct := {(a.look, b.look): (a, b) for a, b in pairs}:
        before, after = zip(*distinct.values(), strict=True)
        verdicts = look_alike(with_art(old, before), with_art(new, after), loader)
        alike = dict(zip(distinct, verdicts, strict=True))
        gone, fresh = _without(gone, fresh, [(a, b) for a, b in pairs if alike[a.look, b.look]])
    unknown = [p for p in fresh if was.earlier and not _would_make(was.build, p, now.build)]
    reprint = _without(fresh, (), [(piece, piece) for piece in unknown])[0]
    return PieceChanges(reprint, [p for p in gone if _would_make(now.build, p, was.build)], unknown)


def _pairs(
    old: Sequence[StoredPiece], new: Sequence[StoredPiece], key: Callable[[StoredPiece], object]
) -> list[tuple[StoredPiece, StoredPiece]]:
    waiting: dict[object, list[StoredPiece]] = {}
    for piece in reversed(old):
        waiting.setdefault(key(piece), []).append(piece)
    return [(found.pop(), piece) for piece in new if (found := waiting.get(key(piece)))]


def _without(
    old: Sequence[StoredPiece],
    new: Sequence[StoredPiece],
    pairs: Sequence[tuple[StoredPiece, StoredPiece]],
) -> tuple[list[StoredPiece], list[StoredPiece]]:
    paired = {piece for pair in pairs for piece in pair}
    return [p for p in old if p not in paired], [p for p in new if p not in paired]


def _would_make(build: BuildRecord, piece: StoredPiece, other: BuildRecord) -> bool:
    """Whether `build` was asked for the game and the part of a piece that `other` made."""
    if build.only and piece.part.part not in build.only:
        return False
    if not build.game:
        return True
    return (
        piece.game in build.game
        if piece.game
        else bool(other.game) and {*other.game} <= {*build.game}
    )
