"""All that a search for a world's decision list draws on: concepts, patterns, guards and trials."""

from collections.abc import Sequence
from random import Random

from rrl.core.decision_lists import ListLiteral, literals_in, rule_numbers
from rrl.logic.engine.bitsets.greedy import list_compiler
from rrl.logic.engine.bitsets.list_clauses import interpreter, move_clause, rule_clause
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.engine.bitsets.world import lifted_world
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.world import offers
from rrl.planning.costs import HasCosts
from rrl.planning.regression.concepts import ConceptFamily, RegressionConcepts
from rrl.planning.regression.condensing import condensed
from rrl.planning.regression.course import Course
from rrl.planning.regression.dynamics import Dynamics, body_literals
from rrl.planning.regression.guards import GuardSampler
from rrl.planning.regression.mutation import Candidate, Mutator
from rrl.planning.regression.tree import RegressionTree

SOURCE_NAME = "the decision list"


class ListLanguage:
    """Raises `UnsupportedError` if the world's actions and goals are not of a kind to regress."""

    def __init__(self, theory: Theory, problems: Sequence[FirstState], rng: Random) -> None:
        self._theory, self._problems, self._rng = theory, problems, rng
        self._background = background = lifted_world(theory).background
        self.dynamics = dynamics = Dynamics(lifted_world(theory), problems)
        taken = {
            name for name, _ in (*background.fluents, *background.defined, *background.actions)
        }
        concepts = RegressionConcepts(dynamics, taken.__contains__)
        self._goals = [goal.asking.indicator for goal in concepts.goals]
        self._facts = [own for own in dynamics.types.places if own in background.fluents]
        families = concepts.families
        self._prepare(families)
        self.families = [
            own for own in families if any(map(self.course.holds_at_first, own.probes))
        ]
        self._prepare(self.families, has_probes=False)
        tests = [*self._facts, *(test for own in self.families for test in own.tests)]
        sampler = GuardSampler(
            dynamics.types, [t for t in tests if self._tells_apart(t)], self._goals, rng
        )
        self.mutator = Mutator(self.tree, sampler, rng)

    def _tells_apart(self, test: Indicator) -> bool:
        """Whether it is more than a type that shares no place with another."""
        places = self.dynamics.types.places
        if (
            test not in places
            or test[1] != 1
            or not self.dynamics.is_static(ListLiteral(test[0], (0,)))
            or test not in self._facts
        ):
            return test in places
        [own] = places[test]
        return any(
            other & own and other & ~own
            for key, each in places.items()
            for other in each
            if key[1] > 1 or key in self.dynamics.strips.changing or other & own == own
        )

    def _prepare(self, families: Sequence[ConceptFamily], has_probes: bool = True) -> None:
        self._clauses = [*dict.fromkeys(clause for own in families for clause in own.clauses)]
        source = Source(SOURCE_NAME, "\n".join(self._clauses))
        self._extended = Theory(self._theory.world, [*self._theory.sources, source])
        self.tree = RegressionTree(
            self.dynamics, [goal for own in families for goal in own.subgoals]
        )
        tests = [*self._facts, *(test for own in families for test in own.tests)]
        vocabulary = [ListLiteral(name, (*range(arity),)) for name, arity in tests]
        vocabulary += [
            own for p in (*self.tree.patterns, *self.tree.bare) for own in (p.head, *p.context)
        ]
        vocabulary += literals_in(
            item for own in families for probe in own.probes for item in probe if has_probes
        )
        world = lifted_world(self._extended)
        compiler = list_compiler(world, dict.fromkeys(vocabulary), self.dynamics.moves, self._goals)
        self.course = Course(
            compiler, self._problems, offers(self._theory.world, HasCosts), self._rng
        )

    def source(self, rules: Sequence[Candidate]) -> Source:
        """A list's clauses, with all that they call."""
        types, numbers = self.dynamics.types, rule_numbers([own.rule for own in rules])
        clauses = [*map(self._clause, rules, numbers)]
        approached = {own.pattern.head.indicator for own in rules if own.pattern.approaches}
        moves = [move for move in self.dynamics.moves if move.source.indicator in approached]
        clauses += [move_clause(m, types.names([m.source, *body_literals(m)])) for m in moves]
        return Source(
            SOURCE_NAME,
            "\n".join(
                [
                    *clauses,
                    *self._clauses,
                    *interpreter(self._background, [own.rule for own in rules], moves),
                ]
            ),
        )

    def _clause(self, candidate: Candidate, number: int) -> str:
        implied = () if candidate.pattern.approaches else candidate.pattern.own
        rule = condensed(candidate.rule, implied)
        given = [item for item in rule.body if isinstance(item, ListLiteral)]
        types, first = (
            self.dynamics.types,
            1 + max((v for own in rule.literals for v in own.variables), default=0),
        )
        # What approaches is named after the things that can move so.
        ways = [
            [*given, *body_literals(move), move.source]
            for move, _ in self.dynamics.moves_to(rule.head, given, first)
            if rule.approaches
        ] or [[*given, *implied]]
        names: dict[int, str] = {}
        for literal in rule.literals[1:]:
            names |= types.names(*([*way, literal._replace(holds=True)] for way in ways))
        return rule_clause(rule, number, names | types.names(*ways))
