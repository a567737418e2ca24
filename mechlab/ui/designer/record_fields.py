"""Fields for the figures of a record, chosen from the record's own definition."""

from typing import Any

from mechlab.model.record import LARGEST_FIGURE, Record
from mechlab.ui.widgets.fields import NumberField, Tick


class RecordFields:
    """Only what the player changes is written back, so a figure with more digits than its field keeps them."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.changes: dict[str, Any] = {}
        self.widgets: dict[str, NumberField | Tick] = {}

    def make(self, name: str, tick_text: str = "") -> NumberField | Tick:
        value, schema = getattr(self.record, name), type(self.record).model_fields[name]
        limits = {
            key: getattr(rule, key) for rule in schema.metadata for key in ("ge", "multiple_of") if hasattr(rule, key)
        }
        widget: NumberField | Tick
        if schema.annotation is bool:
            widget = Tick(tick_text, checked=value)
        else:
            step = limits.get("multiple_of", 0.01 if "share" in name or name == "armor_roll" else 1)
            widget = NumberField(
                value, low=limits.get("ge", -LARGEST_FIGURE), step=step, whole=schema.annotation is int
            )
        widget.edited.connect(lambda value: self.changes.update({name: value}))
        self.widgets[name] = widget
        return widget

    def set(self, name: str, value: Any) -> None:
        self.widgets[name].show_value(value)
        self.changes[name] = value
