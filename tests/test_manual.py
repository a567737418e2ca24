"""The manual's examples run, its links lead somewhere, and its reference leaves nothing out.

Each page's `console` and `python` blocks run in order, in a folder that at first holds only walker.mech.json.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import mechlab
from mechlab.cli import COMMANDS, main
from mechlab.files.schema import design_schema
from mechlab.model.orders import MEASURES, ORDER_KINDS
from tests.files.samples import WALKER

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def run_console(block, capsys):
    """A command must succeed, unless the page shows it being refused. It may end in `> FILE` or a pipe."""
    for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        program, *words = shlex.split(line, comments=True)
        end = next((index for index, word in enumerate(words) if word in (">", "|")), len(words))
        assert program == "mechlab", f"only mechlab's commands belong in a console block: {line}"
        status = main(words[:end])
        output, errors = capsys.readouterr()
        assert (status, errors) == ((2, shown) if shown.startswith("mechlab: ") else (0, "")), line
        if words[end : end + 1] == [">"]:
            Path(words[end + 1]).write_text(output, "utf-8")


@each_page
@pytest.mark.usefixtures("qapp")
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    shutil.copy(WALKER, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mechlab.ui.app.run", lambda *_: 0)  # A window would wait for a player.
    names = {}
    for token in tokens(page):
        if token.info == "console":
            run_console(token.content, capsys)
        elif token.info == "python":
            exec(compile("\n" * (token.map[0] + 1) + token.content, page, "exec"), names)
            capsys.readouterr()
        elif token.info == "json" and '"format"' in token.content and "..." not in token.content:
            mechlab.simulate(mechlab.loads(token.content))


@each_page
def test_links_and_pictures_lead_to_files(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    targets = {(one.attrGet("href") or one.attrGet("src") or "").partition("#")[0] for one in inline}
    assert not [target for target in targets if "://" not in target and not (page.parent / target).exists()]


def unmentioned(page, names):
    code = " ".join(re.findall(r"`([^`\n]+)`", (ROOT / "docs" / page).read_text("utf-8")))
    return set(names) - set(re.findall(r"\w+", code))


def test_the_reference_names_every_field_order_command_and_function():
    fields = [field for record in design_schema()["$defs"].values() for field in record["properties"]]
    assert not unmentioned("format.md", [*fields, *ORDER_KINDS, *MEASURES])
    assert not unmentioned("commands.md", COMMANDS)
    assert not unmentioned("python.md", mechlab.__all__)
