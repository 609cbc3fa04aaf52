"""Looks back over the people's choices, for the one that cost most."""

from collections.abc import Sequence
from typing import NamedTuple

from dicepress.examples.narrator import Narrator
from dicepress.interactive.adviser import SAME, Adviser, in_words
from dicepress.interactive.estimate import Rival, costliest
from dicepress.interactive.wording import Wording
from dicepress.play.playthrough import Play

_IN_POINTS = "{:z.1f} points on average", "{:.1f} points"


class Choice(NamedTuple):
    """One that a person made."""

    at: int  # how many rolls and moves came before it
    chosen: Play
    options: Sequence[Play]


def review(narrator: Narrator, adviser: Adviser, choices: Sequence[Choice]) -> list[str]:
    """As lines. There must be some choices."""
    rivals = [
        Rival(choice.chosen, favourites[0])
        for choice in choices
        if choice.chosen not in (favourites := adviser.favourites(choice.options))
    ]
    return (_exact if adviser.solved else _estimated)(narrator, adviser, rivals)


def _exact(narrator: Narrator, adviser: Adviser, rivals: Sequence[Rival]) -> list[str]:
    def cost(rival: Rival) -> float:
        return round(adviser.prospects(rival.other).lead - adviser.prospects(rival.chosen).lead, 12)

    if not rivals:
        return ["No choice cost anything: each was as good as best play’s."]
    worst = max(rivals, key=cost)
    if cost(worst) <= 2 * SAME:
        return ["No choice cost anything, though best play would have aimed for a quicker end."]
    chances = in_words([adviser.prospects(move) for move in worst])
    return _compared(narrator, "The choice that cost most", worst, "Best", chances)


def _estimated(narrator: Narrator, adviser: Adviser, rivals: Sequence[Rival]) -> list[str]:
    player = adviser.player
    unsolved = "This game is not solved, so what each choice cost is not known exactly."
    if not rivals:
        return [unsolved, f"Every choice was the one that the {player} player would make."]
    found = costliest(narrator.game, rivals)
    if found is None:
        return [unsolved, "Its games are too long for a quick estimate."]
    if found.loss <= found.margin:
        theirs = "search player’s" if adviser.searches else "sensible one"
        return [unsolved, f"A quick estimate found no choice clearly worse than the {theirs}."]
    worth, margin = ("{:.0%} to win", "{:.1%}") if adviser.aim == "win" else _IN_POINTS
    chances = [f"about {worth.format(each)}" for each in (found.chosen, found.other)]
    heading = "By a quick estimate, the choice that cost most"
    return [
        unsolved,
        *_compared(narrator, heading, found.rival, player.capitalize(), chances),
        f"{player.capitalize()} players finished {found.games:,} games after each move. "
        f"The margin on the gap is ±{margin.format(found.margin)}.",
    ]


def _compared(
    narrator: Narrator, heading: str, rival: Rival, other_label: str, chances: Sequence[str]
) -> list[str]:
    wording, chosen = Wording(narrator), rival.chosen
    moves = zip(("Chosen", other_label), rival, chances, strict=True)
    return [
        f"{heading} was {narrator.entry.seats[chosen.seat]}’s, in turn {chosen.turn}.",
        *(f"  {line}" for line in wording.position(chosen.before)),
        *(f"  {label} ({chance}): {wording.named(move)}" for label, move, chance in moves),
    ]
