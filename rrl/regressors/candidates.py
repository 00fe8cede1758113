"""Candidates for new rules: conjunctions that are one step away from a present rule or a scope."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rrl.core.rules import Condition, Test
from rrl.logic.bias.refinement import Bias, Path, Refinement
from rrl.logic.engine.coverage import Columns, Coverage, overlap_columns

VARIANTS = 0.15
"""The share of candidates that are a present rule with another threshold, or with a test less."""

Coverages = Mapping[str, Coverage]


class Parent:
    """A scope or a conjunction that new rules may extend, by any of its `refinements`."""

    def __init__(self, bias: Bias, path: Path) -> None:
        self.path, self.scope, self.conditions = path, path.scope, path.conditions
        self.refinements = bias.refinements(path)


class Candidate(NamedTuple):
    """A possible new rule: the parent, where `test` holds or else where it fails.

    `test` is that of `refinement`, with any open threshold filled in.
    """

    parent: Parent
    refinement: Refinement
    test: Test
    holds: bool

    @property
    def path(self) -> Path:
        return self.parent.path.then(self.refinement, self.test, self.holds).without_redundancy()


Draw = tuple[Parent, Refinement]


class Neighbourhood:
    """Draws candidates around some rules, each of which is given as its path in the bias."""

    def __init__(self, bias: Bias, depth: int, rng: np.random.Generator) -> None:
        self._bias, self._depth, self._rng = bias, depth, rng
        self.roots = [Parent(bias, bias.root(scope)) for scope in bias.scopes]
        self._known = {root.path: root for root in self.roots}
        self._around: dict[Path, tuple[list[Parent], list[Draw]]] = {}

    def parent(self, path: Path) -> Parent:
        if path not in self._known:
            self._known[path] = Parent(self._bias, path)
        return self._known[path]

    def keep_only(self, parents: Sequence[Parent]) -> None:
        """Forgets all other parents than these and the rules', so that memory does not grow."""
        kept = [*self.roots, *parents]
        for extended, variants in self._around.values():
            kept += [*extended, *(parent for parent, _ in variants)]
        self._known = {parent.path: parent for parent in kept}

    def draw(self, rules: Sequence[Path], count: int, new_roots: float) -> list[Draw]:
        """About `count` parents, each with a refinement. The share `new_roots` are bare scopes."""
        self._around = {path: self._around.get(path) or self._neighbours(path) for path in rules}
        inner = [*dict.fromkeys(p for parents, _ in self._around.values() for p in parents)]
        variants = [each for _, found in self._around.values() for each in found]
        drawn = []
        for kind, place, choice in self._rng.random((count, 3)).tolist():
            if variants and kind > 1 - VARIANTS:
                drawn.append(variants[int(place * len(variants))])
                continue
            parents = inner if inner and kind > new_roots else self.roots
            parent = parents[int(place * len(parents))]
            if parent.refinements:
                drawn.append((parent, parent.refinements[int(choice * len(parent.refinements))]))
        return drawn

    def _neighbours(self, path: Path) -> tuple[list[Parent], list[Draw]]:
        """The parents that a rule gives, and its variants.

        The parents are the rule, the other side of its last test, and the rule less any one test.
        """
        *stem, (last, holds) = path.steps
        paths = [path, Path(path.scope, (*stem, (last, not holds)))]
        variants: list[Draw] = []
        for shorter, removed in self._shortenings(path):
            paths.append(shorter)
            if removed.test.query.sense:
                opened = removed._replace(test=Test(removed.test.query))
                variants.append((self.parent(shorter), opened))
            if shorter.steps and shorter != self._bias.root(path.scope):
                start = Path(path.scope, shorter.steps[:-1])
                variants.append((self.parent(start), shorter.steps[-1][0]))
        extended = [self.parent(each) for each in paths if 0 < len(each.steps) < self._depth]
        return extended, variants

    def _shortenings(self, path: Path) -> list[tuple[Path, Refinement]]:
        """The path less each step whose variables no later step can use, with that step."""
        steps, fixed = path.steps, len(self._bias.root(path.scope).steps)
        return [
            (Path(path.scope, steps[:index] + steps[index + 1 :]), step)
            for index, (step, holds) in enumerate(steps)
            if index >= fixed and not (step.shared and holds and steps[index + 1 :])
        ]

    def candidates(self, drawn: Sequence[Draw], coverage: Coverages) -> list[Candidate]:
        """The distinct candidates, by scope, after each open test gets a random threshold.

        Each takes the rarer side of its test. Rules are then exceptions: they add nothing to most
        objects, so none needs another to cancel it, however many objects a world has.
        """
        distinct: dict[tuple[Parent, Test], Refinement] = {}
        uniforms = self._rng.random(len(drawn)).tolist()
        for (parent, refinement), uniform in zip(drawn, uniforms, strict=True):
            test = refinement.test
            if refinement.is_open:
                threshold = coverage[parent.scope].draw_threshold(test.query, uniform)
                if threshold is None:
                    continue
                test = Test.at_threshold(test.query, threshold)
            distinct[parent, test] = refinement
        found = [
            Candidate(parent, step, test, coverage[parent.scope].is_rare(parent.conditions, test))
            for (parent, test), step in distinct.items()
        ]
        return sorted(found, key=lambda candidate: candidate.parent.scope)


def candidate_columns(
    coverage: Coverages, candidates: Sequence[Candidate], examples: int
) -> Columns:
    """For each candidate and example, how many bindings satisfy the candidate."""
    sets = []
    for parent, _, test, holds in candidates:
        in_scope = coverage[parent.scope]
        sides = in_scope.meeting(parent.conditions), in_scope.meeting((Condition(test, holds),))
        sets.append((parent.scope, *sides))
    return overlap_columns(coverage, sets, examples)
