"""A sweep of one figure as a chart, and what any cell reads."""

import numpy as np

from mechlab.analysis.sweep import RESULTS, Cell, Sweep
from mechlab.engine.arrays import Array
from mechlab.ui.plots.chart import Chart, Fan, Level, Series, round_up
from mechlab.ui.theme import Theme

_MOST_DOTS = 60


def cell_readout(found: Sweep, result: str, cell: Cell) -> list[tuple[str, str]]:
    rows = [(knob.label, knob.text(value)) for knob, value in found.settings(cell)]
    keys = dict.fromkeys((result, "unharmed", "tons"))
    rows += [(RESULTS[key].label, RESULTS[key].text(found.results[key][cell])) for key in keys]
    return rows + [(fault.capitalize(), "") for fault, cells in found.faults.items() if cells[cell]]


def stretches(cells: Array) -> Array:
    """`[stretches, 2]`: where each unbroken run of true cells starts, and the cell after its end."""
    return np.flatnonzero(np.diff(cells, prepend=False, append=False)).reshape(-1, 2)


def curve_chart(found: Sweep, result: str, chosen: Cell, colours: Theme) -> Chart:
    (axis,), measure = found.axes, RESULTS[result]
    x, y, now = axis.values, found.results[result], found.now[result]
    top, margin = round_up(max(y.max(), now)), (x[-1] - x[0]) / 30 or 1
    series = [
        Series("", x, y, colours.muted, bold=True),
        Series("Chosen", x[[*chosen]], y[[*chosen]], colours.text, "points", True),
    ]
    dotted = np.arange(len(x)) % (len(x) // _MOST_DOTS + 1) == 0
    for name, where, colour in (("Unharmed", found.unharmed, colours.sky), ("Harmed", ~found.unharmed, colours.ember)):
        if where.any():
            series.append(Series(name, x[where & dotted], y[where & dotted], colour, "points"))
    edges = np.concatenate(([x[0] - margin], (x[:-1] + x[1:]) / 2, [x[-1] + margin]))
    fans = [
        Fan("" if index else fault.capitalize(), edges[stretch], np.full(2, -top), np.full(2, top), colour, 0.13)
        for (fault, cells), colour in zip(found.faults.items(), (colours.harm, colours.warning), strict=True)
        for index, stretch in enumerate(stretches(cells))
    ]
    return Chart(
        measure.label,
        measure.unit.strip() or measure.label,
        (-top / 30, top),
        (x[0] - margin, x[-1] + margin),
        series,
        fans,
        levels=[Level(f"Before: {measure.text(now)}", now, colours.muted)],
        x_label=axis.knob.title,
        whole_x=False,
        readout=lambda at: cell_readout(found, result, (axis.nearest(at),))[1:],
    )
