"""The charts of a risk assessment. Each fan has one run drawn over it."""

from collections.abc import Callable

import numpy as np

from mechlab.analysis import risk as analysis
from mechlab.analysis.margins import sector_thresholds
from mechlab.analysis.risk import MISHAPS, Risk
from mechlab.engine.arrays import Array
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number
from mechlab.model.parts import CONDITIONS
from mechlab.ui.plots.chart import Chart, Fan, Level, Line, Series, round_up
from mechlab.ui.plots.timeline_charts import core_bands, turn_range
from mechlab.ui.theme import Theme

Readout = Callable[[float], list[tuple[str, str]]]

_LINES: dict[str, Line] = {"harm": "solid", "instability": "dot", "scram": "dash", "explosion": "dashdot"}
_RANGES = (("Half of runs", 25, 75, 0.3), ("9 in 10", 5, 95, 0.2), ("All", 0, 100, 0.1))
_PERCENTILES = {"Highest": 100, "95th": 95, "75th": 75, "Median": 50, "25th": 25, "5th": 5, "Lowest": 0}


def mishap_colours(colours: Theme) -> dict[str, str]:
    return {"harm": colours.warning, "instability": colours.series[2], "scram": colours.sky, "explosion": colours.harm}


def _at_turn(turns: int, rows: Callable[[int], list[tuple[str, str]]]) -> Readout:
    return lambda turn: rows(int(turn) - 1) if 1 <= turn <= turns else []


def odds_chart(risk: Risk, colours: Theme) -> Chart:
    turns, shades = np.arange(1, risk.scenario.turns + 1), mishap_colours(colours)
    series, margins = [], []
    for key, name in MISHAPS.items():
        share, low, high = 100 * np.array(risk.odds[key]).T
        series.append(Series(name, turns, share, shades[key], _LINES[key], bold=key == "harm"))
        margins.append(Fan("", turns, low, high, shades[key], 0.25))

    def rows(at: int) -> list[tuple[str, str]]:
        return [(name, f"{(odds := risk.odds[key][at]).text} ({odds.margin_text})") for key, name in MISHAPS.items()]

    top = min(round_up(max(margin.high.max() for margin in margins)), 104)
    x_range, readout = (0.5, len(turns) + 0.5), _at_turn(len(turns), rows)
    return Chart("Odds by each turn", "% of runs", (-top / 30, top), x_range, series, margins, readout=readout)


def _drawn(fan: analysis.Fan, colour: str, run: Series, unit: str) -> tuple[list[Series], list[Fan], Readout]:
    turns = np.arange(1, len(fan.step) + 1)
    shaded = [
        Fan(name, turns, fan.percentile(low), fan.percentile(high), colour, opacity)
        for name, low, high, opacity in _RANGES
    ]

    def rows(at: int) -> list[tuple[str, str]]:
        values = [(name, fan.percentile(which)[at]) for name, which in _PERCENTILES.items()]
        values += [(run.name, run.y[at])] if at < len(run.y) else []
        return [(name, number(value) + unit) for name, value in values]

    return [run, Series("Median", turns, fan.percentile(50), colour, bold=True)], shaded, _at_turn(len(turns), rows)


def _run(name: str, timeline: Timeline, values: Array, colours: Theme) -> Series:
    return Series(name, timeline.turns, values, colours.text, "dash")


def core_fan_chart(risk: Risk, core: str, run_name: str, run: Timeline, colours: Theme) -> Chart:
    fan, rules = risk.kelvin[core], risk.design.rules
    own = _run(run_name, run, run.peak_kelvin[:, run.core_ids.index(core)], colours)
    series, fans, readout = _drawn(fan, colours.ember, own, " K")
    y_range = (max(rules.floor_kelvin - 250, 0), float(max(rules.meltdown_kelvin + 480, fan.values.max() + 100)))
    bands = core_bands(rules, colours)
    return Chart("Core at its peak", "Kelvin", y_range, turn_range(run), series, fans, bands, readout=readout)


def stress_fan_chart(risk: Risk, sector: str | None, run_name: str, run: Timeline, colours: Theme) -> Chart:
    """With no `sector`, whichever has most stress in each run and turn, against the lowest thresholds of any."""
    by_sector = sector_thresholds(risk.design)
    if sector is None:
        fan, values = risk.worst_stress, run.peak_stress.max(1, initial=0)
        thresholds = min(by_sector.values(), default=())
    else:
        fan, values = risk.stress[sector], run.peak_stress[:, run.sector_names.index(sector)]
        thresholds = by_sector.get(sector, ())
    series, fans, readout = _drawn(fan, colours.ember, _run(run_name, run, values, colours), "")
    weakest = "Weakest part " if sector is None else ""
    levels = [
        Level(f"{weakest}{CONDITIONS[at]} {y}".capitalize(), y, colours.of_condition(at))
        for at, y in enumerate(thresholds, 1)
    ]
    # The rarest runs may leave the top of the chart, or they would flatten all the others.
    top = round_up(max(fan.percentile(95).max(), 1.25 * min(thresholds, default=8)))
    title = "Highest stress" if sector is None else f"Stress in {sector}"
    return Chart(title, "Stress", (-top / 30, top), turn_range(run), series, fans, levels=levels, readout=readout)
