"""Plans and episodes are the same on bit sets as in Prolog, and go on where C gives up."""

from itertools import islice

import numpy as np
import pytest
from conftest import ROOT

import rrl
from rrl.core.native import Purpose
from rrl.evaluation import bitsets
from rrl.evaluation.rollouts import Rollouts
from rrl.planning.lookahead import Lookahead
from rrl.planning.policies import EnumeratingPolicy, LiftedPolicy, search_policy
from rrl.planning.search_space import LOOP, SOLVED, Limits, SearchSpace

POST = ROOT / "examples" / "post"
COUNTER = """\
fluent(count/1). fluent(side/1).
start([count(0)|Sides]) :- findall(side(S), ( between(1, 50, N), atom_concat(s, N, S) ), Sides).
action(add(S)) :- side(S).
step(add(_), [count(M)], [count(N)], -1) :- count(N), M is N + 20.
done :- count(100).
"""
FIRST_MOVES = "value(1, add(s7), 1).\n"
TOWERS = {
    "on": "value(1, (move(A, floor), goal_on(C, D)), 1) :- above(A, C) ; above(A, D).\n"
    "value(2, (move(A, B), goal_on(C, D)), 2) :- A == C, B == D.\n",
    "stack": r"value(1, move(_, B), 1) :- \+ (clear(X), higher(X, B))." "\n",
    "unstack": "value(1, move(A, floor), 0.5) :- above(A, X), on(X, floor).\n",
}


def model_file(write, rules):
    return write("m.pl", f"rrl_format(1).\nrrl_domain(blocks, []).\n{rules}rrl_end.\n")


def both_policies(model):
    fast, slow = (search_policy(model.theory, model.forest, engine=e) for e in ("kernel", "prolog"))
    assert isinstance(fast, LiftedPolicy) and isinstance(slow, EnumeratingPolicy)
    return fast, slow


def plain(route):
    return route._replace(actions=list(route.actions))


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        ("value(1, drive(_, _), 1).", LOOP),
        (
            "value(1, collect(L, P), 2) :- open_at(L, _).\n"
            "value(2, leave(L, P), 3) :- goal_at(L, P).\n"
            r"value(3, drive(_, P), 1) :- carried(L), goal_at(L, P) ; at(L, P), \+ goal_at(L, P)."
            "\nvalue(4, open_gate(_), 4).",
            SOLVED,
        ),
    ],
)
def test_routes_options_and_lookahead_are_prologs(write, rules, outcome):
    helper = r"open_at(L, P) :- goal_at(L, P), \+ at(L, P)."
    model = rrl.load(model_file(write, f"{rules}\n{helper}\n"), domain=POST / "domain.pddl")
    problem = model.domain.read_problem(rrl.Source.read(POST / "small" / "p2.pddl"))
    space, (fast, slow) = SearchSpace(model.theory, problem), both_policies(model)
    assert plain(fast.route(space, Limits())) == slow.route(space, Limits())
    assert fast.route(space, Limits()).outcome == outcome
    assert plain(fast.route(space, Limits(1))) == slow.route(space, Limits(1))
    states = [0]
    for state in islice(states, 40):
        states += {step.state for step in slow.options(space, state, 99)} - {*states}
        assert fast.options(space, state, 3) == slow.options(space, state, 3)
        assert plain(fast.route(space, Limits(), state)) == slow.route(space, Limits(), state)
    routes = [Lookahead(policy, space, 20, Limits()).route() for policy in (fast, slow)]
    assert routes[0].outcome == SOLVED and plain(routes[0]) == routes[1]


def test_play_goes_on_in_prolog_when_a_number_outgrows_the_objects(write):
    model = rrl.load(model_file(write, FIRST_MOVES), domain=write("counter.pl", COUNTER))
    problem = write("p.pl", "count(0). side(s1). side(s7).")
    assert rrl.plan(model, problem).actions == ["add(s7)"] * 5
    assert rrl.eval(model, episodes=3).returns == [-5] * 3


@pytest.mark.parametrize(
    ("task", "ban", "cap"),
    [
        ("on", "", np.inf),
        ("stack", "", np.inf),
        ("unstack", "", -0.02),
        ("unstack", "forbid(move(X, _)) :- X @< e.", np.inf),
        ("on", "forbid(move(_, Y)) :- Y \\== floor.", np.inf),
    ],
)
def test_episodes_are_prologs(write, monkeypatch, task, ban, cap):
    settings = {"task": task, "blocks": 9, "max_steps": 7}
    model = rrl.load(
        model_file(write, TOWERS[task]), settings, domain="blocks", background=write("ban.pl", ban)
    )
    monkeypatch.setattr(bitsets, "MIN_ACTIONS", 0)
    fast, slow = (
        Rollouts(model.domain, model.policy(engine), 12, 1, Purpose.EVALUATION, cap=cap)
        for engine in ("kernel", "prolog")
    )
    assert bitsets.in_bitsets(fast) and not bitsets.in_bitsets(slow)
    for decisions, flags in ((5, ()), (np.inf, ("finished", "succeeded", "cut_short"))):
        assert fast.run(decisions) == slow.run(decisions)
        for name in ("returns", "steps", *flags):
            assert getattr(fast, name).tolist() == getattr(slow, name).tolist()
