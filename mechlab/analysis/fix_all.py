"""Taking one remedy after another, until the checks have none left that fits."""

from collections.abc import Iterator

from mechlab.analysis.checks import Check, Remedy, build_checks
from mechlab.analysis.heat_checks import examine
from mechlab.analysis.remedies import add_unpowered_cooling
from mechlab.engine.timeline import Progress
from mechlab.model.design import Design
from mechlab.model.errors import DesignError

_MOST_ROUNDS = 40


def fix_all(design: Design, progress: Progress | None = None) -> Design:
    """Leaves out a remedy that would break a rule that the mech now keeps, so only an overweight mech grows."""
    seen = [design]
    for _ in range(_MOST_ROUNDS):
        better = next((one for one in _improvements(seen[-1], progress) if one not in seen), None)
        if better is None:
            break
        seen.append(better)
    return seen[-1]


def _faults(design: Design) -> list[Check]:
    return [check for check in build_checks(design) if check.illegal]


def _remedies(design: Design, progress: Progress | None) -> Iterator[Remedy]:
    """Cores and supplies come before vents, and room to stop in comes last: each lessens what the next must add."""
    yield from (check.remedy for check in _faults(design) if check.remedy)
    checks = sorted(examine(design, progress).checks, key=lambda check: check.rule != "B7")
    yield from sorted((one.remedy for one in checks if one.remedy), key=lambda one: one.apply is add_unpowered_cooling)


def _improvements(design: Design, progress: Progress | None) -> Iterator[Design]:
    broken = {check.rule for check in _faults(design)}
    for remedy in _remedies(design, progress):
        try:
            changed = _powered_and_mounted(remedy.apply(design), progress)
        except DesignError:  # It would pass one of the file's limits.
            continue
        if {check.rule for check in _faults(changed)} <= broken:
            yield changed


def _powered_and_mounted(design: Design, progress: Progress | None) -> Design:
    for _ in range(_MOST_ROUNDS):
        remedy = next((check.remedy for check in _faults(design) if check.remedy and check.rule != "B1"), None)
        if remedy is None:
            break
        design = remedy.apply(design)
        if progress:
            progress(0)
    return design
