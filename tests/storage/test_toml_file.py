import pytest

from dicepress.errors import InputError
from dicepress.storage.files import Files
from dicepress.storage.toml_file import read_toml
from support.projects import write_files

TRICKY = '''\
note = """
[piece]
size = 0
"""
rows = [  # ] size = 0
    ["]"],
]
[[piece]]
size = 1
[[piece]]  # the second
"a.b = c" = 2
art.file = 'x'
[[piece.face]]
inline = { deep = true }
'''


def table(folder, text):
    return read_toml(Files(write_files(folder, {"a.toml": text})), "a.toml")


def test_every_key_knows_its_line(tmp_path):
    top = table(tmp_path, TRICKY)
    first, second = top.tables("piece")
    places = [
        top.place("rows"),
        first.place("size"),
        second.place("absent"),
        second.place("a.b = c"),
        second.table("art").place("file"),
        second.tables("face")[0].table("inline").place("deep"),
    ]
    assert [int(place.rpartition(":")[2]) for place in places] == [5, 9, 10, 11, 12, 14]


@pytest.mark.parametrize(
    ("value", "getter", "message"),
    [
        ("3", "text", "must be text in quotes, not 3"),
        ("true", "integer", "must be a whole number, not true"),
        ("nan", "number", "must be an ordinary number"),
        ('"yes"', "flag", "must be true or false"),
        ('["a", 1]', "texts", "must be a list of texts"),
        ("1", "table", r"headed \[key\]"),
        ("{}", "tables", r"headed \[\[key\]\]"),
    ],
)
def test_a_value_of_the_wrong_type_is_refused(tmp_path, value, getter, message):
    with pytest.raises(InputError, match=rf"a\.toml:2: key .*{message}"):
        getattr(table(tmp_path, f"\nkey = {value}"), getter)("key")


def test_a_missing_key_needs_a_default(tmp_path):
    found = table(tmp_path, "\ntitel = 'x'")
    assert found.integer("count", None) is None
    with pytest.raises(InputError, match='"count" is missing'):
        found.integer("count")
    with pytest.raises(InputError, match=r':2: "titel" should be "title"'):
        found.text("title")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("holds = “bouts”", "curly quotes"),
        ('holds = "bouts”', "curly quotes"),
        ("holds = ‘bouts’", "curly quotes"),
        ("holds = bouts", "need straight quotes"),
        ("faces = [win, lose]", "need straight quotes"),
        ('holds = "bouts', "not closed"),
        ("stack = True", "small letters"),
        ("holds: 4", "not a colon"),
        ("holds == 4", "single ="),
        ("holds =", "missing"),
        ("holds 4", "key = value"),
        ("after hit = 4", "no spaces"),
        ("holds = 045", "leading 0"),
        ("holds = 45;", "take away"),
        ("holds = 45 points", "no unit"),
        ("holds = 45 // why", "starts with #"),
        ("; why", "starts with #"),
        ("values = 3, 2", "square brackets"),
        ("values = [3 2]", "lacks a comma"),
        ("holds =\u00a045", "no-break space"),
        ("holds = −4", "minus sign"),
        ("holds ＝ 4", "fullwidth equals"),
        ('file = "decks\\cards.csv"', "use / instead"),
        ("[numero", "closing bracket"),
        ("[six out of six]", "hyphens"),
        ("finish = 45", "given twice"),
        ("[tween]", "given twice"),
    ],
)
def test_a_slip_of_typing_gets_its_line_and_its_cure(tmp_path, line, advice):
    with pytest.raises(InputError, match=rf"a\.toml:3: .*{advice}"):
        table(tmp_path, f"[tween]\nfinish = 30  # “fine” here\n{line}\n")


@pytest.mark.parametrize(
    "text", ["a" + ".a" * 100_000 + "=1", "a=" + "[" * 100_000, "a=" + "9" * 9000], ids=range(3)
)
def test_absurd_nesting_and_length_are_refused(tmp_path, text):
    with pytest.raises(InputError, match="too deeply, or too long"):
        table(tmp_path, text)
