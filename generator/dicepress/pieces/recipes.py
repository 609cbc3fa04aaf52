"""Reading `pieces.toml`: what a game has printed, and how many, before anything is drawn."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from dicepress.errors import InputError, gathered_faults
from dicepress.pieces.fields import MOST_COPIES, Fields
from dicepress.pieces.keys import box, flat, solid
from dicepress.project.project import GameEntry, Project
from dicepress.shapes.circles import spots
from dicepress.storage.toml_faults import read_whole
from dicepress.storage.toml_file import Table, read_toml
from dicepress.templating.colour_names import WRITTEN_AT
from dicepress.templating.words import Words

SHARED_FILE = "content/pieces.toml"
MOST_PIECES = 2000  # in one file

_COMMON_KEYS = (
    *("kind", "id", "part", "name", "count", "spares", "each"),
    *("listed", "listed_plural", "stand_in", "about"),
)
_KINDS = {kind: family for family in (flat, solid, box) for kind in family.KEYS}
_RESERVED_PARTS = ("rulebook", "calibration")


@dataclass(frozen=True, slots=True)
class Heading:
    """A part, as `[parts.ID]` declares it."""

    id: str
    title: str
    note: str = ""
    extra: bool = False  # the game can be played without it
    if_empty: str = ""  # why it is left out, when these settings give it no pieces


@dataclass(frozen=True, slots=True)
class Listing:
    """The line that a piece counts towards in its game's list of components."""

    singular: str
    plural: str
    stand_in: str


@dataclass(frozen=True, slots=True)
class Recipe:
    """Identical pieces: one `[[pieces]]` entry, for one combination of its `each` values."""

    kind: str
    id: str
    part: str
    name: str
    count: int
    spares: int
    listing: Listing
    spec: Mapping[str, Any]  # the kind's own keys, checked
    context: Mapping[str, Any]  # for its art
    owner: str  # its game's title, or the kit's
    place: str
    about: tuple[str, str] = ("", "")  # a template for `about.py`, and its place


@dataclass(frozen=True, slots=True)
class PieceList:
    """All that one `pieces.toml` asks for."""

    headings: tuple[Heading, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    icons: tuple[str, ...] = ()

    @property
    def needed(self) -> tuple[Recipe, ...]:
        extras = {heading.id for heading in self.headings if heading.extra}
        return tuple(recipe for recipe in self.recipes if recipe.part not in extras)


def shared_pieces(project: Project) -> PieceList:
    """The parts to which any game may add, and the pieces that belong to none."""
    names = Words(project.templates, "names")
    words = {key: names(key) for key in names if key.startswith("shared_")}
    context = {"title": project.kit.title, "inventors": project.kit.inventors, "words": words}
    shared = _read(project, SHARED_FILE, None, context, ())
    wanted = (recipe for recipe in shared.recipes if project.kit.box or recipe.kind != "box")
    return replace(shared, recipes=tuple(wanted))


def seated(entry: GameEntry, players: int | None) -> int:
    """The nearest number of players that the game takes; for None, the most."""
    seats = entry.engine.seats
    return max(seats) if players is None else min(seats, key=lambda n: (abs(n - players), -n))


def game_pieces(
    project: Project, entry: GameEntry, players: int | None, shared: PieceList
) -> PieceList:
    """The game's pieces, for the number of players that `seated` gives."""
    path = f"content/{entry.id}/pieces.toml"
    if not project.files.exists(path):
        return PieceList()
    context = {**entry.context(seated(entry, players)), "spots": spots}
    return _read(project, path, entry, context, shared.headings)


def _read(
    project: Project,
    path: str,
    entry: GameEntry | None,
    context: Mapping[str, Any],
    shared: tuple[Heading, ...],
) -> PieceList:
    def outline(file: Table) -> tuple[list[Heading], list[Table], tuple[str, ...]]:
        parts = file.only("icons", "parts", "pieces").table("parts")
        headings = [_heading(project, parts, key, context) for key in parts]
        icons = Fields(file, project.templates, context).words("icons")
        return headings, file.tables("pieces"), icons

    def recipes_of(table: Table) -> list[Recipe]:
        fields = Fields(table, project.templates, context)
        kind = fields.choice("kind", tuple(_KINDS))
        table.only(*_COMMON_KEYS, *_KINDS[kind].KEYS[kind])
        return [_recipe(each, kind, game, known) for each in fields.looped("each")]

    game, total = entry.id if entry else "", 0
    recipes: list[Recipe] = []
    with gathered_faults() as faults:
        headings, tables, icons = read_whole(read_toml(project.files, path), outline)
        if entry and not headings:
            headings = [
                Heading(
                    f"{entry.id}-pieces",
                    Words(project.templates, "names")("part", game=entry.title),
                )
            ]
        known = tuple(heading.id for heading in (*headings, *shared))
        for table in tables:
            made = []
            with faults.noted():
                made = read_whole(table, recipes_of)
            for recipe in made:
                total += recipe.count + recipe.spares
                if total > MOST_PIECES:
                    problem = f"this makes more than {MOST_PIECES:,} pieces in all."
                    raise InputError(f"{problem} Lower the counts.", recipe.place)
                recipes += [recipe] * bool(recipe.count)
    return PieceList(tuple(headings), tuple(recipes), icons)


def _heading(project: Project, parts: Table, key: str, context: Mapping[str, Any]) -> Heading:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", key) or key in _RESERVED_PARTS:
        problem = (
            f'a part cannot be called "{key}". Its id names a file: use small letters, digits '
            f"and hyphens, and neither {' nor '.join(_RESERVED_PARTS)}."
        )
        raise InputError(problem, parts.place(key))
    table = parts.table(key).only("title", "note", "extra", "if_empty")
    fields = Fields(table, project.templates, context)
    title, note = fields.text("title"), fields.text("note", "")
    return Heading(key, title, note, fields.flag("extra"), fields.text("if_empty", ""))


def _called(fields: Fields, kind: str, spec: Mapping[str, Any]) -> str:
    """Empty for a kind that must be given a name."""
    words, key = Words(fields.templates, "names"), f"piece_{kind}"
    return words(key, sides=spec.get("sides")) if key in words else ""


def _recipe(fields: Fields, kind: str, game: str, parts: tuple[str, ...]) -> Recipe:
    spec = _KINDS[kind].spec(fields, kind, game)
    unnamed = "" if "name" in fields.table else _called(fields, kind, spec)
    name = unnamed[:1].upper() + unnamed[1:] or fields.text("name")
    singular = fields.text("listed", unnamed or name)
    own = re.sub(r"[^a-z0-9]+", "-", fields.text("id", kind).lower()).strip("-")[:60] or kind
    plural = fields.text("listed_plural", re.sub(r"\b([Dd])ies$", r"\1ice", f"{singular}s"))
    usual = "box" if kind == "box" and "box" in parts else next(iter(parts), None)
    return Recipe(
        kind=kind,
        id=own if kind == "cube" or not game else f"{game}-{own}",  # cubes serve every game
        part=fields.choice("part", parts, usual),
        name=name,
        count=fields.whole("count", 0, MOST_COPIES, 1),
        spares=fields.whole("spares", 0, MOST_COPIES, 0),
        listing=Listing(singular, plural, fields.text("stand_in", "")),
        spec=spec,
        context={**fields.context, **(fields.mapping("with") or {}), WRITTEN_AT: fields.places()},
        owner=str(fields.context["title"]),
        place=fields.table.place("kind"),
        about=(fields.table.text("about", ""), fields.table.place("about")),
    )
