"""A ring that stands on a printed circle, and keeps counters from slipping out."""

from dataclasses import replace
from functools import partial

from dicepress.models import labels
from dicepress.models.bodies import Card, panel_cards, tab_card
from dicepress.models.cutouts import Skin, cut_out
from dicepress.models.model import Model
from dicepress.models.paint import background, caption, dots, placed
from dicepress.models.scenes import Callout, Sketch, highlights, picture, step
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import WHITE, Drawing, Group, Path, trace
from dicepress.shapes.circles import SPOT, spots_within
from dicepress.shapes.hoop import HEIGHT, hoop
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import bounds, disc
from dicepress.shapes.projection import camera
from dicepress.shapes.seams import Assembly
from dicepress.shapes.space import UP, Frame

_DOT_PITCH = 8.0
_BORDER = 9.0  # of the mat round the circle, in the last step's drawing


def ring(loader: ArtLoader, id: str, name: str, diameter: float) -> Model:
    assembly = hoop(diameter)
    count = len(assembly.nets)
    strip = partial(loader.words("models"), "ring_strip", name=name, total=count)
    pieces = []
    for index, net in enumerate(assembly.nets):
        title = strip(number=net.number) if count > 1 else name
        skin = _skin(loader, net, name)
        pieces.append(
            cut_out(loader, f"{id}-{net.number}", title, net, skin, assembly.seams, index)
        )

    def draw(points: float | None) -> Drawing:
        gold = loader.swatch("gold").fill
        cards = [card for net in assembly.nets for card in panel_cards(net, net.frames(), gold)]
        return picture(loader, camera(-93, 38), cards, size=40)

    facts = {"diameter": diameter, "strips": count, "height": HEIGHT}
    tab = labels.label(loader, "ring_tab", number=assembly.seams[0].label)
    steps = partial(_steps, loader, assembly, diameter, tab)
    return Model("ring", name, tuple(pieces), assembly, facts, draw, steps)


def _skin(loader: ArtLoader, net: Net, name: str) -> Skin:
    """The strips are all alike, so any plain end goes over any tab, and needs no number."""
    gold, box = loader.swatch("gold"), bounds(net.outline())
    length = net.panels[-1].points[1][0]
    clear = loader.fonts.width(name, "label-bold", 9) / 2 + 4
    count = round(length / _DOT_PITCH)
    places = ((k + 0.5) * length / count for k in range(1, count))
    centres = [(x, HEIGHT / 2) for x in places if abs(x - length / 2) > clear]
    dotted = dots(centres, 1.7, loader.swatch("accent").strong)
    label = placed(caption(loader, name, length - 16, 9, gold.on), (length / 2, HEIGHT / 2))
    art = Group((background(box, gold.fill), dotted))
    return Skin(art, gold.on, notes=(label,), numbered=False, margin=0)


def _steps(loader: ArtLoader, assembly: Assembly, diameter: float, label: str) -> dict[str, Sketch]:
    colours, strip = highlights(loader), assembly.nets[0]

    def curled(net: Net, share: float, new: bool) -> list[Card]:
        frames = net.frames(dict.fromkeys(range(len(net.panels)), share))
        fills = (colours.piece, colours.back) if new else (WHITE, WHITE)
        return [*panel_cards(net, frames, *fills), tab_card(net, net.tabs[0], frames, colours.tab)]

    count = len(assembly.nets)
    loose = curled(strip, min(1, 0.4 * count), new=True)
    joining = [
        *curled(strip, 0.88, new=True),
        *(card for net in assembly.nets[1:] for card in curled(net, 1, new=False)),
    ]
    tab = joining[len(strip.panels)]
    spot = Callout(label, tab.centre, 1)
    closed = [card for net in assembly.nets for card in curled(net, 1, new=True)[:-1]]
    return {
        "curl": step(loader, camera(-90 + 72, 30), loose),
        "join": step(loader, camera(-125 + 360 / count, 30), joining, [spot]),
        "stand": step(loader, camera(-93, 30), [_circle(loader, diameter), *closed]),
    }


def _circle(loader: ArtLoader, diameter: float) -> Card:
    """The printed circle, with its spaces."""
    orange, rim = loader.swatch("orange"), disc(diameter + 2 * _BORDER)
    spaces = dots(spots_within(diameter), SPOT / 2, orange.tint, orange.strong)
    ground = Path(trace(rim), orange.tint), dots([(0, 0)], diameter / 2, WHITE)
    art = Group((*ground, replace(spaces, width=diameter / 250)))
    return Card(rim, Frame().moved(UP, -0.1), art=art)
