"""`diff` names the pieces that look different, and changes.pdf holds just those."""

import json
import re
import shutil

import pytest

from support.builds import build, manifest, run
from support.cutting import alike, cut_out, outlines_on, sides_in
from support.pdfs import page_sizes, page_texts, text_of
from support.projects import write_files
from support.tags import faults

OTHERS = "Djibouti|In and Out|Six out of Six|Towerdice|Numero|Icarus|Branch"
DECK = {
    "content/kit.toml": 'format = 1\n[[decks]]\nname = "Fleet"\nfile = "cards.csv"\n',
    "cards.csv": "name,text,qty,back\nSloop,Sail one.,2,back.svg\nKetch,Sail two.,1,back.svg\n"
    "Yawl,Sail three.,1,back.svg\n",
    "back.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><circle r="3"/></svg>',
}


def diff(folder):
    result = run("diff", folder / "old", folder / "new", "--out", folder, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout), (folder / "changes.pdf").read_bytes()


def rebuilt(folder, *options):
    """Sets the last build aside as the old one. Building in its place uses its cache."""
    shutil.copytree(folder / "new", folder / "old")
    return build(folder / "new", *options)


def test_a_shorter_tween_reprints_its_mat_and_its_card_alone(tmp_path):
    build(tmp_path / "new")
    rebuilt(tmp_path, "--set", "tween.finish=24")
    found, pdf = diff(tmp_path)
    assert found["settings"] == [{"game": "tween", "key": "finish", "old": 30, "new": 24}]
    assert found["reprint"] == found["discard"] == ["tween-track-1", "tween-reference-1"]
    assert [each["game"] for each in (*found["odds"], *found["marks"])] == ["tween", "tween"]
    assert {each["game"] for each in found["sentences"]} == {"tween", None}

    told, sheet = page_texts(pdf)
    assert not re.search(OTHERS, told + sheet) and not re.search(r"--|dicepress|\.pdf", told)
    assert "To fold and glue" not in told
    assert "The finishing line, in points 30 24" in told
    assert "Replace these pieces: Tween score track; Tween reference card." in told
    assert f"edition is {found['marks'][0]['new']}" in told and found["marks"][0]["new"] in sheet
    assert page_sizes(pdf) == [(210, 297)] * 2 and faults(pdf) == []
    printed = [cut_out(pdf, 2, outline) for outline in outlines_on(pdf, 2)]
    for side in manifest(tmp_path / "new")["pieces"]:
        if side["id"] in found["reprint"]:
            own = (tmp_path / "new" / side["file"]).read_bytes()
            assert any(alike(cut_out(own, side["page"], side["outline"]), p) for p in printed)

    pages = {each["file"]: each["new"] for each in found["pages"]}
    for file in ("rulebook.pdf", "one-sheet.pdf"):
        old, new = (page_texts((tmp_path / each / file).read_bytes()) for each in ("old", "new"))
        assert pages[file] == [n for n, text in enumerate(new, 1) if text not in old]

    said = run("diff", tmp_path / "old", tmp_path / "new", "--out", tmp_path).stdout
    assert "tween.finish: 30 → 24" in said and not re.search(OTHERS, said)
    assert "- First to 30 wins.\n      + First to 24 wins." in said
    assert re.search(r"First player wins +51\.1% → 51\.2%", said)
    assert (tmp_path / "changes.pdf").read_bytes() == pdf


def test_the_pieces_to_reprint_are_those_that_no_old_piece_looks_like(tmp_path):
    parts = "djibouti-cards", "in-and-out-counters", "icarus-die", "branch-counters"
    options = [word for part in parts for word in ("--only", part)]
    changes = "djibouti.cards=10", "in-and-out.values=3,1", "branch-of-fate.counters=13"
    changes += ("icarus.faces=win,win,win,lose,dump,dump,steal,steal",)
    build(tmp_path / "new", *options)
    rebuilt(tmp_path, *options, *(word for each in changes for word in ("--set", each)))
    spare, lacking = list(sides_in(tmp_path / "old").values()), []
    for name, sides in sides_in(tmp_path / "new").items():
        same = (n for n, old in enumerate(spare) if all(map(alike, old, sides)))
        if (at := next(same, None)) is None:
            lacking.append(name)
        else:
            del spare[at]
    found, pdf = diff(tmp_path)
    assert found["reprint"] == lacking and len(found["discard"]) == len(spare)
    assert {"djibouti-card-9", "djibouti-card-10"} < set(lacking)
    assert "Add these pieces: 2 × Djibouti card." in text_of(pdf)
    assert "To fold and glue a new piece" in text_of(pdf)


@pytest.mark.parametrize(("sides", "pages"), [("fold", 2), ("duplex", 4), ("manual", 4)])
def test_a_new_row_moves_every_card_but_only_the_edited_ones_are_printed(tmp_path, sides, pages):
    options = "--project", write_files(tmp_path / "mine", DECK), "--only", "fleet", "--sides", sides
    build(tmp_path / "new", *options)
    rows = (
        DECK["cards.csv"]
        .replace("Sloop", "<b>Ark & Co,Float.,1,back.svg\nSloop")
        .replace("two", "nine")
    )
    write_files(tmp_path / "mine", {"cards.csv": rows})
    names = {side["id"]: side["name"] for side in rebuilt(tmp_path, *options)["pieces"]}
    found, pdf = diff(tmp_path)
    assert [names[each] for each in found["reprint"]] == ["<b>Ark & Co", "Ketch"]
    told, *sheets = page_texts(pdf)
    assert "Replace this piece: Ketch. Add this piece: <b>Ark & Co." in told
    assert "Sail nine." in " ".join(sheets) and not re.search("Sloop|Yawl", text_of(pdf))
    assert len(page_sizes(pdf)) == pages


def test_art_that_is_only_written_differently_is_not_reprinted(tmp_path):
    card = '<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 63 88">'
    card += '{}<text x="9" y="20" font-size="6">{{{{ name }}}}</text></svg>'
    files = DECK | {"content/kit.toml": DECK["content/kit.toml"] + 'template = "card.svg"\n'}
    options = "--project", write_files(tmp_path / "mine", files), "--only", "fleet"
    write_files(tmp_path / "mine", {"card.svg": card.format("")})
    build(tmp_path / "old", *options)
    for x, count in ((200, 0), (30, 4)):  # beyond the cut, and then a speck inside it
        speck = f'<rect x="{x}" y="60" width="0.3" height="0.3"/>'
        write_files(tmp_path / "mine", {"card.svg": card.format(speck)})
        build(tmp_path / "new", *options)
        assert len(diff(tmp_path)[0]["reprint"]) == count
