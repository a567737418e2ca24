"""Figures that need a process of their own: starting the window, and its memory after many edits."""

import os
import sys
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import whole_process

EDITS = 5_000

# Each exits once its first window has been painted.
_QUIT = """
import os
from PySide6.QtWidgets import QApplication
def painted(self=None):
    for _ in range(3):
        QApplication.processEvents()
    os._exit(0)
"""
_BARE = f"""{_QUIT}
import pyqtgraph
pyqtgraph.mkQApp()
plot = pyqtgraph.plot([1, 3, 2])
painted()
"""
_MECHLAB = f"""
import sys
from mechlab.cli import main
{_QUIT}
QApplication.exec = painted
sys.argv[1:] = []
main()
"""
_EDITING = """
import os, sys
from tests.benchmarks import measure, window
walker = measure.subjects(0)[0]
edit = window.amount_edit(window.main_window().session.open(walker.design), walker.vent)
for _ in range(int(sys.argv[1])):
    edit()
    window.QApplication.processEvents()
window.idle(0.5)
os._exit(0)
"""


def figures(wanted):
    with TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, MECHLAB_DATA=folder)
        if wanted("start"):
            yield whole_process("start a bare pyqtgraph window", [sys.executable, "-c", _BARE], budget=10)
            yield whole_process("start MechLab", [sys.executable, "-c", _MECHLAB], budget=10)
        for edits in (0, EDITS // 2, EDITS) if wanted("memory") else ():
            yield whole_process(f"memory after {edits:,} edits", [sys.executable, "-c", _EDITING, str(edits)], 1e-9)
