"""A world in one Prolog file. prolog/domains/simulate.pl runs it."""

import logging
import sys
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache
from itertools import accumulate
from keyword import iskeyword
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rrl.core.errors import RrlError
from rrl.core.native import Purpose, stream
from rrl.core.settings import Values, check_number, settings_class
from rrl.domains.base import Domain, Recipe, Step, TaskKind, domain_theory
from rrl.domains.capabilities import PosesProblems
from rrl.domains.configuring import given_settings
from rrl.domains.empty import Empty
from rrl.logic.swipl.prolog import atom, constant
from rrl.logic.swipl.questions import read_facts
from rrl.logic.swipl.theory import CARRIED_WORLD, Source, Theory
from rrl.logic.world import Examples, Floats, State, States

CACHE_SIZE = 2**13
MAX_START_DRAWS = 200
FEW_OUTCOMES = 8
"""Up to this many outcomes are listed and cached for a step. Of more, only one is built."""
MIN_SMALL_PROBLEMS = 5
TRANSLATED_LANGUAGES = {".pddl": "PDDL", ".rddl": "RDDL"}
"""By a file's suffix. Only a world that was translated from one reads problems in it."""
SEARCH = Recipe("search", episodes=70, minutes=1.9)

log = logging.getLogger("rrl")


class Situation(NamedTuple):
    """A Prolog world's state: its facts in standard order, its actions, and whether it is lost."""

    facts: tuple[str, ...]
    actions: tuple[str, ...]
    lost: bool
    is_mid_step: bool = False
    """Whether some of a step's concurrent actions have been picked, and more may follow."""

    @classmethod
    def of(cls, reply: Sequence[Any]) -> "Situation":
        """The situation that described/4 of prolog/domains/simulate.pl gives."""
        facts, actions, *flags = reply
        return cls(tuple(facts), tuple(actions), *flags)


class Problem(NamedTuple):
    """A first state from a file. Its actions are not listed, as a large one may have millions."""

    name: str
    facts: tuple[str, ...]
    objects: int


class StepEffect(NamedTuple):
    """What an action does. Each outcome is a probability and a next state, as a Prolog list.

    There are no outcomes if they were not asked for, or were too many.
    """

    reward: float
    afterstate: tuple[str, ...]
    outcomes: list[tuple[float, str]]


class PrologWorld(Domain):
    """A world in a Prolog file. This class assumes least: any of its clauses may be random.

    `about` is what describe_world/3 found in the file.
    """

    problem_suffixes: tuple[str, ...] = (".pl", ".txt")
    _handles = ("_theory", "_situation", "_transition")

    def __init__(
        self,
        name: str,
        source: Source,
        about: Mapping[str, Any],
        settings: Any,
        problems: Sequence[Problem] = (),
    ) -> None:
        super().__init__(settings)
        self.name, self.source, self._about = name, source, about
        self.problems = problems
        """If there are any problems, episodes start from them. They are in order of size."""
        self.fluents = [tuple(kind) for kind in about["fluents"]]
        self.action_kinds = [tuple(kind) for kind in about["actions"]]
        self.task_kind = TaskKind.GOAL if "done" in about["places"] else TaskKind.SCORED
        self.max_steps = check_number("max_steps", settings.max_steps, int, 1)
        self._make_handles()

    def _make_handles(self) -> None:
        self._theory = theory = domain_theory(self)

        # Functions of the theory alone, so that the caches do not keep the domain alive.
        def situation(facts: str, seed: int | None = None) -> Situation:
            return Situation.of(theory.call("domains/simulate", "situation", facts, seed))

        def transition(facts: tuple[str, ...], action: str, most: int) -> StepEffect:
            found = theory.call("domains/simulate", "transition", list_text(facts), action, most)
            return StepEffect(found[0], tuple(found[1]), found[2])

        self._situation = lru_cache(CACHE_SIZE)(situation)
        self._transition = lru_cache(CACHE_SIZE)(transition)

    def copy_with_settings(self, settings: Any) -> Domain:
        return type(self)(self.name, self.source, self._about, settings, self.problems)

    def with_problems(self, problems: Sequence[Problem]) -> "PrologWorld":
        ordered = sorted(problems, key=lambda problem: problem.objects)
        world = type(self)(self.name, self.source, self._about, self.settings, ordered)
        world._given = given_settings(self)
        return world

    @property
    def theory(self) -> Theory:
        """The world's own clauses, with nothing of a model's."""
        return self._theory

    @property
    def small_problems(self) -> Sequence[Problem]:
        """The smallest problems. Episodes start from these, as random play fails in large ones."""
        return self.problems[: max(MIN_SMALL_PROBLEMS, len(self.problems) // 4)]

    @property
    def is_deterministic(self) -> bool:
        return not self._may_have_chance

    @property
    def _may_have_chance(self) -> bool:
        """Whether the world's clauses leave anything to chance, under any settings."""
        return self._draws or "chance" in self._about["parts"]

    @property
    def _draws(self) -> bool:
        """Whether a step may need random numbers, other than the one that chance/3 needs."""
        about = self._about
        return bool(about["random"] or about["random_situations"] or _is_factored(about))

    def state_of(self, facts: Sequence[str]) -> Situation:
        """The state with these facts. If it ends the episode only by chance, it is drawn again."""
        rng = stream(0, Purpose.SURVEY) if self._about["random_situations"] else None
        for _ in range(MAX_START_DRAWS if rng else 1):
            if (state := self._draw_situation(list_text(facts), rng)).actions:
                break
        return state

    def _draw_situation(self, facts: str, rng: np.random.Generator | None) -> Situation:
        if rng and self._about["random_situations"]:
            return self._situation.__wrapped__(facts, prolog_seed(rng))
        return self._situation(facts)

    def place_of(self, part: str) -> str:
        return str(self._about["places"].get(part, self.source.name))

    def background(self) -> Sequence[Source]:
        return [self.source]

    def overrides(self) -> Sequence[Source]:
        return [self.param_clauses(asdict(self.settings))]

    def param_clauses(self, settings: Values) -> Source:
        lines = (f"param({atom(name)}, {constant(value)})." for name, value in settings.items())
        return Source("the settings", "\n".join(lines))

    def named_constants(self) -> Sequence[str]:
        return list(self._about["names"])

    def start(self, rng: np.random.Generator) -> State:
        if not (problems := self.small_problems):
            return Situation.of(
                self._theory.call("domains/simulate", "first_state", prolog_seed(rng))
            )
        for _ in range(MAX_START_DRAWS):
            facts = problems[int(rng.integers(len(problems)))].facts
            if (state := self._draw_situation(list_text(facts), rng)).actions:
                return state
        raise RrlError(f"{problems[0].name} is over before it starts: no action is left to take")

    def actions(self, state: State) -> Sequence[str]:
        actions: tuple[str, ...] = state.actions
        return actions

    def facts(self, state: State) -> Sequence[str]:
        facts: tuple[str, ...] = state.facts
        return facts

    def key(self, state: State) -> Hashable:
        return tuple(state) if self._about["random_situations"] else tuple(state.facts)

    def is_lost(self, state: State) -> bool:
        return bool(state.lost)

    def is_mid_step(self, state: State) -> bool:
        return bool(state.is_mid_step)

    def elapsed(self, state: State) -> float:
        return 0.0 if state.is_mid_step else 1.0

    def step(self, state: State, action: str, rng: np.random.Generator) -> Step:
        self.action_index(state, action)
        uniform = rng.random() if "chance" in self._about["parts"] else 0.0
        reward, following = self._successor(state, action, uniform, rng)
        return Step(following, reward, not following.actions)

    def _successor(
        self, state: State, action: str, uniform: float, rng: np.random.Generator
    ) -> tuple[float, Situation]:
        """The reward and the next state. `uniform` picks the outcome of chance/3."""
        facts, seed = list_text(state.facts), prolog_seed(rng) if self._draws else None
        reward, reply = self._theory.call("domains/simulate", "step", facts, action, seed, uniform)
        return reward, Situation.of(reply)

    def read_state(self, source: Source) -> tuple[Domain, State]:
        return self, self.state_of(self.read_problem(source).facts)

    def is_problem(self, source: Source) -> bool:
        """Whether a file in a folder of problems is a problem, and not the world's own file."""
        return source.text != self.source.text

    def read_problem(self, source: Source) -> Problem:
        if language := TRANSLATED_LANGUAGES.get(Path(source.name).suffix.lower()):
            raise RrlError(
                f"{source.name} is in {language}, but the world {self.name} is not; it reads "
                f"*{', *'.join(self.problem_suffixes)} files"
            )
        facts = read_facts(source, self._about["operators"])
        for fact in facts:
            if (fact.predicate, len(fact.arguments)) not in self.fluents:
                known = ", ".join(f"{name}/{arity}" for name, arity in self.fluents)
                raise RrlError(f"{source.name}:{fact.line}: {fact.text} is not one of {known}")
        texts = tuple(fact.text for fact in facts)
        if "valued" in self._about["parts"]:
            self._theory.call("domains/simulate", "check_values", source.name, list_text(texts))
        objects = {argument for fact in facts for argument in fact.arguments}
        return Problem(source.name, texts, len(objects))

    def plan_lines(self, actions: Sequence[str]) -> list[str]:
        """The lines of a plan file that has these actions."""
        return list(actions)

    @cached_property
    def recipes(self) -> Mapping[str, Recipe]:
        declared = {
            name: _recipe(update, dict(pairs)) for name, update, pairs in self._about["recipes"]
        }
        has_goal = self.task_kind is TaskKind.GOAL
        can_search = self.problems and has_goal and not self._may_have_chance
        if can_search or isinstance(self, PosesProblems):
            declares_search = any(recipe.update == SEARCH.update for recipe in declared.values())
            return declared if declares_search else {"list": SEARCH}
        return declared or super().recipes

    def carried_text(self) -> str:
        return self._carried

    @cached_property
    def _carried(self) -> str:
        if self.is_built_in:
            return ""
        text: str = Theory(self, [self.source]).call("model/saving", "world_text")
        try:
            model = f"rrl_format(2).\n{CARRIED_WORLD.format(text)}rrl_end."
            _describe(Source("the model", model, trusted=False, role="carried"))
        except RrlError as error:
            cause = str(error).partition(": ")[2].partition(";")[0]
            log.warning("the model will need --domain %s, as %s", self.source.name, cause)
            return ""
        return text


class AfterstateWorld(PrologWorld):
    """A Prolog world whose step/4 draws no random number, and so gives an afterstate."""

    def step_effect(self, state: State, action: str) -> StepEffect:
        return self._transition(state.facts, action, 0)

    def after_facts(self, state: State, action: str) -> Sequence[str]:
        return self.step_effect(state, action).afterstate


class PredictableWorld(AfterstateWorld):
    """A Prolog world whose next states and their probabilities are all listed by chance/3."""

    _has_many_outcomes = False

    def step_effect(self, state: State, action: str) -> StepEffect:
        return self._transition(state.facts, action, FEW_OUTCOMES)

    def _successor(
        self, state: State, action: str, uniform: float, rng: np.random.Generator
    ) -> tuple[float, Situation]:
        # Both ways give the same state, so it does not matter when the world switches.
        if not self._has_many_outcomes:
            reward, _, outcomes = self.step_effect(state, action)
            if outcomes:
                drawn = sum(total <= uniform for total in accumulate(p for p, _ in outcomes[:-1]))
                return reward, self._situation(outcomes[drawn][1])
            self._has_many_outcomes = True
        return super()._successor(state, action, uniform, rng)

    def afterstates(self, examples: Examples) -> States:
        pairs = zip(examples.states, examples.actions.tolist(), strict=True)
        return self.batch([self._whole_effect(s, self.actions(s)[index]) for s, index in pairs])

    def _whole_effect(self, state: State, action: str) -> StepEffect:
        if not self._has_many_outcomes and (effect := self.step_effect(state, action)).outcomes:
            return effect
        return self._transition(state.facts, action, sys.maxsize)

    def outcomes(self, afterstates: States) -> tuple[States, Floats]:
        width = max(len(after.outcomes) for after in afterstates)
        rows = [
            a.outcomes + [(0.0, a.outcomes[0][1])] * (width - len(a.outcomes)) for a in afterstates
        ]
        states = self.batch([self._situation(facts) for row in rows for _, facts in row])
        return states.reshape(-1, width), np.array([[p for p, _ in row] for row in rows])


def read_prolog_world(
    name: str, source: Source, predictable: type[PredictableWorld] = PredictableWorld
) -> PrologWorld:
    """Loads a world, as the most capable class that its use of random numbers allows."""
    about = _describe(source)
    params: dict[str, tuple[Any, dict[str, Any]]] = {
        "max_steps": (Domain.max_steps, {"help": "moves before an episode is cut short", "low": 1})
    }
    for param, default, help, allowed in about["params"]:
        if not param.isidentifier() or iskeyword(param) or param.startswith("_"):
            raise RrlError(f"{source.name}: {param!r} cannot be the name of a param")
        help = help or (params[param][1]["help"] if param in params else "")
        params[param] = default, {"help": help, **allowed}
    return _world_class(about, predictable)(name, source, about, settings_class(params)())


def _world_class(about: Mapping[str, Any], predictable: type[PrologWorld]) -> type[PrologWorld]:
    if about["rddl"]:
        from rrl.domains.rddl.world import RddlWorld

        return RddlWorld
    if about["pddl"] and not (about["random"] or about["random_situations"]):
        from rrl.domains.pddl.world import PddlWorld, SampledPddlWorld

        return SampledPddlWorld if _is_factored(about) else PddlWorld
    if about["random"] or "holds_now" in about["parts"]:
        return PrologWorld
    return AfterstateWorld if about["random_situations"] or _is_factored(about) else predictable


def _is_factored(about: Mapping[str, Any]) -> bool:
    return "holds_next" in about["parts"] or "holds_now" in about["parts"]


def _describe(source: Source) -> Mapping[str, Any]:
    # Until the file has said which facts it has, a world with none stands in for it.
    about: Mapping[str, Any] = Theory(Empty(), [source]).call(
        "domains/simulate", "describe_world", source.name
    )
    return about


def _recipe(update: str, options: dict[str, Any]) -> Recipe:
    """The recipe that recipe/3 declares. Its budget is taken out of `options`."""
    budget = {
        name: check_number(name, options.pop(name), kind, low)
        for name, kind, low in (("episodes", int, 1), ("minutes", float, 0.001))
        if name in options
    }
    return Recipe(update, options=options, **budget)


def list_text(facts: Sequence[str]) -> str:
    """Terms as the text of one Prolog list."""
    return f"[{','.join(facts)}]"


def prolog_seed(rng: np.random.Generator) -> int:
    """64 random bits for reseed/1 of prolog/domains/chance.pl."""
    return int(rng.bit_generator.random_raw())
