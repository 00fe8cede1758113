"""Episodes that are played inside Prolog are those that the loop in Python would play."""

import logging
import os
import signal
import threading
import time
from collections import Counter

import numpy as np
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

import rrl
from rrl.core.errors import RrlError
from rrl.core.native import Purpose
from rrl.evaluation.in_prolog import prolog_player
from rrl.evaluation.rollouts import Rollouts
from rrl.logic.world import Examples

EXAMPLES = int(os.environ.get("RRL_EXAMPLES", "15"))
"""How many random worlds each property is tested on."""
HEADER = "rrl_format(1).\nrrl_domain('w.pl', []).\n"
COUNTER = "fluent(n/1). start([n(0)]). param(max_steps, 400). action(go).\n"
COUNT_UP = "step(go, [n(M)], [n(N)], 1) :- n(N), M is N + 1.\n"

# The first solutions in these clauses depend on the order of the facts.
WORLD = """fluent(p/1). fluent(q/2). fluent(r/2). param(max_steps, 12).
start(Facts) :- findall(F, ( between(0, 4, X), random_between(0, 4, Y),
                             member(F, [p(X), q(X, Y), q(Y, X), r(X, Y)]), maybe(0.8) ), Facts).
action(a(X)) :- p(X).
action(b(X, Y)) :- q(X, Y), X =< Y.
action(a(X)) :- q(X, X).
:- table linked/2.
linked(X, Y) :- q(X, Y).
linked(X, Z) :- linked(X, Y), q(Y, Z).
other(X, Y) :- ( q(Z, Y), Z \\== X -> true ; Y is (X + 1) mod 5 ).
step(a(X), {}, {}, X - Y + K * V) :- other(X, Y), ( r(K, V), V > 0 -> true ; K-V = 0-0 ).
step(b(X, Z), {}, {}, Y) :- other(Z, Y).
"""
ADDED = [
    "p(X)",
    "p(Y)",
    "q(X, Y)",
    "q(Y, X)",
    "q(Y, Y)",
    "q(0, X)",
    "q(X, 2)",
    "r(X, Y)",
    "r(Y, 0)",
]
DELETED = [*ADDED, "q(X, _)", "q(_, Y)", "p(_)", "r(X, _)", "r(_, Y)", "r(W, W)"]
ENDINGS = ["", "done :- \\+ p(_).", "lost :- linked(4, 0).", "forbid(a(X)) :- \\+ linked(X, _)."]
CHANCES = [
    "chance(0.5, [p(X)], [q(X, _)]) :- member(X, [1, 3]).",
    "chance(1 / N, [], [p(X)]) :- a(_), aggregate_all(count, p(_), N), p(X).",
    "chance(0.04, [q(X, Y)], []) :- \\+ p(0), between(0, 4, X), between(0, 4, Y).",
]
RULES = [
    "a(X), X)",
    "a(2), 1.5)",
    "a(X), Y) :- q(X, Y)",
    "b(X, _), -2) :- p(X)",
    "b(X, Y), 3) :- linked(Y, X)",
    "true, Y) :- b(_, X), q(X, Y)",
    "p(X), 0.7) :- a(Y), q(X, Y)",
    "true, N) :- after(aggregate_all(count, q(_, _), N))",
    "a(X), -4) :- after(linked(X, X))",
]


def some(items, most):
    return st.lists(st.sampled_from(items), max_size=most, unique=True)


def lists(items):
    return some(items, 3).map(lambda terms: f"[{', '.join(terms)}]")


@st.composite
def programs(draw, chances):
    changes = (draw(lists(items)) for items in (ADDED, DELETED) * 2)
    world = WORLD.format(*changes) + "\n".join([*draw(some(ENDINGS, 2)), draw(chances)])
    rules = "".join(f"value({i}, {rule}.\n" for i, rule in enumerate(draw(some(RULES, 4))))
    return world, f"{HEADER}{rules}rrl_end."


def rollouts_of(model, count, seed=0, **options):
    policy = model.policy("prolog")
    assert prolog_player(model.domain, policy)
    return Rollouts(model.domain, policy, count, seed, Purpose.EVALUATION, planned=0, **options)


def loaded(folder, world, policy):
    (folder / "w.pl").write_text(world)
    (folder / "m.pl").write_text(policy)
    return rrl.load(folder / "m.pl", domain=folder / "w.pl")


def assert_results_match(rollouts, episodes):
    for index, moves in enumerate(episodes):
        last = moves[-1].step
        assert rollouts.returns[index] == sum(move.step.reward for move in moves)
        assert rollouts.steps[index] == len(moves) and rollouts.cut_short[index] == last.truncated
        assert rollouts.succeeded[index] == (last.done and not rollouts.domain.is_lost(last.state))


def played_in_portions(rollouts, portion):
    """Plays all the episodes. Gives False if a first state has only forbidden actions."""
    try:
        while rollouts.run(portion):
            pass
    except RrlError as error:
        assert "every action is forbidden" in str(error)
        return False
    return True


@settings(max_examples=EXAMPLES)
@given(programs(st.just("")), st.integers(1, 50))
def test_the_episodes_are_pythons_if_only_the_start_is_random(tmp_path_factory, program, portion):
    rollouts = rollouts_of(loaded(tmp_path_factory.mktemp("world"), *program), 8)
    if played_in_portions(rollouts, portion):
        in_python = [[*rollouts.moves_in_python(index)] for index in range(8)]
        assert_results_match(rollouts, in_python)
        assert [*rollouts.moves(7)] == in_python[7]


@settings(max_examples=EXAMPLES)
@given(programs(st.sampled_from(CHANCES)), st.integers(1, 50))
def test_each_move_is_greedy_and_leads_to_a_listed_outcome(tmp_path_factory, program, portion):
    rollouts = rollouts_of(loaded(tmp_path_factory.mktemp("world"), *program), 6)
    if not played_in_portions(rollouts, portion):
        return
    domain, episodes = rollouts.domain, [[*rollouts.moves(index)] for index in range(6)]
    assert_results_match(rollouts, episodes)
    for state, action, step in episodes[-1]:
        assert action == rollouts.policy.act(state, None)
        example = Examples(domain.batch([state]), np.array([domain.action_index(state, action)]))
        [effect] = afterstates = domain.afterstates(example)
        assert step.reward == effect.reward and step.state in [*domain.outcomes(afterstates)[0][0]]


NUMBERED = st.tuples(st.integers(0, 5), st.integers(0, 2))
PATTERNS = st.tuples(st.integers(0, 5), st.sampled_from([0, 1, 2, "_"])) | st.sampled_from(
    [("_", 1), ("W", "W")]
)


@settings(max_examples=3 * EXAMPLES)
@given(st.lists(st.tuples(NUMBERED, PATTERNS, st.booleans()), min_size=4, max_size=12))
def test_numbers_that_change_in_place_keep_their_facts_in_order(tmp_path_factory, changes):
    facts, expected = {(key, 0) for key in range(6)}, []
    text = "fluent(t/1). fluent(r/2). action(go). done :- t(T), \\+ change(T, _, _).\n"
    text += f"start([t(0), {', '.join(f'r{fact}' for fact in facts)}]).\n"
    text += "step(go, [t(U)|Add], [t(T), Old], R) :- t(T), U is T + 1, change(T, Add, Old),\n"
    text += (
        "  findall(3 * K + V, r(K, V), Codes), foldl([C, A, B]>>(B is 2 * A + C), Codes, 0, R).\n"
    )
    for index, (new, (key, value), is_update) in enumerate(changes):
        new = (key, new[1]) if is_update and isinstance(key, int) else new
        text += f"change({index}, [r{new}], r({key}, {value})).\n"
        expected += [2**i * (3 * k + v) for i, (k, v) in enumerate(sorted(facts, reverse=True))]
        gone = {(k, v) for k, v in facts if key in (k, "_") and value in (v, "_")}
        facts = facts - gone - {(k, v) for k, v in facts if key == "W" and k == v} | {new}
    world = tmp_path_factory.mktemp("world") / "w.pl"
    world.write_text(text)
    returns = rrl.eval("random", domain=world, episodes=30, jobs=1, engine="prolog").returns
    assert returns == [sum(expected)] * 30


@pytest.mark.parametrize("reads", ["true", "n(_)", "maybe(1.0)"], ids=["table", "lazy", "listed"])
def test_many_outcomes_are_drawn_by_their_probabilities(write, reads):
    text = "fluent(n/1). start([n(0)]). param(max_steps, 2). action(go).\n"
    text += "step(go, [], [], N) :- n(N).\n"
    text += f"chance(P, [n(N)], [n(_)]) :- {reads}, between(0, 20, N), P is N / 210.\n"
    domain, rng = rrl.make_domain(write("w.pl", text)), np.random.default_rng(0)
    in_prolog = rrl.eval("random", domain=domain, episodes=3000, jobs=1, engine="prolog").returns
    start = domain.start(rng)
    in_python = [int(domain.step(start, "go", rng).state.facts[0][2:-1]) for _ in range(1000)]
    for counts in map(Counter, (in_prolog, in_python)):
        expected = np.arange(1, 21) * counts.total() / 210
        assert chisquare([counts[n] for n in range(1, 21)], expected).pvalue > 0.001


def test_neighbouring_episodes_draw_unrelated_numbers(write):
    text = "fluent(n/1). start([n(N)]) :- N is random(8). param(max_steps, 1). action(go).\n"
    world = write("w.pl", text + "step(go, [], [], 8 * N + M) :- n(N), M is random(8).")
    returns = rrl.eval("random", domain=world, episodes=4000, jobs=1, engine="prolog").returns
    draws = np.array(returns, int)
    for cells in (draws, draws[1:] // 8 * 8 + draws[:-1] // 8):
        assert chisquare(np.bincount(cells, minlength=64)).pvalue > 0.001


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        ("step(go, [n(M)], [n(N)], 1) :- n(N), N < 200, M is N + 1.", r":2: step/4 fails for go"),
        ("step(go, [n(M)], [n(N)], 1 / (200 - N)) :- n(N), M is N + 1.", ":2: .* not a number"),
        (COUNT_UP + "done :- n(200), atom_length(_, _).", ":3: done/0 went wrong"),
        (COUNT_UP + "lost :- n(200), spin.\nspin :- spin.", ":4: spin/0 went .* does not end"),
        (COUNT_UP + "action(go(_)) :- n(200).", ":3: action/1 gives go"),
        (COUNT_UP + "chance(1, [m(1)], []) :- n(200).", ":3: chance/3 uses m/1"),
        (COUNT_UP + "chance(0.01, [], []) :- n(N), N > 99, between(1, 90, _).", "up to 0.9000"),
        (COUNT_UP + "chance(0.01, [], []) :- n(N), N > 99, between(1, 110, _).", "up to 1.1000"),
    ],
)
def test_a_late_mistake_of_the_world_names_its_clause(write, clauses, message):
    with pytest.raises(RrlError, match=message):
        rrl.eval("random", domain=write("w.pl", COUNTER + clauses), episodes=1, engine="prolog")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("_ is 1 / (200 - N)", "m.pl:3: the test .* went wrong"),
        ("N > 99, _ is 9 ** (N ** 9)", "digits"),
    ],
)
def test_a_late_mistake_of_a_rule_is_named(tmp_path, body, message):
    model = loaded(
        tmp_path, COUNTER + COUNT_UP, f"{HEADER}value(1, go, 1) :- n(N), {body}.\nrrl_end."
    )
    with pytest.raises(RrlError, match=message):
        rrl.eval(model, episodes=1, engine="prolog")


@pytest.mark.parametrize("clause", ["lost :- n(3).", "chance(1, [], [n(_)]).", "plus(_, _, 399)."])
def test_a_model_cannot_change_the_worlds_dynamics(tmp_path, clause):
    world = COUNTER + "step(go, [n(M)], [n(N)], N) :- n(N), plus(N, 1, M)."
    model = loaded(tmp_path, world, f"{HEADER}{clause}\nvalue(1, go, 1).\nrrl_end.")
    assert rrl.eval(model, episodes=1).mean == sum(range(400))


def test_a_saved_model_plays_inside_prolog(tmp_path):
    world = (ROOT / "examples" / "locks.pl").read_text()
    loaded(tmp_path, world, f"{HEADER}value(1, pick(D), 1) :- worn(D).\nrrl_end.").save(
        tmp_path / "s.pl"
    )
    for domain in (None, tmp_path / "w.pl"):
        assert not rollouts_of(rrl.load(tmp_path / "s.pl", domain=domain), 2).run()


def test_bans_hold_for_random_play_and_a_dead_end_is_lost(write, caplog):
    text = "action(back).\nstep(back, [], [], -9).\nforbid(back).\nforbid(go) :- n(100)."
    with caplog.at_level(logging.WARNING):
        result = rrl.eval("random", domain=write("w.pl", COUNTER + COUNT_UP + text), episodes=2)
    assert result.returns == [100, 100] and not result.cut_short
    assert "every action is forbidden in the state n(100)" in caplog.text


def test_rollouts_can_be_interleaved_capped_and_shared_out():
    model = rrl.load("random", domain=ROOT / "examples" / "pumps.pl")
    whole, first, second = (rollouts_of(model, n, first=i) for n, i in ((6, 0), (2, 0), (4, 2)))
    whole.run()
    while first.run(7) | second.run(11):
        pass
    assert [*first.returns, *second.returns] == [*whole.returns]
    assert sum(move.step.reward for move in whole.moves(3)) == whole.returns[3]
    capped = rollouts_of(model, 6, cap=20)
    capped.run()
    assert not capped.finished.any() and (capped.returns >= 20).all() and capped.returns.max() < 26


def test_a_deadline_and_ctrl_c_stop_a_long_episode(write):
    world = write("w.pl", COUNTER + COUNT_UP)
    rollouts = rollouts_of(rrl.load("random", {"max_steps": 10**9}, domain=world), 1)
    assert rollouts.run(deadline=time.perf_counter() + 0.1) and rollouts.steps[0] > 0
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        rollouts.run()


@pytest.mark.parametrize(
    ("table", "times"), [("wanted(3) :- counted.", 1), ("wanted(3) :- counted, take(3).", 5)]
)
def test_a_tabled_answer_serves_all_of_a_states_actions_unless_it_reads_them(write, table, times):
    world = write(
        "w.pl",
        f"""fluent(over/0). start([]). done :- over. action(take(N)) :- between(1, 5, N).
        step(take(N), [over], [], N). counted :- flag(tabled_runs, N, N + 1).
        runs(N) :- flag(tabled_runs, N, 0). is_wanted :- wanted(N), take(N).
        :- table wanted/1.
        {table}""",
    )
    model = rrl.load(
        write("m.pl", f"{HEADER}value(1, true, 1.0) :- is_wanted.\nrrl_end.\n"), domain=world
    )
    session = rrl.session("random", domain=world)  # The counter is shared by all theories.
    session.query("runs(_)")
    [move] = Rollouts(model.domain, model.policy("prolog"), 1, 0, Purpose.EVALUATION).moves(0)
    assert (move.action, session.query("runs(N)")) == ("take(3)", [{"N": times}])
