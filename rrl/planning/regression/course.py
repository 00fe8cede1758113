"""The training problems in C, on which decision lists are played and raced."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple

import numpy as np

from rrl.core.decision_lists import ListBody
from rrl.core.native import ffi, lib, pointer
from rrl.logic.engine.bitsets.lists import ListCompiler
from rrl.logic.engine.bitsets.matching import checked, new_state
from rrl.logic.engine.bitsets.objects import FirstState, Ground, Numbering
from rrl.planning.regression.mutation import CandidateRule

WORK_FOR_A_DECISION = 2**22
"""A list that needs more fails, as it would be of no use on large problems."""
FACT_WORK = 300
"""What loading a fact takes, in the engine's units of work."""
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


class CourseTrial(NamedTuple):
    """A problem's facts, their numbers, and the fields of a `bitsets_trial` that plays them."""

    facts: Sequence[Ground]
    numbering: Numbering
    fields: dict[str, Any]


class Course:
    """Trials, of which the first are the problems as they are. Later ones have their objects in
    another order, or are counterexamples."""

    def __init__(
        self, compiler: ListCompiler, problems: Sequence[FirstState], has_costs: bool, rng: Random
    ) -> None:
        self._compiler, self._rng, self._generation = compiler, rng, 0
        self._course = ffi.new("bitsets_course *")
        lib.rrl_rng_seed(ffi.addressof(self._course, "rng"), rng.getrandbits(64), 0, 0)
        self._list, _ = compiler.new_list([])
        self.trials: list[CourseTrial] = []
        self.add([self.new_trial(own.facts, 0, is_shuffled=False) for own in problems])
        for number, trial in enumerate(self.trials if has_costs else ()):
            trial.fields["unit"] = lib.bitsets_usual_cost(self._course, number)
        self.add([])

    def __len__(self) -> int:
        return len(self.trials)

    @property
    def work(self) -> int:
        """Of all plays so far, in the engine's units."""
        return int(self._course.work)

    @property
    def steps(self) -> int:
        return int(self._course.steps)

    def new_trial(
        self, facts: Sequence[Ground], unit: float, is_shuffled: bool = True
    ) -> CourseTrial:
        """A step's cost is counted in `unit`; or, if that is 0, each step costs 1."""
        program, objects = self._compiler.program, {part for fact in facts for part in fact[1:]}
        numbering = Numbering(program, objects, self._rng if is_shuffled else None)
        words, state = numbering.facts(facts), new_state(program, numbering, WORK_FOR_A_DECISION)
        fields = {"state": state, "facts": pointer(words, "int32_t"), "fact_size": len(words)}
        checked(lib.bitsets_load(state, fields["facts"], len(words)))
        checked(lib.bitsets_run(state, program.handle.unmet, ffi.NULL, 0, 1))
        limit = 100 + 30 * lib.bitsets_record_of(state).total + 5 * len(objects)
        self._course.work += FACT_WORK * len(facts)
        return CourseTrial(facts, numbering, fields | {"max_steps": limit, "unit": unit})

    def add(self, trials: Sequence[CourseTrial]) -> None:
        self.trials += trials
        records = ffi.new("bitsets_trial[]", [trial.fields for trial in self.trials])
        self._arrays = records, ffi.new("int32_t[]", [*range(len(self))])
        self._course.trials, self._course.order = self._arrays
        self._course.count, self._scratch = len(self), TrialResults.empty(len(self))

    def add_copies(self, problems: Sequence[int]) -> None:
        originals = (self.trials[number] for number in problems)
        self.add([self.new_trial(own.facts, own.fields["unit"]) for own in originals])

    def holds_at_first(self, body: ListBody) -> bool:
        """Whether the body has a solution in some problem's first state."""
        node = self._compiler.query(body)
        states = (trial.fields["state"] for trial in self.trials)
        at_first = (state for state in states if not lib.bitsets_go_to(state, ffi.NULL, 0))
        return any(lib.bitsets_run(state, node, ffi.NULL, 0, 1) == 1 for state in at_first)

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

    @contextmanager
    def _alone(self, trial: CourseTrial) -> Iterator[Any]:
        """Makes the course in C one of just this trial, for a while."""
        course, records = self._course, ffi.new("bitsets_trial[]", [trial.fields])
        course.trials, course.count = records, 1
        try:
            yield course
        finally:
            course.trials, course.count = self._arrays[0], len(self)

    def steps_to_solve(self, rules: Sequence[CandidateRule], trial: CourseTrial) -> int | None:
        """None if the rules fail. The trial need not be one of the course's."""
        result = TrialResults.empty(1)
        with self._alone(trial) as course:
            lib.bitsets_play_course(course, self._follow(rules), result.records)
        return int(result.table["steps"][0]) if result.table["is_solved"][0] else None

    def wander(
        self, rules: Sequence[CandidateRule], trial: CourseTrial, played: int, steps: int
    ) -> list[int]:
        """Plays some steps, and then takes random ones that can be undone. Returns the words of the
        facts that have changed."""
        with self._alone(trial) as course:
            has_failed = lib.bitsets_wander(course, self._follow(rules), 0, played, steps)
        record = lib.bitsets_record_of(trial.fields["state"])
        return (
            []
            if has_failed or not record.trail_size
            else ffi.unpack(record.trail, record.trail_size)
        )
