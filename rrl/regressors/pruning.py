"""Chooses which splits to keep, by playing the trees."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rrl.logic.rules import UNITS, Forest
from rrl.logic.world import Floats
from rrl.regressors.base import SplitReport
from rrl.regressors.batch_tree import BatchTrees, Branch, Node, Shape

PASSES, RANKS, SELDOM = 3, 4, UNITS // 100
STRIDE = 1.3
"""Once some splits solve everything, the next trial has this many times as many."""
SLACK = 0.002
"""The share of more moves that smaller trees may take, and still be preferred."""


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
        self.entries: list[Entry] = []
        self._tried: dict[Forest, BatchTrees] = {}

    @property
    def leader(self) -> BatchTrees:
        return self._tried[_best(self.entries).forest]

    def enter_prefixes(self, trees: BatchTrees, size: int) -> None:
        """The whole trees, and those that they were after each split from `size` on."""
        self._enter(trees)
        while size < len(trees.reports):
            trial = self._enter(trees.shaped(trees.shape(size)))
            size = int(STRIDE * size if trial and not trial.failures else size) + 1

    def simplify(self) -> None:
        """Takes splits out of the leader, while it plays as well without."""
        leader = None
        while leader is not self.leader:
            leader = self.leader
            for shape in _smaller_shapes(leader.shape(len(leader.reports))):
                self._enter(leader.shaped(shape))
                if leader is not self.leader:
                    break

    def _enter(self, trees: BatchTrees) -> Trial | None:
        if (forest := _rules(trees, self._labels)) in self._tried:
            return None
        self._tried[forest] = trees
        fewest = min((entry.trial.failures for entry in self.entries), default=math.inf)
        if trial := self._judge(forest, fewest):
            self.entries.append(Entry(forest, trial))
        return trial


def _rules(trees: BatchTrees, labels: Floats) -> Forest:
    """A leaf with no best action counts one example like its parent's, as a few prove little.

    So in a state where no action looks good, the one that is least sure to be bad is taken.
    """
    least, nodes = dict[Node, int](), [*trees.roots]
    for node in nodes:
        nodes += node.children
        for child in node.children:
            least[child] = int(UNITS * labels[node.rows].mean() / (len(child.rows) + 1))
    return tuple(
        rule._replace(weight=rule.weight or least.get(leaf, 0))
        for rule, leaf in zip(trees.rules(labels), trees.leaves(), strict=True)
    )


def _smaller_shapes(shape: Shape) -> Iterator[Shape]:
    for index, branch in enumerate(shape):
        yield from ((*shape[:index], own, *shape[index + 1 :]) for own in _smaller(branch))


def _smaller(branch: Branch | None) -> Iterator[Branch | None]:
    """Each way for one side of a split to take the split's place, the highest first."""
    if branch:
        yield from (branch.no, branch.yes)
        yield from (branch._replace(yes=own) for own in _smaller(branch.yes))
        yield from (branch._replace(no=own) for own in _smaller(branch.no))


def _best(entries: Sequence[Entry]) -> Entry:
    fewest = min(entry.trial.failures for entry in entries)
    tied = [entry for entry in entries if entry.trial.failures == fewest]
    allowed = (1 + SLACK) * min(entry.trial.moves for entry in tied)
    short = (entry for entry in tied if entry.trial.moves <= allowed)
    return min(short, key=lambda entry: (len(entry.forest), entry.trial.moves))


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
    """Weights below all the others, and at a few places among those that are not seldom best."""
    weights = sorted({rule.weight for rule in forest if rule.weight > SELDOM})
    if forest[index].weight <= SELDOM:
        return []
    return [-1, *sorted({weights[len(weights) * part // RANKS] - 1 for part in range(RANKS)})]
