"""Guesses at better mixes. They read the parts' figures only to guess well; the engine judges every one."""

import numpy as np

from mechlab.analysis.optimiser.space import Space
from mechlab.engine.arrays import Array


class Moves:
    def __init__(self, space: Space, seed: int) -> None:
        self.space = space
        self.random = np.random.default_rng(seed)
        self.heat = np.flatnonzero(~space.for_core & (space.most > 0))
        self.core = np.flatnonzero(space.for_core & (space.most > 0))
        names = [space.fittings[index].type.name for index in self.core]
        self.core_type = np.array([names.index(name) for name in names], int)
        self.capacity = space.figure("capacity")
        self.flux = space.figure("flux") * space.is_on
        share = np.array(
            [one.type.passive_share + one.type.active_share * bool(one.loadouts) for one in space.fittings]
        )
        self.shedding = space.figure("passive") + space.figure("active") * space.is_on + 0.7 * share * self.capacity

    def first(self, count: int) -> Array:
        """No cooling, the cooling that the mech has, and random mixes of a few types from slight to lavish."""
        space, random = self.space, self.random
        mixes = space.empty(count)
        steps = space.steps(mixes)
        mixes[2::3, -1] = random.integers(1, space.fluid_turns + 1, len(mixes[2::3]))
        if len(self.heat):
            peak = max(1, *(float(one.generated.max()) for one in space.frame.ideal))
            most = peak if "tonnage" in space.lifted else min(peak, max(space.frame.free_tons, 0.01))
            tons = most * np.exp(-(random.uniform(0, 2, (count, 1)) ** 2))
            rank = random.random((count, len(self.heat))).argsort(1)
            shares = random.exponential(size=rank.shape) * (rank < random.integers(1, 5, (count, 1)))
            each = np.maximum(space.step_tons(mixes)[:, self.heat], 0.01 * space.unit[self.heat])
            steps[:, self.heat] = self._rounded(tons * shares / shares.sum(1, keepdims=True) / each)
        if len(self.core):
            counts = random.choice(4, (count, len(self.core)), p=(0.35, 0.3, 0.25, 0.1))
            steps[:, self.core] = np.where(space.is_crew[self.core], 3 - counts, counts)[:, self.core_type]
        steps[:2] = 0
        steps[1] = self._rounded(self._present() / space.unit)
        return mixes

    def _present(self) -> Array:
        frame = self.space.frame
        served = frame.original.served()
        amounts = np.zeros(self.space.size)
        for part in (*frame.named, *frame.loose):
            for index, one in enumerate(self.space.fittings):
                alike = (
                    part in frame.loose and part.type == one.type.name and one.reactor in (None, served.get(part.id))
                )
                if one.part == part.id or (alike and not one.part):
                    amounts[index] += part.amount
                    break
        return amounts

    def children(self, parents: Array, turns: Array) -> Array:
        """One changed copy of each parent, meant to endure that many turns."""
        mixes = parents.copy()
        moves = (self._trade, self._blend, self._scale, self._nudge, self._plant, self._fluid, self._relocate)
        chosen = self.random.choice(len(moves), len(mixes), p=(0.4, 0.12, 0.12, 0.18, 0.08, 0.07, 0.03))
        again = np.where(self.random.random(len(mixes)) < 0.4, self.random.choice((0, 3, 3, 5), len(mixes)), -1)
        for picks in (chosen, again):
            for number, move in enumerate(moves):
                if len(rows := np.flatnonzero(picks == number)):
                    some = mixes[rows]
                    move(some, turns[rows])
                    mixes[rows] = some.clip(0)
        return mixes

    def _rounded(self, steps: Array) -> Array:
        result: Array = np.floor(steps + self.random.uniform(0.1, 0.9, steps.shape)).astype(np.int64)
        return result

    def _pick(self, mixes: Array, count: int) -> Array:
        """[mixes, count]: fittings for heat, mostly ones in use. They repeat only if there are too few."""
        used = self.space.steps(mixes)[:, self.heat] > 0
        lots = self.random.gumbel(size=used.shape) + used * np.log(len(self.heat) / 1.5)
        result: Array = self.heat[(-lots).argsort(1)[:, np.arange(count) % len(self.heat)]]
        return result

    def _nudge(self, mixes: Array, _: Array) -> None:
        if len(self.heat):
            rows = np.arange(len(mixes))
            for number, picks in enumerate(self._pick(mixes, 3).T):
                reach = 0.8 + abs(mixes[rows, picks]) * self.random.choice((0, 0.05, 0.3), len(rows))
                change = np.ceil(self.random.exponential(reach)) * self.random.choice((-1, 1), len(rows))
                mixes[rows, picks] += (change * (self.random.random(len(rows)) < 1 - 0.3 * number)).astype(int)

    def _scale(self, mixes: Array, _: Array) -> None:
        """All amounts together, or one alone, perhaps to nothing."""
        if len(self.heat):
            count = len(mixes)
            alone = self.random.random((count, 1)) < 0.6
            factor = np.where(
                alone, self.random.uniform(-0.3, 1.6, (count, 1)), self.random.normal(1, 0.15, (count, 1))
            )
            factor = np.where(alone & (self.heat != self._pick(mixes, 1)), 1, factor)
            mixes[:, self.heat] = self._rounded(mixes[:, self.heat] * factor)

    def _blend(self, mixes: Array, _: Array) -> None:
        """Towards another parent, or away from it."""
        others = mixes[self.random.permutation(len(mixes))]
        share = self.random.uniform(-0.5, 1, (len(mixes), 1))
        mixes[:, self.heat] = self._rounded(mixes[:, self.heat] + share * (others - mixes)[:, self.heat])

    def _trade(self, mixes: Array, turns: Array) -> None:
        """Shifts weight among up to four fittings, so that flux, heat taken in and energy drawn stay as they are."""
        if len(self.heat) < 2:
            return
        count, rows = len(mixes), np.arange(len(mixes))[:, None]
        picks = self._pick(mixes, 4)
        span = turns[:, None] * self.random.uniform(0.5, 1.1, (count, 1))
        intake = self.capacity[picks] + span * self.shedding[picks]
        kept = np.stack((self.flux[picks], intake, self.space.draw.max(0)[picks]), 1)
        order = (np.arange(3) + self.random.normal(0, 0.8, (count, 3))).argsort(1)
        traded = self.random.integers(2, min(len(self.heat), 4) + 1, (count, 1))
        # Each figure that is let go pins one more fitting, so one direction is left: the cofactors give it.
        pinned = (np.arange(1, 4) >= traded)[:, :, None]
        system = np.where(pinned, np.eye(4)[1:], kept[rows, order])
        direction = np.stack([(-1) ** at * np.linalg.det(np.delete(system, at, 2)) for at in range(4)], 1)
        direction /= np.abs(direction).max(1, keepdims=True) + 1e-30
        heavier = (direction * self.space.step_tons(mixes)[rows, picks]).sum(1, keepdims=True) > 0
        direction *= np.where(heavier ^ (self.random.random((count, 1)) < 0.15), -1, 1)
        falling = direction < -1e-9
        furthest = np.where(falling, mixes[rows, picks] / np.where(falling, -direction, 1), np.inf).min(1)
        length = np.where(np.isfinite(furthest), furthest, 1) * self.random.uniform(0, 1.5, count).clip(0, 1)
        np.add.at(mixes, (rows, picks), self._rounded(direction * length[:, None]))

    def _plant(self, mixes: Array, _: Array) -> None:
        """Core cooling changes for one core or for all alike, since the first to melt hides any gain on the others."""
        if len(self.core):
            count = len(mixes)
            change = self.random.choice((-2, -1, 0, 1, 2), (count, len(self.core)), p=(0.05, 0.3, 0.35, 0.25, 0.05))
            change = change[:, self.core_type] * np.where(self.space.is_crew[self.core], self.random.integers(1, 4), 1)
            reactors = np.array([self.space.fittings[index].reactor for index in self.core])
            affected = (reactors == self.random.choice(reactors, (count, 1))) | (self.random.random((count, 1)) < 0.4)
            mixes[:, self.core] += change * affected

    def _fluid(self, mixes: Array, turns: Array) -> None:
        aim = np.where(self.random.random(len(mixes)) < 0.5, turns, mixes[:, -1])
        mixes[:, -1] = aim + self._rounded(self.random.normal(-0.3, 0.5 + 0.05 * aim))

    def _relocate(self, mixes: Array, _: Array) -> None:
        """To one rank of sector for the whole round, or back to the safest, to keep the batch's design small."""
        if self.space.size:
            steps, places = self.space.steps(mixes), self.space.places(mixes)
            picks = (self.random.random(steps.shape) * (steps > 0) * (self.space.choices > 1)).argmax(1)
            rows = np.arange(len(mixes))
            places[rows, picks] = np.where(places[rows, picks], 0, self.random.integers(self.space.choices.max()))
