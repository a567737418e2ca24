"""House rules: the figures of the rule texts that users may change."""

from typing import Any, Literal

from pydantic import Field

from mechlab.model.record import Count, Figure, Flag, Kelvin, Record

Source = Literal["core text", "MechLab ruling"]


def _rule(default: object, title: str, rule: str, source: Source, description: str) -> Any:
    return Field(default, title=title, description=description, json_schema_extra={"rule": rule, "source": source})


class HouseRules(Record):
    full_share: Figure = _rule(
        0.9, "Full share", "I1", "MechLab ruling", "Share of Total Flux that a pool must still hold to count as full."
    )
    core_track: Flag = _rule(True, "Core track", "C1", "MechLab ruling", "Whether reactors have a core temperature.")
    start_kelvin: Kelvin = _rule(1420, "Start (K)", "C1", "core text", "Where a core starts, and where Refuel sets it.")
    floor_kelvin: Kelvin = _rule(650, "Floor (K)", "C1", "core text", "No COOL takes a core below this.")
    nominal_kelvin: Kelvin = _rule(1000, "Nominal from (K)", "C1", "core text", "Below this a core is cold.")
    overheat_kelvin: Kelvin = _rule(2400, "Overheat from (K)", "C1", "core text", "From here a core irradiates crew.")
    meltdown_kelvin: Kelvin = _rule(3120, "Meltdown from (K)", "C1", "core text", "Here a core SCRAMs or explodes.")
    base_load: Kelvin = _rule(150, "Base Load (K)", "C2", "core text", "HEAT that a working reactor gains each turn.")
    hacked_base_load: Kelvin = _rule(200, "Hacked Base Load (K)", "C2", "core text", "Base Load while hacked.")
    hack_threshold: Count = _rule(3, "HACK threshold", "C2", "core text", "HACK counters that make a reactor hacked.")
    kelvin_per_atk: Kelvin = _rule(100, "Kelvin per ATK", "C5", "core text", "HEAT for each ATK of a strike.")
    operator_cool: Kelvin = _rule(100, "Operator COOL (K)", "C6", "core text", "COOL from exhausting an operator.")
    scram_kelvin: Kelvin = _rule(650, "After SCRAM (K)", "C7", "MechLab ruling", "Where a SCRAM sets the core.")
    scram_turns: Count = _rule(2, "SCRAM turns", "C7", "MechLab ruling", "Turns before the reactor can restart.")
    kelvin_per_residual: Kelvin = _rule(
        10, "Kelvin per residual", "L1", "MechLab ruling", "HEAT for each whole point of residual heat in a reactor."
    )
    core_dump_damage: Figure = _rule(
        10, "Core dump damage", "F2", "MechLab ruling", "Damage that a core dump does to the reactor's sector."
    )
    run_on_power: Flag = _rule(
        False, "Run-on power", "F5", "MechLab ruling", "A reactor that runs on still powers the cooling."
    )


def origin(name: str) -> tuple[str, str]:
    """The rule that a house rule belongs to, and whether its default is from a rule text or our ruling."""
    extra = HouseRules.model_fields[name].json_schema_extra
    assert isinstance(extra, dict)
    return str(extra["rule"]), str(extra["source"])
