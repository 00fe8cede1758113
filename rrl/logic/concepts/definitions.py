"""The predicates that rrl defines for one world: their names, their clauses and their sentences."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rrl.logic.concepts.features import ANY_ACTION, Concepts, Feature
from rrl.logic.swipl.prolog import Term, atom, literal
from rrl.logic.swipl.templates import instantiate
from rrl.logic.swipl.theory import Source, Theory

CONCEPTS = "the derived concepts"
NUMBER = "N"
GROWS, DATE = 2.0, 10.0
"""The prices of a threshold on a number that grows with the world's size, and on a date."""

_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\w+""")
_ACTION_VARIABLE = re.compile(r"[A-M]|Action")


class Quantity(NamedTuple):
    """A predicate about the state and perhaps an action, which may become a feature.

    `arguments` are those before the number, if it `has_number`. Then `words` is a noun phrase, such
    as "the weight of A", and otherwise it is a statement. Numbers of one `type` can be added.
    """

    action: str
    name: str
    arguments: tuple[str, ...]
    words: str
    has_number: bool = False
    price: float = 0.0
    threshold_price: float = 0.1
    type: str = ""
    role: str = ""
    """What later concepts may use it for: "operand" for arithmetic, or "summary" of the state."""
    is_kept: bool = False
    """Whether it stays even if the sample shows no use for it, as random play may not."""
    max_cost: int = 700
    """The most inferences that it may usually take for one action."""
    is_vital: bool = False
    """As for a Feature."""

    @property
    def kind(self) -> tuple[str, int]:
        return self.name, len(self.arguments) + self.has_number

    def goal(self, number: str = NUMBER) -> str:
        return literal(self.name, [*self.arguments, *[number] * self.has_number])

    @property
    def feature(self) -> Feature:
        prices = round(self.price, 3), round(self.threshold_price, 3)
        return Feature(self.action, self.goal(), NUMBER * self.has_number, *prices, self.is_vital)


def action_variables(text: str) -> tuple[str, ...]:
    """The variables in some Prolog text that stand for an action or its arguments.

    >>> action_variables("link(B, X), suit(A, 'C')")
    ('A', 'B')
    """
    return tuple(sorted({*filter(_ACTION_VARIABLE.fullmatch, _TOKEN.findall(text))}))


def substitute(text: str, replacements: dict[str, str]) -> str:
    """
    >>> substitute("on(A, 'A', Any)", {"A": "b"})
    "on(b, 'A', Any)"
    """
    return _TOKEN.sub(lambda token: replacements.get(token[0], token[0]), text)


def name_from(*parts: str) -> str:
    """
    >>> name_from("count", "", "'Big Ben'", "-1")
    'count_big_ben_minus_1'
    """
    words = re.findall(r"[a-z0-9]+", "_".join(parts).lower().replace("-", " minus "))
    return "_".join(words)


class Definitions:
    """New predicates for a theory. One that is defined twice in the same way is defined once."""

    def __init__(self, theory: Theory, taken: Collection[str]) -> None:
        # A new name must not be one of the program's atoms either, as names are replaced in text.
        words = (
            word
            for source in theory.sources
            for text in source.texts
            for word in _TOKEN.findall(re.sub(r"%.*", "", text))
        )
        self._theory, self._reserved = theory, {*taken, *words}
        self._taken = {*self._reserved}
        self._wanted: dict[str, str] = {}
        self._clauses: dict[str, str] = {}
        self._sentences: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._suffixes = {"after": self._suffix("_after"), "luck": self._suffix("_with_luck")}

    def _suffix(self, suffix: str) -> str:
        while any(name.endswith(suffix) for name in self._taken):
            suffix += "2"
        return suffix

    def _fresh(self, name: str) -> str:
        name = name_from(name) if name_from(name)[:1].isalpha() else name_from("the", name)
        fresh, number = name, 1
        while fresh in self._taken or fresh.endswith(tuple(self._suffixes.values())):
            number += 1
            fresh = f"{name}_{number}"
        self._taken.add(fresh)
        if not name.endswith(tuple(self._suffixes.values())):
            self._wanted[fresh] = name
        return fresh

    def add(self, name: str, clauses: str) -> str:
        """Defines a predicate whose `clauses` call it `name_`, and returns its name."""
        if clauses not in self._names:
            self._names[clauses] = fresh = self._fresh(name)
            self._clauses[fresh] = substitute(clauses, {"name_": fresh})
        return self._names[clauses]

    def helper(self, name: str, template: str, /, **blanks: str) -> str:
        """Defines a predicate from a template, whose `name_` is the name that this returns."""
        return self.add(name, instantiate(template, **{"name": "name_", **blanks}))

    def quantity(self, draft: Quantity, template: str, /, **blanks: str) -> Quantity:
        """Defines the `draft` from a template, with a sentence. It may get another name."""
        head = draft._replace(name="name_").goal()
        name = self.add(draft.name, instantiate(template, head=head, **blanks))
        return self.describe(draft._replace(name=name))

    def describe(self, quantity: Quantity) -> Quantity:
        """Gives the quantity's predicate a says/2 template, unless it has one."""
        statement = re.sub(r"\ba (?=[aeio]\w|u[^ns])", "an ", quantity.words)
        statement += f" is {NUMBER}" * quantity.has_number
        variables = {*quantity.arguments, NUMBER} - {ANY_ACTION}
        words, start = [], 0
        for token in re.finditer(r"(?<![\w'])\w+(?![\w'])", statement):
            if token[0] in variables:
                words += [_string(statement[start : token.start()]), token[0]]
                start = token.end()
        words.append(_string(statement[start:]))
        head = substitute(quantity.goal(), dict.fromkeys({*quantity.arguments} - {*words}, "_"))
        text = f"says({head}, [{', '.join(filter(None, words))}])."
        self._sentences.setdefault(f"{quantity.name}/{quantity.kind[1]}", text)
        return quantity

    def copies(self, theory: Theory, mode: str, kinds: Iterable[tuple[str, int]]) -> None:
        """Defines the copies of prolog/bias/copies.pl. `theory` must hold the originals."""
        suffix, wanted = self._suffixes[mode], sorted({*kinds})
        copies: dict[str, str] = {}
        for name, text in theory.call("bias/copies", "copies", Term(mode), suffix, wanted):
            copies[name] = copies.get(name, "") + text
        for name, text in copies.items():
            # Predicates of one name and several arities may be copied by separate calls.
            old = self._clauses.get(name, "")
            self._clauses[name] = text if old in text else old if text in old else old + text

    def copy_name(self, name: str, mode: str) -> str:
        return atom(name + self._suffixes[mode])

    def source(self, quantities: Sequence[Quantity]) -> Source:
        """The definitions that these quantities call, with their sentences."""
        needed: dict[str, None] = {}
        pending = [quantity.name for quantity in reversed(quantities)]
        while pending:
            if (name := pending.pop()) in self._clauses and name not in needed:
                needed[name] = None
                pending += (token.strip("'") for token in _TOKEN.findall(self._clauses[name]))
        kinds = dict.fromkeys(f"{quantity.name}/{quantity.kind[1]}" for quantity in quantities)
        sentences = [self._sentences[kind] for kind in kinds if kind in self._sentences]
        return Source(
            CONCEPTS, "\n".join([*map(self._clauses.__getitem__, needed), *sentences, ""])
        )

    def concepts(self, quantities: Sequence[Quantity]) -> Concepts:
        """The quantities as features. A name loses its number if its namesakes are not needed."""
        text = self.source(quantities).text
        used = {*_TOKEN.findall(text)}
        renaming: dict[str, str] = {}
        for name, wanted in self._wanted.items():
            if name in used and wanted not in used | self._reserved:
                used.add(wanted)
                renaming |= {name + end: wanted + end for end in ("", *self._suffixes.values())}
        features = [q._replace(name=renaming.get(q.name, q.name)).feature for q in quantities]
        return Concepts(Source(CONCEPTS, substitute(text, renaming)), features)

    def theory(self, quantities: Sequence[Quantity]) -> Theory:
        return Theory(self._theory.world, [*self._theory.sources, self.source(quantities)])


def _string(text: str) -> str:
    escaped = text.strip().replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"' if escaped else ""
