"""Seeded random mechs with a fight, for property tests and benchmarks."""

from itertools import cycle, islice
from random import Random

from mechlab.files.catalog import builtin_catalog
from mechlab.model import chassis
from mechlab.model.design import Crew, Design, Duel, Scenario
from mechlab.model.orders import MEASURES, ORDER_KINDS, Order
from mechlab.model.parts import CONDITIONS, SINGLE_KINDS, TECHS, Part, PartType
from mechlab.model.references import known_names, order_sorts

# What a mech gains as it grows, each a type's name or a kind. After 24 parts the list starts again.
_ROLES = (
    *("reactor", "Heatpipes", "Radiator Vent", "weapon", "Coolant Pumps", "Reactor Hall", "sink", "Simple Legs"),
    *("armor", "weapon", "support", "coolant", "Relief Valve", "shield", "sink", "vent", "armor", "weapon"),
    *("Heatpipes", "support", "Radiator Vent", "armor", "coolant", "sink"),
)
_REACTORS = ("Fusion Plant", "Mini-Thorium", "CF Reactor", "Mini-Fission")
_ODDITIES = ("Overdrive", "Capacitor Bank", "Flywheel", "Radiator Wings", "ECCS", "Micro-Fusion", "energy", "custom")


def random_design(seed: int, parts: int = 24, turns: int = 30, *, wild: bool = False) -> Design:
    """A legal mech whose cooling is roughly right for its fight.

    A wild one need not be legal: it has odd parts, house rules, a carried-over start, orders of every kind, standing
    and random orders, and sometimes a duel.
    """
    dice = Random(seed)
    design = _mech(dice, f"Random {seed}", parts, wild)
    scenario = Scenario(name="Fight", turns=turns, loadout="Combat", seed=seed, orders=_fight(dice, design, turns))
    if not wild:
        return design.replace(scenarios=[scenario])
    design = _with_wild_scenario(dice, design, scenario)
    if dice.random() < 0.2:
        rival = _with_wild_scenario(dice, _mech(dice, "Rival", parts, wild), Scenario(name="Reply", turns=turns))
        duel = Duel(rival=rival, rival_first=dice.random() < 0.5)
        design = design.replace(scenarios=[design.scenario().replace(duel=duel)])
    return design


def _mech(dice: Random, name: str, parts: int, wild: bool) -> Design:
    roles = [dice.choice(_ODDITIES) if wild and dice.random() < 0.25 else role for role in islice(cycle(_ROLES), parts)]
    types = [_type(dice, role, index) for index, role in enumerate(roles)]
    amounts = _balanced_amounts(dice, types)
    cargo = {"ammo": dice.choice((0, 3, 40)) if wild else 8 * parts, "water": 2 * parts, "coolant": 5 * parts}
    tons = sum(one.weight * amount for one, amount in zip(types, amounts, strict=True)) + sum(cargo.values()) / 1000
    size = max(sum(one.hardpoint for one in types), 2)
    while tons > chassis.tons_allowed(size) - 0.01:
        size += 1
    design = chassis.new_design(name, min(size, 200))
    names = [sector.name for sector in design.sectors]
    mounts = cycle(dice.sample(names, len(names)))
    fitted, reactor = [], None
    for index, (one, amount) in enumerate(zip(types, amounts, strict=True)):
        sector = next(mounts) if one.hardpoint else dice.choice(names)
        serves = reactor if one.serves_core and not (wild and dice.random() < 0.5) else None
        fitted.append(Part(id=f"{one.kind}-{index}", type=one.name, sector=sector, amount=amount, reactor=serves))
        reactor = fitted[-1].id if one.core else reactor
    halls = [part.id for part in fitted if part.type == "Reactor Hall"]
    crew = [*design.crew, *(Crew(id=f"operator-{n}", operator=True, station=hall) for n, hall in enumerate(halls))]
    combat = [part.id for part, one in zip(fitted, types, strict=True) if one.switchable and not one.starts_off]
    catalog = list({one.name: one for one in types}.values())
    return design.replace(catalog=catalog, parts=fitted, crew=crew, cargo=cargo, loadouts={"Combat": combat})


def _type(dice: Random, role: str, index: int) -> PartType:
    catalog = builtin_catalog()
    if role == "custom":
        choices = {
            dice.choice(("energy", "output")): 20,
            **{"heat": 4, "flux": 12, "capacity": 30, "passive": 2, "active": dice.choice((-3, 9)), "burst": 9},
            **{"passive_share": 0.1, "active_share": 0.3, "boot": 2, "shutoff": 3, "fluid": "water", "fluid_kg": 9},
            **{"core": True, "core_cool": 50, "valve_cool": 70, "hazard_pay": True, "computer": True, "exposed": True},
        }
        figures = {field: value for field, value in choices.items() if dice.random() < 0.35}
        return PartType.of(name=f"Custom {index}", kind="support", tech=dice.choice(TECHS), **figures)
    if role == "reactor":
        return catalog[dice.choice(_REACTORS)]
    return catalog.get(role) or dice.choice([one for one in catalog.values() if one.kind == role])


def _balanced_amounts(dice: Random, types: list[PartType]) -> list[float]:
    """Reactors that cover the draw, and pipes and vents that come near the heat. Each changes what the others need."""
    amounts = [1.0 if one.kind in SINGLE_KINDS else dice.choice((0.5, 1.0, 1.5, 2.0)) for one in types]
    flux_cover, vent_cover = dice.uniform(0.85, 1.3), dice.uniform(0.7, 1.1)

    def summed(figure: str) -> float:
        return sum(getattr(one, figure) * n for one, n in zip(types, amounts, strict=True) if not one.starts_off)

    def top_up(names: tuple[str, ...], figure: str, wanted: float) -> None:
        rows = [row for row, one in enumerate(types) if one.name in names]
        more = (wanted - summed(figure)) / (sum(getattr(types[row], figure) for row in rows) or 1)
        for row in rows:
            amounts[row] = max(round(amounts[row] + more + 0.05, 1), 0.1)

    for _ in range(4):
        peak = summed("heat") + sum(one.burst * one.shots for one in types)
        top_up(("Radiator Vent",), "active", vent_cover * peak)
        top_up(("Heatpipes",), "flux", flux_cover * peak)
        top_up(_REACTORS, "output", 1.1 * summed("energy"))
    return amounts


def _fight(dice: Random, design: Design, turns: int) -> list[Order]:
    orders = []
    for part, one in design.types().items():
        if one.fires:
            due = {"turn": dice.randint(1, 4), "until": "end", "every": dice.choice((1, 1, 2, 3))}
            orders.append(Order.of(**due, do="fire", part=part, shots=dice.randint(1, one.shots)))
        if one.valve_cool:
            orders.append(Order.of(turn=turns // 2 + 1, until=turns // 2 + 4, every=2, do="valve", part=part))
    for _ in range(1 + len(design.parts) // 12):
        sector = dice.choice(design.sectors).name
        orders.append(Order.of(turn=dice.randint(1, turns), do="hit", sector=sector, damage=dice.randint(1, 6)))
    for reactor in design.reactors():
        first = dice.randint(1, turns)
        orders.append(Order.of(turn=first, until=first + 3, do="strike", atk=dice.randint(1, 3), reactor=reactor.id))
    return orders


def _with_wild_scenario(dice: Random, design: Design, scenario: Scenario) -> Design:
    ids = [part.id for part in design.parts]
    house_rules = {"full_share": 0.5, "scram_turns": 0, "base_load": 300, "run_on_power": True, "scram_kelvin": 1000}
    rules = {name: value for name, value in house_rules.items() if dice.random() < 0.25}
    design = design.replace(
        rules={**rules, "core_track": dice.random() < 0.95},
        loadouts={**design.loadouts, "Other": _some(dice, ids, 0.8)},
    )
    known = {sort: list(names) for sort, names in known_names(design).items()}
    orders = [*scenario.orders, *filter(None, (_wild_order(dice, known, scenario.turns) for _ in range(24)))]
    dice.shuffle(orders)
    start = {
        "kelvin": {part: dice.randrange(650, 3000, 10) for part in _some(dice, known["reactor"], 0.5)},
        "heat": {part: dice.randint(1, 30) for part in _some(dice, ids, 0.05)},
        "conditions": {part: dice.choice(CONDITIONS) for part in _some(dice, ids, 0.03)},
        "once_disabled": _some(dice, ids, 0.3),
        "scram_spent": _some(dice, known["reactor"], 0.2),
    }
    lists = {phase: _some(dice, ids, 0.9) for phase in ("pull_order", "push_order") if dice.random() < 0.2}
    loadout = dice.choice(("Combat", "Combat", "Other", None))
    return design.replace(scenarios=[scenario.replace(orders=orders, start=start, loadout=loadout, **lists)])


def _some(dice: Random, names: list[str], share: float) -> list[str]:
    return [name for name in dice.sample(names, len(names)) if dice.random() < share]


def _wild_order(dice: Random, known: dict[str, list[str]], turns: int) -> Order | None:
    """None if the mech has nothing for the order that came up."""
    do = dice.choice([*ORDER_KINDS, "on", "on", "on"])
    kind = ORDER_KINDS[do]
    values = {
        **{field: dice.choice(known[sort] or [None]) for field, sort in order_sorts(do).items()},
        **{field: dice.randint(0, 4) for field in ("shots", "counters", "atk", "roll")},
        **{field: dice.choice((0.5, 1, 2, 3, 5, 12)) for field in ("amount", "damage")},
        **{field: _some(dice, known["part"], 0.8) for field in ("pull_order", "push_order")},
        "kelvin": dice.randrange(-300, 500, 10),
        "cargo": dice.choice(("ammo", "water", "salvage")),
        "condition": dice.choice(CONDITIONS),
        "malfunction": dice.choice(("draw", "heat")),
        "target": dice.choice(("own", "rival", "both")),
    }
    chosen = [*kind.required, *(field for field in kind.optional if field in values and dice.random() < 0.6)]
    if do == "repair":
        chosen = dice.choice((["part"], ["sector", "amount"]))
    elif do == "route" and not chosen:
        chosen = ["push_order"]
    fields = {field: values[field] for field in chosen}
    if None in fields.values():
        return None
    if "any_facing" in kind.optional:
        fields["any_facing"] = "sector" not in fields
    if dice.random() < 0.1:
        fields["chance"] = 0.5
    if kind.figure in fields and dice.random() < 0.1:
        fields["up_to"] = fields[kind.figure] + (100 if do == "incident" else 3)
    if dice.random() < 0.2:
        fields["when"] = _wild_condition(dice, known)
    first = dice.randint(1, turns)
    until = dice.choice((None, None, first + 2, first + 6, "end"))
    return Order.of(turn=first, until=until, every=dice.choice((1, 1, 2, 3)), do=do, **fields)


def _wild_condition(dice: Random, known: dict[str, list[str]]) -> dict[str, object]:
    measure = dice.choice(list(MEASURES))
    subject = dice.choice([None, *known.get(MEASURES[measure][2], ())])
    level = dice.uniform(700, 2600) if measure == "kelvin" else dice.uniform(1, 60 if "percent" in measure else 15)
    return {"measure": measure, "subject": subject, dice.choice(("at_least", "below")): round(level, 3)}
