"""On catalogs small enough to try everything, the search finds the same trade-off as trying everything."""

from itertools import product
from random import Random

import numpy as np
import pytest

from mechlab import Design, Variation, simulate, simulate_batch
from mechlab.analysis.checks import is_legal
from mechlab.analysis.optimiser import Goal, optimise
from mechlab.files.catalog import builtin_type
from mechlab.model import chassis, edits
from mechlab.model.parts import PartType
from tests.analysis.optimiser.mechs import built, with_orders

TURNS = 8
STEP = 0.5


def small_case(seed: int) -> tuple[Design, list[PartType]]:
    """A 10 t mech with 6 t to spare and an old wound, and three types of cooling with random figures."""
    dice = Random(seed)
    motor = PartType.of(
        name="Motor", kind="energy", tech="low", weight=3, output=dice.randint(15, 40), heat=dice.randint(2, 8)
    )
    gun = PartType.of(name="Gun", kind="weapon", tech="mid", weight=1, energy=10, burst=dice.randint(8, 25), damage=5)
    design = edits.change(chassis.new_design("Small", 5), "scenario", ["Sustained fire"], turns=TURNS)
    sectors = [sector.name for sector in design.sectors]
    for one in (motor, gun):
        design, _ = edits.add_part(design, one, dice.choice(sectors), ["Combat"], id=one.name)
    design = with_orders(
        design,
        {"turn": 1, "until": "end", "every": dice.randint(1, 2), "do": "fire", "part": "Gun"},
        {"turn": dice.randint(1, 4), "do": "hit", "sector": dice.choice(sectors), "damage": dice.randint(3, 7)},
    )
    figures = {
        "coolant": {"flux": dice.randint(8, 25), "energy": dice.choice((0, 4))},
        "sink": {"capacity": dice.randint(20, 70), "flux": dice.randint(0, 4), "passive_share": 0.05},
        "vent": {"capacity": 15, "flux": dice.randint(0, 6), "active": dice.randint(6, 15), "energy": 8},
    }
    return design, [
        PartType.of(
            name=kind,
            kind=kind,
            tech=dice.choice(("low", "mid", "high")),
            weight=dice.choice((1, 1.2, 1.5, 2)),
            hardpoint=kind == "vent",
            **own,
        )
        for kind, own in figures.items()
    ]


def exhaustive(design: Design, types: list[PartType], amounts: list[np.ndarray]) -> dict[int, float]:
    """Turns endured and the least tons for them, over every amount of each type in every sector."""
    sectors = [sector.name for sector in design.sectors]
    mixes = np.array(list(product(*amounts)))
    tons = (mixes @ [one.weight for one in types]).round(6)
    spare = sum((one.output - one.energy) * design.part(part).amount for part, one in design.types().items())
    legal = (tons + design.tons() <= chassis.tons_allowed(design.size)) & (
        mixes @ [one.energy for one in types] <= spare
    )
    mixes, tons = mixes[legal], tons[legal]
    places = np.array(list(product(sectors, repeat=len(types))))
    columns = {}
    for (index, one), sector in product(enumerate(types), sectors):
        design, part = edits.add_part(design, one, sector, ["Combat"])
        columns[part] = np.outer(places[:, index] == sector, mixes[:, index]).ravel()
    harm = simulate_batch(design, None, Variation(len(places) * len(mixes), columns)).first_harm
    endured, tons = np.where(harm > 0, harm - 1, design.scenario().turns), np.tile(tons, len(places))
    lightest = {int(turns): tons[endured >= turns].min() for turns in np.unique(endured) if turns}
    return {turns: least for turns, least in lightest.items() if least < tons[endured > turns].min(initial=np.inf)}


def front(design: Design, goal: Goal) -> dict[int, float]:
    offers = optimise(design, goal).offers
    assert all(is_legal(offer.design) for offer in offers)
    return {offer.turns: round(offer.tons, 6) for offer in offers}


@pytest.mark.parametrize("seed", range(5))
def test_every_point_of_the_trade_off_is_the_lightest_there_is(seed):
    design, types = small_case(seed)
    goal = Goal(only=tuple(one.name for one in types), extra_types=tuple(types), step=STEP, seed=seed)
    expected = exhaustive(design, types, [np.arange(0, 6.1, STEP)] * 3)
    assert expected
    assert front(design, goal) == expected


@pytest.mark.parametrize(("strike", "operators"), [(0, 0), (2, 1), (4, 2), (5, 3)])
def test_core_cooling_is_the_lightest_there_is(strike, operators):
    design = built(7, ("Fusion Plant", 0.5), ("Heatpipes", 2), ("Water Reservoir", 6), turns=14)
    locked = tuple(part.id for part in design.parts[1:])
    design = with_orders(design, {"turn": 1, "until": "end", "do": "strike", "atk": strike})
    lightest: dict[int, float] = {}
    for pumps, hired in product(range(8), range(operators + 1)):
        tried = design
        for name in ["Coolant Pumps"] * pumps + ["Reactor Hall"] * bool(hired):
            tried, last = edits.add_part(tried, builtin_type(name), "Core", ["Combat"])
        for _ in range(hired):
            tried = edits.add_crew(tried, "operator", operator=True, station=last)
        if is_legal(tried):
            turns = (simulate(tried).first_harm or 15) - 1
            lightest[turns] = min(lightest.get(turns, np.inf), 8 + tried.tons() - design.tons())
    expected = {
        turns: tons
        for turns, tons in lightest.items()
        if all(tons < other for longer, other in lightest.items() if longer > turns)
    }
    goal = Goal(only=("Coolant Pumps", "Reactor Hall"), locked=locked, operators=operators)
    assert front(design, goal) == expected
