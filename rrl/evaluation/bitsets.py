"""Plays episodes of a deterministic Prolog world on the bitsets engine.

Prolog draws each first state, and C plays on from it just as Prolog would.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

from rrl.core.native import lib
from rrl.domains.capabilities import Restricted, must_be_playable
from rrl.evaluation.in_prolog import prolog_player
from rrl.logic.engine.bitsets import UnsupportedError, compiled
from rrl.logic.engine.bitsets.greedy import GreedyProgram
from rrl.logic.engine.bitsets.matching import Matcher
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.logic.engine.bitsets.world import lifted_world
from rrl.logic.world import offers

if TYPE_CHECKING:
    from rrl.evaluation.backends import Episodes

STEPS_AHEAD = 4096
"""The most steps that C plays before their results are asked for."""
MIN_ACTIONS = 40
"""If the first episode offers fewer actions than about this in all, Prolog is as quick."""


def in_bitsets(episodes: Episodes) -> Iterator[None] | None:
    """A generator that plays the episodes and yields after each decision, if this engine suits."""
    domain, rules = episodes.domain, episodes.policy.rules
    if not (rules and rules.allows_c and episodes.count and prolog_player(domain, episodes.policy)):
        return None
    try:
        has_bans = ("forbid", 1) in lifted_world(rules.theory).background.defined
        program, first = compiled(rules.theory, rules.forest), episodes.begin(0)[0]
        matcher = Matcher(program, FirstState(domain.facts(first)))
        matcher.play((), min(MIN_ACTIONS, domain.max_steps or MIN_ACTIONS), 0, deadline=0)
    except UnsupportedError:
        return None
    offered = matcher.record.step_count * len(domain.actions(first))
    is_worthwhile = offered >= MIN_ACTIONS or program.decision_list
    is_same_world = has_bans == offers(domain, Restricted)
    return _play(episodes, program) if is_worthwhile and is_same_world else None


def _play(episodes: Episodes, program: GreedyProgram) -> Iterator[None]:
    for index in range(episodes.count):
        try:
            is_settled = yield from _in_c(episodes, index, program)
        except UnsupportedError:
            is_settled = False
        if not is_settled:
            yield from _again_in_prolog(episodes, index)


def _in_c(episodes: Episodes, index: int, program: GreedyProgram) -> Generator[None, None, bool]:
    """Returns False if Prolog has something to say about how the episode ends."""
    domain, total, steps = episodes.domain, 0.0, 0
    first = must_be_playable(domain, episodes.begin(index)[0])
    matcher, max_steps = Matcher(program, FirstState(domain.facts(first))), domain.max_steps
    assert max_steps
    while True:
        ending = matcher.resume(min(max_steps, steps + STEPS_AHEAD))
        made = matcher.record.step_count
        is_cut_short = ending == lib.BITSETS_CUT_SHORT and made == max_steps
        is_over = is_cut_short or ending in (lib.BITSETS_DONE, lib.BITSETS_LOST)
        for number in range(steps, made):
            episodes.returns[index] = total = total + matcher.record.steps[number].reward
            episodes.steps[index] = steps = number + 1
            if is_over and steps == made and total < episodes.cap:
                break
            yield
            if total >= episodes.cap:
                return True
        if ending == lib.BITSETS_LOST and offers(domain, Restricted):
            return False
        if is_over:
            episodes.finished[index], episodes.cut_short[index] = True, is_cut_short
            episodes.succeeded[index] = ending == lib.BITSETS_DONE
            yield
            return True


def _again_in_prolog(episodes: Episodes, index: int) -> Iterator[None]:
    """Plays an episode from its start. Only steps past those that C has made are decisions."""
    made, total = episodes.steps[index], 0.0
    for steps, (_, _, step) in enumerate(episodes.moves(index), 1):
        total += step.reward
        if (step.done or step.truncated) and total < episodes.cap:
            episodes.finished[index], episodes.cut_short[index] = True, step.truncated
            episodes.succeeded[index] = step.done and not episodes.domain.is_lost(step.state)
        if steps >= made:
            episodes.returns[index], episodes.steps[index] = total, steps
            yield
            if total >= episodes.cap:
                return
