"""What the open goals need, through any number of obstacles: a recursive, tabled regression.

A door on the way to a goal is needed open; so its key is needed; so the way to the key is needed;
and so on. A need becomes a subgoal only if the tree of rules could not find it: if it is in a
mover's way, or may be needed for another of its kind.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rrl.core.decision_lists import (
    CAN_REACH,
    NEEDED,
    NEEDED_NO,
    ListLiteral,
    MoveClause,
    bound_by,
    fresh_variable,
)
from rrl.logic.engine.bitsets.schemas import Literals
from rrl.planning.regression.definitions import (
    ConceptFamily,
    ConceptWriter,
    HornClause,
    Subgoal,
    most_general,
    renumbered,
)
from rrl.planning.regression.dynamics import body_literals, ends_of

MAX_CLAUSES = 200


class _Prerequisite(NamedTuple):
    """A fact that is needed whenever `body` holds."""

    fact: ListLiteral
    body: Literals
    is_subgoal: bool


def needs(writer: ConceptWriter, goals: Sequence[Subgoal]) -> Iterator[ConceptFamily]:
    clauses, subgoals = _Regression(writer).chained_from(goals)
    if not subgoals or len(clauses) >= MAX_CLAUSES:
        return
    read = {subgoal.asking.name for subgoal in subgoals}
    for _ in clauses:
        read |= {own.name for head, body in clauses if head.name in read for own in body}
    moves = [m for m in writer.dynamics.moves if writer.prefixed(CAN_REACH, m.source).name in read]
    reach = [clause for move in moves for clause in writer.reach(CAN_REACH, move, is_now=True)]
    texts = writer.define(
        [*reach, *(own for own in clauses if own[0].name in read)], is_tabled=True
    )
    askings = [subgoal.asking for subgoal in subgoals]
    tests = dict.fromkeys(own.indicator for own in (*askings, *(head for head, _ in reach)))
    yield ConceptFamily(texts, subgoals, [*tests], [(asking,) for asking in askings])


class _Regression:
    def __init__(self, writer: ConceptWriter) -> None:
        self._writer, self._dynamics, self._types = writer, writer.dynamics, writer.types

    def _needed(self, fact: ListLiteral) -> ListLiteral:
        return self._writer.prefixed(NEEDED if fact.holds else NEEDED_NO, fact)

    def chained_from(self, goals: Sequence[Subgoal]) -> tuple[list[HornClause], list[Subgoal]]:
        """A kind of need is regressed again whenever it gains a clause, as its types may grow."""
        clauses: list[HornClause] = [(self._needed(goal.wanted), (goal.asking,)) for goal in goals]
        facts = {self._needed(goal.wanted).name: goal.wanted for goal in goals}
        subgoals: dict[str, Subgoal] = {}
        reach = (self._writer.reach(CAN_REACH, move, is_now=True) for move in self._dynamics.moves)
        self._types.derive([clause for own in reach for clause in own])
        done = 0
        while done < len(clauses) < MAX_CLAUSES:
            self._types.derive(clauses)
            fresh, done = dict.fromkeys(head.name for head, _ in clauses[done:]), len(clauses)
            for fact in [facts[name] for name in fresh]:
                for need, body, is_subgoal in (*self._of_moves(fact), *self._of_actions(fact)):
                    head = self._needed(need)
                    facts[head.name] = most_general(need)
                    if is_subgoal:
                        subgoals[head.name] = Subgoal(most_general(head), most_general(need))
                    if (clause := renumbered(head, body)) not in clauses:
                        clauses.append(clause)
        return clauses, [*subgoals.values()]

    def _of_moves(self, fact: ListLiteral) -> Iterator[_Prerequisite]:
        """A place that is out of reach needs its neighbours; or the gate, from one within reach."""
        dynamics, asking = self._dynamics, self._needed(fact)
        for move, values in dynamics.moves_to(fact, [asking], len(fact.arguments)):
            conditions = body_literals(move)
            gates = [own for own in conditions if self._is_gate(own, move)]
            here, there = (self._writer.prefixed(CAN_REACH, own) for own in move[1:3])
            static = filter(dynamics.is_static, conditions)
            given = (asking.substituted(values), *static, there.negated)
            if gates and bound_by(given) >= {*move.source.variables}:
                yield _Prerequisite(move.source, (*given, here.negated), False)
                for gate in (own for own in gates if {*own.variables} <= bound_by(given)):
                    yield _Prerequisite(gate, (*given, here, gate.negated), True)

    def _is_gate(self, condition: ListLiteral, move: MoveClause) -> bool:
        """Whether it is about the way and not the mover, and an action that is no move meets it."""
        dynamics, context = self._dynamics, [move.source, *body_literals(move)]
        if dynamics.is_static(condition) or {*condition.variables} <= {*move.mover}:
            return False
        no_mover = {own: "_" for own in move.mover if isinstance(own, int)}
        static = [own.substituted(no_mover) for own in context[1:] if dynamics.is_static(own)]
        way = _linked(static, {end for end in ends_of(move) if isinstance(end, int)})
        first = fresh_variable(context)
        remedies = {
            a.schema.action.indicator for a in dynamics.achievers(condition, context, first)
        }
        moving = {own.action.indicator for own in dynamics.moves}
        return not way.isdisjoint(condition.variables) and bool(remedies - moving)

    def _of_actions(self, fact: ListLiteral) -> Iterator[_Prerequisite]:
        """The unmet conditions of each action that achieves the fact."""
        dynamics, asking = self._dynamics, self._needed(fact)
        for _, _, conditions, values in dynamics.achievers(fact, [asking], len(fact.arguments)):
            asked, movers = asking.substituted(values), dynamics.movers_in(conditions)
            given = self._settled(asked, conditions, movers)
            about = _linked(given, {*asked.variables, *movers})
            for need in conditions:
                if need in (*given, fact.substituted(values).negated) or dynamics.is_static(need):
                    continue
                linked = _linked(given, {*need.variables, *asked.variables})
                body = [own for own in given if linked.issuperset(own.variables)]
                body += [*self._typed(need, given, conditions), need.negated]
                if about & bound_by(body) >= {*need.variables}:
                    is_alike = most_general(need) == fact
                    is_recursive = is_alike and not dynamics.is_position(need, conditions)
                    yield _Prerequisite(need, tuple(body), is_recursive)

    def _settled(self, asking: ListLiteral, conditions: Literals, movers: set[int]) -> Literals:
        """The conditions that are taken as they are: those that are static or locate something."""
        dynamics = self._dynamics
        given = [asking, *filter(dynamics.is_static, conditions)]
        known = _linked(given, {*asking.variables, *movers})
        given += [
            c for c in conditions if c not in given and dynamics.locates(c, known, conditions)
        ]
        return tuple(own for own in given if own.binds or {*own.variables} <= bound_by(given))

    def _typed(
        self, need: ListLiteral, given: Literals, conditions: Literals
    ) -> Iterator[ListLiteral]:
        """A type for each of the need's variables that nothing else binds."""
        ranges = self._types.ranges(conditions) or {}
        for variable in sorted({*need.variables} - bound_by(given)):
            if kind := self._types.kind_of(ranges.get(variable, -1)):
                yield ListLiteral(kind, (variable,))


def _linked(body: Sequence[ListLiteral], variables: set[int]) -> set[int]:
    """The variables, and those that the literals link to them."""
    for _ in body:
        touching = (own for own in body if own.binds and not variables.isdisjoint(own.variables))
        variables = variables.union(*(own.variables for own in touching))
    return variables
