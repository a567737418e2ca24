"""The record sheet's sections in order, and the PDF that holds them."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QFont, QPageSize, QPainter, QPdfWriter, QRawFont
from PySide6.QtWidgets import QApplication

from mechlab.analysis.figures import figures
from mechlab.engine.timeline import Progress, Timeline, simulate
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError, quoted
from mechlab.ui.record_sheet.aboard import cargo_section, crew_section
from mechlab.ui.record_sheet.blocks import notes
from mechlab.ui.record_sheet.diagram import Diagram
from mechlab.ui.record_sheet.house_rules import house_rules_section
from mechlab.ui.record_sheet.ink import SMALL, Ink
from mechlab.ui.record_sheet.loadouts import loadouts_section
from mechlab.ui.record_sheet.pages import GAP, Section, beside, height_of, paginate, section, stacked
from mechlab.ui.record_sheet.parts import parts_section
from mechlab.ui.record_sheet.scenario import scenario_section
from mechlab.ui.record_sheet.title import name_of, title_section
from mechlab.ui.record_sheet.tracks import core_section, heat_section

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}

_MARGIN = 32.0
_FOOTER = 14.0
_DOTS_PER_POINT = 10
_ABOARD_WIDTH = 220.0


def record_sheet_pdf(design: Design, scenario: Scenario, paper: str = "A4", progress: Progress | None = None) -> bytes:
    """Uses no widget, so once a Qt application exists any thread may call it."""
    if paper not in PAPERS:
        raise DesignError(f"there is no paper {quoted(paper)}; the record sheet comes on {' or '.join(PAPERS)}")
    timeline = simulate(design, scenario, progress)
    _start_qt()
    size = QPageSize(PAPERS[paper])
    body = QRectF(size.rectPoints()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - _FOOTER)
    pages = paginate(_sections(design, timeline, body.width()), body.height())

    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setResolution(72 * _DOTS_PER_POINT)
    writer.setTitle(SMALL.cut(name_of(design), body.width()))
    writer.setCreator("MechLab")
    with QPainter(writer) as painter:
        painter.scale(_DOTS_PER_POINT, _DOTS_PER_POINT)
        ink = Ink(painter)
        for page, blocks in enumerate(pages, 1):
            if page > 1:
                writer.newPage()
            stacked([*blocks, notes(body.height() - height_of(blocks))]).paint(ink, body)
            footer = QRectF(body.left(), body.bottom() + 4, body.width(), _FOOTER - 4)
            ink.text(footer.adjusted(0, 0, -body.width() / 2, 0), name_of(design), SMALL)
            ink.text(footer, f"MechLab record sheet for EndWorld · page {page} of {len(pages)}", SMALL, "right")
    return bytes(buffer.data().data())


def _start_qt() -> None:
    if QApplication.instance() is None:
        # Windows needs no display for its own platform, and its offscreen one does not find the installed fonts.
        QApplication(["mechlab", *([] if sys.platform == "win32" else ["-platform", "offscreen"])])
    if not QRawFont.fromFont(QFont()).fontTable("cmap"):  # Qt lists families even then, and would print only boxes.
        raise DesignError("no font is installed to print the record sheet in; on Debian, install fonts-dejavu-core")


def _sections(design: Design, timeline: Timeline, width: float) -> Iterator[Section]:
    loadout = timeline.scenario.loadout
    found = figures(design, loadout)
    yield title_section(design, loadout, found, width)
    yield from _overview(design, width)
    yield heat_section(design, found, width)
    yield core_section(design, found, width)
    yield loadouts_section(design, width)
    yield house_rules_section(design.rules, width)
    yield parts_section(design, width)
    yield scenario_section(timeline, width)


def _overview(design: Design, width: float) -> list[Section]:
    """The diagram, with crew and cargo beside it where they fit and under it where they do not."""
    diagram, room = Diagram(design), width - _ABOARD_WIDTH - GAP
    aboard = paginate([crew_section(design, _ABOARD_WIDTH), cargo_section(design, _ABOARD_WIDTH)], 300)
    if diagram.width * 0.8 <= room and len(aboard) == 1:
        return [section((), [beside(diagram.block(room), room, stacked(aboard[0]))])]
    return [section((), [diagram.block(width)]), crew_section(design, width), cargo_section(design, width)]
