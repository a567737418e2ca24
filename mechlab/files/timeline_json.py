"""A timeline as the JSON that `mechlab simulate --json` prints."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from mechlab.engine.core import BANDS
from mechlab.engine.events import every_event
from mechlab.engine.timeline import Timeline
from mechlab.model.parts import CONDITIONS

TOTALS = (
    *("supply", "total_flux", "pool", "speed", "generated", "dissipated", "annihilated", "damage_dealt"),
    *("power_orders", "unstable", "overdrive", "steam_screen"),
)
_BLOCK = 256


def timeline_json(timeline: Timeline) -> Iterator[bytes]:
    """The text in pieces, so that a long timeline is never held whole."""
    yield b'{"outcome":' + to_json(timeline.outcome) + b',"turns":['
    events: dict[int, list[dict[str, Any]]] = {}
    for event in every_event(timeline):
        entry = {"rule": event.rule, "text": event.text, "severity": event.severity}
        events.setdefault(event.turn, []).append({**entry, "part": event.part, "sector": event.sector})
    for first in range(0, len(timeline), _BLOCK):
        yield (b"," if first else b"") + to_json(_turns(timeline, slice(first, first + _BLOCK), events))[1:-1]
    yield b"]"
    if timeline.rival is not None:
        yield b',"winner":' + to_json(timeline.winner) + b',"rival":'
        yield from timeline_json(timeline.rival)
    yield b"}"


def _turns(timeline: Timeline, turns: slice, events: dict[int, list[dict[str, Any]]]) -> list[dict[str, Any]]:
    def rows(*names: str) -> Iterator[Any]:
        return zip(*(getattr(timeline, name)[turns].tolist() for name in names), strict=True)

    result = [dict(zip(("turn", *TOTALS), row, strict=True)) for row in rows("turns", *TOTALS)]
    for entry, row in zip(result, rows("heat", "residual", "working", "condition"), strict=True):
        entry["power_orders"] = int(entry["power_orders"])
        entry["parts"] = {
            part: {"heat": heat, "residual": residual, "working": working, "condition": CONDITIONS[condition]}
            for part, heat, residual, working, condition in zip(timeline.part_ids, *row, strict=True)
        }
    for entry, (stresses, doses) in zip(result, rows("stress", "radiation"), strict=True):
        entry["sectors"] = {name: {"stress": n} for name, n in zip(timeline.sector_names, stresses, strict=True)}
        entry["crew"] = {name: {"radiation": int(n)} for name, n in zip(timeline.crew_ids, doses, strict=True)}
    for entry, row in zip(result, rows("kelvin", "band", "scram_available", "shut_down"), strict=True):
        entry["cores"] = {
            core: {"kelvin": int(kelvin), "band": BANDS[band], "scram_available": ready, "shut_down": down}
            for core, kelvin, band, ready, down in zip(timeline.core_ids, *row, strict=True)
        }
    cargo = {name: left[turns].tolist() for name, left in timeline.cargo.items()}
    for index, entry in enumerate(result):
        entry["cargo"] = {name: left[index] for name, left in cargo.items()}
        entry["events"] = events.get(entry["turn"], [])
    return result
