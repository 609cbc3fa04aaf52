import pytest

from dicepress.decks.printing import loader_for
from support.projects import default_project


@pytest.fixture(scope="package")
def project():
    return default_project()


@pytest.fixture(scope="package")
def loader(project):
    return loader_for(project)
