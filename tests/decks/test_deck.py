from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.decks.columns import parse_columns
from dicepress.decks.deck import Reading, read_deck
from dicepress.errors import InputError
from support.workbooks import ods, ods_row, xlsx, xlsx_parts, zipped

SAMPLES = Path(__file__).parent / "samples"
CLEAN = {
    "cards": [
        {"qty": 2, "fields": {"name": "Ember", "text": "Roll again.", "cost": "1"}},
        {"qty": 1, "fields": {"name": "Café", "text": "Rest, then draw.", "cost": "2"}},
        {"qty": 3, "fields": {"name": "Tide", "text": "Swap two dice.", "cost": "3"}},
    ],
    "total": 6,
}
ROWS = "Ember;Roll again.;1;2\nCafé;Rest, then draw.;2;1\nTide;Swap two dice.;3;3\n"
TYPED = "name;text;cost;qty\n" + ROWS


def deck(data, *columns, **reading):
    data = data.encode() if isinstance(data, str) else data
    return read_deck(data, "deck", Reading(parse_columns(columns), **reading))


def sample(name, *columns):
    return deck((SAMPLES / name).read_bytes(), *columns)


@pytest.mark.parametrize(
    "name",
    [
        *("clean.csv", "utf16-tabs.csv", "semicolons-ansi.csv", "empty-columns.csv"),
        *("title-above.csv", "workbook.xlsx", "workbook.ods", "excel-97.xls"),
    ],
)
def test_each_saved_form_gives_the_clean_deck(name):
    assert sample(name).as_json() == CLEAN


HABITS = {
    "byte-order mark": "\ufeff" + TYPED,
    "old Mac line ends": TYPED.replace("\n", "\r"),
    "doubled line ends": TYPED.replace("\n", "\r\r\n"),
    "separator line": "sep=;\n" + TYPED,
    "details above": "Name;Harbour deck\nSaved, at last, on 1.2.2026\n\n" + TYPED,
    "offset table": "\n" + "".join(f";{line};\n;;\n" for line in TYPED.splitlines()),
    "stray spaces": TYPED.replace(";", " ;\u00a0"),
    "decimal commas": "NAME;Text;Cost;COPIES\n"
    "Ember;Roll again.;1,0;2,00\nCafé;Rest, then draw.;2,0;\nTide;Swap two dice.;3,0;3.0",
    "decomposed accents": TYPED.replace("é", "e\u0301"),
    "totals": TYPED + "Total;;6;6\n",
    "nameless totals": TYPED + ";;;6\n",
    "a skipped row": TYPED + "Cut;#REF!;9;0\n",
    "totals beside an average": TYPED + "Total cards:;;2;6\nAverage;;2;2\n",
    "subtotals": TYPED.replace("Tide", "Subtotal;;;3\nTide") + "Subtotal;;;3\nTotal;;;6\n",
    "totals of empty quantities": TYPED.replace("2;1", "2;") + "TOTAL;;;6\n",
    "a total in words": TYPED + ";;;Total: 6\n",
    "punctuated headings": "Name:;My deck\nName*;Text:;Cost;Qty.\n" + ROWS,
    "times signs": TYPED.replace(";1;2", ";1;x2").replace(";3;3", ";3;3 ×"),
    "a Markdown table": "|name|text|cost|qty|\n|---|:---|---|---:|\n"
    + "".join(f"| {line.replace(';', ' | ')} |\n" for line in ROWS.splitlines()),
    "each line in one cell": "".join(f'"{line}"\n' for line in TYPED.splitlines()),
    "quantities dragged down": TYPED + ";;;1\n;;;1\n",
}


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_gives_the_clean_deck(habit):
    assert deck(HABITS[habit]).as_json() == CLEAN


def test_a_card_may_be_called_total_or_name():
    cards = deck("name,qty\nName,2\nSum,2\nTotal,1").cards
    assert [card.fields["name"] for card in cards] == ["Name", "Sum", "Total"]


def test_one_column_keeps_its_commas():
    cards = deck("name\nRest, then draw\nTide").cards
    assert [card.fields for card in cards] == [{"name": "Rest, then draw"}, {"name": "Tide"}]


def test_a_first_column_of_numbers_is_not_the_quantity():
    assert sample("id-first.csv").total == 2


def test_cells_stay_as_typed():
    assert [list(card.fields.values()) for card in sample("as-typed.csv").cards] == [
        ["D&D night", "Give <player> a die if a < b.", "007"],
        ["{{ 7*7 }}", "First line\nSecond line", "1/2"],
        ["Arrow", "Two pips ⇒ one star.", "+1"],
    ]
    assert [c.fields["cost"] for c in deck("name;cost\nA;1,0\nB;1,5").cards] == ["1,0", "1,5"]


def test_other_headings_are_listed_and_can_be_mapped():
    with pytest.raises(InputError, match=r"Nom, Texte, Quantité.*--column name=Nom"):
        sample("french-headers.csv")
    french = sample("french-headers.csv", "name=Nom", "text=texte", "Quantity=Quantité")
    assert french.total == 42
    assert french.cards[0].fields == {"name": "Braise", "text": "Relancez."}


def test_a_mapped_role_leaves_the_column_that_had_it_as_a_field():
    card = deck("Name,Title,Color, Hit  Points \nx,Ember,red,3", "name=Title").cards[0]
    assert card.fields == {"name_a": "x", "name": "Ember", "colour": "red", "hit points": "3"}


@pytest.mark.parametrize(
    ("data", "words", "cure", "settled"),
    [
        ("name,text,Text\nA,x,y", "--column text=B or --column text=C", "text=C", "y"),
        ("name,Name,text\nA,B,x", "--column name=A or --column name=B", "name=B", "x"),
        ("name,qty,count,text\nA,0,2,x", "--column qty=B or --column qty=C", "qty=count", "x"),
    ],
)
def test_a_repeated_heading_is_refused_with_the_option_that_settles_it(data, words, cure, settled):
    with pytest.raises(InputError, match=words):
        deck(data)
    assert deck(data, cure).cards[0].fields["text"] == settled


def test_a_repeated_header_row_is_refused_with_the_option_that_settles_it():
    with pytest.raises(InputError, match=r"rows 1 and 5.*--skip-row 5"):
        deck(TYPED + TYPED)
    assert deck(TYPED + TYPED, skip=[5]).total == 12


@pytest.mark.parametrize(
    "data",
    [
        xlsx({"Notes": [["name"]], "Red": [["name"], ["A"]], "Blue": [["name"], ["B"]]}),
        ods(Red=ods_row("name") + ods_row("A"), Blue=ods_row("name") + ods_row("B")),
    ],
    ids=["xlsx", "ods"],
)
def test_two_sheets_with_decks_need_a_choice(data):
    with pytest.raises(InputError, match=r'"Red", "Blue".*--sheet'):
        deck(data)
    assert deck(data, sheet="blue").cards[0].fields == {"name": "B"}
    with pytest.raises(InputError, match='Did you mean "Blue"'):
        deck(data, sheet="Blu")


def test_a_hidden_sheet_yields_to_a_visible_one():
    data = xlsx({"Old": [["name"], ["A"]], "New": [["name"], ["B"]]}, hidden=["Old"])
    assert deck(data).cards[0].place == 'deck, sheet "New", row 2'


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ((SAMPLES / "no-header.csv").read_bytes(), "no header row was found"),
        ((SAMPLES / "bad-quantity.csv").read_bytes(), 'line 3: in the column qty, "a few"'),
        ("name;qty\nA;1,5", '"1,5" is not a number of cards'),
        ("name;qty\nA;-1", '"-1" is not a number of cards'),
        ("name;qty\nA;1.000", "thousands or a decimal"),
        ("name,qty\nA,30000\nB,30000", "line 3: the deck passes the limit of 50,000"),
        ("name,text\nCafé,Rest, then draw.", "line 2: there are more cells than headings"),
        ("name,text\nA,x\n,y", "line 3: this card has nothing in the column name"),
        ("name,text\nA,#NAME?", "spreadsheet's error"),
        ("name,qty\nA,0", "no cards"),
        ("name,text\nA,x\n\nType,Count\nSpell,3", "header is repeated.*rows 1 and 4"),
        ("name,text\nA,x\n\nname,text,qty\nB,y,2", "header is repeated.*rows 1 and 4"),
        ("name,Ember,Tide\ntext,x,y\nqty,2,1", "line 2: the headings run down a column"),
        ("Qty,Card Name,Rules text\n2,A,x", '"name=Card Name" --column "text=Rules text"'),
        ('"name,qty"\n\n"A,a few"', 'line 3: in the column qty, "a few"'),
        ("name,qty\n,\n\n , \nA,a few", 'line 5: in the column qty, "a few"'),
        ("<html><table><tr><td>name</td></tr></table></html>", "not a table"),
        ("", "empty"),
        (xlsx({"S": [["name", "cost"], ["A", ('t="e"', "<v>#DIV/0!</v>")]]}), "row 2.*#DIV/0!"),
        (xlsx({"S": [["name", "qty"], ["A", ("", "<f>1+1</f><v/>")]]}), "never been worked out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_what_could_be_misread_is_refused(data, words):
    with pytest.raises(InputError, match=words):
        deck(data)


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ("nmae=text", 'Did you mean "name"'),
        ("text=Rules", "names no column"),
        ("name", "ROLE=NAME"),
    ],
)
def test_a_wrong_column_option_is_refused(column, words):
    with pytest.raises(InputError, match=words):
        deck(TYPED, column)


def test_what_is_left_out_or_became_a_date_gets_a_warning(caplog):
    rows = [["name", "cost"], ["A", ('s="1"', "<v>45293</v>"), "ask Jo"]]
    assert deck(xlsx({"S": rows}, formats=["d-mmm"])).cards[0].fields["cost"] == "2-Jan"
    assert "like 1/2" in caplog.text
    assert 'column C has no heading, so it is left out ("ask Jo")' in caplog.text


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("name;text;cost;qty\nSPELLS\n" + ROWS + "Ask Jo", "--skip-row 2 --skip-row 6"),
        ("name,text\nA,x\nB,y\nNote: ask Jo", '"Note: ask Jo" stands alone'),
        ("name\nTide\nCafÃ©", 'line 3: "Ã©" looks like UTF-8'),
        ("name,text\nA,x\nB,", ""),
    ],
)
def test_a_row_that_may_not_be_meant_gets_a_warning(data, words, caplog):
    deck(data)
    assert words in caplog.text if words else not caplog.text


def test_a_dash_means_no_picture_but_is_a_cost():
    (card,) = deck("name,cost,icon,colour,back\nA,-,-,N/A,—").cards
    assert list(card.fields.values()) == ["A", "-", "", "", ""]


def test_a_formula_stored_as_0_by_a_library_skips_no_card():
    parts = xlsx_parts({"S": [["name", "qty"], ["A", ("", "<f>1+1</f><v>0</v>")], ["B", 1]]})
    assert deck(zipped(parts)).total == 1
    asking = '<calcPr fullCalcOnLoad="1"/></workbook>'
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("</workbook>", asking)
    with pytest.raises(InputError, match=r"row 2.*never been worked out"):
        deck(zipped(parts))


def test_flat_ods_gives_the_clean_deck():
    with ZipFile(SAMPLES / "workbook.ods") as workbook:
        assert deck(workbook.read("content.xml")).as_json() == CLEAN


def test_twenty_thousand_rows_are_read():
    assert deck("name\n" + "".join(f"Card {n}\n" for n in range(20_000))).total == 20_000


@settings(max_examples=200)
@given(st.data())
def test_any_damage_to_a_sample_gives_a_deck_or_a_clear_error(data):
    name = data.draw(st.sampled_from(sorted(path.name for path in SAMPLES.iterdir())))
    whole = (SAMPLES / name).read_bytes()[:6000]
    at = data.draw(st.integers(0, len(whole)))
    mangled = (
        whole[:at] + data.draw(st.binary(max_size=6)) + whole[at + data.draw(st.integers(0, 6)) :]
    )
    try:
        assert all(card.qty > 0 and card.fields["name"] for card in deck(mangled).cards)
    except InputError as error:
        assert error.place.startswith("deck")


@pytest.mark.parametrize(
    "label", ["Total number of cards", "Deck size", "Cards in deck:", "Card count", "Deck total"]
)
def test_a_total_by_another_name_is_left_out(label):
    assert deck(f"{TYPED}{label};;;6").as_json() == CLEAN


def test_a_last_row_that_sums_the_quantities_gets_a_warning(caplog):
    assert deck("name,qty\nOne,1\nTwo,2\nThree,3").total == 6
    assert deck(TYPED + "Gold;Gain 1.;;6").total == 12
    assert not caplog.messages
    assert deck(TYPED + "Razem;;;6").total == 12
    assert "If it is a total, use --skip-row 5" in caplog.text


@pytest.mark.parametrize("title", ["# of copies", "Qty (per deck)", "Amount"])
def test_a_heading_like_the_quantity_gets_a_warning(title, caplog):
    table = f"name,{title}\nEmber,3"
    assert deck(table, f"qty={title.lower()}").total == 3
    assert not caplog.messages
    assert deck(table).total == 1
    assert f"qty={title.lower()}" in caplog.text
