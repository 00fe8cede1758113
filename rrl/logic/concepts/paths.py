"""Concepts of paths on a grid: shortest paths around obstacles, the room in reach, and exits."""

from collections.abc import Iterator, Sequence

from rrl.logic.concepts.definitions import Quantity
from rrl.logic.concepts.places import OTHER, Places, PlaceSet, union
from rrl.logic.concepts.spatial import SpatialConcepts
from rrl.logic.text.grammar import spaced

MAX_HAZARDS = 2
STRAIGHT, DIAGONAL = "1/0, -1/0, 0/1, 0/(-1)", "1/1, 1/(-1), -1/1, -1/(-1)"


def path_concepts(
    space: SpatialConcepts, bounds: str, sets: Sequence[PlaceSet]
) -> Iterator[Quantity]:
    """`bounds` names the predicate that gives the grid's least and greatest coordinates."""
    helper, has_diagonals = space.definitions.helper, space.geometry.has_diagonals
    spread = helper("cells_beside", "paths:spread_eight" if has_diagonals else "paths:spread_four")
    blanks = {
        "bounds": bounds,
        "bits": helper("cell_bits", "paths:bits"),
        "search": helper("path_search", "paths:search", spread=spread),
        "flood": helper("flood_fill", "paths:flood", spread=spread),
        "moves": f"[{STRAIGHT}, {DIAGONAL}]" if has_diagonals else f"[{STRAIGHT}]",
    }
    for rank, parts in enumerate(_barriers(space.places)):
        barrier = union(parts)
        blanks["obstacle"] = barrier.goal
        blanks["board"] = helper(f"free_of_{barrier.name}", "paths:board", **blanks)
        now = " where it is now" * any(map(space.places.moves, parts))
        avoiding, price = f"avoiding every {barrier.words}{now}", 0.05 * rank
        words = f"the share of the free cells in reach after the action, {avoiding},"
        yield space.define(
            f"room_among_{barrier.name}", words, "paths:room", price + 0.1, 0.1, **blanks
        )
        words = f"the number of exits from where the action leads, {avoiding},"
        yield space.define(
            f"exits_among_{barrier.name}", words, "paths:exits", price + 0.1, 0.1, **blanks
        )
        for places in sets:
            is_door = places in space.places.walls and places.changes and not rank
            if (places in parts and not is_door) or places.price + 0.1 * rank > 0.2:
                continue
            name, own = f"{places.name}_around_{barrier.name}", blanks | {"set": places.goal}
            words = f"the action follows a shortest path to the nearest {places.words}, {avoiding}"
            yield space.define(
                f"towards_{name}", words, "paths:path_nearer", price + places.price, **own
            )._replace(is_vital=not rank)
            if places.price <= 0.05 and not rank:
                words = "the length of the shortest path from where the action leads"
                words += f" to a {places.words}, {avoiding},"
                yield space.define(
                    f"path_to_{name}", words, "paths:path_distance", places.price + 0.1, 0.2, **own
                )


def _barriers(places: Places) -> list[list[PlaceSet]]:
    """What a path avoids: the walls, and then also each set that is pushed or may do harm."""
    walls = list(places.walls)
    for floor in places.floors:
        cells = {*floor.places(0)}
        if len(cells) < len({x for x, _ in cells}) * len({y for _, y in cells}):
            goal = f"between(Left, Right, U), between(Top, Bottom, V), \\+ ({floor.goal(OTHER)})"
            words = f"cell that is no {spaced(floor.view.name)}"
            walls.append(PlaceSet(f"no_{floor.view.name}", goal, words))
    hazards = [
        each
        for each in [*places.whole, *places.kinds]
        if each not in walls and (places.is_pushed(each) or places.may_be_hazard(each))
    ]
    return [*[walls] * bool(walls), *([*walls, each] for each in hazards[:MAX_HAZARDS])]
