"""The two-sheet trial for `--sides manual`: how to reload the pile, and which order backs need.

Printers differ in which side of the tray's paper they print, which end goes in first, and whether
they stack face up or down. The first two decide how the pile is reloaded, and only then is the
order known. So the trial has the user put the loading right before reading the order.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, WHITE, Group, Item, Path, Text, tagged, trace
from dicepress.press.sheets.marks import FAINT, ruled
from dicepress.press.text import Span, TextStyle, set_text
from dicepress.print_options import PrintOptions
from dicepress.shapes.packing import corners
from dicepress.shapes.plane import Box, shift

LEFT = 18.0
BODY = TextStyle("body", 10.5, floor=9, leading=1.25)
FLAG = "--reverse-backs"


class _Words(NamedTuple):
    """What differs between the test's own file and the kit's copy, which names no option."""

    fronts: str  # where they are
    backs: str
    right: str  # what to do if the order is
    wrong: str
    orders: tuple[str, str]  # to tick


_FOR_FAMILY = _Words(
    "They are this page and the next.",
    "They are headed “Printer test”, and come after all the file’s fronts.",
    "*Change nothing.*",
    "*Print the backs in the opposite order*: most print dialogues can reverse it. Or ask whoever "
    "made this file for a copy with its backs reversed.",
    ("Backs in the usual order", "Backs in the opposite order"),
)


def _for_builder(options: PrintOptions) -> _Words:
    if options.backs_reversed:
        right = f"*Keep {FLAG}*, which this test was built with."
        wrong = (
            f"*Drop {FLAG}* when you build, and take reverse_backs out of kit.toml if it is there."
        )
    else:
        right = f"*Do not add {FLAG}.*"
        wrong = (
            f"*Add {FLAG}* when you build, or put reverse_backs = true under [print] in kit.toml."
        )
    orders = f"Without {FLAG}", f"With {FLAG}"
    return _Words("They are pages 1 and 2.", "They are pages 3 and 4.", right, wrong, orders)


def trial_front(loader: ArtLoader, options: PrintOptions, for_family: bool) -> list[Item]:
    """All of sheet 1 below its title."""
    words = _FOR_FAMILY if for_family else _for_builder(options)
    (width, height), window = options.page, _window(options)
    note = "If anything else is printed in this box, the backs printed over the fronts."
    why = (
        "Printers differ in how they feed and stack paper. This trial shows how to reload yours, "
        "so that every back lands on its own front. You need to do it only once."
    )
    return [
        tagged(
            "P", *set_text(loader.fonts, why, Box(LEFT, 0, width - LEFT, height - 40), BODY).items
        ),
        subheading(loader, "1. Print both sheets, and then their backs", height - 62),
        *_steps(loader, words, Box(LEFT, window.top + 3, width - LEFT, height - 66)),
        Path(trace(corners(window)), stroke=FAINT, width=0.3),
        tagged("P", Text(note, (width / 2, window.bottom + 2), "label", 8, anchor="middle")),
        subheading(loader, "2. Turn this sheet over sideways", window.bottom - 13),
        tagged("Table", *_results(loader, words, Box(LEFT, 45, width - LEFT, window.bottom - 16))),
        subheading(loader, "3. Tick what worked, and keep this sheet", 33),
        tagged("L", *_ticks(words, 24.5)),
    ]


def subheading(loader: ArtLoader, words: str, y: float) -> Item:
    return tagged("H2", Text(words, (LEFT, y), "display", 15, loader.swatch("cover").line))


def trial_back(number: int, options: PrintOptions) -> Text:
    """In the page's middle, so that it lands in the front's box whichever way up it prints."""
    x, y = _window(options).centre
    return Text(f"Back of sheet {number}", (x, y - 3), "display", 28, anchor="middle")


def _window(options: PrintOptions) -> Box:
    x, y = options.page[0] / 2, options.page[1] / 2
    return Box(LEFT, y - 13, 2 * x - LEFT, y + 13)


def _rich(text: str) -> list[Span]:
    """Words between asterisks are bold."""
    parts = enumerate(text.split("*"))
    return [Span(part, font="label-bold" if n % 2 else None) for n, part in parts if part]


def _steps(loader: ArtLoader, words: _Words, room: Box) -> Iterator[Item]:
    steps = (
        f"Print the *two fronts*, on one side only. {words.fronts}",
        "Lift out the *whole pile* as it lies. Keep its sheets in the same order.",
        "Put the pile back in the tray *face down*, with the *top edge* of the pages going into "
        "the printer *first*. In an upright tray, face down means facing away from you.",
        f"Print the *two backs*, with the same print settings. {words.backs}",
    )
    top, listed = room.top, []
    for letter, step in zip("abcd", steps, strict=True):
        text = set_text(loader.fonts, _rich(step), room._replace(left=LEFT + 6, top=top), BODY)
        label = set_text(loader.fonts, _rich(f"*{letter}*"), room._replace(top=top), BODY)
        body = tagged("LBody", tagged("P", *text.items))
        listed.append(tagged("LI", tagged("Lbl", *label.items), body))
        top -= text.height + 3
    yield tagged("L", *listed)
    loading = Group(_loading(), shift((room.left + room.right) / 2, (top + room.bottom) / 2))
    alt = "The pile goes into the printer with its blank side up and its top edge first."
    yield tagged("Figure", loading, alt=alt)


def _loading() -> tuple[Item, ...]:
    """The pile on its way into the printer, seen from above, about the origin."""

    def label(words: str, x: float, y: float = -1) -> Text:
        return Text(words, (x, y), "label", 8, anchor="middle")

    sheet = Box(-42, -8, -18, 8)
    under = Box(sheet.left - 1.2, sheet.bottom - 1.2, sheet.right - 1.2, sheet.top - 1.2)
    return (
        *(Path(trace(corners(box)), WHITE, BLACK, 0.25) for box in (under, sheet)),
        ruled([((sheet.right, sheet.bottom), (sheet.right, sheet.top))], 0.9),
        label("Blank side up", sheet.centre[0]),
        ruled([((-15, 0), (15, 0)), ((12.5, 1.5), (15, 0), (12.5, -1.5))], 0.4),
        label("Top edge first", -1, 2),
        Path(trace(corners(Box(18, -9, 42, 9))), FAINT),
        label("Printer", 30),
    )


def _results(loader: ArtLoader, words: _Words, room: Box) -> Iterator[Item]:
    right, wrong = words.right, words.wrong
    again = "Try again on fresh paper, and reload the pile"
    rows = (
        ("*What you see*", "*What to do: use the first line that fits*"),
        ("Nothing: the backs printed over the fronts", f"{again} the *other side up*."),
        ("Words that are upside down", f"{again} with its *other end first*."),
        ("“Back of sheet 2”", f"The order is wrong. {wrong} Reload just as you did this time."),
        ("“Back of sheet 1”", f"The order is right. {right} Reload every pile in this way."),
    )
    top, divide = room.top, LEFT + 56
    for number, (seen, action) in enumerate(rows):
        cells = (
            (seen, Box(room.left, room.bottom - 5, divide - 5, top - 2.2)),
            (action, Box(divide, room.bottom - 5, room.right, top - 2.2)),
        )
        texts = [set_text(loader.fonts, _rich(cell), box, BODY) for cell, box in cells]
        yield tagged("TR", *(tagged("TD" if number else "TH", *text.items) for text in texts))
        top -= max(text.height for text in texts) + 4.4
        yield Path(trace(((room.left, top), (room.right, top)), closed=False), None, FAINT, 0.2)


def _ticks(words: _Words, y: float) -> Iterator[Item]:
    choices: Sequence[tuple[float, str, str]] = (
        (0, "Face down", "Face up"),
        (56, "Top edge first", "Bottom edge first"),
        (118, *words.orders),
    )
    for across, *labels in choices:
        for row, label in enumerate(labels):
            x, base = LEFT + across, y - 6.5 * row
            yield Path(trace(corners(Box(x, base - 0.5, x + 3.6, base + 3.1))), None, BLACK, 0.25)
            text = tagged("P", Text(label, (x + 5.6, base), "label", 10.5))
            yield tagged("LI", tagged("LBody", text))
