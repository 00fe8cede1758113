"""Random conditions for a rule, from the world's predicates and the regression's concepts."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rrl.core.decision_lists import IDENTITY, Argument, Denial, ListBody, ListLiteral, Preference
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.planning.regression.object_types import ObjectTypes, Ranges
from rrl.planning.regression.tree import READY, RulePattern

TRIES = 5
LOCAL = 10_000
"""A guard's own variables are numbered from this."""

# What a condition costs, as a share of the plans' lengths. One that regression itself proposes is
# rewarded: small problems may do without it, but large ones seldom can.
USUAL, LINK, OPTIONAL, ADDED = -0.001, 0.0001, 0.00025, 0.001


class PricedGuard(NamedTuple):
    """Some items of a rule's body that come and go together."""

    items: ListBody
    price: float

    def substituted(self, values: dict[int, Argument]) -> "PricedGuard":
        return (
            PricedGuard(tuple(item.substituted(values) for item in self.items), self.price)
            if values
            else self
        )


def optional_guard(pattern: RulePattern, literal: ListLiteral) -> PricedGuard:
    return PricedGuard((literal,), USUAL if pattern.optional[literal] >= READY else OPTIONAL)


class GuardSampler:
    def __init__(
        self,
        types: ObjectTypes,
        tests: Sequence[Indicator],
        goals: Sequence[Indicator],
        rng: Random,
    ) -> None:
        self._types, self._rng = types, rng
        tests = [*tests, *goals, *goals]
        self._flags = [name for name, arity in tests if not arity]
        self._places = [(test, place) for test in tests for place in range(test[1])]
        self._goals, self._links = (
            goals,
            [test for test in tests if test[1] == 2 and test not in goals],
        )
        self._fitting: dict[int, list[tuple[Indicator, int]]] = {}

    def guard(self, pattern: RulePattern) -> PricedGuard | None:
        """A guard on the pattern's variables, or None if the draw leads nowhere."""
        rng, draw = self._rng, self._rng.random()
        if rng.random() < 0.06 and (ordering := self.goal_ordering(pattern)):
            return ordering
        if draw < 0.06 and pattern.usual:
            return PricedGuard((rng.choice(pattern.usual),), USUAL)
        if draw < 0.3 and pattern.optional:
            literal = rng.choice([*pattern.optional])
            is_kept = rng.random() < 0.85
            return (
                optional_guard(pattern, literal)
                if is_kept
                else PricedGuard((literal.negated,), ADDED)
            )
        if draw > 0.94 and self._flags:
            return PricedGuard(
                (ListLiteral(rng.choice(self._flags), (), rng.random() < 0.5),), ADDED
            )
        if not pattern.ranges:
            return None
        anchor = rng.choice([*pattern.ranges])
        if draw > 0.92:
            return self._identity(anchor, pattern.ranges)
        return self._chain(
            anchor, dict(pattern.ranges), 1 if draw < 0.58 else 2 if draw < 0.83 else 3
        )

    def goal_ordering(self, pattern: RulePattern) -> PricedGuard | None:
        """That no object which one fact links to this goal's has an open goal: that goes first."""
        rng, places = self._rng, self._types.places
        if not (pattern.goal and pattern.goal.variables and self._links):
            return None
        for _ in range(TRIES):
            anchor = rng.choice(pattern.goal.variables)
            link, goal = rng.choice(self._links), rng.choice(self._goals)
            near, place = rng.randrange(2), rng.randrange(goal[1] or 1)
            fits = goal[1] and places[link][1 - near] & places[goal][place]
            if fits and places[link][near] & pattern.ranges.get(anchor, 0):
                linked = ListLiteral(link[0], (LOCAL, anchor) if near else (anchor, LOCAL))
                arguments = (LOCAL + (1 + own) * (own != place) for own in range(goal[1]))
                return PricedGuard((Denial((linked, ListLiteral(goal[0], (*arguments,)))),), ADDED)
        return None

    def _identity(self, anchor: int, ranges: Ranges) -> PricedGuard | None:
        """That another variable is the same as `anchor`, or is not."""
        others = [v for v, objects in ranges.items() if v != anchor and objects & ranges[anchor]]
        if not others:
            return None
        arguments = anchor, self._rng.choice(others)
        return PricedGuard((ListLiteral(IDENTITY, arguments, self._rng.random() < 0.5),), ADDED)

    def _chain(self, anchor: int, ranges: Ranges, count: int) -> PricedGuard | None:
        """So many literals that new variables link to `anchor`, or the denial of them."""
        rng = self._rng
        literals: list[ListLiteral] = []
        for number in range(count):
            is_last = number == count - 1
            if not (literal := self._literal(anchor, ranges, introduces=not is_last)):
                return None
            literals.append(
                literal.negated if number and rng.random() < 0.2 and is_last else literal
            )
            linking = literal if rng.random() < 0.7 else literals[0]
            local = [variable for variable in linking.variables if variable >= LOCAL]
            if not (local or is_last):
                return None
            anchor = rng.choice(local or [anchor])
        if len({*literals}) < count:
            return None
        if rng.random() < (0.5 if count == 1 else 0.3):
            return PricedGuard(tuple(literals), ADDED * count)
        denial = Denial(tuple(literals)) if count > 1 else literals[0].negated
        return PricedGuard((denial,), ADDED * count)

    def preference(self, pattern: RulePattern) -> Preference | None:
        """A count of one or two literals, for one of the action's arguments."""
        rng, subjects = self._rng, [v for v in pattern.head.variables if v in pattern.ranges]
        if pattern.approaches or not subjects:
            return None
        ranges = {(subject := rng.choice(subjects)): pattern.ranges[subject]}
        literals = [self._literal(subject, ranges, introduces=True)]
        if len(ranges) > 1 and rng.random() < 0.6:
            literals.append(self._literal(rng.choice([*ranges][1:]), ranges, introduces=True))
        found = tuple(dict.fromkeys(filter(None, literals)))
        return Preference(subject, found, rng.random() < 0.5) if len(ranges) > 1 else None

    def _literal(self, anchor: int, ranges: Ranges, introduces: bool) -> ListLiteral | None:
        """A literal that has `anchor`. Its new variables are added to `ranges`."""
        rng, objects, places = self._rng, ranges[anchor], self._types.places
        if objects not in self._fitting:
            self._fitting[objects] = [(t, p) for t, p in self._places if places[t][p] & objects]
        if not self._fitting[objects]:
            return None
        test, anchored = rng.choice(self._fitting[objects])
        arguments, fresh = [], max(LOCAL, max(ranges) + 1)
        for place, allowed in enumerate(places[test]):
            if place == anchored:
                arguments.append(anchor)
                continue
            known = [
                v
                for v, own in ranges.items()
                if v != anchor and v not in arguments and own & allowed
            ]
            if known and rng.random() < (0.25 if introduces else 0.6):
                arguments.append(rng.choice(known))
            else:
                arguments.append(fresh)
                ranges[fresh], fresh = allowed, fresh + 1
        return ListLiteral(test[0], tuple(arguments))
