from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.decks.tables.number_formats.cells import number_cell, text_cell
from dicepress.decks.tables.number_formats.codes import code_for

ACCOUNTING = '_("$"* #,##0.00_);_("$"* (#,##0.00);_("$"* "-"??_);_(@_)'
NOON = 45293.53125  # Tuesday 2 January 2024, 12:45
NUMBERS = {
    "General": {1: "1", 0.1 + 0.2: "0.3", -2 / 3: "-0.666666667", 1e-5: "0.00001", 1e15: "1E+15"},
    "general": {1.23456789e-7: "1.23457E-07", 123456789012: "123456789012"},
    '"Day "General': {4: "Day 4"},
    "+General;(General)": {2: "+2", -2: "(2)"},
    "@": {1.5: "1.5", -3: "-3"},
    "0": {2.5: "3", -2.5: "-3", -0.4: "0"},
    "0.00": {1.005: "1.01", 0.285: "0.29", 9.999: "10.00"},
    "000": {7: "007", 1234: "1234"},
    "(000) 000-0000": {5551234: "(000) 555-1234"},
    "#.##": {0.5: ".5", 2: "2", 0: ""},
    ".00": {12.5: "12.50"},
    "??0.0?": {1.5: "1.5"},
    "0,000": {7: "0,007", 1234567: "1,234,567"},
    '#,##0.00\\ "gold"': {1234.5: "1,234.50 gold"},
    '#,##0,,"M"': {1234567890: "1,235M"},
    "0.0%": {0.285: "28.5%"},
    "0%": {0.285: "29%"},
    '0"%"': {5: "5%"},
    '0"d6;"\\;': {2: "2d6;;"},
    "0 ★": {3: "3 ★"},
    "0_)*-": {3: "3"},
    "\\+0;\\-0;0": {2: "+2", -2: "-2", 0: "0"},
    "0;;": {2: "2", -2: "", 0: ""},
    "0;@": {-2: "-2"},
    '"yes";"no";"-"': {1: "yes", -1: "no", 0: "-"},
    ACCOUNTING: {1234.5: "$1,234.50", -2: "$(2.00)"},
    "[$€-407]0;[Red]-0": {3: "€3", -3: "-3"},
    "[Color10][$-1010409]0.0": {3: "3.0"},
    "0 [$kr-sv-SE]": {-3: "-3 kr"},
    '[=1]0" coin";0" coins"': {1: "1 coin", 0: "0 coins", -2: "-2 coins"},
    '[>=1E6]0.0,,"M";[>=1000]0.0,"k";0': {2.5e6: "2.5M", 1500: "1.5k", -7: "-7"},
    '[>5]0"a";0"b";0"c"': {6: "6a", -1: "1b", 2: "2c"},
    "[<10]0.0;0": {-2: "-2.0", 12: "12"},
    '[<0]"lose "0;0': {-2: "lose 2"},
    '[>100]0"!"': {101: "101!", 1.5: "1.5"},
    "# ?/?": {1.5: "1 1/2", -0.5: "-1/2", 2: "2", 0: "0", 0.999: "1"},
    "0 ??/??": {0.3125: "0 5/16"},
    "?/?": {1.5: "3/2", 2: "2/1"},
    '# ?/8" in"': {1.5: "1 4/8 in", 2: "2 in"},
    "0/10": {0.25: "3/10"},
    "0.00E+00": {12345: "1.23E+04", 0.00999999: "1.00E-02", 0: "0.00E+00"},
    "##0.0E+0": {12345: "12.3E+3", 0.5: "500.0E-3", 999_999: "1.0E+6"},
    "0.0e-0": {1500: "1.5e3"},
}
DATES = {
    "d-mmm": {NOON: "2-Jan"},
    "dd.mm.yyyy": {NOON: "02.01.2024", 1: "01.01.1900", 60: "29.02.1900", 61: "01.03.1900"},
    "[$-809]dddd\\ d\\ mmmm\\ yy;@": {NOON: "Tuesday 2 January 24"},
    "M/D h:MM": {NOON: "1/2 12:45"},
    "h:mm AM/PM": {NOON: "12:45 PM", 0: "12:00 AM"},
    "hh:mm:ss": {0.9999999: "00:00:00"},
    "m:ss.00": {90.125 / 86400: "1:30.13"},
    "[h]:mm": {1.5: "36:00", -0.25: "-6:00"},
    '[m]" min"': {0.0625: "90 min"},
    "[$-407]d. mmmm": {NOON: "2024-01-02 12:45:00"},
    "[$-F800]dddd, mmmm dd, yyyy": {45293: "2024-01-02"},
}


@pytest.mark.parametrize("code", NUMBERS)
def test_a_number_reads_as_the_sheet_shows_it(code):
    read = {value: number_cell(float(value), code)[:2] for value in NUMBERS[code]}
    assert read == {value: (text, None) for value, text in NUMBERS[code].items()}


@pytest.mark.parametrize("code", DATES)
def test_a_date_reads_as_the_sheet_shows_it_and_is_doubted(code):
    for value, text in DATES[code].items():
        cell = number_cell(float(value), code)
        assert cell.text == text and "like 1/2" in cell.doubt.problem


@pytest.mark.parametrize(
    ("number", "value", "text"),
    [
        *((9, 0.5, "50%"), (11, 1500, "1.50E+03"), (14, 45293, "2024-01-02"), (20, 0.5, "12:00")),
        *((40, -1234.5, "(1,234.50)"), (41, 0, "-"), (46, 2, "48:00:00"), (49, 7, "7")),
    ],
)
def test_built_in_formats(number, value, text):
    assert number_cell(float(value), code_for(number, {})).text == text


@pytest.mark.parametrize(
    "code",
    [
        *("[DBNum1]0", "[$-2000000]0", "0 pts", '0"open', "0;0;0;@;0", "[<0]0;[>9]0", "Auto"),
        *(code_for(44, {}), code_for(200, {}), "0" * 256),
    ],
    ids=lambda code: code[:20],
)
def test_a_format_that_is_not_understood_gives_the_bare_number_and_is_named(code):
    cell = number_cell(2.5, code)
    assert cell.text == "2.5" and code[:60] in cell.doubt.problem and not cell.doubt.fatal


@pytest.mark.parametrize(
    ("code", "text"),
    [('"<"@">"', "<a>"), ('0;0;0;"t:"@', "t:a"), (";;;", ""), ("0;;", "a"), (ACCOUNTING, "a")],
)
def test_text_takes_only_a_text_section(code, text):
    assert text_cell("a", code)[:2] == (text, None)


@settings(max_examples=60)
@given(st.decimals(-(10**9), 10**9, places=4), st.integers(1, 4))
def test_decimals_round_half_away_from_zero(typed, places):
    rounded = typed.quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0
    assert number_cell(float(typed), "#,##0." + "0" * places).text == f"{rounded:,f}"


@settings(max_examples=60)
@given(st.fractions(0, 1000, max_denominator=99))
def test_a_fraction_reads_back(fraction):
    assert sum(map(Fraction, number_cell(float(fraction), "# ??/??").text.split())) == fraction


CODES = [*'0#?.,%;/ "\\_*8ymdhs@', "E+", "[h]", "[<1]", "[$-409]", "AM/PM", "General", "[", "]"]


@settings(max_examples=200)
@given(st.floats(), st.lists(st.sampled_from(CODES), max_size=8).map("".join), st.booleans())
def test_any_format_gives_tidy_text(value, code, from_1904):
    for cell in (number_cell(value, code, from_1904), text_cell("a", code)):
        assert cell.text == cell.text.strip()
