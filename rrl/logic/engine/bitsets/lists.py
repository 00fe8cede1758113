"""Compiles the rules of decision lists, by the quick join of csrc/bitsets/draft.c."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, permutations
from typing import Any, NamedTuple

from rrl.core.decision_lists import (
    IDENTITY,
    Argument,
    Denial,
    ListBody,
    ListLiteral,
    ListRule,
    MoveClause,
    Preference,
    bound_by,
    literals_in,
)
from rrl.core.native import ffi, lib
from rrl.logic.engine.bitsets.formulas import (
    Aggregate,
    Alternative,
    Check,
    Computation,
    IndexedRelation,
    Item,
    RelationAtom,
    UnsupportedError,
    alternatives,
    number_constant,
    same,
    variables,
)
from rrl.logic.engine.bitsets.joining import Joiner
from rrl.logic.engine.bitsets.nodes import ACCEPT, FAIL, Instruction, Nodes
from rrl.logic.engine.bitsets.program import Entries, LiftedProgram
from rrl.logic.engine.bitsets.terms import Indicator, parse_constant
from rrl.logic.engine.bitsets.unfolding import NOTHING
from rrl.logic.engine.bitsets.views import spliced
from rrl.logic.engine.bitsets.world import LiftedWorld

MAX_MOVER_ARGUMENTS = 4
SOURCE, TARGET, MOVER, OWN = 0, 1, 2, 2 + MAX_MOVER_ARGUMENTS
"""The variables for a move's two places, the first for its mover, and the first for the rest."""
_TOO_LARGE = "a rule of its list is too long, or leaves a variable unbound"

RuleRecord = tuple[int, int, int, int]
"""A `bitsets_rule`, less whether it is tied."""


class _Way(NamedTuple):
    """One alternative of action/1: its literals as words, and registers."""

    words: list[int]
    arguments: list[int]
    order: list[int]
    offer: int
    first_free: int


class _MoveGraph(NamedTuple):
    number: int
    place: int


class ListCompiler:
    """Finishes a world's program so that it takes rules on a `vocabulary` of literals.

    Only the predicates and the constants of those literals matter.
    """

    def __init__(
        self,
        world: LiftedWorld,
        nodes: Nodes,
        entries: Entries,
        vocabulary: Iterable[ListLiteral],
        moves: Sequence[MoveClause],
    ) -> None:
        self._world, self._nodes = world, nodes
        self._first = first = nodes.new_registers(lib.BITSETS_MAX_VARIABLES)
        self._relations = {(IDENTITY, 2): lib.BITSETS_IDENTITY}
        self._constants: dict[str, int] = {}
        self._nothing = nodes.constant(NOTHING)
        of_moves = (own for move in moves for own in (move.source, move.target, *move.body))
        for literal in (*vocabulary, *literals_in(of_moves), *(move.action for move in moves)):
            self._declare(literal)
        self._ways: dict[Indicator, list[_Way]] = {kind: [] for kind in world.kinds}
        for way in alternatives(allowed) if (allowed := world.allowed_actions) else ():
            self._ways[world.kinds[way.result.tag]].append(self._way(way))
        emitted = [
            [*range(first + MOVER, first + MOVER + n), first + TARGET] for n in range(OWN - 1)
        ]
        self._emits = [nodes.on_tuple(lib.BITSETS_EMIT, 0, 0, own, FAIL) for own in emitted]
        self._tallies = {
            step: nodes.add(
                Instruction(lib.BITSETS_ADD, nodes.constant(number_constant(step)), abs(step))
            )
            for step in (-1, 0, 1)
        }
        """Nodes that add to the total or, for 0, reset it."""
        self.program = LiftedProgram(nodes, world.background.fluents, world.kinds, entries, first)
        self._moves = moves
        self._graphs: dict[Indicator, _MoveGraph] = {}
        for move in moves:
            graph = self._graphs.setdefault(
                move.source.indicator, _MoveGraph(len(self._graphs), move.place)
            )
            if graph.place != move.place or len(move.mover) > MAX_MOVER_ARGUMENTS:
                raise UnsupportedError(f"the moves of {move.source.name} are too unlike or large")
        self.forget_rules()

    def _declare(self, literal: ListLiteral) -> None:
        for text in (argument for argument in literal.arguments if isinstance(argument, str)):
            self._constants[text] = self._nodes.constant(parse_constant(text))
        if literal.indicator not in (*self._relations, *self._world.kinds):
            relation = self._world.catalogue.relation_of(literal.indicator)
            self._relations[literal.indicator] = self._indexed(relation)

    def _indexed(self, relation: IndexedRelation) -> int:
        """Gives the relation an index for any order of its places; or, if long, for any first."""
        places = [*range(relation.arity)]
        rotations = [places[first:] + places[:first] for first in places]
        for order in permutations(places) if relation.arity <= 3 else rotations:
            for depth in range(relation.arity if relation.arity <= 3 else 1):
                self._nodes.index(relation, order[:depth], order[depth])
        return self._nodes.relation(relation)

    def _way(self, way: Alternative) -> _Way:
        """Atoms become literals. All else is tested by one call, once the atoms have bound it."""
        items, joiner = spliced(way.items), Joiner(self._nodes, None, ())
        bound = [
            *dict.fromkeys(v for i in items if isinstance(i, RelationAtom) for v in variables(i))
        ]
        ordered = [slot for slot in (*way.key, *way.result.slots) if isinstance(slot, int)]
        if not {*ordered} <= {*bound} or OWN + len(bound) > lib.BITSETS_MAX_VARIABLES:
            raise UnsupportedError("an action's arguments are computed, and not found in facts")
        joiner.registers = dict(zip(bound, count(self._first + OWN)))
        words: list[int] = []
        rest: list[Item] = []
        for item in items:
            is_denial = isinstance(item, Check) and not item.holds and len(item.body) == 1
            atom = item.body[0] if isinstance(item, Check) and is_denial else item
            if isinstance(atom, RelationAtom) and {*variables(atom)} <= {*bound}:
                registers = [*map(joiner.register, atom.arguments)]
                words += self._indexed(atom.relation), not is_denial, len(registers), *registers
            else:
                rest += self._as_test(item, bound)
        if rest:
            read = [*{joiner.registers[v]: 0 for i in rest for v in variables(i) if v in bound}]
            test = joiner.join(rest, {*bound}, (), (), ACCEPT)
            words += lib.BITSETS_CALL, True, 1 + len(read), test, *read
        arguments = joiner.stored(way.result.slots)
        operands = [*arguments, *map(joiner.register, way.key)]
        offer = self._nodes.on_tuple(lib.BITSETS_OFFER, way.result.tag, 0, operands, FAIL)
        order = [*map(joiner.register, dict.fromkeys(ordered))]
        return _Way(words, arguments, order, offer, self._first + OWN + len(bound))

    def _as_test(self, item: Item, bound: Sequence[int]) -> Iterator[Item]:
        """A computed value that an atom has bound already is compared, and not assigned."""
        if isinstance(item, Computation | Aggregate) and item.target in bound:
            fresh = self._world.catalogue.new_variable()
            yield from (replace(item, target=fresh), same(fresh, item.target))
        else:
            yield item

    # Writing rules

    def forget_rules(self) -> None:
        """Frees the nodes of all rules so far, whose records then mean nothing."""
        lib.bitsets_draft_reset(self.program.draft)
        self._graph_records = ffi.new("bitsets_graph[]", [*map(self._graph, self._graphs)])

    def new_list(self, records: Sequence[tuple[int, ...]]) -> tuple[Any, Any]:
        """A `bitsets_list`, and the array of its rules, which must be kept as long."""
        rules = ffi.new("bitsets_rule[]", records)
        sizes = len(records), len(self._graphs), self._first
        return ffi.new("bitsets_list *", (rules, self._graph_records, *sizes)), rules

    def record(self, rule: ListRule) -> RuleRecord:
        if rule.preference:
            return -1, self._preferred(rule, rule.preference), FAIL, FAIL
        if not rule.approaches:
            return -1, self._offers(rule.head, rule.body, {}, [], 0), FAIL, FAIL
        if not (graph := self._graphs.get(rule.head.indicator)):
            raise UnsupportedError(f"no move changes {rule.head.name}")
        position, mover = self._position(rule.head.indicator, TARGET)
        is_target = self._test(rule.head, position, rule.body, mover | 1 << TARGET)
        # The other two tests only spare a search, so they drop what they cannot bind.
        unbound = {*rule.head.variables} - bound_by(rule.body)
        body = tuple(item for item in rule.body if unbound.isdisjoint(item.variables))
        source, _ = self._position(rule.head.indicator, SOURCE)
        extra = [self._relations[rule.head.indicator], True, len(source), *source]
        if rule.head.arguments[graph.place] not in unbound:
            extra += lib.BITSETS_IDENTITY, False, 2, self._first + SOURCE, self._first + TARGET
        anyone, given_one = (
            self._test(rule.head, position, body, own, extra) for own in (0, mover)
        )
        return graph.number, anyone, given_one, is_target

    def query(self, body: ListBody) -> int:
        """A node that accepts if the body has a solution."""
        return self._test(ListLiteral("", ()), [], body, 0)

    def _position(self, indicator: Indicator, place: int) -> tuple[list[int], int]:
        """The registers of a fact that a graph is about, and the mask of its mover's."""
        registers = [*range(self._first + MOVER, self._first + MOVER + indicator[1] - 1)]
        registers.insert(self._graphs[indicator].place, self._first + place)
        return registers, (1 << indicator[1] - 1) - 1 << MOVER

    def _graph(self, indicator: Indicator) -> tuple[int, int, int, int]:
        (source, mover), (target, _) = (self._position(indicator, own) for own in (SOURCE, TARGET))
        every = [self._relations[indicator], True, len(target), *target]
        positions = self._join(every, 0, target, self._emits[len(target) - 1])
        edges, step, given = FAIL, FAIL, mover | 1 << SOURCE
        for move in (own for own in self._moves if own.source.indicator == indicator):
            registers: dict[int, int] = {}
            places = self._matched(move.source.arguments, source, registers)
            places += self._matched(move.target.arguments, target, registers)
            words = places + self._words(move.body, dict(registers), self._first + OWN)
            edge = self._join(words, given, [self._first + TARGET], self._emits[0])
            edges = self._checked(lib.bitsets_draft_either(self.program.draft, edge, edges))
            step = self._offers(
                move.action, move.body, registers, places, given | 1 << TARGET, step
            )
        return len(target) - 1, positions, edges, step

    def _offers(
        self,
        action: ListLiteral,
        body: ListBody,
        known: dict[int, int],
        extra: list[int],
        given: int,
        rest: int = FAIL,
    ) -> int:
        """A node that offers the first such action of each way, and then goes on to `rest`."""
        for way in self._ways[action.indicator]:
            registers = dict(known)
            words = way.words + extra + self._matched(action.arguments, way.arguments, registers)
            words += self._words(body, registers, way.first_free)
            query = self._join(words, given, way.order, ACCEPT)
            rest = self._checked(
                lib.bitsets_draft_first(self.program.draft, query, way.offer, rest)
            )
        return rest

    def _preferred(self, rule: ListRule, preference: Preference) -> int:
        """A node that offers the first action for each subject, with its count as the total."""
        draft, rest = self.program.draft, FAIL
        for way in self._ways[rule.head.indicator]:
            registers: dict[int, int] = {}
            words = way.words + self._matched(rule.head.arguments, way.arguments, registers)
            words += self._words(rule.body, registers, way.first_free)
            subject = registers[preference.subject]
            given = 1 << subject - self._first if subject in way.order else 0
            own = {preference.subject: subject}
            counted = self._words(
                preference.literals, own, max(way.first_free, *(r + 1 for r in registers.values()))
            )
            order = [own[v] for v in sorted(bound_by(preference.literals) - {preference.subject})]
            count = self._join(
                counted, given, order, self._tallies[1 if preference.is_most else -1]
            )
            offer = lib.bitsets_draft_either(
                draft, self._tallies[0], lib.bitsets_draft_either(draft, count, way.offer)
            )
            first = lib.bitsets_draft_first(
                draft, self._join(words, given, way.order, ACCEPT), offer, FAIL
            )
            rest = self._checked(
                lib.bitsets_draft_either(
                    draft, self._join(words, 0, [subject] * bool(given), first), rest
                )
            )
        return rest

    def _test(
        self,
        head: ListLiteral,
        places: list[int],
        body: ListBody,
        given: int,
        extra: Sequence[int] = (),
    ) -> int:
        registers: dict[int, int] = {}
        words = self._matched(head.arguments, places, registers)
        words += self._words(body, registers, self._first + OWN)
        return self._join([*words, *extra], given, [], ACCEPT)

    def _matched(
        self, arguments: Sequence[Argument], places: Sequence[int], registers: dict[int, int]
    ) -> list[int]:
        """Gives new variables the registers in `places`, and returns identities for the rest."""
        words: list[int] = []
        for argument, place in zip(arguments, places, strict=True):
            if isinstance(argument, str):
                own = self._constants[argument]
            else:
                own = registers.setdefault(argument, place)
            if own != place:
                words += lib.BITSETS_IDENTITY, True, 2, own, place
        return words

    def _words(self, body: ListBody, registers: dict[int, int], free: int) -> list[int]:
        words: list[int] = []
        for item in body:
            if isinstance(item, Denial):
                words += lib.BITSETS_DENIAL, False, len(item.literals)
            for name, arguments, holds in item.literals if isinstance(item, Denial) else (item,):
                words += self._relations[name, len(arguments)], holds, len(arguments) or 1
                for argument in arguments:
                    if isinstance(argument, str):
                        words.append(self._constants[argument])
                        continue
                    if argument not in registers:
                        registers[argument], free = free, free + 1
                    words.append(registers[argument])
                if not arguments:
                    words.append(self._nothing)
        if free > self._first + lib.BITSETS_MAX_VARIABLES:
            raise UnsupportedError(_TOO_LARGE)
        return words

    def _join(self, words: list[int], given: int, order: list[int], then: int) -> int:
        draft = self.program.draft
        return self._checked(
            lib.bitsets_draft_join(draft, words, len(words), given, order, len(order), then)
        )

    @staticmethod
    def _checked(node: int) -> int:
        if node < 0:
            raise UnsupportedError(_TOO_LARGE)
        return node
