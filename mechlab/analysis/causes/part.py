"""What a part does on a turn, and how it came to harm."""

from mechlab.analysis.causes.cause import Cause, Focus
from mechlab.analysis.causes.pool import shortage
from mechlab.analysis.causes.sector import sector_causes
from mechlab.analysis.flow import TRACE
from mechlab.analysis.part_states import PartState, part_state
from mechlab.engine.state import DISABLED
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number, order_text
from mechlab.model.parts import CONDITIONS


def part_causes(timeline: Timeline, part: str, turn: int) -> list[Cause]:
    row = timeline.part_ids.index(part)
    harm, today = _harm(timeline, row, turn), _today(timeline, row, turn)
    if harm:
        return harm + today
    return today + (shortage(timeline, turn) if timeline.residual[turn - 1, row] > TRACE else [])


def _harm(timeline: Timeline, row: int, turn: int) -> list[Cause]:
    part, condition = timeline.design.parts[row], timeline.condition[turn - 1, row]
    if not condition:
        return []
    harms = (
        one for one in reversed(timeline.events) if (one.part, one.severity, one.topic) == (part.id, "harm", "stress")
    )
    event = next((one for one in harms if one.turn <= turn), None)
    if event is None:
        return [
            Cause(f"{timeline.design.labels()[part.id]} began the scenario {CONDITIONS[condition]}", tone="heading")
        ]
    lines = [Cause(f"{event.summary} on turn {event.turn}", tone="heading", leads_to=(Focus.of(event), event.turn))]
    if event.rule != "S2":
        return [*lines, Cause(event.detail[:1].upper() + event.detail[1:])]
    _, *rest = sector_causes(timeline, part.sector, event.turn, opening=event.step == 1)
    return [*lines, Cause(event.detail, leads_to=(Focus("sector", part.sector), event.turn)), *rest]


def _today(timeline: Timeline, row: int, turn: int) -> list[Cause]:
    at, part, labels = turn - 1, timeline.part_ids[row], timeline.design.labels()
    state = part_state(timeline, row, turn)
    lines = [Cause(f"{labels[part]} on turn {turn}", state.text, "heading")]
    if state is not PartState.OUT and timeline.condition[at, row] >= DISABLED:
        lines = [lines[0]._replace(figure=f"{state.text}, then out")]
    if state is PartState.UNPOWERED:
        lines.append(Cause(f"Supply is {number(timeline.supply[at])} for a draw of {number(timeline.demand[at])}."))
        lines.append(Cause("Move it up its loadout, or fit or start a reactor.", tone="remedy"))
    for result in timeline.results.get(turn, ()):
        if result.cue.order.part == part and result.refusal:
            lines.append(Cause(f"{order_text(result.cue.order, labels)} refused: {result.refusal}."))
    lines.append(Cause("Heat, with what it made", number(timeline.heat_made[at, row])))
    for name, sign, column in (
        ("Into the pool", "−", timeline.pulled),
        ("From the pool", "+", timeline.pushed),
        ("Shed", "−", timeline.shed),
    ):
        if column[at, row] > TRACE:
            lines.append(Cause(name, sign + number(column[at, row]), "heat" if sign == "+" else "cool"))
    residual = timeline.residual[at, row]
    lines.append(Cause("Heat at the end", number(timeline.heat[at, row])))
    return lines + ([Cause("Of that, residual", number(residual), "heat")] if residual > TRACE else [])
