import gc
import signal

import pytest
from hypothesis import settings

from dicepress.decks.printing import loader_for
from support.projects import default_project

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps the tests out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def one_core():
    """The tests fill every core already. Those that are about workers ask for more."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("dicepress.workers.usable_cores", lambda: 1)
        yield


@pytest.fixture(scope="session", autouse=True)
def heeds_ctrl_c():
    """A background job ignores Ctrl-C, and would pass that on to the commands that we interrupt."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session")
def project():
    return default_project()


@pytest.fixture(scope="session")
def loader(project):
    return loader_for(project)


def pytest_collection_finish():
    """Searching the test suite itself for garbage, again and again, took a fifth of a run."""
    gc.freeze()
    gc.set_threshold(200_000)


def pytest_addoption(parser):
    parser.addoption("--refresh-pictures", action="store_true", help="Rewrite tests/pages/*.png.")
