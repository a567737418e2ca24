"""`mechlab check`."""

import click

from mechlab.analysis.checks import Check, build_checks, tech_level
from mechlab.analysis.heat_checks import examine
from mechlab.cli.terminal import file_argument, json_option, say, say_json, say_table
from mechlab.files.design_json import load


@click.command("check")
@file_argument
@json_option
def command(file: str, as_json: bool) -> int:
    """Print the build checks. Status 1 if one of B1 to B4 fails."""
    design = load(file)
    checks = build_checks(design) + examine(design).checks
    broken = {check.rule for check in checks if check.illegal}
    checks, legal = [check for check in checks if check.illegal or check.rule not in broken], not broken
    if as_json:
        say_json(
            {"tons": design.tons(), "legal": legal, "tech": tech_level(design), "checks": list(map(_entry, checks))}
        )
    else:
        say(f"{design.name}: {'legal' if legal else 'not legal'}", "")
        say_table(["Rule", "Result", "Check"], map(_row, checks), text_columns=(0, 1, 2))
    return 0 if legal else 1


def _entry(check: Check) -> dict[str, object]:
    return {**vars(check), "remedy": check.remedy and check.remedy.label}


def _row(check: Check) -> list[str]:
    result = "ok" if check.ok else "FAILS" if check.illegal else "warning"
    return [check.rule, result, check.text + (f" [{check.remedy.label}]" if check.remedy else "")]
