"""A model that takes the action of the highest expected value, over a network's predictions."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rrl.analysis.reasons import Reason, action_and_rival
from rrl.core.errors import RrlError
from rrl.domains.base import Domain
from rrl.domains.capabilities import must_be_playable
from rrl.logic.swipl.theory import Source
from rrl.logic.text.readings import describe_rules
from rrl.logic.world import Floats, State, every_action
from rrl.mln import Network
from rrl.mln.prediction.forecast import Forecast, PredictedWorld
from rrl.mln.prediction.predictor import Prediction, Predictor
from rrl.mln.prediction.valuation import valuation_for
from rrl.mln.prediction.vocabulary import PredicateMap
from rrl.model.model import Model
from rrl.model.policy import Policy

DECIMALS = 9
"""Expected values are rounded, so that floating-point error cannot break a tie between actions."""


class ExpectedValue(NamedTuple):
    """An action's expected `value`, and its `values` in each of the predicted worlds."""

    value: float
    prediction: Prediction
    values: Floats


class ExpectedValuePolicy(Policy):
    """Takes the action of the highest expected value over the next states a network predicts."""

    def __init__(self, model: Model, network: Network, worlds: int, engine: str) -> None:
        self._domain = model.domain
        vocabulary = PredicateMap(network, model.theory)
        self.valuation = valuation_for(model, vocabulary, engine)
        self._predictor = Predictor(vocabulary, worlds)

    def expected_values(self, state: State) -> dict[str, ExpectedValue]:
        must_be_playable(self._domain, state)
        examples, _ = every_action(self._domain, self._domain.batch([state]))
        predictions = self._predictor.predict(examples)
        values = self.valuation.values(state, predictions)
        rows = zip(self._domain.actions(state), predictions, values, strict=True)
        return {
            action: ExpectedValue(round(float(each.probabilities @ q), DECIMALS), each, q)
            for action, each, q in rows
        }

    def act(self, state: State, rng: np.random.Generator) -> str:
        expected_values = self.expected_values(state)
        return max(expected_values, key=lambda action: expected_values[action].value)


class PredictingModel(Model):
    """A model whose action values are expectations over a network's predicted next states.

    `plain` is the model without a network. At most `worlds` next states are valued for an action.
    """

    def __init__(self, model: Model, network: Network, worlds: int) -> None:
        plain = model.without_network()
        if plain.stored:
            raise RrlError(f"--mln needs a model of rules, and this one has {plain.size}")
        super().__init__(plain.domain, plain.theory, plain.forest, plain.trained, unit=plain.unit)
        self.plain, self.network, self.worlds = plain, network, worlds
        self.required = plain.required

    def without_network(self) -> Model:
        return self.plain

    def _with(self, domain: Domain, extra: list[Source]) -> Model:
        return PredictingModel(self.plain._with(domain, extra), self.network, self.worlds)

    def policy(self, engine: str = "kernel") -> ExpectedValuePolicy:
        return ExpectedValuePolicy(self.plain, self.network, self.worlds, engine)

    @cached_property
    def _policy(self) -> ExpectedValuePolicy:
        return self.policy()

    def values(self, state: State) -> dict[str, float]:
        domain, state = self.resolve_state(state)
        if domain is not self.domain:
            return self.on(domain).values(state)
        expected_values = self._policy.expected_values(state)
        return {action: each.value * self.unit for action, each in expected_values.items()}

    def forecast(self, state: State, action: str | None, against: str | None) -> Forecast:
        expected_values, valuation = self._policy.expected_values(state), self._policy.valuation
        values = {name: each.value for name, each in expected_values.items()}
        action, against = action_and_rival(self.domain, state, values, action, against)
        readings = describe_rules(self.theory, self.forest)

        def explained(name: str, rival: Forecast | None) -> Forecast:
            value, prediction, world_values = expected_values[name]
            shares = valuation.shares(state, self.domain.action_index(state, name), prediction)
            reasons = [
                Reason(rule.id, share, clause, sentence, ())
                for (rule, clause, sentence, _), share in zip(readings, shares, strict=True)
                if share
            ]
            probabilities = prediction.probabilities.tolist()
            rows = zip(probabilities, world_values.tolist(), prediction.worlds, strict=True)
            return Forecast(
                name,
                value,
                round(value - sum(shares), DECIMALS - 1) + 0.0,
                sorted(reasons, key=lambda reason: -abs(reason.value)),
                valuation.method,
                valuation.includes_reward,
                prediction.facts,
                [PredictedWorld(p, v, sorted(world.facts), world.ends) for p, v, world in rows],
                prediction.exact,
                rival,
            )

        return explained(action, None if against is None else explained(against, None))

    def text(self) -> str:
        raise RrlError("a model file does not hold a network; save the model's `plain`")
