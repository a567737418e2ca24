import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QToolTip

from mechlab.ui.widgets.fields import NumberField, read_number
from mechlab.ui.widgets.text import file_stem, menu_text
from tests.ui.designer.player import fill, press


@pytest.mark.parametrize(
    ("text", "english", "german", "whole"),
    [
        ("1,5", 1.5, 1.5, None),
        ("1.5", 1.5, 1.5, None),
        ("1.420", 1.42, 1420, 1420),
        ("1,420", 1420, 1.42, 1420),
        ("0.125", 0.125, 0.125, None),
        ("1.420,5", 1420.5, 1420.5, None),
        ("1,420.5", 1420.5, 1420.5, None),
        ("1.000.000", 1e6, 1e6, 1e6),
        ("1 420", 1420, 1420, 1420),
        ("−2", -2, -2, -2),
        *((text, None, None, None) for text in ("", "nan", "inf", "1,2,3", "1.2,3", "two")),
    ],
)
def test_numbers_are_read_with_either_decimal_sign(text, english, german, whole):
    locales = [QLocale(language) for language in (QLocale.Language.English, QLocale.Language.German)]
    assert [read_number(text, locale, whole=False) for locale in locales] == [english, german]
    assert [read_number(text, locale, whole=True) for locale in locales] == [whole, whole]


def test_a_number_field_tells_only_of_the_players_usable_entries(qtbot):
    field, edits = NumberField(100, low=10, high=500, step=10, whole=True), []
    qtbot.addWidget(field)
    with qtbot.waitActive(field):
        field.show()
        field.activateWindow()
    field.edited.connect(edits.append)
    field.show_value(200)
    fill(field, "123")
    press("Up")
    assert not QToolTip.isVisible()
    for unusable in ("9000", "lots"):
        fill(field, unusable)
        assert (field.text(), QToolTip.text()) == ("130", "Needs a whole number from 10 to 500")
    assert edits == [120, 130]
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())


@pytest.mark.parametrize(
    ("name", "stem"), [("../a\\b", "a b"), ("NUL", "NUL mech"), (" ... ", "mech"), ("昨夜", "昨夜")]
)
def test_file_names_suit_every_file_system(name, stem):
    assert file_stem(name) == stem


def test_an_ampersand_in_a_menu_is_not_a_shortcut():
    assert menu_text("Hit &\nRun") == "Hit && Run"
