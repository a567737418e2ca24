"""Files at and past the limits, read by a process that has little memory and little time."""

import json
import os
import subprocess
import sys

import pytest

import mechlab

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (900 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from mechlab.cli import main
for path in sys.argv[1:]:
    print(main(["convert", path, path + ".json"]))
"""
HEAD = '{"format": "mechlab/1", "name": "Big", '


def mech(parts, turns, orders="", sectors=1):
    fitted = [{"id": f"part-{number}", "type": "Heatpipes", "sector": "s0"} for number in range(parts)]
    named = [{"name": f"s{number}"} for number in range(sectors)]
    scenario = f'{{"name": "Long", "turns": {turns}, "orders": [{orders}]}}'
    return HEAD + f'"sectors": {json.dumps(named)}, "parts": {json.dumps(fitted)}, "scenarios": [{scenario}]}}'


def repeated(text, times):
    return ",".join([text] * times)


def hard_files():
    # Read in full, this many orders, or the faults in them, would not fit in the memory allowed.
    many_orders = repeated('{"turn":1,"do":"raid"}', 450_000)
    duel = HEAD + '"scenarios": [{"name": "Duel", "duel": {"rival": '
    return {
        "size.json": (HEAD + f'"notes": "{"n" * 20_000_000}"}}', "over the limit of 20 MB"),
        "parts.json": (mech(2_001, 1), "parts: has more than the limit of 2,000"),
        "part-turns.json": (mech(201, 100_000, many_orders), "201 parts × 100,000 turns is over the limit"),
        "faults.json": (mech(1, 1, repeated("{}", 600_000)), "orders[0].turn: is required"),
        "names.json": (HEAD + f'"loadouts": {{"a": [{repeated("0", 2_000_000)}]}}}}', "loadouts.a[0]: must be text"),
        "long-key.json": (HEAD + f'"{"sector" * 500_000}": 1}}', "unknown key"),
        "lists.json": ("[" * 1_000_000, "nested too deeply"),
        "objects.json": ('{"x-a":' * 100_000, "nested too deeply"),
        "duels.json": (duel * 200 + "{}" + "}}]}" * 200, "duel"),
        "size.md": ("word " * 500_000, "over the limit of 2 MB"),
        "rows.md": ("# Support\n|   | Mass |\n|---|---|\n" + "| Seat | 1 |\n" * 2_001, "limit of 2,000 parts"),
        "quotes.md": (">" * 50_000 + "\n# " + "[*" * 50_000, "no mech on this page"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="caps the process with setrlimit")
def test_hard_files_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    files = hard_files()
    for name, (text, _) in files.items():
        (tmp_path / name).write_text(text)
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *files], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.stdout.split() == ["2"] * len(files), done.stderr[-2_000:]
    for line, (name, (_, cause)) in zip(done.stderr.splitlines(), files.items(), strict=True):
        assert line.startswith(f"mechlab: {name}: ")
        assert cause in line
        assert len(line) < 300


def test_a_design_at_the_limits_loads():
    design = mechlab.loads(mech(2_000, 10_000, sectors=200))
    assert (len(design.parts), len(design.sectors), design.scenario().turns) == (2_000, 200, 10_000)


def test_a_design_too_large_to_open_again_is_not_saved(tmp_path):
    design = mechlab.loads(mech(1, 1)).replace(notes="n" * 20_000_000)
    with pytest.raises(mechlab.DesignError, match="over the limit of 20 MB"):
        mechlab.save(design, tmp_path / "big.mech.json")
    assert not list(tmp_path.iterdir())
