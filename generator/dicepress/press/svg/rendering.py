"""Turns an SVG of our own writing into pixels, within limits on time and memory.

resvg runs in a process of its own, since nothing else can stop a filter that would take hours.
"""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

from PIL import Image

from dicepress.errors import InputError
from dicepress.press.pictures import encoded
from dicepress.press.svg import resvg_process

SECONDS, SECONDS_A_MILLION = 10.0, 4.0  # for one picture, and for each million pixels in it
MOST_KEPT = 500_000_000  # bytes of such pictures in one build

Rendered: TypeAlias = tuple[bytes, tuple[int, int, int, int]]  # a file, and the pixels it covers

_processes: dict[int, "subprocess.Popen[bytes]"] = {}  # by owner: a fork must start its own
_lock = threading.Lock()


class Renderer:
    """Draws each different picture once. Time that one overspends is taken from the next."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[bytes, bool], Rendered | None] = {}
        self._seconds, self._kept = SECONDS, 0

    def render(self, svg: str, pixels: int, cairo: bool) -> Rendered | None:
        """Cropped to what shows. None if nothing does."""
        data = svg.encode()
        if (key := (sha256(data).digest(), cairo)) not in self._drawn:
            png = _by_cairo(data) if cairo else self._by_resvg(data, pixels)
            drawn = self._drawn[key] = _cropped(Image.open(BytesIO(png)).convert("RGBA"))
            self._kept += len(drawn[0]) if drawn else 0
            if self._kept > MOST_KEPT:
                raise InputError(
                    f"the effects in this art make over {MOST_KEPT // 10**6} MB of pictures. "
                    "Print fewer cards at once, or take the effects off what changes."
                )
        return self._drawn[key]

    def _by_resvg(self, svg: bytes, pixels: int) -> bytes:
        allowed = self._seconds + SECONDS_A_MILLION * max(pixels / 10**6, 0.05)
        with _lock:
            process = _process()
            assert process.stdin
            assert process.stdout
            try:
                resvg_process.send(process.stdin, f"{allowed}\n".encode() + svg)
                taken, _, png = resvg_process.receive(process.stdout).partition(b"\n")
            except BaseException as error:  # an interrupt would leave its answer in the pipe
                _stop()
                if not isinstance(error, EOFError | OSError):
                    raise
                raise InputError(
                    f"the effects here take more than {allowed:.0f} seconds or "
                    f"{resvg_process.MOST_MEMORY // 10**9} GB to draw. Simplify them, or save "
                    "that part as a PNG."
                ) from None
        self._seconds = min(SECONDS, max(0, allowed - float(taken)))
        if not png.startswith(b"\x89PNG"):
            cause = png.decode(errors="replace")[:200]
            raise InputError(f"this art cannot be drawn ({cause}). Save that part as a PNG.")
        return png


def _process() -> "subprocess.Popen[bytes]":
    if os.getpid() not in _processes:
        spec = find_spec("resvg_py")
        if not (spec and spec.origin):
            raise InputError("this art needs resvg-py, which is missing. Install dicepress again.")
        command = [sys.executable, "-I", "-S", resvg_process.__file__]
        _processes[os.getpid()] = subprocess.Popen(
            [*command, str(Path(spec.origin).parents[1])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    return _processes[os.getpid()]


@atexit.register
def _stop() -> None:
    if process := _processes.pop(os.getpid(), None):
        with suppress(OSError), process:
            process.kill()


def _by_cairo(svg: bytes) -> bytes:
    try:
        import cairosvg
    except OSError as error:
        raise InputError(
            "rendering with cairosvg needs the Cairo library, which is not installed. "
            "Install Cairo, or leave out --cairo."
        ) from error
    try:  # without `unsafe`, cairosvg follows no link but data:
        return bytes(cairosvg.svg2png(svg))
    except Exception as error:  # it lets any kind out
        raise InputError(f"Cairo cannot draw this SVG ({error}). Leave out --cairo.") from error


def _cropped(image: Image.Image) -> Rendered | None:
    if not (box := image.getchannel("A").getbbox()):
        return None
    image = image.crop(box)
    alpha = image.getchannel("A")
    if alpha.getextrema()[0] == 0:
        # Clear pixels are black, which a PDF reader would smooth into a dark fringe.
        spread = image.reduce(8).resize(image.size, Image.Resampling.BILINEAR)
        image = Image.composite(image, spread, alpha.point(lambda level: 255 * bool(level)))
        image.putalpha(alpha)
    return encoded(image, may_lose=True), box
