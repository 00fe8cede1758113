"""Spoiled files, runaway models and full disks get a message, and lose nothing."""

import os
import resource
import subprocess
import sys
import threading
from itertools import islice

import pytest
from fuzz import READERS, faults

import rrl
from rrl.logic.swipl import watchdog


# The log is read whole, but is too short to learn from.
@pytest.mark.parametrize("name", sorted(READERS.keys() - {"log.csv"}))
def test_the_files_that_get_spoiled_are_good_at_first(write, name):
    text, read = READERS[name]
    assert read(write(name, text))


def test_spoiled_files_get_a_result_or_a_message(tmp_path):
    assert [*filter(None, islice(faults(tmp_path, 0), 6 * len(READERS)))] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "clauses",
    [
        "p :- p(3).\np(X) :- Y is (X ** 1500) mod 1000003 + 2, p(Y).",
        "p :- numlist(1, 300000, L), p(L).\np(L) :- msort(L, _), p(L).",
    ],
)
def test_a_few_slow_inferences_are_stopped_by_the_clock(write, monkeypatch, clauses):
    monkeypatch.setattr(watchdog, "SECONDS", 0.01)
    text = f"rrl_format(1).\nrrl_domain(maze, []).\nvalue(1, true, 1) :- p.\n{clauses}\nrrl_end."
    with pytest.raises(rrl.RrlError, match=r"m\.pl:\d: p/1 went wrong .* does not end"):
        rrl.eval(write("m.pl", text))


@pytest.mark.slow
@pytest.mark.parametrize("learner", ["tg", "rib"])
def test_a_full_disk_leaves_the_old_model_whole(tmp_path, learner):
    old = rrl.train("maze", tmp_path / "m.pl", learner=learner, episodes=2)
    line = [sys.executable, "-m", "rrl", "train", "maze", "--learner", learner, "--episodes", "3"]
    result = subprocess.run(
        [*line, "--seed", "1", "--out", "m.pl"], cwd=tmp_path, capture_output=True, text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )  # fmt: skip
    assert result.returncode == 2 and "rrl: cannot write" in result.stderr
    assert "Traceback" not in result.stderr and not [*tmp_path.glob(".*")]
    assert rrl.load(tmp_path / "m.pl").text() == old.text()


DEEP = {
    "brackets": "_ = " + "f(')', " * 100_000 + "a" + ")" * 100_000,
    "negations": "\\+ " * 50_000 + "true",
    "alternatives": "fail ; " * 50_000 + "true",
}


@pytest.mark.parametrize("kind", DEEP)
def test_a_term_that_would_overflow_the_stack_is_refused_wherever_it_stands(write, kind):
    clause = f"\np :- {DEEP[kind]}.\n"
    model = write("f.pl", f"rrl_format(1). rrl_domain(maze, []).{clause}rrl_end.")
    own = write("g.pl", clause)
    for place, read in (
        ("f.pl:2", lambda: rrl.load(model)),
        ("g.pl:2", lambda: rrl.make_domain(own)),
        ("g.pl:2", lambda: rrl.facts("blocks", own)),
        ("g.pl:2", lambda: rrl.eval("bcts", background=own)),
        ("the goal:1", lambda: rrl.query("bcts", DEEP[kind])),
    ):
        with pytest.raises(rrl.RrlError, match=f"{place}: a term is nested more than 1,000 deep"):
            read()


def test_brackets_that_are_not_code_and_long_lists_are_not_nesting(write):
    many = "(" * 2000
    own = write(
        "g.pl",
        f"% it's {many}\n/* {many} */ p(0'(, 0''', 16'ff, '\\x41\\', \"'{many}\", 'it''s {many}').\n"
        f"q({[*range(5000)]}).\n",
    )
    assert rrl.query("bcts", "q(_L), length(_L, N)", background=own) == [{"N": 5000}]


def test_json_that_is_nested_too_deep_is_named(write):
    with pytest.raises(rrl.RrlError, match=r"f\.jsonl:1: this is not a line"):
        rrl.train("maze", log=write("f.jsonl", "[" * 100_000))


def test_threads_that_have_ended_leave_no_prolog_engine_behind():
    model, answers = rrl.load("bcts", {"height": 6}), []
    goal = "aggregate_all(count, thread_property(_, status(_)), N)"
    for _ in range(8):
        thread = threading.Thread(target=lambda: answers.extend(rrl.query(model, goal)))
        thread.start()
        thread.join()
    assert len(answers) == 8 and answers[-1]["N"] <= answers[0]["N"] + 1


def test_the_empty_list_is_refused_as_a_name(write):
    text = "rrl_format(1). rrl_domain(maze, []).\n[](1, true, 2).\nvalue(1, true, 3).\nrrl_end."
    with pytest.raises(rrl.RrlError, match=r"m\.pl:2: \[\] is not a name"):
        rrl.load(write("m.pl", text))
