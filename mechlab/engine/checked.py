"""`simulate` and `simulate_batch` as the Python API gives them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from mechlab.engine import batch, timeline
from mechlab.model.design import Design, Scenario

Play = TypeVar("Play", bound=Callable[..., Any])


def _checking(play: Play) -> Play:
    """The engine trusts a scenario to fit its design. One from outside the design is refused here if it does not."""

    @wraps(play)
    def checked(design: Design, scenario: Scenario | str | None = None, *rest: Any, **options: Any) -> Any:
        if isinstance(scenario, Scenario) and not any(scenario is own for own in design.scenarios):
            design.replace(scenarios=[scenario.model_copy(update={"parent": None})])
        return play(design, scenario, *rest, **options)

    return cast(Play, checked)


simulate = _checking(timeline.simulate)
simulate_batch = _checking(batch.simulate_batch)
