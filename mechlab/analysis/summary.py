"""A design and how it fares, in a few lines to paste into a chat."""

from collections import defaultdict

from mechlab.analysis.checks import build_checks, tech_level
from mechlab.analysis.figures import figures
from mechlab.engine.events import verdict
from mechlab.engine.timeline import Progress, simulate
from mechlab.engine.wording import number, stress_text
from mechlab.model.design import Design, Scenario
from mechlab.model.parts import COOLING_KINDS

_GROUPS = {
    "Power": ("energy",),
    "Cooling": (*COOLING_KINDS, "overdrive"),
    "Weapons": ("weapon",),
    "Defence": ("shield", "armor"),
    "Movement": ("movement",),
}
# With these, the summary stays within the 2,000 characters of a chat message.
_MOST_TYPES = 5
_LONGEST_LINE = 200


def chat_summary(design: Design, scenario: Scenario, progress: Progress | None = None) -> str:
    found = figures(design, scenario.loadout)
    timeline = simulate(design, scenario, progress)
    broken = sorted({check.rule for check in build_checks(design) if check.illegal})
    legality = f"not legal ({', '.join(broken)})" if broken else "legal"
    results = [f"{number(timeline.damage_dealt.sum())} damage dealt"]
    results.append(f"peak stress {stress_text(timeline.peak_stress.max(initial=0))}")
    if timeline.core_ids:
        results.append(f"peak core {timeline.peak_kelvin.max():,.0f} K")
    lines = [
        f"{design.name}: {number(found.tons.total, 2)} t, size {design.size}, {tech_level(design)} tech, {legality}",
        *(f"{label}: {fitted}" for label, kinds in _GROUPS.items() if (fitted := _fitted(design, kinds))),
        (f"{scenario.loadout}: " if scenario.loadout else "")
        + f"draws {number(found.draw.total)} of {number(found.supply.total)} energy, "
        f"Total Flux {number(found.total_flux.total)} against peak heat {number(found.peak_heat.total)}, "
        f"{number(found.speed, 0)} km/h",
        f"{scenario.name}: {verdict(timeline)}",
        ", ".join(results),
    ]
    return "\n".join(map(_one_line, lines))


def _fitted(design: Design, kinds: tuple[str, ...]) -> str:
    types = design.types()
    amounts: dict[str, float] = defaultdict(float)
    for part in design.parts:
        if types[part.id].kind in kinds:
            amounts[part.type] += part.amount
    listed = [name if amount == 1 else f"{name} ×{number(amount, 2)}" for name, amount in amounts.items()]
    more = len(listed) - _MOST_TYPES
    return ", ".join(listed[:_MOST_TYPES]) + (f" and {more} more" if more > 0 else "")


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_LINE else text[: _LONGEST_LINE - 1] + "…"
