"""Reads from manifest.json what each PDF should hold."""

import json
import math
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from dicepress.errors import InputError
from dicepress.print_options import CHOICES, PrintOptions
from dicepress.shapes.plane import Polygon
from dicepress.storage.setting_changes import changes_in_words

_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Side:
    """One printed side of a piece."""

    id: str
    is_back: bool
    page: int
    outline: Polygon
    holes: tuple[Polygon, ...]

    def __str__(self) -> str:
        return f"the back of {self.id}" if self.is_back else self.id


@dataclass(frozen=True, slots=True)
class Claim:
    """The manifest's entry for one PDF."""

    path: str
    pages: int
    blank: frozenset[int]
    sha256: str
    options: PrintOptions
    sides: tuple[Side, ...]


class Stale(NamedTuple):
    """A file of an earlier build, which used a setting that has changed since."""

    path: str
    sha256: str
    why: str


def read_claims(out: Path) -> tuple[list[Claim], list[Stale]]:
    path = out / "manifest.json"
    if not path.is_file():
        raise InputError(
            "there is no such file. Run `dicepress build` first, or name its folder with --out.",
            str(path),
        )
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > _FORMAT:
            raise InputError("this is from a newer dicepress. Upgrade, or build again.", str(path))
        files = [file for file in manifest["files"] if file["path"].endswith(".pdf")]
        stale = [
            Stale(
                _inside(file), file["sha256"], changes_in_words(file["settings"], file["changed"])
            )
            for file in manifest.get("earlier", ())
            if file["changed"]
        ]
        return [_claim(file, manifest) for file in files], stale
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError("this is damaged. Run `dicepress build` again.", str(path)) from None


def _inside(file: dict[str, Any]) -> str:
    path = PureWindowsPath(file["path"])  # which accepts both kinds of slash
    if path.anchor or ".." in path.parts or "\0" in file["path"]:
        raise ValueError
    return str(file["path"])


def _claim(file: dict[str, Any], manifest: dict[str, Any]) -> Claim:
    printing, paper = (file.get(key, manifest[key]) for key in ("print", "paper"))
    right, up = map(_length, printing["offset"])
    if paper not in CHOICES["paper"]:
        raise ValueError
    return Claim(
        path=_inside(file),
        pages=int(file["pages"]),
        blank=frozenset(map(int, file["blank"])),
        sha256=file["sha256"],
        options=PrintOptions(
            paper,
            printing["sides"],
            (right, up),
            _length(printing["bleed"]),
            reverse_backs=bool(printing.get("reverse_backs")),
        ),
        sides=tuple(_side(piece) for piece in manifest["pieces"] if piece["file"] == file["path"]),
    )


def _side(piece: dict[str, Any]) -> Side:
    return Side(
        id=str(piece["id"]),
        is_back=piece["side"] == "back",
        page=int(piece["page"]),
        outline=_polygon(piece["outline"]),
        holes=tuple(_polygon(hole["points"]) for hole in piece.get("holes", ())),
    )


def _polygon(points: list[list[float]]) -> Polygon:
    if len(points) < 3:
        raise ValueError
    return tuple((_length(x), _length(y)) for x, y in points)


def _length(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)
