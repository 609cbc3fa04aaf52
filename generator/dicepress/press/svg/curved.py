"""Text on a path. svglib would place the letters by their own widths, with no kerning."""

from collections.abc import Callable
from typing import Any

from dicepress.press.drawing import PT
from dicepress.press.fonts import ANCHORS, Fonts
from dicepress.press.svg.font_choice import role_for
from dicepress.press.svg.lettering import Run
from dicepress.press.svg.libraries import shapes, svglib
from dicepress.press.svg.styles import Styles
from dicepress.press.svg.vectors import Converted
from dicepress.shapes.plane import Box


def letters_along(
    path: Any, node: Any, styles: Styles, fonts: Fonts, warn: Callable[[str], None]
) -> Any:
    """A <textPath> as a group of letters. `path` is svglib's sampler, or None for an empty one."""
    group = shapes.Group()
    if path is None:
        return group
    style, em = styles.inherited(node), styles.findFontSize(node)
    role, size, paint = role_for(fonts, style)[0], em / PT, styles.paint(node, is_text=True)
    text = "".join(part or "" for _, part, _ in svglib.iter_text_node(node, False))
    along = _start(node.etree_element.get("startOffset", "").strip(), path.length, styles, warn)
    along -= ANCHORS.get(style.get("text-anchor", ""), 0) * fonts.width(text, role, size)
    last = ""
    for letter in "".join(run for _, run in fonts.runs(text, role)):
        width = fonts.width(letter, role, size)
        along += fonts.joint(last, letter, role, size) + width
        last = letter
        if middle := path.at(along - width / 2):  # a letter past either end is left out
            run = Run(-width / 2, 0, letter, role, size, 0, paint)
            turned = shapes.Group(Converted(Box(0, 0, 0, 0), [run]))
            turned.translate(*middle[:2])
            turned.rotate(middle[2])
            group.add(turned)
    return group


def _start(offset: str, whole: float, styles: Styles, warn: Callable[[str], None]) -> float:
    try:
        if offset.endswith("%"):
            return float(offset[:-1]) / 100 * whole
        return styles.length(offset or "0", "startOffset")
    except ValueError:
        warn(f'startOffset "{offset[:40]}" is left out. Write a length, or a share such as 50%.')
        return 0
