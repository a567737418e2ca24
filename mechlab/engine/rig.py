"""A design as constant arrays."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

import numpy as np

from mechlab.engine.arrays import TINY, Array, grouped, narrowed, total, with_rows
from mechlab.model.design import Design
from mechlab.model.parts import COOLING_KINDS, SCALED_FIGURES, THRESHOLDS, PartType

NEVER = 255  # A threshold that no stress reaches; thresholds are bytes.
_FASTEST_BLEED = 0.05  # Routing takes a part that sheds a larger share of its heat for a radiator, never for a sink.

_PLAIN_FIGURES = ("passive_share", "active_share", "core_cool", "cool_per_operator", "heat_per_energy")
_COUNTS = ("boot", "shutoff", "charge_turns")
_FLAGS = ("computer", "exposed", "hazard_pay")
_read_figures = itemgetter(*SCALED_FIGURES, *_PLAIN_FIGURES, *_COUNTS, *_FLAGS)


def _shedding(one: PartType) -> tuple[float, float]:
    """The share of one more point that a part always sheds; then, to settle ties, the share of a full load."""
    return one.passive_share, one.active_share + (one.passive + max(one.active, 0)) / one.capacity


def _radiator_shares(holders: list[PartType]) -> list[float]:
    """The shares of their heat, largest first, that parts can shed if they do more than bleed as sinks do."""
    bleed = min(max((one.passive_share for one in holders), default=0), _FASTEST_BLEED)
    shares = {one.passive_share + active for one in holders for active in (0, one.active_share)}
    return sorted((share for share in shares if share > bleed), reverse=True)


class Rig:
    """Figures are `[parts, runs]`, with amounts multiplied in (P1). An amount of 0 leaves a part out of that run.

    Only some parts can store heat. Those *holders* have rows of their own, ordered from the one that sheds the
    largest share of its heat to the one that sheds the least.
    """

    def __init__(
        self, design: Design, amounts: Mapping[str, Array] | None = None, rules: Mapping[str, Array] | None = None
    ) -> None:
        self.design = design
        self.types = list(design.types().values())
        self.part_row = {part.id: row for row, part in enumerate(design.parts)}
        self.sector_row = {sector.name: row for row, sector in enumerate(design.sectors)}
        self.crew_row = {member.id: row for row, member in enumerate(design.crew)}
        self.rules: Any = SimpleNamespace(
            **{name: np.array(value, float) for name, value in design.rules.__dict__.items()}
        )
        vars(self.rules).update(rules or {})

        self.amount = np.array([part.amount for part in design.parts], float)[:, None]
        for part_id, values in (amounts or {}).items():
            self.amount = with_rows(self.amount, self.part_row[part_id], values)
        self.fitted = narrowed(self.amount > 0)
        self._weapons: dict[int, tuple[Array, Array, Array, Array | None]] = {}
        self._lists: dict[tuple[str, ...], tuple[Array, Array, Array]] = {}
        self._read_types()
        self._find_holders()
        self._find_sectors()
        self._find_cores()

    def _read_types(self) -> None:
        names = (*SCALED_FIGURES, *_PLAIN_FIGURES, *_COUNTS, *_FLAGS)
        figures = chain.from_iterable(_read_figures(one.__dict__) for one in self.types)
        table = np.fromiter(figures, float).reshape(-1, len(names))
        self._figures = dict(zip(names, np.ascontiguousarray(table.T)[:, :, None], strict=True))
        self.energy, self.output, self.heat, self.flux = map(self.scaled, ("energy", "output", "heat", "flux"))
        self.boot, self.shutoff, self.charge_turns = (self._figures[name].astype(np.int32) for name in _COUNTS)
        self.computer, self.exposed, self.hazard_pay = (self._figures[name] > 0 for name in _FLAGS)
        self.heat_per_energy = self._figures["heat_per_energy"]
        self.gives_energy = self._figures["output"] > 0
        self.switchable = self._marked([one.switchable for one in self.types])
        self.fluid_rows = [row for row, one in enumerate(self.types) if one.fluid]
        self.drive_rows = [row for row, one in enumerate(self.types) if one.kind == "overdrive"]
        self.has_hazard_pay = any(one.hazard_pay for one in self.types)
        self.stores_energy = any(one.output_loss or one.charge_turns for one in self.types)

    def _find_holders(self) -> None:
        rows = [row for row, one in enumerate(self.types) if one.capacity]
        rows.sort(key=lambda row: _shedding(self.types[row]), reverse=True)
        self.holders = np.array(rows, np.intp)
        self.holder_row = {row: index for index, row in enumerate(rows)}
        amount = self.amount.take(self.holders, 0)
        capacity, passive, active, self.passive_share, self.active_share = (
            self._figures[name].take(self.holders, 0)
            for name in ("capacity", "passive", "active", "passive_share", "active_share")
        )
        self.capacity, self.passive, self.active = (narrowed(one * amount) for one in (capacity, passive, active))
        self.has_active_share = any(self.types[row].active_share for row in rows)
        self.radiator_shares = _radiator_shares([self.types[row] for row in rows])

    def _find_sectors(self) -> None:
        self.sector_of = np.array([self.sector_row[part.sector] for part in self.design.parts], np.intp)
        thresholds = np.array([THRESHOLDS[one.tech] for one in self.types], np.uint8).reshape(-1, 3).T[:, :, None]
        self.thresholds = np.where(self.fitted, thresholds, np.uint8(NEVER))
        members: list[list[int]] = [[] for _ in self.sector_row]
        for row, sector in enumerate(self.sector_of.tolist()):
            members[sector].append(row)
        most = max(map(len, members), default=0) + 1
        # Each sector's part rows, padded with one row past the last part.
        padded = [rows + [len(self.types)] * (most - len(rows)) for rows in members]
        self.members = np.array(padded, np.intp).reshape(-1, most).T

    def _find_cores(self) -> None:
        reactors = self.design.cores()
        self.core_row = {reactor.id: row for row, reactor in enumerate(reactors)}
        self.core_parts = np.array([self.part_row[reactor.id] for reactor in reactors], np.intp)
        self.one_core = np.eye(len(reactors))[:, :, None]
        served = self.design.served()
        self.serves = np.array([self.core_row.get(served.get(part, ""), 0) for part in self.part_row], np.intp)
        rows = [row for row, one in enumerate(self.types) if one.core_cool or one.cool_per_operator]
        self.plant_rows = np.array(rows, np.intp)
        self.core_cool = self._figures["core_cool"].take(self.plant_rows, 0)
        self.cool_per_operator = self._figures["cool_per_operator"].take(self.plant_rows, 0)
        self.plant_serves = (np.arange(len(reactors))[:, None] == self.serves.take(self.plant_rows)).astype(float)

    def scaled(self, figure: str) -> Array:
        """A figure of every part, times its amount."""
        return narrowed(self._figures[figure] * self.amount)

    def scaled_row(self, figure: str, row: int) -> Array:
        result: Array = narrowed(self._figures[figure][row] * self.amount[row : row + 1])[0]
        return result

    def weapon(self, row: int) -> tuple[Array, Array, Array, Array | None]:
        """A part's shots a turn, and each shot's heat, damage and ammunition (None if it needs none)."""
        if row not in self._weapons:
            burst, damage, ammo_kg = (self.scaled_row(figure, row) for figure in ("burst", "damage", "ammo_kg"))
            needs = np.maximum(ammo_kg, TINY) if self.types[row].ammo_kg else None
            self._weapons[row] = (np.full(1, float(self.types[row].shots)), burst, damage, needs)
        return self._weapons[row]

    def listed(self, part_ids: tuple[str, ...]) -> tuple[Array, Array, Array]:
        """A routing list's part rows, the places among them of its holders, and those holders' own rows."""
        if part_ids not in self._lists:
            rows = [self.part_row[part] for part in dict.fromkeys(part_ids)]
            places = [place for place, row in enumerate(rows) if row in self.holder_row]
            holders = [self.holder_row[rows[place]] for place in places]
            self._lists[part_ids] = np.array(rows, np.intp), np.array(places, np.intp), np.array(holders, np.intp)
        return self._lists[part_ids]

    def only(self, *rows: int) -> Array:
        """A `[parts, 1]` mask of those parts."""
        mask = np.zeros((len(self.types), 1), bool)
        mask[list(rows)] = True
        return mask

    def of_reactors(self, cores: Array) -> Array:
        """Flags on cores as flags on their reactors."""
        return with_rows(self.only(), self.core_parts, cores)

    def by_sector(self, figures: Array) -> Array:
        """Figures on parts, summed for each sector."""
        return grouped(figures, self.sector_of, len(self.sector_row))

    def of_holders(self, held: Array) -> Array:
        """Figures on holders as figures on all parts."""
        return with_rows(np.zeros((len(self.types), 1)), self.holders, held)

    @staticmethod
    def _marked(flags: list[bool]) -> Array:
        return np.array(flags, bool)[:, None]

    @cached_property
    def cooling_kind(self) -> Array:
        return self._marked([one.kind in COOLING_KINDS for one in self.types])

    @cached_property
    def unshielded(self) -> Array:
        """C8: 1 for each crew member without HAZMAT."""
        return np.array([not member.hazmat for member in self.design.crew], float)[:, None]

    @cached_property
    def in_sector(self) -> Array:
        """`[sectors, parts]`: 1 where the part is in the sector."""
        result: Array = (np.arange(len(self.sector_row))[:, None] == self.sector_of).astype(float)
        return result

    @cached_property
    def group_of(self) -> Array:
        """Routing splits each sector in two groups: its other parts, and, a whole set of rows on, its reactors."""
        groups = self.sector_of.copy()
        groups[self.core_parts] += len(self.sector_row)
        return groups

    @cached_property
    def mass(self) -> Array:
        return total(self.scaled("weight")) + sum(self.design.cargo.values()) / 1000

    @cached_property
    def loadout_row(self) -> dict[str, int]:
        """Row 0 stands for no loadout."""
        return {name: row for row, name in enumerate(self.design.loadouts, 1)}

    @cached_property
    def power_orders(self) -> list[Array]:
        """P4: for each loadout row, the part rows in the order in which they take power."""
        listed = [(), *self.design.loadouts.values()]
        orders = [dict.fromkeys((*ids, *self.part_row)) for ids in listed]
        return [np.array([self.part_row[part] for part in order], np.intp) for order in orders]

    @cached_property
    def armor(self) -> dict[int, list[list[int]]]:
        """S3: for each sector that has armor, its armor parts' rows, grouped by type."""
        groups: dict[int, dict[str, list[int]]] = {}
        for row, one in enumerate(self.types):
            if one.kind == "armor":
                groups.setdefault(int(self.sector_of[row]), {}).setdefault(one.name, []).append(row)
        return {sector: list(by_type.values()) for sector, by_type in groups.items()}
