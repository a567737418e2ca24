"""One turn, T1 to T9. Every timeline, plan, sweep and roll of the dice goes through `play`."""

from mechlab.engine import core, energy, flux, heat, overdrive, power, rates, stress, switches
from mechlab.engine.arrays import NO_RUN, NOTHING
from mechlab.engine.orders import Handler, resolve
from mechlab.engine.script import Shift
from mechlab.engine.state import AFTER_SHIFT, BEFORE_SHIFT, State

_SWITCHES: dict[str, Handler] = {
    "on": switches.on,
    "off": switches.off,
    "loadout": switches.loadout,
    "repair": stress.repair,
    "hit": stress.hit,
    "surge": stress.surge,
    "contaminate": stress.contaminate,
    "hack": core.hack,
    "runaway": energy.runaway,
    "core_dump": energy.core_dump,
    "charge": energy.charge,
    "malfunction": energy.malfunction,
    "set_condition": stress.set_condition,
    "set_cargo": switches.set_cargo,
    "set_station": core.set_station,
}
_INCIDENTS: dict[str, Handler] = {"incident": core.incident, "raid": core.raid}
_OPERATIONS: dict[str, Handler] = {
    "exhaust": core.exhaust,
    "valve": core.valve,
    "refuel": core.refuel,
    "scram": core.scram,
    "power_order": core.power_order,
}
_OPERATIONS_WITHOUT_A_CORE: dict[str, Handler] = dict.fromkeys(_OPERATIONS, core.no_core)
_STRIKES: dict[str, Handler] = {"strike": core.strike}


def play(state: State, shift: Shift) -> None:
    """Advances every run in the batch by one turn. In a duel (F1) each side plays its shift."""
    sides = [(state, shift)]
    if state.rival and shift.rival:
        sides.insert(0 if shift.rival_first else 1, (state.rival, shift.rival))
    for side, _ in sides:
        _new_turn(side, shift.turn)
    for side, orders in sides:
        for side.step, step in _NUMBERED_STEPS:
            step(side, orders)
        side.step = AFTER_SHIFT


def _new_turn(state: State, turn: int) -> None:
    state.turn, state.step = turn, BEFORE_SHIFT
    state.annihilated = state.damage_dealt = state.power_orders = NOTHING
    state.raid = NO_RUN
    state.peak_kelvin = state.kelvin
    stress.clear_surge(state)  # T8's last item, put off so that the turn's record still shows the surge.


def t1_switches_and_hits(state: State, shift: Shift) -> None:
    resolve(state, shift, "switches", _SWITCHES)
    stress.check(state)
    state.opening_stress, state.opening_condition = state.stress, state.condition


def t2_power(state: State, shift: Shift) -> None:
    power.distribute(state)
    if state.rig.drive_rows:
        overdrive.start(state)


def t3_core(state: State, shift: Shift) -> None:
    has_core = bool(state.rig.core_row)
    if has_core:
        core.shift_start(state, rates.current(state))
    resolve(state, shift, "incidents", _INCIDENTS)
    resolve(state, shift, "operations", _OPERATIONS if has_core else _OPERATIONS_WITHOUT_A_CORE)


def t4_heat_is_made(state: State, shift: Shift) -> None:
    heat.make(state, shift, rates.current(state))


def t5_inbound(state: State, shift: Shift) -> None:
    flux.inbound(state, shift)


def t6_outbound(state: State, shift: Shift) -> None:
    flux.outbound(state, shift)
    overdrive.count_full_turns(state)


def t7_dissipation(state: State, shift: Shift) -> None:
    flux.dissipate(state)


def t8_shift_end(state: State, shift: Shift) -> None:
    stress.check(state)
    core.take_residual_heat(state)
    overdrive.end_or_destabilise(state)
    core.irradiate(state)


def t9_enemy_shift(state: State, shift: Shift) -> None:
    resolve(state, shift, "strikes", _STRIKES)


STEPS = (
    t1_switches_and_hits,
    t2_power,
    t3_core,
    t4_heat_is_made,
    t5_inbound,
    t6_outbound,
    t7_dissipation,
    t8_shift_end,
    t9_enemy_shift,
)
_NUMBERED_STEPS = tuple(enumerate(STEPS, 1))
