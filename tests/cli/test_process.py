"""The command as a whole process: what it imports, and terminals and pipes that misbehave."""

import json
import os
import subprocess
import sys

import pytest

import mechlab
from tests.files.samples import WALKER, walker_named


def run(*arguments, python=(), stdout=subprocess.PIPE, **environment):
    command = [sys.executable, *python, "-m", "mechlab", *map(str, arguments)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env={**os.environ, **environment})


def test_simulate_imports_neither_qt_nor_what_only_other_commands_need():
    done = run("simulate", WALKER, python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "numpy" in imported
    assert not imported & {"PySide6", "pyqtgraph", "markdown_it", "rich.console", "mechlab.analysis"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet_and_no_failure(options):
    reader, writer = os.pipe()
    os.close(reader)
    done = run("simulate", WALKER, *options, stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_output_that_cannot_be_written_is_status_2():
    with WALKER.open("rb") as read_only:
        done = run("simulate", WALKER, stdout=read_only, PYTHONUNBUFFERED="")
    assert done.returncode == 2
    assert done.stderr.startswith(b"mechlab: standard output: ")
    assert done.stderr.count(b"\n") == 1


def test_a_terminal_that_is_not_utf_8(tmp_path):
    mechlab.save(walker_named("Käfer 昨"), tmp_path / "odd.json")
    table = run("check", tmp_path / "odd.json", PYTHONIOENCODING="cp1252").stdout.decode("cp1252")
    assert table.startswith("Käfer \\u6628: legal")
    assert "facing - 3 × " in table
    data = run("simulate", tmp_path / "odd.json", "--json", PYTHONIOENCODING="ascii").stdout
    assert "Käfer 昨" in json.loads(data)["turns"][0]["parts"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("platform", ["", "missing-plugin"])
def test_with_no_display_the_window_says_so_and_points_to_the_commands(platform):
    done = run(DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM=platform)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"mechlab simulate FILE" in done.stderr
