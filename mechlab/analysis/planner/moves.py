"""Which moves to try next: all of them when they are few, and a sample when they are many."""

import math

import numpy as np

from mechlab.analysis.planner.arena import Arena
from mechlab.engine.arrays import ROUNDING, TINY, Array
from mechlab.engine.state import State

_MOST_LISTED = 48
_SAMPLED = 32
_SILENT_EVERY = 12


class Moves:
    """Only the `free` levers are moved. The others follow the guide, which is the best plan's move for the turn."""

    def __init__(self, arena: Arena, free: Array, dice: np.random.Generator) -> None:
        self.arena, self.dice, self.free = arena, dice, free
        self.guns, self.others = free[free < arena.guns], free[free >= arena.guns]
        self.once, self.switches = arena.having("once"), arena.having("switch")
        rows = arena.rows[self.guns]
        heat, damage, ammo = (arena.rig.scaled(figure)[rows] for figure in ("burst", "damage", "ammo_kg"))
        self.heat_cost, self.ammo_cost = heat / (damage + ROUNDING), ammo / (damage + ROUNDING)
        sizes = arena.sizes[free].tolist()
        self.listed: Array | None = None
        if (count := math.prod(sizes)) <= _MOST_LISTED:
            self.listed = np.indices(sizes).reshape(len(sizes), count)
        self.each = _SAMPLED if self.listed is None else count

    def resting(self, state: State, last: Array) -> Array:
        """The move that carries on as before."""
        result = last.copy()
        result[self.once] = 0
        result[self.switches] = state.on[self.arena.rows[self.switches]]
        return result

    def propose(self, resting: Array, guide: Array) -> Array:
        """`[levers, states × each]`, with the moves of one state side by side."""
        states = resting.shape[1]
        moves = guide[:, None].repeat(states * self.each, 1)
        if self.listed is not None:
            moves[self.free] = np.tile(self.listed, states)
            return moves
        place = np.tile(np.arange(self.each), states)
        guided, fresh = place % 4 == 2, place % 2 == 1
        guns, others = (
            np.where(guided, moves[rows], resting[rows].repeat(self.each, 1)) for rows in (self.guns, self.others)
        )
        if len(guns):
            guns[:, fresh] = self._volleys(len(place) // 2)
            self._nudge(guns, self.guns, ~fresh & (place > 2), 1.7)
            guns[:, place % _SILENT_EVERY == 1] = 0
        self._nudge(others, self.others, place > 2, 0.7 if len(guns) else 1.7)
        moves[self.guns], moves[self.others] = guns, others
        return moves

    def _volleys(self, count: int) -> Array:
        """Shots taken from the cheapest up, roughly, until some share of them has been taken."""
        dice, sizes = self.dice, self.arena.sizes[self.guns, None]
        ammo_price = self.heat_cost.sum() / (self.ammo_cost.sum() + TINY) * dice.random(count) ** 4
        cost = np.log(self.heat_cost + ammo_price * self.ammo_cost + 0.1)
        blur = 0.6 * dice.random(count)
        cut = dice.uniform(cost.min(0) - blur, cost.max(0) + blur)
        result = np.zeros(cost.shape, np.int32)
        for shot in range(1, int(sizes.max())):
            result += (cost + blur * dice.uniform(-1, 1, cost.shape) < cut) & (shot < sizes)
        return result

    def _nudge(self, moves: Array, levers: Array, where: Array, count: float) -> None:
        """Moves about that many of the levers to some other position."""
        if len(levers):
            rows, runs = np.nonzero((self.dice.random(moves.shape) < min(count / len(levers), 0.5)) & where)
            sizes = self.arena.sizes[levers[rows]]
            moves[rows, runs] = (moves[rows, runs] + self.dice.integers(1, sizes)) % sizes
