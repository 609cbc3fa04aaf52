"""A part's boxes, sized to the cards that each holds."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dicepress.errors import InputError
from dicepress.kit.boxes.stacks import stacks_of
from dicepress.models.box_art import BoxArt
from dicepress.models.model import Model
from dicepress.pieces.boxes import BoxContents, Load, Stack, boxes_of, loads_of
from dicepress.pieces.part_plan import PartPlan, has_box
from dicepress.pieces.recipes import Recipe
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.project.registry import built_in
from dicepress.shapes.box_choice import Choice, choose_box
from dicepress.shapes.tray_box import Tray
from dicepress.shapes.tuck_box import box_size, spare_room

log = logging.getLogger(__name__)

_MARGIN = 3.65  # round a net, for its marks or the usual bleed: it is then at most 190 mm wide


def boxes_in(plan: Plan, loader: ArtLoader, part: PartPlan) -> BoxContents:
    recipes = [recipe for recipe in part.recipes if recipe.kind == "box"]
    return BoxContents({(r.id, r.name): _boxes(plan, loader, part, r) for r in recipes})


def _boxes(plan: Plan, loader: ArtLoader, part: PartPlan, recipe: Recipe) -> tuple[Model, ...]:
    own = [game for game in part.games if recipe in plan.pieces[game].recipes]
    games = own or [game for game in part.games if not has_box(plan.pieces[game])]
    try:
        return tuple(_models(plan, loader, recipe, games))
    except InputError as error:
        raise InputError(error.problem, error.place or recipe.place) from error


def _models(plan: Plan, loader: ArtLoader, recipe: Recipe, games: Sequence[str]) -> Iterator[Model]:
    ours = _has_our_art(plan, recipe, games)
    margin = max(plan.options.bleed, _MARGIN)
    stacks = _that_fit(plan, stacks_of(plan, loader, games), margin)
    loads = [] if stacks is None else loads_of(stacks, margin)
    for number, load in enumerate(loads, start=1):
        choice = choose_box(load.card, load.layers, margin)
        assert choice is not None
        if ours and spare_room(tuck := box_size(load.card, load.layers)) >= plan.options.bleed:
            choice = Choice(tuck)  # our art needs no room round it, and may fill the sheet
        id, name, subtitle = recipe.id, recipe.name, ""
        if len(loads) > 1:
            words = loader.words("box")
            subtitle = words.listing(dict.fromkeys(s.name for s in load.stacks if s.name))
            id, name = f"{id}-{number}", words("one_of_several", name=name, holds=subtitle)
        art: BoxArt | str = recipe.owner
        if not ours or isinstance(choice.shape, Tray):
            from dicepress.kit.boxes.art import art_of  # slow to import

            art = replace(art_of(plan, loader, recipe, games, load), subtitle=subtitle)
        game = games[0] if len(games) == 1 and not ours else recipe.context.get("id", "")
        yield replace(boxes_of(loader, id, name, choice, art), game=game)


def _has_our_art(plan: Plan, recipe: Recipe, games: Sequence[str]) -> bool:
    """The sunburst and dice are for the bundled games, until a project brings art of its own."""
    own = recipe.spec["pictures"] or plan.project.kit.cover or any(map(plan.decks_of, games))
    return not own and any(game in built_in() for game in games)


def _that_fit(plan: Plan, stacks: Sequence[Stack], margin: float) -> list[Stack] | None:
    """None if there are cards, and no box holds any. That is an error if the box was asked for."""
    fits = {
        size: choose_box(Load((Stack(size, 1),)).card, 1, margin)
        for size in {stack.size for stack in stacks}
    }
    left_out = {stack.size: stack for stack in stacks if not fits[stack.size]}
    kept = [stack for stack in stacks if fits[stack.size]]
    is_empty = bool(left_out) and sum(stack.layers for stack in kept) <= 1
    for stack in left_out.values():
        size = "{:.4g} × {:.4g} mm".format(*stack.size)
        problem = f"cards of {size} are too large for a box that is cut from A4 or Letter"
        if is_empty and len(plan.chosen) == 1:
            raise InputError(f"{problem}. Make the cards smaller, or do without.", stack.place)
        log.warning("%s: %s, so they get none.", stack.place, problem)
    return None if is_empty else kept
