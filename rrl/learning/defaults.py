"""Chooses the learner for a user's own world, when neither it nor the command names one."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import fields
from typing import NamedTuple

from rrl.core.files import PathLike, Paths, each_path
from rrl.core.settings import Values, public_name
from rrl.domains.base import Domain, domain_theory
from rrl.domains.capabilities import WrittenInProlog, unrestricted
from rrl.domains.prolog.sizes import size_names
from rrl.domains.survey import sample
from rrl.learning.recipes import choose_method
from rrl.learning.updates import update_class
from rrl.logic.swipl.theory import Source
from rrl.regressors import learner_name, regressor_class
from rrl.regressors.decision_list import DecisionList
from rrl.regressors.softmax.learner import SoftmaxRules
from rrl.regressors.trees.policy_tree import PolicyTrees

FEW_STATES = 0.9
"""A world is small if this share of random play is in states that another episode met too."""


class DefaultChoice(NamedTuple):
    """A learner, or None for that of the domain's first recipe; and why, if rrl had to choose."""

    learner: str | None = None
    reason: str = ""

    def episodes(self, given: int | None) -> int | None:
        """The user's --episodes. They were not meant as rounds, so they give at most the usual."""
        usual = update_class(SoftmaxRules.usual_update).recipe.episodes
        return (
            min(given, usual)
            if self.learner == learner_name(SoftmaxRules) and given and usual
            else given
        )


def default_choice(
    domain: Domain, bias: PathLike | None, background: Paths, options: Values
) -> DefaultChoice:
    """Policy gradient over rules, unless the world is tiny or the user has prepared for trees.

    This plays the domain at random, so it must already obey any bans.
    """
    if not next(iter(domain.recipes.values())).is_guess:
        if bias and regressor_class(next(iter(domain.recipes))) is DecisionList:
            return DefaultChoice(learner_name(PolicyTrees), "a bias is given")
        return DefaultChoice()
    theory = domain_theory(domain, *map(Source.read, each_path(background)))
    if bias or domain.bias("") or theory.call("bias/refine", "declarations")["has_modes"]:
        return DefaultChoice(None, "a bias is declared")
    learner = learner_name(SoftmaxRules)
    if strange := set(options) & (_option_names(domain, None) - _option_names(domain, learner)):
        return DefaultChoice(None, f"the option {min(strange)} is given")
    if names := size_names(domain):
        return DefaultChoice(
            learner, f"the world has no bias, and grows with {' and '.join(names)}"
        )
    if _is_small(domain) and not set(options) - _option_names(domain, None):
        if reason := _outcomes_differ(domain):
            return DefaultChoice(learner, reason)
        return DefaultChoice(None, "the world has few states")
    return DefaultChoice(learner, "the world has no bias, and too many states for a table")


def second_choice(cause: str) -> DefaultChoice:
    """The learner for a world that its default learner has turned out not to suit."""
    return DefaultChoice(learner_name(SoftmaxRules), cause)


def _option_names(domain: Domain, learner: str | None) -> set[str]:
    parts = choose_method(domain, learner, None, {}).options
    return {public_name(field) for part in parts for field in fields(part)}


def _outcomes_differ(domain: Domain) -> str | None:
    """Why a table of counts would not do, if the same cause has had several outcomes.

    In a Prolog world that is luck, as its facts are its whole state, and rollouts with common
    random numbers see through luck better. In another, one transition with several rewards shows
    that the facts hide something, such as the time.
    """
    key = domain.key
    seen = {(key(s), a, key(step.state), step.reward) for s, a, step in sample(domain)}
    transitions = {record[:3] for record in seen}
    if isinstance(unrestricted(domain), WrittenInProlog):
        is_random = len({transition[:2] for transition in transitions}) < len(transitions)
        return "the world has no bias, and its steps are random" if is_random else None
    return "the world's facts do not decide its rewards" if len(transitions) < len(seen) else None


def _is_small(domain: Domain) -> bool:
    """Whether random play keeps meeting the same states, by the Good-Turing estimate.

    If no episode ends or earns anything different, random play may just be stuck near the start.
    """
    moves, episode, previous = sample(domain), 0, None
    episodes_of: dict[Hashable, set[int]] = defaultdict(set)
    for move in moves:
        episode += move.state is not previous
        episodes_of[domain.key(move.state)].add(episode)
        previous = move.step.state
    shared = sum(len(episodes_of[domain.key(move.state)]) > 1 for move in moves) / len(moves)
    is_eventful = len({(move.step.reward, move.step.done) for move in moves}) > 1
    return is_eventful and shared >= FEW_STATES
