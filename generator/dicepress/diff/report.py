"""A comparison as lines for the terminal, and as JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from dicepress.book.kit_pages import page_ranges
from dicepress.diff.comparison import Comparison, PageChange, counted_names, unmatched
from dicepress.diff.odds_changes import OddsChange
from dicepress.diff.sentences import SentenceChange
from dicepress.diff.stored_pieces import StoredPiece

SOURCES = {
    "rulings": "Rulings",
    "card": "Reference card",
    "sheet": "One-sheet edition",
    "contents": "Contents",
    "choosing": "Choosing a game",
}
KINDS = {"rule": "Rules", "advice": "Odds, advice and variants"}


def as_json(found: Comparison, pdf: Path | None) -> dict[str, Any]:
    marks = ((game, *found.marks(game)) for game in found.games)
    return {
        "settings": [setting._asdict() for setting in found.settings],
        "reprint": [piece.id for piece in found.reprint],
        "pieces_compared": found.pieces is not None and not found.pieces.unknown,
        "discard": [piece.id for piece in found.discard],
        "notes": list(found.notes),
        "added": list(found.added),
        "removed": list(found.removed),
        "marks": [{"game": game, "old": old, "new": new} for game, old, new in marks if old != new],
        "sentences": [asdict(each) | {"game": each.game or None} for each in found.sentences],
        "odds": [
            asdict(each) | {"changed": [figure.name for figure in each.figures if figure.changed]}
            for each in found.odds
        ],
        "pages": [change._asdict() for change in found.pages],
        "labels": [{"title": label.title, "page": label.page} for label in found.labels],
        "pdf": pdf and str(pdf),
    }


def as_lines(found: Comparison) -> Iterator[str]:
    for note in found.notes:
        yield from (f"Note: {note}", "")
    for game in found.games:
        yield from (*_game(found, game), "")
    if book := list(_sentences([each for each in found.sentences if not each.game])):
        yield from ("The book's own pages", *book, "")
    yield from _pieces("Pieces to reprint", found.reprint)
    yield from _pieces(
        "Old pieces that are no longer needed", unmatched(found.discard, found.reprint)
    )
    if found.pages or found.labels:
        yield "Pages that are out of date"
        yield from map(_pages, found.pages)
        for label in found.labels:
            yield f"  components.pdf: page {label.page}, for the envelope label of {label.title}"
        yield ""
    if not found.pieces:
        yield from ["No setting has changed."] * (not found.settings)
    elif not found.reprint and not found.pieces.unknown:
        yield "Nothing has changed." if found.is_empty else "No piece needs reprinting."


def _game(found: Comparison, game: str) -> Iterator[str]:
    old, new = found.marks(game)
    if game in found.added:
        yield f"{found.title(game)}: added to the kit"
    elif game in found.removed:
        yield f"{found.title(game)}: removed from the kit"
    elif old and new:
        edition = f"was edition {old}, and is now {new}" if old != new else f"still edition {new}"
        yield f"{found.title(game)}: {edition}"
    else:
        yield found.title(game)
    if settings := [each for each in found.settings if each.game == game]:
        yield "  Settings"
        yield from (f"    {game}.{s.key}: {_value(s.old)} → {_value(s.new)}" for s in settings)
    yield from _sentences([each for each in found.sentences if each.game == game])
    for change in found.odds:
        yield from _odds(change) if change.game == game else ()


def _value(value: object) -> str:
    return "(not a setting)" if value is None else json.dumps(value)


def _sentences(changes: Sequence[SentenceChange]) -> Iterator[str]:
    for kind, name in KINDS.items():
        own, last = [change for change in changes if change.kind == kind], None
        yield from [f"  {name}"] * bool(own)
        for change in own:
            where = ": ".join(filter(None, (SOURCES.get(change.source), change.heading)))
            yield from [f"    {where}"] * bool(where and where != last)
            last = where
            for sign, sentence in (("-", change.old), ("+", change.new)):
                yield from [f"      {sign} {sentence}"] * (sentence is not None)
    if any(change.kind == "example" for change in changes):
        yield "  The worked examples differ. --json lists them."


def _odds(change: OddsChange) -> Iterator[str]:
    if change.obstacle:
        yield f"  The odds are not compared: {change.obstacle}."
        return
    exact, figures = change.new.method == "exact", change.figures
    table = f" for {change.new.players}" * bool(change.new.win)
    yield f"  Odds{table}, {'exact' if exact else 'simulated, with 95% margins'}"
    width = max((len(figure.name) for figure in figures), default=0)
    for name, old, new, changed in figures:
        verdict = "" if changed else "  (no change)" if exact else "  (too close to call)"
        yield f"    {name:{width}}  {old} → {new}{verdict * ('unknown' not in (old, new))}"


def _pieces(heading: str, pieces: Sequence[StoredPiece]) -> Iterator[str]:
    parts: dict[str, list[StoredPiece]] = {}
    for piece in pieces:
        parts.setdefault(piece.part.part, []).append(piece)
    if pieces:
        yield f"{heading} ({len(pieces):,})"
        yield from (
            f"  {part}: {name}" for part, own in parts.items() for name in counted_names(own)
        )
        yield ""


def _pages(change: PageChange) -> str:
    said = [f"print {pages_in_words(change.new)}"] if change.new else []
    if change.old and change.old != change.new:
        said.append(f"throw away the old {pages_in_words(change.old)}")
    moved = " (other pages have only new numbers)" * change.renumbered
    return f"  {change.file}: {'; '.join(said)}{moved}"


def pages_in_words(pages: Sequence[int]) -> str:
    return f"page{'s' * (len(pages) > 1)} {page_ranges(pages)}"
