"""The manual's rules stay in step with the model."""

import json
import re
from pathlib import Path

from mechlab.model.orders import ORDER_KINDS
from mechlab.model.rules import HouseRules, origin

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
MARKS = {"core text": "[C]", "MechLab ruling": "[R]"}


def test_every_house_rule_is_listed_with_its_default_and_its_source():
    for name, field in HouseRules.model_fields.items():
        rule, source = origin(name)
        assert f"| `{name}` | {json.dumps(field.default)} | {rule} | {MARKS[source]} |" in PAGE


def test_every_rule_that_an_order_cites_is_explained():
    assert {kind.rule for kind in ORDER_KINDS.values()} <= set(re.findall(r"(?:\*\*|### )([A-Z]\d) ", PAGE))
