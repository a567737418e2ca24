"""Follows the tutorial, checking what it says. `python -m tests.tutorial` remakes the manual's pictures."""

import os
from pathlib import Path

from PySide6.QtTest import QTest

from mechlab.files.examples import example_names, load_example
from tests.benchmarks.window import idle, main_window
from tests.ui.answering import answering
from tests.ui.hands import click, click_chart, click_tab, drag, press, type_into

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def steps(window):
    """Yields a picture's name whenever the window shows it."""
    first, document = window.session.document, window.session.open(load_example(example_names()[0]))
    window.session.close(first)
    assert window.strip.verdict == "Pulse Laser damaged on turn 23"
    space = window.timeline()
    press(window, "Ctrl+Shift+W")
    space.why.catch_up()
    assert "Short of capacity" in space.why.text.toPlainText()
    yield "timeline"

    click_tab(space.tabs.tabBar(), "Phases")
    yield "phases"

    click_tab(space.tabs.tabBar(), "Orders")
    click_chart(space.plots.views["pool"], 12, 50)
    with answering(lambda form: (type_into(form.name, "Cease fire"), click(form.ok_button))):
        click(space.sidebar.fork_button)
    grid = space.grid_page.grid
    drag(grid, *(grid.geometry_now.box(1, turn, turn).center().toPoint() for turn in (12, 16)))
    assert window.strip.verdict == "Unharmed for 30 turns"
    click_tab(space.tabs.tabBar(), "Compare")
    yield "compare"

    document.choose_scenario("Hold the ridge")
    document.move_cursor(23)
    designer = window.designer()
    QTest.keyClicks(designer.catalog.search, "radiator vent")
    designer.catalog.preview.catch_up()
    assert ("First harm", "turn 23 → none", "good") in designer.catalog.preview.rows
    yield "design"

    designer.commands.fit(designer.catalog.current(), "Front")
    assert window.strip.verdict == "Unharmed for 30 turns"
    press(window, "Ctrl+Z")
    for picture, command, name in (
        ("planner", "Find the Best Plan", "Planner"),
        ("optimiser", "Find the Lightest Cooling", "Cooling optimiser"),
    ):
        window.commands[command].trigger()
        tool = window.lab_tool(name)
        idle(busy=lambda tool=tool: tool.job.running)
        assert tool.apply_button.isEnabled()
        yield picture

    table = window.workspaces.open("Table")
    QTest.qWait(10)
    click(table.lobby.buttons["Start a fight"])
    QTest.qWait(10)
    entry = table.fight.entry
    for lane, toggle in entry.toggles.items():
        click(toggle) if lane.sort == "fire" else None
    fields, strike = entry.forms["strike"]
    type_into(fields.fields["atk"].widget, "10")
    click(strike)
    assert table.fight.readouts.alarms[0].coming
    yield "table"


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for picture in steps(main_window()):
        idle(0.5)
        main_window().grab().save(str(PICTURES / f"{picture}.png"))
    os._exit(0)
