"""Running the optimiser, and its answer."""

from dataclasses import dataclass

import numpy as np

from mechlab.analysis.checks import is_legal
from mechlab.analysis.optimiser.binds import Bind, binding, build_faults
from mechlab.analysis.optimiser.frame import Frame
from mechlab.analysis.optimiser.goal import Goal
from mechlab.analysis.optimiser.offers import Offer, confirmed
from mechlab.analysis.optimiser.search import ROUNDS, Search
from mechlab.analysis.optimiser.trials import Trials
from mechlab.engine.timeline import Progress
from mechlab.engine.wording import number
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
        return self.offers[-1] if self.offers and self.offers[-1].meets_goal else None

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
            return "There is no legal cooling to offer." if self.current is None else "No cooling lasts even one turn."
        longest = self.offers[-1]
        return f"No cooling was found that gets {self.goal_text}. The best endures {_turns(longest.turns)}."

    def describe(self, offer: Offer) -> str:
        tons = f"{number(offer.tons, 2)} t of cooling"
        if not offer.meets_goal:
            return f"{tons} endures {_turns(offer.turns)} of {self.turns:,}. Then: {offer.failure}."
        now = self.current
        if now is None or offer.design is now.design:
            return f"The mech's own {tons} gets {self.goal_text}, and nothing lighter was found."
        has = f"{number(now.tons, 2)} t" if now.tons else "none"
        fares = "" if now.meets_goal else f" and endures {_turns(now.turns)}" if now.turns else " and fails on turn 1"
        if not now.meets_goal and now.turns == self.turns:
            fares = " and does not survive a SCRAM"
        return f"{tons} gets {self.goal_text}. The mech now has {has}{fares}."


def _turns(count: int) -> str:
    return f"{count:,} turn{'' if count == 1 else 's'}"


def optimise(design: Design, goal: Goal | None = None, progress: Progress | None = None) -> Result:
    """Finds the lightest cooling for each number of turns endured. `progress` may raise to cancel."""
    goal = goal or Goal()
    goal.check(design)
    report = progress or (lambda _: None)
    frame = Frame(design, goal)
    trials = Trials(frame)
    names = tuple(scenario.name for scenario in frame.scenarios)
    if faults := frame.faults():
        return Result(design, names, frame.turns, trials.drills, None, (), tuple(build_faults(faults)), 0)

    search = Search(trials)
    search.run(round(ROUNDS * goal.effort), lambda done: report(0.75 * done))
    front = [mix for turns, mix in search.front() if turns]
    if len(front) > MOST_OFFERS:
        front = [front[round(at)] for at in np.linspace(0, len(front) - 1, MOST_OFFERS)]
    current = confirmed(design, trials)
    types = design.types()
    offers = [current] if all(goal.allows(types[part.id]) for part in (*frame.named, *frame.loose)) else []
    for done, mix in enumerate(front):
        report(0.75 + 0.1 * done / len(front))
        offers.append(confirmed(search.bench.design(mix), trials))
    for mix in search.runners_up(_SECOND_CHANCES):  # In case the lightest passes in a batch only.
        if offers[-1].meets_goal:
            break
        offers.append(confirmed(search.bench.design(mix), trials))
    offers = _worth_their_weight([offer for offer in offers if offer.turns and is_legal(offer.design)])
    met = bool(offers) and offers[-1].meets_goal
    binds = [] if met else binding(frame, lambda done: report(0.85 + 0.15 * done))
    report(1)
    return Result(design, names, frame.turns, trials.drills, current, tuple(offers), tuple(binds), search.played)


def _worth_their_weight(offers: list[Offer]) -> list[Offer]:
    kept: list[Offer] = []
    for offer in sorted(offers, key=lambda offer: (round(offer.tons, 9), -offer.turns, -offer.meets_goal)):
        if not kept or (offer.turns, offer.meets_goal) > (kept[-1].turns, kept[-1].meets_goal):
            kept.append(offer)
    return kept
