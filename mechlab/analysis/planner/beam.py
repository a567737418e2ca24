"""One pass of the search: turn by turn, try moves from the most promising states and keep the best results."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mechlab.analysis.planner.arena import FIRST_RUN, Arena, Line
from mechlab.analysis.planner.judges import Judges
from mechlab.analysis.planner.moves import Moves
from mechlab.analysis.planner.router import Router
from mechlab.analysis.planner.score import Marks, Score, judge
from mechlab.engine.arrays import Array, columns

_FUSS = 1e-8  # The cost of moving a lever, so that of equal plans the plainest wins.
_FEWEST_STATES = 6


class Pass(NamedTuple):
    guide: Array  # [turns to plan, levers]: the states that these moves lead to stay in the running
    free: Array  # the levers that may differ from the guide's
    router: Router
    runs: int  # about how many moves to play on each turn


def beam(arena: Arena, how: Pass, dice: np.random.Generator, tick: Callable[[int], None]) -> Line:
    """After each turn, `tick` is told how many runs were played."""
    moves, judges = Moves(arena, how.free, dice), Judges(arena, how.router, dice)
    width, guns = max(how.runs // moves.each, _FEWEST_STATES), arena.guns
    state, gain, last = arena.start.select(FIRST_RUN), np.zeros(1), how.guide[0][:, None]
    endures, suffered = arena.scenario.turns, 0.0
    history: list[tuple[Array, Array]] = []
    for shift, guide, own in zip(arena.shifts, how.guide, arena.own_moves, strict=True):
        if state.over.all():
            break
        resting = moves.resting(state, last)
        tried = np.column_stack((guide, moves.propose(resting, guide)))
        parents = np.append(0, np.arange(len(gain)).repeat(moves.each))
        if not arena.goal.adds_shots:
            tried[:guns] = np.minimum(tried[:guns], own[:guns, None])
        after = state.select(parents)
        before, playing = Marks.of(after), np.broadcast_to(~columns(state.over, parents), len(parents))
        arena.play(after, shift, tried, how.router)
        harm, gained = judge(arena.brief, before, after)
        fuss = (tried[guns:] != resting[guns:].take(parents, 1)).sum(0)
        harm, gain = harm * playing, gain[parents] + (gained - _FUSS * fuss) * playing
        if least := float(harm.min()):
            endures, suffered = min(endures, shift.turn - 1), suffered + least
        kept = np.flatnonzero(harm == least)
        if shift is arena.shifts[-1]:
            kept = kept[[gain[kept].argmax()]]
        else:
            chosen = judges.choose(after, gain, kept, width)
            kept = np.append(0, chosen[chosen != 0]) if kept[0] == 0 else chosen
        state.rival = None  # The sides of a duel refer to each other, and the window puts off collecting garbage.
        state, gain, last = after.select(kept), gain[kept], tried[:, kept]
        after.rival = None
        history.append((parents[kept], last))
        tick(len(parents))
    best, found = int(gain.argmax()), how.guide.copy()
    for turn, (parents, tried) in reversed(list(enumerate(history))):
        found[turn], best = tried[:, best], parents[best]
    return Line(Score.of(endures, suffered, gain.max()), found, how.router)
