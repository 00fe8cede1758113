"""PDDL beyond STRIPS: its meaning, against outside simulators; and what is read or refused."""

import json
import math
import re
from collections import Counter

import numpy as np
import pddl_oracle
import pytest
from conftest import ROOT
from pddl_oracle import UnifiedPlanning, first_state

import rrl

EXAMPLES = ROOT / "examples" / "pddl"
DOMAIN = """(define (domain d) (:requirements :adl)
  (:types box bag - thing) (:constants k - box)
  (:predicates (p ?x - thing) (t ?x - thing) (r ?x ?y - thing) (s) (top ?x - thing))
  {more}
  (:action flip :parameters (?x - thing) :precondition (and)
    :effect (and (when (p ?x) (not (p ?x))) (when (not (p ?x)) (p ?x))))
  (:action go :parameters (?x - thing) :precondition {precondition} :effect {effect}))"""
PROBLEM = """(define (problem one) (:domain d) (:objects a - box b c - bag)
  (:init (p a) (t b) (r a b) (r b c) (r k c) {init})
  (:goal {goal}) {metric})"""


@pytest.fixture
def files(write):
    def files(precondition="(and)", effect="(t ?x)", goal="(r c c)", more="", init="", metric=""):
        domain = DOMAIN.format(precondition=precondition, effect=effect, more=more)
        problem = PROBLEM.format(goal=goal, init=init, metric=metric)
        return write("d.pddl", domain), write("p.pddl", problem)

    return files


def example(name, problem="small/p3.pddl"):
    return EXAMPLES / name / "domain.pddl", EXAMPLES / name / problem


def steps_agreed(domain, problem, steps=25):
    pytest.importorskip("unified_planning")
    return len([*pddl_oracle.compare(domain, problem, UnifiedPlanning(domain, problem), steps)])


# Meaning


@pytest.mark.parametrize(
    "parts",
    [
        {"precondition": "(or (p ?x) (not (exists (?y - bag) (and (r ?x ?y) (p ?y)))))"},
        {"precondition": "(forall (?y - thing) (imply (r ?y ?x) (or (p ?y) (= ?y k))))"},
        {"precondition": "(and (not (and (p ?x) (t ?x))) (exists (?x - bag) (p ?x)))"},
        {"effect": "(forall (?y - bag) (when (r ?x ?y) (and (not (r ?x ?y)) (r ?y ?x))))"},
        {"effect": "(and (forall (?y - thing) (not (t ?y))) (when (p ?x) (t ?x)))"},
        {"goal": "(exists (?y ?z - thing) (and (r ?y ?z) (t ?y) (p ?z) (not (p ?y))))"},
        {"goal": "(and (t k) (or (and (p b) (p c)) (forall (?y - box) (not (p ?y)))))"},
    ],
    ids=str,
)
def test_adl_agrees_with_an_outside_simulator(files, parts):
    assert steps_agreed(*files(**parts), steps=40) > 1


def test_the_comparison_notices_a_difference(files, write):
    pytest.importorskip("unified_planning")
    domain, problem = files()
    other = write("other.pddl", domain.read_text("utf-8").replace(":effect (t ?x)", ":effect (s)"))
    with pytest.raises(AssertionError, match="an outcome has probability"):
        [*pddl_oracle.compare(domain, problem, UnifiedPlanning(other, problem), 30)]


def test_costs_agree_with_an_outside_simulator():
    assert steps_agreed(*example("mailroom")) > 3


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (
            "(and (probabilistic 0.2 (t ?x) 0.5 (s)) (probabilistic 1/4 (and (s) (not (p ?x)))))",
            {"": 0.225, "t(a)": 0.15, "s": 0.375, "p(a) s t(a)": 0.05, "p(a) s": 0.2},
        ),
        (
            "(probabilistic 0.6 (and (t ?x) (probabilistic 0.5 (s))) 0.1 (not (p ?x)))",
            {"": 0.3, "t(a)": 0.3, "s t(a)": 0.3, "p(a)": 0.1},
        ),
        # A condition is about the state before the action, and adding a fact beats deleting it.
        (
            "(and (not (p ?x)) (when (p ?x) (probabilistic 0.3 (s))))",
            {"p(a)": 0.7, "p(a) s": 0.3},
        ),
        (
            "(and (t ?x) (probabilistic 0.5 (forall (?y - thing) (not (t ?y)))))",
            {"t(a)": 0.5, "t(a) t(b)": 0.5},
        ),
    ],
    ids=["independent", "nested", "conditional", "overlapping"],
)
def test_each_outcome_has_its_exact_probability(files, effect, expected):
    world, state = first_state(*files(effect=effect))
    found, _ = pddl_oracle.distribution(
        world, state, "go(a)", lambda after: " ".join(sorted({*after.facts} ^ {*state.facts})), None
    )
    assert found == pytest.approx(expected)


def test_a_probabilistic_effect_inside_forall_is_drawn_for_each_object(files):
    effect = "(forall (?y - bag) (when (not (p ?y)) (probabilistic 0.25 (top ?y) 0.5 (p ?y))))"
    (world, state), rng = first_state(*files(effect=effect)), np.random.default_rng(0)
    added = Counter(
        frozenset(world.step(state, "go(a)", rng).state.facts) - {*state.facts} for _ in range(800)
    )
    assert len(added) == 9
    for facts, count in added.items():
        chance = 2 ** sum(fact.startswith("p(") for fact in facts) / 16
        assert abs(count - 800 * chance) < 4 * math.sqrt(800 * chance)


@pytest.mark.parametrize(
    ("rule", "meaning"),
    [
        (
            "(or (p ?x) (exists (?y - thing) (and (r ?x ?y) (top ?y))))",
            lambda x, p, r, top: x in p or any((x, y) in r for y in top),
        ),
        (
            "(and (not (p ?x)) (forall (?y - thing) (imply (r ?y ?x) (or (top ?y) (= ?y k)))))",
            lambda x, p, r, top: x not in p and all(y in top or y == "k" for y, z in r if z == x),
        ),
    ],
    ids=["exists", "forall"],
)
def test_a_derived_predicate_is_the_least_fixed_point_of_its_rules(files, rule, meaning):
    effect = "(forall (?y - bag) (when (p ?y) (r ?x ?y)))"
    more = f"(:derived (top ?x - thing) {rule}) (:derived (s) (not (top k)))"
    paths = files("(and (top ?x) (or (s) (p k)))", effect, "(t c)", more)
    (world, state), rng, seen = first_state(*paths), np.random.default_rng(0), set()
    for _ in range(60):
        p, top = {f[2] for f in state.facts if f.startswith("p(")}, set()
        r = {tuple(re.findall(r"\w", f)[1:]) for f in state.facts if f.startswith("r(")}
        for _ in range(4):
            top = {x for x in "abck" if meaning(x, p, r, top)}
        allowed = {f"go({x})" for x in top if "k" not in top or "k" in p}
        assert {action for action in state.actions if action.startswith("go")} == allowed
        seen.add(frozenset(allowed))
        state = world.step(state, rng.choice(state.actions), rng).state
    assert len(seen) > 3


def test_a_goal_that_comes_to_literals_is_kept_as_facts(files):
    goal = "(forall (?y - thing) (imply (r ?y c) (and (t ?y) (not (p ?y)))))"
    _, state = first_state(*files(goal=goal))
    assert {fact for fact in state.facts if re.match("goal_|unwanted_|pddl_", fact)} == {
        *("goal_t(b)", "goal_t(k)", "unwanted_p(b)", "unwanted_p(k)")
    }


def test_a_model_plays_a_disjunctive_goal_only_if_its_world_can_test_it(files, write, tmp_path):
    domain, plain = files(goal="(t c)")
    either = write("either.pddl", plain.read_text("utf-8").replace("(t c)", "(or (t a) (t k))"))
    for problem in (plain, either):
        rrl.train(domain, tmp_path / f"{problem.stem}.pl", problems=problem, episodes=1)
    assert rrl.plan(tmp_path / "either.pl", either).actions in (["go(a)"], ["go(k)"])
    for given in (None, domain):
        with pytest.raises(rrl.RrlError, match=r"either\.pddl: the goal has a disjunction"):
            rrl.plan(tmp_path / "p.pl", either, domain=given)


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["miconic-fulladl", "transport-opt08-strips", "assembly"])
def test_competition_files_agree_with_an_outside_simulator(shared_data, folder):
    files = (shared_data / "pddl" / "classical" / folder).iterdir()
    assert steps_agreed(*sorted(files, key=lambda f: "domain" not in f.name), steps=8) > 2


# Costs


def test_without_a_metric_each_action_costs_1_and_without_a_value_it_is_not_allowed(files):
    parts = {
        "more": "(:functions (total-cost) (toll ?x - thing))",
        "effect": "(and (t ?x) (increase (total-cost) (toll ?x)) (increase (total-cost) 2))",
        "init": "(= (toll a) 0.5)",
    }
    for metric, rewards in (("", [-1, -1]), ("(:metric minimize (total-cost))", [-2.5, 0])):
        world, state = first_state(*files(**parts, metric=metric))
        assert [action for action in state.actions if "go" in action] == ["go(a)"]
        rng = np.random.default_rng(0)
        assert [world.step(state, a, rng).reward for a in ("go(a)", "flip(a)")] == rewards


# Training and playing


def trained(name, tmp_path, **options):
    domain, small = example(name, "small")
    rrl.train(domain, path := tmp_path / f"{name}.pl", problems=small, **options)
    return path, example(name, "large.pddl")[1]


def test_a_policy_learns_the_cheapest_plan_and_not_the_shortest(command, write, tmp_path):
    model, large = trained("mailroom", tmp_path)
    postages = re.findall(r"\(postage \w+\) (\d+)", large.read_text("utf-8"))
    cheapest = sum(int(postage) + 1 for postage in postages)
    assert rrl.plan(model, large, tmp_path / "plan.txt").cost == cheapest
    assert f"; cost = {cheapest} (general cost)" in (tmp_path / "plan.txt").read_text("utf-8")
    best = write("best.json", json.dumps({"large.pddl": cheapest / 4}))
    found = rrl.eval(model, problems=large, best_known=best)
    assert (found.mean, found.measures["score"]) == (-cheapest, 0.25)
    assert re.search(
        rf"solved +25 +{cheapest} ", command("eval", model, "--problems", large).stdout
    )


def test_a_policy_is_learned_with_quantifiers_and_derived_predicates(tmp_path):
    model, large = trained("greenhouse", tmp_path)
    assert (plan := rrl.plan(model, large)).solved
    assert rrl.explain(model, large).action == plan.actions[0]


def test_a_policy_with_chance_keeps_out_of_dead_ends(tmp_path, caplog):
    model, large = trained("kiln", tmp_path, episodes=300)
    found = rrl.eval(model, problems=large)
    # Each of 12 pots is fired once, after a geometric number of airings with a mean of 5/3.
    assert found.success == 1 and abs(found.mean + 12 * (1 + 5 / 3)) < 4 * found.stderr
    assert "no better than random" not in caplog.text
    with pytest.raises(rrl.RrlError, match="has chance, so no plan is sure to work"):
        rrl.plan(model, large, tmp_path / "plan.txt")


# Liberties and refusals


@pytest.mark.parametrize(
    "edits",
    [
        {"(define": '(in-package "PDDL") (define'},
        {"(:requirements :adl)": ""},
        {"(:goal (r c c))": "", "(:init": "(:goal (r c c)) (:init"},
        {"(:init": "(:init (not (s)) (p a)"},
        {"(p ?x)": "(p?x)", "?x - thing": "?x -thing"},
        {"?x": "?1-x"},
        {"(?x - thing)": "(?x - (either bag box))"},
        {"(:types box": "(:types bag - object object box"},
        {"(s)": "(s) (box ?x) (assign ?x ?y) (preference ?x) (when) (3-d ?x)"},
        {"(t ?x)))": "(t ?x))"},
    ],
    ids=str,
)
def test_the_liberties_of_real_files_change_nothing(files, edits):
    paths = files()
    expected = sorted(first_state(*paths)[1].actions)
    texts = [path.read_text("utf-8") for path in paths]
    for old, new in edits.items():
        assert old in "".join(texts)
        texts = [text.replace(old, new) for text in texts]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    assert sorted(first_state(*paths)[1].actions) == expected


def test_names_may_start_with_a_digit(write):
    domain = """(define (domain 15-puzzle) (:types 2d) (:predicates (1st ?x - 2d))
      (:action 1-up :parameters (?x - 2d) :effect (1st ?x)))"""
    problem = "(define (problem 0) (:domain 15-puzzle) (:objects 1 2b - 2d) (:goal (1st 1)))"
    model = rrl.train(write("d.pddl", domain), problems=(path := write("p.pddl", problem)))
    assert rrl.plan(model, path).lines == ["(1-up 1)"]


def test_an_action_predicate_of_pddlgym_needs_no_facts(files):
    _, state = first_state(*files(precondition="(top ?x)", more="; (:actions top)"))
    assert sum(action.startswith("go") for action in state.actions) == 4


COSTS = "(:functions (total-cost) (fuel))"


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"more": "(:durative-action wait)"}, "d.pddl:4: durations are not"),
        ({"more": "(:constraints (always (s)))"}, "d.pddl:4: constraints and preferences are"),
        ({"more": "(:functions (place) - box)"}, "d.pddl:4: object fluents are"),
        ({"more": "(:derived (s) (not (s)))"}, "d.pddl:4: the derived predicates are not strat"),
        ({"more": "(:derived (t ?x) (s))"}, "d.pddl:7: an effect cannot change t, which is"),
        ({"more": COSTS, "precondition": "(> (fuel) 1)"}, "d.pddl:7: numeric fluents"),
        ({"more": COSTS, "effect": "(decrease (fuel) 1)"}, "d.pddl:7: numeric fluents"),
        ({"more": COSTS, "effect": "(decrease (total-cost) 1)"}, "d.pddl:7: negative costs"),
        ({"effect": "(when (s) (increase (total-cost) 1))"}, "d.pddl:7: costs inside when"),
        ({"effect": "(oneof (s) (t ?x))"}, "d.pddl:7: nondeterministic effects are"),
        ({"effect": "(probabilistic 0.7 (s) 0.4 (t ?x))"}, "d.pddl:7: .* their sum is over 1"),
        ({"effect": "(t ?y)"}, r"d.pddl:7: \(t \?y\) names \?y, which is not declared"),
        ({"effect": "(and " * 200 + ")" * 200}, "d.pddl:7: brackets are nested more than"),
        ({"init": "(at 10 (s))"}, "p.pddl:2: timed initial literals are"),
        ({"init": "(p z)"}, r"p.pddl:2: \(p z\) names z, which is not declared"),
        ({"init": "(p a b)"}, "p.pddl:2: .* p takes 1 argument"),
        ({"goal": "(preference soon (s))"}, "p.pddl:3: constraints and preferences are"),
        ({"metric": "(:metric maximize (total-cost))"}, "p.pddl:3: metrics other than"),
    ],
)
def test_the_rest_is_refused_by_name_and_line(files, parts, message):
    with pytest.raises(rrl.RrlError, match=message):
        first_state(*files(**parts))
