"""Finds which object to go to in each stage of a task, from episodes that succeeded.

A *stage* is a combination of the facts that have no arguments, such as `carrying`. Its *subgoal* is
the object that is nearest when the stage ends. One rule about the way to the subgoal then serves
every stage, and so learns from all of them what a small world cannot show in each.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from rrl.logic.concepts.observations.relations import Leaves, SampledRelation, relations_in
from rrl.logic.swipl.templates import instantiate

SUBGOAL, TEMPLATES = "next_subgoal", "observations_templates"

Stage = frozenset[str]


class Success(NamedTuple):
    """An episode that succeeded. Those that undid least have the fewest detours."""

    undone: int
    """How many facts of its stages were no longer true at the end."""
    milestones: Sequence[Sequence[str]]
    """For each stage, the facts just before it was left, and then those just after."""

    @classmethod
    def of(cls, states: Sequence[Sequence[str]]) -> "Success":
        """Only a first coming to a stage counts, and none after coming to the last stage."""
        met, last, milestones = {_stage(states[0])}, _stage(states[-2]), []
        for before, after in pairwise(states[:-1]):
            if _stage(after) not in met and last not in met:
                met.add(_stage(after))
                milestones += [before, after]
        undone = Stage().union(*map(_stage, states[:-1])) - last
        return cls(len(undone), [*milestones, *states[-2:]])


def _stage(facts: Sequence[str]) -> Stage:
    return Stage(fact for fact in facts if "(" not in fact)


def subgoal_definition(successes: Sequence[Success]) -> str:
    """The clauses of the predicate SUBGOAL, or "" if the subgoal never changes."""
    least = min(success.undone for success in successes)
    direct = [success for success in successes if success.undone == least]
    states = [facts for success in direct for facts in success.milestones]
    for located, origin in _layouts(relations_in(states)):
        distances: defaultdict[Stage, defaultdict[str, list[float]]]
        distances = defaultdict(lambda: defaultdict(list))
        for before in range(0, len(states), 2):
            # An object that has gone was picked up or stepped on.
            later = dict(_distances(located, origin, before + 1))
            for thing, distance in _distances(located, origin, before):
                distances[_stage(states[before])][thing].append(distance + later.get(thing, 0))
        nearest = {
            stage: min(of_stage, key=lambda thing: float(np.mean(of_stage[thing])))
            for stage, of_stage in distances.items()
        }
        if len({*nearest.values()}) > 1:
            return _clauses(nearest)
    return ""


def _clauses(subgoals: dict[Stage, str]) -> str:
    declarations = [
        instantiate(f"{TEMPLATES}:declaration", name=flag, arity="0")
        for flag in sorted(Stage().union(*subgoals))
    ]
    clauses = sorted(
        instantiate(f"{TEMPLATES}:subgoal", name=SUBGOAL, object=thing, stage=", ".join(way))
        for thing, way in _decision_tree(subgoals, [])
    )
    sentence = instantiate(f"{TEMPLATES}:subgoal_sentence", name=SUBGOAL)
    return "\n".join([*declarations, *clauses, sentence, ""])


def _layouts(
    relations: Sequence[SampledRelation],
) -> Iterator[tuple[SampledRelation, SampledRelation | None]]:
    """Relations that place named objects, each with the one that places the agent, if needed."""
    for located in relations:
        if len(located.constants) != 1 or not located.numeric:
            continue
        if any(min(located.values[axis]) < 0 for axis in located.numeric):
            yield located, None
            continue
        for origin in relations:
            is_point = len(origin.places) == len(origin.numeric) == len(located.numeric) > 1
            if is_point and origin.is_function_of([]) and len(origin.facts) == origin.sample_size:
                yield located, origin


def _distances(
    located: SampledRelation, origin: SampledRelation | None, state: int
) -> Iterator[tuple[Any, float]]:
    centre: Leaves = origin.facts[state][0] if origin else (0,) * len(located.numeric)
    for leaves in located.facts.get(state, ()):
        offsets = (leaves[axis] - at for axis, at in zip(located.numeric, centre, strict=True))
        yield leaves[located.constants[0]], sum(map(abs, offsets))


def _decision_tree(labels: dict[Stage, str], way: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each leaf's label and tests. They cover every stage, including those never seen."""
    if len({*labels.values()}) == 1:
        yield next(iter(labels.values())), way
        return

    def sides(flag: str) -> list[dict[Stage, str]]:
        return [
            {s: x for s, x in labels.items() if (flag in s) == holds} for holds in (True, False)
        ]

    def mixing(flag: str) -> tuple[int, int]:
        """Of two flags that separate as well, the rarer comes later in the task, and overrules."""
        return sum(len({*side.values()}) for side in sides(flag)), len(sides(flag)[0])

    best = min((flag for flag in sorted(Stage().union(*labels)) if all(sides(flag))), key=mixing)
    for side, test in zip(sides(best), (best, f"\\+ {best}"), strict=True):
        yield from _decision_tree(side, [*way, test])
