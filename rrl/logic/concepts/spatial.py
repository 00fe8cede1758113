"""Concepts of space: where an action takes the agent, and how far that is from things."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from rrl.logic.concepts import phrases
from rrl.logic.concepts.definitions import Definitions, Quantity, action_variables, name_from
from rrl.logic.concepts.effects import Effects
from rrl.logic.concepts.features import ANY_ACTION
from rrl.logic.concepts.geometry import MOVER, Geometry, locators, resources
from rrl.logic.concepts.places import OTHER, Places, PlaceSet, located
from rrl.logic.concepts.selectors import Selector, holds_number
from rrl.logic.concepts.views import ACTION_VARIABLES, Catalog, pattern
from rrl.logic.swipl.templates import instantiate

MAX_SETS, MAX_TRIPS = 16, 8
MAX_COST = 3000
"""A search may cost more than other concepts, since nothing cheaper stands in for it."""


class SpatialConcepts(ABC):
    """The concepts that every geometry has. Subclasses say how distance is measured."""

    def __init__(
        self, catalog: Catalog, definitions: Definitions, effects: Effects, geometry: Geometry
    ) -> None:
        self.catalog, self.definitions, self.effects = catalog, definitions, effects
        self.geometry, self.agent = geometry, geometry.agent
        size = len(self.agent.slots)
        self.place, self.other, self.origin = ("X", "Y")[:size], OTHER[:size], ("X0", "Y0")[:size]
        catalog.place_types = self.agent.types
        for cell in locators(self.agent.types, [*catalog.views, *catalog.actions]):
            cell.view.coordinates.update(cell.slots if size == 2 else ())
        self.places = places = Places(catalog, geometry)
        for locator in (self.agent, *places.floors, *(wall.locator for wall in places.walls)):
            if locator and not locator.others and not locator.constants:
                locator.view.is_scenery = True

    # Where an action leads

    def here(self, variables: Sequence[str]) -> str:
        """A goal for the agent's present place."""
        return self._with_mover(self.agent.goal(variables))

    def _with_mover(self, goal: str) -> str:
        if not self.geometry.has_mover:
            return goal
        name = self.agent.view.types[0]
        heads = [
            a.goal({a.types.index(name): MOVER}) for a in self.catalog.actions if name in a.types
        ]
        clauses = "\n".join(
            instantiate("space:mover", name="name_", pattern=head) for head in heads
        )
        return f"{self.definitions.add('mover', clauses)}(Action, {MOVER}), {goal}"

    @cached_property
    def _destination(self) -> str:
        """The name of a predicate of an action, and of the place that it aims for."""
        blanks = {"name": "name_", "place": ", ".join(self.place), "here": self.here(self.place)}
        clauses, patterns = self.aimed_moves()
        if not clauses and self.effects.is_known:
            after = self._with_mover(
                self.effects.view_after(self.agent.view, self.agent.goal(self.place))
            )
            blanks |= {"outcome": self.effects.outcome, "after": after}
            clauses = [instantiate("space:likely_destination", **blanks)]
        elif not self.geometry.heading:
            moves = f"[{', '.join(patterns)}]".replace(MOVER, "_")
            clauses.append(instantiate("space:stay", moves=moves, **blanks))
        return self.definitions.add("destination", "\n".join(clauses))

    @abstractmethod
    def aimed_moves(self) -> tuple[list[str], list[str]]:
        """Clauses for the actions whose aim is plain without a step, and their patterns."""

    # Distance

    @abstractmethod
    def distance(self, places: PlaceSet, start: Sequence[str], result: str) -> str:
        """A goal for the distance from a place to the nearest of a set."""

    @abstractmethod
    def nearest(self, places: PlaceSet, start: Sequence[str], result: str) -> str:
        """Like `distance`, and it also gives that nearest place, in the variables OTHER."""

    @abstractmethod
    def gap(self, start: Sequence[str], result: str) -> str:
        """A goal for the distance from a place to the one in the variables OTHER."""

    @abstractmethod
    def nearer(self, places: PlaceSet) -> Quantity:
        """Whether an action gets nearer to a set."""

    def start(self, places: PlaceSet, variables: Sequence[str]) -> str:
        """The arguments that a predicate needs to measure from a place to a set."""
        return ", ".join([*[MOVER] * (MOVER in places.goal), *variables])

    # Concepts

    def define(
        self,
        name: str,
        words: str,
        template: str,
        price: float,
        threshold_price: float | None = None,
        /,
        **blanks: str,
    ) -> Quantity:
        """A concept of any action. It has a number if thresholds on it have a price."""
        has_number = threshold_price is not None
        draft = Quantity(ANY_ACTION, name, (ANY_ACTION,), words, has_number, price)
        draft = draft._replace(
            threshold_price=threshold_price or 0.1, is_kept=price < 0.25, max_cost=MAX_COST
        )
        arrival = self._with_mover(f"{self._destination}(Action, {', '.join(self.place)})")
        blanks = {"here": self.here(self.origin), "arrival": arrival} | blanks
        return self.definitions.quantity(draft, template, **blanks)

    def selectors(self) -> list[Selector]:
        return []

    def sets(self, selectors: Sequence[Selector]) -> list[PlaceSet]:
        subsets = [*self.places.subsets(selectors)]
        sets = [*self.places.whole, *self.places.kinds, *subsets, *self.places.unions(subsets)]
        return sorted(sets, key=lambda each: each.price)[:MAX_SETS]

    def quantities(self, selectors: Sequence[Selector]) -> Iterator[Quantity]:
        sets = self.sets(selectors)
        yield from map(self._is_there, [*sets, *self.places.tests])
        for places in sets:
            yield from self.of_set(places)
        yield from self._of_arguments()
        yield from self._of_resources([each for each in sets if each not in self.places.walls])

    def _is_there(self, places: PlaceSet) -> Quantity:
        verb = "leads to" if places in self.places.walls else "leads to or stays at"
        name, words = f"leads_to_{places.name}", f"the action {verb} a {places.words}"
        goal = places.at(self.place)
        return self.define(name, words, "space:at_destination", places.price, goal=goal)

    def of_set(self, places: PlaceSet) -> Iterator[Quantity]:
        is_wall = places in self.places.walls
        if places.changes or not is_wall:
            yield self.nearer(places)
        name, price = f"distance_to_{places.name}", places.price + 0.05 + 0.2 * is_wall
        words = f"the distance from where the action leads to the nearest {places.words}"
        goal = self.distance(places, self.place, "N")
        yield self.define(name, words, "space:at_destination", price, 0.2, goal=goal)
        if self.places.moves(places) and not self.geometry.has_mover:
            words = f"the distance from the agent to the nearest {places.words}"
            draft = Quantity(ANY_ACTION, f"way_to_{places.name}", (), words, True, price, 0.2)
            blanks = {"goals": self.here(self.place), "gap": goal}
            yield self.definitions.quantity(draft._replace(role="operand"), "space:gap", **blanks)
        if not (locator := places.locator):
            return
        view, price = locator.view, places.price + 0.1
        things = phrases.facts(view, locator.constants)
        there = "at the place that the action leads to"
        if locator.others and not view.is_determined_by(locator.slots):
            words = f"the number of {things} {there}"
            name, goal = f"number_of_{places.name}_there", places.at(self.place)
            yield self.define(name, words, "space:count_there", price, 0.3, goal=goal)
        for slot in (slot for slot in locator.others if holds_number(self.catalog, view, slot)):
            words = f"the total {view.labels.get(slot) or 'value'} of the {things} {there}"
            name = name_from(places.name, view.labels.get(slot, ""), "there")
            goal = locator.goal(self.place, {slot: "Value"})
            yield self.define(name, words, "space:value_there", price, 0.1, goal=goal)

    def _of_arguments(self) -> Iterator[Quantity]:
        """The distance from the agent to the place, or the object, that the action names."""
        for action in self.catalog.actions if not self.geometry.has_mover else ():
            variables = dict(zip(action.slots, ACTION_VARIABLES, strict=False))
            targets = []
            for own in locators(self.agent.types, [action]):
                named = [variables[slot] for slot in own.slots]
                goal = ", ".join(f"{u} = {v}" for u, v in zip(self.other, named, strict=True))
                targets.append(PlaceSet("target", goal, ", ".join(named)))
            for places, locator in located(self.places.whole):
                for slot, index in product(locator.others, action.slots):
                    if locator.view.types[slot] == action.types[index] not in self.agent.types:
                        more = {slot: variables[index]}
                        words = f"the {places.words} of {variables[index]}"
                        targets.append(
                            PlaceSet(locator.view.name, locator.goal(self.other, more), words)
                        )
            for target in targets:
                goals = f"{self.agent.goal(self.place)}, {target.goal}"
                words = f"the distance from the agent to {target.words}"
                draft = Quantity(
                    pattern(action), f"way_to_{target.name}", action_variables(goals), words
                )
                draft = draft._replace(
                    has_number=True,
                    price=0.1,
                    threshold_price=0.3,
                    max_cost=MAX_COST,
                    type="distance",
                    role="operand",
                )
                yield self.definitions.quantity(
                    draft, "space:gap", goals=goals, gap=self.gap(self.place, "N")
                )

    def _of_resources(self, sets: Sequence[PlaceSet]) -> Iterator[Quantity]:
        """How far the agent could go after reaching a set, or a set and then a fixed one."""
        if not self.effects.is_known:
            return
        sets = [each for each in sets if each.price <= 0.15]
        trips = [(one, home) for one in sets for home in sets if one.changes and not home.changes]
        for level, rate in islice(resources(self.catalog, self.geometry), 2):
            name = level.view.name
            after = self.effects.view_after(level.view, level.goal(["Left"]))
            blanks = {"outcome": self.effects.outcome, "after": after, "rate": str(rate)}
            spare = f"how much further the {name} would last, after the action and the way on"
            for places in sets:
                words = f"{spare} to the nearest {places.words},"
                blanks |= {"goal": self.distance(places, self.place, "Way"), "way": "Way"}
                price = places.price + 0.1 * places.changes
                yield self.define(
                    f"{name}_to_spare_at_{places.name}", words, "space:spare", price, 0.05, **blanks
                )
            for places, home in trips[:MAX_TRIPS]:
                words = (
                    f"{spare} to the nearest {places.words} and then to the nearest {home.words},"
                )
                goals = (
                    self.nearest(places, self.place, "Way"),
                    self.distance(home, self.other, "Back"),
                )
                blanks |= {"goal": ", ".join(goals), "way": "Way + Back"}
                own, price = (
                    f"{name}_to_spare_via_{places.name}_at_{home.name}",
                    places.price + home.price + 0.05,
                )
                yield self.define(own, words, "space:spare", price, 0.05, **blanks)
