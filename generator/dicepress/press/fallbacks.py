"""The fonts to try, in order, for a character that a role's own font lacks."""

import unicodedata
from collections.abc import Iterator

from dicepress.press.font_roles import (
    BOLD,
    FALLBACK,
    SEMIBOLD,
    FontRoles,
    family_and_style,
    varied,
)

_FIRA, _INTER = "fontpkg_fira_sans:files/FiraSans", "fontpkg_inter:files/Inter"
_SOURCE_SANS = "fontpkg_source_sans_3:files/SourceSans3"
# These follow the theme's own list. Each has values for its axes.
TEXT: dict[str, dict[str, float]] = {
    f"{_FIRA}-Regular.ttf": {},
    f"{_INTER}[opsz,wght].ttf": {},
    f"{_SOURCE_SANS}[wght].ttf": {"wght": 200},
}
STYLES = (
    f"{_FIRA}-Italic.ttf",
    f"{_FIRA}-SemiBold.ttf",
    f"{_FIRA}-SemiBoldItalic.ttf",
    f"{_INTER}-Italic[opsz,wght].ttf",
    f"{_SOURCE_SANS}-Italic[wght].ttf",
)
# Source Serif Pro's italics have no Greek or Cyrillic. Its next edition has them.
SERIF_ITALIC = "fontpkg_source_serif_4:files/SourceSerif4-Italic[opsz,wght].ttf"
SERIF_TEXT_SIZE = 20  # the optical size that is drawn like Source Serif Pro
EMOJI = "manimgx_fonts:NotoEmoji[wght].ttf"
EMOJI_WEIGHT = 500  # its regular lines are too fine for a card's small print
SYMBOLS = ("ziafont:fonts/DejaVuSans.ttf", "manimgx_fonts:NotoSansSymbols[wght].ttf")


def fallbacks_for(letter: str, role: str, roles: FontRoles) -> Iterator[str]:
    """Their roles. `letter` is a character, or an emoji of several."""
    _, bold, italic = family_and_style(role)
    names = list(dict.fromkeys((*roles.fallbacks, *TEXT)))
    if letter.isalpha():
        if len(names) == len(TEXT):  # a project's own fallbacks were chosen to match already
            bold = bold or roles.weight(role) >= SEMIBOLD
        if italic and bold:
            yield from _in_style(names, role, roles, bold, italic)
        if italic:
            yield from _in_style(names, role, roles, False, italic)
        if bold:
            yield from _in_style(names, role, roles, bold, False)
    yield from (varied(FALLBACK + name, TEXT.get(name, {})) for name in names)
    if _is_symbol(letter[-1]) or len(letter) > 1:
        # Unicode calls "wide" the symbols that are emoji by default. The rest, such as a chess
        # pawn, should match the others of their set.
        is_emoji = len(letter) > 1 or unicodedata.east_asian_width(letter) == "W"
        weight = BOLD if roles.weight(role) >= SEMIBOLD else EMOJI_WEIGHT
        symbols = [FALLBACK + name for name in SYMBOLS]
        symbols.insert(0 if is_emoji else 1, varied(FALLBACK + EMOJI, {"wght": weight}))
        yield from symbols


def _in_style(
    names: list[str], role: str, roles: FontRoles, bold: bool, italic: bool
) -> Iterator[str]:
    """The fonts that can be so: the project's own, then the bundled ones."""
    own = [name for name in names if name not in TEXT]
    is_serif = italic and roles.file(role).postscript_name.startswith("SourceSerifPro")
    for name in (*own, *[SERIF_ITALIC] * is_serif, *STYLES, *TEXT):
        file = roles.file(FALLBACK + name)
        axes = dict(file.slanted) if italic else {}
        if bold and "wght" in file.axes:
            axes["wght"] = BOLD
        if name == SERIF_ITALIC:
            axes["opsz"] = SERIF_TEXT_SIZE
        found = varied(FALLBACK + name, axes)
        is_italic = file.italic or (italic and bool(file.slanted))
        if is_italic == italic and (roles.weight(found) >= SEMIBOLD) == bold:
            yield found


def _is_symbol(character: str) -> bool:
    """The symbol fonts also have scripts that we would print unjoined or backwards."""
    if unicodedata.bidirectional(character) in ("R", "AL", "AN"):
        return False
    kind = unicodedata.category(character)
    return kind != "Co" and (character >= "\u2000" or kind[0] in "SP")
