"""Limits on work, counted in function calls so that the machine's speed does not matter."""

import sys
from contextlib import contextmanager
from itertools import count


@contextmanager
def at_most_calls(limit):
    """Built-in functions count too, but not the steps inside one, such as a regex search."""
    calls, before = count(), sys.getprofile()
    sys.setprofile(lambda frame, event, _: event.endswith("call") and next(calls))
    try:
        yield
    finally:
        sys.setprofile(before)
    assert next(calls) <= limit
