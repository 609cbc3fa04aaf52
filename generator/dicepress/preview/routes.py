"""Every address that the preview answers. Each is looked up by name, and none is a file's path."""

import json
import re
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import unquote

from dicepress.preview.pages import Pdf
from dicepress.preview.pictures import WIDTHS, Renderer
from dicepress.preview.status import Status

_STATIC = {
    "/": ("index.html", "text/html"),
    "/preview.css": ("preview.css", "text/css"),
    "/preview.js": ("preview.js", "text/javascript"),
    "/pages.js": ("pages.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_PICTURE = re.compile(rf"/pictures/([0-9a-f]+)-({'|'.join(map(str, WIDTHS))})\.png")


class Reply(NamedTuple):
    body: bytes
    kind: str
    caching: str = "no-store"


class Routes:
    def __init__(self, status: Status, renderer: Renderer) -> None:
        self._status, self._renderer = status, renderer
        folder = files("dicepress.preview") / "static"
        self._static = {
            path: Reply((folder / name).read_bytes(), f"{kind}; charset=utf-8")
            for path, (name, kind) in _STATIC.items()
        }

    def reply(self, target: str) -> Reply | None:
        path, _, query = target.partition("?")
        path, built = unquote(path), self._status.files
        if path == "/status.json":
            return _json(self._status.summary() | {"widths": WIDTHS})
        if shown := built.get(unquote(query.removeprefix("file="))):
            if path == "/pages.json":
                return _json({"version": shown.version, "pages": shown.listing()})
            if picture := _PICTURE.fullmatch(path):
                return self._picture(shown.pdf, picture[1], int(picture[2]))
        if path.startswith("/") and (shown := built.get(path[1:])):
            return Reply(shown.pdf.data, "application/pdf")
        return self._static.get(path)

    def _picture(self, pdf: Pdf, name: str, width: int) -> Reply | None:
        for index, page in enumerate(pdf.pages):
            if page.name == name:
                png = self._renderer.png(pdf.data, index, width)
                return Reply(png, "image/png", "private, max-age=86400, immutable")
        return None


def _json(value: object) -> Reply:
    return Reply(json.dumps(value).encode("ascii"), "application/json")
