"""The drawings for building the forking tube: one for each step."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from dicepress.models.bodies import Card, best_seen, panel_cards, tab_card
from dicepress.models.catchers import cup, sphere
from dicepress.models.scenes import Body, Callout, Lens, Sketch, highlights, step
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import WHITE
from dicepress.shapes.nets import Net
from dicepress.shapes.projection import Camera, camera
from dicepress.shapes.space import UP, Frame, Vector, dot, middle, plus
from dicepress.shapes.sphere import GORES
from dicepress.shapes.tube import BORE, FOOT, SPHERE, TRUNK, Tube, tube_assembly

_BRANCH = ("roof", "trough", "flange")
_SLEEVES = ("funnel", "trunk", "saddle", "foot")


@dataclass(frozen=True, slots=True)
class _Steps:
    """Selects the tube's nets by name, and draws a step from them."""

    loader: ArtLoader
    labels: Mapping[str, str]
    tube: Tube

    def nets(self, *names: str, number: int | None = None) -> list[Net]:
        nets = tube_assembly(self.tube).nets
        return [net for net in nets if net.name in names and number in (None, net.number)]

    def callout(self, net: Net, view: Camera, side: int) -> Callout:
        return Callout(self.labels[net.name], best_seen(net, view), side)

    def draw(
        self,
        view: Camera,
        joints: Collection[str],
        new: Collection[Net],
        old: Iterable[Net] = (),
        others: Iterable[Body] = (),
        callouts: Sequence[Callout] = (),
        lens: Lens | None = None,
    ) -> Sketch:
        """Only the tabs of this step's joints are shown: the rest would hide the joint."""
        colours = highlights(self.loader)
        bodies = list(others)
        for nets, fill, back in ((old, WHITE, WHITE), (new, colours.piece, colours.back)):
            for net in nets:
                frames = net.frames()
                bodies += panel_cards(net, frames, fill, back)
                tabs = (tab for tab in net.tabs if tab.joint in joints)
                bodies += (tab_card(net, tab, frames, colours.tab) for tab in tabs)
        return step(self.loader, view, bodies, callouts, lens)


def draw_steps(
    loader: ArtLoader, labels: Mapping[str, str], tube: Tube, front: Camera
) -> dict[str, Sketch]:
    steps = _Steps(loader, labels, tube)
    return dict((*_part_steps(steps), *_joining_steps(steps, front), *_catcher_steps(steps, front)))


def _part_steps(steps: _Steps) -> Iterator[tuple[str, Sketch]]:
    """The sleeves, and one branch."""
    colours, (trunk,) = highlights(steps.loader), steps.nets("trunk")
    frames = trunk.frames(dict.fromkeys(range(len(trunk.panels)), 0.3))
    creased = panel_cards(trunk, frames, colours.piece, colours.back)
    creased += [tab_card(trunk, tab, frames, WHITE) for tab in trunk.tabs]
    yield "score", step(steps.loader, camera(75 - 180 / steps.tube.exits, 25), creased)

    view = camera(-180 / steps.tube.exits + 12, 22)  # facing the side tabs
    row = []
    for net, x in zip(steps.nets(*_SLEEVES), (-0.3, 1.45, 2.85, 4.2), strict=True):
        floor = net.frame.point(net.panels[0].points[0])[2]
        row.append(net.moved(UP, -floor).moved(view.right, x * BORE))
    names = [Callout(steps.labels[net.name], plus(_floor_middle(net), UP, -34), 0) for net in row]
    yield "sleeves", steps.draw(view, ["side"], row, callouts=names)

    view = camera(-72, 16)
    roof, trough, flange = steps.nets(*_BRANCH, number=1)
    apart = roof.moved((1, 0, 0.45), 32)
    names = [steps.callout(apart, view, 1), steps.callout(trough, view, -1)]
    yield "branch", steps.draw(view, ["long"], [apart], [trough], callouts=names)
    view = camera(-60, 28)
    rim = Callout(steps.labels["flange"], plus(flange.frame.origin, view.right, 43), 1)
    yield "flange", steps.draw(view, ["flange"], [flange], [roof, trough], callouts=[rim])


def _floor_middle(net: Net) -> Vector:
    corners = [frame.point(p.points[0]) for p, frame in zip(net.panels, net.frames(), strict=True)]
    x, y, _ = middle(corners)
    return x, y, 0


def _joining_steps(steps: _Steps, front: Camera) -> Iterator[tuple[str, Sketch]]:
    tube, nets = steps.tube, steps.nets
    view = camera(-180 / tube.exits - 10, 32)  # between branches 1 and 2
    second = [net.moved(tube.exit(2).across, 22) for net in nets(*_BRANCH, number=2)]
    others = [net for net in nets(*_BRANCH) if net.number != 2]
    numbers = [
        Callout(str(n), plus(plus(frame.origin, frame.across, 62 + 22 * (n == 2)), UP, -6), 0)
        for n in range(1, tube.exits + 1)
        for frame in [tube.exit(n)]
        if dot(frame.across, view.towards) > -0.3
    ]
    yield "join", steps.draw(view, ["mitre"], second, others, callouts=numbers)

    branches, (funnel, trunk, saddle, foot) = nets(*_BRANCH), nets(*_SLEEVES)
    top = [trunk.moved(UP, 22), funnel.moved(UP, 44)]
    callouts = [steps.callout(net, front, 1) for net in top]
    lens = Lens((0, 0, tube.fork + TRUNK - 6), 122)
    yield "top", steps.draw(front, ["trunk", "funnel"], top, branches, (), callouts, lens)

    view = camera(-180 / tube.exits + 14, -14)  # from below
    lowered = saddle.moved(UP, -75)
    callouts = [steps.callout(lowered, view, 1)]
    yield "saddle", steps.draw(view, ["saddle"], [lowered], branches, callouts=callouts)

    view, bases = camera(20, 28), nets("base")
    rim = Callout(steps.labels["base"], plus(bases[0].frame.origin, view.right, -62), -1)
    callouts = [steps.callout(foot, view, 1), rim]
    yield "base", steps.draw(view, ["base"], [foot], bases, callouts=callouts)
    top = [net.moved(UP, 50) for net in (saddle, *branches)]
    callouts = [Callout(steps.labels["weight"], (0, 0, FOOT), 1)]
    lens = Lens((0, 0, FOOT), 140)
    yield "stand", steps.draw(front, ["foot"], top, [foot, bases[0]], (), callouts, lens)


def _catcher_steps(steps: _Steps, front: Camera) -> Iterator[tuple[str, Sketch]]:
    loader, tube, colours = steps.loader, steps.tube, highlights(steps.loader)
    view = camera(-70, 24)
    upper, lower = steps.nets("ring", number=1)
    edge = plus(upper.frame.origin, view.right, 42)
    callouts = [
        Callout(steps.labels["top"], plus(edge, UP, 26), 1),
        Callout(steps.labels["bottom"], edge, 1),
    ]
    yield "rings", steps.draw(view, (), [upper.moved(UP, 26), lower], callouts=callouts)

    wall = plus(plus(upper.frame.origin, UP, -45), view.right, 24)
    callouts = [
        Callout(steps.labels["ring"], plus(edge, UP, 16), 1),
        Callout(steps.labels["cup"], wall, 1),
    ]
    held = [cup(loader, tube, 1)]
    yield "cups", steps.draw(view, (), [upper.moved(UP, 16)], others=held, callouts=callouts)

    gore, cap = SPHERE.gore(), SPHERE.cap()
    apothem = max(y for _, y in cap.panels[0].points)
    petals = [
        replace(gore, frame=Frame((0, apothem, 0)).turned(360 * k / GORES)) for k in range(GORES)
    ]
    ends = [tab_card(net, net.tabs[0], net.frames(), WHITE, share=0) for net in petals]
    view = camera(-90, 60)
    callouts = [steps.callout(cap, view, -1), steps.callout(petals[-2], view, 1)]
    yield "gores", steps.draw(view, (), petals, [cap], ends, callouts)

    view = camera(-70, 24)
    tabs = [_gore_tab(gore, upper.frame, k, colours.tab) for k in range(GORES)]
    ball: list[Body] = [sphere(loader, tube, 1), *tabs]
    yield "sphere", steps.draw(view, (), [upper], others=ball)

    standing = steps.nets(*_SLEEVES, *_BRANCH) + steps.nets("base", number=1)
    numbers = range(1, tube.exits + 1)
    rings = [steps.nets("ring", number=n)[0].moved(UP, -16) for n in numbers]
    cups = (cup(loader, tube, n) for n in numbers)
    lowered = [replace(vessel, mouth=vessel.mouth.moved(UP, -16)) for vessel in cups]
    yield "hang", steps.draw(front, (), rings, standing, lowered)


def _gore_tab(gore: Net, ring: Frame, number: int, fill: str) -> Card:
    """A gore's tab, passed up through the ring and laid flat on it."""
    tab = gore.tabs[0]
    frame = Frame((0, SPHERE.mouth - tab.points[0][1], 0)).turned(360 * number / GORES)
    return Card(tab.points, frame.moved(ring.origin), fill, fill, layer=1, vital=True)
