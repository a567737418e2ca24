"""A core's change in one turn, as its HEAT and COOL effects in order."""

from collections.abc import Iterator

from mechlab.analysis.causes.cause import Cause, Focus
from mechlab.analysis.part_states import part_state
from mechlab.engine.core import BANDS
from mechlab.engine.script import Cue
from mechlab.engine.state import Effect
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import order_text

_NAMES = {
    "base load": "Base Load",
    "residual": "Residual heat in the reactor",
    "scram meltdown": "SCRAM at meltdown",
    "scram order": "SCRAM by order",
    "scram instability": "SCRAM, because the mech is unstable",
}


def _change(text: str, before: float, after: float, leads_to: tuple[Focus, int] | None = None) -> Cause:
    if after > before:
        return Cause(text, f"HEAT {after - before:,.0f} → {after:,.0f}", "heat", leads_to)
    return Cause(text, f"COOL {before - after:,.0f} → {after:,.0f}", "cool", leads_to)


def core_causes(timeline: Timeline, core: str, turn: int) -> list[Cause]:
    row, at, labels = timeline.core_ids.index(core), turn - 1, timeline.design.labels()
    start, end = (timeline.kelvin[at - 1] if at else timeline.start_kelvin)[row], timeline.kelvin[at, row]
    lines = [Cause(f"The core of {labels[core]} on turn {turn}", tone="heading"), Cause("Starts at", f"{start:,.0f} K")]
    for effect in timeline.effects.get(turn, ()):
        before, after = effect.before[row, 0], effect.after[row, 0]
        if effect.cause == "plant":
            lines += _plant(timeline, effect, row)
        elif before != after and isinstance(effect.source, Cue):
            cue = effect.source
            own = cue.order.target == "own"  # A rival's order names its own parts.
            order = cue.order if own else cue.order.model_copy(update={"target": "own", "reactor": None})
            lines.append(_change(order_text(order, labels, cue.figure.item()), before, after))
        elif before != after:
            behind = {"residual": (Focus("part", core), turn), "scram instability": (Focus(), turn)}.get(effect.cause)
            lines.append(_change(_NAMES.get(effect.cause, effect.cause), before, after, behind))
    state = "exploded" if timeline.exploded[at, row] else BANDS[timeline.band[at, row]]
    lines.append(Cause(f"Ends {state}{', SHUT DOWN' if timeline.shut_down[at, row] else ''}", f"{end:,.0f} K"))
    if not timeline.scram_available[at, row]:
        lines.append(Cause("Its SCRAM is spent"))
    if end > start and not timeline.exploded[at, row]:
        remedy = f"To hold it, COOL {end - start:,.0f} K more a turn: pumps, an operator or the valve."
        lines.append(Cause(remedy, tone="remedy"))
    return lines


def _plant(timeline: Timeline, effect: Effect, core: int) -> Iterator[Cause]:
    """Each plant part's COOL, down to the floor, and the plant parts that gave none."""
    assert not isinstance(effect.source, Cue | None)
    rig, labels, kelvin = timeline.rig, timeline.design.labels(), effect.before[core, 0]
    for row, cool in zip(rig.plant_rows.tolist(), effect.source[:, 0].tolist(), strict=True):
        if rig.serves[row] != core:
            continue
        part, after = timeline.part_ids[row], max(kelvin - cool, effect.after[core, 0])
        behind = (Focus("part", part), effect.turn)
        if cool:
            yield _change(labels[part] + (", to the floor" if kelvin - after < cool else ""), kelvin, after, behind)
        elif not timeline.working[effect.turn - 1, row]:
            yield Cause(f"{labels[part]}: {part_state(timeline, row, effect.turn).text}", "no COOL", leads_to=behind)
        kelvin = after
