"""A project of any number of tiny games, from one plugin."""

from support.projects import write_files

ENGINE = """
from dicepress import D6, Event, Game, Result, Step

class First(Game):
    def start(self): return 0, False
    def seat(self, state): return state[0]
    def dice(self, state): return (D6,)
    def result(self, state): return Result(state[0]) if state[1] else None
    def step(self, state, roll):
        seat, won = state[0], roll == (6,)
        event = Event(f"{self.id}.roll", seat)
        return Step((seat if won else 1 - seat, won), [event], ends_turn=True)
"""
CARD = """<svg xmlns="http://www.w3.org/2000/svg"
width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">
<text x="5" y="20" font-size="5">{{{{ side }}}} of {{{{ label }}}}.</text></svg>"""
PIECES = """[[pieces]]
kind = "card"
name = "Card"
art = "{art}.svg"
each = {{ n = "{{{{ range({count}) }}}}" }}
with = {{ side = "Face", label = "{{{{ title }}}} {art} {{{{ n }}}}" }}
"""
BACK = 'back = { side = "Rear" }\n'


def cards(art="poker", count=2, more=BACK):
    """An entry for a pieces.toml. Each side says which card it is: "Face of Race 7 poker 0."."""
    return PIECES.format(art=art, count=count) + more


def many_games(folder, count, pieces=lambda number: cards(), files=None):
    """Writes games called Race 1 and so on, and returns the options that build them."""
    written = {
        "content/kit.toml": 'title = "Many Races"\ngames = []\n',
        "templates/art/poker.svg": CARD.format(63.5, 88.9),
        "templates/art/large.svg": CARD.format(150, 200),
        "races.py": ENGINE,
    }
    for number in range(1, count + 1):
        written["races.py"] += f'\nclass Race{number}(First):\n    id = "race-{number}"\n'
        own = {
            "game.toml": f'title = "Race {number}"\npitch = "Be the first to roll a six."',
            "examples.toml": '[sentences]\nroll = "{{ who }} rolls a {{ roll }}."',
            "rules.md": f"## A turn\n\nThese are the rules of Race {number}.\n",
            "summary.md": "Roll a die. A six wins.\n",
            "pieces.toml": pieces(number),
        }
        written |= {f"content/race-{number}/{name}": text for name, text in own.items()}
    write_files(folder, written | (files or {}))
    return ["--project", folder, "--plugin", folder / "races.py", "--out", folder / "output"]
