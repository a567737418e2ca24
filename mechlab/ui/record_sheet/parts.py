"""Each sector's stress boxes, and its parts with their figures and thresholds."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF

from mechlab.engine.wording import number
from mechlab.model import chassis
from mechlab.model.design import Design, Sector
from mechlab.model.parts import CONDITIONS, SCALED_FIGURES, THRESHOLDS, Part, PartType
from mechlab.ui.record_sheet.blocks import Column, Table, heading, to_tick, write_in
from mechlab.ui.record_sheet.ink import (
    BLACK,
    EMBER_TINT,
    RULE,
    SHADE,
    SMALL,
    STRONG,
    TINY,
    WHITE,
    Face,
    Ink,
    kept_in_place,
)
from mechlab.ui.record_sheet.pages import GAP, Block, Group, Section, space

_MOST_STRESS = max(levels[-1] for levels in THRESHOLDS.values())
_SOURCE_WIDTH = 54.0

# Each is printed if the type has that figure.
_PHRASES = {
    "output": "output {}",
    "output_loss": "loses {} output a turn",
    "charge_turns": "holds {} turns",
    "energy": "draws {}",
    "heat": "heat {}",
    "heat_per_energy": "heat {} per energy",
    "damage": "damage {}",
    "burst": "burst {}",
    "rapid_fire": "rapid fire",
    "ammo_kg": "{} kg a shot",
    "flux": "flux {}",
    "capacity": "capacity {}",
    "core": "core",
    "runaway": "can run away",
    "core_cool": "COOL {}",
    "cool_per_operator": "COOL {} per operator",
    "valve_cool": "valve COOL {}",
    "refuel": "Refuel",
    "hazard_pay": "Hazard Pay",
    "armor": "armor {}",
    "armor_roll": "armor roll {}",
    "thrust": "thrust {}",
    "anchor": "anchor {}",
    "dynamics": "dynamics {}",
    "boot": "boot {}",
    "shutoff": "shutoff {}",
    "exposed": "exposed",
    "computer": "computer",
    "hardpoint": "hardpoint",
}


def parts_section(design: Design, width: float) -> Section:
    table = Table(
        width,
        Column("Part", face=STRONG, share=1.15),
        Column("Tons", 30, "right"),
        Column("Figures, for the amount fitted", face=Face(SMALL.size), share=1.7),
        Column("Heat held", 40),
        Column("On", 16),
        *(Column(condition.capitalize(), 39) for condition in CONDITIONS[1:]),
    )
    types, labels, linked = design.types(), design.labels(), chassis.neighbours(design)

    def row(part: Part) -> Block:
        part_type = types[part.id]
        return table.row(
            kept_in_place(labels[part.id]) + ("" if part.amount == 1 else f" ×{number(part.amount, 3)}"),
            number(part_type.weight * part.amount, 3),
            " · ".join(_figures(part_type, part.amount)),
            write_in if part_type.capacity or part_type.heat or part_type.burst or part_type.flux else "",
            to_tick("").paint if part_type.switchable or part_type.starts_off else "",
            *(to_tick(str(level)).paint for level in THRESHOLDS[part_type.tech]),
        )

    groups = []
    for index, sector in enumerate(design.sectors, 1):
        fitted = [part for part in design.parts if part.sector == sector.name]
        levels = {level for part in fitted for level in THRESHOLDS[types[part.id].tech]}
        bar = Block(15, partial(_paint_bar, index, sector, linked[sector.name]))
        stress = Block(12.5, partial(_paint_stress, levels))
        groups.append(Group([space(4), bar], [stress, *map(row, fitted)]))
    note = "Stress is damage + contamination + surge + residual heat. A bold box is some part's threshold."
    return Section([heading("PARTS AND STRESS", note), table.titles()], groups)


def _figures(part_type: PartType, amount: float) -> Iterator[str]:
    def fitted(name: str) -> float:
        return float(getattr(part_type, name) * (amount if name in SCALED_FIGURES else 1))

    for name, phrase in _PHRASES.items():
        if fitted(name):
            yield phrase.format(number(fitted(name), 3))
        if name == "capacity":
            for mode in ("passive", "active"):
                fixed, share = fitted(mode), fitted(f"{mode}_share")
                if terms := [number(fixed, 2)] * bool(fixed) + [f"{number(share * 100)}%"] * bool(share):
                    yield f"{mode} {' + '.join(terms)}"
            if part_type.fluid:
                yield f"{number(fitted('fluid_kg'), 2)} kg {part_type.fluid} a turn"


def _paint_bar(index: int, sector: Sector, linked: list[str], ink: Ink, area: QRectF) -> None:
    ink.box(area, BLACK, SHADE)
    for source in ("surge", "contamination", "damage"):
        box = QRectF(area.right() - _SOURCE_WIDTH, area.top(), _SOURCE_WIDTH, area.height())
        ink.box(box, BLACK, WHITE)
        ink.text(box.adjusted(1.5, 0, 0, -8), source, TINY)
        area = area.adjusted(0, 0, -_SOURCE_WIDTH, 0)
    area = area.adjusted(2.5, 0, -2.5, 0)
    face = Face(8, bold=True)
    name = face.cut(f"{index}  {sector.name}", area.width() * 0.6)
    ink.text(area, name, face)
    about = ["facing"] * sector.facing + ([f"linked to {', '.join(linked)}"] if linked else [])
    ink.text(area.adjusted(face.width(name) + GAP, 0, 0, 0), " · ".join(about), SMALL)


def _paint_stress(levels: set[int], ink: Ink, area: QRectF) -> None:
    step = area.width() / _MOST_STRESS
    for stress in sorted(range(1, _MOST_STRESS + 1), key=levels.__contains__):  # Bold edges go on top.
        box = QRectF(area.left() + (stress - 1) * step, area.top(), step, area.height() - 1)
        if stress in levels:
            ink.box(box, BLACK, EMBER_TINT, 1)
        else:
            ink.box(box, RULE, weight=0.4)
        ink.text(box, str(stress), Face(6, bold=True) if stress in levels else TINY, "centre")
