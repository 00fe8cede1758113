"""Finds a plan where the policy fails, by the search of csrc/search, and then shortens it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rrl.core.native import ffi, lib
from rrl.logic.bias.concepts import GOAL, GOAL_NOT
from rrl.logic.engine.bitsets import UnsupportedError
from rrl.logic.engine.bitsets.greedy import greedy_program
from rrl.logic.engine.bitsets.world import lifted_world
from rrl.logic.engine.engine import Engine
from rrl.model.model import Model
from rrl.model.policy import GreedyPolicy
from rrl.planning.search_space import Limits, SearchSpace
from rrl.planning.search_worlds import SearchedWorld, WorldInBitsets, WorldInProlog

FOUND, NO_PLAN, OUT_OF_TIME, TOO_LARGE = "found", "no plan", "out of time", "too large"

MAX_BYTES = 2**31
WORK_A_SECOND = 100_000_000
"""A low guess, by which shortening keeps to the time limit."""
WORK_BETWEEN_PAUSES = 2**22
FEWEST_STATES, MOST_STATES, MAX_SHORTENING_WORK = 2**11, 2**21, 10**9
PATIENCE = 2
"""Shortening ends once so many ever wider neighbourhoods in a row have had nothing better."""


class SearchResult(NamedTuple):
    """How a search has ended. If it has found a plan, `own` of its steps are the policy's."""

    verdict: str
    states: int
    actions: Sequence[str] = ()
    own: int = 0


def search(
    model: Model, space: SearchSpace, attempt: Sequence[str], limits: Limits, engine: str
) -> SearchResult:
    """Searches from the problem's first state. `attempt` has the steps that the policy has made."""
    if Engine(model.theory, engine).allows_c:
        for forest in dict.fromkeys([() if model.stored else model.forest, ()]):
            with suppress(UnsupportedError):
                greedy = greedy_program(lifted_world(model.theory), forest, (GOAL, GOAL_NOT))
                return _Search(WorldInBitsets(space, greedy, bool(forest)), limits).run(attempt)
    policy: Any = GreedyPolicy(model.domain, model.scorer(engine))
    return _Search(WorldInProlog(space, lambda state: policy.act(state, None)), limits).run(attempt)


class _Search:
    def __init__(self, world: SearchedWorld, limits: Limits) -> None:
        self._world, self._limits = world, limits
        if not (handle := lib.search_new(world.handle, world.relaxation, MAX_BYTES, limits.steps)):
            raise MemoryError
        self._handle = ffi.gc(handle, lib.search_free)
        self._plan = lib.search_plan_of(handle)

    def _call(self, function: Callable[..., int], *arguments: Any) -> int:
        if (verdict := function(self._handle, *arguments)) == lib.SEARCH_WORLD_FAILED:
            raise self._world.failure()
        return verdict

    def run(self, attempt: Sequence[str]) -> SearchResult:
        with self._handle:
            verdict = self._call(lib.search_begin, self._world.numbers(attempt), len(attempt))
            while verdict == lib.SEARCH_GOING and not self._limits.is_late:
                verdict = self._call(lib.search_run, WORK_BETWEEN_PAUSES)
            if verdict != lib.SEARCH_SOLVED:
                is_proved = verdict == lib.SEARCH_DEAD_END and not self._world.handle.is_partial
                ending = OUT_OF_TIME if verdict == lib.SEARCH_GOING else TOO_LARGE
                return SearchResult(NO_PLAN if is_proved else ending, self._plan.states)
            self._shorten()
            own = max(0, lib.search_count_own(self._handle))
            numbers = ffi.unpack(self._plan.actions, self._plan.length)
            return SearchResult(FOUND, self._plan.states, self._world.texts(numbers), own)

    def _shorten(self) -> None:
        end, states, fruitless = self._world.handle.work + MAX_SHORTENING_WORK, FEWEST_STATES, 0

        def work_left() -> int:
            seconds = self._limits.deadline - time.perf_counter()
            return int(min(end - self._world.handle.work, seconds * WORK_A_SECOND) / 2)

        self._call(lib.search_eliminate, work_left())
        while fruitless < PATIENCE and states <= MOST_STATES and work_left() > 100 * states:
            cost = self._plan.cost
            self._call(lib.search_reroute, states, work_left())
            if self._plan.cost < cost:
                fruitless = 0
                self._call(lib.search_eliminate, work_left())
            else:
                fruitless, states = fruitless + 1, 4 * states
