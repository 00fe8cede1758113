"""Concepts of facts that lie in an order or in groups: sequences, boards and their lines."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from rrl.logic.concepts.definitions import GROWS, Definitions, Quantity, action_variables, name_from
from rrl.logic.concepts.features import ANY_ACTION
from rrl.logic.concepts.geometry import Locator, locators
from rrl.logic.concepts.phrases import facts
from rrl.logic.concepts.selectors import Selector, holds_number
from rrl.logic.concepts.views import ACTION_VARIABLES, Catalog, View, pattern, whole_arguments
from rrl.logic.text.grammar import plural

MAX_PAIRS, MAX_SELECTORS = 6, 3
OF_ANY_VALUES = {"repeats": "the number of equal neighbours in {}"}
OF_NUMBERS = {
    "roughness": "the total difference between neighbours in {}",
    "breaks": "the number of neighbours that differ by more than 1 in {}",
    "inversions": "the number of pairs that are out of order in {}",
}
OF_PERMUTATIONS = {
    "misplaced": "the number of values that differ from their positions in {}",
    "displacement": "the total gap between values and their positions in {}",
}


class OrderConcepts:
    def __init__(
        self, catalog: Catalog, definitions: Definitions, selectors: Sequence[Selector]
    ) -> None:
        self._catalog, self._definitions, self._selectors = catalog, definitions, selectors

    def quantities(self) -> Iterator[Quantity]:
        for view in filter(self._is_sequence, self._catalog.fluents):
            yield from self._of_sequence(view)
        for action in self._catalog.actions:
            yield from self._of_neighbours(action)
            yield from self._of_located(action)
            yield from self._of_groups(action)

    def _is_whole(self, view: View, slot: int) -> bool:
        name = view.types[slot]
        is_whole = all(type(value) is int for value in view.columns[slot])
        return (
            is_whole and self._catalog.is_quantity(name) and not self._catalog.may_hold_atoms(name)
        )

    # Sequences

    def _is_sequence(self, view: View) -> bool:
        """Whether its last two slots are a position and a value, after any list's name."""
        is_list = view.name.endswith("_item")
        if (
            len(view.types) not in ((2, 3) if is_list else (2,))
            or view.coordinates
            or not view.rows
        ):
            return False
        is_function = view.is_determined_by(view.slots[:-1]) and not view.is_determined_by(())
        return is_function and (is_list or self._is_whole(view, 0))

    def _of_sequence(self, view: View) -> Iterator[Quantity]:
        catalog, (*owner, position, value) = self._catalog, view.slots
        shared = dict.fromkeys(owner, "Owner")
        one, other = (view.goal({**shared, position: i, value: v}) for i, v in ("IV", "JW"))
        noun = f"the {view.kind[0]} {'list' if view.name != view.kind[0] else 'facts'}"
        name = view.types[value]
        is_numeric = catalog.is_quantity(name) and not catalog.may_hold_atoms(name)
        is_permutation = is_numeric and all(
            {row[position] for row in rows} == {row[value] for row in rows}
            for rows in view.rows[:20]
        )

        def define(template: str, words: str, price: float, role: str) -> Quantity:
            draft = Quantity(
                ANY_ACTION,
                f"{template}_of_{view.kind[0]}",
                (),
                words.format(noun),
                True,
                price,
                GROWS,
                name,
                role,
            )
            return self._definitions.quantity(draft, f"orders:{template}", one=one, other=other)

        templates = OF_ANY_VALUES | (OF_NUMBERS if is_numeric else {})
        for template, words in (templates | (OF_PERMUTATIONS if is_permutation else {})).items():
            yield define(template, words, 0.0 if is_permutation else 0.15, "potential")
        if is_permutation:
            yield define(
                "greatest_misplaced",
                "the greatest value that is out of place in {}",
                0.05,
                "operand",
            )
        if is_numeric and view.name == view.kind[0]:
            yield define(
                "first", "the first value in {}", 0.05 if is_permutation else 0.2, "operand"
            )
        for action in catalog.actions if is_numeric and not owner else ():
            for variable in self._variables(action, view.types[position]):
                for side, offset in (("before", "-1"), ("after", "1")):
                    words = f"the value just {side} position {variable} in {noun}"
                    draft = Quantity(
                        pattern(action),
                        f"{view.kind[0]}_just_{side}_it",
                        (variable,),
                        words,
                        True,
                        0.1,
                        0.1,
                        name,
                        "operand",
                    )
                    yield self._definitions.quantity(
                        draft, "orders:beside", one=one, position=variable, offset=offset
                    )

    def _variables(self, action: View, name: str) -> list[str]:
        return [v for own, v in zip(action.types, ACTION_VARIABLES, strict=False) if own == name]

    # Boards

    def _cells(self, view: View) -> Iterator[Locator]:
        """Each pair of adjacent slots that hold whole numbers, as a cell's coordinates would."""
        for slot in view.slots[:-1]:
            if self._is_whole(view, slot) and self._is_whole(view, slot + 1):
                yield Locator(view, (slot, slot + 1))

    def _of_neighbours(self, action: View) -> Iterator[Quantity]:
        """What lies in the eight cells around one that the action names."""
        catalog = self._catalog
        for cell in islice(self._cells(action), 2):
            first, second = (ACTION_VARIABLES[slot] for slot in cell.slots)
            for each in locators(cell.types, catalog.fluents):
                view = each.view
                cases: list[tuple[str, dict[int, str]]] = [("count", {})]
                for slot in each.others:
                    cases += (
                        ("count", {slot: constant}) for constant in catalog.constants(view, slot)
                    )
                    cases += [("sum(V)", {slot: "V"})] * holds_number(catalog, view, slot)
                for aggregate, more in cases:
                    constants = {slot: value for slot, value in more.items() if value != "V"}
                    what = "number of" if aggregate == "count" else "total value of the"
                    words = f"the {what} {facts(view, constants)} next to cell {first}, {second}"
                    name = name_from(view.name, *more.values(), "beside")
                    draft = Quantity(
                        pattern(action),
                        name,
                        (first, second),
                        words,
                        True,
                        0.1,
                        0.1,
                        "count",
                        "operand",
                    )
                    blanks = {"first": first, "second": second, "goal": each.goal("XY", more)}
                    yield self._definitions.quantity(
                        draft, "orders:neighbours", aggregate=aggregate, **blanks
                    )

    def _of_located(self, action: View) -> Iterator[Quantity]:
        """The distance between two things that have coordinates, of which the action names one."""
        located: list[tuple[Locator, str, str]] = []
        for view in (view for view in self._catalog.views if view.rows and not view.coordinates):
            pairs = [
                Locator(view, (s, s + 1))
                for s in view.slots[:-1]
                if view.types[s] == view.types[s + 1]
            ]
            for cell in (each for each in pairs[::2] if self._catalog.is_quantity(each.types[0])):
                if view.is_determined_by(()):
                    located.append((cell, "", ""))
                elif 0 in cell.others:
                    located += ((cell, v, "") for v in self._variables(action, view.types[0]))
                    singles = (
                        s for s in self._selectors if s.is_single and s.type == view.types[0]
                    )
                    located += ((cell, "W", selector.goal_for("W")) for selector in singles)
        pairs_of_things = (
            pair for pair in combinations(located, 2) if pair[0][0].types == pair[1][0].types
        )
        for one, other in islice(pairs_of_things, 4 * MAX_PAIRS):
            ends = [
                ", ".join(filter(None, [finder, cell.goal(place, {0: key} if key else {})]))
                for (cell, key, finder), place in ((one, "XY"), (other, "UV"))
            ]
            if (arguments := action_variables(" ".join(ends))) and not (one[2] and other[2]):
                nouns = (
                    f"the {cell.view.name}{f' of {key}' * bool(key)}"
                    for cell, key, _ in (one, other)
                )
                words = f"the distance from {' to '.join(nouns)}"
                words += f", where {finder} holds," if (finder := one[2] or other[2]) else ""
                name = name_from(one[0].view.name, "to", other[0].view.name)
                draft = Quantity(
                    pattern(action), name, arguments, words, True, 0.1, 0.3, "distance", "operand"
                )
                yield self._definitions.quantity(draft, "orders:apart", goals=", ".join(ends))

    # Groups

    def _groups(self, name: str) -> Iterator[tuple[View, str]]:
        """The fixed tables of groups of objects, such as lines, each with a goal for a Group."""
        for view in (view for view in self._catalog.helpers if view.rows and not view.reads_state):
            if len(view.types) >= 3 and {*view.types} == {name}:
                members = {slot: f"X{slot + 1}" for slot in view.slots}
                yield view, f"{view.goal(members)}, Group = [{', '.join(members.values())}]"
            elif (
                len(view.types) == 1
                and view.types[0].endswith(f", {name})")
                and "$list" in view.types[0]
            ):
                yield view, view.goal({0: "Group"})

    def _of_groups(self, action: View) -> Iterator[Quantity]:
        """How full the groups are that hold the action's argument, and that are not yet spoilt."""
        for whole, name in whole_arguments(action):
            for view, group in self._groups(name):
                arguments, blanks = action_variables(whole), {"group": group, "object": whole}
                words = f"the number of {plural(view.name)} through {whole}"
                draft = Quantity(
                    pattern(action), f"{view.name}s_through", arguments, words, True, 0.05
                )
                yield self._definitions.quantity(draft, "orders:groups", **blanks)
                for taken, mark, selected in islice(self._marks(name), MAX_SELECTORS):
                    among = f"{view.name} through {whole} that holds nothing but {mark}"
                    for word, aggregate, words in (
                        ("most", "max(Count)", f"the most {mark} marks in a {among}"),
                        (
                            "squares",
                            "sum(1 + Count * Count)",
                            f"1 plus the squared count of {mark}, summed over each {among},",
                        ),
                    ):
                        own = draft._replace(
                            name=name_from(word, mark, "in", view.name), words=words
                        )
                        yield self._definitions.quantity(
                            own,
                            "orders:open_groups",
                            aggregate=aggregate,
                            taken=taken,
                            selected=selected,
                            **blanks,
                        )

    def _marks(self, name: str) -> Iterator[tuple[str, str, str]]:
        """Goals that X has some mark and that it has a given one, with that one between them."""
        for selector in self._selectors:
            view, slot = selector.source
            if (
                selector.type == name
                and slot is not None
                and selector.constant
                and view.origin == "fluent"
            ):
                yield view.goal({slot: "X"}), selector.constant, selector.goal_for("X")
