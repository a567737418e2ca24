"""The JSON Schema of the design file. `python -m mechlab.files.schema > resources/mechlab.schema.json` remakes it."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from mechlab.files.json_text import stable_json
from mechlab.model.design import Design
from mechlab.model.orders import COMMON_FIELDS, MEASURES, ORDER_KINDS, Order, OrderKind

Schema = dict[str, Any]


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def design_schema() -> Schema:
    """All but what a schema cannot say: names that must exist or differ, and limits that span fields."""
    schema = Design.model_json_schema(schema_generator=_Generator)
    records = schema["$defs"]
    records["Order"]["properties"]["do"] = {"enum": list(ORDER_KINDS)}
    records["Order"]["allOf"] = [
        {"if": {"properties": {"do": {"const": do}}}, "then": _fields_of(do, kind)} for do, kind in ORDER_KINDS.items()
    ]
    records["When"]["anyOf"] = [_given("at_least"), _given("below")]
    whole_mech = [measure for measure, (_, _, subject) in MEASURES.items() if subject is None]
    records["When"]["not"] = {"allOf": [{"properties": {"measure": {"enum": whole_mech}}}, _given("subject")]}
    both = ["output", "energy"]
    records["PartType"]["not"] = {"required": both, "properties": {field: {"exclusiveMinimum": 0} for field in both}}
    return {"$schema": _Generator.schema_dialect, "title": "MechLab design", **schema}


def _given(*fields: str) -> Schema:
    return {"required": list(fields), "properties": {field: {"not": {"type": "null"}} for field in fields}}


def _fields_of(do: str, kind: OrderKind) -> Schema:
    """A field of another order is allowed only at its default, where it says nothing."""
    own = (*COMMON_FIELDS, *kind.required, *kind.optional)
    foreign = {name: {"const": field.default} for name, field in Order.model_fields.items() if name not in own}
    result = _given(*kind.required)
    result["properties"] |= foreign | ({} if kind.figure else {"up_to": {"const": None}})
    if "any_facing" in own:
        result["oneOf"] = [
            _given("sector"),
            {"required": ["any_facing"], "properties": {"any_facing": {"const": True}}},
        ]
    elif do == "route":
        result["anyOf"] = [_given("pull_order"), _given("push_order")]
    elif do == "repair":
        result["oneOf"] = [_given("part"), _given("sector", "amount")]
    return result


def schema_text() -> str:
    return stable_json(design_schema())


if __name__ == "__main__":
    print(schema_text(), end="")
