"""The two-sheet trial for `--sides manual`: how to reload the pile, and which order backs need.

Printers differ in which side of the tray's paper they print, which end goes in first, and whether
they stack face up or down. The first two decide how the pile is reloaded, and only then is the
order known. So the trial has the user put the loading right before reading the order.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from dicepress.errors import InputError
from dicepress.press.drawing import BLACK, WHITE, Group, Item, Path, Text, tagged, trace
from dicepress.press.printer_words import LEFT, PrinterWords, with_bold
from dicepress.press.sheets.marks import FAINT, ruled
from dicepress.press.text import TextStyle, set_text
from dicepress.print_options import PrintOptions
from dicepress.shapes.packing import corners
from dicepress.shapes.plane import Box, shift

BODY = TextStyle("body", 10.5, floor=9, leading=1.25)
PICTURE = 19  # the height of the pile and the printer
STEPS = ("print_fronts", "lift", "reload", "print_backs")
RESULTS = (
    ("seen", "action"),
    ("seen_nothing", "action_other_side"),
    ("seen_upside_down", "action_other_end"),
    ("seen_back", "wrong_order"),
    ("seen_back", "right_order"),
)
TICKS = {  # by their left and right edges
    (0, 54): ("face_down", "face_up"),
    (56, 116): ("top_first", "bottom_first"),
    (118, 174): ("usual_order", "opposite_order"),
}


def trial_front(words: PrinterWords, options: PrintOptions) -> list[Item]:
    """All of sheet 1 below its title."""
    (width, height), window = options.page, _window(options)
    fonts, right, wide = words.loader.fonts, width - LEFT, width - 2 * LEFT
    room = Box(LEFT, height - 56, right, height - 40)
    why = set_text(fonts, with_bold(words("trial")), room, BODY, words.place("trial"))
    steps = partial(_steps, words, Box(LEFT, window.top + 3, right, height - 66))
    note = Text("", (width / 2, window.bottom + 2), "label", 8, anchor="middle")
    room = Box(LEFT, 45, right, window.bottom - 16)
    return [
        tagged("P", *why.items),
        words.heading("steps_heading", height - 62, wide),
        *_at_largest(steps),
        Path(trace(corners(window)), stroke=FAINT, width=0.3),
        tagged("P", words.line("window", note, wide - 4)),
        words.heading("results_heading", window.bottom - 13, wide),
        tagged("Table", *_at_largest(partial(_results, words, options.backs_reversed, room))),
        words.heading("ticks_heading", 33, wide),
        tagged("L", *_ticks(words, 24.5)),
    ]


def trial_back(words: PrinterWords, number: int, options: PrintOptions) -> Text:
    """In the page's middle, so that it lands in the front's box whichever way up it prints."""
    x, y = _window(options).centre
    style = Text("", (x, y - 3), "display", 28, anchor="middle")
    return words.line("trial_back", style, 140, number=number)


def _window(options: PrintOptions) -> Box:
    x, y = options.page[0] / 2, options.page[1] / 2
    return Box(LEFT, y - 13, 2 * x - LEFT, y + 13)


def _at_largest(set_in: Callable[[TextStyle], Iterator[Item]]) -> list[Item]:
    """Longer wordings make all the texts of a list or a table smaller together."""
    for style in (BODY, replace(BODY, size=9.5, floor=9.5), replace(BODY, size=8.5)):
        with suppress(InputError):
            return list(set_in(style))
    return list(set_in(replace(BODY, size=7.5)))


def _steps(words: PrinterWords, room: Box, style: TextStyle) -> Iterator[Item]:
    fonts, place, top, listed = words.loader.fonts, words.place(*STEPS), room.top, []
    for letter, key in zip("abcd", STEPS, strict=True):
        box = Box(LEFT + 6, room.bottom + PICTURE, room.right, top)
        text = set_text(fonts, with_bold(words(key, title=words("title"))), box, style, place)
        label = set_text(fonts, with_bold(f"*{letter}*"), room._replace(top=top), style)
        body = tagged("LBody", tagged("P", *text.items))
        listed.append(tagged("LI", tagged("Lbl", *label.items), body))
        top -= text.height + 3
    yield tagged("L", *listed)
    loading = Group(_loading(words), shift((room.left + room.right) / 2, (top + room.bottom) / 2))
    yield tagged("Figure", loading, alt=words("loading_alt"))


def _loading(words: PrinterWords) -> tuple[Item, ...]:
    """The pile on its way into the printer, seen from above, about the origin."""

    def label(key: str, room: float, x: float, y: float = -1) -> Text:
        return words.line(key, Text("", (x, y), "label", 8, anchor="middle"), room)

    sheet = Box(-42, -8, -18, 8)
    under = Box(sheet.left - 1.2, sheet.bottom - 1.2, sheet.right - 1.2, sheet.top - 1.2)
    return (
        *(Path(trace(corners(box)), WHITE, BLACK, 0.25) for box in (under, sheet)),
        ruled([((sheet.right, sheet.bottom), (sheet.right, sheet.top))], 0.9),
        label("blank_side_up", 22.5, sheet.centre[0]),
        ruled([((-15, 0), (15, 0)), ((12.5, 1.5), (15, 0), (12.5, -1.5))], 0.4),
        label("top_first", 31, -1, 2),
        Path(trace(corners(Box(18, -9, 42, 9))), FAINT),
        label("printer", 22.5, 30),
    )


def _results(words: PrinterWords, reverse: bool, room: Box, style: TextStyle) -> Iterator[Item]:
    fonts, place = words.loader.fonts, words.place(*(key for row in RESULTS for key in row))
    top, divide = room.top, LEFT + 56
    for number, (seen, action) in enumerate(RESULTS):
        back = words("trial_back", number=2 if action == "wrong_order" else 1)
        cells = (
            (words(seen, back=back), Box(room.left, room.bottom - 5, divide - 5, top - 2.2)),
            (words(action, reversed=reverse), Box(divide, room.bottom - 5, room.right, top - 2.2)),
        )
        texts = [set_text(fonts, with_bold(cell), box, style, place) for cell, box in cells]
        yield tagged("TR", *(tagged("TD" if number else "TH", *text.items) for text in texts))
        top -= max(text.height for text in texts) + 4.4
        yield Path(trace(((room.left, top), (room.right, top)), closed=False), None, FAINT, 0.2)


def _ticks(words: PrinterWords, y: float) -> Iterator[Item]:
    for (left, right), keys in TICKS.items():
        for row, key in enumerate(keys):
            x, base = LEFT + left, y - 6.5 * row
            yield Path(trace(corners(Box(x, base - 0.5, x + 3.6, base + 3.1))), None, BLACK, 0.25)
            text = words.line(key, Text("", (x + 5.6, base), "label", 10.5), right - left - 5.6)
            yield tagged("LI", tagged("LBody", tagged("P", text)))
