"""What the concepts of regression have in common: their names, their types and their clauses."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rrl.core.decision_lists import Argument, ListBody, ListLiteral, MoveClause, bound_by
from rrl.logic.engine.bitsets.list_clauses import clause_text
from rrl.logic.engine.bitsets.schemas import Literals
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.swipl.prolog import atom
from rrl.planning.regression.dynamics import ActionModel, body_literals

HornClause = tuple[ListLiteral, Literals]


class Subgoal(NamedTuple):
    """Wherever `asking` holds, `wanted` is to be made true. They have the same arguments."""

    asking: ListLiteral
    wanted: ListLiteral


class ConceptFamily(NamedTuple):
    """Predicates that go together. They are worth having if some probe holds in a first state."""

    clauses: list[str]
    subgoals: list[Subgoal]
    tests: list[Indicator]
    probes: Sequence[ListBody] = ((),)


class ConceptWriter:
    def __init__(self, dynamics: ActionModel, is_taken: Callable[[str], bool]) -> None:
        self.dynamics, self.types, self._is_taken = dynamics, dynamics.types, is_taken

    def name(self, name: str) -> str:
        while self._is_taken(name):
            name += "_"
        return name

    def prefixed(self, prefix: str, fact: ListLiteral) -> ListLiteral:
        return ListLiteral(self.name(prefix + fact.name), fact.arguments)

    def text(self, head: ListLiteral, body: Literals) -> str:
        return clause_text("{}", [head], body, self.types.names(body))

    def define(self, clauses: Sequence[HornClause], is_tabled: bool = False) -> list[str]:
        """Gives the clauses' heads their types, and returns their text."""
        self.types.derive(clauses := [*dict.fromkeys(clauses)])
        heads = [*dict.fromkeys(head.indicator for head, _ in clauses)]
        tables = [f":- table {atom(name)}/{arity}." for name, arity in heads if is_tabled]
        clauses = sorted(clauses, key=lambda clause: heads.index(clause[0].indicator))
        return tables + [self.text(*clause) for clause in clauses]

    def reach(self, prefix: str, move: MoveClause, is_now: bool) -> list[HornClause]:
        """Where a mover can get to: now, or if nothing that can change were in its way."""
        static = [*filter(self.dynamics.is_static, body_literals(move))]
        body = body_literals(move) if is_now else static
        source, target = (self.prefixed(prefix, fact) for fact in (move.source, move.target))
        kind = [own for own in static if own.variables and {*own.variables} <= {*move.mover}]
        if not bound_by([source, *body]) >= {*target.variables}:
            return []
        return [renumbered(source, (move.source, *kind)), renumbered(target, (source, *body))]


def most_general(fact: ListLiteral) -> ListLiteral:
    return fact._replace(arguments=(*range(len(fact.arguments)),))


def renumbered(head: ListLiteral, body: Literals) -> HornClause:
    """The same for all clauses that differ only in their variables."""
    old = dict.fromkeys(variable for own in (head, *body) for variable in own.variables)
    values: dict[int, Argument] = {variable: number for number, variable in enumerate(old)}
    return head.substituted(values), tuple(own.substituted(values) for own in body)
