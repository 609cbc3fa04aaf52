"""A card model: its pieces, its pictures, and the facts for its instructions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from dicepress.models.scenes import LABEL, Sketch
from dicepress.press.drawing import Drawing
from dicepress.press.piece import Piece
from dicepress.shapes.channel import Channel
from dicepress.shapes.seams import Assembly


@dataclass(frozen=True)
class Model:
    """Pieces to cut out, and pictures of them, which are slow and so drawn only on demand.

    Jobs share a Model, so `draw` and `draw_steps` must read no file: the build's cache would record
    it only for the first job to ask. Load any art when the Model is made.
    """

    kind: str  # its instructions are content/models/KIND.toml
    name: str
    pieces: tuple[Piece, ...]
    assembly: Assembly
    facts: Mapping[str, object]  # for the instructions' templates
    draw: Callable[[float | None], Drawing]  # assembled, with labels of this point size if any
    draw_steps: Callable[[], Mapping[str, Sketch]]  # in order, by their keys in the instructions
    outcomes: int | tuple[str, ...] | None = None  # its exits or faces, if a die can replace it
    channel: Channel | None = None  # if counters fall through it
    game: str = ""  # the id of the game whose colour its instructions take, if it serves only one
    about: str = ""  # the finished model in a sentence, for the book's picture of it
    skipped: tuple[str, ...] = ()  # steps in its instructions that only others of its kind have

    @cached_property
    def picture(self) -> Drawing:
        """The finished model. Its lettering is outlines, so it may be scaled to any size."""
        return self.draw(None)

    @cached_property
    def labelled(self) -> Drawing:
        return self.draw(LABEL)

    @cached_property
    def steps(self) -> Mapping[str, Sketch]:
        return self.draw_steps()
