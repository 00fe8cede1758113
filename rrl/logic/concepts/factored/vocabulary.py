"""The predicates, relations and graphs that a factored world's concepts are built from."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations, pairwise
from typing import Any, NamedTuple

from rrl.logic.concepts.factored.terms import (
    Along,
    BaseConcept,
    Equals,
    GoalWriter,
    Projection,
    Reach,
    Relation,
    Scope,
    StaticGraph,
    Types,
    ends_of,
)
from rrl.logic.swipl.prolog import Term, atom, compound, literal
from rrl.logic.swipl.templates import instantiate
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.world import State

MAX_STATES, MAX_CONSTANTS, MAX_ARITY_OF_RELATION = 24, 8, 4
EFFECTS = ("changes", "raises", "lowers", "shifts")
_NAMES = (
    *EFFECTS,
    *("expected", "next", "candidate", "futile", "brings", "touches", "waiting", "picked"),
    *("likely", "distances", "layers", "edge"),
)
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?")


class Surveyed(NamedTuple):
    """A predicate as vocabulary/3 of prolog/concepts/factored/vocabulary.pl describes it."""

    name: str
    arity: int
    role: str
    marks: list[str]
    declared_types: list[str]
    solutions: list[list[list[str]]]

    @property
    def tuples(self) -> list[list[str]]:
        return [*chain.from_iterable(self.solutions)]

    @property
    def has_repeats(self) -> bool:
        return any(len({*map(tuple, rows)}) < len(rows) for rows in self.solutions)

    def is_numeric(self, named_by_actions: set[str]) -> bool:
        """Whether its last argument is a quantity, which the others decide."""
        if not self.arity or self.role == "action":
            return False
        if self.declared_types and "valued" in self.marks:
            return self.declared_types[-1] == "number"
        values = {row[-1] for row in self.tuples}
        if not values or not all(map(_NUMBER.fullmatch, values)):
            return False
        if "valued" in self.marks or self.role == "drawn":
            return "valued" in self.marks
        is_function = all(len({(*r[:-1],) for r in rows}) == len(rows) for rows in self.solutions)
        return is_function and (self.arity > 1 or not values <= named_by_actions)


class FactoredVocabulary:
    """What a world with holds_next/2 can say about its objects, judging by some of its states."""

    def __init__(self, theory: Theory, states: Sequence[State]) -> None:
        world, chosen = theory.world, states[:: -(-len(states) // MAX_STATES)]
        pairs = (f"[{','.join(world.facts(s))}]-[{','.join(world.actions(s))}]" for s in chosen)
        rows, constants, taken = theory.call(
            "concepts/factored/vocabulary", "vocabulary", f"[{','.join(pairs)}]"
        )
        surveyed = [Surveyed(*row) for row in rows]
        self._taken, self._constants = set(taken), set(constants)
        self.names = {name: self._fresh(name) for name in _NAMES}
        """The name in Prolog of each predicate of effects.pl and search.pl."""
        named = {text for s in surveyed if s.role == "action" for row in s.tuples for text in row}
        numeric = {s[:2] for s in surveyed if s.is_numeric(named)}
        types = _argument_types(surveyed, numeric)
        self.predicates: list[BaseConcept] = []
        self.actions: dict[tuple[str, int], Scope] = {}
        self.fluents: dict[tuple[str, int], Scope] = {("reward", 0): self._effect("reward", ())}
        """By the name and the number of objects in its facts, each fluent that may be affected."""
        self.constants: list[Equals] = []
        self._samples: dict[BaseConcept, list[list[list[str]]]] = {}
        drawn = [(Term(atom(s.name)), s.arity) for s in surveyed if s[:2] in numeric]
        copied, self.has_futile_actions = theory.call(
            "concepts/factored/hypotheticals",
            "copied_clauses",
            compound("names", *self._names_of_copies()),
            [Term(f"({name})/{arity}") for name, arity in drawn],
        )
        self._add_constants(surveyed, types)
        for entry in surveyed:
            self._add(entry, types[entry[:2]], entry[:2] in numeric, ("chosen", 1) in world.fluents)
        self.places = [*self._places()]
        """The pairs of types that are coordinates, and so mean little apart."""
        self.relations: list[Relation] = [*self._cuts()]
        self.graphs: list[StaticGraph] = []
        for signature in self.signatures():
            if not self.is_partial(signature):
                self._add_graphs(signature)
        self.relations = [r for r in self.relations if not any(map(self.is_partial, ends_of(r)))]
        self.source = Source("the world's effects", "\n".join([copied, *self._definitions(), ""]))

    def _fresh(self, name: str) -> str:
        while name in self._taken:
            name += "_too"
        self._taken.add(name)
        return name

    def _names_of_copies(self) -> Iterator[Term]:
        for name in ("brings", "touches", "waiting", "picked", "likely"):
            yield Term(self.names[name])
        yield Term("'_if_picked'")

    def _effect(self, name: str, types: Types) -> Scope:
        return Scope("changes", _template(name, len(types)), types, self.names["changes"])

    def _add_constants(self, surveyed: Sequence[Surveyed], types: dict[Any, Types]) -> None:
        """The objects that the world's clauses name are the same in every instance."""
        members = defaultdict[str, set[str]](set)
        for entry in surveyed:
            for row in entry.tuples:
                for kind, text in zip(types[entry[:2]], row, strict=False):
                    members[kind].add(text)
        for kind, objects in members.items():
            if 1 < len(objects) <= MAX_CONSTANTS:
                named = sorted(objects & self._constants)
                self.constants += [Equals(text, (kind,)) for text in named]
        self._members = members

    def _add(self, entry: Surveyed, types: Types, is_numeric: bool, is_concurrent: bool) -> None:
        template = _template(entry.name, entry.arity)
        if entry.role == "action":
            self.actions[entry.name, entry.arity] = Scope("action", template, types)
            if is_concurrent and entry.name != "noop":
                self.predicates.append(BaseConcept(f"chosen({template})", types))
            return
        is_static = "changing" not in entry.marks
        is_constant = all(rows == entry.solutions[0] for rows in entry.solutions)
        if entry.name == "chosen" or (is_static and not types):
            return
        if entry.role == "helper" and (not entry.tuples or (is_constant and not types)):
            return
        has_repeats = entry.role == "helper" and (is_numeric or entry.has_repeats)
        predicate = BaseConcept(template, types, is_numeric, is_static, None, has_repeats)
        self.predicates.append(predicate)
        self._samples[predicate] = entry.solutions
        if entry.role == "drawn":
            effect = self.fluents[entry.name, len(types)] = self._effect(entry.name, types)
            if types or not is_numeric:
                goal = f"{self.names['next']}({effect.template}, {{}})"
                self.predicates.append(BaseConcept(goal, types, True, False, predicate))

    def is_type(self, predicate: BaseConcept) -> bool:
        """Whether it only lists the objects of a type, and so tells none of them apart."""
        if predicate.is_numeric or not predicate.is_static or len(predicate.types) != 1:
            return False
        listed = {row[0] for rows in self._samples[predicate] for row in rows}
        return listed == self._members[predicate.types[0]] and all(self._samples[predicate])

    def _places(self) -> Iterator[Types]:
        """A static fact has both coordinates, and no action or changing fact has only one."""
        static = [p.types for p in self.predicates if p.is_static]
        others = [p.types for p in self.predicates if not p.is_static]
        others += [scope.types for scope in self.actions.values()]
        for x, y in dict.fromkeys(pair for types in static for pair in pairwise(types)):
            is_used = any(x in types for types in others)
            if x != y and is_used and all((x in types) == (y in types) for types in others):
                yield x, y

    def is_partial(self, types: Types) -> bool:
        """Whether such a tuple has one coordinate of a place without the other."""
        return any(types.count(x) != types.count(y) for x, y in self.places)

    def signatures(self) -> list[Types]:
        """The types of the tuples that some predicate, action or relation is about."""
        ends = (types for relation in self.relations for types in ends_of(relation))
        own = [p.types for p in self.predicates] + [a.types for a in self.actions.values()]
        return [*dict.fromkeys(chain(own, ends))]

    def _cuts(self) -> Iterator[Projection]:
        """Each predicate cut in two in either direction, but only once if it is symmetric."""
        seen: set[Hashable] = set()
        for predicate in self._samples:
            arity = len(predicate.types)
            if (
                predicate.is_numeric
                or predicate.has_repeats
                or not 0 < arity <= MAX_ARITY_OF_RELATION
            ):
                continue
            every = tuple(range(arity))
            yield Projection(predicate, (), every)
            for size in range(1, arity):
                for source in combinations(every, size):
                    if arity < MAX_ARITY_OF_RELATION or source in (every[:2], every[2:]):
                        cut = Projection(
                            predicate, source, tuple(i for i in every if i not in source)
                        )
                        yield from self._unless_seen(cut, seen)

    def _unless_seen(self, cut: Projection, seen: set[Hashable]) -> Iterator[Projection]:
        edges = tuple(
            frozenset(tuple(row[i] for i in cut.source + cut.target) for row in rows)
            for rows in self._samples[cut.predicate]
        )
        if not (cut.predicate.is_static and any(edges)) or (ends_of(cut), edges) not in seen:
            seen.add((ends_of(cut), edges))
            yield cut

    def _add_graphs(self, types: Types) -> None:
        """A graph for each static relation between such tuples, and one for all together."""
        cuts = [r for r in self.relations if isinstance(r, Projection) and r.predicate.is_static]
        own = [cut for cut in cuts if ends_of(cut) == (types, types)]
        # A relation may have one more argument, such as the direction of each step.
        labelled = [
            cut._replace(target=cut.target[:i] + cut.target[i + 1 :])
            for cut in cuts
            for i in (0, len(types))
            if len(types) == 1 and len(cut.target) == 2 and ends_of(cut)[0] == types
        ]
        labelled = [cut for cut in labelled if ends_of(cut) == (types, types)]
        lifted = [
            Along(cut, types, position)
            for position, kind in enumerate(types)
            for cut in cuts
            if types in self.places and ends_of(cut) == ((kind,), (kind,))
        ]
        self.relations += lifted
        links: tuple[Projection | Along, ...] = (*own, *labelled, *lifted)
        for cut in own if len(links) > 1 else ():
            way = "along" if cut.source < cut.target else "against"
            self._add_graph(f"steps_{way}_{_name_of(cut.predicate)}", types, (cut,))
        for step in lifted:
            way = "along" if step.cut.source < step.cut.target else "against"
            self._add_graph(f"steps_{way}_{_name_of(step.cut.predicate)}", types, (step,))
        if links:
            self._add_graph("steps_between", types, links)

    def _add_graph(self, name: str, types: Types, links: tuple[Projection | Along, ...]) -> None:
        graph = StaticGraph(self._fresh(name), types, links)
        self.graphs.append(graph)
        if len(links) > 1:
            self.relations.append(Reach(graph, True))
        elif isinstance(links[0], Along) or len(types) == 1:
            self.relations.append(Reach(graph, False))

    def _definitions(self) -> Iterator[str]:
        yield instantiate("factored/effects", **self.names)
        if self.graphs:
            yield instantiate("factored/search", **self.names)
        for graph in self.graphs:
            for link in graph.links:
                writer = GoalWriter()
                source = writer.variables(graph.types)
                goal, target = writer.relation(link, source)
                ends = (f"[{', '.join(end)}]" for end in (source, target))
                yield f"{literal(self.names['edge'], [graph.name, *ends])} :- {goal}."
        for graph in self.graphs:
            writer = GoalWriter()
            start, end = (", ".join(writer.variables(graph.types)) for _ in range(2))
            way = graph.name.removeprefix("steps_").replace("_", " ")
            yield instantiate(
                "factored/graph",
                **self.names,
                **{"from": start, "to": end, "fromword": _words(start), "toword": _words(end)},
                distance=graph.name,
                graph=graph.name,
                way='"by the shortest way"' if way.startswith("between") else f'"{way}"',
            )


def _template(name: str, arity: int) -> str:
    functor = atom(name).replace("{", "{{").replace("}", "}}")
    return f"{functor}({', '.join(['{}'] * arity)})" if arity else functor


def _words(variables: str) -> str:
    """The part of a says/2 template that names a place."""
    listed = variables.replace(", ", ', ",", ')
    return f'"(", {listed}, ")"' if "," in variables else variables


def _name_of(predicate: BaseConcept) -> str:
    return re.sub(r"\W", "", predicate.template.partition("(")[0], flags=re.ASCII)


def _argument_types(surveyed: Sequence[Surveyed], numeric: set[Any]) -> dict[Any, Types]:
    """The types of each predicate's objects: as declared, or else by the objects they share."""
    type_of: dict[Hashable, Hashable] = {}

    def root(item: Hashable) -> Hashable:
        while type_of.setdefault(item, item) != item:
            item = type_of[item]
        return item

    def places(entry: Surveyed) -> Iterable[int]:
        return range(entry.arity - (entry[:2] in numeric))

    for entry in surveyed:
        for index in places(entry) if entry.declared_types else ():
            for row in entry.tuples:
                type_of.setdefault(("object", row[index]), entry.declared_types[index])
    for entry in surveyed:
        for index in () if entry.declared_types else places(entry):
            for text in sorted({row[index] for row in entry.tuples}):
                own, other = root(f"{entry.name}/{entry.arity}/{index}"), root(("object", text))
                # A declared type is the better name, and an object is no name at all.
                loser, winner = (own, other) if isinstance(other, str) else (other, own)
                type_of[loser] = winner
    return {
        entry[:2]: tuple(
            entry.declared_types[i]
            if entry.declared_types
            else str(root(f"{entry.name}/{entry.arity}/{i}"))
            for i in places(entry)
        )
        for entry in surveyed
    }
