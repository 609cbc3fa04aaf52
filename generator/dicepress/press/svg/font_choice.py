"""Chooses the theme's font for an SVG's font properties."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from dicepress.press.font_roles import BOLD, REGULAR, SEMIBOLD, FontRoles, family_and_style, varied
from dicepress.press.fonts import Fonts

GENERIC = {
    **dict.fromkeys(("serif", "ui-serif"), "body"),
    **dict.fromkeys(("sans-serif", "sans", "system-ui", "ui-sans-serif"), "label"),
    **dict.fromkeys(("monospace", "ui-monospace"), "code"),
}
WEIGHTS = {
    "thin": 100, "hairline": 100, "extralight": 200, "ultralight": 200, "light": 300,
    "regular": 400, "book": 400, "medium": 500, "semibold": 600, "demibold": 600, "demi": 600,
    "bold": 700, "extrabold": 800, "ultrabold": 800, "black": 900, "heavy": 900,
}  # fmt: skip
STRETCHES = {
    "ultra-condensed": 50, "extra-condensed": 62.5, "condensed": 75, "semi-condensed": 87.5,
    "semi-expanded": 112.5, "expanded": 125, "extra-expanded": 150, "ultra-expanded": 200,
}  # fmt: skip
_WEIGHT = "|".join(sorted(WEIGHTS, key=len, reverse=True))
_STYLE_WORDS = re.compile(rf"(?:{_WEIGHT}|italic|it|oblique|roman|normal|variable|vf|mt|\d+pt)+$")
_NUMBER = r"[-+]?\d{1,5}(?:\.\d+)?"
PROPERTIES = ("font-family", "font-weight", "font-style", "font-stretch", "font-variation-settings")


class _Style(NamedTuple):
    weight: float | None
    italic: bool
    width: float | None = None

    @property
    def bold(self) -> bool:
        return (self.weight or 0) >= SEMIBOLD


def role_for(fonts: Fonts, style: dict[str, str]) -> tuple[str, str | None]:
    return font_role(fonts, *[style.get(name, "") for name in PROPERTIES])


@lru_cache(maxsize=256)
def font_role(
    fonts: Fonts, family: str, weight: str = "", slope: str = "", stretch: str = "", axes: str = ""
) -> tuple[str, str | None]:
    """The role for an SVG's font properties, and the font's name if the theme lacks it."""
    roles = fonts.table
    found = re.findall(r"""\s*(?:"([^"]*)"|'([^']*)'|([^,]+))""", family)
    names = list(filter(None, ("".join(each).strip(" '\"")[:200] for each in found)))
    italic = slope.strip().lower().startswith(("italic", "oblique"))
    style = _Style(_weight(weight), italic, _width(stretch))
    role, missing = (
        _chosen(roles, names, style) if names else (_styled(roles, "label", style), None)
    )
    given = re.findall(rf"""["']([ -~]{{4}})["']\s*({_NUMBER})""", axes)
    return _at(roles, role, {tag: float(value) for tag, value in given}), missing


def _chosen(roles: FontRoles, names: list[str], asked: _Style) -> tuple[str, str | None]:
    # Illustrator may give the style only in a PostScript name, as in MyriadPro-BoldIt.
    known = names[0] in roles.names or names[0].lower() in GENERIC
    style = asked if known else _with_words(asked, names[0].partition("-")[2])
    for name in names:
        if role := _role_called(roles, name):
            return _warned(roles, _by_role(roles, role, style), name, style)
        if members := _families(roles).get(_key(name)):
            return _warned(roles, _nearest(roles, members, style), name, style)
        if role := _styles(roles).get(_key(name)):
            return _by_style_name(roles, role, asked), None
    for name in names:  # a style that the theme lacks, of a family that it has
        if family := _family_in(roles, name):
            style = _with_words(asked, _key(name).removeprefix(family))
            role = _nearest(roles, _families(roles)[family], style)
            exact = roles.weight(role) == (style.weight or REGULAR)
            return role, None if exact and _is_italic(roles, role) == style.italic else name
    return _styled(roles, "label", style), names[0]


def _role_called(roles: FontRoles, name: str) -> str | None:
    if name in roles.names:
        return name
    alike = (role for role in roles.names if role.lower() == name.lower())
    return GENERIC.get(name.lower()) or next(alike, None)


def _family_in(roles: FontRoles, name: str) -> str:
    """The family whose name, with words for a style after it, makes this name."""
    key, families = _key(name), _families(roles)
    starts = (each for each in families if key.startswith(each))
    return max((each for each in starts if _STYLE_WORDS.match(key, len(each))), key=len, default="")


def _by_role(roles: FontRoles, role: str, style: _Style) -> str:
    """A role has the weight that the theme gives it, unless a number asks for another."""
    if style.weight not in (None, REGULAR, BOLD):
        sloped = roles.styled(role, italic=style.italic)
        if "wght" in roles.file(sloped).axes or roles.weight(sloped) == style.weight:
            return _at(roles, sloped, {"wght": style.weight or REGULAR})
    return _styled(roles, role, style)


def _by_style_name(roles: FontRoles, role: str, style: _Style) -> str:
    """The name has said the style. Only a bold or an italic that it lacks is added."""
    bold = style.bold and roles.weight(role) < SEMIBOLD
    return roles.styled(role, bold, style.italic and not _is_italic(roles, role))


def _nearest(roles: FontRoles, members: list[str], style: _Style) -> str:
    """The member of a family that CSS would choose."""
    weight, width = style.weight or REGULAR, style.width or 100

    def distance(role: str) -> tuple[float, ...]:
        file, own = roles.file(role), roles.weight(role)
        wide = file.axes["wdth"].nearest(width) if "wdth" in file.axes else file.width
        heavy = file.axes["wght"].nearest(weight) if "wght" in file.axes else own
        wrong_side = heavy < weight if weight > 500 else heavy > max(weight, 500 * (weight >= 400))
        wrong_slope = _is_italic(roles, role) != style.italic
        return abs(wide - width), wrong_slope, wrong_side, abs(heavy - weight), abs(own - weight)

    axes = {"wght": weight} | ({"wdth": style.width} if style.width else {})
    return _by_style_name(roles, _at(roles, min(members, key=distance), axes), style)


def _warned(roles: FontRoles, role: str, name: str, style: _Style) -> tuple[str, str | None]:
    """With the name of the style, if it is a bold or an italic that the family lacks."""
    family, bold, italic = family_and_style(role)
    # A display face is often heavy whatever its file says, and many themes have only the one.
    no_bold = style.bold and not bold and family != "display" and roles.weight(role) < SEMIBOLD
    no_italic = style.italic and not italic and not _is_italic(roles, role)
    return role, name + " Bold" * no_bold + " Italic" * no_italic if no_bold or no_italic else None


def _styled(roles: FontRoles, role: str, style: _Style) -> str:
    return roles.styled(role, style.bold, style.italic)


def _at(roles: FontRoles, role: str, axes: Mapping[str, float]) -> str:
    """The role, varied on those of the axes that its font has."""
    own = roles.axes(role) if axes else {}
    return varied(role, {tag: value for tag, value in axes.items() if own.get(tag, value) != value})


def _is_italic(roles: FontRoles, role: str) -> bool:
    axes = roles.axes(role)
    return roles.file(role).italic or bool(axes.get("ital") or axes.get("slnt"))


@lru_cache(maxsize=8)
def _families(roles: FontRoles) -> dict[str, list[str]]:
    """The roles of each family, by its own name and by the start of its files' names."""
    families: dict[str, list[str]] = {}
    for role in roles.names:
        names = roles.file(role).family, re.split(r"[-\[]", _stem(roles, role))[0]
        for family in filter(None, set(map(_key, names))):
            families.setdefault(family, []).append(role)
    return families


@lru_cache(maxsize=8)
def _styles(roles: FontRoles) -> dict[str, str]:
    """The role for each full name or PostScript name."""
    styles: dict[str, str] = {}
    # An upright role goes first, since Fira Sans SemiBold Italic is also "Fira Sans SemiBold".
    for role in sorted(roles.names, key=lambda role: (_is_italic(roles, role), "-bold" in role)):
        for name, axes in roles.file(role).named_styles():
            styles.setdefault(_key(name), _at(roles, role, axes))
        styles.setdefault(_key(_stem(roles, role)), role)
    return styles


def _stem(roles: FontRoles, role: str) -> str:
    return PurePath(roles.file_name(role).rpartition(":")[2]).stem


def _key(name: str) -> str:
    """Editors differ in their spaces, hyphens and capitals."""
    return re.sub(r"[\W_]", "", name.casefold())


def _with_words(style: _Style, words: str) -> _Style:
    """The style, filled in from words such as "SemiBoldIt"."""
    named = [WEIGHTS[word] for word in re.findall(_WEIGHT, _key(words))]
    weight = named[-1] if named and style.weight in (None, REGULAR) else style.weight
    italic = style.italic or bool(re.search("it$|ital|oblique", _key(words)) or "It" in words)
    return style._replace(weight=weight, italic=italic)


def _weight(given: str) -> float | None:
    given = given.strip().lower()
    if re.fullmatch(_NUMBER, given):
        return min(max(float(given), 1), 1000)
    return {"normal": REGULAR, "bolder": BOLD, "lighter": 300, **WEIGHTS}.get(given)


def _width(given: str) -> float | None:
    given = given.strip().lower()
    return float(given[:-1]) if re.fullmatch(f"{_NUMBER}%", given) else STRETCHES.get(given)
