"""What a saved file holds, that it is stable, and that it fits the shipped schema."""

import json
from difflib import unified_diff
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator

import mechlab
from mechlab import DesignError
from mechlab.files.schema import schema_text
from mechlab.model import edits
from mechlab.model.orders import ORDER_KINDS
from mechlab.model.rules import HouseRules
from tests.files.samples import WALKER, walker_data, walker_named
from tests.random_designs import random_design

SHIPPED = files("mechlab.resources").joinpath("mechlab.schema.json").read_text("utf-8")
VALIDATOR = Draft202012Validator(json.loads(SHIPPED))
SAMPLES = sorted(WALKER.parents[1].rglob("*.mech.json")) + sorted(WALKER.parents[2].glob("resources/examples/*.json"))


def assert_stable_and_valid(design):
    text = mechlab.dumps(design)
    assert mechlab.dumps(mechlab.loads(text)) == text
    VALIDATOR.validate(json.loads(text))


def test_the_shipped_schema_is_current():
    assert schema_text() == SHIPPED, "run: python -m mechlab.files.schema > resources/mechlab.schema.json"
    Draft202012Validator.check_schema(json.loads(SHIPPED))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_saves_stably_and_fits_the_schema(path):
    assert_stable_and_valid(mechlab.load(path))


@pytest.mark.parametrize("seed", range(8))
def test_a_random_design_saves_stably_and_plays_the_same(seed):
    design = random_design(seed, parts=12, turns=8, wild=True)
    assert_stable_and_valid(design)
    before, after = mechlab.simulate(design), mechlab.simulate(mechlab.loads(mechlab.dumps(design)))
    assert before.heat.tolist() == after.heat.tolist()
    assert before.events == after.events


@pytest.mark.parametrize("do", ORDER_KINDS)
def test_the_schema_and_the_loader_agree_on_each_orders_fields(do):
    values = {"part": "p", "name": "n", "sector": "s", "crew": "c", "cargo": "ammo", "amount": 1, "damage": 1}
    values |= {"counters": 1, "kelvin": 10, "atk": 1, "condition": "ok", "pull_order": [], "any_facing": True}
    values |= {"up_to": 20, "shots": 2, "reactor": "r"}
    validator = VALIDATOR.evolve(schema=VALIDATOR.schema["$defs"]["Order"])
    required = set(ORDER_KINDS[do].required)
    for toggled in ({"turn"}, *({field} for field in values), {"sector", "amount"}, {"sector", "any_facing"}):
        fields = {"turn": 1, "do": do} | {field: values[field] for field in (required ^ toggled) - {"turn"}}
        try:
            accepted = bool(mechlab.Order.of(**fields))
        except DesignError:
            accepted = False
        assert validator.is_valid(fields) == accepted, fields


@pytest.mark.parametrize(
    "change",
    [
        {"colour": "red"},
        {"size": -1},
        {"rules": {"start_kelvin": 1425}},
        {"parts": [{"id": "a", "type": "b", "sector": "c", "amount": 0}]},
        {"catalog": [{"name": "a", "kind": "energy", "tech": "low", "output": 1, "energy": 1}]},
        {"scenarios": [{"name": "a", "turns": 100_001}]},
        {"scenarios": [{"name": "a", "orders": [{"turn": 1, "until": 0, "do": "raid"}]}]},
        {"scenarios": [{"name": "a", "orders": [{"turn": 1, "do": "raid", "when": {"measure": "kelvin"}}]}]},
    ],
)
def test_the_schema_refuses_what_the_loader_does(change):
    assert not VALIDATOR.is_valid({"format": "mechlab/1", "name": "", **change})


def test_a_saved_file_stands_alone():
    data = json.loads(mechlab.dumps(mechlab.load(WALKER)))
    assert {entry["name"] for entry in data["catalog"]} == {part["type"] for part in data["parts"]}
    assert data["rules"].keys() == HouseRules.model_fields.keys()
    assert [part["id"] for part in data["parts"] if part.get("reactor") == "reactor"] == ["pumps", "hall", "valve"]


def test_the_files_own_type_wins_over_the_catalog():
    own = {"name": "Heatpipes", "kind": "coolant", "tech": "low", "flux": 1}
    design = mechlab.loads(mechlab.dumps(mechlab.loads(json.dumps({**walker_data(), "catalog": [own]}))))
    assert design.types()["pipes-left"].flux == 1


def test_a_small_change_is_a_one_line_diff():
    design = mechlab.load(WALKER)
    texts = [mechlab.dumps(one).splitlines() for one in (design, edits.change(design, "part", ["tank"], amount=2))]
    added = [line for line in unified_diff(*texts) if line.startswith("+ ")]
    assert added == ['+    {"id": "tank", "type": "Water Reservoir", "sector": "Legs", "amount": 2},']


@pytest.mark.parametrize("value", [None, 0, "", [], {}, {"turns": [{"a": 1.5}, 2], "昨夜": False}])
def test_x_keys_survive_on_every_record_and_through_edits(value):
    own = {"x-mine": value}
    rival = {"format": "mechlab/1", "name": "Rival", **own}
    order = {"turn": 1, "do": "raid", "when": {"measure": "stress", "below": 1, **own}, **own}
    scenario = {"name": "A", "start": own, "orders": [order], "duel": {"rival": rival, **own}, **own}
    data = walker_data() | own | {"rules": own, "scenarios": [scenario]}
    data["catalog"] = [{"name": "Unused", "kind": "support", "tech": "low", **own}]
    for field in ("sectors", "parts", "crew"):
        data[field][1] |= own
    design = edits.rename(mechlab.loads(json.dumps(data)), "part", "reactor", "heart")
    assert_stable_and_valid(design)
    kept = []

    def collect(found):
        kept.extend(found[key] for key in own if key in found)
        return found

    json.loads(mechlab.dumps(design), object_hook=collect)
    assert kept == [value] * 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_and_windows_line_ends_load(tmp_path, encoding):
    text = mechlab.dumps(walker_named("昨夜 🦾"))
    path = tmp_path / "мех.MECH.JSON"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert mechlab.dumps(mechlab.load(path)) == text


def test_pasted_text_may_start_with_a_byte_order_mark():
    assert mechlab.loads('\ufeff{"format": "mechlab/1", "name": "Pasted"}').name == "Pasted"
