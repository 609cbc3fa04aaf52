import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from PIL import Image

from dicepress.decks.printing import loader_for
from dicepress.press.drawing import Drawing
from dicepress.press.exports import tts
from dicepress.press.exports.exported import save_export
from dicepress.press.exports.tts_object import CardSheet, saved_object
from dicepress.press.piece import Piece
from dicepress.shapes.plane import disc, rectangle
from support.builds import run
from support.projects import default_project, write_files

RED, BLUE, GREEN = (204, 0, 0), (0, 0, 204), (0, 204, 0)
CARD = """<svg xmlns="http://www.w3.org/2000/svg"
 width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">
<rect width="{0}" height="{1}" fill="{{{{ colour }}}}"/><rect width="8" height="8" fill="#00cc00"/>
</svg>"""
SQUARE = Piece("a", "A", rectangle(20, 20), Drawing(20, 20, ()))


def exported(folder, table, size):
    write_files(folder, {"deck.csv": table, "card.svg": CARD.format(*size)})
    deck = ("--cards", folder / "deck.csv", "--template", folder / "card.svg")
    result = run("export", "tts", "--out", "my déck #1", *deck)
    assert result.exit_code == 0, result.output
    assert "Copy deck.json into" in result.stdout
    return json.loads(Path("my déck #1/tts/deck/deck.json").read_bytes())["ObjectStates"]


def picture(card, side="FaceURL"):
    """Cut from its sheet by its id, as Tabletop Simulator's documentation describes."""
    number, slot = divmod(card["CardID"], 100)
    entry = card["CustomDeck"][str(number)]
    sheet = Image.open(unquote(urlparse(entry[side]).path))
    if side == "BackURL" and not entry["UniqueBack"]:
        return sheet
    width, height = sheet.width // entry["NumWidth"], sheet.height // entry["NumHeight"]
    row, column = divmod(slot, entry["NumWidth"])
    return sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_copy_finds_its_own_face_and_back_over_several_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(tts, "A_SHEET", 3)
    table = "name,colour,back,qty\nA,#cc0000,#0000cc,4\n[b]B,#0000cc,#cc0000,1"
    (deck,) = exported(tmp_path, table, (25, 35))
    cards = deck["ContainedObjects"]
    assert deck["Name"] == "DeckCustom" and not deck["SidewaysCard"]
    assert deck["DeckIDs"] == [card["CardID"] for card in cards] == [100, 101, 102, 200, 201]
    assert deck["CustomDeck"] == cards[0]["CustomDeck"] | cards[4]["CustomDeck"]
    assert "my déck %231/" in deck["CustomDeck"]["1"]["FaceURL"]
    assert [card["Nickname"] for card in cards] == ["A"] * 4 + ["(b)B"]
    assert [picture(card).getpixel((150, 200)) for card in cards] == [RED] * 4 + [BLUE]
    assert [picture(card, "BackURL").getpixel((3, 3)) for card in cards] == [BLUE] * 4 + [RED]


def test_one_wide_card_is_a_sideways_card_and_no_deck(tmp_path):
    (card,) = exported(tmp_path, "name,colour\nA,#cc0000", (35, 25))
    assert card["Name"] == "Card" and card["SidewaysCard"] and "DeckIDs" not in card
    face, back = picture(card), picture(card, "BackURL")
    assert face.size == back.size and face.width < face.height
    assert face.getpixel((face.width - 9, 9)) == GREEN  # the top left corner, turned clockwise
    folder = Path("my déck #1/tts/deck")
    assert Image.open(folder / "sheet-1-faces.png").getpixel((9, 9)) == GREEN
    index = json.loads((folder / "contents.json").read_bytes())["files"]
    assert [entry["cards"] for entry in index if "cards" in entry] == [["A"]]
    assert {entry["file"] for entry in index} | {"contents.json"} == {
        path.name for path in folder.iterdir()
    }


def test_round_and_square_pieces_on_one_sheet_make_piles_of_their_own(tmp_path):
    coin = replace(SQUARE, outline=disc(20, (10, 10)))
    sheet = CardSheet("f.png", "b.png", 3, 2, False, [coin, SQUARE] * 2, (20, 20), False)
    coins, squares = json.loads(saved_object([sheet], "T", tmp_path))["ObjectStates"]
    assert (coins["DeckIDs"], squares["DeckIDs"]) == ([100, 102], [201, 203])
    assert (coins["CustomDeck"]["1"]["Type"], squares["CustomDeck"]["2"]["Type"]) == (4, 0)
    assert coins["Transform"]["posX"] < squares["Transform"]["posX"]


def test_a_saved_object_is_replaced_unless_it_was_edited(tmp_path):
    folder, loader = tmp_path / "contents", loader_for(default_project())

    def export(title):
        save_export(folder, tts.tts_files([SQUARE], title, folder, loader))
        return sorted(path.name for path in folder.glob("*.json"))

    export("First")
    assert export("Second") == ["contents.json", "deck.json"]
    (folder / "contents.json").unlink()
    assert export("Third") == ["contents.json", "deck.json"]
    hosted = (folder / "deck.json").read_text().replace("file:///", "https://")
    (folder / "deck.json").write_text(hosted)
    export("Fourth")
    assert (folder / "deck-yours.json").read_text() == hosted
