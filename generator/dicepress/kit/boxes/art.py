"""What a box shows of its games: their title, colour, pictures and facts."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from dicepress.book.cover_art import cover_art
from dicepress.book.glance import glance
from dicepress.book.quotes import curled
from dicepress.decks.components import deck_of, listed_name
from dicepress.decks.figures import mirrored_bleed
from dicepress.models.box_art import BoxArt
from dicepress.models.box_back import Blurb
from dicepress.pieces.boxes import Load
from dicepress.pieces.components import listed_together, thumbnail
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.recipes import Recipe
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork, lettered
from dicepress.press.drawing import Drawing
from dicepress.press.pictures import Window
from dicepress.press.svg.placing import placed
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Box

_SHOWN = 5  # cards
_LEAST_OF_COVER = 0.4  # a cover that cropping would leave less of, such as a logo, is shown whole


def art_of(
    plan: Plan, loader: ArtLoader, recipe: Recipe, games: Sequence[str], load: Load
) -> BoxArt:
    """A box for one game is that game's. One for several is the kit's."""
    kit, entries = plan.project.kit, [plan.project.games[game] for game in games]
    faces = {
        name: partial(_filling, loader, partial(_own_picture, loader, recipe, *source))
        for name, source in recipe.spec["pictures"].items()
    }
    cover = faces.pop("art", None)
    # The cover is the whole kit's, and may not suit one game among several.
    if not cover and kit.cover and (len(entries) > 1 or len(plan.project.games) == 1):
        cover = partial(_filling, loader, partial(cover_art, plan, loader), least=_LEAST_OF_COVER)
    if len(entries) > 1:
        title, place, swatch = kit.title, kit.table.place("title"), loader.swatch("cover")
        titles = loader.words("box")("games", titles=[curled(entry.title) for entry in entries])
        blurb, badge = Blurb(curled(kit.subtitle), "", titles, kit.table.place("subtitle")), None
    else:
        (entry,) = entries
        title, place, swatch = entry.title, entry.table.place("title"), loader.game_swatch(entry.id)
        blurb = _blurb(plan, loader, entry, load)
        has_emblem = loader.files.exists(f"templates/art/{entry.id}/emblem.svg")
        badge = emblem(loader, entry) if has_emblem else None
    cards = _cards(loader, load)
    return BoxArt(curled(title), swatch, place, "", blurb, cover, cards, badge, faces)


def _cards(loader: ArtLoader, load: Load) -> list[Drawing]:
    """From each stack in turn, but only of the size that takes up most of the box."""
    stacks = [stack for stack in load.stacks if stack.samples]
    stacks.sort(key=lambda stack: -stack.layers * math.prod(stack.size))
    stacks = [stack for stack in stacks if stack.size == stacks[0].size]
    samples = [each for row in zip_longest(*(s.samples for s in stacks)) for each in row if each]
    return [thumbnail(loader, *sample) for sample in samples[:_SHOWN]]


def _blurb(plan: Plan, loader: ArtLoader, entry: GameEntry, load: Load) -> Blurb:
    words, facts = loader.words("box"), glance(plan.words, entry, None)
    lines, held = [], {stack.place for stack in load.stacks}
    for deck in plan.decks_of(entry.id):
        count = deck_of(loader, deck).total
        lines.append((count, listed_name(plan.words, deck, count), deck.place in held))
    for alike in listed_together(plan.pieces[entry.id].needed):
        count, listing = sum(recipe.count for recipe in alike), alike[0].listing
        name = listing.singular if count == 1 else listing.plural
        lines.append((count, name, alike[0].place in held))
    listed = [(words("component", count=n, name=curled(name)), at) for n, name, at in lines]
    return Blurb(
        curled(entry.pitch or entry.tagline),
        words("facts", players=facts.players, time=facts.time),
        words.listing(line for line, is_held in listed if is_held),
        entry.table.place("pitch"),
        words.listing(line for line, is_held in listed if not is_held),
    )


def _own_picture(
    loader: ArtLoader, recipe: Recipe, path: str, place: str, window: Window
) -> Drawing:
    """A template is told the size of its face."""
    if path.casefold().endswith(".svg"):
        size = {"width": round(window.width, 3), "height": round(window.height, 3)}
        return artwork(loader, path, {**recipe.context, **size}, window)
    return loader.picture(path, place, window=window)


def _filling(
    loader: ArtLoader,
    load: Callable[[Window], Drawing | None],
    width: float,
    height: float,
    least: float = 0,
) -> Drawing:
    """The picture, cropped to fill the room; or whole, if less than `least` would show.

    Its text is outlines, as it may be much reduced.
    """
    room, ratio = Box(0, 0, width, height), "slice"
    picture = load(Window(width, height, cover=True))
    assert picture is not None
    shapes = picture.width / picture.height, width / height
    if min(shapes) / max(shapes) < least:
        picture, ratio = load(Window(width, height)) or picture, "meet"
    shown = Drawing(width, height, (placed(picture, room, ratio),))
    return Drawing(width, height, (mirrored_bleed(shown), lettered(loader.fonts, shown)))
