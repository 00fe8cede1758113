"""A decision list as immutable values. docs/planning.md says what its rules mean."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

Argument: TypeAlias = int | str
"""A variable's number, or a constant as Prolog writes it."""
Substitution: TypeAlias = Mapping[int, Argument]

IDENTITY = "=="
MAX_RULES = 20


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
    """Prefers the action whose argument `subject` gives the literals the most solutions, or else the
    fewest. Their other variables are their own."""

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
