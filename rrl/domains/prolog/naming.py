"""Prolog names for the predicates of a world that is translated from another language."""

import re
from collections.abc import Iterable

from rrl.logic.bias.concepts import GOAL, GOAL_NOT
from rrl.logic.swipl import prolog

RESERVED = {
    *("action", "after", "after_fact", "aggregate_all", "auto_lookahead"),
    *("avoid", "best", "chance"),
    *("concurrent", "distinct", "done", "feature", "fluent", "follow_ups", "forbid", "holds_next"),
    *("holds_now", "lookahead", "lost", "maplist", "max_lookahead", "move_fact", "param"),
    *("param_help", "param_values", "prefer", "q", "recipe", "rmode", "root", "says", "scope"),
    *("proposed_by", "start", "step", "strategy", "type", "value", "valued"),
}
"""Predicate names with a meaning in worlds, biases or models, which a translation must avoid."""


class Namer:
    """Gives each predicate a plain atom that means nothing else to Prolog or to rrl.

    `names` are all the predicates that will be named, and `taken` those that the translator uses.
    """

    def __init__(self, names: Iterable[str], taken: Iterable[str] = ()) -> None:
        self._names = {_plain(name) for name in names}
        self._taken = {*RESERVED, *taken}

    def fresh(self, name: str, arity: int) -> str:
        functor = _plain(name)
        if self._could_mislead(functor):
            functor = f"is_{functor}"
        while functor in self._taken or prolog.call("domains/simulate", "built_in", functor, arity):
            functor += "_"
        self._taken.add(functor)
        return functor

    def _could_mislead(self, functor: str) -> bool:
        """Whether rrl would take it for its own, or for the goal of another predicate."""
        return functor.startswith(("pddl_", "rddl_", "rrl_", "strategy_")) or any(
            functor.startswith(prefix) and functor.rstrip("_").removeprefix(prefix) in self._names
            for prefix in (GOAL, GOAL_NOT)
        )


def _plain(name: str) -> str:
    return re.sub(r"\W", "_", name)
