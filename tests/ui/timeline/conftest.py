import pytest
from PySide6.QtWidgets import QApplication

from mechlab.files.examples import example_names, load_example


@pytest.fixture
def space(window):
    """The Timeline workspace, on the walker's scenario that has no orders."""
    window.session.document.choose_scenario("March")
    window.session.document.edit_scenario("Arm", lambda scenario: scenario.replace(loadout="Combat"))
    workspace = window.timeline()
    QApplication.processEvents()
    return workspace


@pytest.fixture
def ember(window):
    """The Timeline workspace, on the first example."""
    window.session.open(load_example(example_names()[0]))
    workspace = window.timeline()
    QApplication.processEvents()
    return workspace
