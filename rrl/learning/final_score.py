"""The scores that `train` reports.

They come from episodes that played no part in choosing the model, as the best of many noisy checks
is biased upward.
"""

import math
from contextlib import suppress
from itertools import islice
from time import perf_counter
from typing import NamedTuple

from rrl.core.context import TrainingContext
from rrl.core.errors import RrlError
from rrl.core.native import Purpose
from rrl.domains.base import Domain
from rrl.domains.capabilities import ContinuousActions
from rrl.domains.prolog.sizes import changed_settings, resized
from rrl.evaluation.estimator import SMALL_ENSEMBLE, can_estimate, pooled, replicas
from rrl.evaluation.rollouts import Rollouts
from rrl.learning.selection import Score
from rrl.logic.world import State
from rrl.model.model import Model
from rrl.model.policy import GreedyPolicy, Policy, RandomPolicy
from rrl.regressors.second_move import shortlist

EPISODES = 100
SHARE_OF_TRAINING, MIN_SECONDS, MAX_SHARE_OF_LIMIT = 0.02, 1.0, 0.1
ENOUGH_ENDINGS = 10
"""If fewer episodes end, the score is estimated by weighted ensembles where it can be."""
MIN_REPLICAS, MAX_REPLICAS = 3, 20
LARGER = 3
"""How many times the training size the larger world is. Training itself sees at most twice."""
SHARE_FOR_RANDOM = 0.3


class AgainstRandom(NamedTuple):
    """A model's score and random play's, in the world with these other `settings`."""

    settings: dict[str, object]
    model: Score
    random: Score


class FinalReport(NamedTuple):
    score: Score | None
    comparisons: tuple[AgainstRandom, ...] = ()
    warning: str | None = None


def final_report(model: Model, seed: int, context: TrainingContext) -> FinalReport:
    """Plays for a small share of the training's time. A user's world is also played larger."""
    seconds = SHARE_OF_TRAINING * context.seconds * (not context.interrupted)
    seconds = min(max(seconds, MIN_SECONDS), MAX_SHARE_OF_LIMIT * context.budget.seconds)
    domain, start = model.domain, context.start
    score = _score(domain, model.policy(), seed, start, seconds)
    if not score or domain.is_built_in or isinstance(domain, ContinuousActions):
        return FinalReport(score)
    if context.interrupted or context.from_log:
        return FinalReport(score)
    if not (random := _random_score(domain, seed, start, seconds)):
        return FinalReport(score)
    here = AgainstRandom({}, score, random)
    if start is None and model.generalises and (larger := resized(domain, LARGER)):
        with suppress(RrlError):  # The user has not asked for this size, so it may not be valid.
            moved = model.on(larger)
            of_model = _score(moved.domain, moved.policy(), seed, None, seconds)
            if of_model and (random := _random_score(moved.domain, seed, None, seconds)):
                there = AgainstRandom(changed_settings(domain, larger), of_model, random)
                return FinalReport(score, (here, there), _warning(there))
    return FinalReport(score, (here,))


def _warning(larger: AgainstRandom) -> str | None:
    settings, model, random = larger
    if model.episodes < ENOUGH_ENDINGS or model.mean > random.mean + random.stderr:
        return None
    given = " ".join(f"--set {name}={value}" for name, value in settings.items())
    return (
        "the rules do not carry over: in the larger world they do no better than random play. "
        f"If that size matters, train on it too, with {given}"
    )


def _random_score(domain: Domain, seed: int, start: State, seconds: float) -> Score | None:
    return _score(domain, RandomPolicy(domain), seed, start, SHARE_FOR_RANDOM * seconds)


def _score(domain: Domain, policy: Policy, seed: int, start: State, seconds: float) -> Score | None:
    """Gives None if no episode ends within the time."""
    deadline = perf_counter() + seconds
    rollouts = Rollouts(domain, policy, EPISODES, seed, Purpose.FINAL_SCORE, start)
    rollouts.run(deadline=deadline)
    endings = int(rollouts.finished.sum())
    if (
        endings < ENOUGH_ENDINGS
        and rollouts.in_c
        and isinstance(policy, GreedyPolicy)
        and can_estimate(policy)
        and not shortlist(domain)
    ):
        deadline = perf_counter() + seconds
        ensembles = replicas(policy, SMALL_ENSEMBLE, seed, Purpose.FINAL_SCORE, start)
        rates = [*islice(ensembles, MIN_REPLICAS)]
        while len(rates) < MAX_REPLICAS and perf_counter() < deadline:
            rates.append(next(ensembles))
        mean, spread = pooled(rates)
        return Score(mean, mean * spread, 0, is_estimated=True) if mean < math.inf else None
    return Score.of(rollouts, enough=1) if endings else None
