"""One problem's state in C, and what a greedy program can be asked about it."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, overload

from rrl.core.native import ffi, lib, pointer
from rrl.logic.engine.bitsets.formulas import UnsupportedError
from rrl.logic.engine.bitsets.greedy import GreedyProgram
from rrl.logic.engine.bitsets.objects import FirstState, Ground, Numbering, ground_text
from rrl.logic.engine.bitsets.program import LiftedProgram

MAX_BYTES = 2**29
MAX_WORK = 2**29
"""The most nodes that one decision may go through, which take a few seconds."""
MAX_LISTED = 200_000
"""The most actions that `Matcher.ranked` brings into Python."""

_REASONS = {
    lib.BITSETS_OUT_OF_MEMORY: "a state needs more than {megabytes} MB",
    lib.BITSETS_TOO_SLOW: "one decision takes more than {work:,} operations",
    lib.BITSETS_BAD_NUMBER: "arithmetic goes wrong, or gives a fact a number that no object has",
    lib.BITSETS_NOT_COMPILED: "a step fails, or chance has a part in it",
}


def checked(result: int) -> int:
    """Raises if C has left a question to Prolog."""
    if result < 0:
        raise UnsupportedError(_REASONS[result].format(megabytes=MAX_BYTES >> 20, work=MAX_WORK))
    return result


def new_state(
    program: LiftedProgram, numbering: Numbering, work: int | None = None, memory: int | None = None
) -> Any:
    """A `bitsets_state` with no facts. It keeps the program alive."""
    numbers, constants = numbering.numeric, numbering.constants(program.constants)
    sizes = len(numbering.texts), numbers, constants, len(numbers), len(constants)
    state = lib.bitsets_new(program.handle, [(*sizes, memory or MAX_BYTES, work or MAX_WORK)])
    checked(0 if state else lib.BITSETS_OUT_OF_MEMORY)
    return ffi.gc(state, lambda own, _=program: lib.bitsets_free(own))


def loaded_state(
    greedy: GreedyProgram, first: FirstState, memory: int | None = None
) -> tuple[Numbering, Any]:
    """A `bitsets_state` with a problem's facts. It follows any list of `greedy`'s, so keep that."""
    numbering, facts = first.encoded(greedy.program)
    state = new_state(greedy.program, numbering, memory=memory)
    checked(lib.bitsets_load(state, pointer(facts, "int32_t"), len(facts)))
    if greedy.decision_list:
        checked(lib.bitsets_follow(state, greedy.decision_list.handle))
    return numbering, state


class ActionTexts(Sequence[str]):
    """The actions of a play. Their texts are made only if they are read."""

    def __init__(self, numbering: Numbering, words: bytes, count: int) -> None:
        self._numbering, self._words, self._count = numbering, words, count

    def __len__(self) -> int:
        return self._count

    @cached_property
    def _texts(self) -> list[str]:
        words = memoryview(self._words).cast("i").tolist()
        return [*map(ground_text, self._numbering.read_actions(words))]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        return self._texts[index]


class PlayedStep(NamedTuple):
    """An action, the facts whose truth it changed, and the unmet goals if they were counted."""

    action: str
    changed: list[Ground]
    reward: float
    unmet: int


class Matcher:
    """A problem's state in C. A state is given as the facts in which it differs from the first.

    Any method may raise `UnsupportedError`, after which the matcher is of no use.
    """

    def __init__(self, greedy: GreedyProgram, first: FirstState) -> None:
        self._ranking, self._list = greedy.ranking, greedy.decision_list
        self._numbering, self._state = loaded_state(greedy, first)
        self.record = lib.bitsets_record_of(self._state)
        """The `bitsets_record` of the last play."""
        self._start = 0

    @property
    def bytes_used(self) -> int:
        return int(lib.bitsets_bytes(self._state))

    def _words(self, changed: Iterable[Ground]) -> tuple[Any, int]:
        try:
            words = self._numbering.facts(changed)
        except KeyError:
            raise UnsupportedError("a step has made a new object") from None
        self._start = len(words)
        return pointer(words, "int32_t"), len(words)

    def play(
        self, changed: Sequence[Ground], max_steps: int, flags: int, deadline: float = math.inf
    ) -> int:
        """Plays greedily from a state, and returns how `bitsets_play` last ended."""
        words, self._start = self._words(changed) if changed else (ffi.NULL, 0)
        ending: int = lib.bitsets_play_from(self._state, words, self._start, max_steps, flags)
        if ending == lib.BITSETS_PAUSED and time.perf_counter() <= deadline:
            return self.resume(max_steps, flags, deadline)
        return checked(ending)

    def resume(self, max_steps: int, flags: int = 0, deadline: float = 0) -> int:
        """Plays on from a pause, until the first pause after the deadline."""
        while (ending := lib.bitsets_play(self._state, max_steps, flags)) == lib.BITSETS_PAUSED:
            if time.perf_counter() > deadline:
                break
        return checked(ending)

    def actions(self) -> ActionTexts:
        """The actions of the last play."""
        record = self.record
        words = ffi.buffer(record.actions, 4 * record.action_size)[:] if record.step_count else b""
        return ActionTexts(self._numbering, words, record.step_count)

    def steps(self) -> Iterator[PlayedStep]:
        """The steps of the last play."""
        record, start = self.record, self._start
        for number, action in enumerate(self.actions()):
            step = record.steps[number]
            words = record.trail[start : step.trail_end] if step.trail_end > start else []
            changed = [*self._numbering.read_facts([*words])]
            yield PlayedStep(action, changed, step.reward, step.unmet)
            start = step.trail_end

    def take(self, changed: Sequence[Ground], action: Ground) -> PlayedStep:
        """The step by an allowed action from a state."""
        checked(lib.bitsets_go_to(self._state, *self._words(changed)))
        words = self._numbering.action(action)
        checked(lib.bitsets_take(self._state, words, len(words), lib.BITSETS_COUNT_UNMET))
        return next(self.steps())

    def ranked(self, changed: Sequence[Ground], limit: int) -> dict[Ground, int]:
        """Up to `limit` of a state's actions with their values, the best and earliest first.

        It does not look at whether the state is done or lost. The program must have a ranking.
        """
        assert self._ranking
        applies, searches, listing, _ = self._ranking
        checked(lib.bitsets_go_to(self._state, *self._words(changed)))
        found: dict[Ground, int] = {}
        if checked(lib.bitsets_run(self._state, applies, ffi.NULL, 0, 1)):
            for weight, level in groupby(searches, lambda search: search[0]):
                rows = [row for _, node in level for row in self._first_distinct(node, limit)]
                found |= {row.action: weight for row in sorted(rows)}
                if len(found) >= limit:
                    break
        else:
            rows = sorted(self._emitted(listing, MAX_LISTED + 1), key=lambda row: -row.total)
            found = {row.action: row.total for row in rows}
        return dict([*(self._with_proposals(found) if self._list else found).items()][:limit])

    def _with_proposals(self, others: dict[Ground, int]) -> dict[Ground, int]:
        assert self._list
        worth: Counter[Ground] = Counter()
        for rule, weight in enumerate(self._list.weights):
            checked(lib.bitsets_propose(self._state, rule))
            worth.update({row.action: weight for row in self._output() if weight})
        return dict(worth.most_common()) | {action: 0 for action in others if action not in worth}

    def _first_distinct(self, node: int, count: int) -> list["_Emitted"]:
        limit = count
        while len(rows := self._emitted(node, limit)) == limit:
            if len({row.action for row in rows}) >= count:
                break
            limit *= 2
        return rows

    def _emitted(self, node: int, limit: int) -> list["_Emitted"]:
        checked(lib.bitsets_run(self._state, node, ffi.NULL, 0, min(limit, MAX_LISTED + 1)))
        return self._output()

    def _output(self) -> list["_Emitted"]:
        size, kinds = self.record.output_size, [*self._numbering.kinds]
        words, at, rows = ffi.unpack(self.record.output, size) if size else [], 0, []
        while at < size:
            total, kind, count = words[at : at + 3]
            operands, arity = words[at + 3 : at + 3 + count], kinds[kind][1]
            if not all(0 <= own < len(self._numbering.texts) for own in operands[:arity]):
                checked(lib.BITSETS_BAD_NUMBER)
            [action] = self._numbering.read_actions([kind, *operands[:arity]])
            rows.append(_Emitted(operands[arity:], action, total))
            at += 3 + count
        if len(rows) > MAX_LISTED:
            raise UnsupportedError(f"ranking takes more than {MAX_LISTED:,} actions")
        return rows


class _Emitted(NamedTuple):
    key: list[int]
    action: Ground
    total: int
