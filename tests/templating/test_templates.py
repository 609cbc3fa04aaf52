import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from dicepress.book.markdown.parser import parse_markdown
from dicepress.errors import Faults, InputError
from dicepress.storage.files import Files
from dicepress.templating.templates import Rendered, Templates
from support.projects import write_files


def say(source, escape="none", **context):
    return Templates(Files()).render_string(source, context, "here", escape)


def render(folder, files, **context):
    return Templates(Files(write_files(folder, files))).render("a.md", context, "markdown")


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        (
            "[0, 3, 13, 40, 45, 100, 101]|map('words')|join('/')",
            "zero/three/thirteen/forty/forty-five/one hundred/101",
        ),
        (
            "[1, 4, 12, 20, 23, 102, 111]|map('ordinal')|join('/')",
            "first/fourth/twelfth/twentieth/twenty-third/102nd/111th",
        ),
        ("1|plural('card')", "1 card"),
        ("0|plural('card')", "0 cards"),
        ("3|plural('life', 'lives', words=true)", "three lives"),
        ("[]|listing", ""),
        ("[1]|listing", "1"),
        ("[1, 4, 6]|listing('or')", "1, 4 or 6"),
        ("(6 / 11)|percent", "55%"),
        ("(6 / 11)|percent(1)", "54.5%"),
        (
            "[41, 60, 75, 120, 130]|map('duration')|join('/')",
            "41 minutes/1 hour/1¼ hours/2 hours/130 minutes",
        ),
        (
            "[8, 11, 110, 1, 'one', 'ace', 'hour']|map('an')|join('/')",
            "an 8/an 11/a 110/a 1/a one/an ace/an hour",
        ),
        ("'red beats Green'|sentence", "Red beats Green"),
        ("fraction(40, 216)", "5/27"),
        ("[sin(30), cos(90), sqrt(4), ceil(1.2), floor(1.8)]", "[0.5, 0.0, 2.0, 2, 1]"),
        ("'%.1f' % 2 ~ '{:>3}'.format('a') ~ '%02d'|format(3)", "2.0  a03"),
        ("{'values': [3, 2]}.values[0]", "3"),
        ("{'a': 7}.values()|list", "[7]"),
    ],
)
def test_wording(expression, text):
    assert say("{{ " + expression + " }}") == text


def test_svg_values_are_escaped_but_markup_and_macros_are_not():
    source = "{% macro m(x) %}<g>{{ x }}</g>{% endmacro %}{{ m(name) }}{{ [art, name]|listing }}"
    assert say(source, "svg", name="D&D <", art=Markup("<a/>")) == (
        "<g>D&amp;D &lt;</g><a/> and D&amp;D &lt;"
    )


@given(st.text("ab1 *_`[]()<>&;#|!~\\-+.=:^{}$%", min_size=1).map(str.strip).filter(bool))
def test_a_value_in_markdown_prints_as_typed(value):
    root = parse_markdown(Rendered(say("{{ value }}", "markdown", value=value)), Faults()).root
    assert [node.tag for node in root.walk()] == ["body", "p", "text"]
    assert root.words == value


def test_a_line_of_tags_vanishes_but_a_line_of_prose_keeps_its_end():
    source = "a\n  {% for n in [1, 2] %} {# why #}\n- {% if n %}{{ n }}{% endif %}\n{% endfor %}\nz"
    assert say(source) == "a\n- 1\n- 2\nz"


def test_each_line_of_output_knows_its_source(tmp_path):
    rendered = render(
        tmp_path,
        {
            "a.md": "{# two\nlines #}\n{% if false %}\nno\n{% endif %}\nsix\n"
            "{% for n in [1, 2] %}\neight\n{% endfor %}\n{{ long }}\n"
            "{% include 'b.md' %}\n{% if true -%}\n\n  fourteen\n{% endif %}",
            "b.md": "one\ntwo\n",
        },
        long=Markup("ten\nten"),
    )
    places = [place.rpartition("/")[2] for place in rendered.places()]
    assert rendered.text == "six\neight\neight\nten\nten\none\ntwo\nfourteen\n"
    assert places[:8] == [f"a.md:{n}" for n in (6, 8, 8, 10, 10)] + ["b.md:1", "b.md:2", "a.md:14"]
    assert rendered.place(2).endswith("a.md:8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{{ setings.finish }}", 'Did you mean "settings"?'),
        ("{{ settings.finsh }}", 'Did you mean "finish"?'),
        ("{{ [settings.finsh] }}", 'Did you mean "finish"?'),
        ("{{ 3|word }}", 'Did you mean "words"?'),
        ("{% if settings %}{{ 3|word }}{% endif %}", 'Did you mean "words"?'),
        ("{{ 3|plural(“card”) }}", "curly quotes"),
        ("{% iff %}", "unknown tag 'iff'"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ sqrt }}", "needs brackets"),
        ("{% include 'b.nd' %}", 'Did you mean "b.md"?'),
        ("{% include '../b.md' %}", "outside the project"),
    ],
)
def test_errors_name_the_line_and_the_cure(tmp_path, line, message):
    files = {"a.md": "{% if true %}\none\n{% endif %}\n" + line + "\nfive", "b.md": ""}
    with pytest.raises(InputError) as error:
        render(tmp_path, files, settings={"finish": 30})
    assert error.value.place.endswith("a.md:4")
    assert message in error.value.problem


def test_an_error_in_an_imported_macro_names_that_file(tmp_path):
    files = {
        "a.md": "{% from 'b.md' import m %}{{ m() }}",
        "b.md": "{% macro m() %}\n{{ nothing }}{% endmacro %}",
    }
    with pytest.raises(InputError, match=r"b\.md:2: "):
        render(tmp_path, files)


def test_an_edit_two_imports_deep_is_seen_and_recorded(tmp_path):
    files = {
        "a.md": "{% import 'b.md' as b %}{{ b.word }}",
        "b.md": "{% import 'c.md' as c %}{% set word = c.word %}",
    }
    for word in ("old", "new"):
        own = Files(write_files(tmp_path, files | {"c.md": f"{{% set word = '{word}' %}}"}))
        assert Templates(own).render("a.md", {}, "none").text == word
        assert own.asked == {"a.md", "b.md", "c.md"}


def test_a_value_of_none_is_told_to_be_tested_first():
    with pytest.raises(InputError, match=r'"win" of something that is none.*\{% if odds %\}'):
        say("{{ odds.win[0] }}", odds=None)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "{% if 0 %}{{ 1 is evn }}{% else %}\n{{ 1 is od }}{% endif %}",
            "^t:2: .*No test named 'od'",
        ),
        ("{% macro m() %}{{ 1 }}\n{{ 2 }} {{ x }}\n{{ 3 }}{% endmacro %}{{ m() }}", '^t:2: .*"x"'),
        ("\n{{ ['" + "x" * 1_000_001 + "'] }}", "^t:2: .*past the limit"),
        ("{% for _ in range(99) %}\n{% set a = ['" + "x" * 900_000 + "'] %}{% endfor %}", "in all"),
        ("{{ known }}", '^t:1: nothing here is called "known"'),
    ],
    ids=["test", "macro", "large list", "repeated list", "helper"],
)
def test_the_compilers_shortcuts_keep_each_error_and_its_line(source, message):
    with pytest.raises(InputError, match=message):
        Templates(Files()).render_source(source, {}, "t", "none")
