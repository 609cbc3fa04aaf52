"""Dates and times, which a workbook stores as a number of days."""

import re
from datetime import date, datetime, time, timedelta

from dicepress.decks.tables.number_formats.codes import NotUnderstood, Section, Token

_DAY = 86_400  # seconds
_LAST_DAY = 2_958_465  # 31 December 9999
_SECONDS = {"h": 3600, "m": 60, "s": 1}
# Not the calendar module's, which follow the computer's locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ENGLISH = re.compile(r"|0|(.?[048c])?09|9|en(-.*)?")
_SYSTEM = ("f800", "f400", "x-sysdate", "x-systime")


def days_of(stamp: str, from_1904: bool) -> float:
    """The number for an ISO 8601 date or time, which Strict workbooks store instead."""
    if re.match(r"T|\d\d:", stamp):
        moment = datetime.combine(_epoch(from_1904), time.fromisoformat(stamp))
    else:
        moment = datetime.fromisoformat(stamp)
    days = (moment.replace(tzinfo=None) - _epoch(from_1904)) / timedelta(days=1)
    return days - 1 if 2 <= days < 61 and not from_1904 else days


def set_date(days: float, section: Section, from_1904: bool) -> str:
    """Where the look depends on a language that is not known here, gives ISO 8601."""
    tokens = _with_units(section.tokens)
    has_day = any(token.kind == "date" for token in tokens)
    if abs(days) > _LAST_DAY or (days < 0 and has_day):
        raise NotUnderstood
    places = max((len(text) for kind, text in tokens if kind == "fraction"), default=0)
    seconds, fraction = divmod(int(abs(days) * _DAY * 10**places + 0.5), 10**places)
    day = _day(min(seconds // _DAY, _LAST_DAY - 1462 * from_1904), from_1904)
    named = any(kind == "date" and len(text) > 2 and text[0] != "y" for kind, text in tokens)
    foreign = named and not _ENGLISH.fullmatch(section.locale)
    other_calendar = any(kind == "bare" and text.lower() in "abegnqrw" for kind, text in tokens)
    if foreign or other_calendar or section.locale in _SYSTEM:
        clock = time(seconds // 3600 % 24, seconds // 60 % 60, seconds % 60).isoformat()
        stamp = "{}-{:02}-{:02} ".format(*day) if has_day and not 0 < days < 1 else ""
        return (stamp + clock).removesuffix(" 00:00:00")
    parts = []
    for kind, text in tokens:
        if kind == "date":
            text = _day_part(text, *day)
        elif kind in ("time", "elapsed"):
            count = seconds // _SECONDS[text[0]]
            if kind == "time":
                count %= 24 if text[0] == "h" else 60
                count = count % 12 or 12 if text[0] == "h" and "noon" in section.kinds else count
            text = str(count).zfill(min(len(text), 2))
        elif kind == "fraction":
            text = "." + str(fraction).zfill(places)[: len(text)]
        elif kind == "noon":
            text = (text.upper() if len(text) > 3 else text).split("/")[seconds // 3600 % 24 >= 12]
        parts.append(text)
    return "".join(parts)


def _epoch(from_1904: bool) -> datetime:
    return datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)


def _day(number: int, from_1904: bool) -> tuple[int, int, int, int]:
    """Year, month, day and weekday. The 1900 system has a 0 January and a 29 February 1900."""
    true: date = _epoch(from_1904) + timedelta(days=number)
    if from_1904 or number > 60:
        return true.year, true.month, true.day, true.weekday()
    return (
        (1900, 1, number, true.weekday()) if number < 32 else (1900, 2, number - 31, true.weekday())
    )


def _day_part(code: str, year: int, month: int, day: int, weekday: int) -> str:
    if code[0] == "y":
        return str(year) if len(code) > 2 else f"{year % 100:02}"
    number, name = (month, _MONTHS[month - 1]) if code[0] == "m" else (day, _WEEKDAYS[weekday])
    if len(code) < 3:
        return str(number).zfill(len(code))
    return name[:3] if len(code) == 3 else name[0] if code == "mmmmm" else name


def _with_units(tokens: tuple[Token, ...]) -> list[Token]:
    """Tells times from dates: m is minutes after an hour or before a second, and else a month."""
    units = [text[0].lower() for kind, text in tokens if kind in ("date", "elapsed")]
    marked: list[Token] = []
    at = 0
    for kind, text in tokens:
        if kind in ("date", "elapsed"):
            text = text.lower()
            beside = units[at - 1 : at] == ["h"] or units[at + 1 : at + 2] == ["s"]
            if kind == "date" and (text[0] in "hs" or (text in ("m", "mm") and beside)):
                kind = "time"
            at += 1
        elif kind == "digit":
            if text != "0" or not marked or marked[-1].kind not in (".", "fraction"):
                raise NotUnderstood
            kind, text = "fraction", marked.pop().text.strip(".") + "0"
        marked.append(Token(kind, text))
    return marked
