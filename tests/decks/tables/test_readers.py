import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.decks.tables import archive, grid
from dicepress.decks.tables.encodings import decode
from dicepress.decks.tables.reading import read_grids
from dicepress.errors import InputError
from support.work import at_most_calls
from support.workbooks import ods, ods_cell, ods_row, sheet_xml, xlsx, xlsx_parts, zipped


def cells(data, encoding=None):
    first = read_grids(data, "deck", lambda row: "name" in row.cells.values(), encoding)[0]
    return [list(row.cells.values()) for row in first.rows]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Café, “Marée” – déjà vu"),
        ("cp1252", "Würfel, größer"),
        ("cp1252", "¿Dónde? Señor"),
        ("cp1250", "Żółć, rzuć kością jeszcze raz"),
        ("cp1250", "Řeka, hoď kostkou ještě jednou"),
        ("cp1254", "Işık, zarı değiştir"),
        ("cp1251", "Уголёк, бросьте кубик ещё раз и возьмите две карты"),
        ("cp1253", "Φωτιά, ρίξε ξανά το ζάρι και πάρε δύο κάρτες"),
        ("cp932", "ほのお, もう一度サイコロを振ってください"),
        ("mac-roman", "Café, Marée, dés échangés"),
    ],
)
def test_a_code_page_is_guessed_with_a_warning(encoding, text, caplog):
    assert decode(f"name,text\r\n{text}\r\n".encode(encoding), "deck.csv").split("\r\n")[1] == text
    assert "--encoding" in caplog.text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_needs_no_guess(encoding, caplog):
    assert cells("name\tqty\nCafé\t2".encode(encoding)) == [["name", "qty"], ["Café", "2"]]
    assert not caplog.text


def test_a_named_encoding_settles_it(caplog):
    assert cells("name\nЁж".encode("cp1251"), "cp1251") == [["name"], ["Ёж"]]
    assert not caplog.text
    for wrong in ("klingon", "rot13", "\0"):
        with pytest.raises(InputError, match="no encoding called"):
            decode(b"name", "deck.csv", wrong)


def test_one_foreign_line_in_utf8_is_named_and_not_turned_to_mojibake():
    with pytest.raises(InputError, match="line 4: this is not utf-8"):
        cells("name\nCafé\nMarée\n".encode() + "Thé\n".encode("cp1252"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('a, "b, c" ,d', ["a", "b, c", "d"]),
        ('"Go" he said,6" nail,"x ""y"""', ['"Go" he said', '6" nail', 'x "y"']),
        ('="007",Cafe\u0301,\u00a0b\u200b', ["007", "Café", "b"]),
    ],
)
def test_fields_as_typed_by_hand(line, expected):
    assert cells(f"name,b,c\n{line}".encode())[1] == expected


def test_an_unclosed_quote_swallows_no_rows():
    with pytest.raises(InputError, match=r"line 4: the quotation mark that opens \"Roll"):
        cells(b'name,text\nA,"two\nlines"\nB,"Roll again\nC,"x, y"\n')


@given(
    rows=st.lists(st.lists(st.text('ab ,;\t|"\né'), min_size=2, max_size=2), max_size=5),
    separator=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_the_csv_module_writes_is_read_back(rows, separator, ending, quoting):
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, quoting=quoting)
    writer.writerows([["name", "text"], *rows])
    tidied = [[grid.tidy(cell) for cell in row if grid.tidy(cell)] for row in rows]
    data = stream.getvalue().replace("\r\n", ending).encode()
    assert cells(data)[1:] == [row for row in tidied if row]


def test_rich_text_line_breaks_and_booleans():
    strings = "<si><r><t>Roll_x000D_\n</t></r><r><t>again</t></r><rPh><t>no</t></rPh></si>"
    row = [('t="s"', "<v>0</v>"), ('t="b"', "<v>1</v>"), ('t="str"', '<f>""</f><v></v>')]
    assert cells(xlsx({"S": [row]}, strings=strings)) == [["Roll\nagain", "TRUE"]]


def test_a_cell_merged_down_speaks_for_each_row():
    merged = '<mergeCells><mergeCell ref="B1:B2"/></mergeCells>'
    expected = [["A", "Spell"], ["B", "Spell"], ["C"]]
    assert cells(xlsx({"S": sheet_xml([["A", "Spell"], ["B"], ["C"]], merged)})) == expected
    spanned = ods_cell("Spell", 'table:number-rows-spanned="2"')
    assert cells(ods(S=ods_row("A", spanned) + ods_row("B") + ods_row("C"))) == expected


def test_ods_repeats_spaces_and_comments():
    note = "<table:table-cell><office:annotation><text:p>no</text:p></office:annotation>"
    note += '<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p>'
    twice = ods_cell("2", 'table:number-columns-repeated="2"')
    data = ods(S=ods_row(note + "</table:table-cell>", twice, repeats=2))
    assert cells(data) == [["a  b\nc", "2", "2"]] * 2


def test_a_stray_cell_in_the_farthest_corner_costs_nothing():
    far = '<worksheet><row r="1"><c r="A1"><v>1</v></c></row>'
    far += '<row r="1048576"><c r="XFD1048576"><v>2</v></c></row></worksheet>'
    assert cells(xlsx({"S": far})) == [["1"], ["2"]]


ENTITIES = '<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet>&a;</worksheet>'
WIDE = ods_cell("x", 'table:number-columns-repeated="16000"')
REFUSED = {
    "50,000 rows": lambda: b"name\n" + b"a\n" * 60_000,
    "50 MB": lambda: bytes(grid.MOST_BYTES + 1),
    "32,767 characters": lambda: b"name\n" + b"a" * 40_000,
    "1,000,000 filled cells": lambda: ods(S=ods_row(WIDE, repeats=10**6)),
    "16,384 columns": lambda: ods(S=ods_row(WIDE, WIDE)),
    "16,384 col": lambda: b"name" + b",a" * 17_000,
    "XML entities": lambda: xlsx({"S": ENTITIES}),
    "200,000 XML elements": lambda: xlsx({"S": "<w><row>" + "<c/>" * 300_000 + "</row></w>"}),
    "not a table": lambda: b"%PDF-1.4",
    "cannot be read as a table": lambda: zipped({"Index/Document.iwa": ""}),
    "damaged": lambda: xlsx({"S": [["name"]]})[:200],
    "has a password": lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_is_past_a_limit_or_no_table_is_refused_at_once(words):
    data = REFUSED[words]()
    with at_most_calls(3_000_000), pytest.raises(InputError, match=words):
        cells(data)


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MOST_UNPACKED", 1_000_000)
    with pytest.raises(InputError, match="1 MB when unpacked"):
        cells(xlsx({"S": "<w>" + " " * 1_000_000 + "</w>"}))


@settings(max_examples=150)
@given(st.data())
def test_a_mangled_workbook_gives_rows_or_a_clear_error(data):
    sheet = sheet_xml(
        [["name", 2], [('t="s"', "<v>0</v>"), ('s="1"', "<v>3</v>")]], '<mergeCell ref="A1:A2"/>'
    )
    parts = xlsx_parts({"S": sheet}, formats=["0%"], strings="<si><t>a</t></si>")
    name = data.draw(st.sampled_from(sorted(parts)))
    at = data.draw(st.integers(0, len(parts[name])))
    noise = data.draw(st.text('<>/"= 019-.eAnc', max_size=4))
    parts[name] = parts[name][:at] + noise + parts[name][at + data.draw(st.integers(0, 4)) :]
    try:
        grids = read_grids(zipped(parts), "deck.xlsx", lambda row: 1)
    except InputError as error:
        assert error.place == "deck.xlsx"
    else:
        assert all(text for each in grids for row in each.rows for text in row.cells.values())
