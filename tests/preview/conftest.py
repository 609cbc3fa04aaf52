import shutil

import pytest

from dicepress.kit.build import build
from dicepress.kit.request import Request
from support.projects import write_files


@pytest.fixture(scope="session")
def small_build(tmp_path_factory):
    files = {"content/kit.toml": 'format = 1\ngames = ["djibouti"]\n', "content/rules.toml": ""}
    folder = write_files(tmp_path_factory.mktemp("small"), files)
    build(Request(out=folder / "output", folder=folder, only=("djibouti-cards", "calibration")))
    return folder


@pytest.fixture
def folder(small_build, tmp_path):
    """A project whose output holds two small parts."""
    return shutil.copytree(small_build, tmp_path / "project")
