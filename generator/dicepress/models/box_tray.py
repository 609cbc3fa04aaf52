"""A box in two pieces, for cards that are too many for a tuck box."""

from dataclasses import replace

from dicepress.models.bodies import Card, panel_cards
from dicepress.models.box_art import BoxArt, BoxFace, box_skin, face_of
from dicepress.models.cutouts import Skin
from dicepress.models.folding import Stage, folded_model
from dicepress.models.model import Model
from dicepress.models.scenes import Callout, Sketch, highlights, picture, printed_cards, step
from dicepress.press.art_loader import ArtLoader
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import rectangle
from dicepress.shapes.projection import aimed
from dicepress.shapes.seams import Assembly
from dicepress.shapes.space import UP, Frame
from dicepress.shapes.tray_box import BASE, BOTTOM, LEFT, RIGHT, TOP, Tray, tray_box
from dicepress.shapes.tuck_box import HEADROOM, PLAY

_PICTURE = 42.0  # its longer side
_ABOVE = aimed((0.7, -1, 0.95))
_WALLS = (BOTTOM, RIGHT, TOP, LEFT)


def tray_and_lid(loader: ArtLoader, id: str, name: str, tray: Tray, art: BoxArt) -> Model:
    assembly, words = tray_box(tray), loader.words("box")
    base, lid = assembly.nets
    sides = zip(_WALLS, ("bottom", "right", "top", "left"), (0, 90, 180, 270), strict=True)
    faces: list[list[BoxFace]] = [
        [face_of(base, BASE, "back")],
        [face_of(lid, BASE, "front"), *(face_of(lid, *side) for side in sides)],
    ]
    skins = [box_skin(loader, *each, art) for each in zip(assembly.nets, faces, strict=True)]
    halves = [
        _half(loader, f"{id}-{net.name}", words(net.name, name=name), assembly, index, skins[index])
        for index, net in enumerate(assembly.nets)
    ]
    closed = [
        replace(card, convex=False)
        for net, skin in zip(assembly.nets, skins, strict=True)
        for card in printed_cards(loader, net, skin)
    ]
    labels = [words(f"{net.name}_label") for net in assembly.nets]

    def draw_steps() -> dict[str, Sketch]:
        filling = _filling(loader, tray, base, lid, labels)
        return {**halves[0].steps, "lid": halves[1].steps["lid"], "fill": filling}

    facts = {**tray.size._asdict(), "on_edge": tray.on_edge, "lid": tray.lid}
    facts |= {"boxes": 1, "others": []}
    return Model(
        "box-tray",
        name,
        tuple(half.pieces[0] for half in halves),
        assembly,
        facts,
        lambda points: picture(loader, aimed((0.45, -0.75, 1), (0, 1, 1)), closed, _PICTURE),
        draw_steps,
    )


def _half(loader: ArtLoader, id: str, name: str, both: Assembly, index: int, skin: Skin) -> Model:
    """The tray or the lid as a model by itself, lying on its base to be glued."""
    net = replace(both.nets[index], frame=Frame(across=(-1, 0, 0)))
    seams = tuple(replace(seam, net=0, mate=0) for seam in both.seams if seam.net == index)
    tabbed = {tab.hinge.panel for tab in net.tabs}
    opened = {wall: 0.45 for wall in _WALLS if wall not in tabbed}
    stages = {net.name: Stage(_ABOVE, new=_WALLS, joints=[net.name], open=opened)}
    return folded_model(loader, id, name, Assembly((net,), seams), skin, stages, _ABOVE, 1, {})


def _filling(loader: ArtLoader, tray: Tray, base: Net, lid: Net, labels: list[str]) -> Sketch:
    width, height, _ = tray.size
    colours, raised = highlights(loader), lid.moved(UP, tray.lid + 0.75 * max(width, height))
    walls = [replace(card, convex=False) for card in panel_cards(base, base.frames())]
    top = panel_cards(raised, raised.frames(), colours.piece, colours.back, weight=1.5)
    callouts = [Callout(labels[0], walls[BOTTOM].centre, -1), Callout(labels[1], top[0].centre, 1)]
    return step(loader, _ABOVE, [*walls, *_stack(tray, colours.back), *top], callouts)


def _stack(tray: Tray, fill: str) -> list[Card]:
    """Enough cards to show how they lie."""
    width, height, depth = tray.size
    edge, shares = PLAY / 2, [n / 11 for n in range(12)]
    if tray.on_edge:
        card = rectangle(width - PLAY, depth - PLAY)
        along = (edge + share * (height - HEADROOM) for share in shares)
        return [Card(card, Frame((edge, y, 0.5 - depth), up=UP), fill, weight=0.6) for y in along]
    card = rectangle(width - PLAY, height - PLAY)
    levels = (0.5 + share * (depth - HEADROOM) - depth for share in shares)
    return [Card(card, Frame((edge, edge, z)), fill, weight=0.6) for z in levels]
