"""Mechs for the Lab to work on."""

from pathlib import Path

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


def underpowered_mech() -> Design:
    """Its reactor was sized for the legs and lasers alone, so there is no energy for the core's pumps."""
    return built(8, "Fusion Plant", ("Simple Legs", 8), "Heavy Laser", "Heavy Laser", turns=14)
