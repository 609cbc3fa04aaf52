"""Someone else's template cannot run for ever, fill the memory or reach the machine."""

import json
import subprocess
import sys
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from dicepress.errors import InputError
from dicepress.storage.files import Files
from dicepress.templating import budget
from dicepress.templating.templates import Templates
from support.projects import write_files


def doubling(first: str, step: str) -> str:
    return (
        f"{{% set ns = namespace(x={first}) %}}{{% for _ in range(90) %}}"
        f"{{% set ns.x = {step} %}}{{% endfor %}}{{{{ ns.x }}}}"
    )


LOOPS = "{% for a in range(99999) %}{% for b in range(99999) %}"
ENDS = "{% endfor %}{% endfor %}"
BIG = "{% set big = 'x' * 900000 %}"
RUNAWAYS = {
    "string": "{{ 'x' * 10**10 }}",
    "string, turned round": "{{ 10**10 * 'x' }}",
    "list": "{{ [0] * 10**10 }}",
    "power": "{{ 9 ** (9 ** 12) }}",
    "range": "{% for a in range(10**12) %}{% endfor %}",
    "center": "{{ 'x'|center(10**10) }}",
    "center by name": "{{ 'x'|center(width=10**10) }}",
    "center in map": "{{ ['x']|map('center', 10**10)|first }}",
    "ljust": "{{ 'x'.ljust(10**10) }}",
    "ljust on markup": "{{ ('x'|safe).ljust(10**10) }}",
    "ljust by attr": "{{ ('x'|attr('ljust'))(10**10) }}",
    "zfill": "{{ '1'.zfill(10**10) }}",
    "tabs": "{{ '\t'.expandtabs(2 * 10**9) }}",
    "bytes": "{{ (1).to_bytes(10**10, 'big') }}",
    "indent": "{{ ('a\n' * 9999)|indent(999999) }}",
    "percent": "{{ '%9999999999d' % 1 }}",
    "percent star": "{{ '%*d' % (2 * 10**9, 1) }}",
    "percent filter": "{{ '%.1999999999f'|format(1) }}",
    "percent by key": BIG + "{{ ('%(a)s' * 9999) % {'a': big} }}",
    "percent in a test": "{{ '%9999999999d' is odd }}",
    "percent in ordinal": "{{ '%9999999999d'|ordinal }}",
    "braces": "{{ '{:9999999999}'.format(1) }}",
    "nested braces": "{{ '{:{}}'.format(1, 10**10) }}",
    "replace": BIG + "{{ big|replace('x', big) }}",
    "replace method": BIG + "{{ big.replace('', big) }}",
    "join": BIG + "{{ big|join(big) }}",
    "join method": BIG + "{{ big.join(big) }}",
    "batch": "{{ [1]|batch(10**10, 0)|list }}",
    "slice": "{{ [1]|slice(10**10)|list }}",
    "round": "{{ 1|round(10**9, 'ceil') }}",
    "round a text": "{{ 'x'|round(10, 'ceil') }}",
    "sum of lists": "{{ range(50000)|batch(1)|sum(start=[]) }}",
    "strip": BIG + "{{ big.strip('y' * 900000 ~ 'x') }}",
    "doubling by ~": doubling("'x'", "ns.x ~ ns.x"),
    "doubling by +": doubling("[1]", "ns.x + ns.x"),
    "doubling by nesting": doubling("1", "[ns.x, ns.x]"),
    "doubling by tuples": doubling("1", "(ns.x, ns.x)"),
    "doubling by dict": doubling("1", "dict(a=ns.x, b=ns.x)"),
    "doubling by escapes": doubling("'\\\\'", "[ns.x]|string"),
    "squaring": doubling("3", "ns.x * ns.x"),
    "doubling by macro": "{% macro m(x) %}{{ x }}{{ x }}{% endmacro %}" + doubling("1", "m(ns.x)"),
    "doubling by varargs": "{% macro m() %}{{ m(varargs, varargs) }}{% endmacro %}{{ m() }}",
    "hoarding": BIG + doubling("1", "namespace(a=ns.x, b=big[1:])"),
    "empty loops": LOOPS + ENDS,
    "filtered loops": "{% for a in range(99999) %}{% for b in range(99999) if false %}" + ENDS,
    "output": LOOPS + "x" * 1000 + ENDS,
    "output kept": BIG + "{% set x %}" + LOOPS + "{{ big }}" + ENDS + "{% endset %}",
    "select": "{{ range(60000)|select('in', range(60000)|list)|list }}",
    "recursion": "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    "branching": "{% macro m(n) %}{% if n %}{% if m(n - 1) or m(n - 1) %}{% endif %}{% endif %}"
    "{% endmacro %}{{ m(60) }}",
    "recursive loop": "{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}",
    "include": "{% include 'content/a.md' %}",
    "import": "{% import 'content/a.md' as a %}",
    "extends": "{% extends 'content/a.md' %}",
    "brackets": "{{ " + "(" * 5000 + " }}",
    "many tags": "{{ 1 }}" * 20000,
}
_TRY_ALL = """
import itertools, json, resource, sys
from pathlib import Path
from dicepress.errors import InputError
from dicepress.storage.files import Files
from dicepress.templating import budget
from dicepress.templating.templates import Templates

resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
results = {}
for name, source in json.load(sys.stdin).items():
    Path("content/a.md").write_text("Fine.\\n" + source, encoding="utf-8")
    steps, place = itertools.count(), None
    budget.perf_counter = budget.thread_time = lambda: next(steps) * float(sys.argv[1])
    try:
        Templates(Files(Path())).render("content/a.md", {}, "markdown")
    except InputError as error:
        place = None if isinstance(error.__cause__, MemoryError) else error.place
    results[name] = place, next(steps)
print(json.dumps(results))
"""
STEPS = 3000  # that a template may take, on the tests' clock, which ticks whenever it is read
TICK = budget.SECONDS / STEPS


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    """In a process of its own, which has only 1 GB of memory."""
    pytest.importorskip("resource")
    folder = write_files(tmp_path_factory.mktemp("runaway"), {"content/a.md": ""})
    done = subprocess.run(
        [sys.executable, "-c", _TRY_ALL, str(TICK)],
        input=json.dumps(RUNAWAYS).encode(),
        cwd=folder,
        capture_output=True,
        check=True,
    )
    return json.loads(done.stdout)


@pytest.fixture
def counting_clock(monkeypatch):
    steps = count()
    for clock in ("perf_counter", "thread_time"):
        monkeypatch.setattr(budget, clock, lambda: next(steps) * TICK)


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_refused_within_its_steps_and_memory_with_its_file(outcomes, name):
    place, steps = outcomes[name]
    assert place in ("content/a.md:2", "content/a.md:3", "content/a.md")
    assert steps < 1.1 * STEPS


@pytest.mark.parametrize(("rounds", "cards"), [(10, 500), (STEPS // 10, 11)])
def test_a_slow_template_cannot_hide_among_many_cards(counting_clock, rounds, cards):
    templates, source, made = Templates(Files()), "{% for a in range(rounds) %}{% endfor %}.", 0
    with suppress(InputError):
        while made < 500:
            made += len(templates.render_string(source, {"rounds": rounds}, "card"))
    assert made == pytest.approx(cards, abs=1)


@pytest.mark.parametrize(
    "expression",
    [
        "''.__class__",
        "helper.args",
        "folder.read_text()",
        "sin.__globals__",
        "'{0.__class__}'.format(1)",
        "'{a-b.__class__}'.format(**{'a-b': 1})",
        "('{0.args}'|safe).format(helper)",
        "[helper]|map(attribute='args')|list",
        "items.append(1)",
        "items|random",
        "lipsum()",
        "helper",
    ],
)
def test_templates_reach_only_plain_data_and_repeat_exactly(expression):
    context = {"helper": partial(print, Path()), "folder": Path(), "items": [1]}
    with pytest.raises(InputError) as refusal:
        Templates(Files()).render_string("{{ " + expression + " }}", context, "here")
    assert refusal.value.place == "here"
