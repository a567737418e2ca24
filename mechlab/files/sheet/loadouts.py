"""A sheet's loadouts, and what its Enabled marks add to them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from unicodedata import normalize

from mechlab.files.sheet import cells
from mechlab.files.sheet.page import Section, listed
from mechlab.files.sheet.systems import System
from mechlab.model.edits import unused_name
from mechlab.model.errors import closest, quoted

Loadouts = dict[str, list[str]]

_BRACKET = re.compile(r"\\?\[[\d\s.,+-]*\\?\]")
_MOST_GUESSES = 50  # Each compares a name with every system's.


def read_loadouts(
    sections: Sequence[Section], fitted: Mapping[str, System], unfitted: set[str], report: list[str]
) -> Loadouts:
    """By name, the ids of their parts. `fitted` is by part id; `unfitted` has the names of rows that gave no part."""
    finder = _Finder(fitted, unfitted)
    reactors = [part for part, one in fitted.items() if one.part_type.output and not one.placed]
    result: Loadouts = {}
    for section in sections:
        if section.tables:
            report.append(f"Loadouts: a table under {quoted(section.title or 'Loadouts')} was not imported.")
        if not section.title and not section.paragraphs:
            continue
        name = unused_name(section.title or "Default", result)
        names = listed(_BRACKET.sub(",", "\n".join(section.paragraphs)))
        parts = list(dict.fromkeys(finder.parts(names, f"Loadout {quoted(name)}", report)))
        if parts and reactors and not any(fitted[part].part_type.output for part in parts):
            report.append(f"Loadout {quoted(name)}: lists no reactor, so it got them all.")
            parts = reactors + parts
        result[name] = parts
    return result


class _Finder:
    def __init__(self, fitted: Mapping[str, System], unfitted: set[str]) -> None:
        self.exact: dict[str, list[str]] = {name: [] for name in unfitted}
        for part, one in fitted.items():
            self.exact.setdefault(one.row.name, []).append(part)
        self.loose = {_loosely(name): parts for name, parts in self.exact.items()}
        self.guesses = _MOST_GUESSES

    def parts(self, names: list[str], where: str, report: list[str]) -> Iterator[str]:
        names = names[::-1]
        while names:
            name = names.pop()
            if name not in self.exact and names and _loosely(f"{name},{names[-1]}") in self.loose:
                name = f"{name},{names.pop()}"
            found = self.exact.get(name, self.loose.get(_loosely(name)))
            if found is None and name not in cells.NONE:
                self.guesses -= 1
                guess = closest(name, self.exact, 0.8) if self.guesses >= 0 else None
                assumed = f"taken as {quoted(guess)}" if guess else "left out"
                report.append(f"{where}: there is no system {quoted(name)}; {assumed}.")
                found = self.exact.get(guess or "")
            yield from found or ()


def _loosely(name: str) -> str:
    return "".join(normalize("NFKC", name).casefold().split())


def without_implied(loadouts: Loadouts, fitted: Mapping[str, System]) -> Loadouts:
    """An export lists the parts that are on in any case, because the wiki counts only what is listed."""
    implied = {part: set(one.row.names("Implied In")) for part, one in fitted.items()}
    return {name: [part for part in parts if name not in implied[part]] for name, parts in loadouts.items()}


def switches(
    fitted: Mapping[str, System], loadouts: Loadouts, report: list[str]
) -> tuple[dict[str, bool | None], list[str]]:
    """Each part's `on`, and the parts that are disabled."""
    marks = {part: one.row.cells.get("Enabled", "").strip("\\[] ") for part, one in fitted.items()}
    disabled = [part for part, mark in marks.items() if mark in ("-", "–", "—") or mark.lower() == "disabled"]
    out = set(disabled)
    on = {part: one.row.flag("Enabled") for part, one in fitted.items() if marks[part] and part not in out}
    if any(on.values()) or any(one.placed for one in fitted.values()):
        on |= {part: False for part, one in fitted.items() if one.row.cells.get("Enabled") and part not in on}
    else:
        # The wiki's tool saves everything as off. Only parts that no loadout would switch off need to start so.
        everywhere = set(fitted).intersection(*loadouts.values())
        on = {part: False for part, one in fitted.items() if not one.part_type.switchable and part not in everywhere}
        if not loadouts:
            report.append("The sheet has no loadout and nothing enabled, so its systems start switched on.")
    usual = {part: not one.part_type.starts_off for part, one in fitted.items()}
    return {part: None if on.get(part) == usual[part] else on.get(part) for part in fitted}, disabled
