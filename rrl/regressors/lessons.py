"""The kinds of training batch that an update can give a learner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from rrl.logic.concepts.features import Feature
from rrl.logic.engine.engine import Engine
from rrl.logic.world import Examples, Floats, Indices


@dataclass(frozen=True)
class Lesson:
    """A training batch: state-action pairs, each with a target for its value.

    A plain lesson holds noisy samples, such as Q-learning's targets, and adds to earlier ones.

    Attributes
    ----------
    examples
        Two arrays of one length: `states`, and `actions`, each an index into its state's actions.
    targets
        An array of floats, one for each example.

    Examples
    --------
    >>> import numpy as np, rrl
    >>> agent = rrl.Agent("maze", "table", "q")
    >>> examples = Examples(agent.domain.batch([(1, 1)]), np.array([2]))
    >>> _ = agent.regressor.learn(rrl.Lesson(examples, np.array([-3.0])))
    >>> agent.regressor.values(examples).tolist()
    [-3.0]
    """

    noun: ClassVar[str] = "samples"

    examples: Examples
    targets: Floats


@dataclass(frozen=True)
class TraceStep(Lesson):
    """One step of TD(λ): a single example, which follows the previous lesson's in its episode.

    The learner multiplies its eligibility traces by `decay`, and then applies the example's error
    to the earlier examples too.
    """

    noun = "eligibility traces"

    decay: float


@dataclass(frozen=True)
class RankedActions(Lesson):
    """Several actions of each state, whose differences in value matter more than their level.

    The examples form `actions_per_state` blocks of equal length, and the i-th of each block share
    a state. The learner ignores the share `centring` of each state's mean error. `size_share` is
    the share of its greatest size that the model may have after this lesson.

    A `Transferable` learner may get states from several worlds. Then `worlds` has the engine of
    each, and how many consecutive states are its own.
    """

    noun = "ranked actions"

    actions_per_state: int
    centring: float
    size_share: float = 1.0
    worlds: Sequence[tuple[Engine, int]] = ()

    def by_world(self) -> Iterator[tuple[Engine, Examples]]:
        """Each of the `worlds`, with its part of every block."""
        blocks, first = np.arange(len(self.targets)).reshape(self.actions_per_state, -1), 0
        for engine, states in self.worlds:
            yield engine, self.examples.take(blocks[:, first : first + states].ravel())
            first += states


def size_allowed(lesson: Lesson, greatest: int) -> int:
    """How large a model may be after this lesson, if it may be `greatest` in the end."""
    return int(lesson.size_share * greatest) if isinstance(lesson, RankedActions) else greatest


@dataclass(frozen=True)
class SolvedValues(Lesson):
    """Values that planning has found. They are all that the update knows, and replace any earlier.

    `errors` are their standard errors, infinite where a value rests on unexplored states. `tries`
    counts how often each action was taken.
    """

    noun = "solved values"

    errors: Floats
    tries: Indices


@dataclass(frozen=True)
class Advantages:
    """Decisions of a softmax policy, each with an estimate of what some of its actions are worth.

    A *row* is one action of one decision, and a decision's rows are adjacent. Only the differences
    between a decision's `targets` count. They are scaled so that a typical one is about 1.

    Attributes
    ----------
    features
        What was measured: the candidates for new rules, and all that the present rules use.
    values
        For each feature and row, the feature's value, or NaN.
    actions
        For each feature and row, whether the action matches the feature's pattern.
    starts
        For each decision, its first row.
    targets
        For each row, an unbiased estimate of the action's value.
    offsets
        For each row, what to add to its logit. If the actions were drawn from among more, this is
        minus the logarithm of the chance that it was drawn; and otherwise 0.
    weights
        For each decision, how much it counts. The mean is about 1.
    instances
        For each decision, the number of the size or the problem that it comes from. The last is
        taken to be the largest.
    heats
        For each decision, what to divide the scores by when its rows are weighted. A policy that is
        sure of a wrong action has no gradient, so some decisions have a heat above 1.
    """

    noun: ClassVar[str] = "advantages"

    features: Sequence[Feature]
    values: NDArray[np.float32]
    actions: NDArray[np.bool_]
    starts: Indices
    targets: Floats
    offsets: Floats
    weights: Floats
    instances: Indices
    heats: Floats
