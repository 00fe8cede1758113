"""English for a world's facts, made from the names of its predicates and of their arguments.

The names are all that there is to go on, so a fact that fits no pattern here stays Prolog.
"""

import re
from collections.abc import Mapping

from rrl.logic.concepts.views import View
from rrl.logic.text.grammar import PREPOSITIONS, is_noun, is_verb, plural, spaced, verb_phrase

_LIST_PARTS = {"first": "first item", "last": "last item", "length": "length", "item": "item"}


def noun_of(view: View, slot: int, arguments: Mapping[int, str]) -> str:
    """A noun for what the view holds in a slot, given the words for some of its other slots."""
    name, label = spaced(view.name), view.labels.get(slot, "")
    owners = [arguments[other] for other in sorted(arguments)]
    is_only = len(view.types) == len(arguments) + 1
    if view.name != view.kind[0] and is_only:
        part = _LIST_PARTS[view.name.rpartition("_")[2]]
        noun = f"the {part} of the {spaced(view.kind[0])} list"
        if part == "item" and slot == len(view.types) - 2:
            return f"the position of {owners.pop()} in the {spaced(view.kind[0])} list"
        noun += f" at position {owners.pop()}" if part == "item" and owners else ""
        return " of ".join([noun, *owners])
    if is_only and not arguments and view.name.endswith("ing"):
        return f"what the agent is {name}"
    if is_only and not arguments and re.fullmatch(PREPOSITIONS, view.name):
        return f"the {label or 'place'} that the agent is {name}"
    if is_only and label and owners and re.fullmatch(PREPOSITIONS, view.name) and slot:
        return f"the {label} {name} {owners[0]}"
    if is_only and slot == len(arguments) and (len(owners) < 2 or is_noun(view.name)):
        noun = name if is_noun(view.name) or not label else f"{name} {label}"
        return f"the {noun} of {' for '.join(owners)}" if owners else f"the {noun}"
    if label and view.name == view.kind[0]:
        owner = f" of {owners[0]}" if [*arguments] == [0] else _having(view, arguments)
        return f"the {label} of the {_thing(view)}{owner}"
    if slot == len(view.types) - 1 and is_only:
        return f"the {name} value for {' and '.join(owners)}"
    return f"the value v in {view.goal({**arguments, slot: 'v'})}"


def statement(view: View, arguments: Mapping[int, str]) -> str:
    """That some fact of the view has these arguments, each of which is given in words."""
    name, last = spaced(view.name), len(view.types) - 1
    if not view.types:
        return f"{name} holds"
    if not arguments and view.name.endswith("ing") and view.is_determined_by(()):
        return f"the agent is {name} something"
    if not arguments and last == 0 and not is_noun(view.name) and not view.labels.get(0):
        return f"something {verb_phrase(view.name)}"
    if not arguments:
        return f"there is a {_thing(view)}"
    first, second = (arguments.get(slot, "something") for slot in (0, 1))
    if view.name != view.kind[0] and view.name.endswith("_item") and [*arguments] == [last]:
        return f"{arguments[last]} is in the {spaced(view.kind[0])} list"
    if view.rows and any(view.rows) and view.is_determined_by(()) and len(arguments) == 1:
        [(slot, value)] = arguments.items()
        return f"{value} is {noun_of(view, slot, {})}"
    if view.is_plain and last == 0 and view.labels.get(0) and view.name.endswith("ing"):
        return f"there is a {_thing(view)}{_having(view, arguments)}"
    if view.is_plain and last == 0:
        return f"{first} {verb_phrase(view.name) or f'is a {name}'}"
    if view.is_plain and last == 1 and not view.coordinates:
        is_function = view.rows and view.is_determined_by([0]) and not view.is_determined_by(())
        if is_function and is_noun(view.name) and 1 in arguments:
            return f"{noun_of(view, 1, {0: first})} is {second}"
        is_link = view.types[0] == view.types[1] and view.labels[0] == view.labels[1]
        if is_link or is_verb(view.name) or not all(view.labels.values()):
            return f"{first} {verb_phrase(view.name) or f'has a {name} to'} {second}"
    if view.name == view.kind[0] and all(view.labels.get(slot) for slot in arguments):
        return f"there is a {_thing(view)}{_having(view, arguments)}"
    return f"{view.goal(arguments)} holds"


def facts(view: View, arguments: Mapping[int, str]) -> str:
    """A plural noun for the facts of the view that have these arguments."""
    return f"{plural(_thing(view))}{_having(view, arguments)}"


def _thing(view: View) -> str:
    if view.name != view.kind[0]:
        return f"{spaced(view.kind[0])} item"
    return spaced(view.name) if is_noun(view.name) else f"{spaced(view.name)} fact"


def _having(view: View, arguments: Mapping[int, str]) -> str:
    if not all(view.labels.get(slot) for slot in arguments):
        return f" of the form {view.goal(arguments)}"
    labels = {slot: view.labels[slot] for slot in sorted(arguments)}
    parts = [f"{label} is {arguments[s].removeprefix(f'{label} ')}" for s, label in labels.items()]
    return f" whose {' and whose '.join(parts)}" if parts else ""


def measure(view: View, slot: int, arguments: Mapping[int, str], is_alone: bool) -> str:
    """A noun, with no article, for the number that each of some facts has in a slot."""
    is_attribute = view.is_plain and slot == len(view.types) - 1 == 1 and is_noun(view.name)
    if is_attribute and not arguments:
        return spaced(view.name)
    label = view.labels.get(slot) or ("value" if is_alone else f"argument {slot + 1}")
    return f"{label} of the {facts(view, arguments)}"
