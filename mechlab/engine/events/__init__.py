"""The notable things in a timeline, in plain words. Worked out afterwards, so that playing costs little."""

from __future__ import annotations

from collections.abc import Hashable
from operator import itemgetter
from typing import TYPE_CHECKING

from mechlab.engine.events import from_log, from_record
from mechlab.engine.events.event import Event, Severity, Told, Topic
from mechlab.engine.wording import counted

if TYPE_CHECKING:
    from mechlab.engine.timeline import Timeline

__all__ = ["Event", "Severity", "Topic", "describe", "every_event", "verdict"]


def _in_order(timeline: Timeline) -> list[Told]:
    labels = timeline.design.labels()
    return sorted((*from_log.tell(timeline, labels), *from_record.tell(timeline, labels)), key=itemgetter(0))


def every_event(timeline: Timeline) -> list[Event]:
    """In the order in which they happened, each repeat on its own turn."""
    return [told.event for told in _in_order(timeline)]


def describe(timeline: Timeline) -> list[Event]:
    """In the order in which they happened. What happens over and over is told once, with how long it goes on."""
    streaks: list[list[Event]] = []
    latest: dict[Hashable, list[Event]] = {}
    for _, event, likeness, gap in _in_order(timeline):
        streak = latest.get(likeness)
        if likeness is None or streak is None or event.turn - streak[-1].turn > gap:
            streak = latest[likeness] = []
            streaks.append(streak)
        streak.append(event)
    return [streak[0] if len(streak) == 1 else _as_one(streak) for streak in streaks]


def _as_one(streak: list[Event]) -> Event:
    first, last = streak[0], streak[-1]
    again = (
        f"again on turn {last.turn}" if len(streak) == 2 else f"{len(streak) - 1:,} more times up to turn {last.turn}"
    )
    return first._replace(detail=f"{first.detail}; {again}" if first.detail else f"and {again}")


def _shots_refused(timeline: Timeline) -> bool:
    results = (result for turn in timeline.results.values() for result in turn)
    return any(result.refusal and result.cue.order.do == "fire" for result in results)


def verdict(timeline: Timeline) -> str:
    """The timeline in a sentence: how its duel ends, its first harm and any explosion, or else any shots refused."""
    harms = [event for event in timeline.events if event.severity == "harm"]
    explosions = [event for event in harms if event.summary.endswith(from_log.EXPLODES)]
    won = [event for event in timeline.events[-1:] if event.rule == "F1" and timeline.winner]
    clauses = [f"{event.summary} on turn {event.turn}" for event in dict.fromkeys((*won, *harms[:1], *explosions[:1]))]
    if not harms:
        start = "Unharmed" if timeline.outcome == "unharmed" else "No new harm"
        clauses.append(f"{start} for {counted(len(timeline), 'turn')}")
        if not timeline.damage_dealt.any() and _shots_refused(timeline):
            clauses[-1] += ", but its shots are refused"
    if timeline.rival is not None and not won:
        clauses.append("the duel is undecided")
    return "; ".join(clauses)
