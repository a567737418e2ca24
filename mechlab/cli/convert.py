"""`mechlab convert`."""

from pathlib import PurePath

import click

from mechlab.cli.terminal import play, say, scenario_option
from mechlab.files.design_json import file_bytes, load
from mechlab.files.disk import naming, write_atomically
from mechlab.files.sheet import read_sheet, sheet_text
from mechlab.files.timeline_csv import timeline_csv
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError

_READ = (".json", ".md")
_WRITTEN = (*_READ, ".pdf", ".csv")


@click.command("convert")
@click.argument("source", metavar="IN", type=click.Path())
@click.argument("target", metavar="OUT", type=click.Path())
@scenario_option
@click.option(
    "--paper",
    type=click.Choice(["A4", "Letter"], case_sensitive=False),
    default="A4",
    help="The paper of a PDF; A4 by default.",
)
def command(source: str, target: str, scenario: str | None, paper: str) -> None:
    """Convert by file ending. IN is a design (.json) or a wiki sheet (.md).

    OUT is either of those, a record sheet (.pdf) or a scenario's timeline (.csv).
    """
    reading, writing = _ending(source, _READ, "reads"), _ending(target, _WRITTEN, "writes")
    design, report = read_sheet(source) if reading == ".md" else (load(source), [])
    with naming(source):
        chosen = design.scenario(scenario)
    with naming(target):
        if writing == ".md":
            text, lost = sheet_text(design)
            data, report = text.encode(), report + lost
        elif writing == ".json":
            data = file_bytes(design)
        else:
            data = timeline_csv(play(design, chosen)) if writing == ".csv" else _pdf(design, chosen, paper)
        write_atomically(target, data)
    say(f"Wrote {target}", *(f"- {line}" for line in report))


def _ending(path: str, known: tuple[str, ...], verb: str) -> str:
    ending = PurePath(path).suffix.lower()
    if ending not in known:
        raise DesignError(f"{path}: convert {verb} files that end in {', '.join(known[:-1])} or {known[-1]}")
    return ending


def _pdf(design: Design, scenario: Scenario, paper: str) -> bytes:
    try:
        from mechlab.ui.record_sheet import record_sheet_pdf
    except ImportError as error:
        raise DesignError(f"a PDF needs Qt, which cannot start ({error}); the README lists what it needs") from None
    return record_sheet_pdf(design, scenario, paper)
