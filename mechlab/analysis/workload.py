"""The limit on how much Risk and Sweep play in one go."""

from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError

MAX_WORK = 5_000_000_000  # runs × turns × parts
FEWEST_PARTS = 10  # A smaller mech takes about as long to play as one of this many parts.


def refuse_overwork(design: Design, scenario: Scenario, count: int, unit: str) -> None:
    """`count` runs or cells, as `unit` calls them."""
    parts = len(design.parts) + (len(scenario.duel.rival.parts) if scenario.duel else 0)
    most = MAX_WORK // (scenario.turns * max(parts, FEWEST_PARTS))
    if count > most:
        raise DesignError(
            f"{count:,} {unit} are over the limit of {most:,} for {scenario.turns:,} turns of this mech; "
            f"ask for fewer {unit} or shorten the scenario"
        )
