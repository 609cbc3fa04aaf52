"""Whatever a file holds, its reader gives a result or a clear error."""

import random
import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.book.markdown.parser import parse_markdown
from dicepress.errors import Faults, InputError
from dicepress.press.theme import read_theme
from dicepress.project.project import open_project
from dicepress.storage.decoding import decode
from dicepress.storage.files import Files
from dicepress.storage.toml_lines import key_lines
from dicepress.templating.templates import Templates
from support.projects import default_project, write_files

VALUES = [
    *("0", "-1", "1.5", "nan", "inf", "true", "0x" + "f" * 5000, "2024-01-02", "''", "'a.b=c'"),
    *("[]", "[1, 2]", "[[1], {}]", "['', '']", "['\\']", "{}", "{a = 1}", "'{{ x'", '"\\u0000"'),
]
SCRAPS = [*"[]{}=.,#\"'\\\n\t é“<>*_|`!-", '"""', "{{", "}}", "{%", "%}", "[[", "](", "\n\n    "]
KIT = (
    "format = 1\ntitle = 'T'\nlanguage = 'en'\ngames = ['tween']\n[print]\npaper = 'a4'\n"
    "ink = 'low'\noffset = [0, 0]\nbleed = 0\n[[decks]]\nfile = 'a.csv'\ncolumns = {name = 'a'}\n"
)
CHAPTER = (
    "## A\n{% for n in range(2) %}\n- *b* {{ n|plural('c') }}\n  1. [d](#e) ![f](g.png)\n"
    "{% endfor %}\n\n> h\n\n| i | j |\n| - | - |\n| k | l |\n"
)


def mangled(text, chance):
    """The text with a value swapped, or with a few scraps typed over it."""
    lines = [line for line in text.split("\n") if not line.startswith("# ")]
    keyed = [index for index, line in enumerate(lines) if " = " in line]
    if keyed and chance.random() < 0.6:
        index = chance.choice(keyed)
        lines[index] = f"{lines[index].partition(' = ')[0]} = {chance.choice(VALUES)}"
        return "\n".join(lines)
    text = "\n".join(lines)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(SCRAPS) + text[at + chance.randint(0, 3) :]
    return text


@pytest.mark.parametrize(
    "path",
    ["content/rules.toml", "content/kit.toml", "content/tween/game.toml", "templates/theme.toml"],
)
def test_any_toml_file(tmp_path, path):
    chance = random.Random(path)
    clean = {path: Files().read_text(path), "content/kit.toml": KIT}
    for _ in range(100):
        write_files(tmp_path, clean | {path: mangled(clean[path], chance)})
        try:
            project = open_project(tmp_path)
            read_theme(project.files)
            for entry in project.games.values():
                entry.context()
        except InputError as error:
            assert path in error.place


def test_any_chapter():
    chance = random.Random(1)
    for _ in range(200):
        try:
            source = mangled(CHAPTER, chance)
            with Faults() as faults:
                rendered = Templates(Files()).render_markdown(source, {}, "rules.md", faults)
                parse_markdown(rendered, faults)
        except InputError as error:
            assert 1 <= int(error.place.removeprefix("rules.md:")) <= source.count("\n") + 1


def test_lines_are_found_for_the_keys_of_any_valid_toml():
    chance = random.Random(2)
    for _ in range(1500):
        text = mangled(KIT, chance)
        with suppress(tomllib.TOMLDecodeError):
            assert set(tomllib.loads(text)) == {path[0] for path in key_lines(text)}


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]), st.binary())
def test_any_bytes(mark, data):
    with suppress(InputError):
        assert "\r" not in decode(mark + data, "a")


@given(
    st.lists(st.sampled_from(["..", ".", "/", "\\", "content", "kit.toml", "\0", "\ud800", ":"]))
)
def test_any_path(parts):
    with suppress(InputError):
        assert Files().read_bytes("".join(parts)) == Files().read_bytes("content/kit.toml")


@given(st.sampled_from(["", "tween.", "tween.finish=", "in-and-out.values="]), st.text())
def test_any_set(start, rest):
    try:
        assert default_project(start + rest).entry("tween").settings["finish"] in range(10, 101)
    except InputError as error:
        assert error.place.startswith("--set")
