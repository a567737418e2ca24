"""Every export, and the clipboard."""

import csv
import threading

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QPushButton

import mechlab
from mechlab.files.sheet import read_sheet
from tests.ui.answering import ESCAPE, answering, choose, open_names, rename


@pytest.fixture
def export(window, qtbot):
    """Chooses a command, and waits for what it leaves running. Returns what its dialogs said."""

    def export(command, *replies):
        with answering(*replies) as said:
            window.commands[command].trigger()
            qtbot.waitUntil(lambda: not window.exports.job.running, timeout=60_000)
        return said

    return export


def lengthen(window):
    window.session.document.edit_scenario("Lengthen", lambda scenario: scenario.replace(turns=20_000))


def test_json_is_a_copy_that_leaves_the_design_unsaved(window, export, tmp_path):
    rename(window, "Exported")
    export("Export JSON", tmp_path / "copy")
    assert (tmp_path / "copy.mech.json").read_text("utf-8") == mechlab.dumps(window.session.document.design)
    assert (window.session.document.path, window.isWindowModified()) == (None, True)


def test_a_wiki_sheet_says_what_it_leaves_out(window, export, tmp_path):
    assert '"Alpha strike"' in export("Export Wiki Sheet", tmp_path / "sheet", "OK")[1]
    assert read_sheet(tmp_path / "sheet.md")[0].tons() == window.session.document.design.tons()


@pytest.mark.parametrize(("paper", "width"), [("A4", b"595"), ("Letter", b"612")])
def test_a_record_sheet_comes_on_either_paper(export, tmp_path, paper, width):
    export(f"Export Record Sheet, PDF {paper}", tmp_path / "sheet")
    assert b"/MediaBox [0 0 " + width in (tmp_path / "sheet.pdf").read_bytes()


def test_the_plots_are_a_picture(export, tmp_path):
    export("Export Plots as PNG", tmp_path / "plots")
    image = QImage(str(tmp_path / "plots.png"))
    assert min(image.width(), image.height()) > 200
    assert len({image.pixel(x, y) for x in range(0, image.width(), 9) for y in range(0, image.height(), 9)}) > 10


def test_csv_is_of_the_current_scenario(window, export, tmp_path):
    window.session.document.choose_scenario("Alpha strike")
    (suggested,) = export("Export Timeline as CSV", tmp_path / "turns")
    with (tmp_path / "turns.csv").open(encoding="utf-8-sig", newline="") as file:
        damage = [float(row["damage_dealt"]) for row in csv.DictReader(file)]
    assert suggested.endswith("/Reference Walker - Alpha strike.csv")
    assert damage == window.session.document.timeline.damage_dealt.tolist()


@pytest.mark.parametrize(
    ("command", "name"),
    [("Export JSON", "a.mech.json"), ("Export Wiki Sheet", "a.md"), ("Export Timeline as CSV", "a.csv")],
)
def test_a_failed_export_says_why_and_keeps_the_old_file(export, tmp_path, command, name):
    (tmp_path / name).write_text("old")
    (tmp_path / name).chmod(0o444)
    assert "read-only" in export(command, tmp_path / "a", "Replace", "OK")[2]
    assert (tmp_path / name).read_text() == "old"


def test_escape_exports_nothing(window, export):
    export("Export Timeline as CSV", ESCAPE)
    assert "Exported" not in window.notices.message.text()


def test_a_long_export_is_not_abandoned_for_another_and_can_be_cancelled(window, tmp_path):
    lengthen(window)
    choose(window, "Export Timeline as CSV", tmp_path / "long")
    choose(window, "Export Record Sheet, PDF A4")
    assert "still running" in window.notices.message.text()
    for button in window.notices.findChildren(QPushButton):
        if button.text() == "Cancel":
            button.click()
    assert not window.exports.job.running
    assert not (tmp_path / "long.csv").exists()


def test_quitting_during_long_jobs_stops_them_and_leaves_no_half_file(window, tmp_path, monkeypatch):
    finished = threading.Event()

    def simulate(*arguments):
        try:
            return mechlab.simulate(*arguments)
        finally:
            finished.set()

    monkeypatch.setattr("mechlab.ui.exports.simulate", simulate)
    lengthen(window)
    (tmp_path / "out").mkdir()
    choose(window, "Export Timeline as CSV", tmp_path / "out" / "long")
    choose(window, "Quit", "Discard")
    assert (finished.is_set(), window.isVisible()) == (True, False)
    assert not list((tmp_path / "out").iterdir())


def test_a_design_goes_through_the_clipboard(window):
    rename(window, "昨夜 <b>")
    choose(window, "Copy Design")
    choose(window, "Paste Design")
    original, pasted = window.session.documents
    assert mechlab.dumps(pasted.design) == mechlab.dumps(original.design)
    assert (window.session.document, pasted.path, pasted.unsaved) == (pasted, None, True)


@pytest.mark.parametrize(("text", "cause"), [("", "it is empty"), ("hello", "not valid JSON"), ("{}", "is required")])
def test_pasting_something_else_gets_a_message(window, text, cause):
    QApplication.clipboard().setText(text)
    (message,) = choose(window, "Paste Design", "OK")
    assert message.startswith("The clipboard: ")
    assert cause in message
    assert open_names(window) == ["Reference Walker"]


def test_the_summary_is_of_the_current_scenario(window, export):
    window.session.document.choose_scenario("March")
    export("Copy Summary for Chat")
    assert "\nMarch: " in QApplication.clipboard().text()


def test_one_scenario_is_exported_alone(window, export, tmp_path):
    window.session.document.choose_scenario("March")
    export("Export JSON with This Scenario Only", tmp_path / "march")
    design = mechlab.load(tmp_path / "march.mech.json")
    assert ([one.name for one in design.scenarios], len(design.parts)) == (["March"], 24)
