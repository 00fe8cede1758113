"""Rules and trees simplified for reading, rules in English, and the predicates that rules use."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rrl.core.decision_lists import list_number
from rrl.core.rules import UNITS, Rule, RuleQuery, without_redundancy
from rrl.core.trees import Node
from rrl.logic.swipl.theory import Theory
from rrl.logic.text.strategies import describe_list
from rrl.logic.text.wording import clause_text


class Reading(NamedTuple):
    """A rule, an equivalent clause without repeated literals, and an English sentence for it.

    If the rule rewards a decision list's proposal, `strategy` has the clauses that make that.
    """

    rule: Rule
    clause: str
    sentence: str
    strategy: str = ""


def describe_rules(theory: Theory, rules: Sequence[Rule]) -> list[Reading]:
    """Each rule as a simplified clause, and as a sentence made from the says/2 templates."""
    found = theory.call(
        "explain/readings", "readings", _actions(theory), [*map(_rule_message, rules)]
    )
    readings = []
    for rule, (head, lines, number, sentence) in zip(rules, found, strict=True):
        factor = (lines.pop(), number) if rule.factor else None
        tests = [", ".join(goals) for goals in lines]
        readings.append(Reading(rule, clause_text(rule, head, tests, factor, 0), sentence))
    numbers = {at: own for at, rule in enumerate(rules) if (own := list_number(rule)) is not None}
    for at, (clauses, sentence) in zip(
        numbers, describe_list(theory, [*numbers.values()]), strict=True
    ):
        if clauses:
            readings[at] = readings[at]._replace(sentence=sentence, strategy=clauses)
    return readings


def _rule_message(rule: Rule) -> list[object]:
    return [
        rule.scope,
        [[holds, test.message()] for test, holds in without_redundancy(rule.conditions)],
        rule.factor and rule.factor.message(),
        "subtract" if rule.weight < 0 else "add",
        f"{abs(rule.weight) / UNITS:.10g}",
    ]


def _actions(theory: Theory) -> list[tuple[str, int]]:
    """The action predicates, of which one fact holds at a time. A C world's tables need no list."""
    world = theory.world
    return [] if world.tables else [k for k in world.action_kinds if k not in world.fluents]


class TreeText(NamedTuple):
    """A tree node as text: (goals, variable) for each factor; (test, yes, no) for each split."""

    factors: list[tuple[str, str]]
    splits: list[tuple[str, "TreeText", "TreeText"]]


def describe_tree(theory: Theory, scope: str, root: Node) -> tuple[str, TreeText]:
    """A scope's heading and its tree, as text. A test omits literals that those above it found."""
    heading, words = theory.call(
        "explain/outline", "outline", _actions(theory), scope, _tree_message(root)
    )
    return heading, _words(words)


def _tree_message(node: Node) -> list[Any]:
    factors = [rule.factor.message() for rule in node.rules if rule.factor]
    return [
        factors,
        [[s.test.message(), _tree_message(s.yes), _tree_message(s.no)] for s in node.splits],
    ]


def _words(node: list[Any]) -> TreeText:
    return TreeText(node[0], [(test, _words(yes), _words(no)) for test, yes, no in node[1]])


def mentions(theory: Theory, rules: Sequence[Rule]) -> list[set[str]]:
    """For each rule, the names of the predicates that it calls, directly or indirectly."""
    found = predicates_of_rules(theory, rules, "explain/wording", "mentioned")
    for at, number in enumerate(map(list_number, rules)):
        if number is not None:
            found[at] = {*theory.call("explain/strategies", "rule_mentions", number)} or found[at]
    return found


def predicates_of_rules(
    theory: Theory, rules: Sequence[Rule], file: str, finder: str
) -> list[set[str]]:
    """For each rule, the names that the Prolog predicate `finder` finds in its goals."""
    parts = [[RuleQuery(rule.scope, ()), *rule.queries] for rule in rules]
    queries = list(dict.fromkeys(query for part in parts for query in part))
    found = theory.call(file, finder, [[query.scope, query.message()] for query in queries])
    names = dict(zip(queries, found, strict=True))
    return [{name for query in part for name in names[query]} for part in parts]
