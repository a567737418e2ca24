import csv
import io

import pytest

import mechlab
from mechlab.files.timeline_csv import timeline_csv
from mechlab.model.design import Duel
from tests.files.samples import WALKER, walker_named


def rows_of(timeline):
    return list(csv.DictReader(io.StringIO(timeline_csv(timeline).decode("utf-8-sig"), newline="")))


def test_each_turn_is_a_row_with_the_timelines_figures():
    design = mechlab.load(WALKER)
    timeline = mechlab.simulate(design, design.scenario("March").replace(turns=300))
    rows = rows_of(timeline)
    assert [int(row["turn"]) for row in rows] == list(range(1, len(timeline) + 1))
    for heading, figures in (
        ("pool", timeline.pool),
        ("kelvin: reactor", timeline.kelvin[:, 0]),
        ("heat: wings", timeline.heat[:, timeline.part_ids.index("wings")]),
        ("cargo: ammo", timeline.cargo["ammo"]),
    ):
        assert [float(row[heading]) for row in rows] == pytest.approx(figures.tolist(), abs=1e-6)


def test_conditions_bands_and_events_are_words():
    timeline = mechlab.simulate(mechlab.load(WALKER), "Alpha strike")
    harm = next(event for event in timeline.events if event.severity == "harm")
    row = rows_of(timeline)[harm.turn - 1]
    assert (row[f"condition: {harm.part}"], row["band: reactor"]) == ("damaged", "nominal")
    assert harm.text in row["events"]


def test_a_duel_has_the_rivals_columns_too():
    design = mechlab.load(WALKER)
    timeline = mechlab.simulate(design, design.scenario("March").replace(turns=3, duel=Duel(rival=design)))
    assert [float(row["rival damage_dealt"]) for row in rows_of(timeline)] == timeline.rival.damage_dealt.tolist()


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2+3", '+"a",\nb'])
def test_no_name_starts_a_cell_so_none_is_taken_for_a_formula(name):
    rows = rows_of(mechlab.simulate(walker_named(name)))
    assert f"heat: {name}" in rows[0]
    assert not [cell for row in rows for cell in (*row, *row.values()) if cell.startswith(("=", "+", "-", "@"))]
