"""`mechlab optimise`."""

import json
from pathlib import Path

import pytest

import mechlab
from tests.analysis.optimiser.mechs import laser_mech, underpowered_mech

QUICK = ("--effort", "0.2")


def test_it_prints_the_trade_off_and_writes_the_best_offer(run):
    mechlab.save(laser_mech(6), "laser.json")
    status, output, errors = run("optimise", "laser.json", *QUICK, "-o", "out.json")
    assert (status, errors) == (0, "")
    assert "t of cooling gets the mech through Sustained fire unharmed" in output.splitlines()[0]
    assert "Meets the goal" in output
    assert output.endswith("Wrote out.json.\n")
    assert mechlab.simulate(mechlab.load("out.json")).outcome == "unharmed"


def test_json_describes_the_offer_that_is_picked_and_written(run):
    mechlab.save(laser_mech(6), "laser.json")
    report = json.loads(run("optimise", "laser.json", *QUICK, "--offer", "1", "-o", "out.json", "--json")[1])
    first, written = report["offers"][0], mechlab.load("out.json")
    assert (report["met"], report["chosen"], report["binds"], first["meets_goal"]) == (True, 1, [], False)
    assert (written.tons(), mechlab.simulate(written).first_harm) == (first["mech_tons"], first["turns"] + 1)


def test_with_nothing_that_meets_the_goal_it_names_what_binds_and_writes_nothing(run):
    mechlab.save(underpowered_mech(), "weak.json")
    status, output, _ = run("optimise", "weak.json", *QUICK, "-o", "out.json")
    assert status == 1
    assert "Energy binds" in output
    assert not Path("out.json").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--lock", "tnk"), "tank"),
        (("--scenario", "Marsh"), "March"),
        (("--step", "0"), "step"),
        (("--scenario", "March", *QUICK, "--offer", "99"), "no offer 99"),
    ],
)
def test_an_unusable_option_gives_status_2_and_a_message(run, options, message):
    status, output, errors = run("optimise", "walker.json", *options)
    assert (status, output) == (2, "")
    assert message in errors
