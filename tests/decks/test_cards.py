import json
import shutil
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image

from dicepress.decks.assets import Located, locate
from dicepress.decks.icons import ICONS
from dicepress.decks.printing import loader_for
from dicepress.decks.render import deck_pieces
from dicepress.decks.request import DeckRequest
from dicepress.decks.sizes import parse_size
from dicepress.errors import InputError
from dicepress.press.colours import contrast, from_channels
from dicepress.press.exports.card_sizes import CARDS
from dicepress.shapes.plane import bounds
from dicepress.storage.files import Files
from support.builds import run
from support.decks import cards, png, printed, refusal, texts_in, word_box
from support.pdfs import ink_used, page_sizes, page_texts, pdf_of_drawing, pixels, text_of
from support.plans import drawn_parts, plan_of
from support.projects import default_project, project_with

SAMPLES = Path(__file__).parent / "samples"
DISC = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" '
DISC += 'fill="currentColor"/></svg>'


@pytest.fixture(scope="module")
def loader():
    return loader_for(default_project())


def pieces_of(loader, folder, table, size="poker"):
    (folder / "deck.csv").write_text(table, encoding="utf-8")
    request = DeckRequest(locate(folder / "deck.csv", loader.files), size=parse_size(size))
    return deck_pieces(loader, request, request.read())


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("count", "pages"), [(8, 1), (9, 1), (10, 2), (18, 2)])
def test_nine_poker_cards_fit_a_sheet(tmp_path, paper, count, pages):
    pdf = printed(tmp_path, f"name,qty\nEmber,{count}", "--paper", paper)
    assert len(page_sizes(pdf)) == pages
    assert text_of(pdf).count("Ember") == count


def test_json_writes_a_pdf_only_when_asked(tmp_path):
    table = shutil.copy(SAMPLES / "workbook.xlsx", tmp_path)
    assert json.loads(run("cards", table, "--json").stdout)["total"] == 6
    assert not list(tmp_path.glob("*.pdf"))
    both = run("cards", table, "--json", "--out", tmp_path / "new" / "x.pdf")
    assert json.loads(both.stdout)["total"] == 6
    assert "Café" in text_of((tmp_path / "new" / "x.pdf").read_bytes())


def test_the_input_is_never_overwritten(tmp_path):
    assert "would replace" in refusal(cards(tmp_path, "name\nA", "--out", tmp_path / "deck.csv"))


def test_cells_print_as_typed(tmp_path):
    table = (SAMPLES / "as-typed.csv").read_text(encoding="utf-8") + "Stars,**a** [star],\n"
    pdf = printed(tmp_path, table)
    for typed in ("D&D night", "Give <player> a die if a < b.", "{{ 7*7 }}", "007", "1/2", "+1"):
        assert typed in text_of(pdf)
    assert "⇒" in text_of(pdf)
    assert "**a** [star]" in text_of(pdf)
    assert word_box(pdf, "Second").top < word_box(pdf, "First").bottom


@pytest.mark.parametrize("column", ["name", "text", "type", "cost", "back"])
def test_a_character_that_no_font_has_is_named_with_its_row(tmp_path, column):
    table = f"name,{column}\nA,B\nC,火" if column != "name" else "name\nA\n火"
    message = refusal(cards(tmp_path, table))
    assert "line 3" in message
    assert "U+706B" in message


def test_long_text_shrinks_to_the_floor_and_is_then_refused(loader, tmp_path):
    def sizes(words):
        (piece,) = pieces_of(loader, tmp_path, "name,text\nA," + "tower " * words)
        lines = [text for text in texts_in(piece.front) if "tower" in text.text]
        assert sum(line.text.count("tower") for line in lines) == words
        return lines[0].size

    assert sizes(5) > sizes(60) > sizes(180) >= 6
    earlier = printed(tmp_path, "name\nA")
    message = refusal(cards(tmp_path, "name,text\nA,b\nLong," + "tower " * 600))
    assert "line 3" in message
    assert "6 pt" in message
    assert (tmp_path / "deck.pdf").read_bytes() == earlier


def test_one_picture_on_200_cards_is_stored_once(tmp_path):
    table = "name,image,colour\n" + "".join(f"C{n},art/a.png,#{n % 7}00\n" for n in range(200))
    reader = pypdf.PdfReader(BytesIO(printed(tmp_path, table, files={"art/a.png": png("teal")})))
    objects = (reader.get_object(number) for number in reader.xref[0])
    assert sum(isinstance(o, dict) and o.get("/Subtype") == "/Image" for o in objects) == 1


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photograph_is_stored_upright_at_300_dpi(tmp_path, kind):
    photo, turned, file = Image.new("RGB", (2400, 1200), "blue"), Image.Exif(), BytesIO()
    photo.paste("red", (0, 0, 1200, 1200))
    turned[0x0112] = 6  # its left is the top
    photo.save(file, kind, exif=turned)
    name = f"a.{kind}"
    table, art = f"name,image,back\nA,{name},{name}", {name: file.getvalue()}
    pdf = printed(tmp_path, table, "--size", "mini", "--sides", "duplex", files=art)
    reader = pypdf.PdfReader(BytesIO(pdf))
    objects = (reader.get_object(number) for number in reader.xref[0])
    images = [o for o in objects if isinstance(o, dict) and o.get("/Subtype") == "/Image"]
    # The front's window is 38 × 48.4 mm, and the back's is the whole card.
    assert [(image["/Width"], image["/Height"]) for image in images] == [(449, 572), (525, 750)]
    rows = [np.nonzero((abs(pixels(pdf, 2) - c) < 9).all(2))[0] for c in ((255, 0, 0), (0, 0, 255))]
    assert rows[0].max() < rows[1].min()


def test_columns_that_are_not_printed_are_named(tmp_path):
    result = cards(tmp_path, "Name,Description,Notes,Amount\nA,x,,2")
    assert "leaves out these columns: description, amount." in " ".join(result.stderr.split())


def test_a_long_type_fits_a_mini_card_and_paragraphs_stand_apart(loader, tmp_path):
    text = "tower " * 20 + "\n" + "tower " * 20
    table = f'name,type,text\nA,Legendary Creature — Human Wizard,"{text}"'
    (piece,) = pieces_of(loader, tmp_path, table, "mini")
    baselines = [line.at[1] for line in texts_in(piece.front) if "tower" in line.text]
    steps = sorted(-np.diff(baselines))
    assert steps[0] == pytest.approx(steps[-2])
    assert steps[-1] > steps[0] + 1


def test_out_may_name_a_new_folder_but_not_a_picture(tmp_path):
    assert cards(tmp_path, "name\nA", "--out", f"{tmp_path}/new/").exit_code == 0
    assert (tmp_path / "new" / "deck.pdf").is_file()
    assert "export png" in refusal(cards(tmp_path, "name\nA", "--out", tmp_path / "a.png"))


def test_an_icon_takes_the_colour_asked_for(loader, tmp_path):
    (tmp_path / "disc.svg").write_text(DISC, encoding="utf-8")
    for piece, colour in zip(
        pieces_of(loader, tmp_path, "name,icon,colour\nA,disc.svg,#cc2200\nB,disc,0044cc"),
        [(204, 34, 0), (0, 68, 204)],
        strict=True,
    ):
        image = pixels(pdf_of_drawing(piece.front, loader))
        assert tuple(image[image.shape[0] * 6 // 10, image.shape[1] // 2]) == colour


def test_every_built_in_icon_draws_something_of_its_own(loader, tmp_path):
    pieces = pieces_of(
        loader, tmp_path, "name,icon\n" + "".join(f"A,{n}\n" for n in ICONS), "round"
    )
    looks = {pixels(pdf_of_drawing(piece.front, loader)).tobytes() for piece in pieces}
    assert len(looks) == len(ICONS)


@pytest.mark.parametrize(
    ("size", "sides"),
    [
        *(("poker", (63.5, 88.9)), ("Bridge", (57.15, 88.9)), ("mini", (44.45, 63.5))),
        *(("tarot", (69.85, 120.65)), ("square", (63.5, 63.5)), ("90 x 50,5", (90, 50.5))),
        *(("round", (25, 25)), ("round-40", (40, 40)), ("30x30", (30, 30))),
    ],
)
def test_each_size_keeps_its_text_legible_and_clear_of_the_cut(loader, tmp_path, size, sides):
    table = "name,text,type,cost,icon,back\nEmber,Roll again.,Spell,2,sun,Spells\nTide,,,,,"
    for piece in pieces_of(loader, tmp_path, table, size):
        box = bounds(piece.outline)
        assert (box.width, box.height) == pytest.approx(sides)
        for text in texts_in(piece.front) + texts_in(piece.back):
            right = text.at[0] + loader.fonts.width(text.text, text.font, text.size)
            top = text.at[1] + loader.fonts.cap_height(text.font, text.size)
            assert text.size >= 6
            assert min(*text.at, box.right - right, box.top - top) >= 3 - 1e-6


@pytest.mark.parametrize("ink", ["colour", "low", "grey"])
def test_the_name_stands_out_on_any_colour(tmp_path, ink):
    loader = loader_for(default_project(), ink)
    table = "name,colour\n" + "".join(f"HHH,{c}\n" for c in ("white", "yellow", "#888", "navy"))
    for piece in pieces_of(loader, tmp_path, table):
        band = pixels(pdf_of_drawing(piece.front, loader), dpi=150)[30:70].reshape(-1, 3)
        ends = band[band.sum(1).argmin()], band[band.sum(1).argmax()]
        assert contrast(*(from_channels(*end / 255) for end in ends)) >= 3


def test_the_inks(tmp_path):
    table = "name,text,colour,image,qty\nA,b,red,,5\nB,c,blue,a.png,4"
    files = {"a.png": png("purple")}
    full, low, grey = (
        printed(tmp_path, table, "--ink", i, files=files) for i in ("colour", "low", "grey")
    )
    assert ink_used(low) < ink_used(full) / 2
    assert (pixels(grey).max(2) - pixels(grey).min(2)).max() <= 1


def test_backs_follow_their_fronts_and_give_nothing_away(loader, tmp_path):
    table = "name,colour,back\nEmber,red,Spells\nTide,blue,Spells"
    first, second = pieces_of(loader, tmp_path, table)
    assert first.back is second.back
    fronts, backs = page_texts(printed(tmp_path, table, "--sides", "duplex"))
    assert "Ember" in fronts
    assert backs.count("Spells") == 2


def test_the_same_deck_gives_the_same_bytes(tmp_path):
    table = "name,type,icon\nA,x,star\nB,y,gear"
    assert printed(tmp_path / "a", table) == printed(tmp_path / "b é", table)


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (
            "name,icon\nA,stra",
            (),
            'line 2: there is no icon or picture called "stra". Did you mean',
        ),
        ("name,colour\nA,reed", (), 'line 2: there is no colour called "reed"'),
        ("name,image\nA,gone.png", (), 'line 2: there is no file "gone.png"'),
        ("name,image\nA,../secret.png", (), "outside the project"),
        ("name,image\nA,deck.csv", (), "is not a picture"),
        ("name,image\nA,huge.png", (), "million pixels"),
        ("name\nA", ("--size", "pokr"), 'Did you mean "poker"'),
        ("name\nA", ("--size", "2.5x3.5"), "Sizes are in millimetres"),
        ("name\nA", ("--size", "300x400"), "300"),
        ("name\nA", ("--template", "gone.svg"), "gone.svg: there is no such file"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, table, options, words):
    (tmp_path / "secret.png").write_bytes(png("red"))
    huge = BytesIO()
    Image.new("1", (8000, 8000) if "huge" in table else (1, 1)).save(huge, "PNG")
    result = cards(tmp_path / "deck", table, *options, files={"huge.png": huge.getvalue()})
    assert words in refusal(result)


def test_sets_number_every_card_of_a_deck(tmp_path):
    text = text_of(printed(tmp_path, "name,qty\nEmber,2", "--sets", 3))
    assert text.count("Ember") == 6
    assert [text.count(f"Ember set {number}") for number in (1, 2, 3)] == [2, 2, 2]
    too_many = cards(tmp_path, "name,qty\nEmber,2000", "--sets", 30)
    assert "30 sets of 2,000 pass the limit" in refusal(too_many)


def test_a_listed_deck_joins_the_kit(tmp_path):
    kit = 'format = 1\n[[decks]]\nfile = "cartes.csv"\nname = "Marée haute"\nsize = "mini"\n'
    kit += 'columns = { name = "Nom" }\nskip = [3]\n'
    files = {"content/kit.toml": kit, "content/cartes.csv": "Nom;qty\nBraise;3\nNom;qty"}
    (part,) = drawn_parts(plan_of(project_with(tmp_path, files), only=["maree-haute"])).values()
    assert (part.id, part.title) == ("maree-haute", "Marée haute")
    assert [piece.id for piece in part.pieces] == [f"maree-haute-{n}" for n in (1, 2, 3)]
    assert bounds(part.pieces[0].outline).width == 44.45


def test_a_listed_deck_needs_a_name_of_its_own(tmp_path):
    kit = "format = 1\n" + "".join(f'[[decks]]\nfile = "d.csv"\nname = "{n}"\n' for n in "aA")
    project = project_with(tmp_path, {"content/kit.toml": kit, "d.csv": "name\nA"})
    with pytest.raises(InputError, match=r"kit\.toml:\d+: .*another name"):
        plan_of(project)


def test_the_manual_lists_every_icon_and_size():
    manual = (Path(__file__).parents[2] / "docs" / "decks.md").read_text(encoding="utf-8")
    assert [name for name in (*ICONS, *CARDS) if f"`{name}`" not in manual] == []


def test_a_file_name_that_the_locale_could_not_decode_still_gives_a_title():
    undecoded = "Cafe\u0301_deck.csv".encode().decode("ascii", "surrogateescape")
    assert DeckRequest(Located(Files(), undecoded)).title == "Café deck"


def test_a_list_has_a_straight_left_edge(loader, tmp_path):
    (piece,) = pieces_of(loader, tmp_path, 'name,text\nA,"Choose one:\n• Draw\n• Gain 3 coins"')
    assert len({text.at[0] for text in texts_in(piece.front) if text.font == "body"}) == 1


def test_centred_paragraphs_stand_apart(loader, tmp_path):
    table = 'name,text\nA,"Flying\nWhen this enters play, each opponent discards two cards."'
    (piece,) = pieces_of(loader, tmp_path, table)
    first, second, third, *_ = (t.at[1] for t in texts_in(piece.front) if t.font == "body")
    assert first - second == pytest.approx(second - third + 1.2)


def test_a_number_on_a_counters_back_is_large(loader, tmp_path):
    (piece,) = pieces_of(loader, tmp_path, "name,back\n5,10", "round")
    box = word_box(pdf_of_drawing(piece.back, loader), "10")
    assert box.height > 4
