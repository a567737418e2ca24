"""A table's rows by known heading, with a note of everything that had to be assumed to read them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from mechlab.files.sheet import cells
from mechlab.files.sheet.columns import NOT_MODELLED, key, meant
from mechlab.files.sheet.page import Table, listed, plain
from mechlab.model.errors import quoted
from mechlab.model.record import LARGEST_FIGURE

_MOST_TITLE_ROWS = 6


@dataclass
class Row:
    table: str
    name: str
    cells: dict[str, str]  # Markdown, by known heading
    report: list[str]

    def note(self, column: str, assumed: str) -> None:
        self.report.append(f"{self.table}, row {quoted(self.name)}{', column ' if column else ''}{column}: {assumed}.")

    def doubt(self, column: str, taken: str) -> None:
        self.note(column, f"{quoted(self.text(column))} is unclear; taken as {taken}")

    def text(self, column: str) -> str:
        """Empty if the column is missing or says "none"."""
        cell = self.cells.get(column, "")
        return "" if cell in ("-", "--", "–", "—") else plain(cell)

    def names(self, column: str) -> list[str]:
        return listed(self.cells[column]) if self.text(column) else []

    def figure(self, column: str) -> Decimal:
        """A figure that cannot be negative."""
        value, sure = cells.figure(self.text(column), tons=column == "Mass")
        if not sure or value < 0:
            self.doubt(column, cells.written(abs(value)))
        return abs(value)

    def bounded(self, column: str) -> float:
        value = self.figure(column)
        if value > LARGEST_FIGURE:
            self.note(column, f"over the limit; taken as {LARGEST_FIGURE:,}")
        return float(min(value, Decimal(LARGEST_FIGURE)))

    def flag(self, column: str) -> bool:
        ticked = cells.tick(self.text(column))
        if ticked is None:
            self.doubt(column, "not ticked")
        return bool(ticked)

    def choice(self, column: str, choices: Collection[Any], otherwise: Any) -> Any:
        """One of the choices, in any case; `otherwise` if the cell is empty or names none of them."""
        text = self.text(column)
        if not text or text in choices:
            return text or otherwise
        found = next((one for one in choices if key(one) and key(text) in (key(one), key(one) + "tech")), None)
        if found is None:
            self.note(column, f"there is no {quoted(text)}, so it was ignored")
        return found or otherwise


def rows_of(
    name: str, table: Table, known: Sequence[str], guessable: Sequence[str], report: list[str]
) -> Iterator[Row]:
    """The first column has the rows' names. Headings that are not `known` may be misspellings of `guessable` ones."""
    table = _from_headings(name, table, known, report)
    titles = [plain(title) for title in table[0]]
    places = _places(name, titles, table[1:], known, guessable, report)
    for line in table[1:]:
        if not any(line) or line == table[0]:
            continue
        found = {column: line[place] if place < len(line) else "" for column, place in places.items()}
        if found.get("Mass", "")[-1:].isdigit() and "kg" in titles[places["Mass"]].lower():
            found["Mass"] += " kg"
        row = Row(name, plain(line[0]), found, report)
        if line[0].startswith("**") and not any(line[1:]):
            row.note("", "taken for a subheading, and left out")
            continue
        if any(line[len(titles) :]):
            row.note("", "has more cells than the table has headings; the last were ignored")
        yield row


def _from_headings(name: str, table: Table, known: Sequence[str], report: list[str]) -> Table:
    """Without any title rows above the headings, and with the names first if a later column is headed Name."""
    keys = set(map(key, known))
    matches = [sum(key(cell) in keys for cell in line[1:]) for line in table[:_MOST_TITLE_ROWS]]
    if first := matches.index(max(matches)) if not matches[0] else 0:
        report.append(f"{name}: what stands above the table's headings was ignored.")
    titles = list(map(key, table[first]))
    at = titles.index("name") if "name" in titles and titles[0] in keys else 0
    return [[line[at], *line[:at], *line[at + 1 :]] if at < len(line) else line for line in table[first:]]


def _places(
    name: str, titles: list[str], lines: Table, known: Sequence[str], guessable: Sequence[str], report: list[str]
) -> dict[str, int]:
    used = {place for line in lines for place, cell in enumerate(line) if cell and cell not in cells.NONE}
    places: dict[str, int] = {}
    readings = [(place, *meant(title, (*known, *NOT_MODELLED), guessable)) for place, title in enumerate(titles)]
    for place, column, sure in sorted(readings[1:], key=lambda reading: not reading[2]):
        title = quoted(titles[place])
        if column in known and column not in places:
            places[str(column)] = place
            if not sure and lines:
                report.append(f"{name}, column {title}: taken as {column}.")
        elif place in used:
            why = "MechLab has no use for it" if column not in places else f"{column} is given twice"
            report.append(f"{name}, column {title}: ignored, as {why}.")
    return places
