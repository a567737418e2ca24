"""Loadouts in power order, with their brackets."""

from collections.abc import Iterator

from mechlab.analysis.figures import figures
from mechlab.engine.wording import number
from mechlab.model.brackets import brackets
from mechlab.model.design import Design
from mechlab.ui.record_sheet.blocks import Chip, chip_lines, heading, to_tick, word
from mechlab.ui.record_sheet.ink import BLACK, RULE, SHADE, SMALL, STRONG, WHITE, Face, kept_in_place
from mechlab.ui.record_sheet.pages import Group, Section

_PART = Face(6.5)


def loadouts_section(design: Design, width: float) -> Section:
    note = "In power order, each part with its draw. A black [bracket] is a supply that powers all before it."
    return Section([heading("LOADOUTS", note)], [_loadout(design, name, width) for name in design.loadouts])


def _loadout(design: Design, name: str, width: float) -> Group:
    found = figures(design, name)
    summary = (
        f"draws {number(found.draw.total)} of {number(found.supply.total)} · "
        f"Total Flux {number(found.total_flux.total, 2)} · peak heat {number(found.peak_heat.total)} · "
        f"{number(found.speed, 0)} km/h"
    )
    head = chip_lines([to_tick(""), word(STRONG.cut(name, width / 2), STRONG), word(f"  {summary}", SMALL)], width, 2)
    parts = list(_chips(design, name, set(found.unpowered), width / 2))
    return Group(head, chip_lines(parts or [word("No parts listed.", _PART)], width, 2.5))


def _chips(design: Design, name: str, unpowered: set[str], widest: float) -> Iterator[Chip]:
    types, labels, sums = design.types(), design.labels(), brackets(design, name)
    amounts = {part.id: part.amount for part in design.parts}
    for part in design.loadouts[name]:
        text = kept_in_place(_PART.cut(labels[part], widest))
        if output := types[part].output * amounts[part]:
            text += f"  +{number(output)}"
        elif draw := types[part].energy * amounts[part]:
            text += f"  {number(draw)}"
        yield word(f"{text}, NO POWER", _PART, BLACK, SHADE) if part in unpowered else word(text, _PART, RULE)
        if part in sums:
            yield word(f"[{number(sums[part])}]", Face(_PART.size, True, WHITE), BLACK, BLACK)
