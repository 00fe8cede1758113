"""A model as immutable values: rules that add up, each with a scope, conditions and a weight.

A scope is a Prolog goal, such as `column(S0)`, and a rule applies once for each of its bindings.
The scope `true` has one binding. Variables have standard names: the scope's are S0, S1, ... and
a query's own are V0, V1, ... So tests that differ only in their variables' names are equal.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

UNITS = 10_000
"""Weights and values are whole numbers of ten-thousandths, so their sums are exact."""

Number = int | float


class RuleQuery(NamedTuple):
    """A conjunction of Prolog literals, and the value to take from its solutions.

    With no `number`, the value is whether there is a solution. Otherwise `number` names a variable,
    and the value is its greatest if `sense` is ">=", its least if "=<", and its first if "".
    """

    scope: str
    literals: tuple[str, ...]
    number: str = ""
    sense: str = ""

    @property
    def sign(self) -> int:
        """-1 if the query takes the least solution, and else 1. So sign * value is maximised."""
        return -1 if self.sense == "=<" else 1

    def message(self) -> list[Any]:
        """The query in the form that prolog/core/queries.pl parses."""
        return [self.literals, self.number]


class Test(NamedTuple):
    """A yes-or-no question: has the query a solution, with its number within `bound` if given?"""

    query: RuleQuery
    bound: Number | None = None

    @classmethod
    def from_message(cls, scope: str, message: Sequence[Any]) -> "Test":
        """The test that `describe_test/4` in prolog/core/queries.pl has described."""
        literals, number, sense, bound = message
        return cls(RuleQuery(scope, tuple(literals), number, sense), bound)

    @property
    def literals(self) -> tuple[str, ...]:
        """The query's literals, followed by the comparison with the bound if there is one."""
        query, bound = self
        if bound is None:
            return query.literals
        return (*query.literals, f"{query.number}{query.sense}{' ' * (bound < 0)}{bound}")

    @property
    def threshold(self) -> Number:
        """The threshold: the test holds where its query's sign times its value is at least this."""
        return 1 if self.bound is None else self.query.sign * self.bound

    @classmethod
    def at_threshold(cls, query: RuleQuery, level: float) -> "Test":
        """The test of `query` with this threshold, which is ignored if the query has no sense."""
        if not query.sense:
            return cls(query)
        bound = query.sign * float(level)
        return cls(query, int(bound) if bound.is_integer() else bound)

    def message(self) -> list[Any]:
        """The test as a query with no number, in the form that prolog/core/queries.pl parses."""
        return [self.literals, ""]

    def implies(self, other: "Test") -> bool:
        """Whether `other` holds wherever this does. It detects only a looser bound or a prefix."""
        if self.query == other.query:
            return self.threshold >= other.threshold
        start = other.literals
        return self.literals[: len(start)] == start


class Condition(NamedTuple):
    """A test or, if `holds` is false, its negation."""

    test: Test
    holds: bool = True

    def entails(self, other: "Condition") -> bool:
        if self.holds != other.holds:
            return False
        return self.test.implies(other.test) if self.holds else other.test.implies(self.test)


def without_redundancy(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """The conditions, in order, without any that another of them entails."""
    kept: list[Condition] = []
    for new in conditions:
        if not any(old.entails(new) for old in kept):
            kept = [*(old for old in kept if not new.entails(old)), new]
    return tuple(kept)


class Rule(NamedTuple):
    """Adds `weight`, times any `factor`, for each binding of `scope` that meets `conditions`."""

    id: int
    scope: str
    conditions: tuple[Condition, ...]
    weight: int
    factor: RuleQuery | None = None

    @property
    def shape(self) -> "Rule":
        """The rule with no number and no weight."""
        return self._replace(id=0, weight=0)

    @property
    def key(self) -> "RuleKey":
        """A value that is equal for rules that differ only in number, weight and order of tests."""
        return self.scope, frozenset(self.conditions), self.factor

    @property
    def parts(self) -> list[Test | RuleQuery]:
        """The rule's tests, and then its factor if it has one."""
        return [*(c.test for c in self.conditions), *([self.factor] if self.factor else [])]

    @property
    def queries(self) -> list[RuleQuery]:
        return [part.query if isinstance(part, Test) else part for part in self.parts]


RuleKey = tuple[str, frozenset[Condition], RuleQuery | None]
Forest = tuple[Rule, ...]
"""A model's rules. `rrl.core.trees` arranges them as trees."""
