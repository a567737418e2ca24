"""Which states are worth playing on from.

What a point of heat, a round or a hot core will cost later is not known. So a panel of judges each put their own
prices on these, and each keeps its favourites. The last judge cares for nothing but safety.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from mechlab.analysis.planner.arena import Arena
from mechlab.analysis.planner.router import Router
from mechlab.engine.arrays import NOTHING, ROUNDING, Array, columns, total
from mechlab.engine.state import State
from mechlab.model.parts import AMMO

JUDGES = 16
_CAUTION = 1e6
_SPEAKING_ORDER = (np.arange(JUDGES) * 7 - 1) % JUDGES  # Safety first; then a spread, in case there is room for few.
_HEAT_ROWS = 2  # The first figures of a state: all the heat that is in the way, and that part of it which is loose.
_TASTES = 4  # ways to tell which state is coolest: by each of those figures, and by chance weights on the sectors

Priced = tuple[Callable[[State], Array], Array]  # a figure of each run, and each judge's price for a point of it


class Judges:
    def __init__(self, arena: Arena, router: Router, dice: np.random.Generator) -> None:
        self.arena, self.router, self.dice = arena, router, dice
        rig, goal = arena.rig, arena.goal
        self.guns = np.flatnonzero(rig.scaled("damage"))
        damage = rig.scaled("damage")[self.guns, 0] if len(self.guns) else np.ones(1)
        self.damage = goal.damage * np.maximum(damage, ROUNDING)
        worth = self.damage / np.maximum(rig.scaled("burst")[self.guns, 0] if len(self.guns) else 1, 1)
        low, high = (0.02, 1.5) if goal.signature else (worth.min() / 3, worth.max() * 1.1)
        self.heat_price = np.geomspace(low, high, JUDGES) * dice.lognormal(0, 0.05, JUDGES)
        self.unit = max(float(self.damage.mean()), goal.power_orders, -goal.signature)
        on_loose = np.append(dice.random(JUDGES - 1) ** 2, 0.5)
        priced = [*self._supplies(), *self._cores(), *self._readiness()]
        self.readings = [reading for reading, _ in priced]
        heat_prices = (self.heat_price * (1 - on_loose), self.heat_price * on_loose)
        self.prices = np.column_stack([*heat_prices, *(prices for _, prices in priced)])
        self.prices[-1] *= _CAUTION
        self.tastes = dice.random((_TASTES, len(rig.sector_row) + _HEAT_ROWS)) ** 2
        self.tastes[:_HEAT_ROWS] = 0.01 * (np.arange(self.tastes.shape[1]) < _HEAT_ROWS)
        self.tastes[:_HEAT_ROWS, :_HEAT_ROWS] += np.eye(_HEAT_ROWS)
        self.mix: Array = dice.uniform(1, 2, len(priced) + _HEAT_ROWS)  # boils figures down to one, to tell states by

    def _spread(self, low: float, high: float) -> Array:
        return np.exp(self.dice.uniform(np.log(low), np.log(high), JUDGES))

    def _supplies(self) -> Iterator[Priced]:
        arena, rig = self.arena, self.arena.rig
        ammo_kg = rig.scaled("ammo_kg")
        most = ammo_kg[arena.rows[: arena.guns], 0].dot(arena.sizes[: arena.guns] - 1) * len(arena.shifts)
        if most > arena.start.cargo.get(AMMO, NOTHING)[0]:
            needs = ammo_kg[self.guns, 0]
            worth = self.damage[needs > 0] / np.maximum(needs[needs > 0], ROUNDING)
            yield partial(_lack, AMMO), self._spread(worth.min() / 4, worth.max() * 1.1)
        consumables = (rig.types[row] for row in rig.fluid_rows)
        for fluid, sheds in {
            one.fluid: one.active / (one.fluid_kg + ROUNDING) for one in consumables if one.fluid_kg
        }.items():
            yield partial(_lack, fluid or ""), self.heat_price * sheds * self.dice.random(JUDGES)

    def _cores(self) -> Iterator[Priced]:
        """Each judge has a favourite temperature, and prices the square of the distance from it."""
        rules = self.arena.rig.rules
        if self.arena.rig.core_row:
            span = max(float(rules.meltdown_kelvin - rules.floor_kelvin), 1)
            best = (rules.floor_kelvin + self.dice.random(JUDGES) * (rules.start_kelvin - rules.floor_kelvin)) / span
            best[-1] = 0
            prices = self.unit * self._spread(1, 100)
            yield (lambda state: total((state.kelvin / span) ** 2)), prices
            yield (lambda state: total(state.kelvin / span)), -2 * best * prices

    def _readiness(self) -> Iterator[Priced]:
        arena, rig = self.arena, self.arena.rig
        if arena.may_overdrive:  # O3: Overdrive lasts as long as stored heat does.
            keen = np.arange(JUDGES) % 3 == 1
            yield (lambda state: total(state.stored)), -self.heat_price * self._spread(0.5, 3) * keen
            yield (lambda state: state.overdrive), -self.unit * self._spread(1, 100) * keen
        if arena.brief.accept_damaged:
            yield (lambda state: total(state.condition)), self.unit * self.dice.normal(0, 0.5, JUDGES)
        switched = set(arena.rows[arena.having("switch")].tolist())
        for lever, row in zip(arena.levers, arena.rows.tolist(), strict=True):
            if lever.order.do in ("valve", "refuel"):
                most = 10 if lever.order.do == "refuel" else 0.5
                yield partial(_used, lever.order.do, row), self.unit * self._spread(0.02, most)
            elif lever.order.do == "loadout":
                switched.update(np.flatnonzero(rig.switchable).tolist())
        # A part that is switched off may take turns to boot; some judges would rather have its power for another.
        for row in sorted(row for row in switched if rig.boot[row] or rig.shutoff[row] or rig.gives_energy[row]):
            sign = np.append(self.dice.choice([1, 1, 1, -1], JUDGES - 1), 0)
            yield partial(_unready, row), self.unit * (1 + rig.boot[row]) * self._spread(0.02, 2) * sign

    def choose(self, state: State, gain: Array, runs: Array, most: int) -> Array:
        """At most that many of those runs."""
        figures = np.empty((self.prices.shape[1], len(gain)))
        figures[1] = total(state.loose) - 0.9 * self.router.harmless(state)
        figures[0] = figures[1] + total(state.stored) + state.pool
        for row, reading in zip(figures[_HEAT_ROWS:], self.readings, strict=True):
            row[:] = reading(state)
        figures, gain = figures[:, runs], gain[runs]
        # Of states that differ only in heat, the coolest will do; of those that differ only in gain, the best.
        niche = self.mix[_HEAT_ROWS:].dot(figures[_HEAT_ROWS:]).round(7) + gain.round(5)
        residual = np.broadcast_to(columns(state.sector_residual, runs), (len(state.sector_residual), len(runs)))
        heat = np.concatenate((figures[:_HEAT_ROWS], residual))
        kept = _best_of_each(niche, self.tastes.dot(heat) - gain)
        kept = kept[_best_of_each(self.mix.dot(figures[:, kept]).round(6), -gain[None, kept])]
        if len(kept) > most:
            costs = self.prices.dot(figures[:, kept]) - gain[kept]
            favourites = costs.argsort(1)[_SPEAKING_ORDER, :most].T.ravel()
            _, first = np.unique(favourites, return_index=True)
            kept = kept[favourites[np.sort(first)[:most]]]
        result: Array = runs[kept]
        return result


def _best_of_each(group: Array, costs: Array) -> Array:
    """The members that are the cheapest of their group in some row of `costs`; the first, on a tie."""
    order = group.argsort(kind="stable")
    _, starts, sizes = np.unique(group[order], return_index=True, return_counts=True)
    costs = costs.take(order, 1)
    cheapest = costs == np.minimum.reduceat(costs, starts, 1).repeat(sizes, 1)
    return np.unique(np.minimum.reduceat(np.where(cheapest, order, len(order)), starts, 1))


def _lack(cargo: str, state: State) -> Array:
    return -state.cargo.get(cargo, NOTHING)


def _used(what: str, row: int, state: State) -> Array:
    return state.last_used.get((what, row), NOTHING - 1) >= (state.turn if what == "valve" else 0)


def _unready(row: int, state: State) -> Array:
    result: Array = 1 - np.minimum(state.powered_for[row] / (state.rig.boot[row] + 1), 1)
    return result
