"""Narrows a tree node's thousands of candidate tests to the best few, by counting bits."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rrl.core.context import TrainingContext
from rrl.core.rules import RuleQuery
from rrl.logic.bias.refinement import Refinement
from rrl.logic.engine.bitsets.measuring import ExampleTests
from rrl.logic.engine.coverage import Bits, packed, unpacked
from rrl.logic.world import Floats
from rrl.regressors.base import RUNNERS_UP
from rrl.regressors.criteria import variance_reduction

Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]
CHUNK = 4000
"""How many tests are evaluated between looks at the clock. Any left when time is up are dropped."""


def ranked(gains: Floats, sizes: Numbers) -> Numbers:
    """The indices of the best test and its runners-up. Ties go to the shortest, then the first."""
    scores = np.round(gains / max(gains.max(initial=0), 1e-300), 9)
    return np.lexsort((sizes, -scores))[: 1 + RUNNERS_UP]


class _Tests(NamedTuple):
    """A node's refinements. C answered those at `answered`, in `bits`; `others` need Prolog."""

    refinements: Sequence[Refinement]
    answered: Numbers
    others: list[int]
    bits: Bits
    lengths: Numbers
    sizes: Numbers


class Screen:
    """Ranks tests by variance reduction on bit sets, for examples labelled true or false.

    `rows` has, for each scope, the examples in which it holds. It has one binding in each.
    """

    def __init__(
        self,
        tests: ExampleTests,
        rows: Mapping[str, Numbers],
        labels: Flags,
        smallest_leaf: int,
        context: TrainingContext,
    ) -> None:
        self._example_tests, self._rows = tests, rows
        self._labels, self._smallest_leaf = labels, smallest_leaf
        self._context = context
        self._tests: dict[int, _Tests] = {}
        self._answers: dict[RuleQuery, Bits | None] = {}

    def __call__(
        self, scope: str, rows: Numbers, refinements: Sequence[Refinement], discount: float
    ) -> tuple[list[Refinement], dict[RuleQuery, Flags]]:
        """The candidate tests that may be best at a node, and which `rows` pass each of those.

        Each literal of a test after its first multiplies the test's gain by `discount`.
        """
        tests = self._measure(scope, refinements)
        here = np.isin(self._rows[scope], rows)
        count, total = len(rows), self._labels[rows].sum()
        yes, positives = (
            np.bitwise_count(tests.bits & packed(flags)).sum(axis=1, dtype=float)
            for flags in (here, here & self._labels[self._rows[scope]])
        )
        centred = positives - yes * total / count
        gains = variance_reduction(yes[:, None], centred[:, None], count, np.zeros(1))
        gains[np.minimum(yes, count - yes) < self._smallest_leaf] = 0
        best = ranked(gains * discount ** (tests.lengths - 1), tests.sizes)
        places = tests.answered[best].tolist()
        passes = unpacked(tests.bits[best], len(here))[:, here]
        known = {refinements[p].test.query: row for p, row in zip(places, passes, strict=True)}
        return [refinements[place] for place in sorted(places + tests.others)], known

    def _passing(self, scope: str, queries: Sequence[RuleQuery]) -> list[Bits | None]:
        if new := [*dict.fromkeys(query for query in queries if query not in self._answers)]:
            found = zip(new, self._example_tests.passing(new, self._rows[scope]), strict=True)
            self._answers |= {query: None if own is None else packed(own) for query, own in found}
        return [self._answers[query] for query in queries]

    def _measure(self, scope: str, refinements: Sequence[Refinement]) -> _Tests:
        # A bias gives the very same list to all nodes that have the same variables.
        if id(refinements) not in self._tests:
            queries = [refinement.test.query for refinement in refinements]
            answers = self._passing(scope, queries[:CHUNK])
            while len(answers) < len(queries) and not self._context.is_late():
                answers += self._passing(scope, queries[len(answers) : len(answers) + CHUNK])
            answered = [place for place, bits in enumerate(answers) if bits is not None]
            words = -(-len(self._rows[scope]) // 64)
            self._tests[id(refinements)] = _Tests(
                refinements,
                np.array(answered, dtype=np.intp),
                [place for place, bits in enumerate(answers) if bits is None],
                np.array([answers[place] for place in answered], np.uint64).reshape(-1, words),
                np.array([refinements[place].length for place in answered]),
                np.array([len(refinements[place].test.query.literals) for place in answered]),
            )
        return self._tests[id(refinements)]
