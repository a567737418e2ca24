"""The tables and columns of a sheet, and the fields of a part type that they hold."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from mechlab.model.parts import COOLING_KINDS, SCALED_FIGURES, PartType

# What the wiki's tool reads in each table.
COMMON = ("Energy", "Mass", "Amount", "Enabled", "Heat", "Boot")
TABLES = {
    "Movement": (*COMMON, "Thrust", "Anchor", "Dynamics"),
    "Energy": (*COMMON, "Shutoff"),
    "Heat": (*COMMON, "Capacity", "Passive", "Active", "Flux", "Current"),
    "Offensive": (*COMMON, "Damage"),
    "Defensive": COMMON,
    "Support": COMMON,
}
NOT_MODELLED = ("Keywords", "Range", "Ammo", "Modes")

# MechLab's own columns: these, and one for each field of a part type that the wiki has no column for.
PLACING = ("Sector", "Part Id", "Part Type", "Part No", "Reactor", "Implied In", "Cargo")
SHARES = {"passive": "passive_share", "active": "active_share"}

# The wiki multiplies only Mass, Energy, Heat and Thrust by Amount, so its other figures are totals already.
TOTALLED = frozenset(SCALED_FIGURES) - {"weight", "energy", "output", "heat", "burst", "thrust"}

_RENAMED = {"weight": "Mass", "heat": "Idle Heat", "burst": "Shot Heat", "energy": "Draw", "output": "Output"}
_OTHER_WORDS = {
    "Mass": ("weight", "tons", "tonnage"),
    "Amount": ("qty", "quantity", "count", "number", "amt"),
    "Energy": ("power", "reactors", "reactor", "generators"),
    "Enabled": ("on",),
    "Boot": ("boot time",),
    "Shutoff": ("shutoff delay",),
    "Damage": ("dmg",),
    "Sector": ("location",),
    "Movement": ("drive", "locomotion"),
    "Heat": ("cooling", "heat management"),
    "Offensive": ("weapons", "offense", "offence"),
    "Defensive": ("defense", "defence", "armor", "armour", "shields"),
}


def type_columns(table: str) -> dict[str, str]:
    """By heading, the field of a part type that each column of that table holds."""
    names = {**_RENAMED, "output" if table == "Energy" else "energy": "Energy"}
    names["burst" if table == "Offensive" else "heat"] = "Heat"
    fields = (field for field in PartType.model_fields if field != "name" and field not in SHARES.values())
    return {names.get(field) or heading(field): field for field in fields}


def heading(field: str) -> str:
    return field.replace("_", " ").title()


def default(field: str) -> Any:
    return PartType.model_fields[field].default


def table_of(part_type: PartType) -> str:
    """The table in which the wiki's tool counts the most of the type's figures."""
    if part_type.output or (part_type.kind == "energy" and not part_type.energy):
        return "Energy"
    by_kind = {"movement": "Movement", "weapon": "Offensive"}
    cools = part_type.kind in (*COOLING_KINDS, "overdrive") and part_type.kind != "plant"
    if part_type.kind not in by_kind and (cools or part_type.flux or part_type.capacity):
        return "Heat"
    return {**by_kind, "shield": "Defensive", "armor": "Defensive"}.get(part_type.kind, "Support")


def key(text: str) -> str:
    """A name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", text.casefold())


def meant(title: str, known: Iterable[str], guessable: Iterable[str] = ()) -> tuple[str | None, bool]:
    """The known heading that a title stands for, and whether that is certain. A unit in brackets is no part of it."""
    wanted = key(re.split(r"[(\[]", title[:100])[0])
    names = {key(name): name for name in known}
    words = {key(word): name for name in names.values() for word in _OTHER_WORDS.get(name, ())} | names
    if wanted in words:
        return words[wanted], True
    likely = {*guessable}
    close = get_close_matches(wanted, [word for word, name in words.items() if name in likely], 1, 0.74)
    return (words[close[0]] if close else None), False
