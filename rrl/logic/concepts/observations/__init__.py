"""Features for a world that is known only by its facts, such as one in Python or Gymnasium.

They are found from a sample of states. Training finds them again from a larger sample when new
facts come to light.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, runtime_checkable

import numpy as np

from rrl.core.errors import RrlError
from rrl.core.rules import RuleQuery
from rrl.logic.bias.signature import Signature
from rrl.logic.concepts.definitions import name_from
from rrl.logic.concepts.features import ANY_ACTION, Concepts, Feature
from rrl.logic.concepts.observations.of_actions import ArgumentFeatures, patterns
from rrl.logic.concepts.observations.of_states import StateFeatures
from rrl.logic.concepts.observations.quantities import OWN
from rrl.logic.concepts.observations.relations import SampledRelation, joins, relations_in
from rrl.logic.concepts.observations.subgoals import SUBGOAL, TEMPLATES
from rrl.logic.engine.measuring import PrologEvaluator
from rrl.logic.swipl import prolog
from rrl.logic.swipl.templates import instantiate
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.world import Examples, State, after_facts, has_after_facts, offers

PRICE_OF_A_JOIN, PRICE_BESIDE_SUBGOALS = 0.3, 2.0
OBSERVED = "the concepts for observations"
"""The name of the source that has these features' definitions."""
MAX_FEATURES, MAX_DERIVED_STATES = 600, 200


@runtime_checkable
class NumbersItsActions(Protocol):
    """A world whose actions' arguments are mere labels, which say nothing about its facts."""

    def action_labels(self) -> Sequence[str]: ...


def observed_concepts(signature: Signature, theory: Theory) -> Concepts:
    """The concepts of a world that is not written in Prolog."""
    seen = Observations(theory, signature.states, {})
    features = seen.features()
    return Concepts(seen.source(), features)


class Observations:
    """What some states show of a world. `theory` has its background, but none of the concepts.

    `nearest_names` has the predicate that finds the nearest solution of each goal, and new ones are
    added to it. `subgoals` are any clauses for SUBGOAL.
    """

    def __init__(
        self,
        theory: Theory,
        states: Sequence[State],
        nearest_names: dict[str, str],
        subgoals: str = "",
    ) -> None:
        self._theory, self._world = theory, theory.world
        self._nearest_names, self._subgoals = nearest_names, subgoals
        world = self._world
        states = [state for state in states if world.actions(state)]
        actions = [world.actions(state) for state in states]
        chosen = np.arange(len(states), dtype=np.int32) % [*map(len, actions)]
        self._examples = Examples(world.batch(states), chosen.astype(np.int32))
        facts = [world.facts(state) for state in states]
        if has_after_facts(world):
            moves = zip(states, actions, chosen, strict=True)
            facts += [after_facts(world, state, options[i]) for state, options, i in moves]
        self._kinds, self._relations = relations_in(actions), relations_in(facts)
        self._names = {
            value
            for kind in self._kinds
            for values in kind.values
            for value in values
            if isinstance(value, str)
        }
        terms = sorted({term for of_state in [*facts, *actions] for term in of_state})
        parsed = prolog.call("core/facts", "parse_facts", OBSERVED, terms)
        self._vocabulary = sorted({(name, len(arguments)) for name, arguments in parsed})
        defining = self._with_definitions() if subgoals else theory
        with defining.batch(self._examples) as batch:
            found = defining.call("concepts/observations", "subgoal_facts", SUBGOAL, batch)
        self._state = self._state_features(relations_in(found))

    def _nearest(self, point: str) -> str:
        """The name of the predicate that finds the nearest X, Y for which `point` holds."""
        if point not in self._nearest_names:
            taken = {*self._theory.call("bias/refine", "declarations")["names"]}
            taken |= {*self._nearest_names.values(), *(name for name, _ in self._vocabulary)}
            name = name_from("nearest", _noun(point))
            while name in taken:
                name += "_"
            self._nearest_names[point] = name
        return self._nearest_names[point]

    def _state_features(self, subgoals: Sequence[SampledRelation]) -> StateFeatures:
        """Where there are subgoals, a rule about the place of one fixed object costs more."""
        prices = {
            relation: PRICE_BESIDE_SUBGOALS * bool(subgoals and relation.numeric)
            for relation in self._relations
        }
        for subgoal in subgoals:
            prices |= dict.fromkeys(joins(subgoal, self._relations, f"K{OWN}"), 0)
        for selector in self._relations:
            prices |= dict.fromkeys(joins(selector, self._relations, f"K{OWN}"), PRICE_OF_A_JOIN)
        cheapest_first = dict(sorted(prices.items(), key=lambda entry: entry[1]))
        return StateFeatures(cheapest_first, self._names, self._nearest)

    def source(self) -> Source:
        """The definitions and sentences of all that the features found so far call."""
        known = {*map(tuple, self._world.fluents), *map(tuple, self._world.action_kinds)}
        clauses = [
            instantiate(f"{TEMPLATES}:declaration", name=prolog.atom(name), arity=str(arity))
            for name, arity in self._vocabulary
            if (name, arity) not in known
        ]
        clauses += [
            instantiate(f"{TEMPLATES}:nearest", name=name, point=point, noun=_string(_noun(point)))
            for point, name in self._nearest_names.items()
        ]
        return Source(OBSERVED, "\n".join([*clauses, *self._sentences(), self._subgoals]))

    def _with_definitions(self) -> Theory:
        return Theory(self._world, [*self._theory.sources, self.source()])

    def _sentences(self) -> Iterator[str]:
        """A says/2 clause, such as "observation 2 is N", for each fact that holds one number."""
        for relation in self._relations:
            name, *inner = relation.pieces
            is_flat = inner == [", "] * (len(inner) - 1) + [")"] and name.count("(") == 1
            free = [place for place in relation.numeric if place not in relation.key]
            if not (is_flat and free == [len(inner) - 1] and relation.is_function_of(relation.key)):
                continue
            variables = [f"X{place}" for place in relation.places]
            head = relation.text(dict(enumerate(variables)))
            if not self._theory.call("concepts/observations", "has_template", head):
                noun = _string(name[:-1].strip("'").replace("_", " "))
                subject, number = ", ".join([noun, *variables[:-1]]), variables[-1]
                yield instantiate(
                    f"{TEMPLATES}:number_sentence", fact=head, subject=subject, number=number
                )

    def basic(self) -> list[Feature]:
        """The flags and the numbers that the facts hold, with no arithmetic."""
        return [*(quantity.number() for quantity in self._state.quantities), *self._state.flags]

    def of_states(self) -> list[Feature]:
        """The features that do not depend on the action."""
        return [*self._state.features()]

    def features(self) -> list[Feature]:
        """All the features; or the cheapest, if there are very many."""
        found = [pattern for kind in self._kinds for pattern in patterns(kind, self._relations)]
        found += self.of_states()
        arguments = self._arguments(self._relations)
        found += [feature for part in arguments for feature in part.features()]
        if has_after_facts(self._world):
            found += self._state.features_afterwards()
            found += [feature for part in arguments for feature in part.features_afterwards()]
        found += self._of_background()
        cheapest: dict[tuple[str, ...], Feature] = {}
        for feature in sorted(found, key=lambda feature: feature.price):
            cheapest.setdefault(feature[:3], feature)
        return [*cheapest.values()][:MAX_FEATURES]

    def _arguments(self, relations: Sequence[SampledRelation]) -> list[ArgumentFeatures]:
        kinds = [] if offers(self._world, NumbersItsActions) else self._kinds
        return [ArgumentFeatures(kind, relations, self._state) for kind in kinds if kind.places]

    def _of_background(self) -> list[Feature]:
        """Treats the solutions of the background's predicates as further facts."""
        step = -(-len(self._examples.actions) // MAX_DERIVED_STATES)
        examples = self._examples.take(slice(None, None, step))
        with self._theory.batch(examples) as batch:
            facts = self._theory.call("concepts/observations", "derived_facts", batch)
        if not (relations := relations_in(facts)):
            return []
        state = StateFeatures(dict.fromkeys(relations, 0), self._names, self._nearest)
        arguments = self._arguments(relations)
        found = [*state.features(), *(f for part in arguments for f in part.features())]
        if has_after_facts(self._world):
            found += state.features_afterwards()
        return [*self._sound(found, examples.take(slice(None, None, 8)))]

    def _sound(self, features: Iterable[Feature], examples: Examples) -> Iterator[Feature]:
        """The features that raise no error, as a predicate does if it is called in a wrong mode."""
        theory = self._with_definitions()
        for feature in dict.fromkeys(features):
            action = [feature.action] * (feature.action != ANY_ACTION)
            query = RuleQuery("true", (*action, feature.goal), feature.number)
            try:
                PrologEvaluator(theory, "true", [query])(examples)
            except RrlError:
                continue
            yield feature


def _noun(point: str) -> str:
    """
    >>> _noun("item(red_key, X, Y)"), _noun("(holding(K), door(K, X, Y))")
    ('item red key', 'holding door')
    """
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\b[A-Z]\b", "", point)))


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
