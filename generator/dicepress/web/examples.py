"""A worked example: its title, the positions before and after the dice, and what happened."""

from markupsafe import Markup

from dicepress.book.blocks import Strip
from dicepress.book.marks import arrow
from dicepress.book.quotes import curled
from dicepress.book.strips import LABEL, strip_alt
from dicepress.press.drawing import Drawing
from dicepress.web.elements import element
from dicepress.web.setting import Setting
from dicepress.web.sizes import least_width, shown_width

# The widest positions that can stand side by side, in millimetres.
ON_A_PHONE, ON_A_DESKTOP = 34, 98


def example(strip: Strip, setting: Setting) -> Markup:
    shown, words = strip.example, setting.design.words
    label = element("span", words("example", kind=shown.kind), ": ")
    title = element("figcaption", label, _typeset(shown.title))
    story = shown.events[-1].text if shown.kind == "whole" else " ".join(shown.lines)
    told = [element("p", _typeset(story))]
    if not strip.after and shown.after_text:  # a game with no diagram has it in words
        positions = words("positions", before=shown.before_text, after=shown.after_text)
        told.append(element("p", element("em", _typeset(positions))))
    lesson = shown.note and element("p", _typeset(shown.note), class_="lesson")
    caption = element("div", element("div", *told), lesson, class_="story")
    return element("figure", title, _frames(strip, setting), caption, class_="example wide")


def _typeset(text: str) -> str:
    return LABEL.sub("\N{NO-BREAK SPACE}", curled(text))


def _frames(strip: Strip, setting: Setting) -> Markup:
    art, before, after = setting.art, strip.before, strip.after
    alt = strip_alt(setting.design.words, strip)
    throws = (element("span", *map(art.svg, throw)) for throw in strip.throws)
    dice = element("span", *throws, class_="dice") if strip.dice else Markup()
    if not (before and after):
        return dice and element("div", dice, class_="frames", role="img", aria_label=alt)
    pointer = art.svg(Drawing(8, 8, arrow((0.5, 4), (7.5, 4), setting.swatch.line)), kind="arrow")
    first, last = (art.svg(each, style=f"width:{shown_width(each)}") for each in (before, after))
    # One with large labels, or none, may shrink a little.
    widest = max(max(least_width(each), 0.7 * each.width) for each in (before, after))
    size = "small" if widest <= ON_A_PHONE else "medium" if widest <= ON_A_DESKTOP else "large"
    throw = element("span", dice, pointer, class_="throw")
    return element("div", first, throw, last, class_=f"frames {size}", role="img", aria_label=alt)
