"""Every feature as a Python call."""

import numpy as np

import mechlab
from mechlab.analysis import optimiser, planner, risk, sweep
from mechlab.analysis.causes import Focus, causes
from mechlab.analysis.checks import build_checks
from mechlab.analysis.heat_checks import examine
from mechlab.files.sheet import design_from_sheet, sheet_text
from mechlab.files.timeline_csv import timeline_csv
from mechlab.files.timeline_json import timeline_json
from tests.benchmarks.measure import RUNS, in_process


def variation(design, runs):
    """Each run has its own amount, from half to one and a half times, of every coolant, sink and vent."""
    dice, types = np.random.default_rng(0), design.types()
    cooling = [part for part in design.parts if types[part.id].kind in ("coolant", "sink", "vent")]
    return mechlab.Variation(runs, amounts={part.id: part.amount * dice.uniform(0.5, 1.5, runs) for part in cooling})


def figures(subject, wanted):
    design, runs, scenario = subject.design, subject.runs, subject.design.scenario()
    timeline, text, sheet = mechlab.simulate(design), mechlab.dumps(design), sheet_text(design)[0]
    varied, under_fire = variation(design, runs), risk.under_enemy_fire(design, scenario)
    knobs = [sweep.find_knob(design, scenario, key) for key in (f"part:{subject.vent}", "rule:full_share")]
    axes = [knobs[0].axis(0.1, 10, subject.cells), knobs[1].axis(0.01, 1, 100)]
    batches = {
        "batch": (lambda: mechlab.simulate_batch(design, scenario, varied), runs * scenario.turns),
        "risk": (lambda: risk.assess_risk(design, under_fire, runs), 0),
        "sweep": (lambda: sweep.sweep(design, scenario, axes), 0),
    }
    others = {
        "load": (lambda: mechlab.loads(text), 0),
        "save": (lambda: mechlab.dumps(design), 0),
        "simulate": (lambda: mechlab.simulate(design), len(timeline)),
        "simulate to JSON": (lambda: b"".join(timeline_json(mechlab.simulate(design))), len(timeline)),
        "why": (lambda: causes(timeline, Focus("sector", design.sectors[0].name), len(timeline)), 0),
        "check": (lambda: (build_checks(design), examine(design)), 0),
        "CSV": (lambda: timeline_csv(mechlab.simulate(design)), 0),
        "sheet out": (lambda: sheet_text(design), 0),
        "sheet in": (lambda: design_from_sheet(sheet), 0),
        "plan": (lambda: planner.find_plan(design), 0),
        "optimise": (lambda: optimiser.optimise(design), 0),
    }
    for feature, (work, turns) in (batches if runs > RUNS else others | batches).items():
        if wanted(feature):
            yield in_process(feature, work, turns)
