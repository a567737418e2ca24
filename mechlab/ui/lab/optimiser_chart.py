"""The trade-off of tons of cooling against turns endured."""

from collections.abc import Sequence

import numpy as np

from mechlab.analysis.optimiser import Offer, Result
from mechlab.engine.wording import counted, number
from mechlab.ui.plots.chart import Band, Chart, Fan, Level, Series, round_up
from mechlab.ui.theme import Theme

_SCRAM_HEIGHT = 1.1  # of the goal's turns: where an offer that also survives a SCRAM is drawn


def height(result: Result, offer: Offer) -> float:
    return result.turns * _SCRAM_HEIGHT if result.drilled and offer.meets_goal else offer.turns


def offer_text(result: Result, offer: Offer) -> str:
    scram = " and a SCRAM" if result.drilled and offer.meets_goal else ""
    return f"{number(offer.tons, 2)} t: {counted(offer.turns, 'turn')}{scram}"


def trade_off_chart(result: Result, chosen: Offer | None, colours: Theme) -> Chart:
    now = [result.current] if result.current else []
    right = round_up(max((offer.tons for offer in (*result.offers, *now)), default=1))
    top = result.turns * (_SCRAM_HEIGHT + 0.1 if result.drilled else 1.12)

    def points(name: str, offers: Sequence[Offer], colour: str, *, ring: bool = False) -> list[Series]:
        x, y = np.array([offer.tons for offer in offers]), np.array([height(result, offer) for offer in offers])
        return [Series(name, x, y, colour, "points", ring)] if offers else []

    def readout(tons: float) -> list[tuple[str, str]]:
        near = [offer for offer in result.offers if abs(offer.tons - tons) < 1e-9]
        rows = [(offer_text(result, offer), offer.failure or "Meets the goal") for offer in near]
        return rows + [
            ("Its own cooling", one.failure or "Meets the goal") for one in now if abs(one.tons - tons) < 1e-9
        ]

    series = points("Offers: click to pick", result.offers, colours.sky)
    fans = []
    if len(result.offers) > 1:
        x, y = np.append(series[0].x.repeat(2)[1:], right), series[0].y.repeat(2)
        series.append(Series("", x[:-1], y[:-1], colours.sky))
        fans.append(Fan("", x, np.zeros(len(x)), y, colours.sky, 0.1))
    series += points("Picked", [chosen] if chosen else [], colours.text, ring=True)
    series += points("Its own cooling", now, colours.ember)
    bands = [Band("Survives a SCRAM too", result.turns * 1.02, top, colours.good)] if result.drilled else []
    return Chart(
        title="Tons against turns",
        x_label="Tons of cooling",
        y_label="Turns endured",
        x_range=(-0.02 * right, right),
        y_range=(-0.04 * top, top),
        whole_x=False,
        series=series,
        fans=fans,
        bands=bands,
        levels=[Level("" if result.drilled else f"Goal: {counted(result.turns, 'turn')}", result.turns, colours.good)],
        note="" if result.offers else "Nothing to offer",
        readout=readout,
    )
