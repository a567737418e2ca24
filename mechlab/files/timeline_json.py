"""A timeline as the JSON that `mechlab simulate --json` prints."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from pydantic_core import to_json

from mechlab.engine.arrays import Array
from mechlab.engine.core import BANDS
from mechlab.engine.events import every_event
from mechlab.engine.timeline import Timeline
from mechlab.model.parts import CONDITIONS

_FIGURES = ("supply", "total_flux", "pool", "speed", "generated", "dissipated", "annihilated", "damage_dealt")
_FLAGS = ("unstable", "overdrive", "steam_screen")
TOTALS = (*_FIGURES, "power_orders", *_FLAGS)
_CELLS = 20_000  # figures written at a time


def _words(values: Sequence[object]) -> Array:
    return np.array([to_json(value) for value in values], object)


_TRUTH, _CONDITIONS, _BANDS = _words((False, True)), _words(CONDITIONS), _words(BANDS)


def timeline_json(timeline: Timeline) -> Iterator[bytes]:
    """The text in pieces, so that a long timeline is never held whole.

    All turns have the same keys, so each is one template filled in: twice as fast as dumping a dict for each part.
    """
    yield b'{"outcome":' + to_json(timeline.outcome) + b',"turns":['
    events: dict[int, list[dict[str, Any]]] = {}
    for event in every_event(timeline):
        turn, _, rule, severity, _, _, _, part, sector = event
        entry = {"rule": rule, "text": event.text, "severity": severity, "part": part, "sector": sector}
        events.setdefault(turn, []).append(entry)
    template = _template(timeline)
    block = _CELLS // template.count(b"%s") + 1
    for first in range(0, len(timeline), block):
        rows = enumerate(_cells(timeline, slice(first, first + block)).tolist(), first + 1)
        turns = [template % (turn, *row, to_json(events[turn]) if turn in events else b"[]") for turn, row in rows]
        yield (b"," if first else b"") + b",".join(turns)
    yield b"]"
    if timeline.rival is not None:
        yield b',"winner":' + to_json(timeline.winner) + b',"rival":'
        yield from timeline_json(timeline.rival)
    yield b"}"


def _template(timeline: Timeline) -> bytes:
    def slots(*keys: str) -> bytes:
        return ",".join(f'"{key}":%s' for key in keys).encode()

    def each(names: Sequence[str], *keys: str) -> bytes:
        value = b":{" + slots(*keys) + b"}" if keys else b":%s"
        return b"{" + b",".join([to_json(name).replace(b"%", b"%%") + value for name in names]) + b"}"

    return b"".join(
        (
            b'{"turn":%d,' + slots(*TOTALS),
            b',"parts":' + each(timeline.part_ids, "heat", "residual", "working", "condition"),
            b',"sectors":' + each(timeline.sector_names, "stress"),
            b',"crew":' + each(timeline.crew_ids, "radiation"),
            b',"cores":' + each(timeline.core_ids, "kelvin", "band", "scram_available", "shut_down"),
            b',"cargo":' + each(list(timeline.cargo)),
            b',"events":%s}',
        )
    )


def _cells(timeline: Timeline, turns: slice) -> Array:
    """For each of those turns, the texts that fill the template between its number and its events."""

    def numbers(*columns: Array, kind: type = float) -> Array:
        table: Array = np.column_stack([column[turns] for column in columns]).astype(kind)
        texts = to_json(table.ravel().tolist())[1:-1].split(b",")
        return np.fromiter(texts, object, table.size).reshape(table.shape)

    def words(texts: Array, column: Array) -> Array:
        result: Array = texts.take(column[turns])
        return result

    def dealt(*columns: Array) -> Array:
        """One from each in turn."""
        return np.stack(columns, 2).reshape(len(columns[0]), -1)

    t = timeline
    parts = numbers(t.heat), numbers(t.residual), words(_TRUTH, t.working), words(_CONDITIONS, t.condition)
    flags = words(_TRUTH, t.scram_available), words(_TRUTH, t.shut_down)
    return np.column_stack(
        (
            numbers(*(getattr(t, name) for name in _FIGURES)),
            numbers(t.power_orders, kind=int),
            *(words(_TRUTH, getattr(t, name)) for name in _FLAGS),
            dealt(*parts),
            numbers(t.stress),
            numbers(t.radiation, kind=int),
            dealt(numbers(t.kelvin, kind=int), words(_BANDS, t.band), *flags),
            *map(numbers, t.cargo.values()),
        )
    )
