"""Small mechs, built as the designer builds them."""

from pathlib import Path

import mechlab
from mechlab.files.catalog import builtin_type
from mechlab.model import chassis, edits

STABLE = ("Fusion Plant", "Coolant Pumps", "Reactor Hall", ("Radiator Vent", 5), ("Heatpipes", 3), "Simple Legs")


def walker():
    return mechlab.load(Path(__file__).parents[1] / "data" / "walker.mech.json")


def built(*parts, size=7):
    """Each part is a type's name, or a name and an amount. A Reactor Hall comes with its operator."""
    design = chassis.new_design("Test", size)
    for part in parts:
        name, amount = (part, 1) if isinstance(part, str) else part
        part_type = builtin_type(name)
        sector = chassis.suggested_sector(design, part_type)
        design, part_id = edits.add_part(design, part_type, sector, ["Combat"], amount=amount)
        design = edits.join_sustained_fire(design, design.scenario(), part_id)
        if name == "Reactor Hall":
            design = edits.add_crew(design, "operator", operator=True, station=part_id)
    return design
