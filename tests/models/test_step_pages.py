"""The building steps as part of the book: their look, their labels and their tags."""

import math
import re
from itertools import combinations

import pypdfium2
import pytest
from pypdfium2 import raw

from dicepress.book.blocks import ModelPicture, Paragraph
from dicepress.book.design import design_for
from dicepress.book.pictures import model_alt, model_picture
from dicepress.book.rows import stack
from dicepress.book.sections import FITS
from dicepress.decks.printing import loader_for
from dicepress.kit.sheets import drawn_part
from dicepress.models.instructions import instruction_sheets
from dicepress.press.drawing import PT, Drawing, Group
from dicepress.print_options import MARGIN, PAPERS, PrintOptions
from dicepress.shapes.packing import grown, holds, overlap
from dicepress.shapes.plane import IDENTITY, Box, Matrix, bounds, shift
from dicepress.templating.words import Words
from support.models import MODELS, model_of, steps_of
from support.pdfs import colour_at, pdf_of_drawing
from support.plans import plan_of
from support.projects import project_with
from support.sheets import loader_in, tagged_pdf
from support.tags import document, faults

BRANCHES = [kind for kind in MODELS if kind.startswith(("tree", "tower"))]


def lines_in(page):
    """Each run of text: its size in points, its box in millimetres, and whether it is in a form."""
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        outer, form = IDENTITY, text.container
        while form:
            outer, form = outer.then(Matrix(*form.get_matrix().get())), form.container
        whole = Matrix(*text.get_matrix().get()).then(outer)
        left, bottom, right, top = text.get_bounds()
        box = bounds(outer.points([(left, bottom), (right, top)]))
        size = text.get_font_size() * math.hypot(whole.a, whole.b)
        yield size, Box(*(edge * PT for edge in box)), text.container is not None


def check_labels(pdf):
    """Gives the number of labels: the text inside pictures."""
    count = 0
    for page in pypdfium2.PdfDocument(pdf):
        lines = list(lines_in(page))
        assert min(size for size, _, _ in lines) >= 7.49
        count += sum(label for _, _, label in lines)
        for (_, one, label), (_, other, too) in combinations(lines, 2):
            if label or too:
                assert not overlap(grown(one, 0.7), other), (one, other)
    return count


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("kind", MODELS)
def test_every_label_can_be_read_and_touches_no_other_words(kind, paper):
    assert check_labels(steps_of(kind, paper)) >= (20 if kind in BRANCHES else 1)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("kind", ["tower", "tree 6"])
def test_the_labels_can_be_read_in_the_booklet_too(project, kind, paper):
    loader = loader_in()
    design = design_for(plan_of(project), loader, PrintOptions(paper=paper).page, booklet=True)
    block = ModelPicture(model_of(kind), Paragraph((), ""))
    shown = stack(model_picture(block, design.column(loader.swatch("cover"), *FITS[-1])))
    page = Drawing(*design.page, (Group(shown.items, shift(design.left, design.top)),))
    assert check_labels(pdf_of_drawing(page, loader)) >= 3


@pytest.mark.parametrize(
    ("part", "colour"), [("icarus-die", "icarus"), ("dice", "cover"), ("box", "cover")]
)
def test_the_opener_takes_its_games_colour_and_the_books_place(project, loader, part, colour):
    plan, options = plan_of(project), PrintOptions()
    (model,) = drawn_part(plan, loader, part).models
    pdf = tagged_pdf(instruction_sheets(loader, model, options), loader)
    book = design_for(plan, loader, options.page)
    fill, y = loader.swatch(colour).fill, book.top - 10
    across = (book.left - 1, book.left + 1, book.left + book.width - 1, book.left + book.width + 1)
    assert [colour_at(pdf, x, y) == fill for x in across] == [False, True, True, False]


@pytest.mark.parametrize("size", [6, 200])
def test_a_themes_extreme_sizes_still_give_whole_steps(tmp_path, size):
    names = ("chapter", "heading", "pitch", "body", "small", "caption")
    theme = "format = 1\n[sizes]\n" + "".join(f"{name} = {size}\n" for name in names)
    loader = loader_for(project_with(tmp_path, {"templates/theme.toml": theme}))
    sheets = instruction_sheets(loader, MODELS["tower"](loader), PrintOptions(paper="letter"))
    pdf = tagged_pdf(sheets, loader)
    assert faults(pdf) == [] and len(document(pdf).find("H2")) == 11
    inside = grown(Box(0, 0, *PrintOptions(paper="letter").page), -MARGIN)
    assert all(holds(inside, box) for p in pypdfium2.PdfDocument(pdf) for _, box, _ in lines_in(p))


def test_a_reader_hears_each_step_and_then_its_drawing_but_no_footer():
    pdf = steps_of("tower", "a4")
    assert faults(pdf) == []
    said = [line.split(": ", 1) for line in document(pdf).script()]
    kinds = [kind for kind, _ in said]
    opening = ["H1", "P", "P", "P", "H2", *["LI"] * 4, "Figure", "P", "P", "P"]
    assert kinds == opening + ["H2", "P", "Figure"] * 10
    assert said[0][1] == "Building the Branch of Fate tower"
    assert said[8][1] == "The Branch’s numbered counters"
    assert said[9][1].startswith("[The Branch of Fate tower is a square, hollow trunk")
    assert said[9][1].endswith("The labels point out its entrance, rail and cup.]")
    heading, text, drawing = (words for _, words in said[25:28])
    assert heading == "5 Close the trunk" and text.endswith("Match their edges, and pinch.")
    assert drawing.startswith("[The two halves stand face to face")
    assert not any("Key to the drawings" in words or "of 3" in words for _, words in said)


def alts(pdf):
    return [figure.alt for figure in document(pdf).find("Figure")]


@pytest.mark.parametrize("kind", MODELS)
def test_the_model_and_each_drawing_have_a_sentence_of_their_own(kind):
    said = alts(steps_of(kind, "a4"))
    assert len(set(said)) == len(said) == 1 + len(model_of(kind).steps)
    assert not any(alt.startswith(("Drawing of", "The finished model")) for alt in said)


def test_the_book_describes_the_tree(project, loader):
    (model,) = drawn_part(plan_of(project), loader, "branch-of-fate").models
    alt = model_alt(Words(loader.templates), model)
    assert alt.startswith("The Branch of Fate tree has a funnel") and "two branches" in alt


def test_an_older_file_gets_each_steps_own_sentence_in_any_order(tmp_path):
    path = "content/models/cube.toml"
    old = re.sub(r'(?s)picture = ("""|").*?\1\n', "", loader_in().files.read_text(path))
    assert "picture" not in old
    head, *tables = old.replace("[steps.lid]", '[steps.lid]\npicture = ""').split("\n[")
    loader = loader_for(project_with(tmp_path, {path: "\n[".join([head, *reversed(tables)])}))
    sheets = instruction_sheets(loader, model_of("d6"), PrintOptions())
    *kept, emptied = alts(tagged_pdf(sheets, loader))
    assert kept == alts(steps_of("d6", "a4"))[:-1]
    assert emptied == "Drawing of step 4. Labels: tab 5, tab 6, tab 7."
