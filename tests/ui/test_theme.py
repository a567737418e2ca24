from itertools import product

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QColor

from mechlab.ui import theme
from tests.model.builds import built
from tests.ui.designer.player import Player, press

READABLE = 4.5  # WCAG AA


def contrast(one, other):
    def luminance(colour):
        parts = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in QColor(colour).getRgbF()[:3]]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("name", theme.THEMES)
def test_every_ink_is_readable_on_every_surface(name):
    colours = vars(theme.THEMES[name])
    inks = ("text", "muted", "ember", "sky", "good", "warning", "harm")
    pairs = product(inks, ("window", "panel", "raised", "selection"))
    assert [pair for pair in pairs if contrast(colours[pair[0]], colours[pair[1]]) < READABLE] == []


def test_warnings_are_painted_readably_in_both_themes(window, qtbot):
    player = Player(window, qtbot)
    player.open(built("Fusion Plant"))
    loadouts = player.tab(player.space.loadouts)
    for name in ("dark", "light"):
        window.session.warn("Mind the heat")
        player.wait()
        assert theme.current().name == name
        for widget in (window.notices.message, player.space.checks.summary, player.space.checks.text, loadouts.idle):
            image = window.grab(widget.rect().translated(widget.mapTo(window, widget.rect().topLeft()))).toImage()
            ground = image.pixelColor(image.width() - 14, 0)
            inks = {image.pixel(x, y) for x in range(100) for y in range(min(image.height(), 30))}
            warning = QColor(theme.current().warning)
            nearest = min(
                map(QColor, inks),
                key=lambda ink: sum(abs(a - b) for a, b in zip(ink.getRgb(), warning.getRgb(), strict=True)),
            )
            assert contrast(nearest, ground) >= READABLE
            assert abs(nearest.hue() - warning.hue()) < 10
        press("Ctrl+T")
        assert QSettings().value("theme") == theme.current().name != name
