"""Conditions that pick out some objects of a type, such as the computers that are running."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rrl.logic.concepts import phrases
from rrl.logic.concepts.definitions import name_from, substitute
from rrl.logic.concepts.views import Catalog, View
from rrl.logic.text import grammar

OBJECT = "Object"


class Selector(NamedTuple):
    """A goal about the variable OBJECT. One that holds of one object at most has a `noun` for it.

    Its `source` is the view and the slot that it is a projection of. The slot is None if it picks
    what belongs to the view's nearest fact. Another slot may be required to hold a `constant`.
    """

    type: str
    name: str
    goal: str
    words: str
    source: tuple[View, int | None]
    price: float = 0.0
    noun: str = ""
    constant: str = ""

    @property
    def is_single(self) -> bool:
        return bool(self.noun)

    @property
    def is_nearest(self) -> bool:
        return self.source[1] is None

    def goal_for(self, variable: str) -> str:
        return substitute(self.goal, {OBJECT: variable})

    def words_for(self, noun: str) -> str:
        return substitute(self.words, {OBJECT: noun})

    def negated(self) -> "Selector":
        goal, words = f"\\+ ({self.goal})", grammar.negated(self.words)
        return Selector(self.type, f"not_{self.name}", goal, words, self.source, self.price + 0.05)


def holds_value(catalog: Catalog, view: View, slot: int) -> bool:
    """Whether a slot holds a measurement, and does not say what the fact is about."""
    name = view.types[slot]
    is_axis = len({*catalog.place_types}) == 2 and name in catalog.place_types and slot == 0
    if slot in view.coordinates or is_axis or not catalog.is_quantity(name):
        return False
    is_subject = slot == 0 and len(view.types) > 1 and not view.is_determined_by(())
    return not (is_subject and any(name in action.types for action in catalog.actions))


def holds_number(catalog: Catalog, view: View, slot: int) -> bool:
    """Whether a slot holds a measurement that is not a place."""
    return holds_value(catalog, view, slot) and view.types[slot] not in catalog.place_types


def has_zeros(catalog: Catalog, view: View, slot: int) -> bool:
    """Whether a slot holds a number that is sometimes 0, and never less."""
    if not holds_value(catalog, view, slot) or catalog.may_hold_atoms(view.types[slot]):
        return False
    return len(view.columns[slot]) > 1 and min(view.columns[slot]) == 0


def constant_price(constants: Collection[str]) -> float:
    """The price of naming one of these. The more there are, the less likely that one is special."""
    return 0.1 * max(1, len(constants) - 2)


def slot_name(view: View, slot: int, others: int) -> str:
    """A name for a view's slot. It is the view's own, unless it has `others` like it."""
    if others <= 1:
        return view.name
    return name_from(view.name, view.labels.get(slot) or str(slot + 1))


def selectors_of(catalog: Catalog) -> list[Selector]:
    """Each view's projections on one slot: of all its facts, and of those with some property."""
    found = (
        selector
        for view in catalog.views
        for slot in view.slots
        if slot not in view.coordinates
        for selector in _projections(catalog, view, slot)
    )
    return sorted(found, key=lambda selector: selector.price)


def _projections(catalog: Catalog, view: View, slot: int) -> Iterator[Selector]:
    type_name, is_single = view.types[slot], bool(view.rows) and view.is_determined_by(())
    is_measure = holds_value(catalog, view, slot) and not is_single
    if len(view.types) > 1 and (is_measure or not view.rows):
        return
    price = 0.05 * (view.origin == "helper") + 0.05 * (len(view.types) > 1)
    name = slot_name(view, slot, view.types.count(type_name))

    def selector(constants: dict[int, str], is_one: bool) -> Selector:
        arguments, constant = {**constants, slot: OBJECT}, "".join(constants.values())
        noun = phrases.noun_of(view, slot, constants) if is_one else ""
        words = f"{OBJECT} is {noun}" if noun else phrases.statement(view, arguments)
        own, dearer = name_from(name, constant), price + 0.05 * len(constants)
        goal = view.goal(arguments)
        return Selector(type_name, own, goal, words, (view, slot), dearer, noun, constant)

    if not _holds_of_all(catalog, view, slot):
        yield selector({}, is_single)
    for other in (other for other in view.slots if other != slot):
        for constant in catalog.constants(view, other) if not is_single else ():
            yield selector({other: constant}, view.is_determined_by([other]))
        if has_zeros(catalog, view, other):
            goal = f"{view.goal({slot: OBJECT, other: 'Amount'})}, Amount > 0"
            words = f"{phrases.noun_of(view, other, {slot: OBJECT})} is over 0"
            own = name_from("positive", name)
            yield Selector(type_name, own, goal, words, (view, slot), price + 0.05)


def _holds_of_all(catalog: Catalog, view: View, slot: int) -> bool:
    every = len(catalog.values[view.types[slot]])
    return bool(view.rows) and all(len({row[slot] for row in rows}) == every for rows in view.rows)
