from functools import cache

import pytest

from dicepress.press.art_loader import ArtLoader
from support.books import book_of
from support.projects import default_project


@pytest.fixture(scope="session")
def loader():
    return ArtLoader(default_project())


@pytest.fixture(scope="session")
def built(loader):
    """The whole book in an edition, set once."""
    return cache(lambda edition, paper="a4": book_of(loader, edition=edition, paper=paper))
