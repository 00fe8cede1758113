"""The schedule of the search for a decision list: many climbers, of which ever fewer go on."""

import math
from random import Random
from typing import NamedTuple

from rrl.planning.regression.climbing import CANDIDATE_WORK, CLEAR_GAIN, Climber
from rrl.planning.regression.counterexamples import CounterexampleFinder
from rrl.planning.regression.language import ListLanguage
from rrl.planning.regression.mutation import Rules

TURN_WORK = 20_000_000
"""What a climber may spend at a time, which takes about a tenth of a second."""
MAX_COURSE_WORK = 3 * TURN_WORK
COUNTEREXAMPLES_A_TURN, MAX_COUNTEREXAMPLES = 2, 200
HOPELESS = 0.2
"""After the first heat, a climber that is so far behind starts again from the leader's list."""
FEW_FAILURES = 0.04
"""A list that fails a greater share of its trials has enough to learn from."""


class Heat(NamedTuple):
    """A stage of the contest. It ends at a share of the budget; or, if its leader solves every
    trial, once all its climbers are idle or the leader is stale.
    """

    climbers: int
    trials: int
    """The least number of trials, which copies of the larger problems make up."""
    copies: int
    """How many copies of each problem of the larger half it adds. The others get at most one."""
    slack: float
    """How much worse a list may score, on average, and still be taken."""
    patience: int
    """A climber is idle once so many candidates in a row have brought no clear gain."""
    stale_turns: int
    """The leader is stale after so many turns with no clear gain, and at least half the heat's."""
    end: float


HEATS = (
    Heat(8, 16, 0, 0.001, 6000, 80, 0.45),
    Heat(3, 100, 2, 0.0005, 12_000, 50, 0.85),
    Heat(1, 200, 3, 0, 15_000, 30, 1),
)


class Contest:
    def __init__(self, language: ListLanguage, problems: int, max_rules: int, rng: Random) -> None:
        self._language, self._course, self._rng = language, language.course, rng
        self._problems, self._max_rules = problems, max_rules
        self._finder = CounterexampleFinder(self._course, language.dynamics, rng)
        self._heat, self._counterexamples = -1, 0
        self._turns, self._record_turn, self._record = 0, 0, math.inf
        self._climbers: list[Climber] = []
        self._donors: list[Rules] = [[]]
        """The first heat is for variety, so until it ends no climber learns from another."""
        self._next_heat()
        self._climbers = [self._new_climber() for _ in range(HEATS[0].climbers)]
        self._tried = 0

    def _new_climber(self) -> Climber:
        return Climber(self._course, self._language.mutator, self._rng, self._max_rules)

    @property
    def work(self) -> int:
        return self._course.work + CANDIDATE_WORK * self._tried

    @property
    def is_over(self) -> bool:
        return self._heat == len(HEATS)

    @property
    def leader(self) -> Climber:
        return min(self._climbers, key=lambda climber: climber.score)

    def take_turn(self, share_spent: float) -> None:
        heat = HEATS[self._heat]
        busy = [climber for climber in self._climbers if climber.idle < heat.patience]
        if (leader := self.leader).score < self._record - CLEAR_GAIN:
            self._record, self._record_turn = leader.score, self._turns
        is_stale = self._turns - self._record_turn > max(heat.stale_turns, self._record_turn)
        if share_spent >= heat.end or ((is_stale or not busy) and not leader.failures):
            self._next_heat()
            return
        if not busy:
            busy = self._second_wind()
        self._turns += 1
        climber = busy[self._turns % len(busy)]
        self._course.forget_rules()
        if self._heat and climber.score > leader.score + HOPELESS:
            climber.rules = leader.rules
            climber.replay()
        donor = self._rng.choice(self._donors)
        tried = climber.tried
        climber.climb(TURN_WORK, heat.slack, donor)
        self._tried += climber.tried - tried
        if self._heat:
            self._seek_counterexamples(climber)

    def _second_wind(self) -> list[Climber]:
        """While even the leader fails, all try again. In the first heat half of them start anew."""
        self._climbers.sort(key=lambda climber: climber.score)
        if not self._heat:
            kept = len(self._climbers) // 2
            self._climbers[kept:] = [self._new_climber() for _ in self._climbers[kept:]]
        for climber in self._climbers:
            climber.idle = 0
        return self._climbers

    def _next_heat(self) -> None:
        self._heat, self._turns, self._record_turn, self._record = self._heat + 1, 0, 0, math.inf
        if self.is_over:
            return
        heat = HEATS[self._heat]
        self._add_copies(heat)
        for climber in self._climbers:
            climber.replay()
            climber.idle = 0
        for climber in self._climbers:
            self._seek_counterexamples(climber)
        self._climbers.sort(key=lambda climber: climber.score)
        if self._heat == 1:
            self._donors = [climber.rules for climber in self._climbers]
        del self._climbers[heat.climbers :]

    def _add_copies(self, heat: Heat) -> None:
        """Adds fewer if the problems are so large that playing them all would take too long."""
        course, every = self._course, [*range(self._problems)]
        copies = every + every[len(every) // 2 :] * (heat.copies - 1) if heat.copies else []
        while len(course) + len(copies) < heat.trials:
            copies += every
        if self._climbers:
            before = course.work
            course.play(self.leader.rules)
            affordable = len(course) * MAX_COURSE_WORK // (1 + course.work - before) - len(course)
            copies = (
                self._rng.sample(copies, max(0, affordable)) if affordable < len(copies) else copies
            )
        course.add_copies(copies)

    def _seek_counterexamples(self, climber: Climber) -> None:
        course, found = self._course, 0
        end = course.work + TURN_WORK // 5
        rivals = [*self._donors, *(own.rules for own in self._climbers if own is not climber)]
        while (
            course.work < end
            and found < COUNTEREXAMPLES_A_TURN
            and self._counterexamples + found < MAX_COUNTEREXAMPLES
            and climber.failures <= FEW_FAILURES * len(course)
        ):
            if trial := self._finder.find(climber.rules, rivals):
                course.add([trial])
                found += 1
        self._counterexamples += found
        for own in self._climbers if found else ():
            own.replay()
            own.idle, self._record = 0, math.inf
