"""Predicates that rrl defines for a world, by filling in the templates of prolog/concepts."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.templates import instantiate

GOAL, GOAL_NOT = "goal_", "unwanted_"
"""goal_on(a, b) says that on(a, b) must come to hold, and unwanted_on(a, b) that it must not."""


class Concept(NamedTuple):
    """A derived predicate. It has several `typings` if it holds of objects of several types."""

    name: str
    typings: Sequence[tuple[str, ...]]
    clauses: Sequence[str]
    is_unmet_goal: bool = False


class Goal(NamedTuple):
    """A fluent `name`, such as goal_on, that says whether facts of another `fluent` are wanted."""

    name: str
    fluent: str
    types: tuple[str, ...]
    is_wanted: bool


def goal_concepts(
    goals: Sequence[Goal], links: Sequence[tuple[str, str]], fresh: Callable[[str], str]
) -> Iterator[Concept]:
    """Defines which goals are met and unmet, and which objects an unmet goal is about.

    `links` has the name and the type of each binary relation between objects of one type. `fresh`
    turns a name into one that the world does not use.
    """
    pending = fresh("pending")
    type_by_clause: dict[str, tuple[str, ...]] = {}
    for goal in goals:
        if goal.is_wanted:
            unmet = _goal_concept("goal_without_fact", fresh(f"open_{goal.fluent}"), goal)
        else:
            unmet = _goal_concept("goal_with_fact", fresh(f"excess_{goal.fluent}"), goal)
        yield unmet._replace(is_unmet_goal=True)
        if goal.is_wanted:
            yield _goal_concept("goal_with_fact", fresh(f"reached_{goal.fluent}"), goal)
        if goal.types:
            about_x = literal(unmet.name, ["X", *"_" * (len(goal.types) - 1)])
            type_by_clause[instantiate("pending", pending=pending, unmet=about_x)] = goal.types[:1]
    if type_by_clause:
        yield Concept(pending, [*dict.fromkeys(type_by_clause.values())], [*type_by_clause])
    for link, object_type in links:
        if (object_type,) in type_by_clause.values():
            name = fresh(f"{link}_to_pending")
            text = instantiate(
                "leads_to_pending", leads=atom(name), link=atom(link), pending=pending
            )
            yield Concept(name, [(object_type,)], [text])


def _goal_concept(template: str, name: str, goal: Goal) -> Concept:
    variables = [*"XYZ", *(f"X{n}" for n in range(4, len(goal.types) + 1))][: len(goal.types)]
    head, asked, fact = (literal(each, variables) for each in (name, goal.name, goal.fluent))
    return Concept(name, [goal.types], [instantiate(template, head=head, goal=asked, fact=fact)])
