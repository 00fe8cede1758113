"""Sets of places, such as the pellets or the red keys, and those that block the agent."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rrl.logic.concepts.definitions import name_from, substitute
from rrl.logic.concepts.geometry import MOVER, Geometry, Locator, locators
from rrl.logic.concepts.selectors import (
    Selector,
    constant_price,
    has_zeros,
    holds_number,
    slot_name,
)
from rrl.logic.concepts.views import Catalog
from rrl.logic.text import grammar

OTHER = ("U", "V")
BESIDE = ((1, 0), (-1, 0), (0, 1), (0, -1))
MIN_CHANCES = 8
"""How often the agent must have been beside a set, and never entered it, for that to be a wall."""
MAX_SELECTORS, MAX_CONSTANTS, MAX_UNITED = 5, 5, 4


class PlaceSet(NamedTuple):
    """The places that `goal` gives in the variables OTHER. `words` is a noun for one of them.

    It has a `locator` if its places are all those of a view, or of its facts with some constant.
    """

    name: str
    goal: str
    words: str
    price: float = 0.0
    locator: Locator | None = None

    @property
    def changes(self) -> bool:
        return not self.locator or "changes" in self.locator.view.traits

    def at(self, variables: Sequence[str]) -> str:
        return substitute(self.goal, dict(zip(OTHER, variables, strict=False)))


def located(sets: Sequence[PlaceSet]) -> Iterator[tuple[PlaceSet, Locator]]:
    return ((each, each.locator) for each in sets if each.locator)


def union(sets: Sequence[PlaceSet]) -> PlaceSet:
    if len(sets) == 1:
        return sets[0]
    goal = f"( {' ; '.join(each.goal for each in sets)} )"
    name, words = "_or_".join(each.name for each in sets), " or ".join(each.words for each in sets)
    return PlaceSet(name, goal, words, 0.1 + sum(each.price for each in sets))


class Places:
    """The sets of places in a world with this geometry."""

    def __init__(self, catalog: Catalog, geometry: Geometry) -> None:
        self._catalog, self._geometry = catalog, geometry
        size = len(geometry.agent.slots)
        self._other, self.shown = OTHER[:size], ("P", "Q")[:size]
        self.noun = "cell" if size == 2 else catalog.noun(geometry.agent.types[0]) or "place"
        self._locators = [*locators(geometry.agent.types, catalog.views)]
        listed = [*filter(self._is_set, self._locators)]
        self.floors = [*filter(self._is_floor, listed)]
        """The sets that the agent never leaves."""
        others = (each for each in listed if each.view is not geometry.agent.view)
        self.whole = [self._whole(each) for each in others if each not in self.floors]
        self.kinds = [each for locator in listed for each in self._by_constant(locator)]
        """The sets that a constant picks out, as in tile(X, Y, lava)."""
        self.tests = [
            PlaceSet(each.view.name, each.goal(self._other), self._described(each), 0.1)
            for each in self._locators
            if each.view.origin == "helper" and not each.others and each not in listed
        ]
        """Helpers that can say whether they hold of a place, but do not list a few places."""
        walls = [*filter(self._is_wall, self.whole)]
        views = [each.locator.view for each in walls if each.locator]
        self.walls = walls + [
            each
            for each in self.kinds
            if each.locator and each.locator.view not in views and self._is_wall(each)
        ]

    def _is_set(self, locator: Locator) -> bool:
        view, agent, edges = locator.view, self._geometry.agent, self._geometry.edges
        if not view.rows or (edges and view is edges.view):
            return False
        if view.kind == agent.view.kind:
            is_shared = bool(agent.constants) and not self._geometry.has_mover
            return is_shared or view.name.endswith("_item")
        if view.origin == "fluent":
            return True
        # A helper with several places relates them, and one with an action's argument is a move.
        of_facts = {name for fluent in self._catalog.fluents for name in fluent.types}
        of_actions = {name for action in self._catalog.actions for name in action.types} - of_facts
        is_relation = sum(each.view is view for each in self._locators) > 1
        is_move = any(view.types[slot] in {*of_actions, "action"} for slot in locator.others)
        is_large = view.reads_state and min(map(len, view.rows)) > 12
        return not (is_relation or is_move or is_large) and self._lists_all(locator)

    def _lists_all(self, locator: Locator) -> bool:
        """Whether a helper lists each place that it holds of. One with a cut or a \\+ may not."""
        seen = {step.start for step in self._geometry.steps}
        if len(locator.slots) == 2:
            seen = {(x + dx, y + dy) for x, y in seen for dx, dy in BESIDE}
        tried = ", ".join(f"[{', '.join(map(str, place))}]" for place in sorted(seen, key=str))
        own, listed = (f"[{', '.join(each)}]" for each in (self._other, self.shown))
        unlisted = f"\\+ ({locator.goal(self.shown)}, {listed} == {own})"
        query = f"[]-(member({own}, [{tried}]), {locator.goal(self._other)}, {unlisted})"
        states = range(0, len(self._catalog.states), 1 + len(self._catalog.states) // 8)
        return not any(self._catalog.solutions([query], states)[0])

    def _is_floor(self, locator: Locator) -> bool:
        steps = self._geometry.steps[::5]
        return locator.is_known and all(
            {step.start, step.end} <= {*locator.places(step.move.before)} for step in steps
        )

    def _is_wall(self, places: PlaceSet) -> bool:
        """Whether the agent was often beside one of the set's places, but never moved into one."""
        locator, chances = places.locator, 0
        if not locator or not locator.is_known or len(locator.slots) != 2:
            return False
        for step in self._geometry.steps:
            cells, (x, y) = {*locator.places(step.move.before)}, step.start
            if step.end in cells:
                return False
            chances += not cells.isdisjoint((x + dx, y + dy) for dx, dy in BESIDE)
        return chances >= MIN_CHANCES

    def may_be_hazard(self, places: PlaceSet) -> bool:
        """Whether moving into the set never paid more than usual, and it moves or did harm."""
        if not (locator := places.locator) or not locator.is_known:
            return False
        steps = self._geometry.steps
        usual = sorted(step.move.reward for step in steps)[len(steps) // 2]
        entered = [step.move for step in steps if step.end in locator.places(step.move.before)]
        harms = sum(move.reward < usual or move.is_last for move in entered) > len(entered) / 2
        return (harms or self.moves(places)) and all(move.reward <= usual for move in entered)

    def moves(self, places: PlaceSet) -> bool:
        """Whether the set often gains a place and loses another in one step."""
        if not (locator := places.locator) or not locator.is_known or not places.changes:
            return False
        moves = self._catalog.moves
        pairs = (({*locator.places(m.before)}, {*locator.places(m.after)}) for m in moves)
        return sum(bool(old - new and new - old) for old, new in pairs) > 0.2 * len(moves)

    def counts_down(self, locator: Locator, slot: int) -> bool:
        """Whether the number in a slot usually falls by 1 in a step, as the time left does."""
        view = locator.view
        falls: list[bool] = []
        for move in self._catalog.moves[::5] if view.origin == "fluent" else ():
            later = {*view.rows[move.after]}
            rows = (row for row in view.rows[move.before] if type(row[slot]) is int)
            falls += ((*row[:slot], row[slot] - 1, *row[slot + 1 :]) in later for row in rows)
        return sum(falls) > 0.6 * len(falls)

    def is_pushed(self, places: PlaceSet) -> bool:
        """Whether a member that the agent moves into always moves on in the same direction."""
        if not (locator := places.locator) or not locator.is_known or len(locator.slots) != 2:
            return False
        pushes = [
            (2 * x - x0, 2 * y - y0) in locator.places(move.after)
            for (x0, y0), (x, y), _, move in self._geometry.steps
            if (x0, y0) != (x, y) and (x, y) in locator.places(move.before)
        ]
        return len(pushes) >= 3 and all(pushes)

    def _siblings(self, locator: Locator) -> list[int]:
        """The first slot of each of the fact's places, even one that may be an atom instead."""
        view, whole = locator.view, f"({', '.join(locator.types)})"
        listed = {each.slots[0] for each in self._locators if each.view is view}
        return sorted(listed | {slot for slot in view.slots if view.types[slot].endswith(whole)})

    def _described(self, locator: Locator) -> str:
        """A noun for one of its places, such as "pellet", "lava tile" or "waiting floor"."""
        view = locator.view
        name, label = grammar.spaced(view.kind[0]), view.labels.get(locator.slots[0], "")
        siblings = self._siblings(locator)
        if len(siblings) > 1 and not label:
            ordinal = "first" if locator.slots[0] == siblings[0] else "second"
            kind = "".join(f" that is {constant}" for constant in locator.constants.values())
            return f"{ordinal} {self.noun} of a {name}{kind}"
        if name in ("at", "pos", "position", "location") and locator.constants:
            name = ""
        elif locator.constants and not grammar.is_noun(view.kind[0]):
            return " ".join([name, *map(str, locator.constants.values())])
        elif len(siblings) > 1 or not grammar.is_noun(view.kind[0]):
            name = f"{name} {label or self.noun}"
        return " ".join([*map(str, locator.constants.values()), name]).strip()

    def _whole(self, locator: Locator) -> PlaceSet:
        view = locator.view
        siblings = len(self._siblings(locator))
        name = name_from(slot_name(view, locator.slots[0], siblings), *locator.constants.values())
        words = self._described(locator)
        price = 0.05 * (view.origin == "helper") * view.reads_state
        return PlaceSet(name, locator.goal(self._other), words, price, locator)

    def _by_constant(self, locator: Locator) -> Iterator[PlaceSet]:
        for slot in locator.others:
            constants = self._catalog.constants(locator.view, slot, MAX_CONSTANTS)
            type_name, kind = locator.view.types[slot], locator.view.kind
            others = (view for view in self._catalog.fluents if view.kind != kind)
            # An atom in place of a term, as in parcel(aboard) or parcel(c(1, 2)), is a status.
            is_attribute = "(" not in type_name and any(type_name in v.types for v in others)
            for constant in constants:
                own = locator._replace(constants={slot: constant})
                if own != self._geometry.agent:
                    is_name = len(constants) > 1 and locator.view.is_determined_by([slot])
                    price = constant_price(constants) if is_attribute else 0.05 + 0.05 * is_name
                    yield self._whole(own)._replace(price=price)

    def subsets(self, selectors: Sequence[Selector]) -> Iterator[PlaceSet]:
        """The places of the facts that have a selected object, or a positive or extreme number."""
        for whole, locator in located([*self.whole, *map(self._whole, self.floors)]):
            for slot in (slot for slot in locator.others if slot not in locator.view.coordinates):
                goal = locator.goal(self._other, {slot: "W"})
                label = locator.view.labels.get(slot) or self._catalog.noun(
                    locator.view.types[slot]
                )
                label = label or (
                    "value" if holds_number(self._catalog, locator.view, slot) else "kind"
                )
                for name, test, words, price in self._conditions(locator, slot, selectors):
                    name, price = name_from(whole.name, name), whole.price + price
                    whose = f"whose {label}{words[1:]}"
                    if not words.startswith("W is "):
                        whose = f"such that {substitute(words, {'W': f'its {label}'})}"
                    yield PlaceSet(name, f"{goal}, {test}", f"{whole.words} {whose}", price)

    def _conditions(
        self, locator: Locator, slot: int, selectors: Sequence[Selector]
    ) -> Iterator[tuple[str, str, str, float]]:
        """The name, the goal, the words and the price of each test of W, the value of a slot."""
        catalog, view, agent = self._catalog, locator.view, self._geometry.agent
        name = view.types[slot]
        if self._geometry.has_mover and name == agent.view.types[0]:
            yield "own", f"W == {MOVER}", "W is the one that acts", 0.0
        if holds_number(catalog, view, slot) and not catalog.may_hold_atoms(name):
            if has_zeros(catalog, view, slot):
                yield "positive", "W > 0", "W is over 0", 0.05
            for adjective, beats in (("least", "<"), ("greatest", ">")):
                if not view.is_determined_by(()):
                    test = f"\\+ ({view.goal({slot: 'Rival'})}, Rival {beats} W)"
                    yield adjective, test, f"W is the {adjective}", 0.2
        elif name not in agent.types:
            fitting = [s for s in selectors if s.type == name and s.source[0].kind != view.kind]
            for selector in fitting[:MAX_SELECTORS]:
                for each in [selector] if selector.is_nearest else [selector, selector.negated()]:
                    yield each.name, each.goal_for("W"), each.words_for("W"), 0.05 + each.price

    def unions(self, subsets: Sequence[PlaceSet]) -> Iterator[PlaceSet]:
        """Pairs of sets that both come and go, such as a lift's calls and its riders' floors."""
        parts = [each for each in self.whole if each.changes and each not in self.walls]
        parts = [each for each in parts if not self.moves(each)]
        parts += (each for each in subsets if each.price <= 0.05)
        for one, other in combinations(parts[:MAX_UNITED], 2):
            if one.goal.partition("(")[0] != other.goal.partition("(")[0]:
                both = union([one, other])
                yield both._replace(price=both.price + 0.1 * (len(self._other) == 2))
