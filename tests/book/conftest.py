from functools import cache, partial

import pytest

from support.books import book_of, books_of
from support.plans import plan_of


@pytest.fixture(scope="session")
def usual_book(project, loader):
    """Sets a book at the default settings, with art that the other tests have read."""
    return partial(book_of, project, loader=loader)


@pytest.fixture(scope="session")
def built(project, loader):
    """The whole book, set once: "full", "booklet", or "large" for the full one in large print."""

    @cache
    def books(paper, large):
        plan = plan_of(project, printing={"paper": paper}, large_print=large)
        return cache(books_of(plan, loader))

    def book(edition, paper="a4"):
        large = edition == "large"
        return books(paper, large)("full" if large else edition)

    return book
