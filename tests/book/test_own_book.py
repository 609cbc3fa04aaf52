"""The book of a designer's own kit: its cover, its title, and its front and back matter."""

import json
import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from dicepress.errors import InputError
from dicepress.project.project import open_project
from support import tags, web
from support.books import book_of, links_on
from support.builds import ROOT, run
from support.kits import guide_rows
from support.pdfs import colour_at, page_texts, pixels, text_of
from support.plans import plan_of
from support.projects import write_files

OURS = re.compile(r"(?i)inventor|original|\bdice\b|\bours?\b|seven|branch of fate")
PROSE = "Swim up the river, one reach at a time, and keep well clear of the heron. " * 4
EEL = {
    "content/eel/game.toml": 'title = "Eel Run"\ntagline = "a slippery race"\nengine = false\n'
    "players = [2, 3, 4]\nminutes = 20\n[settings]\ncatch = 5\n",
    "content/eel/rules.md": '## Goal\n\nCatch {{ settings.catch }}. {{ ruling("net") }} {{ ours }}',
    "content/eel/rulings.toml": '[net]\nruling = "No nets."\nwhy = "Too easy."\n',
    "content/eel/summary.md": "Swim, and then eat.",
}
OWL = {
    "content/owl/game.toml": 'title = "Owl"\nengine = false\nminutes = 5\n',
    "content/owl/rules.md": "Hoot. See [the story](#story).",
}
MATTER = {
    "story.md": "# A \\<wet> tale\n\nOnce upon {{ title }}.\n\n## Later\n\nThe end.",
    "content/2_thank-you.md": "To Zoë.",
}
LISTED = 'front = ["story.md"]\nback = "2_thank-you.md"\n'


def picture(width, height):
    Image.new("RGB", (width, height), "#00ff00").save(file := BytesIO(), "PNG")
    return file.getvalue()


def project_of(folder, kit="", files=None, games='"eel"'):
    own = {**EEL, **(files or {}), "content/kit.toml": f"games = [{games}]\n{kit}"}
    return open_project(write_files(folder, own))


def book(project, edition="full", **asked):
    return book_of(project, edition=edition, measured=False, **asked)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """A whole kit of one game, with a deck and all that kit.toml offers."""
    folder = tmp_path_factory.mktemp("eel")
    kit = f'credit = "By Ann"\ncover = "art.png"\n{LISTED}'
    kit += '[[decks]]\nname = "Eels"\nfile = "cards.csv"\ngame = "eel"\n'
    own = {"art.png": picture(70, 99), "cards.csv": "name,qty\nElver,3\n"}
    project_of(folder, kit, MATTER | own | {"content/eel/one-sheet.md": "- A pencil"})
    result = run("build", "--project", folder, "--out", folder / "output")
    assert (result.exit_code, "Warning" in result.stderr) == (0, False), result.stderr
    return folder / "output"


def test_one_game_has_a_book_of_its_own(out):
    pdf = (out / "rulebook.pdf").read_bytes()
    cover, story, rules, thanks, reference = page_texts(pdf)
    assert cover == "Eel Run A slippery race 2 to 4 players About 20 minutes By Ann"
    assert story.startswith("A <wet> tale Once upon Eel Run. Later")
    assert rules.startswith("How to play")
    assert thanks == "Thank you To Zoë. 4"
    assert reference.startswith("Quick reference Swim, and then eat.")
    assert "No nets. Too easy." in reference
    assert links_on(pdf, 3)[0] == 5
    assert PdfReader(BytesIO(pdf)).metadata.title == "Eel Run"
    assert tags.faults(pdf) == []


def test_a_portrait_picture_fills_the_cover(out):
    pdf = (out / "rulebook.pdf").read_bytes()
    assert {colour_at(pdf, x, y) for x in (12, 198) for y in (25, 280)} == {"#00ff00"}
    assert "[The cover picture of Eel Run.]" in " ".join(tags.document(pdf).script())


def test_no_file_speaks_of_our_games(out):
    for file in out.rglob("*.pdf"):
        assert OURS.findall(text_of(file.read_bytes())) == [], file.name
    assert "Pick a game" not in text_of((out / "kit.pdf").read_bytes())


def test_the_guide_gives_the_pages_of_each_thing(out):
    kit = (out / "kit.pdf").read_bytes()
    rows, pages = guide_rows(kit), page_texts(kit)
    assert (rows["The rulebook"]["On paper"], rows["Eels"]["Do you need it?"]) == ("2-6", "Yes")
    assert pages[5].startswith("Quick reference")
    assert "Elver" in pages[int(rows["Eels"]["On card"]) - 1]
    assert rows["Box"]["Do you need it?"] == "Optional"


def test_a_short_last_page_shares_with_the_quick_reference_to_save_a_sheet(out):
    outside, _ = page_texts((out / "rulebook-booklet.pdf").read_bytes())
    assert outside.startswith("Thank you To Zoë. Quick reference")
    assert "No nets." in outside


def test_the_web_page_has_the_same_sections(out):
    assert run("export", "html", "--project", out.parent, "--out", out).exit_code == 0
    page = web.parsed(out / "html/index.html")
    titles = ["A <wet> tale", "How to play", "Thank you", "Quick reference"]
    assert [each.text for each in page.all("h2")] == titles
    assert page.one(".art")["aria-label"] == "The cover picture of Eel Run."
    assert list(web.faults(page)) == []


def test_an_edit_to_the_front_matter_is_built_again_and_shows_in_diff(tmp_path):
    project_of(tmp_path, LISTED, MATTER)
    asked = "--project", tmp_path, "--only", "rulebook"
    run("build", *asked, "--out", tmp_path / "new")
    (tmp_path / "new").rename(tmp_path / "old")
    write_files(tmp_path, {"story.md": MATTER["story.md"].replace("Once", "Twice")})
    run("build", *asked, "--out", tmp_path / "new")
    found = run("diff", tmp_path / "old", tmp_path / "new", "--out", tmp_path, "--json")
    (change,) = json.loads(found.stdout)["sentences"]
    assert (change["heading"], change["new"]) == ("A <wet> tale", "Twice upon Eel Run.")


@settings(max_examples=5)
@given(paragraphs=st.integers(1, 30), summary=st.booleans(), back=st.booleans())
def test_a_booklet_fills_its_sheets_and_keeps_its_back_page(
    tmp_path_factory, paragraphs, summary, back
):
    files = MATTER | {"content/eel/rules.md": f"{PROSE}\n\n" * paragraphs}
    files |= {} if summary else {"content/eel/summary.md": ""}
    project = project_of(tmp_path_factory.mktemp("kit"), 'back = "story.md"' * back, files)
    made = book(project, "booklet")
    outside = page_texts(made.pdf)[0]
    assert len(made.pages) % 4 == 0
    assert len(made.chapters["eel"]) > 2 or len(made.pages) == 4
    assert ("Quick reference" in outside) == summary
    assert summary or ("Once upon" in outside) == back
    assert "Scores and notes" not in outside


def test_several_games_list_the_matter_in_their_contents(tmp_path):
    pdf = book(project_of(tmp_path, LISTED, MATTER | OWL, '"eel", "owl"')).pdf
    cover, story, contents, choosing, *_, thanks, reference = page_texts(pdf)
    assert cover.startswith("Eel Run and Owl")
    assert story.startswith("A <wet> tale")
    assert contents.startswith("Contents A <wet> tale 2 Choosing a game 4 Eel Run 5 Owl 6")
    assert "Rulings, and why 7 Thank you 8 Quick reference 9" in contents
    assert (thanks, reference[:5]) == ("Thank you To Zoë. 8", "Quick")
    assert links_on(pdf, 6) == [2]
    assert "Eel Run 2 to 4 About 20 minutes Nothing" in choosing
    assert "The quickest is Owl." in choosing
    assert OURS.findall(text_of(pdf)) == []


def test_two_sided_rules_still_face_each_other_after_one_page_of_front_matter(tmp_path):
    rules = "## Goal\n\n" + f"{PROSE}\n\n" * 14 + "## The end\n\nStop."
    project = project_of(tmp_path, LISTED, MATTER | {"content/eel/rules.md": rules})
    assert book(project).chapters["eel"] == range(3, 5)
    assert book(project, printing={"sides": "duplex"}).chapters["eel"] == range(4, 6)


def test_a_handout_has_no_cover_or_matter(tmp_path):
    project = project_of(tmp_path, LISTED, MATTER)
    (page,) = page_texts(book_of(project, "eel", handout=True, measured=False).pdf)
    assert page.startswith("Eel Run A SLIPPERY RACE")


@pytest.mark.parametrize(
    ("size", "key", "title", "green", "other"),
    [
        ((160, 90), "", True, (12, 140), (105, 280)),
        ((50, 100), "cover_has_title = true", False, (105, 286), (20, 150)),
    ],
)
def test_any_other_picture_is_shown_whole(tmp_path, size, key, title, green, other):
    files = {"templates/art/a.png": picture(*size)}
    pdf = book(project_of(tmp_path, f'cover = "a.png"\n{key}', files)).pdf
    assert ("Eel Run" in page_texts(pdf)[0]) == title
    assert colour_at(pdf, *green) == "#00ff00" != colour_at(pdf, *other)
    assert "Eel Run" in tags.document(pdf).find("H1")[0].spoken


@pytest.mark.parametrize(
    ("games", "typed", "handout", "expected"),
    [
        ('"eel"', {}, False, ("Eel Run", "", "")),
        (
            '"eel"',
            {"Seven Dice": "Wet", "Print it": "Ann. Print it"},
            False,
            ("Wet Games", "", "Ann."),
        ),
        ('"eel", "owl"', {}, False, ("Eel Run and Owl", "", "")),
        ('"tween"', {}, False, ("Tween", "", "")),
        ('"tween"', {}, True, ("Seven Dice Games", "and the Branch of Fate", "Prin")),
        ('"tween", "eel"', {}, False, ("Seven Dice Games", "and the Branch of Fate", "Prin")),
    ],
)
def test_the_words_that_init_copied_give_way(tmp_path, games, typed, handout, expected):
    kit = (ROOT / "content/kit.toml").read_text("utf-8")
    for old, new in {
        re.search(r"(?s)games = \[.*?\]", kit)[0]: f"games = [{games}]",
        **typed,
    }.items():
        kit = kit.replace(old, new)
    project = open_project(write_files(tmp_path, EEL | OWL | {"content/kit.toml": kit}))
    kit = plan_of(project, *["tween"] * handout).project.kit
    assert (kit.title, kit.subtitle, kit.credit[:4]) == expected


def test_one_of_our_games_keeps_the_notes_that_its_marks_lead_to(tmp_path):
    pdf = book(
        open_project(write_files(tmp_path, {"content/kit.toml": 'games = ["djibouti"]'}))
    ).pdf
    *_, last = pages = page_texts(pdf)
    assert re.search("Contents|Choosing", " ".join(pages)) is None
    assert all(words in last for words in ("The rules are the inventor’s", "Our rulings, and why"))
    assert set(links_on(pdf, 2)) == {len(pages)}


def test_an_edited_page_that_one_game_has_no_use_for_is_reported(tmp_path, caplog):
    plan_of(project_of(tmp_path, "", {"content/book/choosing.md": "Mine."}))
    assert "choosing.md: a book of one game has no such page" in caplog.text


def test_a_sentence_of_a_page_changes_alone(tmp_path):
    files = OWL | MATTER | {"content/book/pages.toml": 'begin_quick = "Rush to *{{ links[0] }}*!"'}
    choosing = page_texts(book(project_of(tmp_path, LISTED, files, '"eel", "owl"')).pdf)[3]
    assert "Where to begin Rush to Owl! More than two of you?" in choosing
    write_files(tmp_path, {"content/book/pages.toml": '\nbegin = "{{ nope }}"'})
    with pytest.raises(InputError, match=r'pages\.toml:2: nothing here is called "nope"'):
        book(open_project(tmp_path))


def test_every_fault_is_listed_with_its_line(tmp_path):
    kit = 'cover = "story.md"\nfront = [\n  "stroy.md",\n  "a.png",\n  "bad.md",\n]'
    project_of(tmp_path, kit, MATTER | {"a.png": picture(9, 9), "bad.md": "Hi\n\n{{ nope }}"})
    said = run("build", "--project", tmp_path, "--out", tmp_path / "o", "--only", "rulebook").stderr
    for fault in (
        'kit.toml:2: "story.md" is damaged, or is not a picture',
        'kit.toml:4: there is no file "stroy.md". Did you mean "story.md"?',
        'kit.toml:5: "a.png" is not Markdown',
        'bad.md:3: nothing here is called "nope"',
    ):
        assert fault in said


@pytest.mark.parametrize(
    ("kit", "problem"),
    [
        ("cover_has_title = true", "needs a picture"),
        ("front = [1]", "must be a list of texts"),
        ('back = [""]', "has an empty name"),
        (f"back = {['a.md'] * 51}", "the limit is 50"),
    ],
)
def test_bad_keys_are_refused(tmp_path, kit, problem):
    with pytest.raises(InputError, match=rf"kit\.toml:2: .*{problem}"):
        project_of(tmp_path, kit)


@pytest.mark.parametrize(("minutes", "advised"), [(5, True), (20, False)])
def test_no_game_is_the_quickest_if_all_take_as_long(tmp_path, minutes, advised):
    owl = {"content/owl/game.toml": f'title = "Owl"\nengine = false\nminutes = {minutes}\n'}
    project = project_of(tmp_path, "", owl | {"content/owl/rules.md": "Hoot."}, '"eel", "owl"')
    said = " ".join(page_texts(book(project).pdf))
    assert ("The quickest is Owl" in said, "quickest is Eel" in said) == (advised, False)


def test_its_own_book_shows_the_cards_larger_than_a_handout_does(tmp_path):
    files = {"content/eel/rules.md": "{{ components() }}", "c.csv": "name,colour\nElver,#00ff00\n"}
    project = project_of(tmp_path, '[[decks]]\nfile = "c.csv"\ngame = "eel"', files)
    handout = book_of(project, "eel", handout=True, measured=False).pdf
    own, usual = (
        (pixels(pdf, page, 150) == (0, 255, 0)).all(axis=2).sum()
        for pdf, page in ((book(project).pdf, 2), (handout, 1))
    )
    assert own > 3 * usual > 0


def test_the_guide_is_numbered_in_the_games_colour(out):
    kit = (out / "kit.pdf").read_bytes()
    foot = pixels(kit, 1)[-60:].reshape(-1, 3)
    banner = colour_at(kit, 110, 282)
    assert banner != "#ffffff"
    assert (foot == tuple(bytes.fromhex(banner[1:]))).all(axis=1).sum() > 100


@pytest.mark.parametrize("wanted", [True, False])
def test_the_box_can_be_left_out(tmp_path, wanted):
    kit = f'box = {str(wanted).lower()}\n[[decks]]\nfile = "c.csv"\ngame = "eel"'
    plan = plan_of(project_of(tmp_path, kit, {"c.csv": "name\nElver\nConger\n"}))
    assert ("box" in plan.chosen) == wanted
