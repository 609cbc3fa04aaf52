"""Markdown as people write it, read into blocks. `said` writes those down again, in short."""

import base64
import logging
import pickle
from io import BytesIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from dicepress.book import blocks as b
from dicepress.book.inserts import Inserts
from dicepress.book.manuscript import read_manuscript
from dicepress.errors import InputError, faults_in
from dicepress.press.text import Effects
from support.plans import plan_of
from support.projects import project_with

PREAMBLE = "{% for n in range(9) %}\n{# {{ n }} #}\n{% endfor %}\n\n"  # four lines
Image.new("RGB", (200, 100), "teal").save(_file := BytesIO(), "PNG")
PNG = _file.getvalue()
LONG_PNG = base64.b64encode(PNG + bytes(200_000)).decode()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("markdown")
    pictures = {"content/g/a.png": PNG, "content/g/art/Screen Shot.png": PNG}
    plan = plan_of(project_with(folder, pictures), "djibouti")
    loader, files = plan.art_loader(), []

    def blocks_of(source):
        files.append(path := f"content/g/{len(files)}.md")
        (folder / path).write_bytes(source.encode())
        context = {"title": "Eels", "goal": "3. *x*"}
        return read_manuscript(plan, loader, path, context, Inserts(), "g")

    return blocks_of


def said(thing):
    match thing:
        case tuple():
            return " / ".join(map(said, thing))
        case b.Paragraph(spans, _, align):
            return "".join(map(span_said, spans)) + f" @{align}" * (align != "left")
        case b.Heading(level, text):
            return f"H{level} {said(text)}"
        case b.Listing(items, start):
            return f"{'ul' if start is None else start}({'; '.join(map(said, items))})"
        case b.Quote(kind, title, blocks, label):
            return (
                f"{label or kind or 'quote'}({said(title) + ': ' if title else ''}{said(blocks)})"
            )
        case b.Table(head, body):
            return f"table({'; '.join('|'.join(map(said, row)) for row in (head, *body))})"
        case b.Figure(picture):
            size = f"{picture.share:.0%}" if picture.share else f"{picture.width:.0f}mm"
            return f"figure({size} {picture.alt}: {said(picture.caption)})"
        case b.Code(lines):
            return f"code({'⏎'.join(lines)})"
        case b.Notes(notes):
            return f"notes({'; '.join(f'{n.number} {said(n.blocks)}' for n in notes)})"
    return type(thing).__name__


def span_said(span):
    if span.drawing:
        return f"icon({span.height:g})"
    effects = span.effects or Effects()
    marks = {"b": span.bold, "i": span.italic, "code": span.font == "code", "kbd": effects.key}
    marks |= {"s": effects.struck, "u": effects.underlined, "mark": effects.marked}
    marks |= {"sup": effects.script > 0, "sub": effects.script < 0}
    names = [name for name, on in marks.items() if on]
    names += [f">{span.link}"] if span.link and not effects.script else []
    text = span.text.replace("\n", "⏎")
    return f"{','.join(names)}‹{text}›" if names else text


READ = [
    # Rules, code and page breaks
    ("a\n\n---\n* * *\n<hr/>", "a / Rule / Rule / Rule"),
    (
        "```py\n[A] *b*\n\t<c>\n\n• d\n```\n\n    e\n     f",
        "code([A] *b*⏎    <c>⏎⏎• d) / code(e⏎ f)",
    ),
    ("<pre><code>a &lt;\n\n  b</code></pre>", "code(a <⏎⏎  b)"),
    ("```\n{{ x }} {#y <!-- z --> %%w%%\n```", "code({{ x }} {#y <!-- z --> %%w%%)"),
    ("~~~\n{% for c in cards %}{{ c }}\n~~~", "code({% for c in cards %}{{ c }})"),
    (
        "`{{cost}}` `{{ goal }}`\n\n    {{ x y }}",
        "code‹{{cost}}› code‹3. *x*› / code({{ x y }})",
    ),
    ("{% set n = 2 %}`{{ n }}{% if n %}!{% endif %}{{ 3|words }}`", "code‹2!three›"),
    *(
        (f"a\n{mark}\nb", "a / PageBreak / b")
        for mark in (
            *("\\newpage", "\\page", "\\pagebreak{}", "<!-- pagebreak -->", "\f"),
            *('<div class="page-break"></div>', '<div style="page-break-after: always;"/>'),
            *("<hr class=pagebreak>", "```{=latex}\n\\newpage\n```", "\\page\n\n\\page"),
        )
    ),
    ("\\newpage\n\na\n\n\\column\n\n\\newpage", "a"),
    ("a. \\newpage\nb\n## C ## {#c}", "a. / PageBreak / b / H2 C"),
    # Marks in a sentence
    ("~~a~~ ~b~ ==c== H~2~O 2^10^", "s‹a› s‹b› mark‹c› Hsub‹2›O 2sup‹10›"),
    (
        "~5 or ~9, 2~4/5~6, 2^3+2^4, a == b, $5 or $6",
        "~5 or ~9, 2~4/5~6, 2^3+2^4, a == b, $5 or $6",
    ),
    (":game_die: at 10:30:45 :nonesuch:", "🎲 at 10:30:45 :nonesuch:"),
    ("<B>a</B> <i>b *c*</i> <u>d</u> <del>e</del>", "b‹a› i‹b c› u‹d› s‹e›"),
    ("<kbd>P</kbd> x<sup>2</sup><sub>n</sub> <q>a</q>", "kbd‹P› xsup‹2›sub‹n› “a”"),
    ("a<br>b<br/>\nc</br>d&nbsp;&amp;&#x41;<br>", "a⏎b⏎c⏎d\xa0&A"),
    ("<b>never closed\n\nnext", "b‹never closed› / next"),
    ("if a<b and c>d, {R}{G} {X=2} [3][4] [a] (b)", "if a<b and c>d, {R}{G} {X=2} [3][4] [a] (b)"),
    ("$2 \\times \\text{fish} \\le 9$", "2 × fish ≤ 9"),
    ("`{{'a'}}{{7}}{#b#} {{ [1, 2]|listing }} {{1},{2}}`", "code‹a7 1 and 2 {{1},{2}}›"),
    ("a{#no space#}b {#- c -#} d{#e} f #} {{ 5 }}%% g %%", "abd 5%% g %%"),
    # Slips
    ("**a **b, **c:**3 and **d *e* **f", "b‹a ›b, b‹c:›3 and b‹d ›b,i‹e›b‹ ›f"),
    (r"2**3**4, a** or b**, \*\*c \*\*", "2b‹3›4, a** or b**, **c **"),
    ("2*3*4, 2*STR + 3*DEX, *4*th, *d6*", "2*3*4, 2*STR + 3*DEX, i‹4›th, i‹d6›"),
    ("1. x\n   a. y\n   b) z\n\n1.1 A\nb\n1.2 C", "1(x⏎a. y⏎b) z) / 1.1 A b⏎1.2 C"),
    ("seat\nA. Then", "seat A. Then"),
    ("| - [ ] | [x] |\n|-|-|\n\nHits: [ ] [ ] \\[ ]", "table(☐|☑) / Hits: ☐ ☐ [ ]"),
    ("Pay [X] gold", "Pay [X] gold"),
    ("*[VP]: Victory points", "b‹VP›: Victory points"),
    ("## A\n\n---\nb", "H2 A / b"),
    ("- - -\n\n\xa0\xa0\xa0\xa0a", "Rule / a"),
    # The tags of a web site's builder
    ("---\ntitle: 'Pike'\n---\n{{ page.title }}{{ site.baseurl }}", "Pike"),
    ("![]({{ 'a.png' | relative_url }})", "figure(0mm a: )"),
    ('{% hint style="info" %}\na\n{% endhint %}', "Info(a)"),
    ("{% highlight text %}\n*a*\n{% endhighlight %}", "code(*a*)"),
    ("{% set page = {'n': 2} %}{{ page.n }} `{{ site.a }}`", "2 code‹{{ site.a }}›"),
    # Footnotes come at the end of their section
    (
        "## A\nx[^n][^1] y^[Here.]\n\n---\n## B\nz[^N]\n\n[^1]: One\n\n    more.\n[^n]: N.",
        "H2 A / xsup‹1›sup‹,›sup‹2› ysup‹3› / notes(1 N.; 2 One / more.; 3 Here.) / Rule / "
        "H2 B / zsup‹1›",
    ),
    # Lists
    ("- [ ] a\n- [X] b\n1. [x] c", "ul(☐ a; ☑ b) / 1(☑ c)"),
    ("Take:\n•\ta\n•b\n◦ c\n\n• • •", "Take: / ul(a; b / ul(c)) / • • •"),
    ("\t●\ta\n\t●\tb\n\nc\n\n\t1.\td", "ul(a; b) / c / 1(d)"),
    ('<ol start="3"><li>a<li>b</li><ul><li>c</ul></ol>', "3(a; b / ul(c))"),
    ("- [ ]\n\na\n\n–\tb", "ul(☐ ) / a / ul(b)"),
    ("Net\n: Holds fish.", "quote(b‹Net›: Holds fish.)"),
    # Boxes
    ("> [!IMPORTANT]\n> a\n\n> [!warning] T\n> b", "important(a) / warning(T: b)"),
    ("> [!CAUTION]  \n> a\n\n> [!faq]- Why?\n> b", "caution(a) / FAQ(Why?: b)"),
    (":::tip Hint\na\n:::\n<aside>\n**b**\n\n</aside>", "tip(Hint: a) / note(b‹b›)"),
    ('!!! danger "T"\n    a', "Danger(T: a)"),
    ("<details>\n<summary>Q</summary>\n\n- a\n\nb</details>\n\nc", "quote(b‹Q›: ul(a) / b) / c"),
    ("<details><summary>Q</summary>\n\n## A\n</details>", "b‹Q› / H2 A"),
    ("{{note\n##### T\na {{pen,color:red b}}\n}}\n{{pageNumber 1}}", "note(H5 T / a b)"),
    ("> [!NOTE] " + "word " * 20 + "\n> more", "note(" + "word " * 20 + "more)"),
    ("<details>\n\n    a  b\n</details>", "quote(code(a  b))"),
    # What is read and left out
    ("---\ntitle: {{ x }}\ntags:\n- a\n\n---\nb", "b"),
    ("+++\ntitle = 1\n+++\nb", "b"),
    ("---\n\nWords.\n\n---\n", "Rule / Words. / Rule"),
    ("a <!-- {{ x }}\n\n## b --> c %%d%% \ne\n\n%%\nf\n\n%%\n[//]: # (g)", "a c e"),
    ("{::comment}a{:/comment}{% comment %}b{% endcomment %}c ^a1b2c3", "c"),
    (
        "## A {#goal}\nb {# gone #}\n## C {#it’s-1.:c .x k=v}",
        "H2 A / b / H2 C",
    ),
    ("a\n\n    {% macro m() %}b{% endmacro %}\n{{ m() }}", "a / b"),
    ("{#gone#}a{#gone} too #}{# {#x} #} b", "a b"),
    ("a\n{:.wide}\n\n[b]{.x} *c*{: .y}\n\n| d |\n|-|\n| e |\n{: .z }", "a / b i‹c› / table(d; e)"),
    ("{{ '{.x} ==a== :star: ^b^' }}", "{.x} ==a== :star: ^b^"),
    # No-break spaces
    (
        "##\xa0A\xa0{#a}\n-\xa0b\n\xa0\xa0-\xa0[\xa0]\xa0c\n\xa0\n1.\xa0d\xa0\xa0\ne",
        "H2 A / ul(b / ul(☐ c)) / 1(d⏎e)",
    ),
    (
        ">\xa0[!TIP]\xa0\n>\xa0a\n\n|\xa0b\xa0|\xa0\n|\xa0-\xa0|\n|5\xa0kg|",
        "tip(a) / table(b; 5\xa0kg)",
    ),
    ("\xa0\xa0\xa0\xa0a[^1]\n\n*\xa0*\xa0*\n[^1]:\xa0b", "asup‹1› / Rule / notes(1 b)"),
    (
        '![a](a.png\xa0"T")\n\n<img\xa0src="a.png"\xa0width="96">',
        "figure(0mm T: a) / figure(25mm a: )",
    ),
    # Headings
    ("\ufeff# Eels\r\nA\r\n===\r\nB\r\n---\r\n#\r\n##C\r\n<h4>D</h4>", "H1 A / H2 B / H2 C / H4 D"),
    ("# A\n### B\n#1 fan", "H2 A / H3 B / #1 fan"),
    ('<center>a</center>\n<p align="right">**b**\nc</p>', "a @centre / b‹b› c @right"),
    ('<div align="center">\n## A\n- b\n</div>\n\nc', "H2 A / ul(b) / c"),
    # Links
    (
        "[a](#-set-up) [b](#set-up-1)\n## 🎲 Set-up\n## Set-up",
        ">g/set-up‹a› >g/set-up-1‹b› / H2 🎲 Set-up / H2 Set-up",
    ),
    (
        '[a](#x) [b](#y) [c](#z)\n\n<a name="x"></a>\n## 1. Z {#y}',
        ">g/1-z‹a› >g/1-z‹b› >g/1-z‹c› / H2 1. Z",
    ),
    ("[[A b]] [[#A b|c]] [d](#tween)\n## A b", ">g/a-b‹A b› >g/a-b‹c› >tween‹d› / H2 A b"),
    (
        '[a][r] <a href="HTTP://x.org/a b">b</a>\n\n[r]: mailto:m',
        ">mailto:m‹a› >http://x.org/a%20b‹b›",
    ),
    ("* x\n{:toc}\n\n[TOC]\n## A", "ul(>g/a‹A›) / ul(>g/a‹A›) / H2 A"),
    ("[A\t7](#a)\n## A", ">g/a‹A› / H2 A"),
    # Pictures
    ('<img src="a.png" width="120" alt="An eel">', "figure(32mm An eel: )"),
    ("<p><a href=a.png><img src=./a.png?raw=true height=1in></a><br>b</p>", "figure(51mm a: ) / b"),
    (
        "![a](a.png){width=50%}\n![b|96](/a.png)\n![c](a.png =96x)",
        "figure(50% a: a) / figure(25mm b: b) / figure(25mm c: c)",
    ),
    (
        "![[Screen Shot.png|96]]\n![image](art/Screen Shot.png)",
        "figure(25mm Screen Shot: ) / figure(0mm image: )",
    ),
    (
        '2 <img src="a.png" style="height: 32px"> <img src="a.png" width=400> b',
        "2 icon(2) / figure(106mm a: ) / b",
    ),
    ("<figure><img src=a.png><figcaption>*b*</figcaption></figure>", "figure(0mm a: i‹b›)"),
    (
        f"# ![][i]\n\n[i]: <data:image/png;base64,{LONG_PNG}>",
        "figure(0mm picture: )",
    ),
    # Tables
    (
        "<table><caption>T</caption><tr><th colspan=2>a\n\n    <tr><td rowspan=2>b<td><p>c<p>d\n"
        "    <tr><td><ol><li>e<li>f</ol></table>",
        "b‹T› / table(a|; b|c⏎d; |1. e⏎2. f)",
    ),
    ("<table><tr><th>a<td>b</table>", "table(|; b‹a›|b)"),
    ("  A      B\n  ---- ---\n  a b   12\n  c      3\n\nd", "table(A|B; a b|12; c|3) / d"),
    ("+---+---+\n| A | B |\n+===+===+\n| a | b |\n|   | c |\n+---+---+", "table(A|B; a|b c)"),
    ("--------\nA   B\n--- ----\na   b\n    c\n\nd   e\n--------", "table(A|B; a|b c; d|e)"),
]


@pytest.mark.parametrize(("source", "expected"), READ, ids=[source[:30] for source, _ in READ])
def test_it_is_read_as_its_author_meant_with_no_warning(read, caplog, source, expected):
    assert said(read(source)) == expected
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("source", "expected", "warning"),
    [
        ("[a](other.md#b)", "a", '"other.md#b" leads nowhere in print'),
        ("[a](My rules.pdf)", "a", '"My rules.pdf" leads nowhere'),
        ("[a](#twean)", "a", 'Did you mean "#tween"'),
        ("[[Cards|a]]", "a", '"Cards" leads nowhere'),
        ("[a](javascript:alert(1))", "a", "leads nowhere"),
        ('<a href=" JavaScript:x" onclick="y">a</a>', "a", "leads nowhere"),
        ("![a](https://example.org/a.svg)", "a", "a build fetches nothing"),
        ("<blink>a <b>b</b></blink>", "a b‹b›", "<blink> cannot be printed"),
        ('<iframe src="a.png">a</iframe>', "a", "<iframe> cannot be printed"),
        ("<svg><g><text>a</text></g></svg>", "a", "<svg> cannot be printed"),
        ("<script>\n{{ b }}\n\n</script>a", "a", "<script> cannot be printed, so it is left out"),
        ("Ask <player>.", "Ask <player>.", "prints as typed"),
        ("[a][b]", "[a][b]", "prints as typed"),
        ("[a](#b", "[a](#b", "prints as typed"),
        ("<!-- a", "<!-- a", "has no -->"),
        ("$\\frac{1}{2}$", "$\\frac{1}{2}$", "formula"),
        ("| a | b |\n|---|\n| c |", "| a | b | |---| | c |", "prints as plain text"),
        ("| a | b |\n| c | d |", "| a | b | | c | d |", "Put a line like"),
        ("a{% include toc.html %}", "a", "for a web site's builder"),
        ('{{< note x="y" >}}a', "a", "for a web site's builder"),
        ('a<i class="fa-solid fa-heart"></i>', "a", '"fa-heart" is from a web font'),
        ("a[^1]", "a[^1]", "no line starts with [^1]:"),
        ("[^1]: a", "", "nothing cites the footnote"),
        ("[Attack]: 3", "", "leaves it out"),
        ("> [!RULLING] a", "Rulling(a)", 'Did you mean "ruling"'),
    ],
)
def test_what_cannot_print_leaves_its_words_and_one_warning(
    read, caplog, source, expected, warning
):
    with caplog.at_level(logging.WARNING):
        assert said(read(PREAMBLE + source)) == expected
    (message,) = caplog.messages
    assert ".md:5: " in message and warning in message


def lines_refused(read, source):
    with pytest.raises(InputError) as caught:
        read(source)
    return caught.value, [int(each.place.rpartition(":")[2]) for each in faults_in(caught.value)]


def test_all_of_a_files_faults_come_at_once_in_the_order_of_its_lines(read):
    source = (
        "---\na: b\n---\n<!--\n-->\n![a](gone.png) 龍\n\n{{ titel }} {{ 1 / 0 }}\n\n| a |\n|-|\n"
        "| b | c |\n\n{{ 1|nonesuch }}\n{{ “a” }}\n<p\nalign=left><img src=lost.png>"
        "\n\n```\na\n龜\n```"
    )
    error, lines = lines_refused(read, source)
    assert lines == [6, 6, 8, 8, 12, 14, 15, 17, 21]
    assert str(error).splitlines()[0] == f"{error.place}: {error.problem}"
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_a_flood_of_faults_is_cut_short(read):
    with pytest.raises(InputError, match="more faults than these 200") as caught:
        read("{{ nonesuch }}\n" * 300)
    assert len(faults_in(caught.value)) == 201


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("|a" * 3000 + "\n|" * 50, ":5: this table has too many columns"),
        ("<table>" + "<tr><td colspan=99>" * 1100, ":5: this table has too many columns"),
        ("> " * 30 + "deep\n", ":5: .* nested too deeply"),
        ("<ul><li>" * 30, ":5: .* nested too deeply"),
        ("{{ 'word ' * 50000 }}", ": .* 200,000 characters"),
        ("{{setings.finish}}", ':5: nothing here is called "setings"'),
        ("{# never closed", ":5: cannot read this template"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_past_a_limit_or_mistyped_is_refused_with_its_line(read, source, message):
    with pytest.raises(InputError, match=rf"\.md{message}"):
        read(PREAMBLE + source)


TAGS = "div b p table tr td ul li details summary h2 dl dt figure figcaption pre br img x"
MARKUP = [
    *("\n", "\n\n", " ", "    ", "\xa0", "## ", "- ", "- [ ] ", "•\t", "> ", "> [!TIP] ", "**"),
    *("\n```\n", "\n---\n", "\n\\page\n", "\n::: tip\n", "\n:::\n", "\n: ", "^[", "]", "==", "~~"),
    *(f"<{end}{name}>" for end in ("", "/") for name in TAGS.split()),
    "<img src=a.png width=300>",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(MARKUP), max_size=3).map("".join), max_size=7))
@example(["<table>", "<ul>", "<dl>", "<figure>"])
def test_no_mixture_of_markup_loses_a_word(read, marks):
    printed = said(read("".join(f"{mark}W{n}W\n" for n, mark in enumerate(marks))))
    assert [n for n in range(len(marks)) if f"W{n}W" not in printed] == []
