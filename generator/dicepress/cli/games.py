"""`dicepress games`: the games, their settings, values and ranges."""

import json
from typing import TYPE_CHECKING, Any

import click

from dicepress.cli.options import echo_json, project_options
from dicepress.errors import one_of

if TYPE_CHECKING:
    from dicepress.project.project import GameEntry, Project


@click.command("games")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the ids of the rules too.")
@project_options
def command(project: "Project", as_json: bool) -> None:
    """List the games, with each setting's value, meaning and range.

    Change a setting in content/rules.toml, or for one run with --set GAME.KEY=VALUE.
    """
    games = [_described(entry) for entry in project.games.values()]
    if as_json:
        echo_json({"games": games})
    else:
        click.echo("\n\n".join(map(_in_words, games)))


def _described(entry: "GameEntry") -> dict[str, Any]:
    from dicepress.play.checks import guarded
    from dicepress.project.settings import allowed

    rules = []
    if entry.has_engine:
        with guarded(game := entry.game()):
            rules = [{"id": rule.id, "ruling": rule.ruling} for rule in game.rules()]
    return {
        "id": entry.id,
        "title": entry.title,
        "players": sorted(entry.engine.seats),
        "randomiser": entry.engine.randomiser,
        **({} if entry.has_engine else {"engine": False}),
        "settings": {
            option.key: {
                "value": entry.settings[option.key],
                "default": option.default,
                "choices": list(option.choices),
                "range": allowed(option),
                "meaning": option.meaning,
            }
            for option in entry.engine.options
        },
        "rules": rules,
    }


def _in_words(game: dict[str, Any]) -> str:
    *fewer, most = game["players"]
    unbroken = fewer and most - fewer[0] == len(fewer)
    count = f"{fewer[0]} to {most}" if unbroken else one_of(game["players"])
    players = "a randomiser" if game["randomiser"] else f"{count} player{'s' * (most > 1)}"
    players += "" if game.get("engine", True) else ", no engine"
    lines = [f"{click.style(game['id'], bold=True)}: {game['title']}, {players}"]
    for key, setting in game["settings"].items():
        value, default = (json.dumps(setting[k], ensure_ascii=False) for k in ("value", "default"))
        lines += [
            f"  {key} = {value}" + (f"  (default {default})" if value != default else ""),
            *[f"      {setting['meaning'].rstrip('.')}."] * bool(setting["meaning"]),
            f"      Takes {setting['range']}.",
        ]
    return "\n".join(lines)
