"""The predicates that regression defines for a world: its subgoals, and tests for its rules.

| For a fact such as at/2 | Holds of |
|---|---|
| `open_at`, `excess_at` | the goals that are not met |
| `next_at` | the next stop of an object that changes carriers on the way to its goal |
| `needed_at`, `needed_no_at` | what an open goal needs, through any number of obstacles |
| `can_reach_at` | the places that a mover can get to now |
| `unsettled` | an object with an open goal, or one that rests on such an object |
| `too_few_at` | there are fewer such facts than open goals |
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rrl.core.decision_lists import (
    CAN_REACH,
    EXCESS,
    NEEDED,
    NEEDED_NO,
    NEXT,
    OPEN,
    TOO_FEW,
    Argument,
    ListBody,
    ListLiteral,
    MoveClause,
    bound_by,
)
from rrl.logic.engine.bitsets.list_clauses import clause_text
from rrl.logic.engine.bitsets.schemas import Literals
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.swipl.prolog import atom, literal
from rrl.logic.swipl.templates import instantiate
from rrl.planning.regression.dynamics import Dynamics, body_literals, ends_of

MAX_NEEDS = 200
"""The most clauses in the definition of what is needed."""

Definition = tuple[ListLiteral, Literals]


class Subgoal(NamedTuple):
    """Wherever `asking` holds, `wanted` is to be made true. They have the same arguments."""

    asking: ListLiteral
    wanted: ListLiteral


class ConceptFamily(NamedTuple):
    """Predicates that go together. They are worth having if some `probes` holds in a first state."""

    clauses: list[str]
    subgoals: list[Subgoal]
    tests: list[Indicator]
    probes: Sequence[ListBody] = ((),)


class RegressionConcepts:
    """Defines `families` of concepts, of which the first has the open goals."""

    def __init__(self, dynamics: Dynamics, is_taken: Callable[[str], bool]) -> None:
        self._dynamics, self._types, self._is_taken = dynamics, dynamics.types, is_taken
        goals = self._open_goals()
        self.goals = goals.subgoals
        others = [*self._unsettled(), *self._shortages(), *self._routes(), *self._needs()]
        self.families = [goals, *others]

    def _name(self, name: str) -> str:
        while self._is_taken(name):
            name += "_"
        return name

    def _prefixed(self, prefix: str, fact: ListLiteral) -> ListLiteral:
        return ListLiteral(self._name(prefix + fact.name), fact.arguments)

    def _define(self, definitions: Sequence[Definition], is_tabled: bool = False) -> list[str]:
        self._types.derive(definitions)
        heads = dict.fromkeys(head.indicator for head, _ in definitions)
        tables = [f":- table {atom(name)}/{arity}." for name, arity in heads if is_tabled]
        return tables + [
            clause_text("{}", [head], body, self._types.names(body))
            for head, body in sorted(definitions, key=lambda own: [*heads].index(own[0].indicator))
        ]

    def _open_goals(self) -> ConceptFamily:
        definitions, subgoals = [], []
        for wanted, context, _ in self._dynamics.strips.goals:
            body = (*context, wanted.negated)
            if self._types.ranges(body) is not None and bound_by(body) >= {*wanted.variables}:
                prefix = OPEN if wanted.holds else EXCESS
                definitions.append((self._prefixed(prefix, wanted), body))
                subgoals.append(Subgoal(self._prefixed(prefix, _general(wanted)), _general(wanted)))
        subgoals = [*dict.fromkeys(subgoals)]
        return ConceptFamily(
            self._define(definitions), subgoals, [s.asking.indicator for s in subgoals]
        )

    def _unsettled(self) -> Iterator[ConceptFamily]:
        """For goals such as on(X, Y), whose two places have the same objects."""
        for asking, wanted in self.goals:
            places = self._types.places[asking.indicator]
            if wanted.holds and len(places) == 2 and places[0] & places[1]:
                head = ListLiteral(self._name("unsettled"), (0,))
                seeds = [
                    goal.asking
                    for goal in self.goals
                    if goal.asking == asking
                    or self._types.ranges([goal.asking, wanted]) is not None
                    and len(goal.wanted.arguments) == 1
                ]
                definitions: list[Definition] = [(head, (seed,)) for seed in seeds]
                definitions.append((head, (wanted, head._replace(arguments=(1,)))))
                yield ConceptFamily(self._define(definitions, True), [], [head.indicator])
                return

    def _shortages(self) -> Iterator[ConceptFamily]:
        added = (
            e.fact for schema in self._dynamics.schemas for e in schema.effects if e.fact.holds
        )
        left_out = {move.source.name for move in self._dynamics.moves} | {
            g.wanted.name for g in self.goals
        }
        opened = " ; ".join(_anonymous(goal.asking) for goal in self.goals)
        for fact in dict.fromkeys(map(_general, added)):
            if fact.arguments and fact.name not in left_out and self.goals:
                name = self._name(TOO_FEW + fact.name)
                text = instantiate(
                    "regression:shortage", head=atom(name), fact=_anonymous(fact), goals=opened
                )
                self._types.allow_anything((name, 0))
                yield ConceptFamily([text], [], [(name, 0)])

    # Routes

    def _routes(self) -> Iterator[ConceptFamily]:
        """For a goal such as at(Parcel, Place), which an object reaches by way of carriers."""
        for goal in self.goals:
            for key in range(2) if goal.wanted.holds and len(goal.wanted.arguments) == 2 else ():
                if transfers := [*self._transfers(goal, key)]:
                    yield self._route(goal, key, transfers)

    def _transfers(
        self, goal: Subgoal, key: int
    ) -> Iterator[tuple[ListLiteral, ListLiteral, Literals]]:
        """Each action's replacing of one position of the object by another, and its conditions."""
        waiting, seen = [goal.wanted], {goal.wanted}
        while waiting:
            after = waiting.pop()
            for _, schema, conditions, values in self._dynamics.achievers(
                after, [self._about(goal, key)], 3
            ):
                deleted = [
                    effect.fact.negated for effect in schema.effects if not effect.fact.holds
                ]
                for before in (
                    own for own in deleted if own in conditions and own.name != after.name
                ):
                    if (
                        len({*before.variables}) == len(before.arguments) == 2
                        and key in before.variables
                        and 1 - key not in before.variables
                        and not values.keys() & {0, 1}
                    ):
                        yield before, after, tuple(own for own in conditions if own != before)
                        general = before.substituted(
                            {v: 1 - key for v in before.variables if v != key}
                        )
                        waiting += [general] * (general not in seen)
                        seen.add(general)

    @staticmethod
    def _about(goal: Subgoal, key: int) -> ListLiteral:
        return goal.asking.substituted({1 - key: 2})

    def _route(
        self,
        goal: Subgoal,
        key: int,
        transfers: Sequence[tuple[ListLiteral, ListLiteral, Literals]],
    ) -> ConceptFamily:
        transfer, stages = (
            self._name(f"{word}_{goal.wanted.name}") for word in ("transfer", "stages")
        )
        definitions: list[Definition] = []
        nexts, subgoals, ranged = [], [], set()
        for before, after, conditions in transfers:
            [source] = (variable for variable in before.variables if variable != key)
            positions = [own for own in conditions if self._dynamics.is_position(own, conditions)]
            body = (
                *(self._prefixed("ever_", own) for own in positions),
                *filter(self._dynamics.is_static, conditions),
            )
            body = tuple(
                own
                for own in body
                if own.binds or {*own.variables} <= bound_by(body) | {key, 1 - key}
            )
            if source in bound_by(body):
                ranged |= {own.indicator for own in positions}
                definitions.append((ListLiteral(transfer, (key, source, 1 - key)), body))
                subgoals.append(Subgoal(self._prefixed(NEXT, after), after))
                is_here = before.substituted({source: 2})
                nexts.append((subgoals[-1].asking, is_here))
        reach = [
            own
            for move in self._dynamics.moves
            if move.source.indicator in ranged
            for own in self._reach("ever_", move, False)
        ]
        clauses = self._define([*dict.fromkeys(reach)], True)
        clauses += [
            clause_text("{}", [head], body, self._types.names(body)) for head, body in definitions
        ]
        words = {key: "Thing", 1 - key: "To", 2: "From"}

        def text(fact: ListLiteral) -> str:
            return literal(fact.name, [words[variable] for variable in fact.variables])

        blanks = {"stages": atom(stages), "transfer": atom(transfer)}
        clauses += [f":- table {atom(stages)}/3."]
        for wanted, context, _ in self._dynamics.strips.goals:
            if (
                _general(wanted) == goal.wanted
                and self._types.ranges(context) is not None
                and all(map(self._dynamics.is_static, context))
            ):
                head = ListLiteral(stages, (wanted.arguments[key], wanted.arguments[1 - key], "0"))
                clauses.append(clause_text("{}", [head], context, self._types.names(context)))
        clauses.append(instantiate("regression:stages", **blanks))
        for asking, is_here in sorted({*nexts}):
            clauses.append(
                instantiate("regression:next", head=text(asking), position=text(is_here), **blanks)
            )
        self._types.derive(
            [
                (self._prefixed(NEXT, after), (self._about(goal, key), before, *conditions))
                for before, after, conditions in transfers
            ]
        )
        subgoals = [*dict.fromkeys(subgoals)]
        here = goal.wanted.substituted({1 - key: 2})
        is_far = (
            self._about(goal, key).substituted({2: 4}),
            here,
            ListLiteral(stages, (key, 2, 3)),
            ListLiteral(stages, (key, 2, "2"), False),
        )
        return ConceptFamily(
            clauses,
            subgoals,
            [own.asking.indicator for own in subgoals],
            [is_far] * bool(definitions),
        )

    def _reach(self, prefix: str, move: MoveClause, is_now: bool) -> Iterator[Definition]:
        """Where a mover can get to: now, or if nothing that can change were in its way."""
        body = tuple(own for own in body_literals(move) if is_now or self._dynamics.is_static(own))
        source, target = (self._prefixed(prefix, fact) for fact in (move.source, move.target))
        of_mover = tuple(
            own
            for own in body
            if own.variables and {*own.variables} <= {*move.mover} and self._dynamics.is_static(own)
        )
        if bound_by([source, *body]) >= {*target.variables}:
            yield _renumbered((source, (move.source, *of_mover)))
            yield _renumbered((target, (source, *body)))

    # Needs

    def _needs(self) -> Iterator[ConceptFamily]:
        """Chains back from the open goals, to any depth. A need is a subgoal if the tree of rules
        could not find it: if it is in a mover's way, or may be needed for another of its kind."""
        definitions = [(self._needed(goal.wanted), (goal.asking,)) for goal in self.goals]
        facts = {self._needed(goal.wanted).name: goal.wanted for goal in self.goals}
        roots: dict[str, Subgoal] = {}
        done: set[Definition] = set()
        while (fresh := [own for own in definitions if own not in done]) and len(
            definitions
        ) < MAX_NEEDS:
            self._types.derive(definitions)
            done.update(fresh)
            for name in dict.fromkeys(head.name for head, _ in fresh):
                for need, body, is_root in self._regressed(facts[name]):
                    head = self._needed(need)
                    facts[head.name] = _general(need)
                    if is_root:
                        roots[head.name] = Subgoal(_general(head), _general(need))
                    if (own := _renumbered((head, body))) not in definitions:
                        definitions.append(own)
        read = {*roots}
        for _ in facts:
            read |= {own.name for head, body in definitions if head.name in read for own in body}
        kept = [own for own in definitions if own[0].name in read]
        reach = [
            own
            for move in self._dynamics.moves
            if self._prefixed(CAN_REACH, move.source).name in read
            for own in self._reach(CAN_REACH, move, True)
        ]
        if roots and len(definitions) < MAX_NEEDS:
            tests = [
                *dict.fromkeys(
                    own.indicator
                    for own in (*(r.asking for r in roots.values()), *(head for head, _ in reach))
                )
            ]
            probes = [(root.asking,) for root in roots.values()]
            yield ConceptFamily(
                self._define([*dict.fromkeys(reach), *kept], True), [*roots.values()], tests, probes
            )

    def _needed(self, fact: ListLiteral) -> ListLiteral:
        return self._prefixed(NEEDED if fact.holds else NEEDED_NO, fact)

    def _regressed(self, fact: ListLiteral) -> Iterator[tuple[ListLiteral, Literals, bool]]:
        """What a needed fact needs in turn, when it does, and whether that is a subgoal."""
        dynamics, asking, first = self._dynamics, self._needed(fact), len(fact.arguments)
        if asking.indicator not in self._types.places:
            return
        for move, values in dynamics.moves_to(fact, [asking], first):
            conditions = body_literals(move)
            gates = [own for own in conditions if self._is_gate(own, move)]
            here, there = (self._prefixed(CAN_REACH, own) for own in (move.source, move.target))
            given = (
                asking.substituted(values),
                *filter(dynamics.is_static, conditions),
                there.negated,
            )
            if gates and bound_by(given) >= {*move.source.variables}:
                yield move.source, (*given, here.negated), False
                for gate in (own for own in gates if {*own.variables} <= bound_by(given)):
                    yield gate, (*given, here, gate.negated), True
        for _, _, conditions, values in dynamics.achievers(fact, [asking], first):
            asked, movers = asking.substituted(values), dynamics.movers_in(conditions)
            given = self._settled(asked, conditions, movers)
            about = _linked(given, {*asked.variables, *movers})
            for need in (
                own for own in conditions if own not in given and not dynamics.is_static(own)
            ):
                linked = _linked(given, {*need.variables, *asked.variables})
                body = [own for own in given if linked.issuperset(own.variables)]
                body += [*self._typed(need, given, conditions), need.negated]
                if (
                    about & bound_by(body) >= {*need.variables}
                    and need != fact.substituted(values).negated
                ):
                    is_recursive = _general(need) == fact and not dynamics.is_position(
                        need, conditions
                    )
                    yield need, tuple(body), is_recursive

    def _is_gate(self, condition: ListLiteral, move: MoveClause) -> bool:
        """Whether it is about the way and not the mover, and some action that is no move meets it."""
        if self._dynamics.is_static(condition) or {*condition.variables} <= {*move.mover}:
            return False
        context = [move.source, *body_literals(move)]
        static = [own for own in context[1:] if self._dynamics.is_static(own)]
        of_way = [
            own.substituted({v: "_" for v in move.mover if isinstance(v, int)}) for own in static
        ]
        way = _linked(of_way, {end for end in ends_of(move) if isinstance(end, int)})
        kinds = {own.action.indicator for own in self._dynamics.moves}
        first = 1 + max(v for own in context for v in own.variables)
        remedies = self._dynamics.achievers(condition, context, first)
        return not way.isdisjoint(condition.variables) and any(
            own.schema.action.indicator not in kinds for own in remedies
        )

    def _settled(self, asking: ListLiteral, conditions: Literals, movers: set[int]) -> Literals:
        """The conditions that are taken as they are: static ones, and those that locate something."""
        given = [asking, *filter(self._dynamics.is_static, conditions)]
        known = _linked(given, {*asking.variables, *movers})
        given += [
            own
            for own in conditions
            if own not in given and self._dynamics.locates(own, known, conditions)
        ]
        return tuple(own for own in given if own.binds or {*own.variables} <= bound_by(given))

    def _typed(
        self, need: ListLiteral, given: Literals, conditions: Literals
    ) -> Iterator[ListLiteral]:
        """A type for each of the need's variables that nothing else binds."""
        ranges = self._types.ranges(conditions) or {}
        for variable in sorted({*need.variables} - bound_by(given)):
            if kind := self._types.kind_of(ranges.get(variable, -1)):
                yield ListLiteral(kind, (variable,))


def _general(fact: ListLiteral) -> ListLiteral:
    return fact._replace(arguments=(*range(len(fact.arguments)),))


def _anonymous(fact: ListLiteral) -> str:
    return literal(fact.name, "_" * len(fact.arguments))


def _linked(body: Sequence[ListLiteral], variables: set[int]) -> set[int]:
    """The variables, and those that the literals link to them."""
    for _ in body:
        touching = (own for own in body if own.binds and not variables.isdisjoint(own.variables))
        variables = variables.union(*(own.variables for own in touching))
    return variables


def _renumbered(definition: Definition) -> Definition:
    head, body = definition
    old = dict.fromkeys(variable for own in (head, *body) for variable in own.variables)
    values: dict[int, Argument] = {variable: number for number, variable in enumerate(old)}
    return head.substituted(values), tuple(own.substituted(values) for own in body)
