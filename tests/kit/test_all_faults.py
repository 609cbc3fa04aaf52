"""One refusal lists the faults of every key, row and file."""

import re

import pytest

import dicepress
from dicepress.errors import MOST_FAULTS, InputError
from dicepress.project.project import open_project
from support.decks import cards, png
from support.projects import project_with, write_files

LONG = "long words " * 200
FILES = {
    "content/kit.toml": 'games = ["tween"]\nlanguage = 3\ncolor = 1\n[print]\npaper = "a9"\n'
    'bleed = 99\n[[decks]]\nfile = 3\nskip = "a"\n[[decks]]\nfile = "deck.csv"\n',
    "content/rules.toml": "finish = 3\n[tween]\nfinish = 0\nfnish = 3\n[twen]\na = 1\n",
    "content/tween/pieces.toml": '[[pieces]]\nkind = "cube"\nnmae = "a"\ncount = -1\nspares = "x"\n'
    '[[pieces]]\nkind = "cub"\n[[pieces]]\nkind = "cube"\nname = "sound"\n',
    "content/tween/rules.md": "{{ odds.players }}\n\n{{ nope }}\n\n![](gone.png)\n",
    "content/tween/summary.md": "",
    "templates/theme.toml": '[sizes]\nbody = -1\nsmall = "x"\n[colours]\na = "zz"\n',
    "deck.csv": "name,qty,colour\nA,two,\nB,1,blurple\n",
}


def places(message):
    return re.findall(r"(?m)^(?:Error: )?\S*?([\w.]+?)(?::|, line )(\d+): ", str(message))


def test_bad_settings_hide_no_other_key_chapter_or_deck(tmp_path):
    write_files(tmp_path, FILES)
    with pytest.raises(InputError) as caught:
        dicepress.build(project=tmp_path, out=tmp_path / "out", only=["rulebook", "deck"])
    lines = {
        "kit.toml": (3, 2, 5, 6, 8, 9),  # the first is the one that stopped the reading
        "rules.toml": (1, 3, 4, 5),
        "theme.toml": (2, 3, 5),
        "pieces.toml": (3, 4, 5, 7),
        "rules.md": (3, 5),
        "deck.csv": (2, 3),
    }
    assert places(caught.value) == [(file, str(n)) for file, own in lines.items() for n in own]
    assert not (tmp_path / "out").exists()


def test_a_misspelt_key_is_not_also_called_missing(tmp_path):
    game = 'titel = "Tween"\nseconds_a_turn = 0\nvariants = ["finish=0", "a=1"]\n'
    with pytest.raises(InputError) as caught:
        project_with(tmp_path, {"content/tween/game.toml": game})
    assert [line for _, line in places(caught.value)] == ["1", "2", "3", "3"]


def test_a_file_of_nothing_but_faults_gives_a_bounded_list(tmp_path):
    write_files(tmp_path, {"content/kit.toml": "".join(f"k{n} = 1\n" for n in range(1000))})
    with pytest.raises(InputError, match="more faults than") as caught:
        open_project(tmp_path)
    assert len(places(caught.value)) == MOST_FAULTS


def test_every_bad_row_of_a_deck_is_listed(tmp_path):
    table = (
        "name,qty,colour,image,text\nA,two,,,\nB,1,blurple,gone.png,\nC\U000f0000,1,,,\n"
        f"D,1,,a.png,{LONG}\nE,1,,a.png,sound\nF,1,,a.png,{LONG}\n,1,,,x\nG,1,,,#REF!\n"
    )
    result = cards(tmp_path, table, files={"a.png": png("red")})
    assert result.exit_code and not list(tmp_path.glob("*.pdf"))
    assert [int(line) for _, line in places(result.stderr)] == [2, 3, 3, 4, 5, 7, 8, 9]


def test_the_search_stops_among_very_long_texts_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("dicepress.decks.faces._MOST_REFUSED", len(LONG) * 1.5)
    result = cards(tmp_path, "name,text\n" + f"A,{LONG}\n" * 5)
    assert [line for _, line in places(result.stderr)] == ["2", "3", "3"]
    assert "there may be more faults" in result.stderr


def test_a_fault_in_a_template_is_listed_once(tmp_path):
    svg = '<svg width="63mm" height="88mm"><text>{{ name }} {{ name.a.b }}</text></svg>'
    result = cards(tmp_path, "name,qty\nA,1\nB,1\nC,x\n", files={"card.svg": svg})
    assert [file[-3:] for file, _ in places(result.stderr)] == ["csv", "svg"]
