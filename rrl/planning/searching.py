"""Finds a plan where the policy fails, by the search of csrc/search, and then shortens it."""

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

MAX_SEARCH_BYTES = 2**31
WORK_BETWEEN_PAUSES = 2**22
WORDS_BETWEEN_PAUSES, HEURISTIC_WORDS, MAX_WORDS = 2**19, 10**7, 4 * 10**7
"""A ground action takes about ten words. With over `HEURISTIC_WORDS`, a relaxed plan would be too
slow a heuristic, so the search goes by the number of unmet goals."""
ATTEMPTS, SERIAL_SHARE = 12, 4
"""How often the goals are tried one at a time; and meanwhile, how many times the work that gets."""
FEWEST_STATES, MOST_STATES = 2**11, 2**21
PATIENCE, MAX_SHORTENING_WORK = 7 * 10**7, 10**9
"""Shortening ends once so much work in a row has brought nothing, or after so much in all."""


class SearchResult(NamedTuple):
    """How a search has ended. If it has found a plan, `own` of its steps are the policy's."""

    verdict: str
    actions: Sequence[str] = ()
    own: int | None = None


def search(
    model: Model, space: SearchSpace, attempt: Sequence[str], limits: Limits, engine: str
) -> SearchResult:
    """Searches from the problem's first state. `attempt` has the steps that the policy has made."""
    if Engine(model.theory, engine).allows_c:
        for forest in dict.fromkeys([() if model.stored else model.forest, ()]):
            with suppress(UnsupportedError):
                greedy = greedy_program(lifted_world(model.theory), forest, (GOAL, GOAL_NOT))
                return _searched(WorldInBitsets(space, greedy, bool(forest)), attempt, limits)
    policy: Any = GreedyPolicy(model.domain, model.scorer(engine))
    return _searched(WorldInProlog(space, lambda state: policy.act(state, None)), attempt, limits)


def _searched(world: SearchedWorld, attempt: Sequence[str], limits: Limits) -> SearchResult:
    try:
        return _Search(world, limits).run(attempt)
    except MemoryError:
        return SearchResult(TOO_LARGE)


class _Search:
    def __init__(self, world: SearchedWorld, limits: Limits) -> None:
        self._world, self._limits, self._words = world, limits, 0
        halfway = limits.share(0.5)
        while not (self._ground_on() or self._words >= HEURISTIC_WORDS or halfway.is_late):
            pass
        if not (
            handle := lib.search_new(
                world.handle, world.relaxation(), MAX_SEARCH_BYTES, limits.steps
            )
        ):
            raise MemoryError
        self._handle = ffi.gc(handle, lib.search_free)
        self._plan = lib.search_plan_of(handle)

    def _ground_on(self) -> bool:
        self._words = min(self._words + WORDS_BETWEEN_PAUSES, MAX_WORDS)
        return self._world.ground(self._words)

    def _allow(self, share: float) -> Limits:
        """Gives the next stage a share of the time that is left, so that the plan is not late."""
        limits = self._limits.share(share)
        lib.search_allow(self._handle, limits.seconds_left)
        return limits

    def _call(self, function: Callable[..., int], *arguments: Any) -> int:
        if (verdict := function(self._handle, *arguments)) == lib.SEARCH_WORLD_FAILED:
            raise self._world.failure()
        return verdict

    def run(self, attempt: Sequence[str]) -> SearchResult:
        with self._handle:
            verdict = self._find(attempt, self._allow(0.98))
            if verdict != lib.SEARCH_SOLVED:
                is_proved = verdict == lib.SEARCH_DEAD_END and not self._world.handle.is_partial
                ending = OUT_OF_TIME if verdict == lib.SEARCH_GOING else TOO_LARGE
                return SearchResult(NO_PLAN if is_proved else ending)
            self._shorten(self._allow(0.6))
            self._allow(0.6)
            own = max(0, lib.search_count_own(self._handle, PATIENCE))
            numbers = ffi.unpack(self._plan.actions, self._plan.length)
            return SearchResult(FOUND, self._world.texts(numbers), own)

    def _find(self, attempt: Sequence[str], limits: Limits) -> int:
        """Takes turns between the complete search and, while that may help, serialisation."""
        world, owed = self._world.handle, 0
        verdict = self._call(lib.search_begin, self._world.numbers(attempt), len(attempt))
        while verdict == lib.SEARCH_GOING and not limits.is_late:
            work = world.work
            if owed > 0 and self._world.has_subjects and self._plan.attempts < ATTEMPTS:
                verdict = self._serialise(WORK_BETWEEN_PAUSES)
                owed -= max(world.work - work, WORK_BETWEEN_PAUSES)
            else:
                verdict = self._call(lib.search_run, WORK_BETWEEN_PAUSES)
                owed += SERIAL_SHARE * max(world.work - work, WORK_BETWEEN_PAUSES)
        return verdict

    def _serialise(self, work: int) -> int:
        if not (self._world.has_subjects and self._ground_on() and self._world.relaxation()):
            return int(lib.SEARCH_GOING)
        return self._call(lib.search_serialise, self._world.relaxation(), work)

    def _shorten(self, limits: Limits) -> None:
        """Tries other orders of the goals, and then ever wider neighbourhoods of the plan."""
        world, plan, states = self._world.handle, self._plan, FEWEST_STATES
        began = world.work
        attempts = plan.attempts + ATTEMPTS * (
            self._world.has_subjects and bool(self._world.relaxation())
        )
        while plan.attempts < attempts and world.work < began + PATIENCE and not limits.is_late:
            self._serialise(WORK_BETWEEN_PAUSES)
        self._call(lib.search_eliminate, PATIENCE)
        improved = world.work
        while states <= MOST_STATES and not limits.is_late:
            left, cost = (
                min(improved + PATIENCE, began + MAX_SHORTENING_WORK) - world.work,
                plan.cost,
            )
            if left <= 0:
                break
            self._call(lib.search_reroute, states, left)
            if plan.cost < cost:
                self._call(lib.search_eliminate, PATIENCE)
                improved = world.work
            else:
                states *= 4
