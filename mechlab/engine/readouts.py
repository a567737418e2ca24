"""Figures that are read off a state and change nothing in it."""

import numpy as np

from mechlab.engine.arrays import ROUNDING, ZERO, Array
from mechlab.engine.rig import Rig


def part_speeds(rig: Rig) -> Array:
    """B6: the top speed in km/h that each part would give."""
    push = np.maximum(rig.scaled("thrust") - rig.scaled("anchor") * rig.mass, ZERO)
    result: Array = 3.6 * np.sqrt(push * rig.scaled("dynamics") / 10)
    return result


def speed(rig: Rig, working: Array, overdrive: Array, unstable: Array) -> Array:
    """B6, O1, I2."""
    result: Array = (part_speeds(rig) * working).max(0, initial=0) * (1 + overdrive) / (1 + unstable)
    return result


def steam_screen(rig: Rig, cools: Array, shed: Array) -> Array:
    """T7. `shed` has a row for each holder."""
    steams = (cools & rig.only(*rig.fluid_rows)).take(rig.holders, 0)
    result: Array = (steams & (shed > ROUNDING) & (shed + ROUNDING >= rig.active / 2)).any(0)
    return result
