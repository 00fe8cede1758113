"""Reads and writes model files. docs/models.md describes the format."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rrl.errors import RrlError
from rrl.logic import prolog
from rrl.logic.nesting import shallow
from rrl.logic.prolog import PROLOG_FILES, Term, atom, compound, constant
from rrl.logic.rules import Condition, Forest, Query, Rule, Test
from rrl.logic.stored import Stored
from rrl.logic.theory import Source, Theory
from rrl.logic.wording import LINE_WIDTH, rule_clauses

FORMAT_VERSION = 1
MOST_TESTS = 200
RULE, INPUT = "value", "rrl_input"

TEMPLATE = """\
{about}
:- encoding(utf8).
:- discontiguous value/3.
:- dynamic value/3.

rrl_format({version}).
{header}

{rules}

{background}{world}{about_standalone}
:- if(true).
{facts}{standalone}:- endif.

rrl_end.
"""
OF_RULES = {
    "about": """\
% An rrl model. An action is worth the sum of the rules below, and the best one is played.
% value(Id, Scope, Weight) adds its weight once for each binding of Scope that makes its body true.\
""",
    "about_standalone": """\
% Lets plain swipl answer q(Action, Value) and best(Action), given the output of
% `rrl facts`. rrl skips this part.""",
}
OF_ARRAYS = {
    "about": """\
% An rrl model. What it has learned is in the .npz file beside it; keep the two together.
% A rule value(Id, Scope, Weight) :- Body that you write here adds to an action's value.""",
    "about_standalone": "% Plain swipl cannot read the arrays. rrl skips this part.",
}
WORLD = """\
% The world that this model plays in. Plain swipl skips this part.
:- if(false).
{}:- endif.

"""


class Header(NamedTuple):
    domain: str
    settings: dict[str, Any]
    trained: dict[str, Any]
    carries_world: bool = False
    arrays: tuple[str, str] | None = None
    """The learner that reads them, and their digest."""


def read_header(source: Source) -> Header:
    message = compound("source", source.name, shallow(source.name, source.text))
    found = prolog.call("model", "model_header", message)
    settings, trained = dict(found["settings"]), dict(found["trained"])
    arrays = found["arrays"] and tuple(found["arrays"])
    return Header(found["domain"], settings, trained, found["carries"], arrays)


def read_rules(theory: Theory, source: Source, head: str = RULE) -> Forest:
    """The theory must have the source among its own."""
    message = compound("source", source.name, source.text)
    found = theory.call("model", "model_rules", message, Term(head))
    rules = []
    for number, scope, conditions, weight, factor in found:
        if len(conditions) > MOST_TESTS:
            raise RrlError(f"{source.name}: rule {number} has more than {MOST_TESTS} tests")
        tests = tuple(Condition(Test.from_message(scope, t), holds) for t, holds in conditions)
        query = factor and Query(scope, tuple(factor[0]), factor[1])
        rules.append(Rule(number, scope, tests, weight, query))
    return tuple(rules)


def model_text(
    theory: Theory,
    header: Header,
    forest: Forest,
    world: str = "",
    stored: Stored | None = None,
    calls: Sequence[str] = (),
) -> str:
    """The background that the rules, the stored function's inputs and the `calls` need is kept."""
    inputs = stored.inputs if stored else ()
    goals = dict.fromkeys(
        query for rule in (*forest, *inputs) for query in (Query(rule.scope, ()), *rule.queries)
    )
    goals |= dict.fromkeys(Query("true", (goal,)) for goal in ("forbid(_)", *calls))
    needed = theory.call("wording", "needed_program", [[q.scope, q.message()] for q in goals])
    facts = _filled(f":- dynamic {', '.join(needed['facts'])}.") + "\n" if needed["facts"] else ""
    lines = [
        f"rrl_domain({atom(header.domain)}, {_pairs(header.settings)}).",
        f"rrl_trained({_pairs(header.trained)}).",
    ]
    if stored:
        lines.append(f"rrl_arrays({atom(stored.learner)}, '{stored.digest}').")
    clauses = [INPUT + clause.removeprefix(RULE) for clause in rule_clauses(inputs)]
    standalone = PROLOG_FILES / ("standalone_refusal.pl" if stored else "standalone.pl")
    return TEMPLATE.format(
        version=FORMAT_VERSION,
        header="\n".join(lines),
        rules="\n".join([*clauses, *rule_clauses(forest)]),
        background=needed["background"],
        world=world and WORLD.format(world),
        facts=facts,
        standalone=standalone.read_text(encoding="utf-8"),
        **(OF_ARRAYS if stored else OF_RULES),
    )


def _filled(text: str) -> str:
    return textwrap.fill(text, LINE_WIDTH, subsequent_indent="    ", break_long_words=False)


def _pairs(values: Mapping[str, Any]) -> str:
    items = [f"{atom(name)} = {constant(value)}" for name, value in values.items()]
    line = ", ".join(items)
    return (
        f"[{line}]" if len(line) <= LINE_WIDTH - 25 else "[\n    " + ",\n    ".join(items) + "\n]"
    )
