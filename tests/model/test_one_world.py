"""The world that the user names is the one played, by every process and by plain swipl."""

import json
import math
import pickle
import subprocess
from dataclasses import dataclass
from functools import cached_property

import gymnasium
import numpy as np
import pytest
from conftest import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

import rrl
from rrl.domains.builtin.maze import Maze
from rrl.domains.builtin.tetris import Tetris
from rrl.domains.prolog.problems import with_problems
from rrl.logic.swipl.prolog import atom

MEAL = """fluent(ate/1).  start([]).  food(apple).  food(berry).  tasty({}).
action(eat(F)) :- food(F).
step(eat(F), [ate(F)], [], R) :- ( tasty(F) -> R = 1 ; R = -1 ).
done :- ate(_).  rmode(tasty(+_)).
"""
SPOTS = """param(size, {}).  fluent(at/1).  start([at(0)]).  done :- \\+ at(0).
far_end(X) :- param(size, X).
action(go(X)) :- param(size, N), between(1, N, X).
step(go(X), [at(X)], [at(0)], R) :- ( far_end(X) -> R = X ; R = 0 ).
rmode(far_end(+_)).
"""
CORRIDOR = """param(scale, 1.0).  param(max_steps, 30).  fluent(at/1).  start([at(0)]).
action(left).  action(right).  done :- at(4).
step(left, [at(Y)], [at(X)], R) :- at(X), Y is max(0, X - 1), param(scale, S), R is -3 * S.
step(right, [at(Y)], [at(X)], R) :- at(X), Y is X + 1, param(scale, S), R is -S.
"""


def first_action(model, **options):
    return next(rrl.play(model, **options))["action"]


def in_swipl(folder, model, facts, goal="best(A), print(A), nl"):
    model.save(folder / "M.pl")
    (folder / "S.pl").write_text("\n".join(facts), encoding="utf-8")
    line = ["swipl", "-g", goal, "-t", "halt", "M.pl", "S.pl"]
    result = subprocess.run(line, cwd=folder, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.strip()


# The named world


def test_an_edited_world_beats_the_models_copy_of_it(write, tmp_path, caplog):
    model = tmp_path / "m.pl"
    rrl.train(write("w.pl", MEAL.format("apple") + "forbid(eat(cake))."), model, episodes=30)
    edited = write("w.pl", MEAL.format("berry").replace("berry", "cake"))
    assert first_action(model) == "eat(apple)"
    assert first_action(model, domain=edited) == "eat(cake)"
    assert "the world's own tasty/1 replaces the model's" in caplog.text
    assert first_action(rrl.train(edited, prior=model, episodes=30)) == "eat(cake)"


class Meal(rrl.Domain):
    @dataclass(frozen=True)
    class Settings:
        tasty: str = rrl.setting("apple", "what is")

    def __init__(self, settings=None, prize=1.0):
        super().__init__(settings)
        self.prize = prize

    def start(self, rng):
        return 0

    def actions(self, state):
        return [] if state else ["eat(apple)", "eat(berry)"]

    def facts(self, state):
        return [f"eaten({state})"]

    def step(self, state, action, rng):
        return rrl.Step(1, self.prize * (self.settings.tasty in action), True)

    def background(self):
        text = f"tasty({self.settings.tasty}).  good(X) :- tasty(X).  rmode(good(+_))."
        return [rrl.Source("the meal", text)]


def test_what_a_background_replaced_in_training_stays_replaced(write, tmp_path):
    own = write("own.pl", "good(X) :- \\+ tasty(X).")
    rrl.train(Meal(), tmp_path / "m.pl", background=own, episodes=30)
    assert rrl.eval(tmp_path / "m.pl", domain=Meal()).mean == 1


def test_a_model_cannot_say_when_its_world_is_done(write):
    text = "rrl_format(2). rrl_domain(blocks, []). rrl_replaces([done/0]). done. rrl_end."
    assert rrl.plan(write("m.pl", text), write("p.pl", "on(a, b). on(b, floor).")).actions == [
        "move(a, floor)"
    ]


def test_only_given_settings_are_saved_and_only_for_their_world(write, tmp_path, command):
    world = write("w.pl", SPOTS.format(3))
    rrl.train(world, tmp_path / "plain.pl", episodes=30)
    rrl.train(world, tmp_path / "three.pl", settings={"size": 3}, episodes=30)
    assert "rrl_domain('w.pl', [])." in (tmp_path / "plain.pl").read_text("utf-8")
    edited, other = write("w.pl", SPOTS.format(5)), write("v.pl", SPOTS.format(7))
    assert rrl.eval(tmp_path / "plain.pl", domain=edited).mean == 5
    assert rrl.eval(tmp_path / "three.pl", domain=edited).mean == 3
    result = command("eval", "three.pl", "--domain", other)
    assert result.stdout.splitlines()[1] == "in v.pl, with max_steps=1000, size=7"
    assert "saved with size=3" in result.stderr
    found = json.loads(command("eval", "three.pl", "--json").stdout)
    assert (found["domain"], found["settings"]["size"]) == ("w.pl", 3)


def test_a_format_1_model_does_not_impose_the_defaults_that_it_saved(write):
    text = (ROOT / "examples" / "locks.pl").read_text("utf-8").replace("(doors, 3)", "(doors, 6)")
    saved = ROOT / "tests" / "saved" / "format-1" / "carried.pl"
    assert rrl.load(saved, domain=write("locks.pl", text)).domain.settings.doors == 6


def test_a_python_domain_keeps_its_arguments_when_a_setting_changes():
    domain = Meal(prize=7.0)
    domain.max_steps = 5
    changed = rrl.make_domain(domain, {"tasty": "berry"})
    assert (changed.prize, changed.max_steps, changed.settings.tasty) == (7.0, 5, "berry")


def test_nothing_that_follows_from_the_old_settings_is_kept():
    class Lazy(Meal):
        @cached_property
        def best(self):
            return self.settings.tasty

    used = Lazy()
    used.seen = used.best
    changed = rrl.make_domain(used, {"tasty": "berry"})
    assert changed.best == "berry" and not hasattr(changed, "seen")


def test_a_domain_may_be_a_frozen_dataclass():
    @dataclass(frozen=True)
    class Frozen(Meal):
        prize: float = 2.0

    assert rrl.eval(rrl.train(Frozen(), episodes=20), jobs=1).mean == 2


def test_a_predicate_that_the_edited_world_leaves_empty_is_empty(write, tmp_path):
    rrl.train(write("w.pl", MEAL.format("berry")), tmp_path / "m.pl", episodes=30)
    edited = write("w.pl", MEAL.replace("tasty({}).", ":- dynamic tasty/1."))
    assert rrl.query(tmp_path / "m.pl", "tasty(X)", domain=edited) == []


@pytest.mark.parametrize("name", ["width", "height"])
def test_a_state_may_not_undo_a_setting(name):
    board, asked = "#....\n" * 7, {name: 6}
    for use in (rrl.eval, rrl.explain):
        with pytest.raises(rrl.RrlError, match=f"has {name} [57], but --set asks for 6"):
            use("bcts", state=board, settings=asked)
    for use in (rrl.facts, rrl.train):
        with pytest.raises(rrl.RrlError, match="but --set asks for 6"):
            use("tetris", state=board, settings=asked)


# Gymnasium


class Prize(gymnasium.Env):
    """It pays at its last step if the action is the place of its reading among the `readings`."""

    action_space = gymnasium.spaces.Discrete(2)
    observation_space = gymnasium.spaces.Box(-np.inf, np.inf, (1,), np.float64)

    def __init__(self, prize=1.0, length=1, readings=(0.0,)):
        self.prize, self.length, self.readings = prize, length, readings

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps, self.right = 0, int(self.np_random.integers(len(self.readings)))
        return np.array([self.readings[self.right]]), {}

    def step(self, action):
        self.steps += 1
        over = self.steps == self.length
        reward = self.prize * (over and action == self.right)
        return np.array([self.readings[self.right]]), reward, over, False, {}


def registered(name, entry_point=Prize, **arguments):
    gymnasium.registry.pop(f"{name}-v0", None)
    gymnasium.register(f"{name}-v0", entry_point, kwargs=arguments)
    return f"gym:{name}-v0"


def test_a_factorys_arguments_stand_in_every_process(tmp_path):
    rich = registered("Rich", lambda **given: Prize(**{"prize": 10.0, **given}))
    rrl.train(rich, tmp_path / "m.pl", settings={"length": 2}, episodes=40)
    assert [rrl.eval(tmp_path / "m.pl", jobs=jobs).mean for jobs in (1, 2)] == [10, 10]
    assert rrl.eval(tmp_path / "m.pl", domain=registered("Poor", prize=2.0)).mean == 2


def test_a_format_1_model_leaves_an_environment_its_defaults(write):
    rich = registered("Old", lambda name="map.txt", **given: Prize(**{"prize": 10.0, **given}))
    text = f"rrl_format(1). rrl_domain('{rich}', [name = 'map.txt', prize = 1.0]). rrl_end."
    assert rrl.eval(write("m.pl", text), episodes=1).mean == 10


def test_an_environment_is_cut_short_only_late_and_never_in_silence(write):
    first = write("m.pl", "rrl_format(2). rrl_domain(w, []). rrl_end.")
    result = rrl.eval(first, domain=registered("Long", length=1500), episodes=1)
    assert (result.mean, result.steps, result.cut_short) == (1, 1500, 0)
    cut = rrl.eval(first, domain="gym:Long-v0", settings={"max_episode_steps": 9}, episodes=2)
    assert (cut.mean, cut.steps, cut.cut_short) == (0, 18, 2)


@pytest.mark.parametrize(
    "readings",
    [(1e6, 1e6 + 1), (0.1, 0.1 + 1e-12), (1e-30, 2e-30), (-math.inf, math.inf), (1.0, math.nan)],
)
@pytest.mark.filterwarnings("ignore:.*not within the observation space")
def test_observations_that_differ_can_be_told_apart(tmp_path, readings):
    rrl.train(registered("Near", readings=readings), tmp_path / "m.pl", episodes=100)
    assert rrl.eval(tmp_path / "m.pl").mean == 1


# Workers and pickles


class CostlyMaze(Maze):
    def step(self, state, action, rng):
        return super().step(state, action, rng)._replace(reward=-10.0)


class RichTetris(Tetris):
    def step(self, state, action, rng):
        return super().step(state, action, rng)._replace(reward=1.0)


def test_a_subclass_is_played_as_it_is_written(tmp_path):
    maze = rrl.make_domain(CostlyMaze(), {"map": "S.G"})
    tetris = rrl.make_domain(RichTetris(), {"height": 5})
    for player, domain, pay in (("random", maze, -10), ("bcts", tetris, 1)):
        one, two = (rrl.eval(player, domain=domain, episodes=6, jobs=jobs) for jobs in (1, 2))
        assert one.returns == two.returns and one.reward == pay * one.steps
    rrl.train(maze, tmp_path / "m.pl", episodes=5)
    with pytest.raises(rrl.RrlError, match="CostlyMaze, is not built in"):
        rrl.load(tmp_path / "m.pl")
    with pytest.raises(rrl.RrlError, match="risk update needs"):
        rrl.train(tetris)


def test_workers_start_from_the_same_problems(write):
    world = with_problems(rrl.make_domain("blocks"), write("p.pl", "on(a, b). on(b, floor)."))
    assert {*rrl.eval("random", domain=world, episodes=4, jobs=2).returns} == {0.98}


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests" / "saved" / "format-1").glob("*.pl")), ids=lambda path: path.stem
)
def test_a_model_pickles_after_it_has_been_used(path):
    state = json.loads(path.with_name("expected.json").read_text("utf-8"))[path.stem]["state"]
    model = rrl.load(path)
    values = model.values(state)
    assert pickle.loads(pickle.dumps(model)).values(state) == values


@pytest.mark.parametrize(
    ("player", "domain", "given"),
    [
        ("random", "tetris", {"actions": "keys", "height": 4}),
        ("random", "gym:FrozenLake-v1", {"is_slippery": False}),
        ("random", "backgammon", {}),
        ("lqr", "helicopter", {}),
        ("demonstrator", "hockey", {}),
    ],
)
def test_a_pickled_player_plays_the_same(player, domain, given):
    model = rrl.load(player, given, domain=domain)
    steps = [*rrl.play(model, steps=5)]
    assert [*rrl.play(pickle.loads(pickle.dumps(model)), steps=5)] == steps


class Rare(Meal):
    def start(self, rng):
        return -45

    def actions(self, state):
        return ["on"] if state < 0 else super().actions(state)

    def facts(self, state):
        return ["laid(table)"] * (state == 0) + [f"time({state})"]

    def step(self, state, action, rng):
        return rrl.Step(state + 1, float(action == "eat(berry)"), state == 0)


def test_a_fact_that_a_survey_misses_is_still_one(write, tmp_path):
    assert ("laid", 1) not in Rare().fluents
    rrl.train(Rare(), bias=write("b.pl", "rmode(laid(-_))."), episodes=2)
    assert rrl.eval(rrl.train(Rare(), tmp_path / "m.pl", learner="table", episodes=10)).mean == 1
    assert rrl.eval(tmp_path / "m.pl", domain=Rare(), episodes=1).mean == 1
    with pytest.raises(rrl.RrlError, match="unknown predicate tiem/1"):
        rrl.train(Rare(), bias=write("b.pl", "rmode(tiem(-_))."), episodes=2)


# Plain swipl


def world_with_fact(name, arity):
    fact = f"{atom(name)}({', '.join(['{}'] + ['x'] * (arity - 1))})"
    world = f"""fluent(({atom(name)})/{arity}).  start([{fact.format("bob")}]).
    action(ask(ann)).  action(ask(bob)).  step(ask(_), [], [], 0).
    known(P) :- {fact.format("P")}."""
    rules = f"""rrl_format(2).  rrl_domain(w, []).
    value(1, ask(P), 1) :- {fact.format("P")}.  value(2, ask(P), 2) :- known(P).
    value(3, {fact.format("P")}, 4) :- after((ask(P), known(P))).  rrl_end."""
    return world, rules


@pytest.mark.parametrize(
    ("name", "arity"),
    [
        *[("member", 2), ("value", 3), ("q", 2), ("best", 1), ("print", 1), ("number", 1)],
        *[("call", 1), ("call", 2), ("findall", 3), ("distinct", 2), ("table", 1), ("dynamic", 1)],
        *[("portray", 1), ("length", 2), ("once", 1), ("open", 4), ("resource", 2), ("Big", 1)],
    ],
)
def test_plain_swipl_agrees_whatever_a_fact_is_called(write, tmp_path, name, arity):
    world, rules = world_with_fact(name, arity)
    model = rrl.load(write("hand.pl", rules), domain=write("w.pl", world))
    facts = rrl.facts(model.domain)
    assert model.values("\n".join(facts)) == {"ask(ann)": 0, "ask(bob)": 7}
    goal = "forall(q(A, V), (print(A-V), nl))"
    assert in_swipl(tmp_path, model, facts, goal) == "ask(ann)-0.0\nask(bob)-7.0"
    reloaded = rrl.load(tmp_path / "M.pl", domain=tmp_path / "w.pl")
    assert reloaded.best("\n".join(facts)) == "ask(bob)"


def test_plain_swipl_plays_with_the_settings_that_were_given(write, tmp_path):
    world = write("w.pl", SPOTS.format(3))
    model = rrl.train(world, settings={"size": 4}, episodes=30)
    assert in_swipl(tmp_path, model, rrl.facts(world, settings={"size": 6})) == "go(6)"
    assert in_swipl(tmp_path, model, rrl.facts(world, settings={"size": 3})) == "go(3)"
    meal = rrl.train(Meal(), episodes=30)
    assert in_swipl(tmp_path, meal, rrl.facts(Meal(), settings={"tasty": "berry"})) == "eat(berry)"
    rule = "rrl_format(2). rrl_domain(maze, []). value(1, go(W), 1) :- towards_goal(W). rrl_end."
    facts = rrl.facts("maze", settings={"map": "G.S"})
    assert in_swipl(tmp_path, rrl.load(write("m.pl", rule)), facts) == "go(left)"


# What is saved loads again

ODD_ATOMS = ["#", "+-", "+", "-", "*", "?", ".", "|", ",", "[]", "{}", "\\", "it's", "dynamic", "$"]


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(st.sampled_from(ODD_ATOMS), min_size=2, max_size=2, unique=True))
def test_odd_atoms_survive_training_and_saving(tmp_path_factory, atoms):
    folder, (right, wrong) = (
        tmp_path_factory.mktemp("odd"),
        (atom(f" {own}").replace(" ", "") for own in atoms),
    )
    (folder / "w.pl").write_text(
        f"""fluent(seen/1).  start([seen(X)]) :- random_member(X, [{right}, {wrong}]).
        action(say(X)) :- member(X-_, [{right}-1, {wrong}-2]).  done :- \\+ seen(_).
        step(say(X), [], [seen(_)], R) :- ( X == {right}, seen({right}) -> R = 1 ; R = 0 ).
        rmode(+_ == #[{right}, {wrong}])."""
    )
    model = rrl.train(folder / "w.pl", folder / "m.pl", episodes=20)
    best = rrl.query(folder / "m.pl", "best(say(X))", state=f"seen({right}).\n")
    assert best == [{"X": atoms[0]}] and rrl.show(model, "sentences")
    facts = rrl.facts(folder / "w.pl", f"seen({right}).\n")
    assert in_swipl(folder, model, facts, "best(say(X)), write(X)") == atoms[0]


@pytest.mark.parametrize("learner", ["policy", "table", "tg", "forest", "lspi", "rib"])
def test_the_scale_of_rewards_changes_nothing_but_the_values(write, tmp_path, learner):
    world, start, found = write("w.pl", CORRIDOR), "at(0).\n", []
    for scale in (1, 1e-9, 1e9):
        episodes = 2 if learner == "lspi" else 40
        rrl.train(
            world, tmp_path / "m.pl", settings={"scale": scale}, learner=learner, episodes=episodes
        )
        model = rrl.load(tmp_path / "m.pl")
        found.append([value / scale for value in model.values(start).values()])
        assert rrl.eval(model, episodes=2).returns == pytest.approx([-4 * scale] * 2, abs=0)
        assert rrl.explain(model).value == pytest.approx(max(found[-1]) * scale, abs=0)
    assert found[1] == pytest.approx(found[0]) and found[2] == pytest.approx(found[0])
    if not model.stored:
        value = in_swipl(tmp_path, model, rrl.facts(world), "q(right, V), print(V)")
        assert float(value) == pytest.approx(found[0][1] * 1e9)


def test_a_rare_huge_reward_is_saved_and_loaded(write, tmp_path):
    world = """fluent(n/1). start([n(0)]). action(go). done :- n(50).
    step(go, [n(M)], [n(N)], R) :- n(N), M is N + 1, ( M = 50 -> R = 1.0e9 ; R = -1 )."""
    rrl.train(write("w.pl", world), tmp_path / "m.pl", learner="tg", update="mc", episodes=5)
    assert rrl.load(tmp_path / "m.pl").values("n(49).\n")["go"] > 1e6


def test_saving_says_which_file_a_model_will_need(write, tmp_path, caplog):
    own = write("own.pl", "nice(X) :- catch(tasty(X), _, fail).  rmode(nice(+_)).")
    world = write("w.pl", MEAL.format("berry").replace("rmode(tasty(+_)).", ""))
    rrl.train(world, tmp_path / "m.pl", background=own, episodes=30)
    assert f"will need --background {own}, as a model file may not use catch/3" in caplog.text
    assert rrl.eval(tmp_path / "m.pl", background=own).mean == 1


# Chance and rewards


@pytest.mark.parametrize(
    "clauses",
    [
        "action(wait). done :- maybe(0.1).",
        "action(wait). done :- random:maybe(0.1).",
        "action(wait). done :- coin(G), call(G, 0.1).  coin(toss).  toss(P) :- maybe(P).",
        "action(wait). done :- E = random_float, E < 0.1.",
        "action(wait). lost :- random_float < 0.1.",
        "action(wait) :- random_between(1, 10, N), N > 1.",
    ],
)
def test_chance_may_end_an_episode(write, clauses):
    world = write("w.pl", f"fluent(on/0). start([on]). step(wait, [], [], 1). {clauses}")
    result = rrl.eval("random", domain=world, episodes=200)
    assert abs(result.mean - 10) < 3 * result.stderr < 2.5
    assert rrl.eval("random", domain=world, episodes=9).returns == result.returns[:9]


def test_a_draw_that_the_text_does_not_show_is_refused(write):
    clauses = "step(wait, [], [], 1). action(wait). done :- term_to_atom(G, 'maybe(0.1)'), G."
    with pytest.raises(rrl.RrlError, match="draws a random number in a way that rrl cannot see"):
        rrl.check(write("w.pl", f"fluent(on/0). start([on]). {clauses}"))


def test_a_worlds_directives_make_one_world(write):
    world = write(
        "w.pl",
        """:- dynamic pay/1.  :- initialization(set_up).  :- initialization(main).
        set_up :- random_between(1, 99, X), assertz(pay(X)).  main :- assertz(pay(0)), halt.
        fluent(on/0). start([on]). action(go). step(go, [], [on], R) :- pay(R). done :- \\+ on.""",
    )
    pays = {r for jobs in (1, 1, 2) for r in rrl.eval("random", domain=world, jobs=jobs).returns}
    assert len(pays) == 1 and min(pays) >= 1


@pytest.mark.parametrize(
    "rewards", [(0.01, 0.04, -1000), (1, 5, -1e6), (1e6, 1e6 + 1, 0), (1e-9, 4e-9, -1)]
)
@pytest.mark.parametrize("learner", ["table", "tg"])
def test_a_large_reward_does_not_hide_the_small_ones(write, learner, rewards):
    steps = "".join(
        f"action({a}). step({a}, [], [on], {r:e}).\n" for a, r in zip("abc", rewards, strict=True)
    )
    world = write("w.pl", f"fluent(on/0). start([on]). done :- \\+ on.\n{steps}")
    assert first_action(rrl.train(world, learner=learner, episodes=200)) == "b"


@pytest.mark.parametrize(
    "result",
    [
        *(lambda reward=reward: rrl.Step(1, reward, True) for reward in (math.nan, -math.inf)),
        *(lambda: rrl.Step(1, None, True), lambda: (1, "1", True), lambda: (1, True)),
        *(lambda: None, lambda: rrl.Step(1, done=True)),
    ],
)
def test_a_reward_that_is_no_number_names_its_step(result):
    class Broken(Meal):
        def step(self, state, action, rng):
            return result() if action == "eat(berry)" else super().step(state, action, rng)

    for use in (rrl.check, rrl.train, lambda domain: rrl.eval("random", domain=domain)):
        with pytest.raises(rrl.RrlError, match=r"step .* for eat\(berry\) in the state eaten\(0\)"):
            use(Broken())


def test_json_is_valid_whatever_a_world_prints_or_measures(write, command):
    write("w.pl", MEAL.format("apple") + ":- writeln(hello).  lost :- writeln(noise), fail.")
    write(
        "own.py",
        "from rrl.domains.builtin.maze import Maze\nclass Odd(Maze):\n"
        "    def measures(self, endings):\n        print('noise')\n        return {'x': 1e999}\n",
    )

    def strict(*arguments):
        return json.loads(command(*arguments, "--json").stdout, parse_constant=pytest.fail)

    assert strict("train", "w.pl", "--episodes", 20)["score"] == 1
    assert strict("eval", "random", "--domain", "own:Odd", "--episodes", 2)["x"] is None


def test_the_score_of_a_training_is_one_that_eval_confirms():
    """A tree's checks are few and noisy, so the best of them reads high."""
    scores = []
    for seed in range(3):
        options = {"settings": {"height": 6}, "learner": "tg", "episodes": 30, "seed": seed}
        model = rrl.train("tetris", **options, callback=lambda last: scores.append(last.score))
        played = rrl.eval(model, episodes=2000)
        assert abs(scores[-1].mean - played.mean) < 3.5 * math.hypot(
            scores[-1].stderr, played.stderr
        )
        assert scores[-1].episodes == 100


# Input that was passed over


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("eval bcts --episodes 2 --episodes 3", "--episodes is given twice"),
        ("train maze --bias a.pl --bias b.pl", "--bias is given twice"),
        ("mln learn n.mln --out a --out b", "--out is given twice"),
        ("eval bcts --set width=5 --set width=6", "--set gives width two values, 5 and 6"),
        ("compare maze --learner tg:gamma=1,gamma=0", "gives gamma two values"),
        ("train maze --max-splits 3 --opt max_splits=4", "give two values"),
    ],
)
def test_a_value_that_is_given_twice_is_refused(command, line, cause):
    result = command(*line.split())
    assert result.returncode == 2 and cause in result.stderr


def test_evidence_adds_up(write, command):
    write(
        "n.mln",
        "person = {Ann, Cy}\nSick(person)\nMeets(person, person)\n2 Meets(x,y) ^ Sick(x) => Sick(y)",
    )
    write("a.db", "Sick(Ann)")
    write("b.db", "Meets(Ann,Cy)")
    write("c.db", "\n!Sick(Ann)")
    infer = ["mln", "infer", "n.mln", "--query", "Sick", "--json", "--evidence"]
    for files in (["a.db", "--evidence", "b.db"], ["b.db,a.db"]):
        found = json.loads(command(*infer, *files).stdout)["marginals"]
        assert found == {"Sick(Cy)": pytest.approx(1 / (1 + math.exp(-2)))}
    refusal = command(*infer, "a.db,b.db,c.db").stderr
    assert "c.db:2" in refusal and "a.db:1" in refusal


def test_an_action_takes_only_objects_of_its_types(write):
    domain = """(define (domain d) (:requirements :strips :typing) (:types car van)
      (:predicates (ready ?x - car) (gone ?x))
      (:action go :parameters (?x - car) :precondition (ready ?x) :effect (gone ?x))
      (:action prepare :parameters (?x) :effect (ready ?x)))"""
    world = rrl.make_domain(write("d.pddl", domain))
    state = "car(a). van(b). object(a). object(b). ready(a). ready(b). goal_gone(b).\n"
    facts = rrl.facts(world, state)
    assert [line for line in facts if line.startswith("action(go")] == ["action(go(a))."]


@pytest.mark.parametrize("picture", ["#S  G#\n#  # #", "S G", "  #G\nS#\n", "S.# G"])
def test_a_space_in_a_maze_is_not_passed_over(write, picture):
    with pytest.raises(rrl.RrlError, match=r"maze\.txt:1: a space is not a cell"):
        rrl.make_domain("maze", {"map": write("maze.txt", picture)})


def test_a_space_in_a_board_is_not_passed_over():
    with pytest.raises(rrl.RrlError, match="the state:1: a space is not a cell"):
        rrl.facts("tetris", "##  ###\n###  ##\n")


def labelled(write, settings, label="good(k{0}, {1})."):
    """Labels that the colours decide, and a flag that has nothing to do with them."""
    rng = np.random.default_rng(0)
    lines = [
        label.format(i, ["no", "yes"][i % 2])
        + f" flag(k{i}, {rng.choice(['no', 'yes'])}). colour(k{i}, {['blue', 'red'][i % 2]})."
        for i in range(60)
    ]
    write("t.s", settings)
    return write("t.kb", "\n".join(lines))


@pytest.mark.parametrize(
    "bias",
    [
        "root((good(K, C), flag(K, F))).  rmode(+X == #[yes, no]).",
        "rmode(good(+K, #[yes, no])).  rmode(flag(+K, yes)).",
        "rmode(hint(+K)).  hint(K) :- good(K, yes).",
    ],
)
def test_a_label_is_never_a_feature(write, bias):
    result = rrl.fit(labelled(write, f"predict(good(+key, -class)).  {bias}"), folds=5)
    assert result.scores["cross_validated"]["accuracy"] < 0.7


def test_a_fitted_model_needs_no_label(write):
    bias = "predict(good(+key, -class)).  root((good(K, C), colour(K, X))).  rmode(+X == red)."
    model = rrl.fit(labelled(write, bias)).model
    assert [model.best(f"colour(new, {own}).\n") for own in ("red", "blue")] == [
        "class(yes)",
        "class(no)",
    ]


def test_a_target_in_the_background_and_two_labels_are_refused(write):
    derived = "predict(good(+key, -class)). type(colour(key, c)). good(K, C) :- colour(K, C).\n"
    with pytest.raises(rrl.RrlError, match=r"t\.s:2: this test uses good/2"):
        rrl.fit(labelled(write, derived + "rmode(good(+K, red)).", label=""))
    twice = "good(k{0}, {1}). good(k{0}, no)."
    with pytest.raises(rrl.RrlError, match="the example k1 has two labels, yes and no"):
        rrl.fit(labelled(write, "predict(good(+key, -class)). rmode(flag(+K, no)).", twice))


@pytest.mark.parametrize("scale", [1e-9, 1e9, 1e13])
def test_a_regression_is_saved_at_any_scale(write, tmp_path, scale):
    write("t.s", "predict(y(+key, -number)).  rmode(big(+K)).")
    lines = (f"y(k{i}, {(1 + i % 2) * scale}). {f'big(k{i}).' * (i % 2)}" for i in range(10))
    rrl.fit(write("t.kb", "\n".join(lines)), tmp_path / "m.pl")
    assert rrl.load(tmp_path / "m.pl").values("big(new).\n") == {
        "predict": pytest.approx(2 * scale, abs=0)
    }


def test_a_users_dynamic_predicate_is_not_taken_for_a_fact_that_the_world_lacks(write):
    world = write(
        "w.pl",
        """fluent(over/0). start([]). done :- over. action(go). step(go, [over], [], 1).
        :- dynamic noted/0.
        is_noted :- noted.""",
    )
    text = "rrl_format(2).\nrrl_domain(other, []).\nvalue(1, true, 1) :- is_noted.\nrrl_end.\n"
    assert rrl.eval(write("m.pl", text), domain=world, episodes=1).mean == 1
