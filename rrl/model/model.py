"""A model: rules or a stored function, with the domain and background that give them meaning."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from numpy.random import Generator

from rrl.core.display import preformatted
from rrl.core.errors import RrlError
from rrl.core.files import (
    PathLike,
    beside,
    check_replaceable,
    has_content,
    write_atomically,
)
from rrl.core.native import Purpose, stream
from rrl.core.rules import Forest
from rrl.domains import read_state
from rrl.domains.base import Domain
from rrl.domains.capabilities import ContinuousActions, Scripted, carried_text, must_be_playable
from rrl.domains.configuring import saved_settings
from rrl.domains.restricted import theory_moved
from rrl.logic.engine.engine import Engine
from rrl.logic.engine.scoring import Scorer
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.world import State, every_action
from rrl.model.file_format import (
    Header,
    model_text,
    needed_program,
    read_header,
)
from rrl.model.policy import (
    NOOP,
    RANDOM,
    GreedyPolicy,
    NoopPolicy,
    Policy,
    RandomPolicy,
    ScriptedPolicy,
)
from rrl.regressors import built_in_learner, scorer_for, value_function
from rrl.regressors.base import Regressor
from rrl.regressors.function import ValueFunction
from rrl.regressors.second_move import SearchingScorer, SecondMove
from rrl.regressors.stored import Stored, replacing_arrays

PolicyFunction = Callable[[Any, Sequence[str]], str]

log = logging.getLogger("rrl")


class Model:
    """Action values as a Prolog program, and the policy that takes the best action by them.

    An action's value is the sum of the weights of the rules that hold for it, plus the value of a
    stored function if the learner keeps one, as a neural network does. `train`, `fit` and `load`
    return models.

    Attributes
    ----------
    domain
        The domain that it plays in, without any actions that the model forbids.
    theory
        The Prolog program that defines the predicates in its rules.
    forest
        Its rules.
    stored
        The arrays of its stored function, or None if it has only rules.
    trained
        How it was trained, such as the "learner", as its file records that.
    unit
        What a weight of 1 is worth. It is 1 unless the rewards are very large or very small.
    path
        Where it was last saved, or None.
    advice
        After training, a dictionary for each `prefer` and `avoid` clause on what became of it.

    Examples
    --------
    >>> import rrl
    >>> model = rrl.load("dellacherie")
    >>> model.domain.name, model.size
    ('tetris', '6 rules')
    """

    def __init__(
        self,
        domain: Domain,
        theory: Theory,
        forest: Forest,
        trained: Mapping[str, Any],
        stored: Stored | None = None,
        unit: float = 1,
    ) -> None:
        self.domain = theory.world if isinstance(theory.world, Domain) else domain
        self.theory, self.forest, self.trained, self.stored = theory, forest, trained, stored
        self.unit = unit
        # The names of the settings that were given to `load`, which a state may not change.
        self.required: frozenset[str] = frozenset()
        self.path: Path | None = None
        self.advice: list[dict[str, Any]] = []

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the cached properties out of a pickle, as they hold on to C and to Prolog."""
        return {name: value for name, value in vars(self).items() if not hasattr(type(self), name)}

    @property
    def script(self) -> str | None:
        """The name of the script that plays, such as "random"; None if the model has values."""
        return None

    @property
    def generalises(self) -> bool:
        """Whether it has values for states that training never met, which a table does not."""
        return self._learner.generalises

    @property
    def predicts_returns(self) -> bool:
        """Whether its values estimate returns, unlike a policy tree's, which only rank actions."""
        is_refitted = "simplified_from" in self.trained
        return not (self.script or is_refitted) and self._learner.predicts_returns

    @property
    def _learner(self) -> type[Regressor]:
        return built_in_learner(self.trained.get("learner")) or Regressor

    def without_network(self) -> "Model":
        """This model, without any Markov logic network whose predictions it acts on."""
        return self

    def on(self, domain: Domain, background: Sequence[Source] = ()) -> "Model":
        """The same model in another domain, such as one with other settings.

        Parameters
        ----------
        domain
            The domain to play in.
        background
            Prolog sources whose predicates replace the model's own.
        """
        if domain is self.domain and not background:
            return self
        return self._with(domain, [*background])

    def _with(self, domain: Domain, extra: list[Source]) -> "Model":
        warn_if_settings_changed(self, self.domain, domain)
        theory = theory_moved(self.theory, domain, *extra)
        moved = type(self)(domain, theory, self.forest, self.trained, self.stored, self.unit)
        moved.required = self.required
        return moved

    def resolve_state(self, state: Any) -> tuple[Domain, State]:
        """Reads a state that may be a path or text, and returns the domain it needs and itself."""
        return read_state(self.domain, state, self.required)

    def scorer(self, engine: str = "kernel") -> Scorer:
        return scorer_for(Engine(self.theory, engine), self.forest, self.stored)

    def policy(self, engine: str = "kernel") -> Policy:
        """The greedy policy, whose `act(state, rng)` returns an action.

        Parameters
        ----------
        engine
            "kernel" runs in C every rule that compiles; "prolog" runs them all in Prolog.
        """
        return GreedyPolicy(self.domain, self.scorer(engine))

    @cached_property
    def _scorer(self) -> Scorer:
        return self.scorer()

    @cached_property
    def function(self) -> ValueFunction | None:
        return value_function(Engine(self.theory), self.stored) if self.stored else None

    @cached_property
    def besides_rules(self) -> ValueFunction | None:
        """The part of an action's value that is not rules: a stored function, and any search."""
        if not isinstance(self._scorer, SearchingScorer):
            return self.function
        return SecondMove(Engine(self.theory), self._scorer, self.function)

    @property
    def size(self) -> str:
        """How large the model is, in words, such as "40 rules" or "150 examples"."""
        rules = f"{len(self.forest)} rule{'s' * (len(self.forest) != 1)}"
        if not self.function:
            return rules
        return self.function.size() + f" and {rules}" * bool(self.forest)

    def values(self, state: State) -> dict[str, float]:
        """The value of each action of a state.

        Parameters
        ----------
        state
            One of the domain's states, the path of a state file, or such a file's text.

        Returns
        -------
        dict
            Each action's value, in the domain's order of actions. Empty if the episode is over.

        Examples
        --------
        >>> import rrl
        >>> rrl.load("dellacherie").values("piece: O\\n..###")["drop(1, o, vertical)"]
        -43.5
        """
        domain, state = self.resolve_state(state)
        if domain is not self.domain:
            return self.on(domain).values(state)
        must_be_playable(self.domain, state)
        examples, _ = every_action(self.domain, self.domain.batch([state]))
        values = (self._scorer.values(examples) * self.unit).tolist()
        return dict(zip(self.domain.actions(state), values, strict=True))

    def best(self, state: State) -> str:
        """The action that the model takes in a state: the first of those with the highest value.

        Parameters
        ----------
        state
            One of the domain's states, the path of a state file, or such a file's text.

        Returns
        -------
        str
            The action as a Prolog term. In a continuous domain it includes its numbers.

        Examples
        --------
        >>> import rrl
        >>> rrl.load("dellacherie").best("piece: O\\n..###")
        'drop(1, o, vertical)'
        """
        values = self.values(state)
        if not values:
            raise RrlError("this state has no action: its episode is over")
        world, state = self.resolve_state(state)
        action = max(values, key=values.__getitem__)
        return GreedyPolicy(world, self._scorer).with_numbers(state, action)

    def text(self) -> str:
        """The model as a Prolog program, which is what `save` writes."""
        domain = self.domain
        header = Header(domain.name, saved_settings(domain), dict(self.trained), self.unit)
        return model_text(header, self.forest, self._needed, carried_text(domain), self.stored)

    @cached_property
    def _needed(self) -> Mapping[str, Any]:
        inputs = self.stored.inputs if self.stored else ()
        calls = self.function.calls if self.function else ()
        return needed_program(self.theory, (*self.forest, *inputs), calls)

    def save(self, path: PathLike) -> None:
        """Writes the model to a Prolog file, and any stored function to an .npz file beside it.

        Parameters
        ----------
        path
            Where to write. A model that is already there is replaced, but any other file is not.
        """
        check_model_path(path)
        text = self.text()
        with replacing_arrays(path, self.stored):
            write_atomically(path, text)
        self.path = Path(path)
        domain_files = {name for source in self.domain.background() for name in source.names}
        for file, cause in dict(self._needed["needs"]).items():
            if file not in domain_files:
                log.warning(
                    "%s will need --background %s, as %s", path, file, cause.partition(";")[0]
                )

    def _repr_html_(self) -> str:
        """The rules as trees, for Jupyter. It calls `rrl.show`, as views lie above this layer."""
        import rrl

        return rrl.show(self, "html")

    def __repr__(self) -> str:
        return f"<rrl model of {self.domain.name}: {self.size}>"


class ScriptedPlayer(Model):
    """The random or no-op player, or one of a domain's own scripts. None has rules or values."""

    @property
    def script(self) -> str:
        return str(self.trained["script"])

    def text(self) -> str:
        raise RrlError(f"the {self.script} player has no rules to save")

    def _repr_html_(self) -> str:
        return preformatted(f"The {self.script} player, in {self.domain.name}.")

    def policy(self, engine: str = "kernel") -> Policy:
        Engine(self.theory, engine)  # Refuses an unknown engine.
        if self.script == RANDOM:
            return RandomPolicy(self.domain)
        if self.script == NOOP:
            if (NOOP, 0) not in self.domain.action_kinds:
                raise RrlError(f"noop cannot play {self.domain.name}, which has no action noop")
            return NoopPolicy(self.domain)
        if not isinstance(self.domain, Scripted) or self.script not in self.domain.scripts:
            raise RrlError(f"{self.script} does not play {self.domain.name}")
        return ScriptedPolicy(self.domain.scripts[self.script])

    def best(self, state: State) -> str:
        world, state = self.resolve_state(state)
        if not world.actions(state):
            return super().best(state)
        return self.on(world).policy().act(state, stream(0, Purpose.POLICY))


class FunctionPlayer(ScriptedPlayer):
    """A user's function from a state and its actions to one of them, which `trained` holds."""

    def policy(self, engine: str = "kernel") -> Policy:
        Engine(self.theory, engine)  # Refuses an unknown engine.
        domain, name, choose = self.domain, self.script, self.trained["function"]
        is_continuous = isinstance(domain, ContinuousActions)

        def act(state: State, rng: Generator) -> str:
            actions = [*domain.actions(state)]
            action = choose(state, [*actions])
            # In a continuous world, an action may be a listed choice with its numbers.
            if not (isinstance(action, str) and (is_continuous or action in actions)):
                shown = ", ".join(actions[:5]) + ", ..." * (len(actions) > 5)
                raise RrlError(
                    f"{name} returned {action!r}, which is not among the actions {shown}"
                )
            return str(action)

        return ScriptedPolicy(act)


def warn_if_settings_changed(model: Model, old: Domain, new: Domain) -> None:
    """Warns if a model that does not generalise is moved to a domain with other settings."""
    before = asdict(old.settings)
    changed = [k for k, v in asdict(new.settings).items() if before.get(k, v) != v]
    changed = [name for name in changed if name not in ("max_steps", "max_episode_steps")]
    if changed and not model.generalises:
        log.warning(
            "a table does not carry over, and this one was learned with another %s", changed[0]
        )


def check_model_path(path: PathLike) -> None:
    """Refuses a path if saving there would overwrite anything but an earlier model's files."""
    check_replaceable(path, _holds_model, "a model")
    twin = beside(path, "" if Path(path).suffix == ".pl" else ".pl")
    if twin.is_file() and has_content(twin) and _holds_model(twin.read_bytes()):
        raise RrlError(f"{path} would share its log and arrays with {twin}; choose another name")


def _holds_model(content: bytes) -> bool:
    with suppress(RrlError, UnicodeDecodeError):
        text = content.decode("utf-8-sig")
        return "rrl_format" in text and bool(read_header(Source("", text, trusted=False)))
    return False
