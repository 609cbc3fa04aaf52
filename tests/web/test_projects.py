"""`export html` with a user's own words, pictures, games and templates."""

import base64
import shutil
from io import BytesIO

import pytest
from PIL import Image

from support.builds import ROOT, run
from support.projects import write_files
from support.web import exported

RULES, QUICK = "content/djibouti/rules.md", ["--game", "djibouti", "--no-odds"]
NASTY = "</style></title><script>alert(1)</script> & <!--dicepress book--> &amp;"
TYPED = NASTY.replace("<", "\\<").replace("&", "\\&")  # as Markdown has it
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="10mm" viewBox="0 0 40 10">
<script>alert(1)</script><text y="6" font-size="4" onclick="alert(1)">&lt;b&gt;"</text></svg>"""


def page_of(folder, files, *arguments):
    project = write_files(folder, {"content/rules.toml": "format = 1\n", **files})
    return exported(folder / "output", "--project", project, *(arguments or QUICK))


def picture(kind):
    Image.new("RGB", (60, 30), "teal").save(file := BytesIO(), kind)
    return file.getvalue()


def test_a_user_s_text_stays_text(tmp_path):
    game = (ROOT / "content/djibouti/game.toml").read_text("utf-8")
    for key in ("title", "tagline", "pitch"):
        game = game.replace(f'{key} = "', f'{key} = "{NASTY}', 1)
    chapter = f"""
## {TYPED}

{TYPED} [link](https://example.com/?a="onclick="x&b=<2>) {{{{ ruling('a" onclick="<b>') }}}}

![{TYPED}](own.svg 'say "hi" onload="x" {TYPED}')

> [!TIP] {TYPED}
> `</code>`

| {TYPED} " onclick="x | Second heading | Third heading | Fourth heading |
| --- | --- | --- | --- |
| {TYPED} | b | c | d |
"""
    files = {
        RULES: chapter,
        "content/djibouti/own.svg": SVG,
        "content/djibouti/game.toml": game,
        "content/djibouti/summary.md": "",
        "content/djibouti/rulings.toml": f"""['a" onclick="<b>']\nruling = "{NASTY}"\nwhy = '&'""",
        "content/kit.toml": f'title = "{NASTY}"\ncredit = "{NASTY}"\ngames = ["djibouti", "tween"]',
        "content/book/web.toml": f"""in_chapter = '" {NASTY}'\nto_contents = '{NASTY}'""",
        "templates/web/page.css": f"p {{ color: red }} /* {NASTY} */",
    }
    page = page_of(tmp_path, files, "--no-odds")
    own = page.one("#djibouti")
    places = [page.one(each) for each in ("title", "h1", "footer", ".contents", "#appendix")]
    places += [own.one(each) for each in ("h2", "h3", ".pitch", "figcaption", ".title", ".head")]
    assert [node.tag for node in places if NASTY not in node.text] == []
    assert own.one("figure").one("svg")["aria-label"] == f'say "hi" onload="x" {NASTY}'
    assert own.one("tbody").all("td")[0]["data-label"].startswith(NASTY)
    assert own.one("code").text == "</code>"
    assert "https://example.com/?a=%22onclick=%22x&b=%3C2%3E" in [a["href"] for a in own.all("a")]
    assert "p { color: red }" in page.one("style").text


def test_pictures_links_tables_and_lists(tmp_path):
    chapter = """
#### Deep at once

## Set-up

3. Three, with ![a spot](spot.png) in it.
   - Inner, *leaning* and **bold**.
4. See [the set-up](#set-up), [Tween](#tween) and [us](mailto:us@example.com).

![A photograph](photo.jpg)

## Set-up

| Roll | Score |
| --- | ---: |
| 1 | 20 |
"""
    files = {
        "content/djibouti/spot.png": picture("PNG"),
        "content/djibouti/photo.jpg": picture("JPEG"),
    }
    page = page_of(tmp_path, {RULES: chapter, "content/book/handout.md": "", **files})
    own = page.one("#djibouti")
    steps = own.one("ol")
    assert (steps["start"], len(steps.children)) == ("3", 2)
    assert [steps.children[0].one("ul").one(tag).text for tag in ("em", "strong")] == [
        "leaning",
        "bold",
    ]
    assert "Tween" in steps.text  # but it is not on this page, so it is no link
    assert [link["href"] for link in steps.all("a")] == [
        "#djibouti/set-up",
        "mailto:us@example.com",
    ]
    assert [s["aria-label"] for part in own.all(".part") for s in part.all("svg")] == [
        "a spot",
        "A photograph",
    ]
    held = [base64.b64decode(image["xlink:href"].split(",")[1]) for image in page.all("image")]
    assert held == list(files.values())
    assert [cell.text for cell in own.all("th")] == ["Roll", "Score"]
    assert (own.one("table")["class"], own.all("td")[1]["class"]) == ("", "right")


def test_the_theme_and_the_language_hold_but_not_the_ink(tmp_path):
    files = {
        "templates/theme.toml": '[games]\ndjibouti = "#123456"',
        "content/kit.toml": 'language = "fr"\n[print]\nink = "grey"',
    }
    page = page_of(tmp_path, files)
    assert page.one("html")["lang"] == "fr"
    assert "--fill:#123456" in page.one("#djibouti")["style"]


def test_a_stored_chapter_keeps_its_boxes_and_badges(tmp_path):
    project = shutil.copytree(ROOT / "tests/promises/53db76b/init", tmp_path / "old")
    for file in project.rglob("*.md"):  # an unedited copy would give way to today's
        file.write_text(file.read_text("utf-8") + "{# mine #}", "utf-8")
    page = exported(tmp_path, "--project", project, "--game", "in-and-out")
    assert any(box.text.startswith("Our ruling") for box in page.all(".box"))
    assert {(badge.text, badge["href"]) for badge in page.all(".badge")} == {("OURS", "#rulings")}


def test_a_plugin_s_game(tmp_path):
    assert run("init", tmp_path, "--example", "game").exit_code == 0
    own = ["--project", tmp_path, "--plugin", tmp_path / "pig.py", "--game", "pig", "--no-odds"]
    pig = exported(tmp_path / "output", *own).one("#pig")
    assert pig.one("h2").text == "Pig"
    assert "in the pot. Rolled: " in pig.all(".example")[0].one(".frames")["aria-label"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"templates/web/page.html": "{{ styles }}"}, "page.html: this must hold {{ styles }} and"),
        ({"templates/web/page.html": "\n{{ titel }}"}, "page.html:2: "),
        ({RULES: "![x](gone.png)"}, "rules.md:1: "),
        ({"templates/theme.toml": '[colours]\ncover = "red;}</style>"'}, "theme.toml:2: cover"),
    ],
)
def test_a_bad_file_is_named(tmp_path, files, message):
    project = write_files(tmp_path, files)
    result = run("export", "html", "--project", project, "--out", tmp_path / "output", *QUICK)
    assert (result.exit_code, (tmp_path / "output").exists()) == (2, False)
    assert message in result.stderr
