"""Stats, flavour, a template for each row, and the changes that messages offer."""

import ast
import json
import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicepress
from dicepress.decks.assets import locate
from dicepress.decks.columns import parse_columns
from dicepress.decks.deck import Reading, read_deck
from dicepress.decks.render import deck_pieces
from dicepress.decks.request import DeckRequest
from dicepress.decks.sizes import parse_size
from dicepress.errors import InputError
from dicepress.shapes.plane import Box, bounds
from support.builds import run
from support.decks import cards, png, printed, refusal, texts_in, word_box
from support.pdfs import text_of
from support.plans import drawn_parts, plan_of
from support.projects import project_with, write_files
from support.workbooks import xlsx

STATS = (
    "Title,Rule,HP,Attack,Flavour\n"
    "Otter,Swims twice a turn.,41,27,Never dry.\nHeron,Takes one fish.,38,,Patient.\n"
)
ALL_PRINTED = ("Otter", "Swims twice a turn.", "HP", "41", "Attack", "27", "Never dry.")


def svg(text, width=63.5, height=88.9, more=""):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">{more}<text x="5" y="20" font-size="3">{text}</text></svg>'
    )


def deck(table, *columns, **reading):
    return read_deck(table.encode(), "deck", Reading(parse_columns(columns), **reading))


def offered(result):
    (line,) = (line for line in result.stderr.splitlines() if "dicepress " in line)
    program, *words = shlex.split(line)
    assert program == "dicepress"
    return words


def pieces_of(loader, folder, table, *columns, size=None, template=None, files=None):
    write_files(folder, {"deck.csv": table, **(files or {})})
    home = template and locate(folder / template, loader.files)
    request = DeckRequest(
        locate(folder / "deck.csv", loader.files),
        Reading(parse_columns(columns)),
        home,
        size and parse_size(size),
    )
    return deck_pieces(loader, request, request.read())


def words_on(piece):
    return " ".join(" ".join(text.text for text in texts_in(piece.front)).split())


@pytest.mark.parametrize("first", [(), ("--column", "name=A"), ("--column", "name=Wrong")])
def test_the_offered_command_keeps_the_options_and_prints_every_column(tmp_path, first):
    folder = tmp_path / "Jo's $5 deck"
    given = ["--size", "2.5x3.5in", "--sides", "duplex", "--offset", "-1,2.5"]
    words = offered(cards(folder, STATS, *first, *given, "--no-reverse-backs"))
    assert {*given, "--no-reverse-backs"} <= set(words)
    again = run(*words)
    assert (again.exit_code, again.stderr) == (0, "")
    pdf = (folder / "deck.pdf").read_bytes()
    assert [each for each in ALL_PRINTED if each not in text_of(pdf)] == []
    assert text_of(pdf).count("Attack") == 1  # a blank stat takes no room
    assert word_box(pdf, "Swims").bottom > word_box(pdf, "Never").top > word_box(pdf, "41").top


def test_the_offer_finds_the_sheet_the_pictures_and_the_quantity(tmp_path):
    top = [
        "ID",
        "Card title",
        "Art",
        "Amount",
        "Note",
        "Note",
        'Size ("in")',
        "Rules\ntext",
        "Kind",
    ]
    row = ["B-1", "Otter", "a.png", 2, "wet", "small", 30, "Swims.", "Beast"]
    book = xlsx({"Read me": [["Card title"], ["x"]], "Beasts": [["My beasts"], top, row]})
    write_files(tmp_path, {"deck.xlsx": book, "a.png": png("teal")})
    words = offered(run("export", "dxf", "--cards", tmp_path / "deck.xlsx", "--out", tmp_path))
    assert words[:2] == ["export", "dxf"]
    assert words[words.index("--sheet") :][1::2] == [
        *("Beasts", "name=Card title", "text=Rules text", "type=Kind", "image=Art", "qty=Amount"),
        *("stat=ID", "stat=E", "stat=F", 'stat=Size ("in")'),
    ]
    again = run(*words)
    assert again.exit_code == 0
    assert "Warning" not in again.stderr


def test_the_offer_copes_with_numbered_headings_and_a_nameless_card(tmp_path):
    words = offered(cards(tmp_path, "Card title,2,3,Effect\nOtter,5,6,Swims.\n,1,1,Your rule."))
    assert "2 cards on" in run(*words).stdout


def test_every_column_that_is_left_out_is_named_or_counted(tmp_path):
    def table(count):
        return f"name,{','.join(f's{n}' for n in range(count))},effect\nOtter,{'1,' * count}Draw"

    result = cards(tmp_path, table(12))
    assert "s10, s11, effect." in result.stderr
    assert run(*offered(result)).stderr == ""
    assert {"s0", "s11", "Draw"} <= set(text_of((tmp_path / "deck.pdf").read_bytes()).split())
    assert "s39 and 21 more. It has room for 40 stats" in cards(tmp_path, table(60)).stderr


def test_a_listed_deck_is_offered_toml_and_a_call_its_keyword(tmp_path):
    kit = 'format = 1\n[[decks]]\nfile = "beasts.csv"\n'

    def drawn(more):
        project = project_with(tmp_path, {"content/kit.toml": kit + more, "beasts.csv": STATS})
        return drawn_parts(plan_of(project, only=["beasts"]))["beasts"].pieces[0]

    with pytest.raises(InputError, match=r"kit\.toml:3") as refused:
        drawn("")
    words = words_on(drawn(refused.value.problem.splitlines()[-1]))
    assert [each for each in ALL_PRINTED if each not in words] == []
    with pytest.raises(InputError) as refused:
        dicepress.cards(tmp_path / "beasts.csv")
    columns = ast.literal_eval(refused.value.problem.rpartition("columns=")[2])
    text = text_of(dicepress.cards(tmp_path / "beasts.csv", columns=columns).read_bytes())
    assert [each for each in ALL_PRINTED if each not in text] == []


def test_a_heading_alone_gives_none_of_the_new_roles(loader, tmp_path):
    table = "name,stat,flavour,template\nOtter,41,Never dry.,gone.svg"
    fields = {"name": "Otter", "stat": "41", "flavour": "Never dry.", "template": "gone.svg"}
    assert deck(table).as_json()["cards"] == [{"qty": 1, "fields": fields}]
    assert words_on(*pieces_of(loader, tmp_path, table)) == "Otter"


def test_json_gives_the_stats_in_the_order_asked_for(tmp_path):
    options = ("--column", "stats=Cost", "--column", "stat=B", "--column", "flavor=Lore", "--json")
    result = cards(tmp_path, "name,HP:,Cost,Lore\nOtter,4.0,2,Wet", *options)
    (card,) = json.loads(result.stdout)["cards"]
    assert card["stats"] == [{"label": "Cost", "value": "2"}, {"label": "HP", "value": "4"}]
    assert card["fields"]["flavour"] == "Wet"
    assert "cost" not in card["fields"]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        (["stat=HP", "text=HP"], "cannot be both stat and text"),
        (["stat=name"], "name cannot also be a stat"),
        (["flavour=HP", "flavour=B"], "given two columns"),
        (["stat=HP"], "line 2.*spreadsheet's error"),
        ([f"stat=s{n}" for n in range(41)], "limit is 40 stats"),
    ],
)
def test_a_wrong_stat_is_refused(columns, words):
    with pytest.raises(InputError, match=words):
        deck("name,HP\nOtter,#REF!", *columns)


LABELS = ["HP", "Attack", "Top speed in km/h", "Victory points at the end of the game", "Luck"]
VALUES = ["", "7", "+12", "2d6 + 1", "1,250 kg", "Look at the top three cards."]


@settings(max_examples=30)
@given(
    stats=st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from(VALUES)), max_size=14),
    size=st.sampled_from(["poker", "mini", "tarot", "square", "88x63", "36x50"]),
    rest=st.tuples(*(st.sampled_from(["", each]) for each in ("Beast", "sun", "Swims.", "Wet."))),
)
def test_stats_print_whole_legible_and_apart_or_are_refused(
    loader, tmp_path_factory, stats, size, rest
):
    labels = [f"{label} {chr(97 + n)}" for n, (label, _) in enumerate(stats)]
    table = f"name;type;icon;text;lore;{';'.join(labels)}\n"
    table += ";".join(("Otter", *rest, *(value for _, value in stats)))
    columns = ["flavour=lore", *(f"stat={label}" for label in labels)]
    try:
        (piece,) = pieces_of(loader, tmp_path_factory.mktemp("deck"), table, *columns, size=size)
    except InputError as error:
        assert "choose a larger size" in error.problem
        assert size not in ("poker", "tarot")
        return
    shown = [(label, value) for label, (_, value) in zip(labels, stats, strict=True) if value]
    for each in (*rest[2:], *(text for pair in shown for text in pair)):
        assert each in words_on(piece)
    card, boxes = bounds(piece.outline), []
    for text in texts_in(piece.front):
        right = text.at[0] + loader.fonts.width(text.text, text.font, text.size)
        box = Box(*text.at, right, text.at[1] + loader.fonts.cap_height(text.font, text.size))
        assert text.size >= 6
        assert min(*text.at, card.right - right, card.top - box.top) >= 3
        for other in boxes:
            across = min(box.right, other.right) - max(box.left, other.left)
            assert across < 0.1 or box.top < other.bottom or other.top < box.bottom
        boxes.append(box)


def test_a_counter_prints_its_stats_or_says_that_it_cannot(loader, tmp_path, caplog):
    table = f"name,HP,Lore\nOtter,41,\nHeron,38,{'Very patient. ' * 9}"
    pieces = pieces_of(loader, tmp_path, table, "stat=HP", "flavour=Lore", size="round")
    assert [words_on(piece) for piece in pieces] == ["Otter HP 41", "Heron HP 38"]
    assert "line 3: this counter has no room for its flavour" in caplog.text


def test_a_photo_is_one_picture_however_its_windows_differ(loader, tmp_path):
    table = f"name,image,text\nA,a.png,\nB,a.png,Swims.\nC,a.png,{'Swims far. ' * 30}"
    pdf = printed(tmp_path, table, files={"a.png": png("teal", (1500, 1500))})
    assert pdf.count(b"/Subtype /Image") + pdf.count(b"/Subtype/Image") == 1


def test_the_warning_of_nameless_rows_names_the_way_to_keep_them(tmp_path):
    table = "name,qty,type\nOtter,1,beast\n,6,blank"
    first = cards(tmp_path, table)
    assert "1 card on" in first.stdout
    kept = cards(tmp_path, table, first.stderr.split()[-1])
    assert ("7 cards on" in kept.stdout, kept.stderr) == (True, "")
    assert text_of((tmp_path / "deck.pdf").read_bytes()).count("blank") == 6


def test_a_letter_may_name_the_name_column_but_makes_no_card_a_header(caplog):
    assert deck(f"Beasts\n{STATS}", "name=A").as_json() == deck(STATS, "name=Title").as_json()
    assert not caplog.messages
    with pytest.raises(InputError, match="looks like a card"):
        deck("Otter,4\nHeron,3", "name=A")
    deck("Otter,Swims\nHeron,Wades", "name=A")
    assert "line 1: this row is taken for the header" in caplog.text


STACKED = "Deck,Animal,text\nRiver,Otter,Swims\nDeck,Weather,text\nSky,Rain,Falls"


def test_a_second_tables_header_is_refused_with_its_row():
    with pytest.raises(InputError, match=r"line 3: the header is repeated.*--skip-row 3"):
        deck(STACKED, "name=Animal")
    assert deck(STACKED, "name=Animal", skip=[3]).total == 2


@pytest.mark.parametrize(
    ("table", "name", "row"),
    [
        (STACKED, "Weather", 1),
        ("Animal,Rule\nOtter,Swims\nWeather,RULE\nRain,Falls", "Animal", 3),
        ("Animal,HP,Speed\nOtter,1,2\nWeather,HP,Speed\nRain,3,4", "Animal", 3),
        ("Animal,Fire,Water\nA,Fire,\nB,,Water\nC,Fire,Water", "Animal", None),
        ("Animal,Rule\nOtter,Swims\nTitle,Effect\nRain,Falls", "Animal", 3),
        ("Animal,HP\nOtter,1\n\nWeather,Outcome\nRain,Wet", "Animal", 4),
        ("Animal,HP,Speed\nOtter,1,2\nWeather,Turns,Risk\nRain,3,4", "Animal", 3),
        ("Animal,HP,Speed\nOtter,1,2\n\nGhost,Any,Any\nHeron,X,Y\nEel,3,4", "Animal", None),
        ('Animal,HP\n"Sea\notter",1\nGhost,Varies\nHeron,3', "Animal", None),
    ],
)
def test_a_row_that_may_be_a_second_header_gets_a_warning(table, name, row, caplog):
    deck(table, f"name={name}")
    assert f"line {row}: this row looks like the header" in caplog.text if row else not caplog.text


@pytest.mark.parametrize("columns", [(), ("name=Card Name", "qty=Amount", "stat=Cost")])
def test_a_template_needs_no_name_column_and_keeps_every_heading(loader, tmp_path, columns):
    files = {"card.svg": svg('{{ Card Name }} {{ card["Card Name"] }} {{ amount }} {{ Cost }}')}
    table = "My beasts\nCard Name,Amount,Cost\nOtter,1,5"
    (piece,) = pieces_of(loader, tmp_path, table, *columns, template="card.svg", files=files)
    assert (piece.name, words_on(piece)) == ("Otter", "Otter Otter 1 5")


def test_a_template_that_prints_the_name_still_needs_one(tmp_path):
    words = offered(cards(tmp_path, STATS, files={"card.svg": svg("{{ name }}: {{ HP }}")}))
    assert run(*words).exit_code == 0
    assert "Otter: 41" in text_of((tmp_path / "deck.pdf").read_bytes())


def test_a_template_can_loop_over_the_stats(loader, tmp_path):
    files = {"card.svg": svg("{% for label, value in stats %}{{ label }}={{ value }};{% endfor %}")}
    columns = "stat=Attack", "stat=HP"
    pieces = pieces_of(loader, tmp_path, STATS, *columns, template="card.svg", files=files)
    assert list(map(words_on, pieces)) == ["Attack=27;HP=41;", "HP=38;"]


DESIGNS = {
    "card.svg": svg("Usual {{ name }}"),
    "kinds/spell.svg": svg(
        "Spell {{ name }}", 40, 60, '<image href="{{ image }}" width="9" height="9"/>'
    ),
    "kinds/a.png": png("teal"),
}
CHOOSING = "name,Look,image,back\nA,,,Back\nB,kinds/spell.svg,a.png,Back\nC,kinds/spell,,\nD,-,,"


@pytest.mark.parametrize(
    ("options", "words", "widths"),
    [
        ({}, ["A", "Spell B", "Spell C", "D"], [40, 40, 40, 40]),
        (
            {"template": "card.svg"},
            ["Usual A", "Spell B", "Spell C", "Usual D"],
            [63.5, 40, 40, 63.5],
        ),
        ({"size": "60x90"}, ["A", "Spell B", "Spell C", "D"], [60, 60, 60, 60]),
    ],
)
def test_a_column_chooses_each_rows_template(loader, tmp_path, caplog, options, words, widths):
    pieces = pieces_of(loader, tmp_path, CHOOSING, "template=Look", files=DESIGNS, **options)
    assert list(map(words_on, pieces)) == words
    assert [bounds(piece.outline).width for piece in pieces] == widths
    assert [piece.back.width for piece in pieces[:2]] == widths[:2]
    assert ("the cards have 2 sizes" in caplog.text) == (len(set(widths)) > 1)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("crad", 'there is no file "crad.svg". Did you mean "card.svg"'),
        ("../secret.svg", "outside the project"),
        ("kinds/a.png", "cannot be a template"),
    ],
)
def test_a_bad_template_cell_is_refused_with_its_row(tmp_path, cell, words):
    write_files(tmp_path, {"secret.svg": svg("Secret")})
    table = f"name,Look\nA,{cell}"
    result = cards(tmp_path / "deck", table, "--column", "template=Look", files=DESIGNS)
    assert words in refusal(result)
    assert "line 2" in refusal(result)


def test_a_build_notices_an_edit_to_a_rows_template(tmp_path):
    kit = 'format = 1\ngames = []\n[[decks]]\nfile = "d.csv"\ncolumns = { template = "Look" }\n'
    write_files(tmp_path, {"content/kit.toml": kit, "d.csv": "Title,Look\nOtter,beast"})
    for word in ("Old", "New"):
        write_files(tmp_path, {"beast.svg": svg(word + " {{ Title }}")})
        pdf = dicepress.build(tmp_path / "out", project=tmp_path, only=["d"])[0]
        assert f"{word} Otter" in text_of(pdf.read_bytes())


def test_the_offer_knows_files_without_endings_and_a_column_with_gaps(tmp_path):
    table = "Title,Layout,Art,# in deck\nA,beast,a.png,2\nB,-,n/a,1\nC,beast,slip.png,1"
    files = {"beast.svg": svg("{{ name }}"), "a.png": png("teal")}
    words = offered(cards(tmp_path, table, files=files))
    assert words[3::2] == ["name=Title", "image=Art", "qty=# in deck", "template=Layout"]


def test_a_table_of_texts_alone_is_offered_cards_with_no_names(tmp_path):
    words = offered(cards(tmp_path, "Text,qty\nA long walk.,2\nBees?,1"))
    assert words[2:] == ["--keep-nameless"]
    for size in ("poker", "round"):
        assert "3 cards" in run(*words, "--size", size).stdout
        assert "Bees?" in text_of((tmp_path / "deck.pdf").read_bytes())


def test_the_cards_of_a_deck_set_their_stats_alike(loader, tmp_path):
    labels = ["Top speed", "Kerb weight", "Engine power", "Year built"]
    table = f"name,{','.join(labels)}\nA,1,2,3,4\nB,5,6,7,8\nC,9,,,"
    for piece in pieces_of(loader, tmp_path, table, *(f"stat={label}" for label in labels)):
        label, value = texts_in(piece.front)[-2:]
        assert (label.at[1], label.size) == (pytest.approx(value.at[1], abs=0.1), 10)


def test_a_theme_beside_the_table_is_not_ignored_in_silence(tmp_path):
    theme = {"templates/theme.toml": '[colours]\nsea = "#000000"'}
    assert "this theme is not used" in cards(tmp_path, "name\nA", "--json", files=theme).stderr
    assert not cards(tmp_path, "name\nA", "--json", "--project", tmp_path).stderr


@pytest.mark.parametrize("bleed", ["1/8in", '0.125"', "0.125 inch"])
def test_bleed_may_be_given_in_inches(tmp_path, bleed):
    assert offered(cards(tmp_path, "Title\nA", "--bleed", bleed))[2:4] == ["--bleed", "3.175"]
