"""Seeded mutations of good files give a design that works, or a clear message. Never a traceback."""

import json
import re
from random import Random

import pytest

import mechlab
from mechlab import DesignError
from mechlab.analysis.checks import build_checks
from mechlab.analysis.summary import chat_summary
from mechlab.files.sheet import design_from_sheet, sheet_text
from mechlab.files.timeline_csv import timeline_csv
from mechlab.files.timeline_json import timeline_json
from tests.files.samples import AWKWARD_NAMES, SHEET
from tests.random_designs import random_design

VALUES = (None, True, False, 0, 1, 10, -10, 0.5, 1e-300, 10**9, 10**30, "", "end", "x-", [], {}, [[]], [{}], {"": {}})
CELLS = (
    *("", "-", "0", "-1", "1e999", "1e-999", "9" * 40, "1/0", "0/0", "1,2,3", "%", "+", ";", "idle;", "1e9", "[x]"),
    *("[-]", "a 1; 2", "Core", "Fusion Plant", "Name", "Links", "Cargo", "Part Id", "٣", "²", *AWKWARD_NAMES),
)


def places(data):
    for step in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, step
        yield from places(data[step])


def mutated_json(text, dice):
    if dice.random() < 0.1:
        at = dice.randrange(len(text))
        return text[:at] + dice.choice('{}[]",:\\0-e') + text[at + dice.randrange(3) :]
    data = json.loads(text)
    everywhere = list(places(data))
    (holder, step), (other, other_step) = dice.sample(everywhere, 2)
    how = dice.random()
    if how < 0.15:
        del holder[step]
    elif how < 0.3:
        holder[step] = json.loads(json.dumps(other[other_step]))
    elif how < 0.7 and type(holder[step]) in (int, float) and step != "turns":
        holder[step] = dice.choice((0, 1e-300, 10, 10**9))
    else:
        holder[step] = dice.choice(VALUES)
    return json.dumps(data)


def mutated_sheet(text, dice):
    for _ in range(dice.randint(1, 6)):
        pieces = re.split(r"([|,\n])", text) if dice.random() < 0.7 else text.splitlines(keepends=True)
        at = dice.randrange(len(pieces))
        pieces[at] = dice.choice(CELLS) if dice.random() < 0.7 else dice.choice(pieces)
        text = "".join(pieces)
    return text


def works(read, text):
    """Whether the text loads. If it does, everything else must work too."""
    try:
        design = read(text)
    except DesignError as error:
        message = str(error)
    else:
        saved = mechlab.dumps(design)
        assert mechlab.dumps(mechlab.loads(saved)) == saved
        scenario = design.scenario().replace(turns=4)
        timeline = mechlab.simulate(design, scenario)
        assert json.loads(b"".join(timeline_json(timeline)), parse_constant=pytest.fail)["turns"]
        assert timeline_csv(timeline)
        assert build_checks(design)
        assert chat_summary(design, scenario)
        assert sheet_text(design)[0]
        return True
    assert 0 < len(message) < 500
    assert not re.search("Value error|Input should|pydantic", message)
    return False


@pytest.mark.parametrize("seed", range(6))
def test_mutated_design_files(seed):
    dice, text = Random(seed), mechlab.dumps(random_design(seed, parts=8, turns=4, wild=True))
    assert {works(mechlab.loads, mutated_json(text, dice)) for _ in range(40)} == {True, False}


@pytest.mark.parametrize("seed", range(6))
def test_mutated_sheets(seed):
    dice = Random(seed)
    text = sheet_text(random_design(seed, parts=8, turns=4, wild=True))[0] if seed % 2 else SHEET
    loaded = [works(lambda text: design_from_sheet(text)[0], mutated_sheet(text, dice)) for _ in range(20)]
    assert sum(loaded) >= 15, "one bad cell is no reason to refuse a sheet"
