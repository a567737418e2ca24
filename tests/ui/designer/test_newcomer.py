"""Whole jobs, from File > New."""

from PySide6.QtTest import QTest

from tests.ui.designer.player import LEFT, PLAIN, click, pick, press, write


def assert_sound(player, tons):
    player.wait()
    assert player.space.checks.summary.text() == "Legal, no warnings"
    assert player.window.strip.verdict == "Unharmed for 30 turns"
    assert player.document.figures.tons_allowed == tons
    assert player.document.timeline.damage_dealt.min() > 0
    assert player.document.figures.speed > 0


def test_a_stable_walker_by_keyboard_alone(player, qtbot):
    with player.dialog(lambda _: (write("Strider"), press("Return"))):
        press("Ctrl+N")
    write("fusion")
    press("Return", "Alt+A")
    qtbot.waitUntil(lambda: player.document.figures.standing_cool == {"fusion-plant": (150, 150)})
    player.fit("legs", "pulse", "autocannon")
    player.wait()
    with qtbot.waitSignal(player.space.checks.fix_button.clicked):
        press("Alt+X")
    assert_sound(player, 40)
    assert player.design.name == "Strider"


def test_a_laser_mech_by_following_the_checks(player):
    with player.dialog(lambda dialog: (pick(dialog.chassis_size, "Size 8: up to 70 t"), click(dialog.ok_button))):
        press("Ctrl+N")
    for link, name in (("Choose a reactor", "Thorium Plant"), ("Choose legs", "Flexible Legs")):
        player.follow(link)
        assert len(player.catalog.shown) < 20
        click(player.catalog.list.viewport(), player.listed(name))
        QTest.mouseDClick(player.catalog.list.viewport(), LEFT, PLAIN, player.listed(name))
    player.drop("Heavy Laser", player.sector("Front"))
    press("Ctrl+D", "Ctrl+D")
    for link in ("Add core cooling", "Add vents", "Add vents for sustained", "Raise Thorium", "Add vents for"):
        player.follow(link)
    player.follow("Add unpowered cooling")
    assert_sound(player, 70)
