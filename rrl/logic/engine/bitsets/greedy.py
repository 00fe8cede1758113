"""Compiles a world and its rules into a program that finds each state's best action.

Trees give only a few values. So the best action is the first solution of a query: an action's
precondition together with the conditions of the best leaf that has any. No other action is looked
at. Among leaves of one value, the action that Prolog would list first wins.

Rules with a factor, or with too many leaves, are instead added up for every action, in C.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from rrl.core.decision_lists import ListLiteral, MoveClause
from rrl.core.native import lib
from rrl.core.rules import Forest
from rrl.core.trees import Node, trees_by_scope
from rrl.logic.engine.bitsets.formulas import (
    Aggregate,
    Alternative,
    Body,
    Check,
    Effort,
    Need,
    Ordinal,
    RelationAtom,
    Result,
    Slot,
    UnsupportedError,
    alternatives,
    every_item,
    number_constant,
    renamed,
    same,
    variables,
)
from rrl.logic.engine.bitsets.joining import Bound, Joiner
from rrl.logic.engine.bitsets.list_clauses import WrittenList, read_list
from rrl.logic.engine.bitsets.lists import ListCompiler
from rrl.logic.engine.bitsets.nodes import ACCEPT, FAIL, GIVE_UP, Instruction, Nodes
from rrl.logic.engine.bitsets.program import Entries, LiftedProgram
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.engine.bitsets.unfolding import ACTION, ZERO
from rrl.logic.engine.bitsets.world import BoundScope, LiftedWorld, bounded
from rrl.logic.swipl import prolog

MAX_TOTAL_EFFORT = 5_000_000
"""The limit for one program, beyond the theory's allowance. It is some seconds of compiling."""
MAX_SEARCHES = 2000
"""The most pairs of a leaf and a way to allow an action for which a query is written."""


class _LeafPath(NamedTuple):
    weight: int
    conditions: tuple[Check, ...]


class _LeafQuery(NamedTuple):
    """The query for the actions of one leaf and one alternative of action/1."""

    weight: int
    items: Body
    way: Alternative

    @property
    def level(self) -> tuple[int, int]:
        """An earlier level's actions come before all of a later one's."""
        first = self.way.key[:1]
        return -self.weight, first[0].value if first and isinstance(first[0], Ordinal) else 0


class Ranking(NamedTuple):
    """Nodes that emit actions. If `applies` accepts, each of `searches` emits those of its weight,
    with their keys. Otherwise `listing` emits them all, in order, with their values.
    """

    applies: int
    searches: Sequence[tuple[int, int]]
    listing: int
    allows: Sequence[int]
    """For each kind of action, a node that accepts if the current one may be taken."""


class ProposingList(NamedTuple):
    """A `bitsets_list`, the weight of each of its rules, and what it points to."""

    handle: Any
    weights: Sequence[int]
    keeps: object


class GreedyProgram(NamedTuple):
    program: LiftedProgram
    ranking: Ranking | None
    lists_actions: bool
    decision_list: ProposingList | None = None


def greedy_program(
    world: LiftedWorld,
    forest: Forest,
    goal_prefixes: tuple[str, str] | None = None,
    max_searches: int = MAX_SEARCHES,
) -> GreedyProgram:
    """Given the prefixes that `LiftedWorld.unmet` takes, the program is one for search: it can
    also count unmet goals and rank actions, which makes each step a little slower.
    """
    with prolog.lock, bounded():
        world.catalogue.effort = effort = Effort(MAX_TOTAL_EFFORT + world.background.allowance)
        try:
            written = read_list(world.background, forest)
            greedy = _Greedy(world, () if written else forest, max_searches, effort)
            entries, ranking = greedy.entries(goal_prefixes)
            if written:
                return _with_list(world, greedy.nodes, entries, ranking, written)
            program = LiftedProgram(greedy.nodes, world.background.fluents, world.kinds, entries)
            return GreedyProgram(program, ranking, greedy.lists_actions)
        finally:
            world.catalogue.effort = None


def _with_list(
    world: LiftedWorld,
    nodes: Nodes,
    entries: Entries,
    ranking: Ranking | None,
    written: WrittenList,
) -> GreedyProgram:
    rules, weights, moves = written
    vocabulary = [literal for rule in rules for literal in rule.literals]
    compiler = ListCompiler(world, nodes, entries, vocabulary, moves)
    handle, array = compiler.new_list([(*compiler.record(rule), rule.is_tied) for rule in rules])
    return GreedyProgram(
        compiler.program, ranking, False, ProposingList(handle, weights, (array, compiler))
    )


def list_compiler(
    world: LiftedWorld,
    vocabulary: Iterable[ListLiteral],
    moves: Sequence[MoveClause],
    unmet: Iterable[Indicator],
) -> ListCompiler:
    """A compiler for lists that are being learned. Each fact of `unmet` is an unmet goal."""
    with prolog.lock, bounded():
        greedy = _Greedy(world, (), MAX_SEARCHES, Effort())
        nodes, (entries, _) = greedy.nodes, greedy.entries(None)
        size, count = nodes.new_registers(), FAIL
        for relation in map(world.catalogue.relation_of, unmet):
            count = nodes.add(Instruction(lib.BITSETS_ADD, size, 1, next=count))
            count = nodes.add(
                Instruction(lib.BITSETS_SIZE, size, nodes.relation(relation), next=count)
            )
        entries = entries._replace(unmet=count, listing=greedy.listing(lib.BITSETS_EMIT, False))
        return ListCompiler(world, nodes, entries, vocabulary, moves)


class _Greedy:
    def __init__(
        self, world: LiftedWorld, forest: Forest, max_searches: int, effort: Effort
    ) -> None:
        self._world, self._dynamics = world, world.dynamics
        self.nodes = Nodes(world.catalogue.fluents.values(), effort)
        self._joiner = Joiner(self.nodes, world.catalogue.views)
        world.background.read(
            text for rule in forest for own in rule.parts for text in own.literals
        )
        trees = trees_by_scope(forest).items()
        self._trees = [
            [(text, scope, tree) for text, tree in trees if (scope := world.scope(kind, text))]
            for kind in range(len(world.kinds))
        ]
        self._shared = [s for own in self._trees for _, s, _ in own if s.own_variables]
        """The scopes with variables of their own, such as the goal's."""
        has_factor = any(rule.factor for rule in forest)
        self._searches = None if has_factor else self._plan_searches(max_searches)
        self.lists_actions = self._searches is None

    def entries(self, goal_prefixes: tuple[str, str] | None) -> tuple[Entries, Ranking | None]:
        nodes, dynamics = self.nodes, self._dynamics
        applies = FAIL if self._searches is None else self._one_binding_each()
        listing = FAIL if applies == ACCEPT else self.listing(lib.BITSETS_OFFER)
        choose = nodes.branch(applies, self._best_first(self._searches or ()), listing)
        ranking, unmet, every = None, FAIL, FAIL
        if goal_prefixes:
            searches = [(search.weight, self._every(search)) for search in self._searches or ()]
            listing = FAIL if applies == ACCEPT else self.listing(lib.BITSETS_EMIT)
            ranking = Ranking(
                applies, searches, listing, [*map(self._allows, range(len(dynamics.steps)))]
            )
            every = self.listing(lib.BITSETS_EMIT, False)
            counts = self._world.unmet(*goal_prefixes)
            unmet = nodes.each([self._joiner.body(body, set(), self._add) for body in counts])
        done = self._holds(dynamics.done, set())
        for fluent in dynamics.before_chance:
            is_there = (RelationAtom(fluent, tuple(range(-2, -2 - fluent.arity, -1))),)
            done = nodes.branch(self._joiner.test(is_there, set()), GIVE_UP, done)
        reward = nodes.new_registers()
        steps = [self._step(body, reward) for body in dynamics.steps]
        lost = self._holds(dynamics.lost, set())
        return Entries(steps, reward, lost, done, choose, unmet, every), ranking

    def _allows(self, kind: int) -> int:
        is_banned = self._holds(self._dynamics.bans[kind], {*ACTION})
        return self.nodes.branch(
            is_banned, FAIL, self._holds(self._world.is_action(kind), {*ACTION})
        )

    def _holds(self, check: Check | bool, bound: Bound) -> int:
        if isinstance(check, Check):
            return self._joiner.check(check, bound)
        return ACCEPT if check else FAIL

    def _step(self, body: Body | None, reward: int) -> int:
        nodes, joiner = self.nodes, self._joiner

        def queue(result: Result, bound: Bound) -> int:
            return joiner.queue(result.tag.relation, result.slots, result.tag.is_added)

        def finish(result: Result, bound: Bound) -> int:
            effects = [joiner.body(part, bound, queue) for part in result.parts]
            return nodes.each(effects, nodes.copy(reward, joiner.register(result.slots[0]), ACCEPT))

        return joiner.body(body, {*ACTION}, finish) if body else FAIL

    # Finding the best action by queries

    def _plan_searches(self, limit: int) -> list[_LeafQuery] | None:
        """The queries, the best first; or None if the actions must be listed."""
        try:
            ways = alternatives(self._dynamics.actions) if self._dynamics.actions else []
        except UnsupportedError:
            return None
        sizes = [
            prod(_count_leaves(tree) + bool(scope.items) for _, scope, tree in own)
            for own in self._trees
        ]
        if not all(map(_is_closed, self._shared)) or sum(sizes[w.result.tag] for w in ways) > limit:
            return None
        leaves = {kind: [*self._leaves_of(kind)] for kind in sorted({w.result.tag for w in ways})}
        searches = [
            _LeafQuery(weight, (*way.items, *self._for_action(conditions, way.result.slots)), way)
            for way in ways
            for weight, conditions in leaves[way.result.tag]
        ]
        return sorted(searches, key=lambda search: search.level)

    def _for_action(self, conditions: Body, arguments: Sequence[Slot]) -> Body:
        self.nodes.effort.spend(sum(1 for _ in every_item(conditions)))
        return renamed(conditions, lambda own: arguments[own] if own in ACTION else own)

    def _leaves_of(self, kind: int) -> Iterator[_LeafPath]:
        parts = [[*_where(self._dynamics.bans[kind], False, [_LeafPath(0, ())])]]
        for text, scope, tree in self._trees[kind]:
            leaves = [*self._leaves(kind, text, tree)]
            if scope.items and not scope.own_variables:
                holds = Check(scope.items, _action_variables(scope.items))
                leaves = [*_where(holds, True, leaves), *_where(holds, False, [_LeafPath(0, ())])]
            parts.append(leaves)
        return _combinations(0, parts)

    def _leaves(self, kind: int, scope: str, node: Node) -> Iterator[_LeafPath]:
        parts = []
        for split in node.splits:
            check = self._world.test(kind, scope, split.test.literals)
            yes, no = (self._leaves(kind, scope, child) for child in (split.yes, split.no))
            parts.append([*_where(check, True, yes), *_where(check, False, no)])
        return _combinations(node.constant, parts)

    def _one_binding_each(self) -> int:
        """A node that accepts, with their variables bound, if the shared scopes hold once each."""
        joiner, then = self._joiner, ACCEPT
        for scope in self._shared:
            atoms = (
                RelationAtom(a.relation, a.arguments, Need.BAG)
                for a in scope.items
                if isinstance(a, RelationAtom)
            )
            count = Aggregate(_COUNT, None, ZERO, tuple(atoms), ())
            is_one = joiner.join([count, same(_COUNT, number_constant(1))], set(), (), (), ACCEPT)
            first = joiner.join(scope.items, set(), scope.own_variables, (), ACCEPT)
            then = self.nodes.branch(is_one, self.nodes.branch(first, then, FAIL), FAIL)
        return then

    def _query(self, search: _LeafQuery, then: int) -> int:
        order = [slot for slot in search.way.key if isinstance(slot, int)]
        wanted = [slot for slot in search.way.result.slots if isinstance(slot, int)]
        bound = {variable for scope in self._shared for variable in scope.own_variables}
        return self._joiner.join(search.items, bound, order, wanted, then)

    def _report(self, operation: int, way: Alternative, then: int, has_key: bool = True) -> int:
        self._joiner.note_computed(way.items)
        key = map(self._joiner.register, way.key if has_key else ())
        operands = [*self._joiner.stored(way.result.slots), *key]
        return self.nodes.on_tuple(operation, way.result.tag, 0, operands, then)

    def _best_first(self, searches: Sequence[_LeafQuery]) -> int:
        """Tries each level in turn, until one of its searches has offered an action."""
        levels: dict[tuple[int, int], list[_LeafQuery]] = defaultdict(list)
        for search in searches:
            levels[search.level].append(search)
        nothing_yet = FAIL
        for level in reversed(levels.values()):
            rivals = FAIL
            for search in reversed(level):
                query = self._query(search, ACCEPT)
                offer = self._report(lib.BITSETS_OFFER, search.way, rivals, len(level) > 1)
                nothing_yet = self.nodes.branch(query, offer, nothing_yet)
                if search is not level[0]:
                    rivals = self.nodes.branch(query, offer, rivals)
        return nothing_yet

    def _every(self, search: _LeafQuery) -> int:
        every = self._query(search, self._report(lib.BITSETS_EMIT, search.way, FAIL))
        return self.nodes.branch(self._query(search, ACCEPT), every, FAIL)

    # Listing the actions

    def listing(self, operation: int, with_values: bool = True) -> int:
        """Offers or emits every action, with its value or else 0 as the total."""
        nodes, joiner = self.nodes, self._joiner

        def value(result: Result, bound: Bound) -> int:
            kind, arguments = result.tag, joiner.stored(result.slots)
            then = nodes.on_tuple(operation, kind, 0, arguments, FAIL)
            sums = [self._scope_sum(kind, *own) for own in self._trees[kind] if with_values]
            start = Instruction(lib.BITSETS_ADD, joiner.register(ZERO), next=nodes.each(sums, then))
            is_banned = self._holds(self._dynamics.bans[kind], {*ACTION})
            then = nodes.branch(is_banned, FAIL, nodes.add(start))
            for register, argument in zip(ACTION, arguments, strict=False):
                then = nodes.copy(register, argument, then)
            return then

        return joiner.body(self._dynamics.actions, set(), value) if self._dynamics.actions else FAIL

    def _scope_sum(self, kind: int, text: str, scope: BoundScope, tree: Node) -> int:
        nodes, joiner, bound = self.nodes, self._joiner, {*ACTION, *scope.own_variables}

        def add_first(result: Result, bound: Bound) -> int:
            return self._add(result, bound, ACCEPT)

        def node_sum(node: Node, then: int) -> int:
            for test, yes, no in ((split.test, split.yes, split.no) for split in node.splits):
                holds = self._holds(self._world.test(kind, text, test.literals), bound)
                then = nodes.branch(holds, node_sum(yes, then), node_sum(no, then))
            for rule in node.rules:
                if rule.factor and (body := self._world.product(kind, rule.weight, rule.factor)):
                    then = nodes.branch(joiner.body(body, bound, add_first), then, then)
            weight = Result((number_constant(node.constant),))
            return self._add(weight, bound, then) if node.constant else then

        return joiner.join(scope.items, {*ACTION}, scope.own_variables, (), node_sum(tree, FAIL))

    def _add(self, result: Result, bound: Bound, then: int = FAIL) -> int:
        register = self._joiner.register(result.slots[0])
        return self.nodes.add(Instruction(lib.BITSETS_ADD, register, 1, next=then))


_COUNT = -2
"""A variable that no clause has."""


def _count_leaves(node: Node) -> int:
    return prod(_count_leaves(split.yes) + _count_leaves(split.no) for split in node.splits)


def _where(check: Check | bool, holds: bool, leaves: Iterable[_LeafPath]) -> Iterator[_LeafPath]:
    """The leaves, for the case that a check holds or that it does not."""
    if isinstance(check, Check):
        condition = Check(check.body, check.inputs, check.holds == holds)
        yield from (_LeafPath(weight, (condition, *conditions)) for weight, conditions in leaves)
    elif check == holds:
        yield from leaves


def _combinations(weight: int, parts: Sequence[Sequence[_LeafPath]]) -> Iterator[_LeafPath]:
    for leaves in product(*parts):
        conditions = tuple(condition for leaf in leaves for condition in leaf.conditions)
        yield _LeafPath(weight + sum(leaf.weight for leaf in leaves), conditions)


def _action_variables(items: Body) -> tuple[int, ...]:
    return tuple(dict.fromkeys(v for item in items for v in variables(item) if v in ACTION))


def _is_closed(scope: BoundScope) -> bool:
    """Whether a scope only looks its own variables up, and so is the same for every action."""
    read = {variable for item in scope.items for variable in variables(item)}
    return read == {*scope.own_variables} and all(
        isinstance(item, RelationAtom) for item in scope.items
    )
