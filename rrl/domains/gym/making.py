"""Makes a user's Gymnasium environment, again for each copy of its domain."""

import copy
import re
import warnings
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

import gymnasium
from gymnasium.envs.registration import (
    EnvSpec,
    find_highest_version,
    get_env_id,
    load_env_creator,
    parse_env_id,
)

from rrl.core.errors import RrlError
from rrl.core.importing import import_also_from

LIMIT, ANY_OTHER = "max_episode_steps", "**"
OF_MAKE = {"render_mode": None, "disable_env_checker": None}
"""The arguments of `gymnasium.make` itself, besides LIMIT."""
OLD_STYLE = (
    "{} has the interface of the old package gym. It must subclass gymnasium.Env, its reset must "
    "take `seed` and return (observation, info), and its step must return (observation, reward, "
    "terminated, truncated, info). The package shimmy can wrap an old environment"
)

EnvLike = str | gymnasium.Env[Any, Any] | Callable[..., gymnasium.Env[Any, Any]]


class MissingArgumentError(RrlError):
    """An environment's constructor has a parameter with no default, which has not been set."""


class Maker:
    """An environment's source: its ID, a function that makes it, or the environment itself."""

    def __init__(self, source: EnvLike) -> None:
        self._source: Any = source
        self._is_unused = True
        if isinstance(source, str):
            self.name = f"gym:{source}"
            with self._refusing_faults():
                self._source = _portable_spec(source)
        elif callable(source):
            self.name = f"gym:{getattr(source, '__name__', 'function')}()"
        else:
            _check_interface(source, f"{type(source).__name__}")
            own = source.unwrapped
            self.name = f"gym:{own.spec.id if own.spec else type(own).__name__} as given"

    @property
    def function(self) -> Any:
        """What is called to make the environment, or None if that was given ready-made."""
        if isinstance(self._source, EnvSpec):
            return self._source.entry_point
        return self._source if callable(self._source) else None

    def definitions(self) -> list[object]:
        """The functions and classes whose modules a worker needs."""
        return [self.function, *map(type, _layers(self._source))]

    def defaults(self) -> dict[str, Any]:
        """The default of each argument. A key ANY_OTHER means that it takes any others too."""
        found = parameters_of(self.function) if self.function else {}
        return found | self._source.kwargs if isinstance(self._source, EnvSpec) else found

    def options_of_make(self) -> Mapping[str, Any]:
        return OF_MAKE if isinstance(self._source, EnvSpec) else {}

    def make(self, arguments: Mapping[str, Any], owner: object) -> Any:
        """An environment with only the user's arguments. It is closed when its `owner` goes."""
        if isinstance(self._source, gymnasium.Env) and self._is_unused:
            self._is_unused = False
            return self._source  # It is the user's to close.
        with self._refusing_faults():
            env = self._made(arguments)
        _check_interface(env, self.name)
        weakref.finalize(owner, env.close)
        return env

    @contextmanager
    def _refusing_faults(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except Exception as error:  # The environment's own code may raise anything.
            if missing := re.search(r"missing \d+ required [\w-]+ arguments?: '(\w+)'", str(error)):
                raise MissingArgumentError(
                    f"{self.name} needs the argument {missing[1]}; give it with --set"
                ) from None
            is_old = "must inherit from the gymnasium.Env" in str(error) or "gym.Env" in str(error)
            kind = f"{type(error).__name__}: " * (not isinstance(error, gymnasium.error.Error))
            fault = f"{self.name} cannot be made: {kind}{error}"
            raise RrlError(OLD_STYLE.format(self.name) if is_old else fault) from None

    def _made(self, arguments: Mapping[str, Any]) -> Any:
        source = self._source
        if isinstance(source, EnvSpec):
            # Its checker stops with assertions at faults for which rrl has messages.
            return gymnasium.make(source, **{"disable_env_checker": True, **arguments})
        if callable(source):
            return source(**{name: value for name, value in arguments.items() if name != LIMIT})
        try:
            return copy.deepcopy(source)
        except TypeError as error:
            raise TypeError(
                f"it cannot be copied ({error}); give a function that makes it"
            ) from None


def _portable_spec(id: str) -> EnvSpec:
    """A spec that also serves workers, which may not have the code that registered the ID.

    As in `gymnasium.make`, the ID may start with `module:`, and with no version means the latest.
    """
    module, _, registered = id.rpartition(":")
    if module:
        import_also_from(Path())
        import_module(module)
    namespace, name, version = parse_env_id(registered)
    version = find_highest_version(namespace, name) if version is None else version
    spec = gymnasium.spec(get_env_id(namespace, name, version))
    if not isinstance(spec.entry_point, str):
        return spec
    factory: Any = load_env_creator(spec.entry_point)
    return replace(spec, entry_point=factory)


def _check_interface(env: Any, name: str) -> None:
    if not isinstance(env, gymnasium.Env):
        if {"reset", "step"} <= {*dir(env)} and not isinstance(env, gymnasium.vector.VectorEnv):
            raise RrlError(OLD_STYLE.format(name))
        raise RrlError(f"{name} is not a single Gymnasium environment")
    if not {"seed", ANY_OTHER} & {*parameters_of(env.unwrapped.reset)}:
        raise RrlError(OLD_STYLE.format(name))


def limit_of(env: Any) -> int | None:
    """The least limit on steps among the environment's `TimeLimit` wrappers, if it has any."""
    limits = (layer for layer in _layers(env) if isinstance(layer, gymnasium.wrappers.TimeLimit))
    return min((limit._max_episode_steps for limit in limits), default=None)


def _layers(env: Any) -> Iterator[gymnasium.Env[Any, Any]]:
    """An environment's wrappers from the outside in, and then itself. Anything else has none."""
    while isinstance(env, gymnasium.Env):
        yield env
        env = env.env if isinstance(env, gymnasium.Wrapper) else None


def parameters_of(function: Any) -> dict[str, Any]:
    """The default of each of a function's parameters, with ANY_OTHER for its `**keywords`."""
    parameters = signature(function).parameters.values()
    return {
        ANY_OTHER if parameter.kind is parameter.VAR_KEYWORD else parameter.name: parameter.default
        for parameter in parameters
        if parameter.kind is not parameter.VAR_POSITIONAL
    }
