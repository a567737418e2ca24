"""The figures by which timelines are compared."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from mechlab.engine.core import BANDS
from mechlab.engine.events import verdict
from mechlab.engine.timeline import Timeline
from mechlab.engine.wording import number, stress_text


class Score(NamedTuple):
    text: str
    merit: float | None = None  # higher is better; None if neither way is


def scorecard(timeline: Timeline) -> dict[str, Score]:
    """Peaks are the highest at any moment of a turn. Turns in a band go by the hottest core at the turn's end."""
    damage, stress = timeline.damage_dealt.sum(), timeline.peak_stress.max(initial=0)
    orders, radiation = timeline.power_orders.sum(), timeline.radiation[-1].sum()
    card = {
        "First harm": Score(
            f"turn {timeline.first_harm}" if timeline.first_harm else "none", timeline.first_harm or inf
        ),
        "Damage dealt": Score(number(damage), damage),
        "Peak stress": Score(stress_text(stress), -stress),
    }
    if timeline.core_ids:
        kelvin, hottest = timeline.peak_kelvin.max(), timeline.band.max(1)
        card["Peak core temperature"] = Score(f"{kelvin:,.0f} K", -kelvin)
        turns = " / ".join(f"{(hottest == band).sum():,}" for band in range(len(BANDS)))
        card[f"Turns {' / '.join(BANDS)}"] = Score(turns)
        card["Power Orders"] = Score(number(orders), orders)
        card["Radiation"] = Score(number(radiation), -radiation)
    signature = timeline.dissipated.max()
    return card | {"Peak signature": Score(number(signature), -signature), "Verdict": Score(verdict(timeline))}


def best(scores: Sequence[Score | None]) -> list[bool]:
    """Which of them lead; none if all are level."""
    merits = [None if score is None or score.merit is None else round(float(score.merit), 6) for score in scores]
    known = {merit for merit in merits if merit is not None}
    return [len(known) > 1 and merit == max(known) for merit in merits]
