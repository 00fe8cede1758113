"""Which examples satisfy which tests, as bit sets, and rules as columns of numbers.

A rule's scope may have several bindings in one example, such as each column of a board. So a set
has a row of bits for each binding, with a bit for each example. A rule's column gives, for each
example, the number that its weight is multiplied by: how many bindings satisfy its conditions,
or the sum of its factor over them.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from rrl.core.native import ffi, lib, pointer
from rrl.core.rules import Condition, Rule, RuleQuery, Test
from rrl.logic.engine.engine import Engine, QueryEvaluator
from rrl.logic.engine.measuring import Measurements, in_one_form
from rrl.logic.world import Examples, Floats

Bits = NDArray[np.uint64]
Columns = NDArray[np.float32]
THRESHOLD_SAMPLE_SIZE = 400
_ROUNDING = 0.500001  # as prolog/core/procedures.pl rounds a weight times a factor


def packed(flags: NDArray[np.bool_]) -> Bits:
    """Packs the last axis into 64-bit words."""
    count = flags.shape[-1]
    octets = np.zeros((*flags.shape[:-1], 8 * -(-count // 64)), dtype=np.uint8)
    octets[..., : -(-count // 8)] = np.packbits(flags, axis=-1, bitorder="little")
    return octets.view(np.uint64)


def unpacked(bits: Bits, count: int) -> NDArray[np.bool_]:
    """Undoes `packed`, for a last axis of length `count`."""
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=count, bitorder="little").view(bool)


class Coverage:
    """Which bindings of one scope satisfy each test, in a batch of examples. Sets are cached."""

    def __init__(self, measurements: Measurements) -> None:
        self._in_scope, self.numbers = measurements
        self._bindings, self.examples = self._in_scope.shape
        self._words = -(-self.examples // 64)
        self._tests: dict[Test, Bits] = {}
        self._paths: dict[tuple[Condition, ...], Bits] = {}
        self._spans: dict[RuleQuery, tuple[int, int] | None] = {}
        self._sizes: dict[tuple[Condition, ...], int] = {}
        self._thresholds: dict[RuleQuery, tuple[Floats, Floats]] = {}

    @classmethod
    def joined(cls, parts: Sequence["Coverage"], blocks: int = 1) -> "Coverage":
        """The coverage of several batches of examples, as if they were one batch.

        If each batch is made of `blocks` equal blocks, they are joined block by block.
        """
        numbers = {}
        for query in parts[0].numbers:
            values = in_one_form([part.numbers[query] for part in parts])
            stored = _side_by_side([each.stored for each in values], blocks)
            numbers[query] = values[0]._replace(stored=stored)
        return cls(Measurements(_side_by_side([p._in_scope for p in parts], blocks), numbers))

    def passing(self, test: Test) -> Bits:
        """The bindings that pass a test. Bits of bindings outside the scope mean nothing."""
        if test not in self._tests:
            self._tests[test] = packed(self.numbers[test.query].at_least(test.threshold))
        return self._tests[test]

    def meeting(self, conditions: tuple[Condition, ...]) -> Bits:
        """The bindings that are in the scope and satisfy all the conditions."""
        if conditions not in self._paths:
            if conditions:
                test, holds = conditions[-1]
                bits = self.passing(test)
                self._paths[conditions] = self.meeting(conditions[:-1]) & (bits if holds else ~bits)
            else:
                self._paths[()] = packed(self._in_scope)
        return self._paths[conditions]

    def is_rare(self, conditions: tuple[Condition, ...], test: Test) -> bool:
        """Whether at most half of the bindings that meet the conditions pass the test."""
        among = self.meeting(conditions)
        if conditions not in self._sizes:
            self._sizes[conditions] = int(np.bitwise_count(among).sum())
        passing = np.bitwise_count(among & self.passing(test))
        return 2 * int(np.add.reduce(passing, None, np.uint32)) <= self._sizes[conditions]

    def whole_span(self, query: RuleQuery) -> tuple[int, int] | None:
        """The least and the greatest value of a query, or None unless it has only whole ones."""
        if query not in self._spans:
            values = self.numbers[query].floats()[self._in_scope]
            values = values[values > -np.inf]
            is_whole = len(values) and (values == np.floor(values)).all()
            self._spans[query] = (int(values.min()), int(values.max())) if is_whole else None
        return self._spans[query]

    def counts(self, pairs: Sequence[tuple[Bits, Bits]]) -> Columns:
        """For each pair of sets and each example, how many of its bindings are in both sets."""
        counts = np.empty((len(pairs), 64 * self._words), dtype=np.float32)
        first, second = ([pointer(pair[side], "uint64_t") for pair in pairs] for side in (0, 1))
        sets = [ffi.new("const uint64_t *[]", side) for side in (first, second)]
        lib.rrl_count_overlaps(
            *sets, len(pairs), self._bindings, self._words, pointer(counts, "float")
        )
        return counts[:, : self.examples]

    def terms(self, rule: Rule) -> NDArray[Any]:
        """By binding and example: the rule's factor, or 1, where the rule fires, and else 0."""
        fires = self._in_scope
        if rule.conditions:
            fires = unpacked(self.meeting(rule.conditions), self.examples)
        if not rule.factor:
            return fires
        stored, lowest, divisor = values = self.numbers[rule.factor]
        if stored.dtype.kind == "i" and divisor == 1:  # Small integers are several times as quick.
            return cast(NDArray[Any], stored * (fires & (stored >= lowest)))
        return values.floats(missing=0) * fires

    def draw_threshold(self, query: RuleQuery, uniform: float) -> float | None:
        """A random threshold for a numeric query, chosen by `uniform`, which is in [0, 1).

        It is one of the values that the query takes in the batch, or None if they are all equal.
        """
        if query not in self._thresholds:
            sample = np.s_[:, :: max(1, self.examples // THRESHOLD_SAMPLE_SIZE)]
            values = self.numbers[query].floats(which=sample)[self._in_scope[sample]]
            distinct, counts = np.unique(values, return_counts=True)
            # Everything would pass the lowest. The square root favours rare, extreme values.
            self._thresholds[query] = distinct[1:], np.sqrt(counts[1:]).cumsum()
        thresholds, cumulative = self._thresholds[query]
        if not len(thresholds):
            return None
        return float(thresholds[cumulative.searchsorted(uniform * cumulative[-1])])


def _side_by_side(tables: Sequence[NDArray[Any]], blocks: int) -> NDArray[Any]:
    """Joins arrays indexed by binding and example. Missing bindings are padded with zeros."""
    rows, first = max(map(len, tables)), 0
    width = sum(table.shape[1] for table in tables) // blocks
    joined = np.zeros((rows, blocks, width), np.result_type(*tables))
    for table in tables:
        end = first + table.shape[1] // blocks
        joined[: len(table), :, first:end] = table.reshape(len(table), blocks, end - first)
        first = end
    return joined.reshape(rows, blocks * width)


def joined_coverage(
    parts: Sequence[Mapping[str, Coverage]], blocks: int = 1
) -> Mapping[str, Coverage]:
    """For each scope, `Coverage.joined` of several batches of examples."""
    if len(parts) == 1:
        return parts[0]
    return {scope: Coverage.joined([part[scope] for part in parts], blocks) for scope in parts[0]}


def _queries_by_scope(
    rules: Iterable[Rule], more: Iterable[RuleQuery] = ()
) -> dict[str, set[RuleQuery]]:
    queries: dict[str, set[RuleQuery]] = defaultdict(set)
    for rule in rules:
        queries[rule.scope].update(rule.queries)
    for query in more:
        queries[query.scope].add(query)
    return queries


class CoverageCache:
    """Computes coverage for changing rules, and reuses a scope's evaluator until they change."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._evaluators: dict[str, tuple[set[RuleQuery], QueryEvaluator]] = {}

    def __call__(
        self, examples: Examples, rules: Iterable[Rule], more: Iterable[RuleQuery] = ()
    ) -> dict[str, Coverage]:
        """For each scope, the examples' coverage by the rules' queries and by those in `more`."""
        wanted = _queries_by_scope(rules, more)
        for scope, queries in wanted.items():
            if scope not in self._evaluators or self._evaluators[scope][0] != queries:
                evaluator = self._engine.query_evaluator(scope, sorted(queries))
                self._evaluators[scope] = queries, evaluator
        return {scope: Coverage(self._evaluators[scope][1](examples)) for scope in wanted}


def overlap_columns(
    coverage: Mapping[str, Coverage], sets: Sequence[tuple[str, Bits, Bits]], examples: int
) -> Columns:
    """For each (scope, set, set) and each example, how many of its bindings are in both sets."""
    by_scope: dict[str, list[int]] = defaultdict(list)
    for index, (scope, _, _) in enumerate(sets):
        by_scope[scope].append(index)
    if len(by_scope) == 1:
        return coverage[sets[0][0]].counts([entry[1:] for entry in sets])
    columns = np.empty((len(sets), examples), dtype=np.float32)
    for scope, indices in by_scope.items():
        columns[indices] = coverage[scope].counts([sets[index][1:] for index in indices])
    return columns


def rule_columns(coverage: Mapping[str, Coverage], rules: Sequence[Rule], examples: int) -> Columns:
    """For each rule and example, the number that the rule's weight is multiplied by."""
    meeting = [(rule.scope, coverage[rule.scope].meeting(rule.conditions)) for rule in rules]
    columns = overlap_columns(coverage, [(scope, bits, bits) for scope, bits in meeting], examples)
    for column, rule in zip(columns, rules, strict=True):
        if rule.factor:
            terms = coverage[rule.scope].terms(rule)
            column[:] = terms.sum(axis=0, dtype=np.int16 if terms.dtype == np.int8 else None)
    return columns


def contributions(engine: Engine, rules: Sequence[Rule], examples: Examples) -> NDArray[np.int64]:
    """What each rule adds to each example, in `UNITS`. Their sum is exactly the example's value."""
    coverage = CoverageCache(engine)(examples, rules)
    parts = np.zeros((len(rules), len(examples.actions)), dtype=np.int64)
    for part, rule in zip(parts, rules, strict=True):
        terms = coverage[rule.scope].terms(rule)
        if rule.factor:  # Each binding's product is rounded before they are added.
            part[:] = np.floor(float(rule.weight) * terms + _ROUNDING).astype(np.int64).sum(axis=0)
        else:
            part[:] = rule.weight * terms.sum(axis=0, dtype=np.int64)
    return parts


class RuleFeatures:
    """Fixed rules as features: maps examples to a float64 matrix with a column for each rule.

    TD learning calls it for a few examples at a time, where the cost is in the number of numpy
    calls. So rules that differ only in their last test's threshold are evaluated together.
    """

    def __init__(self, engine: Engine, rules: Sequence[Rule]) -> None:
        self._count = len(rules)
        self._evaluators = {
            scope: engine.query_evaluator(scope, sorted(queries))
            for scope, queries in _queries_by_scope(rules).items()
        }
        groups: dict[tuple[Rule, RuleQuery | None], dict[int, float]] = defaultdict(dict)
        for column, rule in enumerate(rules):
            rule, conditions = rule.shape, rule.conditions
            if conditions and conditions[-1].holds:
                test = conditions[-1].test
                groups[rule._replace(conditions=conditions[:-1]), test.query][column] = (
                    test.threshold
                )
            else:
                groups[rule, None][column] = 0
        self._groups = [
            (stem, query, np.array([*thresholds]), np.array([*thresholds.values()])[:, None, None])
            for (stem, query), thresholds in groups.items()
        ]

    def __call__(self, examples: Examples) -> Floats:
        columns = np.zeros((self._count, len(examples.actions)))
        if not columns.size:
            return columns.T
        coverage = {scope: Coverage(run(examples)) for scope, run in self._evaluators.items()}
        for stem, query, indices, thresholds in self._groups:
            terms = coverage[stem.scope].terms(stem)
            if query:
                terms = terms * (coverage[stem.scope].numbers[query].floats() >= thresholds)
            columns[indices] = terms.sum(axis=-2)
        return columns.T
