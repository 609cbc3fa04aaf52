import re

import numpy as np
import pytest

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.models.instructions import instruction_sheets
from dicepress.models.scenes import highlights
from dicepress.press.pdf_writer import pdf_of
from dicepress.print_options import MARGIN, PrintOptions
from support.models import MODELS, model_of, steps_of
from support.pdfs import page_sizes, pdf_of_drawing, pixels, text_of
from support.projects import project_with


def pages(loader, model, paper="letter"):
    options = PrintOptions(paper=paper, ink=loader.ink)
    return pdf_of(instruction_sheets(loader, model, options), loader, model.name, options)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("kind", MODELS)
def test_the_steps_use_every_tab_in_order_and_keep_inside_the_margins(kind, paper):
    model, pdf = model_of(kind), steps_of(kind, paper)
    assert page_sizes(pdf) == [PrintOptions(paper=paper).page] * {"tree": 4, "tower": 3}.get(
        kind.split()[0], 1
    )
    text = text_of(pdf)
    for needed in ("You need", "Small parts can choke", "has not been built from real card"):
        assert needed in text
    used, numbers = [], {seam.label: seam.number for seam in model.assembly.seams}
    for first, last in re.findall(r"\btabs? (\d+|[A-Z]\b)(?: (?:to|and) (\d+|[A-Z]\b))?", text):
        used += range(numbers[first], numbers[last or first] + 1)
    assert set(used) == {seam.number for seam in model.assembly.seams}
    assert "tree" not in kind or used == sorted(set(used))
    edge = round(MARGIN)
    for page in range(1, len(page_sizes(pdf)) + 1):
        inked = pixels(pdf, page, dpi=25.4).min(axis=2) < 250
        assert inked.sum() == inked[edge:-edge, edge:-edge].sum() > 0


@pytest.mark.parametrize("kind", MODELS)
def test_every_step_has_a_drawing_that_highlights_something(loader, kind):
    tints = [list(bytes.fromhex(colour[1:])) for colour in highlights(loader)[:2]]
    for key, sketch in model_of(kind).steps.items():
        drawing = sketch(76, 55)
        assert max(drawing.width / 76, drawing.height / 55) == pytest.approx(1)
        seen = pixels(pdf_of_drawing(drawing, loader), dpi=150)
        assert sum((abs(seen - tint).max(axis=2) < 30).sum() for tint in tints) > 10, key


def test_a_dies_drawings_number_only_its_tabs_and_edges(loader):
    steps = MODELS["d6"](loader).steps.values()
    said = [text_of(pdf_of_drawing(sketch(76, 55), loader)) for sketch in steps]
    assert "tab 1" in said[1] and "edge 1" in said[1]
    assert not re.search(r"(?<!tab )(?<!edge )\d", " ".join(said))


def test_the_ring_is_drawn_round_the_circles_spaces(loader):
    seen = pixels(
        pdf_of_drawing(MODELS["large ring"](loader).steps["stand"](76, 55), loader), dpi=300
    )
    middle = seen[len(seen) * 9 // 20, seen.shape[1] // 4 : -seen.shape[1] // 4]
    assert np.count_nonzero(np.diff(middle[:, 2] < 150)) >= 6  # in and out of three spaces' rims


def test_low_ink_keeps_even_a_large_tab_dark(loaders):
    loader = loaders["low"]
    drawing = MODELS["d8"](loader).steps["second"](89, 90)
    seen = pixels(pdf_of_drawing(drawing, loader), dpi=25.4 * 2)
    assert (
        abs(seen - list(bytes.fromhex(highlights(loader).tab[1:]))).max(axis=2) < 30
    ).sum() > 400


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("kind", ["d6", "d8", "box"])
def test_the_drawings_fill_the_page(loader, kind, paper):
    above_the_foot = pixels(pages(loader, MODELS[kind](loader), paper), dpi=25.4)[-20:-14]
    assert above_the_foot.min() < 128


def test_the_words_follow_the_geometry(loader):
    two, six = (text_of(pages(loader, MODELS[kind](loader))) for kind in ("tree 2", "tree 6"))
    assert "40 cm tall and has two exits" in two and "six paper clips" in two
    assert "43 cm tall and has six exits" in six and "The 36 pieces" in six
    assert "clockwise" in six and "clockwise" not in two
    assert two.index("The quick way: cups") < two.index("Or make spheres")
    assert "On 4, 5 or 6 it takes exit 2" in two
    assert "66 × 91 × 19 mm" in text_of(pages(loader, MODELS["box"](loader)))


@pytest.mark.parametrize("kind", ["d6", "d8"])
def test_a_card_die_is_not_called_fair(loader, kind):
    assert "not perfectly fair" in text_of(pages(loader, MODELS[kind](loader)))


@pytest.mark.parametrize("kind", ["d6", "d8", "box", "tree 3", "tower"])
def test_pictures_hold_no_text_so_they_may_shrink(loader, kind):
    pdf = pdf_of_drawing(MODELS[kind](loader).picture, loader)
    assert text_of(pdf) == "" and (pixels(pdf).min(axis=2) < 250).mean() > 0.2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{{ tabs.side }}", "{{ tabs.sides }}", r"cube\.toml:\d+: .*sides"),
        ("[steps.lid]", "[steps.lids]", r'cube\.toml:\d+: .*Did you mean "lid"'),
        ("Press them", "word " * 2000, r"cube\.toml:\d+: .*Shorten"),
    ],
    ids=["name", "step", "length"],
)
def test_a_slip_in_a_projects_own_words_names_its_line(loader, tmp_path, old, new, message):
    path = "content/models/cube.toml"
    edited = loader.files.read_text(path).replace(old, new)
    own = loader_for(project_with(tmp_path, {path: edited}))
    with pytest.raises(InputError, match=message):
        pages(own, MODELS["d6"](own))
