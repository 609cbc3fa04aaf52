"""Models that fold from a single net, with a drawing of it partly folded for each step."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from dicepress.models.bodies import Card, tab_card
from dicepress.models.cutouts import Skin, cut_out
from dicepress.models.model import Model
from dicepress.models.scenes import Callout, Lens, Sketch, highlights, picture, printed_cards, step
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import WHITE
from dicepress.shapes.projection import Camera
from dicepress.shapes.seams import Assembly

_CREASED = 0.22  # of a fold's full bend: enough to show which way it goes


@dataclass(frozen=True, slots=True)
class Stage:
    """The state of the net in one step's drawing. Folds are complete unless listed as open."""

    camera: Camera
    new: Collection[int]  # the panels that move in this step
    joints: Collection[str] = ()  # those glued or tucked in this step
    open: Mapping[int, float] = field(default_factory=dict)  # fraction folded, by panel
    open_tabs: Mapping[str, float] = field(default_factory=dict)  # the same, by joint
    named: Collection[int] = ()  # panels whose labels are shown
    contents: tuple[Card, ...] = ()
    lens: Lens | None = None


def folded_model(
    loader: ArtLoader,
    id: str,
    name: str,
    assembly: Assembly,
    skin: Skin,
    stages: Mapping[str, Stage],
    view: Camera,
    size: float,
    facts: Mapping[str, object],
    outcomes: tuple[str, ...] | None = None,
) -> Model:
    """`view` and `size` are for the picture of the finished model."""
    (net,) = assembly.nets
    return Model(
        net.name,
        name,
        (cut_out(loader, id, name, net, skin, assembly.seams),),
        assembly,
        facts,
        lambda points: picture(loader, view, printed_cards(loader, net, skin), size),
        lambda: {key: _draw_stage(loader, assembly, stage) for key, stage in stages.items()},
        outcomes,
    )


def creased(assembly: Assembly, camera: Camera, named: Collection[int] = ()) -> Stage:
    """The whole net, with every fold just begun."""
    net = assembly.nets[0]
    panels = range(len(net.panels))
    joints = {tab.joint: _CREASED for tab in net.tabs}
    return Stage(camera, panels, (), dict.fromkeys(panels, _CREASED), joints, named)


def _draw_stage(loader: ArtLoader, assembly: Assembly, stage: Stage) -> Sketch:
    net, colours = assembly.nets[0], highlights(loader)
    frames = net.frames(stage.open)
    cards = [
        Card(panel.points, frame, colours.piece, colours.back, weight=1.5)
        if index in stage.new
        else Card(panel.points, frame)
        for index, (panel, frame) in enumerate(zip(net.panels, frames, strict=True))
    ]
    callouts = [Callout(net.panels[i].label, cards[i].centre, 0) for i in stage.named]
    numbers = {seam.tab: seam.number for seam in assembly.seams}
    middle = sum(stage.camera.point(card.centre)[0] for card in cards)
    for tab in net.tabs:
        fill = colours.tab if tab.joint in stage.joints else WHITE
        card = tab_card(net, tab, frames, fill, stage.open_tabs.get(tab.joint, 1))
        cards.append(card)
        if tab.joint in stage.joints and tab in numbers:
            side = 1 if stage.camera.point(card.centre)[0] > middle / len(frames) else -1
            callouts.append(Callout(f"tab {numbers[tab]}", card.centre, side))
    return step(loader, stage.camera, [*cards, *stage.contents], callouts, stage.lens)
