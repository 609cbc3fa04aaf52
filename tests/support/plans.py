"""A project's plan and loader, and the parts that they give, as a build makes them."""

from dicepress.kit.request import Request
from dicepress.kit.selection import make_plan
from dicepress.kit.sheets import drawn_part
from dicepress.pieces.parts import Part
from dicepress.plan import CALIBRATION, RULEBOOK, Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.project.project import Project


def plan_of(project: Project, *games: str, **asked) -> Plan:
    """`asked` are fields of a Request."""
    return make_plan(Request(games=games, **asked), project)


def planned(project: Project, *games: str, **asked) -> tuple[Plan, ArtLoader]:
    plan = plan_of(project, *games, **asked)
    return plan, plan.art_loader()


def drawn_parts(plan: Plan, loader: ArtLoader | None = None) -> dict[str, Part]:
    """The chosen parts and decks. Pass a loader to share the art that it has already read."""
    loader = loader or plan.art_loader()
    chosen = (part for part in plan.chosen if part not in (RULEBOOK, CALIBRATION))
    return {part: drawn_part(plan, loader, part) for part in chosen}
