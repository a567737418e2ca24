"""A sweep of one figure as a chart, and what any cell reads."""

import numpy as np

from mechlab.analysis.sweep import RESULTS, Cell, Sweep
from mechlab.ui.plots.chart import Chart, Fan, Level, Series, round_up
from mechlab.ui.theme import Theme

_MOST_DOTS = 60


def cell_readout(found: Sweep, result: str, cell: Cell) -> list[tuple[str, str]]:
    rows = [(knob.label, knob.text(value)) for knob, value in found.settings(cell)]
    keys = dict.fromkeys((result, "unharmed", "tons"))
    return rows + [(RESULTS[key].label, RESULTS[key].text(found.results[key][cell])) for key in keys]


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
    fans = []
    if found.overweight.any():
        first = int(found.overweight.argmax())
        edges = np.array([(x[first - 1] + x[first]) / 2 if first else x[0] - margin, x[-1] + margin])
        fans.append(Fan("Over the weight limit", edges, np.full(2, -top), np.full(2, top), colours.harm, 0.13))
    return Chart(
        measure.label,
        measure.unit.strip() or measure.label,
        (-top / 30, top),
        (x[0] - margin, x[-1] + margin),
        series,
        fans,
        levels=[Level(f"At the start: {measure.text(now)}", now, colours.muted)],
        x_label=axis.knob.title,
        whole_x=False,
        readout=lambda at: cell_readout(found, result, (axis.nearest(at),))[1:],
    )
