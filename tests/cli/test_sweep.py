"""`mechlab sweep`."""

import json

import pytest

import mechlab

SWEEP = ("sweep", "walker.json", "--scenario", "Alpha strike")
TWO = ("--vary", "part:tank=1:5:3", "--vary", "part:reactor=0.5:1.5:2")


def test_with_nothing_to_vary_it_lists_the_keys(run):
    keys = [figure["key"] for figure in json.loads(run(*SWEEP, "--json")[1])["figures"]]
    listed = run(*SWEEP)[1]
    assert {"part:tank", "order:1", "rule:base_load"} <= set(keys)
    assert all(key in listed for key in keys)


def test_one_figure_prints_a_curve(run):
    status, output, errors = run(*SWEEP, "--vary", "part:tank=0:2:3", "--result", "tons")
    assert (status, errors) == (0, "")
    assert [line.split()[-2] for line in output.splitlines()[4:7]] == ["37.5", "38.5", "39.5"]


def test_two_figures_print_a_map_with_what_rules_cells_out(run):
    assert {"* over the weight limit", "! short of power"} <= set(run(*SWEEP, *TWO)[1].splitlines())


def test_the_cell_that_is_written_plays_as_the_json_says(run):
    report = json.loads(run(*SWEEP, *TWO, "--cell", "3,1.5", "-o", "out.json", "--json", "--seed", "4")[1])
    written = mechlab.load("out.json")
    assert (report["chosen"]["cell"], written.part("tank").amount) == ([1, 1], 3)
    assert report["results"]["unharmed"][1][1] == mechlab.simulate(written, "Alpha strike").first_harm - 1
    assert report["seed"] == written.scenario("Alpha strike").seed == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--vary", "tank"), "part:tank"),
        (("--vary", "part:tank=1"), "LOW:HIGH"),
        (("--vary", "part:tank=0:nan"), "must be from"),
        (("--vary", "part:tank", "--seed", "-1"), "seed"),
        ((*TWO, "--cell", "2.9,1.5"), "the nearest is 3"),
        ((*TWO, "--cell", "3"), "one number for each"),
        (("-o", "out.json"), "--vary"),
    ],
)
def test_an_unusable_option_gives_status_2_and_a_message(run, options, message):
    status, output, errors = run(*SWEEP, *options)
    assert (status, output) == (2, "")
    assert message in errors
