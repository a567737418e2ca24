"""F1: the manual, open at the page for the current workspace."""

from importlib.resources import files
from itertools import pairwise

from markdown_it import MarkdownIt
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from mechlab.ui import actions, theme
from mechlab.ui.widgets.layouts import row
from mechlab.ui.widgets.rows import Row, RowsView

KEYS = "keys"
PAGES = {
    **{"tutorial": "Tutorial", "design": "Design", "timeline": "Timeline", "table": "Table", "planner": "Lab: planner"},
    **{"optimiser": "Lab: cooling", "risk": "Lab: risk", "sweep": "Lab: sweep", "rules": "Rules", KEYS: "Keys"},
    **{"files": "Files", "sheets": "Wiki sheets", "format": "File format", "commands": "Commands", "python": "Python"},
}
_PICTURE_WIDTH, _BESIDE = 760, 220
_STYLE = """
a {{ color: {sky}; }} pre, code {{ background: {raised}; }} th {{ text-align: left; }}
table {{ border-collapse: collapse; margin: 6px 0; }} td, th {{ border: 1px solid {line}; padding: 3px 6px; }}
"""


def _keys() -> str:
    def keys(action: actions.Action) -> str:
        return ", ".join(
            one.toString(QKeySequence.SequenceFormat.NativeText) for one in QKeySequence.listFromString(action.keys)
        )

    lines = [f"| {action.name} | {keys(action)} |" for action in actions.ACTIONS if action.keys]
    more = "Each workspace's page lists its own: [Design](design.md), [Timeline](timeline.md), [Table](table.md)."
    return "\n".join(["# Keys", "", "| Command | Keys |", "|---|---|", *lines, "", more])


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Pictures, at a width that fits."""
        picture = files("mechlab.manual").joinpath(QUrl(name).path())
        if kind != QTextDocument.ResourceType.ImageResource or not picture.is_file():
            return None
        image, ratio = QImage.fromData(picture.read_bytes()), self.devicePixelRatio()
        image = image.scaledToWidth(
            round(min(self.window().width() - _BESIDE, _PICTURE_WIDTH) * ratio),
            Qt.TransformationMode.SmoothTransformation,
        )
        image.setDevicePixelRatio(ratio)
        return image


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("MechLab Help")
        self._name = ""
        self.contents, self.page = RowsView(), _Page(openLinks=False)
        self.contents.show_rows([Row((title,)) for title in PAGES.values()])
        self.contents.setFixedWidth(9 * self.fontMetrics().height())
        self.contents.setAccessibleName("Contents")
        self.contents.chosen.connect(lambda index: self.show_page(list(PAGES)[index]))
        self.page.anchorClicked.connect(self._follow)
        self.page.document().setDocumentMargin(14)
        self.setLayout(row(self.contents, (self.page, 1)))
        self.resize(self.screen().availableSize().boundedTo(parent.size()) * 0.9)
        self.resize(min(self.width(), _PICTURE_WIDTH + _BESIDE), self.height())

    def show_topic(self, workspace: str) -> None:
        self.show_page("planner" if workspace == "Lab" else workspace.lower())
        self.show()
        self.raise_()
        self.activateWindow()

    def show_page(self, name: str, section: str = "") -> None:
        source = files("mechlab.manual").joinpath(f"{name}.md")
        if name != KEYS and not source.is_file():
            return
        reader = MarkdownIt("commonmark", {"html": False}).enable("table")
        tokens = reader.parse(_keys() if name == KEYS else source.read_text("utf-8"))
        for opening, title in pairwise(tokens):
            if opening.type == "heading_open":
                words = "".join(letter for letter in title.content.lower() if letter.isalnum() or letter in " -_")
                opening.attrSet("id", words.replace(" ", "-"))
        self._name = name
        self.page.document().setDefaultStyleSheet(_STYLE.format(**vars(theme.current())))
        self.page.setHtml(reader.renderer.render(tokens, reader.options, {}))
        self.page.scrollToAnchor(section)
        self.contents.show_current(list(PAGES).index(name) if name in PAGES else None)

    def _follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
        else:
            self.show_page(link.path().removesuffix(".md") or self._name, link.fragment())
