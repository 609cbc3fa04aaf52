"""The measurements. Each figure comes with its 95% interval."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from .drops import HANDFUL, HOLDS, Release, Rig
from .models import Array, Model
from .scene import ESCAPED, LODGED

TILT = 2.0  # degrees
MISPLACED = 1.0  # millimetres
_Z = 1.96
_KEPT = 4  # each round of a search keeps one release in so many


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    low: float
    high: float
    out_of: int
    note: str = ""
    is_share: bool = True


def share(name: str, count: int, out_of: int, note: str = "") -> Figure:
    """Wilson's interval, which unlike the usual one does not vanish at 0 and 100%."""
    middle = (count + _Z**2 / 2) / (out_of + _Z**2)
    half = _Z * math.sqrt(count * (1 - count / out_of) + _Z**2 / 4) / (out_of + _Z**2)
    return Figure(name, count / out_of, max(0, middle - half), min(1, middle + half), out_of, note)


class Trial:
    """Experiments on one model. `drops` is the number of discs behind each figure."""

    def __init__(self, rig: Rig, drops: int) -> None:
        self._rig, self._drops, self._exits = rig, drops, rig.model.exits
        self._seen: Counter[int] = Counter()  # the fate of every disc so far
        self._first = min(self._exits)
        x, y, _ = self._exits[self._first].mean(axis=0) - rig.model.centre
        self._bearing = math.degrees(math.atan2(y, x))

    def centre(self) -> list[Figure]:
        (fates,) = self._count("centre", [Release()], self._drops)
        ends = {n: f"exit {n}" for n in self._exits} | {LODGED: "lodged"}
        return [share("centre", fates[end], self._drops, note) for end, note in ends.items()]

    def aim(self) -> list[Figure]:
        aims = [Release(aim, hold) for aim, hold in product(_aims(self._rig.model), HOLDS)]
        best, number = self._search("aim", aims)
        (fates,) = self._count("aim", [best], self._drops)
        note = f"exit {number}, held {best.hold} at x = {best.aim[0]:g}, y = {best.aim[1]:g}"
        return [share("best aim", fates[number], self._drops, note)]

    def tilt(self) -> list[Figure]:
        release = Release(tilt=TILT, bearing=self._bearing)
        (fates,) = self._count("tilt towards an exit", [release], self._drops)
        note = f"exit {self._first}, drifting towards it"
        return [share(f"tilt of {TILT:g}°", fates[self._first], self._drops, note)]

    def direction(self) -> list[Figure]:
        """Searches for a worse way to tilt."""
        ways = len(self._exits) * math.ceil(8 / len(self._exits))  # towards each exit, and between
        bearings = (self._bearing + np.arange(ways) * 360 / ways).round() % 360
        best, number = self._search("tilt", [Release(tilt=TILT, bearing=b) for b in bearings])
        (fates,) = self._count("tilt", [best], self._drops)
        note = f"exit {number}, drifting {best.bearing:g}° anticlockwise from x"
        return [share("searched tilt", fates[number], self._drops, note)]

    def handfuls(self) -> list[Figure]:
        times = max(2, self._drops // (2 * HANDFUL))
        (drops,) = self._rig.drop("handfuls", [Release(handful=True)], times)
        self._seen.update(fate for fates in drops for fate in fates)
        left = [fates.count(LODGED) for fates in drops]
        jams, lone = sum(count > 1 for count in left), left.count(1)
        figures = [share("handfuls that jam", jams, times, f"{lone} others left one disc behind")]
        counts = np.array([[fates.count(n) for n in self._exits] for fates in drops])
        chances = counts.mean(axis=0) / HANDFUL
        if binomial := HANDFUL * (chances * (1 - chances)).sum():
            ratios = ((counts - counts.mean(axis=0)) ** 2).sum(axis=1) / binomial
            ratios *= times / (times - 1)
            mean, half = ratios.mean(), _Z * ratios.std(ddof=1) / math.sqrt(times)
            low, note = max(0, mean - half), "times the binomial's"
            figures.append(Figure("their variance", mean, low, mean + half, times, note, False))
        return figures

    def misplaced(self, builds: int) -> list[Figure]:
        """The first exit's share from the centre, in models that were glued carelessly."""
        model, first = self._rig.model, self._first
        pieces, random = model.inner_pieces(), np.random.default_rng(self._rig.seed)
        shifts: dict[str, dict[str, Array]] = {}
        if ridge := [name for name in pieces if "ridge" in name.lower()]:
            away = (model.centre - self._exits[first].mean(axis=0)) * (1, 1, 0)
            shifts[f"ridge {MISPLACED:g} mm aside"] = dict.fromkeys(ridge, _step(away))
        for build in range(1, builds + 1):
            shifts[f"careless build {build}"] = {n: _step(random.normal(size=3)) for n in pieces}
        figures = []
        for name, shift in shifts.items():
            rig = replace(self._rig, model=model.moved(shift))
            (fates,) = rig.count(name, [Release()], self._drops)
            self._seen += fates
            note = f"exit {first}" + "".join(f", ridge {shift[n][0]:+.1f} mm in x" for n in ridge)
            figures.append(share(name, fates[first], self._drops, note))
        return figures

    def losses(self) -> list[Figure]:
        """Of every disc dropped so far, in searches and handfuls too."""
        seen, how = self._seen, "over the rim or through the card"
        return [
            share("lodged", seen[LODGED], seen.total(), f"{seen[LODGED]} in all"),
            share("escaped", seen[ESCAPED], seen.total(), f"{seen[ESCAPED]} in all, {how}"),
        ]

    def _count(self, label: str, releases: Sequence[Release], times: int) -> list[Counter[int]]:
        counts = self._rig.count(label, releases, times)
        self._seen = sum(counts, self._seen)
        return counts

    def _search(self, label: str, releases: Iterable[Release]) -> tuple[Release, int]:
        """The release and exit that do best. Their share here is partly luck: measure it afresh."""
        tally: dict[Release, Counter[int]] = {release: Counter() for release in releases}
        while len(tally) > 1:
            name, times = f"{label}, best of {len(tally)}", math.ceil(self._drops / 2 / len(tally))
            for release, fates in zip(tally, self._count(name, list(tally), times), strict=True):
                tally[release] += fates
            ranked = sorted(tally, key=lambda each: -max(tally[each][n] for n in self._exits))
            tally = {each: tally[each] for each in ranked[: max(1, round(len(tally) / _KEPT))]}
        ((best, fates),) = tally.items()
        return best, max(self._exits, key=lambda number: fates[number])


def _aims(model: Model) -> list[tuple[float, float]]:
    """The centre, and three rings. The last is the corners and the middles of the edges."""
    corners = (model.entrance - model.centre)[:, :2]
    ring = np.vstack([corners, (corners + np.roll(corners, 1, 0)) / 2])
    points = np.vstack([ring * 0.3, ring * 0.6, ring]).round(1) + 0.0  # which makes -0 into 0
    return [(0.0, 0.0), *((x, y) for x, y in points.tolist())]


def _step(direction: Array) -> Array:
    return np.asarray(MISPLACED * direction / (np.linalg.norm(direction) or 1))
