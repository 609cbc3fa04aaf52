import pytest

from dicepress.decks.printing import loader_for
from support.projects import default_project


@pytest.fixture(scope="package")
def loaders():
    project = default_project()
    return {ink: loader_for(project, ink) for ink in ("colour", "low", "grey")}


@pytest.fixture(scope="package")
def loader(loaders):
    return loaders["colour"]
