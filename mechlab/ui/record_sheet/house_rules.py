"""The house rules that differ from their defaults."""

from mechlab.engine.wording import number
from mechlab.model.rules import HouseRules, origin
from mechlab.ui.record_sheet.blocks import Column, Table, heading
from mechlab.ui.record_sheet.ink import SMALL, STRONG
from mechlab.ui.record_sheet.pages import Section, section


def house_rules_section(rules: HouseRules, width: float) -> Section:
    table = Table(
        width,
        Column("Rule", 130, face=STRONG),
        Column("Played as", 60, face=STRONG),
        Column("Default", 50),
        Column("Meaning", face=SMALL),
    )
    rows = [
        table.row(f"{field.title}", _shown(value), _shown(field.default), f"{field.description} ({origin(name)[0]})")
        for name, field in HouseRules.model_fields.items()
        if (value := getattr(rules, name)) != field.default
    ]
    return section([heading("HOUSE RULES"), table.titles()], rows)


def _shown(value: float) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else number(value, 3)
