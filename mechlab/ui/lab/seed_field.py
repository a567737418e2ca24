"""The seed of a tool's dice."""

from mechlab.model.design import Scenario
from mechlab.ui.widgets.fields import NumberField
from mechlab.ui.widgets.text import tip


class SeedField(NumberField):
    def __init__(self, hint: str) -> None:
        super().__init__(whole=True)
        self._followed: int | None = None
        self.setToolTip(tip(hint))

    def follow(self, scenario: Scenario) -> None:
        """Shows the scenario's seed when that changes, and until then keeps what the player typed."""
        if scenario.seed != self._followed:
            self._followed = scenario.seed
            self.show_value(scenario.seed)
