"""Typographic quotation marks."""

import re


def curled(text: str, opens: bool = True) -> str:
    """With curly quotes. `opens`: whether a mark at the very start opens."""
    before = r"(?:^|(?<=[\s(\[—“‘]))" if opens else r"(?<=[\s(\[—“‘])"
    text = re.sub(before + '"', "“", text).replace('"', "”")
    return re.sub(before + "'", "‘", text).replace("'", "’")
