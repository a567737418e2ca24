"""What a loadout comes to if nothing else happens: a steady state, or harm."""

from dataclasses import dataclass

import numpy as np

from mechlab.engine.arrays import Array
from mechlab.engine.events import Event
from mechlab.engine.state import State
from mechlab.engine.timeline import Progress, simulate
from mechlab.engine.wording import number
from mechlab.model.design import Design, Scenario
from mechlab.model.orders import Order

HORIZON = 1_000
STILL = 0.001  # Heat levels have stopped changing when together they move by less than this in a turn.


@dataclass(frozen=True)
class Outlook:
    turn: int  # of the steady state or the first harm; the horizon if there is neither
    steady: bool
    harm: Event | None
    heat_in: float
    heat_out: float
    stored: float
    pool: float
    kelvin: dict[str, float]

    @property
    def text(self) -> str:
        if self.harm:
            return f"{self.harm.summary} on turn {self.turn}" + (f" ({self.harm.detail})" if self.harm.detail else "")
        if not self.steady:
            return f"Unharmed but still changing after {self.turn:,} turns"
        cores = [f"core {kelvin:,.0f} K" for kelvin in sorted(set(self.kelvin.values()))[-1:]]
        levels = ", ".join([f"{number(self.stored)} stored", f"pool {number(self.pool)}", *cores])
        return f"Steady from turn {self.turn}: {levels}"


def outlook(design: Design, loadout: str | None, *, firing: bool = False, progress: Progress | None = None) -> Outlook:
    """Idle, or with every weapon firing all its shots for as long as its ammunition lasts."""
    weapons = {part: one.shots for part, one in design.types().items() if firing and one.fires}
    orders = tuple(Order(turn=1, until="end", do="fire", part=part, shots=shots) for part, shots in weapons.items())
    watcher = _Watcher()
    timeline = simulate(
        design, Scenario(name="outlook", turns=HORIZON, loadout=loadout, orders=orders), progress, watcher
    )
    harm = timeline.first_harm_event if timeline.first_harm else None
    return Outlook(
        turn=len(timeline) - watcher.still,
        steady=watcher.still,
        harm=harm,
        heat_in=float(timeline.generated[-1]),
        heat_out=float(timeline.dissipated[-1]),
        stored=float(timeline.stored[-1]),
        pool=float(timeline.pool[-1]),
        kelvin=dict(zip(timeline.core_ids, timeline.kelvin[-1].tolist(), strict=True)),
    )


class _Watcher:
    """Ends a timeline at its first harm, or once a turn changes nothing."""

    def __init__(self) -> None:
        self.still = False
        self._levels: Array | None = None

    def __call__(self, state: State) -> bool:
        if state.harmed[0]:
            return True
        levels = np.concatenate((state.loose, state.stored, state.kelvin, state.drained, state.pool), axis=None)
        if self._levels is not None and not state.full_turns[0] and not state.running_on.any():
            self.still = bool(np.abs(levels - self._levels).sum() < STILL) and not self._burns_fluid(state)
        self._levels = levels
        return self.still

    @staticmethod
    def _burns_fluid(state: State) -> bool:
        return any(state.cools[row, 0] and state.rig.types[row].fluid_kg for row in state.rig.fluid_rows)
