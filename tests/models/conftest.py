import pytest

from dicepress.press.art_loader import ArtLoader
from support.projects import default_project


@pytest.fixture(scope="package")
def studios():
    project = default_project()
    return {ink: ArtLoader(project, ink) for ink in ("colour", "low", "grey")}


@pytest.fixture(scope="package")
def loader(studios):
    return studios["colour"]
