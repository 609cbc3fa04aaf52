"""A spreadsheet named on the command line or in a call, printed as one PDF."""

import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from dicepress.decks.assets import locate
from dicepress.decks.columns import parse_columns
from dicepress.decks.deck import Deck, Reading
from dicepress.decks.render import deck_pieces, deck_sets
from dicepress.decks.request import DeckRequest
from dicepress.decks.sizes import parse_size
from dicepress.errors import InputError, gathered_faults
from dicepress.press.art_loader import ArtLoader
from dicepress.press.imposition import impose
from dicepress.press.pdf_writer import pdf_of
from dicepress.press.theme import read_theme
from dicepress.print_options import DECK_PAPERS, PrintOptions
from dicepress.progress import task
from dicepress.project.finding import project_holding
from dicepress.project.project import Project
from dicepress.storage.files import Files
from dicepress.storage.saving import refuse_inputs, save
from dicepress.templating.colour_names import THEME

log = logging.getLogger(__name__)


class PrintedDeck(NamedTuple):
    deck: Deck
    path: Path
    cards: int
    pages: int


def request_for(project: Project, file: Path, flags: Mapping[str, Any]) -> DeckRequest:
    """`flags` are the deck's options, with `sides` as it was given and the `caller`."""
    columns, rows, caller = parse_columns(flags["column"]), flags["skip_row"], flags["caller"]
    table = locate(file, project.files)
    if table.files is not project.files:
        _warn_of_unused_theme(file.parent)
    return DeckRequest(
        table,
        Reading(columns, flags["sheet"], flags["encoding"], rows, flags["keep_nameless"], caller),
        locate(flags["template"], project.files) if flags["template"] else None,
        parse_size(flags["size"]) if flags["size"] is not None else None,
        flags["cairo"],
        backs=(flags["sides"] or project.kit.printing.get("sides")) != "fronts",
    )


def _warn_of_unused_theme(folder: Path) -> None:
    with suppress(OSError, InputError):
        if (folder / THEME).is_file() and Files(folder).read_bytes(THEME) != Files().read_bytes(
            THEME
        ):
            log.warning(
                "%s: this theme is not used. Run in %s, or name that folder as the project.",
                *(folder / THEME, folder),
            )


def loader_for(project: Project, ink: str = "colour") -> ArtLoader:
    return ArtLoader(read_theme(project.files), project.templates, ink, project.games)


@task("Printing the deck")
def print_deck(
    project: Project,
    file: Path,
    flags: Mapping[str, Any],
    out: str | None,
    sets: int,
    options: PrintOptions,
) -> PrintedDeck:
    request = request_for(project, file, flags)
    with gathered_faults():
        deck, target = request.read(), _target(file, out, project.files)
        loader = loader_for(project, options.ink)
        pieces = deck_sets(loader, deck_pieces(loader, request, deck, options.bleed > 0), sets)
    fed_twice = options.sides == "manual" and any(piece.back for piece in pieces)
    paper = options.paper if options.paper in DECK_PAPERS else ""
    note = loader.words("sheets")("try_first", paper=paper) if fed_twice else ""
    sheets = impose(pieces, request.printed_title(loader), loader, options, note)
    save(
        target,
        pdf_of(sheets, loader, request.title, options, project.kit.language),
        project.files.inputs,
    )
    return PrintedDeck(deck, target, len(pieces), len(sheets))


def _target(file: Path, out: str | None, files: Files) -> Path:
    beside = file.with_suffix(".pdf")
    target = Path(out) if out else beside
    if out and (target.is_dir() or out.endswith(("/", os.sep))):
        target /= beside.name
    refuse_inputs([target], files.inputs)  # before the slow work, as well as on saving
    if target.suffix.lower() != ".pdf" and project_holding(target.parent):
        raise InputError(
            "this is a place for a project's own files. Choose another --out.", str(target)
        )
    if (kind := target.suffix.lower()[1:]) in ("png", "svg", "dxf"):
        raise InputError(
            f"this command writes a PDF. Use: dicepress export {kind} --cards FILE", "--out"
        )
    return target
