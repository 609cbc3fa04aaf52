"""A paragraph's spans: styled words, links, icons and the marks of rulings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from markupsafe import Markup

from dicepress.book.ruling_marks import Mark, is_mark
from dicepress.press.text import Effects, Span
from dicepress.web.elements import element, escaped, joined
from dicepress.web.setting import Setting

MOST_HELD = 5  # spans; a longer run might not fit across a phone
_FIRST_WORD, _LAST_WORD = re.compile(r"[^ \n]{0,16}"), re.compile(r"[^ \n]{0,16}\Z")


def inline(spans: Sequence[Span], setting: Setting) -> Markup:
    parts = []
    for link, run in groupby(spans, lambda span: None if is_mark(span) else span.link):
        words, href = _words(list(run), setting), link and setting.anchors.href(str(link))
        parts.append(element("a", words, href=str(href)) if href else words)
    return joined(parts)


def plain(spans: Sequence[Span]) -> str:
    return " ".join("".join(span.text or span.alt for span in spans).split())


def _words(spans: Sequence[Span], setting: Setting) -> Markup:
    parts = []
    for held, run in groupby(_held(spans), lambda pair: pair[1]):
        each = [_span(span, setting) for span, _ in run]
        whole = held and 1 < len(each) <= MOST_HELD
        parts.append(element("span", *each, class_="held") if whole else joined(each))
    return joined(parts)


def _held(spans: Sequence[Span]) -> Iterator[tuple[Span, bool]]:
    """A browser would end a line between an icon and the word or the full stop that touches it."""
    drawn = [False, *(bool(span.drawing) or is_mark(span) for span in spans), False]
    for index, span in enumerate(spans, 1):
        if drawn[index]:
            yield span, True
            continue
        first = _FIRST_WORD.findall(span.text)[0] if drawn[index - 1] else ""
        rest = span.text[len(first) :]
        last = _LAST_WORD.findall(rest)[0] if drawn[index + 1] else ""
        for text, held in ((first, True), (rest.removesuffix(last), False), (last, True)):
            if text:
                yield replace(span, text=text), held


def _span(span: Span, setting: Setting) -> Markup:
    if isinstance(span.link, Mark):
        return mark(span.link, setting)
    if drawing := span.drawing:
        width = span.height * drawing.width / drawing.height
        return setting.art.svg(drawing, span.alt, f"width:{width:.3g}em", "icon")
    html = Markup("<br>").join(map(escaped, span.text.split("\n")))
    effects = span.effects or Effects()
    names = {
        "code": span.font == "code",
        "kbd": effects.key,
        "em": span.italic,
        "strong": span.bold,
        "s": effects.struck,
        "u": effects.underlined,
        "mark": effects.marked,
        "sup": effects.script > 0,
        "sub": effects.script < 0,
    }
    for name, wanted in names.items():
        html = element(name, html) if wanted else html
    return html


def mark(shown: Mark, setting: Setting) -> Markup:
    words, href = setting.design.words, setting.anchors.href(shown.target)
    return element(
        "a" if href else "span",
        shown.letter or words("ours"),
        class_="mark" if shown.letter else "mark badge",
        href=href,
        role=None if href else "img",
        aria_label=words("ruling_alt", letter=shown.letter),
    )
