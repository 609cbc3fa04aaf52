"""What each part holds for the chosen games, before anything is drawn."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from dicepress.errors import InputError
from dicepress.pieces.recipes import Heading, Plan, Recipe, game_plan, shared_plan
from dicepress.project.project import GameEntry, Project

AIDS_PART = "reference-cards"


@dataclass(frozen=True, slots=True)
class PartPlan:
    heading: Heading
    games: tuple[str, ...]
    recipes: tuple[Recipe, ...]


def plan_parts(
    project: Project, games: Sequence[GameEntry], players: int | None, aided: Collection[str]
) -> list[PartPlan]:
    """The games' own parts, then the shared ones; none is empty. `aided` games have an aid."""
    _check_players(games, players)
    shared = shared_plan(project)
    plans = {entry.id: game_plan(project, entry, players, shared) for entry in games}
    with_aids = [game for game in plans if game in aided]
    cards = Counter(with_aids)
    for game, plan in plans.items():
        cards[game] += sum(r.count + r.spares for r in plan.recipes if r.kind == "card")
    # One card alone needs no box.
    common = [r for r in shared.recipes if r.kind != "box" or cards.total() > 1]
    headings = {h.id: h for plan in plans.values() for h in plan.headings}
    for heading in shared.headings:
        headings[heading.id] = headings.pop(heading.id, heading)
    orders = []
    for part, heading in headings.items():
        owned = _owned(plans, part)
        kit_wide = [recipe for recipe in common if recipe.part == part]
        users = {game for game, recipes in owned.items() if recipes}
        if kit_wide:
            users |= set(+cards) or set(plans)
        if part == AIDS_PART:
            users |= set(with_aids)
        if users:
            recipes = (*_pooled(list(owned.values())), *kit_wide)
            orders.append(
                PartPlan(heading, tuple(game for game in plans if game in users), recipes)
            )
    return orders


def _check_players(games: Sequence[GameEntry], players: int | None) -> None:
    taken = sorted({number for entry in games for number in entry.engine.seats})
    if players is not None and taken and players not in taken:
        subject = f"{games[0].title} does not take" if len(games) == 1 else "no chosen game takes"
        problem = (
            f"{subject} {players} player{'s' * (players != 1)}. "
            f"Choose from: {', '.join(map(str, taken))}. For several tables, use --sets."
        )
        raise InputError(problem, "--players")


def _owned(plans: dict[str, Plan], part: str) -> dict[str, list[Recipe]]:
    return {game: [r for r in plan.recipes if r.part == part] for game, plan in plans.items()}


def _pooled(by_game: list[list[Recipe]]) -> list[Recipe]:
    """Games are played one at a time, so dice of a colour are as many as any one game needs."""
    others = [recipe for recipes in by_game for recipe in recipes if recipe.kind != "cube"]
    dice: dict[str, Recipe] = {}
    most: Counter[str] = Counter()
    for recipes in by_game:
        needed: Counter[str] = Counter()
        for recipe in recipes:
            if recipe.kind == "cube":
                colour = recipe.spec["colour"].lower()
                dice.setdefault(colour, recipe)
                needed[colour] += recipe.count + recipe.spares
        most |= needed
    return [*(replace(die, count=most[colour], spares=0) for colour, die in dice.items()), *others]
