"""The plots as a picture with a title, at one size whatever the window's."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QPixmap

from mechlab.ui import theme
from mechlab.ui.plots.stack import ChartStack
from mechlab.ui.plots.view import ChartView
from mechlab.ui.widgets.layouts import column, holding
from mechlab.ui.widgets.text import label

_WIDTH, _HEIGHT, _GUTTER, _SCALE = 1200, 250, 230, 2


def png(plots: ChartStack) -> bytes:
    """The same charts and turns as the stack shows."""
    title = label(f"{plots.document.title}: {plots.document.scenario.name}", wrap=True)
    title.setFont(theme.font(1.3, bold=True))
    title.setMargin(8)
    views = {ChartView(_GUTTER): shown.chart for shown in plots.views.values()}
    page = holding(column(title, *((view, 1) for view in views), spacing=2))
    page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    page.setFixedSize(_WIDTH, title.heightForWidth(_WIDTH) + _HEIGHT * len(views))
    page.show()
    for view, chart in views.items():
        if chart:
            view.show_chart(chart, plots.shown)
    image, buffer = QPixmap(page.size() * _SCALE), QBuffer()
    image.setDevicePixelRatio(_SCALE)
    page.render(image)
    page.hide()
    page.deleteLater()
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())
