"""Facts and actions as C takes them: objects are numbers, in Prolog's standard order of terms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rrl.core.native import ffi, lib
from rrl.logic.engine.bitsets.formulas import Constant, Ordinal
from rrl.logic.engine.bitsets.program import LiftedProgram
from rrl.logic.engine.bitsets.terms import Indicator, parse_number
from rrl.logic.swipl import prolog

Ground: TypeAlias = tuple[str, ...]
"""A fact or an action: its name, and then its arguments as Prolog writes them."""

_NAME = re.compile(r"[a-z][a-zA-Z0-9_]*")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,13}")
_PLAIN = re.compile(
    rf"{_NAME.pattern}|{_INTEGER.pattern}|'(?!{_NAME.pattern}')[a-zA-Z0-9][\w-]*'", re.ASCII
)
"""The objects whose text and order are known without asking Prolog."""


def parse_ground(texts: Sequence[str]) -> list[Ground]:
    """Takes facts or actions apart. Prolog reads those that are not written in the plainest way."""
    parsed = [
        tuple(text[:-1].replace(", ", ",").replace("(", ",", 1).split(","))
        if text.endswith(")") and "(" in text and "," not in text[: text.index("(")]
        else (text,)
        for text in texts
    ]
    names, arguments = {own[0] for own in parsed}, {part for own in parsed for part in own[1:]}
    odd_names = {name for name in names if not _NAME.fullmatch(name)}
    odd = {argument for argument in arguments if not _PLAIN.fullmatch(argument)}
    if odd or odd_names:
        places = [n for n, own in enumerate(parsed) if own[0] in odd_names or odd & {*own[1:]}]
        read = prolog.call("bitsets/lifting", "ground_parts", [texts[place] for place in places])
        for place, parts in zip(places, read, strict=True):
            parsed[place] = tuple(parts)
    return parsed


def ground_text(ground: Ground) -> str:
    return prolog.literal(ground[0], ground[1:])


def _in_standard_order(texts: Iterable[str]) -> tuple[list[str], int]:
    """The texts in the order of their terms, and how many of them, the first, are numbers."""
    texts = [*texts]
    if all(map(_PLAIN.fullmatch, texts)):
        numbers = sorted(filter(_INTEGER.fullmatch, texts), key=int)
        return numbers + sorted({*texts} - {*numbers}, key=lambda t: t.strip("'")), len(numbers)
    ordered = prolog.call("bitsets/lifting", "in_standard_order", texts)
    return [text for text, _ in ordered], sum(is_number for _, is_number in ordered)


class Numbering:
    """Numbers the objects of some facts and those that a program names.

    If the program puts numbers that it computes into relations, the integers from 0 to the number
    of objects are objects too. That is enough for counts and distances.

    With `rng`, the objects that are no numbers come in a random order, as if they had other names.
    """

    def __init__(
        self, program: LiftedProgram, objects: Iterable[str], rng: Random | None = None
    ) -> None:
        texts = {*objects, *program.objects}
        if program.stores_computed_numbers or not texts:
            texts.update(map(str, range(len(texts) + 1)))
        self.texts, count = _in_standard_order(texts)
        if rng:
            self.texts[count:] = rng.sample(self.texts[count:], len(self.texts) - count)
        self.numbers = {text: number for number, text in enumerate(self.texts)}
        self.fluents = {indicator: number for number, indicator in enumerate(program.fluents)}
        self.kinds = {indicator: number for number, indicator in enumerate(program.kinds)}
        self._fluents, self._kinds = program.fluents, program.kinds
        self.numeric = self.constants({parse_number(text): 0 for text in self.texts[:count]})
        """The `bitsets_constant` of each object that is a number."""

    def constants(self, registers: dict[Constant | Ordinal, int]) -> Any:
        """An array with the `bitsets_constant` of each constant and its register."""
        records: list[tuple[int, int, float]] = []
        for constant, register in registers.items():
            if isinstance(constant, Ordinal):
                records.append((register, lib.BITSETS_OBJECT, constant.value))
            elif constant.number is None:
                records.append((register, lib.BITSETS_OBJECT, self.numbers[constant.text]))
            else:
                is_float = isinstance(constant.number, float)
                kind = lib.BITSETS_FLOAT if is_float else lib.BITSETS_INTEGER
                records.append((register, kind, constant.number))
        return ffi.new("bitsets_constant[]", records)

    def facts(self, facts: Iterable[Ground]) -> NDArray[np.int32]:
        """A list of facts for C, without those of a predicate that the theory does not know."""
        fluents, number_of = self.fluents, self.numbers.__getitem__
        rows = (
            (fluent, *map(number_of, fact[1:])) if len(fact) > 1 else (fluent, 0)
            for fact in facts
            if (fluent := fluents.get((fact[0], len(fact) - 1))) is not None
        )
        return np.fromiter(chain.from_iterable(rows), np.int32)

    def action(self, action: Ground) -> list[int]:
        return [self.kinds[action[0], len(action) - 1], *(self.numbers[a] for a in action[1:])]

    def read_facts(self, words: Sequence[int]) -> Iterator[Ground]:
        return self._read(words, self._fluents, 1)

    def read_actions(self, words: Sequence[int]) -> Iterator[Ground]:
        return self._read(words, self._kinds, 0)

    def _read(
        self, words: Sequence[int], names: Sequence[Indicator], least: int
    ) -> Iterator[Ground]:
        at = 0
        while at < len(words):
            name, arity = names[words[at]]
            yield name, *map(self.texts.__getitem__, words[at + 1 : at + 1 + arity])
            at += 1 + max(arity, least)


class FirstState:
    """A problem's facts, parsed once and numbered once for all programs with the same constants."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.facts = [*dict.fromkeys(parse_ground(texts))]
        self._encoded: dict[object, tuple[Numbering, NDArray[np.int32]]] = {}

    def encoded(self, program: LiftedProgram) -> tuple[Numbering, NDArray[np.int32]]:
        key = id(program.fluents), program.objects, program.stores_computed_numbers
        if key not in self._encoded:
            numbering = Numbering(program, {part for fact in self.facts for part in fact[1:]})
            self._encoded[key] = numbering, numbering.facts(self.facts)
        return self._encoded[key]
