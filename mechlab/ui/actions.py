"""The one table of actions behind the menus, the toolbar, the shortcuts and the help's list of keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mechlab.model.record import MAX_TURNS

if TYPE_CHECKING:
    from mechlab.ui.window import MainWindow


class Action(NamedTuple):
    text: str
    run: Callable[[MainWindow], object]
    keys: str = ""  # alternatives are separated by "; "
    icon: str | None = None  # An action with an icon is on the toolbar too.

    @property
    def name(self) -> str:
        return self.text.replace("&", "").removesuffix("…")


RECENT, EXAMPLES = "Open &Recent", "E&xamples"
SEPARATOR = None

# A string is a submenu that the window fills in when it opens.
MENUS: dict[str, list[Action | str | None]] = {
    "&File": [
        Action("&New…", lambda w: w.files.new(), "Ctrl+N", "new"),
        Action("&Open…", lambda w: w.files.choose_and_open(), "Ctrl+O", "open"),
        RECENT,
        EXAMPLES,
        Action("&Import Wiki Sheet…", lambda w: w.files.choose_and_import(), "Ctrl+I"),
        SEPARATOR,
        Action("&Save", lambda w: w.files.save(), "Ctrl+S", "save"),
        Action("Save &As…", lambda w: w.files.save_as(), "Ctrl+Shift+S"),
        SEPARATOR,
        Action("Export &JSON…", lambda w: w.exports.json(), "Ctrl+E"),
        Action("Export JSON with T&his Scenario Only…", lambda w: w.exports.scenario_json()),
        Action("Export &Wiki Sheet…", lambda w: w.exports.sheet()),
        Action("Export Record Sheet, &PDF A4…", lambda w: w.exports.pdf("A4"), "Ctrl+P"),
        Action("Export Record Sheet, PDF &Letter…", lambda w: w.exports.pdf("Letter"), "Ctrl+Shift+P"),
        Action("Export Plots as PN&G…", lambda w: w.exports.png(w.timeline().plots)),
        Action("Export Timeline as CS&V…", lambda w: w.exports.csv()),
        SEPARATOR,
        Action("Cop&y Design", lambda w: w.exports.copy_design(), "Ctrl+Shift+C"),
        Action("Pas&te Design", lambda w: w.exports.paste_design(), "Ctrl+Shift+V"),
        Action("Copy Su&mmary for Chat", lambda w: w.exports.copy_summary()),
        SEPARATOR,
        Action("&Close Design", lambda w: w.files.close(), "Ctrl+W"),
        Action("&Quit", lambda w: w.close(), "Ctrl+Q"),
    ],
    "&Edit": [
        Action("&Undo", lambda w: w.session.document.history.undo(), "Ctrl+Z", "undo"),
        Action("&Redo", lambda w: w.session.document.history.redo(), "Ctrl+Shift+Z; Ctrl+Y", "redo"),
    ],
    "&Mech": [
        Action("&Find a Part…", lambda w: w.designer().catalog.start_search(), "Ctrl+F"),
        Action("&Duplicate Parts", lambda w: w.designer().commands.duplicate(), "Ctrl+D"),
        Action("&Remove Selection", lambda w: w.designer().commands.remove()),
        Action("Re&name Selection…", lambda w: w.designer().commands.rename()),
        SEPARATOR,
        Action("Add &Sector", lambda w: w.designer().commands.add_sector(), "Ctrl+Shift+N"),
        Action("New Part &Type…", lambda w: w.designer().catalog.create_type()),
        Action("&House Rules…", lambda w: w.designer().commands.house_rules()),
    ],
    "&Scenario": [
        Action("&New Scenario…", lambda w: w.timeline().commands.new()),
        Action("&Fork at the Cursor…", lambda w: w.timeline().commands.fork(), "Ctrl+B"),
        Action("Start Next from This &End…", lambda w: w.timeline().commands.carry_on()),
        Action("Se&ttings…", lambda w: w.timeline().commands.settings()),
        Action("&Duel…", lambda w: w.timeline().commands.duel()),
        Action("Add &Order…", lambda w: w.timeline().commands.add_order(), "Ctrl+Shift+O"),
        Action("&Why the First Harm?", lambda w: w.session.explain_first_harm(), "Ctrl+Shift+W"),
        SEPARATOR,
        Action("F&irst Turn", lambda w: w.transport.step(-MAX_TURNS), "Alt+Home", "first"),
        Action("Step &Back", lambda w: w.transport.step(-1), "Alt+Left; F6", "back"),
        Action("&Play or Pause", lambda w: w.transport.play_or_pause(), "F5", "play"),
        Action("Step Fo&rward", lambda w: w.transport.step(1), "Alt+Right; F7", "forward"),
        Action("&Last Turn", lambda w: w.transport.step(MAX_TURNS), "Alt+End", "last"),
    ],
    "&Lab": [
        Action("Find the Best &Plan", lambda w: w.lab_tool("Planner").run()),
        Action("Find the Lightest &Cooling", lambda w: w.lab_tool("Cooling optimiser").run()),
        Action("&Risk…", lambda w: w.lab_tool("Risk")),
        Action("&Sweep…", lambda w: w.lab_tool("Sweep")),
    ],
    "&View": [
        Action("&Design", lambda w: w.workspaces.open("Design"), "Ctrl+1"),
        Action("&Timeline", lambda w: w.workspaces.open("Timeline"), "Ctrl+2"),
        Action("&Lab", lambda w: w.workspaces.open("Lab"), "Ctrl+3"),
        Action("T&able", lambda w: w.workspaces.open("Table"), "Ctrl+4"),
        SEPARATOR,
        Action("&Next Design", lambda w: w.design_tabs.cycle(1), "Ctrl+PgDown"),
        Action("&Previous Design", lambda w: w.design_tabs.cycle(-1), "Ctrl+PgUp"),
        SEPARATOR,
        Action("Dark or L&ight Theme", lambda w: w.switch_theme(), "Ctrl+T"),
    ],
    "&Help": [Action("&Help", lambda w: w.show_help(), "F1")],
}

ACTIONS = [entry for entries in MENUS.values() for entry in entries if isinstance(entry, Action)]
