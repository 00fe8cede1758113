"""TILDE (Blockeel and De Raedt, 1998): first-order trees, grown on a fixed set of examples.

Growth is best first: the next split is the one with the greatest gain in any leaf of any tree.
"""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rrl.core.context import TrainingContext
from rrl.core.errors import RrlError
from rrl.core.rules import UNITS, Forest, Rule, RuleQuery, Test
from rrl.logic.bias.refinement import Bias, Path, Refinement
from rrl.logic.engine.bitsets import UnsupportedError
from rrl.logic.engine.bitsets.measuring import ExampleTests
from rrl.logic.engine.engine import Engine
from rrl.logic.world import Examples, Floats
from rrl.regressors import criteria
from rrl.regressors.base import SplitReport
from rrl.regressors.trees.screening import Screen, ranked

Rows = NDArray[np.intp]
"""Indices into a set of examples."""
MAX_THRESHOLDS = 32
VALUES_AT_ONCE = 2_000_000
"""The most values, one for each query and example, that are fetched in one call."""
LENGTH_DISCOUNT = 0.9
"""A test's gain is multiplied by this for each literal after its first, as long tests overfit."""


class Stopping(NamedTuple):
    """When trees stop growing. A split must pass an F-test at the level `significance`."""

    significance: float = 0.05
    smallest_leaf: int = 1
    max_splits: int = 60
    corrected: bool = False
    """Whether the F-test has Bonferroni's correction for the node's number of distinct tests."""


@dataclass(eq=False)
class GrowingNode:
    """A tree node, with the `rows` of the examples that reach it. Splits are numbered as made."""

    path: Path
    rows: Rows
    children: list["GrowingNode"] = field(default_factory=list)
    split_number: int | None = None
    measured: dict[RuleQuery, NDArray[Any]] = field(default_factory=dict)
    """Queries' values on its rows. A node hands them down to its children, or else drops them."""

    def leaves(self, splits: Container[int]) -> list["GrowingNode"]:
        """The leaves under this node, if only the splits with these numbers are kept."""
        if self.split_number is None or self.split_number not in splits:
            return [self]
        return [leaf for child in self.children for leaf in child.leaves(splits)]


class _BestSplit(NamedTuple):
    gain: float
    refinement: Refinement
    report: SplitReport
    passes: NDArray[np.bool_]


class BatchTrees:
    """Grows a tree for each scope of the bias, when it is constructed.

    `targets` has a row for each example. With `classes` the rows are one-hot, and splits maximise
    information gain; otherwise they reduce variance. One column of booleans is screened on bit
    sets, which is far quicker. Once `context` is out of time, no further node is examined.
    """

    def __init__(
        self,
        engine: Engine,
        bias: Bias,
        examples: Examples,
        targets: NDArray[Any],
        stopping: Stopping,
        classes: bool = False,
        context: TrainingContext | None = None,
    ) -> None:
        self._engine, self._bias, self._examples = engine, bias, examples
        self._targets = targets.astype(float)
        self._stopping, self._classes = stopping, classes
        self._context = context or TrainingContext()
        self.roots = [self._root(scope) for scope in bias.scopes]
        self.reports: list[SplitReport] = []
        self._screen = None
        if targets.dtype == bool and engine.allows_c:
            with suppress(UnsupportedError):
                tests = ExampleTests(engine.theory, examples)
                rows = {root.path.scope: root.rows for root in self.roots}
                labels = targets[:, 0]
                self._screen = Screen(tests, rows, labels, stopping.smallest_leaf, self._context)
        self._grow()

    def _grow(self) -> None:
        """Splits leaves for as long as the stopping rule allows."""
        # A node's tests are evaluated only once the bound on its gain beats every known split.
        unseen = {leaf: self._gain_bound(leaf) for leaf in self.leaves()}
        waiting: dict[GrowingNode, _BestSplit] = {}
        while len(self.reports) < self._stopping.max_splits:
            best = max((choice.gain for choice in waiting.values()), default=0.0)
            if max(unseen.values(), default=0.0) > best and not self._context.is_late():
                del unseen[node := max(unseen, key=unseen.__getitem__)]
                if choice := self._best_split(node):
                    waiting[node] = choice
                else:
                    node.measured = {}
                continue
            if not waiting:
                return
            node = max(waiting, key=lambda node: waiting[node].gain)
            self._split(node, *waiting.pop(node)[1:])
            unseen |= {child: self._gain_bound(child) for child in node.children}

    def _split(
        self,
        node: GrowingNode,
        refinement: Refinement,
        report: SplitReport,
        passes: NDArray[np.bool_],
    ) -> None:
        node.split_number = len(self.reports)
        self.reports.append(report._replace(conditions=node.path.conditions))
        for holds in (True, False):
            places = np.flatnonzero(passes == holds)
            path = node.path.then(refinement, report.test, holds)
            measured = {query: values[places] for query, values in node.measured.items()}
            node.children.append(GrowingNode(path, node.rows[places], measured=measured))
        node.measured = {}

    def _gain_bound(self, node: GrowingNode) -> float:
        """The node's whole impurity, which no split of it can gain more than."""
        targets = self._targets[node.rows]
        if self._classes:
            return float(criteria.total_entropy(targets.sum(axis=0), len(targets)))
        return float(((targets - targets.mean(axis=0)) ** 2).sum())

    def leaves(self, splits: Container[int] | None = None) -> list[GrowingNode]:
        """The leaves that have examples, if only the numbered `splits` (or all) are kept."""
        kept = range(len(self.reports)) if splits is None else splits
        return [leaf for root in self.roots for leaf in root.leaves(kept) if len(leaf.rows)]

    def rules(self, targets: Floats, splits: Container[int] | None = None) -> Forest:
        """A rule for each of the `leaves`, whose weight is the mean target of its examples."""
        return tuple(
            Rule(n, leaf.path.scope, leaf.path.conditions, round(targets[leaf.rows].mean() * UNITS))
            for n, leaf in enumerate(self.leaves(splits), start=1)
        )

    def _root(self, scope: str) -> GrowingNode:
        path = self._bias.root(scope)
        tests = [condition.test for condition in path.conditions]
        in_scope, numbers = self._engine.query_evaluator(scope, [t.query for t in tests])(
            self._examples
        )
        if in_scope[1:].any():
            raise RrlError(
                f"the scope {scope} has several bindings, which only a forest can add up"
            )
        applies = in_scope[0]
        for test in tests:
            applies = applies & numbers[test.query].at_least(test.threshold)[0]
        return GrowingNode(path, np.flatnonzero(applies))

    def _measure(self, node: GrowingNode, queries: Sequence[RuleQuery]) -> None:
        """Evaluates on the node's examples any of the queries that no ancestor has evaluated."""
        if not (new := [query for query in queries if query not in node.measured]):
            return
        evaluate = self._engine.query_evaluator(node.path.scope, new)
        for query in new:
            node.measured[query] = np.empty(len(node.rows), float if query.number else bool)
        size = max(1, VALUES_AT_ONCE // len(new))
        for part in (slice(first, first + size) for first in range(0, len(node.rows), size)):
            numbers = evaluate(self._examples.take(node.rows[part])).numbers
            for query in new:
                found = numbers[query]
                node.measured[query][part] = (
                    found.floats() if query.number else found.at_least(1)
                )[0]

    def _best_split(self, node: GrowingNode) -> _BestSplit | None:
        """The node's split of greatest gain, or None if the stopping rule allows none."""
        targets = self._targets[node.rows]
        if len(targets) < 2 * self._stopping.smallest_leaf or (targets == targets[0]).all():
            return None
        refinements = self._bias.refinements(node.path)
        known: dict[RuleQuery, NDArray[np.bool_]] = {}
        if self._screen:
            refinements, known = self._screen(
                node.path.scope, node.rows, refinements, LENGTH_DISCOUNT
            )
        queries = dict.fromkeys(refinement.test.query for refinement in refinements)
        self._measure(node, [query for query in queries if query not in known])
        tests, flags = [], []
        for refinement in refinements:
            query = refinement.test.query
            values: Any = known[query] if query in known else node.measured[query]
            for test in threshold_tests(query, values) if refinement.is_open else [refinement.test]:
                tests.append((refinement, test))
                flags.append(values >= test.threshold)
        if not tests:
            return None
        passes = np.array(flags)
        gains, f = split_gains(passes, targets, self._stopping.smallest_leaf, self._classes)
        lengths = np.array([refinement.length for refinement, _ in tests])
        sizes = np.array([len(test.literals) for _, test in tests])
        best, *others = ranked(gains * LENGTH_DISCOUNT ** (lengths - 1), sizes).tolist()
        if gains[best] <= 1e-12 or not self._is_significant(f, best, len(targets)):
            return None
        runners_up = [(tests[index][1], float(f[index])) for index in others]
        report = SplitReport(node.path.conditions, tests[best][1], float(f[best]), runners_up)
        return _BestSplit(float(gains[best]), tests[best][0], report, passes[best])

    def _is_significant(self, f: Floats, best: int, count: int) -> bool:
        if self._stopping.significance >= 1:
            return True
        comparisons = len(np.unique(f[f > 0])) if self._stopping.corrected else 1
        return criteria.p_value(f[best], count, comparisons) <= self._stopping.significance


def split_gains(
    passes: NDArray[np.bool_], targets: Floats, smallest_leaf: int, classes: bool = False
) -> tuple[Floats, Floats]:
    """Each test's gain and F statistic; both are 0 if a side would be under `smallest_leaf`.

    `passes` has a row for each test, and `targets` a row for each example.
    """
    count = len(targets)
    if not classes:
        targets = targets - targets.mean(axis=0)
    yes = passes.sum(axis=1)[:, None]
    totals = targets.sum(axis=0)
    statistics = yes, passes @ targets, count, totals
    reduction = criteria.variance_reduction(*statistics)
    squares = ((targets - totals / count) ** 2).sum()
    f = criteria.f_statistic(reduction, squares, count, floor=1e-12 * squares + 1e-300)
    gains = criteria.information_gain(*statistics) if classes else reduction
    usable = np.minimum(yes, count - yes)[:, 0] >= smallest_leaf
    return np.where(usable, gains, 0), np.where(usable, f, 0)


def threshold_tests(query: RuleQuery, values: Floats) -> list[Test]:
    """Tests `query >= t`, for each t that divides the values, or for quantiles if they are many."""
    thresholds = np.unique(values)[1:]
    if len(thresholds) > MAX_THRESHOLDS:
        shares = np.linspace(0, 1, MAX_THRESHOLDS + 2)[1:-1]
        thresholds = np.unique(np.quantile(values[np.isfinite(values)], shares, method="nearest"))
    return [Test.at_threshold(query, threshold) for threshold in thresholds]
