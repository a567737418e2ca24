"""A plan in words and as JSON."""

from collections import Counter

import numpy as np

from mechlab.analysis.planner.brief import FREEDOMS, GROUPS
from mechlab.analysis.planner.levers import freedoms
from mechlab.analysis.planner.result import Plan
from mechlab.analysis.planner.router import HAIR
from mechlab.analysis.planner.score import score
from mechlab.engine.events import Event, every_event, verdict
from mechlab.engine.state import DAMAGED
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import counted, number, order_text
from mechlab.model.orders import ROUTING_ORDERS
from mechlab.model.parts import THRESHOLDS


def _achievement(goal: str, timeline: Timeline) -> str:
    if goal == "power-orders":
        return f"completes {counted(timeline.power_orders.sum(), 'Power Order')}"
    if goal == "signature":
        return f"sheds {number(timeline.dissipated.sum())} heat in all"
    return f"deals {number(timeline.damage_dealt.sum())} damage"


def _ending(plan: Plan, timeline: Timeline) -> str:
    turn, accepts = score(plan.brief, timeline).endures + 1, plan.brief.accept_damaged
    if timeline.outcome == "unharmed":
        return f"is unharmed for {counted(len(timeline), 'turn')}"
    if turn > timeline.scenario.turns:
        return "comes to no worse than damaged parts" if accepts else "comes to no new harm"
    harm = f"comes to {'worse than damaged parts' if accepts else 'harm'} on turn {turn:,}"
    if timeline.outcome != "exploded":
        return harm
    return f"explodes on turn {turn:,}" if turn == len(timeline) else f"{harm}, then explodes on turn {len(timeline):,}"


def _story(plan: Plan, timeline: Timeline) -> str:
    return f"{_achievement(plan.brief.goal, timeline)} and {_ending(plan, timeline)}"


def plan_sentence(plan: Plan) -> str:
    failure = "" if plan.met else "No plan was found that avoids harm. "
    if not plan.improved:
        return f"{failure}Nothing found beats your own plan, which {_story(plan, plan.own)}."
    found = f"The {'' if plan.met else 'best '}plan {_story(plan, plan.timeline)}."
    return f"{failure}{found} Your own {_story(plan, plan.own)}."


def binds(plan: Plan) -> list[str]:
    """What stands in the way of the goal, and what the planner could be allowed to do about it."""
    if plan.met:
        return _why_nothing_gained(plan)
    turn, accepts = plan.score.endures + 1, plan.brief.accept_damaged
    harms = [event for event in every_event(plan.timeline) if event.turn == turn and event.severity == "harm"]
    if not harms:
        return []
    at_worst = plan.timeline.condition[turn - 1] > DAMAGED
    rows = plan.timeline.rig.part_row
    event = next((one for one in harms if one.rule != "S2" or not accepts or at_worst[rows[one.part or ""]]), harms[0])
    lines = [f"{event.text}. {_cause(plan.timeline, event)}"]
    unused = [name for name in FREEDOMS if name in freedoms(plan.own.design) and name not in plan.brief.allow]
    unused = [name for name in unused if name != "overdrive" and (event.topic == "core" or name not in GROUPS["core"])]
    hints = [FREEDOMS[name][0].lower() + FREEDOMS[name][1:] for name in unused]
    hints += ["hold your shots"] * plan.brief.keep_shots
    hints += ["accept damaged parts"] * (event.rule == "S2" and not accepts and not at_worst.any())
    return lines + [f"The planner was not allowed to: {'; '.join(hints)}."] * bool(hints)


def _cause(timeline: Timeline, event: Event) -> str:
    at = event.turn - 1
    if event.topic == "core" and not timeline.unstable[at]:
        return "Core cooling binds: the core gains more HEAT than it gets COOL."
    if event.rule == "S2" and event.sector and event.part:
        sector, row = timeline.rig.sector_row[event.sector], timeline.rig.part_row[event.part]
        reached = (timeline.opening_condition if event.step == 1 else timeline.condition)[at, row]
        wear = timeline.stress[at, sector] - timeline.sector_residual[at, sector]
        if wear + HAIR > THRESHOLDS[timeline.rig.types[row].tech][reached - 1]:
            return f"Damage binds: {event.sector} cannot bear it even with no heat, and needs armor or sturdier parts."
        at = max(at - (event.step == 1), 0)
    elif not timeline.unstable[at]:
        return "The scenario's own orders bind."
    if timeline.pool_before[at] > HAIR or timeline.pool[at] > HAIR:
        return f"Sinks and vents bind: they are full, and shed {number(timeline.dissipated[at])} heat a turn."
    return f"Total Flux binds: it carries {number(timeline.total_flux[at])} heat a turn, and leaves the rest behind."


def _why_nothing_gained(plan: Plan) -> list[str]:
    timeline, goal = plan.timeline, plan.brief.goal
    if goal == "power-orders" and not timeline.power_orders.any():
        if not timeline.core_ids:
            return ["Power Orders need a reactor with a core, and the core track."]
        if not any(member.operator and member.station for member in timeline.design.crew):
            return ["Power Orders need an operator at a station."]
        return ["On no turn is a reactor running with its core nominal, an operator stationed and no raid on."]
    if goal == "damage" and not timeline.damage_dealt.any() and not plan.brief.keep_shots:
        guns = np.flatnonzero(timeline.rig.scaled("damage"))
        if not len(guns):
            return ["The mech has no weapon."]
        if not timeline.working[:, guns].any():
            return ["No weapon works on any turn: each is switched off, unpowered, booting or out."]
        return ["Every shot would harm the mech, or lacks ammunition."]
    return []


def turn_orders(timeline: Timeline, turn: int) -> str:
    """What the player does on that turn, other than routing."""
    labels = timeline.design.labels()
    shots: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for result in timeline.results.get(turn, ()):
        order = result.cue.order
        if order.do == "fire":
            shots[labels[order.part or ""]] += round(result.done)
        elif result.done and order.kind.side == "player" and order.do not in ROUTING_ORDERS:
            others[order_text(order, labels)] += 1
    fired, done = ([text + f" ×{times}" * (times > 1) for text, times in (+one).items()] for one in (shots, others))
    return "; ".join([*done, *[f"Fire {', '.join(fired)}"] * bool(fired)]) or "Hold fire"


def plan_json(plan: Plan) -> dict[str, object]:
    def summary(timeline: Timeline) -> dict[str, object]:
        return {
            "outcome": timeline.outcome,
            "verdict": verdict(timeline),
            "first_harm": timeline.first_harm,
            "damage_dealt": float(timeline.damage_dealt.sum()),
            "power_orders": int(timeline.power_orders.sum()),
            "signature": float(timeline.dissipated.sum()),
        }

    return {
        "sentence": plan_sentence(plan),
        "goal": plan.brief.goal,
        "met": plan.met,
        "improved": plan.improved,
        "binds": binds(plan),
        "plan": summary(plan.timeline),
        "own": summary(plan.own),
        "orders": [order.model_dump(exclude_defaults=True) for order in plan.scenario.orders],
    }
