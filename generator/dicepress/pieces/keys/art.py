"""Where a piece's art is."""

from dicepress.errors import unknown
from dicepress.pieces.fields import Fields


def art_path(fields: Fields, game: str, key: str = "art") -> str:
    """The game's own art by that name, else the art that all games share."""
    name, files, place = fields.text(key), fields.templates.files, fields.table.place(key)
    folders = [f"templates/art/{game}", "templates/art"] if game else ["templates/art"]
    for folder in folders:
        if files.exists(f"{folder}/{name}", place):
            return f"{folder}/{name}"
    there = [path.rsplit("/", 1)[-1] for path in files.list(folders[0])]
    raise unknown(f"picture in {folders[0]}/", name, there, place)
