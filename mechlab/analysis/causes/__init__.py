"""Why a core, a sector, a part or the pool is as it is on a turn."""

from mechlab.analysis.causes.cause import Cause, Focus
from mechlab.analysis.causes.core import core_causes
from mechlab.analysis.causes.part import part_causes
from mechlab.analysis.causes.pool import pool_causes
from mechlab.analysis.causes.sector import sector_causes
from mechlab.engine.timeline import Timeline

__all__ = ["Cause", "Focus", "causes"]


def causes(timeline: Timeline, focus: Focus, turn: int) -> list[Cause]:
    """The first is a heading. A focus on something that the mech does not have explains the pool."""
    if focus.sort == "core" and focus.name in timeline.core_ids:
        return core_causes(timeline, focus.name, turn)
    if focus.sort == "sector" and focus.name in timeline.sector_names:
        return sector_causes(timeline, focus.name, turn)
    if focus.sort == "part" and focus.name in timeline.part_ids:
        return part_causes(timeline, focus.name, turn)
    return pool_causes(timeline, turn)
