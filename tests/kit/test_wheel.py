"""The wheel, run outside the repository, on a machine unlike this one."""

import os
import subprocess
import sys
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from support.builds import ROOT, snapshot

START = """
import runpy, sys
sys.modules["cairocffi"] = sys.modules["cairosvg"] = None
import dicepress
assert "unpacked" in dicepress.__file__
runpy.run_module("dicepress", run_name="__main__")
"""


def test_the_wheel_builds_the_same_bytes_with_no_cairo_and_no_utf8(tmp_path, whole_kit):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    ZipFile(wheel).extractall(tmp_path / "unpacked")
    assert (tmp_path / "unpacked/dicepress/py.typed").exists()
    static = "dicepress/preview/static"
    assert snapshot(tmp_path / "unpacked" / static) == snapshot(ROOT / "generator" / static) != {}
    (tmp_path / "empty").mkdir()
    environment = {
        **os.environ,
        **{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONHASHSEED": "7"},
        "PYTHONPATH": str(tmp_path / "unpacked"),
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "SOURCE_DATE_EPOCH": "1234567890",
    }
    command = [sys.executable, "-c", START, "build"]
    done = subprocess.run(command, cwd=tmp_path / "empty", env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    theirs, ours = snapshot(tmp_path / "empty/output"), snapshot(whole_kit("a4")[0])
    assert list(theirs) == list(ours)
    assert [name for name in ours if theirs[name] != ours[name]] == []
