"""The heat track and the core track."""

from itertools import accumulate, pairwise

from mechlab.analysis.figures import Figures
from mechlab.engine.core import BANDS
from mechlab.engine.wording import number
from mechlab.model.design import Design
from mechlab.model.rules import HouseRules
from mechlab.ui.record_sheet.blocks import chip_lines, heading, paragraph, to_tick, word
from mechlab.ui.record_sheet.ink import EMBER, EMBER_TINT, SHADE, SKY, SKY_TINT, SMALL, STRONG, Face
from mechlab.ui.record_sheet.pages import Group, Section, section, space, stacked
from mechlab.ui.record_sheet.scale import Track, Zone, turn_grid

_BAND_FILLS = (SKY_TINT, None, EMBER_TINT, "#f0a070")
_BLANK_TRACK = 50  # For a mech with no flux yet.
_MOST_BOXES = 8


def heat_section(design: Design, found: Figures, width: float) -> Section:
    types, cap = design.types(), found.total_flux.total
    most = sum(types[part.id].flux * part.amount for part in design.parts)
    full = cap * min(design.rules.full_share, 1)
    zones = [
        Zone(0, full, "FLUX POOL"),
        Zone(full, cap, f"FULL {number(full, 2)}", EMBER_TINT),
        Zone(cap, max(most, 1) if most else _BLANK_TRACK, "OVER TOTAL FLUX", SHADE),
    ]
    track = Track(zones, least_step=1)
    boxes = [
        to_tick(f"Full turn: the pool reached {number(cap, 2)} and kept {number(full, 2)}"),
        to_tick("Full again: UNSTABLE. Half speed; computers and reactors off"),
    ]
    note = f"Total Flux {number(cap, 2)}. A box is {number(track.step)} heat."
    grid = turn_grid(["Heat made", "Pool after outbound", "Stored heat"])
    return section([heading("HEAT TRACK", note)], [stacked([track.block(), *chip_lines(boxes, width), grid])])


def core_section(design: Design, found: Figures, width: float) -> Section:
    rules, types, labels, served = design.rules, design.types(), design.labels(), design.served()
    track = Track(_bands(rules), least_step=10, mark=(rules.start_kelvin, "start"))
    groups = []
    for reactor, (base_load, cool) in found.standing_cool.items():
        refuels = sum(types[part].refuel for part, core in served.items() if core == reactor)
        name = [
            word(STRONG.cut(labels[reactor], width / 3), STRONG),
            word(f"Base Load {number(base_load)} K", Face(7.5, True, EMBER)),
            word(f"standing COOL {number(cool)} K", Face(7.5, True, SKY)),
            to_tick("HACK", max(1, min(rules.hack_threshold, _MOST_BOXES))),
            to_tick("SCRAM spent"),
            to_tick("SHUT DOWN"),
            *([to_tick("Refuel", min(refuels, _MOST_BOXES))] if refuels else []),
        ]
        groups.append(
            Group((), [stacked([space(2), *chip_lines(name, width), track.block(), turn_grid(["Core (K)"])])])
        )
    note = f"Starts at {rules.start_kelvin:,} K. A box is {number(track.step)} K."
    return Section([heading("CORE TRACK", note), paragraph(_reminder(rules), width, SMALL)], groups)


def _bands(rules: HouseRules) -> list[Zone]:
    hottest_first = (rules.meltdown_kelvin, rules.overheat_kelvin, rules.nominal_kelvin, 0)
    # House rules can put the bands out of order. The hotter band wins, as in C1, and nothing is below the floor.
    lows = [max(low, rules.floor_kelvin) for low in accumulate(hottest_first, min)][::-1]
    end = lows[-1] + max((lows[-1] - lows[0]) * 0.19, 100)
    ranges = [f"{low:,}–{high - 10:,}" for low, high in pairwise(lows)] + [f"{lows[-1]:,}+"]
    return [
        Zone(low, high, f"{band.upper()} {text}", fill)
        for band, low, high, text, fill in zip(BANDS, lows, [*lows[1:], end], ranges, _BAND_FILLS, strict=True)
    ]


def _reminder(rules: HouseRules) -> str:
    return (
        "Power Orders need a nominal core. Overheat: crew without HAZMAT take 1 radiation at Shift End, and you may "
        f"SCRAM. Meltdown: SCRAM at once, or explode if it is spent. A SCRAM sets {rules.scram_kelvin:,} K, with no "
        f"restart for {rules.scram_turns} turns. HEAT {rules.kelvin_per_atk} K for each ATK of a strike, and "
        f"{rules.kelvin_per_residual} K for each point of the reactor's residual heat. Base Load is "
        f"{rules.hacked_base_load} K from {rules.hack_threshold} HACK counters. "
        f"An exhausted operator is COOL {rules.operator_cool} K."
    )
