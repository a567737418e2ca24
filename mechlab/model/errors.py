"""Refusals: what is wrong with a design, and where."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import nlargest
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

if TYPE_CHECKING:
    from pydantic import ValidationError

Place = tuple[str | int, ...]

_MOST_LISTED = 15
_LONGEST_NAME = 60
_MOST_STEPS = 12
_SHORTLIST = 100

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
        steps = [f"[{step}]" if isinstance(step, int) else f".{_shortened(step)}" for step in place]
        if len(steps) > _MOST_STEPS:
            steps[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = ["…"]
        path = "".join(steps).removeprefix(".")
        super().__init__(f"{path}: {cause}" if path else cause)
        self.cause = cause
        self.place = place


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NAME else text[:_LONGEST_NAME] + "…"


def quoted(value: object) -> str:
    return f'"{_shortened(str(value))}"'


def some(names: Iterable[str]) -> str:
    """A list for a sentence, cut short if it is long."""
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _MOST_LISTED
    return ", ".join(map(quoted, distinct[:_MOST_LISTED])) + (f" and {more:,} more" if more > 0 else "")


def closest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """Compares only the starts of names, and in full only the few that share most pairs of letters with this one."""
    from difflib import get_close_matches  # Slow to import, and only a refusal needs it.

    def start(text: str) -> str:
        return normalize("NFKD", text[:_LONGEST_NAME]).casefold()

    wanted = start(name)
    by_start = {start(other): other for other in known}
    pairs = {wanted[index : index + 2] for index in range(len(wanted))}
    likely = nlargest(
        _SHORTLIST,
        by_start,
        key=lambda other: sum(map(other.__contains__, pairs)) - abs(len(other) - len(wanted)) / 2,
    )
    matches = get_close_matches(wanted, likely, 1, likeness)
    return by_start[matches[0]] if matches else None


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence to append that suggests the closest known name, or nothing if none is close."""
    match = closest(name, known)
    return "" if match is None else f"; did you mean {quoted(match)}?"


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
        case "greater_than_equal":
            cause = f"must be at least {context['ge']:,.0f}"
        case "too_long":
            cause = f"has more than the limit of {context['max_length']:,} entries"
        case "less_than_equal":
            cause = f"is over the limit of {context['le']:,.0f}"
        case "literal_error":
            choices = context["expected"].replace("'", "").replace(" or ", ", ").split(", ")
            cause = f"{quoted(detail['input'])} is not one of {', '.join(choices)}"
            cause += nearest(str(detail["input"]), choices)
        case "string_too_short" if place[-1:] == ("[key]",):
            place, cause = place[:-2], "has an empty name"
        case "float_type" | "int_type" | "bool_type" as kind if isinstance(detail["input"], str):
            cause = f"{_EXPECTED[kind]}, not the text {quoted(detail['input'])}"
        case kind:
            cause = _EXPECTED.get(kind) or detail["msg"].replace("Input should", "must")
    return DesignError(cause, place)
