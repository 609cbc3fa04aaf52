"""`export html`: the bundled rulebook as one page."""

import base64
import re
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from dicepress.press.colours import contrast
from dicepress.press.drawing import PT
from support.builds import ROOT, build, run
from support.projects import write_files
from support.tags import document
from support.web import exported, faults, parsed

QUICK = ["--game", "djibouti", "--no-odds"]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """At the settings in content/rules.toml, as it is published."""
    out = tmp_path_factory.mktemp("web")
    result = run("export", "html", "--project", ROOT, "--out", out)
    assert str(out / "html/index.html") in result.stdout, result.stderr
    return out / "html/index.html"


@pytest.fixture(scope="module")
def page(file):
    return parsed(file)


def squeezed(text):
    """Without the spaces and hyphens, which the ends of lines may change."""
    return re.sub(r"[\s\-\x02]", "", text).lower()


def said(node):
    """What the page says, with each picture's and mark's description in its place."""
    if node["role"] == "img" or (node.tag == "a" and node["aria-label"]):
        return node["aria-label"]
    return "".join(part if isinstance(part, str) else said(part) for part in node.parts)


def test_the_page_is_sound_and_light(file, page):
    assert list(faults(page)) == []
    assert page.one("html")["lang"] == "en-GB"
    assert page.one("h1").text == page.one("title").text != ""
    assert file.stat().st_size < 1_500_000


def test_the_ready_page_is_current(page):
    ready = parsed(ROOT / "output/ready/rulebook.html")
    assert said(ready.one("body")) == said(page.one("body")), "run `make refresh`"
    assert (ROOT / "templates/web/page.css").read_text("utf-8") in ready.one("style").parts[0]


def test_the_contents_lead_to_every_section_and_each_leads_back(page):
    contents, *others = page.all("section")
    links = [link["href"] for link in contents.one("nav").all("a")]
    assert links == [f"#{section['id']}" for section in others]
    assert {"#choosing", "#tween", "#appendix", "#reference"} < set(links)
    assert all(section.one(".head").all("a")[-1]["href"] == "#contents" for section in others)
    assert not re.search(r"\bpages? \d", page.one("body").text)


def test_each_mark_leads_to_the_ruling_with_its_letter(page):
    rulings = {f"#{item['id']}": item for some in page.all(".rulings") for item in some.all("li")}
    marks = [mark for mark in page.all(".mark") if mark.tag == "a"]
    assert {mark["href"] for mark in marks} == set(rulings) != set()
    assert all(rulings[mark["href"]].one(".mark").text == mark.text for mark in marks)


@pytest.mark.parametrize(
    ("sets", "options"),
    [
        ((), ("--game", "six-out-of-six", "--game", "branch-of-fate", "--players", "3")),
        (("tween.finish=45",), ("--game", "tween", "--seed", "3", "--no-odds")),
    ],
)
def test_the_page_says_all_that_the_pdf_says(tmp_path, sets, options):
    """A mark or a picture counts by its description, so those must be the PDF's too."""
    changes = [word for change in sets for word in ("--set", change)]
    build(tmp_path, "--only", "rulebook", *changes, *options)
    book = document((tmp_path / "rulebook.pdf").read_bytes())
    ours = squeezed(re.sub(r"[][]", "", said(exported(tmp_path, *options, sets=sets).one("main"))))
    told = [
        each.spoken for each in book.find("P", "LBody", "Caption", "TD", "TH", "H1", "H2", "H3")
    ]
    told += [each.spoken for each in book.find("Figure")]
    sentences = [each for text in told for each in re.split(r"(?<=[.!?]) |•", text)]
    assert len(sentences) > 60
    assert [each for each in sentences if squeezed(re.sub(r"[][]", "", each)) not in ours] == []


def test_text_can_be_read_on_every_colour(page):
    styles = [page.one("style").text.split("}")[0], *(node["style"] for node in page.walk())]
    palettes = [dict(re.findall(r"--([\w-]+):(#\w{6})", s)) for s in styles if "--fill" in s]
    assert len({each["fill"] for each in palettes}) > 8
    for each in palettes:
        pairs = (each["on"], each["fill"]), (each["line"], each["tint"])
        assert min(contrast(*pair) for pair in pairs) >= 4.5, each


def test_the_fonts_have_the_page_s_letters_at_the_book_s_widths(page, loader):
    rule = r'"dicepress display";[^}]*normal;src:url\(data:font/woff;base64,([^)]+)'
    font = TTFont(BytesIO(base64.b64decode(re.search(rule, page.one("style").text)[1])))
    for letter in {
        letter for heading in page.all("h2") + page.all("h3") for letter in heading.text
    }:
        width, _ = font["hmtx"][font.getBestCmap()[ord(letter)]]
        assert width == pytest.approx(loader.fonts.width(letter, "display", 1000 / PT), abs=1)


def test_the_same_request_gives_the_same_bytes_and_spares_an_edited_page(tmp_path):
    index = tmp_path / "html/index.html"
    exported(tmp_path, *QUICK)
    first = index.read_bytes()
    exported(tmp_path, *QUICK, "--seed", 2)
    assert index.read_bytes() != first
    assert [path.name for path in index.parent.iterdir()] == ["index.html"]
    index.write_bytes(edited := first.replace(b"Goal", b"Aim"))
    assert "index-yours.html" in run("export", "html", "--out", tmp_path, *QUICK).stderr
    assert (tmp_path / "html/index-yours.html").read_bytes() == edited
    exported(tmp_path, *QUICK)
    assert index.read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["html", "--only", "dice"], "--only: this option applies only to png, tts, svg and dxf."),
        (["html", "--cards", "deck.csv"], "--cards: this option applies only to png, tts"),
        (["html", "--size", "mini"], "--size: this option applies only to png, tts"),
        (["html", "--bleed", "0"], "--bleed: this option applies only to png, tts"),
        (["html", "--ink", "grey"], "--ink: this option applies only to png, tts"),
        (["html", "--no-art"], "--no-art: this option applies only to svg."),
        (["png", "--seed", "0"], "--seed: this option applies only to html."),
        (["svg", "--no-odds"], "--no-odds: this option applies only to html."),
        (["html", "--game", "twen"], 'Did you mean "tween"?'),
        (["html", "--game", "tween", "--players", "5"], "Tween does not take 5 players"),
    ],
)
def test_an_option_that_means_nothing_is_refused(tmp_path, arguments, message):
    result = run("export", *arguments, "--out", tmp_path)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def test_a_kit_without_games_has_no_page(tmp_path):
    project = write_files(tmp_path, {"content/kit.toml": "games = []"})
    result = run("export", "html", "--project", project, "--out", tmp_path)
    assert "kit.toml:1: this kit has no games, and so no rulebook" in result.stderr
