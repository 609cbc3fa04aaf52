"""Built-in engines, copied as `init --engine` does, with more or fewer of what they count."""

import inspect
import json
import re

from dicepress.project.plugins import as_plugin
from dicepress.project.registry import built_in
from support.builds import ROOT
from support.projects import write_files

DICE = ("black", "red", "pink", "blue", "yellow", "green", "purple", "orange", "white")
# By game: the engine's constant, its usual value, the list under [names], and names enough.
COUNTED = {
    "towerdice": ("TOWERS", 4, "towers", ("North", "East", "West", "South", "Centre", "Keep")),
    "icarus": ("LIVES", 3, "lives", ("Alpha", "Beta", "Gamma", "Delta", "Epsilon")),
    "numero": ("DICE_TO_CLEAR", 6, "dice", DICE),
    "six-out-of-six": ("STAGES", 6, "dice", DICE),
}


def game_toml(game, source=ROOT, **lists) -> dict[str, str]:
    """The file, by its path, with some lists changed."""
    path = f"content/{game}/game.toml"
    text = (source / path).read_text("utf-8")
    for key, items in lists.items():
        text, changes = re.subn(rf"(?m)^{key} = .*", f"{key} = {json.dumps(list(items))}", text)
        assert changes == 1
    return {path: text}


def recounted(folder, game, count, names=None):
    """Writes a project whose engine has `count`, with as many `names`. Returns the plugin."""
    constant, usual, key, known = COUNTED[game]
    source = inspect.getsource(inspect.getmodule(built_in()[game]))
    assert f"\n{constant} = {usual}\n" in source
    source = source.replace(f"\n{constant} = {usual}\n", f"\n{constant} = {count}\n")
    files = {"content/rules.toml": "format = 1\n", "engine.py": as_plugin(source.encode())}
    write_files(folder, files | game_toml(game, **{key: known[: names or count]}))
    return folder / "engine.py"
