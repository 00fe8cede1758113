"""Chooses which splits to keep, by playing the trees."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rrl.logic.rules import Forest
from rrl.logic.world import Floats
from rrl.regressors.base import SplitReport
from rrl.regressors.batch_tree import BatchTrees, Branch, Shape

PASSES, RANKS = 3, 4
STRIDE = 1.3
"""Once some splits solve everything, the next trial has this many times as many."""
PRICE = 0.003
"""The share of the moves that a rule or a literal must save. Each may fail a large problem."""


class Trial(NamedTuple):
    """How many episodes failed, and how many moves the others took."""

    failures: int
    moves: int


Judge = Callable[[Forest, float], Trial | None]
"""Plays the rules. It may give up, with None, once they have failed more than so often."""


class Entry(NamedTuple):
    forest: Forest
    trial: Trial


def best_trees(
    rivals: Sequence[BatchTrees], labels: Floats, judge: Judge, earlier: Entry | None
) -> tuple[Entry, list[SplitReport]]:
    """The rules that play best, which may still be the `earlier`; and their splits, if new."""
    contest = _Contest(labels, judge)
    for trees in rivals:
        contest.enter_prefixes(trees, 0)
    contest.simplify()
    # A split that was taken out may have stood in the way of better ones.
    size = len(contest.leader.reports)
    (trees := contest.leader.shaped(contest.leader.shape(size))).grow()
    contest.enter_prefixes(trees, size + 1)
    contest.simplify()
    best = _best([*([earlier] if earlier else []), _reorder(_best(contest.entries), judge)])
    return best, [] if best is earlier else contest.leader.reports


class _Contest:
    def __init__(self, labels: Floats, judge: Judge) -> None:
        self._labels, self._judge = labels, judge
        self._tried: dict[Forest, tuple[BatchTrees, Entry | None]] = {}

    @property
    def entries(self) -> list[Entry]:
        return [entry for _, entry in self._tried.values() if entry]

    @property
    def leader(self) -> BatchTrees:
        return self._tried[_best(self.entries).forest][0]

    def enter_prefixes(self, trees: BatchTrees, size: int) -> None:
        """The whole trees, and those that they were after each split from `size` on."""
        self._enter(trees)
        while size < len(trees.reports):
            entry = self._enter(trees.shaped(trees.shape(size)))
            size = int(STRIDE * size if entry and not entry.trial.failures else size) + 1

    def simplify(self) -> None:
        """Takes splits out of the leader, and of the trees whose plans are shortest."""
        for entry in (_best(self.entries), min(self.entries, key=lambda entry: entry.trial)):
            while smaller := next(
                (e for e in self._smaller(entry) if _cost(e) < _cost(entry)), None
            ):
                entry = smaller

    def _smaller(self, entry: Entry) -> Iterator[Entry]:
        trees, _ = self._tried[entry.forest]
        shapes = _smaller_shapes(trees.shape(len(trees.reports)))
        return filter(None, (self._enter(trees.shaped(shape)) for shape in shapes))

    def _enter(self, trees: BatchTrees) -> Entry | None:
        if (forest := trees.rules(self._labels)) not in self._tried:
            fewest = min((entry.trial.failures for entry in self.entries), default=math.inf)
            trial = self._judge(forest, fewest)
            self._tried[forest] = trees, Entry(forest, trial) if trial else None
        return self._tried[forest][1]


def _smaller_shapes(shape: Shape) -> Iterator[Shape]:
    for index, branch in enumerate(shape):
        yield from ((*shape[:index], own, *shape[index + 1 :]) for own in _smaller(branch))


def _smaller(branch: Branch | None) -> Iterator[Branch | None]:
    """Each way for one side of a split to take the split's place, the highest first."""
    if branch:
        yield from (branch.no, branch.yes)
        yield from (branch._replace(yes=own) for own in _smaller(branch.yes))
        yield from (branch._replace(no=own) for own in _smaller(branch.no))


def _cost(entry: Entry) -> tuple[int, float]:
    tests = {condition.test for rule in entry.forest for condition in rule.conditions}
    size = len(entry.forest) + sum(len(test.literals) for test in tests)
    return entry.trial.failures, entry.trial.moves * (1 + PRICE) ** size


def _best(entries: Sequence[Entry]) -> Entry:
    return min(entries, key=_cost)


def _reorder(entry: Entry, judge: Judge) -> Entry:
    """Moves one leaf at a time up or down among the others, while that solves more problems.

    Actions that are each often the best can still undo one another for ever, and which of them
    should wait is something that no label says.
    """
    for _ in range(PASSES):
        before = entry
        for index in range(len(entry.forest)):
            if not entry.trial.failures:
                return entry
            for weight in _other_ranks(entry.forest, index):
                rules = [*entry.forest]
                rules[index] = rules[index]._replace(weight=weight)
                if trial := judge(tuple(rules), entry.trial.failures - 1):
                    entry = Entry(tuple(rules), trial)
        if entry is before:
            break
    return entry


def _other_ranks(forest: Forest, index: int) -> list[int]:
    """Weights below all the others, and at a few places among those that are ever best."""
    weights = sorted({rule.weight for rule in forest if rule.weight > 0})
    if forest[index].weight <= 0:
        return []
    return [-1, *sorted({weights[len(weights) * part // RANKS] - 1 for part in range(RANKS)})]
