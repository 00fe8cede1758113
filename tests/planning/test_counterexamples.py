"""The states that training adds are ones that the world could be in, and that the list fails."""

from random import Random

from planning_worlds import problem

import rrl
from rrl.domains.prolog.problems import with_problems
from rrl.logic.engine.bitsets.objects import FirstState
from rrl.planning.regression.climbing import Climber
from rrl.planning.regression.counterexamples import CounterexampleFinder
from rrl.planning.regression.language import ListLanguage

AISLE = """(define (domain aisle)
(:predicates (at ?r ?c) (free ?c) (by ?a ?b) (swept ?c) (mode ?r ?m) (other ?m ?n))
(:action go :parameters (?r ?a ?b) :precondition (and (at ?r ?a) (by ?a ?b) (free ?b))
  :effect (and (at ?r ?b) (free ?a) (not (at ?r ?a)) (not (free ?b))))
(:action switch :parameters (?r ?m ?n) :precondition (and (mode ?r ?m) (other ?m ?n))
  :effect (and (mode ?r ?n) (not (mode ?r ?m))))
(:action sweep :parameters (?r ?c) :precondition (at ?r ?c) :effect (swept ?c)))
"""
CELLS = [f"c{n}" for n in range(7)]


def test_a_twin_takes_a_free_place_and_has_one_of_each_position(write, monkeypatch):
    first = ["(at r c0) (mode r wet) (other wet dry) (other dry wet)"]
    first += [f"(by c{n} c{n + 1}) (by c{n + 1} c{n}) (free c{n + 1})" for n in range(6)]
    path = write("p.pddl", problem("aisle", f"r wet dry {' '.join(CELLS)}", first, ["(swept c6)"]))
    world, rng = with_problems(rrl.make_domain(write("d.pddl", AISLE)), path), Random(0)
    theory = rrl.load("random", domain=world).theory
    language = ListLanguage(theory, [FirstState(world.problems[0].facts)], rng)
    course, made = language.course, []
    climber = Climber(course, language.mutator, rng, 5)
    climber.climb(5_000_000, 0, [])
    assert not climber.failures

    new_trial = course.new_trial
    monkeypatch.setattr(course, "new_trial", lambda *own: made.append(own[0]) or new_trial(*own))
    finder = CounterexampleFinder(course, language.dynamics, rng)
    for _ in range(600):
        if trial := finder.find(climber.rules, []):
            assert course.steps_to_solve(climber.rules, trial) is None
    crowds = set()
    for facts in made:
        at, free, modes = ([f[1:] for f in facts if f[0] == own] for own in ("at", "free", "mode"))
        assert sorted(fact[-1] for fact in at + free) == CELLS
        assert sorted(robot for robot, _ in modes) == sorted({robot for robot, _ in at})
        crowds.add(len(at))
    assert {2, 3} <= crowds


LIFT = """(define (domain lift) (:requirements :typing) (:types person floor)
(:predicates (waits ?p - person ?f - floor) (wants ?p - person ?f - floor) (above ?a ?b - floor)
  (home ?p - person))
(:action ride :parameters (?p - person ?a ?b - floor) :precondition (and (waits ?p ?a) (wants ?p ?b))
  :effect (and (home ?p) (not (waits ?p ?a)))))
"""


def test_only_a_fixed_attribute_of_a_goals_object_is_drawn_again(write, monkeypatch):
    first = ["(waits p f1) (waits q f3) (wants p f3) (wants q f2) (above f1 f2) (above f2 f3)"]
    text = problem("lift", "p q - person f1 f2 f3 - floor", first, ["(home p) (home q)"])
    world = with_problems(rrl.make_domain(write("d.pddl", LIFT)), write("p.pddl", text))
    state, made = FirstState(world.problems[0].facts), []
    language = ListLanguage(rrl.load("random", domain=world).theory, [state], Random(0))
    course, new_trial = language.course, language.course.new_trial
    monkeypatch.setattr(course, "new_trial", lambda *own: made.append(own[0]) or new_trial(*own))
    finder = CounterexampleFinder(course, language.dynamics, Random(0))
    # The empty list fails every problem, but with no rival nothing shows that one has a plan.
    assert not any(finder.find([], []) for _ in range(300))
    assert {fact[0] for facts in made for fact in {*facts} ^ {*state.facts}} == {"wants"}
    assert len({frozenset(facts) for facts in made}) == 3 * 3
