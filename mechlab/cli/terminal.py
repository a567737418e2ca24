"""Printing: tables, progress bars and JSON, with users' text kept as text."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from mechlab.model.errors import DesignError

if TYPE_CHECKING:
    from mechlab.engine.timeline import Timeline
    from mechlab.model.design import Design, Scenario

_LONG = 3_000  # turns
_REORDERING = (*range(0x2028, 0x202F), *range(0x2066, 0x206A))
_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160), *_REORDERING)}
_PLAIN_SIGNS = str.maketrans({"×": "x", "−": "-", "–": "-", "…": "...", "±": "+/-", "→": "->"})

file_argument = click.argument("file", type=click.Path())
scenario_option = click.option("--scenario", metavar="NAME", help="The scenario to play; the first by default.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def printable(text: str) -> str:
    """Control characters spelt out, so that a name cannot steer the terminal."""
    return text.translate(_CONTROLS)


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAIN_SIGNS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("mechlab", _spelt_out)


def _shown(text: str) -> str:
    """What the terminal's encoding lacks is spelt out too."""
    if text.isascii() and text.isprintable():
        return text
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable(text).encode(encoding, "mechlab").decode(encoding)


def write(output: str | bytes) -> None:
    """A reader that has seen enough, such as `head`, is no fault: the command goes on to its own status."""
    try:
        click.echo(output, nl=False)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more at exit.
        if not isinstance(error, BrokenPipeError):
            raise DesignError(f"standard output: {error.strerror}") from None


def say(*lines: str) -> None:
    write("\n".join(map(_shown, lines)) + "\n")


def say_json(data: object) -> None:
    from pydantic_core import to_json

    write(to_json(data) + b"\n")


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, text_columns: Sequence[int] = ()) -> None:
    """Figures to the right; `text_columns` to the left. Quick enough for a hundred thousand rows."""
    from rich.cells import cell_len

    table = [[_shown(cell) for cell in row] for row in (headings, *rows)]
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
