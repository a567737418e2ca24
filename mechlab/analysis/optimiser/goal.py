"""What the player asks of the optimiser."""

from collections.abc import Iterable
from dataclasses import dataclass

from mechlab.files.catalog import builtin_catalog
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError, nearest, quoted
from mechlab.model.parts import COOLING_KINDS, TECHS, Part, PartType

MAX_TURNS = 1_000
MAX_OPERATORS = 20


@dataclass(frozen=True)
class Goal:
    scenarios: tuple[str, ...] = ()  # to get through unharmed; all of the design's by default
    tech: str = "experimental"  # the highest tech level of any cooling that is not locked
    locked: tuple[str, ...] = ()  # ids of cooling parts that stay as they are
    survive_scram: bool = False
    avoid_overheat: bool = False  # whether a core in the overheat band ends a run as harm does
    consumables: bool = True  # whether parts that use up a fluid may be picked
    operators: int = 3  # the most to hire for each core
    only: tuple[str, ...] = ()  # names of the types to choose from; all by default
    extra_types: tuple[PartType, ...] = ()
    step: float = 0.1  # amounts are multiples of this
    seed: int = 0
    effort: float = 1  # multiplies the rounds of the search

    def check(self, design: Design) -> None:
        if self.tech not in TECHS:
            raise DesignError(f"{quoted(self.tech)} is not one of {', '.join(TECHS)}", ("tech",))
        for field, low, high in (("operators", 0, MAX_OPERATORS), ("step", 0.01, 100), ("effort", 0.1, 100)):
            if not low <= getattr(self, field) <= high:
                raise DesignError(f"must be from {low} to {high}", (field,))
        if self.seed < 0:
            raise DesignError("must not be negative", ("seed",))
        for part_id in self.locked:
            design.part(part_id)
        known = [one.name for one in cooling_types(design, self.extra_types)]
        for name in self.only:
            if name not in known:
                raise DesignError(f"there is no cooling type {quoted(name)}{nearest(name, known)}")
        for scenario in self.played(design):
            if scenario.turns > MAX_TURNS:
                cause = f"{quoted(scenario.name)} has {scenario.turns:,} turns"
                raise DesignError(f"{cause}, and the optimiser plays at most {MAX_TURNS:,}")

    def played(self, design: Design) -> list[Scenario]:
        if not design.scenarios and set(self.scenarios) <= {design.scenario().name}:
            return [design.scenario()]
        return [design.scenario(name) for name in dict.fromkeys(self.scenarios)] or list(design.scenarios)

    def allows(self, part_type: PartType) -> bool:
        within_tech = TECHS.index(part_type.tech) <= TECHS.index(self.tech)
        listed = not self.only or part_type.name in self.only
        return within_tech and listed and (self.consumables or not part_type.fluid_kg)


def is_cooling(part_type: PartType) -> bool:
    """A custom type that also fires, powers or moves the mech is part of what the player keeps."""
    other_job = part_type.fires or part_type.output or part_type.core or part_type.thrust
    return part_type.kind in COOLING_KINDS and not other_job


def cooling_parts(design: Design) -> list[Part]:
    types = design.types()
    return [part for part in design.parts if is_cooling(types[part.id])]


def cooling_types(design: Design, extra: Iterable[PartType] = ()) -> list[PartType]:
    """The design's types win over the extra ones, and those over the built-in ones."""
    by_name = {**builtin_catalog(), **{one.name: one for one in (*extra, *design.catalog)}}
    return [one for one in by_name.values() if is_cooling(one)]


def cooling_tons(design: Design) -> float:
    """The cooling parts and the fluids that they use."""
    parts, types = cooling_parts(design), design.types()
    used = {types[part.id].fluid for part in parts}
    cargo = {name: kg for name, kg in design.cargo.items() if name in used}
    return design.model_copy(update={"parts": tuple(parts), "cargo": cargo}).tons()
