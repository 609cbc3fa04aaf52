"""How the user wants things printed."""

from dataclasses import dataclass
from typing import Literal

from dicepress.errors import InputError, unknown

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 6.35  # the most that home printers lose at an edge
SIDES = ("fold", "duplex", "manual")
INKS = ("colour", "low", "grey")
MOST_BLEED = 10
MOST_OFFSET = 10


@dataclass(frozen=True, slots=True)
class PrintOptions:
    paper: Literal["a4", "letter"] = "a4"
    sides: Literal["fold", "duplex", "manual"] = "fold"
    offset: tuple[float, float] = (0, 0)  # moves the backs right and up
    bleed: float = 0
    ink: Literal["colour", "low", "grey"] = "colour"

    def __post_init__(self) -> None:
        for kind, value, choices, flag in (
            ("paper", self.paper, PAPERS, "--paper"),
            ("way to print two sides", self.sides, SIDES, "--sides"),
            ("ink", self.ink, INKS, "--ink"),
        ):
            if value not in choices:
                raise unknown(kind, value, choices, flag)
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
    def page(self) -> tuple[float, float]:
        return PAPERS[self.paper]
