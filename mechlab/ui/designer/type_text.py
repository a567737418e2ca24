"""Part types in words: the names of their figures, and what one does at a given amount."""

from mechlab.engine.wording import number
from mechlab.files.catalog import builtin_catalog
from mechlab.model.parts import COOLING_KINDS, SCALED_FIGURES, THRESHOLDS, PartType

GROUPS: dict[str, dict[str, str]] = {
    "Build": {"weight": "Weight (t)", "hardpoint": "Needs a hardpoint"},
    "Power": {
        "energy": "Energy draw",
        "output": "Output",
        "boot": "Boot turns",
        "shutoff": "Shutoff Delay",
        "output_loss": "Output lost a turn",
        "charge_turns": "Turns of charge",
        "heat_per_energy": "Heat per energy moved",
        "starts_off": "Starts off",
        "computer": "Computer",
    },
    "Heat": {
        "heat": "Heat a turn",
        "flux": "Flux",
        "capacity": "Capacity",
        "passive": "Passive shed",
        "passive_share": "Passive share",
        "active": "Active shed",
        "active_share": "Active share",
        "fluid": "Fluid",
        "fluid_kg": "Fluid a turn (kg)",
        "exposed": "Bares its sector",
    },
    "Core": {
        "core_cool": "COOL a turn (K)",
        "cool_per_operator": "COOL per operator (K)",
        "valve_cool": "Valve COOL (K)",
        "core": "Has a core",
        "runaway": "Can run away",
        "refuel": "Refuel",
        "hazard_pay": "Hazard Pay",
    },
    "Combat": {
        "burst": "Heat a shot",
        "damage": "Damage",
        "ammo_kg": "Ammo a shot (kg)",
        "armor": "Armor",
        "armor_roll": "Armor per roll",
        "rapid_fire": "Rapid fire",
    },
    "Movement": {"thrust": "Thrust (kN)", "anchor": "Anchor", "dynamics": "Dynamics"},
}
FIGURE_NAMES = {field: name for group in GROUPS.values() for field, name in group.items()}
NUMBERS = [field for field in FIGURE_NAMES if PartType.model_fields[field].annotation in (int, float)]

# The figure that says most about a type is the first of these that it has.
_HEADLINES = (
    ("output", "output"),
    ("damage", "dmg"),
    ("active", "shed"),
    ("core_cool", "K"),
    ("cool_per_operator", "K/op"),
    ("valve_cool", "K"),
    ("thrust", "kN"),
    ("armor", "armor"),
    ("capacity", "stores"),
    ("flux", "flux"),
    ("energy", "draw"),
)


def headline(part_type: PartType) -> tuple[float, str]:
    choices = (("flux", "flux"), *_HEADLINES) if part_type.kind == "coolant" else _HEADLINES
    return next(((value, unit) for field, unit in choices if (value := getattr(part_type, field)) > 0), (0, ""))


def rulings(part_type: PartType) -> str:
    """Which figures of a built-in type are MechLab's own, where the rest are EndWorld's."""
    claims = (
        ("that it has a core", part_type.core),
        ("that it starts off", part_type.starts_off),
        ("its weight, energy and tech", part_type.kind == "plant"),
    )
    ours = [claim for claim, holds in claims if holds and builtin_catalog().get(part_type.name) == part_type]
    return f"MechLab's ruling: {'; '.join(ours)}" if ours else ""


def search_words(part_type: PartType) -> str:
    words = [part_type.name, part_type.kind, part_type.tech]
    words += ["reactor", "power"] if part_type.output else ["cooling"] if part_type.kind in COOLING_KINDS else []
    return " ".join(words).casefold()


def facts(part_type: PartType, amount: float = 1) -> list[tuple[str, str]]:
    rows = []
    for field, name in FIGURE_NAMES.items():
        if value := getattr(part_type, field):
            scaled = value * amount if field in SCALED_FIGURES else value
            rows.append((name, "yes" if value is True else value if isinstance(value, str) else number(scaled, 3)))
    return [*rows, ("Damaged / disabled / destroyed", " / ".join(map(str, THRESHOLDS[part_type.tech])))]
