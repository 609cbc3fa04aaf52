"""The printer test: a scale check, and a vernier that reads off the offset for the backs.

Each line on the back is displaced from its partner on the front by the value of its label. Seen
against the light, the pair that lines up is labelled with the offset that the printer needs.
"""

from collections.abc import Iterator
from dataclasses import replace

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, PT, Drawing, Group, Item, Path, Text, rounded, tagged
from dicepress.press.feed_trial import trial_back, trial_front
from dicepress.press.folio import folio_at_foot
from dicepress.press.lines import fitted_line, phrase
from dicepress.press.page_order import combined
from dicepress.press.piece import Sheet
from dicepress.press.printer_words import LEFT, PrinterWords, with_bold
from dicepress.press.sheets.legend import INCH, scale_strokes
from dicepress.press.sheets.marks import Stroke, ruled
from dicepress.press.text import TextStyle, set_text
from dicepress.print_options import MARGIN, PrintOptions
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, Matrix, shift

WIDE = 128  # the column of text, beside the Y scale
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
    words, sheets = PrinterWords(loader, for_family), loader.words("sheets")
    scales, behind = _vernier(words, width)
    one_sided = for_family and not options.two_sided
    checks = [*_size_check(words, height)]
    if one_sided:
        checks += _other_checks(words, height)
    else:
        checks += *_lining_up(words, options, height - 104), scales, _blanks(words, height - 206)
    fronts = [[_corner_marks(width, height), *checks]]
    if manual:
        fronts.insert(0, trial_front(words, options))
    leaves, colour, folio = [], loader.swatch("cover").line, folio_at_foot(width - 9)
    title, wide = Text("", (LEFT, height - 26), "display", 28, colour), width - 2 * LEFT
    for number, items in enumerate(fronts, 1):
        count = sheets("count", number=number, total=len(fronts))
        facts = Text(
            sheets("facts", sheet=count, stock=sheets("paper")), (LEFT, height - 33), "label", 9
        )
        front = (
            tagged("H1", words.line("title", title, wide)),
            tagged(
                "P", fitted_line(loader.fonts, facts, wide, sheets.place("facts", "paper", "count"))
            ),
            *items,
        )
        which = words.line("only_back", Text("", (LEFT, height - 31), "label", 8), wide)
        back = (
            tagged("H1", words.line("title", replace(title, size=11), wide)),
            tagged("P", trial_back(words, number, options) if manual else which),
            tagged("Figure", behind, alt=words("behind_alt")),
        )
        moved = Group(back, shift(*options.offset))
        leaf = [
            Sheet(Drawing(width, height, front), "paper", folio=folio),
            Sheet(Drawing(width, height, (moved,)), "paper", side="back", folio=folio),
        ]
        leaves.append(leaf[:1] if one_sided else leaf)
    return combined(leaves, options)


def _vernier(words: PrinterWords, width: float) -> tuple[Item, Item]:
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
    alt = words("scales_alt", count=len(READINGS), most=f"{READINGS[-1]:g}")
    behind = Group((ruled(seen_behind, 0.35),), Matrix(a=-1, e=width))
    return tagged("Figure", *front, alt=alt), behind


def _section(
    words: PrinterWords, key: str, top: float, room: float, **context: object
) -> list[Item]:
    box, text = Box(LEFT, top - 3 - room, LEFT + WIDE, top - 3), words.paragraphs(key, **context)
    place = words.place(key, *(["reading"] if "reading" in context else []))
    return [
        words.heading(f"{key}_heading", top, WIDE),
        *_paragraphs(words.loader, text, box, place),
    ]


def _size_check(words: PrinterWords, height: float) -> list[Item]:
    rulers = Group((_rulers(words),), shift(LEFT + 1, height - 80))
    return [*_section(words, "size", height - 46, 22), rulers]


def _other_checks(words: PrinterWords, height: float) -> list[Item]:
    """For a kit that is printed on one side."""
    (wide, tall), top = BANK_CARD, height - 118
    box = Box(LEFT, top - tall, LEFT + wide, top)
    outline = Path(rounded(box, 3.2), stroke=BLACK, width=0.25)
    label = words.line("bank_card", Text("", box.centre, "label", 9, anchor="middle"), wide - 6)
    return [
        *_section(words, "no_ruler", height - 104, 10),
        tagged("Figure", outline, label, alt=words("bank_card_alt")),
        *_section(words, "feeding_card", height - 188, 40),
    ]


def _lining_up(words: PrinterWords, options: PrintOptions, top: float) -> list[Item]:
    minus = "−" if words.in_kit else "-"  # a number to read, or one to type
    x, y = (f"{each:g}".replace("-", minus) for each in options.offset)
    reading = words.paragraphs("reading", manual=options.sides == "manual")
    return _section(words, "backs", top, 92, reading=reading, moved=any(options.offset), x=x, y=y)


def _paragraphs(loader: ArtLoader, text: str, box: Box, place: str) -> Iterator[Item]:
    """Set as one, so that they shrink together, and then parted at the empty lines."""
    block = set_text(
        loader.fonts, with_bold(text), box, TextStyle("body", 10.5, leading=1.3), place
    )
    lines: list[Text] = []
    for line in (item for item in block.items if isinstance(item, Text)):
        if lines and lines[-1].at[1] - line.at[1] > 2 * block.size * PT:
            yield tagged("P", *lines)
            lines = []
        lines.append(line)
    yield tagged("P", *lines)


def _blanks(words: PrinterWords, y: float) -> Item:
    blanks = [((LEFT + 10, y), (LEFT + 35, y)), ((LEFT + 55, y), (LEFT + 80, y))]
    labels = (
        Text(f"{axis} =", (LEFT + at, y), "display", 15) for axis, at in (("X", 0), ("Y", 45))
    )
    return tagged("Figure", *labels, ruled(blanks, 0.2), alt=words("blanks_alt"))


def _rulers(words: PrinterWords) -> Item:
    def label(text: str, x: float, y: float) -> Text:
        return Text(text, (x, y), "label", 8, anchor="middle")

    def last(key: str, number: int, x: float, y: float, room: float) -> Text:
        text, place = phrase(words.loader.words("sheets"), key, number=number)
        return fitted_line(words.loader.fonts, label(text, x, y), room, place)

    strokes = scale_strokes(1, 100, {10: 4.5, 5: 3.2, 1: 2})
    strokes += scale_strokes(INCH / 8, 32, {8: -4.5, 4: -3.2, 1: -2})
    texts = (
        *(label(str(mm), mm, 5.8) for mm in range(0, 100, 10)),
        last("millimetres", 100, 100, 5.8, 15),
        *(label(str(n), n * INCH, -7.8) for n in range(4)),
        last("inches", 4, 4 * INCH, -7.8, 40),
    )
    return tagged("Figure", ruled(strokes, 0.18), *texts, alt=words("rulers_alt"))


def _corner_marks(width: float, height: float) -> Path:
    """Marks at the limits of what any sheet prints."""
    box = grown(Box(0, 0, width, height), -MARGIN - 0.2)
    angles = (
        [(x + (5 if x == box.left else -5), y), (x, y), (x, y + (5 if y == box.bottom else -5))]
        for x, y in corners(box)
    )
    return ruled(angles, 0.3)
