"""A list of names is as long as the engine says, and the art shows that many."""

import shutil

import pytest

from dicepress.errors import InputError
from dicepress.pieces.diagrams import position
from dicepress.project.project import open_project
from support.art import clashes, flat_pieces, lines_of, views_of
from support.builds import ROOT, run
from support.engines import COUNTED, game_toml, recounted
from support.plans import planned
from support.projects import default_project, project_with, write_files

RELEASE = ROOT / "tests/promises/53db76b"
WRONG = [
    *(
        (game, key, names[: usual + by])
        for game, (_, usual, key, names) in COUNTED.items()
        for by in (-1, 1)
    ),
    ("djibouti", "colours", ["green"]),
    ("djibouti", "colours", ["green", "red", "blue"]),
    ("in-and-out", "colours", ["red"]),
]


def line_of(folder, game, key):
    lines = (folder / f"content/{game}/game.toml").read_text("utf-8").splitlines()
    return next(n for n, line in enumerate(lines, 1) if line.startswith(f"{key} ="))


@pytest.mark.parametrize("source", [ROOT, RELEASE / "init"], ids=["today's", "released"])
@pytest.mark.parametrize(("game", "key", "names"), WRONG)
def test_a_list_of_the_wrong_length_is_refused(source, game, key, names, tmp_path):
    write_files(tmp_path, game_toml(game, source, **{key: names}))
    result = run("build", "--project", tmp_path, "--game", game, "--out", tmp_path / "out")
    engine_has = COUNTED[game][1] if key != "colours" else 2
    assert result.exit_code == 2
    assert f"game.toml:{line_of(tmp_path, game, key)}: {key} has {len(names)} name" in result.stderr
    assert f"the engine has {engine_has} " in result.stderr


def test_a_command_that_prints_none_of_the_names_still_runs(tmp_path):
    write_files(tmp_path, game_toml("numero", dice=["red"]))
    assert run("odds", "numero", "--project", tmp_path).exit_code == 0
    assert run("transcript", "tween", "--project", tmp_path).exit_code == 0
    assert run("transcript", "numero", "--project", tmp_path).exit_code == 2


@pytest.mark.parametrize(
    ("game", "colours"),
    [("in-and-out", ["red", "green", "blue"]), ("tween", ["red"]), ("icarus", ["red", "blue"])],
)
def test_a_list_of_colours_that_harms_nothing_is_warned_of(game, colours, tmp_path, caplog):
    entry = project_with(tmp_path, game_toml(game, colours=colours)).games[game]
    assert entry.context()["seat_colours"] == tuple(map(str.lower, entry.seats))
    (warning,) = caplog.messages
    assert f"game.toml:{line_of(tmp_path, game, 'colours')}: colours has {len(colours)}" in warning


def test_a_released_engine_says_how_many_towers(tmp_path):
    source = (RELEASE / "engine/towerdice.py").read_text("utf-8")
    write_files(tmp_path, {"towerdice.py": source.replace("TOWERS = 4", "TOWERS = 5")})
    write_files(tmp_path, game_toml("towerdice", RELEASE / "init"))
    entry = open_project(tmp_path, plugins=[tmp_path / "towerdice.py"]).games["towerdice"]
    with pytest.raises(InputError, match="towers has 4 names, but the engine has 5 towers"):
        entry.context()


@pytest.mark.parametrize("more", [-1, 1, 2])
@pytest.mark.parametrize("game", COUNTED)
def test_the_mat_and_the_diagrams_show_as_many_as_the_engine_has(game, more, tmp_path):
    _, usual, key, _ = COUNTED[game]
    project = open_project(tmp_path, plugins=[recounted(tmp_path, game, usual + more)])
    (plan, loader), entry = planned(project, game, players=2), project.games[game]
    mat = max((piece.front for piece in flat_pieces(plan, loader)), key=lambda art: art.width)
    views = views_of(entry, most=300)
    diagrams = [position(loader, entry, view)() for view in (views[0], views[-1])]
    for drawing in (mat, *diagrams):
        lines = lines_of(loader, drawing)
        assert clashes(lines) == []
        for text, _, box in lines:
            assert min(box.left, box.bottom, drawing.width - box.right) >= 0, text
            assert "…" not in text
        if drawing is mat or key != "dice":
            last_words = [line.text.lower().split()[-1] for line in lines]
            assert all(name.lower() in last_words for name in entry.names[key])


def pig(folder, toml):
    """A game of one's own, built on the sample, with three sties and up to four players."""
    shutil.copytree(ROOT / "samples/game", folder, dirs_exist_ok=True)
    source = (folder / "pig.py").read_text("utf-8")
    more = "\n\nclass Mine(Pig):\n    id = 'mine'\n    def facts(self): return {'sties': 3}\n"
    more += "    def rules(self): return ()\n"
    write_files(folder, {"pig.py": source + more, "content/mine/game.toml": f'title = "M"\n{toml}'})
    return open_project(folder, plugins=[folder / "pig.py"]).games["mine"]


@pytest.mark.parametrize(
    ("lengths", "problem"),
    [
        ("", None),
        ('lengths = { sties = "sties" }', "toml:4: sties has 4 names, but the engine has 3 sties"),
        ('lengths = { sties = "sties or more" }', None),
        ('lengths = { sties = "players" }', None),
        ('lengths = { sties = "stys" }', 'toml:2: .* "stys". Did you mean "sties"'),
        ('lengths = { sty = "sties" }', 'toml:2: .* "sty". Did you mean "sties"'),
    ],
)
def test_a_designer_s_own_game_is_checked_only_if_it_asks(lengths, problem, tmp_path):
    entry = pig(tmp_path, f'{lengths}\n[names]\nsties = ["a", "b", "c", "d"]')
    if problem:
        with pytest.raises(InputError, match=problem):
            entry.context()
    else:
        assert len(entry.context()["names"]["sties"]) == 4


def test_colours_that_are_not_by_seat_are_left_alone(tmp_path, caplog):
    toml = 'lengths = { colours = "sties" }\n[names]\ncolours = ["blue", "red", "mud"]'
    context = pig(tmp_path, toml).context()
    assert context["names"]["colours"] == ("blue", "red", "mud")
    assert (context["seat_colours"], caplog.messages) == (("red", "green", "blue", "yellow"), [])


@pytest.mark.parametrize(
    ("faces", "says"),
    [
        ("win,lose", "stay in the air"),
        ("win,dump", "opponents too near the sun"),
        ("lose,steal", "opponents down into the sea"),
        ("dump,steal", "opponents into one or the other"),
    ],
)
def test_icarus_s_pitch_promises_only_what_its_die_can_do(faces, says):
    entry = default_project("icarus.faces=" + ",".join([faces] * 4)).games["icarus"]
    assert says in entry.pitch
