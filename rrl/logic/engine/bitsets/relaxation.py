"""Writes the program that grounds a problem's delete relaxation, for a search's heuristic."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rrl.core.decision_lists import IDENTITY, ListLiteral, bound_by
from rrl.core.native import lib
from rrl.logic.engine.bitsets.formulas import (
    Check,
    Item,
    RelationAtom,
    Slot,
    UnsupportedError,
    ValueComparison,
    same,
)
from rrl.logic.engine.bitsets.joining import Joiner
from rrl.logic.engine.bitsets.nodes import FAIL, Nodes
from rrl.logic.engine.bitsets.program import Entries, LiftedProgram
from rrl.logic.engine.bitsets.schemas import Literals, Strips
from rrl.logic.engine.bitsets.terms import Indicator, parse_constant
from rrl.logic.engine.bitsets.unfolding import ACTION, NOTHING
from rrl.logic.engine.bitsets.world import LiftedWorld, bounded
from rrl.logic.swipl import prolog


class GroundingProgram(NamedTuple):
    """What `search_bitsets_begin_grounding` takes, and the fluents whose facts it numbers."""

    program: LiftedProgram
    start: int
    nodes: list[int]
    changing: set[Indicator]


def grounding_program(world: LiftedWorld) -> GroundingProgram:
    """Raises `UnsupportedError` if some effect is computed, as its facts could then be missed."""
    with prolog.lock, bounded():
        return _RelaxationWriter(world).program()


class _RelaxationWriter:
    def __init__(self, world: LiftedWorld) -> None:
        self._world, self._strips = world, Strips(world)
        self._nodes = Nodes(world.catalogue.fluents.values())

    def program(self) -> GroundingProgram:
        world, strips, nodes = self._world, self._strips, self._nodes
        starts, triggers = [*self._goals()], defaultdict(list)
        for schema in strips.schemas:
            additions: dict[Literals, list[ListLiteral]] = defaultdict(list)
            for effect in (own for own in schema.effects if own.fact.holds):
                additions[(*dict.fromkeys(schema.conditions + effect.conditions),)].append(
                    effect.fact
                )
            for conditions, facts in additions.items():
                changing = [c for c in conditions if c.holds and c.indicator in strips.changing]
                body = [*changing, *filter(strips.is_static, conditions)]
                emitted = [(lib.SEARCH_ACTION, schema.action)]
                emitted += [(lib.SEARCH_CONDITION, own) for own in changing]
                emitted += [(lib.SEARCH_ADDITION, own) for own in facts]
                for last in changing:
                    triggers[last.indicator].append(self._emitting(body, emitted, last))
                if not changing:
                    starts.append(self._emitting(body, emitted))
        fluents, start = world.background.fluents, nodes.each(starts)
        by_fluent = [nodes.each(triggers[fluent]) for fluent in fluents]
        program = LiftedProgram(nodes, fluents, world.kinds, Entries([FAIL] * len(world.kinds)))
        return GroundingProgram(program, start, by_fluent, strips.changing)

    def _goals(self) -> Iterator[int]:
        strips = self._strips
        for wanted, context, is_universal in strips.goals if strips.needs_all_goals else ():
            is_fact = wanted.holds and wanted.indicator in strips.changing
            # `_items` leaves out a test with an unbound variable, which here would add goals.
            is_exact = all(
                bound_by(context).issuperset(own.variables) for own in (wanted, *context)
            )
            if is_universal and is_fact and is_exact and all(map(strips.is_static, context)):
                yield self._emitting(context, [(lib.SEARCH_GOAL, wanted)])

    def _emitting(
        self,
        body: Sequence[ListLiteral],
        emitted: Sequence[tuple[int, ListLiteral]],
        given: ListLiteral | None = None,
    ) -> int:
        """A node that emits the literals of each solution. `given` is in the action's registers."""
        joiner, bound, then = Joiner(self._nodes, None), bound_by(body), FAIL
        wanted = {variable for _, own in emitted for variable in own.variables}
        if not wanted <= bound:
            raise UnsupportedError("an action or an effect is computed")
        for role, literal in reversed(emitted):
            is_action = role == lib.SEARCH_ACTION
            known = self._world.kinds if is_action else self._world.background.fluents
            tag = role + lib.SEARCH_ROLES * known.index(literal.indicator)
            slots = _slots(literal) or (() if is_action else (NOTHING,))
            then = self._nodes.on_tuple(lib.BITSETS_EMIT, tag, 0, joiner.stored(slots), then)
        items = [item for own in body if own != given for item in self._items(own, bound)]
        items += map(same, _slots(given), ACTION) if given else ()
        return joiner.join(items, {*ACTION}, (), [_variable(own) for own in wanted], then)

    def _items(self, literal: ListLiteral, bound: set[int]) -> Iterator[Item]:
        slots = _slots(literal)
        if literal.name == IDENTITY:
            if bound.issuperset(literal.variables):
                yield ValueComparison(lib.BITSETS_SAME, slots[0], slots[1], literal.holds)
            return
        atom = RelationAtom(
            self._world.catalogue.relation_of(literal.indicator), slots or (NOTHING,)
        )
        if literal.holds:
            yield atom
        elif bound.issuperset(literal.variables):
            yield Check((atom,), (*map(_variable, literal.variables),), False)


def _variable(number: int) -> int:
    return len(ACTION) + number


def _slots(literal: ListLiteral) -> tuple[Slot, ...]:
    return tuple(
        _variable(a) if isinstance(a, int) else parse_constant(a) for a in literal.arguments
    )
