"""A learned list as Prolog clauses, whose variables are named after their types."""

from collections.abc import Sequence

from rrl.core.decision_lists import ListLiteral, fresh_variable, rule_numbers
from rrl.logic.engine.bitsets.list_clauses import interpreter, move_clause, rule_clause
from rrl.logic.engine.bitsets.terms import Background
from rrl.planning.regression.condensing import condensed
from rrl.planning.regression.dynamics import ActionModel, body_literals
from rrl.planning.regression.mutation import CandidateRule


def list_clauses(
    rules: Sequence[CandidateRule], dynamics: ActionModel, background: Background
) -> list[str]:
    """The rules, the moves that they approach by, and their interpreter."""
    plain = [own.rule for own in rules]
    clauses = [_clause(*own, dynamics) for own in zip(rules, rule_numbers(plain), strict=True)]
    approached = {rule.head.indicator for rule in plain if rule.approaches}
    moves = [move for move in dynamics.moves if move.source.indicator in approached]
    for move in moves:
        clauses.append(move_clause(move, dynamics.types.names([move.source, *body_literals(move)])))
    return clauses + interpreter(background, plain, moves)


def _clause(candidate: CandidateRule, number: int, dynamics: ActionModel) -> str:
    implied = () if candidate.pattern.approaches else candidate.pattern.own
    variants = [
        own for own in dynamics.schemas if own.action.indicator == candidate.rule.head.indicator
    ]
    # With a disjunction, the action may be allowed by another variant than the pattern's.
    rule = condensed(candidate.rule, implied if len({own.implied for own in variants}) == 1 else ())
    given = [item for item in rule.body if isinstance(item, ListLiteral)]
    # An action's own conditions bear on the types too, and so do those of any move that approaches.
    first = fresh_variable([*rule.literals, *implied])
    moves = dynamics.moves_to(rule.head, given, first) if rule.approaches else ()
    ways = [[*given, move.source, move.target, *body_literals(move)] for move, _ in moves]
    ways = ways or [[*given, *implied]]
    names: dict[int, str] = {}
    for literal in rule.literals[1:]:
        names |= dynamics.types.names(*([*way, literal._replace(holds=True)] for way in ways))
    return rule_clause(rule, number, names | dynamics.types.names(*ways))
