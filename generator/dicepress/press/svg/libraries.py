"""svglib and reportlab's shapes. Import them from here, so that they are set up for speed."""

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

import reportlab
from reportlab import rl_config


def _put_off_platypus() -> None:
    """The shapes need one class of reportlab's page layout, which takes 0.1 s to import whole.

    The rest of that package is imported if anything else is ever asked of it.
    """
    name = "reportlab.platypus"
    if name in sys.modules or not (spec := find_spec(name)) or not (loader := spec.loader):
        return
    package: Any = module_from_spec(spec)

    def from_the_rest(wanted: str) -> Any:
        del package.__getattr__
        loader.exec_module(package)
        return getattr(package, wanted)

    sys.modules[name] = vars(reportlab)["platypus"] = package
    package.Flowable = import_module(f"{name}.flowables").Flowable
    package.__getattr__ = from_the_rest


rl_config.shapeChecking = 0  # read at import; it validates every attribute that svglib sets
_put_off_platypus()

from reportlab.graphics import shapes  # noqa: E402
from svglib import svglib  # noqa: E402

__all__ = ["shapes", "svglib"]
