"""What `import mechlab` gives. The manual's examples try the rest."""

import pytest

import mechlab
from tests.files.samples import WALKER


def test_it_has_every_name_that_it_lists():
    assert all(getattr(mechlab, name) and name in dir(mechlab) for name in mechlab.__all__)
    assert not hasattr(mechlab, "nothing")


def test_a_scenario_from_outside_the_design_plays_only_if_it_fits():
    def firing(part):
        return mechlab.Scenario.of(name="Mine", parent="March", orders=[{"turn": 1, "do": "fire", "part": part}])

    design = mechlab.load(WALKER)
    assert mechlab.simulate(design, firing("gun")).generated[0] > mechlab.simulate(design, firing("gun")).generated[1]
    with pytest.raises(mechlab.DesignError, match='did you mean "gun"'):
        mechlab.simulate(design, firing("gunn"))
    with pytest.raises(mechlab.DesignError, match="is not a weapon"):
        mechlab.simulate_batch(design, firing("eyes"), mechlab.Variation(2))
