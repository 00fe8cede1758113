"""A world's actions and goals in the form of STRIPS: conditions, additions and deletions.

It is an approximation, for goal regression and for heuristics. A condition that is no literal is
left out, and so are cuts. So an action applies at least wherever it does in the world. A goal errs
the other way: it `is_universal` only if every state that is done surely meets it.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from rrl.core.decision_lists import IDENTITY, Argument, ListLiteral, bound_by, unifier
from rrl.core.native import lib
from rrl.logic.engine.bitsets.formulas import (
    Body,
    Check,
    Choice,
    Constant,
    Cut,
    Item,
    RelationAtom,
    Result,
    Slot,
    UnsupportedError,
    ValueComparison,
    every_item,
)
from rrl.logic.engine.bitsets.world import LiftedWorld

MAX_SCHEMAS = 2000
MAX_DISJUNCTS = 8
"""A condition with more alternatives is left out."""

Literals = tuple[ListLiteral, ...]


class SchemaEffect(NamedTuple):
    """A fact that is added, or deleted if it is negated, wherever its conditions hold."""

    fact: ListLiteral
    conditions: Literals


class ActionSchema(NamedTuple):
    """One way to take one kind of action. `implied` has the conditions that are the action's own.

    The other `conditions` are those of step/4, which may have more variables than the action.
    """

    action: ListLiteral
    conditions: Literals
    implied: frozenset[ListLiteral]
    effects: tuple[SchemaEffect, ...]

    def mapped(self, change: Callable[[ListLiteral], ListLiteral]) -> "ActionSchema":
        def each(literals: Iterable[ListLiteral]) -> Literals:
            return tuple(dict.fromkeys(map(change, literals)))

        effects = tuple(SchemaEffect(change(e.fact), each(e.conditions)) for e in self.effects)
        implied = frozenset(each(self.implied))
        return ActionSchema(change(self.action), each(self.conditions), implied, effects)

    def substituted(self, values: dict[int, Argument]) -> "ActionSchema":
        return self.mapped(lambda literal: literal.substituted(values))

    @property
    def variables(self) -> list[int]:
        inner = (own for effect in self.effects for own in (effect.fact, *effect.conditions))
        literals = self.action, *self.conditions, *inner
        return [*dict.fromkeys(variable for own in literals for variable in own.variables)]


class GoalSchema(NamedTuple):
    """Asks for `wanted` wherever `context` holds; or, unless it `is_universal`, somewhere."""

    wanted: ListLiteral
    context: Literals
    is_universal: bool


class Strips:
    """A world's `schemas` and `goals`, and the predicates that its steps change."""

    def __init__(self, world: LiftedWorld) -> None:
        self._world, dynamics = world, world.dynamics
        schemas = islice(self._schemas(dynamics.actions or (Choice(()),)), MAX_SCHEMAS + 1)
        self.schemas = [*dict.fromkeys(schemas)]
        if len(self.schemas) > MAX_SCHEMAS:
            raise UnsupportedError(f"its actions have more than {MAX_SCHEMAS:,} variants")
        self.changing = {e.fact.indicator for schema in self.schemas for e in schema.effects}
        done = dynamics.done
        ways = [*_conjunctions((done,))] if isinstance(done, Check) else []
        self.goals = [*dict.fromkeys(goal for items in ways for goal in self._goals(items))]
        self.needs_all_goals = len(ways) == 1

    def is_static(self, literal: ListLiteral) -> bool:
        """Whether no step changes it, either directly or through a definition."""
        background, indicator = self._world.background, literal.indicator
        is_defined = indicator in background.defined
        read = background.definition(indicator).reached if is_defined else [indicator]
        return self.changing.isdisjoint(read)

    def _schemas(self, actions: Body) -> Iterator[ActionSchema]:
        for items, action in _paths(actions):
            assert action
            name, arguments = self._world.kinds[action.tag][0], (*map(_argument, action.slots),)
            steps = _paths(self._world.dynamics.steps[action.tag] or (Choice(()),))
            for way, (step_items, step) in product(_conjunctions(items), steps):
                assert step
                own = self._literals(way)
                conditions = own + self._literals(step_items)
                effects = tuple(effect for part in step.parts for effect in self._effects(part))
                schema = ActionSchema(
                    ListLiteral(name, arguments), conditions, frozenset(own), effects
                )
                if solved := _solved(schema.substituted(dict(enumerate(arguments)))):
                    yield _renumbered(solved)

    def _effects(self, part: Body) -> Iterator[SchemaEffect]:
        for items, change in _paths(part):
            assert change
            name, arity = self._world.catalogue.indicators[change.tag.relation]
            fact = ListLiteral(name, (*map(_argument, change.slots[:arity]),), change.tag.is_added)
            yield from (SchemaEffect(fact, self._literals(way)) for way in _conjunctions(items))

    def _goals(self, items: Body) -> Iterator[GoalSchema]:
        needed = self._literals(item for item in items if isinstance(item, RelationAtom))
        context = tuple(filter(self.is_static, needed))
        for wanted in needed:
            if wanted not in context:
                own = [c for c in context if not {*c.variables}.isdisjoint(wanted.variables)]
                yield GoalSchema(wanted, tuple(own), not wanted.variables)
        for item in (own for own in items if isinstance(own, Check) and not own.holds):
            has_cut = any(isinstance(own, Cut) for own in every_item(item.body))
            is_plain = not (item.inputs or has_cut)
            for way in _conjunctions(item.body):
                denied = self._literals(way)
                is_whole = is_plain and len(denied) == len(way)
                for fault in (literal for literal in denied if not self.is_static(literal)):
                    rest = tuple(other for other in denied if other != fault)
                    yield GoalSchema(fault.negated, rest, is_whole)

    def _literals(self, items: Iterable[Item]) -> Literals:
        return tuple(filter(None, map(self._literal, items)))

    def _literal(self, item: Item) -> ListLiteral | None:
        if isinstance(item, RelationAtom):
            name, arity = self._world.catalogue.indicators[item.relation]
            slots = item.arguments[len(item.arguments) - arity :]
            return ListLiteral(name, (*map(_argument, slots),))
        if isinstance(item, ValueComparison) and item.operator == lib.BITSETS_SAME:
            return ListLiteral(IDENTITY, (_argument(item.left), _argument(item.right)), item.holds)
        if isinstance(item, Check) and not item.holds and len(item.body) == 1:
            inner = None if isinstance(item.body[0], Check) else self._literal(item.body[0])
            return inner and inner.negated
        return None


def _argument(slot: Slot) -> Argument:
    assert isinstance(slot, int | Constant)
    return slot if isinstance(slot, int) else slot.text


def _paths(body: Body) -> Iterator[tuple[Body, Result | None]]:
    """The items on each path through a body, and the result in which it ends."""
    last = body[-1] if body else None
    if isinstance(last, Choice | Cut):
        for branch in last.bodies if isinstance(last, Choice) else [last.body]:
            yield from (((*body[:-1], *items), result) for items, result in _paths(branch))
    else:
        yield (body[:-1], last) if isinstance(last, Result) else (body, None)


def _conjunctions(body: Body) -> Iterator[Body]:
    """The body's alternatives, with its positive checks opened up, within `MAX_DISJUNCTS`."""
    for items, _ in _paths(body):
        ways: list[Body] = [()]
        for item in items:
            parts: list[Body] = [(item,)]
            if isinstance(item, Check) and item.holds:
                inner = [*islice(_conjunctions(item.body), MAX_DISJUNCTS + 1)]
                parts = inner if len(inner) * len(ways) <= MAX_DISJUNCTS else parts
            ways = [(*way, *part) for way in ways for part in parts]
        yield from ways


def _unified(literals: Literals) -> dict[int, Argument] | None:
    pairs = [own.arguments for own in literals if own.name == IDENTITY and own.holds]
    return unifier((pair[0] for pair in pairs), (pair[1] for pair in pairs))


def _without_identities(literals: Literals) -> Literals:
    return tuple(own for own in literals if not (own.name == IDENTITY and own.holds))


def _solved(schema: ActionSchema) -> ActionSchema | None:
    """The schema with its identities substituted, or None if they contradict each other."""
    if (values := _unified(schema.conditions)) is None:
        return None
    schema = schema.substituted(values)
    conditions, effects = _without_identities(schema.conditions), []
    known = bound_by(conditions)
    for fact, own in schema.effects:
        # A deletion such as at(_) takes away the fact that a condition has found.
        if not fact.holds and own == (fact.negated,):
            found = (c for c in conditions if fact.negated.matching(c, known) is not None)
            fact, own = next(((match.negated, ()) for match in found), (fact, own))
        if (values := _unified(own)) is not None:
            local = {v: value for v, value in values.items() if v not in known}
            kept = (c.substituted(local) for c in own)
            own = tuple(
                c for c in kept if not (c.name == IDENTITY and c.holds and len({*c.arguments}) == 1)
            )
            effects.append(SchemaEffect(fact.substituted(local), own))
    return schema._replace(conditions=conditions, effects=tuple(effects))


def _renumbered(schema: ActionSchema) -> ActionSchema:
    return schema.substituted({old: new for new, old in enumerate(schema.variables)})
