"""Baselines, curves, differences, LaTeX, charts and notebooks."""

import math
import shutil
import subprocess

import numpy as np
import pytest
from conftest import ROOT
from forests import model_file
from scipy import stats

import rrl
from rrl.analysis.standings import standing
from rrl.analysis.trials import Measure, Run
from rrl.views.web.curves import CurvePoint, curves_figure

CORRIDOR = {"map": "S......G"}
AWKWARD = r"'50% of a_b & $x^2 \\input{/etc/passwd} <#> ~|'"


def rightwards(state, actions):
    return next(action for action in actions if "right" in action or "east" in action)


@pytest.fixture(scope="module")
def found():
    return rrl.compare(
        "maze",
        ["table", "table:update=q"],
        baselines=["random", rightwards],
        settings=CORRIDOR,
        seeds=2,
        episodes=40,
        points=4,
        games=5,
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_eval_takes_a_function(jobs):
    result = rrl.eval(rightwards, domain="maze", settings=CORRIDOR, episodes=4, jobs=jobs)
    assert result.returns == [-7] * 4


def test_a_function_needs_a_domain_and_must_choose_an_action():
    with pytest.raises(rrl.RrlError, match="name one with domain="):
        rrl.eval(rightwards)
    with pytest.raises(rrl.RrlError, match=r"<lambda> returned 0, which is not among the actions"):
        rrl.eval(lambda state, actions: 0, domain="maze")


def test_baselines_play_the_same_episodes_and_differences_are_from_the_first(found):
    random, own, table, _ = found.standings
    for run in found.runs[:2]:
        played = rrl.eval("random", domain="maze", settings=CORRIDOR, episodes=5, seed=run.seed)
        assert (run.learner, run.final.score) == ("random", played.mean)
    assert (own.learner, own.final.score, own.curve) == ("rightwards", -7, [])
    assert table.difference.score == pytest.approx(table.final.score - random.final.score)
    assert "over random" in found.text() and "Too few seeds: with 2" in found.text()


def test_a_curve_is_evenly_spaced_and_is_what_eval_gives_at_each_point():
    """An untrained table walks into a wall until it is cut short, whatever a check's length."""
    given = {"settings": {"map": "G......S/.......#"}, "options": {"check_steps": 5}}
    [run] = rrl.compare(
        "maze", "table:update=q", seeds=1, episodes=4, points=4, games=2, **given
    ).runs
    assert len(run.curve) == 4 and run.curve[-1] == run.final
    for episodes, point in enumerate(run.curve[:-1], 1):
        options = given["options"] | {"newest": True}
        model = rrl.train(
            "maze", update="q", settings=given["settings"], episodes=episodes, options=options
        )
        assert (point.samples, point.score) == (
            model.trained["samples"],
            rrl.eval(model, episodes=2).mean,
        )
    assert min(point.score for point in run.curve) == -1000


def test_a_score_that_cannot_be_played_out_is_estimated():
    arguments = {"seeds": 1, "episodes": 1, "points": 2, "games": 1000}
    found = rrl.compare("tetris", "linear", baselines="bcts", **arguments)
    assert not found.runs[0].final.played_out and 3e6 < found.runs[0].final.score < 1e9
    assert "~ An estimate" in found.text()


def test_a_difference_has_the_paired_t_interval_and_says_how_many_seeds_it_needs():
    first, second = np.random.default_rng(0).normal([[0], [0.3]], 1, (2, 6))
    runs = [
        Run(name, seed, final=Measure(1, 1, score))
        for name, scores in (("a", first), ("b", second))
        for seed, score in enumerate(scores)
    ]
    row, gaps = standing("b", runs, "a"), second - first
    assert row.difference[3:5] == pytest.approx(
        stats.ttest_rel(second, first).confidence_interval()
    )

    def is_enough(seeds):
        return stats.t.ppf(0.975, seeds - 1) * gaps.std(ddof=1) / math.sqrt(seeds) < abs(
            gaps.mean()
        )

    assert is_enough(row.seeds_needed) and not is_enough(row.seeds_needed - 1)


def test_the_command_draws_a_chart_and_replaces_only_a_chart(command, write, tmp_path):
    line = "compare maze --set map=S..G --learner table --baseline random --episodes 4 --seeds 2"
    for name, start in (("c.pdf", b"%PDF"), ("c.pdf", b"%PDF"), ("c.SVG", b"<?xml")):
        result = command(*line.split(), "--games", 3, "--chart", name, "--format", "latex")
        assert r"\begin{tabular}" in result.stdout and (tmp_path / name).read_bytes().startswith(
            start
        )
    paper = write("paper.pdf", "%PDF mine")
    for name in (paper, "c.png"):
        assert command(*line.split(), "--chart", name).returncode == 2
    assert paper.read_text() == "%PDF mine"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_latex_sets_the_tables_and_a_name_stays_text(found, write, tmp_path):
    model = write("m.pl", model_file(f"value(1, true, 1) :- shape({AWKWARD})."))
    tables = [rrl.show(model, "latex"), rrl.show("tetris-40", "latex"), found.latex()]
    start = r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
    write("paper.tex", "\n\n".join([start, *tables, r"\end{document}"]))
    flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    run = subprocess.run(
        ["pdflatex", *flags, "paper"], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0 and "(/etc/passwd" not in run.stdout, run.stdout


def test_latex_escapes_a_name(write):
    text = rrl.show(write("m.pl", model_file(f"value(1, true, 1) :- shape({AWKWARD}).")), "latex")
    assert r"50\% of a\_b \& \$x\textasciicircum{}2 \textbackslash{}" in text
    assert r"\input" not in text


def test_every_result_displays_itself_in_a_notebook(found, write):
    network = rrl.mln.parse_network("Rain()\n0 Rain()")
    model = write("m.pl", model_file("value(1, true, 1) :- shape('<b>')."))
    facts = "".join(f"red({i}).\n" * (i % 2) + f"kind({i}, {'ab'[i % 2]}).\n" for i in range(20))
    write("t.s", "predict(kind(+id, -class)).\nrmode(red(+_)).\n")
    results = {
        "an episode": rrl.eval("dt10", settings={"height": 5}, episodes=5),
        "<table": found,
        "is the sum of": rrl.explain("dt10", "piece: O\n..###"),
        "&lt;b&gt;": rrl.show(model, "sentences"),
        "<details": rrl.show(model, "html"),
        "Solved in 1 move": rrl.Plan("p.pddl", "solved", 0.1, ["go"], ["(go)"]),
        "Rain()  0.5000": rrl.mln.infer(network, query="Rain"),
        "Rain()": rrl.mln.Query(network, "Rain").most_probable(),
        "0.0        Rain()": network,
        "accuracy": rrl.fit(write("t.kb", facts)),
        "The random player, in maze": rrl.load("random", domain="maze"),
        "No problem was found": rrl.check(ROOT / "examples" / "rooms.pl"),
    }
    for expected, result in results.items():
        assert expected in result._repr_html_() and "<b>" not in result._repr_html_()


def test_learners_are_compared_on_problems_and_tested_on_others():
    folder = ROOT / "examples/rddl"
    garden, small, large = (folder / f"{name}.rddl" for name in ("garden", "small", "large"))
    found = rrl.compare(
        garden, "table", baselines=["random", lambda _, actions: actions[0], lambda _, actions: actions[-1]],
        problems=small, test_problems=large, seeds=1, episodes=2, games=3, points=2,
    )  # fmt: skip
    assert found.baselines == ["random", "function 2", "function 3"] and not found.failures
    row = found.standings[0]
    for problem, measured in ((small, row.final), (large, row.carried)):
        played = rrl.eval("random", domain=garden, state=problem, episodes=3)
        assert measured.score == pytest.approx(played.mean)
    assert "with problems=large.rddl" in found.rows()[0]
    assert "start from the problems of training" in found.text()


def test_a_decision_lists_curve_is_of_the_best_list_so_far():
    post = ROOT / "examples/post"
    given = {"problems": post / "small", "seeds": 1, "episodes": 2, "games": 5, "points": 2}
    [run] = rrl.compare(post / "domain.pddl", "list", **given).runs
    assert run.curve[0].score > -30  # With no rule it would loop, and score -1,000.


def test_a_baseline_from_another_world_is_refused():
    with pytest.raises(rrl.RrlError, match=r"dellacherie cannot play maze.*for tetris"):
        rrl.compare("maze", "table", baselines="dellacherie")


def test_a_logarithmic_chart_writes_a_tenth_as_a_decimal():
    points = [CurvePoint(n, n, score, score, score) for n, score in ((1, 0.1), (2, 5000))]
    chart = curves_figure([("a", points)], "lines", "svg", []).decode()
    assert "<!-- 0.1 -->" in chart and "<!-- 1k -->" in chart and "100m" not in chart
