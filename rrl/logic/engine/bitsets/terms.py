"""Prolog terms in Python, and a theory's clauses as such terms. Nothing here runs a clause."""

import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from rrl.logic.engine.bitsets.formulas import Constant, UnsupportedError, number_constant
from rrl.logic.swipl import prolog
from rrl.logic.swipl.theory import Theory

Indicator: TypeAlias = tuple[str, int]

EFFORT_PER_CHARACTER = 30


class Unknown:
    """A Prolog variable. Once it is bound to a value that is known only at run time, it stands for
    a variable of formulas.py, which is an integer.
    """

    __slots__ = ()


class Symbol(NamedTuple):
    """An atom, which may be an object or a goal."""

    constant: Constant
    name: str


class Structure(NamedTuple):
    name: str
    arguments: tuple["Tree", ...]


class Solutions(NamedTuple):
    """The list that findall/4 gives. Its goal is unfolded wherever the list is used."""

    template: "Tree"
    goal: "Tree"
    tail: "Tree"


Tree: TypeAlias = Unknown | int | Constant | Symbol | Structure | Solutions
Names: TypeAlias = dict[object, Unknown]

NIL = Constant("[]")
CONS = "[|]"


def symbol(name: str) -> Symbol:
    return Symbol(Constant(prolog.atom(name)), name)


def structure(name: str, *arguments: Tree) -> Tree:
    return Structure(name, arguments) if arguments else symbol(name)


def conjunction_of(goals: Sequence[Tree]) -> Tree:
    *front, whole = goals or [symbol("true")]
    for goal in reversed(front):
        whole = Structure(",", (goal, whole))
    return whole


def name_and_arguments(term: Tree) -> tuple[str, tuple[Tree, ...]]:
    if isinstance(term, Structure):
        return term
    if isinstance(term, Symbol):
        return term.name, ()
    raise UnsupportedError("a goal, a fact or an action is not written out")


def parse_number(text: str) -> Constant:
    try:
        return number_constant(float(text) if "." in text else int(text))._replace(text=text)
    except ValueError:
        raise UnsupportedError(f"{text[:40]} is neither an integer nor a finite float") from None


def parse_constant(text: str) -> Constant:
    return parse_number(text) if text.lstrip("-")[:1].isdigit() else Constant(text)


def from_data(data: Sequence[Any], names: Names) -> Tree:
    """The term that prolog/bitsets/lifting.pl describes. Its variables are added to `names`."""
    kind, text = data[0], data[1]
    if kind == "variable":
        return names.get(text) or names.setdefault(text, Unknown())
    if kind == "compound":
        if not data[2]:
            raise UnsupportedError(f"{text}() has no arguments")
        return Structure(text, tuple(from_data(part, names) for part in data[2]))
    if kind == "atom":
        return Symbol(Constant(text), data[2])
    return parse_number(text) if kind == "number" else Constant(text)


def mentions_cut(data: Sequence[Any]) -> bool:
    if data[0] == "compound":
        return any(map(mentions_cut, data[2]))
    return bool(data[1] == "!")


class WrittenClause(NamedTuple):
    """A clause in the form that `from_data` takes, which gives it new variables at each use."""

    head: Sequence[Any]
    body: Sequence[Any]
    place: str

    @property
    def is_ground_fact(self) -> bool:
        arguments = self.head[2] if self.head[0] == "compound" else ()
        is_ground = all(part[0] not in ("variable", "compound") for part in arguments)
        return is_ground and self.body[:2] == ["atom", "true"]

    def may_match(self, constants: Sequence[str | None]) -> bool:
        """Whether the head may unify with a call whose arguments have these names or texts."""
        arguments = self.head[2] if self.head[0] == "compound" else ()
        pairs = zip(arguments, constants, strict=True)
        return all(text is None or part[0] == "variable" or part[1] == text for part, text in pairs)


class PredicateClauses(NamedTuple):
    clauses: Sequence[WrittenClause]
    is_tabled: bool
    reached: frozenset[Indicator]
    """The defined predicates and the fluents that its clauses call, directly or not."""
    has_cut: bool


class Background:
    """A theory's predicates. Clauses and goals are fetched from Prolog when first needed."""

    def __init__(self, theory: Theory) -> None:
        self._theory = weakref.proxy(theory)
        facts, defined, changer = theory.call("bitsets/lifting", "vocabulary")
        if changer:
            raise UnsupportedError(f"the clause at {changer} changes Prolog's database")
        self.actions: list[Indicator] = [(name, n) for name, n in theory.world.action_kinds]
        if both := sorted({*self.actions} & {(name, n) for name, n in theory.world.fluents}):
            raise UnsupportedError(f"{both[0][0]}/{both[0][1]} is both a fact and an action")
        self.fluents = [(name, n) for name, n in facts if (name, n) not in self.actions]
        self.defined = {(name, n) for name, n in defined}
        self.is_prolog_world = {("start", 1), ("action", 1), ("step", 4)} <= self.defined
        """If so, a state's facts are in the standard order of terms."""
        size = sum(len(text) for source in theory.sources for text in source.texts)
        self.allowance = EFFORT_PER_CHARACTER * size
        """The further effort that compiling may take, so that a world may be long."""
        self._definitions: dict[Indicator, PredicateClauses] = {}
        self._goals: dict[str, Sequence[Any]] = {}
        self._names: dict[str, frozenset[str]] = {}

    def definition(self, indicator: Indicator) -> PredicateClauses:
        if indicator not in self._definitions:
            is_tabled, reached, rows = self._theory.call(
                "bitsets/lifting", "definition", *indicator
            )
            clauses = [WrittenClause(*row) for row in rows]
            self._definitions[indicator] = PredicateClauses(
                clauses,
                is_tabled,
                frozenset((name, n) for name, n in reached) & {*self.defined, *self.fluents},
                any(mentions_cut(clause.body) for clause in clauses),
            )
        return self._definitions[indicator]

    def read(self, texts: Iterable[str]) -> None:
        """Has Prolog parse the goals that are new, all in one call."""
        if new := [*{*texts} - self._goals.keys()]:
            parsed = prolog.call("bitsets/lifting", "goal_terms", new)
            self._goals.update(zip(new, parsed, strict=True))

    def names(self, text: str) -> frozenset[str]:
        """The names of a goal's variables."""
        if text not in self._names:
            names: Names = {}
            next(self.goals([text], names))
            self._names[text] = frozenset(name for name in names if isinstance(name, str))
        return self._names[text]

    def goals(self, texts: Sequence[str], names: Names) -> Iterator[Tree]:
        """The terms of these texts, which share their named variables."""
        self.read(texts)
        for text in texts:
            yield from_data(self._goals[text], names)
            for blank in [name for name in names if isinstance(name, int)]:
                del names[blank]
