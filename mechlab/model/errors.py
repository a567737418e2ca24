"""Refusals: what is wrong with a design, and where."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

Place = tuple[str | int, ...]

_EXPECTED = {
    "missing": "is required",
    "finite_number": "must be a finite number",
    "float_type": "must be a number",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "string_type": "must be text",
    "string_too_short": "must not be empty",
    "tuple_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
    "recursion_loop": "is nested too deeply",
}


class DesignError(ValueError):
    """A design, file or edit that cannot be used. The message names the place and the cause."""

    def __init__(self, cause: str, place: Place = ()) -> None:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place).removeprefix(".")
        super().__init__(f"{path}: {cause}" if path else cause)
        self.cause = cause
        self.place = place


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text if len(text) <= 60 else text[:60] + "…"}"'


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence to append that suggests the closest known name, or nothing if none is close."""
    by_lower_case = {other.lower(): other for other in known}
    matches = get_close_matches(name[:200].lower(), by_lower_case, n=1)
    return f"; did you mean {quoted(by_lower_case[matches[0]])}?" if matches else ""


def first_refusal(error: ValidationError) -> DesignError:
    detail = error.errors(include_url=False)[0]
    place: Place = detail["loc"]
    context: dict[str, Any] = detail.get("ctx", {})
    inner = context.get("error")
    if isinstance(inner, DesignError):
        return DesignError(inner.cause, place + inner.place)
    match detail["type"]:
        case "greater_than_equal" if context["ge"] == 0:
            cause = "must not be negative"
        case "too_long":
            cause = f"has more than the limit of {context['max_length']:,} entries"
        case "less_than_equal":
            cause = f"is over the limit of {context['le']:,.0f}"
        case "literal_error":
            choices = context["expected"].replace("'", "").replace(" or ", ", ").split(", ")
            cause = f"{quoted(detail['input'])} is not one of {', '.join(choices)}"
            cause += nearest(str(detail["input"]), choices)
        case kind:
            cause = _EXPECTED.get(kind) or detail["msg"].replace("Input should", "must")
    return DesignError(cause, place)
