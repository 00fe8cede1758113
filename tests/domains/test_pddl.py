"""PDDL domains: reading them, learning policies, and plans that an outside validator accepts."""

import json
import re

import numpy as np
import pytest
from conftest import ROOT

import rrl
from rrl.domains.prolog.problems import with_problems

POST = ROOT / "examples" / "post"
DOMAIN, PROBLEMS, TOWN = POST / "domain.pddl", POST / "small", POST / "town.pddl"


def is_valid(domain, problem, plan):
    planning = pytest.importorskip("unified_planning.io")
    from unified_planning.engines import SequentialPlanValidator

    reader = planning.PDDLReader()
    task = reader.parse_problem(str(domain), str(problem))
    return bool(SequentialPlanValidator().validate(task, reader.parse_plan(task, str(plan))))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("post") / "post.pl"
    rrl.train(DOMAIN, path, problems=PROBLEMS)
    return path


def test_a_policy_from_small_problems_writes_a_valid_plan_for_a_large_one(model, command, tmp_path):
    result = command("play", model, "--state", TOWN, "--out", "plan.txt")
    assert result.returncode == 0, result.stderr
    *moves, cost = (tmp_path / "plan.txt").read_text("utf-8").splitlines()
    assert cost.startswith(f"; cost = {len(moves)} (unit cost), written by rrl")
    assert is_valid(DOMAIN, TOWN, tmp_path / "plan.txt")
    (tmp_path / "short.txt").write_text("\n".join(moves[:-1]), encoding="utf-8")
    assert not is_valid(DOMAIN, TOWN, tmp_path / "short.txt")


def test_eval_gives_a_table_and_the_competitions_score(model, command, write):
    lengths = [len(plan.actions) for plan in rrl.eval(model, problems=PROBLEMS).plans]
    names = [f"small/{path.name}" for path in sorted(PROBLEMS.iterdir())]
    best = write(
        "best.json",
        json.dumps(dict(zip(names, [lengths[0] // 2, *lengths[1:-1], 999], strict=True))),
    )
    found = json.loads(
        command("eval", model, "--problems", PROBLEMS, "--best-known", best, "--json").stdout
    )
    assert found["solved"] == len(names) and [plan["length"] for plan in found["plans"]] == lengths
    assert found["score"] == pytest.approx(len(names) - 1 + lengths[0] // 2 / lengths[0])
    assert (
        f"{len(names)} of {len(names)} solved"
        in command("eval", model, "--problems", PROBLEMS).stdout
    )


def test_a_plan_has_the_moves_of_an_episode(model):
    assert [step["action"] for step in rrl.play(model, state=TOWN)] == rrl.plan(model, TOWN).actions


def test_a_loop_is_shown_and_lookahead_gets_out_of_it(model, command, write, tmp_path):
    rules = "value(1, drive(_, _), 1).\nrrl_end."
    text = re.sub(r"^value\(.*?\.\n", "", model.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    restless, problem = (
        write("m.pl", text.replace("\nrrl_end.", f"\n{rules}")),
        min(PROBLEMS.iterdir()),
    )
    result = command("play", restless, "--state", problem, "--out", "plan.txt", "--policy-only")
    assert result.returncode == 1 and "for ever:\n  (drive" in result.stdout
    assert not (tmp_path / "plan.txt").exists()
    assert rrl.plan(restless, problem, tmp_path / "plan.txt", lookahead=20).solved_by_policy
    assert is_valid(DOMAIN, problem, tmp_path / "plan.txt")


def test_training_says_which_problems_it_fails(caplog):
    model = rrl.train(DOMAIN, problems=PROBLEMS, max_splits=0, episodes=1)
    assert model.trained["solved"] < model.trained["problems"]
    assert re.search(r"fails \d of the \d training problems: p\d.pddl \(loop\)", caplog.text)


def test_the_legal_actions_are_those_of_an_outside_simulator(write):
    planning = pytest.importorskip("unified_planning.io")
    from unified_planning.engines import UPSequentialSimulator

    problem, rng = max(PROBLEMS.iterdir()), np.random.default_rng(0)
    shouted = write("D.PDDL", "\ufeff" + DOMAIN.read_text("utf-8").upper().replace("\n", "\r\n"))
    world = with_problems(rrl.make_domain(shouted), problem)
    oracle = UPSequentialSimulator(planning.PDDLReader().parse_problem(str(DOMAIN), str(problem)))
    ours, theirs = world.start(rng), oracle.get_initial_state()
    for _ in range(15):
        legal = {
            f"({' '.join([action.name, *map(str, objects)])})": (action, objects)
            for action, objects in oracle.get_applicable_actions(theirs)
        }
        lines = world.plan_lines(actions := world.actions(ours))
        assert sorted(lines) == sorted(legal)
        index = rng.integers(len(lines))
        ours, theirs = (
            world.step(ours, actions[index], rng).state,
            oracle.apply(theirs, *legal[lines[index]]),
        )


def test_an_argument_may_have_the_type_object(write):
    text = DOMAIN.read_text("utf-8").replace("(at ?l - letter", "(at ?l - object")
    plain, other = (
        [fact for fact in rrl.facts(domain, TOWN) if fact.startswith("action(")]
        for domain in (DOMAIN, write("d.pddl", text))
    )
    assert other == plain and len(plain) > 9


def test_an_actions_name_may_follow_its_keyword_with_no_space(write):
    joined = write("d.pddl", DOMAIN.read_text("utf-8").replace(":action drive", ":actiondrive"))
    assert rrl.facts(joined, TOWN) == rrl.facts(DOMAIN, TOWN)


def test_facts_check_and_explain_show_the_prolog_world(model):
    assert "goal_at(letter1, " in "".join(rrl.facts(DOMAIN, TOWN))
    found = rrl.check(DOMAIN, problems=PROBLEMS)
    assert "action(drive(" in found["translation"] and found["learner"] == "list"
    assert rrl.explain(model, TOWN).action == rrl.plan(model, TOWN).actions[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(van-at ?to)", "(decrease (fuel) 1)", r"d.pddl:10: numeric fluents"),
        (":action drive", ":durative-action drive", "durations are not supported"),
        ("(van-at ?to)", "(van-at ?to", "syntax error"),
        ("(domain post)", "(domain other)", "is a problem for the domain post, not other"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(write, old, new, message):
    domain = write("d.pddl", DOMAIN.read_text("utf-8").replace(old, new))
    with pytest.raises(rrl.RrlError, match=message):
        rrl.train(domain, problems=PROBLEMS)


@pytest.mark.slow
def test_the_competitions_ferry_is_learned(shared_data, tmp_path):
    ferry = shared_data / "ipc" / "ferry"
    model = rrl.train(
        ferry / "domain.pddl", problems=sorted(ferry.glob("training/easy/p[0-2]?.pddl"))
    )
    best = shared_data / "ipc" / "best_known_lengths.json"
    found = rrl.eval(model, problems=ferry / "testing" / "medium", best_known=best).measures
    assert found["solved"] == 30 and found["score"] > 28
