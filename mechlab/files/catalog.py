"""The built-in catalog of part types."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from mechlab.model.parts import PartType


@cache
def _entries() -> dict[str, dict[str, Any]]:
    entries = json.loads(files("mechlab.resources").joinpath("catalog.json").read_bytes())
    return {entry["name"]: entry for entry in entries}


def builtin_names() -> list[str]:
    return list(_entries())


@cache
def builtin_type(name: str) -> PartType:
    return PartType.of(**_entries()[name])


def builtin_catalog() -> dict[str, PartType]:
    return {name: builtin_type(name) for name in _entries()}
