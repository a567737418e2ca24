"""`mechlab risk`."""

from collections.abc import Iterator

import click

from mechlab.analysis.risk import (
    DEFAULT_RUNS,
    MAX_RUNS,
    MISHAPS,
    Fan,
    Odds,
    Risk,
    assess_risk,
    risk_json,
    risk_sentence,
    under_enemy_fire,
)
from mechlab.cli.terminal import file_argument, json_option, progress_bar, say, say_json, say_table, scenario_option
from mechlab.engine.wording import number
from mechlab.files.design_json import load, save
from mechlab.files.disk import naming
from mechlab.model import edits

_MOST_ROWS = 30
_BAR = 20
_NOT_RANDOM = 'Give an order a "chance", an "up_to" or "any_facing", or add typical ones with --enemy-fire.'


@click.command("risk")
@file_argument
@scenario_option
@click.option("--runs", default=DEFAULT_RUNS, show_default=True, help=f"How many runs to play, up to {MAX_RUNS:,}.")
@click.option("--seed", type=int, help="Seed of the dice; the scenario's by default.")
@click.option("--enemy-fire", is_flag=True, help="Add typical random enemy fire, in a new branch.")
@click.option("--run", "which", type=click.Choice(["worst", "median"]), default="worst", help="The run that -o writes.")
@click.option("-o", "--output", type=click.Path(), help="Write the design with that run as a new branch.")
@json_option
def command(
    file: str,
    scenario: str | None,
    runs: int,
    seed: int | None,
    enemy_fire: bool,
    which: str,
    output: str | None,
    as_json: bool,
) -> None:
    """Print the odds of harm, instability, SCRAM and explosion."""
    design = load(file)
    with naming(file), progress_bar("Rolling") as progress:
        chosen = design.scenario(scenario)
        if enemy_fire:
            chosen = under_enemy_fire(design, chosen)
            design = edits.with_scenario(design, chosen)
        risk = assess_risk(design, chosen, runs, seed, progress)
    written = None
    if output is not None:
        branch = risk.branch(risk.worst_run if which == "worst" else risk.median_run)
        save(edits.with_scenario(design, branch), output)
        written = branch.name
    if as_json:
        say_json({**risk_json(risk), "branch": written})
        return
    say(f"{design.name}: {chosen.name}", "")
    if risk.is_random:
        _say_tables(risk)
    say(risk_sentence(risk), *([] if risk.is_random else [_NOT_RANDOM]))
    if written:
        say(f'Wrote {output} with the scenario "{written}".')


def _say_tables(risk: Risk) -> None:
    cores = ["Core K" if len(risk.kelvin) == 1 else f"{core} K" for core in risk.kelvin]
    say_table(
        ["By turn", "Harm", "", *list(MISHAPS.values())[1:], *cores, "Stress"], _turn_rows(risk), text_columns=[2]
    )
    say("Core and stress: the median and the 95th percentile of the turn's peak.", "")
    final = [_odds_row(name, risk.odds[key][-1]) for key, name in MISHAPS.items()]
    say_table([f"By turn {risk.scenario.turns:,}", "Odds", "95% margin"], final, text_columns=[0])
    if risk.first_failures:
        labels = risk.design.labels()
        say("")
        failures = [_odds_row(labels[part], odds) for part, odds in risk.first_failures]
        say_table(["Fails first", "Odds", "95% margin"], failures, text_columns=[0])
    say("")


def _odds_row(name: str, odds: Odds) -> list[str]:
    return [name, odds.text, odds.margin_text]


def _turn_rows(risk: Risk) -> Iterator[list[str]]:
    turns = risk.scenario.turns
    for index in reversed(range(turns - 1, -1, -turns // _MOST_ROWS)):
        harm, *worse = (by_turn[index] for by_turn in risk.odds.values())
        fans = [_spread(fan, index) for fan in (*risk.kelvin.values(), risk.worst_stress)]
        yield [f"{index + 1:,}", harm.text, "#" * round(harm.share * _BAR), *(odds.text for odds in worse), *fans]


def _spread(fan: Fan, index: int) -> str:
    return " / ".join(number(fan.percentile(which)[index]) for which in (50, 95))
