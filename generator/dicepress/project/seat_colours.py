"""Gives each seat one colour, which its pieces, the diagrams and the prose all use."""

import logging
import re
from collections.abc import Sequence
from itertools import cycle

from dicepress.templating.colour_names import HUES, ColourNames, parse_colour

log = logging.getLogger(__name__)

_SPARE = (*HUES[:8], "teal", "sienna", "grey", "olive")


def seat_colours(
    seats: Sequence[str], listed: Sequence[str], known: ColourNames, place: str
) -> tuple[str, ...]:
    """The colour in a seat's name, else the one `listed` for it at `place`, else a spare one.

    The name comes first because it is printed on the piece, for all to compare.
    """
    named = _named(seats, known)
    asked = [colour.strip().lower() for colour in listed[: len(seats)]]
    asked += [""] * (len(seats) - len(asked))
    chosen = [
        own or (colour if colour and colour in known and colour not in named else "")
        for own, colour in zip(named, asked, strict=True)
    ]
    spare = cycle([colour for colour in _SPARE if colour not in chosen] or _SPARE)
    colours = tuple(colour or next(spare) for colour in chosen)
    for seat, (name, wish, colour) in enumerate(zip(seats, asked, colours, strict=True)):
        if wish and wish not in known:
            known.warn(wish, place, colour)
        elif wish and wish != colour:
            why = "as its name says" if named[seat] else f"as another seat is named after {wish}"
            log.warning(
                '%s: the seat "%s" is given %s here, but is drawn %s, %s. '
                "Make seats and colours agree.",
                *(place, name, wish, colour, why),
            )
        elif wish and colour in colours[:seat]:
            log.warning(
                '%s: the seats "%s" and "%s" are both %s, so their pieces look alike.',
                *(place, seats[colours.index(colour)], name, colour),
            )
    return colours


def _named(seats: Sequence[str], known: ColourNames) -> list[str]:
    """By seat, the colour that its name claims, or "". "Red 1" and "Red 2" claim none."""
    claims = [_colour_in(name.strip().lower(), known) for name in seats]
    return [
        claim if claims.count(claim) == 1 or claim == name.strip().lower() else ""
        for name, claim in zip(seats, claims, strict=True)
    ]


def _colour_in(name: str, known: ColourNames) -> str:
    """All of "Sky blue" is a colour, and one word of "Green team"."""
    words = re.findall(r"\w+", name)
    if name in (*HUES, *known.added):
        return name
    # No colour has so short a word, so "Player A" need not load the list of CSS names.
    if all(len(word) > 2 for word in words) and parse_colour(name):
        return name
    hues = [word for word in words if word in HUES]
    return hues[0] if len(hues) == 1 else ""
