"""Loadouts: which parts are on, the order in which they take power, and what comes of it."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from mechlab.analysis.outlook import Outlook
from mechlab.engine.wording import number
from mechlab.model import edits
from mechlab.model.brackets import brackets
from mechlab.model.design import Design
from mechlab.ui import dialogs, theme
from mechlab.ui.designer.forecast import Forecast
from mechlab.ui.document import Change
from mechlab.ui.session import Panel, Session
from mechlab.ui.widgets.fields import Choice, plain
from mechlab.ui.widgets.layouts import IconButton, column, row
from mechlab.ui.widgets.text import RIGHT, draw, label, set_role
from mechlab.ui.widgets.tick_list import KEY, TickList


class _PowerDelegate(QStyledItemDelegate):
    """Adds each part's output or draw, and the bracket that follows it."""

    def __init__(self, parent: TickList) -> None:
        super().__init__(parent)
        self.notes: dict[str, tuple[str, str]] = {}
        self.brackets: dict[str, float] = {}
        self._line = parent.fontMetrics().height()

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, self._line + 5)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        box, part, colours = QRect(option.rect), index.data(KEY), theme.current()
        note, colour = self.notes.get(part, ("", colours.muted))
        bracket_width = 3 * self._line
        narrower = QStyleOptionViewItem(option)
        narrower.rect = box.adjusted(0, 0, -bracket_width - option.fontMetrics.horizontalAdvance(note) - 8, 0)
        super().paint(painter, narrower, index)
        painter.save()
        draw(painter, box.adjusted(0, 0, -bracket_width - 4, 0), note, colour, RIGHT)
        if part in self.brackets:
            painter.setFont(theme.font(0.85, bold=True))
            draw(painter, box.adjusted(0, 0, -2, 0), f"[{number(self.brackets[part])}]", colours.sky, RIGHT)
            painter.setPen(QPen(QColor(colours.sky), 1, Qt.PenStyle.DashLine))
            painter.drawLine(box.bottomLeft(), box.bottomRight())
        painter.restore()


def _labels(design: Design) -> dict[str, str]:
    """Parts of one type are told apart by sector where that is enough, as they are in the diagram."""
    places, labels = Counter((part.type, part.sector) for part in design.parts), design.labels()
    for part in design.parts:
        if labels[part.id] != part.type and places[part.type, part.sector] == 1:
            labels[part.id] = f"{part.type}, {part.sector}"
    return labels


class LoadoutsPanel(Panel):
    patient = True

    def __init__(self, session: Session, forecast: Forecast) -> None:
        super().__init__(session)
        self._forecast = forecast
        self._shown: object = None
        self.names, self.parts = Choice(), TickList(reorder=True)
        self.names.setAccessibleName("Loadout")
        self.parts.setAccessibleName("Power order")
        self.parts.setToolTip(
            "Ticked parts are on, and take power from the top down.\nDrag, or press Ctrl+Up and Ctrl+Down.\n"
            "[n] is the reactor output that powers all above it."
        )
        self.parts.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.delegate = _PowerDelegate(self.parts)
        self.parts.setItemDelegate(self.delegate)
        self.power, self.idle, self.firing = (label(wrap=True) for _ in range(3))
        self.add_button = IconButton("add", "New loadout, as a copy of this one", self._add)
        self.rename_button = IconButton("edit", "Rename this loadout", self._rename)
        self.remove_button = IconButton("remove", "Remove this loadout", self._remove)
        top = row((self.names, 1), self.add_button, self.rename_button, self.remove_button, spacing=2)
        self.setLayout(column(top, (self.parts, 1), self.power, self.idle, self.firing, margin=6, spacing=4))
        self.names.edited.connect(lambda name: self.document.choose_loadout(name))
        self.parts.ticked.connect(self._tick)
        self.parts.reordered.connect(self._reorder)
        self.parts.itemDoubleClicked.connect(lambda item: self.document.select([item.data(KEY)]))
        forecast.ready.connect(self._show_outlooks)

    def refresh(self, change: Change) -> None:
        design, loadout, found, colours = self.design, self.document.loadout, self.document.figures, theme.current()
        self._shown = design
        self.names.show_options(plain(design.loadouts) or [("No loadouts", None)], loadout)
        for widget in (self.names, self.parts, self.rename_button, self.remove_button):
            widget.setEnabled(loadout is not None)
        types, labels, listed = design.types(), _labels(design), design.loadouts.get(loadout or "", ())
        others = [part for part, one in types.items() if part not in listed and (one.switchable or one.starts_off)]
        self.delegate.brackets = brackets(design, loadout) if loadout else {}
        self.delegate.notes = {}
        for part in design.parts:
            output, drawn = types[part.id].output * part.amount, types[part.id].energy * part.amount
            note = (f"+{number(output)}", colours.good) if output else (number(drawn) if drawn else "", colours.muted)
            self.delegate.notes[part.id] = (
                (f"no power  {note[0]}", colours.harm) if part.id in found.unpowered else note
            )
        self.parts.show_items([(part, labels[part], part in listed) for part in (*listed, *others)])
        self.parts.viewport().update()
        self.power.setText(
            f"Draws {number(found.draw.total)} of {number(found.supply.total)}. Top speed {number(found.speed)} km/h."
        )
        self._show_outlooks()

    def _show_outlooks(self) -> None:
        findings = self._forecast.current()
        for widget, name, outlooks in (
            (self.idle, "Idle", findings and findings.idle),
            (self.firing, "All firing", findings and findings.firing),
        ):
            found: Outlook | None = outlooks.get(self.document.loadout) if outlooks else None
            if found:
                widget.setText(f"{name}: heat in {number(found.heat_in)}, out {number(found.heat_out)}. {found.text}.")
            set_role(widget, "muted" if not found else "good" if found.steady else "warning")

    def _tick(self, part: str, listed: bool) -> None:
        if self._shown is self.design:
            change, loadout = edits.enlist if listed else edits.delist, self.document.loadout or ""
            self.document.edit(f"Change {loadout}", lambda design: change(design, loadout, part))
        self.refresh(Change.DESIGN)

    def _reorder(self) -> None:
        if self._shown is self.design:
            change = partial(edits.with_loadout, name=self.document.loadout or "", part_ids=self.parts.ticked_keys())
            self.document.edit("Change power order", change)
        self.refresh(Change.DESIGN)

    def _add(self) -> None:
        design = self.design
        parts = design.loadouts.get(self.document.loadout or "") or [
            part for part, one in design.types().items() if one.switchable and not one.starts_off
        ]
        if name := dialogs.ask_name(self, "New loadout", edits.unused_name("Loadout", design.loadouts)):
            name = edits.unused_name(name, design.loadouts)
            self.document.edit(
                f"Add loadout {name}", partial(edits.with_loadout, name=name, part_ids=parts), loadout=name
            )

    def _rename(self) -> None:
        old = self.document.loadout
        if old and (
            new := dialogs.ask_name(self, "Rename loadout", old, partial(edits.rename, self.design, "loadout", old))
        ):
            self.document.edit(f"Rename {old}", lambda design: edits.rename(design, "loadout", old, new), loadout=new)

    def _remove(self) -> None:
        if name := self.document.loadout:
            self.document.edit(f"Remove loadout {name}", lambda design: edits.remove(design, "loadout", [name]))
