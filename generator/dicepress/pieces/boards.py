"""Boards as the tiles that are printed, with the steps for joining them."""

from dataclasses import replace
from functools import cache, partial

from dicepress.errors import InputError
from dicepress.models.board import board
from dicepress.models.board_marks import tile_marks
from dicepress.models.model import Model
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.press.cropping import cropped
from dicepress.press.drawing import Drawing
from dicepress.press.inks import Inked, Inker
from dicepress.press.piece import Guides, Piece
from dicepress.press.sheets.tiling import TILE_MARGIN, tiling_for
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import bounds, rectangle

MOST_TILES = 500  # in one part, with all its copies and sets


class TiledBoard:
    """One recipe's board, for one paper."""

    def __init__(
        self, loader: ArtLoader, recipe: Recipe, whole: Piece, options: PrintOptions
    ) -> None:
        self._loader, self._recipe, self._whole, self._bleed = loader, recipe, whole, options.bleed
        box = bounds(whole.outline)
        self.tiling = tiling_for(box.width, box.height, options)
        self._cropped, self._guides = cache(self._crop), cache(self._marks)

    def counted(self, total: int, sets: int) -> int:
        """`total` with this board's tiles, if that is within the limit."""
        recipe = self._recipe
        total += len(self.tiling.tiles) * (recipe.count + recipe.spares) * sets
        if total > MOST_TILES:
            problem = f"with {recipe.name}, this part has {total:,} tiles. The most is {MOST_TILES}"
            raise InputError(f"{problem}. Print fewer copies or sets at once.", recipe.place)
        return total

    def tiles(self, copy: Piece) -> list[Piece]:
        """In reading order. Each `copy` has its own id and name, and perhaps its set's mark."""
        words, outline = self._loader.words("tiles"), rectangle(*self.tiling.tile_size)
        parts = zip(self.tiling.tiles, self._cropped(copy.front), self._guides(), strict=True)
        return [
            replace(
                copy,
                id=f"{copy.id}-{tile.name.lower()}",
                name=words("name", name=copy.name, tile=tile.name),
                noun="board tile",
                outline=outline,
                front=art,
                margin=self._bleed + TILE_MARGIN,
                guides=guides,
                taped=(tile.column > 0) + (tile.row > 0),
            )
            for tile, art, guides in parts
        ]

    def model(self) -> Model:
        """It has no pieces of its own, and serves only for its instructions."""
        made = board(self._loader, self._recipe.name, self._whole.front, self.tiling)
        return replace(made, game=str(self._recipe.context.get("id", "")))

    def _crop(self, art: Drawing) -> list[Drawing]:
        boxes = [tile.box for tile in self.tiling.tiles]
        crop = partial(cropped, boxes=boxes, spill=self._bleed, fonts=self._loader.fonts)
        if self._loader.ink != "low":
            return crop(art)
        # Inked whole, since a mark's colour may depend on a ground that lies in another tile.
        parts = crop(Drawing(art.width, art.height, (Inker("low")(art),)))
        return [Inked(part.width, part.height, part.items) for part in parts]

    def _marks(self) -> list[Guides]:
        name, tiling = self._recipe.name, self.tiling
        return [
            Guides((), tile_marks(self._loader, tiling, tile, name, self._bleed))
            for tile in tiling.tiles
        ]
