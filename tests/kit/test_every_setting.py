"""Each setting, through its choices and its extremes, reaches the engine, prose and pieces."""

import random
import tomllib
from functools import cache
from itertools import combinations

import pytest

from dicepress.book.rulings import Citations
from dicepress.project.registry import built_in
from support.builds import ROOT, build, snapshot
from support.one_sheet import sheet_faults
from support.pdfs import text_of
from support.printed import prose_of
from support.projects import default_project, default_sets

OPTIONS = {f"{game}.{o.key}": o for game, engine in built_in().items() for o in engine.options}
# Where the whole range does not go with the other defaults, or the value is a list.
CHOSEN = {
    "icarus.start": [6, 10, 19],
    "icarus.lowest": [0, 5, 9],
    "icarus.highest": [11, 20, 40],
    "icarus.faces": [
        "win,win,lose,lose,dump,dump,steal,steal",
        "win,win,win,win,lose,lose,lose,lose",
        "steal,steal,steal,steal,steal,steal,steal,dump",
        ",".join(["lose"] * 8),
    ],
    "in-and-out.values": ["3,2", "2,3", "1,9", "9,8"],
}
PRINTED = {
    "djibouti.cards": "djibouti-cards",
    **{f"in-and-out.{key}": "in-and-out-circle" for key in ("spaces", "values")},
    **{f"tween.{key}": "mats" for key in ("holds", "blow_beats")},
    **{f"in-and-out.{key}": "in-and-out-counters" for key in ("splats", "doubles")},
    **{f"six-out-of-six.{key}_stage_fallback": "mats" for key in ("third", "last")},
    **dict.fromkeys(
        ("six-out-of-six.other_failures", "tween.finish", "towerdice.rebuilds"), "mats"
    ),
    **dict.fromkeys(("numero.points_per_die", "icarus.start"), "mats"),
    **dict.fromkeys(("icarus.lowest", "icarus.highest"), "mats"),
    "icarus.faces": "icarus-die",
    "branch-of-fate.exits": "branch-of-fate",
    "branch-of-fate.counters": "branch-counters",
}
# The settings that can overturn one of our rulings, and its key in rulings.toml.
OVERTURNS = {
    "in-and-out.doubles_stack": "doubles",
    "six-out-of-six.last_stage_fallback": "last-stage",
    "six-out-of-six.other_failures": "other-stages",
    "tween.holds": "holds",
    "tween.escape_beats": "escape",
    "tween.blow_beats": "blow",
    "towerdice.after_hit": "turn",
    "numero.after_failed_steal": "steal-fails",
    "icarus.shift": "shift",
    "icarus.may_decline": "must",
}


def changes(setting):
    choices = OPTIONS[setting].choices
    values = choices if len(choices) <= 6 else [choices[0], OPTIONS[setting].default, choices[-1]]
    return [f"{setting}={str(value).lower()}" for value in CHOSEN.get(setting, values)]


def entry_after(change):
    return default_project(change).games[change.partition(".")[0]]


def play_of(game):
    """What happens in some games with the same luck and the same random choices."""
    seen = []
    for seed in range(30):
        luck, state = random.Random(seed), game.start()
        for _ in range(300):
            if game.result(state):
                break
            dice = game.dice(state)
            action = tuple(map(luck.choice, dice)) if dice else luck.choice(game.moves(state))
            state = game.step(state, action).state
        seen.append((state, game.result(state)))
    return seen


def rulings_of(entry, loader):
    """Those that its chapter marks, by key."""
    citations = Citations(loader, entry)
    prose_of(entry, lambda key: citations.cite(key) and "", ("tower", "tube"))
    return {each.anchor.rpartition("/")[2]: each for each in citations.listed}


def all_differ(results):
    return all(one != other for one, other in combinations(results, 2))


@pytest.mark.parametrize("setting", OPTIONS)
def test_it_changes_the_play_and_the_prose(setting):
    entries = [entry_after(change) for change in changes(setting)]
    assert len(entries) > 1
    assert all_differ([play_of(entry.game()) for entry in entries])
    assert all_differ([prose_of(entry) for entry in entries])


@pytest.mark.parametrize("game", built_in())
def test_every_ruling_is_marked_at_some_setting(game, loader):
    own = (change for key in OPTIONS if key.startswith(f"{game}.") for change in changes(key))
    marked = {key for change in own for key in rulings_of(entry_after(change), loader)}
    written = tomllib.loads((ROOT / f"content/{game}/rulings.toml").read_text("utf-8"))
    assert marked - {"who-starts"} == set(written)


@pytest.mark.parametrize(("setting", "key"), OVERTURNS.items())
def test_a_ruling_follows_its_setting_and_owns_up_to_a_house_rule(setting, key, loader):
    usual, said = f"{setting}={str(OPTIONS[setting].default).lower()}", []
    for change in changes(setting):
        if ruling := rulings_of(entry_after(change), loader).get(key):
            assert ("house rule" in ruling.why) == (change != usual), change
            said.append(ruling.text)
    assert len(said) > 1 and all_differ(said)


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    """A game's files after a change. Each game has one folder, whose cache serves the next."""
    root = tmp_path_factory.mktemp("handouts")

    @cache
    def built(game, *options):
        build(root / game, "--game", game, "--no-odds", *options)
        return snapshot(root / game)

    def files(game, change=None, only=()):
        if change and change not in map(str.lower, default_sets()):
            return built(game, "--set", change, *(f"--only={part}" for part in only))
        return built(game)

    return files


@pytest.mark.parametrize("setting", OPTIONS)
def test_it_builds_and_changes_the_book_and_the_pieces_that_depend_on_it(setting, handout):
    game, books, sheets, pieces = setting.partition(".")[0], [], [], []
    read = ["rulebook", *["one-sheet"] * (not built_in()[game].randomiser)]
    for change in changes(setting):
        files = handout(game, change, () if setting in PRINTED else read)
        books.append(text_of(files["rulebook.pdf"]))
        if not (entry := entry_after(change)).engine.randomiser:
            sheets.append(pdf := files["one-sheet.pdf"])
            assert sheet_faults(pdf, entry) == [], change
        if setting in PRINTED and not change.endswith("=unlimited"):  # no limit, no tokens
            pieces.append(files[f"components/{PRINTED[setting]}.pdf"])
    assert all_differ(books)
    assert all_differ(map(text_of, sheets))
    assert all_differ(pieces)


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ("in-and-out.splats=0", "splat"),
        ("in-and-out.doubles=0", "double"),
        ("towerdice.rebuilds=0", "rebuild"),
        ("icarus.shift=off", "shift"),
        ("icarus.faces=win,win,win,lose,lose,lose,steal,steal", "dump"),
    ],
)
def test_a_rule_that_is_switched_off_leaves_the_kit(change, word, handout):
    def mentions(*changed):
        files = handout(change.partition(".")[0], *changed)
        return [word in text_of(files[name]).lower() for name in ("kit.pdf", "one-sheet.pdf")]

    assert mentions() == [True, True]
    assert mentions(change) == [False, False]
