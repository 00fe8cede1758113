"""Concepts of a space with one or two whole coordinates. Distance is in moves, ignoring walls."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, permutations

from rrl.logic.concepts.definitions import GROWS, Quantity, name_from
from rrl.logic.concepts.features import ANY_ACTION
from rrl.logic.concepts.geometry import Locator
from rrl.logic.concepts.paths import path_concepts
from rrl.logic.concepts.places import PlaceSet, located
from rrl.logic.concepts.selectors import OBJECT, Selector, holds_number
from rrl.logic.concepts.spatial import SpatialConcepts
from rrl.logic.swipl.templates import instantiate

LOWS, HIGHS = ("Left", "Top"), ("Right", "Bottom")
MAX_PAIRS = 4


class GridConcepts(SpatialConcepts):
    # Moves

    def aimed_moves(self) -> tuple[list[str], list[str]]:
        geometry = self.geometry
        blanks = {
            "name": "name_",
            "place": ", ".join(self.place),
            "here": self.agent.goal(self.origin),
        }
        if self.geometry.wraps or (geometry.heading and not self.effects.is_known):
            return [], []
        if heading := geometry.heading:
            rows = (f"({value})-[{x}, {y}]" for value, (x, y) in geometry.displacements.items())
            blanks |= {"table": f"[{', '.join(rows)}]", "offsets": "[DX, DY]"}
            blanks["after"] = self.effects.view_after(heading.view, heading.goal(["Heading"]))
            blanks |= {"outcome": self.effects.outcome, "steps": "X is X0 + DX, Y is Y0 + DY"}
            return [instantiate("space:ahead", **blanks)], []
        clauses = []
        for action, offset in geometry.displacements.items():
            steps = ", ".join(
                f"{new} is {old} {'-' if change < 0 else '+'} {abs(change)}"
                if change
                else f"{new} = {old}"
                for new, old, change in zip(self.place, self.origin, offset, strict=True)
            )
            clauses.append(instantiate("space:displacement", pattern=action, steps=steps, **blanks))
        return clauses, [*geometry.displacements]

    # Distance

    def gap(self, start: Sequence[str], result: str) -> str:
        terms = [f"abs({end} - {begin})" for end, begin in zip(self.other, start, strict=True)]
        if self.geometry.wraps:
            sides = (f"{high} - {low} + 1" for low, high in zip(LOWS, HIGHS, strict=True))
            terms = [
                f"min({term}, {side} - {term})" for term, side in zip(terms, sides, strict=False)
            ]
        formula = f"max({', '.join(terms)})" if self.geometry.has_diagonals else " + ".join(terms)
        return f"{self._bounds_goal}, " * self.geometry.wraps + f"{result} is {formula}"

    def _measuring(self, places: PlaceSet) -> dict[str, str]:
        return {
            "from": self.start(places, self.place),
            "set": places.goal,
            "gap": self.gap(self.place, "Gap"),
        }

    def distance(self, places: PlaceSet, start: Sequence[str], result: str) -> str:
        name = self.definitions.helper(
            f"gap_to_{places.name}", "space:distance", **self._measuring(places)
        )
        return f"{name}({self.start(places, start)}, {result})"

    def nearest(self, places: PlaceSet, start: Sequence[str], result: str) -> str:
        blanks = {"wanted": ", ".join(self.other), "result": ", ".join(self.places.shown)}
        name = self.definitions.helper(
            f"nearest_{places.name}", "space:nearest", **self._measuring(places), **blanks
        )
        return f"{name}({self.start(places, start)}, {result}, {', '.join(self.other)})"

    def nearer(self, places: PlaceSet) -> Quantity:
        words = f"the action gets nearer to the nearest {places.words}"
        if self.geometry.heading:
            words = f"the cell that the agent then faces is nearer to the nearest {places.words}"
        after, before = (
            self.distance(places, self.place, "After"),
            self.distance(places, self.origin, "Before"),
        )
        # Among walls, a shortest path is the better guide.
        name, price = f"nearer_to_{places.name}", places.price + 0.15 * bool(self.places.walls)
        return self.define(name, words, "space:nearer", price, after=after, before=before)

    # Concepts

    def selectors(self) -> list[Selector]:
        """The objects that belong to the nearest fact of each kind, such as a door's colour."""
        found = []
        for places, locator in located(self.places.whole) if not self.geometry.has_mover else ():
            view = locator.view
            for slot in locator.others if not view.is_determined_by(()) else ():
                if self.catalog.is_quantity(view.types[slot]) or "(" in view.types[slot]:
                    continue
                label = view.labels.get(slot, "")
                name = name_from(label, "of" * bool(label), "nearest", places.name)
                blanks = self._measuring(
                    places._replace(goal=locator.goal(self.other, {slot: "W"}))
                )
                nearest = self.definitions.helper(
                    f"find_{name}", "space:nearest", wanted="W", result=OBJECT, **blanks
                )
                blanks = {
                    "nearest": nearest,
                    "here": self.here(self.origin),
                    "origin": ", ".join(self.origin),
                }
                name = self.definitions.helper(name, "space:nearest_object", **blanks)
                noun = f"the {label or 'kind'} of the nearest {places.words}"
                goal, words = f"{name}({OBJECT})", f"{OBJECT} is {noun}"
                found.append(Selector(view.types[slot], name, goal, words, (view, None), noun=noun))
        return found

    def sets(self, selectors: Sequence[Selector]) -> list[PlaceSet]:
        return [*super().sets(selectors), *self._pushing_places()]

    def quantities(self, selectors: Sequence[Selector]) -> Iterator[Quantity]:
        yield from super().quantities(selectors)
        yield from self._of_board()
        yield from self._between_sets()
        if len(self.place) == 2:
            yield from path_concepts(self, self._bounds, self.sets(selectors))

    def of_set(self, places: PlaceSet) -> Iterator[Quantity]:
        yield from super().of_set(places)
        locator, price = places.locator, places.price + 0.15
        if not locator or places.price > 0.1 or places in self.places.walls:
            return
        blanks = {
            "set": places.goal,
            "after": self.gap(self.place, "After"),
            "before": self.gap(self.origin, "Before"),
        }
        if not locator.view.is_determined_by(()):
            words = f"the gain in closeness, 1 / (1 + distance), summed over every {places.words},"
            change = "1 / (1 + After) - 1 / (1 + Before)"
            yield self.define(
                f"pull_of_{places.name}", words, "space:gain", price, 0.3, change=change, **blanks
            )
        if len(self.place) == 1:
            words = f"the rise that the action makes in the total distance to every {places.words}"
            yield self.define(
                f"total_way_to_{places.name}",
                words,
                "space:gain",
                price,
                0.3,
                change="After - Before",
                **blanks,
            )
        for slot in locator.others:
            if holds_number(self.catalog, locator.view, slot):
                yield from self._of_numbers(places, locator, slot)

    def _of_numbers(self, places: PlaceSet, locator: Locator, slot: int) -> Iterator[Quantity]:
        """Weighs each member's distance against its number, which is a time limit or a worth."""
        noun = locator.view.labels.get(slot) or "value"
        goal = f"{locator.goal(self.other, {slot: 'Value'})}, number(Value)"
        blanks = {"set": goal, "gap": self.gap(self.place, "Gap")}
        if self.places.counts_down(locator, slot):
            name = f"{places.name}_in_time"
            words = f"the urgency, 1 / {noun}, summed over every {places.words} that can still be"
            words += " reached in time after the action,"
            yield self.define(name, words, "space:in_time", places.price + 0.05, 0.3, **blanks)
        elif not self.places.moves(places):
            name = f"best_{places.name}_for_distance"
            words = f"the greatest {noun} / (1 + distance) of a {places.words} after the action"
            yield self.define(name, words, "space:best_bargain", places.price + 0.15, 0.3, **blanks)

    def _of_board(self) -> Iterator[Quantity]:
        axes = [*zip(self.place, LOWS, HIGHS, strict=False)]
        gap = " + ".join(
            f"abs(2 * {x} - {low} - {high}) / max(1, {high} - {low})" for x, low, high in axes
        )
        words = "how far from the centre the action leads, where an edge is 1,"
        yield self.define(
            "off_centre", words, "space:centre", 0.15, 0.3, bounds=self._bounds_goal, gap=gap
        )
        within = ", ".join(f"between({low}, {high}, {x})" for x, low, high in axes)
        words = "the action leads off the board"
        outside = self.define(
            "leads_outside", words, "space:outside", 0.05, bounds=self._bounds_goal, within=within
        )
        yield outside._replace(is_kept=False)
        for variable, ordinal in zip(self.place, ("first", "second"), strict=False):
            words = f"the {ordinal} coordinate of where the action leads"
            yield self.define(
                f"{ordinal}_coordinate",
                words,
                "space:at_destination",
                0.3,
                GROWS,
                goal=f"N = {variable}",
            )

    @cached_property
    def _pairs(self) -> list[tuple[PlaceSet, PlaceSet]]:
        """Pairs of a set that a step may change, and another that it may be brought to."""
        sets = [each for each in self.places.whole if each not in self.places.walls]
        pairs = (pair for pair in permutations(sets, 2) if pair[0].changes and not pair[1].changes)
        return [*islice(pairs, MAX_PAIRS)]

    def _between_sets(self) -> Iterator[Quantity]:
        """How far the members of one set are from another in all, or each from its own partner."""
        for one, other in self._pairs:
            assert one.locator and other.locator
            first, second = one.locator.view, other.locator.view
            goal = f"{one.at(self.place)}, {self.distance(other, self.place, 'Gap')}"
            words = f"the total distance from each {one.words} to the nearest {other.words}"
            if one.locator.others == other.locator.others == [0] and first.types == second.types:
                ends = (
                    one.locator.goal(self.place, {0: "W"}),
                    other.locator.goal(self.other, {0: "W"}),
                )
                goal = ", ".join([*ends, self.gap(self.place, "Gap")])
                words = f"the total distance from each {one.words} to its own {other.words}"
            draft = Quantity(
                ANY_ACTION, f"{one.name}_to_{other.name}", (), words, True, role="potential"
            )
            yield self.definitions.quantity(draft, "space:total_gap", goal=goal)

    def _pushing_places(self) -> Iterator[PlaceSet]:
        for one, other in (pair for pair in self._pairs if self.places.is_pushed(pair[0])):
            blanks = {
                "after": self.distance(other, self.place, "After"),
                "before": self.distance(other, self.origin, "Before"),
            }
            name = self.definitions.helper(
                f"behind_{one.name}", "space:behind", set=one.at(self.origin), **blanks
            )
            words = f"cell from which to push a {one.words} towards a {other.words}"
            yield PlaceSet(name, f"{name}(U, V)", words, 0.05)

    # Bounds

    @cached_property
    def _bounds_goal(self) -> str:
        size = len(self.place)
        return f"{self._bounds}({', '.join([*LOWS[:size], *HIGHS[:size]])})"

    @cached_property
    def _bounds(self) -> str:
        """The name of a predicate of the least coordinates, and then the greatest."""
        size = len(self.place)
        goals = ", ".join(map(self._axis_bounds, range(size)))
        limits = ", ".join([*LOWS[:size], *HIGHS[:size]])
        return self.definitions.helper("bounds", "space:bounds", limits=limits, goals=goals)

    def _axis_bounds(self, axis: int) -> str:
        """A param is the greatest coordinate if one fits. Otherwise the state's facts show it."""
        catalog, low, high = self.catalog, LOWS[axis], HIGHS[axis]
        sets = (each.locator for each in self.places.whole if each.locator)
        things = self.places.floors[:1] or [self.agent._replace(constants={}), *sets]
        things = [each for each in things if each.is_known]
        seen = {v for each in things for v in each.view.columns[each.slots[axis]] if type(v) is int}
        least, greatest, slack = min(seen), max(seen), 1 if self.places.floors else 3
        values = {
            name: catalog.params[name][1]
            for name in catalog.limiting_params(self.agent.types[axis])
        }
        fitting = [
            name for name, v in values.items() if type(v) is int and 0 <= v - greatest <= slack
        ]
        # On a square board, a name such as `width` or `columns` tells the axes' params apart.
        fitting.sort(
            key=lambda name: (values[name], name.startswith(("w", "c", "x")) == bool(axis))
        )
        if fitting and least == 0 and values[fitting[0]] > greatest:
            return f"{low} = 0, param({fitting[0]}, Size{axis}), {high} is Size{axis} - 1"
        if fitting and least < 0 and -least <= values[fitting[0]]:
            return f"param({fitting[0]}, {high}), {low} is -{high}"
        if fitting and least >= 0:
            return f"{low} = {min(least, 1)}, param({fitting[0]}, {high})"
        along = f"Along{axis}"
        variables = [along if other == axis else "_" for other in range(len(self.place))]
        goals = " ; ".join([f"{along} = {greatest}", *(each.goal(variables) for each in things)])
        return f"{low} = {least}, aggregate_all(max({along}), ( {goals} ), {high})"
