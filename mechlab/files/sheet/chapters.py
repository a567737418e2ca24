"""Sorts a page's sections into what they are about, whatever their case, depth and order."""

from dataclasses import dataclass, field

from mechlab.files.sheet.columns import TABLES, key, meant
from mechlab.files.sheet.page import Section, Table
from mechlab.model.errors import quoted

SYSTEM_TABLES = (*TABLES, "Seal")
_TABLE_CHAPTERS = ("Sectors", "Crew", "House Rules")
_CHAPTERS = ("Description", "Systems", "Loadouts", *_TABLE_CHAPTERS)


@dataclass
class Chapters:
    heading: str | None = None  # one above everything
    description: list[Section] = field(default_factory=list)
    loadouts: list[Section] = field(default_factory=list)
    tables: list[tuple[str, Table]] = field(default_factory=list)  # each under a known heading

    def named(self, *names: str) -> list[tuple[str, Table]]:
        return [(name, table) for name, table in self.tables if name in names]


def sort_sections(sections: list[Section], report: list[str]) -> Chapters:
    result = Chapters()
    above: list[tuple[int, str | None]] = []  # the level and meaning of each heading that is still open
    for index, section in enumerate(sections):
        while above and above[-1][0] >= section.level:
            above.pop()
        within = next((name for _, name in reversed(above) if name), None)
        name = _meaning(section, within, report)
        above.append((section.level, name))
        about = name or within
        if about in ("Description", "Loadouts"):
            own = Section("", 0, section.paragraphs, section.tables) if name else section
            (result.description if about == "Description" else result.loadouts).append(own)
            continue
        if about == "Systems" and section.tables:
            about = "Support"
            report.append(f"Section {quoted(section.title)}: its systems were taken for Support.")
        if about:
            result.tables += [(about, table) for table in section.tables]
        elif index == 1:
            result.heading = section.title
        if section.paragraphs or (section.tables and not about):
            where = f"Section {quoted(section.title)}" if index else "Above the first heading"
            report.append(f"{where}: its text was not imported.")
    return result


def _meaning(section: Section, within: str | None, report: list[str]) -> str | None:
    """A loadout may well be called "Heat", and a line of the description "Crew"."""
    if within == "Loadouts" and not section.tables:
        return None
    if within == "Description" and not section.tables:
        return next((name for name in ("Systems", "Loadouts") if key(name) == key(section.title)), None)
    known = (*_CHAPTERS, *SYSTEM_TABLES)
    title = section.title if key(section.title) == "systems" else section.title.lower().removesuffix(" systems")
    name, sure = meant(title, known, known if section.tables else _CHAPTERS[:3])
    if name and not sure:
        report.append(f"Section {quoted(section.title)}: taken as {name}.")
    return name
