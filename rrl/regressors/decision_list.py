"""A decision list: rules in order, of which the first that proposes an action decides."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from rrl.core.decision_lists import MAX_RULES
from rrl.core.rules import Forest
from rrl.core.settings import setting
from rrl.logic.engine.engine import Engine
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.world import Examples, Floats
from rrl.regressors.base import Regressor, SplitReport
from rrl.regressors.lessons import Lesson

log = logging.getLogger("rrl")


@runtime_checkable
class TakesLists(Protocol):
    """A learner whose model an update finds, and hands over whole."""

    def prior_rules(self) -> Forest: ...

    def take_list(self, rules: Forest, clauses: Sequence[Source]) -> None: ...


class DecisionList(Regressor):
    """An ordered list of rules, for planning problems."""

    @dataclass(frozen=True)
    class Options:
        max_splits: int = setting(MAX_RULES, "the most rules in the list", 0, 60)

    accepts = ()
    usual_update = "search"
    needs_bias = predicts_returns = False

    def __post_init__(self) -> None:
        self._rules: Forest = ()
        self._prior: Forest = ()
        self._clauses: list[Source] = []

    def take_list(self, rules: Forest, clauses: Sequence[Source]) -> None:
        self._rules, self._clauses = rules, [*clauses] * bool(rules)

    def start_from(self, rules: Forest) -> bool:
        if rules:
            log.warning("a list is learned from scratch; the prior is kept only if it plays better")
        self._prior = rules
        return False

    def prior_rules(self) -> Forest:
        return self._prior

    def learn(self, lesson: Lesson) -> Sequence[SplitReport]:
        raise TypeError("a decision list accepts no lessons")

    def values(self, examples: Examples) -> Floats:
        given = self.engine.theory
        theory = Theory(given.world, [*given.sources, *self._clauses])
        return Engine(theory).scorer(self._rules).values(examples)

    def forest(self) -> Forest:
        return self._rules

    def background(self) -> Sequence[Source]:
        return self._clauses
