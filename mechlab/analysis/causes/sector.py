"""A sector's stress, by source and by part."""

import numpy as np

from mechlab.analysis.causes.cause import Cause, Focus, first_few
from mechlab.analysis.causes.pool import shortage
from mechlab.analysis.flow import TRACE
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number, order_text, stress_text


def sector_causes(timeline: Timeline, sector: str, turn: int, *, opening: bool | None = None) -> list[Cause]:
    """At the check after the turn's hits if `opening`, else at Shift End; by default, at whichever is higher."""
    row, at = timeline.sector_names.index(sector), turn - 1
    if opening is None:
        opening = bool(timeline.opening_stress[at, row] > timeline.stress[at, row])
    stress = (timeline.opening_stress if opening else timeline.stress)[at, row]
    measured = turn - opening  # Residual heat is measured in T5, so the opening check sees the last turn's.
    residual = timeline.residual[measured - 1] * (timeline.rig.sector_of == row) * bool(measured)
    contamination, surge = timeline.contamination[at, row], timeline.surge[at, row]
    damage = stress - residual.sum() - contamination - surge

    when = ", after its hits" if opening else ""
    lines = [Cause(f"{sector} stress on turn {turn}{when}", stress_text(stress), "heading")]
    if damage > TRACE:
        lines += [Cause("Damage", number(damage), "heat"), *_hits(timeline, row, turn)]
    for name, amount in (("Contamination", contamination), ("Surge", surge)):
        lines += [Cause(name, number(amount), "heat")] if amount > TRACE else []
    labels, ids = timeline.design.labels(), timeline.part_ids
    hot = [
        Cause(f"Residual heat in {labels[part]}", number(residual[index]), "heat", (Focus("part", part), measured))
        for index in np.argsort(-residual, kind="stable").tolist()
        if residual[index] > TRACE and (part := ids[index])
    ]
    if hot:
        return [*lines, *first_few(hot, "more parts"), *shortage(timeline, measured)]
    return lines if lines[1:] else [*lines, Cause("No damage, contamination, surge or residual heat.")]


def _hits(timeline: Timeline, sector: int, last: int) -> list[Cause]:
    """The latest first."""
    name, lines = timeline.sector_names[sector], []
    for turn in range(last, 0, -1):
        for result in reversed(timeline.results.get(turn, ())):
            cue = result.cue
            if cue.order.do in ("hit", "repair") and any(row == sector and there[0] for row, there in cue.sectors):
                through = f", {number(result.done)} got through" if cue.order.do == "hit" else ""
                lines.append(Cause(f"· Turn {turn}: {order_text(cue.order, {}, cue.figure.item(), name)}{through}"))
    if carried := timeline.scenario.start.damage.get(name):
        lines.append(Cause(f"· {number(carried)} from before the scenario"))
    return first_few(lines, "earlier")
