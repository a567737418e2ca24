import mechlab
from mechlab.analysis.summary import chat_summary
from mechlab.model import chassis
from tests.files.samples import WALKER, walker_named


def test_the_summary_has_the_build_and_the_verdict():
    design = mechlab.load(WALKER)
    lines = chat_summary(design, design.scenario("Alpha strike")).splitlines()
    assert lines[0] == "Reference Walker: 38.5 t, size 7, high tech, legal"
    assert "Weapons: Heavy Laser, Pulse Laser, Machine Gun" in lines
    assert f"Alpha strike: {mechlab.verdict(mechlab.simulate(design, 'Alpha strike'))}" in lines


def test_an_empty_illegal_mech_has_a_summary():
    design = chassis.new_design("Bare", 2).replace(seal=None)
    assert chat_summary(design, design.scenario()).startswith("Bare: 0 t, size 2, base tech, not legal (B3)\n")


def test_the_summary_fits_a_chat_message_whatever_the_names():
    design = walker_named("long\nname " * 500)
    assert len(chat_summary(design, design.scenario())) < 2_000
