"""What `show` says is what the model does."""

import itertools
import re
import shutil
from xml.etree import ElementTree

import numpy as np
import planted
import pytest
from forests import model_file, random_forest
from model.test_model_files import random_model, units

import rrl
from rrl.analysis import effects
from rrl.logic.engine.coverage import contributions
from rrl.logic.engine.engine import Engine
from rrl.logic.swipl.theory import Theory
from rrl.logic.text.readings import describe_rules
from rrl.logic.world import every_action
from rrl.model.loading import players
from rrl.views.rules.outline import outline

AWKWARD = "'<b>&amp;\\\\N\"</script>'"

# Most of these have several solutions, so a simplifier that merged them would change values.
SCENES_BIAS = r"""
scope(true).  scope(size(_, _)).
rmode(pick(-_)).  rmode(on(+-_, +-_)).  rmode(red(+-_)).  rmode(heavy(+-_)).
rmode((size(+-_, N), N >= #)).  rmode((load(+_, N), N >= #)).  rmode((load(+_, N), N =< #)).
rmode((either(+_, N), N >= #)).  rmode((twice(+_, N), N >= #)).
heavy(X) :- size(X, N), N > 5.
load(X, N) :- on(Y, X), size(Y, N).
either(_, 1).  either(X, 5) :- red(X).
twice(X, N) :- integer(X), N is 2 * X.
"""


def scenes_model(seed):
    rng, world = np.random.default_rng(seed), planted.Scenes()
    theory = Theory(world, [rrl.Source("bias", SCENES_BIAS)])
    model = rrl.Model(world, theory, random_forest(theory, rng, 60, range(1, 9)), {})
    return model, world.batch([world.start(rng) for _ in range(12)])


def any_model(seed):
    return scenes_model(seed) if seed % 3 == 2 else random_model(seed)


def with_rules(model, clauses, write):
    """The model's file, with other rules in place of its own."""
    rest = re.sub(r"^value\(.*?\.$", "", model.text(), flags=re.MULTILINE | re.DOTALL)
    path = write("edited.pl", rest.replace("\nrrl_end.", f"\n{clauses}\nrrl_end."))
    return rrl.load(path, domain=model.domain)


@pytest.mark.parametrize("seed", range(12))
def test_each_simplified_rule_adds_what_the_trees_rule_does(write, seed):
    model, states = any_model(seed)
    clauses = "\n".join(reading.clause for reading in describe_rules(model.theory, model.forest))
    simple = with_rules(model, clauses, write)
    examples, _ = every_action(model.domain, states)
    before, after = (
        contributions(Engine(m.theory, "prolog"), m.forest, examples) for m in (model, simple)
    )
    assert (before == after).all()
    assert (after.sum(axis=0) == units(model, model.forest, states)).all()


@pytest.mark.parametrize("seed", range(6))
def test_the_tree_as_printed_is_a_program_with_the_models_values(write, seed):
    model, states = any_model(seed)

    def clauses(branch, scope, path):
        if branch.side == "times":
            number, goals = branch.test.split(", where ", 1)
            body = ", ".join([*path, goals, f"V is {branch.units / 1e4} * {number}"])
            yield f"value(1, ({scope}), V) :- {body}."
            return
        if branch.side == "if":
            path = [*path, branch.test]
        elif branch.side in ("else", "unless"):
            # Its own variables are free again below it, so they are renamed apart.
            known = set(re.findall(r"\b[A-Z]\w*", " ".join([scope, *path])))
            test = re.sub(
                r"\b[A-Z]\w*",
                lambda name: name[0] if name[0] in known else f"Not{len(path)}{name[0]}",
                branch.test,
            )
            path = [*path, rf"\+ ({test})"]
        if branch.units is not None:
            yield f"value(1, ({scope}), {branch.units / 1e4}) :- {', '.join(path)}."
        for child in branch.below:
            yield from clauses(child, scope, path)

    roots = outline(model.theory, model.forest)
    text = "\n".join(c for root in roots for c in clauses(root, root.test or "true", ["true"]))
    printed = with_rules(model, text, write)
    assert (units(printed, printed.forest, states) == units(model, model.forest, states)).all()


@pytest.mark.parametrize(
    ("rule", "clause", "sentence"),
    [
        (
            r"true, 2) :- wells(A), A >= 1, \+ (wells(B), B >= 8), wells(C), C >= 3",
            "true, 2.0000) :- wells(N), N >= 3, N < 8.",
            "Add 2 if the wells' depths add up to at least 3 but under 8.",
        ),
        (
            r"column(A), -0.5) :- \+ fits, after(holes(A, B)), B >= 1",
            r"column(C), -0.5000) :- after(holes(C, N)), N >= 1, \+ fits.",
            "For each column C, subtract 0.5 if afterwards C has at least 1 hole, "
            "unless the piece leaves no gap under it.",
        ),
        (
            r"column(A), 1) :- neighbour(A, left, B), open_hole(B), "
            r"\+ (neighbour(A, left, C), holes(C, D), D >= 2)",
            r"column(C), 1.0000) :- neighbour(C, left, X), open_hole(X), \+ (holes(X, N), N >= 2).",
            "For each column C, add 1 if X is next to C on side left and X's top hole is open "
            "from the side, unless X has at least 2 holes.",
        ),
        (
            # Some column is high, and none is very high: these are not the same column.
            r"true, 1) :- height(_, A), A >= 2, \+ (height(_, B), B >= 5)",
            r"true, 1.0000) :- height(_, N), N >= 2, \+ (height(_, M), M >= 5).",
            "Add 1 if something is at least 2 high, unless something is at least 5 high.",
        ),
        (
            "true, 1) :- opposite(left, right)",
            "true, 1.0000) :- opposite(left, right).",
            "Add 1 if opposite(left, right).",
        ),
    ],
)
def test_a_rule_is_simplified_and_read_aloud(write, rule, clause, sentence):
    model = rrl.load(write("m.pl", model_file(f"value(1, {rule}.")))
    [reading] = describe_rules(model.theory, model.forest)
    assert (" ".join(reading.clause.split()), reading.sentence) == (f"value(1, {clause}", sentence)


def test_a_model_keeps_the_templates_that_it_needs_and_the_domains_still_apply(write, tmp_path):
    own = write("own.pl", 'flat :- bumpiness(0).\nsays(flat, ["all is level"]).\nsays(x, [y]).')
    model = write("m.pl", model_file("value(1, true, 1) :- flat, fits."))
    rrl.load(model, background=own).save(tmp_path / "saved.pl")
    assert "says(x" not in (tmp_path / "saved.pl").read_text()
    assert "all is level and the piece leaves no" in rrl.show(tmp_path / "saved.pl", "sentences")
    with pytest.raises(rrl.RrlError, match=r"bad\.pl:2: a template looks like"):
        rrl.show("bcts", "rules", background=write("bad.pl", '\nsays(fits, "fits").'))


def test_every_tetris_fact_has_a_template():
    domain = rrl.make_domain("tetris")
    said = set(re.findall(r"^says\((\w+)", domain.background()[0].text, re.MULTILINE))
    assert {a.fact for a in domain.tables.attributes} - said == {"column", "row"}


def test_effects_are_those_of_deleting_each_rule(monkeypatch):
    monkeypatch.setattr(effects, "STATES_IN_THE_KERNEL", 60)
    model = rrl.load("dellacherie", {"height": 8})
    sample = effects.OnPolicySample(model)
    states, measured = [move.state for move in sample.moves], sample.effects()
    for rule, changes, fires in measured:
        rest = tuple(other for other in model.forest if other != rule)
        without, alone = (rrl.Model(model.domain, model.theory, f, {}) for f in (rest, (rule,)))
        assert changes == np.mean([without.best(s) != model.best(s) for s in states])
        assert fires == np.mean([v != 0 for s in states for v in alone.values(s).values()])
    shares = [effect.changes for effect in measured]
    assert shares == sorted(shares, reverse=True) and shares[0] > 0.1


def test_sentences_end_with_the_actions_taken_even_if_no_rule_names_them(write):
    world = write(
        "shop.pl",
        """fluent(day/1).  start([day(0)]).  done :- day(4).
        action(rest).
        action(order(P, N)) :- day(0), member(P, [tea, jam]), member(N, [4, 8]).
        step(_, [day(E)], [day(D)], 0) :- day(D), E is D + 1.""",
    )
    model = write(
        "m.pl", "rrl_format(2). rrl_domain('shop.pl', []). value(1, order(_, 8), 1.0). rrl_end."
    )
    shown = " ".join(rrl.show(model, "sentences", domain=world).split())
    assert shown.endswith("it takes: rest 75.0%, order(_, 8) 25.0%, order(_, 4) 0.0%.")


CLOCK = """fluent(day/1).  start([day(0)]).  done :- day(200).  action(wait).  action(sell).
step(_, [day(E)], [day(D)], 0) :- day(D), E is D + 1."""


def clock_model(write, clauses):
    model = write("m.pl", f"rrl_format(2). rrl_domain('clock.pl', []).\n{clauses}\nrrl_end.")
    return rrl.load(model, domain=write("clock.pl", CLOCK))


def test_a_rule_for_the_last_quarter_of_a_long_episode_changes_a_quarter_of_decisions(write):
    model = clock_model(write, "value(1, sell, 1.0) :- day(D), D >= 150.")
    [effect] = effects.OnPolicySample(model).effects()
    assert effect.changes == pytest.approx(0.25, abs=0.07)


def test_effects_in_a_world_that_is_slow_to_play_say_how_few_states_they_rest_on(
    write, monkeypatch, caplog
):
    monkeypatch.setattr(effects, "process_time", itertools.count().__next__)
    model = clock_model(write, "value(1, sell, 1.0) :- day(D), D >= 3.")
    [effect] = effects.OnPolicySample(model).effects()
    assert "its first 5 states only" in caplog.text
    assert effect.changes == pytest.approx(2 / 5)


def test_a_difference_is_bracketed_and_a_bare_number_is_said_to_be_defined(write):
    clauses = """value(1, sell, V) :- left(N), V is 2 * N.
    value(2, wait, 1.0) :- \\+ left(_).
    left(N) :- day(D), D < 90, N is 90 - D.
    says(left(N), ["90 minus the day is", N])."""
    shown = " ".join(rrl.show(clock_model(write, clauses), "sentences").split())
    assert "add 2 × (90 minus the day)." in shown
    assert "unless 90 minus the day is defined." in shown


def test_top_and_predicate_choose_rules():
    def ids(**options):
        text = rrl.show("tetris-40", "rules", **options)
        return re.findall(r"^value\((\d+)", text, re.MULTILINE)

    everything, file = ids(), players()["tetris-40"].read_text()
    about_holes = re.findall(r"^value\( *(\d+)[^%]*?:-[^%]*hole", file.replace(".\n", "%\n"), re.M)
    assert ids(top=3) == everything[:3] and len(everything) == 40
    assert ids(predicate="*hole*") == [number for number in everything if number in about_holes]
    assert ids(predicate="left_rise"), "rise/3 calls it"
    with pytest.raises(rrl.RrlError, match="did you mean row_holes"):
        ids(predicate="row_hole")


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_a_name_stays_text_in_a_graph(write):
    model = write("m.pl", model_file(f"value(1, true, 1) :- shape({AWKWARD})."))
    svg = ElementTree.fromstring(rrl.show(model, "svg"))
    texts = [element.text for element in svg.iterfind(".//{*}text")]
    assert texts == ["once", f"if shape({AWKWARD})", "+1.0000"]


def test_an_edited_model_runs_in_the_kernel(write):
    text = players()["tetris-40"].read_text()
    text = re.sub(r"value\( 3,.*\n", "", text)
    text = text.replace("value( 2,", "value(99, true, 50) :- drop(4, _, _).\nvalue( 2,")
    text = re.sub(r"value\( 1, true, .*", "value( 1, true, -7).", text)
    original, edited = rrl.load("tetris-40"), rrl.load(write("m.pl", text))
    assert edited.policy().machine
    state = original.domain.start(np.random.default_rng(0))
    for action, value in edited.values(state).items():
        parts = {r.rule: r.value for r in rrl.explain(original, state, action=action).reasons}
        kept = sum(part for number, part in parts.items() if number not in (1, 3))
        assert value == pytest.approx(kept - 7 + 50 * action.startswith("drop(4,"))


def test_the_maze_draws_its_policy_and_a_fitted_model_needs_no_states(write):
    assert "→" in rrl.show(rrl.train("maze", episodes=40))
    header = "rrl_domain(dataset, [facts = '[red/1]', classes = '[yes, no]'])"
    fitted = write(
        "m.pl", f"rrl_format(1).\n{header}.\nvalue(1, class(no), 1) :- red(_).\nrrl_end."
    )
    assert rrl.show(fitted, "rules").startswith(
        "% When the action is class(no), add 1 if red(_).\nv"
    )
    assert rrl.query(fitted, "mentions(Id, red)") == [{"Id": 1}]
    assert rrl.explain(fitted, "red(a).\n").action == "class(no)"
    assert "no move to show" in rrl.report(fitted, fitted.with_name("r.html")).read_text()


def test_the_small_player_has_short_rules_and_far_passes_the_published_best():
    result, model = rrl.eval("tetris-40", episodes=60, seed=1), rrl.load("tetris-40")
    assert result.mean - 2 * result.stderr > 3 * 5379
    assert len(model.forest) == 40 and max(len(rule.parts) for rule in model.forest) == 3


def test_a_model_draws_itself_in_jupyter(write):
    model = rrl.load(write("m.pl", model_file("value(1, true, 1) :- shape('<b>&').")))
    assert "shape(&#39;&lt;b&gt;&amp;&#39;)" in model._repr_html_()
