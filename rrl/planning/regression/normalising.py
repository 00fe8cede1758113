"""Puts the schemas of a world that was written in Prolog into the form that PDDL's have."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from rrl.core.decision_lists import ListLiteral, bound_by
from rrl.logic.engine.bitsets.formulas import UnsupportedError
from rrl.logic.engine.bitsets.schemas import ActionSchema


def normalised(schemas: Sequence[ActionSchema]) -> list[ActionSchema]:
    """Raises `UnsupportedError` if a step computes a fact, which cannot be regressed."""
    if computed := next((fact for own in schemas for fact in _computed_facts(own)), None):
        raise UnsupportedError(f"a step computes the arguments of {computed.name}")
    return _generalised([*map(_merged, schemas)])


def _merged(schema: ActionSchema) -> ActionSchema:
    """Where step/4 looks up a fact such as at(X) again, takes it for the one of action/1."""
    known = bound_by([schema.action, *schema.implied])
    implied = [own for own in schema.conditions if own in schema.implied]
    for repeated in (own for own in schema.conditions if own.binds and own not in implied):
        for found in implied:
            if values := repeated.matching(found, known):
                return _merged(schema.substituted(values))
    return schema


def _computed_facts(schema: ActionSchema) -> Iterator[ListLiteral]:
    """The additions with an argument that comes neither from a fact nor from the action."""
    for fact, conditions in schema.effects:
        known = bound_by([schema.action, *schema.conditions, *conditions])
        if fact.holds and not known.issuperset(fact.variables):
            yield fact


def _generalised(schemas: Sequence[ActionSchema]) -> list[ActionSchema]:
    """Merges schemas that differ only in the action's constants, as between/3 gives them."""
    groups: dict[ActionSchema, list[ActionSchema]] = defaultdict(list)
    for schema in schemas:
        constants = dict.fromkeys(own for own in schema.action.arguments if isinstance(own, str))
        first = len(schema.variables)
        variables = {text: first + number for number, text in enumerate(constants)}
        groups[schema.mapped(partial(_with_variables, variables))].append(schema)
    return [general if len(group) > 1 else group[0] for general, group in groups.items()]


def _with_variables(variables: dict[str, int], literal: ListLiteral) -> ListLiteral:
    arguments = (
        variables.get(own, own) if isinstance(own, str) else own for own in literal.arguments
    )
    return literal._replace(arguments=tuple(arguments))
