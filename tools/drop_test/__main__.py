import sys
from importlib.util import find_spec

if find_spec("mujoco") is None:
    sys.exit('The drop test needs MuJoCo. To install it, run: pip install ".[physics]"')

from .report import main

main(prog_name="python -m tools.drop_test")
