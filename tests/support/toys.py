"""Small games for the solver's tests, and a plain enumeration to check it against."""

from collections import defaultdict
from fractions import Fraction
from pathlib import Path

from dicepress import Game, Result, Step
from dicepress.project.plugins import load_plugins

PIG_FILE = Path(__file__).parents[2] / "samples" / "game" / "pig.py"
ENDINGS = {"first wins": Result(0), "second wins": Result(1), "draw": Result(None)}


def pig(goal, players=2):
    (engine,) = load_plugins([PIG_FILE])
    return engine({"goal": goal}, players)


class Maze(Game):
    """Rooms by name: (seat, "roll" or "choose", doors). A door ending in "." ends the turn."""

    id = "maze"
    seats = (1, 2)

    def __init__(self, rooms, players=2):
        super().__init__({"rooms": rooms}, players)
        self.rooms = rooms

    def start(self):
        return next(iter(self.rooms))

    def seat(self, state):
        return self.rooms[state][0]

    def dice(self, state):
        _, kind, doors = self.rooms[state]
        return (tuple(doors),) if kind == "roll" else ()

    def moves(self, state):
        return [door.replace(" ", "-") for door in self.rooms[state][2]]

    def step(self, state, action):
        door = action[0] if self.dice(state) else action.replace("-", " ")
        return Step(door.rstrip("."), (), door.endswith(".") or door in ENDINGS)

    def result(self, state):
        return ENDINGS.get(state)


def enumerated(game):
    """Odds by brute force: no arrays, no flipped seats, and nothing that the game merges."""
    doors, waiting = {}, [game.start()]
    while waiting:
        state = waiting.pop()
        if state in doors or game.result(state) is not None:
            continue
        if game.dice(state):
            actions = Game.chances(game, state)
        else:
            actions = [(move, Fraction(1, len(game.moves(state)))) for move in game.moves(state)]
        doors[state] = [(game.step(state, action), float(chance)) for action, chance in actions]
        waiting += [step.state for step, _ in doors[state]]

    def worth(doors, at_end, pick=lambda state: None, cost=lambda state, step: 0):
        ends = {step.state for ways in doors.values() for step, _ in ways} - doors.keys()
        numbers = {state: n for n, state in enumerate([*doors, *ends])}  # states are slow to hash
        values = [0.0] * len(doors) + [at_end(game.result(end).winner) for end in ends]
        plan = [
            (
                numbers[state],
                None if game.dice(state) else pick(state),
                [(numbers[step.state], cost(state, step), chance) for step, chance in ways],
            )
            for state, ways in reversed(doors.items())
        ]
        moved = 1
        while moved > 1e-14:
            moved = 0
            for state, choose, ways in plan:
                if choose:
                    value = choose(price + values[after] for after, price, _ in ways)
                else:
                    value = sum((price + values[after]) * chance for after, price, chance in ways)
                moved, values[state] = max(moved, abs(value - values[state])), value
        return dict(zip(numbers, values, strict=True))

    def narrowed(doors, values, cost=lambda step: 0):
        kept = {}
        for state, ways in doors.items():
            if not game.dice(state):
                ways = [
                    w for w in ways if abs(cost(w[0]) + values[w[0].state] - values[state]) < 1e-10
                ]
                ways = [(step, 1 / len(ways)) for step, _ in ways]
            kept[state] = ways
        return kept

    lead = worth(doors, {0: 1, 1: -1, None: 0}.get, lambda state: (max, min)[game.seat(state)])
    good = narrowed(doors, lead)
    turns = worth(good, lambda _: 0, lambda _: min, lambda _, step: step.ends_turn)
    best, start = narrowed(good, turns, lambda step: step.ends_turn), game.start()

    def wins(doors, seat):
        return worth(doors, lambda winner: winner == seat)[start]

    def against_random(seat):
        return wins({s: (best if game.seat(s) == seat else doors)[s] for s in doors}, seat)

    return {
        "win": tuple(wins(best, seat) for seat in range(game.players)),
        "draw": wins(best, None),
        "turns": turns[start],
        "rolls": worth(best, lambda _: 0, cost=lambda state, _: bool(game.dice(state)))[start],
        "skill": (against_random(0) + against_random(1)) / 2 if game.players == 2 else None,
        "lengths": _first_lengths(best, start),
    }


def _first_lengths(doors, start, count=8):
    lengths, going = [0.0] * count, {(start, 0): 1.0}
    while sum(going.values()) > 1e-13:
        following = defaultdict(float)
        for (state, turns), so_far in going.items():
            for step, chance in doors[state]:
                if step.state not in doors:
                    lengths[turns] += so_far * chance
                elif turns + step.ends_turn < count:
                    following[step.state, turns + step.ends_turn] += so_far * chance
        going = following
    return lengths
