"""Chooses the theme's font for an SVG's font properties."""

import re
from functools import lru_cache

from dicepress.press.fonts import Fonts

GENERIC = {"serif": "body", "sans-serif": "label", "sans": "label", "system-ui": "label"}


@lru_cache(maxsize=256)
def font_role(
    fonts: Fonts, family: str, weight: str = "", slope: str = ""
) -> tuple[str, str | None]:
    """The role for an SVG's font properties, and the family's name if the theme lacks it."""
    names = [name.strip(" '\"") for name in family.split(",")]
    roles = (name if name in fonts.roles else GENERIC.get(name.lower()) for name in names)
    role = next(filter(None, roles), None) or next(filter(None, map(fonts.role_of, names)), None)
    bold = weight in ("bold", "bolder") or (weight.isdecimal() and int(weight) >= 600)
    italic = slope in ("italic", "oblique")
    variant = "" if role else names[0].partition("-")[2]  # Illustrator writes MyriadPro-BoldIt
    bold = bold or bool(re.search("[Bb]old|Black|Heavy", variant))
    italic = italic or bool(re.search("It|Oblique", variant))
    styled = fonts.styled(role or "label", bold, italic)
    return styled, None if role or not family else names[0]


def role_for(fonts: Fonts, style: dict[str, str]) -> tuple[str, str | None]:
    get = style.get
    return font_role(fonts, get("font-family", ""), get("font-weight", ""), get("font-style", ""))
