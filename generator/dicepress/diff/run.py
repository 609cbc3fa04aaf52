"""One diff, from the two folders to the saved file."""

from pathlib import Path
from typing import NamedTuple

from dicepress.diff.changes_pdf import changes_pdf
from dicepress.diff.comparison import Comparison, compare
from dicepress.diff.output_folder import open_folder
from dicepress.kit.request import Request
from dicepress.kit.selection import make_plan
from dicepress.progress import task
from dicepress.project.project import open_project
from dicepress.storage.saving import Changes, save, save_changes

NAME = "changes.pdf"


class Outcome(NamedTuple):
    found: Comparison
    pdf: Path | None  # None if the pieces could not be compared
    pages: int = 0


@task("Comparing")
def diff(old_path: Path, new_path: Path, out: Path) -> Outcome:
    old, new = open_folder(old_path), open_folder(new_path)
    bundled = make_plan(Request(), open_project())
    found = compare(old, new, bundled.art_loader())
    inputs = [
        folder.path / file.path
        for folder in (old, new)
        if folder.contents
        for file in (*folder.contents.files, *folder.contents.earlier)
    ]
    if found.pieces and new.contents:
        pdf, pages = changes_pdf(found, new, new.contents, bundled)
        save(out / NAME, pdf, inputs)
        return Outcome(found, out / NAME, pages)
    # The last diff's file would be taken for this one's. It stays if someone has edited it.
    save_changes(out, lambda: Changes({}, {NAME: None}, [NAME]), inputs)
    return Outcome(found, None)
