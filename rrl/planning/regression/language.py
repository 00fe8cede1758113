"""All that a search for a world's decision list draws on: concepts, patterns, guards and trials."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from rrl.core.decision_lists import ListLiteral, literals_in
from rrl.logic.engine.bitsets.formulas import UnsupportedError
from rrl.logic.engine.bitsets.greedy import list_compiler
from rrl.logic.engine.bitsets.list_clauses import RESERVED
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.engine.bitsets.world import LiftedWorld, bounded, lifted_world
from rrl.logic.swipl import prolog
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.world import offers
from rrl.planning.costs import HasCosts
from rrl.planning.regression.concepts import concept_families
from rrl.planning.regression.course import Course
from rrl.planning.regression.definitions import ConceptFamily, ConceptWriter
from rrl.planning.regression.dynamics import ActionModel
from rrl.planning.regression.guards import GuardSampler
from rrl.planning.regression.mutation import CandidateRule, Mutator
from rrl.planning.regression.tree import RegressionTree
from rrl.planning.regression.writing import list_clauses

SOURCE_NAME = "the decision list"
MAX_HELPER_ARITY = 4

log = logging.getLogger("rrl")


class ListLanguage:
    """Raises `UnsupportedError` if the world's actions and goals are not of a kind to regress."""

    def __init__(self, theory: Theory, problems: Sequence[FirstState], rng: Random) -> None:
        self._theory, self._problems, self._rng = theory, problems, rng
        self._world = world = _world_of(theory)
        taken = {*world.background.fluents, *world.background.defined, *world.background.actions}
        # A world with all of them has an earlier list as its prior, which the new one replaces.
        if (clashes := taken & {*RESERVED}) and not clashes.issuperset(RESERVED[:3]):
            raise UnsupportedError("it has its own {}/{}".format(*min(clashes)))
        helpers = [*self._helpers()]
        self.dynamics = dynamics = ActionModel(world, problems)
        families = concept_families(
            ConceptWriter(dynamics, {name for name, _ in taken}.__contains__)
        )
        if not families[0].subgoals:
            raise UnsupportedError("its goal is not a set of facts to achieve or undo")
        self._goals = families[0].tests
        facts = [own for own in dynamics.types.places if own in world.background.fluents]
        self._given = [*facts, *helpers]

        self._prepare(families)
        useful = [f for f in families if any(map(self.course.holds_at_first, f.probes))]
        self._prepare([family._replace(probes=()) for family in useful])
        tests = [*filter(self._tells_apart, facts), *helpers]
        tests += [t for family in useful for t in family.tests if t in dynamics.types.places]
        self.mutator = Mutator(
            self._tree, GuardSampler(dynamics.types, tests, self._goals, rng), rng
        )

    def _helpers(self) -> Iterator[Indicator]:
        """The user's own concepts, and those that action/1 and done/0 call, if they compile."""
        background = self._world.background
        unused = self._theory.call("bias/refine", "declarations")["unused"]
        offered = {(name, arity) for name, arity in unused} - {*RESERVED}
        callers = {("action", 1), ("done", 0)} & background.defined
        called = {own for caller in callers for own in background.definition(caller).reached}
        for name, arity in sorted((offered | called - callers) & background.defined):
            try:
                if arity <= MAX_HELPER_ARITY:
                    with prolog.lock, bounded():
                        self._world.catalogue.relation_of((name, arity))
                    yield name, arity
            except UnsupportedError as error:
                if (name, arity) in offered:
                    log.warning("no rule of the list can test %s/%d, as %s", name, arity, error)

    def _tells_apart(self, fact: Indicator) -> bool:
        """Whether it is more than a type that shares no place with another."""
        places, changing = self.dynamics.types.places, self.dynamics.strips.changing
        if fact[1] != 1 or fact in changing:
            return True
        [own] = places[fact]
        return any(
            other & own and other & ~own
            for key, each in places.items()
            for other in each
            if key[1] > 1 or key in changing or other & own == own
        )

    def _prepare(self, families: Sequence[ConceptFamily]) -> None:
        """Makes the tree and the course for these concepts."""
        self._clauses = [*dict.fromkeys(clause for own in families for clause in own.clauses)]
        source = Source(SOURCE_NAME, "\n".join(self._clauses))
        self._extended = Theory(self._theory.world, [*self._theory.sources, source])
        subgoals = [goal for family in families for goal in family.subgoals]
        self._tree = tree = RegressionTree(self.dynamics, subgoals)
        tests = [*self._given, *(test for family in families for test in family.tests)]
        vocabulary = [ListLiteral(name, (*range(arity),)) for name, arity in tests]
        for pattern in (*tree.patterns, *tree.bare):
            vocabulary += pattern.head, *pattern.context
        for probe in (probe for family in families for probe in family.probes):
            vocabulary += literals_in(probe)
        world = lifted_world(self._extended)
        compiler = list_compiler(world, dict.fromkeys(vocabulary), self.dynamics.moves, self._goals)
        has_costs = offers(self._theory.world, HasCosts)
        self.course = Course(compiler, self._problems, has_costs, self._rng)

    def source(self, rules: Sequence[CandidateRule]) -> Source:
        """A list's clauses, with all that they call."""
        written = list_clauses(rules, self.dynamics, self._world.background)
        return Source(SOURCE_NAME, "\n".join([*written, *self._clauses]))


def _world_of(theory: Theory) -> LiftedWorld:
    """With even its few static facts as a relation, so that rules need not name their objects."""
    with suppress(UnsupportedError):
        if (world := LiftedWorld(theory, max_unfolded_facts=0)).dynamics:
            return world
    return lifted_world(theory)
