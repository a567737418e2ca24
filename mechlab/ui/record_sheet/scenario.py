"""A scenario's forecast: its verdict, its plots, and what was ordered and what came of it."""

from collections.abc import Sequence
from dataclasses import replace

from mechlab.engine.events import Event, verdict
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import full_order_text
from mechlab.ui.plots.chart import Chart
from mechlab.ui.plots.timeline_charts import core_chart, pool_chart, stress_chart
from mechlab.ui.record_sheet.blocks import heading, paragraph
from mechlab.ui.record_sheet.ink import SMALL, STRONG, Face
from mechlab.ui.record_sheet.pages import GAP, Block, Group, Section, beside, space, stacked
from mechlab.ui.record_sheet.plots import plot
from mechlab.ui.theme import LIGHT

_MOST_LINES = 12
_LINE = Face(SMALL.size)
_SEVERITIES = ("harm", "warning", "note")


def scenario_section(timeline: Timeline, width: float) -> Section:
    scenario = timeline.scenario
    facts = [f"{scenario.turns:,} turn{'' if scenario.turns == 1 else 's'}"]
    facts += [f"loadout {scenario.loadout}"] if scenario.loadout else []
    facts += [f"duel with {scenario.duel.rival.name}"] if scenario.duel else []
    summary = [
        paragraph(scenario.name, width, Face(11, bold=True), 2),
        paragraph(f"{verdict(timeline)}.", width, STRONG, 2),
        paragraph(scenario.notes, width, SMALL, 3),
    ]
    half = (width - GAP) / 2
    lists = beside(_orders(timeline, half), half, _events(timeline.events, half))
    charts = [
        _counted(core_chart(timeline, LIGHT), len(timeline.core_ids)),
        _counted(stress_chart(timeline, LIGHT), len(timeline.sector_names)),
        pool_chart(timeline, LIGHT),
    ]
    plots = [plot(chart, width) for chart in charts if chart.series]
    rows = [stacked([*summary, plots[0]]), *plots[1:], stacked([space(6), lists])]
    return Section([heading("SCENARIO", " · ".join(facts))], [Group((), rows)], whole=True)


def _counted(chart: Chart, total: int) -> Chart:
    """Says so in the title if some curves are left out."""
    shown = len(chart.series)
    return replace(chart, title=f"{chart.title}, {shown} of {total}") if shown < total else chart


def _orders(timeline: Timeline, width: float) -> Block:
    orders, labels = timeline.scenario.orders, timeline.design.labels()
    lines = [(full_order_text(order, labels), _LINE) for order in orders[:_MOST_LINES]]
    return _listed("Orders", lines, len(orders), width)


def _events(events: Sequence[Event], width: float) -> Block:
    gravest = sorted(range(len(events)), key=lambda index: _SEVERITIES.index(events[index].severity))[:_MOST_LINES]
    shown = [events[index] for index in sorted(gravest)]
    lines = [(event.text, Face(_LINE.size, event.severity == "harm")) for event in shown]
    return _listed("Events", lines, len(events), width)


def _listed(title: str, lines: list[tuple[str, Face]], total: int, width: float) -> Block:
    rest = f"and {total - len(lines):,} more" if total > len(lines) else "" if lines else "None"
    listed = [paragraph(text, width, face, 2) for text, face in lines]
    return stacked([paragraph(title, width, STRONG), *listed, paragraph(rest, width, SMALL)])
