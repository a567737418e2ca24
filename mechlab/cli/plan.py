"""`mechlab plan`."""

from collections.abc import Iterator
from typing import Any

import click

from mechlab.analysis.comparison import scorecard
from mechlab.analysis.planner import (
    FREEDOMS,
    GOALS,
    GROUPS,
    MOST_EFFORT,
    Brief,
    Plan,
    binds,
    find_plan,
    plan_json,
    plan_sentence,
    turn_orders,
)
from mechlab.cli.terminal import file_argument, json_option, progress_bar, say, say_json, say_table, scenario_option
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number
from mechlab.files.design_json import load, save
from mechlab.files.disk import naming
from mechlab.model import edits

_BAR = 12  # characters


@click.command("plan")
@file_argument
@scenario_option
@click.option("--goal", type=click.Choice(list(GOALS)), default=Brief.goal, show_default=True, help="What to pursue.")
@click.option(
    "--allow",
    metavar="WHAT",
    multiple=True,
    help=f"What else the planner may work, with commas between: {', '.join((*FREEDOMS, *GROUPS))}.",
)
@click.option("--accept-damaged", is_flag=True, help="Parts may be damaged, but not disabled.")
@click.option("--keep-shots", is_flag=True, help="Leave the fire orders as they are.")
@click.option("--effort", default=Brief.effort, show_default=True, help=f"Lengthens the search, up to {MOST_EFFORT}.")
@click.option("--seed", default=Brief.seed, show_default=True, help="The same seed gives the same plan.")
@click.option("--branch", is_flag=True, help="Write the plan as a new branch, and leave the scenario as it is.")
@click.option("-o", "--output", type=click.Path(), metavar="OUT", help="Write the design with the plan's orders.")
@json_option
def command(
    file: str,
    scenario: str | None,
    allow: tuple[str, ...],
    branch: bool,
    output: str | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Find the shots and routing that deal most damage and leave the mech unharmed."""
    brief = Brief(allow=[name.strip() for names in allow for name in names.split(",")], **asked)
    design = load(file)
    with naming(file), progress_bar("Planning") as progress:
        plan = find_plan(design, scenario, brief, progress)
    planned = plan.branch() if branch else plan.scenario
    if output is not None:
        save(edits.with_scenario(design, planned), output)
    if as_json:
        say_json({**plan_json(plan), "scenario": planned.name})
        return
    say(f"{design.name}: {plan.scenario.name}", "")
    say_table(["Turn", "Damage", "", "Stress", "Stored", "Orders"], _turn_rows(plan.timeline), text_columns=(2, 5))
    say("")
    say_table(["", "Your plan", "This plan"], _comparison(plan), text_columns=(0, 1, 2))
    say("", plan_sentence(plan), *binds(plan))
    say("Nothing is written without -o." if output is None else f'Wrote {output} with the plan in "{planned.name}".')


def _turn_rows(timeline: Timeline) -> Iterator[list[str]]:
    most = timeline.damage_dealt.max() or 1
    for at in range(timeline.scenario.committed, len(timeline)):
        damage, orders = timeline.damage_dealt[at], turn_orders(timeline, at + 1)
        heat = (number(timeline.peak_stress[at].max(initial=0), 3), number(timeline.stored[at]))
        yield [f"{at + 1:,}", number(damage), "#" * round(_BAR * damage / most), *heat, orders]


def _comparison(plan: Plan) -> list[list[str]]:
    own = scorecard(plan.own)
    return [[name, own[name].text, score.text] for name, score in scorecard(plan.timeline).items()]
