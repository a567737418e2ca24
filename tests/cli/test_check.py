import json

import mechlab


def test_a_broken_rule_has_no_entry_that_passes(run):
    mechlab.save(mechlab.load("walker.json").replace(size=8), "short.json")
    status, output, _ = run("check", "short.json", "--json")
    assert status == 1
    assert [check["ok"] for check in json.loads(output)["checks"] if check["rule"] == "B1"] == [False]
