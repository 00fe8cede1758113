"""How much each rule matters and which actions are taken, in states that the model meets."""

import logging
import re
from collections import Counter
from functools import cached_property
from itertools import islice
from time import process_time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rrl.core.native import Purpose
from rrl.core.rules import Rule
from rrl.domains.base import TaskKind
from rrl.domains.capabilities import WarmsUp
from rrl.domains.episodes import Move
from rrl.evaluation.rollouts import episode_moves
from rrl.logic.engine.coverage import contributions
from rrl.logic.engine.engine import Engine
from rrl.logic.swipl import prolog
from rrl.logic.world import Indices, State, every_action
from rrl.model.model import Model
from rrl.model.policy import GreedyPolicy

STATES_IN_THE_KERNEL = 500
STATES_IN_PROLOG = 200
MIN_EPISODES, LONGEST_EPISODE = 4, 300
MAX_CPU_SECONDS = 4
"""Play stops after this long. Measuring the effects then takes about as long again."""


class Effect(NamedTuple):
    """How much a rule matters: the share of decisions that it `changes`, compared with the model
    without it, and the share of actions for which it `fires`, adding to their value.

    Both are None for a model that meets no states, such as one that was fitted to a data set.
    """

    rule: Rule
    changes: float | None
    fires: float | None


class OnPolicySample:
    """Some decisions from a model's own play, which is played once, when it is first needed.

    Its episodes begin at `start`, or if that is None where the world puts them.
    """

    def __init__(self, model: Model, seed: int = 0, start: State = None) -> None:
        self._model, self._seed, self._engine = model, seed, Engine(model.theory)
        self._start = start

    @cached_property
    def moves(self) -> list[Move]:
        model, domain, seed = self._model, self._model.domain, self._seed
        skipped = (
            domain.settling_steps if isinstance(domain, WarmsUp) and self._start is None else 0
        )
        policy = (
            model.policy()
            if model.stored
            else GreedyPolicy(domain, self._engine.scorer(model.forest))
        )
        wanted = STATES_IN_THE_KERNEL if policy.machine else STATES_IN_PROLOG
        # A built-in world may play for ever. In a user's, an episode may have an endgame.
        longest = wanted // MIN_EPISODES if domain.is_built_in else LONGEST_EPISODE
        moves, deadline = list[Move](), process_time() + MAX_CPU_SECONDS
        for episode in range(wanted):
            if len(moves) >= wanted and episode >= MIN_EPISODES:
                break
            played = episode_moves(domain, policy, seed, Purpose.EVALUATION, episode, self._start)
            for move in islice(played, skipped, skipped + longest):
                moves.append(move)
                if process_time() > deadline:
                    return self._cut_short(moves, wanted)
        return self._drawn(moves, wanted)

    def _cut_short(self, moves: list[Move], wanted: int) -> list[Move]:
        logging.getLogger("rrl").warning(
            "this world is slow to play, so the rules' effects are measured on its first %s only",
            "state" if len(moves) == 1 else f"{len(moves):,} states",
        )
        return self._drawn(moves, wanted)

    def _drawn(self, moves: list[Move], wanted: int) -> list[Move]:
        if self._model.domain.is_built_in or len(moves) <= wanted:
            return moves[:wanted]
        drawn = np.random.default_rng(self._seed).choice(len(moves), wanted, replace=False)
        return [moves[index] for index in drawn]

    def effects(self) -> list[Effect]:
        """Each rule's effect. The one that changes most decisions is first, then the heavier."""
        rules, domain = self._model.forest, self._model.domain
        if not rules or domain.task_kind is TaskKind.PREDICTION or not self.moves:
            by_weight = sorted(rules, key=lambda rule: -abs(rule.weight))
            return [Effect(rule, None, None) for rule in by_weight]
        examples, counts = every_action(domain, domain.batch([move.state for move in self.moves]))
        parts = contributions(self._engine, rules, examples)
        total = parts.sum(axis=0)
        table = np.full((len(counts), counts.max()), np.iinfo(np.int64).min)
        exists = np.flatnonzero(np.arange(table.shape[1]) < counts[:, None])

        def choices(values: NDArray[np.int64]) -> Indices:
            table.reshape(-1)[exists] = values
            best: Indices = np.argmax(table, axis=1)
            return best

        chosen = choices(total)
        changes = np.array([np.mean(choices(total - part) != chosen) for part in parts])
        fires = np.count_nonzero(parts, axis=1) / len(total)
        order = np.lexsort((-fires * [abs(rule.weight) for rule in rules], -changes))
        return [Effect(rules[i], float(changes[i]), float(fires[i])) for i in order.tolist()]

    def action_shares(self) -> dict[str, float]:
        """The share of decisions that goes to each kind of action on offer."""
        domain = self._model.domain
        if domain.task_kind is TaskKind.PREDICTION:
            return {}
        offered = dict.fromkeys(a for move in self.moves for a in domain.actions(move.state))
        kinds = _kinds_of(self._model, [*offered])
        taken = Counter(dict.fromkeys(kinds.values(), 0))
        taken.update(kinds[move.action] for move in self.moves)
        return {kind: count / len(self.moves) for kind, count in taken.most_common()}


def _kinds_of(model: Model, actions: list[str]) -> dict[str, str]:
    """Each action's kind, such as `order(_, 4)`.

    An argument is told apart only if some rule's scope has a constant there.
    """
    parsed = prolog.call("core/facts", "parse_facts", model.domain.name, actions)
    scopes = {re.sub(r"\b[A-Z_]\w*", "_", rule.scope) for rule in model.forest}

    def pattern(name: str, arguments: list[object], kept: set[int]) -> str:
        shown = [str(each) if slot in kept else "_" for slot, each in enumerate(arguments)]
        return prolog.literal(name, shown)

    named: dict[str, set[int]] = {name: set() for name, _ in parsed}
    for name, arguments in parsed:
        named[name] |= {s for s in range(len(arguments)) if pattern(name, arguments, {s}) in scopes}
    return {a: pattern(n, args, named[n]) for a, (n, args) in zip(actions, parsed, strict=True)}
