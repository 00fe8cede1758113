"""Gymnasium as people use it, and rrl's worlds as its environments."""

import copy
import gc
import pickle
import re
import threading

import gymnasium
import numpy as np
import pytest
from conftest import ROOT
from gymnasium import spaces
from gymnasium.envs.classic_control import MountainCarEnv
from gymnasium.utils.env_checker import check_env

import rrl
import rrl.gym

EXAMPLES = ROOT / "examples"


class Guess(gymnasium.Env):
    """One step, in which the action that matches the sign of a number pays."""

    action_space, observation_space = spaces.Discrete(2), spaces.Box(-1, 1, (2,))

    def __init__(self, prize=1.0, log=None, **others):
        self.prize, self.log, self.others = prize, log, others

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.seen = self.np_random.uniform(-1, 1, 2).astype(np.float32)
        return self.seen, {"action_mask": None}

    def step(self, action):
        return self.seen, self.prize * (action == (self.seen[0] > self.seen[1])), True, False, {}

    def close(self):
        if self.log is not None:
            self.log.append("closed")


gymnasium.register("Guess-v0", Guess)


def oracle(state, actions):
    first, second = (float(fact.rpartition(" ")[2][:-1]) for fact in state.facts)
    return actions[first > second]


def tripled(prize=1.0):
    return gymnasium.wrappers.TransformReward(Guess(prize), lambda reward: 3 * reward)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_environment_or_a_factory_keeps_its_wrappers(jobs):
    def score(domain, **settings):
        return rrl.eval(oracle, domain=domain, settings=settings, episodes=6, jobs=jobs).mean

    assert score(tripled(2)) == score(tripled(2), max_episode_steps=5) == 6
    assert score(rrl.GymDomain(tripled), prize=5) == 15


def test_a_model_of_a_wrapped_environment_is_not_played_in_the_bare_one(tmp_path):
    env = gymnasium.wrappers.TransformReward(gymnasium.make("FrozenLake-v1"), abs)
    rrl.train(env, tmp_path / "m.pl", episodes=2)
    with pytest.raises(rrl.RrlError, match="name it with --domain"):
        rrl.load(tmp_path / "m.pl")
    assert rrl.load(tmp_path / "m.pl", domain=env).domain.name == "gym:FrozenLake-v1 as given"


def test_named_actions_are_in_the_rules_and_saved(tmp_path):
    settings = {"action_names": "Low, high"}
    rrl.train("gym:Guess-v0", tmp_path / "m.pl", settings=settings, episodes=6)
    text = rrl.show(tmp_path / "m.pl", "rules")
    assert ("high" in text or "'Low'" in text) and "act(" not in text
    assert rrl.eval(tmp_path / "m.pl", episodes=200).mean > 0.9
    with pytest.raises(rrl.RrlError, match="needs 2 different names"):
        rrl.GymDomain("Guess-v0", actions=["a", "a"])


def test_set_passes_any_argument_that_make_takes():
    given = {"anything": "[1, 2]", "render_mode": "ansi", "disable_env_checker": "true"}
    assert rrl.make_domain("gym:Guess-v0", given)._env.unwrapped.others == {
        "anything": [1, 2],
        "render_mode": "ansi",
    }
    with pytest.raises(rrl.RrlError, match="did you mean is_slippery"):
        rrl.make_domain("gym:FrozenLake-v1", {"is_slipery": False})


class Priced(Guess):
    def __init__(self, prize):
        super().__init__()
        self.prize = prize

    def step(self, action):
        observation, _, *rest = super().step(action)
        return observation, self.prize, *rest


class PassesOn(Priced):
    def __init__(self, **arguments):
        super().__init__(**arguments)


gymnasium.register("Priced-v0", Priced)
gymnasium.register("PassesOn-v0", PassesOn)


def test_a_required_argument_may_lie_behind_keywords():
    assert rrl.eval("random", domain="gym:PassesOn-v0", settings={"prize": 4}, episodes=2).mean == 4


def test_any_error_of_a_constructor_is_one_message():
    with pytest.raises(rrl.RrlError, match="cannot be made: KeyError: '5x5'"):
        rrl.make_domain("gym:FrozenLake-v1", {"map_name": "5x5"})
    with pytest.raises(rrl.RrlError, match="cannot be made: IndexError"):
        rrl.make_domain("gym:FrozenLake-v1", {"reward_schedule": "(1, 0)"})


def test_a_wrappers_time_limit_is_the_worlds():
    world = rrl.GymDomain(lambda: gymnasium.wrappers.TimeLimit(MountainCarEnv(), 20))
    result = rrl.eval("random", domain=world, episodes=3)
    assert (result.mean, result.cut_short, result.settings["max_episode_steps"]) == (-20, 3, 20)
    with pytest.raises(rrl.RrlError, match="its own limit of 20 steps"):
        rrl.make_domain(world, {"max_episode_steps": 40})


def test_a_model_is_refused_where_its_actions_have_other_names(write):
    model = write(
        "m.pl",
        """rrl_format(2).
        rrl_domain('gym:CartPole-v1', [action_names = 'left,right', max_episode_steps = 30]).
        value(1, right, 1.0) :- observation(3, N), N > 0.
        rrl_end.""",
    )
    rrl.load(model).save(model)
    assert rrl.eval(model, episodes=3).mean == 30
    refusal = "which has no right; it was made for gym:CartPole-v1 with action_names=left,right"
    for given in (model, rrl.load(model)):
        with pytest.raises(rrl.RrlError, match=refusal):
            rrl.compare("gym:CartPole-v1", "linear", baselines=given)
        with pytest.raises(rrl.RrlError, match=refusal):
            rrl.load(given, {"action_names": "l,r"})


def test_a_required_argument_is_asked_for_and_then_saved(tmp_path):
    for use in (rrl.train, rrl.check, lambda name: rrl.eval("random", domain=name)):
        with pytest.raises(rrl.RrlError, match="needs the argument prize; give it with --set"):
            use("gym:Priced-v0")
    rrl.train("gym:Priced", tmp_path / "m.pl", settings={"prize": "7"}, learner="tg", episodes=5)
    assert rrl.eval(tmp_path / "m.pl", episodes=3).mean == 7


@pytest.mark.parametrize(("learner", "inputs"), [("linear", 6), ("mlp", 4)])
def test_a_boxs_numbers_are_used_as_they_are(learner, inputs):
    agent = rrl.Agent("gym:Guess-v0", learner)
    assert len(agent.regressor.inputs()) <= inputs + 1
    model = rrl.train("gym:Guess-v0", learner=learner, episodes=3000)
    assert rrl.eval(model, episodes=300).mean > 0.9


class NoSeed(Guess):
    def reset(self):
        return np.zeros(2)


class BareReset(Guess):
    def reset(self, **keywords):
        return np.zeros(2)


class FourValues(Guess):
    def step(self, action):
        return self.seen, 0, True, {}


class NoBase:
    action_space = observation_space = spaces.Discrete(2)
    reset = step = None


@pytest.mark.parametrize("old", [NoSeed, BareReset, FourValues, NoBase])
def test_an_old_style_environment_gets_one_message(old):
    gymnasium.register(f"{old.__name__}-v0", old, max_episode_steps=5)
    for domain in (f"gym:{old.__name__}-v0", old()):
        with pytest.raises(rrl.RrlError, match="has the interface of the old package gym"):
            rrl.eval("random", domain=domain, episodes=1)


def test_what_rrl_makes_it_closes_and_what_it_cannot_copy_it_says():
    log = []
    rrl.eval("random", domain=rrl.GymDomain(lambda: Guess(log=log)), episodes=1)
    rrl.eval("random", domain=Guess(log=log), episodes=1)
    gc.collect()
    assert log == ["closed"]
    with pytest.raises(rrl.RrlError, match=r"cannot be copied .* give a function"):
        rrl.make_domain(Guess(lock=threading.Lock()), {"max_episode_steps": 3})


def test_a_graph_without_edges_has_facts():
    class Nodes(Guess):
        def reset(self, *, seed=None, options=None):
            return spaces.GraphInstance(np.array([[0.5]]), None, None), {}

    assert rrl.facts(Nodes())[0] == "observation(0, 0, 0, 0.5)."


def test_the_command_finds_a_module_in_the_current_folder(command, write):
    write("mine.py", "import gymnasium\ndef make(size='4x4'): return gymnasium.make('FrozenLake-v1', map_name=size)\n"
          "gymnasium.register('Mine-v0', lambda **keywords: make(**keywords).unwrapped)")  # fmt: skip
    for name in ("gym:mine:Mine-v0", "mine:make"):
        assert "observation(0)" in command("facts", name, "--set", "size=8x8").stdout


def rounded(facts):
    """Each fact's words and numbers, the numbers to four digits."""
    tokens = (re.findall(r"[\w.-]+", fact) for fact in facts)
    return {tuple(t if t[0].isalpha() else f"{float(t):.4g}" for t in own) for own in tokens}


WORLDS = [
    {"domain": EXAMPLES / "courier.pl", "size": 4},
    {"domain": EXAMPLES / "pddl/kiln/domain.pddl", "problems": EXAMPLES / "pddl/kiln/small"},
    {"domain": EXAMPLES / "rddl/garden.rddl", "problems": EXAMPLES / "rddl/small.rddl"},
]


@pytest.mark.filterwarnings("ignore:.*(infinity|render)")
@pytest.mark.parametrize("given", WORLDS, ids=["prolog", "pddl", "rddl"])
def test_any_world_is_an_environment_that_can_be_copied(given):
    env = gymnasium.make("rrl/World-v0", **given).unwrapped
    check_env(env)
    observation, info = env.reset(seed=1)
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    for _ in range(60):
        shown = [
            re.sub(r"N\)$", f"{number})", text)
            for text, number in zip(env.facts, observation, strict=True)
            if number
        ]
        held = [
            fact
            for fact in env.domain.facts(env._state)
            if "0" not in rounded([fact]).pop()[-1:] or fact in env.facts
        ]
        assert rounded(shown) == rounded(held) and "unlisted" not in info
        allowed = [env.actions[index][0] for index in np.flatnonzero(info["action_mask"])]
        assert sorted(allowed) == sorted(env.domain.actions(env._state))
        action = env.action_space.sample(info["action_mask"])
        observation, reward, over, cut, info = env.step(action)
        for other in copies:
            again, same_reward, *_ = other.step(action)
            assert (again == observation).all() and same_reward == reward
        if over or cut:
            break


def test_a_fact_that_random_play_never_met_is_reported(write, caplog):
    world = write(
        "w.pl",
        """fluent(at/1).  start([at(0)]).  action(up).  action(fall).
        step(up, [at(N)], [at(_)], 0) :- at(M), N is M + 1.  step(fall, [at(0)], [at(_)], 0).""",
    )
    env = rrl.gym.DomainEnv(world)
    env.reset(seed=0)
    infos = [env.step(env.actions.index(["up"]))[-1] for _ in range(40)]
    assert infos[-1]["unlisted"] == ["at(40)"] and caplog.text.count("has no place") == 1


@pytest.mark.slow
def test_the_minigrid_example_carries_over_to_a_larger_room():
    pytest.importorskip("minigrid")
    model = rrl.train(f"{EXAMPLES}/minigrid_door.py:door_key")
    assert rrl.eval(model, settings={"size": 8}, episodes=20).mean > 0.85
