"""What the learners share whose model is a sum of rules over objects, fitted by least squares."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence

from rrl.core.context import TrainingContext
from rrl.core.rules import Forest, Rule, RuleQuery
from rrl.core.state import StateDict
from rrl.logic.engine.coverage import Coverage, CoverageCache, joined_coverage
from rrl.logic.engine.engine import Engine
from rrl.logic.engine.scoring import Scorer
from rrl.logic.world import Examples, Floats, Indices, States
from rrl.regressors.base import Regressor
from rrl.regressors.lessons import Lesson, RankedActions
from rrl.regressors.pacing import slices


class RuleSum(Regressor):
    """A `Transferable` learner. It compiles its `present_rules` only when asked for values."""

    sums_scopes = True
    _scorer: Scorer | None = None

    @abstractmethod
    def present_rules(self) -> Forest:
        """The rules that `values` uses now. Those of `forest` may have averaged weights."""

    def forget_scorer(self) -> None:
        """Must be called whenever the rules or their weights change."""
        self._scorer = None

    def _compiled(self) -> Scorer:
        self._scorer = self._scorer or self.engine.scorer(self.present_rules())
        return self._scorer

    def move_to(self, engine: Engine) -> None:
        self.engine = engine
        self.forget_scorer()

    def load_state_dict(self, state: StateDict) -> None:
        super().load_state_dict(state)
        self.forget_scorer()

    def values(self, examples: Examples) -> Floats:
        return self._compiled().values(examples)

    def best(self, states: States, top: int = 1) -> tuple[Indices, Floats]:
        return self._compiled().best(states, top)


class LessonCoverage:
    """Evaluates rules and queries on a lesson's examples, each in the world that it comes from."""

    def __init__(self, context: TrainingContext) -> None:
        self._context, self._caches = context, dict[Engine, CoverageCache]()

    def __call__(
        self, engine: Engine, lesson: Lesson, rules: Sequence[Rule], queries: Collection[RuleQuery]
    ) -> Mapping[str, Coverage]:
        """`engine` serves a lesson that names no worlds. May raise OutOfTimeError."""

        def measured(engine: Engine, examples: Examples) -> Mapping[str, Coverage]:
            if engine not in self._caches:
                self._caches[engine] = CoverageCache(engine)
            cache, parts = self._caches[engine], slices(examples, self._context, engine)
            return joined_coverage([cache(part, rules, queries) for part in parts])

        if not (isinstance(lesson, RankedActions) and lesson.worlds):
            return measured(engine, lesson.examples)
        parts = [measured(*world) for world in lesson.by_world()]
        return joined_coverage(parts, lesson.actions_per_state)
