"""A world's facts and background in SWI-Prolog."""

import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import count, groupby
from typing import Any, NamedTuple

from rrl.files import PathLike, read_text
from rrl.logic import prolog
from rrl.logic.kernel.machine import Machine, Program
from rrl.logic.nesting import shallow
from rrl.logic.prolog import Term, compound
from rrl.logic.world import NO_ACTION, Examples, State, World

_names = count()


class Source(NamedTuple):
    """Prolog text. A model file's is not trusted: it may compute, and do nothing else.

    `role` is "bias" for a text whose bias replaces all before it, and "carried" to take from a
    model file the world that it carries.
    """

    name: str
    text: str
    trusted: bool = True
    role: str = ""

    @classmethod
    def read(cls, path: PathLike) -> "Source":
        return cls(str(path), read_text(path))

    def message(self) -> Term:
        trust = self.role or ("program" if self.trusted else "model")
        return compound("source", self.name, shallow(self.name, self.text), Term(trust))


class Theory:
    """Each has modules of its own, so theories do not see or disturb each other."""

    def __init__(self, world: World, sources: Sequence[Source]) -> None:
        self.world = world
        self.sources = tuple(sources)
        self.name = Term(f"rrl_theory_{next(_names)}")
        weakref.finalize(self, prolog.call_later, "theory", "destroy_theory", self.name)
        if world.tables:
            vocabulary: list[Any] = [world.tables.declarations(), [[], []]]
        else:
            vocabulary = [[], [list(world.fluents), list(world.action_kinds)]]
        self.call("theory", "create_theory", *vocabulary, [s.message() for s in sources])

    def call(self, file: str, predicate: str, *arguments: Any) -> Any:
        return prolog.call(file, predicate, self.name, *arguments)

    @cached_property
    def _reader(self) -> Machine:
        assert self.world.tables
        return Machine(self.world.tables, Program())

    @contextmanager
    def batch(self, examples: Examples, afterstates: bool = True) -> Iterator[Term]:
        """The examples, as prolog/examples.pl takes them."""
        if not self.world.tables:
            yield compound("facts", self._as_facts(examples, afterstates))
            return
        with prolog.lock, self._reader.offered(examples):
            yield compound("tables", len(examples.actions))

    def _as_facts(self, examples: Examples, afterstates: bool) -> str:
        states = []
        pairs = zip(examples.states, examples.actions.tolist(), strict=True)
        for _, run in groupby(pairs, lambda example: id(example[0])):
            same = list(run)
            state = same[0][0]
            actions = self.world.actions(state)
            moves = (
                "move([],[])"
                if index == NO_ACTION
                else self._move(state, actions[index], afterstates)
                for _, index in same
            )
            states.append(f"state([{','.join(self.world.facts(state))}],[{','.join(moves)}])")
        return f"[{','.join(states)}]"

    def _move(self, state: State, action: str, afterstate: bool) -> str:
        if not afterstate:
            return f"move([{action}],unused)"
        if self.world.steps_in_prolog:
            return f"move([{action}],stepped)"
        return f"move([{action}],[{','.join(self.world.after_facts(state, action))}])"


class Procedure:
    """Clauses that prolog/cover.pl adds to a theory, to be run on batches of examples."""

    # Python sees Ctrl-C between calls, so each should be short.
    EXAMPLES_A_CALL = 256

    def __init__(self, theory: Theory, definer: str, *arguments: Any) -> None:
        self.theory = theory
        self.name = next(_names)
        weakref.finalize(self, prolog.call_later, "cover", "undefine", theory.name, self.name)
        self._looks_ahead = theory.call("cover", definer, self.name, *arguments)

    def run(self, examples: Examples) -> list[Any]:
        answers = []
        for start in range(0, len(examples.actions), self.EXAMPLES_A_CALL):
            part = examples.take(slice(start, start + self.EXAMPLES_A_CALL))
            with self.theory.batch(part, self._looks_ahead) as batch:
                answers += self.theory.call("cover", "run", self.name, batch)
        if len(answers) != len(examples.actions):
            raise ValueError("the domain has no such state or action")
        return answers
