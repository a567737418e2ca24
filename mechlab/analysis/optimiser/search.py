"""The search: rounds of guesses, bred from the lightest mixes that endure each number of turns."""

from collections.abc import Collection

import numpy as np

from mechlab.analysis.optimiser.bench import Batch, Bench
from mechlab.analysis.optimiser.moves import Moves
from mechlab.analysis.optimiser.space import Limit, Space
from mechlab.analysis.optimiser.trials import PASSED, Trials
from mechlab.analysis.workload import share_of
from mechlab.engine.arrays import Array
from mechlab.engine.timeline import Progress

ROUNDS = 24
_RUNS = 450  # in a round, for a mech and a scenario of the usual size
_USUAL_SIZE = 30 * 45  # turns × parts
_FEWEST_RUNS = 120
_GUESSES_PER_RUN = 4
_PATIENCE = 8  # rounds with no gain before the search ends early
_FULL_DRILLS = 8  # mixes in a round that are drilled on every turn


class Search:
    def __init__(self, trials: Trials, lifted: Collection[Limit] = ()) -> None:
        frame = trials.frame
        self.trials = trials
        self.space = Space(frame, frame.turns + trials.tail, lifted)
        self.bench = Bench(self.space)
        self.played = 0
        self._moves = Moves(self.space, frame.goal.seed)
        self._random = self._moves.random
        size = frame.turns * (len(frame.bare.parts) + self.space.size)
        self._runs = int(np.clip(_RUNS * _USUAL_SIZE / max(size, 1), _FEWEST_RUNS, _RUNS))
        self._seen: set[bytes] = set()
        self._family_marks = self._random.integers(2**40, size=self.space.size)
        self._order = list(range(len(frame.scenarios)))  # the hardest first
        self._moments = [[scenario.turns] for scenario in frame.scenarios]  # when a SCRAM has proved worst
        self._progress: Progress | None = None
        # Every mix worth keeping, the cheapest first.
        self._mixes, self._costs, self._scores = self.space.empty(0), np.zeros(0), np.zeros(0)

    def run(self, rounds: int, progress: Progress, *, whole_front: bool = True, leads: Collection[Array] = ()) -> None:
        """`leads` are mixes from elsewhere. They are cut down to the limits and tried first."""
        if leads:
            self._progress = share_of(progress, 0, 0)
            self._try_within_limits(np.array(list(leads)))
        stalled, front = 0, self._lightest()
        for number in range(rounds):
            done = number / rounds
            self._progress = share_of(progress, done, done)  # On every turn, so that Cancel need not wait.
            families = round(4 + 20 * (1 - done) ** 2)
            if number < 2 or not len(self._mixes):
                self._try_within_limits(self._moves.first(self._runs))
            else:
                self._try(self._bred(families, whole_front), slack=1.02 + 0.3 * (1 - done) ** 2)
            before, front = front, self._lightest()
            stalled = stalled + 1 if np.array_equal(before, front) else 0
            if stalled >= _PATIENCE * max(rounds / ROUNDS, 1):
                break

    @property
    def reached(self) -> int:
        """The most turns that any mix has endured."""
        return int(self._scores.max(initial=0))

    def front(self) -> list[tuple[int, Array]]:
        """Turns endured and mix, for each mix that endures longer than all lighter ones."""
        turns, tons = self._scores.astype(int), self.space.tons(self._mixes)
        best_before = np.maximum.accumulate(np.concatenate(([-1], turns)))[:-1]
        rows = np.flatnonzero(turns > best_before)
        rows = rows[tons[rows] < np.append(tons[rows][1:], np.inf)]
        return [(int(turns[row]), self._mixes[row]) for row in rows]

    def nearest(self) -> Array:
        """The mix that came nearest to the goal."""
        result: Array = self._mixes[self._scores.argmax()]
        return result

    def runners_up(self, count: int) -> Array:
        """Mixes that meet the goal too, spread from the lightest to the heaviest."""
        rows = np.flatnonzero(self._scores == self.trials.top)[1:]
        picks = np.geomspace(1, len(rows), count).astype(int) - 1 if len(rows) else rows
        result: Array = self._mixes[rows[np.unique(picks)]]
        return result

    def _lightest(self) -> Array:
        """By turns endured, from 0: the least cost that endures at least so many."""
        costs = np.full(self.trials.top + 1, np.inf)
        np.minimum.at(costs, self._scores.astype(int), self._costs)
        return np.minimum.accumulate(costs[::-1])[::-1]

    def _best_of_families(self, ranked: Array, count: int) -> Array:
        """A family uses the same fittings. Breeding from several keeps other sorts of cooling in the race."""
        ranked = ranked[:400]
        families = (self.space.steps(self._mixes[ranked]) > 0) @ self._family_marks
        result: Array = ranked[np.sort(np.unique(families, return_index=True)[1])[:count]]
        return result

    def _bred(self, families: int, whole_front: bool) -> Array:
        top, reached, lightest = self.trials.top, self.reached, self._lightest()
        groups = []  # parents, the turns that their children aim at, the cost that they must beat, and their share
        nearest = np.flatnonzero(self._costs < lightest[top])
        nearest = self._best_of_families(nearest[np.argsort(-self._scores[nearest], kind="stable")], families)
        groups.append(
            (nearest, min(reached + 2, top), np.full(len(nearest), lightest[top]), 0.15 if reached == top else 0.5)
        )
        levels = [(reached, 0.45 if reached == top else 0.15, families)]
        if whole_front and reached > 1:
            lower = self._random.choice(np.arange(1, reached), min(reached - 1, 12), replace=False)
            levels += [(level, 0.4 / len(lower), max(families // 3, 2)) for level in lower]
        for level, share, count in levels:
            parents = self._best_of_families(np.flatnonzero(self._scores >= level), count)
            groups.append((parents, level, self._costs[parents], share))

        rows, aims, limits = [], [], []
        for parents, level, to_beat, share in groups:
            if len(parents):
                guesses = int(self._runs * _GUESSES_PER_RUN * share)
                picks = (self._random.random(guesses) ** 2 * len(parents)).astype(int)
                rows.append(parents[picks])
                aims.append(np.full(len(picks), level + self.trials.tail * (level == top)))
                limits.append(to_beat[picks])
        mixes, keeps = self.space.legal(self._moves.children(self._mixes[np.concatenate(rows)], np.concatenate(aims)))
        keeps &= self.space.cost(mixes) < np.concatenate(limits)
        return self._unseen(self._random.permutation(mixes[keeps]))

    def _unseen(self, mixes: Array) -> Array:
        rows: list[int] = []
        for row, mix in enumerate(mixes.astype(np.int32)):
            if len(rows) < self._runs and (key := mix.tobytes()) not in self._seen:
                self._seen.add(key)
                rows.append(row)
        return mixes[rows]

    def _try_within_limits(self, mixes: Array) -> None:
        mixes, keeps = self.space.legal(mixes)
        self._try(self._unseen(mixes[keeps]), slack=1.5)

    def _try(self, mixes: Array, slack: float) -> None:
        """Each scenario is played only by the mixes that the harder ones have left near the front."""
        if not len(mixes):
            return
        self.played += len(mixes)
        turns, lightest = self.trials.frame.turns, self._lightest()
        batch, costs = self.bench.batch(mixes), self.space.cost(mixes)
        scores, alive = np.full(len(mixes), PASSED), np.arange(len(mixes))
        hardness = {}
        for index in self._order:
            if len(alive):
                found = self.trials.scenario(batch.of(alive), index, self._progress)
                hardness[index] = found.clip(0, turns).mean()
                scores[alive] = np.minimum(scores[alive], found)
                level = scores[alive].clip(0, turns).astype(int)
                near_top = level >= min(self.reached, turns)
                limit = lightest[np.where(level == turns, self.trials.top, level)] * np.where(near_top, slack, 1.03)
                alive = alive[(costs[alive] <= limit) | (near_top & (self.reached < turns))]
        if not len(self._mixes):
            self._order.sort(key=lambda index: hardness.get(index, PASSED))
        scores = scores.clip(0, turns)
        if self.trials.drills:
            through = alive[scores[alive] == turns]
            scores[through] += self._drilled(batch.of(through), costs[through])
        self._keep(mixes[alive], costs[alive], scores[alive])

    def _drilled(self, batch: Batch, costs: Array) -> Array:
        """1 for surviving every SCRAM, else less. All meet the worst moments known; only the lightest meet them all."""
        after = np.full(batch.runs, PASSED)
        for index in self._order:
            if len(alive := np.flatnonzero(after == PASSED)):
                after[alive] = self.trials.drill(batch.of(alive), index, self._moments[index], self._progress).min(1)
        alive = np.flatnonzero(after == PASSED)
        alive = alive[costs[alive].argsort(kind="stable")]
        after[alive[_FULL_DRILLS:]] = self.trials.tail
        for index in self._order:
            if len(alive := np.flatnonzero(after == PASSED)):
                moments = self.trials.moments(index)
                found = self.trials.drill(batch.of(alive), index, moments, self._progress)
                after[alive] = found.min(1)
                if found.min() < PASSED:
                    self._moments[index] = [*self._moments[index][-2:], moments[found.min(0).argmin()]]
        longest = self.trials.top + self.trials.tail
        return np.where(after == PASSED, 1, after / (longest + 1))

    def _keep(self, mixes: Array, costs: Array, scores: Array) -> None:
        order = np.concatenate((self._costs, costs)).argsort(kind="stable")
        self._mixes, self._costs, self._scores = (
            np.concatenate(pair)[order] for pair in ((self._mixes, mixes), (self._costs, costs), (self._scores, scores))
        )
