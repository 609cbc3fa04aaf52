"""Lets discs go as a hand would, on every core, and counts where they end."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from dicepress.workers import usable_cores

from .models import Array, Model
from .scene import CARD, RADIUS, THICKNESS, Material, Scene

HANDFUL = 12
ANY_WAY = "any way up"
# The axis of a disc that is held each way.
HOLDS = {ANY_WAY: None, "flat": (0, 0, 1), "facing x": (1, 0, 0), "facing y": (0, 1, 0)}

_ABOVE = 6.0  # millimetres from the entrance up to a disc's centre
# How unsteady the hand is, as standard deviations along each axis.
_PLACE, _ANGLE, _SPEED, _SPIN = 1.0, math.radians(5), 10.0, 2.0  # mm, rad, mm/s, rad/s
_HEAP_PLACE, _HEAP_RADIUS = 3.0, 10.0  # a handful is less steady, and its discs lie this far out
_BATCH = 48  # discs in one job


@dataclass(frozen=True)
class Release:
    """One way to let go. The aim is from the centre of the entrance."""

    aim: tuple[float, float] = (0.0, 0.0)
    hold: str = ANY_WAY
    tilt: float = 0.0
    bearing: float = 0.0
    handful: bool = False


@dataclass(frozen=True)
class Rig:
    """A model to drop discs through. The same seed and label always give the same drops."""

    model: Model
    material: Material = field(default_factory=Material)
    seed: int = 0
    cores: int = field(default_factory=usable_cores)
    progress: Callable[[str, int, int], None] = lambda label, done, total: None

    def count(self, label: str, releases: Sequence[Release], times: int) -> list[Counter[int]]:
        """How many discs met each fate, for each release."""
        drops = self.drop(label, releases, times)
        return [Counter(fate for fates in each for fate in fates) for each in drops]

    def drop(self, label: str, releases: Sequence[Release], times: int) -> list[list[list[int]]]:
        """The fate of each disc, of each drop, of each release."""
        size = _BATCH // HANDFUL if releases[0].handful else _BATCH
        jobs = list(product(range(len(releases)), range(0, times, size)))
        stream = zlib.crc32(f"{label} {self.material}".encode())

        def work(job: tuple[int, int]) -> list[list[int]]:
            random = np.random.default_rng([self.seed, stream, *job])
            return self._batch(releases[job[0]], min(size, times - job[1]), random)

        drops: list[list[list[int]]] = [[] for _ in releases]
        with ThreadPoolExecutor(self.cores) as pool:  # MuJoCo lets go of the interpreter's lock
            for (index, _), batch in zip(jobs, pool.map(work, jobs), strict=True):
                drops[index] += batch
                self.progress(label, sum(map(len, drops)), times * len(releases))
        return drops

    def _batch(self, release: Release, times: int, random: np.random.Generator) -> list[list[int]]:
        discs = HANDFUL if release.handful else 1
        scene = Scene(self.model.faces, self.material, discs)
        scene.tilt(release.tilt, release.bearing)
        drops = []
        for _ in range(times):
            axes = random.normal(size=(discs, 3))
            if held := HOLDS[release.hold]:
                axes = held + _ANGLE * axes
            axes /= np.linalg.norm(axes, axis=1, keepdims=True)
            aim = random.normal(release.aim, _HEAP_PLACE if release.handful else _PLACE)
            hand = self.model.centre + np.append(aim, _ABOVE)
            places = self._heap(hand, axes, random)
            speeds, spins = (random.normal(0, spread, (discs, 3)) for spread in (_SPEED, _SPIN))
            scene.let_go(places, axes, speeds, spins)
            drops.append(scene.fates(self.model))
        return drops

    def _heap(self, hand: Array, axes: Array, random: np.random.Generator) -> Array:
        """Scatters the discs, each just high enough to clear the rest. One alone is at the hand."""
        places: list[Array] = []
        for axis in axes:
            out, turn = _HEAP_RADIUS * math.sqrt(random.random()), random.uniform(0, math.tau)
            aside = np.array([math.cos(turn), math.sin(turn), 0]) * out * (len(axes) > 1)
            place = self._clear_of_rim(hand + aside, axis)
            while any(math.dist(place, other) < 2 * RADIUS + 0.1 for other in places):
                place[2] += 1
            places.append(place)
        return np.array(places)

    def _clear_of_rim(self, place: Array, axis: Array) -> Array:
        """Moves a disc inwards until all of it is over the entrance, so that it hugs a wall."""
        for on, inwards in self.model.rim:
            facing = min(1.0, abs(float(axis @ inwards)))
            reach = RADIUS * math.sqrt(1 - facing**2) + THICKNESS / 2 * facing + CARD
            place = place + max(0.0, reach - float((place - on) @ inwards)) * inwards
        return place
