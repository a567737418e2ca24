"""What the player asks of the planner: a goal, the harm they accept, and what it may change."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mechlab.model.errors import DesignError, nearest, quoted

MOST_EFFORT = 20


class Goal(NamedTuple):
    """Every goal puts off harm first."""

    label: str
    # What a point of each is worth. The small weights only settle ties.
    damage: float
    power_orders: float
    signature: float
    adds_shots: bool = True  # Otherwise the planner only chooses which of the player's shots to hold.


GOALS = {
    "damage": Goal("Most damage", 1, 1e-3, 0),
    "power-orders": Goal("Most Power Orders", 1e-6, 1, 0),
    "survival": Goal("Longest survival", 1, 1e-3, 0, adds_shots=False),
    "signature": Goal("Lowest signature", 1e-4, 1e-5, -1),
}

FREEDOMS = {
    "vents": "Switch vents and sinks",
    "wings": "Open and close wings",
    "consumables": "Use consumables",
    "loadouts": "Change loadout",
    "overdrive": "Start Overdrive",
    "operators": "Exhaust operators",
    "valve": "Cycle the valve",
    "pumps": "Switch the pumps",
    "refuel": "Refuel",
}
GROUPS = {
    "cooling": ("vents", "wings", "consumables"),
    "core": ("operators", "valve", "pumps", "refuel"),
    "all": tuple(FREEDOMS),
}


@dataclass(frozen=True)
class Brief:
    goal: str = "damage"
    allow: Collection[str] = ()  # names from FREEDOMS or GROUPS
    accept_damaged: bool = False
    keep_shots: bool = False
    seed: int = 0
    effort: int = 1

    def __post_init__(self) -> None:
        asked = [self.allow] if isinstance(self.allow, str) else list(self.allow)
        _require("goal", self.goal, GOALS)
        for name in asked:
            _require("freedom", name, (*FREEDOMS, *GROUPS))
        if self.seed < 0:
            raise DesignError("the seed must not be negative")
        if not 1 <= self.effort <= MOST_EFFORT:
            raise DesignError(f"the effort must be from 1 to {MOST_EFFORT}")
        named = {freedom for name in asked for freedom in GROUPS.get(name, (name,))}
        object.__setattr__(self, "allow", tuple(name for name in FREEDOMS if name in named))


def _require(sort: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        hint = nearest(name, known) or f"; choose from {', '.join(known)}"
        raise DesignError(f"there is no {sort} {quoted(name)}{hint}")
