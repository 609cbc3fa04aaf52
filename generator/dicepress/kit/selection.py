"""Which games and parts were asked for, and their pieces."""

from collections.abc import Collection, Sequence

from dicepress.book.reference_cards import reference_cards
from dicepress.decks.listed import deck_parts
from dicepress.errors import InputError, unknown
from dicepress.pieces.part_plan import plan_parts
from dicepress.pieces.parts import Part, make_parts
from dicepress.press.art_loader import ArtLoader
from dicepress.project.project import GameEntry, Project

RULEBOOK, CALIBRATION = "rulebook", "calibration"


def chosen_games(project: Project, games: Collection[str]) -> list[GameEntry]:
    """In the kit's order; all of them if none is named."""
    named = {project.entry(game, "--game").id for game in games}
    return [entry for entry in project.games.values() if entry.id in named or not named]


def part_games(
    project: Project, games: Sequence[GameEntry], players: int | None
) -> dict[str, tuple[str, ...]]:
    """Each part that these games have, with the games that use it. It draws nothing."""
    aided = [game.id for game in games if project.files.exists(f"content/{game.id}/summary.md")]
    return {order.heading.id: order.games for order in plan_parts(project, games, players, aided)}


def chosen_ids(
    available: Sequence[str], only: Collection[str], games: Collection[str]
) -> list[str]:
    """`games` are those that were named, if any."""
    kind = f"part of {' or '.join(games)}" if games else "part"
    for part in only:
        if part not in available:
            raise unknown(kind, part, available, "--only")
    return [part for part in available if part in only or not only]


def game_parts(
    loader: ArtLoader,
    games: Sequence[GameEntry],
    only: Collection[str],
    players: int | None,
    sets: int,
) -> list[Part]:
    aids = {entry.id: reference_cards(loader, entry) for entry in games}
    return make_parts(loader, games, players, sets, aids, only)


def listed_decks(loader: ArtLoader, taken: Collection[str]) -> list[Part]:
    decks = deck_parts(loader)
    for deck, listed in zip(decks, loader.project.kit.decks, strict=True):
        if deck.id in (*taken, RULEBOOK, CALIBRATION):
            problem = f'the kit already has a part called "{deck.id}". Give this deck another name.'
            raise InputError(problem, listed.place)
    return decks


def chosen_parts(
    loader: ArtLoader,
    games: Collection[str] = (),
    only: Collection[str] = (),
    players: int | None = None,
) -> list[Part]:
    """The parts that have pieces. Decks belong to no game, so naming one leaves them out."""
    entries = chosen_games(loader.project, games)
    own = part_games(loader.project, entries, players)
    decks = [] if games else listed_decks(loader, own)
    ids = chosen_ids([*own, *(deck.id for deck in decks)], only, games)
    return game_parts(loader, entries, ids, players, 1) + [d for d in decks if d.id in ids]
