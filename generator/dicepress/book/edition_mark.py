"""The mark of a game's settings, by which players tell two editions apart."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from dicepress.book.blocks import Block, Heading, Paragraph
from dicepress.press.text import Span
from dicepress.project.project import GameEntry
from dicepress.templating.words import Words

# No vowels, so it spells no word; no digits, so it is not taken for a number in the rules.
LETTERS = "BFHJLNQRWXYZ"


def mark_of(game: str, settings: Mapping[str, Any]) -> str:
    """Such as "HXN-RWF". Printed copies carry it, so later releases must give the same."""
    digest = sha256(json.dumps([game, dict(settings)], sort_keys=True).encode()).digest()
    letters = "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:6])
    return f"{letters[:3]}-{letters[3:]}"


def edition_words(words: Words, entry: GameEntry) -> str:
    return words("edition", mark=mark_of(entry.id, entry.settings))


def edition_key(words: Words, headed: bool) -> tuple[Block, ...]:
    """The book's explanation of the mark. Unless it is `headed`, its title runs into it."""
    title, text, place = words("editions"), words("edition_key"), words.place("edition_key")
    if not text:
        return ()
    if headed:
        heading = Heading(2, Paragraph((Span(title),), place), "choosing/edition-key")
        return heading, Paragraph((Span(text),), place)
    return (Paragraph((Span(f"{title}.", bold=True), Span(f" {text}")), place),)
