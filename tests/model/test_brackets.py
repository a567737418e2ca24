from itertools import accumulate, combinations
from random import Random

import pytest

from mechlab.model.brackets import brackets
from tests.model.builds import built


def test_each_sum_follows_the_last_part_that_it_powers():
    design = built("Fission Plant", "CF Reactor", *["Continuous Laser"] * 6)
    assert brackets(design, "Combat") == {"continuous-laser": 120, "continuous-laser-3": 300, "continuous-laser-5": 420}


def test_there_are_none_without_a_reactor_or_without_a_draw():
    assert brackets(built("Railgun"), "Combat") == brackets(built("PEM"), "Combat") == {}


@pytest.mark.parametrize("seed", range(10))
def test_they_equal_a_search_of_every_set_of_reactors(seed):
    dice = Random(seed)
    outputs, draws = [dice.randint(1, 30) for _ in range(6)], [dice.randint(1, 15) for _ in range(12)]
    design = built(*(("PEM", output) for output in outputs), *(("Optical Sensors", draw) for draw in draws))
    sensors, expected = [part.id for part in design.parts[6:]], {}
    for total in sorted(3 * sum(some) for count in range(7) for some in combinations(outputs, count)):
        if powered := sum(need <= total for need in accumulate(draws)):
            expected.setdefault(sensors[powered - 1], total)
    assert brackets(design, "Combat") == expected


def test_thirty_reactors_with_a_billion_distinct_sums_are_exact():
    reactors = [("Solar Panel", 2**power / 2) for power in range(30)]
    design = built(*reactors, ("Optical Sensors", 123_456_789), ("Optical Sensors", 0.5))
    assert brackets(design, "Combat") == {"optical-sensors": 123_456_789, "optical-sensors-2": 123_456_790}
