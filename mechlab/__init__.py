"""MechLab's Python API: load a design, simulate it, save it."""

from mechlab.engine.batch import Tally, Variation, simulate_batch
from mechlab.engine.core import BANDS
from mechlab.engine.events import Event, verdict
from mechlab.engine.timeline import Timeline, simulate
from mechlab.files.design_json import dumps, load, loads, save
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import DesignError
from mechlab.model.orders import Order
from mechlab.model.parts import CONDITIONS

__all__ = [
    "BANDS",
    "CONDITIONS",
    "Design",
    "DesignError",
    "Event",
    "Order",
    "Scenario",
    "Tally",
    "Timeline",
    "Variation",
    "dumps",
    "load",
    "loads",
    "save",
    "simulate",
    "simulate_batch",
    "verdict",
]
