"""A template: each distinct background is converted once, and each card only fills its slots."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby, takewhile
from typing import Any, TypeAlias

from lxml import etree

from dicepress.decks.assets import Assets, Located
from dicepress.decks.deck import Card
from dicepress.decks.figures import mirrored_bleed
from dicepress.decks.sizes import Size
from dicepress.decks.templated.cells import variables
from dicepress.decks.templated.curves import fit_curves
from dicepress.decks.templated.extract_fields import extract_fields
from dicepress.decks.templated.markup import rich
from dicepress.decks.templated.measuring import slots_of
from dicepress.decks.templated.page import Fit, fit_page, standing_as
from dicepress.decks.templated.probes import ORIGIN, Field, Probe, insert_markers, probe_in
from dicepress.decks.templated.slots import CardContents, PictureSlot, TextSlot
from dicepress.decks.templated.source import Links, is_template, read_source
from dicepress.errors import InputError
from dicepress.press.drawing import Drawing, Group, Item
from dicepress.press.pictures import Window
from dicepress.press.svg.document import Element, parse_svg
from dicepress.press.svg.vectors import Unfinished
from dicepress.shapes.plane import IDENTITY, Matrix, Polygon, shift
from dicepress.templating.templates import Rendered, Templates

log = logging.getLogger(__name__)

MOST_BACKGROUNDS = 2000
MOST_CONVERTED = 20_000_000  # bytes of SVG in them all
_PLACEHOLDER = "#010203"  # for currentColor when only icons use it, so cards share a background


@dataclass(frozen=True, slots=True)
class _Clipped:
    group: Group
    layers: tuple["_Layer", ...]


@dataclass(frozen=True, slots=True)
class _Effect:
    """A filter, a mask or a gradient, which is drawn anew on each card's own text and pictures."""

    effect: Unfinished
    fields: tuple[tuple["_Layer", ...], ...]


_Layer: TypeAlias = Drawing | PictureSlot | TextSlot | _Clipped | _Effect


@dataclass(frozen=True, slots=True)
class _Background:
    page: Drawing
    layers: tuple[_Layer, ...]
    to_card: Matrix
    has_effects: bool  # if so, a card's words may be in its pictures, and so in its bleed
    bleeds: dict[tuple[str, ...], Drawing] = field(default_factory=dict)  # by the pictures shown


class Template:
    """`size` is the card's; if it is None, the first card's page settles it.

    If it `turns`, a hexagon stands on a corner for a page that is taller than it is wide.
    `shared` are variables for every card, unless a column has the same name.
    """

    def __init__(
        self,
        assets: Assets,
        home: Located,
        place: str,
        size: Size | None,
        *,
        cairo: bool,
        bleed: bool,
        turns: bool,
        shared: Mapping[str, object],
    ) -> None:
        self.size, self._turns, self._shared = size, turns, shared
        self._assets, self._loader = assets, assets.loader
        self._source = read_source(home, place)
        self._links = Links(self._source, assets)
        self._templates = Templates(home.files)
        self._cairo, self._bleed = cairo, bleed
        self._coloured = "currentcolor" in self._source.text.lower()
        self._backgrounds: dict[tuple[bytes, str], _Background] = {}
        self._fits: dict[bytes, Fit] = {}
        self._warned: set[tuple[str, str]] = set()
        self._converted = 0
        if not is_template(self._source.text):
            self._warn(home.place, "nothing here comes from the table. Type {{ name }} in a text.")

    def face(self, card: Card, number: int) -> Drawing:
        try:
            context = self._context(card, number)
            rendered = self._templates.render_source(
                self._source.text, context, self._source.home.place, "svg"
            )
            root = parse_svg(rendered.text.encode(), rendered.place)
            contents = extract_fields(root, partial(self._link_to, card))
            colour = self._assets.card_swatch(card).strong if self._coloured else _PLACEHOLDER
            key = etree.tostring(root), colour
            if key not in self._backgrounds:
                self._count(len(key[0]))
                self._backgrounds[key] = self._convert(root, rendered, colour)
        except InputError as error:
            if error.place == card.place:
                raise
            raise InputError(f"{error.problem} The card is at {card.place}.", error.place) from None
        return self._filled(self._backgrounds[key], card, contents)

    def _link_to(self, card: Card, name: str) -> str:
        colour = self._assets.card_swatch(card).line
        key = repr((id(self._assets), name, colour))
        return self._loader.link_to(
            key, lambda window: self._assets.picture(name, card.place, window, colour)
        )

    def _count(self, size: int) -> None:
        self._converted += size
        if len(self._backgrounds) >= MOST_BACKGROUNDS or self._converted > MOST_CONVERTED:
            raise InputError(
                "this template gives too many different backgrounds, or too large: the limits are "
                f"{MOST_BACKGROUNDS:,} and {MOST_CONVERTED // 10**6} MB in all. Let only text and "
                "pictures differ from card to card, and save intricate art as PNG.",
                self._source.home.place,
            )

    def _warn(self, place: str, message: str) -> None:
        if (place, message) not in self._warned:
            self._warned.add((place, message))
            log.warning("%s: %s", place, message)

    def _context(self, card: Card, number: int) -> dict[str, Any]:
        def swatch(colour: str = "") -> object:
            return self._assets.swatch(str(colour)) if colour else self._assets.card_swatch(card)

        cells = variables(card, self._source.spellings)
        own = {"number": number, "ink": self._loader.ink, **cells, "swatch": swatch, "rich": rich}
        return {**self._shared, **own}

    def _convert(self, root: Element, rendered: Rendered, colour: str) -> _Background:
        fit = self._fit(root, rendered)
        fit.resize(root)
        window = Window(fit.zoom * fit.page.width, fit.zoom * fit.page.height)
        draw = partial(self._drawing, rendered=rendered, colour=colour, window=window)
        fit_curves(root, draw, rendered.place)
        fields = insert_markers(root, rendered.place)
        page = draw(root)
        layers = tuple(self._layers(page.items, fields, page, fit.cut))
        to_card = shift(0 - fit.trim.left, 0 - fit.trim.bottom)
        return _Background(page, layers, to_card, any(map(_has_effects, layers)))

    def _fit(self, root: Element, rendered: Rendered) -> Fit:
        empty = root.makeelement(root.tag, root.attrib)
        if (key := etree.tostring(empty)) not in self._fits:
            page = self._drawing(empty, rendered, _PLACEHOLDER)
            size = self.size
            if size and size.hexagon and self._turns and not self._fits:
                size = standing_as(page, size)
            self._fits[key] = fit_page(page, root, size, self._source.home.place)
            self.size = self._fits[key].size
        return self._fits[key]

    def _drawing(
        self, root: Element, rendered: Rendered, colour: str, window: Window | None = None
    ) -> Drawing:
        data = etree.tostring(root)

        def locate(line: int) -> str:
            return rendered.place(_original_line(root, data, line))

        path = self._source.home.path
        return self._loader.svg(
            data, path, colour, files=self._links, locate=locate, cairo=self._cairo, window=window
        )

    def _layers(
        self, items: Sequence[Item], fields: dict[int, Field], page: Drawing, cut: Polygon
    ) -> Iterator[_Layer]:
        """The items in their order, with each run of fixed art as one Drawing."""
        for varies, run in groupby(items, _holds_probes):
            members = tuple(run)
            if not varies:
                yield Drawing(page.width, page.height, members)
                continue
            probes = [probe_in(item) for item in members]
            for n, (item, probe) in enumerate(zip(members, probes, strict=True)):
                if probe and probe.run == ORIGIN and probe.number in fields:
                    runs = list(filter(None, takewhile(_is_run, probes[n + 1 :])))
                    yield from slots_of(fields[probe.number], probe, runs, cut, self._loader.fonts)
                elif isinstance(item, Unfinished):
                    groups = (each for each in item.items if isinstance(each, Group))
                    inside = (tuple(self._layers(g.items, fields, page, cut)) for g in groups)
                    yield _Effect(item, tuple(inside))
                elif not probe and isinstance(item, Group):
                    yield _Clipped(item, tuple(self._layers(item.items, fields, page, cut)))

    def _filled(self, background: _Background, card: Card, contents: list[list[str]]) -> Drawing:
        size = self.size
        assert size is not None
        shown: list[str] = []

        def picture(window: Window, colour: str, name: str) -> Drawing:
            colour = self._assets.card_swatch(card).line if colour == _PLACEHOLDER else colour
            shown.extend((name, colour))
            return self._assets.picture(name, card.place, window, colour)

        given = CardContents(self._loader.fonts, contents, picture, self._warn, card.place)
        items = tuple(_drawn(background.layers, given))
        if self._bleed:
            words = (word for field in contents for word in field if background.has_effects)
            key, page = (*shown, *words), background.page
            if key not in background.bleeds:
                background.bleeds[key] = mirrored_bleed(Drawing(page.width, page.height, items))
            items = (background.bleeds[key], *items)
        if background.to_card != IDENTITY:
            items = (Group(items, background.to_card),)
        return Drawing(size.width, size.height, items)


def _original_line(root: Element, written: bytes, line: int) -> int:
    """Maps a line of the serialised tree back to the line in the rendered template."""
    pairs = zip(etree.fromstring(written).iter(), root.iter(), strict=False)
    lines = (old.sourceline for new, old in pairs if new.sourceline >= line)
    return next(filter(None, lines), 1)


def _holds_probes(item: Item) -> bool:
    return bool(probe_in(item)) or (isinstance(item, Group) and any(map(_holds_probes, item.items)))


def _has_effects(layer: _Layer) -> bool:
    if isinstance(layer, _Clipped):
        return any(map(_has_effects, layer.layers))
    return isinstance(layer, _Effect)


def _is_run(probe: Probe | None) -> bool:
    return probe is not None and probe.run != ORIGIN


def _drawn(layers: Sequence[_Layer], given: CardContents) -> Iterator[Item]:
    for layer in layers:
        if isinstance(layer, Drawing):
            yield layer
        elif isinstance(layer, _Clipped):
            yield replace(layer.group, items=tuple(_drawn(layer.layers, given)))
        elif isinstance(layer, _Effect):
            yield from layer.effect.finish([tuple(_drawn(each, given)) for each in layer.fields])
        else:
            yield from layer.draw(given)
