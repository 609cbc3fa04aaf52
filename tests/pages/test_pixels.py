"""A few real pages, held to their pictures. `make pictures` rewrites the pictures."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.builds import ROOT, build
from support.pdfs import page_image

DPI = 96
TOLERANCE = 48  # of 255: enough for another renderer's smoothing, and far less than a letter
MISMATCHES = ROOT / "output/mismatches"

# The file, the page, and the part of it to keep: left, top, right and bottom, in mm.
VIEWS = {
    "chapter-opening": ("rulebook.pdf", 1, (0, 0, 210, 130)),
    "example": ("rulebook.pdf", 2, (0, 10, 210, 150)),
    "net": ("components/icarus-die.pdf", 2, (0, 5, 210, 100)),
    "card": ("components/djibouti-cards.pdf", 1, (5, 5, 205, 80)),
    "mat": ("components/mats.pdf", 1, (5, 5, 205, 145)),
}


def view(out, name):
    file, page, box = VIEWS[name]
    image = page_image((out / file).read_bytes(), page, DPI)
    return image.crop([round(edge * DPI / 25.4) for edge in box])


def differing(expected, actual):
    """How many pixels differ by more than smoothing would."""
    gaps = np.abs(np.asarray(expected).astype(int) - np.asarray(actual))
    return int((gaps.max(axis=2) > TOLERANCE).sum())


def pages(out, *more):
    games = [word for game in ("djibouti", "tween", "icarus") for word in ("--game", game)]
    build(out, "--paper", "a4", *games, *more)
    return out


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return pages(tmp_path_factory.mktemp("pages"))


@pytest.mark.parametrize("name", VIEWS)
def test_the_page_looks_as_it_did(name, built, request):
    actual, file = view(built, name), Path(__file__).with_name(f"{name}.png")
    if request.config.getoption("--refresh-pictures"):
        actual.quantize(256, Image.Quantize.MAXCOVERAGE).save(file, optimize=True)
    expected = Image.open(file).convert("RGB")
    if expected.size != actual.size or differing(expected, actual):
        MISMATCHES.mkdir(parents=True, exist_ok=True)
        expected.save(MISMATCHES / f"{name}-expected.png")
        actual.save(MISMATCHES / f"{name}-actual.png")
        pytest.fail(f"See both pictures in {MISMATCHES}. If the change is meant: make pictures")


def test_a_changed_rule_shows_in_the_picture(built, tmp_path):
    changed = pages(tmp_path, "--only", "mats", "--set", "tween.finish=31")
    assert differing(view(built, "mat"), view(changed, "mat"))
