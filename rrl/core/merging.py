"""Merges a model's rules, and rewrites those that take back what a wider one adds, losslessly."""

import math
from collections import defaultdict

from rrl.core.rules import Condition, Forest, Rule, RuleKey, RuleQuery, without_redundancy


def merged(forest: Forest, max_tests: float = math.inf) -> Forest:
    """The same values from rules that are fewer or plainer, of no more than `max_tests` tests.

    - Rules with the same tests become one.
    - Two of equal weight, on the two sides of a test, become one without that test.
    - A rule that nearly takes back what a wider one adds leaves only their sum, and the wider one
      is narrowed to the other cases: +5 if A, and -4 if A and B, become +5 if A and not B, and +1
      if A and B.

    Rules with a factor are left alone, as each product is rounded.
    """
    merger = _Merger(max_tests)
    for rule in forest:
        if not rule.factor:
            merger.add(rule)
    while any(merger.rewrite(rule) for rule in [*merger.rules.values()]):
        pass
    places = {rule.id: place for place, rule in reversed([*enumerate(forest)])}
    rules = [*merger.rules.values(), *(rule for rule in forest if rule.factor)]
    return tuple(sorted(rules, key=lambda rule: places[rule.id])) if merger.has_changed else forest


def cancel(one: int, other: int) -> bool:
    """Whether two weights add up to less than half of the smaller."""
    return 2 * abs(one + other) < min(abs(one), abs(other))


class _Merger:
    """Each rewriting lowers the weights' total size or the number of rules, so it must end."""

    def __init__(self, max_tests: float) -> None:
        self.rules: dict[RuleKey, Rule] = {}
        self.has_changed, self._max_tests = False, max_tests
        self._by_queries: dict[frozenset[RuleQuery], dict[RuleKey, None]] = defaultdict(dict)

    def add(self, rule: Rule) -> None:
        if same := self.rules.get(rule.key):
            self._remove(same)
            if not (rule := same._replace(weight=same.weight + rule.weight)).weight:
                return
        self.rules[rule.key] = rule
        self._by_queries[frozenset(rule.queries)][rule.key] = None

    def _remove(self, rule: Rule) -> None:
        self.has_changed = True
        del self.rules[rule.key], self._by_queries[frozenset(rule.queries)][rule.key]

    def rewrite(self, rule: Rule) -> bool:
        """Makes one change that involves the rule, if there is any to make."""
        for condition in rule.conditions:
            others = tuple(each for each in rule.conditions if each != condition)
            opposite = Condition(condition.test, not condition.holds)
            sibling = self.rules.get(rule._replace(conditions=(*others, opposite)).key)
            if sibling and sibling.weight == rule.weight:
                self._remove(rule)
                self._remove(sibling)
                self.add(rule._replace(conditions=others))
                return True
            if wider := self._cancelled(rule, condition, others):
                narrowed = without_redundancy([*wider.conditions, opposite])
                if len(narrowed) <= self._max_tests:
                    self._remove(wider)
                    self.add(rule._replace(weight=wider.weight))
                    self.add(wider._replace(conditions=narrowed))
                    return True
        return False

    def _cancelled(self, rule: Rule, last: Condition, others: tuple[Condition, ...]) -> Rule | None:
        """A rule whose weight this one's cancels, and which with `last` has just the same tests."""
        for queries in (rule.queries, [condition.test.query for condition in others]):
            for wider in map(self.rules.__getitem__, self._by_queries[frozenset(queries)]):
                if wider.scope == rule.scope and cancel(wider.weight, rule.weight):
                    narrowed = without_redundancy([*wider.conditions, last])
                    if {*narrowed} == {*rule.conditions}:
                        return wider
        return None
