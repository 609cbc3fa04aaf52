"""Makes the manifest's records, from what the build has to hand."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from dicepress.book.blocks import Figure, Rulings
from dicepress.book.edition_mark import mark_of
from dicepress.book.passages import passages_of
from dicepress.book.rulebook import Book
from dicepress.kit import records
from dicepress.kit.packing.lots import games_of
from dicepress.kit.records import (
    BuildRecord,
    Copies,
    GameRecord,
    OddsRecord,
    PartRecord,
    Shape,
    TextRecord,
)
from dicepress.kit.request import Request
from dicepress.odds.figures import Odds
from dicepress.odds.sample import Z_95
from dicepress.pieces.parts import Part
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.pdf_streams import Encoded
from dicepress.press.pdf_writer import Page
from dicepress.press.piece import Fold, Piece
from dicepress.press.sheets.contents import noun_of
from dicepress.shapes.plane import Polygon
from dicepress.templating.words import recorded_words

BOOK_COLOURS = ("cover", "muted", "rule")
_PRINTING = ("book", "decks", "games", "kit", "models", "pieces", "press", "shapes")


def build_record(request: Request, plan: Plan) -> BuildRecord:
    kit = plan.project.kit
    return BuildRecord(
        layout=records.LAYOUT,
        code=_code(),
        title=kit.title,
        language=kit.language,
        colours={name: plan.theme.colours[name] for name in BOOK_COLOURS},
        game=sorted(entry.id for entry in plan.games if plan.handout),
        only=sorted(set(request.only)),
        players=plan.players,
        sets=plan.sets,
        large_print=plan.large_print,
        no_odds=not plan.odds,
        words=recorded_words(plan.project.templates),
    )


@cache
def _code() -> str:
    """Two releases may have one version number."""
    package = Path(__file__).parents[1]
    files = (file for folder in _PRINTING for file in sorted((package / folder).rglob("*.py")))
    source = b"".join(file.read_bytes() for file in files)
    return sha256(source.replace(b"\r", b"")).hexdigest()[:16]


def game_records(
    plan: Plan, loader: ArtLoader, odds: Mapping[str, Odds | None]
) -> list[GameRecord]:
    return [
        GameRecord(
            id=entry.id,
            title=entry.title,
            mark=mark_of(entry.id, entry.settings),
            colour=loader.game_colour(entry.id),
            meanings={option.key: option.meaning for option in entry.engine.options},
            odds=_odds(found) if (found := odds.get(entry.id)) else None,
        )
        for entry in plan.games
    ]


def _odds(odds: Odds) -> OddsRecord:
    tallies, spread = odds.distribution, 0.0
    if odds.games:
        squares = (share * (turns - odds.turns) ** 2 for turns, share in enumerate(odds.lengths, 1))
        spread = Z_95 * math.sqrt(math.fsum(squares) / odds.games)
    return OddsRecord(
        players=odds.players,
        method=odds.method,
        win=odds.win,
        margin=odds.margin or 0,
        turns=None if odds.unfinished or tallies else odds.turns,
        turns_margin=round(spread, 6),
        likeliest=tallies.index(max(tallies)) if tallies else None,
        cooperative=odds.cooperative,
        scores=odds.score.means if odds.score else (),
        score_margin=odds.score.margin if odds.score else 0.0,
    )


def book_text(book: Book) -> list[TextRecord]:
    own: list[records.Source] = ["contents", "choosing"]
    text = [
        TextRecord("", name, book.sections[name].passages) for name in own if name in book.sections
    ]
    text += (TextRecord("", side, passages) for side, passages in book.matter.items())
    for game in book.chapters:
        chapter = book.sections[game]
        rulings = passages_of([Figure(Rulings(chapter.rulings))], "advice")
        text += TextRecord(game, "chapter", chapter.passages), TextRecord(game, "rulings", rulings)
    return text


def page_digest(*pages: Page) -> str:
    """A page's number and its header are in later layers."""
    return "".join(page.layers[0].name for page in pages if page.layers)


def part_record(plan: Plan, part: Part, file: str) -> PartRecord:
    """The pieces' art must be encoded."""
    shapes: dict[Shape, int] = {}
    alike: dict[Copies, list[str]] = {}
    for piece, game in zip(part.pieces, games_of(plan, part), strict=True):
        ticks = piece.guides.ticks if piece.guides else ()
        shape = _shape(piece.outline, piece.holes, piece.folds, ticks)
        copies = _copies(piece, game, shapes.setdefault(shape, len(shapes)))
        alike.setdefault(copies, []).append(piece.id)
    listed = [replace(copies, ids=ids) for copies, ids in alike.items()]
    return PartRecord(part.id, part.title, file, list(shapes), listed)


def _copies(piece: Piece, game: str, shape: int) -> Copies:
    return Copies(
        ids=(),
        game=game,
        shape=shape,
        size=(round(piece.front.width, 4), round(piece.front.height, 4)),
        front=_form(piece.front),
        back=_form(piece.back) if piece.back else None,
        labels=_form(piece.guides.labels) if piece.guides else None,
        stock=piece.stock,
        grid=piece.grid,
        traced=piece.traced,
        unhatched=piece.unhatched,
        margin=piece.margin,
        set=piece.set,
        heading=piece.heading,
        noun=noun_of(piece),
        about=piece.about,
    )


def _form(art: Drawing) -> str:
    return art.form.name if isinstance(art, Encoded) else ""


@lru_cache(maxsize=256)
def _shape(
    outline: Polygon, holes: tuple[Polygon, ...], folds: Sequence[Fold], ticks: Sequence[Fold]
) -> Shape:
    return Shape(_points(outline), tuple(map(_points, holes)), _creases(folds), _creases(ticks))


def _points(points: Iterable[tuple[float, float]]) -> records.Points:
    # Adding 0.0 makes 0, 0.0 and -0.0 one number in JSON, as they are for the cache above.
    return tuple((round(x, 4) + 0.0, round(y, 4) + 0.0) for x, y in points)


def _creases(folds: Iterable[Fold]) -> tuple[records.Crease, ...]:
    ends = ((_points((fold.start, fold.end)), fold.kind) for fold in folds)
    return tuple((start, end, kind) for (start, end), kind in ends)
