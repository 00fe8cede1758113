"""What a problem's actions cost."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from rrl.domains.prolog.world import Problem
from rrl.logic.world import offers


@runtime_checkable
class HasCosts(Protocol):
    """A world in which an action's cost depends only on the action and the problem."""

    def action_costs(self, problem: Problem, actions: Sequence[str]) -> list[float] | None:
        """The cost of each action, or None if every action of the problem costs 1."""


def action_costs(world: object, problem: Problem, actions: Sequence[str]) -> list[float] | None:
    """The cost of each action, or None if plans for this problem are measured by their length."""
    return world.action_costs(problem, actions) if offers(world, HasCosts) else None
