"""How near each sector is to harm."""

from mechlab.engine.arrays import ROUNDING
from mechlab.engine.timeline import Timeline
from mechlab.model.design import Design
from mechlab.model.parts import THRESHOLDS


def sector_thresholds(design: Design) -> dict[str, tuple[int, int, int]]:
    """For each sector that holds parts, the thresholds of its most fragile."""
    types = design.types()
    result: dict[str, tuple[int, int, int]] = {}
    for part in design.parts:
        own = THRESHOLDS[types[part.id].tech]
        result[part.sector] = min(own, result.get(part.sector, own))
    return result


def thresholds_reached(stress: float, thresholds: tuple[int, int, int]) -> int:
    """S2: an index into CONDITIONS."""
    return sum(stress + ROUNDING >= threshold for threshold in thresholds)


def tightest_sector(timeline: Timeline) -> str | None:
    """The first sector to be harmed by stress, or else the one that comes nearest to it."""
    for event in timeline.events:
        if event.rule == "S2":
            return event.sector
    thresholds = sector_thresholds(timeline.design)
    peaks = dict(zip(timeline.sector_names, timeline.peak_stress.max(0).tolist(), strict=True))
    return min(thresholds, key=lambda name: thresholds[name][0] - peaks[name], default=None)
