"""The `forest` learner: a weighted sum of rules, grown and refitted a batch at a time.

rrl/regressors/induction.py finds the rules and the weights. This file gathers lessons into batches,
and schedules the growth. A round is one step of induction on one batch, and
a split is one new rule.
"""

from dataclasses import dataclass, replace

import numpy as np

from rrl.core.rules import Forest
from rrl.core.settings import setting
from rrl.logic.world import Examples
from rrl.regressors.base import SplitReport
from rrl.regressors.induction import InductionOptions, RuleInduction
from rrl.regressors.least_squares import Centring, linalg
from rrl.regressors.lessons import Lesson, RankedActions, SolvedValues, size_allowed
from rrl.regressors.pacing import OutOfTimeError
from rrl.regressors.planned import RIDGE_PER_EXAMPLE, paired_with_best
from rrl.regressors.rule_sums import RuleSum

MAX_WARM_UP = 0.3
"""The largest share of training that the warm-up, in which no split is added, may take."""
ROUNDS_TO_CATCH_UP, ROUNDS_FOR_A_PLAN = 3, 20
"""The most rounds on one set of examples. With no limit, splits would go on to fit its noise."""
NEGLIGIBLE = 1e-4
"""A fixed set of examples counts as fitted once this share of its targets' variance is left."""


class BatchForest(RuleSum):
    """Trees added up over objects, and linear terms; grown in batches and refitted together."""

    @dataclass(frozen=True)
    class Options(InductionOptions):
        max_splits: int = setting(500, "the most splits in the forest", 0, 5000)
        splits: int = setting(3, "splits added in a round", 0, 100)
        warm_up: int = setting(8, "rounds before the first split", 0)
        batch: int = setting(500, "the fewest examples in a round", 1)
        grow_until: float = setting(0.75, "the share of training in which splits are added", 0, 1)

    remembered = ("_induction", "_rounds", "_waiting", "_batch")

    def __post_init__(self) -> None:
        linalg()
        self._induction = RuleInduction(self.engine, self.options, self.rng, self.context)
        self._waiting: list[Lesson] = []
        self._batch: list[Lesson] = []
        """The last full batch, if there is one."""
        self.start_from(())

    def start_from(self, rules: Forest) -> bool:
        self._prior, self._rounds = rules, 0
        self._induction.restart(rules)
        self.forget_scorer()
        return True

    def present_rules(self) -> Forest:
        return self._induction.forest()

    def forest(self) -> Forest:
        return self._induction.forest(averaged=True)

    def learn(self, lesson: Lesson) -> list[SplitReport]:
        if isinstance(lesson, SolvedValues):
            return self._regrow(lesson)
        if not isinstance(lesson, RankedActions):
            self._waiting.append(lesson)
            if sum(len(part.targets) for part in self._waiting) < self.options.batch:
                return []
            lesson = _joined(self._waiting)
            self._waiting, self._batch = [], [lesson]
        self._rounds += 1
        return self._round(lesson, self._scheduled_splits(lesson), self.options)

    def conclude(self) -> list[SplitReport]:
        """Learns from the examples that are still waiting to fill a batch.

        The last full batch goes with them, so that a few cannot outweigh it. If training was no
        longer than the warm-up, the forest has had no chance to split, and gets a few rounds now.
        """
        options, waiting, parts = self.options, self._waiting, [*self._batch, *self._waiting]
        self._waiting, self._batch = [], []
        is_short = self._rounds <= options.warm_up and options.grow_until > 0
        if not (waiting or (parts and is_short)) or (self._rounds and self.context.is_late()):
            return []
        self._rounds += 1
        if is_short:
            return self._grow(_joined(parts), options, ROUNDS_TO_CATCH_UP)
        return self._round(_joined(parts), 0, options)

    def _regrow(self, solved: SolvedValues) -> list[SplitReport]:
        """Grows a new forest from the prior, as splits that fitted earlier plans may be wrong.

        If time runs out meanwhile, the earlier forest is restored.
        """
        induction, rounds = self._induction.state_dict(), self._rounds
        lesson = paired_with_best(solved, self.engine.theory.world, self.rng)
        count = len(lesson.targets)
        # Solved values are not noisy samples, so a few may justify a split as a full batch would.
        min_f = self.options.min_f * min(1, count / self.options.batch)
        options = replace(self.options, min_f=min_f, ridge=RIDGE_PER_EXAMPLE * count)
        self.start_from(self._prior)
        self._rounds = 1
        reports = self._grow(lesson, options, ROUNDS_FOR_A_PLAN)
        if rounds and self.context.is_late():
            self._induction.load_state_dict(induction)
            self._rounds = rounds
            self.forget_scorer()
            return []
        return reports

    def _grow(self, lesson: Lesson, options: Options, max_rounds: int) -> list[SplitReport]:
        """Repeats rounds on the same examples, until one adds no split."""
        # Evidence carried from round to round would count the same examples twice.
        options, reports = replace(options, memory=0.0), []
        targets = Centring(lesson)(lesson.targets[None])
        tolerance = NEGLIGIBLE * float(targets.var() or np.inf)
        for _ in range(max_rounds):
            max_new = min(options.splits, options.max_splits - self._induction.induced)
            reports += (new := self._round(lesson, max_new, options, tolerance))
            if not new or self.context.is_late():
                break
        return reports

    def _round(
        self, lesson: Lesson, max_new: int, options: Options, tolerance: float = 0.0
    ) -> list[SplitReport]:
        """Takes one `RuleInduction.step` toward the lesson's targets."""
        limit = max(size_allowed(lesson, options.max_splits), self._induction.induced)
        self.forget_scorer()
        try:
            return self._induction.step(
                self.engine, lesson, Centring(lesson), max_new, limit, options, tolerance
            )
        except OutOfTimeError:
            return []

    def _scheduled_splits(self, lesson: Lesson) -> int:
        """The most splits that the round on this lesson may add."""
        progress, options = self.context.progress, self.options
        warming_up = self._rounds <= options.warm_up and progress < MAX_WARM_UP
        if warming_up or progress > options.grow_until:
            return 0
        return min(options.splits, size_allowed(lesson, options.max_splits))


def _joined(lessons: list[Lesson]) -> Lesson:
    parts = zip(*((*lesson.examples, lesson.targets) for lesson in lessons), strict=True)
    states, actions, targets = map(np.concatenate, parts)
    return Lesson(Examples(states, actions), targets)
