"""Learns a general policy for planning: a decision list, by goal regression and play."""

import math
from collections.abc import Generator, Sequence
from pathlib import Path
from random import Random
from time import perf_counter
from typing import NamedTuple, cast

from rrl.core.decision_lists import list_forest
from rrl.core.errors import RrlError, UnsuitedError
from rrl.core.rules import Forest
from rrl.core.state import NotResumableError, StateDict
from rrl.domains.capabilities import TakesProblems
from rrl.domains.prolog.world import Problem
from rrl.learning.updates.base import SimulatingUpdate
from rrl.logic.engine.bitsets import UnsupportedError
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.logic.swipl.theory import Source, Theory
from rrl.planning.costs import action_costs
from rrl.planning.policies import search_policy
from rrl.planning.regression.climbing import Climber
from rrl.planning.regression.contest import TURN_WORK, Contest
from rrl.planning.regression.language import ListLanguage
from rrl.planning.search_space import SOLVED, Limits, SearchSpace
from rrl.regressors.decision_list import TakesLists

ROUND_WORK = 10 * TURN_WORK
DRAWN_PROBLEMS = 40
NAMED = 5
PLAYING_SECONDS = 4.0


class _PlayedPolicy(NamedTuple):
    """Rules with the clauses that they call, the problems that they fail, and the others' cost."""

    forest: Forest
    clauses: Sequence[Source]
    failures: Sequence[str]
    cost: float


class ListSearch(SimulatingUpdate):
    """Goal regression proposes rules, and local search finds a list whose plans are cheap."""

    produces = ()
    learner_needs = {TakesLists: "holds a decision list"}
    takes_samples = scored_by_play = False
    check_every = 10**9

    def __post_init__(self) -> None:
        world = self.domain
        if not (
            isinstance(world, TakesProblems)
            and world.is_deterministic
            and world.task_kind.judges_success
        ):
            raise RrlError(
                "the search update needs a world in PDDL, or one in Prolog that has done/0 and "
                f"no chance, which {world.name} is not"
            )
        self._problems = world.problems or self._drawn_problems()
        firsts = [FirstState(own.facts) for own in self._problems]
        rng = Random(int(self.rng.integers(2**63)))
        try:
            self._language = ListLanguage(self.regressor.engine.theory, firsts, rng)
        except UnsupportedError as error:
            raise UnsuitedError(
                f"the search update cannot learn in {world.name}, because {error}; "
                "try --learner rules",
                f"goal regression does not apply: {error}",
            ) from None
        self._contest = Contest(self._language, len(firsts), self.regressor.options.max_splits, rng)
        self._rounds = 0
        self._failures: Sequence[str] = ()

    def _drawn_problems(self) -> Sequence[Problem]:
        start = self.context.start
        states = [start] if start else [self.domain.start(self.rng) for _ in range(DRAWN_PROBLEMS)]
        distinct = sorted({state.facts for state in states}, key=lambda facts: (len(facts), facts))
        return [Problem(f"start {n}", facts, len(facts)) for n, facts in enumerate(distinct, 1)]

    def state_dict(self) -> StateDict:
        """Always refuses: the trials live in C, and so short a training just starts again."""
        raise NotResumableError("search for a decision list")

    @property
    def is_finished(self) -> bool:
        return self._contest.is_over

    def round(self) -> Generator[None, None, None]:
        contest, rounds = self._contest, self.context.budget.episodes
        self._rounds += 1
        while contest.work < self._rounds * ROUND_WORK and not contest.is_over:
            # Work sets the schedule if it can, so that the clock does not change the model.
            is_counted = rounds < math.inf
            contest.take_turn(
                contest.work / ROUND_WORK / rounds if is_counted else self.context.progress
            )
            self.samples = self._language.course.steps
            yield
        # A learning curve measures the policy between rounds.
        cast(TakesLists, self.regressor).take_list(*self._written(contest.leader))

    def _written(self, climber: Climber) -> tuple[Forest, Sequence[Source]]:
        """The climber's list as rules, and the clauses that they call."""
        rules = climber.rules
        return list_forest([own.rule for own in rules]), [self._language.source(rules)]

    def conclude(self) -> None:
        """Hands over the leader's list; or the prior's rules, if those make better plans."""
        learner, leader = cast(TakesLists, self.regressor), self._contest.leader
        leader.simplify(self._language.dynamics, self.context.is_late)
        rivals = [self._played(*self._written(leader))]
        if prior := learner.prior_rules():
            rivals.append(self._played(prior, []))
        best = min(rivals, key=lambda rival: (len(rival.failures), rival.cost))
        learner.take_list(best.forest, best.clauses)
        self._failures = best.failures

    def _played(self, forest: Forest, clauses: Sequence[Source]) -> _PlayedPolicy:
        """Plays the problems as `eval` would: where no rule applies, the first action is taken."""
        given = self.regressor.engine.theory
        theory = Theory(given.world, [*given.sources, *clauses])
        policy, failures, cost = search_policy(theory, forest), [], 0.0
        limits = Limits(deadline=perf_counter() + PLAYING_SECONDS)
        for number, problem in enumerate(self._problems):
            own_share = limits.share(2 / (1 + len(self._problems) - number))
            route = policy.route(SearchSpace(theory, problem), own_share)
            if route.outcome != SOLVED:
                failures.append(f"{Path(problem.name).name} ({route.outcome})")
            else:
                costs = action_costs(self.domain, problem, route.actions)
                cost += len(route.actions) if costs is None else sum(costs)
        return _PlayedPolicy(forest, clauses, failures, cost)

    def findings(self) -> dict[str, float]:
        return {
            "problems": len(self._problems),
            "solved": len(self._problems) - len(self._failures),
        }

    def warnings(self) -> list[str]:
        if not (failures := self._failures):
            return []
        listed = ", ".join(failures[:NAMED])
        return [
            f"the policy alone fails {len(failures)} of the {len(self._problems)} training "
            f"problems: {listed}{' and more' * (len(failures) > NAMED)}. `play` and `eval` go on "
            "by search there. The rules may lack a concept, which --background can add"
        ]
