"""Scans a page's content stream for the text, pictures, clips and folds that preflight checks.

pypdf's own parser would take most of a minute over the kit, and pdfium drops rectangular clips.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from dicepress.press.drawing import PT
from dicepress.shapes.plane import IDENTITY, Matrix, Polygon, rectangle, scale

_OPERATION = re.compile(
    rb"((?:[-+.\d\s\[\]]++|/[^\s/\[\]()<>]*+|\((?:\\.|[^\\)])*+\)|<[\da-fA-F\s]*+>|<<|>>)*+)"
    rb"([A-Za-z'\"]+\*?)?",
    re.DOTALL,
)
_SHOWS_TEXT = frozenset((b"Tj", b"TJ", b"'", b'"'))
_STROKES = frozenset((b"S", b"s", b"B", b"B*", b"b", b"b*"))
_ENDS_PATH = _STROKES | {b"f", b"f*", b"F", b"n"}


@dataclass(slots=True)
class Contents:
    texts: list[Matrix] = field(default_factory=list)  # each maps a run's em square to the page
    pictures: list[Matrix] = field(default_factory=list)  # each maps one pixel to the page
    clips: list[Polygon] = field(default_factory=list)  # there is one round each piece's art
    folds: list[Polygon] = field(default_factory=list)  # dashed lines, of two points each
    missing_fonts: set[str] = field(default_factory=set)

    def add(self, inner: "Contents", matrix: Matrix) -> None:
        self.texts += [text.then(matrix) for text in inner.texts]
        self.pictures += [picture.then(matrix) for picture in inner.pictures]
        self.clips += map(matrix.points, inner.clips)
        self.folds += map(matrix.points, inner.folds)
        self.missing_fonts |= inner.missing_fonts


class Scanner:
    """Reads the pages of one pypdf document, and each of its forms only once."""

    def __init__(self) -> None:
        self._forms: dict[int, Contents] = {}

    def page(self, page: Any) -> Contents:
        """In millimetres."""
        stream = page.get_contents()
        code = b"" if stream is None else stream.get_data()
        return self._scan(code, page.get("/Resources", {}), scale(PT))

    def _scan(self, code: bytes, resources: Any, matrix: Matrix) -> Contents:
        found = Contents()
        dashed, size, text = False, 0.0, IDENTITY
        saved: list[tuple[Matrix, bool, float]] = []
        path: list[tuple[bytes, bytes]] = []
        for operands, operator in _OPERATION.findall(code):
            if operator in (b"l", b"c", b"m", b"re"):
                path.append((operator, operands))
            elif operator == b"q":
                saved.append((matrix, dashed, size))
            elif operator == b"Q" and saved:
                matrix, dashed, size = saved.pop()
            elif operator in _ENDS_PATH:
                if dashed and operator in _STROKES:
                    found.folds += (
                        matrix.points(line) for line in _corners(path) if len(line) == 2
                    )
                path = []
            elif operator == b"cm":
                matrix = Matrix(*_numbers(operands)).then(matrix)
            elif operator in (b"W", b"W*"):
                found.clips += (matrix.points(ring) for ring in _corners(path) if len(ring) > 2)
            elif operator == b"d":
                dashed = bool(operands.partition(b"]")[0].strip(b"[ \t\r\n"))
            elif operator == b"BT":
                text = IDENTITY
            elif operator == b"Tm":
                text = Matrix(*_numbers(operands))
            elif operator == b"Tf":
                name, points = operands.split()
                size = float(points)
                found.missing_fonts.update(_unembedded(resources["/Font"][name.decode()]))
            elif operator in _SHOWS_TEXT:
                found.texts.append(scale(size).then(text).then(matrix))
            elif operator == b"Do":
                found.add(self._object(resources["/XObject"][operands.strip().decode()]), matrix)
        return found

    def _object(self, stream: Any) -> Contents:
        if stream["/Subtype"] == "/Image":
            return Contents(pictures=[scale(1 / stream["/Width"], 1 / stream["/Height"])])
        number = stream.indirect_reference.idnum
        if number not in self._forms:
            matrix = Matrix(*map(float, stream.get("/Matrix", IDENTITY)))
            resources = stream.get("/Resources", {})
            self._forms[number] = self._scan(stream.get_data(), resources, matrix)
        return self._forms[number]


def _numbers(operands: bytes) -> Iterator[float]:
    return map(float, operands.split())


def _corners(path: list[tuple[bytes, bytes]]) -> list[Polygon]:
    """The corners of each subpath."""
    subpaths: list[list[tuple[float, float]]] = []
    for operator, operands in path:
        *before, x, y = _numbers(operands)
        if operator == b"re":
            subpaths.append(list(rectangle(x, y, (before[0], before[1]))))
        elif operator == b"m":
            subpaths.append([(x, y)])
        else:
            subpaths[-1].append((x, y))
    return list(map(tuple, subpaths))


def _unembedded(font: Any) -> Iterator[str]:
    for face in (each.get_object() for each in font.get("/DescendantFonts", [font])):
        described = face["/FontDescriptor"] if "/FontDescriptor" in face else ()  # noqa: SIM401
        if "/CharProcs" not in face and not any(key.startswith("/FontFile") for key in described):
            yield str(face.get("/BaseFont", "/without a name")).removeprefix("/")
