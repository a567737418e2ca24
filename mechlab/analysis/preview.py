"""What an edit would change, before it is made."""

from typing import NamedTuple

from mechlab.analysis.figures import Figures, figures
from mechlab.engine.timeline import Timeline, simulate
from mechlab.model.design import Design


class Glance(NamedTuple):
    tons: float
    spare_energy: float
    total_flux: float
    peak_heat: float
    first_harm: int | None

    @classmethod
    def of(cls, found: Figures, timeline: Timeline, turns: int) -> "Glance":
        """Looks no further than `turns` into the timeline."""
        harm, spare = timeline.first_harm, found.supply.total - found.draw.total
        harm = harm if harm and harm <= turns else None
        return cls(found.tons.total, spare, found.total_flux.total, found.peak_heat.total, harm)


def glance(design: Design, scenario: str | None, loadout: str | None, turns: int) -> Glance:
    """Plays no further than `turns` into the scenario."""
    timeline = simulate(design, scenario, until=lambda state: state.turn >= turns or bool(state.harmed[0]))
    return Glance.of(figures(design, loadout), timeline, turns)
