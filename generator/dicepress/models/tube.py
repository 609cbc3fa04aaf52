"""The forking tube, decorated as a tree, with templates for its catching spheres."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from dicepress.models.bodies import best_seen
from dicepress.models.catchers import counters_in, falling, sphere
from dicepress.models.cutouts import Skin, cut_out, piece_id
from dicepress.models.labels import label, labels_for, line
from dicepress.models.model import Model
from dicepress.models.paint import placed
from dicepress.models.scenes import Body, Callout, picture, printed_cards
from dicepress.models.tree import Tree, place_of
from dicepress.models.tube_steps import draw_steps
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, Drawing, Group
from dicepress.press.piece import Piece
from dicepress.press.work import Work, total, work_of
from dicepress.shapes.nets import Net
from dicepress.shapes.projection import Camera, camera
from dicepress.shapes.space import UP, dot, plus
from dicepress.shapes.sphere import CUP_DEPTH, CUP_GRAMS, CUP_MOUTHS, GORES
from dicepress.shapes.tube import BALLAST, CLIPS, FOOT, SPHERE, Tube, tube_assembly, tube_channel

_PICTURE = 100.0  # its height: shrunk for the booklet, its labels are still 7.5 pt
_ON_TEMPLATE = 30.0  # the room for a line of words


def tube(loader: ArtLoader, id: str, name: str, exits: int) -> Model:
    shape = Tube(exits)
    assembly, tree = tube_assembly(shape), Tree(loader, shape, name)
    words, labels = loader.words("models"), labels_for(loader, "tube")
    names = [words(f"tube_{net.name}", **place_of(net)) for net in assembly.nets]
    skins = [tree.skin(net) for net in assembly.nets]
    pieces = [
        cut_out(loader, piece_id(id, _id(net)), f"{name}: {own}", net, skin, assembly.seams, index)
        for index, (net, own, skin) in enumerate(zip(assembly.nets, names, skins, strict=True))
    ]
    # From a little to one side of the owl, so that no branch hides another.
    view = camera(360 * tree.front / shape.sides - 180 / exits + 30 / exits, 17)
    callouts = tuple(_callouts(loader, labels, shape, assembly.nets, view))

    def draw(points: float | None) -> Drawing:
        bodies: list[Body] = [*falling(loader, shape.height, view)]
        for net, skin in zip(assembly.nets, skins, strict=True):
            if net.frame.normal[2] > -0.99:  # not face down under another layer
                bodies += printed_cards(loader, net, skin, weight=0.5)
        for number in range(1, exits + 1):
            bodies.append(sphere(loader, shape, number, counters_in(loader, shape, number)))
        if points is None:
            return picture(loader, view, bodies, _PICTURE)
        return picture(loader, view, bodies, _PICTURE, callouts, points)

    pieces = [replace(piece, held=True) for piece in pieces]
    templates = list(_templates(loader, id, name))
    with_cups = total(map(work_of, pieces))
    with_spheres = total([with_cups, *[_work_of_a_sphere(templates)] * exits])
    facts = {
        "hours": tuple(math.ceil(work.minutes / 60) for work in (with_cups, with_spheres)),
        "exits": exits,
        "height": shape.height,
        "gores": GORES,
        "ballast": BALLAST,
        "clips": CLIPS,
        "cup": {"mouths": CUP_MOUTHS, "depth": CUP_DEPTH, "grams": CUP_GRAMS},
    }
    steps = partial(draw_steps, loader, labels, shape, view)
    every = (*pieces, *templates)
    return Model("tube", name, every, assembly, facts, draw, steps, exits, tube_channel(shape))


def _work_of_a_sphere(templates: Sequence[Piece]) -> Work:
    """Each outline is traced and cut. A gore is taped flat to the cap, and then in two places."""
    outlines = [work_of(replace(template, traced=False)) for template in templates]
    traced = sum(outline.straight + outline.fiddly for outline in outlines)  # a pen is quick
    return total([*outlines, Work(straight=traced, joints=3 * GORES)])


def _id(net: Net) -> str:
    name = net.name
    if net.number and net.name != "base":
        name += f" {net.number}"
    if net.name in ("base", "ring"):  # two layers, glued back to back
        name += ", top" if net.frame.normal[2] > 0 else ", bottom"
    return name


def _templates(loader: ArtLoader, id: str, name: str) -> Iterator[Piece]:
    """Paper templates for one whole sphere, so that the film need not move while it is traced."""

    def template(own: str, net: Net, level: float, **which: int) -> Piece:
        key = f"tube_{net.name}"
        heading = line(loader, f"{key}_title", (0, 4), "display", 14, _ON_TEMPLATE, **which)
        rest = (
            line(loader, advice, (0, -2 - 3.6 * k), "label", 7.5, _ON_TEMPLATE)
            for k, advice in enumerate(("tube_trace", "tube_cut"))
        )
        title = f"{name}: {loader.words('models')(key, **which)}"
        skin = Skin(placed(Group((heading, *rest)), (0, level)), BLACK)
        piece = cut_out(loader, piece_id(id, own), title, net, skin)
        return replace(piece, stock="paper", traced=True)

    gore = SPHERE.gore()
    for number in range(1, GORES + 1):
        yield template(f"gore {number}", gore, SPHERE.radius, number=number, total=GORES)
    yield template("cap", SPHERE.cap(), 0)


def _callouts(
    loader: ArtLoader, labels: Mapping[str, str], shape: Tube, nets: Sequence[Net], view: Camera
) -> Iterator[Callout]:
    def branch(side: int) -> int:
        """The branch that reaches farthest to that side, of those in front."""
        towards = plus(view.towards, view.right, 1.5 * side)
        return max(range(1, shape.exits + 1), key=lambda n: dot(shape.exit(n).origin, towards))

    left, right = branch(-1), branch(1)
    named = {(net.name, net.number): net for net in nets}
    yield Callout(labels["funnel"], best_seen(named["funnel", 0], view), 1)
    yield Callout(labels["branch"], best_seen(named["roof", right], view), 1)
    trunk = plus((0, 0, shape.fork + 45), view.right, -26)
    yield Callout(labels["trunk"], trunk, -1)
    yield Callout(
        label(loader, "tube_exit", number=left), plus(shape.exit(left).origin, view.right, -40), -1
    )
    hanging = plus(shape.exit(right).origin, UP, -SPHERE.depth / 2)
    yield Callout(labels["sphere"], plus(hanging, view.right, 30), 1)
    yield Callout(
        labels["foot"], plus(plus((0, 0, FOOT / 8), view.towards, 30), view.right, -18), -1
    )
