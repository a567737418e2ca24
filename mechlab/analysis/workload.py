"""Long jobs: the limit on how much they play in one go, and their progress."""

from mechlab.engine.timeline import Progress
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError

MAX_WORK = 5_000_000_000  # runs × turns × parts
FEWEST_PARTS = 10  # A smaller mech takes about as long to play as one of this many parts.


def share_of(progress: Progress | None, first: float, last: float) -> Progress:
    """Progress for a stage that takes the whole job from `first` to `last`."""
    return lambda done: progress(first + (last - first) * done) if progress else None


def refuse_overwork(design: Design, scenario: Scenario, count: int, unit: str) -> None:
    """`count` runs or cells, as `unit` calls them."""
    parts = len(design.parts) + (len(scenario.duel.rival.parts) if scenario.duel else 0)
    most = MAX_WORK // (scenario.turns * max(parts, FEWEST_PARTS))
    if count > most:
        raise DesignError(
            f"{count:,} {unit} are over the limit of {most:,} for {scenario.turns:,} turns of this mech; "
            f"ask for fewer {unit} or shorten the scenario"
        )
