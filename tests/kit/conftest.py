from functools import cache

import pytest

from support.builds import ROOT, run


@pytest.fixture(scope="session")
def whole_kit(tmp_path_factory):
    """The published kit's folder and the command's result, built once for each paper."""

    @cache
    def built(paper):
        out = tmp_path_factory.mktemp(paper)
        result = run("build", "--project", ROOT, "--out", out, "--paper", paper)
        assert result.exit_code == 0, result.stderr
        return out, result

    return built
