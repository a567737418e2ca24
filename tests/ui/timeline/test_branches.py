"""Scenarios, branches, overlays, the comparison and duels."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mechlab import dumps, loads, simulate
from mechlab.files.examples import example_names, load_example
from tests.ui.answering import answering, choose
from tests.ui.hands import click, click_cell, click_tab, pick, press, tick, type_into


def named(text):
    return lambda form: (type_into(form.name, text), click(form.ok_button))


def line_of(space, text):
    tree = space.sidebar.scenarios.tree
    return next(index for index in range(tree.topLevelItemCount()) if tree.topLevelItem(index).text(0).endswith(text))


def legend(space, chart="core"):
    return [series.name for series in space.plots.views[chart].chart.series]


def compared(space):
    click_tab(space.tabs.tabBar(), "Compare")
    space.comparison.catch_up()
    return {name: cells for name, *cells in space.comparison.rows.texts()}


def test_a_fork_is_compared_with_its_parent(window, space):
    click_cell(space.sidebar.scenarios.tree, line_of(space, "Alpha strike"))
    space.document.move_cursor(2)
    choose(window, "Fork at the Cursor", named("Hold <b>fire"))
    scenario = space.document.scenario
    assert (scenario.name, scenario.parent, scenario.forked_at) == ("Hold <b>fire", "Alpha strike", 2)
    for keys in ("Ctrl+A", "Del"):
        press(space.grid_page.grid, keys)
    assert legend(space) == ["Fusion Plant", "Alpha strike"]
    table, parent = compared(space), simulate(space.design, "Alpha strike")
    assert table["First harm"] == ["none ★", f"turn {parent.first_harm}"]
    assert table["Damage dealt"] == ["0", f"{parent.damage_dealt.sum():,.0f} ★"]


def test_a_name_that_is_taken_is_refused(window, space):
    def twice(form):
        named("Skirmish")(form)
        assert "already a scenario" in form.problem.text()
        named("Patrol")(form)

    choose(window, "New Scenario", twice)
    assert [one.name for one in space.design.scenarios] == ["Skirmish", "Alpha strike", "March", "Patrol"]


def test_another_open_design_is_overlaid_until_it_closes(window, space):
    walker = space.document
    other = window.session.open(load_example(example_names()[0]))
    window.session.show(walker)
    click_cell(space.sidebar.scenarios.tree, line_of(space, "Ambush"), 1)
    assert space.document.scenario.name == "March"
    assert legend(space)[-1] == "Ember: Ambush"
    window.session.close(other)
    assert legend(space) == ["Fusion Plant"]


def test_an_overlay_follows_a_change_to_the_mech(space):
    click_cell(space.sidebar.scenarios.tree, line_of(space, "Alpha strike"), 1)
    space.document.edit("Rules", lambda design: design.replace(rules=design.rules.replace(start_kelvin=1000)))
    assert space.overlays.timelines()[0][1].start_kelvin.tolist() == [1000]


def test_a_long_overlay_arrives_from_the_background(space, qtbot):
    long = space.design.scenario("Skirmish").replace(name="Long", turns=500)
    space.document.edit("Add", lambda design: design.replace(scenarios=(*design.scenarios, long)))
    click_cell(space.sidebar.scenarios.tree, line_of(space, "Long"), 1)
    qtbot.waitUntil(lambda: "Long" in legend(space), timeout=20_000)
    assert space.plots.whole == (0.5, 500.5)


def test_settings_rename_and_set_the_start_in_one_undo_step(window, space):
    def fill(form):
        type_into(form.start.figure, "2500")
        click(form.start.set_button)
        pick(form.start.kind, "Damage")
        pick(form.start.subject, "Legs")
        type_into(form.start.figure, "4")
        named("Limp home")(form)

    before = space.design
    with answering(fill):
        click(space.sidebar.settings_button)
    scenario = space.document.scenario
    assert (scenario.name, scenario.start.kelvin, scenario.start.damage) == (
        "Limp home",
        {"reactor": 2500},
        {"Legs": 4},
    )
    press(window, "Ctrl+Z")
    assert (space.design, space.document.scenario.name) == (before, "March")


def test_the_next_scenario_starts_where_this_one_ends(window, space):
    space.document.choose_scenario("Alpha strike")
    ended = space.document.timeline
    choose(window, "Start Next from This End", "OK")
    assert space.document.timeline.start_condition.tolist() == ended.condition[-1].tolist()
    before = space.design
    choose(window, "Settings", "OK")
    assert space.design == before


def test_a_duel_shows_both_cores_and_names_the_winner(window, space):
    choose(window, "Duel", lambda form: (pick(form.rival, "Ember (example)"), click(form.ok_button)))

    def strike(form):
        pick(form.kind, "Strike")
        type_into(form.own.fields["atk"].widget, "30")
        pick(form.own.fields["target"].widget, "The rival")
        pick(form.span, "to the end")
        click(form.ok_button)

    choose(window, "Add Order", strike)
    assert legend(space) == ["Fusion Plant", "Ember: Fusion Plant"]
    assert "Reference Walker wins the duel" in window.strip.verdict
    assert simulate(loads(dumps(space.design)), "March").winner == "own"
    choose(window, "Duel", lambda form: (pick(form.rival, "No duel"), click(form.ok_button)))
    assert space.document.scenario.duel is None


def test_removing_a_branch_returns_to_its_parent(window, space):
    choose(window, "Fork at the Cursor", "OK")
    click(space.sidebar.remove_button)
    assert (space.document.scenario.name, len(space.design.scenarios)) == ("March", 3)


def test_signature_and_speed_are_plotted_on_request(space):
    for name in ("signature", "speed"):
        tick(space.sidebar.extras[name])
    assert list(space.plots.views) == ["core", "stress", "pool", "signature", "speed"]
    assert space.plots.views["speed"].chart.series[0].y.tolist() == space.document.timeline.speed.tolist()


def test_space_overlays_the_current_line(space):
    tree = space.sidebar.scenarios.tree
    QTest.keyClick(tree, Qt.Key.Key_Space)
    QTest.keyClick(tree, Qt.Key.Key_Up)
    assert (space.document.scenario.name, legend(space)[-1]) == ("Alpha strike", "March")
