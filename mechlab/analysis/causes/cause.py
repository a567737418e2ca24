"""One line of an explanation, and what an explanation is about."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mechlab.engine.events import Event

_MOST = 8


class Focus(NamedTuple):
    """The "core" or "part" of that id, the "sector" of that name, or the "pool"."""

    sort: str = "pool"
    name: str = ""

    @classmethod
    def of(cls, event: Event) -> Focus:
        if event.topic == "core" and event.rule != "P6":
            return cls("core", event.part or "")
        return cls("part", event.part) if event.part else cls("sector", event.sector) if event.sector else cls()


class Cause(NamedTuple):
    text: str
    figure: str = ""
    tone: Literal["", "heading", "heat", "cool", "remedy"] = ""
    leads_to: tuple[Focus, int] | None = None  # what explains it in its turn, and on which turn


def first_few(lines: Sequence[Cause], others: str) -> list[Cause]:
    if len(lines) <= _MOST:
        return list(lines)
    return [*lines[: _MOST - 1], Cause(f"and {len(lines) - _MOST + 1:,} {others}")]
