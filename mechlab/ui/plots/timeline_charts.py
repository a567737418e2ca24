"""The charts of a timeline. Other timelines, each with a name, can be laid over it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

import numpy as np

from mechlab.analysis.margins import sector_thresholds, tightest_sector
from mechlab.engine.arrays import Array
from mechlab.engine.core import BANDS
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import stress_text
from mechlab.model.parts import CONDITIONS
from mechlab.model.rules import HouseRules
from mechlab.ui.plots.chart import Band, Chart, Fan, Level, Line, Mark, Series, round_up
from mechlab.ui.theme import Theme

Overlays = Sequence[tuple[str, Timeline]]
_OVERLAY_LINES: tuple[Line, ...] = ("dash", "dot", "dashdot")
_MOST_CURVES = 12


def turn_range(timeline: Timeline, overlays: Overlays = ()) -> tuple[float, float]:
    """Turn t is drawn at x = t, in the middle of its column."""
    return 0.5, max(one.scenario.turns for one in (timeline, *(other for _, other in overlays))) + 0.5


def _marks(timeline: Timeline, *topics: str) -> list[Mark]:
    events = (event for event in timeline.events if event.topic in topics)
    return [Mark(event.turn, event.severity, event.what) for event in events]


def _overlaid(
    overlays: Overlays, colours: Theme, values: Callable[[Timeline], Array | None], what: str = ""
) -> Iterator[Series]:
    for index, ((name, other), line) in enumerate(zip(overlays, cycle(_OVERLAY_LINES))):
        if (y := values(other)) is not None:
            yield Series(f"{name}{what}", other.turns, y, colours.of_series(index + 2), line)


def _top(series: Sequence[Series], least: float = 0) -> float:
    return round_up(max([least, *(float(one.y.max()) for one in series)]))


def core_bands(rules: HouseRules, colours: Theme) -> list[Band]:
    edges = (0, rules.nominal_kelvin, rules.overheat_kelvin, rules.meltdown_kelvin, float("inf"))
    return [Band(name.title(), edges[at], edges[at + 1], colours.of_band(at)) for at, name in enumerate(BANDS)]


def _core_curve(timeline: Timeline, core: int) -> tuple[Array, Array]:
    """From the start, through any peak that a SCRAM or a Refuel cut short within a turn."""
    kelvin, peak = timeline.kelvin[:, core], timeline.peak_kelvin[:, core]
    before = np.append(timeline.start_kelvin[core], kelvin[:-1])
    spikes = np.flatnonzero((peak > np.maximum(kelvin, before)) & (peak - kelvin > 4 * timeline.design.rules.base_load))
    x, y = np.insert(timeline.turns.astype(float), spikes, spikes + 0.7), np.insert(kelvin, spikes, peak[spikes])
    return np.append(0.5, x), np.append(before[0], y)


def core_chart(timeline: Timeline, colours: Theme, overlays: Overlays = ()) -> Chart:
    sides = [(timeline, ""), *([(timeline.rival, f"{timeline.rival.design.name}: ")] if timeline.rival else [])]
    cores = [
        (prefix + labels[core], side, row)
        for side, prefix in sides
        for labels in [side.design.labels()]
        for row, core in enumerate(side.core_ids)
    ]
    series = [
        Series(name, *_core_curve(side, row), colours.of_series(index), bold=index == 0)
        for index, (name, side, row) in enumerate(cores[: 3 * _MOST_CURVES])
    ]
    others = [(name, other) for name, other in overlays if other.core_ids]
    series += _overlaid(overlays, colours, lambda other: other.kelvin.max(1) if other.core_ids else None)

    def readout(turn: float) -> list[tuple[str, str]]:
        at = int(turn) - 1
        shown = [*cores, *((name, other, 0) for name, other in others)]
        return [
            (
                name,
                f"{side.kelvin[at, row]:,.0f} K {BANDS[side.band[at, row]]}, peak {side.peak_kelvin[at, row]:,.0f} K",
            )
            for name, side, row in shown
            if 0 <= at < len(side)
        ]

    rules = timeline.design.rules
    top = max([rules.meltdown_kelvin + 480, *(one.y.max() + 100 for one in series)])
    return Chart(
        "Core",
        "Kelvin",
        (max(rules.floor_kelvin - 250, 0), float(top)),
        turn_range(timeline, overlays),
        series,
        bands=core_bands(rules, colours),
        marks=_marks(timeline, "core"),
        note="" if series else "No reactor with a core" if rules.core_track else "The core track is off",
        readout=readout,
    )


def stress_chart(timeline: Timeline, colours: Theme, overlays: Overlays = (), sector: str | None = None) -> Chart:
    """Lines mark the thresholds of `sector`, or of the one nearest to harm; ticks mark the others' first."""
    names, stress, thresholds = timeline.sector_names, timeline.peak_stress, sector_thresholds(timeline.design)
    sector = sector if sector in names else tightest_sector(timeline)
    peaks = stress.max(0)
    rows = sorted(range(len(names)), key=lambda row: (names[row] != sector, -peaks[row]))[:_MOST_CURVES]
    series = [
        Series(names[row], timeline.turns, stress[:, row], colours.of_series(row), bold=names[row] == sector)
        for row in rows
    ]
    series[1:1] = _overlaid(overlays, colours, lambda other: other.peak_stress.max(1, initial=0), ", worst")
    levels = [Level("", thresholds[names[row]][0], colours.of_series(row)) for row in rows if names[row] in thresholds]
    own = thresholds.get(sector or "", ())
    levels += [Level(f"{sector}: {CONDITIONS[at]} {y}", y, colours.of_condition(at)) for at, y in enumerate(own, 1)]

    def readout(turn: float) -> list[tuple[str, str]]:
        at = int(turn) - 1
        lines = [
            (f"{name}, worst", stress_text(one.peak_stress[at].max(initial=0)))
            for name, one in overlays
            if 0 <= at < len(one)
        ]
        for row in rows if 0 <= at < len(timeline) else ():
            limits = " / ".join(map(str, thresholds.get(names[row], ())))
            lines.append((names[row], stress_text(stress[at, row]) + (f" of {limits}" if limits else "")))
        return lines

    top = _top(series, own[0] * 1.25 if own else 10)
    x_range, marks = turn_range(timeline, overlays), _marks(timeline, "stress")
    return Chart(
        "Sector stress", "Stress", (-top / 40, top), x_range, series, levels=levels, marks=marks, readout=readout
    )


def pool_chart(timeline: Timeline, colours: Theme, overlays: Overlays = ()) -> Chart:
    turns = timeline.turns
    series = [
        Series("Pool after inbound", turns, timeline.pool_inbound, colours.warning),
        Series("Pool after outbound", turns, timeline.pool, colours.ember, bold=True),
        Series("Total Flux", turns, timeline.total_flux, colours.text, "dash"),
        Series("Stored heat", turns, timeline.stored, colours.sky),
        *_overlaid(overlays, colours, lambda other: other.stored, ", stored"),
    ]
    top = _top(series, 10)
    fans = [Fan("", turns, np.zeros(len(turns)), timeline.stored, colours.sky, 0.12)]
    x_range, marks = turn_range(timeline, overlays), _marks(timeline, "pool", "power", "order")
    return Chart("Flux pool", "Heat", (-top / 40, top), x_range, series, fans, marks=marks)


def _single(title: str, unit: str, values: Callable[[Timeline], Array]) -> Callable[[Timeline, Theme, Overlays], Chart]:
    def chart(timeline: Timeline, colours: Theme, overlays: Overlays = ()) -> Chart:
        own = Series(timeline.scenario.name, timeline.turns, values(timeline), colours.sky, bold=True)
        series = [own, *_overlaid(overlays, colours, values)]
        return Chart(title, unit, (0, _top(series)), turn_range(timeline, overlays), series)

    return chart


signature_chart = _single("Thermal signature", "Heat", lambda timeline: timeline.dissipated)
speed_chart = _single("Speed", "km/h", lambda timeline: timeline.speed)
damage_chart = _single("Damage dealt", "Damage", lambda timeline: timeline.damage_dealt.cumsum())
