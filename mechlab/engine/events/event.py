"""One notable thing, and its place in the story."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

Severity = Literal["note", "warning", "harm"]
Topic = Literal["core", "stress", "pool", "power", "order"]

FLICKER = 4  # What comes back within this many turns is part of the same story.
LAST = 2**62  # The place in a step of what happens after all that the step logs.


class Event(NamedTuple):
    turn: int
    step: int  # 1 to 9, as in T1 to T9; what a rival does to this side counts as 9
    rule: str
    severity: Severity
    topic: Topic
    summary: str
    detail: str = ""
    part: str | None = None
    sector: str | None = None

    @property
    def what(self) -> str:
        return f"{self.summary}, {self.detail}" if self.detail else self.summary

    @property
    def text(self) -> str:
        return f"Turn {self.turn}: {self.what}"


class Told(NamedTuple):
    moment: tuple[int, int, int]  # turn, step, and place in the log
    event: Event
    likeness: Hashable = None  # Events of one likeness are told as one while they are at most
    gap: int = 1  # this many turns apart.
