"""Blocks of known height, and how they fall onto pages."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

from mechlab.ui.record_sheet.ink import Ink

GAP = 11.0


class Block(NamedTuple):
    """A strip as wide as the page, which is never split."""

    height: float
    paint: Callable[[Ink, QRectF], None]


class Group(NamedTuple):
    """Rows that stay on one page if they can. If they cannot, the head is repeated."""

    head: Sequence[Block]
    rows: Sequence[Block]


class Section(NamedTuple):
    """Groups under a head that is repeated on each page that they reach."""

    head: Sequence[Block]
    groups: Sequence[Group]
    whole: bool = False  # Worth any amount of blank paper to keep on one page.


def section(head: Sequence[Block], rows: Sequence[Block]) -> Section:
    return Section(head, [Group((), rows)])


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def space(height: float) -> Block:
    return Block(height, lambda ink, area: None)


def stacked(blocks: Sequence[Block]) -> Block:
    def paint(ink: Ink, area: QRectF) -> None:
        top = area.top()
        for block in blocks:
            block.paint(ink, QRectF(area.left(), top, area.width(), block.height))
            top += block.height

    return Block(height_of(blocks), paint)


def beside(left: Block, left_width: float, right: Block) -> Block:
    def paint(ink: Ink, area: QRectF) -> None:
        left.paint(ink, QRectF(area.left(), area.top(), left_width, left.height))
        right.paint(ink, area.adjusted(left_width + GAP, 0, 0, right.height - area.height()))

    return Block(max(left.height, right.height), paint)


def paginate(sections: Iterable[Section], height: float) -> list[list[Block]]:
    """A section or a group moves to a fresh page to stay whole, unless that would waste a third of this one."""
    pages: list[list[Block]] = [[]]
    left = height

    def turn_unless_room(needed: float) -> None:
        nonlocal left
        if needed > left and pages[-1]:
            pages.append([])
            left = height

    def keep_whole(blocks: Iterable[Block], *, always: bool = False) -> None:
        needed = height_of(blocks)
        if always or (needed <= height and left < height / 3):
            turn_unless_room(needed)

    for head, groups, whole in sections:
        blocks = [space(GAP), *head, *(block for group in groups for block in (*group.head, *group.rows))]
        keep_whole(blocks, always=whole)
        head_page = 0
        for group in groups:
            keep_whole([*group.head, *group.rows])
            group_page = 0
            for row in group.rows:
                for _ in range(2):  # Turning the page changes which heads are due.
                    due = [space(GAP)] if head_page != len(pages) and pages[-1] else []
                    due += head if head_page != len(pages) else []
                    due += group.head if group_page != len(pages) else []
                    turn_unless_room(height_of(due) + row.height)
                pages[-1] += [*due, row]
                left -= height_of(due) + row.height
                head_page = group_page = len(pages)
    return pages
