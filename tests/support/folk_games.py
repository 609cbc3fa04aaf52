"""Folk games, written as plainly as a designer might write a plugin."""

from itertools import combinations

from dicepress import D6, Game, Result, Setting, Step

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
JUMPS = LADDERS | CHUTES


def put(values, at, value):
    return (*values[:at], value, *values[at + 1 :])


class Race(Game):
    """States are (each seat's place, the seat to move). `moved` gives a roll's new place."""

    id = "race"
    seats = (1, 2, 3, 4)
    options = (Setting("goal", 8, range(1, 101), "The place that wins"),)

    def moved(self, place, face):
        return place + face if place + face <= self.settings["goal"] else place

    def start(self):
        return (0,) * self.players, 0

    def seat(self, state):
        return state[1]

    def dice(self, state):
        return (D6,)

    def step(self, state, action):
        places, seat = state
        places = put(places, seat, self.moved(places[seat], action[0]))
        return Step((places, (seat + 1) % self.players), (), True)

    def result(self, state):
        goal = self.settings["goal"]
        return Result(state[0].index(goal)) if goal in state[0] else None


class ChutesAndLadders(Race):
    id = "chutes"
    options = (Setting("goal", 100, (100,), "The last square"),)

    def moved(self, place, face):
        place = super().moved(place, face)
        return JUMPS.get(place, place)


class Piglet(Game):
    id = "piglet"

    def start(self):
        return (0, 0), 0, 0, False

    def seat(self, state):
        return state[1]

    def dice(self, state):
        return (("heads", "tails"),) if state[3] else ()

    def moves(self, state):
        return "flip", "hold"

    def step(self, state, action):
        scores, seat, pot, _ = state
        if action in ("flip", ("heads",)):
            return Step((scores, seat, pot + (action != "flip"), action == "flip"))
        scores = put(scores, seat, scores[seat] + pot * (action == "hold"))
        return Step((scores, 1 - seat, 0, False), (), True)

    def result(self, state):
        scores, seat, pot, _ = state
        return Result(seat) if scores[seat] + pot >= 2 else None


class ShutTheBox(Game):
    """States are (open tiles, the roll). The score is what is left open."""

    id = "shut-the-box"
    seats = (1,)
    aim = "low"

    def start(self):
        return tuple(range(1, 10)), 0

    def seat(self, state):
        return 0

    def dice(self, state):
        return () if state[1] else (D6, D6)

    def moves(self, state):
        tiles, total = state
        sets = (each for size in range(1, 5) for each in combinations(tiles, size))
        return ["".join(map(str, each)) for each in sets if sum(each) == total]

    def step(self, state, action):
        if not state[1]:
            return Step((state[0], sum(action)))
        return Step((tuple(tile for tile in state[0] if str(tile) not in action), 0), (), True)

    def result(self, state):
        tiles, total = state
        if tiles and (not total or self.moves(state)):
            return None
        return Result(None if tiles else 0, scores=(sum(tiles),))


class Orchard(Game):
    """States are (fruit on each tree, the raven's steps, seat, whether a basket was rolled)."""

    id = "orchard"
    seats = (1, 2, 3, 4)
    cooperative = True
    options = (Setting("fruit", 4, range(1, 11), "On each tree"),)

    def start(self):
        return (self.settings["fruit"],) * 4, 0, 0, False

    def seat(self, state):
        return state[2]

    def dice(self, state):
        return () if state[3] else ((0, 1, 2, 3, "basket", "raven"),)

    def moves(self, state):
        return [str(tree) for tree, fruit in enumerate(state[0]) if fruit]

    def step(self, state, action):
        trees, raven, seat, _ = state
        if (face := action[0]) == "basket":
            return Step((trees, raven, seat, True))
        if face != "raven":
            trees = put(trees, int(face), max(0, trees[int(face)] - 1))
        return Step((trees, raven + (face == "raven"), (seat + 1) % self.players, False), (), True)

    def result(self, state):
        return Result(None) if state[1] == 5 else None if any(state[0]) else Result(0)
