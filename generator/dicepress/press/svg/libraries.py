"""svglib and reportlab's shapes, imported and set up for speed. Import them from here."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

from reportlab import rl_config

__all__ = ["shapes", "svglib"]


@contextmanager
def _without_init(name: str) -> Iterator[Any]:
    """A package whose __init__.py has not run. A later import of the package runs it as usual."""
    if name in sys.modules or not (spec := find_spec(name)):
        yield import_module(name)
        return
    sys.modules[name] = module_from_spec(spec)
    try:
        yield sys.modules[name]
    finally:
        del sys.modules[name]


rl_config.shapeChecking = 0  # read at import; it validates every attribute that svglib sets

# These two __init__.py files load a page layout engine and a command line, which takes 55 ms.
with _without_init("reportlab.platypus") as platypus, _without_init("svglib"):
    platypus.Flowable = import_module("reportlab.platypus.flowables").Flowable
    from reportlab.graphics import shapes
    from svglib import svglib, utils

# Undocumented in svglib: parses one path command, and most repeat. Its caller changes the list.
_split_floats = lru_cache(maxsize=4096)(utils.split_floats)
utils.split_floats = lambda *command: list(_split_floats(*command))
