"""How the user wants things printed."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from dicepress.errors import InputError, unknown

Paper: TypeAlias = Literal["a4", "letter", "a3", "tabloid"]
Sides: TypeAlias = Literal["fold", "duplex", "manual", "fronts"]
Ink: TypeAlias = Literal["colour", "low", "grey"]

CHOICES = {"paper": get_args(Paper), "sides": get_args(Sides), "ink": get_args(Ink)}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
DECK_PAPERS = {"a3": (297.0, 420.0), "tabloid": (279.4, 431.8)}  # not for the book or its pieces
MARGIN = 6.35  # the most that home printers lose at an edge
MOST_BLEED = 10
MOST_OFFSET = 10
MOST_SETS = 50


@dataclass(frozen=True, slots=True)
class PrintOptions:
    paper: Paper = "a4"
    sides: Sides = "fold"
    offset: tuple[float, float] = (0, 0)  # moves the backs right and up
    bleed: float = 0
    ink: Ink = "colour"
    reverse_backs: bool = False  # under `manual`, the last sheet's back prints first

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                kind = "way to print two sides" if name == "sides" else name
                raise unknown(kind, getattr(self, name), choices, f"--{name}")
        if not 0 <= self.bleed <= MOST_BLEED:
            raise InputError(
                f"the bleed is {self.bleed:g} mm. Give 0 to {MOST_BLEED}; 3 is usual.", "--bleed"
            )
        if not all(abs(step) <= MOST_OFFSET for step in self.offset):
            raise InputError(
                f"the offset is {self.offset[0]:g},{self.offset[1]:g} mm. Give each number from "
                f"-{MOST_OFFSET} to {MOST_OFFSET}, as read from the calibration sheet.",
                "--offset",
            )

    @property
    def two_sided(self) -> bool:
        """Whether backs print on the other side of the sheet."""
        return self.sides in ("duplex", "manual")

    @property
    def backs_reversed(self) -> bool:
        return self.reverse_backs and self.sides == "manual"

    @property
    def page(self) -> tuple[float, float]:
        return PAPERS.get(self.paper) or DECK_PAPERS[self.paper]
