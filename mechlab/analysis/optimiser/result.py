"""Running the optimiser, and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mechlab.analysis.checks import is_legal
from mechlab.analysis.optimiser.binds import Bind, build_faults, diagnose
from mechlab.analysis.optimiser.frame import Frame
from mechlab.analysis.optimiser.goal import Goal
from mechlab.analysis.optimiser.offers import Offer, confirmed
from mechlab.analysis.optimiser.search import ROUNDS, Search
from mechlab.analysis.optimiser.trials import Trials
from mechlab.analysis.workload import share_of
from mechlab.engine.timeline import Progress
from mechlab.engine.wording import counted, number
from mechlab.model.design import Design

MOST_OFFERS = 30
_SECOND_CHANCES = 8


@dataclass(frozen=True)
class Result:
    design: Design  # as it came
    scenarios: tuple[str, ...]
    turns: int  # of the longest scenario
    drilled: bool  # whether the goal includes a SCRAM
    current: Offer | None  # the design as it came, legal or not; None if nothing could be played
    offers: tuple[Offer, ...]  # the lightest first; each endures longer than the one before
    binds: tuple[Bind, ...]  # empty if an offer meets the goal
    tried: int  # mixes of cooling played

    @property
    def best(self) -> Offer | None:
        """The lightest offer that meets the goal."""
        return self.offers[-1] if _met(self.offers) else None

    @property
    def goal_text(self) -> str:
        names = self.scenarios
        through = " and ".join(names) if len(names) < 3 else f"all {len(names)} scenarios"
        return f"through {through} unharmed" + (", and through a SCRAM" if self.drilled else "")

    @property
    def sentence(self) -> str:
        if self.best:
            return self.describe(self.best)
        if not self.offers:
            return (
                "The mech must pass the build checks first."
                if self.current is None
                else "No cooling lasts even one turn."
            )
        longest = self.offers[-1]
        return f"No cooling was found that gets {self.goal_text}. The best endures {counted(longest.turns, 'turn')}."

    def describe(self, offer: Offer) -> str:
        tons = f"{number(offer.tons, 2)} t of cooling"
        if not offer.meets_goal:
            return f"{tons} endures {counted(offer.turns, 'turn')} of {self.turns:,}. Then: {offer.failure}."
        now = self.current
        if now is None or offer.design is now.design:
            if not offer.tons:
                return f"The mech gets {self.goal_text} with no cooling at all."
            return f"The mech's own {tons} gets {self.goal_text}, and nothing lighter was found."
        own = f"Its own {number(now.tons, 2)} t" if now.tons else "With none, it"
        if now.meets_goal:
            fares = "does so too"
        elif now.turns == self.turns:
            fares = "does not survive a SCRAM"
        else:
            where = f" of {now.timeline.scenario.name}" if len(self.scenarios) > 1 else ""
            fares = f"fails on turn {now.turns + 1:,}{where}"
        return f"{tons} gets the mech {self.goal_text}. {own} {fares}."


def optimise(design: Design, goal: Goal | None = None, progress: Progress | None = None) -> Result:
    """Finds the lightest cooling for each number of turns endured. `progress` may raise to cancel."""
    goal = goal or Goal()
    goal.check(design)
    frame = Frame(design, goal)
    trials = Trials(frame)
    names = tuple(scenario.name for scenario in frame.scenarios)
    if faults := frame.faults():
        return Result(design, names, frame.turns, trials.drills, None, (), tuple(build_faults(faults)), 0)

    search, rounds, current = Search(trials), round(ROUNDS * goal.effort), confirmed(design, trials)
    search.run(rounds, share_of(progress, 0, 0.75))
    offers = _offers(search, current, share_of(progress, 0.75, 0.8))
    binds: list[Bind] = []
    if not _met(offers):
        binds, leads = diagnose(frame, share_of(progress, 0.8, 0.92))
        if leads:  # A limit binds only if the search still fails once it knows what worked without that limit.
            search.run(rounds // 2, share_of(progress, 0.92, 0.97), leads=leads)
            offers = _offers(search, current, share_of(progress, 0.97, 1))
            binds = [] if _met(offers) else binds
    return Result(design, names, frame.turns, trials.drills, current, tuple(offers), tuple(binds), search.played)


def _met(offers: Sequence[Offer]) -> bool:
    return bool(offers) and offers[-1].meets_goal


def _offers(search: Search, current: Offer, progress: Progress) -> list[Offer]:
    """The best mixes as finished designs, each played alone and put through the build checks."""
    frame, types = search.trials.frame, current.design.types()
    front = [mix for turns, mix in search.front() if turns]
    if len(front) > MOST_OFFERS:
        front = [front[round(at)] for at in np.linspace(0, len(front) - 1, MOST_OFFERS)]
    offers = [current] if all(frame.goal.allows(types[part.id]) for part in (*frame.named, *frame.loose)) else []
    for done, mix in enumerate(front, 1):
        offers.append(confirmed(search.bench.design(mix), search.trials))
        progress(done / len(front))
    for mix in search.runners_up(_SECOND_CHANCES):  # In case the lightest passes in a batch only.
        if _met(offers):
            break
        offers.append(confirmed(search.bench.design(mix), search.trials))
    return _worth_their_weight([offer for offer in offers if offer.turns and is_legal(offer.design)])


def _worth_their_weight(offers: list[Offer]) -> list[Offer]:
    kept: list[Offer] = []
    for offer in sorted(offers, key=lambda offer: (round(offer.tons, 9), -offer.turns, -offer.meets_goal)):
        if not kept or (offer.turns, offer.meets_goal) > (kept[-1].turns, kept[-1].meets_goal):
            kept.append(offer)
    return kept
