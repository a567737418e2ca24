"""The design file, `*.mech.json`."""

from typing import Any

from mechlab.files.catalog import builtin_names, builtin_type
from mechlab.files.disk import PathLike, naming, read_limited, refuse_oversize, write_atomically
from mechlab.files.json_text import parse_json, stable_json
from mechlab.model.design import Design
from mechlab.model.errors import DesignError, nearest, quoted


def load(path: PathLike) -> Design:
    """Reads a design file. Raises `DesignError`, which names the file, the place and the cause."""
    with naming(path):
        return loads(read_limited(path))


def save(design: Design, path: PathLike) -> None:
    """Writes a design file atomically. Raises `DesignError` and leaves the old file whole if it cannot."""
    with naming(path):
        write_atomically(path, file_bytes(design))


def file_bytes(design: Design) -> bytes:
    """Refuses a design that could not be opened again."""
    return refuse_oversize(dumps(design).encode())


def loads(text: str | bytes) -> Design:
    try:
        data = parse_json(text)
        if not isinstance(data, dict):
            raise DesignError('a design is a JSON object with a "format" and a "name"')
        return from_data(data)
    except MemoryError:
        raise DesignError("there is not enough memory to read the design") from None


def dumps(design: Design) -> str:
    return stable_json(to_data(design))


def from_data(data: dict[str, Any]) -> Design:
    """A design from parsed JSON. Types that the data uses but does not define come from the built-in catalog."""
    Design.of(format=data.get("format", "mechlab/1"), name="")  # A newer file is refused as newer, whatever it holds.
    data = _with_builtin_types(data)
    scenarios = _objects(data, "scenarios")
    for scenario in scenarios:
        if isinstance(duel := scenario.get("duel"), dict) and isinstance(duel.get("rival"), dict):
            duel["rival"] = _with_builtin_types(duel["rival"])
    try:
        if scenarios and len(scenarios) == len(data["scenarios"]):  # No limit waits for the orders to be read.
            Design.of(**{**data, "scenarios": [{**scenario, "orders": ()} for scenario in scenarios]})
        return Design.of(**data)
    except DesignError as error:
        raise _naming_builtin_types(error, data) from None


def to_data(design: Design) -> dict[str, Any]:
    """What a saved file holds: every type in use, every house rule, and the reactor that each plant part serves."""
    types, served = design.types(), design.served()
    used = {part.type for part in design.parts}
    builtin = set(builtin_names())
    catalog = [
        one for one in design.catalog if one.name in used or one.name not in builtin or one != builtin_type(one.name)
    ]
    parts = [part.replace(reactor=served.get(part.id)) if types[part.id].serves_core else part for part in design.parts]
    data = design.model_copy(update={"catalog": tuple(catalog), "parts": tuple(parts)}).model_dump(
        exclude_defaults=True
    )
    data["rules"] = design.rules.model_dump()
    for scenario, entry in zip(design.scenarios, data.get("scenarios", ()), strict=True):
        if scenario.duel:
            entry["duel"]["rival"] = to_data(scenario.duel.rival)
    data["scenarios"] = [
        {"name": scenario.name, "turns": scenario.turns, **entry}
        for scenario, entry in zip(design.scenarios, data.get("scenarios", ()), strict=True)
    ]
    return {key: data[key] for key in (*Design.model_fields, *(design.model_extra or ())) if key in data}


def _naming_builtin_types(error: DesignError, data: dict[str, Any]) -> DesignError:
    """The model can suggest only the design's own types for a misspelt one."""
    match error.place:
        case (*to_design, "parts", int(index), "type") if error.cause.startswith("there is no"):
            design: Any = data
            for step in to_design:
                design = design[step]
            name = design["parts"][index]["type"]
            known = builtin_names() + [entry["name"] for entry in _objects(design, "catalog")]
            return DesignError(f"there is no part type {quoted(name)}{nearest(name, known)}", error.place)
    return error


def _objects(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    entries = data.get(key)
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list | tuple) else []


def _with_builtin_types(data: dict[str, Any]) -> dict[str, Any]:
    own = data.get("catalog", [])
    if not isinstance(own, list | tuple):
        return data
    missing = set(builtin_names()) - {str(entry.get("name")) for entry in _objects(data, "catalog")}
    used = dict.fromkeys(name for part in _objects(data, "parts") if isinstance(name := part.get("type"), str))
    return {**data, "catalog": [*own, *(builtin_type(name).model_dump() for name in used if name in missing)]}
