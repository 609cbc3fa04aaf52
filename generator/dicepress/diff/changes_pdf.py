"""changes.pdf: a page for the players, and then only the pieces to reprint."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from dicepress.book.design import design_for
from dicepress.diff.comparison import Comparison
from dicepress.diff.output_folder import Contents, OutputFolder
from dicepress.diff.players_page import named_pages, players_pages
from dicepress.diff.printable import Printable
from dicepress.diff.stored_pieces import with_art
from dicepress.kit import manifest
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.folio import numbered_sheet
from dicepress.press.imposition import STOCKS, layouts_of, sides_of
from dicepress.press.page_order import combined
from dicepress.press.pdf_writer import Page, Section, duplex_for, write_pdf
from dicepress.press.piece import Piece
from dicepress.press.printed import PrintedSheet
from dicepress.print_options import PrintOptions
from dicepress.progress import tracked
from dicepress.templating.words import Words, use_recorded


def changes_pdf(
    found: Comparison, new: OutputFolder, now: Contents, bundled: Plan
) -> tuple[bytes, int]:
    """With its number of pages. NEW's colours and words go over the design that `bundled` gives."""
    colours = {game.id: game.colour for game in {**found.old_games, **found.new_games}.values()}
    theme = bundled.theme
    theme = replace(theme, colours={**theme.colours, **now.build.colours}, games=colours)
    printable = Printable(bundled.art_loader().fonts)
    inventors = not bundled.project.games.keys().isdisjoint(found.new_games)
    kit = replace(bundled.project.kit, title=printable(now.build.title, 80), inventors=inventors)
    recorded = {
        name: {key: (printable(text, len(text)), line) for key, (text, line) in keys.items()}
        for name, keys in (now.build.words or {}).items()
    }
    use_recorded(bundled.project.files, recorded, str(new.path / manifest.NAME))
    plan = replace(
        bundled,
        words=Words(bundled.project.templates),
        project=replace(bundled.project, kit=kit),
        theme=theme,
        options=now.options,
    )
    loader, options = plan.art_loader(), now.options
    words = loader.words("changes")
    leaves = _leaves(found, new, loader, options, printable)
    has_backs = any(leaf[1:] for leaf in leaves)
    # With no backs to print, blank ones would only waste a second pass.
    order = options if has_backs else replace(options, sides="fold")
    design = design_for(plan, loader, options.page, large=now.build.large_print)
    # The opening gives the sheets' page numbers, which depend on its own length.
    opening = [PrintedSheet(Page(options.page), "", "paper", "front")]
    while True:
        advice = _how_to_print(words, combined([opening, *leaves], order), order)
        pages = players_pages(found, design, kit.title, printable, advice)
        length = len(opening)
        pages += [Page(options.page)] * (length - len(pages))
        opening = [replace(opening[0], page=page) for page in pages]
        if len(opening) == length:
            break
    printable.warn()
    sheets = enumerate(combined([opening, *leaves], order), 1)
    numbered = [numbered_sheet(sheet, str(number), loader).page for number, sheet in sheets]
    title, duplex = words("file_title", kit=kit.title), duplex_for(options, has_backs)
    pdf = write_pdf(
        [Section(numbered)], loader.fonts, title, now.build.language, duplex, (), {}, True
    )
    return pdf, len(numbered)


def _leaves(
    found: Comparison,
    new: OutputFolder,
    loader: ArtLoader,
    options: PrintOptions,
    printable: Printable,
) -> list[list[PrintedSheet]]:
    """Each sheet's front, and its back if it has one."""
    pieces: list[Piece] = []
    owners: dict[int, str] = {}
    for stored, piece in zip(found.reprint, with_art(new, found.reprint), strict=True):
        pieces.append(replace(piece, heading=printable(piece.heading, 80)))
        owner = found.title(stored.game) if stored.game else stored.part.title
        owners[id(pieces[-1])] = printable(owner, 80)
    # A template must stay whole, so nothing to be cut out joins it.
    kinds = product(STOCKS, (True, False))
    lots = ([p for p in pieces if (p.stock, p.traced) == kind] for kind in kinds)
    layouts = [layout for lot in lots if lot for layout in layouts_of(lot, options)]
    leaves, words, bookmark = [], loader.words("sheets"), loader.words("changes")("new_pieces")
    for number, layout in enumerate(tracked(layouts, "Laying out the sheets"), 1):
        title = words.listing(dict.fromkeys(owners[id(piece)] for piece in layout.pieces))
        count = words("count", number=number, total=len(layouts))
        sides = sides_of(layout, title, count, loader, options, "")
        front, *back = (PrintedSheet.of(side, loader, "pieces") for side in sides)
        leaves.append([front.bookmarked(bookmark) if number == 1 else front, *back])
    return leaves


def _how_to_print(words: Words, sheets: Sequence[PrintedSheet], options: PrintOptions) -> str:
    if not any(sheet.pieces for sheet in sheets):
        return ""
    first_pass = sheets[: len(sheets) // 2] if options.sides == "manual" else sheets
    on = {stock: [n for n, s in enumerate(first_pass, 1) if s.stock == stock] for stock in STOCKS}
    fronts = words.listing(
        words(f"on_{stock}", pages=named_pages(words, pages))
        for stock, pages in on.items()
        if pages
    )
    if options.sides == "duplex":
        return words("print_duplex", fronts=fronts)
    if backs := range(len(first_pass) + 1, len(sheets) + 1):
        return words("print_manual", fronts=fronts, backs=named_pages(words, backs))
    return words("print", fronts=fronts)
