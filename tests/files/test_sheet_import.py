"""Wiki sheets come in with the wiki's totals, and every assumption is reported."""

import pytest

import mechlab
from mechlab import DesignError
from mechlab.analysis.checks import is_legal
from mechlab.analysis.figures import figures
from mechlab.files.catalog import builtin_type
from mechlab.files.sheet import design_from_sheet, read_sheet
from tests.files.samples import SHEET


def one_row(table, name="Thing", **cells):
    """The type that a table of one row gives, the part's amount, and what the report says of that row."""
    design, report = design_from_sheet(f"# {table}\n| |{'|'.join(cells)}|\n|-|-|\n|{name}|{'|'.join(cells.values())}|")
    amount = design.parts[0].amount if design.parts else None
    return design.catalog[0], amount, [line for line in report if line.startswith(f'{table}, row "')]


def test_totals_and_loadouts_are_the_sheets():
    design, _ = design_from_sheet(SHEET)
    found = figures(design, "Haul")
    assert (design.name, design.notes, design.seal) == ("Mule", "Owner: The caravan", "low")
    assert design.tons() == 17.3
    assert (found.supply.total, found.draw.total, found.total_flux.total) == (72, 26, 50)
    assert (found.baseload.total, found.peak_heat.total, found.capacity.total) == (17, 26, 40)
    assert found.shedding.total == 1 + 4 + 12
    assert found.speed == pytest.approx(3.6 * ((3 * 80 - 0.6 * 17.3) * 9 / 10) ** 0.5)
    assert design.loadouts == {
        "Haul": ("diesel", "spare", "fan", "heatpipes", "treads-1", "scrap", "harpoon"),
        "Parked": ("spare", "fan"),
    }
    assert figures(design, "Parked").total_flux.total == 20


def test_an_import_is_legal_placed_by_kind_and_has_a_fight():
    design, report = design_from_sheet(SHEET)
    assert is_legal(design)
    assert (design.part("treads-1").sector, design.part("harpoon").sector) == ("Legs", "Left Arm")
    assert design.scenario().start.heat == {"fan": 7}
    assert mechlab.simulate(design).damage_dealt[0] == 11
    assert any("placed by kind" in line for line in report)


def test_a_row_links_to_the_catalog_only_if_its_totals_are_the_catalogs():
    design, report = design_from_sheet(SHEET)
    assert design.types()["heatpipes"] == builtin_type("Heatpipes")
    assert 'Linked to the catalog: "Heatpipes".' in report
    assert one_row("Energy", "fusion plant", Energy="180", Mass="5")[0] == builtin_type("Fusion Plant")
    tuned = one_row("Energy", "Fusion Plant", Energy="200", Mass="5")[0]
    assert (tuned.output, tuned.core) == (200, True)


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "# Mule\n" + text.split("---\n", 2)[2].replace("# ", "## "),
        lambda text: text.replace("# Systems", "# systems\n\n#").replace("## Heat", "##HEAT SYSTEMS"),
        lambda text: text.replace("## Offensive", "## Weapons").replace("Mass", "Weight (t)"),
        lambda text: text.replace("Capacity", "Capactiy").replace("## Movement", "## Movment"),
        lambda text: text.replace("| Fan ", "| **Fan** ").replace(", Fan,", ", fan,").replace("Harpoon, ", "Harpon, "),
        lambda text: text.replace("\n|", "\n    |"),
        lambda text: text.replace("\n| Spare", "\n\n| Spare"),
        lambda text: text.replace("|--------|--------|------|--------|------|---------|---------|", "|---|---|"),
        lambda text: text.replace("## Energy\n", "## Energy\n| Reactors |\n|---|\n"),
        lambda text: text.replace("\n\n## Heat", "\n| Total | 72 | 7 |\n\n## Heat"),
        lambda text: text.replace("[0], Spare, Fan, [12]", "- Spare\n- Fan"),
        lambda text: text + "\n# Inventory\n| | Mass |\n|-|-|\n| Rope | 1 |\n",
    ],
)
def test_the_same_mech_typed_another_way_is_the_same_design(retyped):
    assert design_from_sheet(retyped(SHEET))[0] == design_from_sheet(SHEET)[0]


@pytest.mark.parametrize(
    ("cell", "tons"),
    {
        "0.5t": 0.5,
        "1,5": 1.5,
        "2 tons": 2,
        "500kg": 0.5,
        "-": 0,
        "1/4": 0.25,
        "1.234,5": 1234.5,
        "0,125": 0.125,
    }.items(),
)
def test_a_figure_is_read_as_its_writer_meant_it(cell, tons):
    part_type, _, doubts = one_row("Support", Mass=cell, Energy="25e")
    assert (part_type.weight, part_type.energy, doubts) == (tons, 25, [])


@pytest.mark.parametrize(
    ("cell", "tons"),
    {"5. 0. 0.0": 5, "heavy": 0, "1,500": 1500, "3 lbs": 3, "-2": 2, "2 or 3": 2, "NaN": 0, "n/a": 0, " ": 0}.items(),
)
def test_an_unclear_figure_is_reported_with_its_row_its_column_and_the_guess(cell, tons):
    part_type, _, (doubt,) = one_row("Support", Mass=cell, Energy="1")
    assert part_type.weight == tons
    assert doubt.startswith('Support, row "Thing", column Mass: ')
    assert doubt.endswith(f"taken as {tons}.")


@pytest.mark.parametrize(
    ("table", "cells", "expected", "reported"),
    [
        ("Heat", {"Passive": "2 + 1/25 + 1%"}, {"passive": 2, "passive_share": 0.05}, False),
        ("Heat", {"Active": "-2"}, {"active": -2}, False),
        ("Heat", {"Flux": "5/12"}, {"flux": 12}, True),
        ("Support", {"Heat": "idle 2; scan 10"}, {"heat": 2, "burst": 10}, True),
        ("Offensive", {"Heat": "15"}, {"heat": 0, "burst": 15}, False),
        ("Offensive", {"Amount": "2", "Mass": "3", "Heat": "4", "Damage": "5"}, {"weight": 6, "damage": 5}, True),
        ("Movement", {"Amount": "4", "Thrust": "10", "Dynamics": "0"}, {"thrust": 10, "dynamics": 0}, False),
        ("Heat", {"Amount": "0", "Mass": "3", "Flux": "25"}, {"weight": 0, "flux": 25}, True),
        ("Support", {"Boot": "1.5 turns"}, {"boot": 2}, True),
    ],
)
def test_the_wikis_notations(table, cells, expected, reported):
    part_type, _, doubts = one_row(table, **cells)
    assert {field: getattr(part_type, field) for field in expected} == expected
    assert bool(doubts) == reported


def test_amount_0_is_not_fitted():
    part_type, amount, (doubt,) = one_row("Movement", Mass="2", Amount="0")
    assert (part_type.weight, amount) == (2, None)
    assert "not fitted" in doubt


def test_marks_decide_what_starts_on_and_what_is_disabled():
    design, _ = design_from_sheet("# Support\n| |Energy|Enabled|\n|-|-|-|\n|a|1|[X]|\n|b|1|[ ]|\n|c|1|-|\n|d|1|[-]|")
    assert [part.on for part in design.parts] == [None, False, False, False]
    assert design.scenario().start.conditions == {"c": "disabled", "d": "disabled"}


def test_an_older_sheet_without_reactors_in_its_loadout_or_columns_in_its_heat_table():
    text = SHEET.replace("[0], Spare, Fan", "[0], Ghost, Fan").replace(
        "Energy | Mass | Amount | Cap", "A | B | C | Cap"
    )
    design, report = design_from_sheet(text)
    assert design.loadouts["Parked"] == ("diesel", "spare", "fan")
    assert design.tons() == 13.8
    assert {
        'Loadout "Parked": lists no reactor, so it got them all.',
        'Loadout "Parked": there is no system "Ghost"; left out.',
        "Heat, every row, column Mass: missing; taken as 0.",
        'Heat, column "A": ignored, as MechLab has no use for it.',
    } <= set(report)


def test_the_sheets_sectors_keep_their_names_and_damage():
    table = "# Sectors\n| |Damage|Malfunctions|\n|-|-|-|\n|Cab|4|leak|\n|legs|0||\n"
    design, report = design_from_sheet(SHEET.replace("# Sectors\n", table))
    assert {"Cab", "legs"} <= {sector.name for sector in design.sectors}
    assert is_legal(design)
    assert design.scenario().start.damage == {"Cab": 4}
    assert 'Sectors, row "Cab", column Malfunctions: "leak" was not imported.' in report


def test_rows_that_share_a_name_stay_apart():
    design, _ = design_from_sheet("# Support\n| |Mass|\n|-|-|\n|Seat|1|\n|Seat|2|\n# Loadouts\nSeat")
    assert design.tons() == 3
    assert design.loadouts == {"Default": ("seat", "seat-2")}


@pytest.mark.parametrize("content", [b"", b"# Diary\nNo mech.", b"# Systems\n## Heat\n| |Flux|\n|-|-|\n", b"\xff\xfe#"])
def test_a_page_with_no_mech_gets_a_message(tmp_path, content):
    (tmp_path / "page.md").write_bytes(content)
    with pytest.raises(DesignError, match=r"page\.md: (there is no mech on this page|not UTF-8)"):
        read_sheet(tmp_path / "page.md")


def test_a_sheet_with_no_title_is_named_after_its_file(tmp_path):
    (tmp_path / "Käfer.MD").write_text("# Support\n| |Mass|\n|-|-|\n|Seat|1|", "utf-8-sig")
    assert read_sheet(tmp_path / "Käfer.MD")[0].name == "Käfer"
