"""How the book sets its diagrams: the size of their type, their spacing and their tags."""

import re
from dataclasses import replace
from itertools import combinations, pairwise, product

import pytest

from dicepress.book.blocks import Chart, Figure, Picture, Strip
from dicepress.book.design import LARGE_PRINT, design_for
from dicepress.book.figures import figure
from dicepress.book.frames import frames
from dicepress.book.game_text import Computed, rules_of
from dicepress.book.seating import tables_of
from dicepress.book.strips import MOST_DICE, strip_alt
from dicepress.odds.figures import odds_for_build
from dicepress.press.drawing import Drawing, Group, Path, Text, points_of
from dicepress.press.house_style import LEAST_LABEL
from dicepress.print_options import PAPERS
from dicepress.shapes.plane import IDENTITY, bounds, rectangle
from support.art import lines_of, words_of
from support.books import examples_of, runs_by_page
from support.plans import plan_of

EDITIONS = [*product(("full", "booklet"), PAPERS), ("large", "a4")]


def _odds(plan, entry):
    return odds_for_build(entry, tables_of(plan, entry)[0])


def subjects(blocks):
    for block in blocks:
        if isinstance(block, Figure):
            yield block.subject
        yield from subjects(getattr(block, "blocks", ()))


@pytest.fixture(scope="module")
def plan(project):
    return plan_of(project)


@pytest.fixture(scope="module")
def figures(plan, loader):
    """Every game's figures."""
    return [
        subject
        for entry in plan.games
        for computed in [Computed(examples_of(plan.project, entry), _odds(plan, entry))]
        for subject in subjects(rules_of(plan, loader, entry, computed).blocks)
    ]


@pytest.fixture(scope="module")
def strips(figures):
    return [each for each in figures if isinstance(each, Strip) and each.after]


@pytest.fixture(scope="module")
def column_for(plan, loader):
    def column(edition="full", paper="a4", pictures=1):
        design = design_for(plan, loader, PAPERS[paper], edition == "booklet", edition == "large")
        return design.column(loader.swatch("cover"), pictures=pictures)

    return column


def whole(subject, column) -> Group:
    return Group(tuple(item for row in figure(Figure(subject), column) for item in row.items))


def tagged_figures(item):
    if isinstance(item, Group):
        if item.tag and item.tag.kind == "Figure":
            yield item
        for inner in item.items:
            yield from tagged_figures(inner)


def boxes_of(item, matrix=IDENTITY):
    """The box of each drawing and each loose line, with the thing itself."""
    if isinstance(item, Drawing):
        yield item, bounds(matrix.points(rectangle(item.width, item.height)))
    elif isinstance(item, Path):
        yield item, bounds(matrix.points([p for each in item.segments for p in points_of(each)]))
    elif isinstance(item, Group):
        for inner in item.items:
            yield from boxes_of(inner, item.matrix.then(matrix))


@pytest.mark.parametrize(("edition", "paper"), EDITIONS)
def test_no_label_in_the_built_book_is_too_small(built, edition, paper):
    least = LARGE_PRINT if edition == "large" else LEAST_LABEL
    book = built(edition, paper)
    pages = runs_by_page(book.pdf)
    if edition != "booklet":  # whose pages are out of order
        pages = [pages[number - 1] for chapter in book.chapters.values() for number in chapter]
    runs = [run for page in pages for run in page]
    assert any("North" in run.text and run.size < least + 3.5 for run in runs)
    # The mark of a ruling stands in the prose, and is no diagram.
    assert {run.text for run in runs if run.size < least} <= {"OURS", ""}


@pytest.mark.parametrize(("edition", "paper"), EDITIONS)
@pytest.mark.parametrize("pictures", [0.78, 1.1])
def test_every_label_stays_text_of_full_size(loader, strips, column_for, edition, paper, pictures):
    column = column_for(edition, paper, pictures)
    for shown in strips:
        (drawn,) = tagged_figures(whole(shown, column))
        lines = lines_of(loader, drawn)
        labels = words_of(loader, shown.before) + words_of(loader, shown.after)
        assert [line.text for line in lines] == labels, shown.example.id
        least = LARGE_PRINT if edition == "large" else LEAST_LABEL
        assert all(line.size >= least for line in lines), shown.example.id


@pytest.mark.parametrize(("edition", "paper"), EDITIONS)
def test_dice_and_arrows_keep_clear_of_positions_of_any_size(strips, column_for, edition, paper):
    column, die = column_for(edition, paper).whole().padded(3.2), Drawing(10, 10, ())
    sizes = (20, 8), (51, 40), (60, 30), (76, 25), (77.5, 42), (120, 30), (400, 20), (30, 500)
    handfuls = (), (1,), (1, 1, 1), (1, 1, 1, 1), (4, 4), (1, 2, 3, 4), (6,), (MOST_DICE,)
    for (width, height), counts in product(sizes, handfuls):
        pair = [Drawing(width, height, (Text("1", (1, 1), "label", 7.6),)) for _ in range(2)]
        throws = tuple((die,) * count for count in counts)
        row = frames(replace(strips[0], before=pair[0], after=pair[1], throws=throws), column, 140)
        found = list(boxes_of(Group(row.items)))
        assert sum(thing is die for thing, _ in found) == sum(counts)
        for _, box in found:
            assert column.left - 0.01 <= box.left <= box.right <= column.right + 0.01
            assert -row.height - 0.01 <= box.bottom <= box.top <= 0.01
        assert row.height <= 140.01
        for (a, one), (b, other) in combinations(found, 2):
            across = max(one.left - other.right, other.left - one.right)
            gap = max(across, one.bottom - other.top, other.bottom - one.top)
            drawings = [each for each in (a, b) if isinstance(each, Drawing)]
            least = 1.5 if any(each is not die for each in drawings) else 0.9
            assert gap >= least or not drawings, (width, height, counts)


@pytest.mark.parametrize("edition", ["full", "booklet", "large"])
@pytest.mark.parametrize("counts", [(1, 2, 3, 4), (3, 3), (1, 1, 1, 1), (1, 1, 1, 1, 1)])
def test_throws_stand_apart_and_single_rolls_in_one_line(strips, column_for, edition, counts):
    column, die = column_for(edition).whole().padded(3.2), Drawing(10, 10, ())
    shown = Drawing(60, 48, (Text("1", (1, 1), "label", 9),))
    throws = tuple((die,) * count for count in counts)
    row = frames(replace(strips[0], before=shown, after=shown, throws=throws), column, 200)
    dice = [box for thing, box in boxes_of(Group(row.items)) if thing is die]
    if max(counts) == 1:
        assert 1 in (len({box.left for box in dice}), len({box.top for box in dice}))
    else:
        gaps = [max(b.left - a.right, a.bottom - b.top) for a, b in pairwise(dice)]
        starts = [place == 0 for count in counts for place in range(count)]
        assert [gap > 2 for gap in gaps] == starts[1:]


def test_an_example_is_read_as_title_picture_story_and_note(plan, loader, strips, column_for):
    shown = next(each for each in strips if each.example.id == "towerdice.hit")
    example = replace(shown.example, title="Head", lines=["Story."], note="Moral.")
    for edition in ("full", "booklet"):
        box = whole(replace(shown, example=example), column_for(edition))
        said = " ".join(words_of(loader, box))
        places = [said.index(word) for word in ("Example", "Head", "North", "Story", "Moral")]
        assert places == sorted(places)
        (drawn,) = tagged_figures(box)
        assert sum(isinstance(thing, Drawing) for thing, _ in boxes_of(drawn)) == 3  # with the die
        assert drawn.tag.alt == strip_alt(plan.words, shown)


def test_an_example_s_picture_is_told_in_the_engine_s_words(plan, strips):
    for shown in strips:
        alt, example = strip_alt(plan.words, shown), shown.example
        assert alt.startswith(f"Before: {example.before_text.rstrip('.')}.")
        unchanged = example.after_text == example.before_text
        assert alt.endswith(
            f"After: {'no change' if unchanged else example.after_text.rstrip('.')}."
        )
        rolled = re.findall(r"\w+", alt.partition("Rolled:")[2].partition("After:")[0])
        faces = [str(face) for face, _ in example.dice if shown.dice]
        assert [word for word in rolled if word != "then"] == faces, alt


def test_pictures_and_charts_are_figures_and_thumbnails_are_not(figures, column_for):
    kinds = set()
    for subject in figures:
        alts = [each.tag.alt for each in tagged_figures(whole(subject, column_for()))]
        kinds.add(kind := type(subject).__name__)
        assert len(alts) == (kind != "Components") and all(alts), kind
        if isinstance(subject, Picture):
            assert alts == [subject.alt]
        elif isinstance(subject, Chart):
            assert alts[0].startswith("A bar chart")
    assert kinds >= {"Picture", "ModelPicture", "Chart", "Strip", "Components"}
