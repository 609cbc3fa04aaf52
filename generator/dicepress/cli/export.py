"""`dicepress export`."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from dicepress.cli.cards import DECK_FLAGS, deck_options
from dicepress.cli.messages import counted
from dicepress.cli.options import (
    PRINT_FLAGS,
    out_option,
    print_options,
    project_options,
    seed_option,
)
from dicepress.errors import InputError
from dicepress.kit.request import Request
from dicepress.print_options import PrintOptions
from dicepress.progress import task

if TYPE_CHECKING:
    from dicepress.pieces.parts import Part
    from dicepress.press.art_loader import ArtLoader
    from dicepress.press.exports.exported import Exported
    from dicepress.press.piece import Piece
    from dicepress.project.project import Project

log = logging.getLogger(__name__)

OF_PIECES = ("png", "tts", "svg", "dxf")
FORMATS_OF = {  # the formats to which each of these options applies
    **dict.fromkeys(("only", "cards", *DECK_FLAGS, *PRINT_FLAGS), OF_PIECES),
    "seed": ("html",),
    "no_odds": ("html",),
    "service": ("png",),
    "cut_colour": ("svg", "dxf"),
    "score_colour": ("svg", "dxf"),
    "no_art": ("svg",),
}


@click.command("export")
@click.argument(
    "kind",
    metavar="png|tts|svg|dxf|html",
    type=click.Choice([*OF_PIECES, "html"], case_sensitive=False),
)
@out_option
@click.option("--only", multiple=True, metavar="PART", help="Only this part. Repeatable.")
@click.option("--game", multiple=True, metavar="ID", help="Only this game. Repeatable.")
@click.option(
    "--players", type=click.IntRange(min=1), metavar="N", help="Pieces or odds for so many."
)
@click.option("--no-odds", is_flag=True, help="html: leave the odds out.")
@seed_option
@click.option(
    "--service",
    type=click.Choice(["gamecrafter", "mpc"], case_sensitive=False),
    help="png: the size and bleed of The Game Crafter or MakePlayingCards.",
)
@click.option(
    "--cut-colour", "--cut-color", "cut_colour", metavar="COLOUR", help="svg, dxf.  [default: red]"
)
@click.option(
    "--score-colour",
    "--score-color",
    "score_colour",
    metavar="COLOUR",
    help="svg, dxf.  [default: blue]",
)
@click.option("--no-art", is_flag=True, help="svg: only the cut and score layers.")
@click.option(
    "--cards",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Export this spreadsheet's deck instead of the kit.",
)
@deck_options
@print_options
@project_options
def command(
    project: "Project", kind: str, out: Path, printing: Mapping[str, Any], **flags: Any
) -> None:
    """Write the kit's pieces, or a deck, for a print service, a virtual table or a cutter.
    Or write the rulebook as a web page.

    \b
    png   one picture for each face, at 300 dpi
    tts   card sheets and boards for Tabletop Simulator, and a saved object that loads them
    svg   each sheet with art, score and cut layers, at true size
    dxf   each sheet's score and cut layers
    html  the rulebook as one page for a phone, which needs no connection

    \b
    Examples:
      dicepress export png --cards deck.xlsx --service gamecrafter
      dicepress export tts --only djibouti-cards
      dicepress export dxf --only branch-of-fate
      dicepress export html --set tween.finish=45
    """
    _refuse_unused(kind, flags)
    if kind == "html":
        _export_page(project, out, flags)
    else:
        _export_pieces(project, kind, out, printing, flags)


def _export_page(project: "Project", out: Path, flags: Mapping[str, Any]) -> None:
    from dicepress.kit.web_page import export_page

    request = Request(
        out,
        games=flags["game"],
        players=flags["players"],
        seed=flags["seed"],
        odds=not flags["no_odds"],
    )
    click.echo(f"Open {export_page(request, project)} in a browser, or send it to a phone.")


def _export_pieces(
    project: "Project", kind: str, out: Path, printing: Mapping[str, Any], flags: Mapping[str, Any]
) -> None:
    from dicepress.decks.printing import loader_for
    from dicepress.press.exports.exported import save_export
    from dicepress.press.sheets.room import require_room

    options = project.kit.print_options(printing)
    loader = loader_for(project, options.ink)
    advice = {}
    with task("Exporting"):
        parts = _exportable(_parts(project, loader, printing, flags), kind, flags["service"])
        if kind in ("svg", "dxf"):
            require_room((piece for part in parts for piece in part.pieces), options)
        home = out / (flags["service"] or kind)
        exports = [(p, _files(kind, p, home / p.id, loader, options, flags)) for p in parts]
        for part, files in exports:
            log.info("Exporting %s", part.id)
            folder = home / part.id
            advice[folder] = save_export(folder, files, project.files.inputs)
    for folder, lines in advice.items():
        click.echo(f"{folder}: {counted(len(lines), 'file')}")
        for line in filter(None, lines):
            click.echo(f"  {line}")


def _refuse_unused(kind: str, flags: Mapping[str, Any]) -> None:
    def refuse(flag: str, needs: str) -> InputError:
        return InputError(
            f"this option applies only {needs}. Leave it out.", "--" + flag.replace("_", "-")
        )

    source = click.get_current_context().get_parameter_source
    for flag, kinds in FORMATS_OF.items():
        # 0 is a seed and a bleed, but an empty colour has always counted as none.
        given = source(flag) is ParameterSource.COMMANDLINE and flags.get(flag) != ""
        if given and kind not in kinds:
            *others, last = kinds
            raise refuse(flag, f"to {', '.join(others)} and {last}" if others else f"to {last}")
    for flag, value in flags["deck_flags"].items():
        if value and not flags["cards"]:
            raise refuse(flag, "with --cards FILE")
    for flag in ("only", "game", "players"):
        if flags[flag] and flags["cards"]:
            raise refuse(flag, "to the kit, not to --cards")


def _parts(
    project: "Project", loader: "ArtLoader", printing: Mapping[str, Any], flags: Mapping[str, Any]
) -> Sequence["Part"]:
    if flags["cards"]:
        from dicepress.decks.listed import deck_part
        from dicepress.decks.printing import request_for

        return [deck_part(loader, request_for(project, flags["cards"], flags["deck_flags"]))]
    from dicepress.kit.selection import make_plan
    from dicepress.kit.sheets import drawn_part

    request = Request(games=flags["game"], only=flags["only"], players=flags["players"])
    plan = make_plan(replace(request, printing=printing), project, pieces_only=True)
    return [drawn_part(plan, loader, part) for part in plan.chosen]


def _exportable(parts: Sequence["Part"], kind: str, service: str | None) -> list["Part"]:
    """The parts, with only the pieces that the target can make."""
    from dicepress.press.exports.png import is_card_or_counter, is_standard_card

    if kind in ("png", "tts"):
        parts = [part.untiled() for part in parts]

    def having(test: Callable[["Piece"], bool] | None) -> list["Part"]:
        kept = (replace(part, pieces=tuple(filter(test, part.pieces))) for part in parts)
        return [part for part in kept if part.pieces]

    if kind != "tts" and not service:
        suited, wanted = having(None), "pieces to cut out"
    else:
        suited = having(lambda p: is_card_or_counter(p) or (kind == "tts" and p.is_board))
        wanted = "cards or counters"
    if service and (cards := having(is_standard_card)):
        return cards
    if service and suited:
        log.warning("--service: no card here has a standard size. Check that it sells this one.")
    if not suited:
        names = ", ".join(part.id for part in parts) or "what was chosen"
        raise InputError(
            f"there are no {wanted} in {names}. Choose another part or format.", "--only"
        )
    return suited


def _files(
    kind: str,
    part: "Part",
    folder: Path,
    loader: "ArtLoader",
    options: PrintOptions,
    flags: Mapping[str, Any],
) -> Iterator["Exported"]:
    """The files are drawn only as they are saved, so that a long deck is never all in memory."""
    if kind == "png":
        from dicepress.press.exports.png import face_pngs

        return face_pngs(part.pieces, loader, options.bleed, flags["service"])
    if kind == "tts":
        from dicepress.press.exports.tts import tts_files

        return tts_files(part.pieces, part.title, folder, loader)
    from dicepress.press.exports.cutter import chosen_pens, dxf_sheets, svg_sheets
    from dicepress.press.imposition import impose

    pens = chosen_pens(flags["cut_colour"], flags["score_colour"])
    options = replace(options, reverse_backs=False)  # a back's file is named after its front
    sheets = impose(part.pieces, part.title, loader, options, part.note)
    if kind == "dxf":
        return dxf_sheets(sheets, pens)
    return svg_sheets(sheets, part.title, loader, pens, options.bleed, art=not flags["no_art"])
