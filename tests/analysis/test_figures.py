import pytest

import mechlab
from mechlab.analysis.figures import Figure, figures
from mechlab.model.design import Scenario
from tests.model.builds import built, walker
from tests.random_designs import random_design


def test_the_walkers_figures_name_their_parts():
    found = figures(walker(), "Combat")
    assert (found.tons.total, found.supply.total, found.draw.total, found.peak_heat.total) == (38.5, 270, 254.1, 123)
    assert found.peak_heat.shares[:3] == [("Fusion Plant", 60), ("Pulse Laser", 30), ("Heavy Laser", 20)]
    assert ("Cargo: coolant", 0.1) in found.tons.shares
    assert found.standing_cool == {"reactor": (150, 150)}


@pytest.mark.parametrize("seed", range(10))
def test_shares_add_up_and_agree_with_a_first_turn(seed):
    design = random_design(seed, wild=True)
    found = figures(design, "Combat")
    for figure in (one for one in vars(found).values() if isinstance(one, Figure)):
        assert sum(value for _, value in figure.shares) == pytest.approx(figure.total)
    turn = mechlab.simulate(design, Scenario(name="one", turns=1, loadout="Combat"))
    assert (found.supply.total, found.total_flux.total) == pytest.approx((turn.supply[0], turn.total_flux[0]))


def test_the_first_part_that_does_not_fit_and_all_after_it_are_unpowered():
    found = figures(built("Heavy Motor", "Railgun", "Light Laser", "Optical Sensors"), "Combat")
    assert found.unpowered == ["light-laser", "optical-sensors"]
    assert found.peak_heat.total == 25 + 3
