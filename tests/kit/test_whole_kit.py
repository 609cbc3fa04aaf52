"""The kit as it is published, at the settings in content/rules.toml, on both papers."""

import math
import re
import shutil
import subprocess
from hashlib import sha256

import numpy as np
import pytest
import shapely
from PIL import Image
from pypdf import PdfReader

from dicepress.press.work import RATES
from dicepress.print_options import MARGIN
from dicepress.project.project import open_project
from support.books import runs_by_page
from support.builds import ROOT, manifest, run
from support.kits import guide_rows, minutes_in, page_numbers
from support.packed import labels_after_checking, shown_in
from support.pdfs import first_page, ink_used, page_image, page_sizes, page_texts
from support.printers import typed
from support.tags import document, faults

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
PARTS = {
    *("djibouti-cards", "in-and-out-counters", "in-and-out-circle", "icarus-die"),
    *("branch-tower", "branch-of-fate", "branch-counters"),
    *("dice", "mats", "reference-cards", "box", "calibration"),
}


@pytest.fixture(scope="module")
def kits(whole_kit):
    folders = {}
    for paper in SIZES:
        folders[paper], result = whole_kit(paper)
        assert re.search(r"kit\.pdf +\d+ pages", result.stdout)
        assert "Setting the rulebook" in result.stderr
        assert re.search(r"Packed by game, the pieces take \d+ sheets instead of", result.stdout)
    return folders


@pytest.fixture(params=SIZES)
def paper(request):
    return request.param


@pytest.fixture
def out(kits, paper):
    return kits[paper]


def test_the_manifest_lists_every_pdf_truly(out, paper):
    listed = {file["path"]: file for file in manifest(out)["files"]}
    books = {"kit.pdf", "rulebook.pdf", "rulebook-booklet.pdf", "components.pdf", "one-sheet.pdf"}
    assert set(listed) == books | {f"components/{part}.pdf" for part in PARTS}
    for path, file in listed.items():
        data = (out / path).read_bytes()
        size = SIZES[paper][::-1] if "booklet" in path else SIZES[paper]
        assert page_sizes(data) == [size] * file["pages"]
        assert sha256(data).hexdigest() == file["sha256"]


def test_preflight_finds_nothing(out):
    result = run("check", "--out", out)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("name", "built"),
    [("kit-{}", "kit"), ("kit-{}-low-ink", "kit"), ("one-sheet-{}", "one-sheet")],
)
def test_the_ready_files_have_the_current_text(out, paper, name, built):
    ready = (ROOT / f"output/ready/{name.format(paper)}.pdf").read_bytes()
    current = (out / f"{built}.pdf").read_bytes()
    assert page_sizes(ready) == page_sizes(current)
    assert page_texts(ready) == page_texts(current), "run `make refresh`"


def test_the_ready_low_ink_kit_takes_half_the_ink(paper):
    full, low = (ROOT / f"output/ready/kit-{paper}{ink}.pdf" for ink in ("", "-low-ink"))
    assert ink_used(low.read_bytes()) < ink_used(full.read_bytes()) / 2


def test_no_ready_file_is_over_three_megabytes():
    assert max(file.stat().st_size for file in (ROOT / "output/ready").iterdir()) < 3_000_000


def test_the_kit_is_small_enough_to_send(out):
    assert (out / "kit.pdf").stat().st_size < 5_000_000


def test_paper_comes_before_card(out):
    texts = page_texts((out / "kit.pdf").read_bytes())
    on_card = [bool(re.search(r"Sheet \d+ of \d+ · Card", text)) for text in texts]
    assert any(on_card)
    assert on_card == sorted(on_card)


def test_packing_keeps_every_piece_and_each_game_gets_a_label_in_spare_room(out):
    games = open_project(ROOT).games.values()
    texts = page_texts((out / "components.pdf").read_bytes())
    pages = labels_after_checking(out)
    assert len(pages) == len(games)
    for entry in games:
        label = rf"{entry.title} (?:{entry.tagline} )?In this envelope \d"
        assert sum(bool(re.search(label, texts[page - 1])) for page in set(pages)) == 1, entry.id
    assert not any(text.startswith("Envelope labels") for text in texts)


def test_each_games_sheets_are_one_run_under_its_name_and_none_is_mostly_empty(out, paper):
    texts, named = page_texts((out / "components.pdf").read_bytes()), []
    titles = [entry.title for entry in open_project(ROOT).games.values()]
    for text, shown in zip(texts, shown_in(out / "components.pdf"), strict=True):
        if "· Card" in text:
            named += [n for n, title in enumerate(titles) if title in text.partition(" Sheet ")[0]]
            used = shapely.union_all([each.outline for each in shown]).envelope
            assert used.area > 0.33 * math.prod(SIZES[paper]), text[:40]
    assert named == sorted(named)
    assert set(named) == set(range(len(titles)))


def test_play_tonight_is_one_page_that_can_be_read(out, paper):
    kit = (out / "kit.pdf").read_bytes()
    first, second, *_ = page_texts(kit)
    assert all(run.bottom > MARGIN and run.size >= 7.5 for run in runs_by_page(first_page(kit))[0])
    assert "Print it, cut it out and play" in second
    assert all(words in first for words in ("coins", "“one-sheet” file", "printed on the pages"))
    assert ("US Letter" in first) == (paper == "letter")
    assert [n for n, own in enumerate(page_numbers(kit), 1) if own != [str(n)]] == [2]


def test_play_tonight_sends_each_game_to_its_own_pages(out):
    kit = (out / "kit.pdf").read_bytes()
    texts, rows = dict(enumerate(page_texts(kit), 1)), guide_rows(kit)
    steps = {"in-and-out": "the ring", "icarus": "the Icarus die"}
    steps["branch-of-fate"] = "the Branch of Fate tower"
    for entry in open_project(ROOT).games.values():
        row = rows[entry.title]
        assert re.fullmatch(r"\d+-\d+", row["On paper"])
        assert re.fullmatch(r"\d+(-\d+)?", row["On card"])
        on_paper = [texts[page] for page in typed(row["On paper"])]
        assert entry.tagline.upper() in on_paper[0]
        assert all("· Card" not in text for text in on_paper)
        assert all("· Card" in texts[page] for page in typed(row["On card"]))
        built = [own for own in steps.values() if f"Building {own}" in " ".join(on_paper)]
        assert built == ([steps[entry.id]] if entry.id in steps else [])
        players, time = re.fullmatch(
            r"(.*players|Any number) ?(\d+ \w+)?.*", row["To play"]
        ).groups()
        assert players in on_paper[0]
        assert entry.engine.randomiser or f"About {time}" in on_paper[0]
    tree = re.search(r"Branch of Fate tree: [\d-]+ on card, (\d+-\d+) on paper", texts[1])
    first, *_, last = typed(tree[1])
    assert "Building the Branch of Fate tree" in texts[first] and "Gore 1 of" in texts[last]


def test_rules_that_take_two_pages_face_each_other_in_the_kit_too(out):
    kit = (out / "kit.pdf").read_bytes()
    first = typed(guide_rows(kit)["In and Out"]["On paper"])[0]
    assert "The end" in page_texts(kit)[first]  # on its second page
    assert first % 2 == 0


def test_a_reader_can_redo_each_making_time_from_the_page(out):
    kit = (out / "kit.pdf").read_bytes()
    sentence = re.search(r"never timed, .*? We allow (.*?) to dry\.", page_texts(kit)[0])[1]
    start, *rates, drying = map(float, re.findall(r"[\d.]+", sentence.replace("½", "0.5")))
    for row in guide_rows(kit).values():
        text = row["To make"]
        found = (
            re.search(rf"([\d.]+) {unit}", text)
            for unit in ("m straight", "m fiddly", "fold", "joint")
        )
        counts = [float(each[1]) if each else 0 for each in found]
        exact = start + np.dot(rates, counts) + drying * bool(counts[-1])
        assert exact <= minutes_in(text) < exact + (5 if exact <= 60 else 15), text


def test_every_place_gives_the_same_making_times(kits):
    kit = (kits["a4"] / "kit.pdf").read_bytes()
    text = " ".join(page_texts(kit))
    (tower,) = set(towers := re.findall(r"(?:takes|Allow) about (\S+ hours)", text))
    (tree,) = set(trees := re.findall(r"Allow (\d+ to \d+ hours)", text))
    assert len(towers) == len(trees) == 2  # the chapter, and the steps
    with_counters = minutes_in(guide_rows(kit)["Branch of Fate"]["To make"])
    assert 0 <= with_counters - minutes_in(tower) <= 15
    readme, manual = (
        (ROOT / name).read_text("utf-8") for name in ("README.md", "docs/card-models.md")
    )
    assert tower in readme and tower in manual and tree in manual
    table = manual.partition("## Making times")[2].partition("\n## ")[0]
    assert [*map(float, re.findall(r"\| ([\d.]+) \|\n", table))] == [*RATES]


def test_the_kit_keeps_the_books_bookmarks_and_asks_not_to_be_scaled(out):
    reader = PdfReader(out / "kit.pdf")
    assert reader.viewer_preferences.print_scaling == "/None"
    chapters = {mark.title: mark for mark in reader.outline[2] if not isinstance(mark, list)}
    page = reader.get_destination_page_number(chapters["Tween"])
    assert "WRESTLING WITH DICE" in reader.pages[page].extract_text()


def test_pieces_are_the_same_size_on_both_papers(kits):
    def perimeters(out):
        outlines = {(p["id"], p["side"]): np.array(p["outline"]) for p in manifest(out)["pieces"]}
        return {k: np.hypot(*(o - np.roll(o, 1, 0)).T).sum() for k, o in outlines.items()}

    assert perimeters(kits["a4"]) == pytest.approx(perimeters(kits["letter"]), abs=0.05)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
def test_poppler_and_pdfium_draw_the_same_pages(out, tmp_path):
    dpi = 120  # at less, the hairlines of a long track's thumbnail blot in one of the two
    command = ["pdftoppm", "-r", str(dpi), out / "kit.pdf", tmp_path / "page"]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""
    kit, files = (out / "kit.pdf").read_bytes(), sorted(tmp_path.glob("page*"))
    assert len(files) == len(page_sizes(kit))
    for page, file in enumerate(files, 1):
        # Coarse patches, since the two smooth their edges differently.
        ours, theirs = (
            np.asarray(image.resize((12, 16), Image.Resampling.BOX), float)
            for image in (page_image(kit, page, dpi), Image.open(file))
        )
        assert np.abs(ours - theirs).max() < 40, f"page {page}"


@pytest.mark.parametrize("name", ["kit.pdf", "rulebook.pdf", "one-sheet.pdf"])
def test_the_kit_the_rulebook_and_the_sheets_are_tagged(kits, paper, name):
    assert faults((kits[paper] / name).read_bytes()) == []


def test_every_page_of_the_kit_has_something_to_read(kits):
    pdf = (kits["a4"] / "kit.pdf").read_bytes()
    read = {element.page for element in document(pdf).find("P", "Figure")}
    assert read == set(range(1, len(page_sizes(pdf)) + 1))


def test_every_pdf_is_fit_for_a_print_shop(kits):
    files, identities = sorted(kits["a4"].rglob("*.pdf")), set()
    for file in files:
        reader = PdfReader(file, strict=True)
        assert reader.pdf_header == "%PDF-1.7"
        assert all(page["/TrimBox"] == page["/MediaBox"] for page in reader.pages)
        first, second = (each.original_bytes for each in reader.trailer["/ID"])
        assert first == second and len(first) == 16
        identities.add(first)
    assert len(identities) == len(files) > 10
    assert PdfReader(kits["a4"] / "kit.pdf").page_labels[:3] == ["1", "2", "3"]
