"""The contract that every regressor keeps. A new line in the registry is tested here by itself."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT
from resuming import assert_resumes

import rrl
from rrl.domains.survey import sample
from rrl.logic.world import every_action
from rrl.regressors import LEARNERS, regressor_class

# Fruit is ripe or rotten, and one piece is eaten.
WORLD = """
fluent(ripe/1).  fluent(rotten/1).  fluent(eaten/0).  fluent(sick/0).
start([ripe(A), rotten(B), rotten(C)]) :- random_permutation([a, b, c], [A, B, C]).
action(eat(X)) :- member(X, [a, b, c]).
step(eat(X), [eaten], [], 1) :- ripe(X).
step(eat(X), [sick], [], -1) :- rotten(X).
done :- eaten.
lost :- sick.
scope(eat(_)).
rmode(ripe(+_)).
"""
STATE = "rotten(a). ripe(b). rotten(c).\n"
EPISODES = 300
ROUNDS = {"cem": 4, "lpi": 6, "lspi": 6, "rules": 8, "list": 1}
SMALL_ROUNDS = {
    "forest": {"batch": 20, "candidates": 20},
    "cem": {"population": 20, "games": 5, "elite": 0.2},
    **{name: {"walkers": 10, "steps": 5} for name in ("lpi", "lspi")},
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    path = tmp_path_factory.mktemp("contract") / "fruit.pl"
    path.write_text(WORLD, encoding="utf-8")
    return rrl.make_domain(path)


# Those that give actions their numbers need other worlds; test_continuous.py has their contract.
@pytest.fixture(params=[name for name in LEARNERS if not regressor_class(name).gives_numbers])
def learner(request):
    return request.param


def options_for(learner):
    return {"check_every": 10**6, "check_episodes": 5, **SMALL_ROUNDS.get(learner, {})}


def agent_after(world, learner, episodes):
    agent = rrl.Agent(world, learner, options=options_for(learner), seed=3)
    for _ in range(min(episodes, ROUNDS.get(learner, episodes))):
        list(agent.practise())
    return agent


@cache
def trained(world, learner):
    agent = agent_after(world, learner, EPISODES)
    agent.model().save(path := Path(world.source.name).with_name(f"{learner}.pl"))
    return agent, path


def test_it_learns(world, learner):
    assert rrl.eval(trained(world, learner)[1], episodes=20).mean == 1


def test_it_has_finite_values_before_it_has_learned(world, learner, tmp_path):
    agent = agent_after(world, learner, 0)
    examples, _ = every_action(agent.domain, agent.domain.batch([sample(agent.domain)[0].state]))
    assert np.isfinite(agent.regressor.values(examples)).all()
    agent.model().save(tmp_path / "m.pl")
    found = rrl.explain(tmp_path / "m.pl", STATE)
    assert found.value == pytest.approx(sum(reason.value for reason in found.reasons))


def test_a_value_does_not_depend_on_its_batch(world, learner):
    agent, _ = trained(world, learner)
    states = agent.domain.batch([move.state for move in sample(agent.domain)[:6]])
    examples, _ = every_action(agent.domain, states)
    values, order = agent.regressor.values(examples), np.random.default_rng(0).permutation(18)
    assert agent.regressor.values(examples.take(order)) == pytest.approx(values[order], abs=1e-6)
    assert agent.regressor.values(examples.take([4])) == pytest.approx(values[[4]], abs=1e-6)
    assert agent.regressor.values(examples.take(slice(0))).shape == (0,)
    assert agent.regressor.best(states)[1][:, 0] == pytest.approx(
        values.reshape(6, 3).max(axis=1), abs=2e-4
    )


def test_its_file_has_its_values_and_a_seed_gives_the_same_bytes(world, learner, tmp_path):
    _, path = trained(world, learner)
    again = agent_after(world, learner, EPISODES).model()
    assert rrl.load(path).values(STATE) == again.values(STATE)
    for name, model in (("again", again), ("loaded", rrl.load(path))):
        model.save(tmp_path / f"{name}.pl")
        for own in path.parent.glob(f"{learner}.*"):
            assert (tmp_path / f"{name}{own.suffix}").read_bytes() == own.read_bytes()


def test_it_resumes_to_the_same_bytes(world, learner, tmp_path):
    if learner == "list":
        pytest.skip("its short training always starts again")
    episodes = ROUNDS.get(learner, 30)
    given = {"learner": learner, "options": options_for(learner), "episodes": episodes}
    # In so easy a world, policy gradient ends long before its budget.
    stop_at = 2 if learner == "rules" else episodes // 2
    assert_resumes(tmp_path, world, stop_at=stop_at, **given)


def test_it_answers_questions(world, learner):
    talk = rrl.session(trained(world, learner)[1], state=STATE)
    assert {row["A"]: row["V"] for row in talk.query("q(A, V)")} == talk.model.values(STATE)
    assert talk.query("best(A)") == [{"A": "eat(b)"}]
    [row] = talk.query(
        "best(_A), q(_A, V), why(_A, _Rs), aggregate_all(sum(_X), member(reason(_, _X, _), _Rs), Sum),"
        "forall(member(reason(_Id, _, _), _Rs), sentence(_Id, _))"
    )
    assert row["Sum"] == pytest.approx(row["V"], abs=1e-5)


def test_its_reasons_add_up_and_are_shown(world, learner, tmp_path):
    _, path = trained(world, learner)
    found = rrl.explain(path, STATE)
    gap, differences = found.value - found.against.value, found.against.differences
    assert gap > 0
    assert sum(reason.value for reason in differences) == pytest.approx(gap, abs=1e-5)
    named = f"{differences[0].kind.capitalize()} {differences[0].rule}:"
    assert named in str(found)
    words = differences[0].sentence.split()
    assert " ".join(words) in " ".join(rrl.show(path, "sentences").split())
    assert words[0] in rrl.report(path, tmp_path / "r.html", steps=1).read_text(encoding="utf-8")


def test_it_is_listed_with_help(learner):
    [entry] = rrl.list(learner)["learners"]
    assert entry["about"] and all(setting["help"] for setting in entry["settings"])


def test_a_class_of_the_users_own_is_a_learner(world):
    own = f"{ROOT / 'examples' / 'own_learner.py'}:ByName"
    assert rrl.train(world, learner=own, episodes=20).size == "1 name"
    with pytest.raises(rrl.RrlError, match=r"is not an rrl\.Regressor"):
        rrl.Agent(world, "collections:Counter")
