"""The next stop of a thing that changes carriers on the way to a goal such as at(Parcel, Place).

A *transfer* is an action that replaces one position of the thing by another, as loading replaces
at(Parcel, Place) by in(Parcel, Truck). It is possible wherever its carrier could ever come. The
next stop is the end of a transfer after which fewer of them, or *stages*, are left.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rrl.core.decision_lists import NEXT, ListBody, ListLiteral, bound_by
from rrl.logic.engine.bitsets.schemas import Literals
from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.templates import instantiate
from rrl.planning.regression.definitions import (
    ConceptFamily,
    ConceptWriter,
    Subgoal,
    most_general,
)

EVER = "ever_"
SPARE, FIRST_FREE = 2, 3
"""Variables 0 and 1 are the goal's arguments. This one is for a third place."""


class _Transfer(NamedTuple):
    before: ListLiteral
    after: ListLiteral
    conditions: Literals


def routes(writer: ConceptWriter, goals: Sequence[Subgoal]) -> Iterator[ConceptFamily]:
    for goal in goals:
        for thing in (0, 1) if goal.wanted.holds and len(goal.wanted.arguments) == 2 else ():
            if (route := _Itinerary(writer, goal, thing)).transfers:
                yield route.family()


class _Itinerary:
    """`thing` is the variable of the goal's that stands for what travels."""

    def __init__(self, writer: ConceptWriter, goal: Subgoal, thing: int) -> None:
        self._writer, self._dynamics, self._goal = writer, writer.dynamics, goal
        self._thing, self._place = thing, 1 - thing
        self._has_goal = goal.asking.substituted({self._place: SPARE})
        self._transfer = writer.name(f"transfer_{goal.wanted.name}")
        self._stages = writer.name(f"stages_{goal.wanted.name}")
        self.transfers = [*self._find_transfers()]

    def _find_transfers(self) -> Iterator[_Transfer]:
        """Chains back from the goal's kind of position to each one that may come before it."""
        waiting, seen = [self._goal.wanted], {self._goal.wanted}
        while waiting:
            after = waiting.pop()
            achievers = self._dynamics.achievers(after, [self._has_goal], FIRST_FREE)
            for _, schema, conditions, values in achievers:
                deleted = [e.fact.negated for e in schema.effects if not e.fact.holds]
                for before in deleted if values.keys().isdisjoint((0, 1)) else ():
                    if (
                        before in conditions
                        and before.name != after.name
                        and self._is_position(before)
                    ):
                        yield _Transfer(before, after, tuple(c for c in conditions if c != before))
                        general = before.substituted({self._source(before): self._place})
                        waiting += [general] * (general not in seen)
                        seen.add(general)

    def _is_position(self, fact: ListLiteral) -> bool:
        variables = {*fact.variables}
        return len(variables) == len(fact.arguments) == 2 and variables & {0, 1} == {self._thing}

    def _source(self, before: ListLiteral) -> int:
        return next(variable for variable in before.variables if variable != self._thing)

    def _possible_if(self, transfer: _Transfer) -> Literals:
        """Its static conditions, and that its carriers can get to where it needs them."""
        dynamics, conditions = self._dynamics, transfer.conditions
        positions = [own for own in conditions if dynamics.is_position(own, conditions)]
        body = [self._writer.prefixed(EVER, own) for own in positions]
        body += filter(dynamics.is_static, conditions)
        return tuple(
            own for own in body if own.binds or {*own.variables} <= bound_by(body) | {0, 1}
        )

    def family(self) -> ConceptFamily:
        writer, thing, place = self._writer, self._thing, self._place
        bodies = {own: self._possible_if(own) for own in self.transfers}
        bodies = {t: body for t, body in bodies.items() if self._source(t.before) in bound_by(body)}
        called = {own.name for body in bodies.values() for own in body}
        moves = [m for m in self._dynamics.moves if writer.prefixed(EVER, m.source).name in called]
        clauses = writer.define(
            [c for move in moves for c in writer.reach(EVER, move, False)], True
        )
        for own, body in bodies.items():
            head = ListLiteral(self._transfer, (thing, self._source(own.before), place))
            clauses.append(writer.text(head, body))
        clauses += [*self._stage_clauses(), *sorted({*map(self._next_clause, bodies)})]
        writer.types.derive(
            [
                (writer.prefixed(NEXT, after), (self._has_goal, before, *conditions))
                for before, after, conditions in self.transfers
            ]
        )
        subgoals = [
            *dict.fromkeys(Subgoal(writer.prefixed(NEXT, t.after), t.after) for t in bodies)
        ]
        tests = [subgoal.asking.indicator for subgoal in subgoals]
        return ConceptFamily(clauses, subgoals, tests, [self._changes_carriers()] * bool(bodies))

    def _stage_clauses(self) -> Iterator[str]:
        writer, stages = self._writer, atom(self._stages)
        yield f":- table {stages}/3."
        for wanted, context, _ in self._dynamics.strips.goals:
            is_fixed = all(map(self._dynamics.is_static, context))
            is_possible = writer.types.ranges(context) is not None
            if most_general(wanted) == self._goal.wanted and is_fixed and is_possible:
                ends = wanted.arguments[self._thing], wanted.arguments[self._place]
                yield writer.text(ListLiteral(self._stages, (*ends, "0")), context)
        yield instantiate("regression:stages", stages=stages, transfer=atom(self._transfer))

    def _next_clause(self, transfer: _Transfer) -> str:
        words = {self._thing: "Thing", self._place: "To", self._source(transfer.before): "From"}
        head, position = (
            literal(fact.name, [words[variable] for variable in fact.variables])
            for fact in (self._writer.prefixed(NEXT, transfer.after), transfer.before)
        )
        goal = literal(
            self._goal.asking.name, ["Thing" if n == self._thing else "_" for n in (0, 1)]
        )
        names = {"stages": atom(self._stages), "transfer": atom(self._transfer)}
        return instantiate("regression:next", head=head, goal=goal, position=position, **names)

    def _changes_carriers(self) -> ListBody:
        """Holds if something with an open goal can get there, but not by one load and unload."""
        thing, here, count, end = self._thing, SPARE, FIRST_FREE, FIRST_FREE + 1
        return (
            self._goal.asking.substituted({self._place: end}),
            self._goal.wanted.substituted({self._place: here}),
            ListLiteral(self._stages, (thing, here, count)),
            ListLiteral(self._stages, (thing, here, "2"), holds=False),
        )
