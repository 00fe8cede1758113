"""The relations that a theory's predicates become: facts, tables, closures and fixpoints."""

from collections.abc import Sequence
from itertools import count

from rrl.core.native import lib
from rrl.logic.engine.bitsets.bindings import Bindings
from rrl.logic.engine.bitsets.formulas import (
    Body,
    Conjunction,
    Effort,
    IndexedRelation,
    Need,
    RelationAtom,
    Result,
    UnsupportedError,
    alternatives,
    number_constant,
)
from rrl.logic.engine.bitsets.terms import (
    Background,
    Indicator,
    Names,
    Tree,
    WrittenClause,
    from_data,
    name_and_arguments,
)
from rrl.logic.engine.bitsets.unfolding import ACTION, NOTHING, Unfolder
from rrl.logic.engine.bitsets.views import Views

MAX_UNFOLDED_FACTS = 8
"""A call that may match more clauses than this, all of them ground facts, reads a table."""
_ALWAYS_UNFOLDED = ("action", 1), ("param", 2)


class Catalogue:
    """Makes each relation of a theory when it is first called. Programs share them."""

    def __init__(self, background: Background, max_unfolded_facts: int) -> None:
        self._max_unfolded_facts = max_unfolded_facts
        self.background, self.views = background, Views()
        self.fluents = {indicator: _relation(indicator) for indicator in background.fluents}
        self.indicators = {relation: indicator for indicator, relation in self.fluents.items()}
        """The predicate of each relation that a goal may be unfolded into."""
        self._wholes: dict[Indicator, IndexedRelation] = {}
        self.effort: Effort | None = None
        """That of the program which is being compiled, if it has a limit."""
        self._fresh = count(len(ACTION))
        self._derived: dict[Indicator, IndexedRelation] = {}
        self._tables: dict[tuple[Indicator, bool], IndexedRelation] = {}
        self._unfinished: list[Sequence[IndexedRelation]] = []

    def unfolder(self, action: Tree | None = None) -> Unfolder:
        return Unfolder(self, self._fresh, action)

    def new_variable(self) -> int:
        return next(self._fresh)

    def is_being_defined(self, relation: IndexedRelation) -> bool:
        return bool(self._unfinished) and relation in self._unfinished[-1]

    def relation_of(self, indicator: Indicator) -> IndexedRelation:
        """A relation with all of a predicate's solutions: a view if it can be one."""
        if indicator in self.fluents:
            return self.fluents[indicator]
        if indicator not in self.background.defined:
            raise UnsupportedError(f"it calls {indicator[0]}/{indicator[1]}")
        if indicator not in self._wholes:
            relation = self._derived.get(indicator) or self._define(indicator)
            self._wholes[indicator] = (
                relation.rules and self.views.view(relation.rules)
            ) or relation
        return self._wholes[indicator]

    def relation_for(
        self, indicator: Indicator, need: Need, clauses: int
    ) -> tuple[IndexedRelation, bool] | None:
        """The relation to read, and whether its first place is its clauses' rank.

        It is None if the call is to be unfolded into the `clauses` that it may match.
        """
        if indicator in self.fluents:
            if need is Need.SEQUENCE and not self.background.is_prolog_world:
                raise UnsupportedError("it depends on the order of a Python world's facts")
            return self.fluents[indicator], False
        written, is_tabled, reached, _ = self.background.definition(indicator)
        name, is_recursive = f"{indicator[0]}/{indicator[1]}", indicator in reached
        if is_tabled and need is Need.SEQUENCE:
            raise UnsupportedError(f"it depends on the order of the tabled {name}'s answers")
        if is_recursive and need is not Need.SET and not is_tabled:
            raise UnsupportedError(f"it counts or orders the solutions of the recursive {name}")
        if is_recursive or (is_tabled and need is Need.BAG):
            return self._derived.get(indicator) or self._define(indicator), False
        is_long = clauses > self._max_unfolded_facts and indicator not in _ALWAYS_UNFOLDED
        if is_long and all(own.is_ground_fact for own in written):
            is_ranked = need is not Need.SET
            return self._table(indicator, written, is_ranked), is_ranked
        return None

    def _table(
        self, indicator: Indicator, clauses: Sequence[WrittenClause], is_ranked: bool
    ) -> IndexedRelation:
        if (indicator, is_ranked) not in self._tables:
            table = _relation((indicator[0], indicator[1] + is_ranked), lib.BITSETS_FIXPOINT)
            table.group, rules, self.indicators[table] = [table], [], indicator
            for rank, clause in enumerate(clauses):
                _, arguments = name_and_arguments(from_data(clause.head, {}))
                slots = map(self.unfolder().bindings().slot, arguments)
                head = (*[number_constant(rank)] * is_ranked, *slots)
                rules.append(Conjunction(head or (NOTHING,), ()))
            table.rules, self._tables[indicator, is_ranked] = rules, table
        return self._tables[indicator, is_ranked]

    def _define(self, indicator: Indicator) -> IndexedRelation:
        """Defines a predicate, and those that are recursive with it, as a least fixpoint."""
        definition = self.background.definition
        called = definition(indicator).reached & self.background.defined
        others = [p for p in called if indicator in definition(p).reached]
        group = {p: _relation(p, lib.BITSETS_FIXPOINT) for p in sorted({indicator, *others})}
        self._derived |= group
        self.indicators |= {relation: predicate for predicate, relation in group.items()}
        self._unfinished.append([*group.values()])
        try:
            for predicate, relation in group.items():
                clauses, is_tabled, _, _ = definition(predicate)
                relation.group = self._unfinished[-1]
                relation.rules = [rule for clause in clauses for rule in self._rules(clause)]
                # Prolog would not end, and says so.
                if not is_tabled and any(_starts_with(r.items, relation) for r in relation.rules):
                    raise UnsupportedError(f"{relation.name} is left recursive, and not tabled")
        except BaseException:
            for predicate in group:
                del self._derived[predicate]
            raise
        finally:
            self._unfinished.pop()
        if len(group) == 1:
            self._specialise(group[indicator])
        return group[indicator]

    def _rules(self, clause: WrittenClause) -> list[Conjunction]:
        names: Names = {}
        _, head = name_and_arguments(from_data(clause.head, names))

        def finish(solution: Bindings) -> Body:
            if any(solution.unknowns(head)):
                raise UnsupportedError(f"the clause at {clause.place} does not bind its head")
            return (Result(tuple(map(solution.slot, head)) or (NOTHING,)),)

        unfolder = Unfolder(self, self._fresh, None, bottom_up=True)
        goal = from_data(clause.body, names)
        body = unfolder.body(goal, Need.SET, head, finish, place=clause.place)
        return [Conjunction(a.result.slots, a.items) for a in alternatives(body)] if body else []

    def _specialise(self, relation: IndexedRelation) -> None:
        """Recognises a transitive closure, or the set that edges lead to from some seeds."""
        recursive = [rule for rule in relation.rules if _calls(rule.items, relation)]
        bases = [rule for rule in relation.rules if rule not in recursive]
        if len(recursive) != 1 or not bases:
            return
        (head, items), atoms = recursive[0], _plain_atoms(recursive[0])
        links = [atom for atom in atoms if atom.relation is not relation]
        if len(items) != 2 or len(atoms) != 2 or len({*head}) != len(head):
            return
        if relation.arity == 1 and links and _is_edges(links[0].relation):
            [link], [own] = links, [atom.arguments for atom in atoms if atom not in links]
            is_joined = {*link.arguments} == {*head, *own} and head != own
            if is_joined and (seeds := self.views.view(bases)):
                relation.kind, relation.edges = lib.BITSETS_REACH, link.relation
                relation.seeds, relation.backwards = seeds, link.arguments[:1] == head
        elif relation.arity == 2 and len(bases) == len(bases[0].items) == 1:
            edges = [
                atom.relation for atom in _plain_atoms(bases[0]) if atom.arguments == bases[0].head
            ]
            if (
                not edges
                or not _is_edges(edges[0])
                or any(a.relation is not edges[0] for a in links)
            ):
                return
            middles = {slot for atom in atoms for slot in atom.arguments} - {*head}
            paths = [{(head[0], middle), (middle, head[1])} for middle in middles]
            if paths == [{atom.arguments for atom in atoms}]:
                relation.kind, relation.edges = lib.BITSETS_CLOSURE, edges[0]


def _relation(indicator: Indicator, kind: int = lib.BITSETS_STORED) -> IndexedRelation:
    name, arity = indicator
    if arity > lib.BITSETS_MAX_ARITY:
        raise UnsupportedError(f"{name}/{arity} has more than {lib.BITSETS_MAX_ARITY} arguments")
    return IndexedRelation(f"{name}/{arity}", max(arity, 1), kind)


def _is_edges(relation: IndexedRelation) -> bool:
    return relation.kind == lib.BITSETS_STORED and relation.arity == 2


def _plain_atoms(rule: Conjunction) -> list[RelationAtom]:
    """The rule's atoms whose arguments are distinct variables."""
    return [
        item
        for item in rule.items
        if isinstance(item, RelationAtom)
        if len({slot for slot in item.arguments if isinstance(slot, int)}) == len(item.arguments)
    ]


def _calls(items: Body, relation: IndexedRelation) -> bool:
    return any(isinstance(item, RelationAtom) and item.relation is relation for item in items)


def _starts_with(items: Body, relation: IndexedRelation) -> bool:
    return _calls(items[:1], relation)
