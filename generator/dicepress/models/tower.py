"""The tower: a quick, fair tube with two exits, which stands on two cups."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from dicepress.models.catchers import falling, standing_cups
from dicepress.models.cutouts import cut_out, piece_id
from dicepress.models.labels import label, labels_for
from dicepress.models.model import Model
from dicepress.models.scenes import Body, Callout, picture, printed_cards
from dicepress.models.tower_art import TowerArt
from dicepress.models.tower_steps import draw_steps, layer_of
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.work import minutes_for
from dicepress.shapes import tower as shape
from dicepress.shapes.nets import Net
from dicepress.shapes.projection import camera
from dicepress.shapes.tower import DEPTH, HEIGHT, RAIL, tower_assembly, tower_channel

_PICTURE = 100.0  # its height
_VIEW = camera(-76, 13)


def tower(loader: ArtLoader, id: str, name: str, title: str) -> Model:
    """`title` is for the sign on its trunk."""
    assembly, art = tower_assembly(), TowerArt(loader, title)
    skins = [art.skin(net) for net in assembly.nets]
    words, labels = loader.words("models"), labels_for(loader, "tower")
    heading = label(loader, "tower_rail_heading")
    pieces = []
    for index, (net, skin) in enumerate(zip(assembly.nets, skins, strict=True)):
        own = words(f"tower_{net.name.replace(' ', '_')}", first=net.number == 1)
        piece = cut_out(
            loader, piece_id(id, _id(net)), f"{name}: {own}", net, skin, assembly.seams, index
        )
        # All of a rail's print shows, so its name goes beside it.
        pieces.append(replace(piece, heading=heading) if net.name == "rail" else piece)

    def draw(points: float | None) -> Drawing:
        bodies: list[Body] = [*falling(loader, HEIGHT, _VIEW), *standing_cups(loader, filled=True)]
        for net, skin in zip(assembly.nets, skins, strict=True):
            if net.name in ("half", "rail", "top ramp"):  # the rest is out of sight
                cards = printed_cards(loader, net, skin, weight=0.5)
                bodies += (replace(card, layer=layer_of(net)) for card in cards)
        if points is None:
            return picture(loader, _VIEW, bodies, _PICTURE)
        return picture(loader, _VIEW, bodies, _PICTURE, tuple(_callouts(labels)), points)

    facts = {
        "height": HEIGHT,
        "minutes": minutes_for(pieces),
        "cup": {"mouths": shape.CUP_MOUTHS},
        "depths": {"front": shape.FRONT_RAMPS, "back": shape.BACK_RAMPS, "side": shape.SIDE_RAMPS},
    }
    steps = partial(draw_steps, art, labels, _VIEW)
    return Model("tower", name, tuple(pieces), assembly, facts, draw, steps, 2, tower_channel())


def _id(net: Net) -> str:
    if not net.number:
        return net.name
    places = ("right", "left") if net.name == "small ramps" else ("front", "back")
    return f"{places[net.number - 1]} {net.name}"


def _callouts(labels: Mapping[str, str]) -> Iterator[Callout]:
    yield Callout(labels["entrance"], (8, 0, HEIGHT), 1)
    yield Callout(labels["rail"], (-62, -DEPTH / 2, RAIL[1] / 2), -1)
    yield Callout(labels["cup"], (60, -20, -45), 1)
