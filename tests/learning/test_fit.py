"""`fit`, on ACE's own examples and on planted ones."""

import json
import re

import numpy as np
import pytest

import rrl
from rrl.regressors.trees import batch_tree

MODES = "rmode(on(+-_, +-_)).  rmode(red(+-_)).  rmode((size(+-_, N), N >= #)).\n"


def scenes(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        top, base = rng.permutation(["a", "b", "c"])[:2]
        red, size = [x for x in "abc" if rng.random() < 0.5], int(rng.integers(1, 9))
        facts = [("on", top, base), ("size", top, size), *(("red", x) for x in red)]
        yield facts, base in red, size


def models(write, labelled, settings):
    lines = []
    for number, (facts, label) in enumerate(labelled):
        texts = [f"{name}({', '.join(map(str, arguments))})." for name, *arguments in facts]
        lines += [f"begin(model(m{number})).", f"{label}.", *texts, f"end(model(m{number})).", ""]
    write("toy.s", MODES + settings)
    return write("toy.kb", "\r\n".join(lines))


def test_bongard(shared_data, command, write):
    result = command("fit", shared_data / "ace" / "bongard.kb", "--out", "m.pl", "--json")
    found = json.loads(result.stdout)
    assert (found["accuracy"], found["examples"], found["nodes"]) == (1, 392, 7)
    state = write("s.pl", "triangle(p, a). triangle(p, b). in(p, a, b).")
    assert command("query", "m.pl", "best(A)", "--state", state).stdout.strip() == "A = class(pos)"


def test_mutagenesis_matches_aces_training_accuracy_before_pruning(shared_data):
    result = rrl.fit(shared_data / "ace" / "muta.kb", options={"prune": False})
    assert result.scores["training"]["accuracy"] >= 180 / 230


@pytest.mark.slow
def test_carcinogenesis_gets_a_few_tests(shared_data):
    result = rrl.fit(shared_data / "ace" / "canc-d.kb")
    assert result.nodes <= 6 and result.scores["training"]["accuracy"] > 0.62


@pytest.mark.slow
def test_a_saved_model_predicts_without_labels_as_well_as_fit_reports(shared_data, tmp_path):
    path = shared_data / "ace" / "uwcse.kb"
    reported = rrl.fit(path, tmp_path / "m.pl", holdout=10).scores["held_out"]["accuracy"]
    text, model = path.read_text(encoding="utf-8"), rrl.load(tmp_path / "m.pl")
    pairs = {key: fact for fact, key in re.findall(r"^(kmap\(([^,]*),.*)", text, re.MULTILINE)}
    held = re.findall(r"^uwcse\((.*),(\w+)\)\.", text, re.MULTILINE)[::10]
    right = [model.best(f"{pairs[key]}\n") == f"class({label})" for key, label in held]
    assert np.mean(right) == pytest.approx(reported) and reported > 0.95


@pytest.mark.slow
def test_mutagenesis_regression_beats_the_mean_by_counting(shared_data):
    result = rrl.fit(shared_data / "ace" / "muta.kb", predict="logmutag(+mol, -y)", holdout=5)
    assert result.scores["held_out"]["examples"] == 46
    assert result.scores["held_out"]["rmse"] <= 1.85


def test_the_models_layout_with_classes(write):
    labelled = [(facts, "pos" if on_red else "neg") for facts, on_red, _ in scenes(80)]
    result = rrl.fit(models(write, labelled, "classes([pos, neg]).  root(on(_, _))."), folds=4)
    assert (result.nodes, result.scores["cross_validated"]["accuracy"]) == (1, 1)
    assert result.model.best("on(x, y). red(y).\n") == "class(pos)"


def test_regression_keeps_one_tree_when_that_is_the_truth(write):
    labelled = [(facts, f"cost({3 if size >= 5 else -1.5})") for facts, _, size in scenes(80)]
    result = rrl.fit(models(write, labelled, "predict(cost(-number))."), holdout=4)
    assert sorted(rule.weight for rule in result.model.forest) == [-15_000, 30_000]
    assert result.scores["held_out"] == {"rmse": 0, "stderr": 0, "examples": 20}


def test_held_out_scores_see_through_noise(write):
    rng = np.random.default_rng(1)
    labelled = [(facts, rng.choice(["pos", "neg"])) for facts, _, _ in scenes(120)]
    path = models(write, labelled, "classes([pos, neg]).")
    scores = rrl.fit(path, holdout=2, folds=3, options={"prune": False}).scores
    assert scores["training"]["accuracy"] > 0.68
    for kind in ("held_out", "cross_validated"):
        assert scores[kind]["accuracy"] == pytest.approx(0.5, abs=3 * scores[kind]["stderr"])


@pytest.mark.parametrize(
    ("examples", "settings", "message"),
    [
        ("begin(model(1)).\npos.\n", "classes([pos]).", r"toy\.kb:1: the model 1 has no end"),
        ("begin(model(1)).\npos.\nend(model(1)).", "", "does not say what to predict"),
        ("red(1, a).\nred(1 b).", "predict(c(+k, -c)).", r"toy\.kb:2: syntax error"),
        ("red(1, a).", "predict(c(+k, -c)).", "holds no example"),
    ],
)
def test_bad_files_are_refused(write, examples, settings, message):
    write("toy.s", settings)
    with pytest.raises(rrl.RrlError, match=message):
        rrl.fit(write("toy.kb", examples))


def fitted(write, settings, facts, count=40, **options):
    """Fits y(kN, Label), where `facts(N)` is the label and the text of the other facts."""
    write("t.s", f"predict(y(+key, -class)).\n{settings}")
    rows = (
        f"y(k{n}, {label}). {text.replace('K', f'k{n}')}"
        for n in range(count)
        for label, text in [facts(n)]
    )
    return rrl.fit(write("t.kb", "\n".join(rows)), **options)


def coloured(n):
    return "ab"[n % 2], f"has(K, o{n}). hue(K, o{n}, {['red', 'blue'][n % 2]})."


def twins(n):
    return "ab"[n % 2], "has(K, o1). " + "has(K, o2)." * (n % 2)


def sized(n):
    return "ab"[n % 10 > 6], f"size(K, {n % 10})."


@pytest.mark.parametrize(
    ("settings", "facts", "test"),
    [
        ("rmode(hue(+, -, #)).", coloured, r"hue\(E, _, (red|blue)\)"),
        ("rmode(3: hue(+, -, #)).", coloured, r"(red|blue)\)"),
        ("rmode(not(hue(+K, _, red))).", coloured, r"unless hue|\\\+ ?hue"),
        ("rmode(#(inf*inf*C: hue(_, _, C), hue(+K, -O, C))).", coloured, r"(red|blue)\)"),
        ("rmode(#(9*1*C: hue(_, _, C), hue(+K, -O, C))).", coloured, r"(red|blue)\)"),
        (
            "rmode(has(+K, -O)). rmode(hue(+K, +O, #[red])). auto_lookahead(has(K, O), [O]).",
            coloured,
            r"has\(.*hue\(",
        ),
        ("type(has(key, thing)). rmode((has(+K, -A), has(K, \\B))).", twins, r"\\=="),
        (
            "rmode(at(+K, f(#[u, v]))).",
            lambda n: ("ab"[n % 2], f"at(K, f({'uv'[n % 2]}))."),
            r"f\([uv]",
        ),
        ("rmode(#(C: threshold(size(_, S), [S], C), (size(+K, -V), V < C))).", sized, r"6\.5"),
        (
            "rmode(#(C: (discretized(size(_, S), [S], L), member(C, L)), (size(+K, -V), V < C))).",
            sized,
            r"6\.5",
        ),
    ],
)
def test_each_form_of_aces_modes_finds_the_planted_test(write, settings, facts, test):
    result = fitted(write, settings, facts, out=write("m.pl", "").with_name("n.pl"))
    assert (result.nodes, result.scores["training"]["accuracy"]) == (1, 1)
    assert re.search(test, rrl.show(result.model.path))


@pytest.mark.parametrize("types", ["", "type(friend(key, key)). type(smokes(key))."])
def test_a_test_sees_another_examples_facts_and_so_does_the_saved_model(write, tmp_path, types):
    smokes = np.random.default_rng(0).random(41) < 0.5

    def facts(n):
        return "ab"[int(smokes[n + 1])], f"friend(K, k{n + 1}). " + "smokes(K)." * int(smokes[n])

    modes = f"{types} rmode((friend(+A, -B), smokes(B)))."
    result = fitted(write, modes, facts, count=39, out=tmp_path / "m.pl", folds=3)
    assert result.scores["cross_validated"]["accuracy"] >= 37 / 39
    model = rrl.load(tmp_path / "m.pl")
    for known in range(10):
        assert model.best(f"friend(new, k{known}).\n") == f"class({'ab'[int(smokes[known])]})"
    assert model.best("friend(new, other). smokes(other).\n") == "class(b)"


def test_a_generator_gives_only_as_many_constants_as_it_is_asked_for(write):
    def facts(n):
        return "ab"[n % 4 == 3], f"size(K, {n % 4})."

    for counts, tests in (("2*2", 1), ("1*3", 3)):
        assert (
            fitted(write, f"rmode(#({counts}*C: size(_, C), size(+K, C))).", facts).nodes == tests
        )


def test_tilde_mode_decides_whether_numbers_are_classes(write):
    def facts(n):
        return n % 2, "red(K)." * (n % 2)

    assert fitted(write, "rmode(red(+K)).", facts).model.best("red(x).\n") == "predict"
    classified = fitted(write, "tilde_mode(classify). rmode(red(+K)).", facts)
    assert classified.model.best("red(x).\n") == "class(1)"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("tilde_mode(cluster).", r"t\.s:2: tilde_mode/1 asks for the mode cluster"),
        ("leave_out(has(_, o1)).", r"t\.s:2: leave_out/1 asks for a test set"),
        ("euclid(a(X), X).\neuclid(b(X), X).", r"t\.s:3: a second euclid/2"),
        ("rmode(#(a, has(+K, -O))).", r"t\.s:2: write a generator as"),
        ("rmode(#(C: has(C, C), has(+K, C))).", r"t\.s:2: has.* gives no constant"),
        ("minimal_cases(lots).", r"t\.s:2: minimal_cases\(lots\) needs a whole number"),
        ("rmode(#(0*5*C: has(_, C), has(+K, C))).", r"t\.s:2: write a generator as"),
        ("warmode(has(+key, -object)).", r"t\.s:2: warmode/1 asks for modes that name types"),
        ("rmode(has(+K, -O)). max_lookahead(N).", r"t\.s:2: max_lookahead/1 needs a whole"),
        ("rmode(has(+K, -O)). follow_ups(yes).", r"t\.s:2: follow_ups/1 needs true or false"),
        ("rmode(has(+K, -O)). auto_lookahead(has(_, O), O).", r"t\.s:2: auto_lookahead/2 needs a"),
        ("rmode((has(+K, -X), X < #)).", r"t\.s:2: # stands only"),
        ("rmode(hass(+K, -O)).", "unknown predicate hass/2"),
    ],
)
def test_a_setting_that_is_not_understood_is_refused_by_name(write, settings, message):
    with pytest.raises(rrl.RrlError, match=message):
        fitted(write, settings, twins)


def test_a_tree_is_the_same_however_few_examples_are_measured_at_once(write, monkeypatch):
    modes = "rmode((size(+K, -V), V >= #)). rmode(hue(+K, -O, #))."

    def facts(n):
        return "ab"[n % 10 > 3 and n % 2], f"{sized(n)[1]} {coloured(n)[1]}"

    whole = fitted(write, modes, facts)
    monkeypatch.setattr(batch_tree, "VALUES_AT_ONCE", 20)
    assert fitted(write, modes, facts).model.forest == whole.model.forest
    assert whole.scores["training"]["accuracy"] == 1


def test_the_files_beside_the_examples_may_end_in_capitals(write):
    write("T.S", "predict(good(+key, -class)). minimal_cases(1). rmode(warm(+K)).")
    write("T.BG", "warm(K) :- red(K).")
    result = rrl.fit(write("T.KB", "good(a, yes). red(a). good(b, no)."))
    assert (result.nodes, result.scores["training"]["accuracy"]) == (1, 1)


def test_an_absent_fact_and_an_unknown_setting_get_notes(write, caplog):
    settings = "rmode(hue(+, -, #)).\nrmode(rare(+)).\nwarp_factor(9).\ntalking(3).\nlimit(2)."
    assert fitted(write, f"{settings} max_lookahead(N) :- limit(N).", coloured).nodes == 1
    assert [re.sub(r".*/(?=t\.s)", "", note) for note in caplog.messages] == [
        "t.s:4: rrl does not use the setting warp_factor/1",
        "t.s:3: no example has a fact of rare/1",
    ]


def test_pruning_leaves_the_planted_test_of_a_noisy_concept(write):
    rng = np.random.default_rng(0)

    def facts(n):
        marks = np.flatnonzero(rng.random(12) < 0.5)
        return "ab"[int((0 in marks) != (rng.random() < 0.15))], "".join(
            f"mark(K, {m}). " for m in marks
        )

    pruned = fitted(write, "rmode(mark(+, #)).", facts, count=300)
    whole = fitted(write, "rmode(mark(+, #)).", facts, count=300, options={"prune": False})
    assert pruned.nodes == 1 and whole.nodes > 10
    assert [pruned.model.best(f"mark(x, {m}).\n") for m in (0, 1)] == ["class(b)", "class(a)"]
