"""New, Open, Save and Close: nothing unsaved is dropped, and no file overwritten, without asking."""

import errno
import os
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMenu

import mechlab
from mechlab.ui import actions
from tests.files.samples import SHEET, WALKER
from tests.ui.answering import ESCAPE, answering, choose, open_names, rename


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "мехи").mkdir()
    return tmp_path / "мехи"


@pytest.fixture
def path(window, folder):
    """The walker's file, which is the only design open."""
    path = folder / "walker.mech.json"
    shutil.copy(WALKER, path)
    first = window.session.document
    window.files.open(path)
    window.session.close(first)
    return path


def recent_menu(window):
    menu = next(one for one in window.menuBar().findChildren(QMenu) if one.title() == actions.RECENT)
    menu.aboutToShow.emit()
    return menu.actions()


def test_a_new_mech_asks_for_a_file_once(window, folder, qtbot):
    choose(window, "New", "Create")
    rename(window, 'AC/20 "Mk:II" <b>昨夜')
    assert window.isWindowModified()
    (suggested,) = choose(window, "Save", folder / "mine")
    assert suggested.endswith("/AC 20 Mk II b 昨夜.mech.json")
    assert not window.isWindowModified()
    rename(window, "Second")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    with answering():
        qtbot.keyClick(window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert mechlab.load(folder / "mine.mech.json").name == "Second"


def test_save_takes_what_is_still_being_typed(window, path, qtbot):
    designer = window.designer()
    designer.tabs.setCurrentWidget(designer.particulars)
    field = designer.particulars.content.name
    field.setFocus()
    field.end(False)
    qtbot.keyClicks(field, " II")
    choose(window, "Save")
    assert mechlab.load(path).name == "Reference Walker II"


def test_an_illegal_design_saves_and_undoing_past_a_save_is_a_change(window, path):
    window.session.document.edit("Leak", lambda design: design.replace(seal=None, size=1))
    choose(window, "Save")
    assert (mechlab.load(path).seal, window.isWindowModified()) == (None, False)
    choose(window, "Undo")
    assert window.isWindowModified()


def test_save_as_starts_beside_the_file_and_leaves_it_alone(window, path):
    rename(window, "Copy")
    (suggested,) = choose(window, "Save As", path.with_name("copy.JSON"))
    assert suggested == path.with_name("Copy.mech.json").as_posix()
    assert path.read_bytes() == WALKER.read_bytes()
    assert mechlab.load(window.session.document.path).name == "Copy"
    assert window.session.document.path.name == "copy.JSON"


def test_an_added_ending_does_not_overwrite_unasked(window, path):
    other = path.with_name("other.mech.json")
    other.write_text("mine")
    assert "exists" in choose(window, "Save As", path.with_name("other"), ESCAPE)[1]
    assert other.read_text() == "mine"


@pytest.mark.parametrize("command", ["Close Design", "Quit"])
@pytest.mark.parametrize(
    ("reply", "saved", "stays"), [("Save", True, False), ("Discard", False, False), (ESCAPE, False, True)]
)
def test_unsaved_work_is_asked_about(window, path, command, reply, saved, stays):
    rename(window, "<b>Changed")
    assert choose(window, command, reply) == ["<b>Changed has changes that are not saved."]
    assert (mechlab.load(path).name == "<b>Changed") == saved
    assert (window.isVisible() and "<b>Changed" in open_names(window)) == stays


def test_quitting_asks_about_every_design_and_a_cancelled_save_stops_it(window, path):
    rename(window, "First")
    window.files.open_example()
    rename(window, "Second")
    choose(window, "Quit", "Discard", "Save", ESCAPE)
    assert window.isVisible()
    assert open_names(window) == ["First", "Second"]


def test_closing_the_last_design_leaves_an_example(window, path):
    choose(window, "Close Design")
    assert [(bool(one.design.parts), one.path) for one in window.session.documents] == [(True, None)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.json", WALKER.read_bytes()[:500], "cut off"),
        ("typo.json", WALKER.read_bytes().replace(b"Heavy Laser", b"Hevy Laser"), 'did you mean "Heavy Laser"?'),
        ("picture.png", b"\x89PNG\r\n\x1a\n", "not valid Unicode"),
        ("diary.md", b"# Monday\n\nNo mech today.", "there is no mech on this page"),
    ],
    ids=["cut off", "misspelt", "picture", "no mech"],
)
def test_a_bad_file_gets_a_message_and_changes_nothing(window, folder, name, content, cause):
    rename(window, "Mine")
    (folder / name).write_bytes(content)
    _, message = choose(window, "Open", folder / name, "OK")
    assert name in message
    assert cause in message
    assert open_names(window) == ["Mine"]
    assert window.session.document.history.canUndo()


def test_the_least_that_a_file_may_hold_opens_in_every_workspace(window, folder):
    (folder / "bare.json").write_text('{"format": "mechlab/1", "name": ""}', encoding="utf-16")
    choose(window, "Open", folder / "bare.json")
    for workspace in ("Timeline", "Lab", "Table", "Design"):
        choose(window, workspace)
        window.grab()
    assert window.windowTitle().startswith("Unnamed")


def test_opening_a_file_again_shows_its_tab_or_what_it_now_holds(window, path):
    document = window.session.document
    window.files.open_example()
    window.files.open(path)
    assert window.session.document is document
    mechlab.save(document.design.replace(name="Edited elsewhere"), path)
    window.files.open(path)
    assert open_names(window)[1:] == ["Edited elsewhere"]
    rename(window, "Edited here")
    mechlab.save(mechlab.load(WALKER), path)
    window.files.open(path)
    assert open_names(window)[1:] == ["Edited here", "Reference Walker"]


@pytest.mark.parametrize("fault", ["No space left", "read-only", "the folder does not exist"])
def test_a_failed_save_says_why_and_keeps_both_the_file_and_the_work(window, path, monkeypatch, fault):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    rename(window, "Precious")
    if fault == "No space left":
        monkeypatch.setattr(os, "fsync", full)
    elif fault == "read-only":
        path.chmod(0o444)
    else:
        path = path.parent.rename(path.parent.with_name("moved")) / path.name
    assert fault in choose(window, "Quit", "Save", "Cancel")[1]
    assert (window.isVisible(), window.isWindowModified(), open_names(window)) == (True, True, ["Precious"])
    assert path.read_bytes() == WALKER.read_bytes()
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_save_offers_another_place(window, path, tmp_path):
    rename(window, "Precious")
    shutil.rmtree(path.parent)
    choose(window, "Save", "Save As…", tmp_path / "rescued.mech.json")
    assert mechlab.load(tmp_path / "rescued.mech.json").name == "Precious"


def test_a_file_changed_on_disk_is_not_overwritten_unasked(window, path):
    rename(window, "Mine")
    path.write_text("theirs")
    assert "has changed on disk" in choose(window, "Save", ESCAPE)[0]
    assert (path.read_text(), window.isWindowModified()) == ("theirs", True)
    choose(window, "Save", "Overwrite")
    choose(window, "Save")
    assert mechlab.load(path).name == "Mine"
    path.write_text("theirs again")
    choose(window, "Save", "Save As…", path.with_name("mine.json"))
    assert (path.read_text(), mechlab.load(path.with_name("mine.json")).name) == ("theirs again", "Mine")


def test_an_import_reports_its_assumptions_and_never_saves_over_the_sheet(window, folder):
    (folder / "mule.MD").write_text(SHEET)
    assert "placed by kind" in choose(window, "Import Wiki Sheet", folder / "mule.MD", "OK")[1]
    assert (window.session.document.design.tons(), window.isWindowModified()) == (17.3, True)
    assert choose(window, "Save", ESCAPE) == [(folder / "Mule.mech.json").as_posix()]


def test_dropped_files_open_and_other_things_are_turned_away(window, folder, qtbot):
    def drop(*urls):
        data = QMimeData()
        data.setUrls(urls)
        how = (QPointF(5, 5), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        entering = QDragEnterEvent(*how)
        QApplication.sendEvent(window, entering)
        if entering.isAccepted():
            QApplication.sendEvent(window, QDropEvent(*how))
        return entering.isAccepted()

    mechlab.save(mechlab.load(WALKER).replace(name="Dropped"), folder / "a #1.json")
    (folder / "b.md").write_text(SHEET)
    assert not drop(QUrl("about:blank"))
    with answering("OK", "OK") as said:
        assert drop(*(QUrl.fromLocalFile(one) for one in (folder / "a #1.json", folder / "b.md", folder)))
        qtbot.waitUntil(lambda: len(said) == 2 and not QApplication.activeModalWidget())
    assert open_names(window) == ["Reference Walker", "Dropped", "Mule"]


def test_recent_files_are_newest_first_and_open_from_the_menu(window, folder):
    assert [(one.text(), one.isEnabled()) for one in recent_menu(window)] == [("No recent files", False)]
    design = mechlab.loads('{"format": "mechlab/1", "name": ""}')
    for name in ("R&D, old", "gone", "new", "R&D, old"):
        mechlab.save(design.replace(name=name), folder / f"{name}.json")
        window.files.open(folder / f"{name}.json")
        window.files.close()
    (folder / "gone.json").unlink()
    assert [one.text().partition(" (")[0] for one in recent_menu(window)] == ["R&&D, old.json", "new.json"]
    recent_menu(window)[1].trigger()
    assert window.session.document.path == folder / "new.json"


def test_a_fight_in_progress_opens_at_the_table(window, folder):
    design = mechlab.load(WALKER)
    fight = design.scenario("March").replace(at_table=True, committed=3)
    mechlab.save(design.replace(scenarios=[design.scenario(), fight]), folder / "fight.json")
    window.files.open(folder / "fight.json")
    assert (window.workspaces.current_name, window.session.document.scenario.name) == ("Table", "March")
