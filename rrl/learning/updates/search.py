"""Learns a general policy for planning: a decision list, by goal regression and play."""

import math
from collections.abc import Generator, Sequence
from pathlib import Path
from random import Random
from typing import cast

from rrl.core.decision_lists import list_forest
from rrl.core.errors import RrlError, UnsuitedError
from rrl.core.state import NotResumableError, StateDict
from rrl.domains.capabilities import TakesProblems
from rrl.domains.prolog.world import Problem
from rrl.learning.updates.base import SimulatingUpdate
from rrl.logic.engine.bitsets import UnsupportedError
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.planning.regression.contest import TURN_WORK, Contest
from rrl.planning.regression.language import ListLanguage
from rrl.regressors.decision_list import TakesLists

ROUND_WORK = 10 * TURN_WORK
DRAWN_PROBLEMS = 40
NAMED = 5


class ListSearch(SimulatingUpdate):
    """Searches the lists of the rules that regression proposes, for one whose plans are cheap."""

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
        firsts, rng = (
            [FirstState(own.facts) for own in self._problems],
            Random(int(self.rng.integers(2**63))),
        )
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

    def _drawn_problems(self) -> Sequence[Problem]:
        start = self.context.start
        states = [start] if start else [self.domain.start(self.rng) for _ in range(DRAWN_PROBLEMS)]
        distinct = sorted({state.facts for state in states}, key=lambda facts: (len(facts), facts))
        return [Problem(f"start {n}", facts, len(facts)) for n, facts in enumerate(distinct, 1)]

    def state_dict(self) -> StateDict:
        """Always refuses: the trials live in C, and so short a training just starts again."""
        raise NotResumableError(type(self).__name__)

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

    def conclude(self) -> None:
        leader = self._contest.leader
        leader.simplify(self._language.dynamics)
        forest = list_forest([own.rule for own in leader.rules])
        cast(TakesLists, self.regressor).take_list(forest, self._language.source(leader.rules))

    def _failures(self) -> list[Problem]:
        verdicts = self._contest.leader.outcomes.table["is_solved"]
        return [
            own for own, is_solved in zip(self._problems, verdicts, strict=False) if not is_solved
        ]

    def findings(self) -> dict[str, float]:
        return {
            "problems": len(self._problems),
            "solved": len(self._problems) - len(self._failures()),
        }

    def warnings(self) -> list[str]:
        if not (failures := self._failures()):
            return []
        listed = ", ".join(Path(own.name).name for own in failures[:NAMED])
        return [
            f"the policy alone fails {len(failures)} of the {len(self._problems)} training "
            f"problems: {listed}{' and more' * (len(failures) > NAMED)}. `play` and `eval` go on "
            "by search there. The rules may lack a concept, which --background can add"
        ]
