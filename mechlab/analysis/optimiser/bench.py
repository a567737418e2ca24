"""Mixes as designs: one design that holds a whole batch of them, and the finished design of a single one."""

from typing import NamedTuple

import numpy as np

from mechlab.analysis.figures import figures
from mechlab.analysis.optimiser.fittings import TRICKLE, Fitting
from mechlab.analysis.optimiser.space import Space
from mechlab.engine.arrays import Array
from mechlab.model import edits
from mechlab.model.design import Design


class Slot(NamedTuple):
    fitting: int
    place: int
    copy: int


class Batch(NamedTuple):
    design: Design
    runs: int
    amounts: dict[str, Array]
    cargo: dict[str, Array]

    def of(self, runs: Array) -> "Batch":
        amounts, cargo = ({name: row[runs] for name, row in rows.items()} for rows in (self.amounts, self.cargo))
        return Batch(self.design, len(runs), amounts, cargo)


class Bench:
    """Gains a part for each slot that some mix asks for. Those parts keep their order, in batches and offers alike."""

    def __init__(self, space: Space) -> None:
        self.space, self.frame = space, space.frame
        self._design = self.frame.base
        self._ids = {Slot(index, 0, 0): one.part for index, one in enumerate(space.fittings) if one.part}

    def batch(self, mixes: Array) -> Batch:
        amounts = {self._id(slot): values for slot, values in self._amounts(mixes).items()}
        design = self._without(self._design, set(self._ids.values()) - amounts.keys())
        if "energy" in self.space.lifted:
            drawing = {one.type.name for one in self.space.fittings if one.type.energy}
            design = edits.change(design, "part type", drawing, energy=TRICKLE)
        return Batch(design, len(mixes), amounts, self.space.cargo(mixes))

    def _amounts(self, mixes: Array) -> dict[Slot, Array]:
        space = self.space
        steps, places = space.steps(mixes), space.places(mixes)
        result: dict[Slot, Array] = {}
        for index in np.flatnonzero(steps.any(0)).tolist():
            for place in np.unique(places[steps[:, index] > 0, index]).tolist():
                there = steps[:, index] * (places[:, index] == place)
                if space.single[index]:
                    result |= {Slot(index, place, copy): (there > copy) * 1.0 for copy in range(there.max())}
                else:
                    result[Slot(index, place, 0)] = (there * space.unit[index]).round(9)
        return result

    def _id(self, slot: Slot) -> str:
        if slot not in self._ids:
            one = self.space.fittings[slot.fitting]
            on = None in one.loadouts
            design, self._ids[slot] = edits.add_part(
                self._design,
                one.type,
                one.sectors[slot.place],
                [name for name in one.loadouts if name],
                id=f"slot-{len(self._ids)}",
                reactor=one.reactor,
                on=on if on == one.type.starts_off else None,
            )
            if one.hall is not None:
                design = edits.add_crew(design, "stand-in", operator=True, station=self._ids[slot])
            self._design = design.model_copy(update={"cargo": self.frame.base.cargo})
        return self._ids[slot]

    def _without(self, design: Design, parts: set[str]) -> Design:
        own = {member.id for member in self.frame.base.crew}
        crew = tuple(member for member in design.crew if member.id in own or member.station not in parts)
        return edits.remove(design.model_copy(update={"crew": crew}), "part", parts)

    def design(self, mix: Array) -> Design:
        """The mech with that cooling fitted, its fluids aboard and its operators hired."""
        batch = self.batch(mix[None])
        slots = {part: self.space.fittings[slot.fitting] for slot, part in self._ids.items() if part in batch.amounts}
        posts = {part: one for part, one in slots.items() if one.hall is not None}
        design = self._without(batch.design, set(posts))
        for one in posts.values():
            design = edits.add_crew(design, "operator", operator=True, station=self._hall(one, slots))
        parts = [
            part.replace(amount=batch.amounts[part.id].item()) if part.id in slots else part for part in design.parts
        ]
        kept = {one.name for one in self.frame.base.catalog} | {part.type for part in parts}
        design = design.replace(
            parts=parts,
            catalog=[one for one in design.catalog if one.name in kept],
            cargo={**design.cargo, **{fluid: kg.item() for fluid, kg in batch.cargo.items() if kg.item()}},
        )
        new = [part for part, one in slots.items() if not one.part and part not in posts]
        return self._named_for_players(self._sparing_other_loadouts(design, new), new)

    def _hall(self, post: Fitting, slots: dict[str, Fitting]) -> str | None:
        if isinstance(post.hall, int):
            return next(part for part, one in slots.items() if one is self.space.fittings[post.hall])
        return post.hall

    def _sparing_other_loadouts(self, design: Design, new: list[str]) -> Design:
        """In a loadout that was not played and cannot power it all, the new cooling is what goes without."""
        for name in self.frame.loadouts:
            if name not in self.frame.spare_energy and figures(design, name).unpowered:
                design = edits.with_loadout(design, name, sorted(design.loadouts[name], key=new.__contains__))
        return design

    def _named_for_players(self, design: Design, new: list[str]) -> Design:
        """A new part takes the id of a loose one of its type, else the id that the designer would give it."""
        loose = list(self.frame.loose)
        for part in [design.part(part_id) for part_id in new]:
            alike = [old for old in loose if old.type == part.type]
            if before := min(alike, key=lambda old: old.sector != part.sector, default=None):
                loose.remove(before)
            taken = {other.id for other in (*design.parts, *loose)}
            wanted = before.id if before else "-".join(part.type.lower().split()) or "part"
            design = edits.rename(design, "part", part.id, edits.unused_name(wanted, taken, "-"))
        return design
