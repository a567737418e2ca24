"""Printing: tables, progress bars and JSON, with users' text kept as text."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import zip_longest
from typing import TYPE_CHECKING

import click
from pydantic_core import to_json

if TYPE_CHECKING:
    from mechlab.engine.timeline import Timeline
    from mechlab.model.design import Design, Scenario

_LONG = 3_000  # turns
_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}

file_argument = click.argument("file", type=click.Path())
scenario_option = click.option("--scenario", metavar="NAME", help="The scenario to play; the first by default.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def printable(text: str) -> str:
    """Control characters spelt out, so that a name cannot steer the terminal."""
    return text.translate(_CONTROLS)


def say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    click.echo("\n".join(map(printable, lines)).encode(encoding, "backslashreplace").decode(encoding))


def say_json(data: object) -> None:
    click.echo(to_json(data))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: Sequence[int] = ()) -> None:
    """Figures to the right; `text_columns` to the left. Quick enough for a hundred thousand rows."""
    from rich.cells import cell_len

    table = [[printable(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip_longest(*table, fillvalue="")]
    table.insert(1, ["-" * min(width, 40) for width in widths])

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index in text_columns else gap + cell

    say(*("  ".join(padded(index, cell) for index, cell in enumerate(row)).rstrip() for row in table))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None] | None]:
    """A bar on standard error if that is a terminal, which goes when the work is done."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda done: bar.update(task, completed=done)


def play(design: Design, scenario: Scenario) -> Timeline:
    """Simulates, with a progress bar if that will take a while."""
    from mechlab.engine.timeline import simulate

    with progress_bar("Playing") if scenario.turns > _LONG else nullcontext() as progress:
        return simulate(design, scenario, progress)
