"""Concepts of a space whose places are joined by edges. Distance is the shortest route's length."""

from collections.abc import Sequence
from functools import cached_property

from rrl.logic.concepts.definitions import Quantity
from rrl.logic.concepts.places import PlaceSet
from rrl.logic.concepts.spatial import SpatialConcepts
from rrl.logic.swipl.templates import instantiate


class GraphConcepts(SpatialConcepts):
    def _edge(self, start: str, end: str) -> dict[str, str]:
        """The blanks for an edge between two places, and for its length."""
        edges = self.geometry.edges
        assert edges
        length = {} if edges.length is None else {edges.length: "Length"}
        ways = [(start, end), (end, start)][: 1 + edges.is_undirected]
        goals = [edges.view.goal({edges.start: a, edges.end: b, **length}) for a, b in ways]
        return {"edge": f"( {' ; '.join(goals)} )", "length": "Length" if length else "1"}

    @cached_property
    def _route(self) -> str:
        return self.definitions.helper("shortest_route", "space:route", **self._edge("X", "U"))

    def aimed_moves(self) -> tuple[list[str], list[str]]:
        """An action aims for its argument if that is usually where it takes the agent."""
        parsed = self.catalog.parsed_actions
        moved = [s for s in self.geometry.steps if s.start != s.end and s.move.action in parsed]
        clauses, patterns = [], []
        for action in self.catalog.actions:
            own = [step for step in moved if parsed[step.move.action][0] is action]
            for slot in action.slots:
                if sum((parsed[s.move.action][1][slot],) == s.end for s in own) > 0.7 * len(own):
                    blanks = {"name": "name_", "pattern": action.goal({slot: "X"}), "place": "X"}
                    clauses.append(instantiate("space:destination", **blanks))
                    patterns.append(action.goal({}))
                    break
            else:
                if len(own) > 0.1 * len(moved):
                    return [], []
        return clauses, patterns

    def _search(self, places: PlaceSet, start: Sequence[str], result: str, nearest: str) -> str:
        blanks = {"from": self.start(places, self.place), "set": places.goal, "route": self._route}
        name = self.definitions.helper(f"route_to_{places.name}", "space:route_to_set", **blanks)
        return f"{name}({self.start(places, start)}, {result}, {nearest})"

    def distance(self, places: PlaceSet, start: Sequence[str], result: str) -> str:
        return self._search(places, start, result, "_")

    def nearest(self, places: PlaceSet, start: Sequence[str], result: str) -> str:
        return self._search(places, start, result, self.other[0])

    def gap(self, start: Sequence[str], result: str) -> str:
        return f"{self._route}([0-{start[0]}], [], [{self.other[0]}], {result}, _)"

    def nearer(self, places: PlaceSet) -> Quantity:
        words = f"the action follows a shortest route to the nearest {places.words}"
        blanks = self._edge("X0", "X")
        blanks["after"] = self.distance(places, self.place, "After")
        blanks["before"] = self.distance(places, self.origin, "Before")
        return self.define(
            f"towards_{places.name}", words, "space:on_route", places.price, **blanks
        )._replace(is_vital=places.price < 0.1)
