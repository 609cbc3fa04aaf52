"""The Branch of Fate as a user gets it: its parts, its chapter, and its solids in the manifest."""

import math
import re
from itertools import combinations

import numpy as np
import pytest
import shapely

from support.builds import ROOT, build, pinned, run
from support.pdfs import page_texts, text_of
from support.projects import project_with
from support.solids import normal, open_edges

GAME = ("--game", "branch-of-fate")


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    folders = {exits: tmp_path_factory.mktemp("branch") for exits in (2, 3)}
    return {
        exits: (out, build(out, *GAME, "--set", f"branch-of-fate.exits={exits}"))
        for exits, out in folders.items()
    }


def text_in(out, name):
    return text_of((out / name).read_bytes())


def spans(points):
    return sorted(math.dist(*pair) for pair in combinations(points, 2))


def test_the_kit_leads_with_the_tower_only_when_there_are_two_exits(kits):
    assert [model["part"] for model in kits[2][1]["models"]] == ["branch-tower", "branch-of-fate"]
    assert [model["part"] for model in kits[3][1]["models"]] == ["branch-of-fate"]
    two, three = (text_in(out, "kit.pdf") for out, _ in kits.values())
    assert two.index("Building the Branch of Fate tower") < two.index("Branch of Fate tree")
    assert "1 Branch of Fate tower 12 numbered counters" in two
    assert "1 Branch of Fate tree 12 numbered counters" in three and "tower" not in three


def test_asking_for_the_tower_with_more_exits_says_why_there_is_none(tmp_path):
    asked = pinned("branch-of-fate.exits=4")
    result = run("build", "--out", tmp_path / "out", "--only", "branch-tower", *asked)
    assert result.exit_code and not (tmp_path / "out").exists()
    assert "the tower has two exits, and branch-of-fate.exits is 4" in result.stderr
    assert "--only branch-of-fate" in result.stderr


@pytest.mark.parametrize("exits", [2, 3])
def test_each_face_in_the_manifest_is_one_whole_face_of_a_printed_piece(kits, exits):
    _, manifest = kits[exits]
    for model in manifest["models"]:
        pieces = {p["name"]: p for p in manifest["pieces"] if p["part"] == model["part"]}
        unused = {name: [f["points"] for f in piece["faces"]] for name, piece in pieces.items()}
        for face, name in zip(model["faces"], model["face_pieces"], strict=True):
            same = (f for f in unused[name] if len(f) == len(face))
            unused[name].remove(
                next(f for f in same if spans(f) == pytest.approx(spans(face), abs=0.005))
            )


@pytest.mark.parametrize("exits", [2, 3])
def test_the_trees_solid_is_open_only_at_its_entrance_and_exits(kits, exits):
    model = kits[exits][1]["models"][-1]
    lids = [model["entrance"], *(each["points"][::-1] for each in model["exits"])]
    assert open_edges([*model["faces"], *lids]) == []
    assert all(abs(normal(np.array(lid))[2]) == pytest.approx(1) for lid in lids)
    assert [each["number"] for each in model["exits"]] == list(range(1, exits + 1))


def test_a_part_with_no_branch_lists_no_model(tmp_path):
    assert build(tmp_path, "--only", "icarus-die", "--only", "branch-counters")["models"] == []


def test_no_word_about_glue_is_printed_on_the_tree(kits):
    out, manifest = kits[2]
    pages = page_texts((out / "components/branch-of-fate.pdf").read_bytes())
    on_card = {p["page"] for p in manifest["pieces"] if p["part"] == "branch-of-fate"} - {5}
    assert len(on_card) == 8
    for page in on_card:  # only in the advice at the foot of a sheet with such tabs
        advice = ["Glue behind unhatched"] * ("Score the folds" in pages[page - 1])
        assert re.findall("(?i)glue behind.{10}", pages[page - 1]) == advice


def test_the_book_and_the_steps_tell_the_truth_about_the_tree(kits):
    for exits, hours in ((2, "7 to 12 hours"), (3, "9 to 15 hours")):
        for name in ("rulebook.pdf", "components/branch-of-fate.pdf"):
            text = text_in(kits[exits][0], name)
            assert hours in text and "craft knife" in text and "tree can be aimed" in text
            assert ("may lodge" in text.replace("also ", "")) == (exits == 3)
    assert "With the big tree, always renumber after the drop" in text_in(
        kits[2][0], "rulebook.pdf"
    )
    assert re.search("2 Drop .* 3 Renumber .* 4 Look ", text_in(kits[3][0], "rulebook.pdf"))


def test_the_chapter_has_a_fairness_test_and_compares_percentages(kits):
    for exits, counts, share in ((2, "49 to 71", "50%"), (3, "28 to 52", "33%")):
        text = text_in(kits[exits][0], "rulebook.pdf")
        assert "Drop 120 counters" in text and f"every count is from {counts}" in text
        assert f"percentage for all 60. How many single rounds came nearer to {share}?" in text
        assert "Dropped 12 12 12 12 12 60 In catcher 1 Percentage" in text


def test_a_project_whose_pieces_have_no_tower_gets_a_chapter_about_the_tree(tmp_path):
    path = "content/branch-of-fate/pieces.toml"
    own = (ROOT / path).read_text("utf-8").replace("1 if settings.exits == 2 else 0", "0")
    project_with(tmp_path, {path: own.replace("{{ settings.exits == 2 }}", "{{ false }}")})
    build(tmp_path / "out", "--project", tmp_path, "--only", "rulebook", *GAME)
    text = text_in(tmp_path / "out", "rulebook.pdf")
    assert "tower" not in text and "3 Renumber the catchers" in text


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("pieces.toml", '"{{ settings.exits == 2 }}"', '"yes"', "extra must be true or false"),
        ("rules.md", 'cups.", "tower"', 'cups.", "towr"', 'Did you mean "tower"'),
        ("rules.md", "drops = 120", "drops = 5000", "from 1 to 1,000"),
    ],
)
def test_a_slip_in_a_projects_own_copy_names_its_line(tmp_path, name, old, new, message):
    path = f"content/branch-of-fate/{name}"
    project_with(tmp_path, {path: (ROOT / path).read_text("utf-8").replace(old, new)})
    result = run("build", "--project", tmp_path, "--only", "rulebook", *GAME)
    assert re.search(rf"{name}:\d+: .*{message}", result.stderr)


def test_the_towers_exits_lie_either_side_of_its_ridge(kits):
    one, two = (shapely.Polygon(each["points"]) for each in kits[2][1]["models"][0]["exits"])
    assert (one.bounds, two.bounds) == ((-22, -21, -8, 21), (8, -21, 22, 21))
