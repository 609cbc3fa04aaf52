"""The Model for each kind of recipe that is folded and glued."""

from dataclasses import replace
from functools import partial

from dicepress.errors import InputError
from dicepress.models.cube import cube
from dicepress.models.model import Model
from dicepress.models.octahedron import octahedron
from dicepress.models.ring import ring
from dicepress.models.tower import tower
from dicepress.models.tube import tube
from dicepress.models.wording import finished_in_words
from dicepress.pieces.boxes import NO_CONTENTS, BoxContents, box_model
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import Drawing

_SHRINK = {
    "ring": "lower its diameter",
    "die": "lower its size",
    "standee": "lower its size",
}


def model_of(loader: ArtLoader, recipe: Recipe, boxed: BoxContents = NO_CONTENTS) -> Model:
    """Made only once for each loader. A box is sized to hold `boxed`."""
    stack = boxed if recipe.kind == "box" else None
    context = recipe.context if "art" in recipe.spec else None  # only templates read it
    key = recipe.kind, recipe.id, recipe.name, recipe.owner, stack, repr((recipe.spec, context))

    def make() -> Model:
        model = _model(loader, recipe, boxed)
        shrink = _SHRINK.get(recipe.kind, "")
        pieces = tuple(replace(each, place=recipe.place, shrink=shrink) for each in model.pieces)
        game = "" if recipe.kind == "cube" else recipe.context.get("id", "")  # games share dice
        about = finished_in_words(loader.templates, model)
        return replace(model, pieces=pieces, game=str(game), about=about)

    try:
        return loader.once((*key, recipe.place), make)
    except InputError as error:  # a model does not know which line asked for it
        raise InputError(error.problem, error.place or recipe.place) from error


def _model(loader: ArtLoader, recipe: Recipe, boxed: BoxContents) -> Model:
    spec, own, name = recipe.spec, recipe.id, recipe.name
    match recipe.kind:
        case "cube":
            return cube(loader, own, name, spec["colour"])
        case "ring":
            return ring(loader, own, name, spec["diameter"])
        case "tube":
            return tube(loader, own, name, spec["exits"])
        case "tower":
            return tower(loader, own, name, recipe.owner)
        case "octahedron":
            art = partial(_face_art, loader, recipe) if spec["art"] else None
            return octahedron(loader, own, name, spec["labels"], art)
        case "die":
            from dicepress.pieces.pictured_models import die_model

            return die_model(loader, recipe)
        case "standee":
            from dicepress.pieces.pictured_models import standee_model

            return standee_model(loader, recipe)
    return box_model(loader, recipe, boxed)


def _face_art(loader: ArtLoader, recipe: Recipe, label: str) -> Drawing:
    return artwork(loader, recipe.spec["art"], {**recipe.context, "label": label})
