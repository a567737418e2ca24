"""A timeline as CSV: a row for each turn, for spreadsheets."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mechlab.engine.arrays import Array
from mechlab.engine.core import BANDS
from mechlab.engine.timeline import Timeline
from mechlab.files.timeline_json import TOTALS
from mechlab.model.parts import CONDITIONS

_BLOCK = 256
_DIGITS = 6

# Headings, their figures as [turns, headings], and the words that the figures stand for, if any.
_Columns = tuple[list[str], Array, Sequence[str] | None]


def timeline_csv(timeline: Timeline) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads names that are not Latin."""
    groups = list(_columns(timeline, ""))
    if timeline.rival:
        groups += _columns(timeline.rival, "rival ")
    events: dict[int, list[str]] = {}
    for prefix, side in (("", timeline), ("Rival: ", timeline.rival)):
        for event in side.events if side else ():
            events.setdefault(event.turn, []).append(prefix + event.text)
    buffer = io.BytesIO()
    text = io.TextIOWrapper(buffer, "utf-8-sig", newline="")
    writer = csv.writer(text)
    # Every cell that holds a user's name starts with a word of ours, so that no spreadsheet takes it for a formula.
    writer.writerow(["turn", *(heading for headings, _, _ in groups for heading in headings), "events"])
    for first in range(0, len(timeline), _BLOCK):
        block = np.hstack([_cells(values[first : first + _BLOCK], words) for _, values, words in groups])
        for turn, row in enumerate(block.tolist(), first + 1):
            writer.writerow([turn, *row, "; ".join(events.get(turn, ()))])
    text.flush()
    return buffer.getvalue()


def _columns(timeline: Timeline, prefix: str) -> Iterator[_Columns]:
    for name in (*TOTALS, "stored"):
        yield [prefix + name], getattr(timeline, name)[:, None], None
    for names, fields in (
        (timeline.core_ids, ("kelvin", "band", "scram_available", "shut_down")),
        (timeline.sector_names, ("stress",)),
        (timeline.part_ids, ("heat", "residual", "working", "condition")),
        (timeline.crew_ids, ("radiation",)),
    ):
        for field in fields if names else ():
            words = {"band": BANDS, "condition": CONDITIONS}.get(field)
            yield [f"{prefix}{field}: {name}" for name in names], getattr(timeline, field), words
    for name, left in timeline.cargo.items():
        yield [f"{prefix}cargo: {name}"], left[:, None], None


def _cells(values: Array, words: Sequence[str] | None) -> Any:
    if words:
        return np.array(words, object)[values]
    rounded = values.astype(float).round(_DIGITS)
    distinct, places = np.unique(rounded, return_inverse=True)
    return np.array([f"{figure + 0:.15g}" for figure in distinct.tolist()], object)[places]
