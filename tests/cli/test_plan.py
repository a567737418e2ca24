"""`mechlab plan`."""

import json
import shutil
from pathlib import Path

import pytest

from mechlab import load, save, simulate
from mechlab.analysis.planner import search
from mechlab.cli import main
from tests.files.samples import WALKER


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Plans in a folder that holds walker.json. Returns the status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search, "WORK", search.WORK // 9)
    shutil.copy(WALKER, "walker.json")
    return lambda *arguments: (main(("plan", *arguments)), *capsys.readouterr())


def test_it_replaces_the_orders_of_that_scenario_alone(run):
    status, output, errors = run("walker.json", "--scenario", "Alpha strike", "-o", "out.json")
    before, after = load("walker.json"), load("out.json")
    changed = [new.name for old, new in zip(before.scenarios, after.scenarios, strict=True) if old != new]
    timeline = simulate(after, "Alpha strike")
    assert (status, errors, changed, timeline.outcome) == (0, "", ["Alpha strike"], "unharmed")
    assert f"The plan deals {timeline.damage_dealt.sum():.0f} damage and is unharmed for 30 turns." in output
    assert "Fire Heavy Laser" in output


def test_json_describes_the_branch_that_was_written(run):
    options = ("--goal", "power-orders", "--allow", "valve, operators", "--branch", "--json")
    status, output, _ = run("walker.json", *options, "-o", "out.json")
    report, design = json.loads(output), load("out.json")
    assert (status, report["met"], report["scenario"]) == (0, True, "Skirmish, planned")
    assert design.scenarios[:-1] == load("walker.json").scenarios
    assert report["plan"]["power_orders"] == simulate(design, report["scenario"]).power_orders.sum() > 0
    assert len(report["orders"]) == len(design.scenarios[-1].orders)


def test_harm_that_cannot_be_avoided_is_said_and_is_no_error(run):
    design = load(WALKER)
    hit = {"turn": 2, "do": "hit", "sector": "Core", "damage": 99}
    save(design.replace(scenarios=[design.scenario().replace(turns=4, orders=[hit])]), "doomed.json")
    status, output, _ = run("doomed.json")
    assert status == 0
    assert "No plan was found that avoids harm." in output
    assert "Damage binds: Core" in output
    assert sorted(path.name for path in Path().iterdir()) == ["doomed.json", "walker.json"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("missing.json",), "missing.json: No such file"),
        (("walker.json", "--scenario", "Skirmsh"), 'did you mean "Skirmish"'),
        (("walker.json", "--allow", "valves"), 'did you mean "valve"'),
        (("walker.json", "--goal", "glory"), "glory"),
        (("walker.json", "--effort", "0"), "effort must be from 1"),
        (("walker.json", "--seed", "-1"), "seed must not be negative"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_the_output_alone(run, arguments, cause):
    Path("out.json").write_text("old")
    status, output, errors = run(*arguments, "-o", "out.json")
    assert (status, output, errors.count("\n"), Path("out.json").read_text()) == (2, "", 1, "old")
    assert cause in errors


def test_a_failed_write_says_why(run):
    assert run("walker.json", "-o", "gone/out.json") == (2, "", "mechlab: gone/out.json: the folder does not exist\n")
