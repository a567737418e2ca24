"""Inbound routing that knows what comes next.

Automatic routing pulls all it can and levels the sectors' margins, which is safest for now. A plan can do better: clear
the sectors that will be hit or fired from soonest, and leave heat for good where no more will come, since there it
costs neither flux nor room in a sink. The router only chooses what to hold back; the engine moves the rest.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from mechlab.engine import routing
from mechlab.engine.arrays import TINY, ZERO, Array, share_out, some, total, with_rows
from mechlab.engine.state import State

HAIR = 0.001  # How far the planner stays from a limit that it must not reach.

_SLACK = 1e-12  # so that rounding does not make the flux seem short
_HORIZONS = np.array([0, 1, 2, 4, 8, 2**30])  # turns ahead


@dataclass(frozen=True)
class Router:
    wear: Array  # [turns, sectors]: the stress other than residual heat that is expected on each turn
    made: Array | None = None  # [turns, sectors]: the heat expected by each turn's end; None to level the margins
    cores_first: bool = False
    hoards: bool = False  # never quite fills the pool

    def expecting(self, heat: Array) -> Self:
        return replace(self, made=heat.cumsum(0))

    def __call__(self, state: State, room: Array, reachable: Array | None) -> None:
        # I1: a pool that backs up is stable for as long as Inbound stops short of Total Flux.
        room = np.maximum(room - HAIR * ((state.pool > ZERO) | self.hoards) * ~state.overdrive, ZERO)
        cores = state.rig.core_parts
        if self.cores_first:
            first, room = share_out(state.loose.take(cores, 0), room)
            state.loose = with_rows(state.loose, cores, state.loose.take(cores, 0) - first)
            state.pool = state.pool + total(first)
        if self.made is None:
            wear, state.wear = state.wear, state.wear + self._coming(state.turn, _HORIZONS[:1])[0]
            routing.pull(state, room, reachable)
            state.wear = wear
        else:
            held = self._held_back(state, room)
            state.loose = state.loose - held
            routing.pull(state, room + _SLACK, reachable)
            state.loose = state.loose + held

    def _coming(self, turn: int, horizons: Array) -> Array:
        """`[horizons, sectors, 1]`: how far stress will rise within so many turns, and the hits of one more."""
        now, last = turn - 1, len(self.wear) - 1
        rise = np.maximum(self.wear[np.minimum(now + horizons + 1, last)] - self.wear[now], ZERO)
        if self.made is not None:
            rise = rise + self.made[np.minimum(now + horizons, last)] - self.made[now]
        return np.maximum.accumulate(rise)[:, :, None]

    def harmless(self, state: State) -> Array:
        """For each run, the residual heat that is expected never to be in the way."""
        if self.made is None:
            return np.zeros(1)
        spare = state.health.limit - state.wear - self._coming(state.turn, _HORIZONS[-1:])[0]
        return total(np.minimum(np.maximum(spare, ZERO), state.sector_residual))

    def _held_back(self, state: State, room: Array) -> Array:
        """The loose heat that stays in each part when `room` goes to the heat that would be in the way soonest."""
        rig = state.rig
        heat = stays = rig.in_sector.dot(state.loose)
        margin = state.health.limit - state.wear - HAIR
        for coming in self._coming(state.turn, _HORIZONS):
            excess = np.maximum(stays - np.maximum(margin - coming, ZERO), ZERO)
            wanted = total(excess)
            pulled = np.minimum(wanted, room)
            stays, room = stays - excess * (pulled / (wanted + TINY)), room - pulled
            if not some(room):
                break
        held: Array = state.loose * (stays / (heat + TINY)).take(rig.sector_of, 0)
        return held
