"""Completes a program with the code that keeps its relations up to date, and hands it to C."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from rrl.core.native import ffi, lib, pointer
from rrl.logic.engine.bitsets.formulas import (
    Body,
    Conjunction,
    Constant,
    IndexedRelation,
    RelationAtom,
    Slot,
    UnsupportedError,
    same,
    variables,
)
from rrl.logic.engine.bitsets.joining import Joiner
from rrl.logic.engine.bitsets.nodes import FAIL, Nodes
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.engine.bitsets.views import atoms_in, guard_of


class Entries(NamedTuple):
    """The nodes and the register that `bitsets_program` names. `steps` has one for each kind."""

    steps: Sequence[int]
    reward: int = 0
    lost: int = FAIL
    done: int = FAIL
    choose: int = FAIL
    unmet: int = FAIL
    listing: int = FAIL


class _Upkeep:
    """Writes the triggers of views and fixpoints, which run on each tuple that changes."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self.triggers: dict[IndexedRelation, list[int]] = defaultdict(list)
        self.starts: dict[IndexedRelation, list[int]] = defaultdict(list)
        self._arguments: dict[IndexedRelation, int] = {}
        finished: set[IndexedRelation] = set()
        while waiting := [relation for relation in nodes.relations if relation not in finished]:
            finished.update(waiting)
            for relation in waiting:
                for other in _sources(relation):
                    nodes.relation(other)
                if relation.kind == lib.BITSETS_FIXPOINT:
                    self._derive(relation)
                elif relation.kind == lib.BITSETS_STORED and relation.rules:
                    self._maintain(relation)

    def arguments(self, relation: IndexedRelation) -> int:
        """The first of the registers in which a trigger finds the tuple."""
        if relation not in self._arguments:
            self._arguments[relation] = self._nodes.new_registers(relation.arity)
        return self._arguments[relation]

    def _given(self, relation: IndexedRelation, joiner: Joiner) -> list[int]:
        """Variables that hold a trigger's tuple. They are negative, unlike a clause's."""
        given = [-2 - place for place in range(relation.arity)]
        first = self.arguments(relation)
        joiner.registers |= {variable: first + place for place, variable in enumerate(given)}
        return given

    def _derive(self, relation: IndexedRelation) -> None:
        """A rule that calls its own fixpoint runs on each new tuple of it, and any other once."""
        for head, items in relation.rules:
            calls = [
                (place, item)
                for place, item in enumerate(items)
                if isinstance(item, RelationAtom) and item.relation in relation.group
            ]
            for place, atom in calls:
                joiner = Joiner(self._nodes, None, ())
                given = self._given(atom.relation, joiner)
                rest = (*map(same, atom.arguments, given), *items[:place], *items[place + 1 :])
                self.triggers[atom.relation].append(_queue(joiner, relation, head, rest, given))
            if not calls:
                joiner = Joiner(self._nodes, None, ())
                self.starts[relation.group[0]].append(_queue(joiner, relation, head, items, ()))

    def _maintain(self, view: IndexedRelation) -> None:
        nodes, tester, head = self._nodes, Joiner(self._nodes, None, ()), range(view.arity)
        registers = [*map(tester.register, head)]
        holds = nodes.each([tester.test(rule.items, {*head}) for rule in view.rules])
        put, take_out = (
            nodes.on_tuple(lib.BITSETS_PUT, nodes.relation(view), flag, registers, FAIL)
            for flag in (1, 0)
        )
        retest = nodes.branch(holds, put, take_out)
        for rule in view.rules:
            for atom in atoms_in(rule.items):
                joiner = Joiner(nodes, None, ())
                joiner.registers |= dict(zip(head, registers, strict=True))
                given = self._given(atom.relation, joiner)
                affected = joiner.join(_affected(rule, atom, given), {*given}, (), head, retest)
                self.triggers[atom.relation].append(affected)


def _affected(rule: Conjunction, atom: RelationAtom, given: Sequence[int]) -> Body:
    """Binds a view's head to each tuple that a change of `atom`, to `given`, may affect."""
    guard = guard_of(rule)
    assert guard
    pairs = zip(atom.arguments, given, strict=True)
    shared: dict[Slot, Slot] = {old: new for old, new in pairs if old in variables(guard)}
    copies = tuple(same(variable, shared[variable]) for variable in rule.head if variable in shared)
    if atom is guard:
        return copies
    return RelationAtom(
        guard.relation, tuple(shared.get(slot, slot) for slot in guard.arguments)
    ), *copies


def _queue(
    joiner: Joiner,
    relation: IndexedRelation,
    head: Sequence[Slot],
    items: Body,
    given: Sequence[int],
) -> int:
    joiner.note_computed(items)
    wanted = [slot for slot in head if isinstance(slot, int)]
    return joiner.join(items, {*given}, (), wanted, joiner.queue(relation, head))


def _sources(relation: IndexedRelation) -> Iterator[IndexedRelation]:
    """The relations that this one is made from."""
    if relation.edges:
        yield from filter(None, (relation.edges, relation.seeds))
    else:
        yield from relation.group
        yield from (atom.relation for rule in relation.rules for atom in atoms_in(rule.items))


def _inputs(relation: IndexedRelation) -> set[IndexedRelation]:
    """The stored relations and other fixpoints that decide a fixpoint."""
    read = {source for member in relation.group for source in _sources(member)} - {*relation.group}
    return {own for source in read for own in (_sources(source) if source.edges else [source])}


def _readers(relations: Sequence[IndexedRelation]) -> dict[IndexedRelation, list[IndexedRelation]]:
    """For each stored relation, the computed ones that go stale when it changes."""
    readers: dict[IndexedRelation, list[IndexedRelation]] = defaultdict(list)
    for reader in relations:
        if reader.kind != lib.BITSETS_STORED and reader.group[0] is reader:
            reached, waiting = {reader}, [reader]
            while waiting:
                for source in {*_sources(waiting.pop())} - reached:
                    reached.add(source)
                    if source.kind == lib.BITSETS_STORED:
                        readers[source].append(reader)
                    else:
                        waiting.append(source)
    return readers


class LiftedProgram:
    """A verified `bitsets_program`, in `handle`, and the constants that a state must give it.

    Given the register of a `bitsets_draft`'s first variable, the program is that of `draft`.
    """

    def __init__(
        self,
        nodes: Nodes,
        fluents: Sequence[Indicator],
        kinds: Sequence[Indicator],
        entries: Entries,
        first_variable: int | None = None,
    ) -> None:
        upkeep = _Upkeep(nodes)
        self.fluents, self.kinds = fluents, kinds
        followed = {number: _followed(nodes, *own) for number, own in enumerate([*nodes.indexes])}
        # C wants each relation's indexes side by side.
        order = sorted(
            range(len(nodes.indexes)), key=lambda n: nodes.relations[nodes.indexes[n][0]]
        )
        moved = {-1: -1} | {old: new for new, old in enumerate(order)}
        indexes = [
            (nodes.relations[relation], nodes.word_run(places), *map(moved.__getitem__, sources))
            for old in order
            for relation, places, sources in [(*nodes.indexes[old], followed.get(old, (-1, -1)))]
        ]
        tables: dict[str, Sequence[Sequence[int]]] = {
            "relations": _relation_records(nodes, upkeep, [index[0] for index in indexes]),
            "indexes": indexes,
            "lookups": [(moved[index], depth, keys) for index, depth, keys in nodes.lookups],
            "kinds": [(arity, step) for (_, arity), step in zip(kinds, entries.steps, strict=True)],
            "nodes": nodes.nodes,
        }
        self._arrays: dict[str, Any] = {
            "words": pointer(np.array(nodes.words, np.int32), "int32_t")
        }
        fields = {"word_count": len(nodes.words), "registers": nodes.registers}
        for name, records in tables.items():
            singular = name.removesuffix("es" if name == "indexes" else "s")
            words = np.fromiter(chain.from_iterable(records), np.int32)
            self._arrays[name] = pointer(words, f"bitsets_{singular}")
            fields[f"{singular}_count"] = len(records)
        fields |= dict(zip(entries._fields[1:], entries[1:], strict=True), fluents=len(fluents))
        self.handle = ffi.new("bitsets_program *", self._arrays | fields)
        if not lib.bitsets_verify(self.handle):
            raise UnsupportedError("its goals nest too deeply, or have too many variables")
        if first_variable is not None:
            self._base = self.handle
            if not (draft := lib.bitsets_draft_new(self._base, first_variable)):
                raise MemoryError
            self.draft = ffi.gc(draft, lib.bitsets_draft_free)
            self.handle = lib.bitsets_draft_program(draft)
        self.constants, self.stores_computed_numbers = (
            nodes.constants,
            nodes.stores_computed_numbers,
        )
        self.objects = frozenset(
            constant.text
            for constant in nodes.constants
            if isinstance(constant, Constant)
            if constant.number is None or constant in nodes.stored_numbers
        )
        """The texts of the constants that must be among a state's objects."""


def _followed(nodes: Nodes, relation: IndexedRelation, places: Sequence[int]) -> tuple[int, int]:
    """The indexes of the edges and the seeds that an index of a closure or a reach follows."""
    if not relation.edges:
        return -1, -1
    edges = nodes.index(relation.edges, [int(relation.backwards) if relation.seeds else places[0]])
    return edges, nodes.index(relation.seeds, []) if relation.seeds else -1


def _relation_records(nodes: Nodes, upkeep: _Upkeep, owners: list[int]) -> list[tuple[int, ...]]:
    """Each relation's `bitsets_relation`. `owners` has the relation of each index."""
    readers, numbers = _readers([*nodes.relations]), nodes.relations
    return [
        (
            *(relation.kind, relation.arity, owners.index(number), owners.count(number)),
            nodes.each([*dict.fromkeys(upkeep.triggers[relation])]),
            upkeep.arguments(relation),
            *(nodes.word_run(numbers[own] for own in readers[relation]), len(readers[relation])),
            numbers[relation.group[0]] if relation.group else number,
            nodes.each(upkeep.starts[relation]),
            *(nodes.word_run(inputs), len(inputs)),
        )
        for relation, number in numbers.items()
        for inputs in [sorted(numbers[own] for own in _inputs(relation))]
    ]
