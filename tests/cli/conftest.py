import shutil

import pytest

from mechlab.cli import main
from tests.files.samples import WALKER


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds walker.json. Returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(WALKER, "walker.json")
    return lambda *arguments: (main(arguments), *capsys.readouterr())
