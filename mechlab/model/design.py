"""A design and its scenarios: everything that one file holds."""

from __future__ import annotations

from collections import Counter
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from mechlab.model.errors import DesignError, nearest, quoted
from mechlab.model.orders import Order
from mechlab.model.parts import Condition, Malfunction, Part, PartType, Tech
from mechlab.model.record import Count, Figure, Flag, Kelvin, Name, Ordinal, Record, Signed, Text, Turns
from mechlab.model.references import check_references
from mechlab.model.rules import HouseRules

FORMAT = "mechlab/1"
MAX_PARTS = 2_000
MAX_SECTORS = 200
MAX_PART_TURNS = 20_000_000


class Sector(Record):
    name: Name
    facing: Flag = False
    links: tuple[Name, ...] = ()
    position: tuple[Signed, Signed] | None = None


class Crew(Record):
    id: Name
    operator: Flag = False
    hazmat: Flag = False
    station: Name | None = None
    reactor: Name | None = None


class Start(Record):
    """How a scenario's mech differs from a fresh one."""

    kelvin: dict[Name, Kelvin] = Field(default={})
    heat: dict[Name, Figure] = Field(default={})
    pool: Figure = 0
    damage: dict[Name, Figure] = Field(default={})
    contamination: dict[Name, Figure] = Field(default={})
    conditions: dict[Name, Condition] = Field(default={})
    once_disabled: tuple[Name, ...] = ()
    malfunctions: dict[Name, tuple[Malfunction, ...]] = Field(default={})
    drained: dict[Name, Count] = Field(default={})
    cargo: dict[Name, Figure] = Field(default={})
    scram_spent: tuple[Name, ...] = ()
    refuel_spent: tuple[Name, ...] = ()
    radiation: dict[Name, Count] = Field(default={})


class Duel(Record):
    """F1: the other side, kept whole so that the file stands alone. It plays its first scenario."""

    rival: Design
    rival_first: Flag = False

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        if any(scenario.duel for scenario in self.rival.scenarios):
            raise DesignError("a rival cannot have a duel of its own", ("rival",))
        return self


class Scenario(Record):
    name: Name
    notes: Text = ""
    turns: Turns = 30
    loadout: Name | None = None
    start: Start = Field(default_factory=Start)
    pull_order: tuple[Name, ...] | None = None
    push_order: tuple[Name, ...] | None = None
    seed: Count = 0
    parent: Name | None = None
    forked_at: Ordinal | None = None
    at_table: Flag = False  # a fight that is being played in table mode
    committed: Count = 0
    orders: tuple[Order, ...] = ()
    duel: Duel | None = None

    @property
    def open_turn(self) -> int:
        """The first that has not been played at the table."""
        return self.committed + 1


class Design(Record):
    format: Literal["mechlab/1"]
    name: Text
    notes: Text = ""
    size: Count = 0
    seal: Tech | None = None
    sectors: Annotated[tuple[Sector, ...], Field(max_length=MAX_SECTORS)] = ()
    catalog: tuple[PartType, ...] = ()
    parts: Annotated[tuple[Part, ...], Field(max_length=MAX_PARTS)] = ()
    crew: tuple[Crew, ...] = ()
    cargo: dict[Name, Figure] = Field(default={})
    loadouts: dict[Name, tuple[Name, ...]] = Field(default={})
    rules: HouseRules = Field(default_factory=HouseRules)
    scenarios: tuple[Scenario, ...] = ()

    @field_validator("format", mode="before")
    @classmethod
    def _not_newer(cls, value: Any) -> Any:
        family, _, version = str(value).partition("/")
        if family == "mechlab" and version[:1].isdigit() and version not in ("0", "1"):
            raise DesignError(f"{quoted(value)} is newer than {FORMAT}, which this MechLab reads; update MechLab")
        return value

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for index, scenario in enumerate(self.scenarios):
            parts = len(self.parts) + (len(scenario.duel.rival.parts) if scenario.duel else 0)
            if parts * scenario.turns > MAX_PART_TURNS:
                cause = f"{parts:,} parts × {scenario.turns:,} turns is over the limit of {MAX_PART_TURNS:,}"
                raise DesignError(cause, ("scenarios", index, "turns"))
        check_references(self)
        return self

    def same_mech(self, other: Design) -> bool:
        """Whether the two differ in nothing but their scenarios."""
        return {**self.__dict__, "scenarios": ()} == {**other.__dict__, "scenarios": ()}

    def types(self) -> dict[str, PartType]:
        """Each part's type, by part id, in design order."""
        by_name = {part_type.name: part_type for part_type in self.catalog}
        return {part.id: by_name[part.type] for part in self.parts}

    def labels(self) -> dict[str, str]:
        """What to call each part in a sentence: its type, with its sector or else its id if that tells it apart."""
        fitted = Counter(part.type for part in self.parts)
        together = Counter((part.type, part.sector) for part in self.parts)
        crowded = {part_type for (part_type, _), count in together.items() if count > 1}
        return {
            part.id: part.type
            if fitted[part.type] == 1
            else f"{part.type} ({part.id if part.type in crowded else part.sector})"
            for part in self.parts
        }

    def part(self, part_id: str) -> Part:
        for part in self.parts:
            if part.id == part_id:
                return part
        raise DesignError(f"there is no part {quoted(part_id)}{nearest(part_id, self.types())}")

    def scenario(self, name: str | None = None) -> Scenario:
        """The scenario of that name, or the first. A design with none idles in its first loadout."""
        if name is None:
            return (
                self.scenarios[0] if self.scenarios else Scenario(name="Idle", loadout=next(iter(self.loadouts), None))
            )
        for scenario in self.scenarios:
            if scenario.name == name:
                return scenario
        names = [scenario.name for scenario in self.scenarios]
        hint = nearest(name, names) or f"; the design has {', '.join(map(quoted, names[:10])) or 'none'}"
        raise DesignError(f"there is no scenario {quoted(name)}{hint}")

    def playable(self) -> tuple[Scenario, ...]:
        """The scenarios, or the one in which a design with none idles."""
        return self.scenarios or (self.scenario(),)

    def cores(self) -> list[Part]:
        """The reactors whose core is played."""
        return self.reactors() if self.rules.core_track else []

    def reactors(self) -> list[Part]:
        """The parts that have a core, whether or not the core track is played."""
        with_core = {part_type.name for part_type in self.catalog if part_type.core}
        return [part for part in self.parts if part.type in with_core]

    def served(self) -> dict[str, str]:
        """The reactor that each part serves: the one it names, else the first in its sector, else the first."""
        reactors = self.reactors()
        if not reactors:
            return {}
        in_sector = {reactor.sector: reactor.id for reactor in reversed(reactors)}
        return {part.id: part.reactor or in_sector.get(part.sector, reactors[0].id) for part in self.parts}

    def links(self) -> list[tuple[str, str]]:
        """Each link once, whichever side lists it."""
        pairs = ((sector.name, other) for sector in self.sectors for other in sector.links)
        return list({frozenset(pair): pair for pair in pairs}.values())

    def tons(self) -> float:
        """B1: parts and cargo. Added as decimals, so that tenths of a ton come out exactly."""
        types = self.types()
        parts = sum(Decimal(str(types[part.id].weight)) * Decimal(str(part.amount)) for part in self.parts)
        return float(parts + sum((Decimal(str(kg)) for kg in self.cargo.values()), Decimal()) / 1000)
