"""A decision list's rules in English, and the goals that they serve. Names are all it goes by."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rrl.core import decision_lists as lists
from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.questions import Firing, state_and_actions
from rrl.logic.swipl.theory import Theory
from rrl.logic.text.grammar import is_predicative, reads_plainly, spaced, verb_phrase
from rrl.logic.world import States

_REMARKS = {
    lists.OPEN: "is an open goal",
    lists.EXCESS: "is yet to be undone",
    lists.NEXT: "is a next stop",
    lists.NEEDED: "is needed",
    lists.NEEDED_NO: "is in the way",
    lists.CAN_REACH: "can be reached",
}
_SUBGOALS = {
    lists.OPEN: ("goal", True, []),
    lists.EXCESS: ("goal", False, []),
    lists.NEXT: ("means", True, ["'on the way to its goal'"]),
    lists.NEEDED: ("means", True, ["'as a goal needs'"]),
    lists.NEEDED_NO: ("means", False, ["'as a goal needs'"]),
}
"""For each prefix: the kind of subgoal, whether its fact is to hold, and any further words."""


class Proposal(NamedTuple):
    """Why a rule proposes an action. `serves` has the fact that it works towards, then the fact
    that needs that one, and so on to a goal of the problem. It is empty if the rule names no goal.
    """

    firing: Firing
    serves: Sequence[str]


def describe_list(theory: Theory, numbers: Sequence[int]) -> list[tuple[str, str]]:
    """For each of these rules of the theory's list, its clauses and a sentence."""
    if not numbers:
        return []
    return [
        *map(
            tuple, theory.call("explain/strategies", "strategy_readings", _wording(theory), numbers)
        )
    ]


def proposals(
    theory: Theory, state: States, action: int, firings: Sequence[tuple[int, Firing]]
) -> list[Proposal]:
    """Fills in the firings of some rules, by number, which propose this action of one state."""
    wording = _wording(theory)
    with theory.batch(state_and_actions(theory, state)) as batch:
        found = theory.call(
            "explain/strategies",
            "purposes",
            wording,
            batch,
            1 + action,
            [number for number, _ in firings],
        )
    return [
        Proposal(firing._replace(bindings=dict(pairs), proof=proof), chain)
        for (_, firing), (pairs, proof, chain) in zip(firings, found, strict=True)
    ]


def _wording(theory: Theory) -> list[list[str]]:
    facts, defined, _ = theory.call("bitsets/lifting", "vocabulary")
    templates, subgoals, plain = [], [], []
    actions = {*theory.world.action_kinds}
    for name, arity in (own for own in facts + defined if tuple(own) not in actions):
        arguments = [f"A{place}" for place in range(arity)]
        fact = literal(name, arguments)
        plain += [f"{fact}-{_listed(words)}" for words in _statement(name, arguments)]
        for prefix, remark in _REMARKS.items():
            for own in _defined_as(prefix + name, arity, defined):
                templates.append(f"{literal(own, arguments)}-{_listed([fact, repr(remark)])}")
                if prefix in _SUBGOALS:
                    kind, holds, ending = _SUBGOALS[prefix]
                    words = _listed([*_purpose(name, arguments, holds), *ending])
                    wanted = fact if holds else f"\\+ {fact}"
                    subgoals.append(
                        f"subgoal({literal(own, arguments)}, {wanted}, {kind}, {words})"
                    )
        for own in _defined_as(lists.TOO_FEW + name, 0, defined):
            words = _listed(["'there are fewer facts of'", atom(name), "'than open goals'"])
            templates.append(f"{atom(own)}-{words}")
    return [templates + plain, subgoals]


def _defined_as(name: str, arity: int, defined: Sequence[list[object]]) -> list[str]:
    """A concept's name has underscores after it if the world had taken the plain one."""
    return [own for own in (f"{name}_", name) if [own, arity] in defined]


def _listed(words: Sequence[str]) -> str:
    return f"[{', '.join(words)}]"


def _statement(name: str, arguments: Sequence[str]) -> Iterator[list[str]]:
    """The words for a fact, if its name reads as English. Otherwise it stays Prolog."""
    if reads_plainly(name, len(arguments)):
        yield [arguments[0], atom(verb_phrase(name)), *arguments[1:]]


def _purpose(name: str, arguments: Sequence[str], holds: bool) -> list[str]:
    if holds and any(_statement(name, arguments)) and is_predicative(name):
        return ["'to get'", arguments[0], atom(spaced(name)), *arguments[1:]]
    return ["'to achieve'" if holds else "'to undo'", literal(name, arguments)]
