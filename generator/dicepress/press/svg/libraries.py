"""svglib and reportlab's shapes. Import them from here, so that they are set up for speed."""

from reportlab import rl_config

rl_config.shapeChecking = 0  # read at import; it validates every attribute that svglib sets

from reportlab.graphics import shapes  # noqa: E402
from svglib import svglib  # noqa: E402

__all__ = ["shapes", "svglib"]
