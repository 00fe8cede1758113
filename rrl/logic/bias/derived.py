"""Derives a language bias from a world's signature, for a world that declares no mode.

The result is an ordinary bias file (docs/bias.md): types, concepts, scopes and modes. A planning
world, which has problems, gets modes that stay cheap in states with very many objects.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from typing import Any

from rrl.logic.bias.concepts import GOAL, GOAL_NOT, Goal, goal_concepts
from rrl.logic.bias.signature import Relation, Signature
from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.templates import instantiate
from rrl.logic.swipl.theory import Source
from rrl.logic.world import has_after_facts

DERIVED = "the derived bias"
MAX_CONSTANTS, MAX_KEYS = 8, 64
"""The most values that a mode lists for an argument that it tests, or that indexes a number."""
MAX_ACTION_SCOPES = 16
MAX_COMPARED_PAIRS = 64
HIGH_LIMIT = 9
"""A limit on a mode's uses. It is there only because limited modes are left out of follow-ups."""


def derive_bias(signature: Signature, summed: bool) -> Source:
    """A bias for one tree per action, or if `summed` for a forest, which also tests afterstates."""
    lines = _Deriver(signature, summed).lines()
    return Source(DERIVED, "\n".join(dict.fromkeys(lines)) + "\n")


class _Deriver:
    def __init__(self, signature: Signature, summed: bool) -> None:
        self._signature, self._summed = signature, summed
        self._is_planning = bool(signature.problems)
        self._actions = [r for r in signature.relations if r.origin == "action"]
        self._goals = {r: goal for r in signature.relations if (goal := self._as_goal(r))}
        self._relations = [r for r in signature.relations if self._is_worth_testing(r)]
        self._defined = {*signature.declared["names"]}
        # Any other type is a numeric attribute, and is compared with thresholds.
        self._object_types = {name for action in self._actions for name in action.types} | {
            name for r in self._relations for name in r.types if not self._is_measure(name)
        }

    def _is_measure(self, type_name: str) -> bool:
        return self._signature.is_numeric(type_name) and not self._signature.names_things(type_name)

    def _as_goal(self, relation: Relation) -> Goal | None:
        # A goal may also be about a background predicate, such as a derived one of PDDL.
        fluents = [r.kind for r in self._signature.relations if r.origin != "action"]
        for prefix in (GOAL, GOAL_NOT):
            fluent = relation.name.removeprefix(prefix)
            if fluent != relation.name and (fluent, len(relation.types)) in fluents:
                return Goal(relation.name, fluent, relation.types, prefix == GOAL)
        return None

    def _is_worth_testing(self, relation: Relation) -> bool:
        """False for an action, a goal that no state has, and a type, which always holds.

        A problem's own constant, such as a rate, could only tell the training problems apart.
        """
        signature = self._signature
        if relation in self._goals:
            return relation.kind in signature.seen_kinds
        if signature.is_intermediate(relation) or signature.holds_picks(relation):
            return False
        is_number = len(relation.types) == 1 and signature.is_numeric(relation.types[0])
        if self._is_planning and is_number and signature.is_valued(relation):
            return relation.name in signature.changing
        is_type = relation.types == (atom(relation.name),)
        return relation.origin != "action" and not (is_type and self._is_planning)

    def _is_link(self, relation: Relation) -> bool:
        """Whether the relation joins objects of one type, and its closure would add something."""
        types = relation.types
        is_binary = len(types) == 2 and types[0] == types[1] in self._object_types
        return is_binary and not self._signature.is_transitive(relation)

    def _has_number(self, relation: Relation) -> bool:
        """Whether its last argument is a numeric attribute."""
        return relation.types[-1] not in self._object_types

    def _fresh(self, name: str) -> str:
        while name in self._defined:
            name += "_"
        return name

    def lines(self) -> Iterator[str]:
        signature = self._signature
        for relation in signature.relations:
            is_typed = relation.kind in signature.declared_types or signature.holds_picks(relation)
            if relation.types and not is_typed:
                yield f"type({literal(relation.name, relation.types)})."
        links = [*filter(self._is_link, self._relations)]
        for link in links:
            yield from self._closure_concepts(link)
        goals = [goal for relation, goal in self._goals.items() if relation in self._relations]
        state_links = [(r.name, r.types[0]) for r in links if r not in self._goals]
        concepts = [*goal_concepts(goals, state_links, self._fresh)]
        for concept in concepts:
            yield from concept.clauses
            yield from (f"type({literal(concept.name, t)})." for t in concept.typings if t)
        yield "type(T == T)."
        ordered_types = [*filter(self._is_measure, sorted(self._object_types))]
        yield from (f"type({name} < {name})." for name in ordered_types)
        if not signature.declared["has_scopes"]:
            yield from (f"scope({scope})." for scope in self._scopes())
        derived = [Relation(c.name, c.typings[0], "background") for c in concepts]
        modes = [
            *self._literal_modes([*self._relations, *derived]),
            *self._pick_modes(),
            *self._closure_modes(links),
            "+_ == +_",
            *[f"{HIGH_LIMIT}: (+_ < +_)"] * bool(ordered_types),
            *self._comparison_modes(),
            *(self._background_modes() if self._is_planning else self._further_modes(links)),
        ]
        yield from (f"rmode({mode})." for mode in modes)
        if not self._summed:
            yield "follow_ups(true)."
            if self._is_planning:
                unmet = [r for r, c in zip(derived, concepts, strict=True) if c.is_unmet_goal]
                yield from (f"rmode({mode})." for mode in self._counting_modes(unmet))

    def _closure_concepts(self, link: Relation) -> Iterator[str]:
        names = {w: atom(self._fresh(f"{link.name}_{w}")) for w in ("chain", "further", "reach")}
        for template in ["closure"] if self._is_planning else ["closure", "further"]:
            yield instantiate(template, link=atom(link.name), object=link.types[0], **names)

    # Scopes

    def _scopes(self) -> list[str]:
        of_objects = [r for r in self._relations if self._object_types.intersection(r.types)]
        if self._summed:
            fluents = [self._after(r.text({})) for r in of_objects if r.origin == "state"]
            return ["true", *self._action_scopes(), *fluents]
        # A fact that every state has exactly one of, such as a goal, binds its objects at the root.
        # Not so in planning, where a larger problem than those at hand may have several.
        unique = [] if self._is_planning else filter(self._signature.is_unique, of_objects)
        bindings = [relation.text({}) for relation in unique]
        return [_conjunction([action, *bindings]) for action in self._action_scopes()]

    def _action_scopes(self) -> Iterator[str]:
        """A scope for each action, split by each argument that no fact shares, like a direction."""
        shared = {name for relation in self._relations for name in relation.types}
        for action in self._actions:
            choices = [
                (name not in shared and self._all_values(action, index)) or ["_"]
                for index, name in enumerate(action.types)
            ]
            splits = list(product(*choices))
            splits = splits if len(splits) <= MAX_ACTION_SCOPES else [("_",) * len(choices)]
            yield from (literal(action.name, arguments) for arguments in splits)

    # Modes

    def _literal_modes(self, relations: Sequence[Relation]) -> Iterator[str]:
        """Each relation alone, with a threshold, and with a constant; then actions' constants."""
        for relation, is_after in product(relations, (False, True) if self._summed else (False,)):
            if not (self._signature.is_valued(relation) and self._has_number(relation)):
                yield self._mode(relation, {}, is_after)
            for index, name in enumerate(relation.types):
                if self._signature.is_numeric(name) and name not in self._object_types:
                    keys = {
                        i: c for i in range(index) if (c := self._choice(relation, i, MAX_KEYS))
                    }
                    number = self._mode(relation, keys | {index: "N"}, is_after)
                    yield _conjunction([number, "N >= #"])
                elif choice := self._choice(relation, index):
                    yield self._mode(relation, {index: choice}, is_after)
        for action in self._actions:
            for index in range(len(action.types)):
                if choice := self._choice(action, index):
                    # In planning, a test that names the action would make play list every action.
                    yield f"+_ == {choice}" if self._is_planning else action.text({index: choice})

    def _pick_modes(self) -> Iterator[str]:
        """Whether an action of each kind has been picked in this step, if steps have several."""
        signature = self._signature
        for picks in filter(signature.holds_picks, signature.relations):
            for action in self._actions if picks.kind in signature.seen_kinds else ():
                if action.kind != ("noop", 0):
                    yield f"chosen({self._mode(action, {})})"

    def _closure_modes(self, links: Sequence[Relation]) -> Iterator[str]:
        """A changing closure is tabled anew in each state, so planning binds its first argument."""
        for link in links:
            chain = link._replace(name=self._fresh(f"{link.name}_chain"))
            if self._is_planning and link.name in self._signature.changing:
                yield chain.text({0: "+_"}, "+-_")
            else:
                yield from self._literal_modes([chain])

    def _further_modes(self, links: Sequence[Relation]) -> Iterator[str]:
        for link, first in product(links, ("+_", "_")):
            yield f"{HIGH_LIMIT}: {literal(self._fresh(f'{link.name}_further'), [first, '+_'])}"

    def _background_modes(self) -> Iterator[str]:
        """A mode for each of the user's predicates that nothing calls and that has no type."""
        typed = {relation.kind for relation in self._signature.relations}
        for name, arity in self._signature.declared["unused"]:
            if (name, arity) not in typed:
                yield literal(name, ["+_"] * arity)

    def _counting_modes(self, unmet: Sequence[Relation]) -> Iterator[str]:
        """Modes that compare how many facts a changing fluent has with how many goals there are."""
        changing = [r for r in self._relations if r.name in self._signature.changing and r.types]
        for goal in [*unmet, *(r for r in self._relations if r in self._goals)]:
            for fluent in changing if goal.types else ():
                counts = [
                    f"aggregate_all(count, {relation.text({})}, {number})"
                    for relation, number in ((fluent, "N"), (goal, "M"))
                ]
                yield _conjunction([*counts, "N < M"])

    def _comparison_modes(self) -> Iterator[str]:
        """Modes that compare a numeric attribute between two objects, or with another attribute."""
        attributes = [
            (relation, index)
            for relation in self._relations
            for index, name in enumerate(relation.types)
            if name not in self._object_types
        ]
        for relation, index in attributes:
            if len(relation.types) == 2 and relation.types[1 - index] in self._object_types:
                goals = [relation.text({index: "N"}, "+_"), relation.text({index: "M"})]
                yield from (_conjunction([*goals, f"M {sense} N"]) for sense in "<>")
        of_state = [(relation, i) for relation, i in attributes if relation.origin == "state"]
        for (one, i), (other, j) in islice(combinations(of_state, 2), MAX_COMPARED_PAIRS):
            # Values of different things, such as a price and the time, overlap only by coincidence.
            are_valued = self._signature.is_valued(one) and self._signature.is_valued(other)
            if are_valued and self._is_planning and one.types != other.types:
                continue
            if one != other and self._signature.are_comparable((*one.kind, i), (*other.kind, j)):
                goals = [self._mode(one, {i: "N"}), self._mode(other, {j: "M"})]
                yield from (_conjunction([*goals, f"N {sense} M"]) for sense in ("<", ">", "=:="))

    def _mode(self, relation: Relation, arguments: dict[int, str], is_after: bool = False) -> str:
        """A literal with these arguments, in which each other object is an old or new variable."""
        objects = {i: "+-_" for i, name in enumerate(relation.types) if name in self._object_types}
        goal = relation.text(objects | arguments)
        return self._after(goal) if is_after else goal

    def _after(self, goal: str) -> str:
        return f"after({goal})" if has_after_facts(self._signature.world) else goal

    # Constants

    def _constants(self, relation: Relation, index: int, limit: int = MAX_CONSTANTS) -> set[Any]:
        """An argument's values that belong to the world; one instance's objects do not transfer."""
        values = self._signature.seen(relation, index)
        if self._signature.constants is not None:
            return values.intersection(self._signature.constants)
        return set() if len(values) > limit or any(type(v) is float for v in values) else values

    def _choice(self, relation: Relation, index: int, limit: int = MAX_CONSTANTS) -> str:
        """An argument's constants as a mode lists them, `#[a, b]`; empty if it has none."""
        constants = sorted(map(str, self._constants(relation, index, limit)))
        return f"#[{', '.join(constants)}]" if constants else ""

    def _all_values(self, relation: Relation, index: int) -> list[str]:
        """Every value of an argument, if all are constants of the world; otherwise none."""
        values = self._signature.seen(relation, index)
        return sorted(map(str, values)) if self._constants(relation, index) == values else []


def _conjunction(goals: Sequence[str]) -> str:
    return goals[0] if len(goals) == 1 else f"({', '.join(goals)})"
