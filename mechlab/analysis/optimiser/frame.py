"""The mech with its cooling taken out: what every offer keeps, and the room that it leaves."""

from functools import cached_property

from mechlab.analysis.checks import Check, build_checks
from mechlab.analysis.figures import figures
from mechlab.analysis.optimiser.goal import Goal, cooling_parts
from mechlab.analysis.replay import without_routing
from mechlab.engine.timeline import Timeline, simulate
from mechlab.model import chassis, edits
from mechlab.model.design import Design, Scenario
from mechlab.model.errors import Place
from mechlab.model.parts import THRESHOLDS, PartType
from mechlab.model.record import LARGEST_FIGURE
from mechlab.model.references import family, resolve_references


class Frame:
    """Unlocked cooling is either `named` by an order, a start or a station, and keeps its place, or is `loose`.

    `base` has the named parts still in it, and `bare` has neither sort. Both lack those parts' fluids.
    """

    def __init__(self, design: Design, goal: Goal) -> None:
        self.original, self.goal = design, goal
        played = goal.played(design)
        self.rerouted = [one.name for one in played if _routed_automatically(one) != one]
        for scenario in played:
            if scenario.name in self.rerouted:
                design = edits.with_scenario(design, _routed_automatically(scenario))
        self.automatic = design

        types = design.types()
        free = [part for part in cooling_parts(design) if part.id not in goal.locked]
        mentioned, self.required = _mentions(design, [one.name for one in played])
        self.named = [part for part in free if part.id in mentioned]
        self.loose = [part for part in free if part.id not in mentioned]
        ids = {part.id for part in free}
        spent = {types[part].fluid for part in ids} - {one.fluid for part, one in types.items() if part not in ids}
        design = design.replace(cargo={name: kg for name, kg in design.cargo.items() if name not in spent})
        self.base = edits.remove(design, "part", [part.id for part in self.loose])
        self.bare = edits.remove(design, "part", ids)
        self.scenarios = goal.played(self.base)
        self.turns = max(scenario.turns for scenario in self.scenarios)
        self.free_tons = chassis.tons_allowed(design.size) - self.bare.tons()
        self.figures = {name: figures(self.bare, name) for name in (*design.loadouts, None)}

    def faults(self) -> list[Check]:
        """The build checks that fail whatever the cooling is."""
        return [check for check in build_checks(self.bare) if not check.ok]

    @cached_property
    def loadouts(self) -> list[str]:
        """Those that new cooling joins: not one with no reactor, nor a low-power one that the player runs without."""
        types = self.original.types()
        powered = {part.id for part in cooling_parts(self.original) if types[part.id].energy}
        supplies = {name: self.figures[name].supply.total for name in self.base.loadouts}
        most = max(supplies.values(), default=0)

        def joins(name: str) -> bool:
            cooled = not powered or not powered.isdisjoint(self.original.loadouts[name])
            return supplies[name] == most or (supplies[name] > 0 and cooled)

        return [name for name in supplies if joins(name)]

    @cached_property
    def spare_energy(self) -> dict[str | None, float]:
        """By loadout: what cooling may draw and starve nothing. Those played count, and one that satisfies B4."""
        played = [scenario.loadout for scenario in self.scenarios]
        played += [order.name for scenario in self.scenarios for order in scenario.orders if order.do == "loadout"]
        surplus = {name: found.supply.total - found.draw.total for name, found in self.figures.items()}
        legal: list[str | None] = [*self.base.loadouts] or [None]
        if not any(surplus[name] >= -1e-9 for name in played if name in legal):
            played.append(
                max(legal, key=lambda name: (surplus[name] >= 0 and name not in self.loadouts, surplus[name]))
            )
        types = self.bare.types()

        def unpowered(name: str | None) -> float:
            return sum(types[part].energy * self.bare.part(part).amount for part in self.figures[name].unpowered)

        return {name: max(surplus[name] + unpowered(name), 0) for name in played}

    @cached_property
    def ideal(self) -> list[Timeline]:
        """Each scenario as it would go if cooling were perfect and free. The bare mech's parts keep their rows."""
        name = edits.unused_name("Ideal cooling", [one.name for one in self.bare.catalog])
        endless = dict.fromkeys(("flux", "capacity", "passive"), LARGEST_FIGURE)
        perfect = PartType.of(name=name, kind="sink", tech="base", **endless)
        design = self.bare.replace(rules=self.bare.rules.replace(meltdown_kelvin=LARGEST_FIGURE))
        for sector in design.sectors:
            design, _ = edits.add_part(design, perfect, sector.name)
        return [simulate(design, scenario) for scenario in self.goal.played(design)]

    @cached_property
    def as_it_is(self) -> dict[str, Timeline]:
        """By scenario: how it goes with the mech's own cooling."""
        return {one.name: simulate(self.original, one) for one in self.goal.played(self.original)}

    @cached_property
    def _dangers(self) -> dict[str, tuple[float, int, float]]:
        """By sector: the stress that no cooling removes, the orders aimed at it, and the heat made there."""
        aimed = [order.sector for scenario in self.scenarios for order in scenario.orders]
        return {
            name: (
                max(float(one.peak_stress[:, row].max()) for one in self.ideal),
                aimed.count(name),
                max(float((one.heat_made @ one.rig.in_sector[row]).max()) for one in self.ideal),
            )
            for row, name in enumerate(self.ideal[0].sector_names)
        }

    def sectors_for(self, part_type: PartType, preferred: str | None = None) -> list[str]:
        """Every sector, the safest for that type first."""
        types = self.bare.types()
        frailer = {
            part.sector for part in self.bare.parts if THRESHOLDS[types[part.id].tech] <= THRESHOLDS[part_type.tech]
        }
        # A part that brings no danger with it is never the first to suffer beside a frailer one.
        sheltered = set() if part_type.flux or part_type.heat or part_type.exposed else frailer
        suggested = chassis.suggested_sector(self.bare, part_type, preferred)
        return sorted(
            self._dangers, key=lambda name: ((0, 0, 0) if name in sheltered else self._dangers[name], name != suggested)
        )


def _routed_automatically(scenario: Scenario) -> Scenario:
    """Routing that was written for the old cooling would leave the new idle."""
    return without_routing(scenario, 1, LARGEST_FIGURE).replace(pull_order=None, push_order=None)


def _mentions(design: Design, played: list[str]) -> tuple[set[str], set[str]]:
    """The parts that a scenario or a station names, and those of them whose removal would change the fight itself."""
    mentioned: set[str] = set()
    required: set[str] = set()
    works_the_plant = any(order.do == "power_order" for one in design.scenarios for order in one.orders)

    def is_required(place: Place) -> bool:
        match place:
            case ("scenarios", int(index), "orders", int(number), *rest):
                scenario = design.scenarios[index]
                return scenario.name in played and ("when" in rest or scenario.orders[number].kind.side != "player")
            case ("scenarios", int(index), "start", *_):
                return design.scenarios[index].name in played
        return place[0] == "crew" and works_the_plant

    def note(sort: str, name: str, place: Place) -> str:
        if family(sort) == "part" and place[0] in ("scenarios", "crew"):
            mentioned.add(name)
            if is_required(place):
                required.add(name)
        return name

    resolve_references(design, note)
    return mentioned, required
