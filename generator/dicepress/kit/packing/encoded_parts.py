"""A part's pieces with their art encoded, so that any process can pack them and draw nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256

from dicepress.pieces.parts import Part
from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import Layout
from dicepress.progress import tracked


@dataclass(frozen=True, slots=True)
class EncodedPart:
    """Its repr is a job's key in the cache, so `digest` stands for the bulky fields."""

    id: str
    title: str
    note: str
    digest: str
    fixed: int  # how many of its sheets come before `layouts`, and never change
    layouts: Sequence[Layout] = field(repr=False)
    pieces: Sequence[Piece] = field(repr=False)  # those of `layouts`, in the part's order
    sources: Mapping[str, int] = field(repr=False)  # the number of a piece's recipe, by its id


def with_encoded_art(loader: ArtLoader, part: Part) -> Part:
    """Each side then has one form, whichever sheet it lies on and whatever lies beside it."""
    encoded = cache(loader.encoder.encoded)
    pieces = (
        replace(
            piece,
            front=encoded(piece.front),
            back=piece.back and encoded(piece.back),
            guides=piece.guides and replace(piece.guides, labels=encoded(piece.guides.labels)),
        )
        for piece in tracked(part.pieces, "Encoding the pieces")
    )
    return replace(part, pieces=tuple(pieces))


def encoded_part(part: Part, layouts: Sequence[Layout], pdf: bytes) -> EncodedPart:
    """Cards that come from no recipe, as a deck's do, fill every sheet but their last."""
    sources = {p.id: n for p, n in zip(part.pieces, part.sources, strict=False) if n >= 0}
    fixed = 0 if sources else len(layouts) - 1
    kept = layouts[fixed:]
    packable = {id(piece) for layout in kept for piece in layout.pieces}
    pieces = [piece for piece in part.pieces if id(piece) in packable]
    unprinted = ascii([(piece.id, piece.name, piece.about) for piece in pieces])
    digest = sha256(pdf + unprinted.encode("ascii")).hexdigest()
    return EncodedPart(part.id, part.title, part.note, digest, fixed, kept, pieces, sources)
