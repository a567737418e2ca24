import mechlab
from mechlab.analysis.preview import glance
from tests.model.builds import STABLE, built, walker


def test_a_glance_has_the_figures_and_the_scenarios_first_harm():
    design = built(*STABLE, "Pulse Laser")
    assert glance(design, None, "Combat", 30) == (16.5, 180 - 90, 70, 70.5, mechlab.simulate(design).first_harm)


def test_it_looks_no_further_than_it_is_asked_to():
    assert glance(walker(), "Alpha strike", "Combat", 30).first_harm == 3
    assert glance(walker(), "Alpha strike", "Combat", 2).first_harm is None
