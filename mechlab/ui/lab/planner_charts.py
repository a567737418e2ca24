"""A plan's charts, each with the player's own plan laid over it."""

from dataclasses import replace

from mechlab.analysis.planner import Plan
from mechlab.ui.plots.chart import Chart, Mark, Series, round_up
from mechlab.ui.plots.timeline_charts import core_chart, pool_chart, stress_chart, turn_range
from mechlab.ui.theme import Theme

OWN, FOUND = "Your plan", "This plan"

# For each goal: the chart's title, its unit, and the column of a timeline that it adds up.
_DAMAGE = ("Damage dealt", "Damage so far", "damage_dealt")
_MEASURES = {
    "power-orders": ("Power Orders", "Completed so far", "power_orders"),
    "signature": ("Thermal signature", "Heat shed so far", "dissipated"),
}


def goal_chart(plan: Plan, colours: Theme) -> Chart:
    title, unit, column = _MEASURES.get(plan.brief.goal, _DAMAGE)
    sides = {FOUND: plan.timeline, OWN: plan.own}
    found, own = (Series(name, one.turns, getattr(one, column).cumsum(), colours.sky) for name, one in sides.items())
    marks = [
        Mark(one.first_harm, "harm", f"{name} first comes to harm") for name, one in sides.items() if one.first_harm
    ]
    top = round_up(max(found.y[-1], own.y[-1]))
    series = [found._replace(bold=True), own._replace(colour=colours.of_series(2), line="dash")]
    return Chart(title, unit, (-top / 40, top), turn_range(plan.timeline), series, marks=sorted(marks))


def heat_charts(plan: Plan, colours: Theme) -> list[Chart]:
    """Stress, the pool and the core. The player's stress may leave the top, or it would flatten the plan's."""
    stress, *others = (
        make(plan.timeline, colours, [(OWN, plan.own)]) for make in (stress_chart, pool_chart, core_chart)
    )
    return [replace(stress, y_range=stress_chart(plan.timeline, colours).y_range), *others]
