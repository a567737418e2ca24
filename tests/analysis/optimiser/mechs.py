"""Mechs for the optimiser to work on."""

from pathlib import Path

import numpy as np

from mechlab import Design, load
from mechlab.files.catalog import builtin_type
from mechlab.model import chassis, edits
from mechlab.model.orders import Order


def walker() -> Design:
    return load(Path(__file__).parents[2] / "data" / "walker.mech.json")


def built(size: int, *parts: str | tuple[str, float], turns: int = 30) -> Design:
    """As a newcomer builds it: every part in the one loadout, and every weapon firing on every turn."""
    design = edits.change(chassis.new_design("Test mech", size), "scenario", ["Sustained fire"], turns=turns)
    for entry in parts:
        name, amount = (entry, 1) if isinstance(entry, str) else entry
        one = builtin_type(name)
        design, part = edits.add_part(design, one, chassis.suggested_sector(design, one), ["Combat"], amount=amount)
        design = edits.join_sustained_fire(design, design.scenario(), part)
    return design


def with_orders(design: Design, *orders: dict) -> Design:
    scenario = design.scenario()
    return edits.with_scenario(
        design, scenario.replace(orders=(*scenario.orders, *(Order.of(**one) for one in orders)))
    )


def laser_mech(turns: int = 30) -> Design:
    weapons = ("Heavy Laser", "Heavy Laser", "Pulse Laser", "Pulse Laser")
    return built(8, ("Fusion Plant", 2), ("Simple Legs", 6), *weapons, ("Metal Plating", 8), turns=turns)


def random_mech(seed: int, turns: int = 30) -> Design:
    random = np.random.default_rng(seed)
    guns = [
        "Light Laser",
        "Heavy Laser",
        "Pulse Laser",
        "Autocannon",
        "Machine Gun",
        "Gauss Cannon",
        "Continuous Laser",
    ]
    weapons = [str(name) for name in random.choice(guns, random.integers(1, 5))]
    reactors = ["Fusion Plant", "Heavy Motor", "Mini-Fission", "CF Reactor", "Mini-Thorium", "Thorium Plant"]
    chosen = [builtin_type(str(name)) for name in random.choice(reactors, random.integers(1, 3))]
    draw = (sum(builtin_type(name).energy for name in weapons) + 30) * random.uniform(1.1, 1.8)
    power = [(one.name, round(draw / len(chosen) / one.output + 0.05, 1)) for one in chosen]
    design = built(int(random.integers(7, 9)), *power, ("Simple Legs", 3), *weapons, turns=turns)
    hits = [
        {
            "turn": int(random.integers(1, turns)),
            "do": "hit",
            "sector": sector.name,
            "damage": int(random.integers(1, 6)),
        }
        for sector in design.sectors
        if random.random() < 0.4
    ]
    return with_orders(design, *hits, {"turn": int(random.integers(1, turns)), "do": "strike", "atk": 3})
