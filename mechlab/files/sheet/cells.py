"""Figures as people type them. Each reader returns what it read, and whether that is certainly what was meant."""

import re
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

ZERO = Decimal(0)
NONE = frozenset({"-", "--", "–", "—", "none"})

_NUMBER = r"(?:\d+(?:[.,'’ ]\d+)*[.,]?|[.,]\d+)(?:e[+-]?\d{1,3}(?!\d))?"
_FIGURE = re.compile(rf"[x×]? ?([+-]?) ?({_NUMBER}) ?([^\W\d_]*|×)\.?")
_FRACTION = re.compile(rf"([+-]?{_NUMBER}) ?/ ?({_NUMBER})")
_GARBLED = re.compile(r"\d+\. \d+(?=\.)")
_SOME_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,'’ ])\d{3}(?:\1\d{3})*")
_PER_TURN = re.compile(r" ?(?:/|per ) ?(?:turn|round|shot|t|r)\Z")
_UNITS = frozenset(
    {"", "x", "×", "t", "ton", "tons", "tonne", "tonnes", "e", "energy", "h", "heat", "k", "kn", "kg", "dmg"}
    | {"turn", "turns", "round", "rounds", "r"}
)
_LONGEST = 200


class Reading(NamedTuple):
    value: Decimal
    sure: bool = True


def _tidy(text: str) -> str:
    return " ".join(normalize("NFKC", text[:_LONGEST]).lower().replace("−", "-").replace("–", "-").split())


def figure(text: str, *, tons: bool = False) -> Reading:
    """`0.5t`, `25e`, `1,5` and `1/2` are sure. `1,500` and `5. 0. 0.0` are not."""
    text = _PER_TURN.sub("", _tidy(text))
    if not text or text in NONE:
        return Reading(ZERO)
    if (found := _FIGURE.fullmatch(text)) and (number := _number(found[2])):
        value = number.value / (1000 if tons and found[3] == "kg" else 1)
        return Reading(-value if found[1] == "-" else value, number.sure and found[3] in _UNITS)
    if (found := _FRACTION.fullmatch(text)) and (under := figure(found[2])).value:
        over = figure(found[1])
        return Reading(over.value / under.value, over.sure and under.sure)
    found = _GARBLED.match(text) or _SOME_NUMBER.search(text)
    return Reading(Decimal(found[0].replace(" ", "").replace(",", ".")) if found else ZERO, False)


def _number(text: str) -> Reading | None:
    digits, _, exponent = text.partition("e")
    scale = Decimal(10) ** int(exponent or 0)
    marks = re.findall(r"\D", digits)
    if _GROUPED.fullmatch(digits) and marks != ["."]:
        return Reading(Decimal(digits.replace(marks[0], "")) * scale, marks != [","])
    whole, _, part = digits.rpartition(marks[-1]) if marks else (digits, "", "")
    if marks and (
        marks[-1] not in ".," or (len(marks) > 1 and (marks[0] == marks[-1] or not _GROUPED.fullmatch(whole)))
    ):
        return None
    whole = re.sub(r"\D", "", whole)
    return Reading(Decimal(f"0{whole}.{part}") * scale)


def shedding(text: str) -> tuple[Reading, Decimal]:
    """Terms joined by `+`: the fixed amount, and the share of stored heat, which is written `10%` or `1/25`."""
    fixed = share = ZERO
    sure = True
    for term in _tidy(text).split("+"):
        reading = figure(term.replace("%", ""))
        sure = sure and reading.sure
        if "%" in term:
            share += reading.value / 100
        elif _FRACTION.fullmatch(term.strip()):
            share += reading.value
        else:
            fixed += reading.value
    return Reading(fixed, sure), share


def heat_modes(text: str) -> tuple[Decimal | None, Decimal | None] | None:
    """For a cell such as `idle 2; scan 10`: the heat when idle, and that of the hottest action."""
    modes = [re.fullmatch(r"([^\W\d_][^\d]*?)?[ :=]*(\d.*)", term.strip()) for term in _tidy(text).split(";") if term]
    if not all(modes) or not any(mode[1] for mode in modes if mode):
        return None
    idle: list[Decimal] = []
    actions: list[Decimal] = []
    for mode in filter(None, modes):
        (idle if (mode[1] or "idle").startswith(("idle", "base", "passive")) else actions).append(figure(mode[2]).value)
    return max(idle, default=None), max(actions, default=None)


def tick(text: str) -> bool | None:
    """None if the text is neither a tick nor the lack of one."""
    mark = _tidy(text).strip("[]() ")
    if mark in ("x", "✓", "✔", "☑", "✅", "yes", "y", "true", "on", "1", "enabled"):
        return True
    return False if mark in ("", "☐", "no", "n", "false", "off", "0") else None


def exact(value: float) -> Decimal:
    return Decimal(str(value))


def written(value: Decimal | float) -> str:
    """Every digit and no exponent, so that it reads back the same."""
    text = format(value if isinstance(value, Decimal) else exact(value), "f")
    return text.rstrip("0").rstrip(".") if "." in text else text
