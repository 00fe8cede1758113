"""Plays the original model and smaller ones: for the states that they meet, and for scores."""

import math
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from rrl.core.native import Purpose, stream
from rrl.core.rules import Forest
from rrl.domains.capabilities import WarmsUp
from rrl.evaluation.estimator import Ensemble, EnsembleSize, can_estimate, pooled, replicas
from rrl.evaluation.rollouts import Rollouts, episode_moves, standard_error
from rrl.logic.engine.engine import Engine
from rrl.logic.world import NO_ACTION, Floats, States
from rrl.model.model import Model
from rrl.model.policy import GreedyPolicy, Policy, RandomPolicy

STATES_IN_THE_KERNEL, STATES_ELSEWHERE = 2000, 500
STATES_OF_AN_EPISODE, LONGEST_EPISODE = 50, 300
ENSEMBLE, REPLICAS, STEPS_BETWEEN_SAMPLES = EnsembleSize(500, 200, 300), 4, 8
MAX_EPISODES, MIN_EPISODES, STEPS_IN_A_SCORE = 1000, 10, 20_000
PATIENCE = 3
"""A smaller model may take this many times the original's steps, before it is taken to dither."""
TOLERANCE = 0.02
"""The share of the original's score that a model may lose, and still play as well."""


class Trial(NamedTuple):
    """A model's mean return, and each episode's return if they were all played out."""

    mean: float
    stderr: float
    episodes: int
    returns: Floats | None = None


class Arena:
    """One world, in which every model is scored on the same episodes as the original."""

    def __init__(self, model: Model, seed: int) -> None:
        self.engine, self._domain, self._seed = Engine(model.theory), model.domain, seed
        self._original, self._samples = model.forest, 0
        policy = self._policy(model.forest)
        self._uses_ensembles = can_estimate(policy) and policy.machine is not None
        self._episodes, self._steps, random = 0, math.inf, 0.0
        if not self._uses_ensembles:
            survey = Rollouts(self._domain, policy, MAX_EPISODES, seed, Purpose.SURVEY)
            survey.run(STEPS_IN_A_SCORE * survey.speedup)
            self._episodes = max(MIN_EPISODES, int(survey.finished.sum()))
            length = survey.steps.sum() / max(1, survey.finished.sum())
            self._steps = PATIENCE * max(length * self._episodes, STEPS_IN_A_SCORE)
            random = self._played(RandomPolicy(self._domain), Purpose.SELECTION).mean
        self.reference = self.score(model.forest)
        mean, error, episodes, _ = self.reference
        # A score near 0 is measured by its spread, and one with a large offset by its lead.
        size = min(max(abs(mean), error * math.sqrt(episodes)), abs(mean - random))
        self._tolerance = TOLERANCE * size

    def _policy(self, forest: Forest) -> GreedyPolicy:
        return GreedyPolicy(self._domain, self.engine.scorer(forest))

    def score(self, forest: Forest, purpose: Purpose = Purpose.SELECTION) -> Trial:
        policy = self._policy(forest)
        if not self._uses_ensembles:
            return self._played(policy, purpose)
        mean, spread = pooled(islice(replicas(policy, ENSEMBLE, self._seed, purpose), REPLICAS))
        return Trial(mean, mean * spread, 0)

    def _played(self, policy: Policy, purpose: Purpose) -> Trial:
        rollouts = Rollouts(self._domain, policy, self._episodes, self._seed, purpose)
        rollouts.run(self._steps)
        returns = rollouts.returns if rollouts.finished.all() else None
        return Trial(*rollouts.mean_and_error(MIN_EPISODES), int(rollouts.finished.sum()), returns)

    def plays_as_well(self, trial: Trial) -> bool:
        """Whether it trails the original by no more than the tolerance and a standard error."""
        reference = self.reference
        error = math.hypot(trial.stderr, reference.stderr)
        if reference.returns is not None:
            if trial.returns is None:
                return False
            error = standard_error(reference.returns - trial.returns) or 0.0
        # However uncertain the scores are, they must not hide a large loss.
        return trial.mean >= reference.mean - self._tolerance - min(error, 5 * self._tolerance)

    def states(self, forest: Forest, is_thorough: bool) -> States:
        """States of the original's play, and as many new ones of these rules'.

        Where they are cheap, the original's are new too, and a thorough sample is twice as large.
        """
        if not self._uses_ensembles:
            return np.concatenate([self._own_states, self._states(forest)])
        players = [self._original, forest] * (1 + is_thorough)
        return np.concatenate([*map(self._states, players)])

    @cached_property
    def _own_states(self) -> States:
        return self._states(self._original)

    def _states(self, forest: Forest) -> States:
        self._samples += 1
        policy, rng = self._policy(forest), stream(self._seed, Purpose.LEARNER, self._samples)
        if self._uses_ensembles:
            return _at_every_danger(Ensemble(policy, ENSEMBLE.walkers, rng))
        domain, states = self._domain, []
        skipped = domain.settling_steps if isinstance(domain, WarmsUp) else 0
        first = self._samples * STATES_ELSEWHERE
        for episode in range(first, first + STATES_ELSEWHERE):
            moves = episode_moves(domain, policy, self._seed, Purpose.TRAINING, episode)
            met = [move.state for move in islice(moves, skipped, skipped + LONGEST_EPISODE)]
            states += [met[i] for i in rng.permutation(len(met))[:STATES_OF_AN_EPISODE]]
            if len(states) >= STATES_ELSEWHERE:
                break
        return domain.batch(states)


def _at_every_danger(ensemble: Ensemble) -> States:
    """States from safe to nearly lost. Those rarer than a loss are left out, as hopeless."""
    rates = ensemble.play(ENSEMBLE.burn_in)[ENSEMBLE.burn_in // 2 :]
    losses, parts = np.mean([rate.losses for rate in rates]), list[States]()
    while sum(map(len, parts)) < STATES_IN_THE_KERNEL:
        ensemble.play(ensemble.steps + STEPS_BETWEEN_SAMPLES)
        # A bin of the ensemble has some tens of walkers, which share its weight.
        least = min(losses / 30, np.median(ensemble.weights))
        parts.append(ensemble.states[(ensemble.actions != NO_ACTION) & (ensemble.weights >= least)])
    return np.concatenate(parts)[:STATES_IN_THE_KERNEL]
