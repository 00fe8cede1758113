"""Rules that might stand in for a model's own. They use no tests but the model's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rrl.core.rules import Condition, Forest, Rule, RuleQuery, Test, without_redundancy
from rrl.logic.engine.coverage import Coverage
from rrl.logic.engine.measuring import QueryValues

MIN_STAIRS, MAX_STAIRS = 2, 12
MAX_BYTE = 127
VARIABLE = r"\bV\d+\b"


class Ramp(NamedTuple):
    """A factor that replaces a staircase of thresholds on one whole number.

    It is how far the `number` is over `start`, or under it if `sign` is -1, up to `steps`.
    """

    number: RuleQuery
    sign: int
    start: int
    steps: int


class Rewriter:
    """Draws rules of at most `max_tests` tests, a factor counting as one."""

    def __init__(self, original: Forest, max_tests: int, rng: np.random.Generator) -> None:
        self._original = [rule.shape for rule in original]
        self._max_tests, self._rng = max_tests, rng
        self._tests: dict[str, list[Test]] = defaultdict(list)
        for test in dict.fromkeys(c.test for rule in original for c in rule.conditions):
            self._tests[test.query.scope].append(test)
        tests = [test for found in self._tests.values() for test in found]
        self._numbers = [*dict.fromkeys(t.query._replace(sense="") for t in tests if t.query.sense)]
        self._ramps: dict[RuleQuery, Ramp] = {}

    @property
    def queries(self) -> list[RuleQuery]:
        """What must be measured besides the original's own queries."""
        return self._numbers

    def fits(self, rule: Rule) -> bool:
        return len(rule.parts) <= self._max_tests

    def shortened(self, rule: Rule) -> Rule:
        """The rule, or if it is too long, its first tests."""
        return rule._replace(conditions=rule.conditions[: self._max_tests - bool(rule.factor)])

    def measure_ramps(self, rules: Sequence[Rule], coverage: dict[str, Coverage]) -> None:
        """Adds the values of the rules' ramps to the coverage, from those of their numbers."""
        for rule in rules:
            numbers = coverage[rule.scope].numbers
            if rule.factor and rule.factor not in numbers:
                query, sign, start, steps = self._ramps[rule.factor]
                stored, lowest, _ = numbers[query]
                climbed = (sign * (stored - np.int16(start))).clip(0, steps) * (stored >= lowest)
                numbers[rule.factor] = QueryValues(climbed.astype(np.int8), 0)

    def draw(self, rules: Sequence[Rule], coverage: dict[str, Coverage], count: int) -> list[Rule]:
        """Up to `count` rules that are not among `rules`, each one change from some known rule."""
        drawn: list[Rule] = []
        for _ in range(count):
            known = rules if rules and self._rng.random() < 0.6 else self._original
            drawn += self._changed(known[self._index(known)], coverage)
        return self._new(drawn, rules)

    def _new(self, found: Sequence[Rule], rules: Sequence[Rule]) -> list[Rule]:
        present = {rule.key for rule in rules}
        distinct = {rule.key: rule for rule in found if self.fits(rule)}
        return [rule for key, rule in distinct.items() if key not in present]

    def _index(self, items: Sequence[object]) -> int:
        return int(self._rng.random() * len(items))

    def _changed(self, rule: Rule, coverage: dict[str, Coverage]) -> Iterator[Rule]:
        """The rule less any of its tests, and then perhaps with a new test, or with a ramp."""
        rng, in_scope, tests = self._rng, coverage[rule.scope], self._tests[rule.scope]
        conditions, removed = [*rule.conditions], None
        while conditions and (len(conditions) > self._max_tests or rng.random() < 0.45):
            removed = conditions.pop(self._index(conditions)).test
        rule, choice = rule._replace(conditions=tuple(conditions)), rng.random()
        if choice < 0.2 or not tests:
            yield rule
            return
        test = removed if removed and rng.random() < 0.5 else tests[self._index(tests)]
        threshold = in_scope.draw_threshold(test.query, rng.random()) if test.query.sense else None
        if threshold is not None and choice > 0.7:
            if ramp := self._drawn_ramp(test.query, threshold, in_scope):
                yield rule._replace(factor=ramp)
            return
        if threshold is not None and (test is removed or rng.random() < 0.5):
            test = Test.at_threshold(test.query, threshold)
        new = Condition(test, in_scope.is_rare(rule.conditions, test))
        yield rule._replace(conditions=without_redundancy([*rule.conditions, new]))

    def _drawn_ramp(
        self, query: RuleQuery, threshold: float, coverage: Coverage
    ) -> RuleQuery | None:
        """A ramp that starts at the threshold, and mostly runs the way where fewer objects lie."""
        level = int(query.sign * threshold)
        passes_seldom = coverage.is_rare((), Test.at_threshold(query, threshold))
        sign = query.sign if passes_seldom == (self._rng.random() < 0.8) else -query.sign
        start = level - sign if sign == query.sign else level
        steps = int(MIN_STAIRS * (MAX_STAIRS / MIN_STAIRS) ** self._rng.random())
        return self._factor(Ramp(query._replace(sense=""), sign, start, steps), coverage)

    def _factor(self, ramp: Ramp, coverage: Coverage) -> RuleQuery | None:
        """The ramp's query, with no limit that its number never reaches. None if it is no ramp."""
        number, sign, start, steps = ramp
        span = coverage.whole_span(number)
        if not span or max(span[1] - span[0], *map(abs, span)) > MAX_BYTE - MAX_STAIRS:
            return None
        reach = span[1] - start if sign > 0 else start - span[0]
        if min(reach, steps) < MIN_STAIRS:
            return None
        if (sign, start, span[0]) == (1, 0, 0) and steps >= reach:
            return number
        own, result = number.number, f"V{len({*re.findall(VARIABLE, ' '.join(number.literals))})}"
        difference = f"{start}-{own}" if sign < 0 else f"{own}{-start:+}" if start else own
        excess = f"max(0, {difference})"
        literal = f"{result} is " + (f"min({steps}, {excess})" if steps < reach else excess)
        factor = RuleQuery(number.scope, (*number.literals, literal), result)
        self._ramps[factor] = ramp if steps < reach else ramp._replace(steps=MAX_BYTE)
        return factor

    def variants(
        self, rules: Sequence[Rule], coverage: dict[str, Coverage], count: int
    ) -> list[Rule]:
        """Up to `count` rules that are as close as can be to one of `rules`, and not among them."""
        found = [each for rule in rules for each in self._closest(rule, coverage[rule.scope])]
        return self._new([found[i] for i in self._rng.permutation(len(found))], rules)[:count]

    def _closest(self, rule: Rule, coverage: Coverage) -> Iterator[Rule]:
        """The rule less a test, or with a whole threshold or an end of its ramp moved by one."""
        for index, (test, holds) in enumerate(rule.conditions):
            before, after = rule.conditions[:index], rule.conditions[index + 1 :]
            yield rule._replace(conditions=before + after)
            for shift in (-1, 1) if isinstance(test.bound, int) else ():
                moved = Condition(Test.at_threshold(test.query, test.threshold + shift), holds)
                yield rule._replace(conditions=without_redundancy([*before, moved, *after]))
        if ramp := rule.factor and self._ramps.get(rule.factor):
            number, sign, start, steps = ramp
            others = [Ramp(number, -sign, start + sign * steps, steps)] * (steps < MAX_BYTE)
            for shift in (-1, 1):
                others += [ramp._replace(steps=steps + shift)]
                others += [Ramp(number, sign, start - sign * shift, steps + shift)]
            for factor in filter(None, (self._factor(other, coverage) for other in others)):
                yield rule._replace(factor=factor)
