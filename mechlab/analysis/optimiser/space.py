"""All the ways to cool a mech, as rows of whole numbers, and the limits that they must keep."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from mechlab.analysis.optimiser.fittings import fittings
from mechlab.analysis.optimiser.frame import Frame
from mechlab.engine.arrays import Array
from mechlab.model import chassis
from mechlab.model.parts import TECHS

Limit = Literal["tonnage", "energy", "hardpoints"]

_ROUNDING = 1e-10


class Space:
    """A *mix* is one row: each fitting's steps, then the rank of each one's sector, then the turns of fluid aboard."""

    def __init__(self, frame: Frame, fluid_turns: int, lifted: Collection[Limit] = ()) -> None:
        self.frame, self.fluid_turns, self.lifted = frame, fluid_turns, lifted
        self.fittings = found = fittings(frame)
        self.size = len(found)
        self.single = np.array([one.single for one in found], bool)
        self.unit = np.where(self.single, 1, frame.goal.step)
        self.least, self.most = np.array([(one.least, one.most) for one in found], int).reshape(-1, 2).T
        self.choices = np.array([len(one.sectors) for one in found], int)
        self.is_crew = np.array([one.hall is not None for one in found], bool)
        self.for_core = np.array([one.reactor is not None for one in found], bool)
        self.weight = self.figure("weight")
        self.is_on = np.array([bool(one.loadouts) for one in found], bool)
        self.fluid_kg = self.figure("fluid_kg") * [bool(one.type.fluid and (one.loadouts or one.part)) for one in found]
        self.fluids = sorted({one.type.fluid for one in found if one.type.fluid})
        self.draw = np.array(
            [self.figure("energy") * [name in one.loadouts for one in found] for name in frame.spare_energy]
        )
        self.spare_energy = np.array(list(frame.spare_energy.values()))

    def figure(self, name: str) -> Array:
        """For one step of each fitting."""
        result: Array = np.array([getattr(one.type, name) for one in self.fittings], float) * self.unit
        return result

    def empty(self, count: int) -> Array:
        mixes = np.zeros((count, 2 * self.size + 1), np.int64)
        mixes[:, -1] = self.fluid_turns
        return mixes

    def steps(self, mixes: Array) -> Array:
        return mixes[:, : self.size]

    def places(self, mixes: Array) -> Array:
        return mixes[:, self.size : -1]

    def step_tons(self, mixes: Array) -> Array:
        """[mixes, fittings]: what one step weighs with its fluid."""
        result: Array = self.weight + self.fluid_kg * mixes[:, -1:] / 1000
        return result

    def tons(self, mixes: Array) -> Array:
        result: Array = (self.steps(mixes) * self.step_tons(mixes)).sum(1).round(9)
        return result

    def cargo(self, mixes: Array) -> dict[str, Array]:
        """Kilograms of each fluid: what the mech keeps anyway, and what the mix brings."""
        burnt = self.steps(mixes) * self.fluid_kg * mixes[:, -1:]
        return {
            fluid: self.frame.base.cargo.get(fluid, 0)
            + burnt[:, [one.type.fluid == fluid for one in self.fittings]].sum(1).round(9)
            for fluid in self.fluids
        }

    def cost(self, mixes: Array) -> Array:
        """Tons, plus any energy over the limit. On a tie: fewer parts, safer sectors, less energy."""
        steps = self.steps(mixes)
        pieces = np.where(self.single, steps, steps > 0).sum(1)
        tidiness = pieces + 0.1 * (self.places(mixes) > 0).sum(1) + 1e-4 * (steps @ self.draw.max(0) + steps.sum(1))
        borrowed = self.lacking_energy(mixes).clip(0) if "energy" in self.lifted else 0
        result: Array = self.tons(mixes) + borrowed + 1e-6 * tidiness
        return result

    def lacking_energy(self, mixes: Array) -> Array:
        result: Array = (self.steps(mixes) @ self.draw.T - self.spare_energy).max(1)
        return result

    def legal(self, mixes: Array) -> tuple[Array, Array]:
        """The mixes cut down to the limits, each in its one spelling, and which of them then keep the limits."""
        mixes = mixes.copy()
        steps, places = self.steps(mixes), self.places(mixes)
        np.clip(steps, self.least, self.most, out=steps)
        np.clip(places, 0, self.choices - 1, out=places)
        mixes[:, -1] = mixes[:, -1].clip(1, self.fluid_turns)
        if "hardpoints" not in self.lifted:
            self._mount(steps, places)
        keeps = np.ones(len(mixes), bool)
        budgets = [] if "energy" in self.lifted else list(zip(self.draw, self.spare_energy, strict=True))
        for draw, spare in budgets:
            keeps &= self._cut(steps, draw, spare)
        if "tonnage" not in self.lifted:
            keeps &= self._cut(steps, self.step_tons(mixes), self.frame.free_tons)
        for index, one in enumerate(self.fittings):
            if isinstance(one.hall, int):
                steps[:, index] *= steps[:, one.hall] > 0
        places *= steps > 0
        mixes[steps @ self.fluid_kg == 0, -1] = self.fluid_turns
        return mixes, keeps & (steps >= self.least).all(1)

    def _cut(self, steps: Array, each: Array, budget: float) -> Array:
        """Scales down the amounts that spend a budget. Single parts cannot shrink, so a mix may still be over."""
        spent = steps * each
        fixed, flexible = spent[:, self.single].sum(1), spent[:, ~self.single].sum(1)
        over = fixed + flexible > budget + _ROUNDING
        share = np.where(over, np.maximum(budget - fixed, 0) / np.maximum(flexible, _ROUNDING), 1).clip(0, 1)
        steps[:] = np.where(~self.single & (each > 0), np.floor(steps * share[:, None] + _ROUNDING), steps)
        result: Array = (steps * each).sum(1) <= budget + _ROUNDING
        return result

    def _mount(self, steps: Array, places: Array) -> None:
        """B3: a part whose hardpoint is taken moves to the safest free one, or is left out. The frailest go first."""
        names = [sector.name for sector in self.frame.bare.sectors]
        free = np.tile(np.isin(names, chassis.free_hardpoints(self.frame.bare)), (len(steps), 1))
        mounted = [(index, one) for index, one in enumerate(self.fittings) if one.type.hardpoint]
        runs = np.arange(len(steps))
        for index, one in sorted(mounted, key=lambda pair: (pair[1].part is None, -TECHS.index(pair[1].type.tech))):
            sectors = np.array([names.index(name) for name in one.sectors])
            open_to = free[:, sectors]
            places[:, index] = np.where(open_to[runs, places[:, index]], places[:, index], open_to.argmax(1))
            steps[:, index] *= open_to.any(1)
            free[runs, sectors[places[:, index]]] &= steps[:, index] == 0
