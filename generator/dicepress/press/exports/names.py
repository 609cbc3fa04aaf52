"""File names that are safe on every system, made from any text."""

import re
import unicodedata

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these for itself


def safe_name(text: str, otherwise: str) -> str:
    """Lower-case ASCII letters, digits and hyphens; `otherwise` if the text has none."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    name = re.sub(r"[^a-z0-9]+", "-", bare).strip("-")[:48].rstrip("-")
    return f"{name}-{otherwise}" if _DEVICES.fullmatch(name) else name or otherwise
