"""What regression needs to know of a world's actions: which are moves, and what achieves a fact."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from rrl.core.decision_lists import (
    Argument,
    ListLiteral,
    MoveClause,
    bound_by,
    fresh_variable,
    unifier,
)
from rrl.logic.engine.bitsets.lists import MAX_MOVER_ARGUMENTS
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.logic.engine.bitsets.schemas import ActionSchema, Literals, Strips
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.engine.bitsets.world import LiftedWorld
from rrl.planning.regression.normalising import normalised
from rrl.planning.regression.object_types import ObjectTypes

Way = tuple[ActionSchema, Literals]
"""A schema, and the conditions of one of its effects."""


class Achiever(NamedTuple):
    """A schema that achieves a fact, with new variables, after `values` have been substituted.

    Its `conditions` include those of the effect.
    """

    way: Way
    schema: ActionSchema
    conditions: Literals
    values: dict[int, Argument]


class ActionModel:
    """The schemas that can apply in the training problems, and the `moves` among them.

    A move turns a fact such as at(Truck, From) into at(Truck, To), and changes little else.
    """

    def __init__(self, world: LiftedWorld, problems: Sequence[FirstState]) -> None:
        self.strips = strips = Strips(world)
        self.types = types = ObjectTypes(strips, problems, _declared_types(world))
        for indicator in world.catalogue.indicators.values():
            if indicator in world.background.defined:
                types.allow_anything(indicator)
        types.derive(
            [
                (effect.fact, (*schema.conditions, *effect.conditions))
                for schema in strips.schemas
                for effect in schema.effects
                if effect.fact.holds
            ]
        )
        possible = [own for own in strips.schemas if types.ranges(own.conditions) is not None]
        self.schemas = normalised(possible)
        self.is_static = strips.is_static
        self._moves = self._find_moves(problems)
        self.moves = [*dict.fromkeys(move for move, _ in self._moves)]
        self._pure = {
            (schema, move.target) for move, schema in self._moves if _is_pure(move, schema)
        }

    def _find_moves(self, problems: Sequence[FirstState]) -> list[tuple[MoveClause, ActionSchema]]:
        """An action that also burns fuel is a move, but only of facts that no purer one moves."""
        found: list[tuple[MoveClause, ActionSchema]] = []
        for schema in self.schemas:
            shifts = [*_shifts(schema)]
            shifted = {a for own in shifts for a in (*own.source.arguments, *own.target.arguments)}
            only_shifts = all({*effect.fact.variables} <= shifted for effect in schema.effects)
            for move in shifts:
                is_alone = all(
                    ends_of(move).isdisjoint(ends_of(own)) for own in shifts if own != move
                )
                found += [(move, schema)] * (_is_pure(move, schema) or (only_shifts and is_alone))
        is_single = cache(partial(_is_single, problems))
        found = [pair for pair in found if is_single(pair[0].source.indicator, pair[0].place)]
        pure = {move.source.indicator for move, schema in found if _is_pure(move, schema)}
        found = [pair for pair in found if _is_pure(*pair) or pair[0].source.indicator not in pure]
        places = {move.source.indicator: move.place for move, _ in reversed(found)}
        return [pair for pair in found if pair[0].place == places[pair[0].source.indicator]]

    def moves_to(
        self, fact: ListLiteral, context: Sequence[ListLiteral], first: int
    ) -> Iterator[tuple[MoveClause, dict[int, Argument]]]:
        """Each move that may end in the fact, with variables from `first` on, and the unifier."""
        for move in self.moves:
            if fact.holds and move.target.indicator == fact.indicator:
                own = [v for part in (*move[:3], *move.body) for v in part.variables]
                move = _substituted(move, {variable: first + variable for variable in own})
                if (values := unifier(fact.arguments, move.target.arguments)) is not None:
                    move, given = (
                        _substituted(move, values),
                        [c.substituted(values) for c in context],
                    )
                    if self.types.ranges([*given, move.source, *body_literals(move)]) is not None:
                        yield move, values

    def is_position(self, fact: ListLiteral, context: Sequence[ListLiteral]) -> bool:
        """Whether moves may bring the fact about."""
        return any(self.moves_to(fact, context, fresh_variable([fact, *context])))

    def achievers(
        self, fact: ListLiteral, context: Sequence[ListLiteral], first: int
    ) -> Iterator[Achiever]:
        """The schemas that make a literal true, other than by a pure move of its own."""
        for original in self.schemas:
            renamed = None
            for place, effect in enumerate(original.effects):
                is_alike = (
                    effect.fact.indicator == fact.indicator and effect.fact.holds == fact.holds
                )
                if not is_alike or (original, effect.fact) in self._pure:
                    continue
                renamed = renamed or original.substituted(
                    {v: first + v for v in original.variables}
                )
                values = unifier(fact.arguments, renamed.effects[place].fact.arguments)
                if values is not None:
                    schema = renamed.substituted(values)
                    conditions = (
                        *dict.fromkeys(schema.conditions + schema.effects[place].conditions),
                    )
                    given = [own.substituted(values) for own in context]
                    if self.types.ranges([*given, *conditions]) is not None:
                        yield Achiever((original, effect.conditions), schema, conditions, values)

    def movers_in(self, conditions: Sequence[ListLiteral]) -> set[int]:
        """The variables that stand for something which moves."""
        places = {move.source.indicator: move.place for move in self.moves}
        return {
            variable
            for own in conditions
            if self.is_position(own, conditions)
            for place, variable in enumerate(own.arguments)
            if isinstance(variable, int) and place != places[own.indicator]
        }

    def locates(self, fact: ListLiteral, known: set[int], context: Sequence[ListLiteral]) -> bool:
        """Whether a condition, such as at(Parcel, Place), is best taken as it happens to be.

        It then ties new variables to `known` ones, and such facts hold from the start.
        """
        if not fact.binds or known.isdisjoint(fact.variables) or known >= {*fact.variables}:
            return False
        ranges, first = self.types.ranges(context) or {}, self.types.ranges([fact], initially=True)
        is_there = first is not None and all(own & ranges.get(v, own) for v, own in first.items())
        return is_there and not self.is_position(fact, context)


def _declared_types(world: LiftedWorld) -> set[str]:
    """The types that a PDDL domain declares."""
    table = ("pddl_type", 3)
    clauses = (
        world.background.definition(table).clauses if table in world.background.defined else ()
    )
    return {clause.head[2][1][-1] for clause in clauses}


def body_literals(move: MoveClause) -> list[ListLiteral]:
    return [item for item in move.body if isinstance(item, ListLiteral)]


def _substituted(move: MoveClause, values: dict[int, Argument]) -> MoveClause:
    action, source, target = (part.substituted(values) for part in move[:3])
    return MoveClause(action, source, target, tuple(item.substituted(values) for item in move.body))


def _shifts(schema: ActionSchema) -> Iterator[MoveClause]:
    """The facts that the schema always replaces by ones that differ in one place."""
    sure = [effect.fact for effect in schema.effects if not effect.conditions]
    for source in (
        fact.negated for fact in sure if not fact.holds and fact.negated in schema.conditions
    ):
        for target in (fact for fact in sure if fact.holds and fact.indicator == source.indicator):
            changed = [b for a, b in zip(source.arguments, target.arguments, strict=True) if a != b]
            rest = [own for own in schema.conditions if own not in (source, target.negated)]
            known = bound_by([source, *rest])
            is_bound = known >= {*target.variables, *schema.action.variables}
            is_step = len(changed) == 1 and isinstance(changed[0], int)
            if is_step and is_bound and len(source.arguments) <= MAX_MOVER_ARGUMENTS + 1:
                yield MoveClause(schema.action, source, target, tuple(rest))


def _is_single(problems: Sequence[FirstState], indicator: Indicator, place: int) -> bool:
    """Whether there are such facts at first, and no two that differ only in that place."""
    name, arity = indicator
    movers = [
        (number, *fact[1 : 1 + place], *fact[2 + place :])
        for number, problem in enumerate(problems)
        for fact in problem.facts
        if fact[0] == name and len(fact) == 1 + arity
    ]
    return len({*movers}) == len(movers) > 0


def ends_of(move: MoveClause) -> set[Argument]:
    return {move.source.arguments[move.place], move.target.arguments[move.place]}


def _is_pure(move: MoveClause, schema: ActionSchema) -> bool:
    own = {*move.source.variables, *move.target.variables}
    return all({*effect.fact.variables} <= own for effect in schema.effects)
