"""What a sweep measures in every cell."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mechlab.engine import readouts
from mechlab.engine.arrays import Array
from mechlab.engine.batch import Tally, Variation, simulate_batch
from mechlab.engine.state import State
from mechlab.engine.timeline import Progress
from mechlab.engine.wording import number
from mechlab.model.design import Design, Scenario


class Played(NamedTuple):
    """A batch after its last turn. Each array has a value for each run; those here are from turn 1."""

    tally: Tally
    turns: int
    tons: Array
    speed: Array
    unpowered: Array

    def turns_before(self, first: Array) -> Array:
        return np.where(first > 0, first - 1, self.turns)


class Result(NamedTuple):
    label: str
    more_is_better: bool
    read: Callable[[Played], Array]
    unit: str = ""

    def text(self, value: float) -> str:
        return number(value, 2) + self.unit


DEFAULT_RESULT = "unharmed"
RESULTS = {
    "unharmed": Result("Turns unharmed", True, lambda played: played.turns_before(played.tally.first_harm)),
    "survived": Result("Turns survived", True, lambda played: played.turns_before(played.tally.explosion)),
    "damage": Result("Damage dealt", True, lambda played: played.tally.damage_dealt),
    "stress": Result("Peak stress", False, lambda played: played.tally.peak_stress),
    "kelvin": Result("Peak core temperature", False, lambda played: played.tally.peak_kelvin, " K"),
    "power-orders": Result("Power Orders", True, lambda played: played.tally.power_orders),
    "radiation": Result("Radiation", False, lambda played: played.tally.radiation),
    "signature": Result("Peak signature", False, lambda played: played.tally.peak_signature),
    "speed": Result("Starting speed", True, lambda played: played.speed, " km/h"),
    "unpowered": Result("Parts unpowered", False, lambda played: played.unpowered),
    "tons": Result("Weight", False, lambda played: played.tons, " t"),
}


def measure(design: Design, scenario: Scenario, variation: Variation, progress: Progress | None) -> Array:
    """`[RESULTS, runs]`."""
    tons, speed, unpowered = np.zeros((3, variation.runs))

    def watch(runs: slice, state: State, _: Array) -> None:
        if state.turn == 1:
            tons[runs] = state.rig.mass
            speed[runs] = readouts.speed(state.rig, state.working, state.overdrive, state.unstable)
            unpowered[runs] = (state.wants & ~state.powered).sum(0)

    tally = simulate_batch(design, scenario, variation, progress, watch)
    played = Played(tally, scenario.turns, tons, speed, unpowered)
    # Rounded, so that cells which differ only by the order of a sum count as equal.
    return np.array([result.read(played) for result in RESULTS.values()], float).round(6)
