"""Finds states near the training problems in which a list fails, to train on those too.

Some come from wandering off a plan. Others have more movers than any training problem, as large
problems do, where the movers get in each other's way. Others again give the goals' objects other
attributes, such as a passenger's destination, which brings about coincidences that are rare in
small problems.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from rrl.core.native import ffi
from rrl.logic.bias.concepts import GOAL, GOAL_NOT
from rrl.logic.engine.bitsets.objects import Ground
from rrl.planning.regression.course import Course, CourseTrial
from rrl.planning.regression.dynamics import ActionModel, body_literals
from rrl.planning.regression.mutation import Rules

CROWDED_KEPT, CROWDING_SHARE, REASSIGNING_SHARE = 30, 0.3, 0.3


class CounterexampleFinder:
    def __init__(self, course: Course, dynamics: ActionModel, rng: Random) -> None:
        self._course, self._rng, self._problems = course, rng, len(course)
        self._crowded: list[CourseTrial] = []
        """Some problems with twins, which a list has solved."""
        moves = [move for move in dynamics.moves if len(move.mover) == 1]
        self._mover_places = {move.source.name: 2 - move.place for move in moves}
        """For each kind of position, where a ground fact has its mover."""
        self._exclusive = {
            move.source.name
            for move in moves
            for own in body_literals(move)
            if move.target.arguments[move.place] in own.arguments and not dynamics.is_static(own)
        }
        """The kinds of position that a mover can only take while they are free."""
        self._attributes = _attributes(course.trials, dynamics)

    def find(self, rules: Rules, rivals: Sequence[Rules]) -> CourseTrial | None:
        """Tries one state. It has a plan, as its steps can be undone or a rival solves it."""
        course, rng = self._course, self._rng
        if self._attributes and rng.random() < REASSIGNING_SHARE:
            return self._reassigned(rules, rivals)
        if self._mover_places and rng.random() < CROWDING_SHARE:
            return self._with_twin(rules, rivals)
        trial = rng.choice(self._crowded if self._crowded and rng.random() < 0.5 else course.trials)
        if (length := course.steps_to_solve(rules, trial)) is None:
            return None
        played = rng.randint(0, length) * (rng.random() < 0.7)
        start = ffi.new(
            "int32_t[]", course.wander(rules, trial, played, rng.choice((2, 6, 20, 60)))
        )
        changed = trial._replace(fields=trial.fields | {"start": start, "start_size": len(start)})
        return changed if course.steps_to_solve(rules, changed) is None else None

    def _if_solvable(self, trial: CourseTrial, rivals: Sequence[Rules]) -> CourseTrial | None:
        solved = (self._course.steps_to_solve(rival, trial) is not None for rival in rivals)
        return trial if any(solved) else None

    def _reassigned(self, rules: Rules, rivals: Sequence[Rules]) -> CourseTrial | None:
        """Draws one attribute's values again, from those that the goals' objects are linked to."""
        course, rng = self._course, self._rng
        trial, name = course.trials[rng.randrange(self._problems)], rng.choice([*self._attributes])
        own = {fact[1] for fact in trial.facts if fact[0] == name}
        alike = self._attributes[name]
        values = sorted({f[2] for f in trial.facts if f[0] in alike and f[1] in own})
        facts = [(*f[:2], rng.choice(values)) if f[0] == name else f for f in trial.facts]
        changed = course.new_trial(facts, trial.fields["unit"])
        is_solved = course.steps_to_solve(rules, changed) is not None
        return None if is_solved else self._if_solvable(changed, rivals)

    def _with_twin(self, rules: Rules, rivals: Sequence[Rules]) -> CourseTrial | None:
        course, rng = self._course, self._rng
        problems = course.trials[self._problems // 2 : self._problems]
        trial = rng.choice(self._crowded if self._crowded and rng.random() < 0.6 else problems)
        changes = Counter(
            trial.numbering.read_facts(course.wander(rules, trial, 0, rng.randint(1, 3)))
        )
        if not (facts := self._twinned(trial.facts, [f for f, n in changes.items() if n % 2])):
            return None
        crowded = course.new_trial(facts, trial.fields["unit"])
        if course.steps_to_solve(rules, crowded) is None:
            return self._if_solvable(crowded, rivals)
        self._crowded = [*self._crowded[1 - CROWDED_KEPT :], crowded]
        return None

    def _twinned(self, facts: Sequence[Ground], changed: Sequence[Ground]) -> list[Ground] | None:
        """If just one mover has moved: the first state, with a twin of it where it has gone."""
        places, first = self._mover_places, {*facts}
        moved = {fact[0] for fact in changed}
        movers = {fact[places[fact[0]]] for fact in changed if fact[0] in places}
        if len(movers) != 1:
            return None
        [mover] = movers
        own = [
            fact for fact in facts if mover in fact[1:] and not fact[0].startswith((GOAL, GOAL_NOT))
        ]
        is_plain = all(fact[0] in places for fact in changed if mover in fact[1:])
        if not is_plain or any(fact[0] in self._exclusive - moved for fact in own):
            return None
        twin = f"twin{len(facts)}"
        later = [f for f in own if f not in changed] + [
            f for f in changed if f not in first and mover in f[1:]
        ]
        # What the mover has taken up, such as a free place, is now the twin's.
        taken = {fact for fact in changed if mover not in fact[1:]}
        twins = [
            (fact[0], *(twin if part == mover else part for part in fact[1:])) for fact in later
        ]
        return [*(fact for fact in facts if fact not in taken), *twins]


def _attributes(problems: Sequence[CourseTrial], dynamics: ActionModel) -> dict[str, set[str]]:
    """The fixed facts that give a goal's object one value, as destination(Person, Floor) does.
    Each has the predicates that link the same two types, as origin/2 does."""
    places = dynamics.types.places
    pairs = {name: own for (name, arity), own in places.items() if arity == 2}
    asked = [own for (name, _), each in places.items() if name.startswith(GOAL) for own in each[:1]]
    keys = Counter((n, *f[:2]) for n, own in enumerate(problems) for f in own.facts if len(f) == 3)
    single = {name for _, name, _ in keys} - {key[1] for key, count in keys.items() if count > 1}
    return {
        name: {other for other in single if pairs[other][0] & things and pairs[other][1] & values}
        for name, (things, values) in pairs.items()
        if name in single and (name, 2) not in dynamics.strips.changing
        if not (name.startswith((GOAL, GOAL_NOT)) or things & values)
        if any(things & own for own in asked)
    }
