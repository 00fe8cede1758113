"""The regression tree: for each subgoal the actions that achieve it, then those that achieve their
conditions, and so on. Each node is the pattern of a rule.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rrl.core.decision_lists import Argument, ListLiteral, bound_by
from rrl.logic.engine.bitsets.schemas import ActionSchema, Literals
from rrl.planning.regression.concepts import Subgoal
from rrl.planning.regression.dynamics import Achiever, Dynamics, body_literals
from rrl.planning.regression.object_types import Ranges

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
    """The other conditions of the ancestors' actions, each with the chance that a new rule has it."""
    values: dict[int, Argument] = field(default_factory=dict)
    ranges: Ranges = field(default_factory=dict)
    parent: "RulePattern | None" = None
    schema: ActionSchema | None = None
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


class RegressionTree:
    def __init__(self, dynamics: Dynamics, subgoals: Sequence[Subgoal]) -> None:
        self._dynamics = dynamics
        self.roots = [
            [*self._achieving(RulePattern(wanted, False, asking), wanted, {})]
            for asking, wanted in subgoals
        ]
        self.roots = [own for own in self.roots if own]
        self.patterns = [pattern for own in self.roots for pattern in own]
        waiting = deque(self.patterns)
        while waiting and len(self.patterns) < MAX_NODES:
            self._grow(pattern := waiting.popleft())
            below = [child for own in pattern.children for child in own]
            self.patterns += below
            waiting += [child for child in below if len(child.links) < MAX_DEPTH]
        by_action = {schema.action: schema for schema in reversed(dynamics.schemas)}
        self.bare = [
            RulePattern(action, False, None, own=schema.conditions)
            for action, schema in by_action.items()
        ][::-1]
        for pattern in (*self.patterns, *self.bare):
            pattern.ranges = dynamics.types.ranges(pattern.context) or {}

    def _grow(self, pattern: RulePattern) -> None:
        dynamics = self._dynamics
        conditions = [*pattern.own, *(own for own in pattern.usual if not dynamics.is_static(own))]
        changing = [own for own in conditions if not dynamics.is_static(own)]
        known = bound_by([*([pattern.goal] if pattern.goal else []), *pattern.links])
        movers = dynamics.movers_in(pattern.context)
        locating = {
            c
            for c in changing
            for own in (known, known | movers)
            if dynamics.locates(c, own, pattern.context)
        }
        for link in changing:
            if link.negated in pattern.links or link in pattern.links:
                continue
            others = {
                own: LOCATING if own in locating else UNLIKELY
                for own in conditions
                if own != link and own.negated not in pattern.links
            }
            children = [*self._achieving(pattern, link, others)]
            for child in children:
                child.parent, child.is_detour = pattern, link in locating
            pattern.children += [children] * bool(children)

    def _achieving(
        self, parent: RulePattern, link: ListLiteral, others: dict[ListLiteral, float]
    ) -> Iterator[RulePattern]:
        """The patterns that achieve `link`, a condition of the parent's action besides `others`."""
        dynamics, context = self._dynamics, [*parent.context, link]
        first = 1 + max((v for own in (parent.head, *context) for v in own.variables), default=0)
        static = [own for own in (*parent.usual, *others) if dynamics.is_static(own)]
        siblings = {own: chance for own, chance in others.items() if not dynamics.is_static(own)}
        earlier = {
            own: LOCATING if chance == LOCATING else UNLIKELY
            for own, chance in parent.optional.items()
        }

        def child(
            head: ListLiteral,
            values: dict[int, Argument],
            own: Sequence[ListLiteral],
            extra: Sequence[ListLiteral],
            schema: ActionSchema | None,
        ) -> RulePattern:
            def each(literals: Sequence[ListLiteral]) -> Literals:
                return tuple(dict.fromkeys(literal.substituted(values) for literal in literals))

            goal, links = (
                parent.goal and parent.goal.substituted(values),
                each([*parent.links, link]),
            )
            sure = [*([goal] if goal else []), *(own if schema else links[-1:])]
            usual = [literal for literal in each([*static, *extra]) if literal not in sure]
            for literal in [*usual]:
                if (
                    len(literal.arguments) == 1
                    and dynamics.is_static(literal)
                    and dynamics.types.is_implied(
                        literal, [*sure, *(c for c in usual if c != literal)]
                    )
                ):
                    usual.remove(literal)
            chances = earlier | {
                c: chance if schema else max(chance, READY) for c, chance in siblings.items()
            }
            rest = {
                c.substituted(values): chance
                for c, chance in chances.items()
                if c.substituted(values) not in own
            }
            changed = {v: a for v, a in values.items() if v < first}
            return RulePattern(
                head,
                not schema,
                goal,
                links,
                tuple(own),
                tuple(usual),
                rest,
                changed,
                schema=schema,
            )

        approached = set()
        for move, values in dynamics.moves_to(link, context, first):
            if any(
                own.approaches and own.head.substituted(values)[:2] == move.target[:2]
                for own in parent.lineage
            ):
                continue
            # The mover's type tells kinds of move apart. What else it needs may be achieved below.
            mover, ends = (
                {*move.mover},
                {*move.source.arguments, *move.target.arguments} - {*move.mover},
            )
            of_mover = [own for own in body_literals(move) if ends.isdisjoint(own.arguments)]
            kind = tuple(
                own
                for own in of_mover
                if own.variables and {*own.variables} <= mover and dynamics.is_static(own)
            )
            if kind not in approached:
                approached.add(kind)
                enabling = [
                    own
                    for own in of_mover
                    if not dynamics.is_static(own)
                    and (not own.variables or not mover.isdisjoint(own.variables))
                ]
                typed = [
                    own
                    for own in of_mover
                    if dynamics.is_static(own) and own not in kind and enabling
                ]
                pattern = child(move.target, values, [*enabling, *typed], kind, None)
                yield replace(pattern, place=move.target.arguments[move.place])
        used = {own.schema for own in parent.lineage}
        for achiever in dynamics.achievers(link, context, first):
            if achiever.original not in used and not _needs_own_result(
                achiever, [*parent.links, link]
            ):
                own = [c for c in achiever.conditions if c in achiever.schema.implied]
                extra = [c for c in achiever.conditions if c not in own]
                yield child(achiever.schema.action, achiever.values, own, extra, achiever.original)


def _needs_own_result(achiever: Achiever, links: Sequence[ListLiteral]) -> bool:
    return any(link.substituted(achiever.values) in achiever.conditions for link in links)
