"""A theory's world and its rules' tests, unfolded once for all the programs that use them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rrl.core.native import lib
from rrl.core.rules import RuleQuery
from rrl.logic.engine.bitsets.bindings import Bindings
from rrl.logic.engine.bitsets.formulas import (
    Body,
    Check,
    Constant,
    IndexedRelation,
    Need,
    Result,
    Slot,
    UnsupportedError,
    every_item,
    is_flat,
    number_constant,
)
from rrl.logic.engine.bitsets.relations import MAX_UNFOLDED_FACTS, Catalogue
from rrl.logic.engine.bitsets.terms import (
    Background,
    Names,
    Structure,
    Tree,
    Unknown,
    conjunction_of,
    from_data,
    name_and_arguments,
    structure,
    symbol,
)
from rrl.logic.engine.bitsets.unfolding import ACTION, NOTHING, Finish, member
from rrl.logic.swipl.theory import Theory

ROUNDING = number_constant(0.500001)
"""As prolog/core/procedures.pl rounds a weight times a factor."""
FACTORED = [("holds_next", 2), ("holds_now", 2), ("concurrent", 1), ("valued", 1)]


class FactChange(NamedTuple):
    """The tag of a `Result` whose slots are the arguments of a fact to add or to delete."""

    relation: IndexedRelation
    is_added: bool


class BoundScope(NamedTuple):
    """A scope, for one kind of action: what must hold, and the value of each of its variables."""

    items: Body
    slots: dict[object, Slot]

    @property
    def own_variables(self) -> list[int]:
        """Those that the action does not bind."""
        slots = dict.fromkeys(self.slots.values())
        return [slot for slot in slots if isinstance(slot, int) and slot not in ACTION]


class WorldFormulas(NamedTuple):
    """A world's clauses. A result of `actions` has an action's arguments, and its kind as its tag.

    A result of `steps` has the reward, and effects as its parts. `bans` says if forbid/1 holds.
    `before_chance` has the fluents without which chance/3 has no outcome.
    """

    actions: Body | None
    steps: Sequence[Body | None]
    bans: Sequence[Check | bool]
    lost: Check | bool
    done: Check | bool
    before_chance: Sequence[IndexedRelation]


@contextmanager
def bounded() -> Iterator[None]:
    """Treats a term or a clause that exhausts Python's stack as one that does not compile."""
    try:
        yield
    except RecursionError:
        raise UnsupportedError("its goals or terms nest too deeply") from None


class LiftedWorld:
    """Unfolds a theory's goals. A kind of action is a place in `kinds`."""

    def __init__(self, theory: Theory, max_unfolded_facts: int = MAX_UNFOLDED_FACTS) -> None:
        if theory.world.tables:
            raise UnsupportedError("the world is simulated in C")
        self.background = Background(theory)
        self.catalogue, self.kinds = (
            Catalogue(self.background, max_unfolded_facts),
            self.background.actions,
        )
        if any(arity > lib.BITSETS_MAX_ARITY for _, arity in self.kinds):
            raise UnsupportedError(f"an action has more than {lib.BITSETS_MAX_ARITY} arguments")
        self._scopes: dict[tuple[int, str], BoundScope | None] = {}
        self._tests: dict[tuple[int, str, tuple[str, ...]], Check | bool] = {}

    def _action(self, kind: int) -> Tree:
        name, arity = self.kinds[kind]
        return structure(name, *ACTION[:arity])

    # Rules

    def scope(self, kind: int, text: str) -> BoundScope | None:
        """The scope for actions of one kind, or None if it never holds for them."""
        if (kind, text) not in self._scopes:
            names: Names = {}
            [goal] = self.background.goals([text], names)
            unfolder = self.catalogue.unfolder(self._action(kind))
            body = unfolder.body(goal, Need.SET, [*names.values()], _giving([*names.values()]))
            if body and not (isinstance(body[-1], Result) and is_flat(body[:-1])):
                raise UnsupportedError(f"the scope {text} has alternatives")
            slots = body[-1].slots if body and isinstance(body[-1], Result) else ()
            found = body and BoundScope(body[:-1], dict(zip(names, slots, strict=True)))
            self._scopes[kind, text] = found or None
        return self._scopes[kind, text]

    def _in_scope(
        self, kind: int, text: str, literals: Sequence[str]
    ) -> tuple[Tree, Names, Bindings]:
        scope, bindings = self.scope(kind, text), self.catalogue.unfolder().bindings()
        assert scope
        names: Names = {name: Unknown() for name in scope.slots}
        for name, slot in scope.slots.items():
            assert isinstance(slot, int | Constant)
            bindings.unify(names[name], slot)
        return conjunction_of([*self.background.goals(literals, names)]), names, bindings

    def test(self, kind: int, scope: str, literals: tuple[str, ...]) -> Check | bool:
        """Whether the literals have a solution, given a binding of the scope."""
        if (key := (kind, scope, literals)) not in self._tests:
            goal, _, bindings = self._in_scope(*key)
            unfolder = self.catalogue.unfolder(self._action(kind))
            place = f"the test {', '.join(literals)}"
            self._tests[key] = unfolder.check(goal, bindings, place=place)
        return self._tests[key]

    def literal(
        self, kind: int, scope: str, text: str, given: Mapping[str, int], wanted: Sequence[str]
    ) -> Body | None:
        """One literal of a test, with some variables `given`. Its results bind those `wanted`."""
        goal, names, bindings = self._in_scope(kind, scope, [text])
        for name, variable in given.items():
            bindings.unify(names[name], variable)
        outputs = [names[name] for name in wanted]
        unfolder = self.catalogue.unfolder(self._action(kind))
        return unfolder.body(goal, Need.SET, outputs, _giving(outputs), bindings)

    def product(self, kind: int, weight: int, factor: RuleQuery) -> Body | None:
        """A body whose first result is the weight times the factor, rounded."""
        goal, names, bindings = self._in_scope(kind, factor.scope, factor.literals)
        number = names.get(factor.number, Unknown()) if factor.number else number_constant(1)
        exact = structure("*", number_constant(weight), number)
        rounded = structure("floor", structure("+", exact, ROUNDING))
        unfolder = self.catalogue.unfolder(self._action(kind))

        def finish(solution: Bindings) -> Body:
            return (Result((unfolder.number(rounded, solution),)),)

        return unfolder.body(goal, Need.SEQUENCE, [number], finish, bindings)

    # The world

    @cached_property
    def dynamics(self) -> WorldFormulas:
        defined, kinds = self.background.defined, range(len(self.kinds))
        if not self.background.is_prolog_world:
            raise UnsupportedError("the world is not written in Prolog")
        if used := [f"{name}/{arity}" for name, arity in FACTORED if (name, arity) in defined]:
            raise UnsupportedError(f"the world uses {used[0]}")
        steps = [*map(self._step, kinds)]
        bans = [self._holds(structure("forbid", self._action(kind)), kind) for kind in kinds]
        lost, done = (self._holds(symbol(name)) for name in ("lost", "done"))
        return WorldFormulas(self._actions(), steps, bans, lost, done, self._before_chance(steps))

    def _holds(self, goal: Tree, kind: int | None = None) -> Check | bool:
        name, arguments = name_and_arguments(goal)
        if (name, len(arguments)) not in self.background.defined:
            return False
        unfolder = self.catalogue.unfolder(None if kind is None else self._action(kind))
        return unfolder.check(goal, unfolder.bindings())

    @cached_property
    def allowed_actions(self) -> Body | None:
        """The `actions` of `dynamics`, less those that forbid/1 holds of."""
        has_bans = ("forbid", 1) in self.background.defined
        return self._actions(has_bans) if has_bans else self.dynamics.actions

    def is_action(self, kind: int) -> Check | bool:
        """Whether action/1 holds of the current action, which is of this kind."""
        return self._holds(structure("action", self._action(kind)))

    def _actions(self, without_bans: bool = False) -> Body | None:
        def finish(solution: Bindings) -> Body:
            name, arguments = name_and_arguments(solution.value(action))
            if (name, len(arguments)) not in self.kinds:
                raise UnsupportedError(f"no clause's head names the action {name}/{len(arguments)}")
            kind = self.kinds.index((name, len(arguments)))
            return (Result(tuple(map(solution.slot, arguments)), kind),)

        goal = structure("action", action := Unknown())
        if without_bans:
            goal = structure(",", goal, structure("\\+", structure("forbid", action)))
        return self.catalogue.unfolder().body(goal, Need.SEQUENCE, [action], finish)

    def _step(self, kind: int) -> Body | None:
        unfolder, (add, delete, reward) = self.catalogue.unfolder(), [Unknown() for _ in range(3)]

        def changes(facts: Tree, is_added: bool, step: Bindings) -> Body:
            def finish(solution: Bindings) -> Body:
                name, arguments = name_and_arguments(solution.value(fact))
                if not (fluent := self.catalogue.fluents.get((name, len(arguments)))):
                    raise UnsupportedError(f"step/4 changes {name}/{len(arguments)}, no fluent")
                # A fact to delete that has variables stands for all that match it.
                if not is_added and any(solution.unknowns(arguments)):
                    unfolder.look_up(fluent, arguments, Need.SET, solution)
                slots = tuple(map(solution.slot, arguments)) or (NOTHING,)
                return (Result(slots, FactChange(fluent, is_added)),)

            goal = member(fact := Unknown(), facts)
            return unfolder.body(goal, Need.SET, [fact], finish, step) or ()

        def finish(step: Bindings) -> Body:
            gain = unfolder.number(reward, step)
            parts = changes(add, True, step), changes(delete, False, step)
            return (Result((gain,), parts=tuple(filter(None, parts))),)

        goal = structure("step", self._action(kind), add, delete, reward)
        return unfolder.body(goal, Need.SEQUENCE, [add, delete, reward], finish)

    def _before_chance(self, steps: Sequence[Body | None]) -> list[IndexedRelation]:
        """A world with chance/3 compiles if each clause starts with a fluent that no step adds."""
        if ("chance", 3) not in self.background.defined:
            return []
        results = (item for body in steps for item in every_item(body or ()))
        added = {item.tag for item in results if isinstance(item, Result)}
        fluents = []
        for clause in self.background.definition(("chance", 3)).clauses:
            goal = from_data(clause.body, {})
            while isinstance(goal, Structure) and goal.name == ",":
                goal = goal.arguments[0]
            name, arguments = name_and_arguments(goal)
            fluent = self.catalogue.fluents.get((name, len(arguments)))
            if not fluent or FactChange(fluent, True) in added:
                raise UnsupportedError(f"the world has chance, at {clause.place}")
            fluents.append(fluent)
        return fluents

    def unmet(self, wanted: str, unwanted: str) -> list[Body]:
        """For each fluent that states goals, a body whose one result is how many are unmet.

        Such a fluent's name is another predicate's, after one of the two prefixes.
        """
        known, counts = {*self.background.fluents, *self.background.defined}, []
        for asking, arity in self.background.fluents:
            for prefix in (wanted, unwanted):
                if asking.startswith(prefix) and (name := asking[len(prefix) :], arity) in known:
                    arguments = [Unknown() for _ in range(arity)]
                    absent = structure("\\+", structure(name, *arguments))
                    is_unmet = absent if prefix == wanted else structure("\\+", absent)
                    each = structure(",", structure(asking, *arguments), is_unmet)
                    goal = structure("aggregate_all", symbol("count"), each, count := Unknown())
                    unfolder = self.catalogue.unfolder()
                    counts.append(unfolder.body(goal, Need.SET, [count], _giving([count])) or ())
        return counts


def _giving(terms: Sequence[Tree]) -> Finish:
    return lambda solution: (Result(tuple(map(solution.slot, terms))),)


_worlds: WeakKeyDictionary[Theory, LiftedWorld] = WeakKeyDictionary()


def lifted_world(theory: Theory) -> LiftedWorld:
    """The theory's one `LiftedWorld`."""
    if theory not in _worlds:
        _worlds[theory] = LiftedWorld(theory)
    return _worlds[theory]
