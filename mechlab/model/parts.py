"""Part types, and parts as fitted to a mech."""

from typing import Literal, Self, get_args

from pydantic import model_validator

from mechlab.model.errors import DesignError
from mechlab.model.record import Count, Figure, Flag, Kelvin, Name, Positive, Record, Signed

Kind = Literal[
    "energy", "coolant", "sink", "vent", "overdrive", "plant", "weapon", "movement", "shield", "armor", "support"
]
Tech = Literal["base", "low", "mid", "high", "experimental"]
Condition = Literal["ok", "damaged", "disabled", "destroyed"]
Malfunction = Literal["draw", "heat"]

KINDS: tuple[Kind, ...] = get_args(Kind)
TECHS: tuple[Tech, ...] = get_args(Tech)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
COOLING_KINDS: tuple[Kind, ...] = ("coolant", "sink", "vent", "plant")
SINGLE_KINDS: tuple[Kind, ...] = ("weapon", "plant", "overdrive")  # B3: fitted with amount 1
AMMO = "ammo"

# S2: the stress at which a part is damaged, disabled and destroyed.
THRESHOLDS: dict[Tech, tuple[int, int, int]] = {
    "base": (12, 25, 50),
    "low": (10, 22, 40),
    "mid": (8, 18, 35),
    "high": (6, 15, 30),
    "experimental": (5, 12, 25),
}

# P1: the figures that a part's amount multiplies.
SCALED_FIGURES = (
    *("weight", "energy", "output", "output_loss", "heat", "burst", "flux", "capacity", "passive", "active"),
    *("fluid_kg", "damage", "ammo_kg", "thrust", "anchor", "dynamics"),
)


class PartType(Record):
    name: Name
    kind: Kind
    tech: Tech

    weight: Figure = 0
    hardpoint: Flag = False

    energy: Figure = 0
    output: Figure = 0
    boot: Count = 0
    shutoff: Count = 0
    starts_off: Flag = False
    computer: Flag = False
    output_loss: Figure = 0
    charge_turns: Count = 0
    heat_per_energy: Figure = 0

    heat: Figure = 0
    flux: Figure = 0
    capacity: Figure = 0
    passive: Figure = 0
    passive_share: Figure = 0
    active: Signed = 0
    active_share: Figure = 0
    fluid: Name | None = None
    fluid_kg: Figure = 0
    exposed: Flag = False

    core: Flag = False
    runaway: Flag = False
    core_cool: Kelvin = 0
    cool_per_operator: Kelvin = 0
    valve_cool: Kelvin = 0
    refuel: Flag = False
    hazard_pay: Flag = False

    burst: Figure = 0
    damage: Figure = 0
    rapid_fire: Flag = False
    ammo_kg: Figure = 0
    armor: Figure = 0
    armor_roll: Figure = 0

    thrust: Figure = 0
    anchor: Figure = 0
    dynamics: Figure = 0

    @model_validator(mode="after")
    def _gives_or_draws(self) -> Self:
        if self.output and self.energy:
            raise DesignError("a type cannot have both an output and an energy draw")
        return self

    @property
    def fires(self) -> bool:
        return bool(self.kind == "weapon" or self.burst or self.damage or self.ammo_kg)

    @property
    def shots(self) -> int:
        """T4: shots a turn, outside Overdrive."""
        return 2 if self.rapid_fire else 1

    @property
    def switchable(self) -> bool:
        """P4: whether a loadout that leaves the part out switches it off."""
        return bool(self.energy or self.output or self.fluid)

    @property
    def serves_core(self) -> bool:
        figures = self.core_cool or self.cool_per_operator or self.valve_cool or self.refuel or self.hazard_pay
        return bool(self.kind == "plant" or figures)


class Part(Record):
    id: Name
    type: Name
    sector: Name
    amount: Positive = 1
    on: Flag | None = None
    reactor: Name | None = None

    def starts_on(self, part_type: PartType) -> bool:
        """P5: before any loadout is applied."""
        return not part_type.starts_off if self.on is None else self.on
