"""manifest.json: what was built, and where each piece lies."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, TypeAlias

from dicepress.kit.records import (
    BuildRecord,
    GameRecord,
    LabelRecord,
    PagesRecord,
    PartRecord,
    TextRecord,
)
from dicepress.print_options import PrintOptions

if TYPE_CHECKING:
    from dicepress.press.piece import Piece
    from dicepress.shapes.channel import Channel, Corners

NAME = "manifest.json"
FORMAT = 1

Record: TypeAlias = Mapping[str, Any]  # one PDF, with the settings that it was built at


@dataclass(frozen=True, slots=True)
class Document:
    """One built PDF."""

    data: bytes
    pages: int
    blank: Sequence[int] = ()
    pieces: Sequence[Mapping[str, Any]] = ()
    models: Sequence[Mapping[str, Any]] = ()
    news: str = ""  # a line for whoever built it
    text: Sequence[TextRecord] = ()
    part: PartRecord | None = None
    digests: Sequence[str] = ()  # one for each page, in a file that is read
    labels: Sequence[LabelRecord] = ()


def manifest_of(
    documents: Mapping[str, Document],
    options: PrintOptions,
    seed: int,
    settings: Mapping[str, Mapping[str, Any]],
    build: BuildRecord,
    games: Sequence[GameRecord],
    earlier: Sequence[Record],
) -> bytes:
    head = {
        "format": FORMAT,
        "paper": options.paper,
        "seed": seed,
        "settings": {game: dict(each) for game, each in settings.items()},
        "print": {
            "sides": options.sides,
            "offset": [_plain(length) for length in options.offset],
            "bleed": _plain(options.bleed),
            "ink": options.ink,
            **({"reverse_backs": True} if options.reverse_backs else {}),
        },
        "build": build,
    }
    files = [
        {
            "path": path,
            "pages": document.pages,
            "blank": list(document.blank),
            "sha256": sha256(document.data).hexdigest(),
        }
        for path, document in documents.items()
    ]
    made = documents.values()
    lists = {
        "files": files,
        "earlier": list(earlier),
        "pieces": [piece for document in made for piece in document.pieces],
        "models": [model for document in made for model in document.models],
        "games": list(games),
        "text": [text for document in made for text in document.text],
        "parts": [document.part for document in made if document.part],
        "pages": [PagesRecord(path, d.digests) for path, d in documents.items() if d.digests],
        "labels": [label for document in made for label in document.labels],
    }
    text = _written(head | lists)
    return f'{{{text},\n "checksum": "{_checksum(text)}"}}\n'.encode("ascii")


def is_as_written(manifest: Mapping[str, Any]) -> bool:
    """Whether a manifest that has been read still holds what its build wrote."""
    rest = {key: value for key, value in manifest.items() if key != "checksum"}
    return manifest.get("checksum") == _checksum(_written(rest))


def _written(manifest: Mapping[str, Any]) -> str:
    """One entry a line: short enough to read, where `indent` would give each number its own."""
    encode = json.JSONEncoder(default=vars, check_circular=False).encode

    def written(value: object) -> str:
        if isinstance(value, list):
            return "[" + ",".join(f"\n  {encode(entry)}" for entry in value) + "]"
        return encode(value)

    return ",\n ".join(f"{encode(key)}: {written(value)}" for key, value in manifest.items())


def _checksum(text: str) -> str:
    return sha256(text.encode("ascii")).hexdigest()[:16]


def model_entry(part: str, channel: "Channel", pieces: Sequence["Piece"]) -> dict[str, Any]:
    """`pieces` are the model's, in the order of its nets."""

    def points(corners: "Corners") -> list[list[float]]:
        return [[_plain(round(length, 3)) for length in corner] for corner in corners]

    return {
        "part": part,
        "faces": [points(face) for _, face in channel.faces],
        "face_pieces": [pieces[net].name for net, _ in channel.faces],
        "entrance": points(channel.entrance),
        "exits": [{"number": n, "points": points(each)} for n, each in enumerate(channel.exits, 1)],
    }


def records_in(out: Path) -> list[Record]:
    """The PDFs of all builds so far. A manifest may be damaged or forged, so only ours count."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        manifest = json.loads((out / NAME).read_bytes())
        files = [*manifest.get("earlier", ()), *manifest["files"]]
        records = {
            file["path"]: {
                "path": file["path"],
                "sha256": str(file["sha256"]),
                "settings": {
                    game: dict(values)
                    for game, values in file.get("settings", manifest["settings"]).items()
                },
            }
            for file in files
            if isinstance(file.get("path"), str) and _is_ours(PurePosixPath(file["path"]))
        }
        return [records[path] for path in sorted(records)]
    return []


def _is_ours(path: PurePosixPath) -> bool:
    plain_name = not set(path.name) & set("\\:\0")
    return path.suffix == ".pdf" and plain_name and str(path.parent) in (".", "components")


def _plain(length: float) -> float:
    """So that 3 from kit.toml and 3.0 from a flag give the same bytes."""
    return int(length) if length == int(length) else length
