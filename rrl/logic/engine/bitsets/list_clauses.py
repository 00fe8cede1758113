"""A decision list as the clauses and rules of a model, and back.

The list is the clauses of strategy/2, and prolog/concepts/decision_list.pl interprets them. C plays
a list only if the model's interpreter is that one, and its rules are conjunctions of literals.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from rrl.core.decision_lists import (
    IDENTITY,
    Argument,
    Denial,
    ListBody,
    ListLiteral,
    ListRule,
    MoveClause,
    Preference,
    bound_by,
    is_list,
    list_number,
)
from rrl.core.native import lib
from rrl.core.rules import Forest
from rrl.logic.engine.bitsets.formulas import UnsupportedError
from rrl.logic.engine.bitsets.terms import Background, Indicator, WrittenClause
from rrl.logic.swipl import prolog
from rrl.logic.swipl.templates import instantiate

RULES, MOVES = ("strategy", 2), ("strategy_move", 3)
RESERVED = (
    *(RULES, ("proposed_by", 1), ("strategy_proposal", 2), MOVES, ("strategy_actions", 1)),
    *(
        ("strategy_taken", 1),
        ("strategy_position", 1),
        ("strategy_routes", 1),
        ("strategy_ring", 5),
    ),
)
"""The predicates that a list may define. Every list has the first three."""

Data = Sequence[Any]
"""A term, as prolog/bitsets/lifting.pl describes it."""


class WrittenList(NamedTuple):
    """A model's list. A rule that is tied has a weight of 0."""

    rules: Sequence[ListRule]
    weights: Sequence[int]
    moves: Sequence[MoveClause]


# Writing


_Item = TypeVar("_Item", bound=ListLiteral | Denial)


def clause_text(
    head: str,
    heads: Sequence[ListLiteral],
    body: ListBody,
    names: Mapping[int, str],
    counted: Sequence[ListLiteral] = (),
    told: Collection[int] = (),
) -> str:
    r"""A clause whose head is the format `head`, filled with `heads`. Its negations come last.

    It ends by finding the `Count` of the solutions of `counted`, if there are such literals. A
    variable that occurs once is `_`; or, if it is `told`, its name with `_` before it.

    >>> on, clear = ListLiteral("on", (0, 1)), ListLiteral("clear", (0,), False)
    >>> body = clear, on, ListLiteral("on", (2, 0))
    >>> print(clause_text("covered({})", [on], body, {1: "Below"}))
    covered(on(X, Below)) :- on(X, Below), on(_, X), \+ clear(X).
    """
    items = [*_negations_last(body), *[Denial(tuple(counted))] * bool(counted)]
    shared = bound_by([*heads, *body])
    # A variable that only negations have is another one in each of them.
    scoped = [
        [(variable, 0 if variable in shared else place) for variable in item.variables]
        for place, item in enumerate([*heads, *items], 1)
    ]
    uses, texts = Counter(key for keys in scoped for key in keys), {}
    taken: Counter[str] = Counter()
    for key in (key for key, count in uses.items() if count > 1 or key[0] in told):
        stem = names.get(key[0]) or "XYZWVU"[sum(len(own) == 1 for own in taken.elements()) % 6]
        stem += "Object" * (stem == "Count")
        taken[stem] += 1
        texts[key] = "_" * (uses[key] == 1) + stem + str(taken[stem]) * (taken[stem] > 1)

    def written(literal: ListLiteral, place: int) -> str:
        arguments = [
            own if isinstance(own, str) else texts.get((own, 0 if own in shared else place), "_")
            for own in literal.arguments
        ]
        if literal.name == IDENTITY:
            return (" == " if literal.holds else " \\== ").join(arguments)
        return "\\+ " * (not literal.holds) + prolog.literal(literal.name, arguments)

    goals = [
        f"\\+ ({', '.join(written(own, place) for own in _negations_last(item.literals))})"
        if isinstance(item, Denial)
        else written(item, place)
        for place, item in enumerate(items, len(heads) + 1)
    ]
    if counted:
        goals[-1] = f"aggregate_all(count, distinct({goals[-1][3:]}), Count)"
    filled = head.format(*(written(literal, 0) for literal in heads))
    return f"{filled} :- {', '.join(goals)}." if goals else f"{filled}."


def _negations_last(items: Sequence[_Item]) -> list[_Item]:
    return sorted(items, key=lambda item: not item.binds)


def rule_clause(rule: ListRule, number: int, names: Mapping[int, str]) -> str:
    """The variables of its subgoal and of what it approaches have names, for its sentence."""
    what, counted = "approach({})" if rule.approaches else "do({})", rule.preference
    if counted:
        what = f"do({{}}, {'most' if counted.is_most else 'fewest'}(Count))"
    told = bound_by([*rule.body[:1], *[rule.head] * rule.approaches])
    head = f"{RULES[0]}({number}, {what})"
    return clause_text(
        head, [rule.head], rule.body, names, counted.literals if counted else (), told
    )


def move_clause(move: MoveClause, names: Mapping[int, str]) -> str:
    return clause_text(f"{MOVES[0]}({{}}, {{}}, {{}})", move[:3], move.body, names)


def interpreter(
    background: Background, rules: Sequence[ListRule], moves: Sequence[MoveClause]
) -> list[str]:
    """The clauses and directives that give a list its meaning in this world."""
    bans = ", \\+ forbid(Action)" * (("forbid", 1) in background.defined)
    parts = [
        "do",
        *["prefer"] * any(rule.preference for rule in rules),
        *["approach"] * bool(moves),
    ]
    text = "\n".join(
        instantiate(f"decision_list:{p}", allowed=f"action(Action){bans}") for p in parts
    )
    facts = [("strategy_taken", kind) for kind in background.actions]
    facts += [
        ("strategy_position", own) for own in dict.fromkeys(m.source.indicator for m in moves)
    ]
    wrappers = [
        clause_text(f"{wrapper}({{}})", [fact], (fact,), {})
        for wrapper, (name, arity) in facts
        for fact in [ListLiteral(name, (*range(arity),))]
    ]
    return [*(f"{clause.strip()}." for clause in f"{text}\n".split(".\n")[:-1]), *wrappers]


# Reading


def read_list(background: Background, forest: Forest) -> WrittenList | None:
    """The list that the rules play, or None if they are ordinary ones."""
    numbers = [*map(list_number, forest)]
    if RULES not in background.defined or all(number is None for number in numbers):
        return None
    ranked = sorted(zip(forest, numbers, strict=True), key=lambda pair: -pair[0].weight)
    if not is_list(forest):
        raise UnsupportedError(
            "its list has other rules beside it, or weights that may be outvoted"
        )
    reader = _Reader(background)
    moves = [*map(reader.move, reader.clauses(MOVES))]
    written = [*map(reader.rule, reader.clauses(RULES))]
    _check_interpreter(background, [rule for _, rule in written], moves)
    rules, own_weights = [], []
    for rewarding, number in ranked:
        group = [rule for own, rule in written if own == str(number)]
        if len(group) > 1 and {(r.approaches, r.head.indicator) for r in group} != {
            (True, group[0].head.indicator)
        }:
            raise UnsupportedError(f"rule {number} has clauses that do not approach alike")
        rules += [rule._replace(is_tied=place > 0) for place, rule in enumerate(group)]
        own_weights += [rewarding.weight * (not place) for place in range(len(group))]
    if len(rules) > lib.BITSETS_MAX_RULES:
        raise UnsupportedError(f"its list has more than {lib.BITSETS_MAX_RULES} rules")
    return WrittenList(rules, own_weights, moves)


def _check_interpreter(
    background: Background, rules: Sequence[ListRule], moves: Sequence[MoveClause]
) -> None:
    texts = [
        text[:-1] for text in interpreter(background, rules, moves) if not text.startswith(":-")
    ]
    expected: dict[Indicator, list[object]] = {}
    for _, _, (head, body) in prolog.call("bitsets/lifting", "goal_terms", texts):
        expected.setdefault((head[1], len(head[2])), []).append(_shape([head, body], {}))
    for indicator, shapes in expected.items():
        clauses = _Reader(background).clauses(indicator)
        if [_shape(clause[:2], {}) for clause in clauses] != shapes:
            raise UnsupportedError(f"{indicator[0]}/{indicator[1]} is not as rrl writes it")


def _shape(terms: Sequence[Data], numbers: dict[object, int]) -> object:
    """What terms have in common with those that differ only in their variables' names."""
    return [
        numbers.setdefault(term[1], len(numbers))
        if term[0] == "variable"
        else (term[1], _shape(term[2], numbers) if term[0] == "compound" else None)
        for term in terms
    ]


class _Reader:
    def __init__(self, background: Background) -> None:
        self._background, self._place = background, ""

    def clauses(self, indicator: Indicator) -> Sequence[WrittenClause]:
        is_defined = indicator in self._background.defined
        return self._background.definition(indicator).clauses if is_defined else ()

    def rule(self, clause: WrittenClause) -> tuple[str, ListRule]:
        self._place, (number, what) = clause.place, clause.head[2]
        self._expect(number[0] == "number" and what[0] == "compound")
        form, head, goals = (
            (what[1], len(what[2])),
            self._literal(what[2][0]),
            [*_conjuncts(clause.body)],
        )
        self._expect(
            form == ("approach", 1) or (form in (("do", 1), ("do", 2)) and self._is_action(head))
        )
        counting = goals.pop() if goals and form[1] == 2 else None
        rule = ListRule(head, self._body(goals, [head], head), what[1] != "do")
        if form[1] == 2:
            rule = rule._replace(preference=self._preference(rule, what[2][1], counting))
        return number[1], rule

    def _preference(self, rule: ListRule, sense: Data, counting: Data | None) -> Preference:
        match sense, counting:
            case (
                ["compound", "most" | "fewest" as word, [["variable", count]]],
                [
                    "compound",
                    "aggregate_all",
                    [["atom", "count", _], ["compound", "distinct", [goal]], ["variable", result]],
                ],
            ) if count == result:
                literals = tuple(map(self._test, _conjuncts(goal)))
                own, outer = (
                    {v for each in part for v in each.variables}
                    for part in (literals, rule.literals)
                )
                if (
                    len(shared := own & outer) == 1
                    and shared <= {*rule.head.variables}
                    and count not in own | outer
                ):
                    self._check_order(literals, shared, shared)
                    return Preference(min(shared), literals, word == "most")
        raise UnsupportedError(
            f"the clause at {self._place} does not count for one argument of its action"
        )

    def move(self, clause: WrittenClause) -> MoveClause:
        self._place = clause.place
        action, source, target = heads = [*map(self._literal, clause.head[2])]
        self._expect(self._is_action(action) and source.indicator == target.indicator)
        self._expect(source.indicator in self._background.fluents)
        self._expect(sum(a != b for a, b in zip(source[1], target[1], strict=True)) == 1)
        return MoveClause(
            action, source, target, self._body(_conjuncts(clause.body), heads, source)
        )

    def _is_action(self, literal: ListLiteral) -> bool:
        return literal.indicator in self._background.actions

    def _body(
        self, goals: Iterable[Data], heads: Sequence[ListLiteral], given: ListLiteral
    ) -> ListBody:
        body = tuple(map(self._item, goals))
        self._check_order(body, {*given.variables}, bound_by(heads))
        return body

    def _check_order(self, body: ListBody, bound: set[int], outer: set[int]) -> None:
        """Prolog goes from left to right, so a test must follow all that binds its variables."""
        shared = outer | bound_by(body)
        for item in body:
            own = {*item.variables}
            if item.binds:
                bound = bound | own
            elif isinstance(item, ListLiteral) and item.name == IDENTITY:
                self._expect(own <= bound)
            else:
                self._expect(own & shared <= bound)
                if isinstance(item, Denial):
                    self._check_order(item.literals, bound, bound)

    def _item(self, data: Data) -> ListLiteral | Denial:
        if data[:2] == ["compound", "\\+"] and len(parts := [*_conjuncts(data[2][0])]) > 1:
            return Denial(tuple(map(self._test, parts)))
        return self._test(data)

    def _test(self, data: Data) -> ListLiteral:
        if data[:2] == ["compound", "\\+"]:
            self._expect((inner := self._test(data[2][0])).holds)
            return inner.negated
        literal = self._literal(data)
        self._expect(not self._is_action(literal))
        return literal._replace(name=IDENTITY, holds=False) if literal.name == "\\==" else literal

    def _literal(self, data: Data) -> ListLiteral:
        if data[0] == "atom":
            return ListLiteral(data[2], ())
        self._expect(data[0] == "compound" and all(part[0] != "compound" for part in data[2]))
        arguments: list[Argument] = [part[1] for part in data[2]]
        return ListLiteral(data[1], tuple(arguments))

    def _expect(self, is_so: bool) -> None:
        if not is_so:
            raise UnsupportedError(f"the clause at {self._place} is more than literals in order")


def _conjuncts(data: Data) -> Iterator[Data]:
    if data[:2] == ["compound", ","]:
        for part in data[2]:
            yield from _conjuncts(part)
    elif data[:2] != ["atom", "true"]:
        yield data
