"""Local search over decision lists: a climber takes each random change that plays better."""

import math
from collections.abc import Callable, Iterator
from itertools import takewhile
from random import Random

import numpy as np

from rrl.core.decision_lists import ListLiteral, literals_in
from rrl.logic.engine.bitsets.formulas import UnsupportedError
from rrl.planning.regression.course import Course
from rrl.planning.regression.dynamics import ActionModel
from rrl.planning.regression.guards import USUAL
from rrl.planning.regression.mutation import Mutator, Rules, with_valid_ties

CANDIDATE_WORK = 6000
"""What making a candidate takes, in the engine's units of work."""
CLEAR_GAIN = 0.0015


class Climber:
    def __init__(self, course: Course, mutator: Mutator, rng: Random, max_rules: int) -> None:
        self._course, self._mutator, self._rng, self._max_rules = course, mutator, rng, max_rules
        self.rules: Rules = []
        self.tried = self.idle = 0
        """How many candidates it has tried: in all, and since it last clearly gained."""
        self.replay()

    def replay(self) -> None:
        """Plays the whole course, which may have grown."""
        self.outcomes = self._course.play(self.rules)
        self._price = sum([rule.price for rule in self.rules])
        self._rejected: set[tuple[int, ...]] = {tuple([rule.key for rule in self.rules])}
        self._lowest = self.score

    @property
    def score(self) -> float:
        return float(self.outcomes.table["loss"].mean()) + self._price

    @property
    def failures(self) -> int:
        return int((self.outcomes.table["is_solved"] == 0).sum())

    def climb(self, work: int, slack: float, donor: Rules) -> None:
        course, rng = self._course, self._rng
        end, first = course.work + work, self.tried
        while course.work + CANDIDATE_WORK * (self.tried - first) < end:
            self.tried += 1
            self.idle += 1
            self.offer(
                self._mutator.mutated(self.rules, donor), slack * -math.log(1 - rng.random())
            )

    def offer(self, rules: Rules, slack: float) -> bool:
        key = tuple([rule.key for rule in rules])
        if len(rules) > self._max_rules + 4 or key in self._rejected:
            return False
        self._rejected.add(key)
        shared = 0
        for old, new in zip(self.rules, rules, strict=False):
            if old is not new:
                break
            shared += 1
        while shared and any(
            own.is_tied for own in (*self.rules[shared : shared + 1], *rules[shared : shared + 1])
        ):
            shared -= 1
        extra = sum([rule.price for rule in rules]) - self._price
        # With no gain in play, the slack admits only a list that is no longer.
        is_longer = sum([len(r.guards) + 1 for r in rules]) > sum(
            [len(r.guards) + 1 for r in self.rules]
        )
        handicap = max(extra - slack, 1e-9) if is_longer and extra > 0 else extra - slack
        try:
            outcomes = self._course.race(rules, self.outcomes, shared, handicap)
        except UnsupportedError:
            return False
        if not outcomes:
            return False
        used = _used(rules, int(np.bitwise_or.reduce(outcomes.table["fired"])))
        if len(used) > self._max_rules:
            return False
        self.rules, self.outcomes = (
            used,
            outcomes if len(used) == len(rules) else self._course.play(used),
        )
        self._price = sum([rule.price for rule in used])
        self._rejected = {tuple([rule.key for rule in used])}
        if (score := self.score) < self._lowest - CLEAR_GAIN:
            self._lowest, self.idle = score, 0
        return True

    def simplify(self, dynamics: ActionModel, is_late: Callable[[], bool]) -> None:
        """Drops each rule and guard that is not worth its price, and each that says nothing."""
        self._rejected.clear()
        while any(
            self.offer(with_valid_ties(rules), slack)
            for rules, slack in takewhile(lambda _: not is_late(), _smaller(self.rules, dynamics))
        ):
            pass


def _used(rules: Rules, fired: int) -> Rules:
    kept, first = [], 0
    for place, rule in enumerate(rules):
        first = first if rule.is_tied else place
        if fired >> first & 1:
            kept.append(rule)
    return kept


def _smaller(rules: Rules, dynamics: ActionModel) -> Iterator[tuple[Rules, float]]:
    """Each list with one rule or guard less, and how much worse it may score."""
    for place, rule in enumerate(rules):
        before, after, pattern = rules[:place], rules[place + 1 :], rule.pattern
        yield before + after, 0
        if rule.preference:
            yield [*before, rule.preferring(None), *after], 0
        for guard in rule.guards:
            rest = rule.with_guards([own for own in rule.guards if own != guard])
            sure = [*pattern.own, *(pattern.links[-1:] if pattern.approaches else ())]
            others = [*literals_in(rest.rule.body), *sure]
            [literal, *_] = literals_in(guard.items)
            is_idle = guard.price == USUAL and _says_nothing(
                literal, [pattern.head.negated, *others], dynamics
            )
            yield [*before, rest, *after], (1e-6 - USUAL) * is_idle


def _says_nothing(literal: ListLiteral, others: list[ListLiteral], dynamics: ActionModel) -> bool:
    """Whether it is about nothing else in the rule, only gives a type, or another says more."""
    shared = {variable for other in others for variable in other.variables}
    if literal.variables and shared.isdisjoint(literal.variables):
        return True
    for other in (own for own in others if own.holds and own.indicator == literal.indicator):
        pairs = zip(literal.arguments, other.arguments, strict=True)
        if all(
            mine == theirs or (isinstance(mine, int) and mine not in shared)
            for mine, theirs in pairs
        ):
            return True
    return dynamics.is_static(literal) and dynamics.types.is_implied(literal, others)
