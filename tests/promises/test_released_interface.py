"""A program written against a release keeps working."""

import json
from pathlib import Path

import pytest

import dicepress
from support.builds import run
from support.projects import default_sets
from tools import record_release

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def printed(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def lost(old, new):
    return [f"{name}: {key}" for name in old for key in old[name] if key not in new[name]]


def test_every_command_flag_name_and_argument_is_still_there(release):
    old, new = recorded(release, "interface"), record_release.interface()
    assert lost(old, new) == []
    for name in (name for name in old if name.endswith("()")):
        positional = [argument for argument in old[name] if not argument.startswith("*")]
        assert new[name][: len(positional)] == positional


def test_json_keeps_its_keys(release, monkeypatch):
    """A wrong value may be corrected: a randomiser's `play` was "best" in 53db76b, not "random"."""
    monkeypatch.setattr(record_release, "run", printed)  # a process for each command is slow
    assert lost(recorded(release, "json"), record_release.shapes()) == []


def test_a_seed_gives_the_same_game(release):
    for asked, old in recorded(release, "games").items():
        game, seed, players = asked.split()
        told = dicepress.transcript(
            game, seed=int(seed), players=int(players), settings=default_sets()
        )
        assert [roll for event in told["events"] for roll in event["rolls"]] == old["rolls"], asked
        assert [event["move"] for event in told["events"] if event["move"]] == old["moves"], asked
        assert told["winner"] == old["winner"], asked
