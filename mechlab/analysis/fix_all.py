"""Taking one remedy after another, until the checks have none left that fits."""

from collections.abc import Iterator

from mechlab.analysis.checks import Check, build_checks
from mechlab.analysis.heat_checks import examine
from mechlab.engine.timeline import Progress
from mechlab.model.design import Design
from mechlab.model.errors import DesignError

_MOST_ROUNDS = 40


def fix_all(design: Design, progress: Progress | None = None) -> Design:
    """Makes the mech legal first. After that a remedy is left out if the mech would be too heavy for its size."""
    design = _legalised(design, grow=True)
    seen = [design]
    for _ in range(_MOST_ROUNDS):
        better = next((one for one in _improvements(design, progress) if one not in seen), None)
        if better is None:
            break
        seen.append(design := better)
    return design


def _faults(design: Design) -> list[Check]:
    return [check for check in build_checks(design) if check.illegal]


def _legalised(design: Design, *, grow: bool) -> Design:
    for _ in range(_MOST_ROUNDS):
        remedy = next((one.remedy for one in _faults(design) if one.remedy and (grow or one.rule != "B1")), None)
        if remedy is None:
            break
        design = remedy.apply(design)
    return design


def _improvements(design: Design, progress: Progress | None) -> Iterator[Design]:
    faults = len(_faults(design))
    for check in examine(design, progress).checks:
        try:
            changed = _legalised(check.remedy.apply(design), grow=False) if check.remedy else None
        except DesignError:  # It would pass one of the file's limits.
            continue
        if changed and len(_faults(changed)) <= faults:
            yield changed
