"""The drop test's physics is what it claims, and it can tell a bad model from a good one."""

import json
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from support.builds import ROOT, build

pytest.importorskip("mujoco")

from tools.drop_test.drops import Release, Rig
from tools.drop_test.experiments import Trial, share
from tools.drop_test.models import model_from, read_models
from tools.drop_test.report import main
from tools.drop_test.scene import ESCAPED, GRAVITY, LODGED, STEP, Material, Scene


def level(left, right, z, depth=21):
    return [[left, -depth, z], [right, -depth, z], [right, depth, z], [left, depth, z]]


def tube(height=40):
    """A bare tube with a ridge."""
    corners = [point[:2] for point in level(-22, 22, 0)]
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    walls = [[[*a, 0], [*b, 0], [*b, height], [*a, height]] for a, b in sides]
    ridge = [[[0, -21, 25], [0, 21, 25], [x, 21, 0], [x, -21, 0]] for x in (-8, 8)]
    return {
        "part": "tube",
        "faces": walls + ridge,
        "face_pieces": ["body"] * 4 + ["ridge"] * 2,
        "entrance": level(-22, 22, height),
        "exits": [
            {"number": 1, "points": level(-22, -8, 0)},
            {"number": 2, "points": level(8, 22, 0)},
        ],
    }


def with_faces(*faces):
    return model_from(tube() | {"faces": list(faces), "face_pieces": []})


def on_a_floor(material, height, speed=(0, 0, 0)):
    """A flat disc, so far above a wide floor."""
    scene = Scene([np.array(level(-500, 500, 0, 500), dtype=float)], material)
    scene.let_go(*np.array([[[0, 0, 0.8 + height]], [[0, 0, 1]], [speed], [[0, 0, 0]]]))
    return scene


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(manifest, *options):
        text = manifest if isinstance(manifest, str) else json.dumps(manifest)
        (tmp_path / "m.json").write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, ["m.json", *options], catch_exceptions=False)

    return run


@pytest.mark.parametrize("bounce", [0.15, 0.3, 0.5])
@pytest.mark.parametrize("height", [10, 100])
def test_a_disc_bounces_as_much_as_was_set(bounce, height):
    found = []
    for drop in np.linspace(height, 1.1 * height, 25):
        scene = on_a_floor(Material(bounce=bounce), drop)
        scene.run(round(math.sqrt(2 * drop / GRAVITY) / STEP) + 5)
        peak = max(scene.run(10)[0, 2] for _ in range(80))
        found.append(math.sqrt((peak - 0.8) / drop))
    assert np.mean(found) == pytest.approx(bounce, abs=0.02)


def test_a_glancing_disc_bounces_too_much_as_the_manual_says():
    found = []
    for height in np.linspace(0.2, 0.3, 25):
        scene = on_a_floor(Material(), height, speed=(1000, 0, -300))
        found.append(-(scene.run(20) - scene.run(1))[0, 2] / STEP / 300)
    assert np.mean(found) == pytest.approx(0.6, abs=0.05)


@pytest.mark.parametrize("friction", [0.25, 0.4, 0.6])
def test_a_disc_holds_and_slides_as_its_friction_says(friction):
    def slide(degrees):
        scene = on_a_floor(Material(friction), 0)
        scene.tilt(degrees, 0)
        return scene.run(2000)[0, 0]

    assert slide(math.degrees(math.atan(friction)) - 2) < 0.1
    gain = 2 * slide(45) / (2000 * STEP) ** 2
    assert 1 - gain / (GRAVITY * math.sqrt(0.5)) == pytest.approx(friction, abs=0.01)


def test_a_bare_tube_is_fair_from_the_centre_but_can_be_aimed():
    trial = Trial(Rig(model_from(tube())), 100)
    assert all(figure.low < 0.5 < figure.high for figure in trial.centre()[:2])
    assert trial.aim()[0].low > 0.9
    assert all(figure.value < 0.01 for figure in trial.losses())


def test_a_tall_bare_tube_follows_a_tilt():
    trial = Trial(Rig(model_from(tube(150))), 40)
    assert trial.tilt()[0].low > 0.75
    assert trial.direction()[0].low > 0.75


def test_a_ridge_out_of_place_favours_the_wider_side():
    model = model_from(tube())
    assert model.inner_pieces() == ["ridge"]
    assert Trial(Rig(model), 150).misplaced(0)[0].low > 0.5


def test_a_moved_piece_stays_on_its_walls():
    model = model_from(tube())
    moved = model.moved({"ridge": np.array([0.6, 0.8, 0])})
    assert np.allclose(moved.faces[-1] - model.faces[-1], [0.6, 0, 0])
    assert np.array_equal(moved.faces[0], model.faces[0])


def test_discs_lodge_in_a_trap():
    trial = Trial(Rig(with_faces(*tube()["faces"][:4], level(-22, 22, 10))), 2)
    assert [figure.value for figure in trial.centre()] == [0, 0, 1]
    assert [figure.value for figure in trial.losses()] == [1, 0]


def test_a_handful_jams_in_a_trap(monkeypatch):
    monkeypatch.setattr("tools.drop_test.scene.PATIENCE", 0.25)
    trap = with_faces(*tube()["faces"][:4], level(-22, 22, 10))
    assert [figure.value for figure in Trial(Rig(trap), 1).handfuls()] == [1]
    assert Trial(Rig(model_from(tube())), 1).handfuls()[0].value == 0


def test_a_disc_that_misses_every_exit_has_escaped():
    rig = Rig(with_faces(tube()["faces"][0]))
    assert rig.count("", [Release()], 5) == [{ESCAPED: 5}]


def test_the_fastest_disc_does_not_pass_through_card(monkeypatch):
    monkeypatch.setattr("tools.drop_test.scene.PATIENCE", 0.31)
    model = with_faces(level(-99, 99, 10, 99))
    rig = Rig(replace(model, entrance=np.array(level(-22, 22, 330), dtype=float)))
    assert rig.count("", [Release()], 60) == [{LODGED: 60}]


def test_each_of_six_exits_gets_the_discs_that_fall_in_it():
    exits = [{"number": n, "points": level(20 * n - 80, 20 * n - 60, 0)} for n in range(1, 7)]
    model = model_from(tube() | {"exits": exits, "entrance": level(-60, 60, 40)})
    rig = Rig(replace(model, faces=model.faces[:1]))
    aims = [Release((20 * n - 70, 0)) for n in range(1, 7)]
    assert rig.count("", aims, 2) == [{n: 2} for n in range(1, 7)]


def test_the_seed_decides_the_drops_and_the_cores_do_not():
    def drops(label="a", **options):
        return Rig(model_from(tube()), **options).drop(label, [Release()], 60)

    assert drops(cores=1) == drops(cores=3)
    assert drops() not in (drops(seed=1), drops("b"))


def test_the_interval_is_sound_at_the_ends():
    ends = [(f.low, f.high) for f in (share("", count, 100) for count in (0, 50, 100))]
    assert np.allclose(ends, [(0, 0.037), (0.4038, 0.5962), (0.963, 1)], atol=0.0001)


def test_the_report_says_simulated_and_has_every_figure(run):
    result = run({"models": [tube()]}, "--drops", "4")
    for words in ("simulated", "centre", "best aim", "tilt of 2°", "jam", "lodged", "escaped"):
        assert words in result.stdout
    assert "centre: 4 of 4 drops" in result.stderr


def test_a_sweep_of_one_misplaced_part_as_json(run):
    manifest = {"models": [tube() | {"part": "other"}, tube()]}
    options = "--part tube --sweep --misplaced 1 --drops 2 --json"
    report = json.loads(run(manifest, *options.split()).stdout)
    assert report["simulated"] is True
    assert [(each["part"], each["friction"], each["bounce"]) for each in report["results"]] == [
        ("tube", friction, bounce) for friction in (0.25, 0.6) for bounce in (0.15, 0.5)
    ]
    names = [figure["name"] for figure in report["results"][0]["figures"]]
    assert names == ["ridge 1 mm aside", "careless build 1", "lodged", "escaped"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"part": 3}, "part: expected a name"),
        ({"faces": None}, "faces: expected a list"),
        ({"faces": [[[0, 0, 0], [1, 0, 0], [0, "1", 0]]]}, "faces[0][2]: expected [x, y, z]"),
        ({"faces": [level(0, math.nan, 0)]}, "faces[0][1]: expected [x, y, z]"),
        ({"faces": [level(0, 0, 0)]}, "faces[0]: expected a polygon with some area"),
        ({"faces": [[*level(0, 9, 0), [0, 0, 5]]]}, "faces[0]: expected a flat"),
        ({"faces": [[*level(0, 9, 0), [5, 0, 0]]]}, "faces[0]: expected a convex"),
        ({"face_pieces": ["body"]}, "face_pieces: expected a name for each face"),
        ({"entrance": tube()["faces"][0]}, "entrance: expected a level"),
        ({"entrance": level(0, 9, -1)}, "exits[0].points: expected an exit below"),
        ({"exits": [1, 2]}, "exits[0]: expected an object"),
        ({"exits": tube()["exits"][:1] * 2}, "exits[1].number: expected a whole number"),
    ],
)
def test_a_bad_model_is_refused_with_its_place(run, change, message):
    result = run({"models": [tube() | change]})
    assert result.exit_code == 1
    assert f"m.json: models[0].{message}" in result.stderr


@pytest.mark.parametrize(
    ("manifest", "options", "message"),
    [
        ("{\n,", "", "line 2 column 1"),
        ([], "", 'no "models"'),
        ({"files": []}, "", 'no "models"'),
        ({"models": [tube(), tube()]}, "", "each part only once"),
        ({"models": [tube()]}, "--part tree", 'no model "tree". It has tube.'),
        ({"models": [tube() | {"face_pieces": []}]}, "--misplaced 1", '"face_pieces" names no'),
        ({"models": [tube()]}, "--bounce nan", "must be numbers"),
        ({"models": [tube()]}, "--sweep --bounce 0.2", "--sweep sets"),
    ],
)
def test_what_cannot_be_tested_is_refused(run, manifest, options, message):
    result = run(manifest, *options.split())
    assert result.exit_code != 0
    assert message in result.stderr


def test_without_mujoco_it_says_how_to_install_it():
    code = "import sys; sys.modules['mujoco'] = None; import tools.drop_test.__main__"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert 'pip install ".[physics]"' in result.stderr


def test_the_product_does_not_use_mujoco():
    assert [p for p in (ROOT / "generator").rglob("*.py") if b"mujoco" in p.read_bytes()] == []


def test_in_simulation_a_hand_can_aim_the_tree_but_not_the_tower(tmp_path):
    """A coarse check, with margins of 7 points. docs/branch-fairness.md has the fine one."""
    build(tmp_path, "--only", "branch-tower", "--only", "branch-of-fate")
    models = read_models(tmp_path / "manifest.json")
    for part, drops, least, most in (
        ("branch-of-fate", 48, 46, 48),
        ("branch-tower", 288, 124, 164),
    ):
        model = models[part]
        towards = np.sign(model.exits[1][0, 0])
        (fates,) = Rig(model).count("aim", [Release((12 * towards, 0))], drops)
        assert least <= fates[1] <= most and fates[1] + fates[2] >= drops - 1, part
