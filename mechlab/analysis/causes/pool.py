"""The pool's turn, and the shortage of flux or capacity that leaves heat in the parts."""

import numpy as np

from mechlab.analysis.causes.cause import Cause, Focus, first_few
from mechlab.analysis.flow import TRACE, open_capacity
from mechlab.analysis.part_states import part_state
from mechlab.engine.arrays import Array
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number


def pool_causes(timeline: Timeline, turn: int) -> list[Cause]:
    at = turn - 1
    lines = [
        Cause(f"The flux pool on turn {turn}", tone="heading"),
        Cause("Total Flux", number(timeline.total_flux[at])),
        Cause("Left from the turn before", number(timeline.pool_before[at])),
        Cause("Inbound, from the parts", f"+{number(timeline.pulled[at].sum())}", "heat"),
        Cause("Outbound, to sinks and vents", f"−{number(timeline.pushed[at].sum())}", "cool"),
        Cause("Stays in the pool", number(timeline.pool[at])),
    ]
    if timeline.residual[at].sum() > TRACE:
        return lines + shortage(timeline, turn)
    if timeline.pool[at] > TRACE:
        return [*lines, Cause("Why heat stays in the pool", tone="heading"), *_backed_up(timeline, turn)]
    shed, stored = number(timeline.dissipated[at]), number(timeline.stored[at])
    return [*lines, Cause(f"All heat is carried away: {shed} is shed and {stored} is stored.")]


def shortage(timeline: Timeline, turn: int) -> list[Cause]:
    """Why some heat is residual on that turn."""
    at = turn - 1
    flux, before, made = timeline.total_flux[at], timeline.pool_before[at], timeline.generated[at]
    lines = [Cause(f"Why {number(timeline.residual[at].sum())} heat stays in the parts", tone="heading")]
    if (unused := flux - timeline.pool_inbound[at]) > TRACE or timeline.overdrive[at]:
        room = "any amount" if timeline.overdrive[at] else f"{number(unused)} more"
        lines.append(Cause(f"Routing: the pool had room for {room}, and this turn's orders did not use it."))
        return [*lines, Cause("Pull more heat, or route automatically.", tone="remedy")]
    if made > flux + TRACE:
        lines.append(Cause(f"Short of flux: {number(made)} heat was made, and Total Flux is {number(flux)}."))
        lines += _idle(timeline, turn, timeline.rig.flux[:, 0], "flux")
        lines.append(Cause(f"Fit coolant with {number(made - flux)} more flux, or make less heat.", tone="remedy"))
    if before > TRACE:
        text = f"The pool still held {number(before)} of its {number(flux)} from {f'turn {at}' if at else 'the start'}."
        lines.append(Cause(text, leads_to=(Focus(), at) if at else None))
        lines += _backed_up(timeline, at) if at else []
    if len(lines) == 1:
        began = _since(timeline.sector_residual.sum(1) > TRACE, turn)
        text = f"Flux covers this turn's {number(made)} heat, but not all that was already in the parts."
        lines.append(Cause(text))
        lines += [Cause(f"It has built since turn {began}", leads_to=(Focus(), began))] if began < turn else []
    return lines


def _since(flags: Array, turn: int) -> int:
    """The first turn of the unbroken run of flags that ends on `turn`."""
    return int(np.flatnonzero(~flags[:turn]).max(initial=-1)) + 2


def _backed_up(timeline: Timeline, turn: int) -> list[Cause]:
    at, capacity = turn - 1, open_capacity(timeline, turn)
    if timeline.overdrive[at]:
        return [Cause("In Overdrive, heat leaves the pool only by annihilating stored heat, which has run out.")]
    filled = np.minimum(timeline.heat_inbound[at] + timeline.pushed[at], capacity).sum()
    if capacity.sum() - filled > TRACE:
        text = f"Routing: sinks and vents had room for {number(capacity.sum() - filled)} more, and the orders left it."
        return [Cause(text), Cause("Push more heat, or route automatically.", tone="remedy")]
    shed, made, since = timeline.dissipated[at], timeline.generated[at], _since(timeline.pool > TRACE, turn)
    text = (
        f"Short of capacity: all {number(capacity.sum())} has been full since turn {since}. "
        f"On turn {turn} the mech made {number(made)} heat and shed {number(shed)}."
    )
    lines = [Cause(text if capacity.any() else "Short of capacity: no sink or vent can take heat.")]
    lines += _idle(timeline, turn, timeline.rig.scaled("active")[:, 0], "shed")
    if made > shed + TRACE:
        lines.append(Cause(f"Fit vents that shed {number(made - shed)} more, or make less heat.", tone="remedy"))
    return lines


def _idle(timeline: Timeline, turn: int, figure: Array, unit: str) -> list[Cause]:
    """The parts that would have helped, had they cooled."""
    labels, ids = timeline.design.labels(), timeline.part_ids
    lines = [
        Cause(
            f"{labels[ids[row]]}: {part_state(timeline, row, turn).text}",
            f"−{number(figure[row])} {unit}",
            leads_to=(Focus("part", ids[row]), turn),
        )
        for row in np.flatnonzero((figure > 0) & ~timeline.cools[turn - 1]).tolist()
    ]
    return first_few(lines, "more parts that do not cool")
