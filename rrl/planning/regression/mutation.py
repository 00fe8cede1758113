"""Random changes to a decision list."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from random import Random

from rrl.core.decision_lists import (
    IDENTITY,
    MAX_RULES,
    Argument,
    Denial,
    ListLiteral,
    ListRule,
    Preference,
    bound_by,
)
from rrl.planning.regression.guards import (
    ADDED,
    LINK,
    LOCAL,
    OPTIONAL,
    USUAL,
    GuardSampler,
    PricedGuard,
    optional_guard,
)
from rrl.planning.regression.tree import READY, RegressionTree, RulePattern

RULE, AIMLESS, PREFERENCE = 0.002, 0.004, 0.004
"""What a rule costs, and what more if it has no aim or counts, as a share of the plans' lengths."""
_APART = 100
"""The distance between the numbers of two guards' own variables."""


class CandidateRule:
    """A pattern with guards: a rule that a list may have."""

    def __init__(
        self,
        pattern: RulePattern,
        guards: tuple[PricedGuard, ...],
        is_tied: bool = False,
        preference: Preference | None = None,
    ) -> None:
        self.pattern, self.guards, self.is_tied = pattern, tuple(dict.fromkeys(guards)), is_tied
        self.preference, guards = preference, self.guards
        self.key = hash((id(pattern), guards, is_tied, preference))
        self.price = RULE + AIMLESS * self._is_aimless() + sum([guard.price for guard in guards])
        self.price -= USUAL * (
            len(pattern.usual) + sum(own >= READY for own in pattern.optional.values())
        )
        self.price += PREFERENCE + ADDED * len(preference.literals) if preference else 0
        self.compiled: tuple[int, bytes] = (-1, b"")
        """A cache for the climber."""

    def _is_aimless(self) -> bool:
        """Whether it serves no goal, or approaches a place that it says nothing of."""
        goal, place = self.pattern.goal, self.pattern.place
        if not goal or not isinstance(place, int) or place in goal.arguments:
            return not goal
        literals = (
            item for guard in self.guards for item in guard.items if isinstance(item, ListLiteral)
        )
        return not any(item.holds and place in item.arguments for item in literals)

    def with_guards(self, guards: Sequence[PricedGuard]) -> "CandidateRule":
        return CandidateRule(self.pattern, tuple(guards), self.is_tied, self.preference)

    def preferring(self, preference: Preference | None) -> "CandidateRule":
        return CandidateRule(self.pattern, self.guards, self.is_tied, preference)

    def tied(self, is_tied: bool) -> "CandidateRule":
        return (
            self
            if is_tied == self.is_tied
            else CandidateRule(self.pattern, self.guards, is_tied, self.preference)
        )

    @cached_property
    def rule(self) -> ListRule:
        pattern = self.pattern
        body: list[ListLiteral | Denial] = [pattern.goal] if pattern.goal else []
        for number, (items, price) in enumerate(self.guards, 1):
            if price >= ADDED:
                apart: dict[int, Argument] = {
                    v: v + _APART * number for item in items for v in item.variables if v >= LOCAL
                }
                items = tuple(item.substituted(apart) for item in items) if apart else items
            body += items
        if identities := [
            own for own in body if isinstance(own, ListLiteral) and own.name == IDENTITY
        ]:
            bound = bound_by([pattern.head, *body])
            body = [own for own in body if own not in identities or bound.issuperset(own.variables)]
        return ListRule(
            pattern.head, tuple(body), pattern.approaches, self.is_tied, self.preference
        )


Rules = list[CandidateRule]


def may_tie(before: CandidateRule, after: CandidateRule) -> bool:
    first, second = before.pattern, after.pattern
    return first.approaches and second.approaches and first.head.indicator == second.head.indicator


def with_valid_ties(rules: Rules) -> Rules:
    return [
        rule.tied(place > 0 and may_tie(rules[place - 1], rule)) if rule.is_tied else rule
        for place, rule in enumerate(rules)
    ]


class Mutator:
    def __init__(self, tree: RegressionTree, guards: GuardSampler, rng: Random) -> None:
        self._tree, self._guards, self._rng = tree, guards, rng
        self._lineages = {pattern: pattern.lineage for pattern in (*tree.patterns, *tree.bare)}
        shares: dict[Callable[[Rules], None], int] = {
            self._insert_pattern: 18,
            self._insert_subtree: 6,
            self._insert_forest: 2,
            self._add_guard: 26,
            self._specialise_copy: 12,
            self._move_rule: 11,
            self._drop_guard: 10,
            self._swap_guard: 4,
            self._drop_rule: 6,
            self._blank_argument: 4,
            self._toggle_tie: 3,
            self._prefer: 6,
        }
        self._changes, self._weights = [*shares], [*accumulate(shares.values())]

    def mutated(self, rules: Rules, donor: Rules) -> Rules:
        """A variant of the rules, which now and then has some of another list's."""
        rules, rng = [*rules], self._rng
        if donor and rng.random() < 0.04:
            return with_valid_ties(self._crossed(rules, donor))
        while True:
            if rules:
                rng.choices(self._changes, cum_weights=self._weights)[0](rules)
            else:
                rng.choice(self._changes[:3])(rules)
            if rng.random() > 0.25:
                return with_valid_ties(rules)

    def _crossed(self, rules: Rules, donor: Rules) -> Rules:
        """Takes one rule or one subtree of the donor's, perhaps in place of the list's own."""
        rng, chosen = self._rng, self._rng.choice(donor)
        is_whole = rng.random() < 0.4

        def is_below(rule: CandidateRule) -> bool:
            return chosen.pattern in self._lineages[rule.pattern][0 if is_whole else -1 :]

        if is_whole or rng.random() < 0.4:
            rules = [rule for rule in rules if not is_below(rule)]
        for place, rule in enumerate(donor):
            if rule is chosen or (is_whole and is_below(rule)):
                near = round(place * (len(rules) + 1) / len(donor) + rng.gauss(0, 1))
                rules.insert(max(0, near), rule)
        return rules

    def _index(self, rules: Rules) -> int:
        return int(self._rng.random() * len(rules))

    # Adding rules

    def _new_rule(self, pattern: RulePattern, parent: CandidateRule | None) -> CandidateRule:
        """A pattern's usual rule, which most often inherits the guards that its parent gained."""
        random = self._rng.random
        guards = [PricedGuard((literal,), USUAL) for literal in pattern.usual]
        guards += [
            optional_guard(pattern, own)
            for own, chance in pattern.optional.items()
            if random() < chance
        ]
        is_sure = random() < 0.8
        guards += [
            PricedGuard((link.negated,), LINK)
            for link in pattern.links[1 : len(pattern.links) - pattern.approaches]
            if is_sure or random() < 0.5
        ]
        if not parent and random() < 0.3 and (ordering := self._guards.goal_ordering(pattern)):
            guards.append(ordering)
        if parent and random() < 0.8:
            guards += [
                guard.substituted(pattern.values) for guard in parent.guards if guard.price >= ADDED
            ]
        return CandidateRule(pattern, tuple(guards))

    def _put(
        self, rules: Rules, pattern: RulePattern, parent: CandidateRule | None
    ) -> CandidateRule:
        """Inserts a rule: usually below its parent, and if it approaches, below those that act."""
        rng, rule = self._rng, self._new_rule(pattern, parent)
        low = rules.index(parent) + 1 if parent and rng.random() < 0.85 else 0
        high = len(rules)
        if rng.random() < 0.6:
            border = next((n for n, own in enumerate(rules) if own.pattern.approaches), high)
            low, high = (
                (max(low, border), high) if pattern.approaches else (min(low, border), border)
            )
        rule = rule.tied(pattern.approaches and rng.random() < 0.3)
        rules.insert(rng.randint(low, high), rule)
        return rule

    def _draw_pattern(self, rules: Rules) -> tuple[RulePattern, CandidateRule | None] | None:
        """A root, or a child of one of the rules, which is returned too."""
        rng, parents = self._rng, [rule for rule in rules if rule.pattern.children]
        if parents and rng.random() < 0.75:
            parent = rng.choice(parents)
            return rng.choice(rng.choice(parent.pattern.children)), parent
        return (rng.choice(rng.choice(self._tree.roots)), None) if self._tree.roots else None

    def _insert_pattern(self, rules: Rules) -> None:
        rng = self._rng
        if not (drawn := self._draw_pattern(rules)) or rng.random() < 0.1:
            self._put(rules, rng.choice(self._tree.bare), None)
        else:
            rule = self._put(rules, *drawn)
            while rule.pattern.children and rng.random() < 0.35:
                rule = self._put(rules, rng.choice(rng.choice(rule.pattern.children)), rule)
        if rng.random() < 0.2 and drawn:
            self._guard_at(rules, self._index(rules))

    def _insert_subtree(self, rules: Rules) -> None:
        """Inserts a pattern with one way to achieve most of its conditions, and so on downwards."""
        if drawn := self._draw_pattern(rules):
            self._grow(rules, [drawn], self._rng.randint(3, 10))

    def _insert_forest(self, rules: Rules) -> None:
        """Inserts subtrees for many subgoals at once, as some are of no use without others."""
        rng, present = self._rng, {rule.pattern for rule in rules}
        shares = rng.choice((0.5, 0.9)), rng.choice((0.5, 1))
        roots = [root for own in self._tree.roots if rng.random() < shares[0] for root in own]
        roots = [root for root in roots if root not in present and rng.random() < shares[1]]
        self._grow(rules, [(root, None) for root in roots], MAX_RULES - len(rules))

    def _grow(
        self, rules: Rules, waiting: list[tuple[RulePattern, CandidateRule | None]], most: int
    ) -> None:
        rng = self._rng
        share = rng.choice((0, 0.5, 0.8, 0.95))
        for _ in range(most):
            if waiting:
                rule = self._put(rules, *waiting.pop(0))
                for children in rule.pattern.children:
                    child = rng.choice(children)
                    child = children[0] if children[0].approaches and rng.random() < 0.8 else child
                    if rng.random() < (
                        0.05 if child.is_detour else 0.95 if child.approaches else share
                    ):
                        waiting.append((child, rule))

    def _specialise_copy(self, rules: Rules) -> None:
        rule = rules[place := self._index(rules)]
        if guard := self._guards.guard(rule.pattern):
            earlier = place if self._rng.random() < 0.4 else self._rng.randint(0, place)
            rules.insert(earlier, rule.with_guards([*rule.guards, guard]).tied(False))

    # Changing rules

    def _add_guard(self, rules: Rules) -> None:
        self._guard_at(rules, self._index(rules))

    def _guard_at(self, rules: Rules, place: int) -> None:
        """Half the time, the guard goes to every rule under one of this one's ancestors."""
        rule = rules[place]
        if self._rng.random() < 0.5:
            if (guard := self._guards.guard(rule.pattern)) and guard not in rule.guards:
                rules[place] = rule.with_guards([*rule.guards, guard])
            return
        ancestor = self._rng.choice(self._lineages[rule.pattern])
        if not (shared := self._guards.guard(ancestor)):
            return
        depth = len(self._lineages[ancestor])
        for place, rule in enumerate(rules):
            lineage, guard = self._lineages[rule.pattern], shared
            if ancestor in lineage:
                for pattern in lineage[depth:]:
                    guard = guard.substituted(pattern.values)
                if guard not in rule.guards:
                    rules[place] = rule.with_guards([*rule.guards, guard])

    def _drop_guard(self, rules: Rules) -> None:
        """Drops it from one rule, or from all that have it."""
        rule = rules[self._index(rules)]
        if rule.guards:
            guard, is_everywhere = self._rng.choice(rule.guards), self._rng.random() < 0.3
            for place, own in enumerate(rules):
                if own is rule or (is_everywhere and guard in own.guards):
                    rules[place] = own.with_guards(
                        [other for other in own.guards if other != guard]
                    )

    def _swap_guard(self, rules: Rules) -> None:
        rule = rules[place := self._index(rules)]
        if added := [guard for guard in rule.guards if guard.price >= OPTIONAL]:
            old = self._rng.choice(added)
            rules[place] = rule.with_guards([guard for guard in rule.guards if guard != old])
            self._guard_at(rules, place)

    def _blank_argument(self, rules: Rules) -> None:
        """Puts a new variable in one place of a guard, or drops one of its literals."""
        rng, rule = self._rng, rules[place := self._index(rules)]
        if not rule.guards:
            return
        guards = [*rule.guards]
        items, price = guards[at := rng.randrange(len(guards))]
        first = items[0]
        literals = (
            [*first.literals]
            if isinstance(first, Denial)
            else [own for own in items if isinstance(own, ListLiteral)]
        )
        literal = literals[which := rng.randrange(len(literals))]
        if len(literals) > 1 and rng.random() < 0.3:
            del literals[which]
            price -= ADDED
        elif literal.arguments and literal.name != IDENTITY:
            blank = rng.randrange(len(literal.arguments))
            fresh = max(LOCAL, *(v + 1 for own in literals for v in own.variables), 0)
            arguments = (*literal.arguments[:blank], fresh, *literal.arguments[blank + 1 :])
            literals[which], price = literal._replace(arguments=arguments), max(price, ADDED)
        if isinstance(first, Denial):
            is_single = len(literals) == 1
            if is_single and not literals[0].holds:
                return
            guards[at] = PricedGuard(
                (literals[0].negated if is_single else Denial(tuple(literals)),), price
            )
        else:
            guards[at] = PricedGuard(tuple(literals), price)
        rules[place] = rule.with_guards(guards)

    def _prefer(self, rules: Rules) -> None:
        rule = rules[place := self._index(rules)]
        rules[place] = rule.preferring(self._guards.preference(rule.pattern))

    def _move_rule(self, rules: Rules) -> None:
        rule = rules.pop(self._index(rules))
        rules.insert(self._rng.randint(0, len(rules)), rule)

    def _drop_rule(self, rules: Rules) -> None:
        """Drops one rule, or all those under its pattern."""
        pattern = rules.pop(self._index(rules)).pattern
        if self._rng.random() < 0.3:
            rules[:] = [rule for rule in rules if pattern not in self._lineages[rule.pattern]]

    def _toggle_tie(self, rules: Rules) -> None:
        """Ties one rule to the one before it or unties it; or ties all that can be."""
        places = [n for n in range(1, len(rules)) if may_tie(rules[n - 1], rules[n])]
        if places and self._rng.random() < 0.7:
            place = self._rng.choice(places)
            rules[place] = rules[place].tied(not rules[place].is_tied)
        else:
            for place in places:
                rules[place] = rules[place].tied(True)
