"""Small mechs for one rule at a time."""

import json

import mechlab
from mechlab.files.catalog import builtin_catalog


def mech(parts, orders=(), turns=5, scenario=None, **fields):
    """`parts` maps each id to a catalog type's name, or to the figures of a custom type.

    Among figures, `sector` and `amount` belong to the part, and `like` names a catalog type to start from.
    """
    catalog, fitted = [], []
    for part, given in parts.items():
        figures = {"like": given} if isinstance(given, str) else dict(given)
        place = {"sector": figures.pop("sector", "Body"), "amount": figures.pop("amount", 1)}
        like = builtin_catalog()[figures.pop("like")].model_dump(exclude_defaults=True) if "like" in figures else {}
        catalog.append({"kind": "support", "tech": "base", **like, **figures, "name": part.title()})
        fitted.append({"id": part, "type": part.title(), **place})
    sectors = [{"name": name} for name in dict.fromkeys(part["sector"] for part in fitted)]
    scenarios = [{"name": "Test", "turns": turns, "orders": list(orders), **(scenario or {})}]
    design = {"format": "mechlab/1", "name": "Test", "sectors": sectors, "catalog": catalog, "parts": fitted}
    return mechlab.loads(json.dumps({**design, "scenarios": scenarios, **fields}).encode())


def run(*arguments, **fields):
    return mechlab.simulate(mech(*arguments, **fields))


def order(turn, do, **fields):
    return {"turn": turn, "do": do, **fields}


def always(do, **fields):
    return order(1, do, until="end", **fields)


def of(timeline, column, name):
    """One part's or one sector's figure on each turn."""
    names = timeline.part_ids if name in timeline.part_ids else timeline.sector_names
    return getattr(timeline, column)[:, names.index(name)].tolist()


def kelvin(timeline):
    return timeline.kelvin[:, 0].tolist()


def texts(timeline):
    return [event.text for event in timeline.events]


def refusals(timeline):
    return [(one.turn, one.refusal) for results in timeline.results.values() for one in results if one.refusal]


CORE = {"kind": "energy", "output": 100, "core": True}
