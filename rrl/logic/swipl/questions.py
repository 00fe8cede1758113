"""Asks Prolog about one state: its facts, the rules that fire in it, and the user's own goals."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple, Protocol

import numpy as np

from rrl.core.files import check_size
from rrl.logic.swipl import prolog
from rrl.logic.swipl.callbacks import serving
from rrl.logic.swipl.nesting import checked_nesting
from rrl.logic.swipl.theory import Source, Theory
from rrl.logic.swipl.values import from_json
from rrl.logic.world import NO_ACTION, Examples, States

MAX_STATE_BYTES = 8 * 2**20


class Fact(NamedTuple):
    predicate: str
    arguments: list[float | str]
    text: str
    line: int


def read_facts(source: Source, operators: Sequence[str] = ()) -> list[Fact]:
    """The facts in a state file. CamelCase is accepted: `WidCanyon(1,2)` is `wid_canyon(1, 2)`."""
    check_size(source.name, source.text, MAX_STATE_BYTES)
    text = re.sub(
        r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*)|\b([A-Z]\w*)\(""",
        lambda found: found[1] or re.sub(r"(?<=[a-z])(?=[A-Z])", "_", found[2]).lower() + "(",
        checked_nesting(source.name, source.text),
    )
    found = prolog.call("core/facts", "read_facts", source.name, text, list(operators))
    return [Fact(*fact) for fact in found]


def state_and_actions(theory: Theory, state: States) -> Examples:
    """Examples of one state: first with no action, and then with each of its actions."""
    actions = np.arange(NO_ACTION, theory.world.count_actions(state)[0], dtype=np.int32)
    return Examples(np.repeat(state, len(actions)), actions)


def table_facts(
    theory: Theory, state: States, actions: Sequence[int]
) -> list[tuple[list[str], list[str]]]:
    """For each action in one C state, the facts about the move and the facts of its afterstate.

    Given only NO_ACTION, the second list has the facts of the state itself.
    """
    assert theory.world.tables
    about_move = theory.world.tables.move_facts
    examples = Examples(np.repeat(state, len(actions)), np.array(actions, dtype=np.int32))
    with theory.batch(examples) as batch:
        found = theory.call("core/examples", "table_facts", batch, NO_ACTION not in actions)
    return [
        (
            [text for name, text in facts if name in about_move],
            [text for name, text in facts if name not in about_move],
        )
        for facts in found
    ]


class Firing(NamedTuple):
    """A rule's firing for one binding of its scope, `instance`, which adds `units` to the value.

    `bindings` maps the rule's variables to their values, as text.
    """

    instance: str
    units: int
    bindings: dict[str, str]
    proof: str
    """The list of the facts that made the rule's body true."""


def firings(
    theory: Theory, state: States, clauses: Sequence[str], actions: Sequence[int]
) -> list[list[list[Firing]]]:
    """For each action and value/3 clause, the clause's firings. `state` is a batch of one state."""
    with theory.batch(state_and_actions(theory, state)) as batch:
        examples = [1 + action for action in actions]
        found = theory.call("explain/reasons", "firings", batch, "\n".join(clauses), examples)
    return [
        [[Firing(at, units, dict(pairs), proof) for at, units, pairs, proof in r] for r in rules]
        for rules in found
    ]


class Answer(NamedTuple):
    """A variable's value, as Prolog writes it and as Python holds it."""

    text: str
    value: Any


class Host(Protocol):
    """The session behind a user's goal. It holds the current state and answers requests."""

    def present(self) -> tuple[Theory, States]:
        """The theory, and the current state as a batch of one."""

    def choices(self) -> list[tuple[str, float]]:
        """The current state's actions, each with its value."""

    def serve(self, request: str, argument: str) -> Any:
        """Answers a request from a goal of prolog/explain/goals.pl, such as `step` or `why`."""


def ask(host: Host, clauses: Sequence[str], goal: str) -> list[dict[str, Answer]]:
    """Every solution of a user's goal, by variable name. `clauses` are the model's rules."""
    return [
        {name: Answer(text, from_json(value)) for name, text, value in solution}
        for solution in _call_with_host(
            host, "ask", "\n".join(clauses), checked_nesting("the goal", goal)
        )
    ]


def run_toplevel(host: Host, clauses: Sequence[str]) -> None:
    """Runs SWI-Prolog's interactive toplevel on a model, until `halt.` or the end of input."""
    _call_with_host(host, "toplevel", "\n".join(clauses))


def _call_with_host(host: Host, predicate: str, *arguments: str) -> Any:
    with ExitStack() as offer:

        def serve(request: str, argument: str) -> Any:
            # A C world offers one batch at a time, and the host may need to offer its own.
            offer.close()
            try:
                answer = host.choices() if request == "situation" else host.serve(request, argument)
            finally:
                theory, state = host.present()
                batch = offer.enter_context(theory.batch(state_and_actions(theory, state)))
            return [theory.name, batch, answer] if request == "situation" else answer

        with serving(serve):
            try:
                return host.present()[0].call(f"explain/{predicate}", predicate, *arguments)
            finally:
                offer.close()
                prolog.restore_ctrl_c()
