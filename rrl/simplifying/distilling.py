"""Fits fewer rules to a model's choices: policy distillation (Rusu et al., 2016).

The loss is the cross-entropy between the original's softmax over a state's actions and the smaller
model's. Near its least, that is a weighted least-squares problem, so rules are added and dropped by
the forward selection and backward elimination of least_squares.py.
"""

from collections.abc import Sequence

import numpy as np

from rrl.core.rules import UNITS, Forest, Rule
from rrl.logic.engine.coverage import Columns
from rrl.logic.world import Floats
from rrl.regressors.least_squares import BackwardElimination, ForwardSelection, RidgeFit, screened
from rrl.simplifying.decisions import DecisionSample, SoftmaxWeighting, softmax
from rrl.simplifying.rewriting import Rewriter

RIDGE, NEWTON_STEPS, HALVINGS = 0.05, 2, 6
CANDIDATES, FINALISTS, CHUNK = 1200, 150, 16
LITERAL_COST = 0.2
"""How much more a rule must gain for each literal that a reader has to take in."""
DROPPED_AT_ONCE = 0.15
"""The largest share of the rules that is dropped between two refits."""


class Distillation:
    """A smaller model that is being fitted to some decisions.

    The original's softmax is at the temperature at which it gives `doubt` to its worse actions.
    """

    def __init__(
        self, decisions: DecisionSample, rewriter: Rewriter, rules: Forest, doubt: float
    ) -> None:
        self._decisions, self._rewriter = decisions, rewriter
        self._temperature = decisions.temperature(doubt)
        self._wanted = softmax(decisions.values / self._temperature)
        self._rules = [rule.shape for rule in rules]
        self._weights: Floats = np.array([r.weight for r in rules]) / UNITS / self._temperature
        self._columns = self._measure(self._rules)

    def forest(self) -> Forest:
        """The rules, with weights on the original's scale."""
        weights = self._rounded().astype(int).tolist()
        weighted = [(rule, w) for rule, w in zip(self._rules, weights, strict=True) if w]
        return tuple(rule._replace(id=i, weight=w) for i, (rule, w) in enumerate(weighted, 1))

    def _rounded(self) -> Floats:
        """The weights in `UNITS`, with three digits."""
        units = self._weights * self._temperature * UNITS
        return np.rint([float(f"{weight:.3g}") for weight in units])

    def regret(self) -> float:
        return self._decisions.regret(self._rounded() / UNITS @ self._columns)

    def _measure(self, rules: Sequence[Rule]) -> Columns:
        self._rewriter.measure_ramps(rules, self._decisions.coverage)
        return self._decisions.columns(rules)

    def _scores(self, weights: Floats) -> Floats:
        return self._decisions.by_place(weights.astype(np.float32) @ self._columns)

    def _loss(self, weights: Floats) -> float:
        return -float((self._wanted * np.log(softmax(self._scores(weights)) + 1e-300)).sum())

    def _linearised(self) -> tuple[RidgeFit, SoftmaxWeighting]:
        # With the mean of both models' shares, an action that either one likes has its weight.
        shares = softmax(self._scores(self._weights))
        weighting = SoftmaxWeighting((shares + self._wanted) / 2)
        errors = (self._wanted - shares) / np.maximum(weighting.roots, 1e-15)
        return RidgeFit(weighting(self._columns), errors.ravel(), RIDGE), weighting

    def _move(self, change: Floats) -> None:
        """Changes the weights by as much of `change` as lowers the loss."""
        before = self._loss(self._weights)
        for halvings in range(HALVINGS):
            if self._loss(moved := self._weights + change / 2**halvings) <= before:
                self._weights = moved
                return

    def refit(self) -> None:
        for _ in range(NEWTON_STEPS):
            self._move(self._linearised()[0].change)

    def shrink(self, size: int) -> None:
        """Drops the rules that the others can best make up for, until `size` are left."""
        while len(self._rules) > size:
            fit, _ = self._linearised()
            self._move(fit.change)
            elimination = BackwardElimination(fit, self._weights[None])
            kept, costs = np.ones(len(self._rules), np.bool_), _costs(self._rules)
            for _ in range(min(len(kept) - size, 1 + int(DROPPED_AT_ONCE * len(kept)))):
                worth = elimination.z_statistics() ** 2 / costs
                kept[least := int(np.argmin(np.where(kept, worth, np.inf)))] = False
                elimination.drop(least)
            self._rules = [rule for rule, is_kept in zip(self._rules, kept, strict=True) if is_kept]
            self._weights, self._columns = elimination.weights[0, kept], self._columns[kept]
        self.refit()

    def exchange(self, count: int) -> None:
        """Tries up to `count` rewritten rules in place of present ones, and then close variants.

        Those have a turn of their own, as a small rule that patches another would gain as much.
        """
        rewriter, coverage = self._rewriter, self._decisions.coverage
        self._try(self._screened(rewriter.draw(self._rules, coverage, CANDIDATES)), count)
        self._try(rewriter.variants(self._rules, coverage, FINALISTS), count)

    def _try(self, finalists: Sequence[Rule], count: int) -> None:
        """Adds the best `count` finalists and drops as many rules, if that lowers the loss."""
        if not finalists:
            return
        earlier, before = (self._rules, self._weights, self._columns), self._penalised_loss()
        fit, weighting = self._linearised()
        columns = self._measure(finalists)
        selection = ForwardSelection(fit, weighting(columns), np.zeros((2, len(finalists))))
        for _ in range(min(count, len(finalists))):
            if (gains := selection.f_statistics() / _costs(finalists)).any():
                selection.choose(int(np.argmax(gains)))
        self._rules = [*self._rules, *(finalists[index] for index in selection.chosen)]
        self._weights = np.pad(self._weights, (0, len(selection.chosen)))
        self._columns = np.vstack([self._columns, columns[selection.chosen]])
        self._move(self._linearised()[0].change)
        self.shrink(len(earlier[0]))
        if self._penalised_loss() > before:
            self._rules, self._weights, self._columns = earlier

    def _penalised_loss(self) -> float:
        return self._loss(self._weights) + float(_costs(self._rules).sum())

    def _screened(self, drawn: Sequence[Rule]) -> list[Rule]:
        """The rules that would help most, if no other weight could change."""
        fit, weighting = self._linearised()
        return screened(drawn, self._measure, fit, weighting, RIDGE, CHUNK)[:FINALISTS]


def _costs(rules: Sequence[Rule]) -> Floats:
    return np.array([1 + LITERAL_COST * sum(len(q.literals) for q in r.queries) for r in rules])
