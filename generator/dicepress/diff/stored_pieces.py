"""A folder's pieces: as its manifest lists them, and with their art from its PDFs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from dicepress.diff.output_folder import Contents, OutputFolder
from dicepress.kit.records import Copies, Crease, PartRecord, Shape
from dicepress.press.drawing import Drawing
from dicepress.press.pdf_forms import read_forms
from dicepress.press.pdf_streams import Encoded, Stream
from dicepress.press.piece import Fold, Guides, Piece


@dataclass(frozen=True, slots=True, eq=False)
class StoredPiece:
    id: str
    name: str
    part: PartRecord
    copies: Copies

    @property
    def game(self) -> str:
        return self.copies.game

    @property
    def shape(self) -> Shape:
        return self.part.shapes[self.copies.shape]

    @property
    def forms(self) -> tuple[str, str | None, str | None]:
        return self.copies.front, self.copies.back, self.copies.labels

    @property
    def blank(self) -> object:
        """All that it is, but for its art."""
        sides = tuple(form is None for form in self.forms)
        return self.game, self.shape, self.copies.stock, self.copies.traced, sides

    @property
    def look(self) -> object:
        """Equal for two pieces that print alike, wherever they lie and whatever their ids."""
        return self.blank, self.forms


def listed_pieces(contents: Contents) -> list[StoredPiece]:
    """In the manifest's order."""
    found = {
        (part.file, each): StoredPiece(each, contents.names[part.file, each], part, copies)
        for part in contents.parts
        for copies in part.copies
        for each in copies.ids
    }
    return [found[key] for key in contents.names]


def with_art(folder: OutputFolder, stored: Sequence[StoredPiece]) -> list[Piece]:
    wanted: dict[str, set[str]] = {}
    for piece in stored:
        wanted.setdefault(piece.part.file, set()).update(filter(None, piece.forms))
    forms: dict[str, Stream] = {}
    for file, names in wanted.items():
        forms |= read_forms(folder.read(file), sorted(names), str(folder.path / file))

    @cache
    def art(name: str, size: tuple[float, float]) -> Drawing:
        return Encoded(*size, (), forms[name]) if name else Drawing(*size, ())

    def piece_of(each: StoredPiece) -> Piece:
        own, shape = each.copies, each.shape
        front, back, labels = (None if f is None else art(f, own.size) for f in each.forms)
        return Piece(
            *(each.id, each.name, shape.outline, front or art("", own.size), back),
            stock=own.stock,
            grid=own.grid,
            holes=shape.holes,
            folds=_folds(shape.folds),
            unhatched=own.unhatched,
            heading=own.heading,
            traced=own.traced,
            place=str(folder.path / each.part.file),
            set=own.set,
            about=own.about,
            noun=own.noun,
            margin=own.margin,
            guides=Guides(_folds(shape.ticks), labels) if labels else None,
        )

    return [piece_of(each) for each in stored]


def _folds(creases: Sequence[Crease]) -> tuple[Fold, ...]:
    return tuple(Fold(*crease) for crease in creases)
