"""The printer test: a scale check, and a vernier that reads off the offset for the backs.

Each line on the back is displaced from its partner on the front by the value of its label. Seen
against the light, the pair that lines up is labelled with the offset that the printer needs.
"""

from collections.abc import Iterator

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, PT, Drawing, Group, Item, Path, Text, rounded, tagged
from dicepress.press.feed_trial import LEFT, subheading, trial_back, trial_front
from dicepress.press.folio import folio_at_foot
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
BANK_CARD = (85.6, 53.98)
PITCH = 20  # page millimetres for each millimetre of offset: wide, so only one pair lines up


def calibration_sheets(
    loader: ArtLoader, options: PrintOptions, for_family: bool = False
) -> list[Sheet]:
    """In the order for printing. The backs move by the offset, so a second print tests it.

    Under `manual` the feed trial comes first. Both backs then have the vernier's lines, so that
    it can be read even if they land on the wrong sheets. A copy `for_family` names no option,
    and tests backs only if the kit prints some.
    """
    (width, height), manual = options.page, options.sides == "manual"
    scales, behind = _vernier(width)
    one_sided = for_family and not options.two_sided
    checks = [*_size_check(loader, height)]
    if one_sided:
        checks += _other_checks(loader, height)
    else:
        checks += _section(
            loader, "2. Line up the backs", _lining_up(options, for_family), height - 104, 92
        )
        checks += scales, _blanks(height - 206)
    fronts = [[_corner_marks(width, height), *checks]]
    if manual:
        fronts.insert(0, trial_front(loader, options, for_family))
    leaves, colour, folio = [], loader.swatch("cover").line, folio_at_foot(width - 9)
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
        leaf = [
            Sheet(Drawing(width, height, front), "paper", folio=folio),
            Sheet(Drawing(width, height, (moved,)), "paper", side="back", folio=folio),
        ]
        leaves.append(leaf[:1] if one_sided else leaf)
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


def _section(loader: ArtLoader, heading: str, text: Content, top: float, room: float) -> list[Item]:
    box = Box(LEFT, top - 3 - room, LEFT + 128, top - 3)
    return [subheading(loader, heading, top), *_paragraphs(loader, text, box)]


def _size_check(loader: ArtLoader, height: float) -> list[Item]:
    text = (
        "Lay a ruler on these scales. If they are short, print again with “Actual size” or "
        "“100%” chosen, and “Fit to page” off. If a corner mark is missing, your printer "
        "needs wider margins than these sheets leave."
    )
    rulers = Group((_rulers(),), shift(LEFT + 1, height - 80))
    return [*_section(loader, "1. Check the size", text, height - 46, 22), rulers]


def _other_checks(loader: ArtLoader, height: float) -> list[Item]:
    """For a kit that is printed on one side."""
    (wide, tall), top = BANK_CARD, height - 118
    box = Box(LEFT, top - tall, LEFT + wide, top)
    outline = Path(rounded(box, 3.2), stroke=BLACK, width=0.25)
    label = Text("Lay a bank card here", box.centre, "label", 9, anchor="middle")
    no_ruler = "A bank card should cover this outline exactly, with no line showing beyond it."
    card = (
        "Print this page again on one sheet of your card. If it jams or creases, look for a tray "
        "at the back of the printer, or a setting for thick paper.\n\n"
        "If it still will not feed, print flat pieces on paper and glue them to a cereal box."
    )
    return [
        *_section(loader, "2. If you have no ruler", no_ruler, height - 104, 10),
        tagged("Figure", outline, label, alt="An outline the size of a bank card."),
        *_section(loader, "3. Try your card", card, height - 188, 40),
    ]


def _lining_up(options: PrintOptions, for_family: bool) -> Content:
    x, y = options.offset
    backing = (
        "Print the backs as sheet 1 tells you."
        if options.sides == "manual"
        else "Print the next page on the back of this one. Choose “flip on long edge”, or put "
        "the sheet back by hand, turned over sideways."
    )
    reading = (
        f"{backing} Both titles should be at the top."
        "\n\nHold the sheet up to a window, with this side towards you. On the X scale, "
        "find the line that runs straight on into a line on the back, and note its "
        "number. Do the same on the Y scale.\n\n"
    )
    if for_family:
        moved = f"X = {x:g} and Y = {y:g}".replace("-", "−")
        so_far = f" This copy’s backs are already moved by {moved}: add your numbers to those."
        return (
            f"{reading}If both are 0 or close to it, you are ready to print. If not, give the two "
            "numbers to whoever made this file, and ask for a copy with its backs moved by that "
            f"much.{so_far if x or y else ''}\n\n"
            "If the numbers change from sheet to sheet, ask instead for a copy that prints on one "
            "side only, with pieces that fold over."
        )
    so_far = f" This sheet was made with --offset {x:g},{y:g}: add your readings to that."
    return [
        "This is only for ",
        Span("--sides duplex", font="label-bold"),
        " and ",
        Span("--sides manual", font="label-bold"),
        f". Pieces that fold over need no offset.\n\n{reading}"
        "Build again with those two numbers. For X = 1.5 and Y = −2, type ",
        Span("--offset\N{NO-BREAK SPACE}1.5,-2", font="label-bold"),
        ". It moves the backs right and up by so many millimetres, and this test should "
        f"then read 0 and 0.{so_far if x or y else ''}\n\n"
        "If the readings change from sheet to sheet, add ",
        Span("--bleed\N{NO-BREAK SPACE}3", font="label-bold"),
        ", or fold instead.",
    ]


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
