import gc
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings, QTimer

import mechlab
from mechlab.ui import session as session_module
from mechlab.ui.window import MainWindow

WALKER = Path(__file__).parents[1] / "data" / "walker.mech.json"


@pytest.fixture(autouse=True)
def own_settings(qapp, tmp_path, monkeypatch):
    """Settings, recovery files and the personal catalog go in a folder of the test's own."""
    qapp.setOrganizationName("MechLab")
    qapp.setApplicationName("MechLab")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setenv(session_module.DATA_FOLDER_VARIABLE, str(tmp_path / "data"))


@pytest.fixture
def window(qtbot):
    """The main window at 1366 × 768, with the walker open."""
    window = MainWindow()
    example = window.session.document
    window.session.open(mechlab.load(WALKER))
    window.session.close(example)
    window.resize(1366, 768)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield window
    for document in window.session.documents:
        document.history.setClean()
    window.close()
    assert not [timer for timer in window.findChildren(QTimer) if timer.isActive()]
    window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
