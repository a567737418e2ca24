"""What an edit would change, before it is made."""

from typing import NamedTuple

from mechlab.analysis.figures import figures
from mechlab.engine.timeline import simulate
from mechlab.model.design import Design


class Glance(NamedTuple):
    tons: float
    spare_energy: float
    total_flux: float
    peak_heat: float
    first_harm: int | None


def glance(design: Design, scenario: str | None, loadout: str | None, turns: int) -> Glance:
    """Looks no further than `turns` into the scenario."""
    found = figures(design, loadout)
    timeline = simulate(design, scenario, until=lambda state: state.turn >= turns or bool(state.harmed[0]))
    spare = found.supply.total - found.draw.total
    return Glance(found.tons.total, spare, found.total_flux.total, found.peak_heat.total, timeline.first_harm)
