"""An output folder, as its manifest tells of it. Nothing in the folder is trusted."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import Any, NoReturn

from dicepress.diff.typed_json import ShapeError, read_as
from dicepress.errors import InputError
from dicepress.kit import manifest, records
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import bounds
from dicepress.storage.ownership import LARGEST_JSON, has_digest

_COLOUR = re.compile("#[0-9a-f]{6}")


@dataclass(frozen=True)
class _Printing:
    sides: str
    offset: tuple[float, float]
    bleed: float
    ink: str
    reverse_backs: bool = False


@dataclass(frozen=True)
class _File:
    path: str
    sha256: str


@dataclass(frozen=True)
class _Side:
    id: str
    name: str
    file: str


@dataclass(frozen=True)
class _Common:
    """What every release writes."""

    format: int
    settings: Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Contents:
    """What this release writes."""

    paper: str
    print: _Printing
    files: Sequence[_File]
    earlier: Sequence[_File]
    pieces: Sequence[_Side]
    build: records.BuildRecord
    games: Sequence[records.GameRecord]
    text: Sequence[records.TextRecord]
    parts: Sequence[records.PartRecord]
    pages: Sequence[records.PagesRecord]
    labels: Sequence[records.LabelRecord]
    seed: Any

    @cached_property
    def names(self) -> dict[tuple[str, str], str]:
        """Of the pieces, by file and id."""
        return {(side.file, side.id): side.name for side in self.pieces}

    @cached_property
    def options(self) -> PrintOptions:
        asked: dict[str, Any] = {"paper": self.paper, **vars(self.print)}
        return PrintOptions(**asked)


@dataclass(frozen=True)
class OutputFolder:
    path: Path
    settings: Mapping[str, Mapping[str, Any]]
    contents: Contents | None  # None if another release wrote it
    edited: bool = False  # its manifest, since the build

    def changed_files(self) -> list[str]:
        """Those that are missing, or are not what was built."""
        files = self.contents.files if self.contents else ()
        return [file.path for file in files if not has_digest(self.path / file.path, file.sha256)]

    def read(self, name: str) -> bytes:
        """One of the listed files, only if it is what was built."""
        path, files = self.path / name, self.contents.files if self.contents else ()
        data = path.read_bytes() if path.is_file() else b""
        if _File(name, sha256(data).hexdigest()) not in files:
            raise InputError(
                "this is missing, or has changed since the build, so its pieces cannot be "
                "printed from it. Build the folder again.",
                str(path),
            )
        return data


def open_folder(path: Path) -> OutputFolder:
    file = path / manifest.NAME
    if not file.is_file():
        found = (
            f"this is not an output folder: it has no {manifest.NAME}."
            if path.is_dir()
            else "this is not a folder."
            if path.exists()
            else "there is no such folder."
        )
        nearer = path / "output" if path.is_dir() else path.parent
        hint = f' Did you mean "{nearer}"?' * (nearer / manifest.NAME).is_file()
        raise InputError(f"{found} Name a folder that `dicepress build` wrote.{hint}", str(path))
    _require_inside(path, manifest.NAME)
    try:
        if file.stat().st_size > LARGEST_JSON:
            raise ValueError
        data = json.loads(file.read_bytes(), parse_constant=_refuse, parse_float=_finite)
        common = read_as(_Common, data)
        if common.format != manifest.FORMAT or _layout(data) != records.LAYOUT:
            return OutputFolder(path, common.settings, None)
        contents = read_as(Contents, data)
        if fault := next(_faults(contents), None):
            raise ShapeError(fault)
        edited = not manifest.is_as_written(data)
    except json.JSONDecodeError as error:
        raise _damaged("it is not JSON", f"{file}:{error.lineno}") from None
    except ShapeError as error:
        where = f'"{".".join(error.args)}" is missing or wrong' if error.args else ""
        raise _damaged(where or "it is not a manifest", str(file)) from None
    except (ValueError, RecursionError):
        raise _damaged("it is not a manifest", str(file)) from None
    for listed in contents.files:
        _require_inside(path, listed.path)
    return OutputFolder(path, common.settings, contents, edited)


def _layout(data: Mapping[str, Any]) -> object:
    build = data.get("build")
    return build.get("layout") if isinstance(build, dict) else None


def _refuse(constant: str) -> NoReturn:
    raise ValueError


def _finite(text: str) -> float:
    return number if abs(number := float(text)) < float("inf") else _refuse(text)


def _damaged(why: str, place: str) -> InputError:
    return InputError(f"this is damaged: {why}. Build the folder again.", place)


def _require_inside(folder: Path, name: str) -> None:
    written = PureWindowsPath(name)  # which accepts both kinds of slash
    real = Path(os.path.realpath(folder / name))
    if written.anchor or ".." in written.parts or not real.is_relative_to(os.path.realpath(folder)):
        problem = f'"{name}" leads outside this folder, so it is not read. Build the folder again.'
        raise InputError(problem, str(folder))


def _faults(contents: Contents) -> Iterator[str]:
    """The keys whose values have the right types, but do not agree or cannot be printed."""
    try:
        contents.options  # noqa: B018
    except InputError as error:
        yield "paper" if error.place == "--paper" else "print"
    if not all(map(_COLOUR.fullmatch, contents.build.colours.values())):
        yield "build.colours"
    if not all(_COLOUR.fullmatch(game.colour) for game in contents.games):
        yield "games.colour"
    if not all(0 < len(file.path) < 250 for file in contents.files):
        yield "files.path"
    files, games = {file.path for file in contents.files}, {"", *(g.id for g in contents.games)}
    if any(text.game not in games for text in contents.text):
        yield "text.game"
    drawn = set()
    for part in contents.parts:
        rings = (ring for shape in part.shapes for ring in (shape.outline, *shape.holes))
        if part.file not in files or not all(map(_is_shape, rings)):
            yield "parts"
        for copies in part.copies:
            drawn |= {(part.file, each) for each in copies.ids}
            known = 0 <= copies.shape < len(part.shapes) and copies.game in games
            is_card_and_net = copies.grid and copies.labels is not None
            if not known or is_card_and_net or copies.margin < 0 or min(copies.size) <= 0:
                yield "parts.copies"
    if drawn != contents.names.keys():
        yield "pieces"


def _is_shape(ring: records.Points) -> bool:
    return len(ring) > 2 and min(bounds(ring).width, bounds(ring).height) > 0.01
