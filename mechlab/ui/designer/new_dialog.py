"""File > New."""

from PySide6.QtWidgets import QWidget

from mechlab.model import chassis
from mechlab.model.design import Design
from mechlab.ui.designer.particulars import size_options
from mechlab.ui.dialogs import FormDialog
from mechlab.ui.widgets.fields import Choice, TextField
from mechlab.ui.widgets.layouts import form
from mechlab.ui.widgets.text import label

_USUAL_SIZE = 7


class NewDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New mech", "Create")
        self.name, self.chassis_size = TextField("New mech"), Choice(size_options(), _USUAL_SIZE)
        self.name.selectAll()
        note = label("Size is the number of sectors. You get a legal layout, which you can change.", "muted", wrap=True)
        self.lay_out(form(("&Name", self.name), ("&Size", self.chassis_size)), note)
        self.name.setFocus()

    def design(self) -> Design:
        return chassis.new_design(self.name.text().strip() or "New mech", self.chassis_size.value())
