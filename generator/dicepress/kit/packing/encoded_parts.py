"""A part's pieces with their art encoded, so that any process can pack them and draw nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256

from dicepress.pieces.parts import Part
from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import Batch, Layout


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


def encoded_part(
    loader: ArtLoader, part: Part, layouts: Sequence[Layout], pdf: bytes
) -> EncodedPart:
    """Cards that come from no recipe, as a deck's do, fill every sheet but their last."""
    sources = {p.id: n for p, n in zip(part.pieces, part.sources, strict=False) if n >= 0}
    fixed, encoded = 0 if sources else len(layouts) - 1, cache(loader.encoder.encoded)
    packable = {
        id(piece): replace(
            piece, front=encoded(piece.front), back=piece.back and encoded(piece.back)
        )
        for layout in layouts[fixed:]
        for piece in layout.pieces
    }

    def batch(own: Batch) -> Batch:
        return replace(
            own, fronts=tuple(replace(f, piece=packable[id(f.piece)]) for f in own.fronts)
        )

    kept = [replace(each, batches=tuple(map(batch, each.batches))) for each in layouts[fixed:]]
    pieces = [packable[id(piece)] for piece in part.pieces if id(piece) in packable]
    unprinted = ascii([(piece.id, piece.name, piece.about) for piece in pieces])
    digest = sha256(pdf + unprinted.encode("ascii")).hexdigest()
    return EncodedPart(part.id, part.title, part.note, digest, fixed, kept, pieces, sources)
