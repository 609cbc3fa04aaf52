"""Makes Ctrl-C stop a command once, and cleanly, at whatever moment it comes."""

import _thread
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

EXIT_INTERRUPTED, STOPPED = 130, "Stopped. Nothing was lost."
_TO_TIDY_UP = 1.0  # seconds in which another press is ignored


@contextmanager
def interruptible(presses: list[float]) -> Iterator[None]:
    """Notes the time of each press. After the block, Ctrl-C is ignored: the process is ending."""

    def stop(*_: object) -> None:
        if not presses or time.monotonic() > presses[-1] + _TO_TIDY_UP:
            presses.append(time.monotonic())
            raise KeyboardInterrupt

    def press_again() -> None:
        time.sleep(0.01)
        presses.clear()
        _thread.interrupt_main()

    def unraisable(details: "sys.UnraisableHookArgs") -> None:
        if details.exc_type is KeyboardInterrupt:  # it fell in a finaliser, which cannot raise
            _thread.start_new_thread(press_again, ())
        else:
            sys.__unraisablehook__(details)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # not in a background job
        signal.signal(signal.SIGINT, stop)
        sys.unraisablehook = unraisable
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
