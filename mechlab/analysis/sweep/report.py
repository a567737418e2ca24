"""A sweep in a sentence, and as JSON."""

from typing import Any

from mechlab.analysis.sweep.grid import Cell, Sweep
from mechlab.analysis.sweep.results import RESULTS
from mechlab.engine.events import verdict


def sweep_sentence(found: Sweep, result: str) -> str:
    shown, measure, best = found.results[result], RESULTS[result], found.best(result)
    now = f"({measure.text(found.now[result])} now)"
    if shown.min() == shown.max():
        sentences = [f"{measure.label}: {measure.text(shown[best])} in every cell {now}."]
    else:
        sentences = [f"{measure.label}: at best {measure.text(shown[best])} {now}, with {found.text(best)}."]
    unharmed, heavy = found.unharmed, found.overweight
    if heavy.all():
        sentences.append("Every cell is over the weight limit.")
    if not (unharmed & (~heavy | heavy.all())).any():
        which = "No cell within the weight limit" if unharmed.any() else "No cell"
        sentences.append(f"{which} stays unharmed; in the best one, {verdict(found.timeline(best))}.")
    return " ".join(sentences)


def sweep_json(found: Sweep, result: str, chosen: Cell) -> dict[str, Any]:
    def entry(cell: Cell) -> dict[str, Any]:
        return {
            "cell": cell,
            "values": {knob.key: value for knob, value in found.settings(cell)},
            "results": {key: float(values[cell]) for key, values in found.results.items()},
            "overweight": bool(found.overweight[cell]),
        }

    return {
        "scenario": found.scenario.name,
        "result": result,
        "sentence": sweep_sentence(found, result),
        "axes": [
            {"key": axis.knob.key, "label": axis.knob.label, "now": axis.knob.now, "values": axis.values.tolist()}
            for axis in found.axes
        ],
        "results": {key: values.tolist() for key, values in found.results.items()},
        "overweight": found.overweight.tolist(),
        "now": found.now,
        "best": entry(found.best(result)),
        "chosen": entry(chosen),
    }
