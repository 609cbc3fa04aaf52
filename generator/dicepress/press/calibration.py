"""The printer test: a scale check, and a vernier that reads off the offset for the backs.

Each line on the back is displaced from its partner on the front by the value of its label. Seen
against the light, the pair that lines up is labelled with the offset that the printer needs.
"""

from collections.abc import Iterator

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Text, tagged
from dicepress.press.feed_trial import LEFT, subheading, trial_back, trial_front
from dicepress.press.page_order import combined
from dicepress.press.piece import Sheet
from dicepress.press.sheets.legend import INCH, scale_strokes
from dicepress.press.sheets.marks import Stroke, ruled
from dicepress.press.text import Content, Span, TextStyle, set_text
from dicepress.print_options import MARGIN, PrintOptions
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, Matrix, shift

TITLE = "Printer test"
READINGS = [half / 2 for half in range(-8, 9)]
PITCH = 20  # page millimetres for each millimetre of offset: wide, so only one pair lines up


def calibration_sheets(loader: ArtLoader, options: PrintOptions) -> list[Sheet]:
    """In the order for printing. The backs move by the offset, so a second print tests it.

    Under `manual` the feed trial comes first. Both backs then have the vernier's lines, so that
    it can be read even if they land on the wrong sheets.
    """
    (width, height), manual = options.page, options.sides == "manual"
    scales, behind = _vernier(width)
    fronts = [[_corner_marks(width, height), *_sections(loader, options, height, scales)]]
    if manual:
        fronts.insert(0, trial_front(loader, options))
    leaves, colour = [], loader.swatch("cover").line
    for number, items in enumerate(fronts, 1):
        facts = f"Sheet {number} of {len(fronts)} · Plain paper · Print at 100%"
        front = (
            tagged("H1", Text(TITLE, (LEFT, height - 26), "display", 28, colour)),
            tagged("P", Text(facts, (LEFT, height - 33), "label", 9)),
            *items,
        )
        which = Text(
            "Back of sheet 1 of 1. Read it from the front.", (LEFT, height - 31), "label", 8
        )
        back = (
            tagged("H1", Text(TITLE, (LEFT, height - 26), "display", 11, colour)),
            tagged("P", trial_back(number, options) if manual else which),
            tagged("Figure", behind, alt="Lines that show through behind the X and Y scales."),
        )
        moved = Group(back, shift(*options.offset))
        leaves.append(
            [
                Sheet(Drawing(width, height, front), "paper"),
                Sheet(Drawing(width, height, (moved,)), "paper", side="back"),
            ]
        )
    return combined(leaves, options)


def _vernier(width: float) -> tuple[Item, Item]:
    """The scales for the front, and the lines for the back."""
    x_scale = (width / 2 - 6, 24.0)  # the zero of each scale, on the edge where its lines start
    y_scale = (width - 24, 128.0)
    front: list[Item] = []
    seen_behind: list[Stroke] = []
    lines: list[Stroke] = []
    for value in READINGS:
        label, font = f"{value:g}".replace("-", "−"), "label" if value % 1 else "label-bold"
        x, y = x_scale[0] + PITCH * value, x_scale[1]
        lines.append(((x, y), (x, y + 9)))
        seen_behind.append(((x - value, y - 10), (x - value, y + 4.5)))
        front.append(Text(label, (x, y + 10.5), font, 8, anchor="middle"))
        x, y = y_scale[0], y_scale[1] + PITCH * value
        lines.append(((x - 9, y), (x, y)))
        seen_behind.append(((x - 4.5, y + value), (x + 10, y + value)))
        front.append(Text(label, (x - 10.5, y - 1), font, 8, anchor="end"))
    front += [
        ruled(lines, 0.35),
        Text("X", (x_scale[0], x_scale[1] + 16), "display", 18, anchor="middle"),
        Text("Y", (y_scale[0] - 19, y_scale[1] - 2), "display", 18, anchor="middle"),
    ]
    alt = (
        "The X scale along the foot of the sheet, and the Y scale up its right side. Each has "
        f"{len(READINGS)} lines, from minus {-READINGS[0]:g} to {READINGS[-1]:g} in halves."
    )
    behind = Group((ruled(seen_behind, 0.35),), Matrix(a=-1, e=width))
    return tagged("Figure", *front, alt=alt), behind


def _sections(loader: ArtLoader, options: PrintOptions, height: float, scales: Item) -> list[Item]:
    x, y = options.offset
    so_far = f" This sheet was made with --offset {x:g},{y:g}: add your readings to that."
    backing = (
        "Print the backs as sheet 1 tells you."
        if options.sides == "manual"
        else "Print the next page on the back of this one. Choose “flip on long edge”, or put "
        "the sheet back by hand, turned over sideways."
    )
    sections: list[tuple[float, str, Content]] = [
        (
            46,
            "1. Check the size",
            "Lay a ruler on these scales. If they are short, print again with “Actual size” or "
            "“100%” chosen, and “Fit to page” off. If a corner mark is missing, your printer "
            "needs wider margins than these sheets leave.",
        ),
        (
            104,
            "2. Line up the backs",
            [
                "This is only for ",
                Span("--sides duplex", font="label-bold"),
                " and ",
                Span("--sides manual", font="label-bold"),
                ". Pieces that fold over need no offset.\n\n"
                f"{backing} Both titles should be at the top."
                "\n\nHold the sheet up to a window, with this side towards you. On the X scale, "
                "find the line that runs straight on into a line on the back, and note its "
                "number. Do the same on the Y scale.\n\n"
                "Build again with those two numbers. For X = 1.5 and Y = −2, type ",
                Span("--offset\N{NO-BREAK SPACE}1.5,-2", font="label-bold"),
                ". It moves the backs right and up by so many millimetres, and this test should "
                f"then read 0 and 0.{so_far if x or y else ''}\n\n"
                "If the readings change from sheet to sheet, add ",
                Span("--bleed\N{NO-BREAK SPACE}3", font="label-bold"),
                ", or fold instead.",
            ],
        ),
    ]
    figures = Group((_rulers(),), shift(LEFT + 1, height - 80)), scales
    items: list[Item] = []
    for (down, heading, text), room, figure in zip(sections, (22, 92), figures, strict=True):
        top = height - down
        box = Box(LEFT, top - 3 - room, LEFT + 128, top - 3)
        items += [subheading(loader, heading, top), *_paragraphs(loader, text, box), figure]
    return [*items, _blanks(height - 206)]


def _paragraphs(loader: ArtLoader, text: Content, box: Box) -> Iterator[Item]:
    """Set as one, so that they shrink together, and then parted at the empty lines."""
    block = set_text(loader.fonts, text, box, TextStyle("body", 10.5, leading=1.3))
    lines: list[Text] = []
    for line in (item for item in block.items if isinstance(item, Text)):
        if lines and lines[-1].at[1] - line.at[1] > 2 * block.size * PT:
            yield tagged("P", *lines)
            lines = []
        lines.append(line)
    yield tagged("P", *lines)


def _blanks(y: float) -> Item:
    blanks = [((LEFT + 10, y), (LEFT + 35, y)), ((LEFT + 55, y), (LEFT + 80, y))]
    labels = (
        Text(f"{axis} =", (LEFT + at, y), "display", 15) for axis, at in (("X", 0), ("Y", 45))
    )
    alt = "Two blanks in which to write your numbers, X and Y."
    return tagged("Figure", *labels, ruled(blanks, 0.2), alt=alt)


def _rulers() -> Item:
    strokes = scale_strokes(1, 100, {10: 4.5, 5: 3.2, 1: 2})
    strokes += scale_strokes(INCH / 8, 32, {8: -4.5, 4: -3.2, 1: -2})
    labels = [(mm, 5.8, f"{mm} mm" if mm == 100 else str(mm)) for mm in range(0, 101, 10)]
    inches = [(n * INCH, -7.8, f"{n} in" if n == 4 else str(n)) for n in range(5)]
    texts = (Text(label, (x, y), "label", 8, anchor="middle") for x, y, label in labels + inches)
    alt = "Two scales along one line: 100 millimetres above it, and 4 inches below."
    return tagged("Figure", ruled(strokes, 0.18), *texts, alt=alt)


def _corner_marks(width: float, height: float) -> Path:
    """Marks at the limits of what any sheet prints."""
    box = grown(Box(0, 0, width, height), -MARGIN - 0.2)
    angles = (
        [(x + (5 if x == box.left else -5), y), (x, y), (x, y + (5 if y == box.bottom else -5))]
        for x, y in corners(box)
    )
    return ruled(angles, 0.3)
