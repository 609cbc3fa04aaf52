"""JSON that cannot be trusted, read into annotated types."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")

LARGEST = 1e9  # no length, count or page comes near it
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_hints = cache(get_type_hints)


class ShapeError(Exception):
    """Its arguments are the keys that lead to the wrong value."""


def read_as(kind: type[T], value: object) -> T:
    return cast(T, _read(kind, value))


def _read(kind: Any, value: Any) -> Any:
    if kind is str and isinstance(value, str):
        return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", value)
    if kind in (int, float) and type(value) in (int, kind) and abs(value) < LARGEST:
        return value
    if kind is Any or (kind is bool and isinstance(value, bool)):
        return value
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Literal and value in inner:
        return value
    if origin in (Union, UnionType):
        (other,) = set(inner) - {NoneType}
        return None if value is None else _read(other, value)
    if origin in (Sequence, tuple) and isinstance(value, list):
        if origin is Sequence or inner[-1] is ...:
            return tuple(_read(inner[0], each) for each in value)
        if len(value) == len(inner):
            return tuple(map(_read, inner, value))
    if origin is Mapping and isinstance(value, dict):
        return {_read(str, key): _read(inner[1], each) for key, each in value.items()}
    if is_dataclass(kind) and isinstance(kind, type) and isinstance(value, dict):
        return _record(kind, value)
    raise ShapeError


def _record(kind: Any, value: dict[str, Any]) -> Any:
    """Keys that it does not know are left, since a later release may add some."""
    read = {}
    for field in fields(kind):
        try:
            if field.name in value:
                read[field.name] = _read(_hints(kind)[field.name], value[field.name])
            elif field.default is MISSING:
                raise ShapeError
        except ShapeError as error:
            raise ShapeError(field.name, *error.args) from None
    return kind(**read)
