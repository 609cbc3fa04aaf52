"""The drawing for each step of building the tower."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from dicepress.models.bodies import Card, panel_cards, tab_card
from dicepress.models.catchers import falling, standing_cups
from dicepress.models.paint import background
from dicepress.models.scenes import Body, Callout, Lens, Sketch, highlights, step
from dicepress.models.tower_art import TowerArt, ladybird_places
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Group
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import bounds, centre_of
from dicepress.shapes.projection import Camera, camera
from dicepress.shapes.space import UP, Vector, plus
from dicepress.shapes.tower import DEPTH, HEIGHT, RAIL, WIDTH, tower_assembly

_RAMPS = ("top ramp", "big ramps", "small ramps")


def layer_of(net: Net) -> int:
    """Each piece lies to the printed side of what it is glued to, and a rail outside a half."""
    return 2 if net.name == "rail" else 1


@dataclass(frozen=True, slots=True)
class _Steps:
    loader: ArtLoader
    labels: Mapping[str, str]

    def nets(self, *names: str, half: int | None = None) -> list[Net]:
        """The top ramp belongs to the front half."""
        nets = tower_assembly().nets
        return [net for net in nets if net.name in names and half in (None, net.number or 1)]

    def old(self, nets: Iterable[Net]) -> list[Card]:
        return [
            replace(card, layer=layer_of(net))
            for net in nets
            for card in panel_cards(net, net.frames())
        ]

    def new(self, nets: Iterable[Net], shares: Mapping[int, float] | None = None) -> list[Card]:
        colours = highlights(self.loader)
        return [
            replace(card, layer=layer_of(net))
            for net in nets
            for card in panel_cards(net, net.frames(shares), colours.piece, colours.back)
        ]

    def tabs(self, net: Net, shares: Mapping[int, float] | None = None) -> list[Card]:
        fill, frames = highlights(self.loader).tab, net.frames(shares)
        tabs = (tab_card(net, tab, frames, fill) for tab in net.tabs)
        return [replace(card, layer=-2) for card in tabs]

    def to_glue(self, cards: Iterable[Card], net: Net, blank_side: bool) -> Iterator[Card]:
        """The cards, with one side made dark on those that hold a glued panel of the net."""
        dark = highlights(self.loader).tab
        glued = [at for panel, at in zip(net.panels, net.frames(), strict=True) if panel.glued]
        for card in cards:
            marked = replace(card, back=dark) if blank_side else replace(card, fill=dark)
            yield marked if card.frame in glued else card


def draw_steps(art: TowerArt, labels: Mapping[str, str], front: Camera) -> dict[str, Sketch]:
    steps = _Steps(art.loader, labels)
    return {
        "score": _score(steps, art),
        "roll": _roll(steps),
        "back": _ramps_on(steps, 2),
        "front": _ramps_on(steps, 1),
        **dict(_closing(steps)),
        **dict(_standing(steps, front)),
    }


def _middle(net: Net, panel: int, shares: Mapping[int, float] | None = None) -> Vector:
    return net.frames(shares)[panel].point(centre_of(net.panels[panel].points))


def _score(steps: _Steps, art: TowerArt) -> Sketch:
    (half,) = steps.nets("half", half=1)
    shares = {1: 0.45, 2: 0.45}
    tint = background(bounds(half.outline()), highlights(steps.loader).piece)
    cards = [replace(c, art=Group((tint, art.ladybirds(half)))) for c in steps.new([half], shares)]
    wall, side, stem, *_ = half.frames(shares)
    big, small = ladybird_places(half)
    callouts = [
        Callout(steps.labels["ladybird"], plus(wall.point(big), wall.across, -8), -1),
        Callout(steps.labels["ladybird"], plus(side.point(small), side.across, 8), 1),
        Callout(steps.labels["fold_away"], wall.point((WIDTH, 76)), -1),
        Callout(steps.labels["fold_towards"], stem.point((WIDTH + DEPTH, 76)), 1),
    ]
    return step(steps.loader, camera(-80, 14), cards, callouts)


def _roll(steps: _Steps) -> Sketch:
    """One strip that is half rolled, beside one that is done."""
    (done,) = steps.nets("big ramps", half=1)
    view, shares = camera(28, 12), {1: 0.6, 2: 0.62, 3: 0.6, 4: 0.6}
    begun = done.moved(view.right, -85)
    cards = [*steps.new([begun], shares), *steps.tabs(begun, shares)]
    cards += [*steps.new([done]), *steps.tabs(done)]
    callouts = [
        Callout(steps.labels["ramp"], _middle(done, 3), 1),
        Callout(steps.labels["tab"], cards[-1].centre, 1),
    ]
    callouts += [
        Callout(steps.labels["first"], _middle(begun, 0), 0),
        Callout(steps.labels["then"], _middle(done, 0), 0),
    ]
    return step(steps.loader, view, cards, callouts)


def _ramps_on(steps: _Steps, half: int) -> Sketch:
    ramps = steps.nets(*_RAMPS, half=half)
    view = camera(132 + 180 * (half - 1), 14)
    (walls,) = steps.nets("half", half=half)
    (wall, side, *_), (higher, lower) = walls.frames(), ladybird_places(walls)
    callouts = [Callout(steps.labels["higher_bump"], wall.point(higher), 1)]
    callouts.append(Callout(steps.labels["lower_bump"], side.point(lower), -1))
    for net in ramps:  # at the lower ramp of each strip
        label = steps.labels[net.name.replace(" ", "_")]
        callouts.append(Callout(label, _middle(net, 2), -1 if net.name == "small ramps" else 1))
    cards = [*steps.old([walls]), *steps.new(ramps)]
    return step(steps.loader, view, cards, callouts)


def _closing(steps: _Steps) -> Iterator[tuple[str, Sketch]]:
    view, forwards = camera(-128, 24), (0, -85, 0)
    front, *inside = (net.moved(forwards) for net in steps.nets(*_RAMPS, "half", half=1)[::-1])
    back = steps.nets(*_RAMPS, "half", half=2)
    cards = [*steps.to_glue(steps.new([front]), front, blank_side=True), *steps.old(inside)]
    cards += steps.to_glue(steps.old(back), back[-1], blank_side=True)
    wing = -WIDTH / 2 - 24, -DEPTH / 2, 170
    callouts = [Callout(steps.labels["folded_wing"], wing, -1)]
    callouts.append(Callout(steps.labels["flat_wing"], plus(plus(wing, forwards), UP, -30), 1))
    yield "close", step(steps.loader, view, cards, callouts)

    (ridge,) = steps.nets("ridge")
    shares = {1: 0.85, 2: 0.85, 3: 0, 4: 0}
    cards = [*steps.new([ridge], shares), *steps.tabs(ridge, shares)]
    callouts = [Callout(steps.labels["cheek"], _middle(ridge, 3, shares), -1)]
    callouts.append(Callout(steps.labels["tab"], plus(cards[-1].centre, (0, -1, 0), 14), -1))
    callouts.append(Callout(steps.labels["base"], (0, -16, 0), 1))
    yield "ridge", step(steps.loader, camera(-76, 16), cards, callouts)

    view, lowered = camera(-68, -20), ridge.moved(UP, -52)
    cards = [
        *steps.old(steps.nets("half")),
        *steps.to_glue(steps.new([lowered]), lowered, blank_side=False),
    ]
    callouts = [Callout(steps.labels["cheek"], plus(_middle(lowered, 3), (-1, 0, 0), 14), -1)]
    callouts.append(Callout(steps.labels["owls_wall"], (0, -DEPTH / 2, 30), -1))
    yield "foot", step(steps.loader, view, cards, callouts, Lens((0, 0, 0), 84))


def _standing(steps: _Steps, front: Camera) -> Iterator[tuple[str, Sketch]]:
    loader, tube = steps.loader, steps.old(steps.nets("half", "top ramp"))
    near, far = steps.nets("rail")
    apart = near.moved((0, -1, 0), 34)
    callouts = [Callout(steps.labels["rail"], apart.frame.point((RAIL[0] - 30, RAIL[1] / 2)), 1)]
    cards = [*tube, *steps.new([apart, far])]
    yield "rails", step(loader, camera(-66, 28), cards, callouts, Lens((0, -18, 22), 104))

    bodies: list[Body] = [*tube, *steps.new([near, far]), *standing_cups(loader)]
    yield "cups", step(loader, front, bodies, lens=Lens((0, 0, -6), 118))

    # Without its front half, to show the way down.
    view = camera(-62, 12)
    bodies = [*steps.old([*steps.nets("half", half=2), far]), *standing_cups(loader, filled=True)]
    bodies += steps.new([*steps.nets(*_RAMPS, half=2), *steps.nets("ridge")])
    bodies += falling(loader, HEIGHT, view)
    yield (
        "drop",
        step(loader, view, bodies, [Callout(steps.labels["inside_view"], (14, DEPTH / 2, 160), 1)]),
    )
