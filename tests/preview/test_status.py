"""What the preview holds as builds come and go."""

import weakref
from contextlib import closing

from PIL import Image

from dicepress.errors import InputError
from dicepress.kit.request import Request
from dicepress.kit.watch import builds
from dicepress.preview.pages import Pdf
from dicepress.preview.status import Status
from support.builds import run
from support.projects import write_files


def test_the_rulebook_shows_while_the_build_is_still_running(folder):
    seen = []

    class Noting(Status):
        def ended(self, outcome):
            seen.append(self.summary())
            super().ended(outcome)

    write_files(folder, {"content/djibouti/rules.md": "## Goal\n\nTurn a card.\n"})
    out, status = folder / "output", Noting(folder, folder / "output")
    request = Request(out, folder, games=("djibouti",), only=("rulebook",), odds=False)
    with closing(builds(request, observer=status)) as outcomes:
        next(outcomes)
    early, final = seen[0], status.summary()
    assert (early["building"], final["building"]) == (True, False)
    assert early["files"][:1] == final["files"], "and the parts of the earlier build are dropped"
    assert status.files["rulebook.pdf"].pdf.data == (out / "rulebook.pdf").read_bytes()


def test_only_the_last_two_versions_of_a_file_are_kept(folder):
    status, versions = Status(folder, folder / "output"), []
    for edit in range(6):
        status.began()
        status.saved_early("rulebook.pdf", bytes([edit]))
        status.ended(InputError("a later part failed."))
        versions.append(weakref.ref(status.files["rulebook.pdf"].pdf))
    assert [each().data for each in versions if each()] == [b"\4", b"\5"]


def test_a_new_picture_renames_only_the_page_that_shows_it(tmp_path):
    write_files(tmp_path, {"cards.csv": "name,count,image\nAnt,9,a.png\nBee,9,b.png\n"})
    names = []
    for colour in ("red", "blue"):
        Image.new("RGB", (600, 600), "green").save(tmp_path / "a.png")
        Image.new("RGB", (600, 600), colour).save(tmp_path / "b.png")
        assert run("cards", tmp_path / "cards.csv", "--sides", "duplex").exit_code == 0
        names.append([page.name for page in Pdf((tmp_path / "cards.pdf").read_bytes()).pages])
    same = [old == new for old, new in zip(*names, strict=True)]
    assert same == [True, True, False, True], "each front is followed by its back"
