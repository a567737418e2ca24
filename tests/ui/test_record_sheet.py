"""The record sheet, read back from the PDF itself."""

import os
import re
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import mechlab
from mechlab import Design, DesignError
from mechlab.files.catalog import builtin_catalog
from mechlab.model import chassis, edits
from mechlab.ui.record_sheet import record_sheet_pdf
from mechlab.ui.record_sheet.curves import extremes
from mechlab.ui.record_sheet.pages import Block, Group, Section, height_of, paginate

WALKER_FILE = Path(__file__).parents[1] / "data" / "walker.mech.json"
WALKER = mechlab.load(WALKER_FILE)
CATALOG = builtin_catalog()
PAPER_POINTS = {"A4": (595, 842), "Letter": (612, 792)}
_RUN = re.compile(rb"^(?:([^\n]*) cm$|/F(\d+) (\S+) Tf(.*?)^ET)", re.S | re.M)


class Line(NamedTuple):
    text: str
    left: float
    right: float  # where its last letter starts
    baseline: float
    size: float


def read(pdf: bytes) -> list[list[Line]]:
    """Each page's level lines of text, in points. Understands only what Qt writes."""
    objects = dict(re.findall(rb"(\d+) 0 obj\n(.*?)endobj", pdf, re.S))

    def letters(font: bytes) -> list[str]:
        table = objects[re.search(rb"/ToUnicode (\d+)", objects[font])[1]]
        ranges = re.findall(rb"<(\w{4})> <(\w{4})> (?:\[(.*?)\]|<(\w{4})>)", table)
        codes = []
        for first, last, listed, start in ranges:
            run = range(int(start, 16), int(start, 16) + int(last, 16) - int(first, 16) + 1) if start else ()
            codes += [*run, *(int(code, 16) for code in re.findall(rb"\w{4}", listed))]
        return [" " if chr(code).isspace() else chr(code) for code in codes]

    fonts = {number: letters(number) for number, body in objects.items() if b"/ToUnicode" in body}
    pages = []
    for contents in re.findall(rb"/Type /Page\n.*?/Contents (\d+)", pdf, re.S):
        stream = zlib.decompressobj().decompress(objects[contents].partition(b"stream\n")[2])
        lines: list[Line] = []
        for matrix, font, size, glyphs in _RUN.findall(stream):
            if matrix:
                _, turned, _, _, x, y = map(float, matrix.split())
            if matrix or turned:
                continue
            steps = re.findall(rb"(\S+) \S+ Td <(\w+)>", glyphs)
            text = "".join(fonts[font][int(glyph, 16)] for _, glyph in steps)
            right = x + sum(float(step) for step, _ in steps)
            line = Line(text, x / 10, right / 10, y / 10, float(size) / 10)
            if lines and (lines[-1].left, lines[-1].baseline) == (line.left, line.baseline):  # Another font or script.
                line = line._replace(text=lines.pop().text + text)
            lines.append(line)
        pages.append(lines)
    return pages


def sheet(design: Design, paper: str = "A4") -> list[list[Line]]:
    return read(record_sheet_pdf(design, design.scenario(), paper))


def texts(design: Design) -> list[str]:
    return [line.text for page in sheet(design) for line in page]


def after(printed: list[str], text: str, count: int) -> list[str]:
    return printed[printed.index(text) + 1 :][:count]


def crowded(size: int, parts: int) -> Design:
    design, types = chassis.new_design("Crowded", size), list(CATALOG.values())
    for index in range(parts):
        sector = design.sectors[index % size].name
        design, _ = edits.add_part(design, types[index * 17 % len(types)], sector, ["Combat"])
    return design


def wordy() -> Design:
    design = WALKER.replace(name="Name " * 200, notes="Notes\n" * 2000)
    for sort, name in [
        *(("sector", "Core"), ("part type", "Fusion Plant"), ("crew member", "pilot")),
        *(("loadout", "Combat"), ("scenario", "Skirmish")),
    ]:
        design = edits.rename(design, sort, name, f"{name}-核融合炉-Реактор" * 40)
    return design


@pytest.fixture(scope="module")
def walker(qapp) -> list[str]:
    return texts(WALKER)


def test_the_headline_figures_are_the_designs(walker):
    assert walker[0] == "Reference Walker"
    assert after(walker, "TONS", 2) == ["38.5", "of 40 t"]
    assert after(walker, "ENERGY", 2) == ["254.1", "of 270 supplied"]
    assert after(walker, "TOTAL FLUX", 1) == ["110.25"]
    assert not any("NOT A LEGAL BUILD" in text for text in walker)


def test_a_part_has_its_figures_for_its_amount_and_its_thresholds(walker):
    assert after(walker, "Fusion Plant ×1.5", 5) == ["7.5", "output 270 · heat 60 · core · shutoff 5", "8", "18", "35"]
    assert after(walker, "Refractory Block ×0.5", 2) == ["0.5", "flux 0.25 · capacity 15 · passive 4%"]


def test_each_sector_is_in_the_diagram_and_heads_its_parts(walker):
    for number, sector in enumerate(WALKER.sectors, 1):
        assert walker.count(f"{number}  {sector.name}") == 2
    assert "facing · linked to Core, Legs" in walker


def test_crew_and_cargo_are_listed(walker):
    assert after(walker, "engineer", 1) == ["operator, at Reactor Hall"]
    assert after(walker, "coolant", 1) == ["100"]


def test_a_loadout_shows_its_bracket_and_what_gets_no_power():
    printed = texts(edits.change(WALKER, "part", ["reactor"], amount=1))
    assert after(printed, "Light Shield  25", 2) == ["[180]", "Heavy Laser  50, NO POWER"]


def test_only_changed_house_rules_are_printed_and_the_core_track_follows_them(walker):
    assert "HOUSE RULES" not in walker
    assert {"COLD 650–990", "NOMINAL 1,000–2,390", "OVERHEAT 2,400–3,110", "MELTDOWN 3,120+"} <= set(walker)
    printed = texts(WALKER.replace(rules=WALKER.rules.replace(overheat_kelvin=2100)))
    assert after(printed, "Overheat from (K)", 2) == ["2,100", "2,400"]
    assert "OVERHEAT 2,100–3,110" in printed
    assert "Floor (K)" not in printed


def test_each_reactor_has_a_core_track():
    design, _ = edits.add_part(WALKER, CATALOG["Fission Plant"], "Rear")
    assert texts(design).count("SCRAM spent") == 2
    assert "CORE TRACK" not in texts(edits.remove(WALKER, "part", ["reactor"]))
    assert "CORE TRACK" not in texts(WALKER.replace(rules=WALKER.rules.replace(core_track=False)))


def test_the_scenario_given_is_the_one_forecast():
    scenario = WALKER.scenario("Alpha strike")
    printed = [line.text for page in read(record_sheet_pdf(WALKER, scenario, "A4")) for line in page]
    assert after(printed, "Alpha strike", 1) == [f"{mechlab.verdict(mechlab.simulate(WALKER, scenario))}."]
    assert "Fire Pulse Laser ×2, turns 1–30" in printed


def test_the_plots_have_labelled_axes_and_legends(walker):
    forecast = set(walker[walker.index("SCENARIO") :])
    assert {"Turn", "Cold", "Nominal", "Overheat", "Meltdown", "Front: damaged 8"} <= forecast
    assert {"Fusion Plant", "Total Flux", "Stored heat", *(sector.name for sector in WALKER.sectors)} <= forecast


def test_a_long_curve_is_thinned_without_losing_a_peak():
    values = np.zeros(100_003)
    values[[7, 54_321, 100_001]] = 9, -4, 5
    kept = extremes(values, 500)
    assert len(kept) <= 1002
    assert {0, 7, 54_321, 100_001, 100_002} <= set(kept.tolist())


def test_an_illegal_design_prints_and_says_why():
    assert any(text.startswith("NOT A LEGAL BUILD. The mech has no seal") for text in texts(WALKER.replace(seal=None)))


def test_names_stay_text():
    name = '"Mk:II" <b>Я&lt;'
    printed = texts(edits.rename(WALKER.replace(name=name), "part type", "Heavy Laser", name))
    assert printed[0] == name
    assert after(printed[printed.index("PARTS AND STRESS") :], name, 1) == ["3"]


def test_every_part_of_a_large_mech_is_printed_once():
    design = crowded(10, 60)
    printed = texts(design)
    rows = [text for index, text in enumerate(printed[:-1]) if re.fullmatch(r"[\d.]+", printed[index + 1])]
    assert [rows.count(label) for label in design.labels().values()] == [1] * 60


ODD_DESIGNS = {
    "walker": lambda: WALKER,
    "16 sectors": lambda: crowded(16, 60),
    "one sector": lambda: crowded(1, 70),
    "long names": wordy,
    "empty": lambda: Design.of(format="mechlab/1", name=""),
    "one turn": lambda: WALKER.replace(scenarios=[WALKER.scenario().replace(turns=1)]),
    "bands out of order": lambda: WALKER.replace(
        rules=WALKER.rules.replace(floor_kelvin=2500, meltdown_kelvin=0, hack_threshold=10**9, full_share=7)
    ),
    "far apart": lambda: edits.change(WALKER, "sector", ["Head"], position=(1e9, -1e9)),
    "vast amounts": lambda: edits.change(WALKER, "part", ["reactor", "loop"], amount=1e9),
}


@pytest.mark.parametrize(("design", "paper"), [("walker", "Letter"), *zip(ODD_DESIGNS, cycle(PAPER_POINTS))])
def test_text_stays_inside_the_margins_and_clear_of_other_text(design, paper):
    design, (width, height) = ODD_DESIGNS[design](), PAPER_POINTS[paper]
    pdf = record_sheet_pdf(design, design.scenario(), paper)
    assert f"/MediaBox [0 0 {width}.000000 {height}.000000]".encode() in pdf
    pages = read(pdf)
    for number, page in enumerate(pages, 1):
        assert page[-1].text.endswith(f"page {number} of {len(pages)}")
        for line in page:
            assert 18 < line.left <= line.right < width - 18, line
            assert 18 < line.baseline < height - 18, line
        for one, other in combinations(page, 2):
            level = abs(one.baseline - other.baseline) < 0.7 * min(one.size, other.size)
            assert not (level and one.left <= other.right and other.left <= one.right), (one, other)


def test_a_group_that_is_split_repeats_its_head_and_no_page_overflows():
    title, head, *rows = (Block(10, lambda ink, area: None) for _ in range(22))
    pages = paginate([Section([title], [Group([head], rows)])], 100)
    assert [page[:2] for page in pages] == [[title, head]] * 3
    assert [row for page in pages for row in page[2:]] == rows
    assert max(map(height_of, pages)) <= 100


def test_an_unknown_paper_is_refused():
    with pytest.raises(DesignError, match="A4 or Letter"):
        record_sheet_pdf(WALKER, WALKER.scenario(), "A5")


def test_it_prints_off_the_interface_thread(walker):
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(texts, WALKER).result() == walker


def test_it_prints_with_no_display_and_no_application(walker):
    script = (
        "import sys, mechlab; from mechlab.ui.record_sheet import record_sheet_pdf;"
        "design = mechlab.load(sys.argv[1]); sys.stdout.buffer.write(record_sheet_pdf(design, design.scenario(), 'A4'))"
    )
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"}
    done = subprocess.run([sys.executable, "-c", script, WALKER_FILE], env=bare, capture_output=True, check=True)
    assert [line.text for page in read(done.stdout) for line in page] == walker


@pytest.mark.skipif(sys.platform != "linux", reason="Hides the fonts through fontconfig.")
def test_with_no_font_installed_convert_says_so_and_writes_nothing(tmp_path):
    settings = tmp_path / "fonts.conf"
    settings.write_text(f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>")
    command = [sys.executable, "-m", "mechlab", "convert", WALKER_FILE, tmp_path / "sheet.pdf"]
    done = subprocess.run(command, env=os.environ | {"FONTCONFIG_FILE": str(settings)}, capture_output=True, text=True)
    assert (done.returncode, "no font is installed" in done.stderr) == (2, True)
    assert not (tmp_path / "sheet.pdf").exists()
