"""The search that goes on where a policy fails, against brute force and an outside validator."""

import heapq
import json
import re
from itertools import count
from random import Random

import pytest
from conftest import ROOT, slow
from planning_worlds import is_valid, written

import rrl
from rrl.planning import search_space, searching

POST = ROOT / "examples" / "post"
FACTS = range(7)


def model_for(write, domain, rules=""):
    return rrl.load(
        write("m.pl", f"rrl_format(1).\nrrl_domain(d, []).\n{rules}\nrrl_end.\n"), domain=domain
    )


def random_task(rng):
    """Actions as (needed, barred, added, deleted, cost), a first state, and the goal's two sets."""

    def some(*sizes):
        facts = iter(rng.sample(FACTS, len(FACTS)))
        return [frozenset(next(facts) for _ in range(rng.choice(own))) for own in sizes]

    actions = [
        (*some((0, 1, 2), (0, 0, 1)), *some((1, 2), (0, 1, 2)), rng.randint(0, 5)) for _ in range(9)
    ]
    return actions, *some((1, 2)), *some((2, 3, 4), (0, 1))


def as_pddl(actions, first, wanted, unwanted):
    def both(true, false):
        return " ".join(
            [*(f"(f{n})" for n in sorted(true)), *(f"(not (f{n}))" for n in sorted(false))]
        )

    operators = "\n".join(
        f"(:action a{n} :precondition (and {both(*own[:2])}) "
        f":effect (and {both(*own[2:4])} (increase (total-cost) {own[4]})))"
        for n, own in enumerate(actions)
    )
    return (
        f"(define (domain d) (:predicates {both(FACTS, ())}) (:functions (total-cost))\n{operators})",
        f"(define (problem p) (:domain d) (:init {both(first, ())}) "
        f"(:goal (and {both(wanted, unwanted)})) (:metric minimize (total-cost)))",
    )


def successor(state, action):
    needed, barred, added, deleted, _ = action
    return state - deleted | added if needed <= state and not barred & state else None


def least_cost(actions, first, wanted, unwanted):
    ticks, seen = count(), set()
    waiting = [(0, next(ticks), first)]
    while waiting:
        cost, _, state = heapq.heappop(waiting)
        if wanted <= state and not unwanted & state:
            return cost
        for action in () if state in seen else actions:
            if (following := successor(state, action)) is not None:
                heapq.heappush(waiting, (cost + action[4], next(ticks), following))
        seen.add(state)
    return None


@pytest.mark.parametrize(
    ("engine", "tasks"), [("kernel", 30), ("prolog", 12), *slow(("kernel", 300), ("prolog", 60))]
)
def test_the_cheapest_plan_of_a_small_task_is_found_or_shown_not_to_exist(write, engine, tasks):
    rng, endings = Random(tasks), set()
    for _ in range(tasks):
        actions, state, wanted, unwanted = task = random_task(rng)
        domain, problem = map(write, ("d.pddl", "p.pddl"), as_pddl(*task))
        plan, best = rrl.plan(model_for(write, domain), problem, engine=engine), least_cost(*task)
        endings.add(plan.search)
        assert plan.solved == (best is not None) and (plan.solved or plan.search == "no plan")
        assert plan.search != "found" or plan.cost == best
        for action in plan.actions:
            state = successor(state, actions[int(action[1:])])
        assert plan.solved == (wanted <= state and not unwanted & state)
    assert {"found", "no plan"} <= endings


def test_many_crates_are_shoved_home_with_no_policy_to_help(write, tmp_path):
    domain, [small, large] = written(tmp_path, "yard", [10, 30])
    model = model_for(write, domain)
    assert is_valid(domain, rrl.plan(model, small))
    plan = rrl.plan(model, large)
    places = re.findall(r"\(on c(\d+)-(\d+) (k\d+)\)", large.read_text("utf-8"))
    ends = [complex(int(x), int(y)) for x, y, _ in places]
    least = sum(
        abs((d := a - b).real) + abs(d.imag) for a, b in zip(ends[:14], ends[14:], strict=True)
    )
    assert plan.solved and sum("shove" in line for line in plan.lines) <= 1.1 * least


NEARLY = r"""
value(1, collect(L, P), 2) :- goal_at(L, _), \+ goal_at(L, P).
value(2, leave(L, P), 3) :- goal_at(L, P).
value(3, drive(_, P), 1) :- carried(L), goal_at(L, P).
"""


@pytest.mark.parametrize("engine", ["kernel", "prolog"])
def test_the_policys_own_steps_are_counted(write, engine):
    model, town = model_for(write, POST / "domain.pddl", NEARLY), POST / "small" / "p7.pddl"
    alone, plan = (rrl.plan(model, town, engine=engine, policy_only=own) for own in (True, False))
    assert (alone.outcome, alone.search, plan.search) == ("loop", None, "found")
    assert is_valid(POST / "domain.pddl", plan) and not plan.solved_by_policy
    session, own = rrl.session(model, state=town), 0
    for action in plan.actions:
        own += model.best(session.state) == action
        session.query(f"step({action})")
    assert 0 < plan.own_steps == own < len(plan.actions)


def test_the_commands_give_both_figures(write, command, tmp_path):
    model_for(write, POST / "domain.pddl", NEARLY)
    problems, given = sorted((POST / "small").iterdir()), ("m.pl", "--domain", POST / "domain.pddl")
    write("best.json", json.dumps({path.name: 1000 for path in problems}))
    scoring = "eval", *given, "--problems", POST / "small", "--best-known", "best.json"
    alone = json.loads(command(*scoring, "--policy-only", "--json").stdout)["solved"]
    totals = (
        f"7 of 7 solved, for a score of 7.0; {alone} by the policy alone, for a score of {alone}.0"
    )
    assert alone < 7 and command(*scoring).stdout.endswith(f"{totals}\n")
    played = command("play", *given, "--state", problems[-1], "--out", "plan.txt")
    assert re.search(r"took a search; the policy would make \d+ of those", played.stdout)
    assert "; cost" in (tmp_path / "plan.txt").read_text("utf-8")
    stuck = command("play", *given, "--state", problems[-1], "--policy-only")
    assert stuck.returncode == 1 and "Without --policy-only" in stuck.stderr


SHEDS = """\
fluent(box/1). fluent(kept/2). fluent(home/1). fluent(idle/0).
start([box(a)]).
action(wait).
action(fetch(X)) :- box(X), \\+ kept(X, _), \\+ home(X).
step(wait, [idle], [], -1).
step(fetch(X), [home(X)], [], -1).
"""


@pytest.mark.parametrize(
    "done",
    [
        r"\+ (box(X), \+ kept(X, _), \+ home(X))",
        r"forall((box(X), \+ kept(X, _)), home(X))",
        r"\+ (box(X), ( kept(X, _) -> fail ; \+ home(X) ))",
        r"forall(box(X), ( kept(X, _) ; home(X) ))",
        r"forall(box(X), ( kept(X, _) -> true ; home(X) ))",
        r"box(X), \+ kept(X, _), !, home(X)",
    ],
)
def test_the_heuristic_asks_for_no_more_than_the_goal(write, done):
    model = model_for(write, write("sheds.pl", f"{SHEDS}done :- {done}.\n"))
    plan = rrl.plan(model, write("p.pl", "box(a). box(b). kept(a, attic).\n"))
    assert (plan.search, plan.actions) == ("found", ["fetch(b)"])


def parity(size):
    """Each action flips two lamps, so just one can never be lit; but no relaxation shows that."""
    flip = "(when (lit ?{0}) (not (lit ?{0}))) (when (not (lit ?{0})) (lit ?{0}))"
    lamps = [f"l{n}" for n in range(size)]
    return (
        "(define (domain d) (:predicates (lit ?x)) (:action flip :parameters (?x ?y) "
        f":precondition (not (= ?x ?y)) :effect (and {flip.format('x')} {flip.format('y')})))",
        f"(define (problem p) (:domain d) (:objects {' '.join(lamps)}) "
        f"(:goal (and (lit l0) {' '.join(f'(not (lit {own}))' for own in lamps[1:])})))",
    )


def test_a_search_that_cannot_end_says_which_limit_stopped_it(write, monkeypatch):
    def ending(size, **limits):
        domain, problem = map(write, ("d.pddl", "p.pddl"), parity(size))
        return rrl.plan(model_for(write, domain), problem, **limits).search

    assert ending(6) == "no plan" and ending(40, seconds=1.5) == "out of time"
    monkeypatch.setattr(searching, "MAX_SEARCH_BYTES", 2**25)
    assert ending(40) == "too large"


def test_a_policy_is_given_up_only_if_its_pace_would_not_do(write, monkeypatch):
    model = model_for(write, POST / "domain.pddl")
    space = search_space.SearchSpace(
        model.theory, model.domain.read_problem(rrl.Source.read(POST / "town.pddl"))
    )
    monkeypatch.setattr(space, "unmet_goals", lambda state: 100 - state)
    monkeypatch.setattr(search_space.time, "perf_counter", lambda: clock)
    for now, met, goes_on in ((19, 0, True), (20, 19, False), (20, 21, True), (101, 99, False)):
        clock = 0
        pace, clock = (
            search_space.PaceWatch(space, 0, search_space.Limits(deadline=100, looks=4)),
            now,
        )
        assert pace.goes_on(met.__int__) == goes_on
