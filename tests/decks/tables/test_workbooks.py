from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.decks.deck import Reading, read_deck
from dicepress.decks.tables.reading import read_grids
from dicepress.errors import InputError
from support.work import at_most_calls
from support.workbooks import RELATIONS, ods, ods_cell, ods_row, sheet_xml, xlsx, xlsx_parts, zipped

SAMPLES = Path(__file__).parent / "samples"
RECALCULATE = '<calcPr fullCalcOnLoad="1"/>'


def sheet(data):
    return read_grids(data, "deck", lambda row: 1)[0]


def cells(data):
    return [list(row.cells.values()) for row in sheet(data).rows]


def deck(data):
    return read_deck(data, "deck", Reading())


def with_setting(parts, setting):
    book = parts["xl/workbook.xml"].replace("<sheets>", f"{setting}<sheets>")
    return zipped({**parts, "xl/workbook.xml": book})


def bare(attributes, contents=""):
    return f"<table:table-cell {attributes}>{contents}</table:table-cell>"


def covered(text):
    return f"<table:covered-table-cell><text:p>{text}</text:p></table:covered-table-cell>"


def test_each_format_gives_what_its_row_asks_for(caplog):
    cards = deck((SAMPLES / "formats.xlsx").read_bytes()).cards
    texts = [card.fields["text"] for card in cards]
    assert texts == ["123-456", "2 coins", "1.5k", "", "", "$-", "1,234.50"]
    assert not caplog.text


def test_a_format_that_is_not_understood_gets_a_warning_with_its_cell(caplog):
    data = xlsx({"S": [["name", "cost"], ["A", ('s="1"', "<v>3</v>")]]}, formats=["[DBNum1]0"])
    assert deck(data).cards[0].fields["cost"] == "3"
    assert 'sheet "S", row 2: in the column cost, the number format [DBNum1]0' in caplog.text


def test_a_column_can_be_counted_by_what_its_format_hides():
    rows = [["name", "qty"], *(["A", ('s="1"', f"<v>{n}</v>")] for n in (0, 1000, 2.96))]
    hidden = bare('office:value-type="float" office:value="0"', "<text:p/>")
    for data, counts in (
        (xlsx({"S": rows}, formats=["#,##0;;"]), ["qty", "0", "1000", "3"]),
        (ods(S=ods_row("name", "qty") + ods_row("A", hidden)), ["qty", "0"]),
    ):
        assert 1 not in sheet(data).rows[1].cells
        assert [row.cells[1] for row in sheet(data).unformatted(1, below=1).rows] == counts


def test_a_quantity_is_its_stored_value_whatever_is_shown():
    rows = [["name", "qty"], *([f"Card {n}", ('s="1"', f"<v>{n}</v>")] for n in (0, 2, 1000))]
    assert [card.qty for card in deck(xlsx({"S": rows}, formats=['#,##0" of";;'])).cards] == [
        2,
        1000,
    ]


def test_dates_count_from_1904_and_may_be_stored_as_text():
    stamps = ("2024-01-02T12:45:00Z", "12:45:00")
    row = [('s="1"', "<v>1</v>"), ('s="1" t="d"', f"<v>{stamps[0]}</v>")]
    row += [('t="d"', f"<v>{stamp}</v>") for stamp in stamps]
    parts = xlsx_parts({"S": [row]}, formats=["d/m/yyyy"])
    others = ["2/1/2024", "2024-01-02 12:45:00", "12:45:00"]
    assert cells(zipped(parts)) == [["1/1/1900", *others]]
    assert cells(with_setting(parts, '<workbookPr date1904="true"/>')) == [["2/1/1904", *others]]


def test_the_old_binary_format_keeps_its_formats_errors_and_merges(caplog, capsys):
    rows = sheet((SAMPLES / "formats.xls").read_bytes()).rows
    expected = ["text", "007", "50%", "1904-01-01", "<a>", "#DIV/0!", "top", "top"]
    assert [row.cells[1] for row in rows] == expected
    assert rows[5].doubts[1].fatal
    assert not caplog.text and not capsys.readouterr().out


def test_escapes_are_decoded_in_a_strict_workbook():
    texts = [row[1] for row in cells((SAMPLES / "escapes.xlsx").read_bytes())[1:]]
    assert texts == ["A b", "a\nb _x0041_ – é", "one\ntwo\nthree"]


def test_escapes_are_utf16_units_and_serve_in_names_and_formats():
    row = ["_xD83C__xDFB2_", "a_xD800_", "_x12_", ('s="1"', "<v>2</v>")]
    data = xlsx({"A_x2013_B": [row]}, formats=['0"_x00D7_"'])
    assert (sheet(data).sheet, cells(data)) == ("A–B", [["🎲", "a\ufffd", "_x12_", "2×"]])


def test_a_formula_may_be_worth_0():
    cards = deck((SAMPLES / "true-zero.xlsx").read_bytes()).cards
    assert [(card.fields["name"], card.qty) for card in cards] == [("a", 2)]


def test_zeros_are_placeholders_only_if_no_formula_in_the_workbook_has_another_value():
    sheets = {"S": [["name", "cost"], ["A", ("", "<f>Sums!A1-2</f><v>0</v>")]]}
    worked, unworked = (
        with_setting(xlsx_parts({**sheets, "Sums": [[("", f"<f>1+1</f><v>{n}</v>")]]}), RECALCULATE)
        for n in (2, 0)
    )
    assert deck(worked).cards[0].fields["cost"] == "0"
    with pytest.raises(InputError, match=r"row 2.*never been worked out"):
        deck(unworked)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        (('t="str"', "<f>A2</f>"), "never been worked out"),
        (('t="e"', "<v>#BLOCKED!</v>"), "#BLOCKED! is a spreadsheet's error"),
        (("", "<v>NaN</v>"), "#NUM! is a spreadsheet's error"),
        (bare('table:formula="of:=1+1"'), "never been worked out"),
        (ods_cell("#WERT!", 'calc:value-type="error"'), "#WERT! is a spreadsheet's error"),
    ],
)
def test_a_cell_with_no_value_is_refused(cell, words):
    if isinstance(cell, str):
        data = ods(S=ods_row("name", "qty") + ods_row("A", cell))
    else:
        data = xlsx({"S": [["name", "qty"], ["A", cell]]})
    with pytest.raises(InputError, match=f"row 2: in the column qty, .*{words}"):
        deck(data)


def links(**targets):
    items = (
        f'<Relationship Id="s0{kind.removeprefix("worksheet")}" Type="{RELATIONS}/{kind}" '
        f'Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f"<Relationships>{''.join(items)}</Relationships>"


@pytest.mark.parametrize(
    ("book", "listing"),
    [
        ("book.xml", "_rels/book.xml.rels"),
        ("Data/Main.xml", "data/_rels/main.xml.rels"),
        ("xl\\workbook2.xml", "xl\\_rels\\workbook2.xml.rels"),
    ],
)
def test_parts_are_found_by_their_relationships(book, listing):
    row = [('t="s"', "<v>0</v>"), ('s="1"', "<v>7</v>")]
    usual = xlsx_parts({"S": [row]}, formats=["000"], strings="<si><t>a</t></si>")
    parts = {
        "_rels/.rels": links(officeDocument=f"/{book}"),
        book: usual["xl/workbook.xml"],
        listing: links(worksheet="../my%20s.xml", styles="/a/LOOK.xml", sharedStrings="/b/../t"),
        "my s.xml": usual["xl/s0.xml"].encode("utf-16"),
        "a/look.xml": usual["xl/styles.xml"],
        "t": usual["xl/sharedStrings.xml"],
        "xl/workbook.xml": "<left-over/>",
    }
    assert cells(zipped(parts)) == [["a", "007"]]


@pytest.mark.parametrize("main", ["word/document.xml", "xl/workbook.bin"])
def test_a_package_of_another_kind_is_not_called_damaged(main):
    with pytest.raises(InputError, match="cannot be read as a table"):
        cells(zipped({"_rels/.rels": links(officeDocument=main), main: "\0"}))


def test_a_style_with_alternatives_counts_once():
    parts = xlsx_parts({"S": [[('s="1"', "<v>1</v>"), ('s="2"', "<v>1</v>")]]}, formats=["000"])
    choice = '<AlternateContent><Choice><xf/></Choice><Fallback><xf numFmtId="9"/></Fallback>'
    styles = parts["xl/styles.xml"].replace("<xf/>", f"<xf/>{choice}</AlternateContent>")
    assert cells(zipped({**parts, "xl/styles.xml": styles})) == [["100%", "001"]]


def test_what_a_merge_covers_is_not_read():
    rows = [["A", "Spell", "old", "1"], ["B", "old", "old", "2"], ["C", "", "old"], ["", "old"]]
    merges = '<mergeCell ref="B1:C2"/><mergeCell ref="B3:C4"/>'
    block = 'table:number-columns-spanned="2" table:number-rows-spanned="2"'
    old = covered("old")
    lines = ods_row("A", ods_cell("Spell", block), old, "1") + ods_row("B", old, old, "2")
    lines += ods_row("C", bare(block), old) + ods_row("", old, old)
    expected = [{0: "A", 1: "Spell", 3: "1"}, {0: "B", 1: "Spell", 3: "2"}, {0: "C"}]
    for data in (xlsx({"S": sheet_xml(rows, merges)}), ods(S=lines)):
        assert [row.cells for row in sheet(data).rows] == expected


def test_a_merge_carries_a_hidden_value_down():
    rows = sheet_xml([["A", ('s="1"', "<v>0</v>")], ["B"]], '<mergeCell ref="B1:B2"/>')
    assert [row.stored for row in sheet(xlsx({"S": rows}, formats=["#"])).rows] == [{1: "0"}] * 2


def test_a_merge_of_the_whole_sheet_costs_only_its_filled_cells():
    rows = sheet_xml([[1] * 300] * 10, '<mergeCell ref="A1:XFD1048576"/>')
    with at_most_calls(300_000):
        assert cells(xlsx({"S": rows})) == [["1"]]


def test_ods_text_is_what_the_cell_shows():
    indented = "Roll\n      <text:span>again</text:span>"
    listed = "<text:h>a</text:h><text:list><text:list-item><text:p>b</text:p></text:list-item>"
    ruby = "<text:ruby><text:ruby-base>c</text:ruby-base><text:ruby-text>no</text:ruby-text>"
    row = ods_row(indented, bare("", f"{listed}</text:list>"), f"{ruby}</text:ruby>", "d\ne")
    drawn = f"<table:shapes><table:table>{ods_row('no')}</table:table></table:shapes>"
    assert cells(ods(S=drawn + row)) == [["Roll again", "a\nb", "c", "d\ne"]]


def test_an_ods_value_without_its_text_is_doubted_if_it_has_a_format():
    style = '<style:style style:name="padded" style:data-style-name="N100"/>'
    columns = '<table:table-column table:default-cell-style-name="padded"/>'
    values = ('office:value="7"', 'office:value-type="percentage" office:value="0.5"')
    values += ('office:boolean-value="true"', 'office:value-type="string" office:value="007"')
    (row,) = sheet(ods(S=style + columns + ods_row(*map(bare, values)))).rows
    assert list(row.cells.values()) == ["7", "50%", "TRUE", "007"]
    assert list(row.doubts) == [0] and "format is lost" in row.doubts[0].problem


@pytest.mark.parametrize("start", ["", "\ufeff<?xml version='1.0'?>\n<!-- saved -->\n"])
def test_flat_ods_needs_no_declaration_and_may_have_a_byte_order_mark(start):
    table = f"<table:table>{ods_row('a')}</table:table>"
    assert cells(f'{start}<office:document v="1">{table}</office:document>'.encode()) == [["a"]]


@settings(max_examples=60)
@given(st.integers(8, 5600), st.binary(min_size=1, max_size=4))
def test_a_damaged_binary_workbook_gives_rows_or_a_clear_error(at, noise):
    whole = (SAMPLES / "formats.xls").read_bytes()
    try:
        grids = read_grids(whole[:at] + noise + whole[at + len(noise) :], "deck", lambda row: 1)
    except InputError as error:
        assert error.place == "deck"
    else:
        assert all(text for each in grids for row in each.rows for text in row.cells.values())


def test_a_picture_placed_in_a_cell_is_not_called_a_formula():
    picture = ('t="e" vm="1"', "<v>#VALUE!</v>")
    with pytest.raises(InputError, match=r"row 2: in the column image, this cell holds a picture"):
        deck(xlsx({"S": [["name", "image"], ["A", picture]]}))
