"""A fault of MechLab's own shows a message, writes a log and keeps the work."""

import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

import mechlab
from mechlab.ui.crashes import CrashReporter
from mechlab.ui.jobs import Job
from mechlab.ui.session import data_folder
from tests.ui.answering import answering, open_names, rename

pytestmark = pytest.mark.qt_no_exception_capture


def fail(*_):
    raise ZeroDivisionError("<b>no flux")


@pytest.fixture
def reported(window, qtbot, monkeypatch):
    """Starts something that fails, and returns the one message that it brings."""
    monkeypatch.setattr(sys, "excepthook", CrashReporter(window))

    def reported(start):
        with answering("OK") as said:
            start()
            qtbot.waitUntil(lambda: bool(said) and not QApplication.activeModalWidget())
        return said[0]

    return reported


def test_a_fault_is_shown_and_logged_and_the_work_is_kept_at_once(window, reported):
    rename(window, "Precious")
    message = reported(lambda: QTimer.singleShot(0, fail))
    log = data_folder() / "errors.log"
    assert "ZeroDivisionError: <b>no flux" in message
    assert str(log) in message
    assert "in fail" in log.read_text()
    assert [mechlab.load(file).name for file in data_folder().glob("recovery/*/*.json")] == ["Precious"]
    assert open_names(window) == ["Precious"]


def test_a_fault_in_a_job_is_reported_too(window, reported):
    assert "no flux" in reported(lambda: Job(window).start(fail, print))


def test_a_fault_that_repeats_is_shown_and_logged_once(window, reported):
    reported(lambda: [QTimer.singleShot(0, fail) for _ in range(3)])
    assert (data_folder() / "errors.log").read_text().count("Traceback") == 1
    assert "same fault again" in window.notices.message.text()


def test_a_fault_is_shown_even_if_nothing_can_be_written(window, reported, monkeypatch):
    (data_folder() / "errors.log").mkdir(parents=True)
    monkeypatch.setattr("mechlab.ui.recovery.dumps", fail)
    rename(window, "Precious")
    assert "A log could not be written" in reported(lambda: QTimer.singleShot(0, fail))
