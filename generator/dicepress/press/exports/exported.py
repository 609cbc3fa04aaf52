"""The files that an export produces, and how they are saved."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dicepress.storage.saving import save_all

INDEX = "contents.json"
_BATCH = 200_000_000  # bytes held before they are saved; most exports are one batch


@dataclass(frozen=True, slots=True)
class Exported:
    name: str
    data: bytes
    about: Mapping[str, object]  # its entry in the index
    advice: str = ""  # settings that the user must enter in another program


def save_export(folder: Path, files: Iterable[Exported]) -> list[str]:
    """Saves the files and their index, and returns their advice, file by file.

    Files that only the last index lists are deleted: they would be uploaded with the new ones.
    """
    earlier = _listed(folder)
    entries, advice = [], []
    batch: dict[str, bytes] = {}
    held = 0
    for file in files:
        entries.append({"file": file.name, **file.about})
        advice.append(file.advice)
        batch[file.name] = file.data
        held += len(file.data)
        if held > _BATCH:
            save_all(folder, batch)
            batch, held = {}, 0
    if entries:
        batch[INDEX] = json.dumps({"files": entries}, indent=2).encode() + b"\n"
        save_all(folder, batch, sorted(earlier - {entry["file"] for entry in entries}))
    return advice


def _listed(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError, KeyError):
        names = {entry["file"] for entry in json.loads((folder / INDEX).read_bytes())["files"]}
        here = {path.name for path in folder.iterdir() if path.suffix in (".png", ".svg", ".dxf")}
        return names & here
    return set()
