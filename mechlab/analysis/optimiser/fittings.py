"""The choices that make up a mech's cooling: each has an amount to pick, and most have a sector."""

from collections.abc import Iterator
from dataclasses import dataclass

from mechlab.analysis.optimiser.frame import Frame
from mechlab.analysis.optimiser.goal import cooling_types
from mechlab.model import edits
from mechlab.model.parts import SINGLE_KINDS, Part, PartType

MOST_STEPS = 1_000_000
MOST_COPIES = 12
TRICKLE = 1e-12  # A draw that fits any budget, yet stops when the power does.


@dataclass(frozen=True)
class Fitting:
    type: PartType
    sectors: tuple[str, ...]  # the safest first
    loadouts: tuple[str | None, ...]  # in which it is on; None for scenarios that name no loadout
    most: int  # steps of amount, or copies of a single part
    least: int = 0
    part: str | None = None  # the id, if it is a named part of the design
    reactor: str | None = None
    hall: int | str | None = None  # For operators: the index of their hall's fitting, or a locked hall's id.

    @property
    def single(self) -> bool:
        return self.type.kind in SINGLE_KINDS


def fittings(frame: Frame) -> list[Fitting]:
    allowed = [one for one in cooling_types(frame.original, frame.goal.extra_types) if frame.goal.allows(one)]
    result = [*_named(frame), *_for_heat(frame, allowed), *_for_cores(frame, allowed)]
    return result + list(_operators(frame, result))


def _on_in(frame: Frame, part: Part) -> tuple[str | None, ...]:
    on = part.starts_on(frame.base.types()[part.id])
    return (*(name for name, ids in frame.base.loadouts.items() if part.id in ids), *([None] if on else []))


def _named(frame: Frame) -> Iterator[Fitting]:
    types, served = frame.base.types(), frame.base.served()
    for part in frame.named:
        one, least = types[part.id], int(part.id in frame.required)
        most = (1 if one.kind in SINGLE_KINDS else MOST_STEPS) if least or frame.goal.allows(one) else 0
        reactor = served.get(part.id) if one.serves_core else None
        yield Fitting(one, (part.sector,), _on_in(frame, part), most, least, part.id, reactor)


def _new(frame: Frame, one: PartType, *, on: bool = True, reactor: Part | None = None) -> Fitting:
    before = next((part.sector for part in frame.loose if part.type == one.name), reactor.sector if reactor else None)
    most = MOST_STEPS if one.kind not in SINGLE_KINDS else 1 if one.hardpoint else MOST_COPIES
    loadouts = (*frame.loadouts, None) if on else ()
    return Fitting(one, tuple(frame.sectors_for(one, before)), loadouts, most, reactor=reactor.id if reactor else None)


def _for_heat(frame: Frame, allowed: list[PartType]) -> Iterator[Fitting]:
    """A type that starts off is also tried that way, if it then stores more for its weight than any unpowered type."""
    useful = [one for one in allowed if (one.flux or one.capacity) and not _cools_a_core(one)]
    unpowered = [one for one in useful if not one.switchable]
    for one in useful:
        yield _new(frame, one)
        roomiest = all(one.capacity * other.weight > other.capacity * one.weight for other in unpowered)
        if one.starts_off and one.switchable and one.passive and roomiest:
            yield _new(frame, one, on=False)


def _cools_a_core(one: PartType) -> bool:
    return bool(one.core_cool or one.cool_per_operator)


def _for_cores(frame: Frame, allowed: list[PartType]) -> Iterator[Fitting]:
    for reactor in frame.base.cores():
        for one in allowed:
            if one.core_cool or (one.cool_per_operator and not _halls(frame, reactor.id)):
                yield _new(frame, one, reactor=reactor)


def _halls(frame: Frame, reactor: str) -> list[Part]:
    types, served = frame.base.types(), frame.base.served()
    return [part for part in frame.base.parts if types[part.id].cool_per_operator and served[part.id] == reactor]


def _operators(frame: Frame, others: list[Fitting]) -> Iterator[Fitting]:
    """Crew cannot differ between the runs of a batch, so each operator gets a weightless stand-in for the hall."""
    taken = [one.name for one in (*frame.base.catalog, *cooling_types(frame.original, frame.goal.extra_types))]
    for reactor in frame.base.cores() if frame.goal.operators else []:
        halls: list[tuple[int | str, PartType, tuple[str, ...], tuple[str | None, ...]]] = [
            (part.id, frame.base.types()[part.id], (part.sector,), _on_in(frame, part))
            for part in _halls(frame, reactor.id)
            if part.id in frame.goal.locked
        ]
        halls += [
            (index, one.type, one.sectors[:1], one.loadouts)
            for index, one in enumerate(others)
            if one.type.cool_per_operator and one.reactor == reactor.id and one.most
        ]
        if halls:
            hall, one, sectors, loadouts = max(halls, key=lambda found: found[1].cool_per_operator)
            post = PartType.of(
                name=edits.unused_name(f"Operator in {one.name}", taken),
                kind="plant",
                tech=one.tech,
                energy=TRICKLE if one.energy else 0,
                boot=one.boot,
                cool_per_operator=one.cool_per_operator,
            )
            yield Fitting(post, sectors, loadouts, frame.goal.operators, reactor=reactor.id, hall=hall)
