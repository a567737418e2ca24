"""A risk assessment in a sentence, and as JSON."""

from typing import Any

from mechlab.analysis.risk.assess import Risk
from mechlab.analysis.risk.fans import PERCENTILES, Fan
from mechlab.engine.events import verdict
from mechlab.engine.timeline import Progress, simulate

_WORSE = {"instability": "instability", "scram": "a SCRAM", "explosion": "an explosion"}


def risk_sentence(risk: Risk, progress: Progress | None = None) -> str:
    if not risk.is_random:
        told = verdict(simulate(risk.design, risk.scenario, progress))
        return f"Nothing in this scenario is left to chance, so it always ends the same way: {told}."
    harm, turns = risk.odds["harm"][-1], risk.scenario.turns
    if not harm.share:
        return f"No harm in any of {risk.runs:,} runs: the odds of harm by turn {turns:,} are {harm.margin_text}."
    sentences = [f"Harmed by turn {turns:,} in {harm.text} of {risk.runs:,} runs ({harm.margin_text})."]
    if worse := [f"{name} in {odds.text}" for key, name in _WORSE.items() if (odds := risk.odds[key][-1]).share]:
        sentences.append(f"There is {' and '.join(filter(None, [', '.join(worse[:-1]), worse[-1]]))}.")
    if risk.first_failures:
        part, odds = risk.first_failures[0]
        sentences.append(f"{risk.design.labels()[part]} is likeliest to fail first ({odds.text}).")
    return " ".join(sentences)


def risk_json(risk: Risk) -> dict[str, Any]:
    return {
        "scenario": risk.scenario.name,
        "turns": risk.scenario.turns,
        "runs": risk.runs,
        "seed": risk.seed,
        "random": risk.is_random,
        "sentence": risk_sentence(risk),
        "odds": {key: [odds._asdict() for odds in by_turn] for key, by_turn in risk.odds.items()},
        "first_failures": [{"part": part, **odds._asdict()} for part, odds in risk.first_failures],
        "kelvin": {core: _fan(fan) for core, fan in risk.kelvin.items()},
        "stress": {sector: _fan(fan) for sector, fan in risk.stress.items()},
        "worst_stress": _fan(risk.worst_stress),
        "worst_run": risk.worst_run,
        "median_run": risk.median_run,
    }


def _fan(fan: Fan) -> dict[str, list[float]]:
    return {
        **{f"p{which}": fan.percentile(which).round(9).tolist() for which in PERCENTILES},
        "step": fan.step.tolist(),
    }
