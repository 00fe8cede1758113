"""Estimates the mean return of episodes that are far too long to play, by a weighted ensemble.

The method is Huber and Kim's (1996, "Weighted-ensemble Brownian dynamics simulations for protein
association reactions"). Walkers play on for ever, each with a weight, and restart when they lose.
After each step they are binned by how rare it is to be as badly off as they are, and every bin is
resampled to the same number of walkers, with its total weight kept. So rare dangers are played as
often as common states, and the weight that loses in a step is an unbiased estimate of the rate of
losing. The mean return is the reward per step divided by that rate.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from rrl.core.native import Purpose, stream
from rrl.domains.capabilities import Survival
from rrl.evaluation.lockstep import RestartingWalkers
from rrl.logic.world import NO_ACTION, Examples, Floats, State, States
from rrl.model.policy import GreedyPolicy, Policy

FIRST_WALKERS = 64


class EnsembleSize(NamedTuple):
    """How many walkers a weighted ensemble has, and for how many steps (`moves`) it is measured.

    It first takes `burn_in` steps that do not count: the deepest dangers take that long to reach.
    """

    walkers: int = 1000
    burn_in: int = 500
    moves: int = 1500


SMALL_ENSEMBLE = EnsembleSize(300, 300, 200)
"""A small ensemble, which is good for the order of magnitude of a return."""


class Walkers(NamedTuple):
    """A weighted ensemble's states, and their weights, which add up to 1."""

    states: States
    weights: Floats


class Rates(NamedTuple):
    """The expected `reward` and number of `losses` per step, measured from `steps` decisions."""

    reward: float
    losses: float
    steps: int


def can_estimate(policy: Policy) -> bool:
    """Whether a weighted ensemble can run: it needs values to bin by, and a `Survival` domain."""
    return isinstance(policy, GreedyPolicy) and isinstance(policy.domain, Survival)


def replica(policy: Policy, size: EnsembleSize, rng: np.random.Generator, start: State) -> Rates:
    """Runs one independent weighted ensemble, and returns its mean rates after the burn-in."""
    ensemble = Ensemble(cast(GreedyPolicy, policy), size.walkers, rng, start)
    rates = np.array(ensemble.play(size.burn_in + size.moves))
    reward, losses, _ = rates[size.burn_in :].mean(axis=0).tolist()
    return Rates(reward, losses, int(rates[:, 2].sum()))


def replicas(
    policy: Policy, size: EnsembleSize, seed: int, purpose: Purpose, start: State = None
) -> Iterator[Rates]:
    """The rates of one independent ensemble after another, without end."""
    return (replica(policy, size, stream(seed, purpose, number), start) for number in count())


def pooled(rates: Iterable[Rates]) -> tuple[float, float]:
    """The mean return that independent replicas give together, and its relative standard error.

    It divides all their reward by all their losses, as only the rates are unbiased: a mean of the
    replicas' own ratios would be too high. With no losses, both results are infinite.
    """
    rewards, losses, _ = np.array([*rates]).T
    if not losses.any():
        return math.inf, math.inf
    deviations = losses / losses.mean() - (rewards / rewards.mean() if rewards.any() else 1)
    return float(rewards.sum() / losses.sum()), float(deviations.std(ddof=1)) / len(losses) ** 0.5


class Ensemble(RestartingWalkers):
    """About `count` weighted walkers that follow `policy`, going on from `walkers` if given.

    All the walkers whose value is under `floor` share one bin.
    """

    def __init__(
        self,
        policy: GreedyPolicy,
        count: int,
        rng: np.random.Generator,
        start: State = None,
        walkers: Walkers | None = None,
        floor: float = -math.inf,
    ) -> None:
        super().__init__(policy.domain, rng, start, walkers.states if walkers else FIRST_WALKERS)
        self.weights = walkers.weights if walkers else np.full(FIRST_WALKERS, 1 / FIRST_WALKERS)
        self._scorer, self._world, self._count = policy.scorer, cast(Survival, policy.domain), count
        self._floor = floor

    def play(self, steps: int) -> list[Rates]:
        """Takes `steps` steps, and returns the rates in each."""
        return [self._rates for _ in self.run(steps)]

    @property
    def walkers(self) -> Walkers:
        return Walkers(self.states, self.weights)

    def median_value(self) -> float:
        """The value of the best action in a typical state of ordinary play."""
        values = np.maximum(self._values, self._floor)
        return float(np.quantile(values, 0.5, weights=self.weights, method="inverted_cdf"))

    def choose(self) -> None:
        actions, values = self._scorer.best(self.states)
        self.actions, self._values = actions[:, 0], values[:, 0]

    def advance(self) -> None:
        """Drops the walkers that have lost, and moves the others to their afterstates."""
        self.ended = self.actions == NO_ACTION
        alive, lost = ~self.ended, float(self.weights[self.ended].sum())
        self.weights, self._values = self.weights[alive], self._values[alive]
        self.states, rewards = self._world.moved(Examples(self.states[alive], self.actions[alive]))
        self._rates = Rates(float((self.weights * rewards).sum()), lost, len(alive))

    def resample(self) -> None:
        if len(self.weights):
            bins = _bins(np.maximum(self._values, self._floor), self.weights)
            parents, self.weights = redraw(bins, self.weights, self._count, self.rng)
            self.states = self._draw_outcomes(parents)

    def reset(self) -> None:
        """Gives all the weight that has lost to one new walker."""
        if self._rates.losses:
            self.states = np.concatenate([self.states, self.first_states(1)])
            self.weights = np.append(self.weights, self._rates.losses)

    def _draw_outcomes(self, parents: NDArray[np.intp]) -> States:
        """Draws a next state for each index into the afterstates; equal indices must be adjacent.

        The copies of one afterstate share its outcomes out evenly, by systematic sampling.
        """
        firsts = np.flatnonzero(np.diff(parents, prepend=-1))
        copies = np.diff(firsts, append=len(parents))
        family = np.repeat(np.arange(len(firsts)), copies)
        offsets = self.rng.random(len(firsts)) - firsts
        uniforms = (np.arange(len(parents)) + offsets[family]) / copies[family]
        states, probabilities = self._world.outcomes(self.states[parents[firsts]])
        drawn = (probabilities.cumsum(axis=1)[family, :-1] <= uniforms[:, None]).sum(axis=1)
        return cast(States, states[family, drawn])


def _bins(values: Floats, weights: Floats) -> NDArray[np.int64]:
    """Each walker's bin: the whole part of -log(the total weight whose value is no higher).

    Only the order of the values counts, so it does not matter what a policy's numbers mean.
    """
    _, ranks = np.unique(values, return_inverse=True)
    no_better_off = np.bincount(ranks, weights).cumsum()
    return np.take(np.minimum(-np.log(no_better_off), 200).astype(np.int64), ranks)


def redraw(
    bins: NDArray[np.int64], weights: Floats, walkers: int, rng: np.random.Generator
) -> tuple[NDArray[np.intp], Floats]:
    """Resamples to about `walkers` walkers, the same number from each bin.

    Returns the index of each new walker's parent, and the new weights. Each bin keeps its total
    weight, and each old walker keeps its weight in expectation.
    """
    order = np.argsort(bins, kind="stable")
    groups = np.cumsum(np.diff(bins[order], prepend=bins[order[0]]) > 0)
    totals = np.bincount(groups, weights[order])
    per_bin = max(1, round(walkers / len(totals)))
    shares = np.cumsum(weights[order] / totals[groups])
    within = (np.arange(per_bin) + rng.random((len(totals), 1))) / per_bin
    marks = (np.arange(len(totals))[:, None] + within).ravel()
    chosen = np.minimum(shares.searchsorted(marks), len(order) - 1)
    return order[chosen], np.repeat(totals / per_bin, per_bin)
