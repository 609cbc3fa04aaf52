"""The files that an export produces, and how they are saved."""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

from dicepress.storage.ownership import EXPORTED
from dicepress.storage.saving import Changes, save_changes

_Entry: TypeAlias = Mapping[str, Any]

INDEX = "contents.json"
_BATCH = 200_000_000  # bytes held before they are saved; most exports are one batch


@dataclass(frozen=True, slots=True)
class Exported:
    name: str
    data: bytes
    about: Mapping[str, object]  # its entry in the index
    advice: str = ""  # settings that the user must enter in another program


def save_export(
    folder: Path, files: Iterable[Exported], inputs: Collection[Path] = ()
) -> list[str]:
    """Saves the files and their index, and returns their advice, file by file.

    Files that only the last index lists are deleted: they would be uploaded with the new ones.
    """
    entries: dict[str, _Entry] = {}
    advice, batch, held = [], {}, 0
    for file in files:
        digest = sha256(file.data).hexdigest()
        entries[file.name] = {"file": file.name, **file.about, "sha256": digest}
        advice.append(file.advice)
        batch[file.name] = file.data
        held += len(file.data)
        if held > _BATCH:
            save_changes(folder, partial(_changes, folder, batch, entries, last=False), inputs)
            batch, held = {}, 0
    if entries:
        save_changes(folder, partial(_changes, folder, batch, entries, last=True), inputs)
    return advice


def _changes(
    folder: Path, batch: Mapping[str, bytes], entries: Mapping[str, _Entry], last: bool
) -> Changes:
    """Until the last batch, the index keeps its old entries too, in case the export is stopped."""
    old = _indexed(folder)
    left = {name: entry for name, entry in old.items() if name not in entries}
    index = [*entries.values(), *(() if last else left.values())]
    return Changes(
        {**batch, INDEX: json.dumps({"files": index}, indent=2).encode() + b"\n"},
        {name: entry.get("sha256") for name, entry in old.items()},
        sorted(left) if last else (),
    )


def _indexed(folder: Path) -> dict[str, _Entry]:
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        entries = json.loads((folder / INDEX).read_bytes())["files"]
        here = {path.name for path in folder.iterdir() if path.suffix in (*EXPORTED, ".json")}
        here.discard(INDEX)
        return {entry["file"]: entry for entry in entries if entry["file"] in here}
    return {}
