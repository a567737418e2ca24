"""The cooling optimiser, Risk and Sweep in the window, worked with the mouse and the keys."""

import threading
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from mechlab import loads, simulate
from mechlab.analysis.optimiser import result as optimiser_result
from mechlab.files.examples import example_names, load_example
from mechlab.model import edits
from tests.analysis.optimiser.mechs import built, laser_mech, underpowered_mech, with_orders
from tests.ui.hands import LEFT, click_cell, click_chart, click_tab, pick, type_into

TOOLS = ("Cooling optimiser", "Risk", "Sweep")


class Lab:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    @property
    def document(self):
        return self.window.session.document

    def open(self, name, design=None):
        if design:
            self.window.session.open(design)
        tools = self.window.workspaces.open("Lab").tools
        click_tab(tools.tabs, name)
        self.tool = tools.currentWidget()
        return self.tool

    def press(self, button):
        """Clicks it, and waits for any work that starts."""
        assert button.isVisible()
        assert button.isEnabled()
        QTest.mouseClick(button, LEFT)
        self.qtbot.waitUntil(lambda: not self.tool.job.running, timeout=60_000)
        self.window.grab()

    def run(self):
        self.press(self.tool.run_button)

    def undo(self):
        QTest.keyClick(self.window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)

    def says(self, text):
        return any(text in label.text() for label in self.tool.findChildren(QLabel) if label.isVisible())


@pytest.fixture
def lab(window, qtbot, monkeypatch):
    monkeypatch.setattr(optimiser_result, "ROUNDS", 5)
    return Lab(window, qtbot)


def test_two_clicks_fix_a_laser_mech_and_one_undo_takes_it_back(lab):
    tool = lab.open("Cooling optimiser", laser_mech(8))
    lab.run()
    lab.press(tool.apply_button)
    assert lab.document.timeline.outcome == "unharmed"
    assert not lab.says("has changed")
    assert not tool.apply_button.isEnabled()
    lab.undo()
    assert lab.document.design == laser_mech(8)


def test_a_point_of_the_trade_off_is_picked_by_click_or_key(lab):
    tool = lab.open("Cooling optimiser", laser_mech(8))
    lab.run()
    first, second, *_ = tool.result.offers
    click_chart(tool.trade_off, first.tons, first.turns)
    assert lab.says(first.failure)
    lab.press(tool.apply_button)
    assert lab.document.timeline.first_harm == first.turns + 1
    QTest.keyClick(tool.trade_off, Qt.Key.Key_Right)
    lab.press(tool.apply_button)
    assert lab.document.design == second.design


def test_one_click_asks_again_without_fluids(lab):
    tool = lab.open("Cooling optimiser", laser_mech(8))
    lab.run()
    assert lab.says("run it dry")
    lab.press(tool.lasting_button)
    assert not tool.chosen.design.cargo
    assert not tool.lasting_button.isVisible()


def test_ticks_choose_the_scenarios_and_the_locks(lab):
    tool = lab.open("Cooling optimiser")
    for row in range(3):
        click_cell(tool.goal_options.scenarios, row)
    lab.run()
    assert lab.says("Tick at least one scenario")
    click_cell(tool.goal_options.scenarios, 2)
    click_cell(tool.goal_options.locks, 6)
    lab.run()
    assert tool.result.scenarios == ("March",)
    assert tool.chosen.design.part("exchanger") == lab.document.design.part("exchanger")


def test_what_binds_is_named_and_its_remedy_is_one_click(lab):
    tool = lab.open("Cooling optimiser", underpowered_mech())
    lab.run()
    assert lab.says("Energy binds")
    lab.press(tool.remedy_button)
    assert tool.result.best
    assert not lab.says("Energy binds")


def test_a_scenario_that_no_cooling_survives_can_be_left_out(lab):
    design = built(7, "Heavy Motor", turns=4)
    doomed = with_orders(design, {"turn": 2, "do": "hit", "sector": design.parts[0].sector, "damage": 99}).scenario()
    tool = lab.open("Cooling optimiser", edits.with_scenario(design, doomed.replace(name="<b>Doom & gloom")))
    lab.run()
    assert lab.says("turn 2 of <b>Doom & gloom")
    lab.press(tool.remedy_button)
    assert tool.result.scenarios == ("Sustained fire",)


def test_risk_adds_enemy_fire_and_opens_the_worst_and_median_runs(lab):
    tool = lab.open("Risk")
    pick(tool.runs, "1,000")
    lab.press(tool.enemy_fire_button)
    under_fire = lab.document.design
    assert lab.says("of 1,000 runs")
    assert len(tool.core_view.chart.fans) == len(tool.stress_view.chart.fans) == 3
    for name in ("Worst run", "Median run"):
        lab.open("Risk")
        pick(tool.which, name)
        lab.press(tool.apply_button)
        assert lab.document.scenario.name == f"Skirmish under fire, {name.lower()}"
        assert lab.document.timeline.events == tool.result.runs[name].events
        assert lab.window.workspaces.current_name == "Timeline"
    lab.undo()
    lab.undo()
    assert lab.document.design == under_fire


def test_risk_finds_a_scenario_with_dice_and_repeats_from_a_seed(lab):
    tool = lab.open("Risk", load_example(example_names()[0]))
    pick(tool.runs, "1,000")
    lab.press(tool.other_button)
    odds = [tool.result.risk.odds]
    for seed in ("9", str(lab.document.scenario.seed)):
        type_into(tool.seed, seed)
        lab.run()
        odds.append(tool.result.risk.odds)
    assert odds[0] == odds[2] != odds[1]


def test_a_click_on_a_risk_chart_shows_the_odds_by_that_turn(lab):
    tool = lab.open("Risk")
    pick(tool.runs, "1,000")
    lab.press(tool.enemy_fire_button)
    click_chart(tool.core_view, 12, 1500)
    assert lab.says("BY TURN 12")
    assert [bar.odds for bar in tool.mishaps.bars] == [by_turn[11] for by_turn in tool.result.risk.odds.values()]


def test_a_click_on_the_heat_map_applies_the_cell_and_one_undo_takes_all_back(lab):
    tool, before = lab.open("Sweep"), lab.document.design
    lab.run()
    found = tool.result.found
    for cell in ((0, 0), (3, 8)):
        QTest.mouseClick(tool.map, LEFT, pos=tool.map.cell_box(cell).center().toPoint())
        assert lab.document.design == found.applied(cell)
        assert lab.document.timeline.peak_stress.max() == pytest.approx(found.results["stress"][cell], abs=1e-5)
    QTest.keyClick(tool.map, Qt.Key.Key_Up)
    QTest.keyClick(tool.map, Qt.Key.Key_Return)
    assert lab.document.design == found.applied((3, 9))
    lab.undo()
    assert lab.document.design == before


def test_a_house_rule_is_swept_as_a_curve(lab):
    tool = lab.open("Sweep")
    pick(tool.across.figure, "House rule: Base Load")
    pick(tool.up.figure, "Nothing: draw a curve")
    pick(tool.measure, "Peak core temperature")
    type_into(tool.across.high, "200")
    lab.run()
    click_chart(tool.curve, 50, 1000)
    assert lab.document.design.rules.base_load == 50
    assert tool.result.found.results["kelvin"][5] == simulate(lab.document.design).peak_kelvin.max()


def test_a_range_that_cannot_be_swept_gets_a_message(lab):
    tool = lab.open("Sweep")
    type_into(tool.across.low, "9")
    lab.run()
    assert lab.says("above its end")


def test_a_result_cannot_be_applied_to_a_changed_design_nor_seen_over_another(lab):
    tool, swept = lab.open("Sweep"), lab.document
    lab.run()
    swept.edit("Rename", lambda design: design.replace(name="Other"))
    QTest.mouseClick(tool.map, LEFT, pos=tool.map.cell_box((0, 0)).center().toPoint())
    assert lab.says("has changed")
    assert swept.history.count() == 1
    lab.undo()
    lab.window.session.open(laser_mech())
    assert not tool.map.isVisible()
    assert not tool.apply_button.isEnabled()
    lab.window.session.show(swept)
    assert tool.map.isVisible()
    assert tool.apply_button.isEnabled()


@pytest.mark.parametrize("name", TOOLS)
def test_an_empty_mech_gets_a_sentence_in_both_themes(lab, name):
    for design in (built(7, turns=3), loads('{"format": "mechlab/1", "name": "Empty"}')):
        tool = lab.open(name, design)
        lab.run()
        sentence = tool.sentence.text()
        lab.window.switch_theme()
        lab.window.grab()
        assert tool.sentence.text() == sentence
        assert tool.result
        assert sentence.endswith(".")


@pytest.mark.parametrize("name", TOOLS)
@pytest.mark.parametrize("stop", ["cancel", "close"])
def test_work_shows_progress_off_the_interface_thread_and_stops_cleanly(lab, monkeypatch, name, stop):
    design = lab.document.design
    chancy = with_orders(design, {"turn": 1, "until": "end", "do": "strike", "atk": 1, "chance": 0.1})
    tool = lab.open(name, chancy)
    work, stopped, ended = tool.work, threading.Event(), []

    def held(search, progress):
        """The real search, which waits at its first progress until the player has acted."""

        def report(done):
            progress(done)
            while done > 0.05 and not stopped.wait(0.005):
                progress(done)

        try:
            return search(report)
        finally:
            ended.append(threading.current_thread())

    monkeypatch.setattr(tool, "work", lambda: partial(held, work()))
    QTest.mouseClick(tool.run_button, LEFT)
    try:
        lab.qtbot.waitUntil(lambda: tool.job_bar.bar.value() >= 5, timeout=60_000)
        assert not tool.run_button.isEnabled()
        if stop == "cancel":
            QTest.mouseClick(tool.job_bar.cancel_button, LEFT)
            assert tool.run_button.isEnabled()
            lab.qtbot.waitUntil(lambda: bool(ended))
        else:
            assert lab.window.close()
    finally:
        stopped.set()
    assert ended[0] is not threading.current_thread()
    assert tool.result is None
    assert lab.document.design == chancy
