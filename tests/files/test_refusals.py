"""A file that cannot be used is refused with its place and its cause."""

import json

import pytest

import mechlab
from mechlab import DesignError
from mechlab.model.errors import nearest
from tests.files.samples import WALKER, walker_data

GONE = object()
ORDER = "scenarios.0.orders.0"
PLAIN_TYPE = {"name": "Thing", "kind": "support", "tech": "low"}


def changed(path, value):
    data = holder = walker_data()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(data)


def refusal(text):
    with pytest.raises(DesignError) as caught:
        mechlab.loads(text)
    return str(caught.value)


def order(do, **fields):
    return {"turn": 1, "do": do, **fields}


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", GONE, "format: is required"),
        ("name", GONE, "name: is required"),
        ("format", "mechlab/2", 'format: "mechlab/2" is newer than mechlab/1'),
        ("sectros", [], 'unknown key "sectros"; did you mean "sectors"?'),
        ("parts.1.ammount", 2, 'parts[1]: unknown key "ammount"; did you mean "amount"?'),
        ("rules", {"base_lode": 10}, 'rules: unknown key "base_lode"; did you mean "base_load"?'),
        (f"{ORDER}.kelvin", 10, 'orders[0]: unknown key "kelvin" for a fire order'),
        (f"{ORDER}.do", "fier", 'orders[0].do: unknown order "fier"; did you mean "fire"?'),
        ("parts.1.id", "reactor", 'parts[1]: "reactor" is repeated'),
        ("sectors.1.name", "Front", 'sectors[1]: "Front" is repeated'),
        ("crew.1.id", "pilot", 'crew[1]: "pilot" is repeated'),
        ("scenarios.1.name", "Skirmish", 'scenarios[1]: "Skirmish" is repeated'),
        ("catalog", [PLAIN_TYPE, PLAIN_TYPE], 'catalog[1]: "Thing" is repeated'),
        ("loadouts.Combat.1", "reactor", 'loadouts.Combat[1]: "reactor" is repeated'),
        ("parts.0.type", "Fusoin Plant", 'parts[0].type: there is no part type "Fusoin Plant"; did you mean "Fusion P'),
        ("parts.0.type", "railgun", 'did you mean "Railgun"?'),
        ("parts.0.sector", "Cor", 'parts[0].sector: there is no sector "Cor"; did you mean "Core"?'),
        ("parts.1.reactor", "hall", 'parts[1].reactor: "hall" is not a reactor'),
        ("sectors.0.links", ["Tail"], 'sectors[0].links[0]: there is no sector "Tail"'),
        ("sectors.0.links", ["Front"], "sectors[0].links: a sector cannot link to itself"),
        ("crew.1.station", "Core", 'crew[1].station: there is no part "Core"'),
        ("loadouts.Travel.0", "ghost", 'loadouts.Travel[0]: there is no part "ghost"'),
        ("scenarios.0.loadout", "Sprint", 'scenarios[0].loadout: there is no loadout "Sprint"'),
        ("scenarios.0.pull_order", ["ghost"], 'scenarios[0].pull_order[0]: there is no part "ghost"'),
        ("scenarios.0.start", {"kelvin": {"gun": 900}}, 'start.kelvin: "gun" is not a reactor'),
        (ORDER, order("fire", part="tank"), 'orders[0].part: "tank" is not a weapon'),
        (ORDER, order("valve", part="gun"), '"gun" is not a valve'),
        (ORDER, order("refuel", part="gun"), '"gun" is not a part that can Refuel'),
        (ORDER, order("exhaust", crew="pilot"), '"pilot" is not an operator'),
        ("scenarios.0.orders.6", order("valve", part="heavy-laser"), 'orders[6].part: "heavy-laser" is not a valve'),
        (ORDER, order("hit", sector="Front"), "orders[0].damage: is required in a hit order"),
        (ORDER, order("raid", turn=5, until=4), "orders[0].until: is before the order's first turn"),
        (ORDER, order("raid", turn=0), "orders[0].turn: must be at least 1"),
        ("parts.0.amount", float("nan"), "parts[0].amount: must be a finite number"),
        ("cargo.ammo", float("inf"), "cargo.ammo: must be a finite number"),
        ("x-figure", float("nan"), "x-figure: holds a figure that is not finite"),
        ("cargo.ammo", -1, "cargo.ammo: must not be negative"),
        ("cargo", {"": 1}, "cargo: has an empty name"),
        ("catalog", [{**PLAIN_TYPE, "passive": -1}], "catalog[0].passive: must not be negative"),
        ("parts.0.amount", 0, "parts[0].amount: must be greater than 0"),
        ("parts.0.amount", "2", 'parts[0].amount: must be a number, not the text "2"'),
        ("parts.0.amount", True, "parts[0].amount: must be a number"),
        ("size", 1.5, "size: must be a whole number"),
        ("seal", "hihg", 'did you mean "high"?'),
        (ORDER, order("incident", kelvin=15), "orders[0].kelvin: must be a multiple of 10"),
        ("rules", {"start_kelvin": 1425}, "rules.start_kelvin: must be a multiple of 10"),
        ("scenarios.0.start", {"kelvin": {"reactor": 1001}}, "start.kelvin.reactor: must be a multiple of 10"),
        ("catalog", [{**PLAIN_TYPE, "output": 1, "energy": 1}], "catalog[0]: a type cannot have both"),
        ("scenarios.0.turns", 100_001, "scenarios[0].turns: is over the limit of 100,000"),
        ("sectors", [{"name": f"s{n}"} for n in range(201)], "sectors: has more than the limit of 200"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cause(path, value, message):
    assert message in refusal(changed(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("catalog", [{**PLAIN_TYPE, "active": -2}]),
        (ORDER, order("incident", kelvin=-100)),
        (ORDER, order("raid", turn=5_000)),
        ("rules", {"core_track": False}),
        ("size", 7.0),
        ("scenarios.0.turns", 100_000),
    ],
)
def test_what_is_allowed_or_merely_useless_is_kept(path, value):
    design = mechlab.loads(changed(path, value))
    assert design != mechlab.load(WALKER) or path == "size"
    assert mechlab.dumps(mechlab.loads(mechlab.dumps(design))) == mechlab.dumps(design)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("[]", "a design is a JSON object"),
        ('{"name": "a",\n}', "not valid JSON: remove the comma"),
        ('// mine\n{"name": "a"}', "line 1, column 1: not valid JSON: it cannot hold comments"),
        ("```json\n{}\n```", "remove the ``` lines"),
        ("{“name”: 1}", "straight double quotes"),
        ('{"name": "a", ', "may have been cut off"),
        ('{"cargo": {"ammo": 1, "ammo": 2}}', 'cargo: the key "ammo" is repeated'),
        ('{"name": "\\ud800"}', "not valid Unicode"),
        ('{"name": "Käfer"}'.encode("latin-1"), "save the file as UTF-8"),
        ('{"size": ' + "9" * 5_000 + "}", "too many digits"),
        ('{"format": "mechlab/1", "name": "", "cargo": {"ammo": 1e999}}', "must be a finite number"),
        ('{"format": "mechlab/12", "legs": 4}', "is newer than"),
        ('{"format": "mechlab/1", "name": "", "x-a": ' + "[" * 60 + "]" * 60 + "}", "nested more than 50"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_faulty_text_is_refused_by_name(text, message):
    assert message in refusal(text)


def test_a_rivals_misspelt_type_gets_a_suggestion_too():
    rival = json.loads(changed("parts.0.type", "Railgn"))
    message = refusal(changed("scenarios.0.duel", {"rival": rival}))
    assert message.startswith("scenarios[0].duel.rival.parts[0].type:")
    assert message.endswith('did you mean "Railgun"?')


def test_a_refusal_names_the_file(tmp_path):
    path = tmp_path / "käfer.mech.json"
    with pytest.raises(DesignError, match=r"käfer\.mech\.json: No such file"):
        mechlab.load(path)
    path.write_text(changed("size", -1))
    with pytest.raises(DesignError, match=r"käfer\.mech\.json: size: must not be negative") as caught:
        mechlab.load(path)
    assert (caught.value.place, caught.value.cause) == (("size",), "must not be negative")


@pytest.mark.parametrize("typed", ["CORE", " Core ", "Core.", "Ｃｏｒｅ", "Córe"])
def test_a_name_typed_another_way_gets_a_suggestion(typed):
    assert refusal(changed("parts.0.sector", typed)).endswith('did you mean "Core"?')


def test_the_nearest_name_is_found_among_thousands():
    known = [f"radiator-vent-{number}" for number in range(5_000)]
    assert nearest("radiatr-vent-4321", known) == '; did you mean "radiator-vent-4321"?'
    assert nearest("zzz", known) == ""
