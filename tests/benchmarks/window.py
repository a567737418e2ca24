"""Every feature in the real window at 1366 × 768, from the player's action until it has been painted."""

import gc
import os
import statistics
import time
from functools import cache
from itertools import count, cycle
from pathlib import Path
from tempfile import mkdtemp

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import mechlab
from mechlab.analysis import fight, risk
from mechlab.analysis.causes import Focus
from mechlab.files.catalog import builtin_catalog
from mechlab.model import edits
from mechlab.ui import app as application
from mechlab.ui.record_sheet import record_sheet_pdf
from tests.benchmarks.measure import RUNS, Figure, best_time

_REPEATS = 25
_NAP = 0.005
_LONG = 10_000


@cache
def main_window():
    folder = mkdtemp()
    os.environ.update(XDG_CONFIG_HOME=folder, MECHLAB_DATA=folder)
    application.application("The benchmark needs a display, or QT_QPA_PLATFORM=offscreen")
    from mechlab.ui.window import MainWindow

    window = MainWindow()
    gc.freeze()  # As starting the program does.
    window.resize(1366, 768)
    window.show()
    return window


def idle(seconds=0.0, busy=lambda: False):
    """Runs the event loop for at least that long, and while `busy`. Returns its longest block."""
    end, longest = time.perf_counter() + seconds, 0.0
    while time.perf_counter() < end or busy():
        start = time.perf_counter() + _NAP  # Waking late, because a worker holds the interpreter, is a block too.
        time.sleep(_NAP)
        QApplication.processEvents()
        longest = max(longest, time.perf_counter() - start)
    return longest


def latency(feature, act, pause=0.12):
    """The median of some actions, with a pause after each as a player would make; and the longest block of any."""
    times, blocks = [], []
    idle(0.3)
    for _ in range(_REPEATS):
        start = time.perf_counter()
        act()
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
        blocks.append(idle(pause))
    return [Figure(feature, statistics.median(times)), Figure(f"{feature}, longest block", max(times + blocks))]


def in_background(feature, start, job):
    began = time.perf_counter()
    start()
    longest = max(time.perf_counter() - began, idle(busy=lambda: job.running))
    return [Figure(feature, time.perf_counter() - began), Figure(f"{feature}, longest block", longest)]


def amount_edit(document, part):
    amounts = (1 + step % 40 / 10 for step in count())
    return lambda: document.edit("Amount", lambda design: edits.change(design, "part", [part], amount=next(amounts)))


def _edit(window, subject):
    window.designer()
    return latency("edit", amount_edit(window.session.document, subject.vent))


def _hover(window, subject):
    preview, types = window.designer().catalog.preview, cycle(builtin_catalog().values())
    return latency("hover", lambda: preview.show_type(next(types)))[:1]


def _paint(window, subject):
    grid, turns = window.timeline().grid_page.grid, cycle(range(2, 30))

    def stroke():
        QTest.mouseClick(
            grid, Qt.MouseButton.LeftButton, pos=grid.geometry_now.box(0, *[next(turns)] * 2).center().toPoint()
        )

    return latency("paint", stroke)


def _cursor(window, subject, feature="cursor"):
    window.timeline()
    document = window.session.document
    turns = cycle(range(1, len(document.timeline), len(document.timeline) // 29))
    return latency(feature, lambda: document.move_cursor(next(turns)), 0.02)


def _why(window, subject):
    why, document = window.timeline().why, window.session.document
    sectors = cycle(document.timeline.sector_names)
    return latency("why", lambda: (document.explain(Focus("sector", next(sectors)), 20), why.catch_up()))[:1]


def _compare(window, subject):
    window.timeline()
    document, shown = window.session.document, cycle((True, False))
    parent = document.scenario
    document.add_scenario("Fork", edits.branch(document.design, parent, "Branch"))
    return latency("overlay", lambda: window.session.lay_over((document, parent.name), shown=next(shown)))[:1]


def _commit(window, subject):
    document = window.session.document
    document.add_scenario("Fight", fight.fight_from(document.design, document.scenario))
    return latency("commit", window.workspaces.open("Table").fight.commit_button.click)[:1]


def _long(window, subject):
    document = window.session.document
    window.timeline()
    idle(0.3)
    lengthen = lambda: document.edit_scenario("Turns", lambda scenario: scenario.replace(turns=_LONG))  # noqa: E731
    return in_background("10,000 turns", lengthen, document.job) + _cursor(window, subject, "10,000 turns, cursor")


def _files(window, subject):
    window.designer()
    path = Path(os.environ["MECHLAB_DATA"]) / "benchmark.mech.json"
    mechlab.save(subject.design, path)

    def reopen():
        window.files.open(path)
        QApplication.processEvents()
        window.session.close(window.session.document)

    opening = best_time(reopen)
    window.files.open(path)
    return [Figure("open and close", opening), Figure("save", best_time(window.files.save))]


def _pdf(window, subject):
    return [Figure("PDF", best_time(lambda: record_sheet_pdf(subject.design, subject.design.scenario(), "A4")))]


def _lab(feature, name):
    def run(window, subject):
        document, tool = window.session.document, window.lab_tool(name)
        if name == "Risk":
            document.add_scenario("Fire", risk.under_enemy_fire(document.design, document.scenario))
            tool.runs.show_value(subject.runs)
        idle(0.2)
        return in_background(feature, tool.run, tool.job)

    return run


_FEATURES = {
    **{"edit": _edit, "hover": _hover, "paint": _paint, "cursor": _cursor, "why": _why, "overlay": _compare},
    **{"commit": _commit, "10,000 turns": _long, "open and save": _files, "PDF": _pdf},
    **{"plan": _lab("plan", "Planner"), "optimise": _lab("optimise", "Cooling optimiser")},
    **{"risk": _lab("risk", "Risk"), "sweep": _lab("sweep", "Sweep")},
}


def figures(subject, wanted):
    window = main_window()
    for feature, run in _FEATURES.items():
        if wanted(feature) and (subject.runs == RUNS or feature == "risk"):
            window.session.open(subject.design)
            for document in window.session.documents[:-1]:
                window.session.close(document)
            yield from run(window, subject)
