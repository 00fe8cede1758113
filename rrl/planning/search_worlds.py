"""A problem as the `search_world` that csrc/search takes: on the bitsets engine, or in Prolog."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from rrl.core.native import Purpose, ffi, lib, pointer, stream
from rrl.logic.engine.bitsets import UnsupportedError
from rrl.logic.engine.bitsets.greedy import GreedyProgram
from rrl.logic.engine.bitsets.matching import checked, loaded_state, new_state
from rrl.logic.engine.bitsets.objects import Ground, ground_text, parse_ground
from rrl.logic.engine.bitsets.relaxation import grounding_program
from rrl.logic.engine.bitsets.world import lifted_world
from rrl.logic.world import State, offers
from rrl.planning.costs import HasCosts
from rrl.planning.search_space import SearchSpace

MAX_STATE_BYTES = 3 * 2**29
"""For a problem's state in C, with its numbered facts and actions and its relaxation."""
PROLOG_WORK = 20_000
"""What a call of Prolog counts for, in the search's units of work."""


class SearchedWorld(Protocol):
    handle: Any
    has_subjects: bool
    """Whether each goal is about an object of its own."""

    def ground(self, words: int) -> bool:
        """Grounds the relaxed problem until it takes so many words. Returns whether it is over."""

    def relaxation(self) -> Any:
        """A `search_relaxation`; or NULL, until grounding has succeeded."""

    def numbers(self, actions: Sequence[str]) -> list[int]: ...

    def texts(self, numbers: Iterable[int]) -> list[str]: ...

    def failure(self) -> BaseException:
        """Why one of the handle's functions has failed."""


class WorldInBitsets:
    """Without `has_policy`, the program lacks the model's rules, and the search has no guide."""

    def __init__(self, space: SearchSpace, greedy: GreedyProgram, has_policy: bool) -> None:
        assert greedy.ranking
        self._numbering, self._state = loaded_state(greedy, space.first, MAX_STATE_BYTES)
        self._kept = greedy, ffi.new("int32_t[]", [*greedy.ranking.allows])
        has_costs = offers(space.theory.world, HasCosts)
        handle = lib.search_bitsets_world(self._state, self._kept[1], has_policy, has_costs)
        checked(0 if handle else lib.BITSETS_OUT_OF_MEMORY)
        self.handle = ffi.gc(handle, lib.search_bitsets_free)
        with suppress(UnsupportedError):
            self._begin_grounding(space)
        self.has_subjects = bool(lib.search_bitsets_has_subjects(self.handle))

    def _begin_grounding(self, space: SearchSpace) -> None:
        program, start, nodes, changing = grounding_program(lifted_world(space.theory))
        if not program.objects <= self._numbering.numbers.keys():
            return
        parts: tuple[list[Ground], list[Ground]] = [], []
        for fact in space.first.facts:
            parts[(fact[0], len(fact) - 1) in changing].append(fact)
        static, first = map(self._numbering.facts, parts)
        grounder = new_state(program, self._numbering)
        checked(lib.bitsets_load(grounder, pointer(static, "int32_t"), len(static)))
        self._grounding = grounder, start, ffi.new("int32_t[]", nodes)
        facts = pointer(first, "int32_t"), len(first)
        lib.search_bitsets_begin_grounding(self.handle, *self._grounding, *facts)

    def ground(self, words: int) -> bool:
        return bool(lib.search_bitsets_ground(self.handle, words))

    def relaxation(self) -> Any:
        return lib.search_bitsets_relaxation(self.handle)

    def numbers(self, actions: Sequence[str]) -> list[int]:
        try:
            encoded = [*map(self._numbering.action, parse_ground(actions))]
        except KeyError:
            raise UnsupportedError("a step has made a new object") from None
        found = [lib.search_bitsets_number(self.handle, own, len(own)) for own in encoded]
        if min(found, default=0) < 0:
            raise self.failure()
        return found

    def texts(self, numbers: Iterable[int]) -> list[str]:
        size, words = ffi.new("int32_t *"), []
        for number in numbers:
            words += ffi.unpack(lib.search_bitsets_action(self.handle, number, size), size[0])
        return [*map(ground_text, self._numbering.read_actions(words))]

    def failure(self) -> BaseException:
        if lib.bitsets_go_to(self._state, ffi.NULL, 0) == lib.BITSETS_OUT_OF_MEMORY:
            return MemoryError()
        return UnsupportedError("the search has met a state that only Prolog can play")


class WorldInProlog:
    """Any world without chance. `policy` gives a state's best action."""

    has_subjects = False

    def __init__(self, space: SearchSpace, policy: Callable[[State], str]) -> None:
        self._space, self._policy = space, policy
        self._world: Any = space.theory.world
        self._present = {*map(ground_text, space.first.facts)}
        self._texts: tuple[list[str], list[str]] = [], []
        """Of the facts and of the actions, by number."""
        self._numbers: tuple[dict[str, int], dict[str, int]] = {}, {}
        self._error: BaseException | None = None
        calls = self._toggle, self._status, self._actions, self._allows, self._take, self._choose
        fields = ffi.typeof("search_world").fields
        self._callbacks = [
            ffi.callback(field.type, call, -1, self._note_error)
            for call, (_, field) in zip(calls, fields, strict=False)
        ]
        self.handle = ffi.new("search_world *", self._callbacks)

    def ground(self, words: int) -> bool:
        return True

    def relaxation(self) -> Any:
        return ffi.NULL

    def _note_error(self, kind: object, error: BaseException, traceback: object) -> None:
        self._error = error

    def failure(self) -> BaseException:
        assert self._error
        return self._error

    def _numbered(self, texts: Iterable[str], are_actions: bool) -> list[int]:
        numbers, known, found = self._numbers[are_actions], self._texts[are_actions], []
        for text in texts:
            found.append(numbers.setdefault(text, len(known)))
            known += [text] * (found[-1] == len(known))
        return found

    def numbers(self, actions: Sequence[str]) -> list[int]:
        return self._numbered(actions, True)

    def texts(self, numbers: Iterable[int]) -> list[str]:
        return [self._texts[True][number] for number in numbers]

    def _answer(self, numbers: list[int]) -> int:
        self._array = self.handle.answer = ffi.new("int32_t[]", numbers)
        return len(numbers)

    def _situation(self) -> State:
        self.handle.work += PROLOG_WORK
        return self._world.state_of(sorted(self._present))

    def _toggle(self, _: object, facts: Any, count: int) -> int:
        for number in ffi.unpack(facts, count):
            self._present ^= {self._texts[False][number]}
        return 0

    def _status(self, _: object) -> int:
        state = self._situation()
        self.handle.unmet = self._space.unmet_among(sorted(self._present))
        ending = lib.SEARCH_DEAD_END if self._world.is_lost(state) else lib.SEARCH_SOLVED
        return int(lib.SEARCH_GOING if self._world.actions(state) else ending)

    def _actions(self, _: object) -> int:
        return self._answer(self.numbers(self._world.actions(self._situation())))

    def _allows(self, _: object, action: int) -> int:
        return self._texts[True][action] in self._world.actions(self._situation())

    def _take(self, _: object, action: int) -> int:
        step = self._world.step(
            self._situation(), self._texts[True][action], stream(0, Purpose.SURVEY)
        )
        before, self._present = self._present, {*map(ground_text, parse_ground(step.state.facts))}
        self.handle.cost = -step.reward if offers(self._world, HasCosts) else 1
        return self._answer(self._numbered(sorted(before ^ self._present), False))

    def _choose(self, _: object) -> int:
        return self._answer(self.numbers([self._policy(self._situation())]))
