"""The manual's commands run, its links lead somewhere, and its reference is whole."""

import re
import shlex

import click
import pytest

import dicepress
from dicepress.cli.main import SUMMARIES
from dicepress.cli.main import dicepress as group
from dicepress.templating import budget
from support.builds import ROOT, run

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
PAGES["samples/README.md"] = ROOT / "samples/README.md"
NOT_OURS = ("make", "pipx", "uv")


def read(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh") and p != "tutorial.md"])
def test_the_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            monkeypatch.chdir(*arguments)
        elif program not in NOT_OURS:
            result = run(*arguments)
            assert (program, result.exit_code) == ("dicepress", 0), f"{line}\n{result.stderr}"


def test_the_python_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("".join(blocks("python.md", "python")))
    assert (tmp_path / "handout/kit.pdf").exists()
    assert "0.568747364" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("odds.md", "odds djibouti --vs cards=8"),
        ("tuning.md", "tune numero --try points_per_die=2..8 --minutes 3"),
        ("worked-examples.md", "transcript tween --rolls 2,4,6,1"),
    ],
)
def test_the_output_shown_is_what_the_command_prints(page, command):
    (shown,) = blocks(page, "text")
    assert f"dicepress {command}\n" in blocks(page, "sh")
    assert shown in run(*command.split()).stdout


def test_the_smallest_deck_prints_with_the_smallest_template(tmp_path):
    (tmp_path / "mine.csv").write_text(blocks("decks.md", "csv")[0], encoding="utf-8")
    (tmp_path / "card.svg").write_text(blocks("card-templates.md", "svg")[0], encoding="utf-8")
    result = run("cards", str(tmp_path / "mine.csv"), "--template", str(tmp_path / "card.svg"))
    assert "5 cards" in result.stdout


def test_the_short_chapter_builds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chapter = tmp_path / "content/tween/rules.md"
    chapter.parent.mkdir(parents=True)
    chapter.write_text(blocks("chapters.md", "markdown")[0], encoding="utf-8")
    result = run("build", "--game", "tween", "--only", "rulebook")
    assert result.exit_code == 0, result.stderr


def test_the_limits_on_templates_are_the_true_ones():
    for limit in (f"{budget.SECONDS} s", f"{budget.LARGEST_VALUE:,}", f"{budget.LARGEST_TOTAL:,}"):
        assert limit in read("limits.md")


def test_the_reference_has_every_command_and_option():
    text, context = read("reference.md"), click.Context(group)
    options = {p.opts[0] for name in SUMMARIES for p in group.get_command(context, name).params}
    assert set(re.findall(r"--[a-z][a-z-]+", text)) == {o for o in options if o.startswith("--")}
    assert [name for name in SUMMARIES if f"`{name}`" not in text] == []


def test_every_public_name_is_documented():
    assert [name for name in dicepress.__all__ if f"`{name}" not in read("python.md")] == []


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", read("README.md")))
    assert linked == {path.name for path in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(?s)(`+).*?\1", "", read(page))  # a link inside code is an example
    for target, anchor in re.findall(r"\]\((?!https://)([^)#]*)#?([^)]*)\)", prose):
        file = PAGES[page].parent / target if target else PAGES[page]
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
