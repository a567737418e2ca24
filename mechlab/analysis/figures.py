"""The headline figures of a design in a loadout, each with the parts that add up to it."""

from dataclasses import dataclass
from typing import NamedTuple

from mechlab.engine import power, rates, readouts
from mechlab.engine.arrays import Array
from mechlab.engine.rig import Rig
from mechlab.engine.script import Script
from mechlab.engine.start import start
from mechlab.model.chassis import tons_allowed
from mechlab.model.design import Design, Scenario


class Figure(NamedTuple):
    total: float
    shares: list[tuple[str, float]]  # by part label or cargo name, largest first


@dataclass(frozen=True)
class Figures:
    """As the first turn's T2 finds them."""

    tons: Figure
    tons_allowed: float
    supply: Figure
    draw: Figure
    total_flux: Figure
    baseload: Figure
    peak_heat: Figure  # B5: all baseload plus every shot
    shedding: Figure  # the most that can be shed in a turn, with every part full
    capacity: Figure
    speed: float
    unpowered: list[str]  # part ids
    standing_cool: dict[str, tuple[float, float]]  # by reactor: Base Load, and the COOL that comes every turn


def figures(design: Design, loadout: str | None) -> Figures:
    rig = Rig(design)
    state = start(Script(rig, Scenario(name="figures", loadout=loadout)))
    power.distribute(state)
    now = rates.current(state)
    labels = list(design.labels().values())

    def summed(values: Array) -> Figure:
        shares = [(label, value) for label, value in zip(labels, values[:, 0].tolist(), strict=True) if value]
        return Figure(round(float(values.sum()), 9), sorted(shares, key=lambda share: -share[1]))

    cargo = [(f"Cargo: {name}", kg / 1000) for name, kg in design.cargo.items() if kg]
    shots = [[one.shots] for one in rig.types]
    return Figures(
        tons=Figure(design.tons(), summed(rig.scaled("weight")).shares + cargo),
        tons_allowed=tons_allowed(design.size),
        supply=summed(rig.output * state.working),
        draw=summed(rig.energy * state.wants),
        total_flux=summed(state.flux),
        baseload=summed(now.baseload),
        peak_heat=summed(now.baseload + rig.scaled("burst") * state.working * (shots or 0)),
        shedding=summed(rig.of_holders(now.shed_from(rig.capacity))),
        capacity=summed(rig.of_holders(rig.capacity)),
        speed=readouts.speed(rig, state.working, state.overdrive, state.unstable).item(),
        unpowered=[part for part, row in rig.part_row.items() if state.wants[row, 0] and not state.powered[row, 0]],
        standing_cool={core: (now.base_load[row, 0], now.core_cool[row, 0]) for core, row in rig.core_row.items()},
    )
