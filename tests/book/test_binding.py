from io import BytesIO

import pytest
from pypdf import PdfReader

from dicepress.book.rulebook import booklet_order
from support.books import RULES, book_of, runs_by_page
from support.pdfs import page_sizes
from support.projects import project_with


def folded(pdf):
    """The runs on each half page, in the order in which they are read once it is stapled."""
    middle, sides = page_sizes(pdf)[0][0] / 2, runs_by_page(pdf)
    lefts = [[run for run in side if run.right < middle - 5] for side in sides]
    rights = [[run for run in side if run.left > middle + 5] for side in sides]
    assert sum(map(len, lefts + rights)) == sum(map(len, sides))  # nothing lies on the fold
    inward = [(lefts if n % 2 else rights)[n] for n in range(len(sides))]
    outward = [(rights if n % 2 else lefts)[n] for n in reversed(range(len(sides)))]
    return inward + outward


def words(page):
    return " ".join(run.text for run in page)


def test_eight_pages_go_on_two_sheets():
    assert booklet_order(8) == [(7, 0), (1, 6), (5, 2), (3, 4)]


def test_the_folded_booklet_reads_in_order_with_its_covers_outermost(project, built):
    book = built("booklet", "letter")
    pages = folded(book.pdf)
    assert len(pages) % 4 == 0
    assert "flip on the short edge" in words(pages[0])
    assert "Quick reference" in words(pages[-1])
    for number, page in enumerate(pages[1:], 2):
        assert str(number) in [run.text for run in page if run.top < 15]
    for entry in project.games.values():
        first = book.chapters[entry.id][0]
        assert f"{entry.title} {first}" in words(pages[1])
        assert entry.title in words(pages[first - 1])
    preferences = PdfReader(BytesIO(book.pdf)).root_object["/ViewerPreferences"]
    assert preferences["/Duplex"] == "/DuplexFlipShortEdge"


def test_a_ten_page_book_makes_twelve_with_the_back_cover_still_last(tmp_path):
    files = {
        RULES: "A line of the rules.\n\n" * 140,
        "content/book/contents.md": "{{ contents() }}",
        "content/book/choosing.md": "Only one.",
    }
    project = project_with(tmp_path, files)
    book = book_of(project, "djibouti", edition="booklet", measured=False)
    pages = [words(page) for page in folded(book.pdf)]
    assert book.chapters["djibouti"] == range(4, 10)
    assert len(pages) == 12
    assert all("Scores and notes" in page for page in pages[9:11])
    assert "Quick reference" in pages[11]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_long_story_does_not_shrink_a_large_print_booklets_labels(usual_book, paper):
    asked = {"edition": "booklet", "large_print": True, "printing": {"paper": paper}}
    book = usual_book("six-out-of-six", "numero", **asked)
    assert min(run.size for side in runs_by_page(book.pdf) for run in side) >= 10


def test_a_large_print_booklet_is_padded_and_large(usual_book):
    book = usual_book("djibouti", edition="booklet", large_print=True)
    pages = folded(book.pdf)
    assert len(pages) % 4 == 0
    assert all(run.size >= 16 for page in pages for run in page if len(run.text) > 20)
