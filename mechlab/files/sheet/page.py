"""Markdown as sections that hold paragraphs and tables, and text written so that it stays text."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt

Table = list[list[str]]  # The first row has the headings. Cells are Markdown.

# No HTML, so that `<b>` is part of a name; no indented code, so that an indented table is a table.
_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["code", "inline", "reference"])
_INLINE = MarkdownIt("commonmark", {"html": False})

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TITLE = re.compile(r"^title:(.*)", re.MULTILINE | re.IGNORECASE)
_TIGHT_HEADING = re.compile(r"^#{1,6}(?=[^#\s])", re.MULTILINE)
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_RULE_ROW = re.compile(r"[|:+\-–—=\s]*")
_MARKUP = re.compile(r"[&*_`\[\\<]")
_UNSAFE = re.compile(r"[&<>|\\*_`\[\]#~{]|[^\S ]|[\x00-\x1f\x7f-\x9f]|\A[ \-–—+=:]| \Z|(?<= ) ")
_LIST_NUMBER = re.compile(r"\A(\d+)([.)])(?= |\Z)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_LONGEST_MARKUP = 2_000  # Longer text is not searched for emphasis and links, which can take very long.
_ENTITY = re.compile(r"&#?\w{1,8};")


@dataclass
class Section:
    title: str
    level: int
    paragraphs: list[str] = field(default_factory=list)  # Markdown
    tables: list[Table] = field(default_factory=list)


def parse_page(text: str) -> tuple[str | None, list[Section]]:
    """The title in the front matter, and the sections. The first holds what comes before any heading."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    front = _FRONT_MATTER.match(text)
    title = _TITLE.search(front[1]) if front else None
    sections = [Section("", 0)]
    for opening, token in pairwise(_BLOCKS.parse(_TIGHT_HEADING.sub(r"\g<0> ", text[front.end() if front else 0 :]))):
        if token.type == "fence" or (token.type == "inline" and opening.type != "heading_open"):
            _add_text(sections[-1], token.content)
        elif token.type == "inline" and "|" in token.content and opening.markup in "-=":
            _add_text(sections[-1], token.content)  # A table with a line of dashes under it is no heading.
        elif token.type == "inline" and token.content:
            sections.append(Section(plain(token.content), int(opening.tag[1])))
    return _yaml_text(title[1].strip()) if title else None, sections


def _add_text(section: Section, text: str) -> None:
    """Rows are split here because Markdown's own tables drop extra cells, and whole tables with a faulty rule row."""
    prose = []
    rows = 0
    for line in text.split("\n"):
        if not _CELL_EDGE.search(line):
            prose.append(line.strip())
            rows = 0
        elif not _RULE_ROW.fullmatch(line):
            cells = [cell.strip() for cell in _CELL_EDGE.split(line.strip().removeprefix("|"))]
            if not section.tables:
                section.tables.append([])
            section.tables[-1].append(cells if cells[-1] else cells[:-1])
            rows += 1
        elif rows == 1 and "--" in line and len(section.tables[-1]) > 1:
            section.tables.append([section.tables[-1].pop()])
    if any(prose):
        section.paragraphs.append("\n".join(prose))


def _yaml_text(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] == "'":
        return value[1:-1].replace("''", "'")
    if value.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(value)).encode().decode()
    return value


def plain(markdown: str) -> str:
    """What a reader sees: no emphasis, link targets, escapes or entities."""
    if not _MARKUP.search(markdown):
        return markdown
    if len(markdown) > _LONGEST_MARKUP:
        return _ENTITY.sub(lambda entity: plain(entity[0]), markdown)
    tokens = _INLINE.parseInline(markdown.removeprefix("[[").removesuffix("]]") if markdown[:2] == "[[" else markdown)
    return "".join("\n" if one.type.endswith("break") else one.content for one in tokens[0].children or ())


def escaped(text: str) -> str:
    """Entities rather than backslashes, because the wiki's tool splits a row at every bar."""
    safe = _UNSAFE.sub(lambda found: _ENTITIES.get(found[0]) or f"&#{ord(found[0])};", text)
    return _LIST_NUMBER.sub(lambda found: f"{found[1]}&#{ord(found[2])};", safe)


def escaped_name(name: str) -> str:
    """Also safe in a list of names."""
    return escaped(name).replace(",", "&#44;")


def listed(markdown: str) -> list[str]:
    return [plain(name.strip()) for name in re.split(r"[,\n]", markdown) if name.strip()]


def front_matter(title: str) -> str:
    quoted = re.sub(
        r"[<>\x7f-\x9f\u2028\u2029]", lambda c: f"\\u{ord(c[0]):04x}", json.dumps(title, ensure_ascii=False)
    )
    return f"---\ntags:\n- mech\ntitle: {quoted}\n---"


def table_text(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    table = [list(headings), *rows]
    widths = [min(max(3, *map(len, column)), 30) for column in zip(*table, strict=True)]
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in table]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n".join(lines)
