"""Greedy policies that move through a `SearchSpace`: on bit sets in C, or by listing in Prolog."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import islice
from typing import Any, Protocol

from rrl.core.native import Purpose, lib, stream
from rrl.core.rules import Forest
from rrl.logic.bias.concepts import GOAL, GOAL_NOT
from rrl.logic.engine.bitsets import UnsupportedError, compiled
from rrl.logic.engine.bitsets.greedy import GreedyProgram, greedy_program
from rrl.logic.engine.bitsets.matching import Matcher
from rrl.logic.engine.bitsets.objects import parse_ground
from rrl.logic.engine.bitsets.world import lifted_world
from rrl.logic.engine.engine import Engine
from rrl.logic.engine.scoring import Scorer
from rrl.logic.swipl.theory import Theory
from rrl.logic.world import State, every_action
from rrl.planning.search_space import (
    CUT_SHORT,
    DEAD_END,
    FIRST,
    LOOP,
    SOLVED,
    Limits,
    PaceWatch,
    Route,
    SearchSpace,
    Transition,
)

_OUTCOMES = {
    lib.BITSETS_DONE: SOLVED,
    lib.BITSETS_LOST: DEAD_END,
    lib.BITSETS_LOOP: LOOP,
    lib.BITSETS_CUT_SHORT: CUT_SHORT,
    lib.BITSETS_PAUSED: CUT_SHORT,
}


class SearchPolicy(Protocol):
    """A greedy policy on the numbered states of a `SearchSpace`. A tie goes to the first action."""

    def route(self, space: SearchSpace, limits: Limits, state: int = FIRST) -> Route:
        """Plays from `state` to the goal, a dead end, a repeated state or a limit."""

    def follow(self, space: SearchSpace, state: int, limit: int) -> tuple[list[Transition], str]:
        """Takes up to `limit` steps. Returns them, and SOLVED, DEAD_END or else CUT_SHORT."""

    def options(self, space: SearchSpace, state: int, limit: int) -> list[Transition]:
        """The transitions by up to `limit` of the state's best actions, the best first."""


def search_policy(
    theory: Theory, forest: Forest, scorer: Scorer | None = None, engine: str = "kernel"
) -> SearchPolicy:
    """The fastest greedy policy for the rules. Give `scorer` if the values are not rules alone."""
    chosen = Engine(theory, engine)
    listing = EnumeratingPolicy(lambda: scorer or chosen.scorer(forest))
    if scorer or not chosen.allows_c:
        return listing
    try:
        return LiftedPolicy(theory, forest, listing)
    except UnsupportedError:
        return listing


class LiftedPolicy:
    """Plays on the bitsets engine. A question that C gives up on goes to `fallback`."""

    def __init__(self, theory: Theory, forest: Forest, fallback: SearchPolicy) -> None:
        self._theory, self._forest, self._fallback = theory, forest, fallback
        self._program = compiled(theory, forest)
        self._players: dict[SearchSpace, Matcher] = {}
        self._rankers: dict[SearchSpace, Matcher] = {}
        self._unsupported: set[SearchSpace] = set()

    def route(self, space: SearchSpace, limits: Limits, state: int = FIRST) -> Route:
        if space in self._unsupported:
            return self._fallback.route(space, limits, state)
        pace, play = PaceWatch(space, state, limits), (limits.steps, lib.BITSETS_STOP_AT_LOOP)
        try:
            if not (matcher := self._players.get(space)):
                matcher = self._players[space] = Matcher(self._program, space.first)
            ending = matcher.play(space.changed(state) if state else (), *play, pace.next_look)
            while ending == lib.BITSETS_PAUSED and pace.goes_on(
                partial(_end, space, state, matcher)
            ):
                ending = matcher.resume(*play, pace.next_look)
        except UnsupportedError:
            return self._without_c(space).route(space, limits, state)
        loop_start = matcher.record.loop_start if ending == lib.BITSETS_LOOP else None
        return Route(_OUTCOMES[ending], matcher.actions(), loop_start)

    def follow(self, space: SearchSpace, state: int, limit: int) -> tuple[list[Transition], str]:
        try:
            matcher = self._ranker(space)
            ending = matcher.play(space.changed(state), limit, lib.BITSETS_COUNT_UNMET, deadline=0)
        except UnsupportedError:
            return self._without_c(space).follow(space, state, limit)
        transitions = [
            Transition(step.action, state := space.toggled(state, step.changed), step.unmet)
            for step in matcher.steps()
        ]
        return transitions, _OUTCOMES[ending]

    def options(self, space: SearchSpace, state: int, limit: int) -> list[Transition]:
        try:
            matcher, changed = self._ranker(space), space.changed(state)
            is_over = matcher.play(changed, 0, 0) != lib.BITSETS_CUT_SHORT
            actions = () if is_over else matcher.ranked(changed, limit)
            steps = [matcher.take(changed, action) for action in actions]
        except UnsupportedError:
            return self._without_c(space).options(space, state, limit)
        return [Transition(s.action, space.toggled(state, s.changed), s.unmet) for s in steps]

    @cached_property
    def _ranking_program(self) -> GreedyProgram:
        return greedy_program(lifted_world(self._theory), self._forest, (GOAL, GOAL_NOT))

    def _ranker(self, space: SearchSpace) -> Matcher:
        if space in self._unsupported:
            raise UnsupportedError
        if space not in self._rankers:
            self._rankers[space] = Matcher(self._ranking_program, space.first)
        return self._rankers[space]

    def _without_c(self, space: SearchSpace) -> SearchPolicy:
        self._unsupported.add(space)
        self._players.pop(space, None)
        self._rankers.pop(space, None)
        return self._fallback


def _end(space: SearchSpace, start: int, matcher: Matcher) -> int:
    """The state in which the matcher's last play has ended."""
    return space.toggled(start, (fact for step in matcher.steps() for fact in step.changed))


class EnumeratingPolicy:
    """Finds the best action by having Prolog list them all. It is slow, and takes any model."""

    def __init__(self, make_scorer: Callable[[], Scorer]) -> None:
        self._make_scorer = make_scorer

    @cached_property
    def _scorer(self) -> Scorer:
        return self._make_scorer()

    def route(self, space: SearchSpace, limits: Limits, state: int = FIRST) -> Route:
        actions: list[str] = []
        pace, passed, last = PaceWatch(space, state, limits), {state: 0}, space.situation(state)
        for action, following, situation in islice(self._moves(space, state, last), limits.steps):
            actions.append(action)
            last = situation
            if (first := passed.setdefault(following, len(actions))) < len(actions):
                return Route(LOOP, actions, first)
            if not pace.goes_on(partial(int, following)):
                break
        return Route(_outcome(space, last), actions)

    def follow(self, space: SearchSpace, state: int, limit: int) -> tuple[list[Transition], str]:
        last = space.situation(state)
        moves = [*islice(self._moves(space, state, last), min(limit, 1))]
        transitions = [Transition(action, own, space.unmet_goals(own)) for action, own, _ in moves]
        return transitions, _outcome(space, moves[-1][2] if moves else last)

    def options(self, space: SearchSpace, state: int, limit: int) -> list[Transition]:
        situation = space.situation(state)
        actions = self._best(situation, limit)
        following = [_step(space, state, situation, action)[0] for action in actions]
        return [*map(Transition, actions, following, map(space.unmet_goals, following))]

    def _best(self, situation: State, limit: int) -> list[str]:
        world = self._scorer.world
        if not (actions := world.actions(situation)):
            return []
        values = self._scorer.values(every_action(world, world.batch([situation]))[0])
        return [actions[index] for index in (-values).argsort(kind="stable")[:limit]]

    def _moves(
        self, space: SearchSpace, state: int, situation: State
    ) -> Iterator[tuple[str, int, State]]:
        """Each best action, and the state that it leads to, both numbered and as a situation."""
        while best := self._best(situation, 1):
            state, situation = _step(space, state, situation, best[0])
            yield best[0], state, situation


def _step(space: SearchSpace, state: int, situation: State, action: str) -> tuple[int, State]:
    world: Any = space.theory.world
    following = world.step(situation, action, stream(0, Purpose.SURVEY)).state
    changed = sorted({*world.facts(situation)} ^ {*world.facts(following)})
    return space.toggled(state, parse_ground(changed)), following


def _outcome(space: SearchSpace, situation: State) -> str:
    world: Any = space.theory.world
    if world.actions(situation):
        return CUT_SHORT
    return DEAD_END if world.is_lost(situation) else SOLVED
