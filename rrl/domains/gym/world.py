"""A Gymnasium environment with discrete actions, as a domain."""

import math
import re
from ast import literal_eval
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

import gymnasium
import numpy as np

from rrl.core.errors import RrlError, unknown
from rrl.core.settings import Values, configure, settings_class
from rrl.domains.base import Domain, Recipe, Step, TaskKind
from rrl.domains.episodes import as_step
from rrl.domains.gym.making import (
    ANY_OTHER,
    LIMIT,
    OLD_STYLE,
    EnvLike,
    Maker,
    MissingArgumentError,
    limit_of,
    parameters_of,
)
from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.theory import Source
from rrl.logic.world import State

NAMES = "action_names"
"""The setting that names the actions. It is rrl's own, and is not given to the environment."""
DEFAULT_LIMIT = 10_000
"""The step limit of an environment that has none, as a policy may never end an episode."""
MAX_NUMERIC_INPUTS = 2000
NUMERIC_LEARNERS = {"mlp": False, **dict.fromkeys(("linear", "cem", "lpi", "lspi"), True)}
"""For each, whether it needs each number crossed with each action."""
NAME = re.compile(r"\w+")
FactsOf = Callable[[Any], Iterable[str]]


@dataclass(frozen=True)
class Observed:
    facts: tuple[str, ...]
    actions: tuple[str, ...] = field(repr=False)


def observation_facts(observation: Any, path: tuple[str, ...] = ()) -> Iterator[str]:
    """
    >>> list(observation_facts(7)), list(observation_facts({"Speed": np.array([0.25, 2.0])}))
    (['observation(7)'], ["observation('Speed', 0, 0.25)", "observation('Speed', 1, 2.0)"])
    """
    if isinstance(observation, np.ndarray) and not observation.ndim:
        observation = observation[()]
    if isinstance(observation, Mapping):
        for key, part in observation.items():
            yield from observation_facts(part, (*path, atom(str(key))))
    elif isinstance(observation, list | tuple | np.ndarray):
        for index, part in enumerate(observation):
            yield from observation_facts(part, (*path, str(index)))
    elif isinstance(observation, float | np.floating):
        # This is the shortest text that tells the number from any other of its precision.
        text = str(observation)
        if math.isfinite(observation):
            yield f"observation({', '.join([*path, text])})"
        else:
            yield f"not_finite({', '.join([*path, text.replace('-', 'minus_')])})"
    elif observation is not None:
        value = atom(observation) if isinstance(observation, str) else str(int(observation))
        yield f"observation({', '.join([*path, value])})"


class GymDomain(Domain):
    """A Gymnasium environment with `Discrete` actions, as a domain.

    Its settings are the environment's arguments. It wraps one live environment, so it can step on
    only from its latest state.

    Parameters
    ----------
    id
        The name under which the environment is registered; or the environment itself, with any
        wrappers; or a function that makes one, whose parameters become the settings.
    facts
        A function from an observation to its facts. By default they are `observation(Value)`, or
        `observation(Index, Value)` for each part of an array, a tuple or a dict.
    actions
        A name for each action, in order, such as "left". By default they are `act(N)`.

    Examples
    --------
    >>> names = ["left", "down", "right", "up"]
    >>> lake = GymDomain("FrozenLake-v1", lambda cell: [f"row({cell // 4})"], names)
    >>> state = lake.start(np.random.default_rng(0))
    >>> lake.facts(state), lake.actions(state)[0]
    (('row(0)',), 'left')
    """

    task_kind = TaskKind.SCORED
    _handles = ("_made", "_latest")

    def __init__(
        self, id: EnvLike, facts: FactsOf | None = None, actions: Sequence[str] | None = None
    ) -> None:
        self._maker, self._facts_of = Maker(id), facts
        if type(self) is GymDomain:
            self.name = self._maker.name + " with facts" * (facts is not None)
        self._chosen: dict[str, Any] = {}
        if actions is not None:
            self._chosen[NAMES] = actions if isinstance(actions, str) else ",".join(actions)
        self._make_handles()

    def _make_handles(self) -> None:
        arguments = {name: value for name, value in self._chosen.items() if name != NAMES}
        self._made, self._latest = cast(Any, None), cast(Observed | None, None)
        self.max_steps = self._chosen.get(LIMIT) or DEFAULT_LIMIT
        try:
            self._made = self._maker.make(arguments, self)
        except MissingArgumentError as error:
            self._why_unmade = str(error)
        else:
            self._read_actions_and_limit()
        known = {name: value for name, value in self._maker.defaults().items() if _is_plain(value)}
        self.settings = _settings_class(known | self._chosen | {LIMIT: self.max_steps})()
        self._given = frozenset(self._chosen)

    @property
    def _env(self) -> Any:
        """The live environment. It is made only once its required arguments have all been set."""
        if self._made is None:
            raise RrlError(self._why_unmade)
        return self._made

    def _read_actions_and_limit(self) -> None:
        space = self._env.action_space
        if not isinstance(space, gymnasium.spaces.Discrete):
            raise RrlError(
                f"{self._maker.name} has the actions {space}, but rrl needs Discrete ones"
            )
        numbers = range(space.start, space.start + space.n)
        names = self._names(len(numbers))
        self._numbers = dict(
            zip(map(atom, names) if names else map("act({})".format, numbers), numbers, strict=True)
        )
        self.action_kinds = [(name, 0) for name in names] or [("act", 1)]
        own_limit = limit_of(self._env)
        self.max_steps = self._chosen.get(LIMIT) or own_limit or DEFAULT_LIMIT
        if own_limit and self.max_steps > own_limit:
            raise RrlError(
                f"{self._maker.name} is made with its own limit of {own_limit} steps; "
                "change that where it is made"
            )

    def _names(self, count: int) -> list[str]:
        if not (text := self._chosen.get(NAMES)):
            return []
        names = [name.strip() for name in text.split(",")]
        if len({*names}) != count or len(names) != count or not all(map(NAME.fullmatch, names)):
            raise RrlError(
                f"{self._maker.name} has {count} actions, so it needs {count} different names of "
                f"letters, digits and _, and not {text}"
            )
        return names

    def default_arguments(self) -> dict[str, Any]:
        defaults = self._maker.defaults()
        if ANY_OTHER in defaults and self._made:
            defaults = parameters_of(type(self._env.unwrapped)) | defaults
        defaults |= {LIMIT: DEFAULT_LIMIT, NAMES: "", **self._maker.options_of_make()}
        return {name: value for name, value in defaults.items() if name != ANY_OTHER}

    def with_arguments(self, settings: Values) -> Domain:
        defaults = self.default_arguments()
        strange = [name for name in settings if name not in defaults]
        if strange and ANY_OTHER not in self._maker.defaults():
            raise unknown("setting", strange[0], defaults)
        typed = {name: defaults[name] for name in settings if _is_plain(defaults.get(name))}
        [checked] = configure("setting", {k: settings[k] for k in typed}, _settings_class(typed))
        copy = object.__new__(type(self))
        surveyed = ("fluents", "recipes")
        vars(copy).update({k: v for k, v in self.__getstate__().items() if k not in surveyed})
        copy._chosen = self._chosen | {k: _literal(v) for k, v in settings.items()} | vars(checked)
        copy._make_handles()
        return copy

    def user_definitions(self) -> Sequence[object]:
        return [*self._maker.definitions(), self._facts_of]

    def settings_to_restore(self, saved: Values, replaced: Container[str]) -> Values:
        saved = {name: value for name, value in saved.items() if name not in replaced}
        saved.pop("render_mode", None)  # It may open a window.
        for name, value in saved.items():
            if not re.fullmatch(r"[\w\s,'\[\]()+-]*", re.sub(r"\d\.\d", "", str(value))):
                raise RrlError(
                    f"its setting {name} may name a file or code; give it yourself, with --set"
                )
        return saved

    def settings_to_save(self, given: dict[str, Any]) -> dict[str, Any]:
        saved = {name: value for name, value in self._chosen.items() if name != "render_mode"}
        return {name: value if _is_plain(value) else repr(value) for name, value in saved.items()}

    def bias(self, learner: str) -> Source | None:
        """For a learner of numbers, a Box's own: once for each action, if it is linear."""
        space, is_crossed = self._env.observation_space, NUMERIC_LEARNERS.get(learner)
        if is_crossed is None or self._facts_of or not isinstance(space, gymnasium.spaces.Box):
            return None
        if math.prod(space.shape) * len(self._numbers) ** is_crossed > MAX_NUMERIC_INPUTS:
            raise RrlError(
                f"{self.name} would have over {MAX_NUMERIC_INPUTS:,} inputs; wrap it, or give facts"
            )
        numbers = [literal("observation", [*map(str, at), "_"]) for at in np.ndindex(space.shape)]
        if is_crossed:
            numbers = [f"({action}, {number})" for action in self._numbers for number in numbers]
        features = [*numbers, *(f"({action}, one(_))" for action in self._numbers)]
        return Source(
            "the Box's numbers", "".join(["one(1).\n", *map("feature({}).\n".format, features)])
        )

    @cached_property
    def recipes(self) -> Mapping[str, Recipe]:
        if self._facts_of is None and isinstance(
            self._env.observation_space, gymnasium.spaces.Discrete
        ):
            return {"table": Recipe(episodes=2000)}
        return super().recipes

    def _observed(self, observation: Any, info: Mapping[str, Any], terminated: bool) -> Observed:
        if (mask := info.get("action_mask")) is None:
            mask = [True] * len(self._numbers)
        actions = (action for action, allowed in zip(self._numbers, mask, strict=True) if allowed)
        facts = (self._facts_of or observation_facts)(observation)
        self._latest = Observed(tuple(facts), () if terminated else tuple(actions))
        return self._latest

    def _checked(self, result: Any, length: int) -> Any:
        if not (
            isinstance(result, tuple) and len(result) == length and isinstance(result[-1], Mapping)
        ):
            raise RrlError(OLD_STYLE.format(self._maker.name))
        return result

    def start(self, rng: np.random.Generator) -> State:
        observation, info = self._checked(self._env.reset(seed=int(rng.integers(2**31))), 2)
        return self._observed(observation, info, terminated=False)

    def actions(self, state: State) -> Sequence[str]:
        actions: tuple[str, ...] = state.actions
        return actions

    def facts(self, state: State) -> Sequence[str]:
        facts: tuple[str, ...] = state.facts
        return facts

    def action_labels(self) -> Sequence[str]:
        return [*self._numbers]

    def live_instance_state(self) -> State:
        return self._latest

    def step(self, state: State, action: str, rng: np.random.Generator) -> Step:
        if state is not self.live_instance_state():
            raise RrlError(f"{self.name} can only step on from its latest state")
        self.action_index(state, action)
        try:
            result = self._env.step(self._numbers[action])
        except ValueError as error:
            if "expected 5, got 4" not in str(error):  # A wrapper has met an old-style step.
                raise
            result = None
        observation, reward, terminated, truncated, info = self._checked(result, 5)
        following = self._observed(observation, info, bool(terminated))
        return as_step(
            self, state, action, (following, reward, terminated, truncated and not terminated)
        )


def _is_plain(value: Any) -> bool:
    return type(value) in (bool, int, float, str)


def _literal(value: Any) -> Any:
    """
    >>> [*map(_literal, ["8", "None", "true", "big"])]
    [8, None, True, 'big']
    """
    if isinstance(value, str):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return literal_eval({"true": "True", "false": "False"}.get(value, value))
    return value


def _settings_class(values: Values) -> type:
    about = {"help": "an argument of the environment"}
    limit = {"help": "steps before an episode is cut short", "low": 1}
    return settings_class(
        {
            name: (value if _is_plain(value) else repr(value), limit if name == LIMIT else about)
            for name, value in values.items()
        }
    )
