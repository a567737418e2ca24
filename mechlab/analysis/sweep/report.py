"""A sweep in a sentence, and as JSON."""

from typing import Any

import numpy as np

from mechlab.analysis.sweep.grid import Cell, Sweep
from mechlab.analysis.sweep.results import RESULTS
from mechlab.engine.events import verdict
from mechlab.engine.timeline import Progress


def sweep_sentence(found: Sweep, result: str, progress: Progress | None = None) -> str:
    """If no cell gets through, this plays the best one to say what goes wrong in it."""
    shown, measure, best = found.results[result], RESULTS[result], found.best(result)
    now = f"({measure.text(found.now[result])} now)"
    if shown.min() == shown.max():
        sentences = [f"{measure.label}: {measure.text(shown[best])} in every cell {now}."]
    else:
        sentences = [f"{measure.label}: at best {measure.text(shown[best])} {now}, with {found.text(best)}."]
    faults = found.faults
    sentences += [f"Every cell is {fault}." for fault, cells in faults.items() if cells.all()]
    ruled_out = {fault: cells for fault, cells in faults.items() if (cells & found.unharmed).any() and not cells.all()}
    if not found.unharmed.any():
        sentences.append(f"No cell stays unharmed; in the best one, {verdict(found.timeline(best, progress))}.")
    elif ruled_out and np.any(list(ruled_out.values()), 0)[found.unharmed].all():
        sentences.append(f"Every cell that stays unharmed is {' or '.join(ruled_out)}.")
    return " ".join(sentences)


def sweep_json(found: Sweep, result: str, chosen: Cell) -> dict[str, Any]:
    def entry(cell: Cell) -> dict[str, Any]:
        return {
            "cell": cell,
            "values": {knob.key: value for knob, value in found.settings(cell)},
            "results": {key: float(values[cell]) for key, values in found.results.items()},
            "overweight": bool(found.overweight[cell]),
            "underpowered": bool(found.underpowered[cell]),
        }

    return {
        "scenario": found.scenario.name,
        "seed": found.scenario.seed,
        "result": result,
        "sentence": sweep_sentence(found, result),
        "axes": [
            {"key": axis.knob.key, "label": axis.knob.label, "now": axis.knob.now, "values": axis.values.tolist()}
            for axis in found.axes
        ],
        "results": {key: values.tolist() for key, values in found.results.items()},
        "overweight": found.overweight.tolist(),
        "underpowered": found.underpowered.tolist(),
        "now": found.now,
        "best": entry(found.best(result)),
        "chosen": entry(chosen),
    }
