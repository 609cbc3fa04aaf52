"""How many play, and which of them are people."""

from dicepress.errors import InputError, all_of
from dicepress.interactive.adviser import Adviser
from dicepress.project.project import GameEntry
from dicepress.project.settings import as_typed, usual_players

_STYLES = {
    True: "with best play",
    False: "as the {} player, since this game is not solved",
    None: "with best play if this game can be solved",
}


def players_for(entry: GameEntry, players: int | None, humans: int) -> int:
    """Unless `players` is given, the table grows to seat all the people."""
    if players is None:
        enough = [seats for seats in entry.engine.seats if seats >= humans]
        if not enough:
            most = max(entry.engine.seats)
            raise InputError(f"{entry.title} takes at most {most}, not {humans}.", "--humans")
        return max(min(enough), usual_players(entry.engine))
    if humans > entry.game(players).players:
        raise InputError(f"{humans} is more than --players, which is {players}.", "--humans")
    return players


def introduction(entry: GameEntry, players: int, humans: int, adviser: Adviser) -> list[str]:
    """The game, any changed rules, and who plays. People take the first seats."""
    lines = [entry.title + (f": {entry.tagline}" if entry.tagline else ""), entry.pitch]
    lines += [
        f"{option.meaning}: {as_typed(entry.settings[option.key])}."
        for option in entry.engine.options
        if as_typed(entry.settings[option.key]) != as_typed(option.default)
    ]
    people, others = entry.seats[:humans], entry.seats[humans:players]
    if entry.engine.randomiser:
        lines.append("This is a randomiser, so nobody wins.")
    else:
        you = f"You are {all_of(people)}. " if people else ""
        style = _STYLES[adviser.solved_if_known()].format(adviser.player)
        computer = f"The computer plays {all_of(others)}, {style}." if others else ""
        lines.append((you + computer).strip())
        if adviser.cooperative and players > 1:
            lines.append("Everyone is on the same side.")
        if adviser.aim != "win":
            lines.append(f"The aim is the {adviser.aim}est score.")
    return [line for line in lines if line]
