"""A worked example: its title, the positions before and after the dice, and what happened."""

from markupsafe import Markup

from dicepress.book.blocks import Strip
from dicepress.book.marks import arrow
from dicepress.book.strips import _typeset as typeset
from dicepress.press.drawing import Drawing
from dicepress.web.elements import element
from dicepress.web.setting import Setting
from dicepress.web.sizes import least_width, shown_width

# The widest positions that can stand side by side, in millimetres.
ON_A_PHONE, ON_A_DESKTOP = 34, 80


def example(strip: Strip, setting: Setting) -> Markup:
    shown, words = strip.example, setting.design.words
    caption = element(
        "figcaption",
        element("p", words("example", kind=shown.kind), class_="label"),
        element("p", typeset(shown.title), class_="title"),
        shown.note and element("p", typeset(shown.note), class_="lesson"),
        class_="side",
    )
    story = shown.events[-1].text if shown.kind == "whole" else " ".join(shown.lines)
    body = [_frames(strip, setting), element("p", typeset(story))]
    if not strip.after and shown.after_text:  # a game with no diagram has it in words
        positions = words("positions", before=shown.before_text, after=shown.after_text)
        body.append(element("p", element("em", typeset(positions))))
    return element("figure", caption, element("div", *body, class_="body"), class_="example wide")


def _frames(strip: Strip, setting: Setting) -> Markup:
    art, before, after = setting.art, strip.before, strip.after
    throws = (element("span", *map(art.svg, throw)) for throw in strip.throws)
    dice = element("span", *throws, class_="dice") if strip.dice else Markup()
    if not (before and after):
        return dice and element("div", dice, aria_hidden="true")  # the story names each roll
    pointer = Drawing(8, 8, arrow((0.5, 4), (7.5, 4), setting.swatch.line))
    first, last = (art.svg(each, style=f"width:{shown_width(each)}") for each in (before, after))
    widest = max(max(least_width(each), 0.7 * each.width) for each in (before, after))
    kind = "small" if widest <= ON_A_PHONE else "medium" if widest <= ON_A_DESKTOP else "large"
    return element(
        "div",
        first,
        element("span", dice, art.svg(pointer, kind="arrow"), class_="throw"),
        last,
        class_=f"frames {kind}",
        role="img",
        aria_label=setting.design.words(
            "positions", before=strip.example.before_text, after=strip.example.after_text
        ),
    )
