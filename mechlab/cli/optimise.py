"""`mechlab optimise`."""

from typing import Any

import click

from mechlab.analysis.optimiser import Goal, Offer, Result, amount_text, changes, optimise
from mechlab.cli.terminal import file_argument, json_option, progress_bar, say, say_json, say_table
from mechlab.engine.wording import number
from mechlab.files.design_json import load, save
from mechlab.files.disk import naming
from mechlab.model.design import Design
from mechlab.model.errors import DesignError
from mechlab.model.parts import TECHS

_BAR = 24  # characters


@click.command("optimise")
@file_argument
@click.option("--scenario", "scenarios", metavar="NAME", multiple=True, help="One to get through; all by default.")
@click.option("--tech", type=click.Choice(TECHS), default=Goal.tech, help="The highest tech level to use.")
@click.option("--lock", "locked", metavar="ID", multiple=True, help="A cooling part to leave as it is.")
@click.option("--only", metavar="TYPE", multiple=True, help="A type to choose from; all by default.")
@click.option("--survive-scram", is_flag=True, help="The mech must also survive a SCRAM on any turn.")
@click.option("--avoid-overheat", is_flag=True, help="No core may enter the overheat band.")
@click.option("--consumables/--no-consumables", default=True, help="Whether to use parts that burn a fluid.")
@click.option("--operators", default=Goal.operators, show_default=True, help="The most to hire for each core.")
@click.option("--step", default=Goal.step, show_default=True, help="Amounts are multiples of this.")
@click.option("--effort", default=1.0, show_default=True, help="Multiplies the length of the search.")
@click.option("--seed", default=Goal.seed, show_default=True, help="The same seed gives the same offers.")
@click.option("--offer", type=click.IntRange(1), metavar="N", help="The offer to show and write; the best by default.")
@click.option("-o", "--output", type=click.Path(), metavar="OUT", help="Write the design with that offer's cooling.")
@json_option
def command(file: str, offer: int | None, output: str | None, as_json: bool, **goal: Any) -> int:
    """Find the lightest cooling that gets through the scenarios. Status 1 if -o has nothing to write."""
    design = load(file)
    with naming(file), progress_bar("Searching") as progress:
        result = optimise(design, Goal(**goal), progress)
    if offer and offer > len(result.offers) > 0:
        raise DesignError(f"there is no offer {offer}; the last is {len(result.offers)}", ("--offer",))
    chosen = result.offers[offer - 1] if offer and result.offers else result.best
    if output and chosen:
        save(chosen.design, output)
    if as_json:
        say_json(_report(design, result, chosen))
    else:
        _say_result(design, result, chosen)
        if output:
            say(
                "", f"Wrote {output}." if chosen else f"Wrote nothing.{' Pick one with --offer.' * bool(result.offers)}"
            )
    return 1 if output and not chosen else 0


def _say_result(design: Design, result: Result, chosen: Offer | None) -> None:
    say(f"{design.name}: {result.sentence}", *(bind.text for bind in result.binds))
    if not result.offers:
        return
    rows = (
        [
            str(index),
            f"{offer.tons:,.2f}",
            str(offer.turns),
            "#" * max(round(_BAR * offer.turns / result.turns), 1),
            offer.failure or "Meets the goal",
        ]
        for index, offer in enumerate(result.offers, 1)
    )
    say("")
    say_table(["Offer", "Tons", "Turns", "", "Then"], rows, text_columns=(3, 4))
    shown = chosen or result.offers[-1]
    say(
        "",
        f"Offer {result.offers.index(shown) + 1}, with which the mech weighs {number(shown.design.tons(), 2)} t:",
        "",
    )
    lines = (
        [one.name, one.where, amount_text(one.before, one.unit), amount_text(one.after, one.unit)]
        for one in changes(design, shown.design)
    )
    say_table(["Cooling", "Where", "Own", "Offer"], lines, text_columns=(0, 1))
    if shown.notes:
        say("", *shown.notes)


def _report(design: Design, result: Result, chosen: Offer | None) -> dict[str, object]:
    def entry(offer: Offer) -> dict[str, object]:
        return {
            "tons": offer.tons,
            "mech_tons": offer.design.tons(),
            "turns": offer.turns,
            "meets_goal": offer.meets_goal,
            "failure": offer.failure or None,
            "cooling": [change._asdict() for change in changes(design, offer.design)],
            "notes": offer.notes,
        }

    return {
        "sentence": result.sentence,
        "met": result.best is not None,
        "scenarios": result.scenarios,
        "turns": result.turns,
        "scram": result.drilled,
        "tried": result.tried,
        "current": result.current and entry(result.current),
        "offers": [{"offer": index, **entry(offer)} for index, offer in enumerate(result.offers, 1)],
        "chosen": result.offers.index(chosen) + 1 if chosen else None,
        "binds": [{"limit": bind.limit, "text": bind.text} for bind in result.binds],
    }
