"""A plugin of small games with scores, a shared win, or no sensible player, and its project."""

from pathlib import Path

from dicepress import D6, Game, Result, Setting, Step

CHAPTER = """\
Roll the dice.

> [!ODDS]
> {{ first_move() }}
>
> {{ length_chart() }}
"""


class Reroll(Game):
    """Each seat keeps a die, or rerolls it while it may. A state: kept, the face, rerolls used."""

    id = "reroll"
    aim = "high"
    seats = (1, 2)
    options = (Setting("rerolls", 1, range(4), "Rerolls"),)

    def start(self):
        return (), 0, 0

    def seat(self, state):
        return len(state[0]) % self.players

    def dice(self, state):
        return () if state[1] else (D6,)

    def moves(self, state):
        return ("keep", "reroll") if state[2] < self.settings["rerolls"] else ("keep",)

    def step(self, state, action):
        kept, face, used = state
        if action == "keep":
            return Step(((*kept, face), 0, 0), (), True)
        return Step((kept, 0, used + 1) if action == "reroll" else (kept, action[0], used))

    def result(self, state):
        return Result(None, state[0]) if len(state[0]) == self.players else None


class Duck(Reroll):
    id = "duck"
    aim = "low"


class HugeDuck(Duck):
    id = "huge-duck"
    solvable = False


class Relay(Reroll):
    """All win if each keeps at least a 4."""

    id = "relay"
    aim = "win"
    cooperative = True
    seats = (2, 3)

    def result(self, state):
        if len(state[0]) < self.players:
            return None
        return Result(0 if min(state[0]) >= 4 else None)


class Idle(Game):
    """Pig, in which the first move never ends the game. A state: scores, seat, pot, rolling."""

    id = "idle"
    solvable = False
    options = (Setting("goal", 20, range(10, 201), "Goal"),)

    def start(self):
        return (0, 0), 0, 0, False

    def seat(self, state):
        return state[1]

    def dice(self, state):
        return (D6,) if state[3] else ()

    def moves(self, state):
        return "hold", "roll"

    def step(self, state, action):
        scores, seat, pot, _ = state
        if action == "hold":
            scores = tuple(score + pot * (n == seat) for n, score in enumerate(scores))
        if action in ("hold", (1,)):
            return Step((scores, 1 - seat, 0, False), (), True)
        return Step((scores, seat, pot + (0 if action == "roll" else action[0]), action == "roll"))

    def result(self, state):
        top = max(state[0])
        return Result(state[0].index(top)) if top >= self.settings["goal"] else None


class Nim(Game):
    """Whoever takes the last counter wins. A state: the heaps, and the seat."""

    id = "nim"

    def start(self):
        return (5, 7, 9, 12, 14), 0

    def seat(self, state):
        return state[1]

    def dice(self, state):
        return ()

    def moves(self, state):
        return [f"{at}-{n}" for at, heap in enumerate(state[0]) for n in range(1, heap + 1)]

    def step(self, state, action):
        at, taken = map(int, action.split("-"))
        heaps = tuple(heap - taken * (n == at) for n, heap in enumerate(state[0]))
        return Step((heaps, 1 - state[1]), (), True)

    def result(self, state):
        return None if any(state[0]) else Result(1 - state[1])


def project(folder, chapter=CHAPTER):
    """The options that open these games."""
    ids = [engine.id for engine in (Reroll, Duck, HugeDuck, Relay, Idle, Nim)]
    for game in ids:
        (own := folder / "content" / game).mkdir(parents=True, exist_ok=True)
        (own / "game.toml").write_text(f'title = "{game.title()}"\n')
        (own / "examples.toml").write_text("")
        (own / "rules.md").write_text(chapter)
    (folder / "content/kit.toml").write_text(f'format = 1\ntitle = "Small"\ngames = {ids}\n')
    return "--project", folder, "--plugin", Path(__file__)
