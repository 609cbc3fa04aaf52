"""Models that fold from a single net, with a drawing of it partly folded for each step."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dicepress.models.bodies import Card, tab_card
from dicepress.models.cutouts import Skin, cut_out
from dicepress.models.labels import NetLabels, net_labels
from dicepress.models.model import Model
from dicepress.models.paint import background
from dicepress.models.scenes import Callout, Lens, Sketch, highlights, picture, printed_cards, step
from dicepress.models.scoring import scoring
from dicepress.models.views import Upright, best_view
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import WHITE, Group, Item
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import bounds, centre_of
from dicepress.shapes.projection import Camera
from dicepress.shapes.seams import Assembly, Seam
from dicepress.shapes.space import Frame, Vector


@dataclass(frozen=True, slots=True)
class Stage:
    """The state of the net in one step's drawing. Folds are complete unless listed as open."""

    camera: Camera | Upright
    new: Collection[int]  # the panels that move in this step
    joints: Collection[str] = ()  # those glued or tucked in this step
    open: Mapping[int, float] = field(default_factory=dict)  # fraction folded, by panel
    open_tabs: Mapping[str, float] = field(default_factory=dict)  # the same, by joint
    named: Mapping[int, str] = field(default_factory=dict)  # a word to show on a panel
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
    faces: Item | None = None,
) -> Model:
    """`view` and `size` are for the picture of the finished model. The `stages` follow the scoring
    of the net, and `faces` is art that tells its panels apart in their drawings."""
    (net,) = assembly.nets
    piece = cut_out(loader, id, name, net, skin, assembly.seams)
    words = net_labels(loader, [seam.label for seam in assembly.seams])

    def draw_steps() -> dict[str, Sketch]:
        count = len(net.panels)
        flat = _panels(loader, net, [Frame()] * count, range(count), faces)
        later = {
            key: _draw_stage(loader, assembly, stage, faces, words) for key, stage in stages.items()
        }
        return {"score": scoring(loader, net, piece, flat, words), **later}

    return Model(
        net.name,
        name,
        (piece,),
        assembly,
        facts,
        lambda points: picture(loader, view, printed_cards(loader, net, skin), size),
        draw_steps,
        outcomes,
    )


def _panels(
    loader: ArtLoader, net: Net, frames: Sequence[Frame], new: Collection[int], art: Item | None
) -> list[Card]:
    colours, cards = highlights(loader), []
    for index, (panel, frame) in enumerate(zip(net.panels, frames, strict=True)):
        card = Card(panel.points, frame)
        if index in new:
            card = replace(card, fill=colours.piece, back=colours.back, weight=1.5)
        if art:
            card = replace(card, art=Group((background(bounds(card.points), card.fill), art)))
        cards.append(card)
    return cards


def _draw_stage(
    loader: ArtLoader, assembly: Assembly, stage: Stage, art: Item | None, words: NetLabels
) -> Sketch:
    (net,) = assembly.nets
    frames = net.frames(stage.open)
    cards = _panels(loader, net, frames, stage.new, art)
    callouts = [Callout(word, cards[index].centre, 0) for index, word in stage.named.items()]
    seams = {seam.tab: seam for seam in assembly.seams if seam.tab.joint in stage.joints}
    tabs = {}
    for tab in net.tabs:
        fill = highlights(loader).tab if tab.joint in stage.joints else WHITE
        tabs[tab] = tab_card(net, tab, frames, fill, stage.open_tabs.get(tab.joint, 1))
    view, hidden = stage.camera, list[Card]()
    if isinstance(view, Upright):
        new, glued = [cards[index] for index in stage.new], [tabs[tab] for tab in seams]
        view, hidden = best_view(view.up, [*cards, *tabs.values()], new, glued)
    middle = sum(view.point(card.centre)[0] for card in cards) / len(cards)
    for tab, card in tabs.items():
        if (seam := seams.get(tab)) and card not in hidden:
            x = view.point(card.centre)[0]
            side = 1 if x > middle else -1
            if len(seams) == 1:  # the edge's own label has been cut away by now
                edge = _edge_met(seam, frames)
                side = 1 if x > view.point(edge)[0] else -1
                callouts.append(Callout(words.edges[seam.label], edge, -side))
            callouts.append(Callout(words.tabs[seam.label], card.centre, side))
    return step(loader, view, [*cards, *tabs.values(), *stage.contents], callouts, stage.lens)


def _edge_met(seam: Seam, frames: Sequence[Frame]) -> Vector:
    """The middle of the edge that a tab goes inside."""
    return frames[seam.panel].point(centre_of((seam.footprint[0], seam.footprint[-1])))
