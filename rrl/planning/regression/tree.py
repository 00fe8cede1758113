"""The regression tree: for each subgoal the actions that achieve it, then those that achieve their
conditions, and so on. Each node is the pattern of a rule.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import NamedTuple

from rrl.core.decision_lists import Argument, ListLiteral, bound_by, fresh_variable
from rrl.logic.engine.bitsets.schemas import Literals
from rrl.planning.regression.definitions import Subgoal
from rrl.planning.regression.dynamics import Achiever, ActionModel, Way, body_literals
from rrl.planning.regression.object_types import ANYTHING, Ranges

MAX_DEPTH, MAX_NODES = 6, 3000
LOCATING, READY, UNLIKELY = 0.95, 0.85, 0.12
"""The chances of a condition that says where something is; of one that should hold before a mover
sets out; and of any other."""


@dataclass(eq=False)
class RulePattern:
    """An action to do or a fact to approach, so that `links[-1]` comes to hold.

    That is a condition of the parent's action, and so on up to `links[0]`, which `goal` asks for.
    A pattern with no goal is just an action. Variables keep their numbers down the tree, except
    for those in `values`.
    """

    head: ListLiteral
    approaches: bool
    goal: ListLiteral | None
    links: Literals = ()
    own: Literals = ()
    """What holds whenever the action is allowed."""
    usual: Literals = ()
    """The static conditions of the ancestors' actions, and all those of the effect."""
    optional: dict[ListLiteral, float] = field(default_factory=dict)
    """The ancestors' other conditions, each with the chance that a new rule has it."""
    values: dict[int, Argument] = field(default_factory=dict)
    ranges: Ranges = field(default_factory=dict)
    parent: "RulePattern | None" = None
    way: Way | None = None
    children: list[list["RulePattern"]] = field(default_factory=list)
    """For each condition that can be achieved, the patterns that do so."""
    place: Argument | None = None
    """If it approaches, the argument of `head` that the mover is to go to."""
    is_detour: bool = False
    """Whether it achieves a condition that is usually taken as it is."""

    @property
    def lineage(self) -> list["RulePattern"]:
        """Its ancestors from the root down, and then itself."""
        return [*(self.parent.lineage if self.parent else ()), self]

    @property
    def context(self) -> list[ListLiteral]:
        """All that holds at some time if the chain of actions is carried out."""
        goal = [self.goal] if self.goal else []
        return [*goal, *self.links, *self.own, *self.usual, *self.optional]


class _Link(NamedTuple):
    """A condition of the parent's action that a child is to achieve. `others` has the action's
    other conditions with their chances, and variables from `first` on are new."""

    parent: RulePattern
    literal: ListLiteral
    others: dict[ListLiteral, float]
    first: int


class RegressionTree:
    """`roots` has the patterns for each subgoal, and `bare` one for each action with no goal."""

    def __init__(self, dynamics: ActionModel, subgoals: Sequence[Subgoal]) -> None:
        self._dynamics = dynamics
        seeds = [RulePattern(wanted, False, asking) for asking, wanted in subgoals]
        self.roots = [own for seed in seeds if (own := self._achieving(seed, seed.head, {}))]
        self.patterns = [pattern for own in self.roots for pattern in own]
        waiting = deque(self.patterns)
        while waiting and len(self.patterns) < MAX_NODES:
            self._grow(pattern := waiting.popleft())
            below = [child for own in pattern.children for child in own]
            self.patterns += below
            waiting += [child for child in below if len(child.links) < MAX_DEPTH]
        by_action = {schema.action: schema for schema in reversed(dynamics.schemas)}
        self.bare = [
            RulePattern(a, False, None, own=tuple(filter(s.implied.__contains__, s.conditions)))
            for a, s in by_action.items()
        ]
        self.bare.reverse()
        for pattern in (*self.patterns, *self.bare):
            pattern.ranges = dynamics.types.ranges(pattern.context) or {}
            for variable in pattern.head.variables:
                pattern.ranges.setdefault(variable, ANYTHING)

    def _grow(self, pattern: RulePattern) -> None:
        dynamics, context = self._dynamics, pattern.context
        conditions = [*pattern.own, *filterfalse(dynamics.is_static, pattern.usual)]
        changing = [*filterfalse(dynamics.is_static, conditions)]
        known = bound_by([*filter(None, [pattern.goal]), *pattern.links])
        givens = known, known | dynamics.movers_in(context)
        locating = {c for c in changing for own in givens if dynamics.locates(c, own, context)}
        for link in changing:
            if link.negated in pattern.links or link in pattern.links:
                continue
            others = {
                own: LOCATING if own in locating else UNLIKELY
                for own in conditions
                if own != link and own.negated not in pattern.links
            }
            children = self._achieving(pattern, link, others)
            for child in children:
                child.parent, child.is_detour = pattern, link in locating
            pattern.children += [children] * bool(children)

    def _achieving(
        self, parent: RulePattern, literal: ListLiteral, others: dict[ListLiteral, float]
    ) -> list[RulePattern]:
        first = fresh_variable([parent.head, literal, *parent.context])
        link = _Link(parent, literal, others, first)
        return [*self._approaching(link), *self._acting(link)]

    def _approaching(self, link: _Link) -> Iterator[RulePattern]:
        """A pattern for each kind of mover, as its type tells, whose moves may achieve the link."""
        dynamics, parent, kinds = self._dynamics, link.parent, set()
        approached = [own.head for own in parent.lineage if own.approaches]
        for move, values in dynamics.moves_to(
            link.literal, [*parent.context, link.literal], link.first
        ):
            mover = {*move.mover}
            ends = {*move.source.arguments, *move.target.arguments} - mover
            of_mover = [own for own in body_literals(move) if ends.isdisjoint(own.arguments)]
            static = [*filter(dynamics.is_static, of_mover)]
            kind = tuple(own for own in static if own.variables and {*own.variables} <= mover)
            if kind in kinds or move.target in (own.substituted(values) for own in approached):
                continue
            kinds.add(kind)
            # What else the mover needs, such as a driver, may be achieved further down the tree.
            enabling = [
                own
                for own in of_mover
                if own not in static and (not own.variables or not mover.isdisjoint(own.variables))
            ]
            enabling += [own for own in static if own not in kind and enabling]
            pattern = self._child(link, move.target, values, enabling, kind, None)
            yield replace(pattern, place=move.target.arguments[move.place])

    def _acting(self, link: _Link) -> Iterator[RulePattern]:
        """A pattern for each action that achieves the link, and that no ancestor has."""
        parent, used = link.parent, {own.way for own in link.parent.lineage}
        context, links = [*parent.context, link.literal], [*parent.links, link.literal]
        for achiever in self._dynamics.achievers(link.literal, context, link.first):
            way, schema, conditions, values = achiever
            if way not in used and not _needs_own_result(achiever, links):
                own = [condition for condition in conditions if condition in schema.implied]
                extra = [condition for condition in conditions if condition not in own]
                yield self._child(link, schema.action, values, own, extra, way)

    def _child(
        self,
        link: _Link,
        head: ListLiteral,
        values: dict[int, Argument],
        own: Sequence[ListLiteral],
        extra: Sequence[ListLiteral],
        way: Way | None,
    ) -> RulePattern:
        """It approaches unless it has a `way`. `extra` are its own usual conditions."""
        parent, is_static = link.parent, self._dynamics.is_static

        def each(literals: Iterable[ListLiteral]) -> Literals:
            return tuple(dict.fromkeys(literal.substituted(values) for literal in literals))

        goal = parent.goal and parent.goal.substituted(values)
        links = each([*parent.links, link.literal])
        sure = [*filter(None, [goal]), *(own if way else links[-1:])]
        usual = each([*filter(is_static, (*parent.usual, *link.others)), *extra])
        chances = {c: p if p == LOCATING else UNLIKELY for c, p in parent.optional.items()}
        for condition in filterfalse(is_static, link.others):
            chances[condition] = max(link.others[condition], 0 if way else READY)
        optional = {c.substituted(values): chance for c, chance in chances.items()}
        return RulePattern(
            *(head, not way, goal, links, tuple(own), self._telling(usual, head, sure)),
            optional={c: chance for c, chance in optional.items() if c not in own},
            values={variable: value for variable, value in values.items() if variable < link.first},
            way=way,
        )

    def _telling(
        self, literals: Literals, head: ListLiteral, sure: Sequence[ListLiteral]
    ) -> Literals:
        """The literals, less the sure ones and static ones that only give a type or a setting."""
        dynamics, kept = self._dynamics, [literal for literal in literals if literal not in sure]
        for literal in [own for own in kept if len(own.arguments) <= 1 and dynamics.is_static(own)]:
            others = [head.negated, *sure, *(own for own in kept if own != literal)]
            if not literal.arguments or dynamics.types.is_implied(literal, others):
                kept.remove(literal)
        return tuple(kept)


def _needs_own_result(achiever: Achiever, links: Sequence[ListLiteral]) -> bool:
    return any(link.substituted(achiever.values) in achiever.conditions for link in links)
