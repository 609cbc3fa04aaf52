"""Makes the plan: which games and parts were asked for, and what they hold. It draws nothing."""

from collections.abc import Collection, Sequence

from dicepress.errors import Faults, InputError, gathered_faults, unknown
from dicepress.kit.request import Request
from dicepress.pieces.part_plan import plan_parts
from dicepress.pieces.recipes import PieceList, game_pieces, shared_pieces
from dicepress.pieces.sets import check_sets
from dicepress.plan import CALIBRATION, ONE_SHEET, RULEBOOK, Plan
from dicepress.press.theme import read_theme
from dicepress.print_options import DECK_PAPERS
from dicepress.project.naming import with_own_words
from dicepress.project.project import GameEntry, Project
from dicepress.templating.words import Words

MOST_GAMES = 200  # in a whole kit: its lists of games then stay well inside a template's limits


@gathered_faults()
def make_plan(request: Request, project: Project, pieces_only: bool = False) -> Plan:
    """With `pieces_only`, as for an export, there is no rulebook or calibration sheet to choose."""
    project = with_own_words(project, handout=bool(request.games))
    options, theme = project.kit.print_options(request.printing), read_theme(project.files)
    if len(project.games) == 1 and not request.games:
        theme = theme.in_colour_of(*project.games)
    named = {project.entry(game, "--game").id for game in request.games}
    games = tuple(entry for entry in project.games.values() if entry.id in named or not named)
    if len(games) > MOST_GAMES and request.is_full and not pieces_only:
        problem = (
            f"this kit has {len(games):,} games, and the limit is {MOST_GAMES}. "
            "Divide them between projects, or build some of them with --game."
        )
        raise InputError(problem, project.kit.table.place("games"))
    _check_players(games, request.players)
    check_sets(request.sets)
    shared = shared_pieces(project)

    def pieces_for(players: int | None) -> dict[str, PieceList]:
        lists = {}
        with Faults() as faults:
            for entry in games:
                with faults.noted():
                    lists[entry.id] = game_pieces(project, entry, players, shared)
        return lists

    pieces = pieces_for(request.players)
    summarised = [entry.id for entry in games if _has_summary(project, entry)]
    owners = {
        project.entry(d.game, d.game_place).id for d in project.kit.decks if d.game is not None
    }
    parts, decks = plan_parts(pieces, shared, summarised, owners & pieces.keys()), {}
    if owners & named if named else project.kit.decks:
        from dicepress.decks.listed import listed_decks

        listed = listed_decks(project, (*parts, RULEBOOK, CALIBRATION))
        decks = {key: deck for key, deck in listed.items() if not named or deck.game in named}
    available = [*[RULEBOOK] * bool(games and not pieces_only), *parts, *decks]
    if not (available or pieces_only):
        problem = "this kit is empty. List a game under `games`, or a deck under [[decks]]."
        raise InputError(problem, project.kit.table.place("games"))
    if not pieces_only and (not named or CALIBRATION in request.only):
        available.append(CALIBRATION)
    for heading in (h for each in (*pieces.values(), shared) for h in each.headings):
        if heading.if_empty and heading.id in request.only and heading.id not in available:
            raise InputError(f"{heading.id} is left out: {heading.if_empty}", "--only")
    played = () if pieces_only else tuple(e for e in games if _has_one_sheet(project, e))
    if ONE_SHEET in request.only and ONE_SHEET not in available and not (played or pieces_only):
        for entry in games:
            entry.require_engine(f"without content/{entry.id}/one-sheet.md, a one-sheet edition")
    # A project may have a part of its own by that name, and then gets both.
    offered = [*available, *[ONE_SHEET] * bool(played and ONE_SHEET not in available)]
    chosen = _chosen(offered, request.only, request.games)
    plan = Plan(
        project=project,
        games=games,
        summarised=tuple(project.games[game] for game in summarised),
        pieces=pieces,
        most_pieces=pieces if request.players is None else pieces_for(None),
        parts=parts,
        decks=decks,
        chosen=tuple(part for part in chosen if part in available),
        one_sheets=played if ONE_SHEET in chosen else (),
        words=Words(project.templates),
        theme=theme,
        options=options,
        seed=request.seed,
        players=request.players,
        sets=request.sets,
        large_print=request.large_print,
        odds=request.odds,
        whole=not request.only,
        handout=bool(named),
    )
    if pieces_only and "paper" in request.printing:  # a saved choice must not stop a PNG export
        check_paper(plan, request)
    return plan


def check_paper(plan: Plan, request: Request) -> None:
    """The larger papers are for decks, and for the printer test that lines up their backs."""
    paper, others = plan.options.paper, set(plan.chosen) - {*plan.decks, CALIBRATION}
    if paper not in DECK_PAPERS or not (others or plan.one_sheets):
        return
    decks = " ".join(f"--only {deck}" for deck in plan.decks) or "`dicepress cards`"
    saved = plan.project.kit.table.table("print").place("paper")
    raise InputError(
        f"{paper.title()} paper is only for decks. Print them alone, with {decks}, or use "
        "--paper a4 or letter.",
        "--paper" if "paper" in request.printing else saved,
    )


def _has_summary(project: Project, entry: GameEntry) -> bool:
    path = f"content/{entry.id}/summary.md"
    return project.files.exists(path) and bool(project.files.read_text(path).strip())


def _has_one_sheet(project: Project, entry: GameEntry) -> bool:
    if entry.has_engine:
        return not entry.engine.randomiser
    return project.files.exists(f"content/{entry.id}/one-sheet.md")


def _chosen(
    available: Sequence[str], only: Collection[str], games: Collection[str]
) -> tuple[str, ...]:
    kind = f"part of {' or '.join(games)}" if games else "part"
    for part in only:
        if part not in available:
            raise unknown(kind, part, available, "--only")
    return tuple(part for part in available if part in only or not only)


def _check_players(games: Sequence[GameEntry], players: int | None) -> None:
    taken = sorted({number for entry in games for number in entry.engine.seats})
    if players is not None and taken and players not in taken:
        subject = f"{games[0].title} does not take" if len(games) == 1 else "no chosen game takes"
        problem = (
            f"{subject} {players} player{'s' * (players != 1)}. "
            f"Choose from: {', '.join(map(str, taken))}. For several tables, use --sets."
        )
        raise InputError(problem, "--players")
