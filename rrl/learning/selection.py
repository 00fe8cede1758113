"""Model selection: checks the greedy policy's score during training, and keeps the best model."""

import math
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from rrl.core.context import TrainingContext
from rrl.core.decision_lists import is_list
from rrl.core.native import Purpose, stream
from rrl.core.rules import Forest
from rrl.core.settings import setting
from rrl.core.state import Stateful
from rrl.domains.base import Domain, TaskKind
from rrl.domains.capabilities import PosesProblems, Steerable
from rrl.evaluation.backends import KERNEL_ADVANTAGE
from rrl.evaluation.estimator import SMALL_ENSEMBLE, can_estimate, replica
from rrl.evaluation.rollouts import Rollouts
from rrl.logic.engine.engine import Engine
from rrl.logic.engine.scoring import Scorer
from rrl.logic.swipl.theory import Source, Theory
from rrl.model.policy import GreedyPolicy, Policy, RandomPolicy
from rrl.regressors import scorer_for, stored_part
from rrl.regressors.base import Regressor
from rrl.regressors.second_move import shortlist
from rrl.regressors.stored import Stored

ENOUGH_ENDINGS = 5
"""If fewer episodes end within a check, their length is estimated where it can be."""
ESTIMATE_ERROR = 0.3
"""The relative standard error of such an estimate."""
LATE_CHECK_SECONDS = 0.5
"""What a check may still take once the training's time is up."""
_SPARSE = (
    "Training may never have met a reward: use --set for an instance so small that random play "
    "does, or give advice with --prior"
)


class Score(NamedTuple):
    """A mean return, estimated from limited play. If no episode ended, it is the reward so far."""

    mean: float
    stderr: float
    episodes: int
    successes: int = 0
    is_estimated: bool = False
    """Whether it comes from a weighted ensemble, as the episodes are too long to play out."""
    cut_short: int = 0

    @classmethod
    def of(cls, rollouts: Rollouts, enough: int) -> "Score":
        counts = int(rollouts.finished.sum()), int(rollouts.succeeded.sum())
        return cls(*rollouts.mean_and_error(enough), *counts, False, int(rollouts.cut_short.sum()))


class Learned(NamedTuple):
    """A snapshot of a learner's model: its rules, the clauses that they call, and any arrays."""

    forest: Forest
    background: tuple[Source, ...]
    stored: Stored | None = None

    @classmethod
    def of(cls, regressor: Regressor) -> "Learned":
        return cls(regressor.forest(), tuple(regressor.background()), stored_part(regressor))


class Selection(Stateful):
    """Every check plays the same episodes, which are not those of training or of `eval`."""

    @dataclass(frozen=True)
    class Options:
        check_every: int = setting(
            0, "episodes between checks of the score; 0 for the update's default", 0
        )
        check_episodes: int = setting(100, "the most episodes in a check", 1, 10**6)
        check_steps: int = setting(
            1000, "the most steps in a check; a simulator in C gets 500 times as many", 1
        )
        doubt: float = setting(2.5, "standard errors by which an older model must lead", 0)
        newest: bool = setting(False, "keep the newest model, whatever the checks say")

    remembered = ("_checked", "_are_long")

    def __init__(
        self, domain: Domain, engine: Engine, options: Options, seed: int, context: TrainingContext
    ) -> None:
        # Checks use the kernel even if training does not: it plays the same moves, but faster.
        self._engine = engine if engine.compiler else Engine(engine.theory)
        self._domain, self._options = domain, options
        self._seed, self._context = seed, context
        self._checked: list[tuple[Score, Learned]] = []
        self._are_long = False

    def engine_for(self, learned: Learned) -> Engine:
        """An engine whose theory also has the clauses that the snapshot's rules call."""
        if not learned.background:
            return self._engine
        theory = self._engine.theory
        kind = "kernel" if is_list(learned.forest) else "prolog"
        return Engine(Theory(theory.world, [*theory.sources, *learned.background]), kind)

    def scorer_for(self, learned: Learned) -> Scorer:
        return scorer_for(self.engine_for(learned), learned.forest, learned.stored)

    def check(self, learned: Learned) -> Score:
        """Scores a snapshot, and keeps it as a candidate for `best`."""
        if self._checked and self._checked[-1][1] == learned:
            return self._checked[-1][0]
        score = self._measure(GreedyPolicy(self._domain, self.scorer_for(learned)))
        # An older model that scored less can never again be the best.
        self._checked = [
            *(old for old in self._checked if old[0].mean > score.mean),
            (score, learned),
        ]
        return score

    def _measure(self, policy: GreedyPolicy) -> Score:
        """Plays the policy; or estimates its return, once its episodes are too long for a check."""
        may_estimate = can_estimate(policy) and policy.machine and not shortlist(self._domain)
        if not (may_estimate and self._are_long):
            score = self.play(policy)
            if not may_estimate or score.episodes >= min(
                ENOUGH_ENDINGS, self._options.check_episodes
            ):
                return score
        rng = stream(self._seed, Purpose.SELECTION)
        reward, losses, _ = replica(policy, SMALL_ENSEMBLE, rng, self._context.start)
        self._are_long = bool(losses) and losses * self._max_steps_in_c < ENOUGH_ENDINGS
        if not losses:
            return self.play(policy)
        return Score(reward / losses, ESTIMATE_ERROR * abs(reward) / losses, 0, is_estimated=True)

    @property
    def _max_steps_in_c(self) -> int:
        return self._options.check_steps * KERNEL_ADVANTAGE

    def play(self, policy: Policy) -> Score:
        episodes = self._options.check_episodes
        rollouts = Rollouts(
            self._domain, policy, episodes, self._seed, Purpose.SELECTION, self._context.start
        )
        # One more lets an episode that has just used up the budget count as ended.
        moves = self._options.check_steps * rollouts.speedup + 1
        rollouts.run(moves, max(self._context.deadline, perf_counter() + LATE_CHECK_SECONDS))
        return Score.of(rollouts, ENOUGH_ENDINGS)

    def best(self) -> tuple[Score, Learned]:
        """The newest snapshot that no other clearly leads, as the highest score may be noise."""
        if self._options.newest:
            return self._checked[-1]
        doubt = self._options.doubt
        return next(
            (score, learned)
            for score, learned in reversed(self._checked)
            if not any(
                other.mean - score.mean > doubt * math.hypot(other.stderr, score.stderr)
                for other, _ in self._checked
            )
        )

    def warning(self) -> str | None:
        """What the best model's score shows to be wrong with it, in words for the user."""
        score, _ = self.best()
        if not score.episodes:
            return None
        random = self.play(RandomPolicy(self._domain))
        # In planning, an early dead end has a good return, so it is the goal that counts.
        solves_more = score.successes * random.episodes > random.successes * score.episodes
        if solves_more and isinstance(self._domain, PosesProblems):
            return None
        if self._domain.task_kind is TaskKind.GOAL and not score.successes:
            return _why_it_never_succeeds(score, random)
        if random.episodes and score.mean <= random.mean + random.stderr:
            if score.mean == random.mean and not (score.stderr or random.stderr):
                return f"the model and random play both always score {score.mean:.4g}. {_SPARSE}"
            return (
                f"the model does no better than random play, which scores about {random.mean:.4g}. "
                "If the facts do not say what matters, define that in a --background file. If "
                "rewards come long after their causes, reward a step on the way; "
                "otherwise try more --minutes, or another --learner"
            )
        if isinstance(self._domain, Steerable) and score.successes < score.episodes:
            return (
                f"the pilot crashed in {score.episodes - score.successes} of {score.episodes} "
                "checks. Was its log recorded with the same settings?"
            )
        return None


def _why_it_never_succeeds(model: Score, random: Score) -> str:
    if not random.successes:
        return f"the model never succeeds, and nor does random play. {_SPARSE}"
    if 2 * model.cut_short > model.episodes:
        return (
            "the model never succeeds: it goes on until its episodes are cut short. Its rules may "
            "lack a concept, which a --background file can define; or delay may cost nothing"
        )
    return (
        "the model never succeeds. `lost` costs nothing by itself, so make sure that the rewards "
        "favour success"
    )
