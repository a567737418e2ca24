import pytest

from tests.ui.designer.player import Player


@pytest.fixture
def player(window, qtbot):
    return Player(window, qtbot)
