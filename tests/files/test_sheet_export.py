"""An exported sheet has the right totals by the wiki's rules, and imports back to the same design."""

import pytest
from markdown_it import MarkdownIt

import mechlab
from mechlab.analysis.figures import figures
from mechlab.files.sheet import design_from_sheet, sheet_text
from mechlab.model import chassis, edits
from tests.files.samples import AWKWARD_NAMES, SHEET, WALKER, walker_named
from tests.random_designs import random_design


def held(design):
    """All that a sheet holds. A part that starts as its type does need not say so."""
    types = design.types()
    parts = [part.replace(on=not types[part.id].starts_off if part.on is None else part.on) for part in design.parts]
    return design.model_dump(exclude={"scenarios", "catalog", "parts"}), parts, types


def as_the_wiki_reads(text):
    """Rows by name, each with its table, and the loadouts: by splitting lines, with none of MechLab's columns."""
    rows, loadouts, heading, columns = {}, {}, None, None
    for line in text.split("# Systems")[1].splitlines():
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if line.startswith("#"):
            heading, columns = line.lstrip("# "), None
        elif line.startswith("[0]"):
            loadouts[heading] = [name for name in line.split(", ") if not name.startswith("[")]
        elif line.startswith("| ") and columns is None:
            columns = cells
        elif line.startswith("| ") and "Amount" in columns:
            rows[cells[0]] = {"table": heading, **dict(zip(columns, cells, strict=True))}
    return rows, loadouts


@pytest.mark.parametrize("seed", range(30))
def test_a_random_design_comes_back_the_same(seed):
    design = random_design(seed, parts=16, turns=2, wild=seed > 4)
    assert held(design_from_sheet(sheet_text(design)[0])[0]) == held(design)


@pytest.mark.parametrize(
    "design",
    [
        chassis.new_design("", 0),
        design_from_sheet(SHEET)[0],
        edits.change(mechlab.load(WALKER), "part type", ["Fusion Plant"], core=False, heat=0, tech="low"),
        edits.change(mechlab.load(WALKER), "part", ["gun", "tank"], amount=3, on=False),
        edits.with_loadout(mechlab.load(WALKER), "Heat", ["tank", "gun"]),
    ],
    ids=["empty", "imported", "own type", "illegal", "no reactor"],
)
def test_odd_designs_come_back_the_same(design):
    assert held(design_from_sheet(sheet_text(design)[0])[0]) == held(design)


def test_the_wikis_arithmetic_gives_our_totals():
    design = mechlab.load(WALKER)
    rows, loadouts = as_the_wiki_reads(sheet_text(design)[0])

    def multiplied(column, chosen):
        return pytest.approx(sum(float(row[column]) * float(row["Amount"]) for row in chosen))

    assert design.tons() == multiplied("Mass", rows.values())
    for name in design.loadouts:
        found, on = figures(design, name), [rows[listed] for listed in loadouts[name]]
        assert found.supply.total == multiplied("Energy", [row for row in on if row["table"] == "Energy"])
        assert found.draw.total == multiplied("Energy", [row for row in on if row["table"] != "Energy"])
        assert found.baseload.total == multiplied("Heat", [row for row in on if row["table"] != "Offensive"])
        assert found.total_flux.total == pytest.approx(sum(float(row["Flux"]) for row in on if row["table"] == "Heat"))


def test_a_loadout_shows_its_brackets():
    text, _ = sheet_text(design_from_sheet(SHEET)[0])
    assert "\n[0], Diesel, Spare, Fan, [12], Heatpipes, Treads+1, Scrap, Harpoon, [60]\n" in text


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_stays_text_and_comes_back(name):
    design = walker_named(name)
    text, _ = sheet_text(design)
    assert held(design_from_sheet(text)[0]) == held(design)

    def structure(one):
        markdown, _ = sheet_text(one.replace(notes=one.name))
        tokens = MarkdownIt("commonmark").enable("table").parse(markdown.split("\n---\n", 1)[1])
        return [(token.type, {child.type for child in token.children or ()} - {"text"}) for token in tokens]

    assert structure(design) == structure(walker_named("plain"))


def test_what_a_sheet_cannot_hold_is_said():
    design = mechlab.load(WALKER).replace(notes="bell\a", **{"x-mine": 1})
    design = edits.with_type(design, design.catalog[0].replace(name="Prototype"))
    design = edits.change(design, "part type", ["Heavy Laser"], flux=3)
    lost = "\n".join(sheet_text(design)[1])
    for named in ('"Skirmish"', '"x-mine"', '"Prototype"', 'flux of "Heavy Laser"', "control characters"):
        assert named in lost
