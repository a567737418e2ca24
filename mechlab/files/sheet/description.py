"""What a sheet says of the mech as a whole: its name, notes, size, seal, crew and house rules."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from mechlab.files.sheet import cells
from mechlab.files.sheet.columns import heading, key
from mechlab.files.sheet.page import Section, plain
from mechlab.files.sheet.rows import Row
from mechlab.model.design import Crew
from mechlab.model.errors import DesignError, quoted
from mechlab.model.parts import TECHS, Tech
from mechlab.model.rules import HouseRules

CREW_COLUMNS = ("Operator", "Hazmat", "Station", "Reactor")


def read_description(sections: Sequence[Section]) -> tuple[dict[str, str], str]:
    """Each entry's text by the `key` of its heading, and notes that keep all but the name and the size."""
    entries: dict[str, str] = {}
    notes = []
    for section in sections:
        rows = [" | ".join(row) for table in section.tables for row in table]
        text = "\n\n".join(map(plain, section.paragraphs + rows))
        title = key(section.title)
        if text and title in ("name", "size") and title not in entries and (title == "name" or text.isdecimal()):
            entries[title] = text
        elif text:
            entries.setdefault(f"said {title}", text)
            notes.append(text if title in ("", "notes") else f"{section.title}: {text}")
    return entries, "\n\n".join(notes)


def read_seal(rows: Sequence[Row]) -> Tech | None:
    """The wiki gives a seal's level as a number, and its tech level, if at all, in its name."""
    for row in rows[1:]:
        row.note("", "a mech has one seal, so only the first counts")
    for row in rows[:1]:
        if cells.figure(row.text("Level")).value:
            row.note(
                "Level", f"MechLab knows a seal only by its tech level, so {quoted(row.text('Level'))} was not kept"
            )
        words = re.findall(r"[a-z]+", f"{row.text('Level')} {row.name}".lower())
        if found := [tech for word in words for tech in TECHS if word in (tech, f"{tech}tech")]:
            return found[0]
        row.note("", "names no tech level; taken as base")
    return "base" if rows else None


def read_crew(rows: Iterable[Row], parts: Collection[str], reactors: Collection[str]) -> list[Crew]:
    return [
        Crew.of(
            id=row.name,
            operator=row.flag("Operator"),
            hazmat=row.flag("Hazmat"),
            station=row.choice("Station", parts, None),
            reactor=row.choice("Reactor", reactors, None),
        )
        for row in rows
    ]


def read_rules(rows: Iterable[Row]) -> HouseRules:
    names = {key(heading(name)): name for name in HouseRules.model_fields}
    rules = HouseRules()
    for row in rows:
        if key(row.name) not in names:
            row.note("", "there is no such house rule, so it was ignored")
            continue
        name = names[key(row.name)]
        value: Any = row.flag("Value") if isinstance(getattr(rules, name), bool) else row.bounded("Value")
        try:
            rules = rules.replace(**{name: value})
        except DesignError as error:
            row.note("Value", f"{error.cause}; left at {cells.written(getattr(rules, name))}")
    return rules
