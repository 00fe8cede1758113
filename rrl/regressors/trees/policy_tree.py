"""P-learning (Džeroski, De Raedt and Driessens, 2001): trees that learn which actions are best.

The action values go into a table, and label the trees' examples. Values encode a distance to the
goal, which changes with the size of the world. Which action is best often does not, so these trees
carry over to larger worlds.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from rrl.core.rules import Forest
from rrl.core.settings import setting
from rrl.core.state import StateDict
from rrl.logic.bias.refinement import Bias
from rrl.logic.swipl.theory import Source
from rrl.logic.world import Examples, Floats, State
from rrl.regressors.base import SplitReport
from rrl.regressors.lessons import Lesson, SolvedValues
from rrl.regressors.table import Table, TableRow
from rrl.regressors.trees.batch_tree import BatchTrees, GrowingNode, Stopping
from rrl.regressors.trees.post_pruning import prune

GROWTH = 2.0
"""The trees are regrown each time the number of targets seen has multiplied by this."""
MIN_COMPLETE = 0.05
"""If over this share of the states have had every action tried, the trees train on those alone."""
MIN_SETTLED = 0.5
"""The least share of the labelled states that must be left, if those in doubt are dropped."""
POOR_REGRET = 0.2
"""The user is warned if the trees' regret is at least this share of random play's."""
CLEAR_GAP = 2.0
"""An action is labelled as worse only if it trails the best by this many standard errors."""


class LabelledState(NamedTuple):
    """A state's labelled actions, and each one's gap: how far its value is below the best's."""

    state: State
    actions: list[int]
    gaps: list[float]


class PolicyTrees(Table):
    """A tree for each kind of action, that says how likely it is to be the best."""

    @dataclass(frozen=True)
    class Options(Table.Options):
        significance: float = setting(1.0, "the F-test's level; 1 leaves it to pruning", 0, 1)
        max_splits: int = setting(40, "the most splits in all trees", 0, 10_000)
        examples: int = setting(4000, "the most examples that trees are grown on", 10)
        tolerance: float = setting(0.02, "the share of the median gap that counts as a tie", 0, 1)
        slack: float = setting(0.01, "the share of random play's regret that pruning may add", 0, 1)

    needs_bias = True
    # The table keeps the `errors` and `tries` of solved values, which decide the labels.
    accepts = (Lesson, SolvedValues)
    generalises, predicts_returns = True, False
    remembered = ("_rules", "_seen", "_grown_at", "_relative_regret")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._bias = Bias(self.engine.theory, summed=False)
        self._rules: Forest = ()
        self._scorer = self.engine.scorer(())
        self._seen = self._grown_at = 0
        self._relative_regret = 0.0

    def load_state_dict(self, state: StateDict) -> None:
        super().load_state_dict(state)
        self._scorer = self.engine.scorer(self._rules)

    def values_and_preferences(self, examples: Examples) -> tuple[Floats, Floats]:
        return self.values(examples), self._scorer.values(examples)

    def forest(self) -> Forest:
        return self._rules

    def background(self) -> Sequence[Source]:
        return ()

    def learn(self, lesson: Lesson) -> Sequence[SplitReport]:
        super().learn(lesson)
        self._seen += len(lesson.targets)
        is_due = self._seen >= max(100, GROWTH * self._grown_at)
        return self.conclude() if is_due or isinstance(lesson, SolvedValues) else ()

    def conclude(self) -> Sequence[SplitReport]:
        """Regrows and prunes the trees, if the table has changed since they were last grown."""
        if self._seen == self._grown_at or (self._rules and self.context.is_late()):
            return ()
        self._grown_at = self._seen
        if not (labelled := self._labelled_states()):
            return ()
        counts = np.array([len(entry.actions) for entry in labelled])
        states = np.repeat(self._world.batch([entry.state for entry in labelled]), counts)
        actions = np.concatenate([entry.actions for entry in labelled]).astype(np.int32)
        gaps = np.concatenate([entry.gaps for entry in labelled])
        labels = gaps == 0
        stopping = Stopping(self.options.significance, max_splits=self.options.max_splits)
        examples = Examples(states, actions)
        trees = BatchTrees(
            self.engine, self._bias, examples, labels[:, None], stopping, context=self.context
        )
        if self._rules and self.context.is_late():
            return ()  # The last trees were grown in full, and these were not.
        regret = partial(_regret, labels=labels, gaps=gaps, counts=counts)
        splits, least = prune(trees, regret, self.options.slack, prefix_only=True)
        self._relative_regret = least / max(regret([]), 1e-300)
        self._rules, reports = trees.rules(labels, splits), trees.reports[: len(splits)]
        self._scorer = self.engine.scorer(self._rules)
        return reports

    def warning(self) -> str | None:
        if self._relative_regret < POOR_REGRET:
            return None
        return (
            "the trees often miss the best action that the table knows. The bias may lack a test "
            "that they need; `--learner table` keeps the table itself"
        )

    def _labelled_states(self) -> list[LabelledState]:
        """A random sample of the table's states in which some action is known to be worse."""
        rows = list(self.rows.values())
        imitate = _look_like_demonstrations(rows)
        complete = [row for row in rows if all(row.counts)]
        rows = complete if len(complete) > MIN_COMPLETE * len(rows) and not imitate else rows
        rows = rows if imitate else _settled(rows)
        all_gaps = [gap for row in rows for gap in _gaps(row) if 1e-9 < gap < np.inf]
        median_gap = float(np.median(all_gaps)) if all_gaps else 1.0
        labelled, room = [], self.options.examples
        for index in self.rng.permutation(len(rows)):
            entry = _label(rows[index], median_gap, self.options.tolerance, imitate)
            if any(entry.gaps):
                labelled.append(entry)
                if (room := room - len(entry.actions)) <= 0:
                    break
        return labelled


def _gaps(row: TableRow) -> list[float]:
    """How far each action's value is below the best's; infinity for an untried action."""
    best = max(value for value, count in zip(row.values, row.counts, strict=True) if count)
    return [best - v if count else np.inf for v, count in zip(row.values, row.counts, strict=True)]


def _settled(rows: list[TableRow]) -> list[TableRow]:
    """The states in which every value is reliable, or all of them if those are too few.

    An action that leads to unexplored states is undervalued, so a worse one may pass for the best.
    The trees would give each such wrong label a leaf, which a larger world reaches far more often.
    """
    settled = [row for row in rows if max(row.errors) < np.inf]
    usable = sum(row.errors[_gaps(row).index(0)] < np.inf for row in rows)
    return settled if len(settled) >= MIN_SETTLED * usable else rows


def _look_like_demonstrations(rows: Sequence[TableRow]) -> bool:
    """Whether revisited states mostly got the same action again, as in a log of good play."""
    shapes = [(len(row.counts), sum(row.counts), np.count_nonzero(row.counts)) for row in rows]
    at_random = sum(n * (1 - (1 - 1 / n) ** tries) - 1 for n, tries, _ in shapes)
    return bool(at_random >= 3 and sum(distinct - 1 for *_, distinct in shapes) < 0.3 * at_random)


def _label(row: TableRow, median_gap: float, tolerance: float, imitate: bool) -> LabelledState:
    """Labels a state's actions as best or worse, or leaves one out if that is not yet known.

    An action is left out if it is untried, or if it trails the best by no more than sampling error.
    With `imitate`, an untried action is labelled as worse, by the median gap.
    """
    gaps, entry = _gaps(row), LabelledState(row.state, [], [])
    best_error = row.errors[gaps.index(0)]
    if best_error == np.inf and not imitate:
        return entry
    for action, (gap, error) in enumerate(zip(gaps, row.errors, strict=True)):
        is_best = gap <= tolerance * median_gap
        if imitate if gap == np.inf else is_best or gap > CLEAR_GAP * np.hypot(error, best_error):
            entry.actions.append(action)
            entry.gaps.append(0.0 if is_best else median_gap if gap == np.inf else gap)
    return entry


def _regret(
    leaves: Sequence[GrowingNode], labels: Floats, gaps: Floats, counts: np.ndarray
) -> float:
    """The value lost by acting greedily on these leaves, with random ties, summed over states."""
    scores = np.zeros(len(labels))
    for leaf in leaves:
        scores[leaf.rows] = labels[leaf.rows].mean()
    starts = counts.cumsum() - counts
    preferred = scores == np.repeat(np.maximum.reduceat(scores, starts), counts)
    chosen = np.add.reduceat(preferred.astype(int), starts)
    return float((np.add.reduceat(gaps * preferred, starts) / chosen).sum())
