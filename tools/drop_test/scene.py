"""A model and its discs in MuJoCo. Outside this file lengths are in millimetres."""

import math
from dataclasses import dataclass
from functools import cache

import mujoco
import numpy as np
from shapely import Point, Polygon

from .models import Array, Model, normal

RADIUS, THICKNESS = 5.0, 1.0  # of a disc
CARD = 0.6  # thicker than real card, so that a fast disc cannot pass through
GRAVITY = 9810.0
STEP = 0.00012  # seconds
PATIENCE = 3.0  # seconds, after which a disc that is still inside has lodged
LODGED, ESCAPED = 0, -1  # a disc's other fate is the number of its exit

_UNIT = 10.0  # MuJoCo's tolerances suit sizes near 1, so it works in centimetres
_SPRING = 0.5 / STEP  # radians a second: an impact lasts about six steps
_IMPEDANCE = 0.99
_NEAR = 0.5  # a misplaced piece can lead a disc this far outside an exit


@dataclass(frozen=True)
class Material:
    friction: float = 0.4
    bounce: float = 0.3


class Scene:
    def __init__(self, faces: list[Array], material: Material, discs: int = 1) -> None:
        slabs = [np.vstack([f + side * CARD / 2 * normal(f) for side in (1, -1)]) for f in faces]
        points = [" ".join(map(str, slab.ravel() / _UNIT)) for slab in slabs]
        meshes = "".join(f'<mesh name="{i}" vertex="{p}"/>' for i, p in enumerate(points))
        size = f"{RADIUS / _UNIT} {THICKNESS / 2 / _UNIT}"
        disc = f'<body><freejoint/><geom type="cylinder" size="{size}" density="1"/></body>'
        self._model = mujoco.MjModel.from_xml_string(f"""
            <mujoco>
              <option timestep="{STEP}" cone="elliptic" integrator="implicitfast">
                <flag island="disable" sensor="disable" actuation="disable"/>
              </option>
              <size memory="8M"/>
              <default>
                <geom friction="{material.friction}" solimp="{_IMPEDANCE} {_IMPEDANCE}"
                      solref="{-(_SPRING**2)} {-_damping(material.bounce)}"/>
              </default>
              <asset>{meshes}</asset>
              <worldbody>
                {"".join(f'<geom type="mesh" mesh="{i}"/>' for i in range(len(points)))}
                {disc * discs}
              </worldbody>
            </mujoco>""")
        self._data = mujoco.MjData(self._model)
        self._places = self._data.qpos.reshape(discs, 7)
        self._speeds = self._data.qvel.reshape(discs, 6)
        self.tilt(0, 0)

    def tilt(self, degrees: float, bearing: float) -> None:
        """Discs then drift towards `bearing`, in degrees anticlockwise from x."""
        lean, turn = math.radians(degrees), math.radians(bearing)
        down = [math.sin(lean) * math.cos(turn), math.sin(lean) * math.sin(turn), -math.cos(lean)]
        self._model.opt.gravity = np.array(down) * GRAVITY / _UNIT

    def let_go(self, places: Array, axes: Array, speeds: Array, spins: Array) -> None:
        """Each argument has a row for each disc."""
        mujoco.mj_resetData(self._model, self._data)
        self._places[:, :3], self._speeds[:] = places / _UNIT, np.hstack([speeds / _UNIT, spins])
        for place, axis in zip(self._places, axes, strict=True):
            mujoco.mju_quatZ2Vec(place[3:], axis)

    def run(self, steps: int) -> Array:
        """Where the discs are after so many steps."""
        mujoco.mj_step(self._model, self._data, steps)
        return np.asarray(self._places[:, :3] * _UNIT)

    def fates(self, model: Model) -> list[int]:
        """Runs until each disc has come down to the level of the exits, or has lodged."""
        floor = float(next(iter(model.exits.values()))[0, 2])
        places = self.run(1)
        fastest = 1.2 * math.sqrt(2 * GRAVITY * (places[:, 2].max() - floor))
        inside, fates = set(range(len(places))), [LODGED] * len(places)
        while inside and self._data.time < PATIENCE:
            # The runs get shorter near the exits, to catch a disc as it crosses.
            gap = min(places[disc, 2] for disc in inside) - floor
            places = self.run(max(2, int(gap / fastest / STEP)))
            for disc in [disc for disc in inside if places[disc, 2] <= floor]:
                inside.remove(disc)
                fates[disc] = _exit_at(model, Point(places[disc, :2]))
        # After a numerical fault MuJoCo starts again from the origin, so nothing can be trusted.
        return [ESCAPED] * len(fates) if self._data.warning.number.any() else fates


def _exit_at(model: Model, point: Point) -> int:
    gap, number = min((Polygon(way[:, :2]).distance(point), n) for n, way in model.exits.items())
    return number if gap < _NEAR else ESCAPED


@cache
def _damping(bounce: float) -> float:
    """MuJoCo has no setting for bounce, so find the damping that gives it, step by step."""
    low, high = 0.0, 1 / STEP
    for _ in range(20):
        damping = (low + high) / 2
        # A disc can arrive at any moment within a step.
        depth, speed = np.linspace(0.01, 0.99, 50) * STEP, np.ones(50)
        for _ in range(60):
            push = np.maximum(0, _SPRING**2 * depth + damping * speed) * (depth > 0)
            speed = speed - push * STEP
            depth = depth + speed * STEP
        low, high = (damping, high) if -speed.mean() > bounce else (low, damping)
    return damping
