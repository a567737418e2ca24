"""Orders: what the player, the enemy and the game master do, and on which turns."""

from typing import Literal, NamedTuple, Self

from pydantic import (
    ModelWrapValidatorHandler,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from mechlab.model.errors import DesignError, nearest, quoted
from mechlab.model.parts import Condition, Malfunction
from mechlab.model.record import Count, Figure, Flag, Name, Ordinal, Record, Share, Signed, SignedKelvin, Text

Step = Literal["switches", "incidents", "operations", "heat", "route", "pull", "push", "strikes"]
Side = Literal["player", "enemy", "game master"]
Measure = Literal["stored_percent", "pool_percent", "kelvin", "stress", "heat"]
Target = Literal["own", "rival", "both"]


class OrderKind(NamedTuple):
    label: str
    rule: str
    step: Step
    side: Side
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    figure: str | None = None  # the field that a range, a sweep or a batch varies


_IN_SECTOR = ("sector", "any_facing")
_ON_CORE = ("reactor", "target")

ORDER_KINDS: dict[str, OrderKind] = {
    "fire": OrderKind("Fire", "T4", "heat", "player", ("part",), ("shots",), "shots"),
    "on": OrderKind("Switch on", "P4", "switches", "player", ("part",)),
    "off": OrderKind("Switch off", "P4", "switches", "player", ("part",)),
    "loadout": OrderKind("Change loadout", "P4", "switches", "player", ("name",)),
    "repair": OrderKind("Repair", "S5", "switches", "player", (), ("part", "sector", "amount"), "amount"),
    "exhaust": OrderKind("Exhaust operator", "C6", "operations", "player", ("crew",)),
    "valve": OrderKind("Cycle valve", "C6", "operations", "player", ("part",)),
    "refuel": OrderKind("Refuel", "C6", "operations", "player", ("part",)),
    "scram": OrderKind("SCRAM", "C6", "operations", "player", (), ("reactor",)),
    "power_order": OrderKind("Power Order", "C6", "operations", "player", (), ("reactor",)),
    "runaway": OrderKind("Runaway", "F2", "switches", "player", ("part",)),
    "core_dump": OrderKind("Core dump", "F2", "switches", "player", ("part",)),
    "charge": OrderKind("Charge", "F3", "switches", "player", ("part",)),
    "route": OrderKind("Routing lists", "T5", "route", "player", (), ("pull_order", "push_order")),
    "pull": OrderKind("Pull heat", "T5", "pull", "player", ("part", "amount"), (), "amount"),
    "push": OrderKind("Push heat", "T6", "push", "player", ("part", "amount"), (), "amount"),
    "hit": OrderKind("Hit", "S3", "switches", "enemy", ("damage",), (*_IN_SECTOR, "roll"), "damage"),
    "surge": OrderKind("Surge", "S1", "switches", "enemy", ("amount",), _IN_SECTOR, "amount"),
    "contaminate": OrderKind("Contaminate", "S1", "switches", "enemy", ("amount",), _IN_SECTOR, "amount"),
    "heat": OrderKind("Add heat", "T4", "heat", "enemy", ("part", "amount"), (), "amount"),
    "strike": OrderKind("Strike", "C5", "strikes", "enemy", ("atk",), _ON_CORE, "atk"),
    "hack": OrderKind("HACK counters", "C2", "switches", "enemy", ("counters",), _ON_CORE, "counters"),
    "incident": OrderKind("Incident", "C4", "incidents", "enemy", ("kelvin",), _ON_CORE, "kelvin"),
    "raid": OrderKind("Raid", "C4", "incidents", "enemy"),
    "malfunction": OrderKind("Malfunction", "F4", "switches", "game master", ("part",), ("malfunction",)),
    "set_condition": OrderKind("Set condition", "P3", "switches", "game master", ("part", "condition")),
    "set_cargo": OrderKind("Set cargo", "T1", "switches", "game master", ("cargo", "amount"), (), "amount"),
    "set_station": OrderKind("Set station", "C3", "switches", "game master", ("crew",), ("part",)),
}
COMMON_FIELDS = ("turn", "until", "every", "do", "when", "chance", "up_to", "note")
ROUTING_ORDERS = ("route", "pull", "push")

# What each measure of a standing order is called, its unit, and what `subject` may name.
MEASURES: dict[Measure, tuple[str, str, str | None]] = {
    "stored_percent": ("stored heat", "%", None),
    "pool_percent": ("the pool", "%", None),
    "kelvin": ("the core", " K", "reactor"),
    "stress": ("stress", "", "sector"),
    "heat": ("heat", "", "part"),
}


class When(Record):
    """The condition of a standing order, tested at the moment the order would resolve."""

    measure: Measure
    subject: Name | None = None
    at_least: Figure | None = None
    below: Figure | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.at_least is None and self.below is None:
            raise DesignError('needs "at_least", "below" or both')
        if self.subject is not None and MEASURES[self.measure][2] is None:
            raise DesignError(f"{self.measure} is measured on the whole mech", ("subject",))
        return self


class Order(Record):
    turn: Ordinal
    until: Ordinal | Literal["end"] | None = None
    every: Ordinal = 1
    do: Name

    part: Name | None = None
    name: Name | None = None
    sector: Name | None = None
    crew: Name | None = None
    reactor: Name | None = None
    cargo: Name | None = None
    shots: Count = 1
    amount: Figure | None = None
    damage: Figure | None = None
    roll: Figure = 0
    counters: Count | None = None
    kelvin: SignedKelvin | None = None
    atk: Count | None = None
    pull_order: tuple[Name, ...] | None = None
    push_order: tuple[Name, ...] | None = None
    condition: Condition | None = None
    malfunction: Malfunction | None = None
    target: Target = "own"

    when: When | None = None
    chance: Share = 1
    up_to: Signed | None = None
    any_facing: Flag = False
    note: Text = ""

    @property
    def kind(self) -> OrderKind:
        return ORDER_KINDS[self.do]

    @property
    def figure(self) -> float | None:
        field = self.kind.figure
        return None if field is None else self.__dict__[field]

    @property
    def is_random(self) -> bool:
        return self.chance < 1 or self.up_to is not None or self.any_facing

    def turns(self, last: int) -> range:
        """The turns on which the order is due, in a scenario of `last` turns."""
        until = last if self.until == "end" else min(self.until or self.turn, last)
        return range(self.turn, until + 1, self.every)

    @field_validator("until", mode="wrap")
    @classmethod
    def _turn_or_end(cls, value: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(value)
        except ValidationError:
            raise DesignError('must be a turn, counted from 1, or "end"') from None

    @model_validator(mode="wrap")
    @classmethod
    def _checked_once(cls, data: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """An "after" validator would check every order again at each edit of its scenario."""
        return data if isinstance(data, cls) else validate(data)._fits_its_kind()

    def _fits_its_kind(self) -> Self:
        if self.do not in ORDER_KINDS:
            raise DesignError(f"unknown order {quoted(self.do)}{nearest(self.do, ORDER_KINDS)}", ("do",))
        own = self.kind.required + self.kind.optional
        for field in sorted(self.model_fields_set.difference(COMMON_FIELDS, own, self.model_extra or ())):
            if self.__dict__[field] != Order.__pydantic_fields__[field].default:
                takes = ", ".join(own) or "no fields"
                raise DesignError(f"unknown key {quoted(field)} for a {self.do} order, which takes {takes}")
        for field in self.kind.required:
            if self.__dict__[field] is None:
                raise DesignError(f"is required in a {self.do} order", (field,))
        if isinstance(self.until, int) and self.until < self.turn:
            raise DesignError(f"is before the order's first turn, {self.turn}", ("until",))
        self._check_choices(own)
        if self.up_to is not None:
            self._check_range(self.up_to)
        return self

    def _check_choices(self, own: tuple[str, ...]) -> None:
        if "any_facing" in own and self.any_facing == (self.sector is not None):
            raise DesignError('needs either a "sector" or "any_facing"')
        if self.do == "route" and self.pull_order is None and self.push_order is None:
            raise DesignError('needs "pull_order", "push_order" or both')
        given = (self.part is not None, self.sector is not None, self.amount is not None)
        if self.do == "repair" and given not in ((True, False, False), (False, True, True)):
            raise DesignError('needs either a "part", or a "sector" and an "amount"')

    def _check_range(self, top: float) -> None:
        if self.figure is None:
            raise DesignError("this order has no amount to vary", ("up_to",))
        if top < self.figure:
            raise DesignError(f"is below the order's {self.kind.figure}, {self.figure:g}", ("up_to",))
        step = 10 if self.kind.figure == "kelvin" else 1
        if self.kind.figure not in ("amount", "damage") and top % step:
            raise DesignError("must be a multiple of 10" if step == 10 else "must be a whole number", ("up_to",))
