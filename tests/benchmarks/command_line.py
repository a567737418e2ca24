"""Every command, as a whole process."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import mechlab
from mechlab.files.sheet import sheet_text
from tests.benchmarks.measure import RUNS, whole_process


def figures(subject, wanted):
    with TemporaryDirectory() as name:
        folder = Path(name)
        file, sheet = folder / "in.mech.json", folder / "in.md"
        mechlab.save(subject.design, file)
        sheet.write_text(sheet_text(subject.design)[0], "utf-8")
        axes = ["--vary", f"part:{subject.vent}=0.1:10:{subject.cells}", "--vary", "rule:full_share=0.01:1:100"]
        batches = {"risk": ["risk", file, "--enemy-fire", "--runs", subject.runs], "sweep": ["sweep", file, *axes]}
        others = {
            "simulate": ["simulate", file],
            "simulate to JSON": ["simulate", file, "--json"],
            "check": ["check", file],
            "CSV": ["convert", file, folder / "out.csv"],
            "sheet out": ["convert", file, folder / "out.md"],
            "sheet in": ["convert", sheet, folder / "out.json"],
            "PDF": ["convert", file, folder / "out.pdf"],
            "plan": ["plan", file, "-o", folder / "plan.json"],
            "optimise": ["optimise", file],
        }
        for feature, arguments in (batches if subject.runs > RUNS else others | batches).items():
            if wanted(feature):
                yield whole_process(feature, [sys.executable, "-m", "mechlab", *map(str, arguments)])
