"""A mat shows the emblem that its chapter does."""

from io import BytesIO

from PIL import Image

from support.builds import run
from support.pdfs import pixels
from support.projects import write_files

EMBLEM = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" width="30mm" height="30mm">
<image width="9" height="9" href="logo.png"/></svg>"""


def test_a_projects_own_emblem_reaches_the_mat_with_the_picture_that_it_links_to(tmp_path):
    Image.new("RGB", (600, 600), "#ff00ff").save(logo := BytesIO(), "PNG")
    files = {
        "templates/art/tween/emblem.svg": EMBLEM,
        "templates/art/tween/logo.png": logo.getvalue(),
    }
    asked = "--out", tmp_path / "out", "--game", "tween", "--only", "mats"
    assert run("build", "--project", write_files(tmp_path, files), *asked).exit_code == 0
    page = pixels((tmp_path / "out/components/mats.pdf").read_bytes(), 1, dpi=25.4)
    assert 150 < (page == (255, 0, 255)).all(axis=2).sum() < 250  # 14.4 mm square
