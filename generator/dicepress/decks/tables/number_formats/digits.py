"""Fills a section's placeholders with a number: as a decimal, a power of ten or a fraction."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import takewhile

from dicepress.decks.tables.number_formats.codes import NotUnderstood, Token

_EXACT = Context(prec=1200, rounding=ROUND_HALF_UP)  # holds any float, under the longest code
_GENERAL_DIGITS = 10


def general(value: float) -> str:
    """Ten digits at most, as in Excel; but a whole number keeps up to 15, as in LibreOffice."""
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    number = _typed(value)
    rounded = _rounded(number, max(0, _GENERAL_DIGITS - len(str(int(abs(number))))))
    if abs(value) < 1e15 and (abs(value) >= 1e-4 or rounded == number):
        return f"{rounded.normalize(_EXACT):f}"
    mantissa, _, power = f"{value:.5E}".partition("E")
    return f"{mantissa.rstrip('0').rstrip('.')}E{power}"


def set_digits(value: float, tokens: Sequence[Token]) -> tuple[str, bool]:
    """The text without a sign, and whether it has rounded to zero."""
    kinds = [token.kind for token in tokens]
    number = _typed(abs(value)).scaleb(2 * kinds.count("%"), _EXACT)
    if "exponent" in kinds:
        return _scientific(number, tokens, kinds.index("exponent")), not number
    for at in range(1, len(tokens) - 1):
        if kinds[at - 1 : at + 1] == ["digit", "/"] and _is_figure(tokens[at + 1]):
            return _fraction(Fraction(number), tokens, at)
    return _decimal(number, tokens)


def _typed(value: float) -> Decimal:
    """The 15 digits that a spreadsheet keeps, so that 1.005 rounds up."""
    return Decimal(f"{value:.15g}")


def _rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _is_figure(token: Token) -> bool:
    return token.kind == "digit" or (token.kind == "bare" and token.text in "123456789")


def _places(tokens: Sequence[Token]) -> int:
    return sum(token.kind == "digit" for token in tokens)


def _at_point(tokens: Sequence[Token]) -> tuple[Sequence[Token], Sequence[Token]]:
    point = next((at for at, token in enumerate(tokens) if token.kind == "."), len(tokens))
    return tokens[:point], tokens[point:]


def _commas(tokens: Sequence[Token]) -> tuple[list[Token], bool, int]:
    """A comma between digits groups them, and each one after the last divides by 1,000."""
    kept: list[Token] = []
    grouped, thousands = False, 0
    for at, token in enumerate(tokens):
        if token.kind != "," or not kept or kept[-1].kind not in ("digit", "."):
            kept.append(token)
        elif _places(tokens[at:]):
            grouped = True
        else:
            thousands += 1
    return kept, grouped, thousands


def _decimal(number: Decimal, tokens: Sequence[Token]) -> tuple[str, bool]:
    (before, grouped, first), (after, _, second) = map(_commas, _at_point(tokens))
    rounded = _rounded(number.scaleb(-3 * (first + second), _EXACT), _places(after))
    whole, _, decimals = f"{rounded:f}".partition(".")
    if not _places(before):
        before.append(Token("digit", "#"))
    return _whole(whole.lstrip("0"), before, grouped) + _decimals(decimals, after), not rounded


def _whole(digits: str, tokens: Sequence[Token], grouped: bool = False) -> str:
    """Fills from the right. The first placeholder takes all the digits that are left."""
    parts, left, written = [], _places(tokens), 0
    for kind, text in reversed(tokens):
        if kind != "digit":
            parts.append(text)
            continue
        left -= 1
        own, digits = (digits[-1:], digits[:-1]) if left else (digits, "")
        for digit in reversed(own or "0" * (text == "0")):
            parts.append(digit + "," * (grouped and written > 0 and written % 3 == 0))
            written += 1
    return "".join(reversed(parts))


def _decimals(digits: str, tokens: Sequence[Token]) -> str:
    """`tokens` start with the point, which is dropped if no digit follows it."""
    rest = iter(digits.rstrip("0"))
    parts = [next(rest, "0" * (text == "0")) if kind == "digit" else text for kind, text in tokens]
    bare = _places(tokens) and not digits.strip("0") and Token("digit", "0") not in tokens
    return "".join(parts[1:] if bare else parts)


def _scientific(number: Decimal, tokens: Sequence[Token], at: int) -> str:
    before, after = _at_point(tokens[:at])
    if not _places(tokens[:at]) or not _places(tokens[at:]):
        raise NotUnderstood
    step = _places(before)  # ##0.0E+0 has powers that are multiples of 3
    power = number.adjusted() // step * step if step else number.adjusted() + 1
    if not number:
        power = 0
    elif _rounded(number.scaleb(-power), _places(after)) >= 10**step:
        power += max(step, 1)
    letter, plus = tokens[at].text[0], tokens[at].text[1]
    sign = "-" if power < 0 else plus.strip("-")
    mantissa, _ = _decimal(number.scaleb(-power), tokens[:at])
    return f"{mantissa or 0}{letter}{sign}{_whole(str(abs(power)), tokens[at + 1 :])}"


def _fraction(number: Fraction, tokens: Sequence[Token], bar: int) -> tuple[str, bool]:
    above = list(takewhile(lambda token: token.kind == "digit", reversed(tokens[:bar])))[::-1]
    below = list(takewhile(_is_figure, tokens[bar + 1 :]))
    before, grouped, thousands = _commas(tokens[: bar - len(above)])
    after = tokens[bar + 1 + len(below) :]
    if thousands or _places(after) or any(token.kind == "." for token in before):
        raise NotUnderstood
    written = "".join(token.text for token in below)
    if written.isdigit() and int(written):  # a fixed denominator is never reduced
        denominator = int(written)
        numerator = int(number * denominator + Fraction(1, 2))
    else:
        numerator, denominator = number.limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        written = _whole(str(denominator), below)
    whole, rest = divmod(numerator, denominator) if _places(before) else (0, numerator)
    end = max((at + 1 for at, t in enumerate(before) if t.kind == "digit"), default=len(before))
    text = _whole(str(whole) if whole or not rest else "", before[:end], grouped)
    if rest or not _places(before):
        if whole or Token("digit", "0") in before:
            text += "".join(token.text for token in before[end:])
        text += f"{_whole(str(rest), above)}/{written}"
    return text + "".join(token.text for token in after), not numerator
