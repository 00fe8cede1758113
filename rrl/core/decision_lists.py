"""A decision list as immutable values. docs/planning.md says what its rules mean."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from rrl.core.rules import UNITS, Condition, Forest, Rule, RuleQuery, Test

Argument: TypeAlias = int | str
"""A variable's number, or a constant as Prolog writes it."""
Substitution: TypeAlias = Mapping[int, Argument]

IDENTITY = "=="
MAX_RULES = 20
OPEN, EXCESS, NEXT, NEEDED, NEEDED_NO = "open_", "excess_", "next_", "needed_", "needed_no_"
CAN_REACH, TOO_FEW = "can_reach_", "too_few_"
"""These prefixes name the concepts that rrl/planning/regression defines for a fact."""
_PROPOSED = re.compile(r"proposed_by\((\d+)\)")


class ListLiteral(NamedTuple):
    """A fact or an action with variables or, if `holds` is false, its negation."""

    name: str
    arguments: tuple[Argument, ...]
    holds: bool = True

    @property
    def indicator(self) -> tuple[str, int]:
        return self.name, len(self.arguments)

    @property
    def variables(self) -> list[int]:
        return [argument for argument in self.arguments if isinstance(argument, int)]

    @property
    def binds(self) -> bool:
        """Whether it gives its variables values."""
        return self.holds and self.name != IDENTITY

    @property
    def negated(self) -> "ListLiteral":
        return ListLiteral(self.name, self.arguments, not self.holds)

    def substituted(self, values: Substitution) -> "ListLiteral":
        arguments = [values.get(a, a) if isinstance(a, int) else a for a in self.arguments]
        return ListLiteral(self.name, tuple(arguments), self.holds)

    def matching(self, other: "ListLiteral", fixed: Container[int]) -> dict[int, Argument] | None:
        """Values for its variables, other than the `fixed` ones, that turn it into `other`."""
        pairs = zip(self.arguments, other.arguments, strict=False)
        values = {v: own for v, own in pairs if isinstance(v, int) and v not in fixed}
        return values if self.substituted(values) == other else None


class Denial(NamedTuple):
    """Holds if its literals have no common solution."""

    literals: tuple[ListLiteral, ...]

    @property
    def variables(self) -> list[int]:
        return [variable for literal in self.literals for variable in literal.variables]

    @property
    def binds(self) -> bool:
        return False

    def substituted(self, values: Substitution) -> "Denial":
        return Denial(tuple(literal.substituted(values) for literal in self.literals))


ListBody: TypeAlias = tuple[ListLiteral | Denial, ...]
"""A conjunction in any order. A variable that only negations have is local to each of them."""


class Preference(NamedTuple):
    """Prefers the action whose argument `subject` gives the literals the most solutions, or else
    the fewest. Their other variables are their own."""

    subject: int
    literals: tuple[ListLiteral, ...]
    is_most: bool


class ListRule(NamedTuple):
    """Does the action `head` if `body` holds; or `approaches` the nearest such fact.

    A rule that `is_tied` approaches together with the one before it.
    """

    head: ListLiteral
    body: ListBody
    approaches: bool = False
    is_tied: bool = False
    preference: Preference | None = None

    @property
    def literals(self) -> list[ListLiteral]:
        counted = self.preference.literals if self.preference else ()
        return [self.head, *literals_in(self.body), *counted]


class MoveClause(NamedTuple):
    """Says that an action turns the fact `source` into `target`, which differs in one place."""

    action: ListLiteral
    source: ListLiteral
    target: ListLiteral
    body: ListBody

    @property
    def place(self) -> int:
        pairs = enumerate(zip(self.source.arguments, self.target.arguments, strict=True))
        return next(place for place, (old, new) in pairs if old != new)

    @property
    def mover(self) -> tuple[Argument, ...]:
        return self.source.arguments[: self.place] + self.source.arguments[self.place + 1 :]


def literals_in(body: Iterable[ListLiteral | Denial]) -> Iterator[ListLiteral]:
    for item in body:
        yield from item.literals if isinstance(item, Denial) else [item]


def bound_by(body: Iterable[ListLiteral | Denial]) -> set[int]:
    return {variable for item in body if item.binds for variable in item.variables}


def fresh_variable(literals: Iterable[ListLiteral]) -> int:
    """A number from which on no variable occurs in the literals."""
    return 1 + max((variable for own in literals for variable in own.variables), default=0)


def unifier(left: Iterable[Argument], right: Iterable[Argument]) -> dict[int, Argument] | None:
    """The substitution that makes two tuples the same. Of two variables, the older stays.

    >>> unifier((1, "a", 1), (5, 6, 7)), unifier(("a",), ("b",))
    ({5: 1, 6: 'a', 7: 1}, None)
    """
    values: dict[int, Argument] = {}
    for pair in zip(left, right, strict=True):
        one, other = (values.get(own, own) if isinstance(own, int) else own for own in pair)
        if isinstance(other, str) or (isinstance(one, int) and one > other):
            one, other = other, one
        if one != other:
            if isinstance(other, str):
                return None
            values = {v: one if old == other else old for v, old in values.items()} | {other: one}
    return values


def rule_numbers(rules: Sequence[ListRule]) -> list[int]:
    """Each rule's number, which tied rules share."""
    return [*accumulate(int(not rule.is_tied) for rule in rules)]


def list_forest(rules: Sequence[ListRule]) -> Forest:
    """A rule for each proposal, which outweighs all the later ones together."""
    count = sum(not rule.is_tied for rule in rules)
    return tuple(
        Rule(number, "true", (Condition(Test(query)),), UNITS << count - number)
        for number in range(1, count + 1)
        for query in [RuleQuery("true", (f"proposed_by({number})",))]
    )


def list_number(rule: Rule) -> int | None:
    """The number of the list's rule whose proposal this one rewards, if it does only that."""
    if rule.scope != "true" or rule.factor or len(rule.conditions) != 1:
        return None
    test, holds = rule.conditions[0]
    found = holds and _PROPOSED.fullmatch(", ".join(test.literals))
    return int(found[1]) if found else None


def is_list(rules: Forest) -> bool:
    """Whether the rules are just those of a list, each outweighing all the later ones together."""
    weights = [rule.weight for rule in sorted(rules, key=lambda rule: -rule.weight)]
    is_ordered = all(weight > sum(weights[at + 1 :]) for at, weight in enumerate(weights))
    return bool(rules) and None not in map(list_number, rules) and is_ordered
