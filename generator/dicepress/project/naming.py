"""The kit's title and credit. A kit of one game, or of a designer's own games, has none of ours."""

import logging
from dataclasses import replace

from dicepress.project.project import Project
from dicepress.project.registry import built_in
from dicepress.storage.files import Files
from dicepress.storage.toml_file import read_toml
from dicepress.templating.words import Words

log = logging.getLogger(__name__)

MOST_IN_A_TITLE = 3  # games
_COPIED_BY_INIT = ("content/kit.toml", "samples/deck/content/kit.toml")


def with_own_words(project: Project, handout: bool) -> Project:
    """The project, with the words that its kit prints. A `handout` of our games is from our kit."""
    kit, games = project.kit, list(project.games.values())
    inventors = not built_in().keys().isdisjoint(project.games)
    if not games:
        for page in (*kit.front, *kit.back)[:1]:
            log.warning("%s: this kit has no games, and so no book for these pages.", page.place)
    if inventors and (handout or len(games) > 1):
        return project
    if len(games) == 1 and not handout:
        _warn_of_unused_pages(project.files)
    kit = replace(kit, inventors=inventors)
    if copied := _copied(project):
        message = "%s: the bundled kit's words are not printed in yours. Write your own %s."
        keys = ", ".join(copied)
        log.info(message, kit.table.place(copied[0]), keys, extra={"lasting": True})
        kit = replace(kit, **dict.fromkeys(copied, ""))  # type: ignore[arg-type]
    if "title" in copied or "title" not in kit.table:
        few = 0 < len(games) <= MOST_IN_A_TITLE
        words = Words(project.templates, "names")
        listed = words.listing(entry.title for entry in games)
        kit = replace(kit, title=listed if few else words("own_kit"))
    return replace(project, kit=kit)


def is_edited(files: Files, path: str) -> bool:
    """Whether the project's copy of a bundled text says anything that the bundled one does not."""
    return files.read_text(path).split() != Files().read_text(path).split()


def _warn_of_unused_pages(files: Files) -> None:
    for path in ("content/book/contents.md", "content/book/choosing.md"):
        if is_edited(files, path):
            message = "%s: a book of one game has no such page. List your own under `front`."
            log.warning(message, files.place(path))


def _copied(project: Project) -> list[str]:
    """The keys that still say what `init` wrote."""
    table, ours = project.kit.table, [read_toml(Files(), path) for path in _COPIED_BY_INIT]
    return [
        key
        for key in ("title", "subtitle", "credit")
        if key in table and any(each.raw(key, None) == table.raw(key) for each in ours)
    ]
