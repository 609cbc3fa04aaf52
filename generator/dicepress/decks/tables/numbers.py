"""Numbers as a workbook shows them: 007, 50%, +2 and 1/2 are stored as 7, 0.5, 2 and 0.5."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from dicepress.decks.tables.grid import Doubt

# The formats that a workbook names by number alone; every date and time is alike here.
BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?"},
    **{13: "# ??/??", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)"},
    **dict.fromkeys((*range(14, 18), 22, *range(27, 37), *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((*range(18, 22), 45, 46, 47), "h:mm"),
}
_DECORATION = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*]|\[[^]]*]|[_*].')
_DIGITS = re.compile(r"[#?0][#?0,]*(?:\.[#?0]*)?|\.[#?0]+")
_HIDDEN = 0xF0000  # literal text is moved to a private use plane while the codes are parsed


def plain(value: float) -> str:
    """1 and not 1.0; 0.3 and not 0.30000000000000004."""
    return f"{value + 0.0:.15g}"


def shown(value: float, format_code: str, from_1904: bool = False) -> tuple[str, Doubt | None]:
    if format_code.lower() in ("", "general", "@"):
        return plain(value), None
    sections = _DECORATION.sub(_literal, format_code[:255]).split(";")
    own = 1 if value < 0 else 2 if value == 0 else 0
    code = sections[own if own < len(sections) else 0]
    sign = "-" if value < 0 and len(sections) == 1 else ""
    if "general" in code.lower():
        text = re.sub("(?i)general", plain(abs(value)), code)
    elif re.search("(?i)[ymdhs]", code):
        epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        moment = epoch + timedelta(seconds=round(min(abs(value), 2e6) * 86_400))
        return dated(moment.isoformat(" ") if value >= 1 else f"{moment:%H:%M}")
    elif fraction := re.search(r"/(\?+|[1-9]\d*)", code):
        text = _fraction(abs(value), fraction.group(1), mixed=" " in code.strip())
    elif re.search("(?i)e[+-]", code) or not code.strip("@ "):
        return plain(value), None
    else:
        number = abs(value) * (100 if "%" in code else 1)
        text = _DIGITS.sub(lambda digits: _decimal(number, digits.group()), code, count=1)
    return sign + "".join(chr(ord(c) - _HIDDEN) if ord(c) >= _HIDDEN else c for c in text), None


def dated(stamp: str) -> tuple[str, Doubt]:
    text = stamp.removesuffix(" 00:00:00")
    return text, Doubt(
        f"the spreadsheet holds a date or time here, which is read as {text}. If you typed "
        "something like 1/2 or 3-5, format the column as text and type it again."
    )


def _literal(match: re.Match[str]) -> str:
    text = next(filter(None, match.groups()), "")
    return "".join(chr(_HIDDEN + ord(c)) if c.isascii() and c != " " else c for c in text)


def _decimal(value: float, pattern: str) -> str:
    whole, _, decimals = pattern.partition(".")
    step = Decimal(1).scaleb(-len(decimals))
    rounded = Decimal(plain(value)).quantize(step, ROUND_HALF_UP, Context(prec=700))
    before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _fraction(value: float, below: str, mixed: bool) -> str:
    if below.isdigit():
        exact = Fraction(round(value * int(below)), int(below))
    else:
        exact = Fraction(value).limit_denominator(10 ** len(below) - 1)
    whole, rest = divmod(exact, 1)
    return f"{whole} {rest}" if mixed and whole and rest else str(exact)
