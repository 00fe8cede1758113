"""Rewrites a rule without the conditions that the others imply. It proposes just what it did."""

from collections import Counter
from collections.abc import Sequence

from rrl.core.decision_lists import IDENTITY, Argument, ListLiteral, ListRule, bound_by, unifier


def condensed(rule: ListRule, implied: Sequence[ListLiteral] = ()) -> ListRule:
    """The literals in `implied` hold whenever the rule's action is allowed.

    >>> on = lambda *arguments: ListLiteral("on", arguments)
    >>> rule = ListRule(ListLiteral("lift", (0,)), (on(0, 1), on(0, 2), on(2, 3)))
    >>> [literal.arguments for literal in condensed(rule).body]
    [(0, 2), (2, 3)]
    """
    while True:
        literals = [item for item in rule.body if isinstance(item, ListLiteral)]
        if values := _equation(rule, literals) or _folding(rule, literals):
            rule, implied = _substituted(rule, values), [own.substituted(values) for own in implied]
            continue
        # The first literal is the subgoal, which says what the rule is for.
        idle = [own for own in literals[1:] if _is_implied(rule, own, implied)]
        if not idle:
            return rule
        rule = rule._replace(body=tuple(item for item in rule.body if item != idle[0]))


def _substituted(rule: ListRule, values: dict[int, Argument]) -> ListRule:
    body = dict.fromkeys(item.substituted(values) for item in rule.body)
    preference = rule.preference
    if preference:
        subject = values.get(preference.subject, preference.subject)
        assert isinstance(subject, int)
        counted = tuple(own.substituted(values) for own in preference.literals)
        preference = preference._replace(subject=subject, literals=counted)
    return rule._replace(
        head=rule.head.substituted(values), body=tuple(body), preference=preference
    )


def _equation(rule: ListRule, literals: Sequence[ListLiteral]) -> dict[int, Argument] | None:
    """Makes one of two variables that the rule says are the same."""
    for own in literals:
        if own.name == IDENTITY and own.holds and len({*own.variables}) == 2:
            return unifier(own.arguments[:1], own.arguments[1:])
    return None


def _match(rule: ListRule, literal: ListLiteral, other: ListLiteral) -> dict[int, Argument] | None:
    """Values for the variables that only `literal` has, which turn it into `other`."""
    uses = Counter(variable for own in rule.literals for variable in {*own.variables})
    shared = [variable for variable, count in uses.items() if count > 1]
    return literal.matching(other, shared) if literal.binds else None


def _folding(rule: ListRule, literals: Sequence[ListLiteral]) -> dict[int, Argument] | None:
    matches = (_match(rule, one, other) for one in literals for other in literals if one != other)
    return next(filter(None, matches), None)


def _is_implied(rule: ListRule, literal: ListLiteral, implied: Sequence[ListLiteral]) -> bool:
    if literal.name == IDENTITY and literal.holds:
        return len({*literal.arguments}) == 1
    given = bound_by([rule.head])
    sure = [own for own in implied if given.issuperset(own.variables)]
    return literal in sure or any(_match(rule, literal, own) is not None for own in sure)
