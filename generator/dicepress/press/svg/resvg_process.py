"""The process in which resvg draws. It is run as a script, so it imports nothing of ours."""

import faulthandler
import signal
import sys
import time
from contextlib import suppress
from typing import IO

MOST_MEMORY = 4_000_000_000  # bytes, where the system can limit it


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    if not size or len(message := pipe.read(size)) < size:
        raise EOFError
    return message


def serve() -> None:
    """Each message starts with a line of seconds: those allowed, or those taken.

    Then a request has an SVG, and its answer has a PNG or the words of an error.
    """
    from resvg_py import svg_to_bytes

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    while True:
        seconds, _, svg = receive(sys.stdin.buffer).decode().partition("\n")
        started = time.process_time()
        _exit_after(float(seconds))
        try:
            answer = bytes(svg_to_bytes(svg, skip_system_fonts=True, dpi=96))
        except BaseException as error:  # a panic in Rust is no Exception
            answer = repr(error).encode()
        _exit_after(0)
        send(sys.stdout.buffer, f"{time.process_time() - started}\n".encode() + answer)


def _exit_after(seconds: float) -> None:
    """Of processor time where the system counts it, so a busy computer is not refused. 0 cancels.

    Neither way needs Python to be running, and it is not while resvg draws.
    """
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    with suppress(EOFError):
        serve()
