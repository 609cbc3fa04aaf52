"""A piece's `about`: what it looks like, for a screen reader."""

from collections.abc import Sequence
from html import unescape

from dicepress.pieces.recipes import Recipe
from dicepress.templating.templates import Templates
from dicepress.templating.words import Words

_MARKS = '{% import "templates/art/marks.svg" as m with context %}'


def about(templates: Templates, recipe: Recipe) -> str:
    """Rendered only when the piece is drawn, since the shapes' names come from the art."""
    (source, place), words = recipe.about, Words(templates, "names")

    def named(macro: str, colour: str) -> str:
        call = f"{_MARKS}{{{{ m.{macro}(colour) }}}}"
        # As SVG, since the art has compiled marks.svg that way already.
        shape = unescape(templates.render_string(call, {"colour": colour}, place, "svg"))
        return words("shape", shape=shape.strip())

    def shapes(names: Sequence[str], colours: Sequence[str] = ()) -> str:
        pairs = zip(names, colours or names, strict=False)
        return words.listing(
            words("shape_for", shape=named("shape_of", colour), name=name) for name, colour in pairs
        )

    if not source:
        return ""
    context = {**recipe.context, "name": recipe.name, "shapes": shapes}
    if recipe.kind == "cube":
        context["pip"] = named("pip_of", recipe.spec["colour"])
    return " ".join(templates.render_string(source, context, place).split())
