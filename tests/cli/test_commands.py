"""simulate, check and convert: their output and their exit statuses."""

import json

import pytest

import mechlab
from tests.files.samples import SHEET, WALKER, walker_named


def test_simulate_prints_a_table_the_events_and_the_verdict(run):
    status, output, errors = run("simulate", "walker.json", "--scenario", "Alpha strike")
    timeline = mechlab.simulate(mechlab.load(WALKER), "Alpha strike")
    lines = output.splitlines()
    assert (status, errors, lines[0]) == (0, "", "Reference Walker: Alpha strike")
    assert [line.split()[0] for line in lines[4 : 4 + len(timeline)]] == list(map(str, timeline.turns))
    assert timeline.events[0].text in lines
    assert lines[-1] == f"Outcome: harmed. {mechlab.verdict(timeline)}."


def test_simulate_json_has_the_documented_keys(run):
    status, output, _ = run("simulate", "walker.json", "--json")
    turn = json.loads(output)["turns"][0]
    assert status == 0
    assert turn.keys() >= {
        *("turn", "supply", "total_flux", "pool", "speed", "generated", "dissipated", "annihilated", "damage_dealt"),
        *(
            "power_orders",
            "unstable",
            "overdrive",
            "steam_screen",
            "parts",
            "sectors",
            "cores",
            "crew",
            "cargo",
            "events",
        ),
    }
    assert turn["parts"]["gun"].keys() >= {"heat", "residual", "working", "condition"}
    assert turn["cores"]["reactor"].keys() >= {"kelvin", "band", "scram_available", "shut_down"}


def test_a_mech_that_blows_up_is_status_0(run):
    design = mechlab.load(WALKER)
    strikes = design.scenario().replace(orders=[{"turn": 1, "until": 9, "do": "strike", "atk": 30}])
    mechlab.save(design.replace(scenarios=[strikes]), "doomed.json")
    status, output, _ = run("simulate", "doomed.json", "--json")
    assert (status, json.loads(output)["outcome"]) == (0, "exploded")


def test_check_is_status_1_only_for_an_illegal_mech(run):
    status, output, _ = run("check", "walker.json", "--json")
    result = json.loads(output)
    assert (status, result["tons"], result["legal"]) == (0, 38.5, True)
    assert {check["rule"] for check in result["checks"]} == {f"B{number}" for number in range(1, 8)}
    mechlab.save(mechlab.load(WALKER).replace(seal=None), "leaky.json")
    status, output, _ = run("check", "leaky.json")
    assert status == 1
    assert ["B3", "FAILS"] in [line.split()[:2] for line in output.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate gone.json", "gone.json: No such file"),
        ("check .", ".: "),
        ("check bad.json", "bad.json: name: is required"),
        ("simulate walker.json --scenario Skirmsh", 'walker.json: there is no scenario "Skirmsh"; did you mean'),
        ("bad.json", "bad.json: name: is required"),
        ("walker.json gone.md", "gone.md: No such file"),
        ("simulate", "Missing argument"),
        ("check walker.json --jsno", "--jsno"),
        ("simulat walker.json", 'did you mean "simulate"?'),
        ("convert walker.json out.txt", "out.txt: convert writes files that end in .json, .md, .pdf or .csv"),
        ("convert in.csv out.json", "in.csv: convert reads files that end in .json or .md"),
        ("convert bad.json walker.json", "bad.json: name: is required"),
        ("convert walker.json gone/out.md", "out.md: the folder does not exist"),
        ("convert walker.json out.csv --scenario Nap", 'there is no scenario "Nap"'),
        ("convert walker.json out.pdf --paper A3", "--paper"),
    ],
)
def test_what_cannot_be_used_is_status_2_and_one_message(run, tmp_path, arguments, message):
    (tmp_path / "bad.json").write_text('{"format": "mechlab/1"}')
    status, output, errors = run(*arguments.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert message in errors
    assert {path.name for path in tmp_path.iterdir()} == {"walker.json", "bad.json"}
    assert (tmp_path / "walker.json").read_bytes() == WALKER.read_bytes()


def test_convert_goes_from_a_sheet_and_back_and_reports_both_ways(run, tmp_path):
    (tmp_path / "мул.MD").write_text(SHEET)
    status, output, _ = run("convert", "мул.MD", "mule.JSON")
    assert (status, mechlab.load("mule.JSON").tons()) == (0, 17.3)
    assert "placed by kind" in output
    assert "holds no scenarios" in run("convert", "mule.JSON", "again.md")[1]
    run("convert", "again.md", "again.json")
    assert mechlab.load("again.json").parts == mechlab.load("mule.JSON").parts


def test_convert_writes_the_chosen_scenario_as_csv(run, tmp_path):
    assert run("convert", "walker.json", "out.csv", "--scenario", "Alpha strike")[0] == 0
    assert "Liquid Metal Loop damaged" in (tmp_path / "out.csv").read_text("utf-8-sig")


@pytest.mark.usefixtures("qapp")
def test_convert_prints_on_the_chosen_paper(run, tmp_path):
    assert run("convert", "walker.json", "out.pdf", "--paper", "letter")[0] == 0
    assert b"/MediaBox [0 0 612" in (tmp_path / "out.pdf").read_bytes()


@pytest.mark.parametrize("command", ["simulate", "check"])
def test_a_name_cannot_steer_the_terminal(run, command):
    mechlab.save(walker_named("[red]<b>\x1b[2J\r\u202e"), "odd.json")
    output = run(command, "odd.json")[1]
    assert output.startswith("[red]<b>\\x1b[2J\\r\\u202e: ")
    assert not set("\x1b\r\u202e") & set(output)
