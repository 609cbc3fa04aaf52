"""manifest.json: what was built, and where each piece lies."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, TypeAlias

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


def manifest_of(
    documents: Mapping[str, Document],
    options: PrintOptions,
    seed: int,
    settings: Mapping[str, Mapping[str, Any]],
    earlier: Sequence[Record] = (),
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
    pieces = [piece for document in documents.values() for piece in document.pieces]
    models = [model for document in documents.values() for model in document.models]
    # One entry a line: short enough to read, where `indent` would give each number its own.
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    lists: dict[str, Sequence[Record]]
    lists = {"files": files, "earlier": earlier, "pieces": pieces, "models": models}
    for key, entries in lists.items():
        lines.append(f'"{key}": [' + ",".join(f"\n  {json.dumps(e)}" for e in entries) + "]")
    return ("{" + ",\n ".join(lines) + "}\n").encode("ascii")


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
