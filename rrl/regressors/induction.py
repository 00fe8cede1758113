"""Rule induction: grows a weighted sum of rules to fit whatever targets its caller supplies.

A rule is a column of numbers: for each example, how many bindings of its scope satisfy it. The
model is linear in these columns, so rules are chosen as regressors are in orthogonal least squares
(Chen, Billings and Luo, 1989). One `step`:

1. draws candidates, each one test away from a present rule or a scope (candidates.py);
2. screens them against the residual, cheaply, ignoring their overlap with the present rules;
3. orthogonalises the finalists against the present rules, and adds the best few by F statistic;
4. solves for the change of all the weights, by ridge regression;
5. drops the rules that the others can best make up for, if there are too many.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np

from rrl.core.context import TrainingContext
from rrl.core.rules import UNITS, Forest, Rule, RuleKey, RuleQuery
from rrl.core.settings import setting
from rrl.core.state import StateDict, Stateful
from rrl.logic.bias.refinement import Bias, Path, Refinement
from rrl.logic.engine.coverage import Columns, rule_columns
from rrl.logic.engine.engine import Engine
from rrl.regressors.base import RUNNERS_UP, SplitReport
from rrl.regressors.candidates import (
    Candidate,
    Coverages,
    Draw,
    Neighbourhood,
    candidate_columns,
)
from rrl.regressors.least_squares import (
    BackwardElimination,
    ForwardSelection,
    RidgeFit,
    RunningWeights,
    Weighting,
    screened,
)
from rrl.regressors.lessons import Lesson
from rrl.regressors.rule_sums import LessonCoverage

CHUNK = 64
"""How many candidates are screened at once: few enough for their columns to stay in the cache."""
OTHER_SIDES = 40
"""How many finalists are also tried on the commoner side of their test, which costs a test more."""
Z_MEMORY = 0.85
"""The share of a rule's running z statistic that lasts from one step to the next."""
TEST_COST, TOTALS_COST = 0.2, 2
"""How much more a rule must gain for each further test, and how many times as much if it is about
the whole state where others are about objects. A threshold on a total suits only one size of world.
"""


@dataclass(frozen=True)
class InductionOptions:
    depth: int = setting(6, "the most tests in a rule", 1, 50)
    candidates: int = setting(3000, "candidate splits drawn in a round", 1, 1_000_000)
    finalists: int = setting(250, "candidates that pass screening and are scored exactly", 1, 5000)
    carried: int = setting(250, "candidates kept for the next round", 0, 5000)
    memory: float = setting(0.8, "the share of a kept candidate's evidence that lasts", 0, 1)
    new_roots: float = setting(0.1, "the share of candidates that would start a tree", 0, 1)
    min_f: float = setting(10.0, "the least F statistic of a split", 0)
    ridge: float = setting(5.0, "the penalty on the squared change of a weight", 1e-3)
    step: float = setting(1.0, "the share of its best change that a weight comes to make", 1e-3, 1)


class RuleInduction(Stateful):
    """A changing list of rules, their weights, and the pool of candidates that may join them."""

    remembered = ("_given", "_paths", "_weights", "_z")

    def __init__(
        self,
        engine: Engine,
        options: InductionOptions,
        rng: np.random.Generator,
        context: TrainingContext,
    ) -> None:
        self._options, self._coverage = options, LessonCoverage(context)
        self._bias = Bias(engine.theory)
        self._neighbourhood = Neighbourhood(self._bias, options.depth, rng)
        self.restart()

    def restart(self, prior: Forest = ()) -> None:
        """Forgets the induced rules, and starts from some given ones, which are never dropped.

        Those are a constant, the bias's features, a constant for each kind of action, and `prior`.
        """
        bias = self._bias
        basis = [Rule(0, "true", (), 0, query) for query in [None, *bias.linear]]
        basis += [Rule(0, scope, (), 0) for scope in filter(bias.names_action, bias.scopes)]
        weights = dict.fromkeys(basis, 0)
        for rule in prior:
            weights[rule.shape] = weights.get(rule.shape, 0) + rule.weight
        self._given, self._paths = [*weights], list[Path]()
        self._weights = RunningWeights(np.array([*weights.values()]) / UNITS)
        self._z = np.zeros(0)
        """For each induced rule, a running mean of its weight over that weight's standard error."""
        self._evidence: dict[Candidate, tuple[float, float]] = {}
        """The gradient and curvature so far of each candidate that is carried to the next step."""
        self._list_rules()

    def _list_rules(self) -> None:
        self._rules = [*self._given, *map(_rule, self._paths)]

    @property
    def induced(self) -> int:
        """How many of the rules it has found itself."""
        return len(self._paths)

    def forest(self, averaged: bool = False) -> Forest:
        """The rules with their present weights, or with a running mean of those."""
        return self._weights.given_to(self._rules, averaged)

    def step(
        self,
        engine: Engine,
        lesson: Lesson,
        weighting: Weighting,
        max_new: int,
        max_induced: int,
        options: InductionOptions | None = None,
        tolerance: float = 0.0,
    ) -> list[SplitReport]:
        """Adds up to `max_new` rules, refits the weights, and drops rules down to `max_induced`.

        `weighting` says how the lesson's errors count. `options` replace `ridge`, `min_f` and
        `memory` for this fit. No rule is added if refitting leaves a mean squared error under
        `tolerance`. May raise OutOfTimeError, with nothing changed.
        """
        options, count = options or self._options, len(lesson.targets)
        drawn = self._draw() if max_new else None
        coverage = self._coverage(engine, lesson, self._rules, self._queries(drawn))
        columns = rule_columns(coverage, self._rules, count)
        errors = lesson.targets - self._weights.present.astype(np.float32) @ columns
        fit = RidgeFit(weighting(columns), weighting(errors[None])[0], options.ridge)
        reports: list[SplitReport] = []
        if drawn is not None and fit.variance >= tolerance:
            candidates = self._neighbourhood.candidates(drawn, coverage)
            measure = partial(candidate_columns, coverage, examples=count)
            ranked = screened(candidates, measure, fit, weighting, self._options.ridge, CHUNK)
            finalists = ranked[: self._options.finalists]
            others = [c._replace(holds=not c.holds) for c in finalists[:OTHER_SIDES]]
            candidates = self._distinct([*self._evidence, *finalists, *others])
            columns = weighting(measure(candidates))
            chosen, reports = self._select(candidates, columns, coverage, fit, max_new, options)
            self._paths = [*self._paths, *(candidates[index].path for index in chosen)]
            self._neighbourhood.keep_only([candidate.parent for candidate in self._evidence])
            fit.add(columns[chosen])
        self._weights.move(fit.change, options.step)
        if max_new:
            self._drop(fit, max_induced)
        self._list_rules()
        return reports

    def _draw(self) -> list[Draw]:
        given = [
            Path(rule.scope, tuple((Refinement(test), holds) for test, holds in rule.conditions))
            for rule in self._given
            if rule.conditions and not rule.factor and rule.scope in self._bias.scopes
        ]
        options = self._options
        return self._neighbourhood.draw(given + self._paths, options.candidates, options.new_roots)

    def _queries(self, drawn: Sequence[Draw] | None) -> set[RuleQuery]:
        """The queries of all the candidates, if any were `drawn`."""
        if drawn is None:
            return set()
        tried = {*drawn, *(candidate[:2] for candidate in self._evidence)}
        conditions = {each for parent, _ in tried for each in parent.conditions}
        return {step.test.query for _, step in tried} | {test.query for test, _ in conditions}

    def _distinct(self, candidates: list[Candidate]) -> list[Candidate]:
        """The first candidate for each rule that is not yet in the model."""
        present, by_key = {rule.key for rule in self._rules}, dict[RuleKey, Candidate]()
        for candidate in candidates:
            by_key.setdefault(_rule(candidate.path).key, candidate)
        return [candidate for key, candidate in by_key.items() if key not in present]

    def _cost(self, scope: str, tests: int) -> float:
        """What a rule's F statistic is divided by, so that short rules about objects come first."""
        is_total = scope == "true" and len(self._bias.scopes) > 1
        return (1 + TEST_COST * (tests - 1)) * (TOTALS_COST if is_total else 1)

    def _select(
        self,
        candidates: list[Candidate],
        columns: Columns,
        coverage: Coverages,
        fit: RidgeFit,
        max_new: int,
        options: InductionOptions,
    ) -> tuple[list[int], list[SplitReport]]:
        """Chooses candidates by forward selection, and carries the next best to the next step."""
        earlier = np.array([self._evidence.get(c, (0.0, 0.0)) for c in candidates]).reshape(-1, 2)
        selection, reports = ForwardSelection(fit, columns, options.memory * earlier.T), []
        costs = np.ones(len(candidates))
        for index, (parent, _, test, holds) in enumerate(candidates):
            is_common = coverage[parent.scope].is_rare(parent.conditions, test) != holds
            costs[index] = self._cost(parent.scope, len(parent.conditions) + 1 + is_common)
        while len(selection.chosen) < min(max_new, len(candidates)):
            f = selection.f_statistics()
            best, *others = np.argsort(-f / costs, kind="stable")[: 1 + RUNNERS_UP].tolist()
            if f[best] <= options.min_f:
                break
            parent, _, test, _ = candidates[best]
            runners_up = [(candidates[index].test, float(f[index])) for index in others]
            reports.append(SplitReport(parent.conditions, test, float(f[best]), runners_up))
            selection.choose(best)
        carried = np.argsort(-selection.f_statistics(), kind="stable")[: self._options.carried]
        self._evidence = {
            candidates[index]: selection.evidence(index)
            for index in carried.tolist()
            if index not in selection.chosen
        }
        return selection.chosen, reports

    def _drop(self, fit: RidgeFit, max_induced: int) -> None:
        """Drops induced rules until `max_induced` are left, and lets the others make up for them.

        One batch says little about a rule that seldom fires, so its running z statistic counts
        most. The batch's own keeps two rules that stand in for each other from both being dropped.
        """
        given, old, weights = len(self._given), len(self._z), self._weights
        elimination = BackwardElimination(fit, np.array([weights.present, weights.average]))
        z = elimination.z_statistics()[given:]
        self._z = np.concatenate([Z_MEMORY * self._z + (1 - Z_MEMORY) * z[:old], z[old:]])
        costs = np.array([self._cost(path.scope, len(path.steps)) for path in self._paths])
        kept = np.ones(len(z), np.bool_)
        # A rule that mostly undoes another is the first to go. A plainer one can take its place.
        cancels = fit.cancelling(weights.present)[given:, given:]
        for _ in range(len(z) - max_induced):
            worth = (3 * self._z**2 + elimination.z_statistics()[given:] ** 2) / costs
            at_risk = kept & cancels[kept].any(axis=0)
            worth[~(at_risk if at_risk.any() else kept)] = np.inf
            kept[least := int(np.argmin(worth))] = False
            elimination.drop(given + least)
        self._paths = [*compress(self._paths, kept)]
        self._z = self._z[kept]
        is_kept = np.pad(kept, (given, 0), constant_values=True)
        weights.present, weights.average = elimination.weights[:, is_kept]

    def state_dict(self) -> StateDict:
        evidence = [(c.parent.path, *c[1:], sums) for c, sums in self._evidence.items()]
        return super().state_dict() | {"evidence": evidence}

    def load_state_dict(self, state: StateDict) -> None:
        self._evidence = {
            Candidate(self._neighbourhood.parent(path), refinement, test, holds): sums
            for path, refinement, test, holds, sums in state.pop("evidence")
        }
        super().load_state_dict(state)
        self._list_rules()


def _rule(path: Path) -> Rule:
    return Rule(0, path.scope, path.conditions, 0)
