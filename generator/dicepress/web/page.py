"""The whole page: the book's sections in order, inside the shell in templates/web/."""

import html
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from dicepress.book.blocks import Block, Heading, Paragraph
from dicepress.book.design import Design, design_for
from dicepress.book.edition_mark import edition_key
from dicepress.book.front import (
    appendix,
    choosing,
    closing_notes,
    contents,
    contents_figure,
    handout_note,
)
from dicepress.book.game_text import Computed, summary_of
from dicepress.book.glance import Glance
from dicepress.book.manuscript import matter_files
from dicepress.book.matter import read_matter, section_title
from dicepress.book.one_game import edition_note
from dicepress.book.openers import chapter_title
from dicepress.book.quotes import curled
from dicepress.book.rulebook import read_chapter
from dicepress.book.ruling_marks import APPENDIX
from dicepress.errors import InputError
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.text import Span
from dicepress.print_options import PAPERS
from dicepress.project.project import GameEntry
from dicepress.web.anchors import Anchors, anchors_in
from dicepress.web.art import Art
from dicepress.web.colours import page_colours, palette
from dicepress.web.elements import element, escaped, joined
from dicepress.web.fonts import font_faces
from dicepress.web.inline import inline
from dicepress.web.openers import banner, cover, opener, running_head, shortcuts
from dicepress.web.prose import Prose
from dicepress.web.setting import Setting

log = logging.getLogger(__name__)

SHELL, STYLES = "templates/web/page.html", "templates/web/page.css"
_SLOT = re.compile(r"<!--dicepress (styles|book)-->")


@dataclass(frozen=True, slots=True)
class _Section:
    blocks: Sequence[Block] = ()
    game: tuple[GameEntry, Glance] | None = None
    summaries: Sequence[tuple[GameEntry, Sequence[Block]]] = ()
    heading: Heading | None = None  # of front or back matter


def web_page(plan: Plan, loader: ArtLoader, computed: Mapping[str, Computed]) -> str:
    design = design_for(plan, loader, PAPERS["a4"])
    sections = _sections(design, computed)
    blocks = [block for each in sections.values() for block in each.blocks]
    blocks += [b for each in sections.values() for _, summary in each.summaries for b in summary]
    blocks += [each.heading for each in sections.values() if each.heading]
    anchors = Anchors([*sections, *anchors_in(blocks)])
    setting = Setting(design, Art(loader.fonts), anchors, design.swatch)
    log.info("Writing the page…")
    written = (_written(name, each, setting) for name, each in sections.items())
    book = joined([cover(setting), element("main", *written)])
    return _in_shell(setting, book)


def _sections(design: Design, computed: Mapping[str, Computed]) -> dict[str, _Section]:
    """By their anchors, in the book's order."""
    plan, loader = design.plan, design.loader
    sections, rulings, only = {}, {}, design.only_game
    if not (plan.handout or only):
        odds = {game: each.odds for game, each in computed.items() if each.odds}
        usual = {game: each.usual for game, each in computed.items() if each.usual}
        sections["choosing"] = _Section(choosing(design, odds, usual))
    for entry in plan.games:
        log.info("Setting %s…", entry.title)
        facts, (blocks, rulings[entry.id]) = read_chapter(
            plan, loader, entry.id, computed[entry.id]
        )
        if plan.handout and entry is plan.games[-1]:
            blocks += handout_note(plan, loader, bool(rulings[entry.id]))
            blocks += edition_key(plan.words, headed=False)
        if plan.handout:
            blocks += appendix(plan, loader, {entry.id: rulings[entry.id]})
        if only:
            blocks += closing_notes(design, entry, rulings[entry.id])
        sections[entry.id] = _Section(blocks, (entry, facts))
    if not (plan.handout or only) and (listed := appendix(plan, loader, rulings)):
        sections[APPENDIX] = _Section(listed)
    sections |= _matter(design, "back")
    summaries = [(e, blocks) for e in plan.summarised if (blocks := summary_of(plan, loader, e))]
    for entry, summary in summaries if only else ():
        note = Paragraph((Span(edition_note(design, entry)),), design.words.place("edition_key"))
        sections["reference"] = _Section([*summary, note])
    if summaries and not only:
        sections["reference"] = _Section(summaries=summaries)
    before = _matter(design, "front")
    names = dict.fromkeys(before | sections, 0)
    if only:
        return before | sections
    opening = [contents_figure(design, names)] if plan.handout else contents(design, names)
    return {**before, "contents": _Section(opening), **sections}


def _matter(design: Design, side: str) -> dict[str, _Section]:
    read = {name: read_matter(design, name) for name in matter_files(design.plan, side)}
    return {name: _Section(each.blocks, heading=each.heading) for name, each in read.items()}


def _written(anchor: str, section: _Section, setting: Setting) -> Markup:
    name = setting.anchors.id_for(anchor)
    if section.game:
        entry, facts = section.game
        setting = replace(setting, swatch=setting.design.loader.game_swatch(entry.id))
        title = curled(chapter_title(setting.design, entry))
        top = [opener(entry, facts, setting), shortcuts(entry, section.blocks, setting)]
    elif heading := section.heading:
        title, own = section_title(setting.design, anchor), setting.anchors.id_for(heading.anchor)
        top = [element("h2", inline(heading.text.spans, setting), id=own)]
    else:
        title = setting.design.words(anchor)
        top = [element("h2", title)]
    needs_head = anchor != "contents" and not setting.design.only_game
    head = running_head(anchor, title, setting) if needs_head else ""
    body = Prose(setting).parts(section.blocks)
    if section.summaries:
        body += element("div", *_summaries(section, setting), class_="summaries")
    return element("section", head, *top, body, id=name, style=palette(setting.swatch))


def _summaries(section: _Section, setting: Setting) -> Iterator[Markup]:
    for entry, blocks in section.summaries:
        own = replace(setting, swatch=setting.design.loader.game_swatch(entry.id))
        text = element("div", Prose(own, title_level=3).blocks(blocks))
        yield element("article", banner(entry, own), text, style=palette(own.swatch))


def _in_shell(setting: Setting, book: Markup) -> str:
    """The book is too large for a template's limits, so the template only marks its place."""
    plan, loader = setting.design.plan, setting.design.loader
    kit, games = plan.project.kit, ", ".join(entry.title for entry in plan.games)
    context = {
        "title": escaped(curled(games if plan.handout else f"{kit.title} {kit.subtitle}".strip())),
        "credit": escaped(curled(kit.credit)),
        "language": kit.language,
        "colour": setting.swatch.fill,
        **{slot: Markup(f"<!--dicepress {slot}-->") for slot in ("styles", "book")},
    }
    shell = loader.templates.render(SHELL, context, "svg").text
    if sorted(_SLOT.findall(shell)) != ["book", "styles"]:
        problem = "this must hold {{ styles }} and {{ book }}, once each."
        raise InputError(problem, loader.files.place(SHELL))
    text = html.unescape(re.sub(r"<[^>]*>", "", shell + str(book)))
    taglines = " ".join(entry.tagline.upper() for entry in plan.games)  # page.css capitalises them
    own = loader.files.read_text(STYLES).replace("</", "<\\/")  # nothing in it can end the element
    faces = font_faces(loader.fonts, text + taglines, code="<code>" in book)
    css = "\n".join([page_colours(loader), own, faces])
    slots = {"styles": f"<style>\n{css}\n</style>", "book": book + setting.art.definitions()}
    return _SLOT.sub(lambda found: str(slots[found[1]]), shell)
