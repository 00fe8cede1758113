"""The training problems in C, on which decision lists are played and raced."""

import struct
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from rrl.core.decision_lists import ListBody
from rrl.core.native import ffi, lib, pointer
from rrl.logic.engine.bitsets.lists import ListCompiler
from rrl.logic.engine.bitsets.matching import checked, new_state
from rrl.logic.engine.bitsets.objects import FirstState, Numbering
from rrl.planning.regression.mutation import CandidateRule

WORK_FOR_A_DECISION = 2**22
"""A list that needs more fails, as it would be of no use on large problems."""
_RULE = struct.Struct("5i")


class TrialResults(NamedTuple):
    """An array of `bitsets_outcome`, for C and for numpy."""

    records: Any
    table: Any

    @classmethod
    def empty(cls, count: int) -> "TrialResults":
        fields = [
            ("loss", "f8"),
            ("fired", "u8"),
            ("reached", "i4"),
            ("steps", "i4"),
            ("is_solved", "i4"),
        ]
        table = np.zeros(count, np.dtype(fields, align=True))
        return cls(pointer(table, "bitsets_outcome"), table)


class Course:
    """Trials, of which the first are the problems as they are. Later ones have their objects in
    another order, or start in another state."""

    def __init__(
        self, compiler: ListCompiler, problems: Sequence[FirstState], has_costs: bool, rng: Random
    ) -> None:
        self._compiler, self._problems, self._rng = compiler, problems, rng
        self._units = [0.0] * len(problems)
        self._trials: list[dict[str, Any]] = []
        self._generation = 0
        self._course = ffi.new("bitsets_course *")
        lib.rrl_rng_seed(ffi.addressof(self._course, "rng"), rng.getrandbits(64), 0, 0)
        self._list, _ = compiler.new_list([])
        self.add_copies(range(len(problems)), is_shuffled=False)
        for number, trial in enumerate(self._trials if has_costs else ()):
            trial["unit"] = self._units[number] = lib.bitsets_usual_cost(self._course, number)
        self._publish()

    def __len__(self) -> int:
        return len(self._trials)

    @property
    def work(self) -> int:
        """Of all plays so far, in the engine's units."""
        return int(self._course.work)

    @property
    def steps(self) -> int:
        return int(self._course.steps)

    def add_copies(self, problems: Sequence[int], is_shuffled: bool = True) -> None:
        program = self._compiler.program
        for first, unit in ((self._problems[number], self._units[number]) for number in problems):
            objects = {part for fact in first.facts for part in fact[1:]}
            numbering = Numbering(program, objects, self._rng if is_shuffled else None)
            facts, state = (
                numbering.facts(first.facts),
                new_state(program, numbering, WORK_FOR_A_DECISION),
            )
            words = pointer(facts, "int32_t")
            checked(lib.bitsets_load(state, words, len(facts)))
            checked(lib.bitsets_run(state, program.handle.unmet, ffi.NULL, 0, 1))
            limit = 100 + 30 * lib.bitsets_record_of(state).total + 5 * len(objects)
            self._trials.append(
                {
                    "state": state,
                    "facts": words,
                    "fact_size": len(facts),
                    "max_steps": limit,
                    "unit": unit,
                }
            )
        self._publish()

    def _publish(self) -> None:
        self._arrays = (
            ffi.new("bitsets_trial[]", self._trials),
            ffi.new("int32_t[]", [*range(len(self))]),
        )
        self._course.trials, self._course.order = self._arrays
        self._course.count = len(self)
        self._scratch = TrialResults.empty(len(self))

    def holds_at_first(self, body: ListBody) -> bool:
        """Whether the body has a solution in some problem's first state."""
        node = self._compiler.query(body)
        return any(
            not lib.bitsets_go_to(trial["state"], ffi.NULL, 0)
            and lib.bitsets_run(trial["state"], node, ffi.NULL, 0, 1) == 1
            for trial in self._trials
        )

    def forget_rules(self) -> None:
        """Frees the code of all the rules so far. One that is used again is compiled again."""
        self._compiler.forget_rules()
        self._generation += 1
        self._fresh, _ = self._compiler.new_list([])
        self._list.graphs = self._fresh.graphs

    def _follow(self, rules: Sequence[CandidateRule]) -> Any:
        for rule in rules:
            if rule.compiled[0] != self._generation:
                record = self._compiler.record(rule.rule)
                rule.compiled = self._generation, _RULE.pack(*record, rule.is_tied)
        self._rules = ffi.from_buffer(
            "bitsets_rule[]", b"".join([rule.compiled[1] for rule in rules])
        )
        self._list.rules, self._list.rule_count = self._rules, len(rules)
        return self._list

    def play(self, rules: Sequence[CandidateRule]) -> TrialResults:
        outcomes = TrialResults.empty(len(self))
        lib.bitsets_play_course(self._course, self._follow(rules), outcomes.records)
        return outcomes

    def race(
        self, rules: Sequence[CandidateRule], rival: TrialResults, shared: int, handicap: float
    ) -> TrialResults | None:
        """The rules' outcomes, if their mean loss plus `handicap` is below the rival's."""
        found, total = self._scratch, handicap * len(self)
        if not lib.bitsets_race(
            self._course, self._follow(rules), found.records, rival.records, shared, total
        ):
            return None
        self._scratch = TrialResults.empty(len(self))
        return found

    def add_counterexample(self, rules: Sequence[CandidateRule], outcomes: TrialResults) -> bool:
        """Wanders off a plan by steps that can be undone, and adds a trial if the rules fail."""
        rng, number = self._rng, self._rng.randrange(len(outcomes.table))
        prefix = rng.randint(0, int(outcomes.table["steps"][number])) * (rng.random() < 0.7)
        decision_list, trial = self._follow(rules), self._trials[number]
        if not outcomes.table["is_solved"][number] or lib.bitsets_wander(
            self._course, decision_list, number, prefix, rng.choice((2, 6, 20, 60))
        ):
            return False
        record = lib.bitsets_record_of(trial["state"])
        start = ffi.new(
            "int32_t[]", ffi.unpack(record.trail, record.trail_size) if record.trail_size else []
        )
        changed, outcome = (
            {**trial, "start": start, "start_size": len(start)},
            TrialResults.empty(1),
        )
        trials = ffi.new("bitsets_trial[]", [changed])
        alone = ffi.new("bitsets_course *", {"trials": trials, "count": 1})
        lib.bitsets_play_course(alone, decision_list, outcome.records)
        self._course.work += alone.work
        if is_failed := not outcome.table["is_solved"][0]:
            self._trials.append(changed)
            self._publish()
        return is_failed
