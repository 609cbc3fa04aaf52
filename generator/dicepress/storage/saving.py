"""Atomic saving: safe against a kill, a full disk, a locked PDF or a concurrent build."""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from dicepress.errors import InputError

_STAGE, _LOCK = ".dicepress-saving", ".dicepress-lock"  # the next save clears any left over
_LOCK_TIMEOUT = 60  # seconds to wait for another process that is saving in the same folder


def save(path: Path, data: bytes) -> bool:
    """Replace one file atomically. False if it held these bytes already."""
    return bool(save_all(path.parent, {path.name: data}))


def save_all(folder: Path, files: Mapping[str, bytes], remove: Sequence[str] = ()) -> list[str]:
    """Write `files` in their order and delete `remove`, or else change nothing.

    Names are paths under `folder`. Returns those of `files` whose bytes changed.
    """
    with _as_input_error(folder):
        for name in (*files, *remove):
            _confine(folder, name)
        if not (_pending(folder, files, remove) or os.path.lexists(folder / _LOCK)):
            return []
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder), _staging(folder) as stage:
            pending = _pending(folder, files, remove)  # another build may have just finished
            _swap(folder, stage, pending)
    return [name for name, data in pending.items() if data is not None]


def _confine(folder: Path, name: str) -> None:
    parent = Path(os.path.realpath((folder / name).parent))
    if not parent.is_relative_to(os.path.realpath(folder)) or Path(name).name == "..":
        raise InputError(
            f'"{name}" leads outside this folder. Remove the link, or choose another folder.',
            str(folder),
        )


def _pending(
    folder: Path, files: Mapping[str, bytes], remove: Sequence[str]
) -> dict[str, bytes | None]:
    """What has to change. None stands for a file to delete."""
    gone = {name: None for name in remove if name not in files and (folder / name).is_file()}
    return {
        **gone,
        **{name: data for name, data in files.items() if not _has_bytes(folder / name, data)},
    }


def _has_bytes(path: Path, data: bytes) -> bool:
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def _swap(folder: Path, stage: Path, pending: Mapping[str, bytes | None]) -> None:
    """Write everything aside first, then rename it into place; undo it all if one step fails."""
    for index, (name, data) in enumerate(pending.items()):
        with _as_input_error(folder / name):
            if data is not None:
                (stage / f"new-{index}").write_bytes(data)
            if (folder / name).is_file():
                _back_up(folder / name, stage / f"old-{index}")
    begun: list[tuple[Path, Path]] = []
    try:
        for index, (name, data) in enumerate(pending.items()):
            target = folder / name
            begun.append((target, stage / f"old-{index}"))
            with _as_input_error(target):
                if data is None:
                    target.unlink()
                else:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    (stage / f"new-{index}").replace(target)
    except BaseException:
        for target, old in begun:
            with suppress(OSError):
                if old.exists():
                    old.replace(target)
                else:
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
