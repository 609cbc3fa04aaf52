"""Each kind of figure, as HTML."""

from collections.abc import Iterable, Mapping, Sequence

from markupsafe import Markup

from dicepress.book.blocks import (
    Chart,
    Components,
    Contents,
    Figure,
    ModelPicture,
    Picture,
    Ruling,
    Rulings,
    Strip,
)
from dicepress.book.charts import chart_pictures
from dicepress.book.pictures import model_alt
from dicepress.book.quotes import curled
from dicepress.book.ruling_marks import Mark
from dicepress.pieces.components import Component
from dicepress.pieces.diagrams import emblem
from dicepress.web.colours import palette
from dicepress.web.elements import element
from dicepress.web.examples import example
from dicepress.web.inline import inline, mark
from dicepress.web.setting import Setting
from dicepress.web.sizes import PHONE, rems, shown_width


def figure(block: Figure, setting: Setting) -> Markup:
    """A spare figure is shown too: there are no pages to fit."""
    design = setting.design
    match subject := block.subject:
        case Picture():
            return _picture(subject, setting)
        case ModelPicture(model, caption):
            alt = model_alt(design.words, model)
            return _picture(Picture(model.labelled, caption, alt), setting)
        case Chart():
            column = design.column(setting.swatch).within(0, PHONE)
            charts = chart_pictures(subject, column)
            return Markup().join(_picture(each, setting, "chart") for each in charts)
        case Components(listed):
            tiles = (_component(each, setting) for each in listed)
            return element("ul", *tiles, class_="components", role="list")
        case Strip():
            return example(subject, setting)
        case Contents(starts, titles):
            return _contents(starts, titles, setting)
        case Rulings(listed):
            return _rulings(listed, setting)


def _picture(picture: Picture, setting: Setting, kind: str = "picture") -> Markup:
    asked = f"{picture.share:.0%}" if picture.share else picture.width and f"{picture.width:.4g}mm"
    width = f"width:{asked or shown_width(picture.drawing)}"
    caption = inline(picture.caption.spans, setting)
    return element(
        "figure",
        setting.art.svg(picture.drawing, picture.alt, width),
        caption and element("figcaption", caption),
        class_=kind,
    )


def _component(component: Component, setting: Setting) -> Markup:
    # A die should not look larger than a mat.
    picture = setting.art.svg(
        component.picture, style=f"max-height:{rems(component.picture.height)}"
    )
    name = element("span", element("strong", str(component.count)), f" {component.name}")
    return element("li", element("span", picture, class_="thumbnail"), name)


def _contents(names: Iterable[str], titles: Mapping[str, str], setting: Setting) -> Markup:
    loader, games = setting.design.loader, {each.id: each for each in setting.design.plan.games}
    items = []
    for name in names:
        href = setting.anchors.href(name)
        if entry := games.get(name):
            words = (
                element("strong", curled(entry.title)),
                " ",
                element("span", curled(entry.pitch)),
            )
            link = element("a", setting.art.svg(emblem(loader, entry)), *words, href=href)
            items.append(element("li", link, style=palette(loader.game_swatch(name))))
        else:
            title = element("strong", titles[name])
            items.append(element("li", element("a", title, href=href)))
    listed = element("ul", *items, role="list")
    return element(
        "nav", listed, class_="contents wide", aria_label=setting.design.words("contents")
    )


def _rulings(listed: Sequence[Ruling], setting: Setting) -> Markup:
    items = (
        element(
            "li",
            mark(Mark(ruling.letter, ""), setting),
            " ",
            element("span", element("strong", ruling.text), f" {ruling.why}"),
            id=setting.anchors.id_for(ruling.anchor),
        )
        for ruling in listed
    )
    return element("ul", *items, class_="rulings", role="list")
