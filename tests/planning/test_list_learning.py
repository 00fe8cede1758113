"""What goal regression learns, and that the result is an ordinary model."""

import re
import subprocess
from functools import cache

import pytest
from conftest import ROOT
from planning_worlds import is_valid, names, problem, written

import rrl

POST = ROOT / "examples" / "post"
SIZES = {"crane": [3, 4, 5, 6, 7, 8] * 2, "relay": [1, 2, 3, 4, 5] * 2, "vault": [1, 2, 3, 4] * 2}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")

    @cache
    def train(name):
        domain, problems = written(folder, name, SIZES[name])
        # Only the length is not the default, to keep the tests short.
        rrl.train(domain, folder / f"{name}.pl", problems=problems, episodes=3)
        return rrl.load(folder / f"{name}.pl")

    return train


def plans(model, folder, name, sizes):
    domain, problems = written(folder, name, sizes, seed=1)
    found = rrl.eval(model, problems=problems, policy_only=True).plans
    assert all(plan.solved for plan in found) and is_valid(domain, found[0])
    return found


def test_a_few_rules_move_each_of_many_crates_at_most_twice(trained, tmp_path):
    assert len(trained("crane").forest) <= 8
    assert all(
        len(p.actions) <= 4 * 50 for p in plans(trained("crane"), tmp_path, "crane", [50] * 3)
    )


def test_a_parcel_changes_vans_more_often_than_in_training_and_never_needlessly(trained, tmp_path):
    for plan in plans(trained("relay"), tmp_path, "relay", [12, 15]):
        loads = [action.rpartition(",")[0] for action in plan.actions if action.startswith("load")]
        assert len(loads) == len(set(loads))
        assert max(sum(f"(p{n}," in load for load in loads) for n in range(15)) > 4


def test_a_key_is_fetched_from_behind_any_number_of_doors_and_no_other_is(trained, tmp_path):
    [plan] = plans(trained("vault"), tmp_path, "vault", [12])
    assert len(plan.actions) == 4 * 12


def test_show_prints_the_rules_in_order_with_their_purposes(trained):
    model = trained("relay")
    text = " ".join(rrl.show(model).split())
    assert text.startswith("The first rule that proposes an action decides. 1. To get Parcel")
    assert re.findall(r" (\d+)\. To get", text) == [str(n + 1) for n in range(len(model.forest))]
    assert re.search(r"Van approaches Stop by drive if [^.]*Parcel is in Van", text)
    clauses = re.findall(r"^strategy\((\d+)", rrl.show(model, "rules"), re.MULTILINE)
    assert clauses == sorted(clauses, key=int) and len(set(clauses)) == len(model.forest)
    assert all("approaches" in rrl.show(model, form) for form in ("sentences", "html", "dot"))
    only = rrl.show(model, predicate="unload")
    assert "do unload" in only and "do load" not in only


def test_explain_names_the_goal_that_each_action_serves(trained, tmp_path):
    _, [path] = written(tmp_path, "vault", [3], seed=2)
    [goal] = re.findall(r"\(looted (\w+)\)", path.read_text("utf-8"))
    found = rrl.explain(trained("vault"), path)
    [key] = re.findall(r"take\((\w+), hall\)", found.action)
    [room] = re.findall(rf"\(fits {key} (\w+)\)", path.read_text("utf-8"))
    assert found.serves[0].endswith(f"({room})") and found.serves[-1] == f"looted({goal})"
    assert f"is meant to serve the goal looted({goal}), by way of" in found.text()
    assert key in found.reasons[0].firings[0].bindings.values()
    assert found.as_json()["serves"] == found.serves

    _, [path] = written(tmp_path, "relay", [4], seed=2)
    goals = re.findall(r"\(at (p\d) (\w+)\)", path.read_text("utf-8").partition(":goal")[2])
    session = rrl.session(trained("relay"), state=path)
    for action in rrl.plan(trained("relay"), path).actions:
        found = session.explain()
        parcel = re.search(r"p\d", action) or re.search(r"p\d", found.serves[0])
        assert found.action == action and found.serves[-1].startswith("at(")
        assert tuple(found.serves[-1][3:-1].split(", ")) in goals and parcel[0] in found.serves[0]
        session.query("step")


@pytest.mark.parametrize("name", SIZES)
def test_prolog_and_plain_swipl_make_the_same_plan(trained, tmp_path, name):
    model, (_, [path]) = trained(name), written(tmp_path, name, [5], seed=3)
    plan, session = rrl.plan(model, path), rrl.session(model, state=path)
    assert rrl.plan(model, path, engine="prolog").actions == plan.actions
    for number in range(1, len(plan.actions) + 1):
        (tmp_path / f"S{number}.pl").write_text("\n".join(rrl.facts(model.domain, session.state)))
        session.query("step")
    each = ROOT / "tests" / "prolog" / "each_state.pl"
    line = ["swipl", "-g", f"each_state({len(plan.actions)})", "-t", "halt", "M.pl", each]
    model.save(tmp_path / "M.pl")
    result = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert (result.stdout.split(), result.stderr) == (
        [a.replace(" ", "") for a in plan.actions],
        "",
    )


def test_a_seed_decides_the_model_and_the_list_keeps_to_its_size(tmp_path):
    domain, problems = written(tmp_path, "crane", [4, 5, 6])
    first, second = (rrl.train(domain, problems=problems, episodes=1, max_splits=4) for _ in "ab")
    assert first.text() == second.text() and 0 < first.text().count("\nstrategy(") <= 4


def test_a_prolog_world_is_learned_from_its_own_starts():
    model = rrl.train(ROOT / "examples" / "rooms.pl", update="search", episodes=1)
    assert rrl.show(model).endswith(
        "sweeps room X.\n2. To undo dirty(X), the robot goes to room X."
    )
    state = "at(2). dirty(1). dirty(2). dirty(7). dirty(9).\n"
    assert rrl.eval(model, settings={"rooms": 9}, state=state, episodes=1).mean == -7


TOUR = """\
fluent(at/1). fluent(wants/1).
road(a, b). road(b, c). road(c, d). road(d, e).
start([at(c)|Wants]) :- findall(wants(X), (member(X, [a, b, d, e]), maybe), Wants).
action(go(Y)) :- at(X), ( road(X, Y) ; road(Y, X) ).
action(serve) :- at(X), wants(X).
step(go(Y), [at(Y)], [at(_)], -1).
step(serve, [], [wants(X)], -1) :- at(X).
done :- \\+ wants(_).
says(wants(X), ["someone waits in", X]).
"""


def test_a_prolog_worlds_own_map_is_used(write, command):
    model = rrl.train(write("tour.pl", TOUR), update="search", episodes=1)
    assert "approach" in rrl.show(model) and "strategy_move(go(X), at(Y), at(X))" in model.text()
    assert len(rrl.plan(model, write("far.pl", "at(e). wants(a). wants(d).")).actions) == 4 + 2
    model.save(write("m.pl", ""))
    assert "Solved in 6 moves" in command("play", "m.pl", "--state", "far.pl").stderr


FERRY = """(define (domain ferry) (:predicates (moored ?q) (from ?p ?q) (to ?p ?q) (aboard ?p)
  (landed ?p) (quay ?q))
(:action sail :parameters (?a ?b) :precondition (and (moored ?a) (quay ?b))
  :effect (and (not (moored ?a)) (moored ?b)))
(:action call :parameters (?q) :precondition (moored ?q) :effect (forall (?p) (and
  (when (and (from ?p ?q) (not (landed ?p))) (aboard ?p))
  (when (and (to ?p ?q) (aboard ?p)) (and (landed ?p) (not (aboard ?p))))))))
"""


def test_one_action_may_serve_a_goal_twice_by_its_conditional_effects(write):
    def crossing(size):
        quays, people = names("q", 2 * size + 1), names("p", size)
        first = [f"(from {p} q{2 * n + 2}) (to {p} q{2 * n + 1})" for n, p in enumerate(people)]
        first += ["(moored q0)", *(f"(quay {quay})" for quay in quays)]
        goal = [f"(landed {person})" for person in people]
        return write(f"{size}.pddl", problem("ferry", " ".join(quays + people), first, goal))

    model = rrl.train(write("d.pddl", FERRY), problems=[*map(crossing, (1, 2, 3))], episodes=2)
    assert len(rrl.plan(model, crossing(20), policy_only=True).actions) == 4 * 20


MUSHROOMS = """\
fluent(spots/2). fluent(picked/1). fluent(hungry/0). fluent(sick/0).
start([hungry|Facts]) :- random_between(1, 9, A), random_between(1, 9, B), N is 3*A, M is 3*B + 1,
    random_permutation([a, b], [X, Y]), Facts = [spots(X, N), spots(Y, M)].
action(eat(X)) :- spots(X, _).
step(eat(X), [], [hungry], -1) :- spots(X, N), N mod 3 =:= 0.
step(eat(X), [sick], [], -1) :- spots(X, N), N mod 3 =\\= 0.
done :- \\+ hungry.
lost :- sick.
"""


def test_a_concept_of_the_users_is_offered_as_a_test(write, caplog):
    world = write("mushrooms.pl", MUSHROOMS)
    own = write("own.pl", "edible(X) :- spots(X, N), N mod 3 =:= 0.\n")
    model = rrl.train(world, update="search", episodes=1, background=own)
    assert "edible" in rrl.show(model) and not caplog.text
    assert model.best("hungry. spots(a, 31). spots(b, 32). spots(c, 33).\n") == "eat(c)"
    rrl.train(world, update="search", episodes=1)
    assert re.search(r"the policy alone fails \d+ of the \d+ training problems", caplog.text)


def test_a_ban_is_kept_by_the_list_and_by_the_search(write):
    ban = write("ban.pl", "forbid(collect(letter2, _)) :- carried(_).\n")
    model = rrl.train(POST / "domain.pddl", problems=POST / "small", episodes=1, background=ban)
    for engine in ("kernel", "prolog"):
        plan, carried = rrl.plan(model, POST / "town.pddl", engine=engine), 0
        assert plan.solved and any(own.startswith("collect(letter2,") for own in plan.actions)
        for action in plan.actions:
            assert not (carried and action.startswith("collect(letter2,"))
            carried += action.startswith("collect") - action.startswith("leave")


def test_a_prior_is_kept_only_if_it_plays_better(trained, tmp_path, caplog):
    trained("vault").save(prior := tmp_path / "prior.pl")
    domain, problems = written(tmp_path, "vault", [1, 2, 3])
    for most in (1, 20):
        model = rrl.train(domain, problems=problems, episodes=2, prior=prior, max_splits=most)
        assert len(plans(model, tmp_path, "vault", [6])[0].actions) == 4 * 6
    assert "learned from scratch" in caplog.text
    (poor := tmp_path / "poor.pl").write_text("prefer(5, walk(_, _)).\n", encoding="utf-8")
    model = rrl.train(domain, problems=problems, episodes=2, prior=poor)
    assert model.trained["solved"] == 3


def test_a_domain_may_use_the_names_that_a_list_has(tmp_path):
    domain, problems = written(tmp_path, "crane", [3, 4])
    for path in (domain, *problems):
        text = (
            path.read_text("utf-8").replace("(on ", "(strategy ").replace("(held ", "(proposed-by ")
        )
        path.write_text(text, encoding="utf-8")
    model = rrl.train(domain, problems=problems, episodes=1)
    assert (model.trained["learner"], model.trained["solved"]) == ("list", 2)


COUNTING = """\
fluent(count/1).
start([count(0)]).
action(add(N)) :- member(N, [1, 3]).
step(add(N), [count(M)], [count(K)], -1) :- count(K), M is K + N.
done :- count(N), N >= 9.
"""


def test_a_world_that_regression_does_not_suit_gets_another_learner(write, caplog):
    world, start = write("counting.pl", COUNTING), write("start.pl", "count(0).")
    model = rrl.train(world, problems=start, episodes=6)
    assert "using --learner rules --update pg, as goal regression does not apply" in caplog.text
    assert rrl.plan(model, start).actions == ["add(3)"] * 3
    with pytest.raises(
        rrl.RrlError, match=r"cannot learn in counting.pl, because .*--learner rules"
    ):
        rrl.train(world, problems=start, update="search")
