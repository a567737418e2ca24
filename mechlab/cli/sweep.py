"""`mechlab sweep`."""

import click
import numpy as np

from mechlab.analysis.sweep import (
    DEFAULT_RESULT,
    DEFAULT_STEPS,
    RESULTS,
    Axis,
    Cell,
    Knob,
    Sweep,
    find_knob,
    knobs,
    sweep,
    sweep_json,
    sweep_sentence,
)
from mechlab.cli.terminal import file_argument, json_option, progress_bar, say, say_json, say_table, scenario_option
from mechlab.engine.arrays import Array
from mechlab.engine.wording import number
from mechlab.files.design_json import load, save
from mechlab.files.disk import naming
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError, quoted

_MOST_ROWS, _MOST_COLUMNS = 41, 11
_BAR = 30


@click.command("sweep")
@file_argument
@scenario_option
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY[=LOW:HIGH[:STEPS]]",
    help="A figure to vary, such as part:vent=0:4:21. Give one or two; with none, lists the keys.",
)
@click.option("--result", type=click.Choice(list(RESULTS)), default=DEFAULT_RESULT, help="What to show.")
@click.option("--seed", type=int, help="Seed of the dice for random orders; the scenario's by default.")
@click.option("--cell", metavar="X[,Y]", help="The cell that -o writes, by its values; the best by default.")
@click.option("-o", "--output", type=click.Path(), help="Write the design with that cell applied.")
@json_option
def command(
    file: str,
    scenario: str | None,
    vary: tuple[str, ...],
    result: str,
    seed: int | None,
    cell: str | None,
    output: str | None,
    as_json: bool,
) -> None:
    """Try one or two figures over a range, against a result."""
    design = load(file)
    with naming(file):
        played = design.scenario(scenario)
        if not vary and output is None:
            _list(knobs(design, played), as_json=as_json)
            return
        if not vary:
            raise DesignError("-o needs a figure to vary; give --vary")
        axes = [_axis(design, played, text) for text in vary]
        wanted = None if cell is None else _cell(axes, cell)
        with progress_bar("Sweeping") as progress:
            found = sweep(design, played, axes, progress, seed)
    chosen = wanted or found.best(result)
    if output is not None:
        save(found.applied(chosen), output)
    if as_json:
        say_json(sweep_json(found, result, chosen))
        return
    say(f"{design.name}: {played.name}", "")
    (_say_curve if len(axes) == 1 else _say_map)(found, result)
    say(
        *(f"{mark} {meaning}" for mark, meaning, cells in _marks(found) if cells.any()),
        "",
        sweep_sentence(found, result),
    )
    if output is not None:
        say(f"Wrote {output} with {found.text(chosen)}.")


def _list(offered: list[Knob], *, as_json: bool) -> None:
    if as_json:
        fields = ("key", "label", "now", "grain", "least", "most", "suggested")
        say_json({"figures": [{field: getattr(knob, field) for field in fields} for knob in offered]})
        return
    rows = ([knob.key, knob.text(knob.now), "{:g}:{:g}".format(*knob.suggested), knob.label] for knob in offered)
    say_table(["Key", "Now", "Range", "Figure"], rows, text_columns=(0, 3))
    say("", "Vary one or two of these with --vary KEY or --vary KEY=LOW:HIGH:STEPS.")


def _axis(design: Design, scenario: Scenario, text: str) -> Axis:
    key, equals, span = text.rpartition("=")
    if not equals or text.removeprefix("part:") in design.types():
        return find_knob(design, scenario, text).axis()
    knob = find_knob(design, scenario, key)
    try:
        low, high, steps = span.split(":") if span.count(":") == 2 else (*span.split(":"), str(DEFAULT_STEPS))
        figures = float(low), float(high), int(steps)
    except ValueError:
        raise DesignError(f"--vary: {quoted(span)} is not LOW:HIGH or LOW:HIGH:STEPS") from None
    return knob.axis(*figures)


def _cell(axes: list[Axis], text: str) -> Cell:
    try:
        pairs = list(zip(axes, map(float, text.split(",")), strict=True))
    except ValueError:
        raise DesignError(f"--cell: {quoted(text)} is not one number for each --vary, with a comma between") from None
    for axis, value in pairs:
        if value not in axis.values:
            near = axis.values[axis.nearest(value)]
            raise DesignError(f"--cell: {axis.knob.label} has no step at {value:g}; the nearest is {near:g}")
    return tuple(axis.nearest(value) for axis, value in pairs)


def _some(axis: Axis, most: int) -> list[int]:
    """Indices spread over an axis: all of them, if they are few enough."""
    return sorted(set(np.linspace(0, len(axis.values) - 1, most).round().astype(int).tolist()))


def _marks(found: Sweep) -> list[tuple[str, str, Array]]:
    return [(mark, *fault) for mark, fault in zip("*!", found.faults.items(), strict=True)]


def _shown(found: Sweep, result: str, cell: Cell) -> str:
    return number(found.results[result][cell]) + next((mark for mark, _, cells in _marks(found) if cells[cell]), " ")


def _say_curve(found: Sweep, result: str) -> None:
    (axis,), values = found.axes, found.results[result]
    bars = (values / (values.max() or 1) * _BAR).round().astype(int)
    rows = (
        [axis.knob.text(value), _shown(found, result, (index,)), "#" * bars[index]]
        for index, value in enumerate(axis.values)
    )
    say_table([axis.knob.label, RESULTS[result].label, ""], rows, text_columns=[2])


def _say_map(found: Sweep, result: str) -> None:
    across, down = found.axes
    columns, rows = _some(across, _MOST_COLUMNS), _some(down, _MOST_ROWS)
    say(f"{RESULTS[result].label}. Across: {across.knob.label}. Down: {down.knob.label}.")
    say_table(
        ["", *(across.knob.text(across.values[x]) + " " for x in columns)],
        ([down.knob.text(down.values[y]), *(_shown(found, result, (x, y)) for x in columns)] for y in rows),
    )
    if (shown := len(columns) * len(rows)) < found.overweight.size:
        say(f"Showing {shown:,} of {found.overweight.size:,} cells; --json prints them all.")
