"""One run of a comparison: a learner and a seed, trained within a budget and then tested."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rrl.core.context import TrainingBudget
from rrl.core.errors import RrlError
from rrl.core.files import PathLike
from rrl.core.native import Purpose
from rrl.core.settings import once_each
from rrl.domains.base import Domain
from rrl.evaluation.estimator import SMALL_ENSEMBLE, can_estimate, pooled, replicas
from rrl.evaluation.rollouts import Rollouts
from rrl.learning.agent import Agent
from rrl.learning.selection import ENOUGH_ENDINGS
from rrl.learning.training import share_spent, training_episodes
from rrl.learning.units import tidy
from rrl.model.model import Model
from rrl.model.policy import Policy
from rrl.regressors.second_move import shortlist

NOT_OPTIONS = ("update", "bias", "engine")
MAX_TEST_MOVES = 200_000
"""A test's most steps in Python, if episodes have no limit. C gets KERNEL_ADVANTAGE times it."""
MAX_ESTIMABLE_MOVES, REPLICAS = 20_000_000, 4
"""Where a weighted ensemble can estimate a score, it takes over after this many steps."""
CURVE_GAMES = 30
"""A curve's points before the last are scored on this many of the test's episodes."""


class Entrant(NamedTuple):
    """A learner to compare, with its options. `name` is the text that the user wrote for it."""

    name: str
    learner: str
    options: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> "Entrant":
        """
        >>> Entrant.parse("tg:gamma=0.9, update=td")[1:], Entrant.parse("mine.py:Knn:k=3")[1:]
        (('tg', {'gamma': '0.9', 'update': 'td'}), ('mine.py:Knn', {'k': '3'}))
        """
        if "=" not in text:
            return cls(text, text.strip(), {})
        learner = text.partition("=")[0].rpartition(":")[0]
        parts = [part.partition("=") for part in text[len(learner) + 1 :].split(",")]
        if not learner or not all(equals for _, equals, _ in parts):
            raise RrlError(f"a learner is written like tg:gamma=0.9,epsilon=0.2, and not {text!r}")
        return cls(text, learner.strip(), once_each(text, [(n, v) for n, _, v in parts]))


class Budget(NamedTuple):
    """The training that each run gets. `unit` is "episodes", "samples" or CPU "seconds"."""

    amount: float
    unit: str

    def __str__(self) -> str:
        unit = "CPU seconds" if self.unit == "seconds" else self.unit
        return f"{self.amount:,.10g} {unit.removesuffix('s') if self.amount == 1 else unit}"


class Measure(NamedTuple):
    """A score, and the training that it took.

    Unless `played_out`, some episodes did not end. The score is then an estimate, or else NaN.
    """

    samples: int
    seconds: float
    score: float
    played_out: bool = True


@dataclass
class Run:
    """One training's learning curve, `final` score, and score `carried` to the test domain."""

    learner: str
    seed: int
    curve: list[Measure] = field(default_factory=list)
    final: Measure | None = None
    carried: Measure | None = None
    size: str = ""
    failure: str = ""


@dataclass(frozen=True)
class TrainingRun:
    """A task that a worker can do: one learner with one seed. Calling it gives a `Run`."""

    domain: Domain
    test_domain: Domain | None
    background: tuple[PathLike, ...]
    entrant: Entrant
    seed: int
    budget: Budget
    points: int
    games: int
    model_path: Path | None

    def agent(self) -> Agent:
        given = self.entrant.options
        return Agent(
            self.domain,
            self.entrant.learner,
            given.get("update"),
            options={name: value for name, value in given.items() if name not in NOT_OPTIONS},
            background=self.background,
            bias=given.get("bias"),
            engine=given.get("engine"),
            seed=self.seed,
        )

    @property
    def name(self) -> str:
        return self.entrant.name

    def __call__(self, on_progress: Callable[[float], None] = lambda fraction: None) -> Run:
        """Trains and tests. An error becomes the result's `failure`, beside what was measured."""
        run = Run(self.name, self.seed)
        with _failure_kept(run):
            agent = self._trained(run, on_progress)
            costs, model = (agent.update.samples, agent.context.seconds), agent.model()
            if self.model_path:
                model.save(self.model_path)
            _test(run, model, costs, self.games, self.test_domain)
            run.curve += filter(None, [run.final])
        return run

    def _trained(self, run: Run, on_progress: Callable[[float], None]) -> Agent:
        """Trains, and scores the policy at evenly spaced shares of the budget, but the last."""
        agent, limits = self.agent(), {self.budget.unit: self.budget.amount}
        agent.context.begin(TrainingBudget(**limits, cpu_time=True))
        games = min(self.games, CURVE_GAMES)
        for _ in training_episodes(agent):
            due = min(int(share_spent(agent) * self.points + 1e-9), self.points - 1)
            if due > len(run.curve):
                costs = agent.update.samples, agent.context.seconds
                with agent.context.checking():
                    score = _score(agent.domain, agent.policy(), games, self.seed, self.points)
                run.curve += [Measure(*costs, *score)] * (due - len(run.curve))
            on_progress(share_spent(agent))
        # An update may finish early. Its curve then lacks points, which the others' must match.
        run.curve += [Measure(0, 0, math.nan, False)] * (self.points - 1 - len(run.curve))
        return agent


@dataclass(frozen=True)
class BaselineRun:
    """A task that tests a ready-made player on one seed's episodes. Calling it gives a `Run`."""

    name: str
    model: Model
    test_domain: Domain | None
    seed: int
    games: int

    def __call__(self, on_progress: Callable[[float], None] = lambda fraction: None) -> Run:
        run = Run(self.name, self.seed)
        with _failure_kept(run):
            _test(run, self.model, (0, 0), self.games, self.test_domain)
        return run


@contextmanager
def _failure_kept(run: Run) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        kind = "" if isinstance(error, RrlError) else f"{type(error).__name__}: "
        run.failure = f"{kind}{error}"


def _test(
    run: Run, model: Model, costs: tuple[int, float], games: int, other: Domain | None
) -> None:
    """Fills in the run's final score, and that in the `other` domain if there is one."""

    def measure(player: Model) -> Measure:
        return Measure(*costs, *_score(player.domain, player.policy(), games, run.seed))

    run.size, run.final = model.script or model.size, measure(model)
    if other:
        run.carried = measure(model.on(other))


def _score(
    domain: Domain, policy: Policy, games: int, seed: int, share: int = 1
) -> tuple[float, bool]:
    """The mean return on episodes that no training sees, and whether they were all played out.

    It may take 1 / `share` of a test's steps. The reward up to a cut-off is not a score.
    """
    rollouts = Rollouts(domain, policy, games, seed, Purpose.EVALUATION)
    if can_estimate(policy) and policy.machine and not shortlist(domain):
        rollouts.run(MAX_ESTIMABLE_MOVES / share)
        if not rollouts.finished.all():
            rates = replicas(policy, SMALL_ENSEMBLE, seed, Purpose.EVALUATION)
            mean, _ = pooled(islice(rates, REPLICAS))
            return mean if mean < math.inf else math.nan, False
    # Episodes with a limit of their own are always played to it.
    rollouts.run(math.inf if domain.max_steps else MAX_TEST_MOVES * rollouts.speedup / share)
    if rollouts.finished.all():
        return tidy(rollouts.mean_and_error()[0]), True
    has_endings = rollouts.finished.sum() >= ENOUGH_ENDINGS
    return tidy(rollouts.mean_and_error()[0]) if has_endings else math.nan, False
