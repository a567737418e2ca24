"""MechLab's Python API: load a design, simulate it, save it."""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from mechlab.engine.batch import Tally, Variation
    from mechlab.engine.checked import simulate, simulate_batch
    from mechlab.engine.core import BANDS
    from mechlab.engine.events import Event, verdict
    from mechlab.engine.timeline import Timeline
    from mechlab.files.design_json import dumps, load, loads, save
    from mechlab.model.design import Design, Scenario
    from mechlab.model.errors import DesignError
    from mechlab.model.orders import Order
    from mechlab.model.parts import CONDITIONS
else:
    # Imported on first use, so that the command line can set up its process before numpy loads.
    _HOMES = (
        *("model.errors", "model.parts", "model.orders", "model.design", "files.design_json"),
        *("engine.core", "engine.events", "engine.checked", "engine.timeline", "engine.batch"),
    )

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
        return globals().setdefault(name, next(getattr(module, name) for module in modules if hasattr(module, name)))

    def __dir__():
        return sorted({*globals(), *__all__})
