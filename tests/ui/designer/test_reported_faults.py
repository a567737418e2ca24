"""Kinds of fault that users of other designers have reported. Unreadable warnings are in test_theme.py."""

from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSlider, QAbstractSpinBox, QComboBox, QLabel, QScrollBar, QTabBar

from mechlab.files.catalog import builtin_catalog
from mechlab.files.design_json import dumps, loads
from tests.ui.answering import ESCAPE, choose
from tests.ui.designer.player import click, fill, pick, press

AWKWARD = 'AC/20 "Mk:II" <b>昨夜'


def test_undoing_a_bulk_change_restores_the_very_same_design(player):
    before = dumps(player.design)
    changes = [("Del",), ("Ctrl+D",), ("+", "+"), ("Ctrl+Left",)]
    for keys in changes:
        click(player.editor, player.sector("Core"))
        press("Ctrl+A", *keys)
        after = dumps(player.design)
        press("Ctrl+Z")
        assert dumps(player.design) == before != after
        press("Ctrl+Y")
        assert dumps(player.design) == after
        press("Ctrl+Z")
    assert not player.document.unsaved


def on_show(player):
    space = player.space
    panel = player.tab(space.loadouts)
    player.catalog.browse("energy")
    return (
        player.window.strip.accessibleName(),
        [gauge.figures for gauge in player.window.strip.gauges],
        space.checks.text.toPlainText(),
        space.checks.summary.text(),
        [label.text() for label in (panel.power, panel.idle, panel.firing)],
        (panel.delegate.brackets, panel.delegate.notes, panel.parts.ticked_keys()),
        space.catalog.preview.rows,
        player.editor.thresholds,
        player.document.timeline.stress.tolist(),
        list(space.plots.views),
    )


@pytest.mark.parametrize("seed", range(2))
def test_after_reactor_swaps_and_random_edits_every_figure_equals_a_fresh_load(player, seed):
    dice, catalog = Random(seed), builtin_catalog()
    for _ in range(4):
        player.select(dice.choice([part.id for part in player.design.parts[1:]]))
        press(dice.choice(["+", "-", "Del", "Ctrl+D", "Ctrl+Right", "Ctrl+Z"]))
        player.fit(dice.choice(list(catalog)))
        player.tab(player.space.inspector)
        player.select("reactor")
        pick(player.space.inspector.part.type, dice.choice([name for name, one in catalog.items() if one.output]))
        if dice.random() < 0.5:
            on_show(player)
    edited = on_show(player)
    player.open(loads(dumps(player.design).encode()))
    assert on_show(player) == edited


def test_the_wheel_changes_no_field_that_merely_lies_under_the_pointer(player):
    player.select("tank")
    before, turned = (player.design, player.document.scenario, player.document.loadout, player.document.turn), 0
    for page in range(player.space.tabs.count()):
        player.tab(player.space.tabs.widget(page))
        player.editor.setFocus()
        kinds = (QAbstractSpinBox, QComboBox, QAbstractSlider, QTabBar)
        for field in (field for kind in kinds for field in player.window.findChildren(kind)):
            if field.isVisible() and not isinstance(field, QScrollBar) and not field.inherits("QHeaderView"):
                at = QPointF(field.mapTo(player.window, field.rect().center()))
                for notch in (-120, -120, 120):
                    QTest.wheelEvent(player.window.windowHandle(), at, QPoint(0, notch))
                turned += 1
        assert (player.space.tabs.currentIndex(), player.editor.hasFocus()) == (page, True)
    assert turned > 30
    assert (player.design, player.document.scenario, player.document.loadout, player.document.turn) == before
    assert len(player.catalog.shown) == len(builtin_catalog())


def test_german_numbers_are_read_as_they_are_meant(player):
    german = QLocale(QLocale.Language.German)
    player.window.setLocale(german)
    player.select("tank")
    amount = player.space.inspector.part.amount
    for typed, meant in (("1,5", 1.5), ("2.5", 2.5)):
        fill(amount, typed)
        assert player.design.part("tank").amount == meant
    assert amount.text() == "2,5"
    fill(player.tab(player.space.particulars).cargo["water"], "1.420")
    assert player.design.cargo["water"] == 1420
    with player.dialog(lambda dialog: fill(dialog.fields.widgets["nominal_kelvin"], "1.420")):
        player.window.commands["House Rules"].trigger()
    assert player.design.rules.nominal_kelvin == 1420


def test_an_awkward_name_stays_text_and_suggests_a_usable_file_name(player):
    def plain(html):
        return QTextDocumentFragment.fromHtml(html).toPlainText()

    window, space = player.window, player.space
    player.select("reactor")
    with player.dialog(lambda dialog: fill(dialog.name, AWKWARD)):
        click(space.inspector.part.type_button)
    fill(space.inspector.part.name, AWKWARD)
    click(player.editor, player.sector("Core"))
    fill(space.inspector.sector.name, AWKWARD)
    with player.naming(AWKWARD):
        click(player.tab(space.loadouts).rename_button)
    fill(player.tab(space.particulars).name, AWKWARD)
    player.fit("mk:ii")
    player.wait()

    assert AWKWARD in player.notice
    assert AWKWARD in window.windowTitle()
    assert AWKWARD in window.design_tabs.tabs.tabText(0)
    assert AWKWARD in window.commands["Undo"].text()
    assert f"{AWKWARD} draws" in space.checks.text.toPlainText()
    assert f"{AWKWARD} ({AWKWARD})" in plain(window.strip.hint(window.strip.box(0).center().toPoint()))
    assert AWKWARD in plain(player.editor.hint(player.part(AWKWARD).toPointF()))
    assert AWKWARD in plain(player.editor.hint(player.sector(AWKWARD).toPointF()))
    labels = [label for label in window.findChildren(QLabel) if AWKWARD in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    (suggested,) = choose(window, "Save As", ESCAPE)
    assert Path(suggested).name == "AC 20 Mk II b 昨夜.mech.json"
