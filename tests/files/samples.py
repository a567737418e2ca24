"""Designs and sheets for the tests of files."""

import json
from pathlib import Path
from typing import Any

import mechlab
from mechlab import Design

WALKER = Path(__file__).parents[1] / "data" / "walker.mech.json"
AWKWARD_NAMES = (
    *("=1+1", "@SUM(A1)", "+x", "-", "a|b", "<b>bold</b>", "[red]x[/red]", 'AC/20 "Mk:II" <b>昨夜', "*a*, _b_", "[10]"),
    *("# Systems", " padded ", "two\nlines", "1. first", "&amp;", "`tick`", "back\\", "Total", "none", "---", "[[x]]"),
)

# Written as the wiki's own tool writes its pages.
SHEET = """---
tags: !!set
  mech: null
title: Mule
---
# Description

## Owner
The caravan

# Systems

## Movement
|          | Energy | Heat | Thrust | Anchor | Dynamics | Mass | Amount | Enabled |
|----------|--------|------|--------|--------|----------|------|--------|---------|
| Treads+1 | 4      | 1    | 80     | 0.6    | 9        | 1.5  | 3      | [ ]     |

## Energy
|        | Energy | Mass | Amount | Heat | Shutoff | Enabled |
|--------|--------|------|--------|------|---------|---------|
| Diesel | 30     | 3    | 2      | 6    | 1       | [ ]     |
| Spare  | 12     | 1    | 1      | 2    | 0       | [ ]     |

## Heat
|           | Energy | Mass | Amount | Capacity | Passive | Active | Flux | Current | Enabled |
|-----------|--------|------|--------|----------|---------|--------|------|---------|---------|
| Fan       | 2      | 0.5  | 3      | 40       | 1+10%   | 12     | 20   | 7       | [ ]     |
| Heatpipes | 0      | 1    | 2      | 0        | 0       | 0      | 30   | 0       | [ ]     |

## Offensive
|         | Energy | Mass | Heat | Amount | Damage | Enabled |
|---------|--------|------|------|--------|--------|---------|
| Harpoon | 8      | 2    | 9    | 1      | 11     | [ ]     |

## Defensive
|       | Energy | Mass | Amount | Enabled |
|-------|--------|------|--------|---------|
| Scrap | 0      | 0.1  | 3      | [ ]     |

## Support
|   | Energy | Mass | Amount | Enabled |
|---|--------|------|--------|---------|

## Seal
|              | Level |
|--------------|-------|
| Lowtech Seal | 5     |

# Sectors

# Loadouts

## Haul
[0], Diesel, Spare, Fan, Heatpipes, [12], Treads+1, Scrap, Harpoon, [60]

## Parked
[0], Spare, Fan, [12]
"""


def walker_data() -> dict[str, Any]:
    return json.loads(WALKER.read_bytes())


def walker_named(name: str) -> Design:
    """The walker with that name for itself and for one thing of every sort."""
    text = mechlab.dumps(mechlab.load(WALKER).replace(name=name, notes=f"{name}\n\n{name}"))
    for old in ("heavy-laser", "Heatpipes", "Front", "engineer", "Combat", "Skirmish"):
        text = text.replace(f'"{old}"', json.dumps(name))
    design = mechlab.loads(text)
    return design.replace(cargo={**design.cargo, name: 5})
