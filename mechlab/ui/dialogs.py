"""Modal questions and messages."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QLayout, QMessageBox, QWidget

from mechlab.model.errors import DesignError
from mechlab.ui.widgets.fields import TextField
from mechlab.ui.widgets.layouts import column, form
from mechlab.ui.widgets.text import label

_FOLDER = "files/folder"
_MOST_LINES = 12


def ask(parent: QWidget | None, title: str, text: str, answers: Sequence[str], details: str = "") -> str:
    """The first answer is the default. The last is the one that Escape gives."""
    box = QMessageBox(parent, text=text, textFormat=Qt.TextFormat.PlainText, detailedText=details)
    box.setWindowTitle(title)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    chosen = next(
        (answer for answer, one in zip(answers, buttons, strict=True) if one is box.clickedButton()), answers[-1]
    )
    box.deleteLater()
    return chosen


def tell(parent: QWidget | None, title: str, text: str, points: Sequence[str] = ()) -> None:
    lines = [f"• {point}" for point in points]
    more = [f"…and {len(lines) - _MOST_LINES} more under Show Details."] if len(lines) > _MOST_LINES else []
    ask(parent, title, "\n".join([text, *lines[:_MOST_LINES], *more]), ["OK"], "\n".join(lines) if more else "")


class FormDialog(QDialog):
    """OK calls `confirm`. If that raises `DesignError`, the dialog shows why and stays open."""

    def __init__(self, parent: QWidget, title: str, ok_text: str = "OK") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self.problem = label(role="harm", wrap=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok_button = self.buttons.addButton(ok_text, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *content: QWidget | QLayout) -> None:
        self.setLayout(column(*content, self.problem, self.buttons, margin=12, spacing=8))
        self.ok_button.setDefault(True)  # Only now, inside the dialog, does it stay the default after losing the focus.

    def fit_around(self, scrolled: QLayout) -> None:
        """Grows to show all of a scrolled form, as far as the screen allows."""
        self.resize((scrolled.sizeHint() + QSize(50, 150)).boundedTo(self.screen().availableSize() * 0.92))

    def confirm(self) -> None:
        pass

    def accept(self) -> None:
        self.ok_button.setFocus()  # Makes a field give up what was typed into it.
        try:
            self.confirm()
        except DesignError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            super().accept()

    def run(self) -> bool:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


class _NameDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, name: str, check: Callable[[str], object]) -> None:
        super().__init__(parent, title)
        self.name, self._check = TextField(name), check
        self.name.selectAll()
        self.lay_out(form(("&Name", self.name)))
        self.name.setFocus()

    def confirm(self) -> None:
        if not self.name.text().strip():
            raise DesignError("Give it a name.")
        self._check(self.name.text().strip())


def ask_name(parent: QWidget, title: str, name: str, check: Callable[[str], object] = str) -> str | None:
    dialog = _NameDialog(parent, title, name, check)
    return dialog.name.text().strip() if dialog.run() else None


def _folder() -> Path:
    return Path(str(QSettings().value(_FOLDER, str(Path.home()))))


def work_in(folder: Path) -> None:
    """Where the next file dialog starts."""
    QSettings().setValue(_FOLDER, str(folder))


def paths_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(_folder()), f"{kinds};;All files (*)")
    if names:
        work_in(Path(names[0]).parent)
    return [Path(name) for name in names]


def path_to_save(parent: QWidget, title: str, stem: str, ending: str) -> Path | None:
    """Adds the ending to a name that lacks it, and asks before that makes it the name of a file that exists."""
    last = ending[ending.rindex(".") :]
    name, _ = QFileDialog.getSaveFileName(
        parent, title, str(_folder() / f"{stem}{ending}"), f"{last[1:].upper()} (*{last})"
    )
    if not name:
        return None
    path = Path(name if name.lower().endswith(last) else name + ending)
    work_in(path.parent)
    unasked = path != Path(name) and path.exists()
    return (
        None
        if unasked and ask(parent, title, f"{path.name} exists. Replace it?", ["Replace", "Cancel"]) == "Cancel"
        else path
    )
