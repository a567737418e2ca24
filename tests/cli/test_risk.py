"""`mechlab risk`."""

import json

import pytest

import mechlab

RISK = ("risk", "walker.json", "--enemy-fire", "--runs", "300")


def test_the_tables_and_the_json_tell_the_same_odds(run):
    status, output, errors = run(*RISK)
    report = json.loads(run(*RISK, "--json")[1])
    assert (status, errors) == (0, "")
    assert output.splitlines()[-1] == report["sentence"]
    assert f"{report['odds']['harm'][-1]['share']:.1%}" in report["sentence"]
    assert "Fails first" in output
    assert {key: len(turns) for key, turns in report["odds"].items()} == dict.fromkeys(
        ("harm", "instability", "scram", "explosion"), 30
    )
    assert report["kelvin"]["reactor"]["p5"][15] < report["kelvin"]["reactor"]["p95"][15]


def test_the_seed_decides_the_output(run):
    assert run(*RISK, "--seed", "1") == run(*RISK, "--seed", "1") != run(*RISK, "--seed", "2")


def test_the_worst_run_is_written_as_a_branch_that_plays(run):
    name = json.loads(run(*RISK, "-o", "out.json", "--json")[1])["branch"]
    assert name == "Skirmish under fire, worst run"
    assert mechlab.simulate(mechlab.load("out.json"), name).outcome != "unharmed"


def test_with_no_random_order_it_says_how_to_add_one(run):
    assert "--enemy-fire" in run("risk", "walker.json")[1]


@pytest.mark.parametrize("options", [("--runs", "0"), ("--runs", "2000000"), ("--seed", "-1")])
def test_an_unusable_option_gives_status_2_and_a_message(run, options):
    status, output, errors = run("risk", "walker.json", *options)
    assert (status, output) == (2, "")
    assert "must be from" in errors
