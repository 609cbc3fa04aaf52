"""The operators, filters and methods that templates may use, with size checks before each runs."""

import re
from collections.abc import Callable, Iterator, Sized
from fractions import Fraction
from functools import wraps
from string import Formatter
from typing import Any

from dicepress.templating.budget import ITEM, bits_of, charge, check_bits, check_size, size_of

FILTERS = frozenset(
    "abs attr batch capitalize center count d default dictsort e escape first float format "  # noqa: SIM905
    "groupby indent int items last length list lower map max min reject rejectattr replace "
    "reverse round safe select selectattr slice sort string sum title trim truncate unique upper "
    "wordcount".split()
)
METHODS = frozenset(
    "capitalize center count denominator endswith find format get index isalpha isdigit islower "  # noqa: SIM905
    "isupper items join keys ljust lower lstrip numerator partition removeprefix removesuffix "
    "replace rjust rstrip split splitlines startswith strip title upper values zfill".split()
)


def check_operation(operator: str, left: Any, right: Any) -> None:
    if operator == "*":
        check_size(max(_repeated(left, right), _repeated(right, left)))
    elif operator == "**":
        if isinstance(left, int | Fraction) and isinstance(right, int | Fraction):
            check_bits((bits_of(left) - 1) * abs(right.numerator // right.denominator))
    elif operator == "%" and isinstance(left, str):
        check_size(_percent_size(left, right))


def check_method(text: str, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    if name == "format":
        check_size(_braces_size(text, (args, kwargs)))
    elif name == "join":
        check_size(len(text) * sum(len(items) for items in args))
    elif name in _ESTIMATES:
        check_size(_ESTIMATES[name](text, *args, **kwargs))


def guarded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """The filter or test, with its result's size checked beforehand and charged to the budget."""
    estimate = _ESTIMATES.get(name)
    skip = int(hasattr(function, "jinja_pass_arg"))  # Jinja passes some filters its own state first

    @wraps(function)
    def bounded(*args: Any, **kwargs: Any) -> Any:
        if estimate:
            check_size(estimate(*args[skip:], **kwargs))
        result = function(*args, **kwargs)
        return charge(list(result) if isinstance(result, Iterator) else result)

    return bounded


def _length(value: Any) -> int:
    return len(value) if isinstance(value, Sized) else 1


def _repeated(value: Any, times: Any) -> int:
    return size_of(value) * times if isinstance(times, int) and isinstance(value, Sized) else 0


def _numbers_in(text: str) -> int:
    return sum(int(digits.lstrip("0")[:12] or 0) for digits in re.findall(r"\d+", text))


def _percent_size(text: str, values: Any) -> int:
    if re.search(r"[%)][-#+ .\d]{0,1000}+\*", text):
        raise ValueError("a width of * is not allowed in a format; write the number in it")
    return _numbers_in(text) + text.count("%") * (size_of(values) + ITEM)


def _braces_size(text: str, values: Any) -> int:
    fields = [
        (name, spec or "") for _, name, spec, _ in Formatter().parse(text) if name is not None
    ]
    specs = [spec for _, spec in fields]
    if any("{" in spec for spec in specs):
        raise ValueError("a width in braces is not allowed in a format; write the number in it")
    if any("." in name or "[" in name for name, _ in fields):
        raise ValueError("a format cannot look inside its values; pass each one by itself")
    return sum(map(_numbers_in, specs)) + len(specs) * (size_of(values) + ITEM)


def _padded(value: Any, width: int = 0, *_: Any) -> int:
    return width


def _indented(value: Any, width: int | str = 4, *_: Any, **__: Any) -> int:
    return (len(str(value).splitlines()) + 1) * (len(width) if isinstance(width, str) else width)


def _replaced(value: Any, old: Any, new: Any, count: int | None = None) -> int:
    return str(value).count(str(old)) * len(str(new))


def _stripped(value: Any, chars: str | None = None) -> int:
    return _length(value) * _length(chars) // 100  # slow rather than large


def _batched(value: Any, linecount: int, fill_with: Any = None) -> int:
    return 0 if fill_with is None else linecount * ITEM


def _sliced(value: Any, slices: int, fill_with: Any = None) -> int:
    return slices * ITEM


def _rounded(value: Any, precision: int = 0, method: str = "") -> int:
    check_bits(abs(precision) * 3)
    return _numeric(value)


def _numeric(value: Any, *_: Any, **__: Any) -> int:
    """Jinja does its own arithmetic on the value, which would repeat or format a text."""
    if isinstance(value, str | list | tuple):
        raise TypeError("a number is needed here, not a text or list")
    return 0


def _summed(value: Any, attribute: Any = None, start: Any = 0) -> int:
    return _length(value) * size_of(value) // 100 if isinstance(start, Sized) else 0


_ESTIMATES: dict[str, Callable[..., int]] = {
    **dict.fromkeys(("center", "ljust", "rjust", "zfill"), _padded),
    **dict.fromkeys(("trim", "strip", "lstrip", "rstrip"), _stripped),
    **dict.fromkeys(("odd", "even", "divisibleby", "ordinal"), _numeric),
    "indent": _indented,
    "replace": _replaced,
    "batch": _batched,
    "slice": _sliced,
    "round": _rounded,
    "sum": _summed,
    "unique": lambda value, *_, **__: _length(value) ** 2 // 100,
    "format": lambda value, *args, **kwargs: _percent_size(str(value), (args, kwargs)),
}
