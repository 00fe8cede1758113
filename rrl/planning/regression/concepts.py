"""The predicates that regression defines for a world: its subgoals, and tests for its rules.

docs/planning.md lists them. routes.py and needs.py have the recursive ones.
"""

from collections.abc import Iterator, Sequence

from rrl.core.decision_lists import EXCESS, OPEN, TOO_FEW, ListLiteral, bound_by
from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.templates import instantiate
from rrl.planning.regression.definitions import (
    ConceptFamily,
    ConceptWriter,
    HornClause,
    Subgoal,
    most_general,
)
from rrl.planning.regression.needs import needs
from rrl.planning.regression.routes import routes


def concept_families(writer: ConceptWriter) -> list[ConceptFamily]:
    """The first has the open goals."""
    first = _open_goals(writer)
    kinds = _unsettled, _shortages, routes, needs
    return [first, *(family for kind in kinds for family in kind(writer, first.subgoals))]


def _open_goals(writer: ConceptWriter) -> ConceptFamily:
    clauses, subgoals = [], []
    for wanted, context, _ in writer.dynamics.strips.goals:
        body = (*context, wanted.negated)
        if writer.types.ranges(body) is not None and bound_by(body) >= {*wanted.variables}:
            asking = writer.prefixed(OPEN if wanted.holds else EXCESS, wanted)
            clauses.append((asking, body))
            subgoals.append(Subgoal(most_general(asking), most_general(wanted)))
    subgoals = [*dict.fromkeys(subgoals)]
    return ConceptFamily(writer.define(clauses), subgoals, [s.asking.indicator for s in subgoals])


def _unsettled(writer: ConceptWriter, goals: Sequence[Subgoal]) -> Iterator[ConceptFamily]:
    """For a goal such as on(X, Y), whose two places have the same objects."""
    types, unary = writer.types, [own.asking for own in goals if len(own.asking.arguments) == 1]
    for asking, wanted in goals:
        places = types.places[asking.indicator]
        if wanted.holds and len(places) == 2 and places[0] & places[1]:
            head = ListLiteral(writer.name("unsettled"), (0,))
            seeds = [asking, *(own for own in unary if types.ranges([own, wanted]) is not None)]
            clauses: list[HornClause] = [(head, (seed,)) for seed in seeds]
            clauses.append((head, (wanted, head._replace(arguments=(1,)))))
            yield ConceptFamily(writer.define(clauses, is_tabled=True), [], [head.indicator])
            return


def _shortages(writer: ConceptWriter, goals: Sequence[Subgoal]) -> Iterator[ConceptFamily]:
    """For each fact that actions make, other than a position or a goal."""
    dynamics = writer.dynamics
    added = (e.fact for schema in dynamics.schemas for e in schema.effects if e.fact.holds)
    left_out = {move.source.name for move in dynamics.moves} | {goal.wanted.name for goal in goals}
    opened = " ; ".join(_anonymous(goal.asking) for goal in goals)
    for fact in dict.fromkeys(map(most_general, added)):
        if fact.arguments and fact.name not in left_out and goals:
            name = writer.name(TOO_FEW + fact.name)
            blanks = {"head": atom(name), "fact": _anonymous(fact), "goals": opened}
            writer.types.allow_anything((name, 0))
            yield ConceptFamily([instantiate("regression:shortage", **blanks)], [], [(name, 0)])


def _anonymous(fact: ListLiteral) -> str:
    return literal(fact.name, "_" * len(fact.arguments))
