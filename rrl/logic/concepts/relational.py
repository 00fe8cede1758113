"""Concepts that come from a world's relations: facts, attributes, counts, shares and sums.

Each is a query on one view. Some of its slots hold the action's arguments, and others a constant or
an object that a selector picks. A query with none of the action's arguments is about the state.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from typing import NamedTuple

import numpy as np

from rrl.logic.concepts import phrases
from rrl.logic.concepts.definitions import (
    DATE,
    GROWS,
    Definitions,
    Quantity,
    action_variables,
    name_from,
    substitute,
)
from rrl.logic.concepts.features import ANY_ACTION
from rrl.logic.concepts.selectors import OBJECT, Selector, constant_price, holds_value, slot_name
from rrl.logic.concepts.views import ACTION_VARIABLES, MAX_CONSTANTS, Catalog, View, pattern
from rrl.logic.text import grammar

MAX_BINDINGS, MAX_SELECTORS, MAX_PAIRS = 8, 8, 12
MAX_ACTION_CONSTANTS = 12
AGGREGATES = {"total": "sum(V)", "greatest": "max(V)", "least": "min(V)"}


class _FactSelection(NamedTuple):
    """Some of a view's facts. Each `fixed` slot has one value for a state and an action."""

    view: View
    action: str
    arguments: Mapping[int, str]
    fixed: frozenset[int]
    name: str
    price: float
    shown: Mapping[int, str]
    """The words for each of the `arguments`."""
    inputs: tuple[str, ...] = ()
    """The goal of each selector that gives a slot its one value."""
    tests: tuple[tuple[str, str], ...] = ()
    """The goal and the words of each other selector."""

    def goal(self, more: Mapping[int, str] = {}) -> str:
        own = self.view.goal({**self.arguments, **more})
        return ", ".join([*self.inputs, own, *(goal for goal, _ in self.tests)])

    def statement(self, more: Mapping[int, str] = {}) -> str:
        own = phrases.statement(self.view, {**self.shown, **more})
        return " and ".join([own, *(words for _, words in self.tests)])

    @property
    def varying(self) -> list[int]:
        return [slot for slot in self.view.slots if slot not in self.fixed]

    @property
    def free(self) -> list[int]:
        return [slot for slot in self.view.slots if slot not in self.arguments]

    @property
    def is_single(self) -> bool:
        return self.view.is_determined_by(self.fixed)


def action_patterns(catalog: Catalog) -> Iterator[Quantity]:
    """A concept for each kind of action, and for each constant that one of its arguments may be."""
    for action in catalog.actions:
        yield Quantity(pattern(action), "true", (), "", is_kept=True)
    for action in catalog.actions:
        for slot in action.slots:
            for constant in _action_constants(catalog, action, slot):
                text = substitute(pattern(action), {ACTION_VARIABLES[slot]: constant})
                is_shared = any(action.types[slot] in view.types for view in catalog.fluents)
                yield Quantity(text, "true", (), "", price=0.3 if is_shared else 0.05, is_kept=True)


def _action_constants(catalog: Catalog, action: View, slot: int) -> list[str]:
    values = action.columns[slot]
    if catalog.is_quantity(action.types[slot]) and not catalog.may_hold_atoms(action.types[slot]):
        is_key = any(view.types[:1] == (action.types[slot],) for view in catalog.fluents)
        is_listed = len(values) <= 4 and not is_key and slot not in action.coordinates
        return [*map(str, sorted(values))] if is_listed else []
    return catalog.constants(action, slot, MAX_ACTION_CONSTANTS)


class RelationalConcepts:
    def __init__(
        self, catalog: Catalog, definitions: Definitions, selectors: Sequence[Selector]
    ) -> None:
        self._catalog, self._definitions, self._selectors = catalog, definitions, selectors
        self._clocks = _clocks_of(catalog)

    def quantities(self) -> Iterator[Quantity]:
        for kind in self._catalog.actions:
            yield from self._of_arguments(kind)
        for action in [*self._catalog.actions, None]:
            for view in self._catalog.views:
                for base in self._bindings(view, action):
                    yield from self._of_selection(base)
                    for selection in self._restrictions(base, action):
                        yield from self._of_selection(selection, base)
                    yield from self._of_related(base)
                    yield from self._of_variety(base)
                    yield from self._of_chains(base)
        yield from self._overlaps()

    def _of_arguments(self, action: View) -> Iterator[Quantity]:
        """An argument's own value, and whether a selector that is not a view picks it."""
        for slot, variable in zip(action.slots, ACTION_VARIABLES, strict=False):
            name = action.types[slot]
            if self._catalog.is_quantity(name) and slot not in action.coordinates:
                is_key = any(v.types[0] == name for v in self._catalog.fluents if len(v.types) > 1)
                label = action.labels.get(slot) or "amount"
                draft = Quantity(
                    pattern(action),
                    name_from(label, "chosen"),
                    (variable,),
                    f"the {label} {variable}",
                    True,
                    0.3 * is_key,
                    0.1 + GROWS * is_key,
                    name,
                    "operand",
                )
                goal = f"number({variable}), V = {variable}"
                yield self._definitions.quantity(draft, "relations:value", goal=goal)
            for selector in self._selectors:
                if selector.type == name and selector.is_nearest:
                    goal, words = selector.goal_for(variable), selector.words_for(variable)
                    draft = Quantity(
                        pattern(action),
                        f"is_{selector.name}",
                        (variable,),
                        words,
                        price=selector.price,
                        is_kept=True,
                    )
                    yield self._definitions.quantity(draft, "relations:holds", goal=goal)

    # Selections

    def _bindings(self, view: View, action: View | None) -> Iterator[_FactSelection]:
        """The ways to put the action's arguments in the view's slots; with no action, just one."""
        price = 0.05 * (view.origin == "helper") + 0.05 * (view.name != view.kind[0])
        if not action:
            whole = {slot: ANY_ACTION for slot in view.slots if view.types[slot] == "action"}
            shown = dict.fromkeys(whole, "the action")
            yield _FactSelection(view, ANY_ACTION, whole, frozenset(whole), view.name, price, shown)
            return
        choices = [[*self._variables_for(view, slot, action), ""] for slot in view.slots]
        bindings = ({s: v for s, v in enumerate(choice) if v} for choice in product(*choices))
        useful = (b for b in islice(bindings, 1000) if self._is_useful(view, action, b))
        for arguments in islice(useful, MAX_BINDINGS):
            is_ambiguous = any(view.types.count(view.types[slot]) > 1 for slot in arguments)
            name = view.name + (
                "_to" if is_ambiguous and arguments.get(0, "Z") != min(arguments.values()) else ""
            )
            shown = {slot: self._named(view, slot, text) for slot, text in arguments.items()}
            fixed = frozenset(arguments)
            yield _FactSelection(view, pattern(action), arguments, fixed, name, price, shown)

    def _named(self, view: View, slot: int, variable: str) -> str:
        """A variable with the noun for its type, as in "job A"."""
        noun = "" if slot in view.coordinates else self._catalog.noun(view.types[slot])
        return f"{noun} {variable}" if noun not in ("", view.name) else variable

    def _variables_for(self, view: View, slot: int, action: View) -> list[str]:
        if view.types[slot] == "action":
            return [pattern(action)] if action.types else []
        others = [other for other in view.slots if other != slot]
        is_result = slot == len(view.types) - 1 and others and view.rows
        if is_result and holds_value(self._catalog, view, slot) and view.is_determined_by(others):
            return []
        pairs = zip(action.types, ACTION_VARIABLES, strict=False)
        return [variable for name, variable in pairs if name == view.types[slot]]

    def _is_useful(self, view: View, action: View, arguments: Mapping[int, str]) -> bool:
        """Whether each argument is used once, with the two coordinates of a place in order."""
        variables = [*arguments.values()]
        places = [v for s, v in arguments.items() if s in view.coordinates]
        is_only_action = variables == [pattern(action)]
        is_distinct = len({*variables}) == len(variables) > 0
        return (
            is_distinct and places == sorted(places) and len(places) % 2 == 0 and not is_only_action
        )

    def _restrictions(self, base: _FactSelection, action: View | None) -> Iterator[_FactSelection]:
        """The selection with a constant or a selector in one more slot, or in two."""
        view = base.view
        choices = {slot: [*self._choices(base, slot, action)] for slot in base.free}
        for slot, options in choices.items():
            yield from (self._restricted(base, slot, option) for option in options)
        singles = {
            slot: [o for o in options if isinstance(o, str) or o.is_single]
            for slot, options in choices.items()
        }
        for size in (2, 3) if not view.rows else (2,):
            fillings = (
                zip(slots, options, strict=True)
                for slots in combinations(singles, size)
                for options in product(*(singles[slot] for slot in slots))
            )
            for filling in islice(fillings, MAX_PAIRS):
                selection = base
                for slot, option in filling:
                    selection = self._restricted(selection, slot, option)
                yield selection

    def _choices(
        self, base: _FactSelection, slot: int, action: View | None
    ) -> Iterator[str | Selector]:
        catalog, view = self._catalog, base.view
        if slot in view.coordinates or (
            view.rows and holds_value(catalog, view, slot) and len(view.types) > 1
        ):
            return
        if view.reads_state or base.arguments:
            yield from catalog.constants(view, slot, MAX_CONSTANTS if base.arguments else 4)
        fitting = [
            s for s in self._selectors if s.type == view.types[slot] and s.source != (view, slot)
        ]
        is_kind = len(view.types) == 1 and not view.reads_state
        if not (base.arguments or is_kind) and (not view.reads_state or view.is_determined_by(())):
            fitting = [s for s in fitting if s.is_single or (view.reads_state and s.is_nearest)]
        for selector in fitting[:MAX_SELECTORS]:
            yield selector
            if not selector.is_single and not base.is_single:
                yield selector.negated()
        if action:
            for join in islice(self._joins(base, slot, action), MAX_SELECTORS):
                yield join
                if join.is_single and not base.is_single:
                    yield join.negated()

    def _joins(self, base: _FactSelection, slot: int, action: View) -> Iterator[Selector]:
        """Selectors of the objects that another fact relates to one of the action's arguments."""
        name = base.view.types[slot]
        for view in (view for view in self._catalog.views if view.rows and name in view.types):
            for other in self._bindings(view, action):
                is_same = view is base.view and other.arguments == base.arguments
                for own in (s for s in other.free if view.types[s] == name and not is_same):
                    if len(other.arguments) == 1 and own not in view.coordinates:
                        goal = other.goal({own: OBJECT})
                        words = other.statement({own: OBJECT})
                        noun = phrases.noun_of(view, own, other.shown) if other.is_single else ""
                        price = other.price + (0.0 if noun else 0.1)
                        yield Selector(name, other.name, goal, words, (view, own), price, noun)

    def _restricted(
        self, base: _FactSelection, slot: int, option: str | Selector
    ) -> _FactSelection:
        if isinstance(option, str):
            return base._replace(
                arguments={**base.arguments, slot: option},
                shown={**base.shown, slot: option},
                fixed=base.fixed | {slot},
                name=name_from(base.name, option),
                price=base.price + constant_price(self._catalog.constants(base.view, slot)),
            )
        variable = "XYZ"[len(base.inputs) + len(base.tests)]
        selection = base._replace(
            arguments={**base.arguments, slot: variable},
            shown={**base.shown, slot: option.noun or variable.lower()},
            name=name_from(base.name, "of" * option.is_single, option.name),
            price=base.price + option.price + (0.05 if option.is_single else 0.1),
        )
        goal = option.goal_for(variable)
        if option.is_single:
            return selection._replace(fixed=base.fixed | {slot}, inputs=(*base.inputs, goal))
        return selection._replace(tests=(*base.tests, (goal, option.words_for(variable.lower()))))

    def _cases(self, selection: _FactSelection) -> str:
        """A plural noun for the facts of a selection, or for the objects that tell them apart."""
        view, conditions = selection.view, [words for _, words in selection.tests]
        is_property = len(view.types) == 1 and not grammar.is_noun(view.name)
        is_relation = len(view.types) == 2 and view.types[0] == view.types[1]
        if len(selection.varying) == 1 and (selection.tests or is_property or is_relation):
            [slot] = selection.varying
            noun = grammar.plural(self._catalog.noun(view.types[slot]) or "thing")
            variable = selection.shown.get(slot, "x")
            return f"{noun} {variable} such that {selection.statement({slot: variable})}"
        return ", where ".join([phrases.facts(view, selection.shown), *conditions])

    # Concepts

    def _draft(
        self, selection: _FactSelection, name: str, words: str, price: float = 0.0
    ) -> Quantity:
        arguments = action_variables(selection.goal())
        role = "" if arguments else "summary"
        return Quantity(
            selection.action, name, arguments, words, False, selection.price + price, role=role
        )

    def _of_selection(
        self, selection: _FactSelection, base: _FactSelection | None = None
    ) -> Iterator[Quantity]:
        view, free = selection.view, selection.free
        has_selector = bool(selection.inputs or selection.tests)
        if not (view.reads_state or has_selector or action_variables(selection.goal())):
            return
        if not view.rows and (free not in ([], [len(view.types) - 1]) or selection.tests):
            return
        values = [slot for slot in free if holds_value(self._catalog, view, slot)]
        if view.rows or not free:
            yield self._flag(selection)
        if view.rows and not selection.is_single:
            yield from self._counts(selection, base)
        for slot in values if view.rows else free:
            yield from self._of_value(selection, slot, len(values))

    def _flag(self, selection: _FactSelection) -> Quantity:
        view, goal = selection.view, selection.goal()
        words = f"{'for some x, ' * bool(selection.tests)}{selection.statement()}"
        draft = self._draft(selection, f"has_{selection.name}", words)
        is_rare = view.origin == "fluent" and not any(view.rows) and selection.price < 0.1
        draft = draft._replace(is_kept=is_rare)
        if view.is_plain and goal == draft._replace(name=view.name).goal():
            return self._as_it_is(view, draft)
        return self._definitions.quantity(draft, "relations:holds", goal=goal)

    def _as_it_is(self, view: View, draft: Quantity) -> Quantity:
        """The world's own predicate as a concept, with the user's sentence if there is one."""
        quantity = draft._replace(name=view.name)
        return quantity if "has_template" in view.traits else self._definitions.describe(quantity)

    def _counts(self, selection: _FactSelection, base: _FactSelection | None) -> Iterator[Quantity]:
        words, goal = self._cases(selection), selection.goal()
        draft = self._draft(
            selection, f"number_of_{selection.name}", f"the number of {words}", 0.05
        )
        is_local = bool(draft.arguments or selection.inputs)
        count = draft._replace(
            has_number=True, threshold_price=0.3 if is_local else GROWS, type="count"
        )
        if is_local and not selection.tests:
            count = count._replace(role=count.role or "operand")
        yield self._definitions.quantity(count, "relations:count", goal=goal)
        if base and not selection.inputs and "\\+" not in goal:
            words = self._share(selection, base)
            share = draft._replace(name=f"share_of_{selection.name}", words=words, has_number=True)
            share = share._replace(
                price=share.price + 0.05, role="" if base.view.reads_state else "operand"
            )
            yield self._definitions.quantity(share, "relations:share", goal=goal, whole=base.goal())

    def _share(self, selection: _FactSelection, base: _FactSelection) -> str:
        if len(base.varying) != 1 or not selection.tests:
            return f"the share of {self._cases(selection)}, out of all {self._cases(base)},"
        noun = grammar.plural(self._catalog.noun(base.view.types[base.varying[0]]) or "thing")
        if len(base.view.types) == 1 and not base.view.reads_state:
            return f"the share of the {noun} x such that {selection.tests[0][1]}"
        whole, [(_, test)] = base.statement({base.varying[0]: "x"}), selection.tests
        return f"the share of the {noun} x, out of those where {whole}, such that {test}"

    def _of_value(self, selection: _FactSelection, slot: int, others: int) -> Iterator[Quantity]:
        view = selection.view
        name = slot_name(view, slot, others) + selection.name.removeprefix(view.name)
        goal = selection.goal({slot: "V"})
        if self._catalog.may_hold_atoms(view.types[slot]) or not view.rows:
            goal += ", number(V)"
        # A helper that cannot list its solutions may have one or many.
        if not (selection.is_single and view.rows):
            words = phrases.measure(view, slot, selection.shown, others <= 1)
            words = " where ".join([words, *(test for _, test in selection.tests)])
            yield from self._aggregates(selection, name, goal, words, view.types[slot])
        if not selection.is_single:
            return
        words = phrases.noun_of(view, slot, selection.shown)
        words = " where ".join([words, *(test for _, test in selection.tests)])
        draft = self._number(selection, name, words, view.types[slot])
        draft = draft._replace(role="operand")
        if view.is_plain and goal == draft._replace(name=view.name).goal("V"):
            yield self._as_it_is(view, draft)
        else:
            draft = draft._replace(name=f"{name}_now" if name == view.kind[0] else name)
            yield self._definitions.quantity(draft, "relations:value", goal=goal)

    def _number(
        self, selection: _FactSelection, name: str, words: str, type_name: str, price: float = 0.0
    ) -> Quantity:
        threshold_price = GROWS if type_name in self._catalog.place_types else 0.1
        if type_name in self._clocks:
            threshold_price = self._time_price(selection.view, self._clocks[type_name])
        draft = self._draft(selection, name, words, price)
        return draft._replace(has_number=True, type=type_name, threshold_price=threshold_price)

    def _time_price(self, view: View, clock: View) -> float:
        """A date moves with the clock, and a deadline is as large. A duration is neither."""
        slots = [slot for slot in view.slots if view.types[slot] == clock.types[0]]
        times = [[r[s] for r in rows for s in slots if type(r[s]) is not str] for rows in view.rows]
        if view is clock and not self._has_fixed_end(clock):
            return DATE
        if view.origin == "fluent" and view is not clock:
            both = zip(times, clock.rows, strict=True)
            pairs = np.array([(np.mean(own), now[0][0]) for own, now in both if own])
            if len(pairs) and pairs.std(axis=0).all() and np.corrcoef(pairs.T)[0, 1] > 0.8:
                return DATE
        largest = max((time for own in times for time in own), default=0)
        return GROWS if largest > 0.5 * max(clock.columns[0]) else 0.1

    def _has_fixed_end(self, clock: View) -> bool:
        """Whether episodes end by themselves, and not when the clock reaches some param."""
        ends = any(move.is_last for move in self._catalog.moves)
        return ends and not self._catalog.limiting_params(clock.types[0])

    def _aggregates(
        self, selection: _FactSelection, name: str, goal: str, words: str, type_name: str
    ) -> Iterator[Quantity]:
        define = self._definitions.quantity
        if type_name in self._catalog.place_types:
            return
        for adjective, function in AGGREGATES.items():
            text = f"the {adjective} {words}"
            draft = self._number(selection, f"{adjective}_{name}", text, type_name, 0.15)
            if adjective == "total" and not draft.arguments:
                draft = draft._replace(threshold_price=max(GROWS, draft.threshold_price))
            if draft.arguments and not selection.tests:
                draft = draft._replace(role="operand")
            yield define(draft, "relations:aggregate", goal=goal, function=function)
        if not selection.arguments:
            draft = self._number(selection, f"mean_{name}", f"the mean {words}", type_name, 0.15)
            yield define(draft._replace(role="mean"), "relations:mean", goal=goal)
            text = f"the total squared {words}"
            draft = self._number(selection, f"squares_of_{name}", text, "", 0.2)
            yield define(
                draft._replace(role="potential"),
                "relations:aggregate",
                goal=goal,
                function="sum(V * V)",
            )

    def _of_related(self, base: _FactSelection) -> Iterator[Quantity]:
        """The numbers of the objects that a fact relates to the action's arguments."""
        catalog = self._catalog
        if not (base.view.rows and action_variables(base.goal())):
            return
        for slot in (s for s in base.free if not holds_value(catalog, base.view, s)):
            for view, key, value, others in self._attributes(base.view.types[slot]):
                if slot in base.view.coordinates:
                    continue
                parts = [base.goal({slot: "X"}), view.goal({key: "X", value: "V"})]
                goal = ", ".join([*parts, "number(V)"])
                name = name_from(slot_name(view, value, others), "of", base.name)
                related = base._replace(price=base.price + 0.1)
                if base.is_single and view.is_determined_by([key]):
                    owner = phrases.noun_of(base.view, slot, base.shown)
                    words = phrases.noun_of(view, value, {key: owner})
                    draft = self._number(related, name, words, view.types[value])
                    yield self._definitions.quantity(
                        draft._replace(role="operand"), "relations:value", goal=goal
                    )
                else:
                    noun = phrases.noun_of(view, value, {key: "x"}).removeprefix("the ")
                    words = f"{noun}, over each x such that {base.statement({slot: 'x'})},"
                    yield from self._aggregates(related, name, goal, words, view.types[value])

    def _of_variety(self, base: _FactSelection) -> Iterator[Quantity]:
        """How many values of a property are found among the objects related to an argument."""
        catalog = self._catalog
        if len(base.free) != 1 or base.is_single or not action_variables(base.goal()):
            return
        [slot] = base.free
        for view in (view for view in catalog.fluents if len(view.types) == 2):
            is_property = view.types[0] == base.view.types[slot] and view.is_determined_by([0])
            if is_property and not catalog.is_quantity(view.types[1]):
                noun = grammar.plural(catalog.noun(view.types[1]) or "thing")
                both = base.statement({slot: "x"}), phrases.statement(view, {0: "x", 1: "y"})
                words = f"the number of different {noun} y such that {' and '.join(both)}"
                name = name_from("variety_of", view.name, "in", base.name)
                goal = f"{base.goal({slot: 'X'})}, {view.goal({0: 'X', 1: 'V'})}"
                draft = self._number(base, name, words, "count", 0.1)
                yield self._definitions.quantity(draft, "relations:variety", goal=goal)

    def _attributes(self, name: str) -> Iterator[tuple[View, int, int, int]]:
        """Each view that gives objects of a type a number: its two slots, and how many numbers."""
        for view in (view for view in self._catalog.views if view.rows and name in view.types):
            key = view.types.index(name)
            values = [s for s in view.slots if s != key and holds_value(self._catalog, view, s)]
            if view.is_determined_by([key]):
                yield from ((view, key, value, len(values)) for value in values)

    def _of_chains(self, base: _FactSelection) -> Iterator[Quantity]:
        """How many objects a relation leads to, in any number of links, if it has no cycle."""
        view = base.view
        if (
            len(view.types) != 2
            or len({*view.types}) != 1
            or len(base.arguments) != 1
            or view.coordinates
        ):
            return
        if not view.rows or any(
            (y, x) in rows for rows in map(set, view.rows[:20]) for x, y in rows
        ):
            return
        ((slot, variable),) = base.arguments.items()
        link = view.goal({slot: "X", 1 - slot: "Y"})
        reach = self._definitions.helper(f"follow_{base.name}", "relations:reach", link=link)
        step = phrases.statement(view, {slot: "x", 1 - slot: "y"})
        words = f"the number of things reached from {variable} by steps from x to y where {step}"
        draft = self._number(base, f"chain_of_{base.name}", words, "count", 0.15)
        draft = draft._replace(threshold_price=0.3, role="operand")
        yield self._definitions.quantity(draft, "relations:chain", name=reach, object=variable)

    def _overlaps(self) -> Iterator[Quantity]:
        """How many facts two relations of the same types have in common, such as on and goal_on."""
        views = [v for v in self._catalog.views if v.rows and len(v.types) > 1 and not v.is_scenery]
        for one, other in combinations(views, 2):
            if (
                one.types == other.types
                and "changes" in {*one.traits, *other.traits}
                and one.origin == "fluent"
            ):
                slots = {slot: f"X{slot + 1}" for slot in one.slots}
                test = other.goal(slots), f"{grammar.spaced(other.name)} holds too"
                name = name_from(one.name, other.name)
                both = _FactSelection(
                    one, ANY_ACTION, slots, frozenset(), name, 0.1, {}, (), (test,)
                )
                yield from (
                    count._replace(role="potential", is_kept=True)
                    for count in self._counts(both, None)
                )


def _clocks_of(catalog: Catalog) -> dict[str, View]:
    """The state's single numbers that usually rise and never fall, by their types."""
    clocks = {}
    for view in catalog.fluents:
        if len(view.types) == 1 and view.rows and all(len(rows) == 1 for rows in view.rows):
            if any(isinstance(value, str) for value in view.columns[0]):
                continue
            steps = [view.rows[m.after][0][0] - view.rows[m.before][0][0] for m in catalog.moves]
            if min(steps) >= 0 and sum(step > 0 for step in steps) > 0.5 * len(steps):
                clocks[view.types[0]] = view
    return clocks
