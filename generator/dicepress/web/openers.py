"""The cover, and the title blocks of chapters and summaries."""

from collections.abc import Sequence

from markupsafe import Markup

from dicepress.book.blocks import Block, Heading
from dicepress.book.cover import MOST_TILES
from dicepress.book.cover_art import cover_art
from dicepress.book.edition_mark import edition_words
from dicepress.book.glance import Glance, glance
from dicepress.book.openers import chapter_title
from dicepress.book.own_cover import cover_alt
from dicepress.book.pictures import has_own_picture, kit_picture
from dicepress.book.quotes import curled
from dicepress.pieces.diagrams import emblem
from dicepress.press.pictures import Window
from dicepress.project.project import GameEntry
from dicepress.templating.filters import sentence
from dicepress.web.colours import palette
from dicepress.web.elements import element
from dicepress.web.inline import plain
from dicepress.web.setting import Setting

WINDOW, TALLEST = Window(130, 130), 40  # the cover picture's pixels, and its height in rems


def cover(setting: Setting) -> Markup:
    """A handout has only the title, as its PDF has no cover."""
    design, art = setting.design, setting.art
    plan, loader, kit, game = design.plan, design.loader, design.plan.project.kit, design.only_game
    subtitle = kit.subtitle or (sentence(game.tagline) if game else "")
    title = element("h1", curled(kit.title), subtitle and element("span", " ", curled(subtitle)))
    if plan.handout:
        return element("header", element("div", title, class_="panel"), class_="cover brief")
    if own := cover_art(plan, loader, WINDOW):
        alt = kit.cover_alt or kit.title if kit.cover_has_title else cover_alt(design)
        picture = art.svg(own, alt, f"max-width:{TALLEST * own.width / own.height:.3g}rem", "art")
        shown = element("h1", picture) if kit.cover_has_title else title + picture
    elif game and not has_own_picture(loader):
        shown = title + art.svg(emblem(loader, game), kind="emblem")
    else:
        shown = title + art.svg(kit_picture(design, setting.swatch.on))
    if game:
        top = element("div", shown, class_="panel")
        return element("header", top, class_="cover own", style=palette(setting.swatch))
    tiles = (
        element(
            "li",
            element(
                "a",
                art.svg(emblem(loader, entry)),
                element("span", curled(entry.title)),
                href=setting.anchors.href(entry.id),
            ),
            style=palette(loader.game_swatch(entry.id)),
        )
        for entry in plan.games[:MOST_TILES]
    )
    listed = element("ul", *tiles, role="list")
    games = element("nav", listed, class_="tiles", aria_label=setting.own_words("games"))
    return element("header", element("div", shown, class_="panel"), games, class_="cover")


def running_head(anchor: str, title: str, setting: Setting) -> Markup:
    """It stays at the top of the screen, and leads back to the title and to the contents."""
    href = setting.anchors.href
    contents = element("a", setting.own_words("to_contents"), href=href("contents"))
    return element("div", element("a", title, href=href(anchor)), contents, class_="head")


def opener(entry: GameEntry, facts: Glance, setting: Setting) -> Markup:
    """The title comes first for a screen reader, though the tagline is shown above it."""
    title = chapter_title(setting.design, entry)
    tagline = entry.tagline if title == entry.title else ""  # or else the cover has it
    words = element(
        "div",
        element("h2", curled(title)),
        tagline and element("p", curled(tagline), class_="tagline"),
    )
    pitch = entry.pitch and element("p", curled(entry.pitch), class_="pitch")
    badge = setting.art.svg(emblem(setting.design.loader, entry))
    named = {"players": facts.players, "time": facts.time, "luck": facts.luck}
    band = (
        element("li", setting.glyph(name, setting.design.words(f"{name}_alt")), fact)
        for name, fact in named.items()
        if fact
    )
    edition = element("li", edition_words(setting.design.words, entry), class_="edition")
    return element(
        "header",
        element("div", badge, words, pitch, class_="panel"),
        element("ul", *band, edition, role="list"),
        class_="opener",
    )


def shortcuts(entry: GameEntry, blocks: Sequence[Block], setting: Setting) -> Markup:
    """A link to each main heading, since a chapter is many screens long."""
    main = (block for block in blocks if isinstance(block, Heading) and block.level <= 2)
    named = {each.anchor: words for each in main if (words := plain(each.text.spans))}
    if len(named) < 2:
        return Markup()
    links = (element("a", words, href=setting.anchors.href(name)) for name, words in named.items())
    listed = element("ul", *(element("li", link) for link in links), role="list")
    label = setting.own_words("in_chapter", title=curled(entry.title))
    return element("nav", listed, class_="shortcuts", aria_label=label)


def banner(entry: GameEntry, setting: Setting) -> Markup:
    """A summary's title, which leads to the game's chapter."""
    design = setting.design
    link = element("a", curled(entry.title), href=setting.anchors.href(entry.id))
    players = element("p", glance(design.words, entry, None).players)
    badge = setting.art.svg(emblem(design.loader, entry))
    return element("header", badge, element("div", element("h3", link), players))
