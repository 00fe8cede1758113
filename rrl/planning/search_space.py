"""One planning problem's states, and the paths through them."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rrl.domains.prolog.world import Problem, list_text
from rrl.logic.engine.bitsets.objects import FirstState, Ground, ground_text
from rrl.logic.swipl.theory import Theory
from rrl.logic.world import State

FIRST = 0
"""Every problem's first state."""
SOLVED, LOOP, DEAD_END, CUT_SHORT = "solved", "loop", "dead end", "cut short"
FOR_EVER = 1e9


class Transition(NamedTuple):
    """An action, the state that it leads to, and how many of that state's goals are unmet."""

    action: str
    state: int
    unmet: int


class Limits(NamedTuple):
    steps: int = 50_000
    deadline: float = math.inf
    """The reading of `time.perf_counter` at which to stop."""
    looks: int = 0
    """How often, at even intervals, `PaceWatch` looks whether a policy is too slow."""

    @property
    def seconds_left(self) -> float:
        return min(self.deadline - time.perf_counter(), FOR_EVER)

    def share(self, share: float) -> "Limits":
        """These limits, with only a share of the time that is left."""
        return self._replace(deadline=time.perf_counter() + share * self.seconds_left)

    @property
    def is_late(self) -> bool:
        return time.perf_counter() > self.deadline


class Route(NamedTuple):
    """A path from a state. A loop ends in the state in which its action `loop_start` is taken."""

    outcome: str
    actions: Sequence[str]
    loop_start: int | None = None


class SearchSpace:
    """Numbers a problem's states, in the same way for whichever engine moves through them.

    A state is an integer, with a bit set for each fact in which it differs from the first state.
    A fact gets its bit when it first changes.
    """

    def __init__(self, theory: Theory, problem: Problem) -> None:
        self.theory, self.problem = theory, problem
        self._changing: list[Ground] = []
        self._bits: dict[Ground, int] = {}

    @cached_property
    def first(self) -> FirstState:
        return FirstState(self.problem.facts)

    def toggled(self, state: int, facts: Iterable[Ground]) -> int:
        """The state after each of the facts has changed its truth."""
        for fact in facts:
            if (bit := self._bits.setdefault(fact, len(self._bits))) == len(self._changing):
                self._changing.append(fact)
            state ^= 1 << bit
        return state

    def changed(self, state: int) -> list[Ground]:
        """The facts in which a state differs from the first."""
        digits = zip(self._changing, reversed(f"{state:b}"), strict=False)
        return [fact for fact, digit in digits if digit == "1"]

    @cached_property
    def _first_texts(self) -> frozenset[str]:
        return frozenset(map(ground_text, self.first.facts))

    def _texts(self, state: int) -> list[str]:
        return sorted(self._first_texts ^ {*map(ground_text, self.changed(state))})

    def situation(self, state: int) -> State:
        """Converts a numbered state to the domain's form, from which its actions can be listed."""
        world: Any = self.theory.world
        return world.state_of(self._texts(state))

    def unmet_goals(self, state: int) -> int:
        """How many goal_ facts do not hold in the state, plus how many unwanted_ facts do."""
        return self.unmet_among(self._texts(state))

    def unmet_among(self, facts: Sequence[str]) -> int:
        return int(self.theory.call("planning/unmet_goals", "unmet_goals", list_text(facts)))


class PaceWatch:
    """Stops a policy at the deadline, or once it meets goals too slowly to be done by then."""

    def __init__(self, space: SearchSpace, start: int, limits: Limits) -> None:
        self._space, self._start, self._limits = space, start, limits
        self._began, self._interval = time.perf_counter(), limits.seconds_left / (limits.looks + 1)
        self.next_look = self._began + self._interval

    def goes_on(self, state: Callable[[], int]) -> bool:
        """`state` gives the state that the policy has reached, which is seldom needed."""
        if (now := time.perf_counter()) < self.next_look:
            return True
        if self._limits.is_late:
            return False
        self.next_look = min(now + self._interval, self._limits.deadline)
        unmet = self._space.unmet_goals(state())
        rate = (self._space.unmet_goals(self._start) - unmet) / (now - self._began)
        return rate * self._limits.seconds_left >= unmet
