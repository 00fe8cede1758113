"""Types, as the sets of the training problems' objects that may stand in each place of a fact."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rrl.core.decision_lists import IDENTITY, ListLiteral
from rrl.logic.bias.concepts import GOAL, GOAL_NOT
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.logic.engine.bitsets.schemas import Strips
from rrl.logic.engine.bitsets.terms import Indicator
from rrl.logic.text.grammar import is_noun

Ranges = dict[int, int]
"""For each variable, the objects that it may be. A set of objects is a bit mask."""
ANYTHING = -1


class ObjectTypes:
    """Starts from the first states' facts, and adds all that the actions might ever add."""

    def __init__(self, strips: Strips, problems: Sequence[FirstState], declared: set[str]) -> None:
        self.places: dict[Indicator, list[int]] = {}
        """Only for the predicates that may ever hold."""
        self.constants: dict[str, int] = defaultdict(int)
        self._count, self._problems = 0, len(problems)
        for problem in problems:
            self._add_facts(problem)
        self._first_places = {indicator: [*own] for indicator, own in self.places.items()}
        self._kinds = {
            name: objects
            for (name, arity), [objects, *_] in ((k, v) for k, v in self.places.items() if v)
            if arity == 1 and (name, 1) not in strips.changing
        }
        plain = [name for name in self._kinds if not name.startswith((GOAL, GOAL_NOT))]
        self._nouns = [name for name in plain if name in declared] or [*filter(is_noun, plain)]

    def _add_facts(self, problem: FirstState) -> None:
        numbers: dict[str, int] = {}
        rows: dict[Indicator, list[tuple[str, ...]]] = defaultdict(list)
        for fact in problem.facts:
            rows[fact[0], len(fact) - 1].append(fact[1:])
        for indicator, facts in rows.items():
            places = self.places.setdefault(indicator, [0] * indicator[1])
            for place, texts in enumerate(zip(*facts, strict=True)):
                own = sum(
                    1 << numbers.setdefault(text, len(numbers)) for text in dict.fromkeys(texts)
                )
                places[place] |= own << self._count
        for text, number in numbers.items():
            self.constants[text] |= 1 << number + self._count
        self._count += len(numbers)

    def allow_anything(self, indicator: Indicator) -> None:
        self.places[indicator] = [ANYTHING] * indicator[1]

    def derive(self, clauses: Sequence[tuple[ListLiteral, Sequence[ListLiteral]]]) -> None:
        """Widens the places of the clauses' heads, until they have all that the bodies give."""
        is_growing = True
        while is_growing:
            is_growing = False
            for head, body in clauses:
                if (ranges := self.ranges(body)) is None:
                    continue
                given = [
                    self._constant(own) if isinstance(own, str) else ranges.get(own, ANYTHING)
                    for own in head.arguments
                ]
                old = self.places.get(head.indicator)
                wider = [a | b for a, b in zip(old or given, given, strict=True)]
                is_growing |= wider != old
                self.places[head.indicator] = wider

    def _constant(self, text: str) -> int:
        """The constant's objects: one for each problem, even where no first fact mentions it."""
        while self.constants[text].bit_count() < self._problems:
            self.constants[text] |= 1 << self._count
            self._count += 1
        return self.constants[text]

    def ranges(self, literals: Iterable[ListLiteral], initially: bool = False) -> Ranges | None:
        """What the variables may be, or None if the literals can never hold together."""
        found: Ranges = {}
        for literal in literals:
            if literal.name == IDENTITY:
                if not literal.holds and len({*literal.arguments}) == 1:
                    return None
            elif literal.holds:
                places = (self._first_places if initially else self.places).get(literal.indicator)
                if places is None:
                    return None
                for own, objects in zip(literal.arguments, places, strict=True):
                    if isinstance(own, int):
                        objects = found[own] = found.get(own, ANYTHING) & objects
                    if not objects or (isinstance(own, str) and not objects & self._constant(own)):
                        return None
        return found

    def kind_of(self, objects: int) -> str | None:
        """The narrowest type that all these objects have, such as "truck"."""
        fitting = [name for name in self._nouns if not objects & ~self._kinds[name]]
        return min(fitting, key=lambda n: (self._kinds[n].bit_count(), len(n), n), default=None)

    def is_implied(self, literal: ListLiteral, others: Iterable[ListLiteral]) -> bool:
        """Whether a static literal says nothing of the others' objects but that they are of a type.

        It then shares at most one variable with them, and all that this may be has such a fact.
        """
        others, places = [*others], self.places.get(literal.indicator)
        shared = {v for other in others for v in other.variables} & {*literal.variables}
        if (
            not (literal.binds and places)
            or len(shared) > 1
            or len({*literal.variables}) < len(places)
        ):
            return False
        ranges = self.ranges(others) or {}
        pairs = zip(literal.variables, places, strict=True)
        return not any(ranges.get(v, ANYTHING) & ~objects for v, objects in pairs if v in shared)

    def names(self, *alternatives: Iterable[ListLiteral]) -> dict[int, str]:
        """A name for each variable that has one type in all of them, such as "Truck"."""
        ranges: Ranges = defaultdict(int)
        for literals in alternatives:
            for variable, objects in (self.ranges(literals) or {}).items():
                ranges[variable] |= objects
        kinds = {variable: self.kind_of(objects) for variable, objects in ranges.items()}
        words = {v: "".join(filter(str.isalpha, kind.title())) for v, kind in kinds.items() if kind}
        return {v: word for v, word in words.items() if word.isascii() and len(word) > 1}
