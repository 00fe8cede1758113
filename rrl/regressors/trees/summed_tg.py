"""TG for values that add up over objects: a tree for each scope, grown as lessons stream by.

An action's value is the sum, over each scope's bindings, of the leaf that the binding reaches. As
in tg.py no example is stored: each leaf keeps counts and sums for every test that could split it.
But a leaf is only one of many terms in a value. So what it sums is the error that all the leaves
together leave, and all their values are corrected together, by least squares on each lesson.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rrl.core.rules import Forest, Rule, Test
from rrl.core.settings import setting
from rrl.core.state import StateDict, Stateful
from rrl.logic.bias.refinement import Bias, Refinement
from rrl.logic.engine.coverage import Coverage, rule_columns, unpacked
from rrl.logic.world import Floats
from rrl.regressors.base import SplitReport
from rrl.regressors.criteria import p_value, variance_reduction
from rrl.regressors.least_squares import Centring, RidgeFit, RunningWeights, linalg
from rrl.regressors.lessons import Lesson, RankedActions, size_allowed
from rrl.regressors.pacing import OutOfTimeError
from rrl.regressors.rule_sums import LessonCoverage, RuleSum
from rrl.regressors.trees.tg_statistics import MAX_BINS

LARGE_LESSON = 2000
"""A lesson with fewer examples than this makes the leaves forget less."""


class _BestTest(NamedTuple):
    """A leaf's best test, with its F statistic, and how many tests it was compared with."""

    f: float
    refinement: Refinement
    test: Test
    tests: int
    bindings: int


class _Tree(Stateful):
    """One scope's leaves, and for each a histogram of the errors by each query's value.

    A query's bins are shared by all the leaves, so that one pass over a lesson fills them all.
    Once it has MAX_BINS, a new value joins the bin of the next lower one.
    """

    remembered = ("paths", "_thresholds", "_histograms", "_queries")

    def __init__(self, bias: Bias, scope: str) -> None:
        self._bias, self.scope, self.paths = bias, scope, [bias.root(scope)]
        self._queries: list[Test] = []
        """Each candidate test that any leaf has had. One with no bound stands for all bounds."""
        self._thresholds = np.zeros((0, MAX_BINS))
        self._histograms = np.zeros((2, 0, 1, 1 + MAX_BINS))
        """The count and the sum of the errors, by query, leaf and bin. Bin 0 is below them all."""

    def candidates(self) -> list[Test]:
        found = (step.test for path in self.paths for step in self._bias.refinements(path))
        return [*dict.fromkeys([*self._queries, *found])]

    def add(self, coverage: Coverage, errors: Floats, memory: float) -> None:
        """Counts each binding of each example in its leaf, with that example's error."""
        self._queries = self.candidates()
        new = len(self._queries) - len(self._thresholds)
        self._thresholds = np.pad(self._thresholds, ((0, new), (0, 0)), constant_values=np.inf)
        self._histograms = memory * np.pad(self._histograms, ((0, 0), (0, new), (0, 0), (0, 0)))
        in_scope = unpacked(coverage.meeting(()), coverage.examples)
        cells = np.zeros(in_scope.shape, np.int32)
        for number, path in enumerate(self.paths):
            cells[unpacked(coverage.meeting(path.conditions), coverage.examples)] = number
        cells, errors = (
            cells[in_scope] * (1 + MAX_BINS),
            np.broadcast_to(errors, cells.shape)[in_scope],
        )
        size = self._histograms[0, 0].size if self._queries else 0
        for row, test in enumerate(self._queries):
            stored, lowest, divisor = coverage.numbers[test.query]
            stored = stored[in_scope]
            if stored.dtype.kind == "i" and len(stored):  # Sorts only the few distinct values.
                distinct = np.arange(int(stored.min()), int(stored.max()) + 1)
                which = stored - distinct[:1]
            else:
                distinct, which = np.unique(stored, return_inverse=True)
            values = np.where(distinct >= lowest, distinct / divisor, -np.inf)
            self._open_bins(row, test, values)
            places = cells + self._thresholds[row].searchsorted(values, "right")[which]
            for table, weights in zip(self._histograms[:, row], (None, errors), strict=True):
                table += np.bincount(places, weights, size).reshape(table.shape)

    def _open_bins(self, row: int, test: Test, values: Floats) -> None:
        """Gives bins to a query's new values while there is room, evenly if they are many."""
        thresholds = self._thresholds[row]
        if not (room := int(np.isposinf(thresholds).sum())):
            return
        is_open = test.query.sense and test.bound is None
        new = np.setdiff1d(values[values > -np.inf] if is_open else [test.threshold], thresholds)
        for value in new[:: -(-len(new) // room) or 1]:
            place = int(thresholds.searchsorted(value))
            thresholds[place:] = [value, *thresholds[place:-1]]
            bins = self._histograms[:, row]
            bins[..., place + 1 :] = np.pad(bins[..., place + 1 : -1], ((0, 0), (0, 0), (1, 0)))

    def best_split(self, leaf: int, variance: float, min_side: float) -> _BestTest | None:
        refinements = self._bias.refinements(self.paths[leaf])
        rows = [self._queries.index(step.test) for step in refinements]
        counts, sums = self._histograms[:, rows, leaf, ::-1].cumsum(axis=-1)[..., ::-1]
        if not rows or not (count := counts[0, 0]):
            return None
        yes, centred = counts[:, 1:], sums[:, 1:] - counts[:, 1:] * sums[:, :1] / count
        f = variance_reduction(yes[..., None], centred[..., None], count, np.zeros(1)) / variance
        f *= (np.minimum(yes, count - yes) >= min_side) & (np.diff(counts, append=0)[:, 1:] < 0)
        row, column = np.unravel_index(f.astype(np.float32).argmax(), f.shape)
        step, threshold = refinements[row], self._thresholds[rows[row], column]
        if not f[row, column]:
            return None
        test = Test.at_threshold(step.test.query, threshold) if step.is_open else step.test
        return _BestTest(float(f[row, column]), step, test, int(np.count_nonzero(f)), int(count))

    def split(self, leaf: int, split: _BestTest) -> None:
        """The yes side takes the leaf's place, and the no side comes last. Both start afresh."""
        yes, no = (self.paths[leaf].then(split.refinement, split.test, h) for h in (True, False))
        self.paths = [*self.paths[:leaf], yes, *self.paths[leaf + 1 :], no]
        self._histograms = np.pad(self._histograms, ((0, 0), (0, 0), (0, 1), (0, 0)))
        self._histograms[:, :, leaf] = 0


class SummedTG(RuleSum):
    """A tree for each scope, added up over its objects, and grown from its leaves' statistics."""

    @dataclass(frozen=True)
    class Options:
        max_splits: int = setting(1000, "the most splits in all the trees", 0, 5000)
        splits: int = setting(8, "the most splits after a lesson", 0, 100)
        min_side: int = setting(10, "bindings that each side of a split must have", 1)
        significance: float = setting(0.001, "the F-test's level, for all of a leaf's tests", 0, 1)
        memory: float = setting(
            0.9, "the share of a leaf's statistics that outlasts a lesson", 0, 1
        )
        ridge: float = setting(5.0, "the penalty on the squared change of a leaf's value", 1e-3)
        step: float = setting(
            0.5, "the share of its best change that a value comes to make", 1e-3, 1
        )
        grow_until: float = setting(0.8, "the share of training in which leaves are split", 0, 1)

    accepts = (Lesson, RankedActions)
    remembered = ("_weights", "_noise")

    def __post_init__(self) -> None:
        linalg()
        bias = Bias(self.engine.theory)
        self._trees = [_Tree(bias, scope) for scope in bias.scopes]
        self._weights = RunningWeights(np.zeros(len(self._trees)))
        self._noise = np.zeros(2)
        """The recent examples' sum of squared errors, and their number."""
        self._coverage = LessonCoverage(self.context)

    def state_dict(self) -> StateDict:
        return super().state_dict() | {"trees": [tree.state_dict() for tree in self._trees]}

    def load_state_dict(self, state: StateDict) -> None:
        for tree, saved in zip(self._trees, state.pop("trees"), strict=True):
            tree.load_state_dict(saved)
        super().load_state_dict(state)

    def _leaves(self) -> list[Rule]:
        return [Rule(0, t.scope, path.conditions, 0) for t in self._trees for path in t.paths]

    def present_rules(self) -> Forest:
        return self._weights.given_to(self._leaves())

    def forest(self) -> Forest:
        return self._weights.given_to(self._leaves(), averaged=True)

    def learn(self, lesson: Lesson) -> Sequence[SplitReport]:
        options, leaves, centring = self.options, self._leaves(), Centring(lesson)
        room = size_allowed(lesson, options.max_splits) + len(self._trees) - len(leaves)
        is_growing = self.context.progress <= options.grow_until
        queries = {test.query for tree in self._trees if is_growing for test in tree.candidates()}
        try:
            coverage = self._coverage(self.engine, lesson, leaves, queries)
        except OutOfTimeError:
            return []
        columns = rule_columns(coverage, leaves, len(lesson.targets))
        errors = lesson.targets - self._weights.present.astype(np.float32) @ columns
        fit = RidgeFit(centring(columns), centring(errors[None])[0], options.ridge)
        self._weights.move(fit.change, options.step)
        self.forget_scorer()
        if not is_growing:
            return []
        residual = centring.transposed(fit.residual[None])[0].astype(float)
        memory = options.memory ** min(1, len(residual) / LARGE_LESSON)
        self._noise = memory * self._noise + len(residual) * np.array([fit.variance, 1])
        for tree in self._trees:
            tree.add(coverage[tree.scope], residual, memory)
        return self._grow(min(room, options.splits)) if room > 0 else []

    def _grow(self, most: int) -> list[SplitReport]:
        """Splits the few leaves with the most significant tests. Children keep the leaf's value."""
        options, reports, variance = self.options, [], self._noise[0] / self._noise[1]
        found = [
            (split, tree, leaf)
            for tree in self._trees
            for leaf in range(len(tree.paths))
            if (split := tree.best_split(leaf, variance, options.min_side))
        ]
        for split, tree, leaf in sorted(found, key=lambda entry: -entry[0].f)[:most]:
            if p_value(split.f, split.bindings, split.tests) <= options.significance:
                reports.append(SplitReport(tree.paths[leaf].conditions, split.test, split.f, ()))
                first = sum(len(other.paths) for other in self._trees[: self._trees.index(tree)])
                self._weights.copy(first + leaf, first + len(tree.paths))
                tree.split(leaf, split)
        return reports
