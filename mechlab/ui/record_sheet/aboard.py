"""Crew and cargo."""

from PySide6.QtCore import QRectF

from mechlab.engine.wording import number
from mechlab.model.design import Crew, Design
from mechlab.ui.record_sheet.blocks import Column, Table, heading, to_tick, write_in
from mechlab.ui.record_sheet.ink import SMALL, STRONG, Ink
from mechlab.ui.record_sheet.pages import Section, section


def crew_section(design: Design, width: float) -> Section:
    labels = design.labels()
    table = Table(width, Column("Name", face=STRONG), Column("Post", face=SMALL, share=1.4), Column("Radiation", 53))
    rows = [table.row(member.id, _post(member, labels), _radiation) for member in design.crew]
    return section([heading("CREW"), table.titles()], rows or [table.row("", "", _radiation)])


def _post(member: Crew, labels: dict[str, str]) -> str:
    words = ["operator"] * member.operator + ["HAZMAT"] * member.hazmat
    words += [f"at {labels[member.station]}"] if member.station else []
    words += [f"serves {labels[member.reactor]}"] if member.reactor else []
    return ", ".join(words)


def _radiation(ink: Ink, area: QRectF) -> None:
    to_tick("", 5).paint(ink, area)


def cargo_section(design: Design, width: float) -> Section:
    table = Table(width, Column("Load", face=STRONG), Column("kg", 56, "right"), Column("Left", width * 0.4))
    rows = [table.row(name, number(kg, 2), write_in) for name, kg in design.cargo.items()]
    return section([heading("CARGO"), table.titles()], rows or [table.row("", "", write_in)])
