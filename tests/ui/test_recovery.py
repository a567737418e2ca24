"""Autosave, recovery after a crash, and two copies that run at once."""

import shutil
import subprocess
import sys

import pytest

import mechlab
from mechlab.files.catalog import builtin_type
from mechlab.files.personal_catalog import PersonalCatalog
from mechlab.ui.recovery import Recovery
from mechlab.ui.session import Session, data_folder
from tests.files.samples import WALKER
from tests.ui.answering import ESCAPE, answering, choose, open_names, rename

# The real program, in which a player edits without a pause.
OTHER_COPY = """
import itertools, os, sys
from PySide6.QtCore import QSettings, QTimer
from mechlab.cli import main
from mechlab.ui.window import MainWindow

def begin(window, paths, begin=MainWindow.begin):
    begin(window, paths)
    sizes, timer = itertools.count(100), QTimer(window, interval=20)
    edit = lambda design: design.replace(name="Edited", size=next(sizes))
    timer.timeout.connect(lambda: window.session.document.edit("Edit", edit))
    timer.start()

QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, os.getcwd())
MainWindow.begin = begin
main(sys.argv[1:])
"""


def autosaves():
    return list(data_folder().glob("recovery/*/*.json"))


def crashed_with(*names):
    """Leaves what a copy that had these designs unsaved would."""
    for name in names:
        folder = data_folder() / "recovery" / name
        folder.mkdir(parents=True)
        mechlab.save(mechlab.load(WALKER).replace(name=name), folder / "design.json")


def start(window, *replies, paths=()):
    with answering(*replies) as said:
        window.begin(paths)
    return said


def test_a_running_copy_is_left_alone_and_once_killed_its_work_comes_back(window, qtbot, tmp_path):
    path = tmp_path / "käfer.mech.json"
    shutil.copy(WALKER, path)
    with subprocess.Popen([sys.executable, "-c", OTHER_COPY, path], cwd=tmp_path) as other:
        try:
            qtbot.waitUntil(lambda: bool(autosaves()), timeout=60_000)
            start(window)
            neighbour = Recovery(Session(window))
            neighbour.close()
            assert (other.poll(), len(autosaves())) == (None, 1)
        finally:
            other.kill()
    assert '"Edited"' in start(window, "Recover", paths=[path])[0]
    (document,) = window.session.documents
    assert (document.design.name, document.path, document.unsaved) == ("Edited", path, True)
    assert len(autosaves()) == 1  # Now it is this copy's.
    choose(window, "Save")
    choose(window, "Quit")
    assert mechlab.load(path).size >= 100
    assert not list(data_folder().glob("recovery/*"))


def test_a_file_that_changed_since_the_crash_is_not_overwritten_unasked(window, tmp_path):
    path = tmp_path / "walker.json"
    shutil.copy(WALKER, path)
    window.files.open(path)
    rename(window, "Mine")
    window.recovery.keep()
    shutil.copytree(autosaves()[0].parent, data_folder() / "recovery" / "crashed")
    choose(window, "Close Design", "Discard")
    path.write_text("theirs")
    start(window, "Recover")
    assert "has changed on disk" in choose(window, "Save", ESCAPE)[0]


def test_only_what_is_unsaved_is_kept(window, tmp_path):
    def kept():
        assert window.recovery.keep()
        return sorted(mechlab.load(file).name for file in autosaves())

    assert kept() == []
    rename(window, "First")
    window.files.open_example()
    rename(window, "Second")
    assert kept() == ["First", "Second"]
    shutil.rmtree(data_folder())
    assert kept() == ["First", "Second"]
    choose(window, "Save", tmp_path / "second.json")
    assert kept() == ["First"]
    choose(window, "Close Design")
    choose(window, "Undo")
    assert kept() == []


@pytest.mark.parametrize(
    ("reply", "opened", "left"),
    [("Recover", ["One", "Two"], 2), ("Discard", ["Reference Walker"], 0), (ESCAPE, ["Reference Walker"], 2)],
)
def test_one_question_covers_every_crash_and_only_discard_loses_the_work(window, reply, opened, left):
    crashed_with("One", "Two")
    assert start(window, reply) == ['MechLab stopped with changes unsaved in "One", "Two".']
    assert (open_names(window), len(autosaves())) == (opened, left)


def test_an_unreadable_autosave_is_named_and_kept_and_the_rest_come_back(window):
    crashed_with("One")
    broken = data_folder() / "recovery" / "One" / "broken.json"
    broken.write_text('{"format": "mechlab/9"}')
    start(window, "Recover")
    assert (open_names(window), broken.exists()) == (["One"], True)
    assert "broken.json" in window.notices.message.text()


def test_the_player_is_told_when_autosave_cannot_write(window):
    data_folder().write_text("not a folder")
    rename(window, "Mine")
    assert not window.recovery.keep()
    assert "Autosave is not working" in window.notices.message.text()


def test_two_copies_share_the_personal_catalog_without_losing_a_type(window):
    other = PersonalCatalog(data_folder() / "catalog")
    window.session.personal.keep(builtin_type("Heatpipes").replace(name="Mine"))
    other.keep(builtin_type("Railgun").replace(name="../Theirs"))
    window.session.personal.forget("Never kept")
    window.session.reload_catalog()
    assert window.session.part_types().keys() >= {"Mine", "../Theirs"}
