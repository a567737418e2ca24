import pytest
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from tests.model.builds import built
from tests.ui.designer.player import click


def readings(window):
    return [(gauge.reading, gauge.limit, gauge.margin) for gauge in window.strip.gauges]


def hover(strip, index):
    at = strip.box(index).center().toPoint()
    QApplication.sendEvent(strip, QHelpEvent(QHelpEvent.Type.ToolTip, at, strip.mapToGlobal(at)))
    return " ".join(QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().split())


def test_the_gauges_follow_the_loadout_and_say_in_words_what_is_over(window):
    assert readings(window)[:3] == [
        ("38.5", "/ 40", "1.5 spare"),
        ("254.1", "/ 270", "15.9 spare"),
        ("123", "/ 110.2", "12.8 over"),
    ]
    window.session.document.choose_loadout("Travel")
    assert readings(window)[2] == ("62", "/ 115.2", "53.2 spare")


def test_hovering_shows_which_parts_add_up_to_each_figure(window, qtbot):
    assert "Tons: 38.5 Fusion Plant 7.5 Heat Exchanger 5" in hover(window.strip, 0)
    assert "12 more" in hover(window.strip, 0)
    assert "Supply: 270 Fusion Plant 270" in hover(window.strip, 1)
    assert "Peak heat: 123 Fusion Plant 60 Pulse Laser 30" in hover(window.strip, 2)
    assert "Total Flux: 110.25 Liquid Metal Loop 30" in hover(window.strip, 2)
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


@pytest.mark.parametrize("parts", [(), ("Fusion Plant",)])
def test_a_mech_with_no_weight_limit_is_drawn(window, parts):
    window.session.open(built(*parts, size=16))
    window.strip.repaint()
    assert readings(window)[0][1:] == ("no limit", "")


def test_the_verdict_names_the_first_harm_and_a_click_goes_to_it(window):
    assert window.strip.verdict == "Unharmed for 30 turns"
    window.session.document.choose_scenario("Alpha strike")
    assert window.strip.verdict.endswith("damaged on turn 3")
    click(window.strip, window.strip.box(4).center().toPoint())
    assert (window.workspaces.current_name, window.session.document.turn) == ("Timeline", 3)
