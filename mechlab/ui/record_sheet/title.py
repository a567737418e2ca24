"""The top of the first page: the mech's name and its headline figures."""

from math import isfinite

from PySide6.QtCore import QRectF

from mechlab.analysis.checks import build_checks, tech_level
from mechlab.analysis.figures import Figures
from mechlab.engine.wording import number
from mechlab.model.design import Design
from mechlab.ui.record_sheet.blocks import paragraph
from mechlab.ui.record_sheet.ink import BLACK, EMBER, GREY, SKY, SMALL, STRONG, Face, Ink
from mechlab.ui.record_sheet.pages import GAP, Block, Section, beside, section, space, stacked

_WRITE_INS = 150.0


def name_of(design: Design) -> str:
    return design.name.strip() or "Unnamed mech"


def title_section(design: Design, loadout: str | None, found: Figures, width: float) -> Section:
    room = width - _WRITE_INS - GAP
    face = Face(20 if Face(20, bold=True).width(name_of(design)) <= room else 13, bold=True)
    seal = f"{design.seal} seal" if design.seal else "no seal"
    facts = [f"Size {design.size}", f"tech level {tech_level(design)}", seal]
    facts += [] if loadout is None else [f"figures for loadout {loadout}"]
    name = stacked([paragraph(name_of(design), room, face, 3), paragraph(" · ".join(facts), room, most=2)])
    rows = [beside(name, room, stacked([_write_in("Player"), _write_in("Battle")])), space(6), _tiles(found)]
    if faults := [f"{check.text} ({check.rule})." for check in build_checks(design) if not check.ok]:
        rows += [space(4), paragraph(" ".join(["NOT A LEGAL BUILD.", *faults]), width, STRONG)]
    if design.notes.strip():
        rows += [space(4), paragraph(design.notes, width, SMALL, 5)]
    return section((), rows)


def _write_in(label: str) -> Block:
    def paint(ink: Ink, area: QRectF) -> None:
        ink.text(area.adjusted(0, 8, 0, 0), label, SMALL)
        ink.underline(area.adjusted(25, 0, 0, -1), GREY)

    return Block(17, paint)


def _tiles(found: Figures) -> Block:
    allowed = f"of {number(found.tons_allowed)} t" if isfinite(found.tons_allowed) else "no limit"
    tiles = [
        ("TONS", number(found.tons.total, 3), allowed, BLACK),
        ("ENERGY", number(found.draw.total), f"of {number(found.supply.total)} supplied", BLACK),
        ("TOP SPEED", number(found.speed, 0), "km/h", BLACK),
        ("BASELOAD", number(found.baseload.total), "heat a turn", EMBER),
        ("PEAK HEAT", number(found.peak_heat.total), "with every shot", EMBER),
        ("TOTAL FLUX", number(found.total_flux.total, 2), "the pool's cap", SKY),
        ("CAPACITY", number(found.capacity.total), "heat stored", SKY),
        ("SHEDDING", number(found.shedding.total), "a turn, at most", SKY),
    ]

    def paint(ink: Ink, area: QRectF) -> None:
        step = area.width() / len(tiles)
        for index, (label, figure, unit, colour) in enumerate(tiles):
            tile = QRectF(area.left() + index * step, area.top(), step, area.height())
            ink.box(tile)
            size = min(14, 14 * (step - 8) / Face(14, bold=True).width(figure))
            ink.text(tile.adjusted(1, 2, -1, -27), label, Face(6.5, True, colour), "centre")
            ink.text(tile, figure, Face(size, bold=True), "centre")
            ink.text(tile.adjusted(1, 27, -1, -2), unit, SMALL, "centre")
        ink.box(area, weight=1.1)

    return Block(39, paint)
