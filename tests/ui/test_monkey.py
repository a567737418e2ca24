import pytest

from mechlab import dumps, loads
from tests.random_designs import random_design
from tests.ui.monkey import Monkey


@pytest.mark.parametrize("wild", [False, True])
def test_no_action_raises_and_undoing_everything_restores_the_design(window, wild):
    document = window.session.open(random_design(1, wild=True)) if wild else window.session.document
    first = document.design
    Monkey(window, seed=wild).play(1_500)
    assert sum(one.history.count() for one in window.session.documents) > 10
    for one in window.session.documents:
        assert dumps(loads(dumps(one.design))) == dumps(one.design)
    window.session.show(document)
    while document.history.canUndo():
        window.commands["Undo"].trigger()
    assert document.design == first
