"""Tells the files that dicepress wrote from the user's, by a listed hash or a mark inside."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import file_digest, sha256
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

Listed: TypeAlias = Mapping[str, str | None]  # the files in an index, each with any SHA-256

EXPORTED = (".png", ".svg", ".dxf")
BLANK_SEAL = "dicepress" + "0" * 32  # letters and digits only, which no editor escapes
EXAMPLES_NOTICE = "`dicepress examples` writes this file, so do not edit it."

_SEAL = re.compile(rb"/Checksum \((dicepress[0-9a-f]{32})\)")
_PAGE_SEAL = re.compile(rb"<!-- (dicepress[0-9a-f]{32}) -->\n\Z")
_OBJECT_SEAL = re.compile(rb'"Note": "(dicepress[0-9a-f]{32})"\n}\n\Z')
_OTHER_PRODUCER = re.compile(rb"/Producer(?! \(ReportLab)")
_PNG_SOFTWARE = b"tEXtSoftware\0dicepress"
_BARE_PNG = re.compile(rb"\x89PNG.{8}IHDR.{21}pHYs\0\0\.#\0\0\.#\x01.{8}IDAT", re.DOTALL)
_SVG = re.compile(rb'<\?xml [^>]*>\s+<svg xmlns="[^>\n]*inkscape" width=[^>\n]*>\s+<title>')
_MANIFEST = re.compile(rb'\{"format": \d+,\s+"paper": "\w+",\s+"seed": ')
LARGEST_JSON = 200_000_000  # bytes


def seal(file: BytesIO) -> None:
    """Fills in its BLANK_SEAL with its checksum, so that any later edit shows."""
    whole = file.getvalue()
    start, checksum = whole.rindex(BLANK_SEAL.encode()), sha256(whole).hexdigest()[:32]
    del whole  # or the write would copy it, and a deck may be large
    file.seek(start)
    file.write(f"dicepress{checksum}".encode())


def sealed(data: bytes) -> bytes:
    seal(file := BytesIO(data))
    return file.getvalue()


def sealed_page(html: bytes) -> bytes:
    """The web page, with its checksum in a last comment."""
    return sealed(html + f"<!-- {BLANK_SEAL} -->\n".encode())


def has_digest(path: Path, digest: str | None) -> bool:
    with suppress(OSError):
        if digest and path.is_file():
            with path.open("rb") as file:
                return file_digest(file, "sha256").hexdigest() == digest
    return False


def is_as_listed(folder: Path, name: str, listed: Listed) -> bool:
    """Whether this is still the file that the index tells of. The first release's had no hashes."""
    if name in listed and listed[name] is None:
        with suppress(OSError), (folder / name).open("rb") as file:
            return bool(_BARE_PNG.match(file.read(100))) or _is_marked(folder / name)
    return has_digest(folder / name, listed.get(name))


def is_replaceable(folder: Path, name: str, listed: Listed) -> bool:
    """Whether the file is empty, or ours and unedited as far as can be told."""
    with suppress(OSError):
        if (folder / name).stat().st_size == 0 or is_as_listed(folder, name, listed):
            return True
        # An export's mark survives an edit, so it counts only where there is no index.
        return not (listed and name.endswith(EXPORTED)) and _is_marked(folder / name)
    return False


def _is_marked(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(5000)
    if head.startswith(b"%PDF-"):
        return _is_our_pdf(path)
    match path.suffix:
        case ".png":
            return _PNG_SOFTWARE in head[:100]
        case ".svg":
            return bool(_SVG.match(head)) and b'inkscape:label="cut"' in path.read_bytes()
        case ".dxf":
            words = set(path.read_bytes().split())
            return {b"{00000000-0000-0000-0000-000000000000}", b"CUT", b"SCORE"} <= words
        case ".html":
            page = path.read_bytes()
            seal = _PAGE_SEAL.search(page)
            return seal is not None and sealed_page(page[: seal.start()]) == page
        case ".md":
            return EXAMPLES_NOTICE.encode() in head
        case ".json" if head.startswith(b'{\n  "SaveName"'):
            saved = path.read_bytes()
            seal = _OBJECT_SEAL.search(saved)
            return seal is not None and _has_seal(saved, seal)
        case ".json":
            return bool(_MANIFEST.match(head)) or _is_our_json(path)
    return False


def _has_seal(data: bytes, seal: re.Match[bytes]) -> bool:
    start, end = seal.span(1)
    return sealed(data[:start] + BLANK_SEAL.encode() + data[end:]) == data


def _is_our_pdf(path: Path) -> bool:
    """A piece at a time, since a deck may be large. No piece ends inside a line, or so a seal."""
    checksum, seals = sha256(), []
    with path.open("rb") as file:
        while piece := file.read(1_000_000) + file.readline(1_000_000):
            seals += _SEAL.findall(piece)
            checksum.update(
                _SEAL.sub(lambda seal: seal[0].replace(seal[1], BLANK_SEAL.encode()), piece)
            )
    if seals:
        return seals == [f"dicepress{checksum.hexdigest()[:32]}".encode()]
    pdf = path.read_bytes()
    # The first release's have no seal. An editor names itself, or appends its changes.
    edited = pdf.count(b"%%EOF") > 1 or _OTHER_PRODUCER.search(pdf)
    return b"/Creator (dicepress)" in pdf and not edited


def _is_our_json(path: Path) -> bool:
    """A manifest in any layout, or an export's index."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        data = json.loads(path.read_bytes()) if path.stat().st_size < LARGEST_JSON else {}
        if data.keys() == {"files"}:
            first = data["files"][0].keys()
            return "file" in first and bool(first & {"pixels", "unique_backs", "millimetres"})
        return bool(data.keys() >= {"format", "paper", "settings", "files", "pieces"})
    return False
