"""Saving that loses nothing: not the user's files, nor the last output if it fails half way."""

import errno
import logging
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.storage.ownership import Listed, has_digest, is_as_listed, is_replaceable

log = logging.getLogger(__name__)

_STAGE, _LOCK = ".dicepress-saving", ".dicepress-lock"  # the next save clears any left over
_LOCK_TIMEOUT = 60  # seconds to wait for another process that is saving in the same folder


class Changes(NamedTuple):
    """Names are paths under one folder."""

    files: Mapping[str, bytes]  # written in this order
    listed: Listed = MappingProxyType({})  # what the folder's index says that we wrote before
    remove: Sequence[str] = ()  # deleted only if they are still as listed


def save(path: Path, data: bytes, inputs: Collection[Path] = ()) -> bool:
    """Replace one file atomically. False if it held these bytes already."""
    return bool(save_all(path.parent, {path.name: data}, inputs))


def save_all(folder: Path, files: Mapping[str, bytes], inputs: Collection[Path] = ()) -> list[str]:
    return save_changes(folder, lambda: Changes(files), inputs)


def save_changes(
    folder: Path, changes: Callable[[], Changes], inputs: Collection[Path] = ()
) -> list[str]:
    """Makes all the changes or none, and returns the names of the files whose bytes changed.

    A user's file that is in the way gets a free name. One of `inputs` is never touched.
    """
    with _as_input_error(folder):
        if not (_pending(folder, changes(), inputs) or os.path.lexists(folder / _LOCK)):
            return []
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder), _staging(folder) as stage:
            wanted = changes()  # another build may have just finished
            pending = _pending(folder, wanted, inputs)
            moves = _moves(folder, pending, wanted.listed)
            _swap(folder, stage, pending, moves)
    for path, free in moves.items():
        # Marked, so that a cache does not repeat it for a build that moves nothing.
        message = "%s: dicepress did not write this file, or it has been edited, so it is now %s."
        log.warning(message, path, free, extra={"once": True})
    return [name for name, data in pending.items() if data is not None]


def refuse_inputs(paths: Collection[Path], inputs: Collection[Path]) -> None:
    read = _identities(inputs)
    for path in paths:
        if _identities([path]) & read:
            problem = "the output would replace this input file. Choose another --out."
            raise InputError(problem, str(path))


def _identities(paths: Collection[Path]) -> set[object]:
    """The same for every name of one file. Some network drives give their files no numbers."""
    found: set[object] = set()
    for path in paths:
        with suppress(OSError):
            stat = path.stat()
            found.add((stat.st_dev, stat.st_ino or os.path.normcase(path.resolve())))
    return found


def _confine(folder: Path, name: str) -> None:
    parent = Path(os.path.realpath((folder / name).parent))
    if not parent.is_relative_to(os.path.realpath(folder)) or Path(name).name == "..":
        raise InputError(
            f'"{name}" leads outside this folder. Remove the link, or choose another folder.',
            str(folder),
        )


def _pending(folder: Path, changes: Changes, inputs: Collection[Path]) -> dict[str, bytes | None]:
    """What has to change. None stands for a file to delete."""
    files, listed, remove = changes
    for name in (*files, *remove):
        _confine(folder, name)
    new = {name: data for name, data in files.items() if not _has_bytes(folder / name, data)}
    refuse_inputs([folder / name for name in new], inputs)
    read = _identities(inputs if remove else ())
    unused = (name for name in remove if not (name in files or _identities([folder / name]) & read))
    return {name: None for name in unused if is_as_listed(folder, name, listed)} | new


def _moves(folder: Path, pending: Mapping[str, bytes | None], listed: Listed) -> dict[Path, Path]:
    """A free name for each of the user's files that is in the way."""
    moves = {}
    for name, data in pending.items():
        path = folder / name
        if data is None or not os.path.lexists(path) or (path.is_dir() and not path.is_symlink()):
            continue
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError("this is a device or a pipe. Name a file instead.", str(path))
        if path.is_dir() or not is_replaceable(folder, name, listed):
            endings = ("-yours" + f"-{number}" * (number > 1) for number in count(1))
            names = (path.with_stem(path.stem + ending) for ending in endings)
            taken = {folder / other for other in pending}
            moves[path] = next(n for n in names if n not in taken and not os.path.lexists(n))
    return moves


def _has_bytes(path: Path, data: bytes) -> bool:
    """By checksum, so that a large deck is not in memory twice."""
    try:
        return path.stat().st_size == len(data) and has_digest(path, sha256(data).hexdigest())
    except OSError:
        return False


def _swap(
    folder: Path, stage: Path, pending: Mapping[str, bytes | None], moves: Mapping[Path, Path]
) -> None:
    """Write everything aside first, then rename it into place; undo it all if one step fails."""
    for index, (name, data) in enumerate(pending.items()):
        with _as_input_error(folder / name):
            if data is not None:
                (stage / f"new-{index}").write_bytes(data)
            if (folder / name).is_file() and folder / name not in moves:
                _back_up(folder / name, stage / f"old-{index}")
    begun: list[tuple[Path, Path]] = []
    try:
        for index, (name, data) in enumerate(pending.items()):
            target = folder / name
            begun.append((target, moves.get(target, stage / f"old-{index}")))
            with _as_input_error(target):
                if target in moves:
                    target.rename(moves[target])
                if data is None:
                    target.unlink()
                else:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    (stage / f"new-{index}").replace(target)
    except BaseException:
        for target, old in begun:
            with suppress(OSError):
                if os.path.lexists(old):
                    old.replace(target)
                elif target not in moves:
                    target.unlink()
        raise


def _back_up(path: Path, copy: Path) -> None:
    try:
        copy.hardlink_to(path)
    except (OSError, NotImplementedError):  # memory sticks and some shares have no links
        shutil.copy2(path, copy)


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    stage = folder / _STAGE
    if stage.is_symlink() or stage.is_file():
        stage.unlink()
    shutil.rmtree(stage, ignore_errors=True)
    stage.mkdir(exist_ok=True)
    try:
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system frees the lock if its holder dies."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(folder / _LOCK, timeout=_LOCK_TIMEOUT):
            try:
                yield
            finally:
                # A waiter sees that the file has gone, and makes another. Windows refuses this,
                # but there filelock deletes the file itself.
                with suppress(OSError):
                    (folder / _LOCK).unlink()
    except Timeout:
        raise InputError(
            "another dicepress is still saving here. Let it finish, and try again.", str(folder)
        ) from None


@contextmanager
def _as_input_error(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        raise InputError(
            "this system's locale cannot spell that name. Rename it, or set PYTHONUTF8=1.",
            str(path),
        ) from None
    except OSError as error:
        raise InputError(
            f"cannot save this: {_cause(error)} Nothing was changed.", str(path)
        ) from None


def _cause(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "the disk is full. Free some space, and try again."
    if isinstance(error, PermissionError) or error.errno in (errno.EBUSY, errno.EROFS):
        return "it is locked or read-only. If a viewer has it open, close that and try again."
    if isinstance(error, FileExistsError | NotADirectoryError | IsADirectoryError):
        return "a file stands where a folder is needed, or the reverse. Move it, or save elsewhere."
    return f"{error.strerror or error}."
