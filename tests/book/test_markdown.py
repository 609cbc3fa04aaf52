import pytest

from dicepress.book.markdown import parse_markdown
from dicepress.errors import InputError
from dicepress.storage.files import Files
from dicepress.templating.templates import Templates

PREAMBLE = "{% for n in range(9) %}\nLine {{ n }}.\n{% endfor %}\n\n"  # four lines, and ten printed


def parse(source):
    templates = Templates(Files())
    return parse_markdown(templates.render_source(PREAMBLE + source, {}, "rules.md", "markdown"))


def test_what_authors_write_is_kept_with_its_true_line():
    tree = parse(
        "## Head\n\n- *a*\n  1. **b**\n\n> a < b\n> [c](#d)\n> ![e](f.png)\n\n| g |\n| - |\n| h |\n"
    )
    lines = {node.type: node.meta["place"] for node in tree.walk(include_self=False)}
    expected = {"heading": 5, "em": 7, "ordered_list": 8, "link": 11, "image": 12, "td": 16}
    assert {kind: lines[kind] for kind in expected} == {
        kind: f"rules.md:{line}" for kind, line in expected.items()
    }


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("<div>\n", 5, "HTML"),
        ("One\ntwo <player>\n", 6, "HTML"),
        ("```\ncode\n```\n", 5, "code block"),
        ("Text\n\n    code\n", 7, "four spaces"),
        ("***\n", 5, "horizontal rule"),
        ("a\nb\n~~c~~\n", 7, "struck-out"),
        ("a[^1]\n\n[^1]: b\n", 5, "footnote"),
        ("a\n![b](Screen Shot.png)\n", 6, "spaces between < and >"),
        ("![b](file:///b.png)\n", 5, "picture or link cannot be read"),
        ("![[b.png]]\n", 5, "picture or link cannot be read"),
        ("| a |\n| - |\n| [*b*](#set up) |\n", 7, "picture or link cannot be read"),
        ("[b](#c\n", 5, "picture or link cannot be read"),
        ("[b][undefined]\n", 5, "picture or link cannot be read"),
        ("- a\n- [ ] b\n", 6, "tick box"),
        ("| a |\n| - |\n| b |\n| c | d |\n", 8, "more cells"),
        ("|a" * 3000 + "\n" * 50, 5, "too many columns"),
        ("> " * 30 + "deep\n", 5, "nested too deeply"),
    ],
)
def test_anything_else_is_refused_with_its_true_line(source, line, message):
    with pytest.raises(InputError, match=message) as error:
        parse(source)
    assert error.value.place == f"rules.md:{line}"


def test_a_path_with_spaces_and_a_defined_reference_are_read():
    tree = parse("![a](<Screen Shot.png>) [b][c]\n\n[c]: #d\n")
    assert [node.attrs for node in tree.walk(include_self=False) if node.attrs] == [
        {"src": "Screen%20Shot.png", "alt": ""},
        {"href": "#d"},
    ]


@pytest.mark.parametrize("source", ["[3][4]", "[a] (b)", "Win![sic]", "\\[a](b c)", "`[a](b c)`"])
def test_other_brackets_print_as_typed(source):
    assert parse(source)[-1][0][0].content == source.strip("\\`")


def test_an_endless_chapter_is_refused():
    with pytest.raises(InputError, match=r"rules\.md: .* 200,000 characters"):
        parse("{{ 'word ' * 50000 }}")
