"""`mechlab simulate`."""

from collections.abc import Iterator

import click

from mechlab.cli.terminal import file_argument, json_option, play, say, say_table, scenario_option, write
from mechlab.engine.core import BANDS
from mechlab.engine.events import verdict
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number
from mechlab.files.design_json import load
from mechlab.files.disk import naming
from mechlab.files.timeline_json import timeline_json


@click.command("simulate")
@file_argument
@scenario_option
@json_option
def command(file: str, scenario: str | None, as_json: bool) -> None:
    """Print a scenario's timeline."""
    design = load(file)
    with naming(file):
        chosen = design.scenario(scenario)
    timeline = play(design, chosen)
    if as_json:
        for piece in timeline_json(timeline):
            write(piece)
        write(b"\n")
        return
    say(f"{design.name}: {chosen.name}", "")
    cores = ["Hottest core" if len(timeline.core_ids) > 1 else "Core"] if timeline.core_ids else []
    headings = ["Turn", "Heat in", "Heat out", "Pool", "Flux", "Stored", "Damage", "Worst stress", *cores]
    say_table(headings, _rows(timeline), text_columns=(7, 8))
    say("", *(event.text for event in timeline.events), "", f"Outcome: {timeline.outcome}. {verdict(timeline)}.")


def _rows(timeline: Timeline) -> Iterator[list[str]]:
    totals = (timeline.generated, timeline.dissipated, timeline.pool, timeline.total_flux, timeline.stored)
    columns = zip(*(column.tolist() for column in (*totals, timeline.damage_dealt)), strict=True)
    for index, (figures, stresses) in enumerate(zip(columns, timeline.peak_stress.tolist(), strict=True)):
        worst = max(stresses, default=0)
        row = [str(index + 1), *map(number, figures)]
        row.append(f"{number(worst)} {timeline.sector_names[stresses.index(worst)]}" if worst > 1e-6 else "0")
        if timeline.core_ids:
            core = timeline.kelvin[index].argmax()
            row.append(f"{timeline.kelvin[index, core]:,.0f} K {BANDS[timeline.band[index, core]]}")
        yield row
