"""Sweep: one or two figures of a design, tried over a range against a result."""

from mechlab.analysis.sweep.grid import MAX_CELLS, Cell, Sweep, sweep
from mechlab.analysis.sweep.knobs import DEFAULT_STEPS, MAX_STEPS, Axis, Knob, find_knob, knobs
from mechlab.analysis.sweep.report import sweep_json, sweep_sentence
from mechlab.analysis.sweep.results import DEFAULT_RESULT, RESULTS

__all__ = [
    "DEFAULT_RESULT",
    "DEFAULT_STEPS",
    "MAX_CELLS",
    "MAX_STEPS",
    "RESULTS",
    "Axis",
    "Cell",
    "Knob",
    "Sweep",
    "find_knob",
    "knobs",
    "sweep",
    "sweep_json",
    "sweep_sentence",
]
