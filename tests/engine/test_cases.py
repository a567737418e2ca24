import json
from pathlib import Path

import pytest

import mechlab
from mechlab.files.timeline_json import timeline_json

CASES = sorted((Path(__file__).parent / "cases").glob("*.mech.json"))


def flattened(value, place=""):
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {key: leaf for step, inner in items for key, leaf in flattened(inner, f"{place}/{step}").items()}
    return {place: value}


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name.removesuffix(".mech.json"))
def test_case_plays_as_expected(path):
    expected = json.loads(path.with_name(path.name.replace(".mech.", ".expected.")).read_text())
    actual = json.loads(b"".join(timeline_json(mechlab.simulate(mechlab.load(path)))))
    for turn in actual["turns"]:
        del turn["events"]
    assert flattened(actual) == pytest.approx(flattened(expected), abs=1e-5)
